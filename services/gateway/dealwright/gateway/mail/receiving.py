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
from dealwright.contracts.problems import NotFound, Unavailable
from dealwright.contracts.requests import MAX_MESSAGE, LeadReceived, QuoteRequested, Request, Source
from dealwright.contracts.run import Run
from dealwright.contracts.threads import ReplyReceived
from dealwright.gateway.arrivals import started_by, within_rate
from dealwright.gateway.mail.classifier import Classified, classify
from dealwright.gateway.mail.dmarc import dmarc
from dealwright.gateway.mail.mime import Mail
from dealwright.gateway.mail.reports import act_on_report
from dealwright.gateway.mail.routing import Route, route_new, route_reply, to_a_person
from dealwright.gateway.threads import continuing, stop_follow_ups, thread_runs
from dealwright.runtime.admission import start_run
from dealwright.runtime.commands import send
from dealwright.runtime.context import Context
from dealwright.runtime.marks import read_message_id
from dealwright.runtime.settings.inbound import Mailbox
from dealwright.runtime.suppressions import suppress

MAX_ANSWERS_A_DAY = 10
_MAX_REFERENCES = 20
_EVENTS = {"lead": LeadReceived, "quote": QuoteRequested, "reply": ReplyReceived}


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

    async def take(self, mail: Mail) -> Taken:
        found = await asyncio.to_thread(classify, mail, self.mailbox.addresses)
        if found.kind == "automatic":
            return Taken(kind="automatic")
        parent = await self._replied_to(mail)
        if found.kind == "report":
            report = parent and await act_on_report(self.context, parent, found, self._actor)
            return Taken(kind=report.kind, run=parent.id) if parent and report else _IGNORED
        tenant = parent.tenant if parent else self.mailbox.tenant
        ours = mail.sender in self._own(tenant) or read_message_id(self.context.signer, mail.id)
        if ours or not mail.sender or not (parent or self._starts(mail)):
            return _IGNORED

        # With the text in it, a mail that borrows another's Message-ID displaces nothing.
        key = "\0".join(["mail", mail.sender, mail.id or mail.header("date"), found.text])
        run = await started_by(self.context, tenant, key)
        run = run or await self._start(tenant, mail, found, parent, key)
        return Taken(kind="opt_out" if found.kind == "opt_out" else run.line, run=run.id)

    async def _start(
        self, tenant: str, mail: Mail, found: Classified, parent: Run | None, key: str
    ) -> Run:
        """The run comes last, so that where there is one, all the rest has been done."""
        context, runs = self.context, []
        if parent:
            await stop_follow_ups(context, tenant, parent.thread, self._actor)
            runs = await thread_runs(context, tenant, parent.thread)
        proof = dmarc(mail, self.mailbox.receiving_server)
        if proof == "fail" and not parent:
            route = to_a_person("It failed DMARC, so its sender may be forged. Nothing was done.")
        elif found.kind == "opt_out":
            # Whoever has our mail could also use its unsubscribe link. But anyone can get a mail
            # of ours, and answer it under another's address.
            mailed = parent.request.email if parent else ""  # An erased run has no address.
            for address in {mailed or mail.sender, mail.sender if proof == "pass" else ""} - {""}:
                await suppress(context, tenant, address, "unsubscribed", self._actor)
            whose = "the thread's" if mailed else "the sender's"
            route = to_a_person(f"It asks for no more mail, so {whose} address is suppressed.")
        else:
            route = await self._route(tenant, mail, found, runs)

        # A person should see what was forwarded to them; in a thread the history is our own.
        request = _request(
            mail, found.text if parent or route.line != "reply" else mail.text, route
        )
        if runs and route.line == "quote":
            request = continuing(runs, request)
        source = Source(
            kind="mail",
            name=self.name,
            submitted_by=self.submitted_by,
            address_trusted=proof == "pass",
            references=(*mail.references, *filter(None, [mail.id]))[-_MAX_REFERENCES:],
        )
        thread = parent.thread if parent else None
        event = _EVENTS[route.line](request=request, source=source, thread=thread)
        return (await start_run(context, tenant, event, actor=self._actor, key=key)).run

    async def _route(self, tenant: str, mail: Mail, found: Classified, runs: list[Run]) -> Route:
        sells = found.kind == "asks_for_prices" and await _has_catalogue(self.context, tenant)
        if runs:
            route = route_reply(mail, found, runs, sells)
        else:
            route = route_new(mail, found, self._starts(mail), sells)
        # A ticket system may write from a new address each time, and outside the thread.
        sender = "mail\0" + re.sub(r"\+[^@]*|\d+(?=.*@)", "", mail.sender)
        if route.line == "reply" or await within_rate(
            self.context, tenant, sender, MAX_ANSWERS_A_DAY, timedelta(days=1)
        ):
            return route
        return to_a_person(f"Agents have answered this sender {MAX_ANSWERS_A_DAY} times today.")

    async def _replied_to(self, mail: Mail) -> Run | None:
        """The latest run whose mail this one names. Our Message-IDs are signed."""
        for id in (mail.reported_id, *reversed(mail.references[-_MAX_REFERENCES:])):
            marked = read_message_id(self.context.signer, id)
            if marked and (marked.tenant == self.mailbox.tenant or not self.submitted_by):
                try:
                    return await self.context.runs.load(*marked)
                except NotFound:  # It was sent after the backup that the database came from.
                    continue
        return None

    def _starts(self, mail: Mail) -> str:
        addresses = self.mailbox.addresses
        return next((addresses[each] for each in mail.recipients if each in addresses), "")

    def _own(self, tenant: str) -> set[str]:
        out = self.context.settings.destinations(tenant)
        senders = {parseaddr(each)[1].lower() for each in (out.mail_from, out.mail_reply_to)}
        return senders | self.mailbox.addresses.keys()


_IGNORED = Taken(kind="ignored")


def _request(mail: Mail, text: str, route: Route) -> Request:
    properties = {"attachments": ", ".join(mail.attachments)[:1000], "note": route.why}
    return Request(
        email=mail.sender,
        name=" ".join(mail.name.split())[:300],
        subject=" ".join(mail.subject.split())[:300],
        message=text[:MAX_MESSAGE],
        properties={name: value for name, value in properties.items() if value},
    )


async def _has_catalogue(context: Context, tenant: str) -> bool:
    """Without one, or without quoting to say so, a question about prices is for a person."""
    token = context.signer.token(Principal(tenant=tenant, user="gateway", role="viewer"))
    try:
        return bool((await send(context, SearchProducts(limit=1), token, 10)).products)
    except Unavailable:
        return False
