"""A line is exact or asked about. It is never wrong, in a quote or beside a question."""

import time

import pytest

from dealwright.quoting.reader import Index, read
from tests.quoting.test_reader import WORKWEAR, intent, product, questions

SHOP = Index(
    [
        product("SHIRT-S", "Shirt Small"),
        product("SHIRT-M", "Shirt Medium"),
        product("SHIRT-L", "Shirt Large"),
        product("SIGN-S", "Sign Small"),
        product("SIGN-G", "Glow Sign"),
        product("CAR-T", "Roof Tray"),
        product("A-S", "Shelf Anchor"),
        product("ADD-ON", "Side Basket"),
        product("KIT", "Repair Pouch"),
    ],
    withdrawn=["SO-ON"],
)


def settled(*texts, index=WORKWEAR):
    """The lines that a question mail lists."""
    reading = read(texts[-1], index, texts[:-1])
    assert reading.questions
    return {(line.sku, line.quantity) for line in reading.lines}


@pytest.mark.parametrize(
    "text",
    ["20 shirts", "20xshirts", "shirtsx20", "2 cart", "2 cartdan", "2 kitten", "add on 2", "2 as"],
)
def test_a_word_is_not_the_code_that_it_spells(text):
    assert settled(text, index=SHOP) == set()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("20 large shirts", ("SHIRT-L", 20)),
        ("3 glow signs", ("SIGN-G", 3)),
        ("Please quote 2 car-t as soon as possible", ("CAR-T", 2)),
        ("20xSHIRT-S", ("SHIRT-S", 20)),
        ("2 kit", ("KIT", 2)),
    ],
)
def test_names_and_codes_are_read_beside_codes_that_spell_words(text, line):
    assert intent(text, index=SHOP) == [line]


def test_a_code_with_a_digit_needs_no_separators():
    assert intent("2 hrn2p, 3 wel 41") == [("HRN-2P", 2), ("WEL-41", 3)]


@pytest.mark.parametrize(
    "words",
    [
        "Please let me see the logo before printing, and make that 20.",
        "Because of the virus, make that twenty.",
        "Virüs nedeniyle miktarı 20 yapalım",
    ],
)
def test_a_correction_that_reads_like_a_footer_counts(words):
    reading = read(f"12 HRN-2P. {words}", WORKWEAR)
    lines = [(line.sku, line.quantity) for line in reading.lines]
    assert lines == [("HRN-2P", 20)] or (reading.questions and not lines)


@pytest.mark.parametrize("bullet", ["- 20", "-", "•", "*", "2.", "b)", "20"])
def test_a_listed_line_is_no_footer(bullet):
    assert questions(f"Please quote:\n- 12 HRN-2P\n{bullet} 'smoking strictly prohibited' signs")


@pytest.mark.parametrize(
    "text",
    [
        "12 HRN-2P please.\n\nRegistered in England, company 4123456.",
        "12 HRN-2P please.\n\nRegistered in England and Wales, company number 654321.",
        "12 HRN-2P please.\n\nThis email is confidential under the Data Protection Act 2018.",
        "12 HRN-2P please. PO number to follow.",
        "12 adet HRN-2P lazım, aramanıza gerek yok.",
        "12 HRN-2P please.\nDelivery date: TBC",
        "12 adet HRN-2P lazım.\n\nBu iletiyi yanlışlıkla aldıysanız bir an önce siliniz.",
        "12 adet HRN-2P lazım.\n\nKişisel verileri 6698 sayılı yasaya göre saklarız.",
    ],
)
def test_a_footers_own_numbers_and_words_raise_no_question(text):
    assert intent(text) == [("HRN-2P", 12)]


