import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.contracts.requests import Request
from dealwright.contracts.research import Account, Profile
from dealwright.research.profiles import profile_of


def profile(account=None, properties=(), **request):
    return profile_of(Request(properties=dict(properties), **request), account)


@pytest.mark.parametrize(
    ("typed", "employees"),
    [
        ("51-200", 125),
        ("1,001 – 5,000 employees", 3000),
        ("1.000+", 1000),
        ("10 000", 10_000),
        ("900.0", 900),
        ("about 900 people", 900),
        ("2.5k", 2500),
        ("1-5k", 3000),
        ("5 bin", 5000),
        ("<10", 5),
        ("0", None),
        ("lots", None),
        ("9" * 30, None),
    ],
)
def test_a_headcount_field_becomes_a_number(typed, employees):
    assert profile(properties={"Company Size": typed}).employees == employees


@pytest.mark.parametrize(
    ("message", "employees"),
    [
        ("We are about 900 people.", 900),
        ("We're a 900-person logistics firm.", 900),
        ("Founded in 2019, 450 employees.", 450),
        ("1.200 çalışanımız var.", 1200),
        ("Licences for 20 employees, please.", None),
        ("We have 40 vans and a team of 6 people.", None),
    ],
)
def test_a_message_gives_a_headcount_only_of_the_firm(message, employees):
    assert profile(message=message).employees == employees


@pytest.mark.parametrize(
    ("title", "seniority"),
    [
        ("Vice President, Operations", "vp"),
        ("V.P. Sales", "vp"),
        ("Co-Founder", "executive"),
        ("Assistant to the CEO", "junior"),
        ("Product Owner", "manager"),
        ("Account Executive", "individual"),
        ("GENEL MÜDÜR YARDIMCISI", "vp"),
        ("Lojistik Müdürü", "manager"),
        ("Wizard", None),
    ],
)
def test_a_title_gives_seniority(title, seniority):
    assert profile(title=title).seniority == seniority


@pytest.mark.parametrize(
    ("country", "email", "region"),
    [
        ("U.S.A.", "", "north-america"),
        ("Almanya", "", "europe"),
        ("Osaka, Japan", "", "asia-pacific"),
        ("NO", "", "europe"),
        ("N/A", "ada@acme.example", None),
        ("", "ada@example.com.br", "latin-america"),
        ("", "ada@example.co", None),
    ],
)
def test_a_region_comes_from_the_country_or_else_the_address(country, email, region):
    assert profile(properties={"country": country}, email=email).region == region


def test_the_industry_is_the_leads_own_and_not_its_customers():
    message = "We deliver to hospitals. We are a logistics firm, and we run SAP and PowerBI."

    assert profile(message=message) == Profile(industry="logistics", tech_stack=("SAP", "Power BI"))


def test_the_crm_goes_before_the_form():
    account = Account(id="A", employees=900, industry="Transportation", contact_title="CFO")

    found = profile(account, {"employees": "10", "industry": "Retail", "country": "UK"})

    assert found == Profile(
        employees=900, industry="logistics", region="europe", seniority="executive"
    )


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*"0159.,-+<k ", "bin", "000", " staff", "٣"])).map("".join))
def test_any_text_gives_a_plausible_headcount_or_none(text):
    found = profile(properties={"employees": text}, message=text).employees

    assert found is None or 1 <= found <= 5_000_000
