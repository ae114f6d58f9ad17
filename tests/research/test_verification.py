import pytest

from dealwright.contracts.requests import Request, Source
from dealwright.contracts.research import Account
from dealwright.research.conflicts import conflicts
from dealwright.research.graph.neighbourhood import Anchors, Found
from dealwright.research.verification import verify

OIL = Found(1, "account", {"name": "United Oil", "country": "US"}, "A")
TWIN = Found(2, "account", {"name": "UNITED OIL"}, "B")
NAMESAKE = Found(3, "account", {"name": "United Oil", "country": "UK"}, "C")
GAS = Found(4, "account", {"name": "United Gas"}, "D")


def verdict(account="", token=None, trusted=True, **anchors):
    """The verified account, or else the reason."""
    request = Request(email="ada@united.example", account=account)
    source = Source(kind="api", account=token, address_trusted=trusted)
    found = verify(request, source, Anchors(**anchors))
    assert not (found.verified and found.concerns)
    return found.accounts[0] if found.verified else found.doubt


def test_a_new_prospect_is_ordinary():
    assert verdict() == ""


def test_a_domain_verifies_the_only_company_that_has_it():
    assert verdict(of_domain=[TWIN, OIL]) is OIL


@pytest.mark.parametrize("other", [GAS, NAMESAKE])
def test_a_shared_domain_verifies_only_known_contacts(other):
    assert "united.example is shared" in verdict(of_domain=[OIL, other], named=[OIL])
    assert verdict(of_domain=[OIL, other], of_sender=[other]) is other


def test_a_subdomain_is_only_a_hint():
    assert "may be from United Oil" in verdict(of_parent_domain=[OIL])


def test_mail_without_a_dmarc_pass_verifies_nothing():
    assert "DMARC" in verdict(trusted=False, of_sender=[OIL], of_domain=[OIL])


def test_a_typed_company_does_not_undo_an_address_but_a_quotes_account_does():
    assert verdict(of_domain=[OIL], named=[GAS]) is OIL
    assert "United Gas" in verdict("D", of_domain=[OIL], named=[GAS])


def test_a_quote_for_an_unknown_account_has_a_reason():
    assert "not in the CRM" in verdict("Nobody Ltd", of_domain=[OIL])


def test_a_contact_of_two_companies_must_say_which():
    assert "“United Oil” and “United Gas”" in verdict(of_sender=[OIL, GAS])
    assert verdict("D", of_sender=[OIL, GAS], named=[GAS]) is GAS


def test_a_buyers_token_speaks_for_its_own_account_alone():
    assert verdict(token="A", of_token=[OIL], of_sender=[GAS]) is OIL
    assert "token" in verdict("D", token="A", of_token=[OIL], of_sender=[GAS], named=[GAS])


def test_a_token_for_an_account_that_the_crm_lacks_has_a_reason():
    assert "not in the CRM" in verdict(token="Z")


@pytest.mark.parametrize(
    ("claims", "count"),
    [
        ({"company": "UOG", "name": "A. Byrne", "properties": {"employees": "500+"}}, 0),
        ({"company": "N/A", "message": "We need it for 20 employees."}, 0),
        ({"company": "Shell plc"}, 1),
        ({"name": "Jon Berg"}, 1),
        ({"properties": {"employees": "11-50"}}, 1),
    ],
)
def test_only_a_real_disagreement_with_the_crm_is_a_conflict(claims, count):
    account = Account(id="A", name="United Oil & Gas Corp.", employees=9000)

    assert len(list(conflicts(Request(**claims), account, "Ada Byrne"))) == count
