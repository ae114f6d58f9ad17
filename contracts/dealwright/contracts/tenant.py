"""A tenant's own stream: its mode, and the document that holds its policy and playbook."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.playbook import Company, Playbook
from dealwright.contracts.policy import Policy
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.starter import STARTER
from dealwright.contracts.values import PUBLIC, Code
from dealwright.contracts.written import AsWritten, Section

TENANT_STREAM = "tenant"

TenantId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,62}$")]
"""It is part of broker subjects, so it has no dots, spaces or wildcards."""

Mode = Literal["shadow", "review", "auto", "stopped"]


class Document(Section):
    company: Company = Company()
    playbook: Playbook = Playbook()
    policy: Policy = Policy()


def document_schema() -> dict[str, Any]:
    """For editors. Unlike the event's schema it lists the reasons, so that they are offered."""
    schema = Document.model_json_schema(schema_generator=AsWritten)
    reasons = {code: {"default": by} for code, by in CLEARED_BY.items()}
    schema["$defs"]["Policy"]["properties"]["cleared_by"]["properties"] = reasons
    return {"$schema": AsWritten.schema_dialect} | schema


class Tenant(BaseModel):
    id: str
    version: int = 0
    """Of the tenant's stream. An append can demand that it has not moved."""
    mode: Mode = "review"
    policy_version: int = 0
    text: str = STARTER
    """The document as it was written, with its comments."""
    company: Company = Company()
    playbook: Playbook = Playbook()
    policy: Policy = Policy()
    revoked_keys: frozenset[str] = frozenset()
    answered_before: frozenset[str] = Field(frozenset(), exclude=True)
    """Runs that were lost in a restore after their mail had left."""


class TenantEvent(Event):
    def change(self, tenant: Tenant) -> None:
        """Change the tenant, which is a copy."""


class TenantAdded(TenantEvent, name="tenant.added", by=["compliance"]):
    """A tenant was created."""


class ModeChanged(TenantEvent, name="mode.changed", by=["compliance"]):
    """A manager changed how far the agents may go."""

    mode: Mode

    def change(self, tenant: Tenant) -> None:
        tenant.mode = self.mode


class TenantRestored(TenantEvent, name="tenant.restored", by=["compliance"]):
    """The log came back from a backup, so everything stops until a person has looked."""

    answered: tuple[Code, ...] = ()
    """Runs that the backup lacks and whose mail left. A request sent again gets the same id."""

    def change(self, tenant: Tenant) -> None:
        tenant.mode = "stopped"
        tenant.answered_before |= set(self.answered)


class PolicySet(TenantEvent, name="policy.set", by=["compliance"]):
    """A new version of the policy and the playbook is in force."""

    text: Code
    document: Annotated[Document, PUBLIC]

    def change(self, tenant: Tenant) -> None:
        tenant.policy_version += 1
        tenant.text, tenant.company = self.text, self.document.company
        tenant.playbook, tenant.policy = self.document.playbook, self.document.policy


def evolve_tenant(tenant: Tenant, events: Iterable[Recorded]) -> Tenant:
    tenant = tenant.model_copy()
    for recorded in events:
        if isinstance(recorded.event, TenantEvent):
            recorded.event.change(tenant)
        tenant.version = recorded.version
    return tenant
