"""Signed marks that a mail carries out, and that come back in a reply or through a link.

A mark is `tenant.subject.signature`. It is short, holds nothing personal, and needs no lookup.
"""

import hmac
import re
from typing import Literal, NamedTuple

from dealwright.runtime.signing import Signer

Purpose = Literal["message", "unsubscribe", "accept"]

_MARK = re.compile(r"([a-z0-9_-]{1,63})\.([a-z0-9]{1,32})\.[0-9a-f]{24}")


class Marked(NamedTuple):
    tenant: str
    subject: str
    """A person's key for `unsubscribe`, and otherwise a run's id."""


def mark(signer: Signer, purpose: Purpose, tenant: str, subject: str) -> str:
    return f"{tenant}.{subject}.{signer.digest('mark', purpose, tenant, subject)[:12].hex()}"


def read_mark(signer: Signer, purpose: Purpose, text: str) -> Marked | None:
    """Nothing, unless this installation made the mark for this purpose."""
    found = _MARK.fullmatch(text)
    if found and hmac.compare_digest(text, mark(signer, purpose, found[1], found[2])):
        return Marked(found[1], found[2])
    return None


def message_id(signer: Signer, tenant: str, run: str, domain: str) -> str:
    """The Message-ID of a run's mail, with its angle brackets. Every attempt has the same."""
    return f"<{mark(signer, 'message', tenant, run)}@{domain}>"


def read_message_id(signer: Signer, text: str) -> Marked | None:
    """The tenant and the run whose mail had this Message-ID."""
    return read_mark(signer, "message", text.strip().removeprefix("<").partition("@")[0].lower())
