import json

import pytest

from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.cli.servers import kept_servers
from dealwright.infra import embedded
from dealwright.infra.embedded.addresses import kept_secret
from dealwright.runtime.settings import Settings


async def test_an_erased_run_can_still_be_shown_listed_and_exported(cli, team):
    run = await team.until(await team.lead())
    assert "Nothing was done" in (await cli("erase", run["request"]["email"])).err
    assert not (await team.run(run["id"]))["erased"]
    erased = await cli("erase", run["request"]["email"], piped="y\n")
    assert (erased.code, "1 erased" in erased.out) == (0, True)
    for command in (["runs", run["id"]], ["runs"], ["export", "--since", "2020-01-01"]):
        shown = await cli(*command)
        assert (shown.code, run["id"] in shown.out, "Byrne" in shown.out) == (0, True, False)
    shown = (await cli("runs", run["id"])).out
    assert ("was erased" in shown, "Subject:" in shown) == (True, False)
    lines = (await cli("export", "--json")).out.splitlines()
    assert json.loads(lines[-1])["event"] == "run.erased"


async def test_a_mistyped_address_or_time_is_refused(cli):
    assert "email" in (await cli("erase", "ada", "--yes")).err
    assert "2027-01-31" in (await cli("export", "--until", "yesterday")).err


async def test_a_policy_is_refused_if_the_version_that_it_replaces_is_outdated(cli, team, tmp_path):
    await team.policy("policy: {contact_cap: 1}")
    (tmp_path / "new.yaml").write_text("policy: {contact_cap: 2}")
    assert "version 1 is in force" in (await cli("policy", "set", "new.yaml", "--replaces", 0)).err
    assert (await cli("policy", "set", "new.yaml", "--replaces", 1)).code == 0


def test_restore_starts_the_servers_that_up_keeps_in_its_home(spawn, home):
    with pytest.raises(Failure, match="has kept nothing"), kept_servers(Home(home), Settings()):
        pass
    home.mkdir()
    kept_secret(home / "secret")
    with embedded.postgres(home / "postgres"):
        pass
    spawn("restore").read_until("Every tenant is stopped.")