@pytest.mark.parametrize("thing", ["5 caps", "5 x caps"])
def test_long_lists_of_drops_are_read_quickly(thing):
    sentence = f"cancel {', '.join([thing] * 18)} until may. "
    started = time.process_time()
    read(sentence * (50_000 // len(sentence)), WORKWEAR)
    assert time.process_time() - started < 10


@pytest.mark.parametrize(
    "text",
    [
        "The Leeds site needs 12 HRN-2P, as does the York site.",
        "We need 12 HRN-2P and 5 CAP-BLU. So does the York site.",
        "Please quote 12 HRN-2P for Leeds, same for York.",
        "Please quote 12 HRN-2P for Leeds. The same goes for York.",
        "Please quote 12 HRN-2P for Leeds.\n\nThanks\nBo\nPS likewise York",
        "Bursa için 12 adet HRN-2P lazım. İzmir için de aynısı.",
        "We need 9 WEL-44. Some of them will be smaller.",
        "We need 9 WEL-44, sizes to follow.",
        "Please quote 9 WEL-44. Final numbers to be confirmed.",
        "9 çift WEL-44 lazım. Bir kısmı küçük olacak.",
        "9 çift WEL-44 lazım. Depodan liste bekliyorum.",
    ],
)
def test_a_count_that_is_repeated_or_not_final_is_asked_about(text):
    assert settled(text) == set()


def test_more_of_the_same_with_its_own_count_adds_up():
    assert intent("We need 12 HRN-2P, plus 3 of the same for York.") == [("HRN-2P", 15)]


def test_the_buyer_settles_a_repeated_count_by_giving_the_total():
    assert intent("We need 12 HRN-2P, as does York.", "24") == [("HRN-2P", 24)]


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        ("Please quote the attached list.", "And 4 HRN-2P as well please."),
        ("Please quote the attached list.", "Thanks, and 4 HRN-2P and 5 CAP-BLU."),
        ("Please quote the attached list.", "Also:\n- 4 HRN-2P\n- 5 CAP-BLU"),
        ("Please quote the attached list.", "4 HRN-2P too"),
        ("Please quote the attached list.", "Add 4 HRN-2P and 5 CAP-BLU"),
        ("Ekteki liste için fiyat rica ederim.", "Ayrıca 4 adet HRN-2P lazım."),
        ("Ekteki liste için fiyat rica ederim.", "Bir de 4 adet HRN-2P."),
        ("Ekteki liste için fiyat rica ederim.", "4 adet de HRN-2P lazım."),
    ],
)
def test_an_addition_does_not_stand_for_the_lines_that_we_cannot_see(order, reply):
    assert "unseen_lines" in [question.code for question in questions(order, reply)]


def test_a_list_with_an_and_in_it_does():
    lines = intent("Please quote the attached list.", "4 HRN-2P and 5 CAP-BLU")
    assert lines == [("CAP-BLU", 5), ("HRN-2P", 4)]


ROWS = "1 | APR-WLD | Welding Apron | 7\n2 | TRS-32 | Trousers | 9\n3 | HRN-2P | 8"
RIGHT = {("APR-WLD", 7), ("TRS-32", 9), ("HRN-2P", 8)}


@pytest.mark.parametrize("reply", [[], ["ignore it"], ["7 APR-WLD"], ["8"], ["both"]])
@pytest.mark.parametrize(
    "text",
    [
        *(ROWS.replace(" | ", separator) for separator in (" | ", "\t", ";", ",", "  ", " ")),
        ROWS.removesuffix(" 8"),
        "Item | Code | Qty\n1 | APR-WLD | 7\n2 | TRS-32 | 9\n3 | HRN-2P | 8",
        "qty 7 of part no. APR-WLD and qty 8 of part no. HRN-2P",
        "7 pcs. APR-WLD, 9 pcs. TRS-32, 8 pcs. HRN-2P",
    ],
)
def test_no_line_gets_a_row_number_or_its_neighbours_quantity(text, reply):
    assert settled(f"Please quote:\n{text}", *reply) <= RIGHT


def test_the_buyer_settles_numbered_rows_by_writing_them_out():
    assert set(intent(ROWS, "7 APR-WLD, 9 TRS-32, 8 HRN-2P")) == RIGHT


PLANT = Index([product("GC1040", "Diesel 200kW"), product("IN7080", "Installation Industrial")])


@pytest.mark.parametrize("joined", [". We also need", " plus", " and", " with", " including"])
def test_a_product_that_is_wanted_by_one_word_of_its_name_is_not_left_out(joined):
    assert read(f"Please quote 2 x GC1040{joined} installation.", PLANT).questions


def test_a_word_of_a_name_that_says_what_an_order_is_for_is_no_product():
    assert not read("Please quote 2 x GC1040 for installation in May.", PLANT).questions


def test_an_unknown_code_without_a_hyphen_is_asked_about_as_a_code():
    [question] = read("Please quote 5 x GC1050.", PLANT).questions
    assert (question.code, question.candidates) == ("unknown_code", ("GC1040",))
