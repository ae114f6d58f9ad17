"""What a drill did, and whether each guarantee held."""

from collections import Counter

from pydantic import BaseModel, computed_field

from dealwright.infra.drill.checks import GUARANTEES
from dealwright.infra.drill.evidence import Evidence


class Findings(BaseModel):
    runs: dict[str, int]
    """By outcome or, for those that wait, by status."""
    decisions: dict[str, int]
    events: int
    mails: int
    quotes: int
    unknown_sends: int
    dead_letters: int
    breaches: dict[str, list[str]]
    """By guarantee."""


class Report(Findings):
    seed: int
    seconds: float
    faults: dict[str, int]
    spoiled_calls: dict[str, dict[str, int]]
    """How many calls to a peer really met a fault."""
    restarts: dict[str, int]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not any(self.breaches.values())


def findings(evidence: Evidence) -> Findings:
    names = Counter(each.event.NAME for events in evidence.log.values() for each in events)
    return Findings(
        runs=Counter(run.outcome or run.status for run in evidence.runs.values()),
        decisions=Counter(decided.action for decided in evidence.confirmed),
        events=names.total(),
        mails=len(evidence.mails),
        quotes=names["quote.committed"],
        unknown_sends=names["delivery.lost"],
        dead_letters=names["agent.failed"],
        breaches={name: list(check(evidence)) for name, check in GUARANTEES.items()},
    )
