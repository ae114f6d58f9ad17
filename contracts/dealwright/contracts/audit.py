"""The audit trail: the events that are decisions or their effects, each with what it was about."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from dealwright.contracts import credentials, delivery, erasure, lifecycle, quotes, reviews
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.run import Run, evolve
from dealwright.contracts.suppression import AddressSuppressed
from dealwright.contracts.tenant import (
    TENANT_STREAM,
    ModeChanged,
    PolicySet,
    Tenant,
    TenantRestored,
    evolve_tenant,
)
from dealwright.contracts.values import Value

AUDITED: tuple[type[Event], ...] = (
    *(reviews.ProposalCleared, reviews.ProposalApproved, reviews.ApprovalUpheld),
    *(reviews.ProposalEdited, quotes.LinesEdited, reviews.RevisionRequested),
    *(reviews.ProposalRejected, reviews.ReviewExpired, reviews.RunReopened),
    *(quotes.QuoteCommitted, quotes.QuoteAccepted),
    *(delivery.MailSent, delivery.DeliveryLost, delivery.ResendOrdered, delivery.RunDismissed),
    *(lifecycle.RunRedriven, lifecycle.RunCancelled, lifecycle.RunRestored),
    *(ModeChanged, PolicySet, TenantRestored, credentials.KeyCreated, credentials.KeyRevoked),
    *(AddressSuppressed, erasure.PersonErased, erasure.RunErased, erasure.RunRedacted),
)


class AuditEntry(Value):
    time: datetime
    position: int
    event: str
    actor: str
    run: str | None = None
    approved_by: str | None = None
    authority: str | None = None
    policy_version: int | None = None
    mode: str | None = None
    reasons: tuple[str, ...] = ()
    why: tuple[str, ...] = ()
    note: str = ""
    account: str | None = None
    to: str | None = None
    subject: str | None = None
    discount_bps: int | None = None
    total: int | None = None
    currency: str | None = None
    quote: str | None = None
    hash: str | None = None


def entry(stream: Sequence[Recorded]) -> AuditEntry:
    """For the last of a stream's events, given all up to it."""
    last, about = stream[-1], {}
    if isinstance(stream[0].event, RunStarted):
        before = evolve(None, stream[:-1])
        about = _about_run(before, evolve(before, [last]))
    elif last.stream == TENANT_STREAM:
        tenant = evolve_tenant(Tenant(id=last.tenant), stream)
        about = {"policy_version": tenant.policy_version, "mode": tenant.mode}
    about |= {"time": last.time, "position": last.position, "actor": last.actor}
    return AuditEntry(event=last.event.NAME, note=_note(last.event), **about)


def _about_run(before: Run, run: Run) -> dict[str, Any]:
    about: dict[str, Any] = {"run": run.id, "to": run.request.email}
    if run.account:
        about["account"] = run.account.name or run.account.id
    if proposal := run.proposal or before.proposal:
        about |= proposal.model_dump(include={"subject", "discount_bps", "hash"})
        if proposal.quote:
            about |= {"total": proposal.quote.total, "currency": proposal.quote.currency}
    if run.committed:
        about["quote"] = run.committed.number
    if clearance := run.clearance:
        about |= clearance.model_dump(include={"authority", "policy_version", "mode"})
        about["approved_by"] = clearance.by
    if judged := clearance or before.review:
        about["reasons"] = [reason.code for reason in judged.reasons]
        about["why"] = [reason.message for reason in judged.reasons if reason.message]
    return about


def _note(event: Event) -> str:
    match event:
        case reviews.RevisionRequested():
            return event.revision.note
        case credentials.KeyCreated():
            return f"{event.id}: {event.name}, as {event.role}"
        case credentials.KeyRevoked():
            return event.id
        case AddressSuppressed():
            return event.cause
        case delivery.MailSent(captured=True):
            return "Captured by the local sink."
    return getattr(event, "note", "")
