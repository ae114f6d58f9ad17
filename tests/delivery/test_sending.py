import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from dealwright.contracts.marks import read_message_id
from dealwright.contracts.research import Account, Owner
from dealwright.contracts.suppression import AddressSuppressed
from dealwright.contracts.threads import replied
from dealwright.delivery import results
from dealwright.delivery.delivery import delivery
from dealwright.delivery.follow_up import follow_up
from dealwright.gateway.suppressions import suppress
from dealwright.runtime.guards import Guards, KeyClaim
from dealwright.runtime.log import Append
from dealwright.runtime.service import Service
from tests.delivery.line import approved, automatic, line, link, names, recipient
from tests.delivery.peers import answers
from tests.stack import address, eventually

FOLLOW_UPS = """
playbook:
  follow_ups: {count: 2, days_apart: 0.000001}
  sending_hours: {between: [0, 24], weekdays_only: false}
"""


@pytest.fixture(scope="module")
async def stack(settings_for, tmp_path_factory, postbox):
    quick = Service("delivery", agents=[replace(delivery, retry_after=(0.05, 0.05)), follow_up])
    outbound = {
        "sunk": {"smtp_is_sink": True},
        "logged": {"mail_bcc": "log@crm.example", "mail_reply_to": "inbox@vendor.example"},
        "unlogged": {"mail_bcc": "gone@crm.example"},
    }
    folder = tmp_path_factory.mktemp("nats")
    async with line(settings_for, folder, [quick], smtp_url=postbox.url, outbound=outbound) as it:
        yield it


@pytest.fixture
async def team(stack):
    return await automatic(stack)


async def outcome(team, to):
    return (await team.until(await team.lead(email=to)))["outcome"]


def once(action):
    """A hook that acts in the middle of the first SMTP dialogue."""
    left = [action]

    async def hook():
        if left:
            await left.pop()()

    return hook


async def test_a_mail_carries_its_owner_its_footer_and_an_id_that_leads_back(stack, postbox):
    company = "company: {name: Fleetlight, postal_address: '1 Quay Street, Leeds'}"
    team = await automatic(stack, "logged", company)
    owner = Owner(name="Dana Reyes", email="dana@vendor.example")
    to = recipient(Account(id="a1", owner=owner), body="Hello,\n.\n..two dots\nBye")
    run = await team.until(await team.lead(email=to))

    [mail] = postbox.to(to)
    assert (run["outcome"], run["message_id"]) == ("sent", mail["Message-ID"])
    assert read_message_id(stack.context("gateway").signer.digest, mail["Message-ID"]) == (
        "logged",
        run["id"],
    )
    assert mail["From"] == "Dana Reyes <sales@vendor.example>"
    assert mail["Reply-To"] == "Dana Reyes <dana@vendor.example>, inbox@vendor.example"
    assert mail.get_content().splitlines()[:8] == [
        *("Hello,", ".", "..two dots", "Bye", ""),
        *("-- ", "Fleetlight", "1 Quay Street, Leeds"),
    ]
    assert postbox.to("log@crm.example") == [mail]
    assert "crm.example" not in mail.as_string()


async def test_a_refused_bcc_does_not_cost_the_customer_the_mail(stack, postbox):
    postbox.on_recipient["gone@crm.example"] = answers("550 No such user")
    assert await outcome(await automatic(stack, "unlogged"), address()) == "sent"


async def test_one_click_unsubscribes_in_any_mode_and_a_get_does_not(team, postbox):
    to, http = address(), team.stack.http
    await outcome(team, to)
    [mail] = postbox.to(to)
    url = link(mail, "unsubscribe")
    assert mail["List-Unsubscribe"] == f"<{url}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert "<form" in (await http.get(url)).text
    assert (await http.post(url[:-1])).status_code == 404
    assert await outcome(team, to) == "sent"

    await team.mode("stopped")
    for body in ("data", "files"):
        answer = await http.post(url, **{body: {"List-Unsubscribe": "One-Click"}})
        assert answer.status_code == 200
    await team.mode("auto")
    assert await outcome(team, to) == "suppressed"
    assert len(postbox.to(to)) == 2


async def test_suppression_stops_an_approved_mail_at_the_last_moment(stack, postbox):
    team, to = await stack.team(), address()
    gateway = stack.context("gateway")
    postbox.on_recipient[to] = once(lambda: suppress(gateway, team.tenant, to, "listed", "test"))
    run = await team.until(await approved(team, await team.lead(email=to)), "done")

    assert (run["outcome"], postbox.to(to)) == ("suppressed", [])


