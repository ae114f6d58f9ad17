import asyncio
from datetime import UTC, datetime, time, timedelta

import pytest

from dealwright.contracts.renewals import Renewals
from dealwright.contracts.written import format_day
from dealwright.gateway.suppressions import suppress
from dealwright.research.renewals import start_renewals, watch_renewals
from dealwright.research.triggers import Customer, RunningContract, triggered
from dealwright.runtime.duties import end
from tests.research.crm import account, record, rows, store
from tests.stack import address, eventually

TODAY = datetime.now(UTC).date()
BOTH = Renewals(contract_ending={}, tickets_rising={})
DOCUMENT = """
company: {name: Fleetlight, postal_address: 1 Example Street}
playbook:
  products: [{name: Routing, solves: late deliveries, pitch: Routing re-plans the day.}]
  plays:
    - {name: for leads, add_products: [Routing], discount: 9%%, next_action: start a trial}
    - {name: stay, when: {trigger: contract_ending}, discount: 5%%, next_action: book a call}
  share: %s
  renewals: {%s}
  sending_hours: {between: [0, 24], weekdays_only: false}
policy: {automatic_discount: 10%%, contact_cap: 1}
"""


def day(offset):
    return TODAY + timedelta(days=offset)


def contract(ends_in, *products):
    return RunningContract(frozenset(products), day(ends_in))


def kinds(contracts, tickets=(), renewals=BOTH):
    customer = Customer(1, contracts, [day(-age) for age in tickets])
    return [each.trigger.kind for each in triggered([customer], renewals, TODAY)]


def test_a_contract_triggers_near_its_end_unless_it_was_renewed():
    assert kinds([contract(60, "Routing")]) == ["contract_ending"]
    assert kinds([contract(61, "Routing")]) == []
    assert kinds([contract(30, "Routing"), contract(395, "Routing")]) == []
    assert kinds([contract(30, "Routing"), contract(395, "Analytics")]) == ["contract_ending"]


def test_tickets_trigger_when_they_are_many_and_have_doubled():
    far = [contract(300)]
    assert kinds(far, [0, 1, 2, 3, 29, 30, 59]) == ["tickets_rising"]
    assert kinds(far, [0, 1, 2, 3]) == []
    assert kinds(far, [0, 1, 2, 3, 4, 30, 40, 50]) == []


def test_nothing_triggers_unless_the_playbook_turns_it_on():
    assert kinds([contract(1)], [0] * 9, Renewals()) == []


def test_a_period_in_which_one_contract_would_get_two_mails_is_refused():
    with pytest.raises(ValueError, match="period_days must be over within_days"):
        Renewals(contract_ending={"within_days": 90})


def customer(id, email, ends_in=30, **deal):
    won = {"state": "won", "products": ["Routing"], "renews_on": day(ends_in)}
    return [
        account(id, f"Firm {id}"),
        record("contact", id, name="Ada Byrne", email=email),
        record("deal", id, name=f"Deal {id}", **won | deal),
    ]


async def turn_on(team, renewals="contract_ending: {}", share="[]", mode="auto"):
    await team.mode(mode)
    await team.policy(DOCUMENT % (share, renewals))


async def started(team):
    query = "SELECT stream FROM events WHERE type = 'renewal.started.v1' ORDER BY position"
    return [id for (id,) in await rows(team, query)]


async def look(team, today=TODAY, hour=12):
    """Every renewal run so far, at rest."""
    context = team.stack.context("research")
    now = datetime.combine(today, time(hour), UTC)
    await start_renewals(context, await context.tenants.fresh(team.tenant), now)
    return [await team.until(id) for id in await started(team)]


async def test_turning_it_on_mails_a_customer_whose_contract_ends_once(team, mail_to):
    await store(team, *customer("A", ada := address()))
    await turn_on(team)
    await eventually(lambda: started(team))
    [run] = await look(team)
    assert (run["line"], run["account"]["id"], run["outcome"]) == ("renewal", "A", "sent")
    assert (run["plan"]["play"], run["follow_up_at"]) == ("stay", None)
    [mail] = await mail_to(ada)
    assert mail["Subject"] == "Your renewal with Fleetlight"
    assert "coming up for renewal. " in mail["Text"]
    assert "Routing at 5% off" in mail["Text"]
    assert "Thanks" not in mail["Text"]


async def test_the_date_is_named_where_the_playbook_shares_it(team):
    await store(team, *customer("A", address()))
    await turn_on(team, share="[renewal]", mode="review")
    [run] = await look(team)
    assert f"for renewal on {format_day(day(30))}." in run["proposal"]["body"]
    refused = await team.review(run["id"], "revise", template="short")
    assert "short" in refused.text
    assert refused.is_client_error


