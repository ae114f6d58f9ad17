"""The buyer accepts a quote while it is valid. Link scanners send GET, so only POST acts."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from babel.dates import format_date
from babel.numbers import format_decimal
from fastapi import APIRouter, Header, Request
from fastapi.responses import HTMLResponse

from dealwright.contracts.marks import read_mark
from dealwright.contracts.money import format_amount
from dealwright.contracts.pricing import Quote
from dealwright.contracts.quote_offer import stock_warning, sum_rows
from dealwright.contracts.quotes import QuoteAccepted
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.gateway.customers.pages import WORDS, page
from dealwright.runtime.http import context_of

router = APIRouter(include_in_schema=False)

Standing = Literal["open", "accepted", "expired", "withdrawn"]


def standing(run: Run, today: date) -> Standing:
    proposal, committed = run.proposal, run.committed
    if run.accepted_at:
        return "accepted"
    # A send with an unknown outcome counts, since whoever has the link did get the mail.
    mailed = run.lease_until or run.outcome in ("sent", "captured", "unknown")
    if run.erased or run.withdrawn:
        return "withdrawn"
    if not (mailed and proposal and committed and committed.hash == proposal.hash):
        return "withdrawn"
    return "expired" if proposal.valid_until and today > proposal.valid_until else "open"


def _accept(run: Run, _: Tenant) -> list[QuoteAccepted]:
    if run.committed and standing(run, datetime.now(UTC).date()) == "open":
        return [QuoteAccepted(number=run.committed.number)]
    return []


@router.api_route("/accept/{mark}", methods=["GET", "POST"])
async def accept_quote(
    mark: str, request: Request, accept_language: Annotated[str, Header()] = ""
) -> HTMLResponse:
    context = context_of(request, "gateway")
    if not (marked := read_mark(context.signer.digest, "accept", mark)):
        return page("broken_link", accept_language, 404)
    if request.method == "POST":
        run = await context.runs.update(*marked, _accept, actor="buyer")
    else:
        run = await context.runs.load(*marked)
    company = (await context.tenants.get(run.tenant)).company.name
    state, proposal = standing(run, datetime.now(UTC).date()), run.proposal
    if state == "withdrawn" or not (proposal and proposal.quote and run.committed):
        return page("withdrawn", accept_language, 410, company=company)
    language = proposal.language
    day = run.accepted_at.date() if run.accepted_at else proposal.valid_until
    return page(
        state if day else "open_ended",
        language,
        410 if state == "expired" else 200,
        company=company,
        number=run.committed.number,
        day=day and format_date(day, "long", WORDS[language]["locale"]),
        quote=None if state == "expired" else _shown(proposal.quote, language),
    )


def _shown(quote: Quote, language: str) -> dict[str, Any]:
    def money(amount: int) -> str:
        return format_amount(amount, quote.currency, language)

    return {
        "lines": [
            (
                f"{format_decimal(line.quantity, locale=language)} × {line.name}",
                stock_warning(line, language),
                money(line.amount),
            )
            for line in quote.lines
        ],
        "sums": [(label, money(amount)) for label, amount in sum_rows(quote, language)],
    }
