"""What a mail says is true, before an edit and after it."""

import pytest

from dealwright.compliance.edits import change
from dealwright.contracts.decisions import Decision
from dealwright.contracts.pricing import totalled
from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.quotes import QuotePriced
from dealwright.contracts.requests import Request
from dealwright.contracts.results import MadeBy
from dealwright.contracts.reviews import Review, ReviewRequested
from dealwright.quoting.drafting import question_mail
from dealwright.quoting.understanding import understand
from tests.given import NOW, given, quote_request
from tests.quotes.samples import line, priced_run
from tests.quotes.test_rules import proposal, tenant
from tests.quoting.test_reader import WORKWEAR

TWENTY = [{"sku": "BOOT", "quantity": 20}]


def under_review(run, draft, **more):
    review = ReviewRequested(review=Review(hash=draft.hash, reasons=(), expires_at=NOW))
    return given(("manager", ProposalDrafted(proposal=draft, **more)), review, run=run)


def edited(run, **edit):
    event = change(run, Decision(action="edit", hash=run.proposal.hash, **edit))
    if "lines" not in edit:
        return event.proposal
    return proposal(given(event, QuotePriced(quote=totalled("EUR", [line(quantity=20)])), run=run))


@pytest.mark.parametrize("lines", [{}, {"lines": TWENTY}])
@pytest.mark.parametrize(("offered", "edited_to"), [("5%", 800), ("5%", 700), ("8%", 500)])
def test_an_edited_quote_regrets_only_a_discount_that_now_falls_short(offered, edited_to, lines):
    run = priced_run(requested=800)
    run = under_review(run, proposal(run, {"up_to": offered}))
    body = edited(run, discount_bps=edited_to, **lines).body
    assert body.count("the best I can offer") == (edited_to < 800)


def test_new_lines_lose_a_models_opening_and_keep_a_persons():
    draft = proposal(priced_run())
    draft = draft.model_copy(update={"body": f"Here are your ten boots.\n\n{draft.offer}"})
    run = under_review(priced_run(), draft, made_by=MadeBy(model="openai:small"))
    assert "ten boots" not in edited(run, lines=TWENTY).body
    assert edited(run, lines=TWENTY, body=f"As agreed.\n\n{draft.offer}").body.startswith("As agr")


@pytest.mark.parametrize(
    ("sent", "heading"),
    [
        ({"message": "1,200 CAP-BLU and 3 ladders"}, "So far we have noted:\n- 1,200"),
        ({"message": "1.200 adet CAP-BLU ve 3 merdiven lazım"}, "not ettiklerimiz:\n- 1.200"),
        (
            {"lines": [{"sku": "CAP-BLU", "quantity": 12}, {"sku": "X-1", "quantity": 3}]},
            "So far we have noted:\n- 12",
        ),
    ],
)
def test_a_question_lists_the_lines_that_are_settled(sent, heading):
    mail = question_mail(given(quote_request()), tenant(), understand(Request(**sent), WORKWEAR))
    assert f"{heading} × Bump Cap Blue (CAP-BLU)\n\n" in mail.body
