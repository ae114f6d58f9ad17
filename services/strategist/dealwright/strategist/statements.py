"""What a finance agent may state about an account, and the facts that follow from it."""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from dealwright.contracts.money import WHOLE
from dealwright.contracts.playbook import Playbook
from dealwright.contracts.research import Account, Fact
from dealwright.contracts.run import Run
from dealwright.contracts.written import format_day, percent
from dealwright.runtime.remotes import NoAnswer

ANSWERED = "finance"
_SOURCE = "The finance agent"
_LONGEST_TERM = timedelta(days=10 * 366)

_Name = Annotated[str, Field(pattern=r"^[^\p{C}\p{Zl}\p{Zp}]{1,100}$")]
_Discount = Annotated[int, Field(ge=0, le=WHOLE)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Contract(_Strict):
    product: _Name
    renews_on: date | None = None
    held_by: _Name | None = None
    """Another company of the account's group. With none, the account itself holds it."""


class Band(_Strict):
    product: _Name | None = None
    min_discount_bps: _Discount = 0
    max_discount_bps: _Discount

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_discount_bps > self.max_discount_bps:
            raise ValueError("the least discount is over the most")
        return self


class FinanceStatement(_Strict):
    account: str
    contracts: tuple[Contract, ...] = Field((), max_length=50)
    pricing_bands: tuple[Band, ...] = Field((), max_length=50)


def read_statement(answer: object, account: Account, today: date) -> FinanceStatement:
    """All or nothing: an agent that is plainly wrong in one place is believed in none."""
    try:
        statement = FinanceStatement.model_validate_json(json.dumps(answer))
    except ValidationError as error:
        fault = error.errors()[0]["type"].replace("_", " ")
        raise NoAnswer(f"Its answer is not a valid statement ({fault}).") from None
    if statement.account != account.id:
        raise NoAnswer("It answered about another account.")
    if any(abs((each.renews_on or today) - today) > _LONGEST_TERM for each in statement.contracts):
        raise NoAnswer("It gave a renewal date that is over ten years away.")
    return statement


def no_statement(why: str) -> Fact:
    text = f"The plan was made without the finance agent, so no pricing band was checked. {why}"
    return Fact(id="finance", kind="unavailable", text=text, source=_SOURCE, scope="lead")


def facts_in(
    statement: FinanceStatement, run: Run, playbook: Playbook, today: date
) -> tuple[Fact, ...]:
    """Only the playbook's products count, so none of the agent's own words can reach a mail."""
    sold = {product.name.casefold(): product.name for product in playbook.products}
    facts: list[Fact] = []
    for contract in statement.contracts:
        if product := sold.get(contract.product.casefold()):
            facts += _of_contract(contract, product, run, today)
    for band in statement.pricing_bands:
        product = sold.get(band.product.casefold()) if band.product else None
        if product or not band.product:
            facts.append(_of_band(band, product))
    text = "The finance agent answered" + ("." if facts else ", with nothing on these products.")
    return (
        Fact(id="finance", kind=ANSWERED, text=text, source=_SOURCE, scope="lead"),
        *(
            fact.model_copy(update={"id": f"fin{number}", "source": _SOURCE})
            for number, fact in enumerate(facts, 1)
        ),
    )


def _of_contract(contract: Contract, product: str, run: Run, today: date) -> Iterator[Fact]:
    on, other = contract.renews_on, contract.held_by
    own = run.account.name if run.account else ""
    who = f"{other} (in the same group)" if other else own

    def fact(kind: str, text: str, on: date | None = None) -> Fact:
        scope = "group" if other else "account"
        return Fact(id="", kind=kind, text=text, scope=scope, product=product, on=on)

    if on and on < today:
        return
    yield fact("uses", f"{who} uses {product}.")
    if on:
        yield fact("renewal", f"{who} renews {product} on {format_day(on)}.", on)
        in_crm = [
            each.on
            for each in run.facts
            if each.on and (each.kind, each.scope, each.product) == ("renewal", "account", product)
        ]
        if in_crm and not other and on not in in_crm:
            yield fact(
                "conflict", f"The CRM has {product} renewing on {format_day(in_crm[0])} instead."
            )


def _of_band(band: Band, product: str | None) -> Fact:
    least, most = band.min_discount_bps, band.max_discount_bps
    text = f"The band for {product or 'any product'} is {percent(least)} to {percent(most)} off."
    return Fact(id="", kind="pricing_band", text=text, product=product, band_bps=(least, most))
