"""The mail for a proposal: what was cleared, and around it what no editor can change."""

from email.utils import parseaddr
from urllib.parse import urlsplit

from dealwright.contracts.marks import mark, message_id
from dealwright.contracts.playbook import Company
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.run import Run
from dealwright.delivery.mime import OutgoingMail, Pdf, Person
from dealwright.delivery.sheets import quote_sheet
from dealwright.delivery.smtp import is_loopback
from dealwright.delivery.words import words
from dealwright.runtime.agent import Permanent
from dealwright.runtime.settings import Settings
from dealwright.runtime.settings.outbound import Destinations
from dealwright.runtime.signing import Signer


def mailbox(setting: str) -> Person:
    return Person(*parseaddr(setting)) if setting else Person("", "")


def sender(destinations: Destinations) -> Person:
    if not (destinations.mail_from or destinations.smtp_is_sink):
        raise Permanent("Mail has no sender. Set DEALWRIGHT_MAIL_FROM, then redrive.")
    return mailbox(destinations.mail_from or "sales@dealwright.example")


def link_base(settings: Settings, destinations: Destinations) -> str:
    """No mail leaves this machine with a dead unsubscribe link. RFC 8058 demands HTTPS for it."""
    local = is_loopback(urlsplit(destinations.smtp_url).hostname or "")
    if not (local or destinations.smtp_is_sink or settings.base_url.startswith("https://")):
        raise Permanent(
            f"The unsubscribe link would lead to {settings.base_url}. "
            "Set DEALWRIGHT_PUBLIC_URL to the gateway's public https:// address, then redrive."
        )
    return settings.base_url


def letter(
    run: Run, proposal: Proposal, company: Company, settings: Settings, signer: Signer
) -> OutgoingMail:
    destinations, say = settings.destinations(run.tenant), words(proposal.language)
    name, address = sender(destinations)
    base = link_base(settings, destinations)
    owner = proposal.sender or run.owner
    reply_to = [Person(owner.name, owner.email)] if owner else []
    if destinations.mail_reply_to:
        reply_to.append(mailbox(destinations.mail_reply_to))
    person = signer.person(run.tenant, proposal.to)
    unsubscribe = f"{base}/unsubscribe/{mark(signer.digest, 'unsubscribe', run.tenant, person)}"

    paragraphs, pdf = [proposal.body.rstrip()], None
    if proposal.quote and run.committed:
        from dealwright.delivery.pdf import render  # reportlab is slow to import.

        accept = f"{base}/accept/{mark(signer.digest, 'accept', run.tenant, run.id)}"
        paragraphs.append(f"{say['accept']}\n{accept}")
        sheet = quote_sheet(run, proposal, proposal.quote, run.committed.number, company, accept)
        pdf = Pdf(f"{run.committed.number}.pdf", render(sheet))
    footer = ["-- ", company.name, company.postal_address.strip(), say["unsubscribe"], unsubscribe]
    paragraphs.append("\n".join(filter(None, footer)))

    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if run.source.kind == "mail" and not run.approved_by:
        headers["Auto-Submitted"] = "auto-replied"  # RFC 3834: no other robot answers it.
    return OutgoingMail(
        id=message_id(signer.digest, run.tenant, run.id, address.rpartition("@")[2]),
        sender=Person((owner and owner.name) or name or company.name, address),
        # The lead typed the name, so it would be a stranger's text in a mail that no gate read.
        to=Person("", proposal.to),
        reply_to=reply_to,
        subject=proposal.subject,
        text="\n\n".join(paragraphs),
        references=run.source.references,
        headers=headers,
        pdf=pdf,
    )
