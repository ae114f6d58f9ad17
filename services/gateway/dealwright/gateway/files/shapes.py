"""The records that a row of each kind states. A field that the file lacks is left unstated."""

from collections.abc import Callable, Iterator
from typing import Any

from dealwright.contracts.catalogue_records import (
    CreditLimit,
    Price,
    Product,
    ShippingRule,
    Stock,
    TaxRate,
)
from dealwright.contracts.graph_records import AccountRecord, Contact, Deal, Note, Ticket, User
from dealwright.contracts.records import AccountLink, OptOut, Record
from dealwright.gateway.files import identifiers, statuses
from dealwright.gateway.files.rows import TypedRow

Fields = dict[str, Any]


def opt_outs(row: TypedRow, kind: str) -> list[OptOut]:
    """Honoured from any file that names people, even where the rest of the row is refused."""
    flags = row.values.get("opted_out")
    consent = statuses.meaning(row.values.get("marketing_status"), statuses.CONSENT)
    # In a list of opt-outs, being listed is enough, unless a column there says otherwise.
    listed = kind == "opt_outs" and not flags and not row.values.get("marketing_status")
    if any(flags or ()) or consent or listed:
        return [OptOut(email=email) for email in row.values.get("email", ())]
    return []


def full_name(values: Fields) -> str | None:
    parts = " ".join(filter(None, (values.get("first_name"), values.get("last_name"))))
    return values.get("name") or parts or None


def _stated(row: TypedRow, *names: str) -> Fields:
    """Those of the fields that the file has a column for."""
    return {name: row.values[name] for name in names if name in row.values}


def _common(row: TypedRow) -> Fields:
    return {"source": row.source, "properties": row.properties, **_stated(row, "id")}


def _lists(row: TypedRow, *names: str) -> Fields:
    return {name: value or () for name, value in _stated(row, *names).items()}


def _links(row: TypedRow, *names: str) -> Fields:
    """Nests `account.id` and `account.name` under `account`, which is None if both are blank."""
    links: Fields = {}
    for key, value in row.values.items():
        name, _, part = key.partition(".")
        if name in names and part:
            link = links.setdefault(name, {})
            if value:
                link[part] = value[0] if isinstance(value, list) else value
    for name, link in links.items():
        # A column that is only called Owner or Account may hold an address or a domain.
        text = link.get("name", "")
        if name in ("owner", "contact") and (found := identifiers.addresses(text)):
            link.setdefault("email", found[0])
        elif name in ("account", "parent") and (host := identifiers.domain(text)):
            link.setdefault("domain", host)
    return {name: link or None for name, link in links.items()}


def _sums(row: TypedRow, *names: str) -> Fields:
    sums = _stated(row, *names)
    currencies = {money.currency for money in sums.values()} - {None}
    if len(currencies) > 1:
        raise ValueError(f"its sums are in several currencies: {', '.join(sorted(currencies))}")
    amounts = {name: money.amount for name, money in sums.items()}
    return amounts | ({"currency": currencies.pop()} if currencies else {})


def _person(row: TypedRow) -> Fields:
    fields = _common(row) | _stated(row, "title")
    if _stated(row, "name", "first_name", "last_name"):
        fields["name"] = full_name(row.values)
    if "email" in row.values:
        fields["email"] = next(iter(row.values["email"]), None)
    return fields


def _accounts(row: TypedRow) -> Iterator[Record]:
    account = AccountRecord(
        **_common(row),
        **_stated(row, "name", "tier", "type", "industry", "employees", "country", "description"),
        **_lists(row, "domains", "technologies"),
        **_links(row, "parent", "owner"),
    )
    yield account
    credit = _sums(row, "limit", "balance") | _stated(row, "on_hold")
    if any(credit.get(name) is not None for name in ("limit", "balance", "on_hold")):
        domain = next(iter(account.domains), None)
        link = AccountLink(id=account.id, name=account.name, domain=domain)
        yield CreditLimit(account=link, source=row.source, **credit)


def _users(row: TypedRow) -> Iterator[Record]:
    yield User(**_person(row), **_stated(row, "active"))


def _contacts(row: TypedRow) -> Iterator[Record]:
    fields = _person(row) | _stated(row, "phone", "description")
    if others := row.values.get("email", [])[1:]:
        fields["other_emails"] = others
    yield Contact(**fields, **_links(row, "account", "owner"))


def _deals(row: TypedRow) -> Iterator[Record]:
    fields = _stated(row, "name", "stage", "closes_on", "renews_on", "description")
    if stated := _stated(row, "won", "closed", "status", "stage"):
        fields["state"] = _deal_state(stated)
    yield Deal(
        **_common(row),
        **fields,
        **_sums(row, "amount"),
        **_lists(row, "products"),
        **_links(row, "account", "contact", "owner"),
    )


