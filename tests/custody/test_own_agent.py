import asyncio
import sys
from pathlib import Path

from tests.quotes.samples import reasons
from tests.stack import eventually

EXAMPLE = Path(__file__).parents[2] / "examples/export_check.py"


async def test_the_gate_waits_for_a_teams_own_check_in_a_process_of_its_own(team, stack):
    await team.policy("policy: {checks: [check_export]}")
    far, near = [await team.lead(country=country) for country in ("Atlantis", "Norway")]

    async def waits_for_it():
        return (await team.run(far))["due"] == ["check_export"]

    await eventually(waits_for_it)
    given = stack.settings.model_dump(include={"database_url", "nats_url", "secret"}) | {
        "port": "0"
    }
    env = {f"DEALWRIGHT_{name.upper()}": value for name, value in given.items()}
    check = await asyncio.create_subprocess_exec(sys.executable, EXAMPLE, env=env)
    try:
        assert "export licence" in reasons(await team.until(far))["check_export"]
        assert "check_export" not in reasons(await team.until(near))
    finally:
        check.terminate()
        await check.wait()
