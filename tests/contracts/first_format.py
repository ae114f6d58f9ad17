"""Makes the stored log of the first format: a sent lead, a sent quote and an open review."""

import tempfile
from pathlib import Path

from dealwright.infra import embedded
from dealwright.infra.migrate import migrate
from dealwright.runtime.settings import Settings
from tests.custody.backups import dump
from tests.quotes.samples import ask, decide, open_shop
from tests.stack import SECRET, eventually, started

STORED_LOG = Path(__file__).with_name("first_format.sql")
TENANT = "harrow"

_MADE_BY_MIGRATING = ("alembic_version", "installation", "writers")
_NOT_DATA = ("--", "\\", "SET ", "SELECT pg_catalog.set_config")


async def write():
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded.postgres(Path(folder, "postgres")) as database_url,
        embedded.nats(Path(folder, "nats")) as nats_url,
        embedded.mailpit(Path(folder, "mailpit")) as sink,
    ):
        servers = {"database_url": database_url, "nats_url": nats_url, "smtp_url": sink.smtp_url}
        settings = Settings(**servers, secret=SECRET, port=0, mail_from="sales@vendor.example")
        await migrate(settings)
        async with started(settings) as stack:
            await _play(await open_shop(await stack.team(TENANT)))
        left_out = [f"--exclude-table={table}" for table in _MADE_BY_MIGRATING]
        sql = await dump(database_url, "--data-only", "--rows-per-insert=1000", *left_out)
    lines = [line for line in sql.decode().splitlines() if line and not line.startswith(_NOT_DATA)]
    STORED_LOG.write_text("\n".join(lines) + "\n", "utf-8")


async def _play(team):
    await decide(team, await team.until(await team.lead(email="ada@byrne.example")))
    await decide(team, await ask(team, email="buyer@reed.example"))
    waiting = await team.until(await team.lead(email="jon@berg.example", name="Jon Berg"))
    await team.mode("stopped")  # Which pauses the review's timers, for as many years as it takes.

    async def held():
        return (await team.run(waiting["id"]))["held_by"]

    await eventually(held)
