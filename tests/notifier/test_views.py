import asyncio

import pytest

from dealwright.contracts.event import EVENTS, UnknownContract
from dealwright.contracts.lifecycle import AgentFailed, RunCancelled
from dealwright.contracts.research import LeadDisqualified
from dealwright.contracts.views import Page
from dealwright.notifier.projector import Projector
from tests.given import lead
from tests.notifier.steps import answered, approved, drafted, review
from tests.stack import eventually


async def test_the_board_pages_through_every_run_once_and_counts_them_all(team):
    runs = [await team.append(lead()) for _ in range(4)] + [await team.append(*answered())]
    first = Page(**await team.view("board", limit=3))
    rest = Page(**await team.view("board", limit=3, after=first.next))
    assert [card.id for card in first.cards + rest.cards] == [run.id for run in reversed(runs)]
    assert rest.next is None
    assert rest.cards[0].due == ("research",)
    counts = rest.counts
    assert (counts.total, counts.stages["research"], counts.statuses["done"]) == (5, 4, 1)


async def test_search_wants_every_word_whatever_its_case_and_accents(team):
    turkish = await team.append(*answered(name="Işıl Yılmaz", company="Öztürk Lojistik"))
    percent = await team.append(lead(message="Is 50% off possible?"))
    assert await team.ids("board", q="YILMAZ ozturk") == [turkish.id]
    assert await team.ids("board", q="yılmaz possible") == []
    assert await team.ids("board", q="%") == [percent.id]
    assert await team.ids("board", q=f"{percent.id}\0") == [percent.id]
    assert await team.ids("board", outcome="sent", line=["lead", "quote"]) == [turkish.id]
    assert await team.ids("board", stage="research", status="working") == [percent.id]


@pytest.mark.parametrize("params", [{"stauts": "done"}, {"limit": 501}, {"after": 2**63}])
async def test_a_filter_that_makes_no_sense_is_refused_by_name(team, params):
    response = await team.call("GET", "/v1/views/board", params=params)
    assert response.status_code == 422
    assert next(iter(params)) in response.json()["detail"]


async def test_the_inbox_holds_what_needs_a_person_oldest_first(team):
    mine = await team.append(*drafted(), review("low_confidence", assignee="Mia@vendor.example"))
    failed = await team.append(lead(), AgentFailed(agent="research", attempts=3))
    spam = await team.append(lead(), LeadDisqualified(cause="spam"))
    assert await team.ids("inbox") == [mine.id, failed.id]
    assert await team.ids("inbox", assignee="mia@vendor.example") == [mine.id]
    assert await team.ids("inbox", kind="disqualified") == [spam.id]
    await team.append(approved(), to=mine)
    assert await team.ids("inbox") == [failed.id]


async def test_the_funnel_counts_a_run_once_however_often_it_was_written(team):
    run = None
    for event in answered():
        run = await team.append(event, to=run)
        await team.view("board")
    funnel = await team.view("funnel", days=2)
    assert list(funnel["milestones"].values()) == [1, 1, 1, 1, 1, 0]
    assert (funnel["outcomes"], funnel["review_rate"]) == ({"sent": 1}, 1)
    assert sum(day["first_answer"]["count"] for day in funnel["days"]) == 1
    assert (await team.view("funnel", line="quote"))["milestones"]["received"] == 0


async def test_a_tenant_sees_nothing_of_another(team, other_team):
    run = await other_team.append(*drafted(), review("low_confidence"))
    assert (await other_team.view(f"runs/{run.id}"))["card"]["inbox"] == "review"
    assert await team.ids("board") == await team.ids("inbox") == []
    assert (await team.view("funnel"))["reasons"] == []
    assert (await team.call("GET", f"/v1/views/runs/{run.id}")).status_code == 404
    async with team.stack.context("notifier").db.transaction(team.tenant) as connection:
        assert (
            await connection.fetch("TABLE cards") == await connection.fetch("TABLE figures") == []
        )


async def test_replicas_that_project_at_once_count_nothing_twice(team):
    projectors = [Projector(team.stack.context("notifier")) for _ in range(3)]
    for _ in range(3):
        await team.append(*answered())
        await asyncio.gather(*(projector.advance(team.tenant) for projector in projectors))
    assert (await team.view("funnel"))["outcomes"] == {"sent": 3}
    assert (await team.view("board"))["counts"]["total"] == 3


async def test_a_rebuild_repairs_damaged_views(team):
    for events in (answered(), drafted(), [*drafted(), review("low_confidence")]):
        await team.append(*events)
    before = [await team.view(name) for name in ("board", "funnel")]
    for damage in (
        "DELETE FROM cards WHERE tenant = $1 AND stage = 'gate'",
        "UPDATE cards SET number = 1000 WHERE tenant = $1 AND stage = 'review'",
        "UPDATE cards SET card = '{}', figures = '{}' WHERE tenant = $1 AND stage = 'done'",
        "UPDATE figures SET amount = 7 WHERE tenant = $1",
        "UPDATE checkpoints SET counts = '{}' WHERE tenant = $1",
    ):
        await team.sql(damage, team.tenant)
    rebuilt = await team.ok("POST", "/v1/views/rebuild")
    assert (rebuilt["runs"], rebuilt["corrected"]) == (3, 3)
    after = [await team.view(name) for name in ("board", "funnel")]
    assert after == [view | {"cursor": rebuilt["cursor"]} for view in before]


async def test_erased_text_stays_in_no_view(team, monkeypatch):
    run = await team.append(*drafted(name="Erasmus", email="erasmus@byrne.example"))
    assert await team.ids("board", q="erasmus") == [run.id]
    await team.sql("UPDATE events SET personal = NULL WHERE tenant = $1", team.tenant)
    monkeypatch.setattr(RunCancelled, "NAME", "run.erased")
    await team.append(RunCancelled(), to=run)
    assert await team.ids("board") == [run.id]
    [[stored]] = await team.sql("SELECT c::text FROM cards c WHERE tenant = $1", team.tenant)
    assert "erasmus" not in stored.lower()


async def test_an_event_from_a_later_release_is_waited_for_and_holds_up_no_other_tenant(
    team, other_team, monkeypatch, caplog
):
    async def complained():
        return UnknownContract.__name__ in caplog.text

    with monkeypatch.context() as older_release:
        older_release.delitem(EVENTS, LeadDisqualified.TYPE)
        run = await team.append(lead(), LeadDisqualified(cause="spam"))
        await eventually(complained)
        other = await other_team.append(lead())
        assert await other_team.ids("board") == [other.id]
    assert await team.ids("board", outcome="disqualified") == [run.id]
