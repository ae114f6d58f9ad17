"""What a mail does, posted to the API."""

import pytest

from dealwright.contracts.suppression import suppression
from dealwright.gateway import threads
from dealwright.gateway.mail.receiving import MAX_ANSWERS_A_DAY
from dealwright.gateway.mail.routing import MAX_QUESTIONS_IN_A_ROW
from tests.inbound.letters import QUOTES, SALES, bounce, complaint, letter, passed, plain_bounce
from tests.quotes.samples import customer, quote_of, reasons
from tests.stack import address, eventually


async def post(team, raw):
    return await team.ok("POST", "/v1/mail", "submitter", content=raw)


async def run_of(team, raw):
    return await team.until((await post(team, raw))["run"])


async def answered(shop, email=None):
    run = await shop.until(await shop.lead(email=email or address()))
    assert run["outcome"] == "sent", run["review"]
    return run["request"]["email"], run["message_id"], run


async def suppressed(team, email):
    context = team.stack.context("gateway")
    stream = suppression(context.signer.person(team.tenant, email))
    return [each.event.cause for each in await context.log.load(team.tenant, stream)]


async def test_a_reply_joins_its_thread_once_and_comes_to_the_inbox(shop):
    email, sent, lead = await answered(shop)
    raw = letter("Tuesday suits us.\n\n> Would this week suit you?", email, replying=sent)
    reply = await run_of(shop, raw)

    assert (reply["thread"], reply["attention"]) == (lead["id"], "reply")
    assert reply["request"]["message"] == "Tuesday suits us."
    assert await post(shop, raw) == {"kind": "reply", "run": reply["id"]}


async def test_a_reply_cancels_the_follow_up_that_waits_for_review(shop):
    team = await shop.stack.team()
    soon = "{count: 2, days_apart: 0.000001}"
    hours = "{between: [0, 24], weekdays_only: false}"
    await team.policy(f"playbook: {{follow_ups: {soon}, sending_hours: {hours}}}")
    email = address()
    lead = await team.until(await team.lead(email=email))
    await team.review(lead["id"], "approve")

    async def follow_ups():
        return (await team.ok("GET", f"/v1/threads/{lead['id']}"))[1:]

    [follow_up] = await eventually(follow_ups)
    await team.until(follow_up["id"])
    await post(team, letter("Not now.", email, replying=(await team.run(lead["id"]))["message_id"]))
    assert (await team.run(follow_up["id"]))["outcome"] == "cancelled"


@pytest.mark.parametrize(
    ("subject", "disagrees"),
    [
        ("Fwd: Acme order for 80 BOOT-42", True),
        ("Quote for 10 x BOOT-42", False),
        ("RFQ 4471", False),
    ],
)
async def test_a_subject_with_other_lines_than_the_text_needs_a_review(shop, subject, disagrees):
    run = await run_of(
        shop, letter("Please quote 10 x BOOT-42.", address(), QUOTES, Subject=subject)
    )
    assert quote_of(run)["lines"][0]["quantity"] == 10
    assert "subject_disagrees" in reasons(run) if disagrees else run["outcome"] == "sent"


async def test_an_auto_reply_does_nothing(shop):
    email, sent, lead = await answered(shop)
    raw = letter(
        "Away. Please quote my deputy.", email, replying=sent, Auto_Submitted="auto-replied"
    )
    assert await post(shop, raw) == {"kind": "automatic", "run": None}
    assert len(await shop.ok("GET", f"/v1/threads/{lead['id']}")) == 1


async def test_a_bounce_counts_only_for_a_mail_that_was_sent_to_that_address(shop):
    email, sent, lead = await answered(shop)
    forged = sent.replace(lead["id"], lead["id"][::-1])
    for raw in (bounce(forged, email), bounce(sent, "log@bcc.crm.example")):
        assert (await post(shop, raw))["kind"] == "ignored"
    assert (await post(await shop.stack.team(), bounce(sent, email)))["kind"] == "ignored"
    assert (await post(shop, bounce(sent, email, "4.2.2", "delayed")))["kind"] == "soft_bounce"
    assert await suppressed(shop, email) == []

    for _ in range(2):
        assert await post(shop, bounce(sent, email)) == {"kind": "hard_bounce", "run": lead["id"]}
    assert await suppressed(shop, email) == ["bounced"]
    reports = [e["data"] for e in await shop.events(lead["id"]) if e["name"] == "mail.reported"]
    assert [report["status"] for report in reports] == ["4.2.2", "5.1.1"]


async def test_a_bounce_in_plain_text_suppresses_a_dead_address(shop):
    email, sent, lead = await answered(shop)
    notice = f"<{email}>:\nRemote host said: 550 5.1.1 User unknown"
    assert (await post(shop, plain_bounce("<another@x.example>", notice)))["kind"] == "ignored"
    assert await post(shop, plain_bounce(sent, notice)) == {
        "kind": "hard_bounce",
        "run": lead["id"],
    }
    assert await suppressed(shop, email) == ["bounced"]


async def test_a_reply_to_a_full_thread_comes_to_the_inbox_and_is_obeyed(shop, monkeypatch):
    monkeypatch.setattr(threads, "MAX_RUNS", 1)
    email, sent, lead = await answered(shop)
    reply = await run_of(shop, letter("Please quote 10 x BOOT-42.", email, replying=sent))
    assert (reply["line"], reply["thread"]) == ("reply", reply["id"])
    assert lead["id"] in reply["request"]["properties"]["note"]
    await post(shop, letter("Remove me.", email, replying=sent))
    assert await suppressed(shop, email) == ["unsubscribed"]


async def test_a_complaint_suppresses_whoever_got_the_mail(shop):
    email, sent, _ = await answered(shop)
    await post(shop, complaint(sent))
    assert await suppressed(shop, email) == ["complained"]


