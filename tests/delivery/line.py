"""A line whose proposals are drafted and cleared at once, so that only delivery is under test."""

import asyncio
import secrets
import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP

from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import Proposal, ProposalDrafted, seal
from dealwright.contracts.research import LeadEnriched, Profile, ResearchCompleted
from dealwright.contracts.reviews import Clearance, ProposalCleared
from dealwright.runtime.agent import agent
from dealwright.runtime.service import Service

DRAFTS = {}
"""By recipient, what a test wants in the proposal."""


@agent()
async def research(run, step):
    return [ResearchCompleted(), LeadEnriched(profile=Profile())]


@agent()
async def strategist(run, step):
    draft = {"kind": "answer", "subject": "Your demo", "body": "Hello Ada,\n\nGladly."}
    proposal = seal(Proposal(**draft | DRAFTS.get(run.request.email, {})), run)
    return [PlanMade(plan=Plan()), ProposalDrafted(proposal=proposal)]


def clearance(run, tenant, **changes):
    fields = {
        "hash": run.proposal.hash,
        "policy_version": tenant.policy_version,
        "mode": tenant.mode,
        "expires_at": datetime.now(UTC) + timedelta(days=2),
    }
    return Clearance(**fields | changes)


@agent()
async def gate(run, step):
    return ProposalCleared(clearance=clearance(run, step.tenant))


BEFORE_DELIVERY = [
    "gateway",
    "dispatcher",
    "service:compliance",
    Service("research", agents=[research]),
    Service("strategist", agents=[strategist]),
    Service("compliance", agents=[gate]),
]


class Postbox:
    """A real SMTP server on loopback, whose answers a test can change or hold back."""

    def __init__(self, **options):
        self.options, self.port = options, 0
        self.mails, self.sessions = [], []
        self.on_recipient, self.on_data = {}, {}

    @property
    def url(self):
        return f"smtp://127.0.0.1:{self.port}"

    def to(self, address):
        return [mail for recipients, mail in self.mails if address in recipients]

    async def open(self, **options):
        def session():
            self.sessions.append(SMTP(self, hostname="postbox.example", **self.options))
            return self.sessions[-1]

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.server = await asyncio.get_running_loop().create_server(
            session, sock=listener, **options
        )

    def close(self):
        self.server.close()
        for session in self.sessions:
            if session.transport:
                session.transport.abort()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if (hook := self.on_recipient.get(address)) and (refusal := await hook()):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if (hook := self.on_data.get(envelope.rcpt_tos[0])) and (refusal := await hook()):
            return refusal
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.mails.append((envelope.rcpt_tos, mail))
        return "250 OK"


@asynccontextmanager
async def opened(ssl=None, **options):
    postbox = Postbox(**options)
    await postbox.open(ssl=ssl)
    try:
        yield postbox
    finally:
        postbox.close()


def answers(*lines):
    """A hook that refuses with each line in turn, and then accepts."""
    left = list(lines)

    async def hook():
        return left.pop(0) if left else None

    return hook


def tenant_name():
    return f"t{secrets.token_hex(4)}"
