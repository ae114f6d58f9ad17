import re

import pytest

from dealwright.quoting.reader import read
from tests.quoting.test_reader import CLEARED_OUT, WORKWEAR, intent, questions

ASKED = "2 HRN-2P, 3 APR-WLD, 30 bump caps"


@pytest.mark.parametrize(
    "text",
    [
        "Please quote 1 x KNE-PAD. We no longer need the 2 x HRN-2P.",
        "Please quote 1 KNE-PAD and 2 HRN-2P. Sorry, cancel the harnesses.",
        "1 adet KNE-PAD lazım. Emniyet kemerine artık ihtiyacımız yok.",
    ],
)
def test_what_a_request_turns_down_is_not_asked_about(text):
    assert intent(text) == [("KNE-PAD", 1)]


@pytest.mark.parametrize(
    "answer",
    [
        "Drop the caps and the aprons, please.",
        "Cancel the caps, the aprons and the knee pads.",
        "We don't need the caps any more. The aprons are no longer needed.",
        "Leave the caps out. Please remove APR-WLD from the quote.",
        "We no longer need:\n- caps\n- 3 aprons",
        "Şapkayı ve önlüğü iptal edin.",
        "Şapkadan vazgeçtik. Önlüğü listeden çıkarın.",
    ],
)
def test_an_answer_can_take_back_a_line_whether_or_not_it_was_clear(answer):
    assert intent(ASKED, answer) == [("HRN-2P", 2)]


@pytest.mark.parametrize(
    "words",
    [
        "Don't cancel the aprons.",
        "Can you drop the price of the aprons?",
        "Remove the aprons' logo.",
        "Cancel the wretched aprons.",
        "Drop the aprons to 2.",
        "Cancel 1 apron.",
        "We don't need the aprons until March.",
        "If they are out of stock, cancel the aprons.",
        "Önlüğü iptal etmeyin.",
    ],
)
def test_words_that_may_not_take_a_whole_line_back_get_a_question(words):
    (question,) = questions(ASKED, f"Blue. {words}")
    assert (question.code, question.candidates) == ("unclear_quantity", ("APR-WLD",))


def test_cancelling_something_unknown_drops_no_other_line():
    assert [each.code for each in questions(ASKED, "Cancel the hats.")] == [
        "ambiguous",
        "unclear_drop",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Quote 2 CAP-BLU, 3 flux capacitors, 5 CAP-RED, 4 rubber caps, 6 caps size 11 and 7",
        "2 adet CAP-BLU, 3 adet akı kapasitörü ve 5 adet CAP-RED lazım",
    ],
)
def test_the_replies_that_the_questions_suggest_settle_them(text):
    replies = [re.findall('"(.+?)"', each.text)[-1] for each in questions(text, index=CLEARED_OUT)]
    assert intent(text, "\n".join(reversed(replies)), index=CLEARED_OUT) == [("CAP-BLU", 2)]


ORDER = "Please quote 2 HRN-2P, 3 APR-WLD and 30 CAP-BLU."
TURKISH_ORDER = "2 adet HRN-2P, 3 adet APR-WLD ve 30 adet CAP-BLU lazım."
WITHOUT_CAPS = [("APR-WLD", 3), ("HRN-2P", 2)]
ALL = [("APR-WLD", 3), ("CAP-BLU", 30), ("HRN-2P", 2)]


def in_both(english, turkish):
    return [(ORDER, each) for each in english] + [(TURKISH_ORDER, each) for each in turkish]


def threads(order, words):
    """In the request itself, and in a later mail."""
    return [f"{order}\n{words}"], [order, words]


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        [
            "Could you remove the caps from the order?",
            "Please take the caps off the quote.",
            "The caps are no longer required, thanks.",
            "Scrap the 30 blue caps.",
            "Forget about the caps.",
            "We won't need the caps after all.",
            "No caps this time.",
            "Cancel 30 x CAP-BLU",
            "Hi Sam,\nPlease delete CAP-BLU.\nThanks",
            "Caps not needed.",
        ],
        [
            "Şapkaları iptal eder misiniz?",
            "CAP-BLU iptal.",
            "Şapkalara gerek kalmadı.",
            "30 adet mavi şapkayı siparişten çıkarın.",
            "Şapkaları listeden silin lütfen.",
        ],
    ),
)
def test_a_plain_drop_of_one_whole_line_is_obeyed(order, words):
    for thread in threads(order, words):
        assert intent(*thread) == WITHOUT_CAPS


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        [
            "Cancel the last line.",
            "Cancel line 2.",
            "Sorry, cancel the hats.",
            "Cancel everything.",
            "Delete the second item.",
            "Strike the last one.",
            "Get rid of the headgear.",
            "Take the last item off.",
            "The hats aren't needed.",
            "Cancel that.",
            "Please do not include the last item.",
            "Replace the last line.",
            "We've changed our mind about the hats.",
            "We no longer need ladders.",
        ],
        [
            "Son satırı iptal edin.",
            "2. kalemi silin.",
            "Bereleri iptal edin.",
            "Sonuncuyu kaldırın.",
            "Hepsi iptal.",
        ],
    ),
)
def test_a_drop_that_names_no_line_is_asked_about(order, words):
    for thread in threads(order, words):
        assert [each.code for each in questions(*thread)] == ["unclear_drop"]
        assert intent(*thread, "ignore it" if order == ORDER else "dikkate almayın") == ALL
        assert (
            intent(*thread, "drop CAP-BLU" if order == ORDER else "CAP-BLU iptal") == WITHOUT_CAPS
        )


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        [
            "Should stock be short, drop the caps.",
            "If over budget:\n- drop the caps",
            "Over budget? Drop the caps.",
            "Drop the caps. But only if they delay delivery.",
            "We don't need the caps, just the harnesses and the aprons.",
            "Cancel everything except the caps.",
            "We can do without the caps.",
            "Don't bother with the caps.",
            "Drop the caps or the aprons.",
            "Cancel half the caps.",
            "My boss may cancel the caps.",
            "Cancel the caps?",
            "Drop the caps (tentative).",
            "Drop the caps, budget permitting.",
            "Remove the caps from last week's order.",
            "Cancel the caps. Actually no, keep them.",
            "Swap the caps for goggles.",
            "Hold the caps for now.",
            "Cancel the caps and the hats.",
            "Drop the caps and keep the rest.",
            "No more caps.",
            "Cancel the caps of Ankara.",
            "Worst case:\n- drop the caps",
            "Cancel the following:\n- caps",
            "If needed,\ndrop the caps",
        ],
        [
            "Stok yoksa şapkaları iptal edin.",
            "Bütçe aşılırsa:\n- şapkaları çıkarın",
            "Pahalı mı? Şapkaları çıkarın.",
            "10 adet şapka iptal.",
            "Şapka hariç hepsini iptal edin.",
            "Şapkaları değil önlükleri iptal edin.",
            "Şapkanın logosunu çıkarın.",
            "Şapkaları göndermeyin.",
            "Şapka istemiyoruz, sadece kemer ve önlük.",
            "Gerekirse şapkaları çıkarın.",
            "Şapka iptal mi?",
        ],
    ),
)
def test_any_other_drop_removes_nothing_and_asks_about_the_line(order, words):
    for thread in threads(order, words):
        reading = read(thread[-1], WORKWEAR, thread[:-1])
        asked = {sku for each in reading.questions for sku in each.candidates}
        assert "CAP-BLU" in asked
        assert asked | {line.sku for line in reading.lines} >= {sku for sku, _ in ALL}


