import json
import re
import subprocess
import sys

import jwt
import pytest
from rich.console import Console

from dealwright.cli.run_list import cards_table
from dealwright.infra.embedded.addresses import free_port
from dealwright.runtime.signing import Signer
from tests.stack import SECRET


def test_help_loads_nothing_slow():
    script = "import sys, dealwright.cli.main as m; m.command(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    slow = {"pydantic", "httpx", "asyncpg", "jwt", "dealwright.contracts", "dealwright.runtime"}
    assert not slow & set(loaded)


async def test_with_nothing_running_it_says_how_to_start(command):
    result = await command("runs")
    assert result.code == 1
    assert "dealwright up" in result.err


async def test_a_server_that_does_not_answer_is_named(command, monkeypatch):
    url = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setenv("DEALWRIGHT_URL", url)
    monkeypatch.setenv("DEALWRIGHT_SECRET", SECRET)
    assert f"No answer from Dealwright at {url}" in (await command("mode")).err


async def test_a_token_is_printed_alone_and_the_services_accept_it(command, monkeypatch):
    monkeypatch.setenv("DEALWRIGHT_SECRET", SECRET)
    result = await command("token", "--user", "ada", "--role", "reviewer", "--tenant", "acme")
    who = Signer(SECRET).principal(result.out.removesuffix("\n"))
    assert (who.tenant, who.user, who.role) == ("acme", "ada", "reviewer")


async def test_the_secret_can_be_in_the_settings_file(command, tmp_path):
    (tmp_path / "dealwright.toml").write_text(f"secret = {json.dumps(SECRET)}")
    result = await command("token", "--user", "ada", "--role", "viewer", "--lasts", "90d")
    assert jwt.decode(result.out.strip(), SECRET, ["HS256"], audience="api")["user"] == "ada"


async def test_a_token_for_another_tenant_than_the_one_named_is_not_used(cli, team):
    result = await cli("mode", "stopped", "--tenant", "default")
    assert f"is for the tenant {team.tenant}, not default" in result.err
    assert (await cli("mode", "--json")).json["mode"] == "review"


async def test_auto_mode_needs_a_yes_and_the_emergency_stop_does_not(cli):
    assert (await cli("mode", "auto")).code == 1
    assert (await cli("mode", "--json")).json["mode"] == "review"
    assert (await cli("mode", "auto", "--json", piped="y\n")).json["mode"] == "auto"
    assert (await cli("mode", "stopped", "--json")).json["mode"] == "stopped"


async def test_a_refusal_is_told_in_the_apis_words(cli, team, monkeypatch):
    monkeypatch.setenv("DEALWRIGHT_TOKEN", team.token("viewer"))
    result = await cli("mode", "auto", "--yes")
    assert (result.code, result.out) == (1, "")
    assert "needs the manager role" in result.err


async def test_the_holder_of_the_secret_adds_a_tenant(cli, team, monkeypatch):
    monkeypatch.delenv("DEALWRIGHT_TOKEN")
    monkeypatch.setenv("DEALWRIGHT_SECRET", SECRET)
    name = f"{team.tenant}-2"
    assert "no tenant" in (await cli("mode", "--tenant", name)).err
    await cli("tenant", "add", name)
    assert (await cli("mode", "shadow", "--tenant", name, "--json")).json == {
        "tenant": name,
        "mode": "shadow",
    }
    assert "a-z" in (await cli("tenant", "add", "Acme Inc.")).err


async def test_a_policy_comes_back_as_it_was_written(cli, tmp_path):
    written = "# Ours [bold]\ncompany: {name: Çağrı}\n"
    (tmp_path / "policy.yaml").write_text(written, "utf-8")
    assert (await cli("policy", "set", "policy.yaml", "--json")).json["policy_version"] == 1
    assert (await cli("policy", "show")).out == written


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["review", "abc", "edit", "--discount", "0.155"], "such as 15%"),
        (["review", "abc", "edit", "--discount", "5"], "with its sign"),
        (["runs", "../tenant"], "letters and digits"),
        (["redrive"], "--all"),
    ],
)
async def test_a_bad_argument_is_explained(command, arguments, advice):
    result = await command(*arguments)
    assert result.code
    assert advice in result.err


def test_a_narrow_terminal_shows_every_name_and_reason_whole():
    reasons = ["discount_over_limit", "low_confidence", "unverified_claim", "review_mode"]
    card = {"id": "r" * 12, "created_at": "2026-01-05T09:00Z", "status": "needs_review"}
    card |= {
        "name": "Ada Byrne",
        "company": "Byrne Freight Northern",
        "reasons": reasons,
        "note": "",
    }
    console = Console(width=80, record=True)
    console.print(cards_table([card]))
    assert {"Ada", "Northern", *"_".join(reasons).split("_")} <= set(
        re.findall(r"\w+", console.export_text())
    )
