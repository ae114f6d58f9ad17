"""Signed marks that a mail carries out, and that come back in a reply or through a link.

A mark is `tenant.subject.signature`. It is short, holds nothing personal, and needs no lookup.
"""

import hmac
import re
from collections.abc import Callable
from typing import Literal, NamedTuple

Digest = Callable[..., bytes]
"""A hash of some strings, keyed with the installation's secret."""
Purpose = Literal["message", "unsubscribe", "accept"]

_MARK = re.compile(r"([a-z0-9_-]{1,63})\.([a-z0-9]{1,32})\.[0-9a-f]{24}")


class Marked(NamedTuple):
    tenant: str
    subject: str
    """A person's key for `unsubscribe`, and otherwise a run's id."""


def mark(digest: Digest, purpose: Purpose, tenant: str, subject: str) -> str:
    return f"{tenant}.{subject}.{digest('mark', purpose, tenant, subject)[:12].hex()}"


def read_mark(digest: Digest, purpose: Purpose, text: str) -> Marked | None:
    """Nothing, unless this installation made the mark for this purpose."""
    found = _MARK.fullmatch(text)
    if found and hmac.compare_digest(text, mark(digest, purpose, found[1], found[2])):
        return Marked(found[1], found[2])
    return None


def message_id(digest: Digest, tenant: str, run: str, domain: str) -> str:
    """The Message-ID of a run's mail, with its angle brackets. Every attempt has the same."""
    return f"<{mark(digest, 'message', tenant, run)}@{domain}>"


def read_message_id(digest: Digest, text: str) -> Marked | None:
    """The tenant and the run whose mail had this Message-ID."""
    return read_mark(digest, "message", text.strip().removeprefix("<").partition("@")[0].lower())
