"""Who may change the mode and the document: nobody grants themselves more than they have."""

from collections.abc import Iterator
from operator import attrgetter

from dealwright.contracts.access import Principal
from dealwright.contracts.policy import Governs, Policy, QuotePolicy
from dealwright.contracts.problems import Forbidden
from dealwright.contracts.tenant import Document, Mode, Tenant

# Any manager may change the rest of the playbook.
_PLAYBOOK_KEYS = {
    "playbook.segments": Governs("discount_over_limit"),
    "playbook.booking_link": Governs("unknown_link"),
}
# Lists in which only one direction loosens the policy: removing from these, or adding to the next.
_FORBIDDING = ("policy.restricted_accounts", "policy.forbidden_phrases")
_ALLOWING = ("policy.approved_passages", "policy.allowed_link_domains")


def require_may_publish(who: Principal, document: Document, tenant: Tenant) -> None:
    if not who.may("admin") and (changes := list(_for_an_admin(who, tenant, document))):
        raise Forbidden(
            f"Only an admin may {', or '.join(changes)}, since that could let out "
            f"what a {who.role} may not approve. Leave it as it was, or ask an admin."
        )


def require_may_set_mode(who: Principal, mode: Mode, tenant: Tenant) -> None:
    if mode == "auto" and not (who.may("admin") or _clears(who, "review_mode", tenant.policy)):
        raise Forbidden(
            f"Only an admin may choose auto mode, since the policy does not let a {who.role} "
            "clear review_mode."
        )


def _for_an_admin(who: Principal, old: Tenant, new: Document) -> Iterator[str]:
    authority = max((bps for role, bps in old.policy.authority.items() if who.may(role)), default=0)
    over_authority = max(old.policy.highest_limit, new.policy.highest_limit) > authority

    def clears(code: str) -> bool:
        if code == "discount_over_limit" and over_authority:
            return False
        return _clears(who, code, old.policy)

    for key, governs in marked_keys().items():
        if governs and all(map(clears, governs.reasons)):
            continue
        before, after = attrgetter(key)(old), attrgetter(key)(new)
        if key in _FORBIDDING:
            if set(before) - set(after):
                yield f"remove from {key}"
        elif key in _ALLOWING:
            if set(after) - set(before):
                yield f"add to {key}"
        elif before != after:
            yield f"change {key}"


def marked_keys() -> dict[str, Governs | None]:
    fields = {f"policy.{name}": field for name, field in Policy.model_fields.items()}
    del fields["policy.quotes"]
    fields |= {f"policy.quotes.{name}": field for name, field in QuotePolicy.model_fields.items()}
    marks = {
        key: next((each for each in field.metadata if isinstance(each, Governs)), None)
        for key, field in fields.items()
    }
    return marks | _PLAYBOOK_KEYS


def _clears(who: Principal, code: str, policy: Policy) -> bool:
    role = policy.clearer(code)
    return role != "nobody" and who.may(role)