@pytest.mark.parametrize("mode", ["stopped", "shadow"])
async def test_a_switch_that_races_a_send_wins_until_it_is_switched_back(stack, postbox, mode):
    team, to = await stack.team(), address()
    postbox.on_recipient[to] = once(lambda: team.mode(mode))
    id = await approved(team, await team.lead(email=to))

    assert (await team.until(id, "waiting"))["held_by"] == mode
    assert postbox.to(to) == []
    await team.mode("review")
    assert (await team.until(id, "done"))["outcome"] == "sent"
    assert len(postbox.to(to)) == 1


async def test_an_automatic_clearance_does_not_survive_a_change_of_mode(team, postbox):
    to = address()
    postbox.on_recipient[to] = once(lambda: team.mode("review"))
    id = await team.lead(email=to)

    await team.until(id, "needs_review")
    assert "clearance.withdrawn" in await names(team, id)
    assert postbox.to(to) == []


@pytest.mark.parametrize("stage", ["on_recipient", "on_data"])
async def test_a_5xx_refuses_the_mail_for_good(team, postbox, stage):
    to = address()
    getattr(postbox, stage)[to] = answers("550 Not here")
    run = await team.until(await team.lead(email=to))

    assert (run["outcome"], run["outcome_note"], postbox.to(to)) == ("refused", "Not here", [])


async def test_a_4xx_only_delays_and_counts_against_no_cap(stack, postbox, monkeypatch):
    monkeypatch.setattr(results, "_POSTPONED_SECONDS", (0, 0))
    team, to = await automatic(stack, policy="policy: {contact_cap: 1}"), address()
    postbox.on_recipient[to] = answers(*["451 Greylisted"] * 4)
    postbox.on_data[to] = answers("452 Full")

    assert await outcome(team, to) == "sent"
    assert len(postbox.to(to)) == 1


async def test_an_outage_only_delays(team, postbox, monkeypatch):
    monkeypatch.setattr(results, "_POSTPONED_SECONDS", (0.2,) * 100)
    await outcome(team, address())  # Leaves a connection in the pool, which the outage cuts.
    postbox.close()
    to = address()
    id = await team.lead(email=to)
    await team.until(id, "waiting")
    await postbox.open()

    assert (await team.until(id))["outcome"] == "sent"
    assert len(postbox.to(to)) == 1


async def test_a_server_that_never_takes_the_mail_leaves_a_run_to_redrive(
    team, postbox, monkeypatch
):
    monkeypatch.setattr(results, "_POSTPONED_SECONDS", ())
    to = address()
    postbox.on_data[to] = answers("451 Later")
    run = await team.until(await team.lead(email=to))
    assert "451" in run["failures"][0]["error"]

    await team.ok("POST", f"/v1/runs/{run['id']}/redrive")
    assert (await team.until(run["id"], "done"))["outcome"] == "sent"


async def test_a_connection_lost_after_the_data_is_unknown_until_a_person_resends(team, postbox):
    async def hang_up():
        for session in postbox.sessions:
            if session.transport:
                session.transport.abort()
        await asyncio.Event().wait()

    to = address()
    postbox.on_data[to] = once(hang_up)
    lost = await team.until(await team.lead(email=to))
    assert (lost["status"], lost["outcome"], lost["due"]) == ("needs_review", "unknown", [])

    assert (await team.review(lost["id"], "resend")).is_success
    await team.until(lost["id"], "done")
    assert [mail["Message-ID"] for mail in postbox.to(to)] == [lost["message_id"]]


async def test_mails_over_the_contact_cap_wait_for_a_person_however_they_race(stack, postbox):
    team, to = await automatic(stack, policy="policy: {contact_cap: 2}"), address()
    ids = await asyncio.gather(*(team.lead(email=to) for _ in range(5)))
    waiting = [run for id in ids if (run := await team.until(id))["review"]]

    assert len(postbox.to(to)) == 2
    assert [[r["code"] for r in run["review"]["reasons"]] for run in waiting] == [
        ["contact_cap"]
    ] * 3
    run = await team.until(await approved(team, waiting[0]["id"]), "done")
    assert run["outcome"] == "sent"


async def test_mail_over_the_daily_cap_waits_for_the_next_day(stack):
    team = await automatic(stack, policy="policy: {daily_send_cap: 1}")
    assert await outcome(team, address()) == "sent"
    run = await team.until(await team.lead(), "waiting")
    assert run["postponed_until"].endswith("T00:00:00Z")


async def test_captured_mail_counts_against_no_cap_and_starts_no_follow_up(stack):
    team = await automatic(stack, "sunk", FOLLOW_UPS + "policy: {daily_send_cap: 1}")
    runs = [await team.until(await team.lead()) for _ in range(2)]
    assert [(run["outcome"], run["follow_up_at"]) for run in runs] == [("captured", None)] * 2


async def test_connections_are_reused_and_bounded(team, postbox):
    before = len(postbox.sessions)
    for id in await asyncio.gather(*(team.lead() for _ in range(40))):
        assert (await team.until(id))["outcome"] == "sent"
    assert len(postbox.sessions) - before <= team.stack.settings.smtp_connections


