"""A mail and its bytes.

The few headers are written directly, since `EmailMessage` parses and refolds each one, and every
lead comes through here. The standard library still does all the encoding.
"""

import re
from base64 import encodebytes
from binascii import b2a_qp
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.header import Header
from email.utils import format_datetime, quote
from typing import NamedTuple

from email_validator import EmailNotValidError, validate_email

_PLAIN_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w.-]{1,253}", re.ASCII)
_MESSAGE_ID = re.compile(r"<?([!-;=?-~]{1,500})>?")
_CONTROLS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_MAX_PLAIN_TEXT = 400
_MAX_REFERENCES = 20
# Neither quoted-printable nor base64 can hold `=_`.
_BOUNDARY = "=_dealwright"


class Person(NamedTuple):
    name: str
    address: str


class Pdf(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class OutgoingMail:
    id: str
    sender: Person
    to: Person
    subject: str
    text: str
    reply_to: Sequence[Person] = ()
    references: Sequence[str] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    """Written as they are, so only for values that code has made."""
    pdf: Pdf | None = None


def on_the_wire(address: str) -> str | None:
    """The address as SMTP takes it, in ASCII where it has such a form. Nothing if it is none."""
    if _PLAIN_ADDRESS.fullmatch(address):
        return address
    try:
        valid = validate_email(address, check_deliverability=False)
    except EmailNotValidError:
        return None
    return valid.ascii_email or valid.normalized


def encode(mail: OutgoingMail) -> bytes:
    references = [
        f"<{found[1]}>"
        for each in mail.references[-_MAX_REFERENCES:]
        if (found := _MESSAGE_ID.fullmatch(each))
    ]
    headers = {
        "From": _people([mail.sender]),
        "To": _people([mail.to]),
        "Reply-To": _people([each for each in mail.reply_to if _is_ascii(each.address)]),
        "Subject": _encoded_words(mail.subject) or _one_line(mail.subject),
        "Date": format_datetime(datetime.now(UTC)),
        "Message-ID": mail.id,
        "In-Reply-To": "".join(references[-1:]),
        "References": "\n ".join(references),
        **mail.headers,
        "MIME-Version": "1.0",
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items() if value)
    return (head + _content(mail)).replace("\n", "\r\n").encode()


def _content(mail: OutgoingMail) -> str:
    lines = "\n".join(mail.text.splitlines()) + "\n"
    text = (
        "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
        + b2a_qp(lines.encode()).decode()
    )
    if mail.pdf is None:
        return text
    name = re.sub(r"[^A-Za-z0-9.-]+", "-", mail.pdf.name)
    return (
        f'Content-Type: multipart/mixed; boundary="{_BOUNDARY}"\n\n'
        f"--{_BOUNDARY}\n{text}\n--{_BOUNDARY}\n"
        "Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n"
        f'Content-Disposition: attachment; filename="{name}"\n\n'
        f"{encodebytes(mail.pdf.content).decode()}--{_BOUNDARY}--\n"
    )


def _is_ascii(address: str) -> bool:
    """Any other would need SMTPUTF8, which only the recipient's address is worth demanding."""
    return (on_the_wire(address) or "").isascii()


def _people(people: Sequence[Person]) -> str:
    return ",\n ".join(
        f"{_display_name(name)} <{wire}>" if name.strip() else wire
        for name, address in people
        if (wire := on_the_wire(address))
    )


def _display_name(name: str) -> str:
    return _encoded_words(name) or f'"{quote(_one_line(name))}"'


def _encoded_words(text: str) -> str | None:
    """For text that cannot stand as it is, or that a reader would take for encoded words."""
    if text.isascii() and "=?" not in text and len(text) <= _MAX_PLAIN_TEXT:
        return None
    return Header(_one_line(text), "utf-8", header_name="Reply-To").encode()


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()
