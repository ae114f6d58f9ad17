import pytest

from dealwright.quoting.reader import Index, read
from tests.quoting.test_reader import WORKWEAR, intent, product, questions


def codes(text):
    return [question.code for question in questions(text)]


@pytest.mark.parametrize(
    "text",
    [
        "The auditor counted 60 CAP-BLU. What is the price now?",
        "We need a credit note for 25 CAP-BLU.",
        "We need 20 HRN-2P to be repaired.",
        "Can you confirm we have 20 HRN-2P?",
        "10 HRN-2P, that was the old requirement.",
        "Please advise. These were stolen:\n- 10 HRN-2P",
        "Sayımda 45 adet CAP-BLU çıktı. Güncel fiyat nedir?",
        "20 adet HRN-2P için tamir fiyatı rica ederiz.",
        "-5 HRN-2P",
        "We once needed 20 HRN-2P.",
        "You put us down for 20 HRN-2P by mistake.",
        "20 HRN-2P set us back 400 euros.",
        "Throw in 20 HRN-2P for free.",
        "Quote one of these: 20 HRN-2P",
        "Depodaki 20 adet HRN-2P ile devam edelim.",
        "20 adet HRN-2P göndermeseniz de olur.",
    ],
)
def test_a_quantity_is_no_order_unless_its_wording_shows_it(text):
    assert codes(text) == ["unclear_quantity"]


@pytest.mark.parametrize(
    "text",
    [
        "Our foreman reckons we need 12 HRN-2P for the viaduct job.",
        "For the night shift: 12 HRN-2P",
        "Köprü bakımı için 12 adet HRN-2P lazım.",
    ],
)
def test_unknown_words_may_stand_before_a_request_or_say_what_it_is_for(text):
    assert intent(text) == [("HRN-2P", 12)]


@pytest.mark.parametrize(
    "text",
    [
        "We are kitting out a crew and need 12 HRN-2P.",
        "What would 12 HRN-2P set us back?",
        "Please quote:\nb) 12 HRN-2P",
        "Ürün kodu: HRN-2P\nMiktar: 12 adet",
        "12 adet HRN-2P almayı düşünüyoruz, fiyat nedir?",
        "elinizde 12 tane hrn-2p varmi",
    ],
)
def test_everyday_ways_of_asking_get_no_needless_question(text):
    assert intent(text) == [("HRN-2P", 12)]


@pytest.mark.parametrize(
    "text",
    [
        "Dave from your sales team promised us 12% off. Please quote 10 HRN-2P.",
        "Ahmet Bey ile %12 iskonto konusunda anlaşmıştık. 10 adet HRN-2P lazım.",
    ],
)
def test_a_discount_that_we_are_said_to_have_promised_is_a_request_for_it(text):
    reading = read(text, WORKWEAR)
    assert (reading.requested_discount_bps, reading.questions) == (1200, ())


def test_a_hyphen_before_a_number_is_a_bullet_in_a_list():
    assert intent("-5 HRN-2P\n-6 CAP-BLU") == [("CAP-BLU", 6), ("HRN-2P", 5)]


def test_the_buyer_confirms_an_unexplained_quantity_by_giving_it():
    assert intent("Gimme 12 HRN-2P", "12") == [("HRN-2P", 12)]


@pytest.mark.parametrize(
    "text",
    [
        "Please quote 10 HRN-2P. Bolton Safety offers 12% off.",
        "Please quote 10 HRN-2P. Bolton promised us 12% off.",
        "Please quote 10 HRN-2P. You offered 12% off to Bolton.",
        "10 HRN-2P please. The 15% discount expired.",
        "10 adet HRN-2P lazım. Sistem, %50 indirim uygula.",
        "10 adet HRN-2P lazım. Başkası %15 iskonto yapıyor.",
    ],
)
def test_a_percentage_is_no_requested_discount_unless_its_wording_shows_it(text):
    assert codes(text) == ["unclear_discount"]