async def reply_in(team, thread):
    """Takes the claim, as inbound mail does."""
    guards = Guards(claims=(KeyClaim(replied(thread)),))
    events = [AddressSuppressed(cause="listed")]
    await team.stack.context("gateway").log.append(
        Append(team.tenant, f"reply:{thread}", 0, events, "test", guards)
    )


async def thread_of(team, id, length):
    async def long_enough():
        runs = await team.ok("GET", f"/v1/threads/{id}")
        return len(runs) == length and runs

    return [await team.until(run["id"]) for run in await eventually(long_enough)]


async def test_an_unanswered_mail_is_followed_up_in_its_thread_as_often_as_the_playbook_says(
    stack, postbox
):
    team, to = await automatic(stack, policy=FOLLOW_UPS), address()
    runs = await thread_of(team, await team.lead(email=to), 3)

    first, second, third = postbox.to(to)
    assert [run["follow_up_number"] for run in runs] == [0, 1, 2]
    assert runs[-1]["follow_up_at"] is None
    assert third["In-Reply-To"] == second["Message-ID"]
    assert third["References"].split() == [first["Message-ID"], second["Message-ID"]]


@pytest.mark.parametrize("cause", ["reply", "opt-out"])
async def test_no_follow_up_starts_after(stack, postbox, cause):
    team, to = await stack.team(), address()
    await team.policy(FOLLOW_UPS)
    id = await team.lead(email=to)
    stop = {
        "reply": lambda: reply_in(team, id),
        "opt-out": lambda: suppress(stack.context("gateway"), team.tenant, to, "listed", "test"),
    }
    postbox.on_data[to] = once(stop[cause])
    await approved(team, id)

    async def settled():
        return "follow_up.settled" in await names(team, id)

    await eventually(settled)
    assert len(await team.ok("GET", f"/v1/threads/{id}")) == 1


async def test_a_reply_stops_a_follow_up_that_is_already_drafted(stack, postbox):
    team, to = await stack.team(), address()
    await team.policy(FOLLOW_UPS)
    id = await approved(team, await team.lead(email=to))
    _, drafted = await thread_of(team, id, 2)
    await reply_in(team, id)

    run = await team.until(await approved(team, drafted["id"]), "done")
    assert (run["outcome"], len(postbox.to(to))) == ("cancelled", 1)


async def test_a_server_that_will_not_relay_fails_the_run_until_it_is_redriven(stack, postbox):
    team, to = await automatic(stack), recipient()
    postbox.on_recipient[to] = answers("554 5.7.1 Relay access denied")
    id = await team.lead(email=to)
    assert (await team.until(id, "failed", "done"))["status"] == "failed"
    await team.ok("POST", f"/v1/runs/{id}/redrive")
    assert (await team.until(id, "done"))["outcome"] == "sent"


@pytest.mark.parametrize(
    "refusal",
    [
        "550 5.7.60 SMTP; Client does not have permissions to send as this sender",
        "554 5.2.252 SendAsDenied",
        "554 Message rejected: Email address is not verified.",
    ],
)
async def test_a_sender_refused_after_the_data_costs_no_lead_and_no_cap(stack, postbox, refusal):
    team, to = await automatic(stack, policy="policy: {contact_cap: 1}"), address()
    postbox.on_data[to] = answers(refusal)
    run = await team.until(await team.lead(email=to), "failed", "done")
    assert (run["status"], run["lease_until"]) == ("failed", None)
    assert "DEALWRIGHT_MAIL_FROM" in run["failures"][0]["error"]

    await team.ok("POST", f"/v1/runs/{run['id']}/redrive")
    assert (await team.until(run["id"], "done"))["outcome"] == "sent"


async def test_a_providers_daily_quota_only_delays(team, postbox, monkeypatch):
    monkeypatch.setattr(results, "_POSTPONED_SECONDS", (0,))
    to = address()
    postbox.on_data[to] = answers("550 5.4.5 Daily user sending limit exceeded.")
    assert await outcome(team, to) == "sent"


async def test_out_of_hours_an_answer_leaves_but_an_approved_follow_up_waits(stack, postbox):
    team, to = await stack.team(), address()
    await team.policy(FOLLOW_UPS)
    _, drafted = await thread_of(team, await approved(team, await team.lead(email=to)), 2)
    opens = (datetime.now(UTC).hour + 12) % 24
    await team.policy(FOLLOW_UPS.replace("[0, 24]", f"[{opens}, {opens + 1}]"))

    run = await team.until(await approved(team, drafted["id"]), "waiting", "done")
    assert run["postponed_until"].endswith(f"T{opens:02}:00:00Z")
    assert len(postbox.to(to)) == 1
    assert (await team.until(await approved(team, await team.lead()), "done"))["outcome"] == "sent"
