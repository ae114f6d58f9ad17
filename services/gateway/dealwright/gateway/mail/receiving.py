"""Acting on one mail. Every step can be repeated, so a mail may be taken again after a crash."""

import asyncio
import re
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr
from typing import Literal

from pydantic import BaseModel

from dealwright.contracts.access import Principal
from dealwright.contracts.catalogue import SearchProducts
from dealwright.contracts.marks import read_message_id
from dealwright.contracts.problems import NotFound, Unavailable
from dealwright.contracts.requests import LeadReceived, QuoteRequested, Source
from dealwright.contracts.run import Run
from dealwright.contracts.suppression import Cause
from dealwright.contracts.threads import MailReported, ReplyReceived
from dealwright.gateway.mail.classifier import Classified, classify
from dealwright.gateway.mail.dmarc import dmarc
from dealwright.gateway.mail.mime import IncomingMail
from dealwright.gateway.mail.reports import report_on
from dealwright.gateway.mail.routing import IncomingLetter, decide, to_a_person
from dealwright.gateway.rates import seconds_to_wait
from dealwright.gateway.suppressions import suppress
from dealwright.gateway.threads import is_full, started_by, stop_follow_ups
from dealwright.runtime.admission import start_run
from dealwright.runtime.commands import send
from dealwright.runtime.context import Context
from dealwright.runtime.settings.inbound import Mailbox

MAX_ANSWERS_A_DAY = 10
_MAX_REFERENCES = 20
_EVENTS = {"lead": LeadReceived, "quote": QuoteRequested, "reply": ReplyReceived}
_CAUSES: dict[str, Cause] = {"hard_bounce": "bounced", "complaint": "complained"}


class Taken(BaseModel):
    kind: Literal[
        "lead",
        "quote",
        "reply",
        "opt_out",
        "complaint",
        "hard_bounce",
        "soft_bounce",
        "automatic",
        "ignored",
    ]
    run: str | None = None
    """The run that the mail started, or whose mail a report is about."""


@dataclass(frozen=True)
class Receiver:
    context: Context
    name: str
    mailbox: Mailbox
    submitted_by: str | None = None
    """The user who posted the mail, and who reaches their own tenant's threads alone."""

    @property
    def _actor(self) -> str:
        return self.submitted_by or f"mailbox:{self.name}"

    async def take(self, mail: IncomingMail) -> Taken:
        found = await asyncio.to_thread(classify, mail, self.mailbox.addresses)
        if found.kind == "automatic":
            return Taken(kind="automatic")
        if found.kind == "report":
            return await self._take_report(mail, found)
        parent = await self._run_that_sent(*mail.references[-_MAX_REFERENCES:])
        tenant = parent.tenant if parent else self.mailbox.tenant
        if not mail.sender or self._is_ours(tenant, mail) or not (parent or self._line_for(mail)):
            return Taken(kind="ignored")

        # The text is in the key, so that a mail with a reused Message-ID is not lost as a repeat.
        key = "\0".join(["mail", mail.sender, mail.id or mail.header("date"), found.text])
        run = await started_by(self.context, tenant, key)
        run = run or await self._start(tenant, mail, found, parent, key)
        return Taken(kind="opt_out" if found.kind == "opt_out" else run.line, run=run.id)

    async def _take_report(self, mail: IncomingMail, found: Classified) -> Taken:
        run = await self._run_that_sent(*mail.references[-_MAX_REFERENCES:], mail.reported_id)
        if not (run and run.message_id and run.proposal and run.proposal.to):
            return Taken(kind="ignored")
        report = report_on(run.proposal.to, found.reports)
        if report is None:
            return Taken(kind="ignored")
        if cause := _CAUSES.get(report.kind):
            await suppress(self.context, run.tenant, run.proposal.to, cause, self._actor)
        event, runs = MailReported(kind=report.kind, status=report.status), self.context.runs
        if all(each.event != event for each in await runs.events(run.tenant, run.id)):
            await runs.update(run.tenant, run.id, lambda *_: [event], actor=self._actor)
        return Taken(kind=report.kind, run=run.id)

    async def _start(
        self, tenant: str, mail: IncomingMail, found: Classified, parent: Run | None, key: str
    ) -> Run:
        """The run is started last, so a mail that has a run needs nothing more on a retry."""
        context, actor = self.context, self._actor
        thread = await stop_follow_ups(context, tenant, parent.thread, actor) if parent else []
        proof = dmarc(mail, self.mailbox.receiving_server)
        letter = IncomingLetter(mail, found, proof, self._line_for(mail), parent, thread)
        sells = found.kind == "asks_for_prices" and await _has_catalogue(context, tenant)
        route = decide(letter, sells=sells)
        if route.line != "reply" and await _answered_too_often(context, tenant, mail.sender):
            route = to_a_person(
                f"Agents have answered this sender {MAX_ANSWERS_A_DAY} times today."
            )
        for address in route.suppresses:
            await suppress(context, tenant, address, "unsubscribed", actor)
        source = Source(
            kind="mail",
            name=self.name,
            submitted_by=self.submitted_by,
            address_trusted=proof == "pass",
            references=(*mail.references, *filter(None, [mail.id]))[-_MAX_REFERENCES:],
        )
        joins = parent.thread if parent and not is_full(thread) else None
        event = _EVENTS[route.line](request=letter.request(route), source=source, thread=joins)
        return (await start_run(context, tenant, event, actor=actor, key=key)).run

    async def _run_that_sent(self, *message_ids: str) -> Run | None:
        """Our Message-IDs are signed, and name their run. The latest of these that does counts."""
        for id in reversed(message_ids):
            marked = read_message_id(self.context.signer.digest, id)
            if marked and (marked.tenant == self.mailbox.tenant or not self.submitted_by):
                try:
                    return await self.context.runs.load(*marked)
                except NotFound:  # It was sent after the backup that the database came from.
                    continue
        return None

    def _line_for(self, mail: IncomingMail) -> str:
        """What the settings say that new mail to its recipient starts, if anything."""
        addresses = self.mailbox.addresses
        return next((addresses[each] for each in mail.recipients if each in addresses), "")

    def _is_ours(self, tenant: str, mail: IncomingMail) -> bool:
        out = self.context.settings.destinations(tenant)
        own = {parseaddr(each)[1].lower() for each in (out.mail_from, out.mail_reply_to)}
        signed = read_message_id(self.context.signer.digest, mail.id)
        return bool(signed) or mail.sender in own or mail.sender in self.mailbox.addresses


async def _answered_too_often(context: Context, tenant: str, sender: str) -> bool:
    # A ticket system may write from a new address each time, and outside the thread.
    key = "mail\0" + re.sub(r"\+[^@]*|\d+(?=.*@)", "", sender)
    return await seconds_to_wait(context, tenant, key, MAX_ANSWERS_A_DAY, timedelta(days=1)) > 0


async def _has_catalogue(context: Context, tenant: str) -> bool:
    """Without one, or without quoting to say so, a question about prices is for a person."""
    token = context.signer.token(Principal(tenant=tenant, user="gateway", role="viewer"))
    try:
        return bool((await send(context, SearchProducts(limit=1), token, 10)).products)
    except Unavailable:
        return False
