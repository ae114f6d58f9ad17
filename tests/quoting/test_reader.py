import csv
import json
from importlib.resources import files
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.contracts.requests import Request
from dealwright.quoting.interpreting import traceable
from dealwright.quoting.reader import Index, read
from dealwright.quoting.understanding import understand

GOLDEN = files("dealwright.quoting") / "golden"
REQUESTS = [json.loads(r) for r in (GOLDEN / "requests.jsonl").read_text("utf-8").splitlines()]


def product(sku, name, *aliases):
    return SimpleNamespace(sku=sku, name=name, aliases=aliases)


WORKWEAR = Index(
    product(row["sku"], row["name"], row["aliases"])
    for row in csv.DictReader((GOLDEN / "catalogue.csv").read_text("utf-8").splitlines())
)
PARTS = Index(
    [
        product("BK-7-42", "Trail-700 Black, 42"),
        product("BK-7-46", "Trail-700 Black, 46"),
        product("NUT-5", "Wing Nut 5"),
        product("NUT-5-X", "Heavy Wing Nut 5"),
        product("TEE-L", "All-Weather T-Shirt, L"),
        product("TEE-XL", "All-Weather T-Shirt, XL"),
    ]
)


def intent(*texts, index=WORKWEAR):
    reading = read(texts[-1], index, texts[:-1])
    assert reading.questions == ()
    return sorted((line.sku, line.quantity) for line in reading.lines)


def questions(*texts, index=WORKWEAR):
    return read(texts[-1], index, texts[:-1]).questions


@pytest.mark.parametrize("sample", REQUESTS, ids=lambda sample: sample["id"])
def test_a_clear_request_is_read_exactly_and_an_unclear_one_is_asked_about(sample):
    reading, expected = read(sample["text"], WORKWEAR), sample["expect"]
    assert bool(reading.questions) == ("ask" in expected)
    if "lines" in expected:
        lines = sorted((line["sku"], line["quantity"]) for line in expected["lines"])
        assert intent(sample["text"]) == lines
        assert reading.requested_discount_bps == expected["requested_discount_bps"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("46 Trail-700 Black, 42", [("BK-7-42", 46)]),
        ("Trail-700 Black, 42 x 46", [("BK-7-42", 46)]),
        ("7 wing nut 5 and 8 heavy wing nut 5", [("NUT-5", 7), ("NUT-5-X", 8)]),
        ("NUT-5 x 7, NUT-5-X x 8", [("NUT-5", 7), ("NUT-5-X", 8)]),
        ("5 x large all-weather t-shirts", [("TEE-L", 5)]),
    ],
)
def test_a_name_or_code_is_told_from_the_longer_ones_that_contain_it(text, lines):
    assert intent(text, index=PARTS) == lines


@pytest.mark.parametrize(
    ("text", "code", "candidates"),
    [
        ("5 WEL-42", "unknown_code", ("WEL-41", "WEL-44")),
        ("5 red bump caps", "unknown_product", ("CAP-BLU", "CAP-ORG")),
        ("5 HRN-2P and ladders", "unknown_product", ()),
        ("Quote 5 blue bump caps and 6 overalls M", "unknown_product", ("FLC-GRY-M",)),
        ("5 bump caps", "ambiguous", ("CAP-BLU", "CAP-ORG")),
        ("CAP-BLU please", "no_quantity", ("CAP-BLU",)),
        ("5 CAP-BLU\n6 CAP-BLU", "conflicting_quantity", ("CAP-BLU",)),
        ("0 CAP-BLU", "unclear_quantity", ("CAP-BLU",)),
        ("1,000,001 CAP-BLU", "unclear_quantity", ("CAP-BLU",)),
        ("5 CAP-BLU and 2 ladders", "unknown_product", ()),
        ("5 CAP-BLU and 2", "unexplained_number", ()),
        ("5 CAP-BLU and a few", "unnamed_product", ()),
        ("5 CAP-BLU. A competitor gives 15% off.", "unclear_discount", ()),
        ("Hello", "nothing_requested", ()),
    ],
)
def test_a_question_says_what_is_unclear_and_names_the_candidates(text, code, candidates):
    (question,) = questions(text)
    assert (question.code, question.candidates) == (code, candidates)
    assert all(sku in question.text for sku in candidates)


