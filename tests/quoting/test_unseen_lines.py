import pytest

from tests.quoting.test_dropping import ALL, in_both
from tests.quoting.test_reader import intent, questions

REPEAT = "The same as last month, plus 6 welding aprons."


def codes(*texts):
    return [question.code for question in questions(*texts)]


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        [
            "Plus our usual order.",
            "And everything we had in March.",
            "Also the same as in January.",
            "And the items on quote Q-1234.",
            "The rest is in the attached file.",
            "Thanks\nBo\nPS the rest is attached",
        ],
        [
            "Geçen seferkinin aynısı da olsun.",
            "Her zamankinden de gönderin.",
            "Son siparişimizi tekrarlayın.",
            "Kalanı ekte.",
        ],
    ),
)
def test_an_earlier_order_or_an_attachment_gets_its_own_question(order, words):
    assert codes(f"{order}\n{words}") == ["unseen_lines"]


@pytest.mark.parametrize("answer", ["6", "6 APR-WLD", "6 APR-WLD, and add 4 HRN-2P"])
def test_an_answer_to_another_question_leaves_it_open(answer):
    assert codes(REPEAT, answer) == ["unseen_lines"]


def test_a_product_that_may_stand_in_for_an_unknown_one_leaves_it_open():
    assert "unseen_lines" in codes("See attached. Also 4 ladders.", "4 HRN-2P")


def test_the_buyer_answers_by_listing_the_lines_or_dismissing_them():
    assert intent(REPEAT, "6", "4 HRN-2P") == [("APR-WLD", 6), ("HRN-2P", 4)]
    assert intent(REPEAT, "6", "ignore it") == [("APR-WLD", 6)]


@pytest.mark.parametrize(
    ("order", "words"),
    in_both(
        ["Delivery address same as last time.", "Thanks for the last order."],
        ["Son siparişimiz için teşekkürler."],
    ),
)
def test_the_past_can_be_mentioned_without_asking_for_it(order, words):
    assert intent(f"{order} {words}") == ALL
