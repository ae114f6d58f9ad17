import re

import pytest

from tests.quoting.test_reader import CLEARED_OUT, intent, questions

ASKED = "2 HRN-2P, 3 APR-WLD, 30 bump caps"


@pytest.mark.parametrize(
    "text",
    [
        "Please quote 1 x KNE-PAD. We no longer need the 2 x HRN-2P.",
        "Please quote 1 KNE-PAD and 2 HRN-2P. Sorry, cancel the harnesses.",
        "Please quote 1 KNE-PAD. We no longer need ladders.",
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
        "2 HRN-2P ve 3 APR-WLD, şapka iptal. Önlüğe gerek kalmadı.",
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
        "unknown_product",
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