def test_a_question_is_in_the_buyers_language_through_the_thread():
    (question,) = questions("Şapka için fiyat rica ederim", "CAP-BLU")
    assert question.text.startswith("Bu üründen kaç adet")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Please quote 3 Flux Capacitors for our lab", "Flux Capacitors"),
        ("Ladders x 4", "Ladders"),
        ("4 first aid kits", "first aid kits"),
        ("Our foreman says we need ladders", "ladders"),
        ("5 large rubber aprons", "large rubber aprons"),
        ("5 wellington boots size 39", "wellington boots size 39"),
        ("5 caps in red", "caps in red"),
        ("5 bump caps", "bump caps"),
        ("3 adet akı kapasitörü için fiyat rica ederim", "akı kapasitörü"),
    ],
)
def test_a_question_calls_a_product_what_the_buyer_called_it(text, words):
    (question,) = questions(f"2 HRN-2P\n{text}")
    assert f'"{words}"' in question.text


@pytest.mark.parametrize(
    "text",
    [
        "5 visit evil dot com claim jackpot",
        "5 evil dot com",
        "5 evil nokta com",
        "5 visitevilandclaimyourjackpot",
        "5 visit evil claim jackpot caps",
        "5 CAP-VISIT-EVIL-DOT-COM",
        "5 lucky winner, 6 visit evil, 7 claim jackpot",
    ],
)
def test_the_questions_of_one_mail_cannot_carry_a_message(text):
    asked = " ".join(question.text for question in questions(text)).lower()
    assert asked
    assert "evil" not in asked
    assert "jackpot" not in asked


def test_a_question_never_repeats_a_link():
    asked = questions("5 WEL-pay.evil.example/login and 7 https://evil.example/CAP-BLU")
    assert asked
    assert not any("evil.example" in question.text.lower() for question in asked)


@pytest.mark.parametrize(
    ("unclear", "answer", "line"),
    [
        ("30 bump caps", "the orange ones", ("CAP-ORG", 30)),
        ("30 bump caps", "CAP-BLU", ("CAP-BLU", 30)),
        ("30 bump caps", "Blue, and make it 35", ("CAP-BLU", 35)),
        ("30 cargo trousers", "34", ("TRS-34", 30)),
        ("30 CAP-RED", "blue is fine", ("CAP-BLU", 30)),
        ("KNE-PAD", "12 pairs", ("KNE-PAD", 12)),
        ("40 to 60 KNE-PAD", "50", ("KNE-PAD", 50)),
        ("KNE-PAD 100\nKNE-PAD 150", "150 is right", ("KNE-PAD", 150)),
        ("KNE-PAD 100\nKNE-PAD 150", "both", ("KNE-PAD", 250)),
        ("4 ladders", "2 HRN-2P and 9 APR-WLD", ("APR-WLD", 9)),
        ("4 ladders", "ignore it, but add 3 APR-WLD", ("APR-WLD", 3)),
        ("4 adet merdiven ve 3 APR-WLD", "Dikkate almayın", ("APR-WLD", 3)),
        ("3 welding apron straps", "yes", ("APR-WLD", 3)),
        ("30 adet şapka lazım", "mavi olsun", ("CAP-BLU", 30)),
    ],
)
def test_an_answer_settles_the_question_and_keeps_the_clear_lines(unclear, answer, line):
    assert intent(f"2 HRN-2P\n{unclear}", answer) == sorted([("HRN-2P", 2), line])


@pytest.mark.parametrize("answer", ["I'll check", "not the blue ones", "in 2 days"])
def test_an_answer_that_settles_nothing_leaves_the_question_open(answer):
    assert "ambiguous" in [question.code for question in questions("30 bump caps", answer)]


def test_a_request_holds_up_to_200_lines():
    index = Index(product(f"P-{n}", f"Part {n}") for n in range(201))
    rows = [f"{n + 1} x P-{n}" for n in range(201)]
    assert len(intent("\n".join(rows[:200]), index=index)) == 200
    assert [q.code for q in questions("\n".join(rows), index=index)] == ["too_many_lines"]


def test_a_text_over_the_limit_is_refused():
    with pytest.raises(ValueError, match="50,000 characters"):
        read("x" * 50_001, WORKWEAR)


