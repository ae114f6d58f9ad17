"""An entity is a stored CRM record. Its keys, handles, edges and passages follow from its data."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from dealwright.contracts.words import comparable
from dealwright.research.companies import bare_name, company_domain

Data = dict[str, Any]

_PASSAGE_CHARACTERS = 500  # About as much as the embedding model reads.
_MAX_PASSAGES = 16
_MAX_HANDLE = 500  # An index entry has a limit, and transliteration lengthens a name.
_OPEN_RANK = date.max.toordinal()
_TARGETS = {"account": "account", "parent": "account", "owner": "user", "contact": "contact"}


def handle(kind: str, by: str, value: str) -> str:
    """A key by which an entity is looked up, such as `account:domain:acme.example`."""
    return f"{kind}:{by}:{value}"[:_MAX_HANDLE]


class Handles(NamedTuple):
    """The handles that an edge asks for, the surest first."""

    by_id: str | None
    by_address: str | None
    by_name: str | None


class WantedEdge(NamedTuple):
    kind: str
    link: Handles
    domain: str | None = None


@dataclass(eq=False)
class Entity:
    id: int
    kind: str
    crm_id: str = ""
    data: Data = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    origin: str = ""
    version: int = 0
    implied: bool = False

    def natural_key(self) -> tuple[str, str]:
        """A strong part (a domain, an address or a number), and a weak one made of its words."""
        get = self.data.get
        strong = get("email") or get("number") or next(iter(get("domains", ())), "")
        words = get("text") or get("subject") or get("name", "")
        parts = [" ".join(words.casefold().split()), get("opened_on"), _key(get("account"))]
        if self.kind == "note":
            parts += [_key(get("contact")), get("deal_id")]
        weak = blake2b(repr(parts).encode(), digest_size=12).hexdigest() if words else ""
        return strong, weak

    def addresses(self) -> list[str]:
        return list(filter(None, [self.data.get("email"), *self.data.get("other_emails", ())]))

    def handles(self) -> set[str]:
        ways = [("id", self.crm_id), *(("address", each) for each in self.addresses())]
        ways += [("domain", company_domain(each)) for each in self.data.get("domains", ())]
        if self.kind != "deal":
            ways.append(("name", comparable(self.data.get("name", ""))))
        if self.kind == "account":
            ways.append(("bare", bare_name(self.data.get("name", ""))))
        return {handle(self.kind, by, value) for by, value in ways if value}

    def edges(self) -> Iterator[WantedEdge]:
        stated = {kind: self.data[kind] for kind in _TARGETS if kind in self.data}
        # A help desk names who asked, and seldom their company.
        if domain := company_domain(stated.get("contact", {}).get("email", "")):
            stated.setdefault("account", {"domain": domain})
        own_domain = next(filter(None, map(company_domain, self.addresses())), None)
        for kind, link in stated.items():
            yield WantedEdge(
                kind, _link(_TARGETS[kind], link), own_domain if kind == "account" else None
            )
        if deal := self.data.get("deal_id"):
            yield WantedEdge("deal", _link("deal", {"id": deal}))

    def rank(self) -> int:
        """Retrieval takes the highest first: what is open, and then what is newest."""
        get = self.data.get
        day = get("opened_on") or get("closes_on") or get("written_on")
        recency = date.fromisoformat(day).toordinal() if day else 0
        return recency + (_OPEN_RANK if get("state") == "open" else 0)

    def passages(self) -> list[str]:
        if self.kind not in ("ticket", "note"):
            return []
        parts = (self.data.get(name, "") for name in ("subject", "title", "description", "text"))
        text = " ".join(_as_sentence(part) for part in parts if part.strip())
        most = _PASSAGE_CHARACTERS * _MAX_PASSAGES
        return textwrap.wrap(text[:most], _PASSAGE_CHARACTERS) or [""]


def _link(kind: str, stated: Data) -> Handles:
    id, address = stated.get("id"), stated.get("email")
    place = address or company_domain(stated.get("domain", ""))
    # Two people with one name and different addresses are two people.
    name = "" if address else comparable(stated.get("name", ""))
    return Handles(
        id and handle(kind, "id", id),
        handle(kind, "address" if address else "domain", place) if place else None,
        handle(kind, "name", name) if name else None,
    )


def _key(link: Data | None) -> str:
    link = link or {}
    return (
        link.get("id")
        or link.get("domain")
        or link.get("email")
        or comparable(link.get("name", ""))
    )


def _as_sentence(text: str) -> str:
    text = " ".join(text.split())
    return f"{text}." if text[-1].isalnum() else text
