"""What kind of mail it is. The order matters: a bounce is automatic too."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from dealwright.contracts.history import new_text
from dealwright.contracts.phrasing import opts_out
from dealwright.contracts.requests import MAX_MESSAGE
from dealwright.gateway.mail.mime import IncomingMail, keyword
from dealwright.gateway.mail.reports import DeliveryReport, reports_in
from dealwright.gateway.mail.wording import says

_ROBOT = re.compile(r"(mailer-daemon|postmaster|(no|do[-_.]?not)[-_.]?reply([-+._].*)?)@")
_ROBOT_HEADERS = ("x-autoreply", "x-autorespond", "x-failed-recipients")


@dataclass(frozen=True)
class Classified:
    kind: Literal["report", "automatic", "opt_out", "asks_for_prices", "message"]
    text: str = ""
    """What the person wrote, without the history."""
    reports: tuple[DeliveryReport, ...] = ()


def classify(mail: IncomingMail, own_addresses: Collection[str] = ()) -> Classified:
    if (reports := reports_in(mail)) or mail.report:
        return Classified("report", reports=reports)
    if _is_automatic(mail, own_addresses):
        return Classified("automatic")
    text = new_text(mail.text[: 2 * MAX_MESSAGE])
    # A reply's subject is our own, and may well speak of a quote.
    subject = "" if says("reply_subject", mail.subject) else mail.subject
    if opts_out(subject, text):
        return Classified("opt_out", text)
    asks = says("asks_for_prices", text if mail.references else f"{subject}\n\n{text}")
    return Classified("asks_for_prices" if asks else "message", text)


def _is_automatic(mail: IncomingMail, own_addresses: Collection[str]) -> bool:
    """RFC 3834, and older habits. X-Auto-Response-Suppress is no sign: people's mail has it too."""
    precedence = keyword(mail.header("precedence"))
    from_a_list = precedence == "list" or {"list-id", "list-unsubscribe"} & mail.headers.keys()
    # A sales address is often a group, which marks all that it passes on as list mail.
    own_list = any(f":{each}>" in mail.header("list-post").lower() for each in own_addresses)
    return bool(
        keyword(mail.header("auto-submitted")) not in ("", "no")
        or mail.header("return-path") == "<>"
        or precedence in ("bulk", "junk", "auto_reply")
        or (from_a_list and not own_list and not mail.references)
        or any(name in mail.headers for name in _ROBOT_HEADERS)
        or mail.header("content-type").lower().startswith("multipart/report")
        or _ROBOT.match(mail.sender)
        or says("automatic_subject", mail.subject)
    )
