import re
from datetime import timedelta
from email import message_from_bytes, policy

import httpx
import pytest
from hypothesis import example
from hypothesis import given as for_any
from hypothesis import strategies as st

from dealwright.contracts.clearances import lapse
from dealwright.contracts.marks import mark, message_id, read_mark, read_message_id
from dealwright.contracts.policy import Policy
from dealwright.contracts.proposal import Proposal, ProposalDrafted, seal
from dealwright.contracts.reviews import Clearance, ProposalCleared
from dealwright.contracts.tenant import Tenant
from dealwright.delivery.letters import link_base
from dealwright.delivery.limits import send_guards
from dealwright.delivery.mime import OutgoingMail, Person, encode, on_the_wire
from dealwright.delivery.webhooks import failure_in
from dealwright.runtime.agent import Permanent
from dealwright.runtime.settings import Settings
from dealwright.runtime.signing import Signer
from tests.given import NOW, given, lead
from tests.stack import SECRET

TEXT = st.text(st.characters(codec="utf-8"), max_size=300)
HEADERS = {"From", "To", "Subject", "Date", "Message-ID", "MIME-Version", "In-Reply-To"}
HEADERS |= {"References", "Content-Type", "Content-Transfer-Encoding"}


def mail(subject="Hello", name="Dana", text="Hello", **more):
    sender, to = Person(name, "sales@vendor.example"), Person("", "ada@byrne.example")
    return encode(OutgoingMail("<1@vendor.example>", sender, to, subject, text, **more))


@for_any(TEXT, TEXT)
@example("Hi\r\nBcc: eve@other.example\r\n\r\nBody", "From \n.\n=41 \t")
@example('a", eve@other.example, "b\\', "x" * 3000)
@example("long " * 400, "")
def test_text_stays_text_in_every_header_and_in_the_body(header, text):
    raw = mail(header, header, text, references=[header])
    read = message_from_bytes(raw, policy=policy.default)

    assert set(read.keys()) <= HEADERS
    assert [each.addr_spec for each in read["From"].addresses] == ["sales@vendor.example"]
    assert read.get_content().splitlines() == (text.splitlines() or [""])
    assert raw.isascii()
    assert not re.search(rb"\r(?!\n)|(?<!\r)\n|[^\r\n]{999}", raw)


@pytest.mark.parametrize("subject", ["İş güvenliği için teklifiniz " * 5 + "€", "=?utf-8?q?x?="])
def test_a_subject_reads_as_it_was_approved(subject):
    assert message_from_bytes(mail(subject), policy=policy.default)["Subject"] == subject


def test_an_address_goes_in_ascii_where_it_can_and_nonsense_does_not_go():
    assert on_the_wire("ada@örnek.example") == "ada@xn--rnek-4qa.example"
    assert on_the_wire("a@b.example>\r\nRCPT TO:<c@d.example") is None


def test_a_mark_is_good_only_for_its_purpose_its_tenant_and_its_installation():
    signer = Signer(SECRET)
    id = message_id(signer.digest, "acme", "run1", "vendor.example")

    assert read_message_id(signer.digest, f" {id.upper()}") == ("acme", "run1")
    assert read_message_id(signer.digest, id.replace("acme", "other")) is None
    assert read_message_id(Signer(SECRET + "!").digest, id) is None
    assert (
        read_mark(signer.digest, "accept", mark(signer.digest, "message", "acme", "run1")) is None
    )


def cleared(start=None, **changes):
    run = given(start or lead())
    proposal = seal(Proposal(kind="answer", body="Hello", discount_bps=1000), run)
    fields = {"hash": proposal.hash, "policy_version": 1, "mode": "auto"}
    clearance = Clearance(**fields | {"expires_at": NOW + timedelta(hours=1)} | changes)
    return given(ProposalDrafted(proposal=proposal), ProposalCleared(clearance=clearance), run=run)


@pytest.mark.parametrize(
    ("clearance", "cause"),
    [
        ({}, None),
        ({"expires_at": NOW}, "expired"),
        ({"mode": "review"}, "mode_changed"),
        ({"policy_version": 0}, "policy_changed"),
        ({"mode": "review", "by": "mia", "authority": "reviewer"}, None),
    ],
)
def test_a_clearance_lapses_with_time_and_an_automatic_one_with_the_settings(clearance, cause):
    assert (
        lapse(cleared(**clearance), Tenant(id="acme", mode="auto", policy_version=1), NOW) == cause
    )


def test_a_persons_approval_goes_back_to_the_gate_under_a_new_policy():
    run = cleared(by="mia", authority="admin")
    assert lapse(run, Tenant(id="acme", policy_version=2), NOW) == "policy_changed"


def test_a_proposal_that_only_claims_the_cleared_hash_is_not_cleared():
    run = cleared()
    run.proposal = run.proposal.model_copy(update={"to": "eve@other.example"})
    assert lapse(run, Tenant(id="acme", mode="auto", policy_version=1), NOW) == "proposal_changed"


def test_an_answer_that_the_person_asked_for_in_a_thread_is_counted_but_not_capped():
    def cap(run):
        return send_guards(run, Policy(), "ada", captured=False).tallies[0].ceiling

    assert cap(cleared()) == 3
    assert cap(cleared(lead().model_copy(update={"thread": "earlier"}))) is None


def test_no_mail_goes_to_another_machine_with_an_unsubscribe_link_that_is_not_https():
    def base(**given):
        settings = Settings(smtp_url="smtp://mail.example", **given)
        return link_base(settings, settings)

    for public_url in ("", "http://sales.example"):
        with pytest.raises(Permanent, match="DEALWRIGHT_PUBLIC_URL"):
            base(public_url=public_url)
    assert base(public_url="https://sales.example/") == "https://sales.example"
    assert base(public_url="http://sales.example", smtp_is_sink=True) == "http://sales.example"


def test_headers_use_neither_an_obsolete_time_zone_nor_a_reply_address_outside_ascii():
    sales, ada = Person("", "sales@vendor.example"), Person("", "ada@byrne.example")
    reply_to = [Person("Ayşe", "ayşe@vendor.example"), sales]
    head = encode(OutgoingMail("<1@vendor.example>", sales, ada, "Hi", "Hi", reply_to)).decode(
        "ascii"
    )
    assert "Reply-To: sales@vendor.example\r\n" in head
    assert " +0000\r\nMessage-ID" in head


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [
        (429, "7", 7),
        (503, "Fri, 31 Dec 2100 23:59:59 GMT", 3600),
        (503, "Fri, 31 Dec 1999 23:59:59 GMT", 1),
        (410, "", 24 * 3600),
    ],
)
def test_an_endpoint_is_left_alone_for_as_long_as_it_asks(status, retry_after, seconds):
    request = httpx.Request("POST", "https://crm.example")
    answer = httpx.Response(status, headers={"Retry-After": retry_after}, request=request)
    assert failure_in(answer).seconds == seconds
