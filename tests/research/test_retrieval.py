from datetime import UTC, datetime, timedelta

import pytest

from tests.research.crm import account, ask, facts, record, researched, rows, store

RENEWAL = datetime.now(UTC).date() + timedelta(days=60)
OWNER = {"id": "U1"}
WON = {"state": "won", "products": ["Analytics"], "owner": OWNER}
GROUP = [
    record("user", id="U1", name="Omar Reyes", email="omar@vendor.example"),
    account("P", "Nord Group", tier="Strategic"),
    account("A", "Nord Freight", "freight.example", parent={"name": "Nord Group"}, owner=OWNER),
    account("S", "Nord Cold", "cold.example", parent={"id": "P"}),
    account("X", "Stranger", "stranger.example", owner=OWNER),
    record("contact", "A", name="Jon Berg", email="jon@freight.example", title="Dispatcher"),
    record("ticket", number="7", subject="Sync fails", contact={"email": "jon@freight.example"}),
    record("ticket", "X", number="8", subject="Sync fails at Stranger"),
    record("deal", "A", name="Pilot", state="open", amount="1200.50", owner=OWNER),
    record("deal", "S", name="Cold analytics", renews_on=RENEWAL, **WON),
    record("deal", "X", name="Stranger analytics", **WON),
]


async def test_a_contacts_owner_stands_in_where_the_account_has_none(team):
    contact = record("contact", "A", email="jon@freight.example", owner={"name": "Jo Dunn"})
    await store(team, account("A", "Nord Freight", "freight.example"), contact)
    assert (await ask(team, "jon@freight.example")).owner.name == "Jo Dunn"


@pytest.mark.parametrize("batches", [[GROUP], [[each] for each in reversed(GROUP)]])
async def test_a_lead_gets_its_groups_facts_whatever_the_order_of_the_files(team, batches):
    for batch in batches:
        await store(team, *batch)

    run = await ask(team, "maren@freight.example", company="Nord Freight")

    assert (run.account.id, run.account.strategic) == ("A", True)
    assert run.account.group == ("P", "Nord Group")
    assert run.account.owner.email == "omar@vendor.example"
    [ticket], [renewal], [deal] = (facts(run, kind) for kind in ("ticket", "renewal", "open_deal"))
    assert (ticket.text, ticket.source) == (
        "Jon Berg raised ticket 7: “Sync fails.”",
        "CRM ticket 7",
    )
    assert (renewal.scope, renewal.product, renewal.on) == ("group", "Analytics", RENEWAL)
    assert deal.text == "The deal “Pilot” is open, worth 1,200.50, owned by Omar Reyes."
    assert {edge.source for edge in run.graph.edges} <= {node.id for node in run.graph.nodes}
    assert (facts(run, "parent")[0].record, ticket.record) == ("P", None)
    assert "Stranger" not in run.model_dump_json()
    assert await rows(team, "SELECT count(*) FROM entities") == [(len(GROUP),)]


async def test_another_tenants_crm_says_nothing(team, stack):
    await store(await stack.team(), *GROUP)

    run = await ask(team, "jon@freight.example", company="Nord Group")

    assert (run.account, run.claimed, run.facts) == (None, None, ())


async def test_a_typed_company_only_gives_claimed_facts_and_a_reason(team):
    await store(team, *GROUP)

    run = await ask(team, "maren@elsewhere.example", company="NORD FREIGHT Ltd.")

    assert (run.account, run.claimed.id) == (None, "A")
    assert {fact.scope for fact in run.facts if fact.source.startswith("CRM")} == {"claimed"}
    assert [reason.code for reason in run.concerns["research"]] == ["unverified_account"]


async def test_contacts_give_their_account_a_domain_unless_it_is_free_mail(team):
    addresses = ("jon@acme.example", "acme.example.jon@yandex.com.tr")
    await store(team, account("A", "Acme"), *(record("contact", "A", email=a) for a in addresses))

    colleague = await ask(team, "ada@acme.example")
    stranger = await ask(team, "acme.example.ada@yandex.com.tr")

    assert colleague.account.domains == ("acme.example",)
    assert (stranger.account, stranger.claimed) == (None, None)


@pytest.mark.parametrize("named", ["A", "nord freight", "freight.example"])
async def test_a_quote_names_its_account_by_id_name_or_domain(team, named):
    await store(team, *GROUP)

    own = await team.quote(email="jon@freight.example", account=named, text="2 pallets")
    other = await team.quote(email="eve@stranger.example", account=named, text="2 pallets")

    assert (await researched(team, own)).account.id == "A"
    assert (await researched(team, other)).account is None


async def test_twin_records_are_one_company_whose_deals_count_once(team):
    for id in "BA":
        won = [record("deal", id, id=f"{id}{n}", name="Fuel", state="won", amount=50) for n in "12"]
        contact = record("contact", id, id=f"C{id}", email="jon@kwik.example")
        await store(team, account(id, "Kwik"), contact, *won)

    run = await ask(team, "ada@kwik.example")

    assert run.account.id == "A"
    assert "Kwik has 2 won deals worth 100." in [fact.text for fact in run.facts]


async def test_a_known_customer_skips_enrichment(team):
    await store(team, account("A", "Acme", "acme.example", type="Customer", employees=900))

    run = await ask(team, "ada@acme.example", title="VP Operations")

    assert (run.profile.employees, run.profile.seniority) == (900, "vp")
    assert "enrichment" not in run.made_by


async def test_the_nearest_passage_is_found_among_many_even_after_a_change_of_model(team):
    filler = "The invoice has the wrong billing address. " * 20
    noise = [record("note", "A", text=f"Sent birthday card number {n}") for n in range(30)]
    wanted = record("note", "A", text=f"{filler} {'Their vans keep arriving late. ' * 10}")
    await store(team, account("A", "Acme", "acme.example"), *noise, wanted)
    await rows(team, "UPDATE chunks SET model = 'older', embedding = '[1,0]'")

    run = await ask(team, "ada@acme.example", message="Our deliveries are always delayed.")

    assert "vans keep arriving late" in facts(run, "note")[0].words


async def test_accounts_that_are_each_others_parents_end_the_walk(team):
    one = account("A", "One", "one.example", parent={"id": "B"})
    await store(team, one, account("B", "Two", parent={"id": "A"}))

    assert (await ask(team, "ada@one.example")).account.group == ("B", "Two")


async def test_a_name_or_domain_that_another_account_has_is_marked_as_shared(team):
    jon = record("contact", "A", email="jon@oil.example")
    await store(
        team, account("A", "Oil", "oil-uk.example"), account("B", "Gas", "oil.example"), jon
    )

    found = (await ask(team, "jon@oil.example")).account

    assert (found.domains, found.shared) == (("oil-uk.example", "oil.example"), ("oil.example",))
