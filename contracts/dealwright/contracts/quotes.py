"""The events of the quote line."""

from typing import TYPE_CHECKING

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.pricing import Quote
from dealwright.contracts.requests import Item
from dealwright.contracts.results import Result
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run


class Intent(Value):
    lines: tuple[Item, ...]
    requested_discount_bps: int = 0
    language: Code = "en"


class Question(Value):
    code: Code
    text: str = ""
    candidates: tuple[Code, ...] = ()


class IntentRead(Result, name="intent.read", by=["quoting"]):
    """The request was understood."""

    intent: Intent

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.intent = self.intent


class QuotePriced(Result, name="quote.priced", by=["quoting"]):
    """The intent's lines were looked up in the catalogue."""

    quote: Quote

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.priced = self


class CreditChecked(Result, name="credit.checked", by=["quoting"]):
    """The total was held against the account's credit limit."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.credit = self


class ShippingChecked(Result, name="shipping.checked", by=["quoting"]):
    """The shipping rules were applied."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.shipping = self


class QuoteCommitted(Event, name="quote.committed", by=["quoting"]):
    """The approval and the prices still held, and the quote has its number."""

    hash: Code
    number: Code

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.committed, run.erp_pending = self, True


class ErpNotified(Event, name="erp.notified", by=["delivery"]):
    """The ERP has the committed quote, or the tenant has no ERP."""

    webhook_id: Code | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.erp_pending = False


class QuoteAccepted(Event, name="quote.accepted", by=["gateway"]):
    """The buyer accepted the quote while it was valid."""

    number: Code

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.accepted_at = recorded.time
