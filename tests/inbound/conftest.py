import asyncio

import pytest

from dealwright.infra import embedded
from tests.inbound.dovecot import dovecot
from tests.inbound.letters import QUOTES, SALES
from tests.quotes.samples import POLICY, open_shop
from tests.stack import started

SECRET = "what the senders sign with"
THANKS = "https://vendor.example/thanks"
AUTOMATIC = POLICY + "policy: {minimum_confidence: 0, quotes: {automatic_total: 5000}}\n"


@pytest.fixture(scope="package")
def imap_server():
    with dovecot() as server:
        yield server


@pytest.fixture(scope="package")
async def shop(settings_for, imap_server, tmp_path_factory):
    """A supplier in auto mode, with forms and a mailbox, on a stack of its own."""
    signed = ("typeform", "tally", "webflow", "hubspot")
    forms = {kind: {"kind": kind, "secret": SECRET} for kind in signed} | {
        "contact": {"kind": "html", "redirect": THANKS, "per_client": 1000},
        "plain": {"kind": "html", "per_client": 1000},
        "tight": {"kind": "html", "per_client": 2, "per_hour": 3},
    }
    mailbox = {
        "imap": imap_server.imap("shop"),
        "addresses": {SALES: "either", QUOTES: "quote"},
        "receiving_server": "mx.vendor.example",
        "posted_by": ["submitter", "admin"],
    }
    broker = embedded.nats(tmp_path_factory.mktemp("nats"))
    nats_url = await asyncio.to_thread(broker.__enter__)
    try:
        settings = await settings_for(nats_url=nats_url, forms=forms, mailboxes={"sales": mailbox})
        async with started(settings) as stack:
            shop = await open_shop(await stack.team("default"))
            await shop.policy(AUTOMATIC)
            await shop.mode("auto")
            yield shop
    finally:
        broker.__exit__(None, None, None)


async def runs_of(team, email):
    """The runs that an address has started, oldest first."""
    context = team.stack.context("gateway")
    query = """
        SELECT stream FROM mentions JOIN streams USING (tenant, stream)
        WHERE person = $1 AND mentions.version = 1 ORDER BY created_at
    """
    async with context.db.transaction(team.tenant) as connection:
        rows = await connection.fetch(query, context.signer.person(team.tenant, email))
    return [await team.run(id) for (id,) in rows]
