"""What a bounce or a complaint says, whether in the standard's fields or in plain text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from dealwright.gateway.mail.mime import Headers, IncomingMail, first, keyword
from dealwright.gateway.mail.wording import says

_MAX_NOTICE = 10_000
_MAIL_SYSTEM = re.compile(r"(?i)\b(mailer-daemon|postmaster@)")
_COPY_OF_OUR_MAIL = re.compile(r"(?im)^[> ]*(received|return-path|message-id|dkim-signature):")
_ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_STATUS = re.compile(r"(?<![\w.])[45]\.[0-7]\.[0-9]{1,3}(?!\.?\w)")
_NO_SUCH_ADDRESS = {"5.1.1", "5.1.2", "5.1.6", "5.1.10"}
# Failures that say nothing against the address: a delay, a policy, the content, a full mailbox,
# the size, the sender's own address, or a time-out.
_ADDRESS_MAY_LIVE = re.compile(r"4\..*|5\.(7\.\d+|6\.\d+|2\.[23]|3\.\d+|1\.[78]|4\.7)")


@dataclass(frozen=True)
class DeliveryReport:
    kind: Literal["complaint", "hard_bounce", "soft_bounce"]
    recipients: tuple[str, ...] = ()
    """Whom a bounce is about. A complaint may hide that, so it names nobody."""
    status: str = ""


def reports_in(mail: IncomingMail) -> tuple[DeliveryReport, ...]:
    if mail.report:
        return tuple(filter(None, map(_from_fields, mail.report)))
    if _MAIL_SYSTEM.search(mail.header("from")) or "x-failed-recipients" in mail.headers:
        notice = _COPY_OF_OUR_MAIL.split(mail.text[:_MAX_NOTICE], maxsplit=1)[0]
        return tuple(
            DeliveryReport(
                "hard_bounce" if _is_dead(said) else "soft_bounce", (address,), _status(said)
            )
            for address, said in _said_of_each_address(notice).items()
        )
    return ()


def report_on(address: str, reports: Iterable[DeliveryReport]) -> DeliveryReport | None:
    """Only the mail's own recipient counts: its copy to the CRM can bounce too."""
    local, _, domain = address.rpartition("@")
    spellings = {address, f"{local}@{domain.encode('idna').decode()}"}
    for report in reports:
        if report.kind == "complaint" or spellings.intersection(report.recipients):
            return report
    return None


def _from_fields(block: Headers) -> DeliveryReport | None:
    """RFC 5965 and RFC 3464."""
    if first(block, "feedback-type").lower() in ("abuse", "fraud", "virus", "other"):
        return DeliveryReport("complaint")
    action, status = keyword(first(block, "action")), _status(first(block, "status"))
    if action not in ("failed", "delayed"):
        return None
    diagnosis = first(block, "diagnostic-code")[:1000]
    # Servers give 5.0.0 to any refusal without a code of its own, even of the sender's network.
    dead = action == "failed" and _is_dead(f"{status} {diagnosis}")
    named = (first(block, name) for name in ("original-recipient", "final-recipient"))
    recipients = tuple(each.rpartition(";")[2].strip(" <>").lower() for each in named if each)
    return DeliveryReport("hard_bounce" if dead else "soft_bounce", recipients, status)


def _said_of_each_address(notice: str) -> dict[str, str]:
    """Mail systems name an address and then give its reason, up to the next address."""
    said: defaultdict[str, str] = defaultdict(str)
    address = None
    for line in notice.splitlines():
        if found := _ADDRESS.search(line):
            address = found[0].strip("'").lower()
        if address:
            said[address] += f" {line}"
    return said


def _is_dead(reason: str) -> bool:
    """A suppression is permanent, so a code or the words must say that there is no such address."""
    statuses = _STATUS.findall(reason)
    if any(map(_ADDRESS_MAY_LIVE.fullmatch, statuses)) or says("address_may_live", reason):
        return False
    return not _NO_SUCH_ADDRESS.isdisjoint(statuses) or says("no_such_address", reason)


def _status(text: str) -> str:
    found = _STATUS.search(text)
    return found[0] if found else ""
