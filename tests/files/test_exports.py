"""Each vendor's headers give the right kind of record. All samples are invented."""

from datetime import date
from decimal import Decimal

import pytest

from dealwright.contracts.record_commands import StoreGraphRecords
from dealwright.contracts.records import AccountLink
from dealwright.gateway.files.identifiers import record_id
from dealwright.gateway.files.sheets import UnreadableFile
from tests.files.reading import read, records, refusals


@pytest.mark.parametrize(
    ("kind", "header"),
    [
        ("accounts", "Account ID,Account Name,Website,Industry,Employees,Account Owner"),
        ("accounts", "ID,NAME,WEBSITE,INDUSTRY,NUMBEROFEMPLOYEES,OWNERID"),
        ("accounts", "Record ID,Company name,Company owner,Close Date,Lead Status,Industry"),
        ("accounts", "Organization - ID,Organization - Name*,Organization - Owner"),
        ("accounts", "Name,Website,Email,Phone,Industry"),
        ("contacts", "Contact ID,First Name,Last Name,Title,Email,Account Name,Email Opt Out"),
        ("contacts", "Record ID,First Name,Last Name,Email,Message,Lifecycle Stage,Lead Status"),
        ("contacts", "Person - ID,Person - Name,Person - Email - Work,Person - Organization"),
        ("contacts", "Name,Email,Company,Website,Industry,Employees,Country"),
        ("contacts", "Ad Soyad;E-posta;Firma;Telefon"),
        ("leads", "Lead ID,First Name,Last Name,Company / Account,Email,Lead Source,Lead Status"),
        ("leads", "Id,FirstName,LastName,Company,Email,LeadSource,Status,IsConverted"),
        ("leads", "Lead - ID,Lead - Title,Lead - Contact person,Person - Email - Work"),
        ("deals", "Opportunity ID,Opportunity Name,Account Name,Stage,Amount,Close Date"),
        ("deals", "Record ID,Deal Name,Amount,Deal Stage,Associated Company IDs"),
        ("deals", "Deal - Title,Deal - Value,Organization - Name,Person - Email - Work"),
        ("tickets", "Case ID,Case Number,Subject,Status,Priority,Account Name,Date/Time Opened"),
        ("tickets", "Record ID,Ticket name,Ticket status,Priority,Associated Company IDs"),
        ("notes", "Id,ParentId,Title,Body,CreatedDate"),
        ("notes", "Record ID,Note body,Associated Company IDs,Activity date"),
        ("users", "Id,Username,Name,Email,IsActive"),
        ("products", "Product Name,Product Code,List Price,Active"),
        ("products", "Id,Name,ProductCode,IsActive"),
        ("products", "Record ID,Name,SKU,Unit price"),
        ("products", "Product - ID,Product - Name,Product - Product code,Product - Price"),
        ("products", "Ürün Kodu;Ürün Adı;Birim Fiyat (TL);KDV;Stok"),
        ("prices", "Id,Name,Pricebook2Id,Product2Id,UnitPrice,IsActive"),
        ("stock", "ProductID,LocationID,Shelf,Quantity"),
        ("credit_limits", "Account,Credit limit,Balance"),
        ("tax_rates", "Country,VAT rate"),
        ("shipping_rules", "Country,Shipping fee,Free over"),
        ("opt_outs", "Email Address,Reason"),
    ],
)
def test_the_headers_tell_the_kind_of_file(kind, header):
    assert read(header)[0].layout.kind == kind


def test_the_name_of_a_file_decides_between_kinds_that_fit():
    people = "Name,Email\nAnn Lee,ann@acme.example"
    kinds = [records(people, name=n)[0].kind for n in ("a.csv", "Users.csv", "do-not-contact.csv")]
    assert kinds == ["contact", "user", "opt_out"]
    assert records(people, name="all but unsubscribed.csv")[0].kind == "contact"


def test_a_product_is_imported_without_the_columns_that_no_quote_uses():
    product, stock = records(
        "SKU,Name,Description,Category,Unit,Colour,Stock\nB-1,Boot,Warm,Boots,pair,red,7"
    )
    assert product.model_dump(exclude={"source"}) == {
        "kind": "product",
        "sku": "B-1",
        "name": "Boot",
    }
    assert stock.quantity == 7


def test_a_price_list_without_names_calls_each_product_by_its_description():
    product, *_ = records("Item Code,Description,List Price,Qty on Hand\nF-1,Oil filter,9.50,7")
    assert (product.sku, product.name) == ("F-1", "Oil filter")


