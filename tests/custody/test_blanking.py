from dealwright.compliance.blanking import redaction
from dealwright.contracts.delivery import MailSent
from dealwright.contracts.event import Recorded
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import Claim, ProposalDrafted
from dealwright.contracts.research import Fact, Profile, ResearchCompleted
from tests.compliance.cases import BYRNE, draft
from tests.given import NOW, given, lead

FACTS = (
    Fact(id="f1", kind="account", text="Byrne Freight is a customer."),
    Fact(id="f2", kind="contact", text="Jon Byrne is a contact.", person="jb@byrne.example"),
)


def redacted(*later, plan=None, **drafted):
    """Ada Byrne's run, once her colleague Jon Byrne is erased."""
    events = [
        lead(),
        ResearchCompleted(account=BYRNE, facts=FACTS, profile=Profile()),
        PlanMade(plan=plan or Plan(rationale="Byrne Freight asks for a demo.")),
        ProposalDrafted(proposal=draft(**drafted)),
        *later,
    ]
    log = [Recorded(event, "acme", "run1", n, NOW, "agent") for n, event in enumerate(events, 1)]
    run = given(*events)
    blanking = redaction(run, log, [2], lambda address: address == "jb@byrne.example")
    return given(*blanking.events, run=run), blanking.versions


def test_a_draft_that_repeats_nothing_of_the_erased_person_stands():
    run, blanked = redacted()
    assert (blanked, run.facts, run.due) == ([2], FACTS[:1], ("gate",))


def test_a_draft_that_names_them_is_blanked_and_made_again():
    run, blanked = redacted(says="I spoke to JON last week.")
    assert (blanked, run.proposal, run.due) == ([2, 4], None, ("strategist",))


def test_what_cites_a_fact_about_them_is_blanked_however_it_is_worded():
    cited = {"plan": Plan(cites=("f2",)), "claims": (Claim(text="your colleague", fact="f2"),)}
    assert redacted(**cited)[1] == [2, 3, 4]


def test_a_mail_that_has_left_is_blanked_and_not_made_again():
    run, blanked = redacted(MailSent(), says="Jon sends his regards.")
    assert (blanked, run.outcome, run.due) == ([2, 4], "sent", ())
