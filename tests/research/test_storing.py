import asyncio

from dealwright.contracts.suppression import AddressSuppressed
from dealwright.runtime.guards import Guards, KeyClaim
from dealwright.runtime.log import Append
from tests.research.crm import account, ask, record, rows, store
from tests.stack import eventually

NAMES = "SELECT data->>'name' FROM entities WHERE kind = 'account' ORDER BY 1"


async def test_a_version_rises_only_when_a_value_changes(team):
    versions = "SELECT version, as_of FROM entities"
    deal = record("deal", id="D", name="Pilot", amount="10")
    await store(team, deal)
    [(_, first)] = await rows(team, versions)

    assert await store(team, deal | {"amount": "10.00"}) == ["unchanged"]
    [(version, as_of)] = await rows(team, versions)
    assert version == 1
    assert as_of > first

    assert await store(team, deal | {"amount": "11"}) == ["updated"]
    assert (await rows(team, versions))[0][0] == 2


async def test_a_field_that_is_left_out_stays_and_an_empty_one_is_cleared(team):
    await store(team, account("A", "Acme", "acme.example", tier="Strategic", country="UK"))
    await store(team, record("account", id="A", tier=None))

    found = (await ask(team, "ada@acme.example")).account

    assert (found.name, found.country, found.strategic) == ("Acme", "UK", False)


async def test_records_without_ids_are_known_by_their_natural_keys(team):
    records = [
        account(None, "Acme", "acme.example"),
        account(None, "Acme Nordic", "acme.example"),
        record("contact", email="ada@acme.example"),
        record("contact", "A", name="Jon Berg"),
        record("contact", "B", name="Jon Berg"),
        record("deal", "A", name="Pilot"),
        record("ticket", number="7"),
        record("note", "A", text="Called."),
    ]

    assert set(await store(team, *records)) == {"created"}
    assert set(await store(team, *records)) == {"unchanged"}
    assert await store(team, account("A", "Acme", "acme.example")) == ["updated"]


async def test_a_record_that_fits_several_is_refused(team):
    twins = account("A", "Acme"), account("B", "Acme")

    assert await store(team, *twins, account(None, "Acme")) == ["created", "created", "refused"]


async def test_a_dry_run_answers_alike_and_keeps_nothing(team):
    records = account("A", "Acme"), account("A", "Acme Ltd")

    assert await store(team, *records, dry_run=True) == ["created", "updated"]
    assert await rows(team, NAMES) == []


async def test_racing_imports_store_a_record_once(team):
    await asyncio.gather(*(store(team, account(None, "Acme")) for _ in range(5)))

    assert await rows(team, NAMES) == [("Acme",)]


async def test_a_company_that_only_links_describe_gives_way_to_its_own_record(team):
    link = {"id": "7", "name": "Acme"}
    await store(team, record("contact", email="jon@acme.example", account=link))
    assert (await ask(team, "ada@acme.example")).account.name == "Acme"

    assert await store(team, account("7", "Acme Holdings")) == ["created"]
    assert await rows(team, NAMES) == [("Acme Holdings",)]


async def test_a_link_by_name_comes_loose_once_the_name_fits_two_companies(team):
    contact = record("contact", email="jon@mail.example", account={"name": "Acme"})
    await store(team, contact, account("A", "Acme", "acme.example"))
    await store(team, account("B", "Acme", "acme-tools.example"))

    assert (await ask(team, "jon@mail.example")).account is None


async def test_a_contact_who_moves_takes_their_domain_along(team):
    jon = record("contact", "A", id="C", email="jon@berg.example")
    await store(team, account("A", "Old"), account("B", "New"), jon)
    await store(team, jon | {"account": {"id": "B"}})

    assert (await ask(team, "ada@berg.example")).account.id == "B"


async def test_an_erased_person_does_not_come_back(team):
    context, jon = team.stack.context("gateway"), {"email": "jon@acme.example"}
    key = f"erased:{context.signer.person(team.tenant, jon['email'])}"
    tombstone = [AddressSuppressed(cause="listed")]
    await context.log.append(
        Append(team.tenant, key, 0, tombstone, "admin", Guards(claims=(KeyClaim(key),)))
    )

    outcomes = await store(
        team,
        record("contact", email="j@home.example", other_emails=[jon["email"]]),
        record("ticket", subject="Help", contact=jon),
        record("deal", name="Pilot", contact=jon),
    )

    assert outcomes == ["refused", "refused", "created"]
    assert await rows(team, "SELECT data::text FROM entities") == [('{"name": "Pilot"}',)]


async def test_passages_get_vectors_in_the_background_with_their_model(team):
    await store(team, record("note", text="They want dashboards."))

    embedded = "SELECT model, vector_dims(embedding) FROM chunks WHERE model IS NOT NULL"
    found = await eventually(lambda: rows(team, embedded))

    assert found == [(team.stack.settings.embedding_model, 384)]
