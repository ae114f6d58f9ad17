"""Tells the team that a review waits, in Slack or by mail."""

from html import escape
from typing import Any, NamedTuple

import orjson
from aiosmtplib import SMTPDataError, SMTPRecipientRefused
from pydantic import HttpUrl

from dealwright.contracts.run import Run, evolve
from dealwright.delivery.feeds import FeedEntry
from dealwright.delivery.letters import mailbox, sender
from dealwright.delivery.mime import OutgoingMail, Person, encode, on_the_wire
from dealwright.delivery.refusals import blame
from dealwright.delivery.smtp import mail_server
from dealwright.delivery.webhooks import post
from dealwright.runtime.context import Context
from dealwright.runtime.logs import log_failure

HEADLINES = {
    "review.requested": "Review needed",
    "review.reminded": "Review still waiting",
    "review.escalated": "Review escalated",
}
_MAX_SLACK_SECTION = 3000


class Notice(NamedTuple):
    headline: str
    details: str
    """Quotes the lead, so it must stay plain text."""
    link: str
    owner: str


def notice(event: str, run: Run, base_url: str) -> Notice | None:
    """None for a review that is over, or for a file's, of which there can be thousands."""
    if not (run.review and run.proposal) or run.source.kind == "file":
        return None
    request, owner = run.request, run.owner
    firm = run.account.name if run.account else request.company
    details = [
        f"To: {', '.join(filter(None, [request.name, firm, request.email]))}",
        f"Subject: {run.proposal.subject}",
        *([f"Owner: {owner.label}"] if owner else []),
        f"Expires: {run.review.expires_at:%Y-%m-%d %H:%M %Z}",
        "",
        *(f"- {reason.message or reason.code}" for reason in run.review.reasons),
    ]
    headline = f"{HEADLINES[event]} in {run.tenant}: {run.proposal.kind.replace('_', '-')}"
    link = f"{base_url}/runs/{run.id}"
    return Notice(headline, "\n".join(details), link, owner.email if owner else "")


def slack_message(notice: Notice) -> dict[str, Any]:
    heading = f"<{notice.link}|{notice.headline}>"
    details = escape(notice.details, quote=False)[:_MAX_SLACK_SECTION]
    return {
        "text": heading,
        "unfurl_links": False,
        "blocks": [
            {"type": "section", "text": {"type": "mrkdwn", "text": f"*{heading}*"}},
            {"type": "section", "text": {"type": "plain_text", "text": details, "emoji": False}},
        ],
    }


async def to_slack(url: HttpUrl, context: Context, entry: FeedEntry) -> None:
    if found := await _notice_of(context, entry):
        await post(context, url, orjson.dumps(slack_message(found)), headers={})


async def by_mail(context: Context, entry: FeedEntry) -> None:
    """The owner is asked first, the team is reminded too, and an escalation goes over both."""
    if not (found := await _notice_of(context, entry)):
        return
    destinations = context.settings.destinations(entry.tenant)
    team = destinations.review_mail_to
    if entry.name == "review.escalated":
        await _mail(context, entry, found, destinations.escalation_mail_to or team)
        return
    owner_was_told = await _mail(context, entry, found, found.owner)
    if not owner_was_told or entry.name == "review.reminded":
        await _mail(context, entry, found, team)


async def _notice_of(context: Context, entry: FeedEntry) -> Notice | None:
    events = await context.runs.events(entry.tenant, entry.stream)
    before = evolve(None, [each for each in events if each.position < entry.position])
    if entry.name == "review.requested" and before.review:
        return None  # A new policy has only restated its reasons.
    return notice(entry.name, evolve(before, events[before.version :]), context.settings.base_url)


async def _mail(context: Context, entry: FeedEntry, notice: Notice, to: str) -> bool:
    """False if there is no such mailbox."""
    if not (address := on_the_wire(mailbox(to).address)):
        return False
    origin = sender(context.settings.destinations(entry.tenant)).address
    mail = OutgoingMail(
        id=f"<notice_{entry.id}@{origin.rpartition('@')[2]}>",
        sender=Person("Dealwright", origin),
        to=Person("", address),
        subject=notice.headline,
        text=f"Decide here: {notice.link}\n\n{notice.details}",
        headers={"Auto-Submitted": "auto-generated"},
    )
    server = await mail_server(context, entry.tenant)
    try:
        async with server.offer(origin, address) as transaction:
            await transaction.send(encode(mail))
    except (SMTPRecipientRefused, SMTPDataError) as refusal:
        if blame(refusal) == "transient":
            raise
        log_failure(f"A notice of run {entry.stream}", refusal)
        return False
    return True
