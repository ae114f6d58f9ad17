"""Bounces and complaints about a mail that a run sent."""

from dealwright.contracts.event import Event
from dealwright.contracts.run import Run
from dealwright.contracts.suppression import Cause
from dealwright.contracts.threads import MailReported
from dealwright.gateway.mail.classifier import Classified, Report
from dealwright.runtime.context import Context
from dealwright.runtime.suppressions import suppress

_CAUSES: dict[str, Cause] = {"hard_bounce": "bounced", "complaint": "complained"}


async def act_on_report(context: Context, run: Run, found: Classified, actor: str) -> Report | None:
    """Only the mail's own recipient counts: its copy to the CRM can bounce too."""
    to = run.proposal.to if run.proposal and run.message_id else ""
    about_them = (each for each in found.reports if each.kind == "complaint" or _names(each, to))
    if not to or (report := next(about_them, None)) is None:
        return None
    if cause := _CAUSES.get(report.kind):
        await suppress(context, run.tenant, to, cause, actor)
    event: Event = MailReported(kind=report.kind, status=report.status)
    if all(each.event != event for each in await context.runs.events(run.tenant, run.id)):
        await context.runs.update(run.tenant, run.id, lambda *_: [event], actor=actor)
    return report


def _names(report: Report, address: str) -> bool:
    local, _, domain = address.rpartition("@")
    on_the_wire = f"{local}@{domain.encode('idna').decode()}"
    return address in report.recipients or on_the_wire in report.recipients