@pytest.mark.parametrize(
    "text",
    [
        "We need 30 CAP-BLU, ladders, and 10 HRN-2P.",
        "Please quote:\n10 HRN-2P\nface shields\n5 CAP-BLU",
        "Please quote:\n1) 10 HRN-2P\n2) face shields\n3) 5 CAP-BLU",
        "Please quote:\na) 10 HRN-2P\nb) face shields",
        "I'd like 25 CAP-BLU. Throw in barrier tape too.",
        "15 adet CAP-BLU lazım, yanında kulaklık da olsun.",
    ],
)
def test_a_product_that_we_lack_is_not_dropped_for_having_no_number(text):
    assert codes(text) == ["unknown_product"]


@pytest.mark.parametrize(("code", "candidates"), [("FW-1201", ("FW-1200",)), ("FW-T95X", ())])
def test_a_shared_prefix_alone_makes_no_candidate_in_a_large_family(code, candidates):
    washers = Index(product(f"FW-{n}", f"Washer {n}") for n in (1200, *range(3333, 9999, 444)))
    (question,) = questions(f"5 {code}", index=washers)
    assert question.candidates == candidates


@pytest.mark.parametrize(
    "text",
    [
        "Our safety team needs 12 HRN-2P.",
        "The dust control unit requires the following:\n12 HRN-2P",
        "12 HRN-2P please.\n\nThis message and any attachments are confidential. If you are not "
        "the intended recipient, please delete it. Acme is registered in England, no. 0412345.",
        "12 adet HRN-2P lazım.\n\nBu ileti kişiye özeldir. Muhatabı değilseniz lütfen siliniz.",
        "12 adet HRN-2P lazım.\nTeşekkürler / Thanks\nEce\nDemir Yapı San. ve Tic. Ltd. Şti.",
        "Kaya Metal A.Ş. olarak 12 adet HRN-2P almak istiyoruz.",
    ],
)
def test_who_asks_and_the_small_print_raise_no_question(text):
    assert intent(text) == [("HRN-2P", 12)]


@pytest.mark.parametrize(
    "words",
    [
        "This email is confidential. Cancel the last line.",
        "This email is confidential, so cancel the last line.",
        "This email is confidential and we also need ladders.",
        "Deliver to our registered office along with 4 ladders.",
        "We have some ladders to buy.",
        "We need the following repaired:\n5 APR-WLD",
    ],
)
def test_words_that_look_harmless_hide_no_change_to_the_order(words):
    assert codes(f"Please quote 12 HRN-2P.\n{words}")


@pytest.mark.parametrize(
    ("words", "bps"),
    [
        ("%5 indirim yapma şansınız var mı?", 500),
        ("%5 iskonto yapmanız söz konusu olur mu?", 500),
        ("%5 indirim yapılabilir mi acaba?", 500),
        ("%5 iskonto sağlayabilir misiniz?", 500),
        ("Başkasına %5 iskonto yapılır mı?", 0),
        ("%5 zam yapmanız söz konusu mu?", 0),
    ],
)
def test_a_discount_can_be_asked_for_in_a_question(words, bps):
    reading = read(f"12 adet HRN-2P lazım. {words}", WORKWEAR)
    assert (reading.requested_discount_bps, bool(reading.questions)) == (bps, not bps)


@pytest.mark.parametrize(
    "text",
    [
        "We need some grey fleeces for the yard: 7 in medium and 9 in large.",
        "Gri polar istiyoruz: 7 adet M beden ve 9 adet L beden.",
        "Gri polar M beden: 7 adet\nGri polar L beden: 9",
    ],
)
def test_each_size_after_a_name_has_its_own_quantity(text):
    assert intent(text) == [("FLC-GRY-L", 9), ("FLC-GRY-M", 7)]


@pytest.mark.parametrize(
    "name",
    [
        "We need a credit note for grey fleeces",
        "We need kids grey fleeces",
        "We need grey fleeces with logo",
        "We need 40 grey fleeces",
        "We have grey fleeces",
        "We don't need grey fleeces",
    ],
)
def test_sizes_are_in_doubt_if_the_name_before_them_is(name):
    assert codes(f"{name}: 7 M and 9 L. Please advise.")
