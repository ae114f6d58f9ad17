"""A mail's bytes as the few things that decide what happens to it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from email import message_from_bytes
from email.message import EmailMessage, Message
from email.policy import EmailPolicy
from email.utils import getaddresses
from itertools import count
from typing import Any

import webencodings
from email_validator import EmailNotValidError

from dealwright.contracts.problems import Invalid, Problem, TooLarge
from dealwright.gateway.mail.markup import plain_text
from dealwright.gateway.submissions import valid_address

MAX_BYTES = 25_000_000
_MAX_LINES = 500_000
_MAX_PARTS = 300
_MAX_DEPTH = 12
_MAX_TEXT_BYTES = 1_000_000
_MAX_PARSED_HEADER = 2000
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,500}>")
_COPIED_ID = re.compile(rf"(?im)^[> ]*message-id:\s*({_MESSAGE_ID.pattern})")

Headers = Mapping[str, tuple[str, ...]]
"""By lower-case name, topmost first, and not decoded."""


@dataclass(frozen=True)
class IncomingMail:
    headers: Headers = field(default_factory=dict)
    sender: str = ""
    """The From address, if there is exactly one and it is valid."""
    name: str = ""
    subject: str = ""
    text: str = ""
    attachments: tuple[str, ...] = ()
    report: tuple[Headers, ...] = ()
    """The blocks of a delivery or feedback report."""
    reported_id: str = ""
    """The Message-ID of a mail that it encloses or copies, as a report does."""

    def header(self, name: str) -> str:
        return first(self.headers, name)

    @property
    def id(self) -> str:
        found = _MESSAGE_ID.search(self.header("message-id"))
        return found[0] if found else ""

    @property
    def references(self) -> tuple[str, ...]:
        """The mails that it replies to, oldest first."""
        ids = _MESSAGE_ID.findall(f"{self.header('references')} {self.header('in-reply-to')}")
        return tuple(reversed(dict.fromkeys(reversed(ids))))

    @property
    def recipients(self) -> list[str]:
        names = ("to", "cc", "x-original-to", "delivered-to")
        values = [value for name in names for value in self.headers.get(name, ())[:5]]
        # Comments and groups are parsed recursively, and only the addresses matter.
        listed = [re.sub("[():;]", ",", value[:20_000]) for value in values]
        return [address.lower() for _, address in getaddresses(listed) if "@" in address]


def first(headers: Headers, name: str) -> str:
    return headers[name][0] if name in headers else ""


def keyword(value: str) -> str:
    """A header's first word, without its parameters and comments."""
    return re.split(r"[\s;(]", value.lower(), maxsplit=1)[0]


def parse(raw: bytes) -> IncomingMail:
    """Raises `TooLarge` or `Invalid`."""
    if max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_LINES:
        raise TooLarge(f"The mail has over {_MAX_LINES:,} lines.")
    try:
        message = _message(raw)
        if "from" not in message:
            raise Invalid("The body is no mail: it has no From header.")
        name, sender = _sender(message)
        report = _report(message)
        text = "" if report else _text(message)
        return IncomingMail(
            headers=_headers(message),
            sender=sender,
            name=name,
            subject=_storable(message.get("subject", "")),
            text=text,
            attachments=tuple(_attachments(message)),
            report=report,
            reported_id=_reported_id(message, text),
        )
    except Problem:
        raise
    except Exception as error:  # The standard library's parsers raise all sorts on broken mail.
        raise Invalid(f"The mail's MIME is malformed ({type(error).__name__}).") from None


def _message(raw: bytes) -> EmailMessage:
    parts = count(1)

    class Part(EmailMessage):
        depth = 0

        def attach(self, part: Any) -> None:
            part.depth = self.depth + 1
            if next(parts) > _MAX_PARTS or part.depth > _MAX_DEPTH:
                raise TooLarge(f"A mail may have {_MAX_PARTS} parts, {_MAX_DEPTH} deep.")
            super().attach(part)

    return message_from_bytes(raw, Part, policy=_Bounded())  # type: ignore[arg-type,unused-ignore]


class _Bounded(EmailPolicy):  # type: ignore[type-arg,unused-ignore]
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """The library's time grows with the square of a header's length."""
        return super().header_fetch_parse(name, value[:_MAX_PARSED_HEADER])


def _headers(message: Message) -> Headers:
    found: dict[str, list[str]] = {}
    for name, value in message.raw_items():
        found.setdefault(name.lower(), []).append(" ".join(_storable(value).split()))
    return {name: tuple(values) for name, values in found.items()}


def _sender(message: EmailMessage) -> tuple[str, str]:
    # With two, the one that DMARC checked need not be the one that gets the answer.
    from_headers = [name.lower() for name in message].count("from")
    people = message["from"].addresses
    if from_headers > 1 or len(people) != 1:
        return "", ""
    try:
        return _storable(people[0].display_name), valid_address(_storable(people[0].addr_spec))
    except EmailNotValidError:
        return "", ""


def _text(message: EmailMessage) -> str:
    for subtype in ("plain", "html"):
        part = message.get_body((subtype,))
        text = _decoded(part).strip() if part else ""
        if text:
            text = plain_text(text) if subtype == "html" else text
            return "\n".join(text.splitlines())
    return ""


def _decoded(part: Any) -> str:
    content, charset = part.get_payload(decode=True), part.get_content_charset("utf-8")
    if not content:
        return ""
    try:
        text, _ = webencodings.decode(content[:_MAX_TEXT_BYTES], charset)  # type: ignore[no-untyped-call]
    except LookupError:
        raise Invalid(f"The mail's charset {charset[:40]!r} is unknown.") from None
    return _storable(text)


def _attachments(message: EmailMessage) -> Iterator[str]:
    """Their names, without cryptographic signatures and pictures in the text, such as a logo."""
    for part in message.walk():
        inline = part.get_content_maintype() == "image" and "content-id" in part
        signature = part.get_content_subtype().endswith("-signature")
        if not (inline or signature) and (name := part.get_filename()):
            yield _storable(name)


def _report(message: EmailMessage) -> tuple[Headers, ...]:
    """Only the mail's own parts count: a person may forward a bounce to ask about it."""
    parts: Any = message.iter_parts() if message.get_content_type() == "multipart/report" else ()
    return tuple(
        _headers(block)
        for part in parts
        if part.get_content_type() in ("message/delivery-status", "message/feedback-report")
        for block in part.get_payload()
    )


def _reported_id(message: EmailMessage, text: str) -> str:
    part: Any
    for part in message.iter_parts():
        match part.get_content_type():
            case "message/rfc822" | "message/global" | "message/global-headers":
                return IncomingMail(_headers(part.get_payload(0))).id
            case "text/rfc822-headers":
                return IncomingMail(_headers(_message(part.get_payload(decode=True)))).id
    copied = _COPIED_ID.search(text)
    return copied[1] if copied else ""


def _storable(text: str) -> str:
    """The parser keeps a header's raw UTF-8 as surrogates, and the database refuses NUL."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace").replace("\0", "")
