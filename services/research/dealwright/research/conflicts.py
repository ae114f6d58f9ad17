"""Where a verified lead's own claims disagree with the CRM."""

from collections.abc import Iterator

from dealwright.contracts.requests import Request
from dealwright.contracts.research import Account
from dealwright.contracts.words import comparable
from dealwright.research.companies import bare_name
from dealwright.research.profiles import stated_headcount
from dealwright.research.sentences import counted, sentence

_HEADCOUNT_FACTOR = 3  # Firms grow, and people count their site or their whole group.


def conflicts(request: Request, account: Account, contact_name: str) -> Iterator[str]:
    names = (account.name, *account.group, *account.domains)
    typed = bare_name(request.company)
    if typed and not any(_alike(typed, bare_name(name)) for name in names):
        yield sentence(
            f"The lead gives the company as “{request.company}”,",
            f"but the address belongs to {account.name}",
        )
    if contact_name and not _alike(comparable(request.name), comparable(contact_name)):
        yield sentence(f"The lead signs as {request.name}, but the address is {contact_name}'s")

    said, known = stated_headcount(request), account.employees
    if said and known:
        too_many = said.least > known * _HEADCOUNT_FACTOR
        too_few = said.most and said.most * _HEADCOUNT_FACTOR < known
        if too_many or too_few:
            yield (
                f"The lead gives about {counted(said.estimate, 'employee')}, "
                f"but the CRM has {known:,}."
            )


def _alike(one: str, other: str) -> bool:
    """They share a word, one holds the other, or one is the other's initials. A blank fits."""
    short, long = sorted((one, other), key=len)
    initials = "".join(word[0] for word in long.split() if word != "of")
    joined = short.replace(" ", "")
    shared = set(short.split()) & set(long.split())
    return bool(shared) or joined in long.replace(" ", "") or initials.startswith(joined)
