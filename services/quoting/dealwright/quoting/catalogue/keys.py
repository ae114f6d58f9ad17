"""The keys under which the catalogue stores and finds products, accounts and countries."""

from functools import cache

from babel import Locale

from dealwright.contracts.records import AccountLink, ProductLink
from dealwright.contracts.research import Account
from dealwright.contracts.words import folded

ANY = ""

_OTHER_COUNTRY_NAMES = {"uk": "gb", "usa": "us", "united states of america": "us", "turkey": "tr"}


def name_key(name: str) -> str:
    """Only case and spacing are ignored: a looser match could give away another's prices."""
    return " ".join(name.casefold().split())


def searchable(text: str) -> str:
    return name_key(folded(text))


def product_key(link: ProductLink) -> tuple[str, str]:
    if link.sku:
        return "sku", link.sku
    return ("id", link.id) if link.id else ("name", name_key(link.name or ""))


def account_key(link: AccountLink | None) -> str:
    if link is None:
        return ANY
    if link.id:
        return f"id:{link.id}"
    return f"domain:{link.domain}" if link.domain else f"name:{name_key(link.name or '')}"


def account_keys(account: Account | None, *, shared_too: bool = False) -> list[str]:
    """The account's keys. `shared_too` adds names and domains that other accounts also have."""
    if account is None:
        return []
    ids = account.id, *account.twins
    shared = set() if shared_too else set(map(name_key, account.shared))
    domains = [f"domain:{each}" for each in map(name_key, account.domains) if each not in shared]
    # A column that is only called "Account" is read as names, and often holds ids.
    names = [name_key(each) for each in (account.name, *ids) if each]
    return [*(f"id:{id}" for id in ids), *domains, *(f"name:{n}" for n in names if n not in shared)]


def country_key(country: str | None) -> str:
    """`Germany`, `Almanya` and `DE` are one country. A name that is not known stays a name."""
    written = searchable(country or ANY)
    return _country_codes().get(written, written)


@cache
def _country_codes() -> dict[str, str]:
    return _OTHER_COUNTRY_NAMES | {
        searchable(name): code.lower()
        for language in ("tr", "en")
        for code, name in Locale(language).territories.items()
    }