@pytest.mark.parametrize(
    ("thread", "asked"),
    [
        (["10 CAP-BLU and 10 CAP-ORG. Cancel 10 caps."], {"CAP-BLU", "CAP-ORG"}),
        ([ORDER, "Cancel the orange caps."], {"CAP-ORG"}),
        ([ORDER, "Cancel 3 boxes of aprons."], {"APR-WLD"}),
        ([ORDER, "Don't cancel the caps.", "Never mind."], {"CAP-BLU"}),
        (
            [ASKED, "2 HRN-2P ve 3 APR-WLD, şapka iptal. Önlüğe gerek kalmadı."],
            {"HRN-2P", "CAP-BLU", "CAP-ORG"},
        ),
    ],
)
def test_a_drop_that_may_mean_other_lines_is_asked_about(thread, asked):
    assert {sku for each in questions(*thread) for sku in each.candidates} == asked


def test_each_bullet_under_a_drop_is_judged_on_its_own():
    thread = ORDER, "Cancel:\n- caps\n- the last line"
    assert [each.code for each in questions(*thread)] == ["unclear_drop"]
    assert intent(*thread, "ignore it") == WITHOUT_CAPS


def test_what_is_wanted_in_place_of_a_product_is_quoted():
    text = "Please quote 2 HRN-2P. We don't need aprons, just 5 KNE-PAD and 4 CAP-BLU."
    assert intent(text) == [("CAP-BLU", 4), ("HRN-2P", 2), ("KNE-PAD", 5)]


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(["Drop me a line when it is ready."], ["Teklifinizi çıkarır mısınız?"]),
)
def test_an_everyday_phrase_with_a_drop_word_takes_nothing_back(order, words):
    assert intent(f"{order} {words}") == ALL


@pytest.mark.parametrize(
    ("order", "words"),
    [
        *in_both(
            [
                "Remove the caps as we still have plenty.",
                "Leave the caps off, we don't need them.",
                "We have enough, so drop the caps.",
                "Skip the caps. We found some in a cupboard.",
            ],
            ["Depoda var, şapkaları çıkarın.", "Şapkaları iptal edin, onlara gerek kalmadı."],
        ),
        ("Please quote:\n2 HRN-2P\n3 APR-WLD\n30 CAP-BLU\n", "Actually, drop the caps."),
        ("Could you price 2 HRN-2P, 3 APR-WLD and 30 CAP-BLU?", "Sorry, drop the caps."),
    ],
)
def test_a_drop_may_give_a_reason_or_follow_a_list_or_a_polite_request(order, words):
    assert intent(f"{order}\n{words}") == WITHOUT_CAPS


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        [
            "Drop the caps, we have to check first.",
            "Drop the caps, we have ladders instead.",
            "Drop the caps, we have 10 already.",
            "Drop the caps, we have not decided.",
            "Drop the caps, we found cheaper harnesses.",
            "Drop the price of the caps, we found them cheaper.",
        ],
        ["Şapkaları çıkarın, depoda varsa.", "Şapkaları çıkarmayın, depoda var."],
    ),
)
def test_a_reason_that_may_change_the_drop_is_asked_about(order, words):
    assert ("CAP-BLU",) in [each.candidates for each in questions(f"{order} {words}")]


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(["Are they in stock? No need for gloves."], ["Bu defa eldiven istemiyoruz."]),
)
def test_turning_down_what_was_never_asked_for_changes_nothing(order, words):
    assert intent(f"{order} {words}") == ALL
