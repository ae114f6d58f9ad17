"""One run's history: who did what, what an edit changed, and where the time went."""

from collections.abc import Iterator, Sequence

from dealwright.contracts.event import Recorded
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.reviews import ProposalEdited
from dealwright.contracts.run import Run, Status, evolve
from dealwright.contracts.views import FieldEdit, Moment, TimeSpent
from dealwright.contracts.written import percent
from dealwright.notifier.cards import stage

_SPENT_ON: dict[Status, str] = {
    "queued": "queued",
    "working": "agents",
    "needs_review": "people",
    "failed": "people",
    "waiting": "waiting",
}


def timeline(events: Sequence[Recorded]) -> tuple[list[Moment], TimeSpent]:
    moments, spent = [], dict.fromkeys(_SPENT_ON.values(), 0.0)
    run: Run | None = None
    for recorded in events:
        before, run = run, evolve(run, [recorded])
        # Replicas' clocks differ a little.
        seconds = max((recorded.time - (before or run).updated_at).total_seconds(), 0)
        if before and before.status in _SPENT_ON:
            spent[_SPENT_ON[before.status]] += seconds
        moments.append(
            Moment(
                version=recorded.version,
                name=recorded.event.NAME,
                time=recorded.time,
                actor=recorded.actor,
                stage=stage(run),
                seconds=seconds,
                edits=tuple(_edits(before, recorded)),
            )
        )
    return moments, TimeSpent(**spent)


def _edits(run: Run | None, recorded: Recorded) -> Iterator[FieldEdit]:
    if isinstance(recorded.event, ProposalEdited) and run and run.proposal:
        before, after = _editable(run.proposal), _editable(recorded.event.proposal)
        for field, was in before.items():
            if was != after[field]:
                yield FieldEdit(field=field, before=was, after=after[field])


def _editable(proposal: Proposal) -> dict[str, str]:
    lines = proposal.quote.lines if proposal.quote else ()
    return {
        "discount": percent(proposal.discount_bps),
        "products": ", ".join(proposal.products),
        "lines": "\n".join(f"{line.quantity} × {line.sku}" for line in lines),
        "subject": proposal.subject,
        "body": proposal.body,
    }
