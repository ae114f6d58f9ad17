"""The events of the quote line."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.pricing import Quote, ShippingTerms
from dealwright.contracts.problems import Conflict, Invalid
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.requests import MAX_LINES, MAX_QUANTITY, Item
from dealwright.contracts.results import Reason, Result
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


class Kept(Value):
    """What a quote keeps when it is priced again: the discount, and the words around the offer."""

    discount_bps: int | None = None
    subject: str = ""
    body: str = ""
    offer: str = ""
    revisions: int = 0
    """How many the run had by then. A later one overrides this."""


class IntentRead(Result, name="intent.read", by=["quoting"]):
    """The request was understood."""

    intent: Intent

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.intent, run.questions = self.intent, ()


class QuestionsRaised(Result, name="questions.raised", by=["quoting"]):
    """The request was not understood, so the run's mail asks the buyer."""

    questions: tuple[Question, ...]
    requested_discount_bps: int = 0

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.questions, run.requested_discount_bps = self.questions, self.requested_discount_bps


class QuotePriced(Result, name="quote.priced", by=["quoting"]):
    """The intent's lines were looked up in the catalogue. No discount or shipping is in it yet."""

    quote: Quote

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.priced = self


class CreditChecked(Result, name="credit.checked", by=["quoting"]):
    """The account's credit was looked up."""

    available: int | None = None
    """What the total may come to, in the quote's currency. With none, there is no limit."""
    veto: Reason | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        # A veto stands until the quote is priced again, whatever arrives after it.
        if not (run.credit and run.credit.veto):
            run.credit = self


class ShippingChecked(Result, name="shipping.checked", by=["quoting"]):
    """The shipping rules were applied."""

    terms: ShippingTerms = ShippingTerms()
    veto: Reason | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        if not (run.shipping and run.shipping.veto):
            run.shipping = self


class QuoteDeclined(Event, name="quote.declined", by=["quoting"]):
    """No quote can be made. Nothing is sent, and the run waits in the inbox for a person."""

    reasons: tuple[Reason, ...]

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("declined", " ".join(reason.message for reason in self.reasons))
        run.attention = "declined"


class QuoteOutdated(Event, name="quote.outdated", by=["quoting", "delivery"]):
    """The catalogue moved or the quote ran out under an approval, so it is priced again."""

    reasons: tuple[Reason, ...]
    """Each says what was approved, and what holds now."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        _price_again(run, _kept(run, run.proposal))
        run.concerns = run.concerns | {"catalogue": self.reasons}


class LinesEdited(Event, name="lines.edited", by=["compliance"]):
    """A person set the lines. They are priced from the catalogue, and always reviewed again."""

    intent: Intent
    kept: Kept
    note: str = ""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        _price_again(run, self.kept)
        run.intent, run.questions, run.edited_by = self.intent, (), recorded.actor
        run.outcome, run.outcome_note, run.attention = None, "", None
        message = f"{recorded.actor} changed the lines, which were priced again."
        run.concerns = run.concerns | {"editor": (Reason(code="lines_edited", message=message),)}


def edit_lines(
    run: "Run",
    lines: Iterable[Item],
    *,
    discount_bps: int | None = None,
    subject: str | None = None,
    body: str | None = None,
    note: str = "",
) -> LinesEdited:
    """For a quote or a question under review, or a decline. What is not given stays as it was."""
    if run.traits.drafted_from != "prices" or not (run.review or run.attention == "declined"):
        raise Conflict(f"Run {run.id} has no quote waiting for a person, so no lines to edit.")
    kept = _kept(run, run.proposal)
    changes: dict[str, object] = {"discount_bps": discount_bps}
    if kept.offer:
        changes |= {"subject": subject, "body": body}
        if body is not None and kept.offer not in body:
            raise Invalid("Leave the lines and totals in the body as they are: code renews them.")
        maker = run.made_by.get("manager")
        is_untouched = not run.edited_by and (body or kept.body).strip() == kept.body.strip()
        if maker and maker.model and is_untouched:  # Its opening may name the old lines.
            changes["body"] = ""
    spoken = run.intent or run.proposal
    intent = Intent(
        lines=_merged(lines),
        requested_discount_bps=(run.intent or run).requested_discount_bps,
        language=spoken.language if spoken else "en",
    )
    stated = {name: value for name, value in changes.items() if value is not None}
    return LinesEdited(intent=intent, kept=kept.model_copy(update=stated), note=note)


def _merged(lines: Iterable[Item]) -> tuple[Item, ...]:
    quantities = Counter[str]()
    for line in lines:
        quantities[line.sku] += line.quantity
    if not 1 <= len(quantities) <= MAX_LINES or max(quantities.values()) > MAX_QUANTITY:
        raise Invalid(f"A quote has 1 to {MAX_LINES} lines, of at most {MAX_QUANTITY:,} each.")
    return tuple(Item(sku=sku, quantity=quantity) for sku, quantity in quantities.items())


def _kept(run: "Run", proposal: Proposal | None) -> Kept:
    if not (proposal and proposal.quote):
        return run.kept or Kept(revisions=len(run.revisions))
    same = proposal.model_dump(include={"discount_bps", "subject", "body", "offer"})
    return Kept(**same, revisions=len(run.revisions))


def _price_again(run: "Run", kept: Kept) -> None:
    run.redraft()
    run.kept, run.priced, run.credit, run.shipping = kept, None, None, None


class QuoteCommitted(Event, name="quote.committed", by=["quoting"]):
    """The approval and the prices still held, and the quote has its number."""

    hash: Code
    number: Code
    replaces: Code | None = None
    """The run's earlier number, if that quote was withdrawn before its mail left."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        if run.committed:  # The ERP's turn for the earlier number must not answer for this one.
            run.round += 1
        run.committed, run.withdrawn, run.erp_pending = self, None, True


class ErpNotified(Event, name="erp.notified", by=["delivery"]):
    """The ERP knows of each quote committed or withdrawn so far, or the tenant has no ERP."""

    webhook_id: Code | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.erp_pending = False


class QuoteAccepted(Event, name="quote.accepted", by=["gateway"]):
    """The buyer accepted the quote while it was valid."""

    number: Code

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.accepted_at = recorded.time
        if run.attention == "unknown":  # Only the mail has the link.
            run.end("sent")
