import asyncio
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from aiosmtplib import SMTPException, SMTPRecipientRefused
from pydantic import ValidationError

from dealwright.delivery import smtp
from dealwright.delivery.smtp import SmtpPool, TooLate, Unanswered
from dealwright.runtime.settings import Settings
from tests.delivery.peers import WEBHOOK_SECRET, opened
from tests.stack import eventually

TO = "ada@byrne.example"


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    file = tmp_path_factory.mktemp("tls") / "ca.pem"
    authority.cert_pem.write_to_path(file)
    return context, file


class Logins(list):
    def __call__(self, server, session, envelope, mechanism, login):
        self.append((login.login, login.password))
        return AuthResult(success=True)


async def send(url, to=TO, in_time=lambda: True, **settings):
    server = SmtpPool(url, Settings(**settings))
    try:
        async with server.offer("sales@vendor.example", to) as transaction:
            await transaction.send(b"Subject: Hello\r\n\r\nHello\r\n", in_time)
    finally:
        server.close()


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
async def test_the_url_gives_tls_and_the_login(tls, scheme):
    (context, authority), logins = tls, Logins()
    options = {
        "smtp": {"tls_context": context, "require_starttls": True},
        "smtps": {"ssl": context, "auth_require_tls": False},
    }
    async with opened(authenticator=logins, **options[scheme]) as postbox:
        url = f"{scheme}://me%40vendor.example:p%2Fw@127.0.0.1:{postbox.port}"
        with pytest.raises(OSError, match="CERTIFICATE_VERIFY_FAILED"):
            await send(url)
        await send(url, smtp_ca_file=authority)

    assert (logins, len(postbox.to(TO))) == ([(b"me@vendor.example", b"p/w")], 1)


async def test_off_loopback_a_server_without_tls_gets_neither_login_nor_mail(monkeypatch):
    monkeypatch.setattr(smtp, "is_loopback", lambda host: False)
    logins = Logins()
    async with opened(authenticator=logins, auth_require_tls=False) as postbox:
        for login in ("me:secret@", ""):
            with pytest.raises(SMTPException, match="STARTTLS"):
                await send(f"smtp://{login}127.0.0.1:{postbox.port}")
        assert (logins, postbox.mails) == ([], [])

        await send(f"{postbox.url}?tls=off")
        assert len(postbox.mails) == 1


async def test_a_time_out_after_the_data_is_no_failure_but_unanswered(monkeypatch):
    monkeypatch.setattr(smtp, "_PATIENCE_AFTER_DATA", 1)
    async with opened() as postbox:
        postbox.on_data[TO] = asyncio.Event().wait
        with pytest.raises(Unanswered):
            await send(postbox.url, smtp_timeout=1)


async def test_data_is_not_started_once_the_lease_is_over():
    async with opened() as postbox:
        with pytest.raises(TooLate):
            await send(postbox.url, in_time=lambda: False)
        assert postbox.mails == []


async def test_an_address_outside_ascii_goes_by_smtputf8():
    async with opened(enable_SMTPUTF8=True) as postbox:
        await send(postbox.url, "ayşe@örnek.example")
        assert len(postbox.to("ayşe@örnek.example")) == 1


async def test_a_server_without_smtputf8_refuses_such_a_recipient_and_not_the_sender():
    async with opened(enable_SMTPUTF8=False) as postbox:
        with pytest.raises(SMTPRecipientRefused, match="only ASCII"):
            await send(postbox.url, "ayşe@örnek.example")


async def test_a_connection_ends_with_quit():
    async def quit_once():
        return postbox.quits == 1

    async with opened() as postbox:
        await send(postbox.url)
        await eventually(quit_once)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"smtp_url": "mail.example:25"}, "write smtp://"),
        ({"smtp_url": "smtp://me:hunter2@mail.example?tls=off"}, "in clear"),
        ({"mail_from": "Sales"}, "one ASCII address"),
        ({"erp_webhook": {"url": "https://erp.example", "secret": "hunter2"}}, "openssl rand"),
        ({"outbound": {"acme": {"mail_form": "a@b.example"}}}, "mail_form"),
        (
            {
                "webhooks": {
                    "a": {"url": "https://a.example", "secret": WEBHOOK_SECRET, "events": ["x"]}
                }
            },
            "matches no event",
        ),
    ],
)
def test_a_wrong_setting_is_refused_with_advice_and_without_its_secret(settings, advice):
    with pytest.raises(ValidationError, match=advice) as refusal:
        Settings(**settings)
    assert "hunter2" not in str(refusal.value)


def test_a_tenant_keeps_the_common_addresses_but_its_own_server_is_no_sink():
    own = {"acme": {"smtp_url": "smtp://acme.example"}}
    settings = Settings(mail_from="a@b.example", smtp_is_sink=True, outbound=own)
    acme = settings.destinations("acme")

    assert (acme.smtp_url, acme.mail_from) == ("smtp://acme.example", "a@b.example")
    assert (acme.smtp_is_sink, settings.destinations("other").smtp_is_sink) == (False, True)
