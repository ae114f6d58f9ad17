"""Forms, through their public addresses."""

import asyncio
import hmac
import json
import secrets
import time
from base64 import b64encode
from hashlib import sha256
from urllib.parse import urlencode

import pytest
from pydantic import ValidationError

from dealwright.gateway.forms.fields import lead_from
from dealwright.gateway.forms.payloads import FormField, read_payload
from dealwright.runtime.settings import Settings
from tests.inbound.conftest import SECRET, THANKS, runs_of
from tests.stack import address, started


def typeform(email, id):
    titles = {"a": "Your name", "b": "Skipped", "c": "Where can we reach you?", "d": "Sizes"}
    answers = [
        {"type": "email", "email": email, "field": {"id": "c", "type": "email"}},
        {"type": "text", "text": "Ada Byrne", "field": {"id": "a"}},
        {"type": "choices", "choices": {"labels": ["M"], "other": "L"}, "field": {"id": "d"}},
    ]
    definition = {"fields": [{"id": key, "title": title} for key, title in titles.items()]}
    response = {"token": id, "definition": definition, "answers": answers}
    return {"event_type": "form_response", "form_response": response}


def tally(email, id):
    options = [{"id": size.lower(), "text": size} for size in "SML"]
    fields = [
        {"key": "q1", "label": "ADINIZ SOYADINIZ", "value": "Ada Byrne"},
        {"key": "q2", "label": None, "type": "INPUT_EMAIL", "value": email},
        {"key": "q3", "label": "Sizes", "value": ["m", "l"], "options": options},
        {"key": "q4", "label": "Colour", "value": None, "options": options},
    ]
    return {"eventType": "FORM_RESPONSE", "data": {"submissionId": id, "fields": fields}}


def webflow(email, id):
    data = {"First Name": "Ada", "Last-Name": "Byrne", "E-mail": email, "Sizes": ["M", "L"]}
    return {"triggerType": "form_submission", "payload": {"id": id, "data": data}}


def hubspot(email, id):
    values = {"firstname": "Ada", "lastname": "Byrne", "email": email, "Sizes": "M, L", "hs_x": id}
    return {"vid": 7, "properties": {name: {"value": value} for name, value in values.items()}}


def signature(scheme, url, body, age=0):
    def mac(signed):
        return hmac.digest(SECRET.encode(), signed, "sha256")

    stamp = str(int((time.time() - age) * 1000)).encode()
    request = b"POST" + url.encode() + body
    return {
        "typeform": {"Typeform-Signature": b"sha256=" + b64encode(mac(body))},
        "tally": {"Tally-Signature": b64encode(mac(body))},
        "webflow": {
            "X-Webflow-Timestamp": stamp,
            "X-Webflow-Signature": mac(stamp + b":" + body).hex(),
        },
        "hubspot": {
            "X-HubSpot-Request-Timestamp": stamp,
            "X-HubSpot-Signature-v3": b64encode(mac(request + stamp)),
        },
        "hubspot v2": {"X-HubSpot-Signature": sha256(SECRET.encode() + request).hexdigest()},
    }[scheme]


SENDERS = {each.__name__: each for each in (typeform, tally, webflow, hubspot)}


@pytest.mark.parametrize("scheme", [*SENDERS, "hubspot v2"])
async def test_a_signed_submission_is_one_lead_however_often_it_is_retried(shop, scheme):
    kind, email, post = scheme.split()[0], address(), shop.stack.http.post
    url, body = f"{shop.stack.url}/hooks/{kind}?a=1", SENDERS[kind](email, secrets.token_hex())
    body = json.dumps(body).encode()
    headers = signature(scheme, url, body)

    assert (await post(url, content=body)).status_code == 401
    assert (await post(url, content=body + b" ", headers=headers)).status_code == 401
    assert await runs_of(shop, email) == []
    answers = await asyncio.gather(*(post(url, content=body, headers=headers) for _ in range(3)))
    assert [answer.status_code for answer in answers] == [200] * 3
    [run] = await runs_of(shop, email)
    assert (run["request"]["name"], run["source"]["name"]) == ("Ada Byrne", kind)
    assert run["request"]["properties"] == {"Sizes": "M, L"}


