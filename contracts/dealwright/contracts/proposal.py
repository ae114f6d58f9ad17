"""A mail that agents propose to send, and the hash that every decision on it names."""

import hashlib
import json
from datetime import date
from typing import TYPE_CHECKING, Literal

from dealwright.contracts.event import Recorded
from dealwright.contracts.pricing import Quote
from dealwright.contracts.research import Owner
from dealwright.contracts.results import Result
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run

HASH_FORM = 1


class Claim(Value):
    """A passage of the body, and the fact or the playbook entry that it rests on."""

    text: str = ""
    fact: Code | None = None
    playbook: Code | None = None


class Proposal(Value):
    kind: Literal["answer", "follow_up", "question", "quote"]
    sender: Owner | None = None
    to: str = ""
    subject: str = ""
    body: str = ""
    language: Code = "en"
    offer: str = ""
    """The passage of the body that makes the offer. Code renders it; the gate reads the rest."""
    products: tuple[Code, ...] = ()
    discount_bps: int = 0
    quote: Quote | None = None
    valid_until: date | None = None
    claims: tuple[Claim, ...] = ()
    round: int = 0
    hash: Code = ""


def seal(draft: Proposal, run: "Run") -> Proposal:
    """Bind a draft to its run: the recipient, the round and the hash never come from the draft."""
    proposal = draft.model_copy(update={"to": run.request.email, "round": run.round})
    return proposal.model_copy(update={"hash": proposal_hash(proposal, run)})


def proposal_hash(proposal: Proposal, run: "Run") -> str:
    form = {
        "form": HASH_FORM,
        "salt": run.salt,
        "tenant": run.tenant,
        "run": run.id,
        "account": run.account and run.account.id,
        "proposal": proposal.model_dump(mode="json", exclude={"hash", "claims"}),
    }
    canonical = json.dumps(form, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(canonical.encode()).hexdigest()


class ProposalDrafted(Result, name="proposal.drafted", by=["strategist", "quoting"]):
    """An agent drafted the run's mail: an answer, a question or a quote."""

    proposal: Proposal

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.proposal = self.proposal