def _deal_state(stated: Fields) -> str:
    if stated.get("won"):
        return "won"
    if stated.get("closed") and "won" in stated:
        return "lost"
    by_status = statuses.meaning(stated.get("status"), statuses.DEAL)
    return by_status or statuses.meaning(stated.get("stage"), statuses.DEAL) or "open"


def _tickets(row: TypedRow) -> Iterator[Record]:
    fields = _stated(row, "number", "subject", "description", "status", "priority", "opened_on")
    if stated := _stated(row, "closed", "status"):
        worded = statuses.meaning(stated.get("status"), statuses.TICKET)
        fields["state"] = "closed" if stated.get("closed") else worded or "open"
    yield Ticket(**_common(row), **fields, **_links(row, "account", "contact"))


def _notes(row: TypedRow) -> Iterator[Record]:
    fields = _stated(row, "title", "text", "deal_id", "written_on")
    fields |= _links(row, "account", "contact")
    if parent := row.values.get("parent_id"):
        # Salesforce has one column for any parent, whose id begins with its type.
        if parent.startswith("006"):
            fields["deal_id"] = parent
        else:
            fields["contact" if parent.startswith("003") else "account"] = {"id": parent}
    yield Note(**_common(row), **fields)


def _products(row: TypedRow) -> Iterator[Record]:
    values = row.values
    sku = values.get("sku") or values.get("id")
    if not sku and "sku" not in values:  # The file has no such column, so the name must do.
        sku = values.get("name")
    if not sku:
        raise ValueError("has no SKU")
    fields = _stated(row, "name", "tax_code")
    if "name" not in values and values.get("description"):  # As most price lists call the name.
        fields["name"] = values["description"]
    if "tax_rate" in values:
        fields["tax_rate_bps"] = values["tax_rate"]
    if "withdrawn_on" in values:
        fields["withdrawn_on"] = min(values["withdrawn_on"], default=None)
    if stated := _stated(row, "active", "withdrawn", "status"):
        ended = stated.get("withdrawn") or statuses.meaning(stated.get("status"), statuses.PRODUCT)
        fields["active"] = stated.get("active") is not False and not ended
    fields |= _sums(row, "cost") | _lists(row, "aliases")
    describes_it = fields or _stated(row, "category", "unit")
    if describes_it or not _links(row, "account").get("account"):
        yield Product(sku=sku, source=row.source, **_stated(row, "id"), **fields)
    link = {"product": {"sku": sku}, "source": row.source}
    yield from _prices_of(row, link)
    if values.get("quantity") is not None:
        yield Stock.model_validate(link | _stated(row, "location", "quantity"))


def _prices_of(row: TypedRow, fields: Fields) -> Iterator[Record]:
    fields = fields | _links(row, "account") | _stated(row, "valid_from", "valid_until")
    on_offer = "product.id" not in row.values or row.values.get("active") is not False
    for amount, currency in row.values.get("unit_price", ()):
        yield Price(
            **fields,
            min_quantity=row.values.get("min_quantity") or 1,
            unit_price=(amount or None) if on_offer else None,  # 0 means unpriced, never free.
            currency=currency,
        )


def _prices(row: TypedRow) -> Iterator[Record]:
    return _prices_of(row, _common(row) | _links(row, "product"))


def _stock(row: TypedRow) -> Iterator[Record]:
    fields = _stated(row, "location", "quantity")
    yield Stock(**_common(row), **_links(row, "product"), **fields)


def _credit_limits(row: TypedRow) -> Iterator[Record]:
    fields = _sums(row, "limit", "balance") | _stated(row, "on_hold")
    yield CreditLimit(**_common(row), **_links(row, "account"), **fields)


def _tax_rates(row: TypedRow) -> Iterator[Record]:
    fields = _stated(row, "tax_code", "country")
    yield TaxRate(**_common(row), **fields, rate_bps=row.values["rate"])


def _shipping_rules(row: TypedRow) -> Iterator[Record]:
    fields = _sums(row, "fee", "free_from") | _stated(row, "country", "allowed", "days")
    yield ShippingRule(**_common(row), **fields)


SHAPES: dict[str, Callable[[TypedRow], Iterator[Record]]] = {
    "accounts": _accounts,
    "users": _users,
    "contacts": _contacts,
    "deals": _deals,
    "tickets": _tickets,
    "notes": _notes,
    "products": _products,
    "prices": _prices,
    "stock": _stock,
    "credit_limits": _credit_limits,
    "tax_rates": _tax_rates,
    "shipping_rules": _shipping_rules,
}