@pytest.mark.parametrize(
    ("flag", "outcome"),
    [(True, "suppressed"), ({"value": "true"}, "suppressed"), ("false", "sent"), (None, "sent")],
)
async def test_a_contact_who_opted_out_in_hubspot_gets_no_mail(shop, flag, outcome):
    url, email = f"{shop.stack.url}/hooks/hubspot", address()
    body = json.dumps({"email": email, "hs_email_optout": flag}).encode()
    await shop.stack.http.post(url, content=body, headers=signature("hubspot", url, body))

    [run] = await runs_of(shop, email)
    assert (await shop.until(run["id"]))["outcome"] == outcome


async def test_a_public_form_cannot_opt_a_stranger_out(shop):
    email = address()
    await shop.stack.http.post("/hooks/contact", json={"email": email, "hs_email_optout": True})

    [run] = await runs_of(shop, email)
    assert (await shop.until(run["id"]))["outcome"] == "sent"


@pytest.mark.parametrize("kind", ["webflow", "hubspot"])
async def test_an_old_signature_is_refused(shop, kind):
    url, body = f"{shop.stack.url}/hooks/{kind}", json.dumps(SENDERS[kind](address(), "1")).encode()
    answer = await shop.stack.http.post(url, content=body, headers=signature(kind, url, body, 400))
    assert (answer.status_code, "five minutes" in answer.text) == (401, True)


@pytest.mark.parametrize("body", [b"", b"[]", b"7", b'{"a": 1}', b"[" * 10_000, b'"\\ud800"'])
async def test_a_body_of_another_shape_is_refused_with_its_cause(shop, body):
    for kind in SENDERS:
        url = f"{shop.stack.url}/hooks/{kind}"
        answer = await shop.stack.http.post(url, content=body, headers=signature(kind, url, body))
        assert answer.status_code == 422, answer.text


def test_an_unfinished_response_is_no_lead():
    partial = typeform(address(), "1") | {"event_type": "form_response_partial"}
    assert read_payload("typeform", json.dumps(partial).encode()) is None


@pytest.mark.parametrize("form", [{}, {"secret": ""}, {"secret": " "}, {"secrets": "typo"}])
def test_a_signed_source_cannot_be_left_without_a_secret_by_accident(form):
    with pytest.raises(ValidationError):
        Settings(forms={"survey": {"kind": "tally"} | form})
    assert Settings(forms={"survey": {"kind": "tally", "unsigned": True}}).forms["survey"].unsigned


async def test_web_to_lead_fields_are_read_and_its_return_address_is_not_followed(shop):
    email = address()
    fields = {"oid": "00D1", "retURL": "https://elsewhere.example", "first_name": "Gül"}
    fields |= {"last_name": "O'Neil", "email": email, "description": "a\r\nb", "00N1": ["x", "y"]}
    answers = [await shop.stack.http.post("/hooks/contact", data=fields) for _ in range(2)]

    assert {(each.status_code, each.headers["location"]) for each in answers} == {(303, THANKS)}
    [run] = await runs_of(shop, email)
    assert (run["request"]["name"], run["request"]["message"]) == ("Gül O'Neil", "a\nb")
    assert run["request"]["properties"] == {"00N1": "x, y"}


def posted(encoding, fields, charset, header=""):
    """As a browser on a page in this charset posts them."""
    if encoding == "urlencoded":
        kind, body = "application/x-www-form-urlencoded", urlencode(fields, encoding=charset)
    else:
        part = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
        kind = "multipart/form-data; boundary=b"
        body = "".join(part.format(*field) for field in fields.items()) + "--b--\r\n"
    return {"content": body.encode(charset), "headers": {"Content-Type": kind + header}}


@pytest.mark.parametrize("encoding", ["urlencoded", "multipart"])
@pytest.mark.parametrize(
    ("charset", "field", "header"),
    [
        ("utf-8", {}, ""),
        ("cp1254", {"_charset_": "windows-1254"}, ""),
        ("cp1254", {}, "; charset=ISO-8859-9"),
    ],
)
async def test_a_form_is_read_in_the_charset_that_it_declares(
    shop, encoding, charset, field, header
):
    email = address()
    fields = {"Adınız Soyadınız": "Gülşah Çağ", "email": email, "message": "1 + 1 & 5 €"} | field
    await shop.stack.http.post("/hooks/plain", **posted(encoding, fields, charset, header))

    [run] = await runs_of(shop, email)
    assert (run["request"]["name"], run["request"]["message"]) == ("Gülşah Çağ", "1 + 1 & 5 €")
    assert run["request"]["properties"] == {}