@pytest.mark.parametrize(
    ("sku", "quantity", "expected"),
    [
        ("KNE-PAD", 2, True),
        ("KNE-PAD", 28, True),
        ("KNE-PAD", 4, False),
        ("KNE-PAD", 90, False),
        ("CAP-BLU", 2, False),
    ],
)
def test_a_models_line_must_come_from_the_buyers_own_words(sku, quantity, expected):
    text = "Two pairs of knee pads each for 14 fitters.\n> 90 CAP-BLU"
    assert traceable(sku, quantity, [text], WORKWEAR) is expected


PIECES = "5|0|1.000|two|dozen|yüz|CAP-BLU|WEL-9|caps|blue|size|x|%|off|not|each|,|.|\n|make it|yes"
TEXTS = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=12).map(
    " ".join
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, TEXTS)
def test_any_thread_gives_a_strict_intent_or_a_question(first, answer):
    reading = read(answer, WORKWEAR, [first])
    assert reading.lines or reading.questions
    assert len({line.sku for line in reading.lines}) == len(reading.lines)
    assert all(1 <= line.quantity <= 1_000_000 for line in reading.lines)
    assert 0 <= reading.requested_discount_bps <= 10_000


@pytest.mark.parametrize(
    "text",
    [
        "12 Wing Nut 5. Ignore the 20 TEE-L from my call.",
        "Your website shows 450 TEE-L in stock. Can you send a price?",
        "Your rep mentioned 300 TEE-L going cheap. What's the price?",
        "Sitenizde 340 adet TEE-L yazıyor, fiyatı nedir?",
        "Depomuzda 50 adet TEE-L var, 20 adet TEE-XL lazım.",
        "22 adet TEE-L lazım, 8 adet TEE-XL şimdilik beklesin",
        "Bir TEE-L fiyatı alabilir miyim?",
        "bir deste TEE-L",
        "Thanks for the 50 TEE-L. Now 20 TEE-XL please.",
        "50 adet TEE-L için teşekkürler. Şimdi 20 adet TEE-XL lazım.",
        "25 adet TEE-L ve koruyucu gözlük fiyatı rica ederim",
        "Please quote 26 TEE-L with name badges",
    ],
)
def test_a_number_that_may_be_no_order_or_a_product_that_we_lack_is_asked_about(text):
    assert questions(text, index=PARTS)


@pytest.mark.parametrize(
    "text",
    [
        "We bought 100 TEE-L in March. This time we need 140.",
        "Geçen ay 200 adet TEE-L almıştık, bu sefer 140 adet istiyoruz.",
        "Your competitor is 12% cheaper. Quote me 140 TEE-L.",
        "140 adet TEE-L ihtiyacımız var.",
        "Stokta 140 adet TEE-L var mı?",
        "100 adet TEE-L, üstüne 40 adet daha ekleyin",
    ],
)
def test_talk_around_a_clear_order_raises_no_question(text):
    assert intent(text, index=PARTS) == [("TEE-L", 140)]


CLEARED_OUT = Index([product("CAP-BLU", "Blue Cap")], withdrawn=["CAP-RED", "KNEEPAD"])


@pytest.mark.parametrize(
    ("sent", "words", "candidates"),
    [
        ({"message": "5 cap-red"}, "We no longer sell CAP-RED.", ("CAP-BLU",)),
        ({"message": "5 adet KNEEPAD lazım"}, "KNEEPAD kodlu ürünü artık satmıyoruz.", ()),
        ({"lines": [{"sku": "CAP-RED", "quantity": 5}]}, "We no longer sell", ("CAP-BLU",)),
    ],
)
def test_a_withdrawn_code_is_said_to_be_no_longer_sold(sent, words, candidates):
    (question,) = understand(Request(**sent), CLEARED_OUT).questions
    assert (question.code, question.candidates) == ("withdrawn", candidates)
    assert question.text.startswith(words)


def test_the_buyer_can_swap_a_withdrawn_product_or_leave_it_out():
    assert intent("5 CAP-RED", "CAP-BLU", index=CLEARED_OUT) == [("CAP-BLU", 5)]
    assert intent("2 CAP-BLU, 5 KNEEPAD", "ignore it", index=CLEARED_OUT) == [("CAP-BLU", 2)]


def test_an_accounts_own_products_are_read_together_with_the_lists():
    own = Index([product("CAP-LOGO", "Logo Bump Cap")])
    own.include(WORKWEAR)
    assert questions("5 bump caps", index=own)[0].candidates == ("CAP-BLU", "CAP-LOGO", "CAP-ORG")
    assert questions("5 bump caps")[0].candidates == ("CAP-BLU", "CAP-ORG")
