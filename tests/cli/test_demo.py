import shlex
from contextlib import nullcontext

import jwt

from dealwright.cli.client import connect
from dealwright.cli.demo import leads
from dealwright.cli.home import Home, Running
from dealwright.infra.embedded.addresses import free_port


def test_the_demo_plays_to_the_end_without_the_operators_servers(spawn):
    nobody_there = f"127.0.0.1:{free_port()}"
    demo = spawn(
        "demo",
        "--exit",
        "--port=0",
        DEALWRIGHT_DATABASE_URL=f"postgresql://{nobody_there}/production",
        DEALWRIGHT_SMTP_URL=f"smtp://{nobody_there}",
    )
    said, _ = demo.communicate()
    assert demo.returncode == 0, said

    quote, lead = said.split("Fleetlight, a software vendor")
    assert "The old price never left" in quote
    before, after = lead.split("Morgan, a manager")
    assert "refused" not in said
    assert "Kelvik Cold Chain (in the same group) renews Analytics" in " ".join(before.split())
    assert "18% off" in before
    assert before.split("Waits for a manager, because")[1].split("\n\n")[0].count("•") == 2
    mail, history = after.split("History", 1)
    assert "15% off" in mail and "Thursday morning" in mail and "18%" not in mail
    assert "proposal.edited by morgan" in history
    assert "One mail arrived" in history


async def test_the_commands_that_the_demo_prints_reach_it_while_up_runs(command, home, monkeypatch):
    monkeypatch.setattr(
        "dealwright.cli.local.run_locally", lambda *_, **__: leads.invite({"id": "7"})
    )
    monkeypatch.setattr("dealwright.cli.hosting.hosting", nullcontext)
    monkeypatch.setattr("dealwright.cli.demo.finance.finance_agent", nullcontext)
    printed = (await command("demo")).out.splitlines()[-1]
    variable, _, *arguments = shlex.split(printed, comments=True)
    assert (variable, arguments) == (f"DEALWRIGHT_HOME={home}/demo", ["login"])

    monkeypatch.setenv(*variable.split("="))
    monkeypatch.setenv("DEALWRIGHT_SECRET", "of up " * 6)
    (home / "demo").mkdir(parents=True)
    up, demo = Running("http://up", None, {}), Running("http://demo", None, {"secret": "s" * 32})
    with Home(home).announce(up), Home(home).demo.announce(demo):
        api = connect()
    assert api.url == demo.url
    assert jwt.decode(api.token, "s" * 32, ["HS256"], audience="api")["role"] == "admin"