async def test_a_rise_in_tickets_gets_a_mail_that_no_template_can_make_quote_them(team):
    tickets = [record("ticket", "A", subject=f"Crash {n}", opened_on=day(-n)) for n in range(5)]
    await store(team, *customer("A", address(), 300), *tickets)
    own = "templates: {renewal: {subject: Hi, body: '{% for f in facts %}{{f.text}}{% endfor %}'}}"
    await turn_on(team, "tickets_rising: {}", f"[ticket, uses]\n  {own}")
    [run] = await look(team)
    assert run["request"]["subject"] == "5 tickets in 30 days, up from 0"
    assert any("Crash" in fact["text"] for fact in run["facts"])
    assert run["proposal"]["body"] == "Firm A uses Routing."


async def test_the_recipient_is_the_accounts_own_contact_and_has_not_opted_out(team):
    first, signer, gone, colleague, stranger = (address() for _ in range(5))
    await store(
        team,
        *customer("A", first, 10, contact={"email": signer}),
        record("contact", "A", email=signer),
        *customer("B", gone, 20, contact={"email": stranger}),
        record("contact", "B", email=colleague),
        account("C", "Firm C"),
        record("contact", "C", email=stranger),
    )
    await suppress(team.stack.context("gateway"), team.tenant, gone, "unsubscribed", "test")
    await turn_on(team)
    assert [run["proposal"]["to"] for run in await look(team)] == [signer, colleague]


async def test_the_contact_cap_holds(team):
    await store(team, *customer("A", ada := address()))
    await turn_on(team, "")
    assert (await team.until(await team.lead(email=ada)))["outcome"] == "sent"
    await turn_on(team)
    [run] = await look(team)
    assert [reason["code"] for reason in run["review"]["reasons"]] == ["contact_cap"]


async def test_a_large_crm_starts_a_days_share_with_the_nearest_ends(team):
    await store(team, *(r for n in range(50) for r in customer(f"A{n}", address(), 50 - n)))
    await turn_on(team, "contract_ending: {}, per_day: 2")
    await look(team)
    assert [run["account"]["id"] for run in await look(team)] == ["A49", "A48"]


async def test_neither_a_new_periods_key_nor_a_second_account_gets_a_person_two_mails(team):
    ada = address()
    second = account("B", "Firm B"), record("contact", "B", id="2", email=ada)
    deal = record("deal", "B", name="B", state="won", renews_on=day(400))
    await store(team, *customer("A", address(), 400), record("contact", "A", id="1", email=ada))
    await store(team, *second, deal, *customer("C", address(), 400))
    await store(team, record("deal", "A", name="Deal A", contact={"id": "1"}))
    await turn_on(team, "contract_ending: {within_days: 365}, period_days: 366")
    await look(team, day(35))
    assert [run["account"]["id"] for run in await look(team, day(400))] == ["A", "C"]


async def test_a_stopped_tenant_starts_none_and_a_shadow_run_uses_up_no_turn(team):
    await store(team, *customer("A", address()))
    await turn_on(team, mode="stopped")
    assert await look(team) == []
    await team.mode("shadow")
    await look(team)
    await team.mode("auto")
    assert [run["shadow"] for run in await look(team)] == [True, False]


async def test_out_of_hours_none_starts_and_none_that_has_started_is_sent(team):
    opens = (datetime.now(UTC).hour + 12) % 24
    await store(team, *customer("A", address()))
    await team.mode("auto")
    document = DOCUMENT % ("[]", "contract_ending: {}")
    await team.policy(document.replace("[0, 24]", f"[{opens}, {opens + 1}]"))
    assert await look(team, hour=(opens + 1) % 24) == []

    context, then = team.stack.context("research"), datetime.combine(TODAY, time(opens), UTC)
    await start_renewals(context, await context.tenants.fresh(team.tenant), then)
    [id] = await started(team)
    run = await team.until(id, "waiting", "done")
    assert (run["outcome"], run["message_id"]) == (None, None)
    assert run["postponed_until"].endswith(f"T{opens:02}:00:00Z")


async def test_a_second_replica_stands_by_instead_of_sweeping(team):
    async def replicas_at(query):
        return await rows(
            team,
            "SELECT FROM pg_stat_activity "
            f"WHERE datname = current_database() AND query LIKE 'SELECT {query}%'",
        )

    await eventually(lambda: replicas_at("* FROM settings_versions"))
    second = asyncio.create_task(watch_renewals(team.stack.context("research")))
    try:
        await eventually(lambda: replicas_at("pg_try_advisory_lock"))
        assert len(await replicas_at("* FROM settings_versions")) == 1
    finally:
        await end([second])


async def test_a_restricted_account_gets_no_draft(team):
    await store(team, *customer("A", address()))
    document = DOCUMENT % ("[]", "contract_ending: {}")
    await team.policy(document.replace("contact_cap: 1", "restricted_accounts: [Firm A]"))
    [run] = await look(team)
    assert (run["outcome"], run["proposal"]) == ("disqualified", None)
    assert run["outcome_note"] == "The policy restricts Firm A."