@pytest.mark.parametrize("encoding", ["urlencoded", "multipart"])
@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({}, "text is not utf-8"),
        ({"_charset_": "punycode"}, "'punycode' is unknown"),
        (dict.fromkeys(map(str, range(500)), "x"), "may have 500 fields"),
    ],
)
async def test_a_form_that_cannot_be_read_in_full_is_refused(shop, encoding, more, cause):
    email = address()
    form = posted(encoding, {"name": "Gülşah", "email": email} | more, "cp1254")
    answer = await shop.stack.http.post("/hooks/plain", **form)
    assert (answer.status_code, cause in answer.text, await runs_of(shop, email)) == (422, True, [])


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"name": "Ada", "surname": "Byrne"}, "Ada Byrne"),
        ({"name": "Ada Byrne", "surname": "Byrne"}, "Ada Byrne"),
        ({"name": "Ada", "first name": "Ada", "surname": "Byrne"}, "Ada Byrne"),
        ({"surname": "Byrne"}, "Byrne"),
    ],
)
def test_a_name_is_put_together_from_its_parts(fields, name):
    answers = [FormField(*field) for field in (fields | {"email": "a@b.example"}).items()]
    assert lead_from(answers, {}).name == name


async def test_a_robot_that_fills_the_honeypot_is_thanked_and_dropped(shop):
    email = address()
    answer = await shop.stack.http.post("/hooks/contact", data={"email": email, "_gotcha": "x"})
    assert (answer.status_code, await runs_of(shop, email)) == (303, [])


async def test_a_browser_gets_a_page_in_its_language(shop):
    async def submit(email):
        headers = {"Accept": "text/html", "Accept-Language": "tr"}
        options = {"data": {"email": email}, "files": {"plan": ("a.pdf", b"%")}}
        return await shop.stack.http.post("/hooks/plain", headers=headers, **options)

    assert "Teşekkür ederiz" in (await submit(address())).text
    refused = await submit("<b>@")
    assert (refused.status_code, "<b>" in refused.text) == (422, False)


async def test_the_rate_limits_hold_across_replicas(shop):
    async with started(shop.stack.settings.model_copy(update={"port": 0}), ["gateway"]) as second:

        async def submit(stack, client):
            options = {"data": {"email": address()}, "headers": {"X-Forwarded-For": client}}
            return (await stack.http.post("/hooks/tight", **options)).status_code

        one_subscriber = [(shop.stack, "2001:db8::1"), (second, "2001:db8::2")] * 2
        assert [await submit(*each) for each in one_subscriber] == [200, 200, 429, 429]
        assert [await submit(second, f"192.0.2.{n}") for n in (1, 2)] == [200, 429]
        refusal = await second.http.post("/hooks/tight", data={"email": address()})
        assert 0 < int(refusal.headers["Retry-After"]) <= 3600


@pytest.mark.parametrize("name", ["Visit win.example now", "https://win.example", "win.example"])
async def test_a_public_form_cannot_mail_a_stranger_the_submitters_words(shop, mail_to, name):
    victim, bait = address(), "A demo, please. Claim a jackpot at https://win.example/x"
    fields = ("company", "title", "message", "subject", "account", "reply_to", "cc", "website")
    data = dict.fromkeys(fields, bait) | {"email": victim, "name": name}
    await shop.stack.http.post("/hooks/contact", data=data)

    [run] = await runs_of(shop, victim)
    assert (await shop.until(run["id"]))["outcome"] == "sent"
    [mail] = await mail_to(victim)
    assert not any(bit in json.dumps(mail) for bit in ("win.example", "jackpot"))


def test_the_operators_names_win_and_no_answer_is_lost():
    answers = [
        FormField("Who?", "Ada"),
        FormField("name", "Byrne Ltd"),
        FormField("mail", "a@b.example"),
    ]
    answers += [FormField("email", "c@d.example"), *(FormField(f"q{n}", "yes") for n in range(150))]
    request = lead_from(answers, {"who": "name", "Name": "company"})
    assert (request.name, request.company, request.email) == ("Ada", "Byrne Ltd", "a@b.example")
    assert request.properties["email (other)"] == "c@d.example"
    assert request.properties["more fields"].endswith("q149: yes")
