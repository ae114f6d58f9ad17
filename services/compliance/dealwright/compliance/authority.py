"""Who may approve what, under the policy in force."""

from collections.abc import Sequence

from dealwright.compliance.reasons.account import identifiers
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.access import Principal
from dealwright.contracts.problems import Forbidden
from dealwright.contracts.reasons import TIERS, Approver, Clearer
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import Clearance
from dealwright.contracts.run import Run

# These only ask for a person, whom any approval has supplied.
_CLEARED_BY_ANY_APPROVAL = ("review_mode", "second_look")
# Each lists what it found, so to have cleared one finding is not to have cleared the next.
_FINDINGS = ("forbidden_phrase", "restricted_account", "text_disagrees", "unknown_link")


def required_role(reasons: Sequence[Reason], case: Case) -> Approver | None:
    """The lowest role that may clear every reason. With none, the proposal is forbidden."""
    role = max((case.clearer(reason) for reason in reasons), key=TIERS.index, default=TIERS[0])
    return None if role == "nobody" else role


def obstacle(who: Principal, reasons: Sequence[Reason], case: Case) -> str | None:
    """Why this person may not approve the proposal, if they may not."""

    def reserved_for(clearer: Clearer) -> str:
        return " ".join(reason.message for reason in reasons if case.clearer(reason) == clearer)

    role = required_role(reasons, case)
    if role is None:
        why = reserved_for("nobody")
        if any(r.code == "restricted_account" and case.clearer(r) == "nobody" for r in reasons):
            return f"Nobody may approve this, however it is edited. {why} Reject it."
        return f"Nobody may approve this as it stands. {why} Change it, or reject it."
    if not who.may(role):
        return f"This needs the {role} role, and {who.user} is a {who.role}. {reserved_for(role)}"
    if who.user.casefold() == (case.run.source.submitted_by or "").casefold():
        return (
            f"{who.user} submitted this request, so someone else must approve it. Ask a colleague "
            f"or, to try it alone, run: dealwright review {case.run.id} approve --as NAME"
        )
    return None


def still_covers(approval: Clearance, reasons: Sequence[Reason], case: Case) -> bool:
    """Whether an approval under an earlier policy covers all that this one finds."""
    if approval.hash != case.proposal.hash or approval.expires_at <= case.now:
        return False
    role = required_role(reasons, case)
    if role is None or approval.authority not in TIERS[TIERS.index(role) :]:
        return False
    return all(_was_cleared(reason, approval) for reason in reasons)


def _was_cleared(reason: Reason, approval: Clearance) -> bool:
    if reason.code in _FINDINGS:
        return reason in approval.reasons
    return reason.code in approval.cleared or reason.code in _CLEARED_BY_ANY_APPROVAL


def require_access(who: Principal, run: Run) -> None:
    who.require("reviewer")
    owner = run.owner
    if who.own_accounts and not (owner and who.user.casefold() in identifiers(owner)):
        raise Forbidden(f"{who.user} decides only for their own accounts, and this is not one.")
