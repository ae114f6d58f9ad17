"""From a mail's bytes to its kind."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.contracts.problems import Invalid, TooLarge
from dealwright.gateway.mail.classifier import classify
from dealwright.gateway.mail.dmarc import dmarc
from dealwright.gateway.mail.markup import plain_text
from dealwright.gateway.mail.mime import parse
from dealwright.gateway.mail.reports import report_on
from tests.inbound.letters import ADA, SALES, bounce, complaint, letter, plain_bounce

OURS = "<ours@vendor.example>"


def kind(raw):
    return classify(parse(raw), [SALES]).kind


@pytest.mark.parametrize(
    ("raw", "kinds"),
    [
        (bounce(OURS), ["hard_bounce"]),
        (bounce(OURS, status="5.7.1"), ["soft_bounce"]),
        (bounce(OURS, status="5.0.0", diagnosis="550 No such user"), ["hard_bounce"]),
        (bounce(OURS, status="5.0.0", diagnosis="554 Your network is blocked"), ["soft_bounce"]),
        (bounce(OURS, status="5.0.0", diagnosis="550 5.7.1 Unknown user"), ["soft_bounce"]),
        (bounce(OURS, status="5.2.2"), ["soft_bounce"]),
        (bounce(OURS, status="4.4.1", action="delayed"), ["soft_bounce"]),
        (bounce(OURS, status="2.0.0", action="delivered"), []),
        (complaint(OURS), ["complaint"]),
        (complaint(OURS, "not-spam"), []),
    ],
)
def test_only_a_dead_address_is_a_hard_bounce(raw, kinds):
    mail = parse(raw)
    assert ([report.kind for report in classify(mail).reports], mail.reported_id) == (kinds, OURS)


@pytest.mark.parametrize(
    ("notice", "expected"),
    [
        (f"<{ADA}>:\n192.0.2.1 said: 550 5.1.1 Not here", ("hard_bounce", "5.1.1")),
        (f"  {ADA}\n    Unrouteable address", ("hard_bounce", "")),
        (f"Unknown user: {ADA.upper()}", ("hard_bounce", "")),
        (f"<{ADA}>:\nSorry, no mailbox here by that name. (#5.1.1)", ("hard_bounce", "5.1.1")),
        (f"{ADA}: 552 5.2.2 Mailbox full", ("soft_bounce", "5.2.2")),
        (f"{ADA}: 450 4.1.1 User unknown", ("soft_bounce", "4.1.1")),
        (f"{ADA}: 550 Sender address rejected: domain not found", ("soft_bounce", "")),
        (f"{ADA}: host 5.1.1.20 does not answer", ("soft_bounce", "")),
        (f"{ADA}: blocked\nlog@crm.example: 550 5.1.1 User unknown", ("soft_bounce", "")),
        ("log@crm.example: 550 5.1.1 User unknown", None),
    ],
)
def test_a_plain_bounce_is_hard_only_if_it_says_that_the_address_is_dead(notice, expected):
    mail = parse(plain_bounce(OURS, notice))
    report = report_on(ADA, classify(mail).reports)
    assert (report and (report.kind, report.status), mail.reported_id) == (expected, OURS)


def test_a_person_who_pastes_a_bounce_has_sent_none():
    assert (
        kind(plain_bounce(OURS, f"{ADA}: 550 5.1.1 User unknown", "bo@byrne.example")) == "message"
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "Auto-Replied (vacation)"},
        {"Return_Path": "<>"},
        {"Precedence": "bulk"},
        {"List_Unsubscribe": "<https://news.example/u>"},
        {"Subject": "Otomatik yanıt: Teklif"},
        {"From": "no-reply@byrne.example"},
    ],
)
def test_a_robots_mail_is_automatic_whatever_it_says(headers):
    assert kind(letter("Please remove me. What is the price?", **headers)) == "automatic"


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no"},
        {"X_Auto_Response_Suppress": "All"},
        {"Precedence": "list", "List_Post": f"<mailto:{SALES}>"},
    ],
)
def test_a_persons_mail_is_not_taken_for_a_robots(headers):
    assert kind(letter(**headers)) == "message"


WORDS = {
    "opt_out": [
        "Unsubscribe",
        "STOP.\n\nSent from my phone",
        "Not for us. Please take me off your\nmailing list.",
        "Don't contact me again, thanks.",
        "Please remove me.\nAda",
        "You really need to stop spamming me!",
        "Not interested, stop emailing.",
        "Please stop contacting our team.",
        "Stop emailing immediately.",
        "Just stop writing to us",
        "I said not to stop emailing me invoices, but now do stop emailing me.",
        "If you cannot deliver to Cork, please remove me from your list.",
        "Lütfen beni listenizden çıkarın.",
        "BİR DAHA MAİL ATMAYIN",
    ],
    "asks_for_prices": [
        "Could you quote 20 vests?",
        "Thanks! How much would 30 pairs be?",
        "Please send us your best price for boots.",
        "10 x BOOT-42",
        "40 baret için fiyat alabilir miyiz?",
    ],
    "message": [
        "Please remove me from cc, Sam takes over.",
        "Please don't remove me from your list!",
        "Remove the vests from the order.",
        "How can we stop writing routes by hand?",
        "We want to stop emailing our staff their rotas by hand.",
        "We're trying to stop emailing rotas.",
        "We need non-stop messaging for drivers.",
        "Please stop emailing Bob, I have taken over.",
        "Don't email me before Monday.",
        "Beni listenizden çıkarmayın.",
        "Yes.\n\n> Unsubscribe me\n> What is the price?",
        "Fine.\n\nIf you wish to unsubscribe, click here.",
        "Fine.\n\nIf you no longer wish to receive our mails, please unsubscribe.",
        "Fine.\n\nIf you’d like me to stop emailing you, just say so.",
        "Thanks for the quote. The price is fine.",
        "Teklifinizi aldık, teşekkürler.",
    ],
}


@pytest.mark.parametrize(("expected", "text"), [(k, t) for k, of in WORDS.items() for t in of])
def test_a_reply_is_read_by_its_own_words(expected, text):
    assert kind(letter(text, replying=OURS)) == expected


@pytest.mark.parametrize("charset", ["windows-1254", "iso-8859-9", "utf-16", "utf-8"])
def test_html_only_mail_is_read_in_its_charset(charset):
    html = "<style>p{x:1}</style><p>İyi günler,</p><blockquote>Unsubscribe me</blockquote>"
    head = f"From: Gül <{ADA}>\nContent-Type: text/html; charset={charset}\n\n"
    mail = parse(head.encode() + html.encode(charset))
    assert (mail.name, classify(mail).text) == ("Gül", "İyi günler,")


def test_paragraphs_stay_apart():
    assert plain_text("<p>10 boots</p><p>Ada<br>41400 Gebze</p>") == "10 boots\n\nAda\n41400 Gebze"


def test_a_tables_row_stays_on_one_line():
    row = "<tr>\n<td>\n<p>BOOT-42</p>\n</td><td><p><b>1</b>0&nbsp;pairs</p></td></tr>"
    layout = "<tr><td><p>Regards,</p><p>Ada</p></td></tr>"
    assert plain_text(f"<table>{row}{layout}</table>") == "BOOT-42 | 10 pairs\nRegards,\nAda"


PASS = "dmarc=pass header.from=byrne.example"


@pytest.mark.parametrize(
    ("server", "headers", "result"),
    [
        ("mx", [f"MX 1; spf=pass;\n {PASS}"], "pass"),
        ("mx", ["mx; spf=pass", f"mx; {PASS}"], "pass"),
        ("unnamed", [f"spf=pass (a; b) smtp.mailfrom=x;{PASS};compauth=pass"], "pass"),
        ("", [f"mx; {PASS}"], "none"),
        ("", [f"; {PASS}"], "none"),
        ("mx", [f"mx.other; {PASS}"], "none"),
        ("mx", ["relay; none", f"mx; {PASS}"], "none"),
        ("mx", ["mx; dmarc=pass header.from=byrne.example.other.example"], "none"),
        ("mx", [f'mx; spf=pass smtp.mailfrom="a;{PASS} "@other.example'], "none"),
        ("mx", [f"mx; spf=pass (a (b); {PASS} )"], "none"),
        ("mx", ["mx; dmarc=none", f"mx; {PASS}"], "none"),
        ("mx", ["mx; dmarc=fail", f"mx; {PASS}"], "fail"),
        ("unnamed", ["spf=none", PASS], "none"),
    ],
)
def test_only_the_receiving_servers_aligned_pass_proves_an_address(server, headers, result):
    head = "".join(f"Authentication-Results: {each}\r\n" for each in headers)
    assert dmarc(parse(head.encode() + letter()), server) == result


@pytest.mark.parametrize("sender", [f"{ADA}, b@other.example", f"{ADA}\nFrom: b@other.example"])
def test_a_mail_from_two_people_has_no_sender(sender):
    assert parse(f"From: {sender}\n\nHello".encode()).sender == ""


def test_mail_past_a_limit_is_refused():
    nested = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(99))
    wide = "Content-Type: multipart/mixed; boundary=b\n\n" + "--b\n\nx\n" * 400
    for body in (nested, wide, "\n" * 600_000):
        with pytest.raises(TooLarge):
            parse(f"From: {ADA}\n{body}".encode())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([letter(), bounce(OURS)]), st.integers(0, 400), st.binary(max_size=8))
def test_a_damaged_mail_is_read_or_refused_and_never_crashes(raw, at, noise):
    with suppress(Invalid):
        mail = parse(raw[:at] + noise + raw[at + 1 :])
        stored = [mail.sender, mail.name, mail.subject, classify(mail).text, *mail.recipients]
        assert b"\0" not in "".join(stored).encode()
