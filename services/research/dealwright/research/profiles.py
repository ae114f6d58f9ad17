"""A lead's profile. A verified account's record goes first, then the form, then the message."""

import re

from babel import Locale

from dealwright.contracts.phrasing import Phrases
from dealwright.contracts.requests import Request
from dealwright.contracts.research import Account, Profile
from dealwright.contracts.words import comparable
from dealwright.research import headcounts
from dealwright.research.companies import company_domain
from dealwright.research.tables import table

_TABLE = table("profiles")
_INDUSTRIES = Phrases.plain(_TABLE["industries"])
_SENIORITIES = Phrases.plain(_TABLE["seniorities"])
_TECHNOLOGIES = Phrases.plain(_TABLE["technologies"])
_FIRMS = frozenset(_TABLE["firms"])
_READ_AS = _TABLE["read_as"]
_MISLEADING = re.compile("|".join(_READ_AS))
_REGIONS = {code: region for region, codes in _TABLE["regions"].items() for code in codes.split()}
_PLACES = {
    comparable(name): _REGIONS[code]
    for language in ("en", "tr")
    for code, name in Locale(language).territories.items()
    if code in _REGIONS
}
_PLACES |= {comparable(name): region for name, region in _REGIONS.items()}
_PLACES |= {
    comparable(name): region for region, names in _TABLE["places"].items() for name in names
}
_READ_CHARACTERS = 5000
_MAX_TECHNOLOGIES = 20


def profile_of(request: Request, account: Account | None) -> Profile:
    crm = account or Account(id="")
    message, headcount = request.message[:_READ_CHARACTERS], stated_headcount(request)
    industry = _INDUSTRIES.first_in(
        crm.industry, _field(request, "industry"), _own_description(message), request.company
    )
    places = (crm.country, _field(request, "country"), _field(request, "region"))
    return Profile(
        employees=crm.employees or (headcount.estimate if headcount else None),
        industry=industry,
        region=next(filter(None, map(_region, places)), None) or _region_of_address(request.email),
        seniority=_seniority(request.title, _field(request, "seniority"), crm.contact_title),
        tech_stack=_tech_stack(crm, f"{_field(request, 'tech_stack')} {message}"),
    )


def stated_headcount(request: Request) -> headcounts.Headcount | None:
    in_form = headcounts.in_field(_field(request, "employees"))
    return in_form or headcounts.in_prose(request.message[:_READ_CHARACTERS])


def _field(request: Request, meaning: str) -> str:
    for name, value in request.properties.items():
        if comparable(name).replace(" ", "") in _TABLE["fields"][meaning]:
            return value[:_READ_CHARACTERS]
    return ""


def _seniority(*titles: str) -> str | None:
    reworded = (_MISLEADING.sub(lambda m: _READ_AS[m[0]], comparable(each)) for each in titles)
    return _SENIORITIES.first_in(*reworded)


def _own_description(message: str) -> str:
    """The words before `firm` and its like: a message also names its customers' industries."""
    words = comparable(message).split()
    firms = (place for place, word in enumerate(words) if word in _FIRMS)
    return " ".join(word for place in firms for word in words[max(place - 2, 0) : place + 1])


def _region(place: str) -> str | None:
    return _PLACES.get(comparable(place.rpartition(",")[2].replace(".", "")))


def _region_of_address(address: str) -> str | None:
    ending = company_domain(address).rpartition(".")[2]
    return _region(ending) if len(ending) == 2 and ending not in _TABLE["borrowed"] else None


def _tech_stack(crm: Account, said: str) -> tuple[str, ...]:
    """A lead's words count only if the table knows them, since a profile is not personal data."""
    known = [_TECHNOLOGIES.first_in(name) or name for name in crm.technologies]
    known += _TECHNOLOGIES.found_in(said)
    return tuple(dict.fromkeys(known))[:_MAX_TECHNOLOGIES]