def test_an_account_keeps_its_unknown_columns_and_its_source():
    [account] = records("Name,Website,Tier,Shoe size\nAcme,https://WWW.Acme.example/a,Strategic.,9")
    assert (account.domains, account.tier) == (("acme.example",), "Strategic")
    assert account.properties == {"Shoe size": "9"}
    assert (account.source.file, account.source.line) == ("export.csv", 2)


def test_a_missing_column_is_unstated_and_a_blank_cell_clears_even_across_the_broker():
    sent = StoreGraphRecords(records=records("Id,Name,Tier\n1,Acme,")).model_dump_json()
    [account] = StoreGraphRecords.model_validate_json(sent).records
    assert "tier" in account.model_fields_set
    assert "industry" not in account.model_fields_set


def test_a_salesforce_id_is_the_same_in_15_characters_and_in_18_of_any_case():
    forms = ["001Ab00000XyZ9a", "001Ab00000XyZ9aIAF", "001AB00000XYZ9AIAF", "001ab00000xyz9aiaf"]
    assert {record_id(form) for form in forms} == {"001Ab00000XyZ9aIAF"}
    assert record_id("001Ab00000XyZ9A") != record_id("001Ab00000XyZ9a")
    assert record_id("001000000000123") == "001000000000123"


def test_an_id_that_a_spreadsheet_rounded_is_refused():
    assert "rounded" in refusals("Record ID,Company name\n9.04E+10,Acme")[2]


def test_a_hubspot_deal_links_to_its_primary_company_and_its_contact():
    [deal] = records(
        "Record ID,Deal Name,Deal Stage,Amount,Associated Company IDs,"
        "Associated Company IDs (Primary),Associated Contact\n"
        "7,Fleet,Closed Won,1200.50,11;12,12,Ann Lee (ann@acme.example)"
    )
    assert (deal.state, deal.amount, deal.account.id) == ("won", Decimal("1200.50"), "12")
    assert deal.contact.email == "ann@acme.example"


def test_a_pipedrive_deal_takes_its_state_from_the_status_and_links_by_name():
    [deal] = records(
        "Deal - ID,Deal - Title,Deal - Value,Deal - Currency of Value,Deal - Stage,Deal - Status,"
        "Deal - Organization,Deal - Expected close date\n"
        "3,Fleet,900,EUR,Proposal Made,Lost,Acme,2026-03-04 09:30:00"
    )
    assert (deal.state, deal.currency, deal.closes_on) == ("lost", "EUR", date(2026, 3, 4))
    assert deal.account == AccountLink(name="Acme")


def test_a_product_row_states_a_product_its_price_and_its_stock():
    product, price, stock = records(
        "SKU,Name,Price (EUR),VAT,Stock,Aliases\nB-1,Boot,60.7455,20%,12,Bot; İş Botu"
    )
    assert (product.tax_rate_bps, product.aliases) == (2000, ("Bot", "İş Botu"))
    assert (price.unit_price, price.currency, stock.quantity) == (Decimal("60.7455"), "EUR", 12)


def test_a_price_of_zero_is_no_price():
    assert records("SKU,Price\nB-1,0", "price")[0].unit_price is None


@pytest.mark.parametrize("nothing", ["", "0"])
def test_a_blank_price_withdraws_the_price_in_its_columns_currency(nothing):
    prices = records(f"SKU,Name,Price\nB-1,Boot,{nothing}\nB-2,Cap,€9", "price")
    assert [(p.unit_price, p.currency) for p in prices] == [(None, "EUR"), (9, "EUR")]


def test_an_accounts_price_or_a_quantity_break_is_never_taken_for_the_list_price():
    prices = records("SKU,Name,Customer,Min Qty,Price\nB,Boot,Acme,,8\nB,Boot,,10,9", "price")
    assert [(p.account and p.account.name, p.min_quantity) for p in prices] == [
        ("Acme", 1),
        (None, 10),
    ]


def test_each_currency_column_is_a_price_of_its_own():
    prices = records("Name,SKU,Price USD,Price EUR\nBoot,B-1,11,10", "price")
    assert {(p.currency, p.unit_price) for p in prices} == {("USD", 11), ("EUR", 10)}


def test_a_second_price_for_the_same_product_is_refused_until_its_column_is_mapped():
    file = "SKU,From,Price\nB,1,10\nB,50,9"
    assert "another price than line 2" in refusals(file)[3]
    assert [p.min_quantity for p in records(file, "price", map={"From": "min_quantity"})] == [1, 50]


