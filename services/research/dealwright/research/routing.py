"""Which messages are not leads. A buyer who is dropped costs more than a pitch that is answered."""

from collections.abc import Collection

from dealwright.contracts.research import LeadDisqualified
from dealwright.contracts.run import Run
from dealwright.research.companies import with_parents
from dealwright.research.prose import listed
from dealwright.research.tables import table
from dealwright.research.words import Phrases, fold

_TABLE = table("routing")
_SIGNS = Phrases({cause: each["signs"] for cause, each in _TABLE["causes"].items()})
_BUYING = Phrases({"buying": _TABLE["buying"]})
_SIGNS_NEEDED = 2
_READ_CHARACTERS = 5000


def disqualify(run: Run, blocked_domains: Collection[str], known: bool) -> LeadDisqualified | None:
    """Words alone never disqualify someone who is `known` to be from an account."""
    if run.reopened:
        return None
    request = run.request
    blocked = {domain.lower() for domain in blocked_domains}
    for domain in with_parents(request.email.rpartition("@")[2]):
        if domain in blocked:
            explanation = f"The policy blocks the domain {domain}."
            return LeadDisqualified(cause="blocked_domain", explanation=explanation)

    text = f"{request.subject} {request.message}"
    signs = {} if known else _SIGNS.found_in(fold(text[:_READ_CHARACTERS]))
    for cause, phrases in signs.items():
        if len(phrases) >= _SIGNS_NEEDED and not _BUYING.first_in(text):
            quoted = listed(f"“{phrase}”" for phrase in phrases)
            explanation = f"It reads like {_TABLE['causes'][cause]['is']}: it says {quoted}."
            return LeadDisqualified(cause=cause, explanation=explanation)
    return None
