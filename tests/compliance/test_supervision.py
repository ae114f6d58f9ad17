"""Reviews, the document and backtests through the API, on real servers."""

import asyncio
import json

import pytest
from typer.testing import CliRunner

from dealwright.cli.app import app
from dealwright.cli.commands import backtest as _registers_the_command  # noqa: F401
from dealwright.compliance import backtest
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import ProposalDrafted, seal
from dealwright.contracts.research import Profile, ResearchCompleted
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import CheckCompleted
from dealwright.contracts.starter import STARTER
from dealwright.infra import embedded
from dealwright.runtime.agent import agent
from dealwright.runtime.service import Service
from tests.compliance.cases import document, draft
from tests.stack import eventually, started


@agent()
async def research(run, step):
    return ResearchCompleted(profile=Profile())


@agent()
async def strategist(run, step):
    return PlanMade(plan=Plan(confidence=0.9, discount_bps=int(run.request.message)))


@agent()
async def writer(run, step):
    return ProposalDrafted(proposal=seal(draft(run.plan.discount_bps), run))


@agent()
async def check_export(run, step):
    return CheckCompleted(reasons=(Reason(code="embargo", message="It may not be exported."),))


@pytest.fixture(scope="module")
async def line(settings_for, tmp_path_factory):
    """A lead's message is the discount that these agents offer, in basis points."""
    services = [
        *("gateway", "dispatcher", "compliance", "delivery"),
        Service("research", agents=[research]),
        Service("strategist", agents=[strategist, writer]),
        Service("checks", agents=[check_export]),
    ]
    with embedded.nats(tmp_path_factory.mktemp("nats")) as nats_url:
        async with started(await settings_for(nats_url=nats_url), services) as stack:
            yield stack


@pytest.fixture
async def team(line):
    team = await line.team()
    await team.policy(document())
    await team.mode("auto")
    return team


async def at_rest(team, discount):
    return await team.until(await team.lead(message=str(discount)))


async def names(team, id):
    return [event["name"] for event in await team.events(id)]


