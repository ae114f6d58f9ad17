"""What a person can do with a run that has ended, failed or lost its way."""

from dealwright.compliance.authority import require_access
from dealwright.contracts.access import Principal
from dealwright.contracts.decisions import Decision
from dealwright.contracts.delivery import ResendOrdered, RunDismissed
from dealwright.contracts.event import Event
from dealwright.contracts.lifecycle import RunCancelled, RunRedriven
from dealwright.contracts.problems import Conflict, Invalid
from dealwright.contracts.reviews import ChecksRequested, RunReopened
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant


def reopen(run: Run, decision: Decision) -> Event:
    if run.outcome not in ("expired", "disqualified", "declined", "refused") or run.erased:
        raise Conflict(
            f"Only an expired, disqualified, declined or refused run reopens. {_state(run)}"
        )
    return RunReopened(note=decision.note)


def resend(run: Run, decision: Decision) -> Event:
    if run.attention != "unknown" or run.erased:
        raise Conflict(f"Only a mail of unknown fate can be sent again. {_state(run)}")
    return ResendOrdered(note=decision.note)


def dismiss(run: Run, decision: Decision) -> Event:
    if run.attention is None:
        raise Conflict(
            "Only a reply, an opt-out, a complaint, a decline, or a refused or unknown mail is "
            f"dismissed. {_state(run)}"
        )
    if decision.was_sent and run.attention != "unknown":
        raise Invalid("`was_sent` is for a mail of unknown fate, and this is not one.")
    return RunDismissed(was_sent=bool(decision.was_sent), note=decision.note)


def redrive(run: Run, who: Principal, tenant: Tenant) -> list[Event]:
    """It also frees a run that waits for a check which the policy has since dropped."""
    require_access(who, run)
    events: list[Event] = [RunRedriven()] if run.failures else []
    awaited = {name for name, found in run.checks.items() if found is None}
    if not run.outcome and awaited - set(tenant.policy.checks):
        events.append(ChecksRequested(names=tenant.policy.checks))
    if not events:
        raise Conflict(f"No agent has failed, so there is nothing to redrive. {_state(run)}")
    return events


def cancel(run: Run, who: Principal, note: str) -> list[Event]:
    require_access(who, run)
    if run.outcome == "cancelled" and not run.failures:
        return []
    if run.lease_until:
        raise Conflict("The mail is with the mail server at this moment, and cannot be recalled.")
    if run.objection:
        raise Conflict(f"Run {run.id} is an opt-out or a complaint. Dismiss it, or reopen it.")
    if run.is_over:
        raise Conflict(f"There is nothing left to cancel. {_state(run)}")
    return [RunCancelled(note=note)]


def _state(run: Run) -> str:
    if run.erased:
        return f"Run {run.id} was erased."
    if run.outcome:
        return f"Run {run.id} ended as {run.outcome}."
    return f"Run {run.id} is {run.status}."