def test_a_deal_that_a_report_repeats_for_each_product_has_them_all():
    [deal] = records("Opportunity ID,Stage,Product Name\n7,Won,Routing\n7,Won,Analytics")
    assert deal.products == ("Routing", "Analytics")


def test_another_salesforce_object_is_not_taken_for_accounts():
    campaigns = "Id,Name,OwnerId\n701Ab00000XyZ9aIAF,Spring webinar,005Ab00000XyZ9aIAF"
    with pytest.raises(UnreadableFile, match="another Salesforce object"):
        read(campaigns)
    assert records(campaigns, kind="accounts")[0].name == "Spring webinar"


def test_several_price_books_in_one_file_are_refused():
    with pytest.raises(UnreadableFile, match="several price books"):
        read("Pricebook2Id,Product2Id,UnitPrice\nA,1,10\nB,1,8")


def test_an_opt_out_is_honoured_even_when_its_row_is_refused_or_deleted():
    _, rows = read(
        "Id,Name,Email,HasOptedOutOfEmail,IsDeleted\n"
        "9.04E+10,Ann,ann@a.example,true,false\n2,Bo,bo@a.example,1,true\n3,Cy,cy@a.example,0,0"
    )
    opted_out = [r.email for row in rows for r in row.records if r.kind == "opt_out"]
    assert opted_out == ["ann@a.example", "bo@a.example"]


@pytest.mark.parametrize("header", ["", "Email\n"])
def test_a_bare_list_of_addresses_opts_out_only_if_its_name_or_its_user_says_so(header):
    text = f"{header}Ann@A.example\nbo@a.example\n"
    with pytest.raises(UnreadableFile, match=r"only addresses.* --kind opt_outs"):
        records(text, name="Trade show.csv")
    assert records(text, kind="contacts")[0].kind == "contact"
    assert records(text, kind="opt_outs")[0].kind == "opt_out"
    listed = records(text, name="Do not contact (March).csv")
    assert [(r.kind, r.email) for r in listed] == [
        ("opt_out", "ann@a.example"),
        ("opt_out", "bo@a.example"),
    ]


def test_a_bad_website_costs_a_warning_and_not_the_row():
    _, [row] = read("Name,Website,Employees\nAcme,ask Bob,51-200")
    assert row.warnings == ['Website: "ask Bob" is not a domain or a website']
    assert (row.records[0].employees, row.records[0].properties) == (51, {"Website": "ask Bob"})


def test_unknown_headers_are_refused_until_they_are_mapped():
    file = "Raison sociale,Site,Secret\nAcme,acme.example,x"
    with pytest.raises(UnreadableFile, match=r"Raison sociale.*--map"):
        read(file)
    [account] = records(file, map={"raison sociale": "name", "Site": "domains", "Secret": "ignore"})
    assert (account.name, account.domains, account.properties) == ("Acme", ("acme.example",), {})


@pytest.mark.parametrize(
    ("mapping", "cause"), [({"X": "name"}, "no such"), ({"Name": "x"}, "one of")]
)
def test_a_mapping_that_cannot_apply_is_refused(mapping, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read("Name,Website\nAcme,acme.example", map=mapping)


LEADS = """Email,Status,IsConverted,Email Opt Out
a@x.example,Open - Not Contacted,,
b@x.example,Working - Contacted,,
c@x.example,Closed - Not Converted,,
d@x.example,Closed - Converted,,
e@x.example,New,TRUE,
f@x.example,New,,yes
"""


def test_leads_that_were_dealt_with_are_skipped():
    assert [row.skipped for row in read(LEADS, leads="new")[1]] == [
        *(None, "already contacted", "closed", "converted", "converted", "opted out")
    ]


def test_asking_for_all_leads_still_skips_those_who_opted_out():
    assert [bool(row.lead) for row in read(LEADS, leads="all")[1]] == [True] * 5 + [False]


def test_a_lead_without_an_address_is_refused():
    assert refusals("Name,Email\nAnn,\nBo,bo at work\nCy,cy@l&t.example", leads="new") == {
        2: "has no email address",
        3: 'Email: "bo at work" is not an email address',
        4: 'Email: "cy@l&t.example" is not an email address',
    }


def test_a_contact_who_refused_hubspots_sales_mail_has_opted_out():
    file = (
        "Record ID,Email,Opted out of email: One to One,Opted out of email: Newsletter\n"
        "1,ann@acme.example,true,\n2,bo@acme.example,,true\n"
    )
    assert [each.email for each in records(file, "opt_out")] == ["ann@acme.example"]