async def test_ten_parallel_approvals_give_one_decision_and_one_mail(team, mail_to):
    run = await at_rest(team, 1800)
    answers = await asyncio.gather(*(team.review(run["id"], "approve") for _ in range(10)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 9
    assert (await team.until(run["id"], "done"))["outcome"] == "sent"
    assert (await names(team, run["id"])).count("proposal.approved") == 1
    assert len(await mail_to(run["proposal"]["to"])) == 1


async def test_of_racing_edits_and_rejections_one_wins(team):
    run = await at_rest(team, 1800)
    rivals = [{"action": "reject"}, *({"action": "edit", "discount_bps": n} for n in (500, 2000))]
    answers = await asyncio.gather(
        *(
            team.review(run["id"], role="reviewer", hash=run["proposal"]["hash"], **each)
            for each in rivals * 3
        )
    )
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 8


async def test_a_preview_stores_nothing_and_the_edit_is_what_leaves(team, mail_to):
    run = await at_rest(team, 1800)
    edit = {"action": "edit", "hash": run["proposal"]["hash"], "discount_bps": 1500}
    seen = await team.ok("POST", f"/v1/runs/{run['id']}/review/preview", "reviewer", json=edit)
    assert (seen["approves"], await team.run(run["id"])) == (True, run)
    await team.ok("POST", f"/v1/runs/{run['id']}/review", "reviewer", json=edit)
    assert (await team.until(run["id"], "done"))["proposal"] == seen["proposal"]
    [mail] = await mail_to(run["proposal"]["to"])
    assert "15% off" in mail["Text"]


async def test_a_review_reminds_escalates_expires_and_can_be_reopened(team):
    await team.policy(document("reviews: {remind_after: 1s, escalate_after: 1s, expire_after: 2s}"))
    id = await team.lead(message="1800")
    assert (await team.until(id, "done"))["outcome"] == "expired"
    assert (await names(team, id))[-3:] == ["review.reminded", "review.escalated", "review.expired"]
    assert (await team.review(id, "approve")).status_code == 409
    await team.policy(document())
    assert (await team.review(id, "reopen")).is_success
    await team.until(id, "needs_review")
    assert (await team.review(id, "approve")).is_success


async def test_a_check_that_the_policy_gains_cannot_be_approved_past(team):
    id = (await at_rest(team, 1200))["id"]
    await team.policy(document("checks: [check_export]", "cleared_by: {check_export: nobody}"))
    assert (await team.review(id, "approve")).status_code == 409
    await eventually(lambda: _reviewed_again(team, id))
    refused = await team.review(id, "approve", "admin")
    assert (refused.status_code, "may not be exported" in refused.text) == (403, True)


async def _reviewed_again(team, id):
    return (await names(team, id)).count("review.requested") == 2


async def test_a_new_policy_restates_the_reviews_that_it_changes_and_releases_none(team):
    held, freed = await at_rest(team, 2200), await at_rest(team, 1800)
    await team.policy(document("automatic_discount: 20%", "reviews: {expire_after: 30d}"))
    await eventually(lambda: _reviewed_again(team, freed["id"]))

    run = await team.run(freed["id"])
    assert run["status"] == "needs_review"
    assert run["review"] == freed["review"] | {"reasons": [], "role": "reviewer"}
    [reason] = (await team.run(held["id"]))["review"]["reasons"]
    assert reason["message"] == "22% off is over the limit of 20%."
    begun = await team.review(run["id"], "approve", "reviewer", hash=freed["proposal"]["hash"])
    assert begun.is_success


async def test_a_review_no_longer_blames_a_mode_that_has_ended(team):
    await team.mode("review")
    id = (await at_rest(team, 0))["id"]
    await team.mode("auto")
    await eventually(lambda: _reviewed_again(team, id))

    run = await team.run(id)
    assert (run["status"], run["review"]["reasons"]) == ("needs_review", [])


async def test_a_document_without_a_part_that_is_in_force_is_refused_unless_it_says_so(line):
    team = await line.team()
    await team.policy("company: {name: Fleetlight}")

    async def put(text):
        return await team.call("PUT", "/v1/policy", json={"text": text})

    assert "has no `company`" in (await put("policy: {contact_cap: 2}")).json()["detail"]
    assert (await put("{company: {}, policy: {contact_cap: 2}}")).is_success


async def test_only_a_reviewer_of_the_same_tenant_cancels(team, line):
    path = f"/v1/runs/{(await at_rest(team, 1800))['id']}"
    assert (await team.call("POST", f"{path}/cancel", "viewer")).status_code == 403
    assert (await (await line.team()).call("POST", f"{path}/cancel")).status_code == 404
    assert (await team.call("POST", f"{path}/redrive")).status_code == 409
    assert (await team.ok("POST", f"{path}/cancel", "reviewer"))["outcome"] == "cancelled"


async def test_neither_a_mistake_nor_a_stale_editor_changes_the_policy(line):
    team = await line.team()
    assert (await team.ok("GET", "/v1/tenant"))["text"] == STARTER
    texts = ["policy: {contact_cap: none}", *(f"policy: {{contact_cap: {n}}}" for n in (1, 2, 4))]
    answers = await asyncio.gather(
        *(team.call("PUT", "/v1/policy", json={"text": text, "replaces": 0}) for text in texts)
    )
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 422]
    assert (await team.ok("GET", "/v1/tenant"))["policy_version"] == 1


async def test_a_manager_who_raises_their_own_authority_changes_nothing(team):
    text = document("authority: {manager: 90%}")
    answer = await team.call("PUT", "/v1/policy", "manager", json={"text": text})
    assert answer.status_code == 403
    assert "Only an admin may change policy.authority" in answer.json()["detail"]
    assert (await team.ok("GET", "/v1/tenant"))["policy_version"] == 1


async def test_a_backtest_shows_what_would_have_gone_differently_across_pages(team, monkeypatch):
    monkeypatch.setattr(backtest, "PAGE", 2)
    runs = [await at_rest(team, discount) for discount in (0, 800, 1200, 1800, 2200)]

    async def tried(*rules, **options):
        trial = {"text": document(*rules)} | options
        return await team.ok("POST", "/v1/policy/backtest", json=trial)

    same = await tried()
    assert (same["replayed"], same["reviews_before"], same["changed"]) == (5, 3, 0)
    looser = await tried("automatic_discount: 18%", "discount_ceiling: 20%")
    assert [(each["run"], each["would_be"]["route"]) for each in looser["differences"]] == [
        (runs[4]["id"], "nobody"),
        (runs[3]["id"], "automatic"),
        (runs[2]["id"], "automatic"),
    ]
    assert (looser["reviews_added"], looser["reviews_saved"]) == (0, 2)
    assert (await tried("automatic_discount: 5%"))["reviews_added"] == 1
    bounded = await tried(runs=3)
    assert (bounded["runs"], bounded["older"] is not None) == (3, True)

    headers, trial = {"Accept": "application/x-ndjson"}, {"text": document()}
    answer = await team.call("POST", "/v1/policy/backtest", json=trial, headers=headers)
    assert [json.loads(each)["runs"] for each in answer.text.splitlines()] == [2, 4, 5]


async def test_a_backtest_keeps_the_mode_that_each_run_met_unless_told_another(team):
    await team.mode("shadow")
    await at_rest(team, 500)
    await team.mode("auto")
    trial = {"text": document()}
    as_it_was = await team.ok("POST", "/v1/policy/backtest", json=trial)
    assert (as_it_was["changed"], as_it_was["reviewed_by_mode"]) == (0, 1)
    live = await team.ok("POST", "/v1/policy/backtest", json=trial | {"mode": "auto"})
    assert live["reviews_saved"] == 1


async def test_the_command_lists_the_runs_and_counts_the_reviews(team):
    run = await at_rest(team, 1200)
    env = {"DEALWRIGHT_URL": team.stack.url, "DEALWRIGHT_TOKEN": team.token("manager")}
    text = document("automatic_discount: 12%")
    result = await asyncio.to_thread(
        CliRunner().invoke, app, ["policy", "backtest", "-"], input=text, env=env
    )
    assert run["id"] in result.stdout
    assert "a reviewer decides → no review" in result.stdout
    assert "Gone: 12% off is over the limit of 10%." in result.stdout
    assert "1 of 1 proposal would go differently." in result.stdout
    assert "Reviews: 1 → 0 (0 added, 1 saved)." in result.output
