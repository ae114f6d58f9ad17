"""Each check is shown a history that is sound, and then the same with one thing wrong."""

from dataclasses import replace

import pytest

from dealwright.contracts.delivery import MailSent
from dealwright.contracts.event import Recorded
from dealwright.contracts.proposal import Proposal, ProposalDrafted
from dealwright.contracts.quotes import ErpNotified, QuoteCommitted
from dealwright.contracts.reviews import Clearance, ProposalApproved
from dealwright.infra.drill import checks
from dealwright.infra.drill.aftermath import Aftermath, Views
from dealwright.infra.drill.peers import Call, Mail
from dealwright.infra.drill.reviewer import Decided
from dealwright.infra.drill.traffic import ScriptedRequest
from tests.given import NOW, quote_request

ADA = "ada@byrne.example"
APPROVAL = Decided("run1", "approve", "h")
MAIL = Mail(ADA, NOW, b"Subject: Prices\r\n\r\nTen boots.\r\n")
QUOTE = Call("q", {"run": {"id": "run1"}, "data": {"number": "Q-1"}})
EVENT = Call("e", {"tenant": "acme", "position": 4})
CLEARANCE = Clearance(hash="h", policy_version=1, mode="auto", by="robin", expires_at=NOW)
EVENTS = ASKED, DRAFTED, APPROVED, COMMITTED, NOTIFIED, SENT = (
    quote_request(),
    ProposalDrafted(
        proposal=Proposal(kind="quote", to=ADA, subject="Prices", body="Ten boots.", hash="h")
    ),
    ProposalApproved(clearance=CLEARANCE),
    QuoteCommitted(hash="h", number="Q-1"),
    ErpNotified(),
    MailSent(),
)
CARDS = {"run1": {"version": 6, "status": "done"}}
PAGES = {"board": {"cards": CARDS}, "inbox": {"cards": {}}, "funnel": {"reviewed": 1}}
VIEWS = Views(streamed=CARDS, live=PAGES, rebuilt=PAGES, corrected=0)


def log(*events, run="run1"):
    return {run: [Recorded(e, "acme", run, n, NOW, "someone", n) for n, e in enumerate(events, 1)]}


def views(**changes):
    return {"acme": replace(VIEWS, **changes)}


def aftermath(**changes):
    sound = Aftermath(
        requests={ADA: ScriptedRequest("acme", ADA, "/v1/quotes", {}, True, "approve")},
        accepted={ADA: "run1"},
        asked={APPROVAL},
        confirmed=[APPROVAL],
        log=log(*EVENTS),
        mails=[MAIL],
        erp=[QUOTE, QUOTE],
        webhook=[EVENT, EVENT],
        views=views(),
    )
    return replace(sound, **changes)


def test_a_sound_history_breaches_nothing_though_webhooks_were_repeated():
    assert [breach for check in checks.GUARANTEES.values() for breach in check(aftermath())] == []


@pytest.mark.parametrize(
    ("check", "wrong", "says"),
    [
        (checks.nothing_is_lost, {"log": {}}, "has no run"),
        (checks.nothing_is_lost, {"log": log(ASKED)}, "waits for ['research']"),
        (checks.nothing_is_lost, {"log": log(*EVENTS) | log(ASKED, run="run2")}, "started 2 runs"),
        (checks.decisions_stand, {"log": log(ASKED, DRAFTED)}, "lacks the approve"),
        (checks.no_mail_goes_twice, {"mails": [MAIL, MAIL]}, "got 2 mails"),
        (checks.every_mail_was_cleared, {"log": log(ASKED, DRAFTED)}, "before any clearance"),
        (checks.every_mail_was_cleared, {"asked": set()}, "nobody gave"),
        (
            checks.every_mail_was_cleared,
            {"mails": [MAIL._replace(time=NOW.replace(hour=8))]},
            "before any clearance",
        ),
        (
            checks.every_mail_was_cleared,
            {"mails": [MAIL._replace(data=MAIL.data.replace(b"Ten", b"Six"))]},
            "is not what",
        ),
        (checks.the_log_knows_what_left, {"mails": []}, "never came"),
        (checks.the_log_knows_what_left, {"log": log(*EVENTS[:-1])}, "its mail came"),
        (checks.one_quote_for_each_approval, {"log": log(*EVENTS, COMMITTED)}, "2 quotes"),
        (
            checks.one_quote_for_each_approval,
            {"log": log(*EVENTS) | log(*EVENTS, run="run2")},
            "are Q-1",
        ),
        (checks.the_erp_has_each_quote_under_one_id, {"erp": []}, "never came"),
        (checks.the_erp_has_each_quote_under_one_id, {"log": log(ASKED)}, "not in the log"),
        (
            checks.the_erp_has_each_quote_under_one_id,
            {"erp": [QUOTE, QUOTE._replace(id="other")]},
            "under 2 ids",
        ),
        (checks.the_webhook_has_each_event_under_one_id, {"webhook": []}, "never came"),
        (checks.views_follow_from_the_log, {"views": views(corrected=1)}, "corrected 1"),
        (checks.views_follow_from_the_log, {"views": views(streamed={})}, "The websocket"),
        (
            checks.views_follow_from_the_log,
            {"views": views(live=PAGES | {"funnel": {"reviewed": 2}})},
            "The funnel",
        ),
        (checks.views_follow_from_the_log, {"log": log(*EVENTS[:-1])}, "as the log has it"),
    ],
)
def test_a_check_names_what_is_wrong(check, wrong, says):
    [breach] = check(aftermath(**wrong))
    assert says in breach
