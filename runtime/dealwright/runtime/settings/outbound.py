"""Settings for what goes out: mail and webhooks."""

import re
from base64 import b64decode
from email.utils import parseaddr
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    FilePath,
    HttpUrl,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from dealwright.contracts.event import EVENTS

_MIN_KEY_BYTES = 24


def _smtp_url(url: str) -> str:
    parts = urlsplit(url)
    known = parts.scheme in ("smtp", "smtps") and parts.query in ("", "tls=off")
    if url and not (known and parts.hostname and parts.port != 0):
        raise ValueError(
            "write smtp://user:password@host:587 (STARTTLS) or smtps://user:password@host:465, "
            "with special characters percent-encoded; the only option is ?tls=off"
        )
    if parts.query and (parts.username or parts.scheme == "smtps"):
        raise ValueError("?tls=off is for smtp:// without a login, which would travel in clear")
    return url


def _mailbox(text: str) -> str:
    if text and not re.fullmatch(r"[!-~]+@[A-Za-z0-9.-]+", parseaddr(text)[1]):
        raise ValueError("write one ASCII address, as sales@acme.example or Acme <sales@…>")
    return text


Mailbox = Annotated[str, AfterValidator(_mailbox)]


class Webhook(BaseModel):
    """An endpoint that gets requests signed as Standard Webhooks describes."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")

    url: HttpUrl = Field(repr=False)
    secret: str = Field(repr=False)
    """`whsec_` and the base64 of at least 24 random bytes."""

    @property
    def key(self) -> bytes:
        return b64decode(self.secret.removeprefix("whsec_") + "==")

    @model_validator(mode="after")
    def _strong_secret(self) -> Self:
        if not re.fullmatch(r"(whsec_)?[A-Za-z0-9+/]+=*", self.secret) or (
            len(self.key) < _MIN_KEY_BYTES
        ):
            raise ValueError('make the secret with: echo "whsec_$(openssl rand -base64 32)"')
        return self


class Subscription(Webhook):
    events: tuple[str, ...] = Field(min_length=1)
    """Names such as `mail.sent`, families such as `quote.*`, or `*`."""
    personal: bool = False
    """Also send names, addresses and text, and the run's request, account and proposal."""

    def wants(self, name: str) -> bool:
        return any(_covers(pattern, name) for pattern in self.events)

    @field_validator("events")
    @classmethod
    def _known(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        names = sorted({event.NAME for event in EVENTS.values()})
        for pattern in patterns:
            if not any(_covers(pattern, name) for name in names):
                raise ValueError(f"{pattern!r} matches no event. There are: {', '.join(names)}")
        return patterns


def _covers(pattern: str, name: str) -> bool:
    return name.startswith(pattern[:-1]) if pattern.endswith("*") else name == pattern


class Destinations(BaseModel):
    """The operator's addresses, each of which can be set apart for a tenant."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    smtp_url: Annotated[str, AfterValidator(_smtp_url)] = Field("", repr=False)
    """The mail server: `smtp://user:password@host:587` (STARTTLS) or `smtps://…:465`."""
    smtp_is_sink: bool = False
    """The mail server is a sink, so mail is `captured`, not `sent`. `up` sets it for its own."""
    mail_from: Mailbox = ""
    """The address that mail comes from."""
    mail_reply_to: Mailbox = ""
    """A mailbox that gets replies beside the account's owner: the one that Dealwright reads."""
    mail_bcc: Mailbox = ""
    """The CRM's Bcc address, which logs each mail to a customer."""
    erp_webhook: Webhook | None = None
    """Where committed quotes go."""
    webhooks: dict[str, Subscription] = Field(default_factory=dict)
    """Endpoints that get events, by a name under which their progress is kept."""
    slack_url: HttpUrl | None = Field(None, repr=False)
    """Slack's incoming webhook, which is told of reviews."""
    review_mail_to: Mailbox = ""
    """Turns on mail about reviews. It gets those that have no owner, and reminders."""
    escalation_mail_to: Mailbox = ""
    """Gets escalated reviews. By default, `review_mail_to`."""


class _TenantDestinations(Destinations):
    model_config = ConfigDict(extra="forbid")


class Outbound(Destinations):
    outbound: dict[str, _TenantDestinations] = Field(default_factory=dict)
    """By tenant, the addresses that differ from those above."""
    smtp_connections: PositiveInt = 16
    """The most connections that one replica holds to a mail server."""
    smtp_timeout: PositiveFloat = 60
    """Seconds to wait for each of the mail server's answers."""
    smtp_ca_file: FilePath | None = None
    """Certificates to trust for the mail server, in place of the system's."""
    delivery_lease: PositiveFloat = 90
    """Seconds after which a send without a result is `unknown`."""

    def destinations(self, tenant: str) -> Destinations:
        if (own := self.outbound.get(tenant)) is None:
            return self
        differing = own.model_fields_set | ({"smtp_is_sink"} if own.smtp_url else set())
        inherited = Destinations.model_fields.keys() - differing
        return own.model_copy(update={name: getattr(self, name) for name in inherited})
