"""A run as the board and the inbox show it."""

from dealwright.contracts.run import Run
from dealwright.contracts.views import Card, InboxKind, Stage
from dealwright.contracts.words import folded
from dealwright.notifier.stories import Story

_BRIEF = 140


def card(story: Story) -> Card:
    run = story.run
    request, review, proposal = run.request, run.review, run.proposal
    quote = proposal.quote if proposal else None
    offer = proposal or run.plan
    return Card(
        id=run.id,
        version=run.version,
        number=story.number,
        thread=run.thread,
        line=run.line,
        source=run.source.kind,
        shadow=run.shadow,
        created_at=run.created_at,
        updated_at=run.updated_at,
        status=run.status,
        stage=stage(run),
        due=run.due,
        outcome=run.outcome,
        held_by=run.held_by,
        name=_brief(run.reader_name),
        email=request.email,
        company=_brief(run.account.name if run.account else request.company or request.account),
        summary=_brief(request.subject or request.message),
        discount_bps=offer.discount_bps if offer else None,
        total=quote.total if quote else None,
        currency=quote.currency if quote else None,
        accepted=run.accepted_at is not None,
        inbox=_inbox(run),
        assignee=_assignee(run),
        reasons=tuple(dict.fromkeys(reason.code for reason in review.reasons)) if review else (),
        role=review.role if review else None,
        escalated=review.escalated if review else False,
        expires_at=review.expires_at if review else None,
        note=_brief(_note(run)),
    )


def stage(run: Run) -> Stage:
    """A run that failed or is held stays in the stage that it had reached."""
    if run.review or run.attention:
        return "review"
    if run.outcome:
        return "delivery" if run.erp_pending else "done"
    if run.queued:
        return "queued"
    if not run.researched:
        return "research"
    if run.proposal is None:
        return "drafting"
    return "delivery" if run.clearance else "gate"


def searchable(*texts: str) -> str:
    return folded(" ".join(texts).replace("\0", " "))


def _inbox(run: Run) -> InboxKind | None:
    if run.erased:
        return None
    if run.failures:
        return "failed"
    if run.review:
        return "review"
    if run.outcome == "expired" or run.outcome == "disqualified":
        return run.attention or run.outcome
    return run.attention


def _assignee(run: Run) -> str:
    if run.review:
        return run.review.assignee
    return run.owner.email if run.owner else ""


def _note(run: Run) -> str:
    if run.failures:
        return f"{run.failures[0].agent}: {run.failures[0].error}"
    if run.review:
        reasons = run.review.reasons
        return reasons[0].message if reasons else "The policy no longer has a reason to hold it."
    return run.outcome_note


def _brief(text: str) -> str:
    line = " ".join(text[: _BRIEF * 4].split())
    return line if len(line) <= _BRIEF else line[: _BRIEF - 1] + "…"
