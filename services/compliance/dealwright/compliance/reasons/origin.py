"""Reasons in how the run came to be, whatever its proposal says."""

from dealwright.compliance.reasons.case import Case


def possibly_sent(case: Case) -> str | None:
    """For a run that the backup lacks. `RunRestored` gives this reason to those that it has."""
    if case.run.id in case.tenant.answered_before:
        return "This request was answered before a backup was restored, and has come in again."
    return None


def from_file(case: Case) -> str | None:
    if case.run.source.kind == "file":
        return "It comes from a file, and those are always reviewed."
    return None


def shadow_run(case: Case) -> str | None:
    if case.run.shadow:
        return "It arrived in shadow mode: your decision is recorded, and nothing is sent."
    return None


def review_mode(case: Case) -> str | None:
    if case.tenant.mode != "auto" and not case.run.shadow:
        return f"In {case.tenant.mode} mode, every proposal waits for a person."
    return None


RULES = (possibly_sent, from_file, shadow_run, review_mode)


def second_look(case: Case) -> str | None:
    """Changing a proposal until no reason is left must not be a way to approve it."""
    if case.run.edited_by:
        return f"{case.run.edited_by} edited it, so a person approves it."
    if case.run.revisions or case.run.reopened:
        return "A person sent it back or reopened it, so a person approves it."
    return None
