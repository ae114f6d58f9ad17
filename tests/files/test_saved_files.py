"""However a file was saved, it reads the same, and every row is accounted for."""

import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.gateway.files import sheets, table
from dealwright.gateway.files.sheets import UnreadableFile
from tests.files.reading import read, records, refusals, workbook

PLAIN = "Name,Website\nÇelik Döküm A.Ş.,celik.example\nYıldız Lojistik,yildiz.example\n"


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "All accounts\nAs of,4 March\n\n" + PLAIN,
        PLAIN.replace("Name,Website", " NAME , website ,").replace("example\n", "example,\n,,\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert [a.name for a in records(saved)] == ["Çelik Döküm A.Ş.", "Yıldız Lojistik"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Iñaki Muñoz", "windows-1252"), ("Çelik A.Ş.", "windows-1254"), ("Müller GmbH", "utf-16")],
)
def test_an_encoding_is_never_guessed_even_for_one_accent_far_down(name, encoding):
    file = "Name,Website\n" + "Acme Limited,acme.example\n" * 9000 + f"{name},m.example\n"
    with pytest.raises(UnreadableFile, match=r"not UTF-8 text.* --encoding"):
        records(file.encode(encoding))
    assert records(file.encode(encoding), encoding=encoding)[-1].name == name
    assert records(file.encode())[-1].name == name


def test_a_reports_totals_and_footer_are_skipped_by_line():
    _, rows = read(
        'Account Name,Employees,Website\nTotal,5,total.example\n"Two\nlines",6,\nTotal,11,\n\n'
        '"My accounts"\n"Confidential Information - Do Not Distribute"\n'
    )
    assert [(row.line, row.skipped) for row in rows] == [
        *((2, None), (3, None), (5, "a total"), (6, "empty"), (7, "a footer"), (8, "a footer"))
    ]


def test_an_unquoted_separator_refuses_the_row_instead_of_shifting_it():
    assert "more cells" in refusals("SKU,Name,Price\nA,Bolt,1,234.50\nB,Nut,2")[2]


def test_an_unclosed_quote_is_refused_with_the_lines_that_it_swallowed():
    assert "runs on to line 4" in refusals('SKU,Name\nA,Bolt\nB,"Nut\nC,Washer\n')[3]


def test_a_workbooks_cells_keep_their_types_and_formats():
    book = workbook(
        ["Price list"],
        ["SKU", "Price", "VAT", "Valid until"],
        [42, 1.234, 0.2, date(2026, 3, 4)],
        [43, 0.1 + 0.2, None, None],
    )
    book.active["A3"].number_format, book.active["C3"].number_format = "00000", "0%"
    book.create_sheet("Read me", 0).append(["Prices exclude VAT"])
    product, price, _, noisy = records(book)
    assert (product.sku, product.tax_rate_bps, product.source.line) == ("00042", 2000, 3)
    assert (price.unit_price, price.valid_until) == (Decimal("1.234"), date(2026, 3, 4))
    assert noisy.unit_price == Decimal("0.3")
    assert read(book)[0].other_sheets == ["Read me"]


def archive(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        file.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old .xls"),
        (archive("export.csv", PLAIN), "unpack it"),
        (archive("xl/workbook.xml", "<"), "damaged"),
        ("Name,Website\n" + "x" * 300_000, "line 2 is over"),
        ("Name,Website" + ",x" * 1000, "1,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_a_file_past_the_limits_is_refused_whole(monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 1)
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(UnreadableFile, match="over 1 rows"):
        read(PLAIN)
    with pytest.raises(UnreadableFile, match="unpacks"):
        read(workbook(["Name", "Website"]))


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_HELD_BYTES", "2 bytes of text"), ("MAX_WORKSHEET_ROWS", "2 rows")]
)
def test_a_workbook_that_would_fill_memory_is_refused_whole(monkeypatch, limit, cause):
    book = workbook(["Name", "Website"], ["Acme", "acme.example"], ["Birch", "birch.example"])
    monkeypatch.setattr(sheets, limit, 2)
    with pytest.raises(UnreadableFile, match=f"over {cause}.*save it as CSV"):
        read(book)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(
        [
            "SKU,Price,VAT,Stock,Valid until",
            "Deal Name,Amount,Close Date,Account,Owner",
            "Name,Email,Id,Unsubscribed,Company Website",
        ]
    ),
    st.lists(st.lists(st.text("019.,-/e%€@aİ \0", max_size=8), max_size=6), max_size=5),
)
def test_every_row_gives_records_or_a_reason(header, rows):
    lines = ["\t".join(row) + "\n" for row in [header.split(","), *rows]]
    _, readings = read("".join(lines), encoding="utf-8")
    assert [reading.line for reading in readings] == list(range(2, len(rows) + 2))
    assert all(row.records or row.refused or row.skipped for row in readings)


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [
        ("#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", "EUR"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "USD"),
        ("[$CHF]\\ #,##0.00", "CHF"),
        ('#,##0.00\\ "TL"', "TRY"),
        ("#,##0.00\\ _€", None),
        ("[$-409]#,##0.00", None),
    ],
)
def test_a_workbooks_price_is_in_the_currency_that_it_shows(number_format, currency):
    book = workbook(["SKU", "Price"], ["BOOT-42", 49.9])
    book.active["B2"].number_format = number_format
    _, price = records(book)
    assert (price.unit_price, price.currency) == (Decimal("49.9"), currency)


def test_an_address_below_a_gap_is_no_footer():
    listed = "Email,Reason\nada@byrne.example,Asked\n\nsam@byrne.example,\nExported by Kim,\n"
    found = records(listed, name="unsubscribes.csv", kind="opt_outs")
    assert [each.email for each in found] == ["ada@byrne.example", "sam@byrne.example"]