@pytest.mark.parametrize("mode", ["shadow", "stopped"])
async def test_remove_me_is_honoured_in_every_mode(shop, mode):
    team, email = await shop.stack.team(), address()
    lead = await team.until(await team.lead(email=email))
    await team.review(lead["id"], "approve")
    sent = (await team.until(lead["id"], "done"))["message_id"]
    await team.mode(mode)
    assert (await post(team, letter("Remove me.", email, replying=sent)))["kind"] == "opt_out"
    assert await suppressed(team, email) == ["unsubscribed"]


async def test_an_answer_to_a_question_continues_the_quote(shop):
    email = address()
    asked = await run_of(shop, letter("10 x BOOT-42 and some VEST-L", email, QUOTES))
    assert (asked["proposal"]["kind"], asked["outcome"]) == ("question", "sent")

    colleague = await run_of(shop, letter("99", address(), replying=asked["message_id"]))
    quoted = await run_of(shop, letter("25", email, replying=asked["message_id"]))
    assert (colleague["line"], quoted["thread"]) == ("reply", asked["id"])
    assert [line["quantity"] for line in quote_of(quoted)["lines"]] == [10, 25]

    haggle = letter("Could you quote 20 instead?", email, replying=quoted["message_id"])
    assert (await post(shop, haggle))["kind"] == "reply"


async def test_new_mail_is_answered_at_its_from_address_alone(shop, mail_to):
    email, other = address(), address()
    run = await run_of(shop, letter(sender=email, Reply_To=other, Cc=other))
    assert (run["line"], run["outcome"]) == ("lead", "sent")
    assert (len(await mail_to(email)), await mail_to(other)) == (1, [])


async def test_mail_that_is_not_for_sales_or_is_our_own_is_left_alone(shop):
    for raw in (letter(to="sam@vendor.example"), letter(sender=SALES, to=QUOTES)):
        assert await post(shop, raw) == {"kind": "ignored", "run": None}


async def test_an_account_needs_the_threads_address_and_a_dmarc_pass(shop):
    buyer, order = await customer(shop, "A1"), "Please quote 10 x BOOT-42."
    proven = await run_of(shop, letter(order, buyer, **passed(buyer)))
    unproven = await run_of(shop, letter(order, buyer, **passed(buyer, "mx.other.example")))
    assert (proven["account"]["id"], unproven["account"]) == ("A1", None)

    stranger = address()
    raw = letter(order, stranger, replying=proven["message_id"], **passed(stranger))
    reply = await run_of(shop, raw)
    assert (reply["line"], reply["account"], reply["request"]["account"]) == ("reply", None, "")


async def test_forged_mail_is_neither_answered_nor_obeyed(shop):
    victim = address()
    for text in ("Please quote 10 x BOOT-42.", "Unsubscribe"):
        run = await run_of(shop, letter(text, victim, **passed(victim, result="fail")))
        assert run["line"] == "reply"
    assert await suppressed(shop, victim) == []


@pytest.mark.parametrize(
    ("result", "causes"), [("fail", []), ("none", []), ("pass", ["unsubscribed"])]
)
async def test_a_reply_opts_another_address_out_only_if_it_is_proven(shop, result, causes):
    (email, sent, _), other = await answered(shop), address()
    await post(shop, letter("Remove me.", other, replying=sent, **passed(other, result=result)))
    assert await suppressed(shop, email) == ["unsubscribed"]
    assert await suppressed(shop, other) == causes


async def test_an_erased_person_can_still_opt_out_by_a_reply(shop):
    email, sent, _ = await answered(shop)
    await shop.ok("POST", "/v1/erasures", json={"email": email})
    await post(shop, letter("Remove me.", email, replying=sent))
    assert await suppressed(shop, email) == ["unsubscribed"]


async def test_only_those_whom_a_mailbox_names_may_post_to_it(shop):
    website, victim = shop.token("submitter", "key:website"), address()
    raw = letter("Unsubscribe", victim, **passed(victim))
    refusal = await shop.call("POST", "/v1/mail", token=website, content=raw)
    assert (refusal.status_code, "posted_by" in refusal.text) == (403, True)
    assert await suppressed(shop, victim) == []


async def test_a_robot_without_headers_that_answers_in_the_thread_is_soon_left_to_a_person(shop):
    email = address()
    run = await run_of(shop, letter("What do your prices look like?", email, QUOTES))
    for ticket in "ABCDEFGH":
        if run["message_id"]:
            text = f"We will send you a quote request form. Ticket {ticket}."
            run = await run_of(shop, letter(text, email, replying=run["message_id"]))
    thread = await shop.ok("GET", f"/v1/threads/{run['thread']}")
    assert [each["line"] for each in thread] == ["quote"] * MAX_QUESTIONS_IN_A_ROW + ["reply"]


async def test_so_is_one_that_writes_anew_from_a_new_address_each_time(shop):
    domain = address().partition("@")[2]
    mails = [letter("Noted.", f"ticket{n}@{domain}") for n in range(MAX_ANSWERS_A_DAY + 1)]
    kinds = [(await post(shop, raw))["kind"] for raw in mails]
    assert kinds == ["lead"] * MAX_ANSWERS_A_DAY + ["reply"]


async def test_what_is_no_mail_or_comes_from_a_buyer_is_refused(shop):
    buyer = shop.token("submitter", account="A1")
    assert (await shop.call("POST", "/v1/mail", token=buyer, content=letter())).status_code == 403
    assert (await shop.call("POST", "/v1/mail", content=b"{}")).status_code == 422
    assert (await shop.call("POST", "/v1/mail", content=bytes(25_000_001))).status_code == 413
