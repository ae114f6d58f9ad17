"""Which proposal a backtest judges, and what it counts as a difference."""

from functools import reduce

from dealwright.cli.commands.backtest import _show_differences
from dealwright.compliance.gate import judge
from dealwright.compliance.reasons.case import Case
from dealwright.compliance.rejudging import rejudge
from dealwright.contracts.backtests import Backtest
from dealwright.contracts.event import Recorded
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import ProposalDrafted, seal
from dealwright.contracts.requests import Source
from dealwright.contracts.research import LeadRepeated, Profile, ResearchCompleted
from dealwright.contracts.reviews import Revision, RevisionRequested
from dealwright.contracts.run import evolve
from tests.compliance.cases import draft, tenant
from tests.given import NOW, lead

REPEATED = LeadRepeated(run="run2", message="And prices?")
SENT_BACK = RevisionRequested(hash="h", to="strategist", revision=Revision())


def history(start, *steps, mode="auto"):
    """A step is an event, or the discount of a draft that then goes through the gate."""
    events = []

    def record(event):
        events.append(Recorded(event, "acme", "run1", len(events) + 1, NOW, "someone"))
        return evolve(None, events)

    for step in (start, ResearchCompleted(profile=Profile()), *steps):
        if isinstance(step, int):
            run = record(PlanMade(plan=Plan(confidence=0.9)))
            run = record(ProposalDrafted(proposal=seal(draft(step), run)))
            record(judge(Case(run, tenant(mode=mode), NOW)))
        else:
            record(step)
    return events


def test_the_agents_latest_draft_is_judged_but_none_that_a_person_asked_for():
    events = history(lead(), 2000, REPEATED, 1200, SENT_BACK, 2200)
    result = rejudge(events, lambda _: tenant("automatic_discount: 12%"))
    [difference] = result.differences
    assert (difference.was.route, difference.would_be.route) == ("reviewer", "automatic")


def test_a_run_from_a_file_goes_no_differently_in_auto_mode():
    start = lead().model_copy(update={"source": Source(kind="file")})
    result = rejudge(history(start, 500, mode="review"), lambda _: tenant(), "auto")
    assert (result.changed, result.reviews_saved, result.reviewed_as_file) == (0, 0, 1)


def test_the_mode_is_blamed_only_where_another_mode_could_help():
    def by_mode(kind):
        start = lead().model_copy(update={"source": Source(kind=kind)})
        events = history(start, 500, mode="review")
        return rejudge(events, lambda _: tenant(mode="review")).reviewed_by_mode

    assert (by_mode("file"), by_mode("api")) == (0, 1)


def test_what_a_change_of_mode_saves_or_adds_is_told_apart_from_what_the_policy_does():
    def trial(discount, met, tried):
        events = history(lead(), discount, mode=met)
        return rejudge(events, lambda _: tenant("automatic_discount: 12%"), tried)

    by_mode, by_policy = trial(0, "review", "auto"), trial(1200, "review", "auto")
    assert (by_mode.reviews_saved, by_mode.saved_by_mode) == (1, 1)
    assert (by_policy.reviews_saved, by_policy.saved_by_mode) == (1, 0)
    assert trial(0, "auto", "review").added_by_mode == 1


def test_a_policy_that_holds_what_the_mode_would_save_is_said_to_add_that_review():
    events = history(lead(), 0, mode="review")
    result = rejudge(events, lambda _: tenant("minimum_confidence: 0.95"), "auto")
    assert (result.reviews_added, result.reviews_saved) == (0, 0)
    assert (result.saved_by_mode, result.added_by_policy, result.saved_by_policy) == (1, 1, 0)


def test_the_command_says_why_in_words_and_counts_what_it_leaves_out(capsys):
    one = rejudge(history(lead(), 1200), lambda _: tenant("discount_ceiling: 11%"))
    result = reduce(Backtest.plus, [one] * 31, Backtest(runs=2))
    _show_differences(result.model_dump())
    shown = capsys.readouterr().out
    assert shown.count("a reviewer decides → nobody may approve") == 30
    assert "New: 12% off is over the ceiling of 11%." in shown
    assert "31 of 31 proposals would go differently.\nOnly the newest 30 are above." in shown
    assert "Not replayed: 2 runs" in shown
