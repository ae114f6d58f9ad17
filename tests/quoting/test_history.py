import pytest

from dealwright.contracts.history import new_text


@pytest.mark.parametrize(
    "history",
    [
        "> 80 helmets\n> at 10% off",
        "On Tue, 3 Nov 2026 at 15:02, Ada <ada@shop.example> wrote:\n80 helmets",
        "On Tue, 3 Nov 2026 at 15:02, Ada <\nada@shop.example> wrote:\n> 80 helmets",
        "-----Original Message-----\nFrom: Ada\n\n80 helmets",
        "________________\nFrom: Ada <ada@shop.example>\nSent: 3 November 2026\n\n80 helmets",
        "*From:* Ada\n*To:* Bo\n*Subject:* Quote\n\n80 helmets",
        "Ada <ada@shop.example>, 3 Kas 2026 Sal, 15:02 tarihinde şunu yazdı:\n80 baret",
        "Ada <ada@shop.example>, 3 Kas 2026 Sal, 15:02\ntarihinde şunu yazdı:\n80 baret",
        "Ada <ada@shop.example> şunları yazdı (3 Kas 2026 15:02):\n80 baret",
        "3.11.2026 15:02 tarihinde Ada yazdı:\n80 baret",
        "Kimden: Ada\nGönderildi: 3 Kasım 2026\n\n80 baret",
        "-------- Orijinal mesaj --------\n80 baret",
        '03.11.2026, 15:02, "Ada" <ada@shop.example>:\n80 baret',
    ],
)
def test_history_is_cut_and_the_sign_off_is_kept(history):
    mail = f"Twelve, please.\n\nBo\n\n{history}".replace("\n", "\r\n")
    assert new_text(mail) == "Twelve, please.\n\nBo"


@pytest.mark.parametrize(
    "text",
    [
        "On the form I wrote:\n12 helmets",
        "From: our Leeds depot\nTo: the Hull site\n12 helmets",
        "Şefimiz şunu yazdı:\n12 baret",
        "---------- Forwarded message ---------\n12 helmets",
    ],
)
def test_a_persons_own_words_are_not_taken_for_history(text):
    assert new_text(text) == text


def test_a_sentence_just_above_an_attribution_is_kept():
    mail = "On 5 May 2027 we need 12.\nOn 3 Nov 2026, Ada wrote:\n> How many?"
    assert new_text(mail) == "On 5 May 2027 we need 12."


def test_answers_between_quoted_lines_are_kept():
    mail = "On 3 Nov 2026, Ada wrote:\n> Which size?\nLarge\n> How many?\n12"
    assert new_text(mail) == "Large\n12"
