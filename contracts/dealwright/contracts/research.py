"""What research and enrichment find out about a lead."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Literal, get_args

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.results import Result
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run

Objection = Literal["opt_out", "complaint"]
"""What gets no pitch, and waits in the inbox until a person deals with it."""


def as_objection(name: str | None) -> Objection | None:
    return next((each for each in get_args(Objection) if each == name), None)


class Owner(Value):
    """The salesperson whom the CRM names for an account or a deal."""

    id: Code = ""
    name: str = ""
    email: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email


class Account(Value):
    id: Code
    twins: tuple[Code, ...] = ()
    """The ids of the CRM's duplicate records of it. What is keyed to them holds for it too."""
    name: str = ""
    domains: tuple[str, ...] = ()
    """Those that the CRM states, then those of its contacts."""
    shared: tuple[str, ...] = ()
    """Those of its name and domains that another account also has."""
    country: str = ""
    """As the CRM words it, like the next three."""
    industry: str = ""
    employees: int | None = None
    technologies: tuple[str, ...] = ()
    contact_name: str = ""
    """The name that the CRM has for the sender, if they are a contact of it."""
    contact_title: str = ""
    owner: Owner | None = None
    strategic: bool = False
    """The CRM marks it, or a parent of it, as strategic."""
    customer: bool = False
    group: tuple[str, ...] = ()
    """The ids and names of its parents, for a policy that restricts a whole group."""


class Fact(Value):
    id: Code
    kind: Code
    """Such as `ticket`, `open_deal` or `renewal`. The playbook shares facts by kind."""
    text: str = ""
    words: str = ""
    """A ticket's or a note's own words, by which products are matched."""
    source: str = ""
    """The CRM record that it comes from."""
    record: Code | None = None
    """That record's own id in the CRM, if it has one."""
    scope: Literal["lead", "account", "group", "claimed"] = "account"
    """Whom it is about. `claimed` is an account that the lead names but is not verified for."""
    product: Code | None = None
    on: date | None = None
    owner: Owner | None = None
    person: str = ""
    """The address of the contact that it mentions."""
    band_bps: tuple[int, int] | None = None
    """For a `pricing_band`: the least and the most discount, for its product or for all."""


class Node(Value):
    id: Code
    kind: Code
    label: str = ""


class Edge(Value):
    source: Code
    target: Code
    kind: Code
    evidence: str = ""
    """The CRM record that says so."""


class Graph(Value):
    """The part of the knowledge graph that research used."""

    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()


class Profile(Value):
    employees: int | None = None
    industry: Code | None = None
    region: Code | None = None
    seniority: Code | None = None
    tech_stack: tuple[Code, ...] = ()
    inferred: tuple[Code, ...] = ()
    """The names of the fields that only a model could fill."""


class ResearchCompleted(Result, name="research.completed", by=["research"]):
    """The graph was searched, and the lead is worth an answer."""

    account: Account | None = None
    """Set only when the account is verified."""
    claimed: Account | None = None
    """An account that the request names or suggests without being verified for it."""
    facts: tuple[Fact, ...] = ()
    graph: Graph = Graph()
    profile: Profile | None = None
    """Set for a known customer, who then skips enrichment."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.researched, run.account, run.claimed = True, self.account, self.claimed
        run.facts, run.graph, run.profile = self.facts, self.graph, self.profile

    def people(self) -> Iterable[str]:
        return {fact.person for fact in self.facts if fact.person}


class LeadDisqualified(Result, name="lead.disqualified", by=["research"]):
    """The message is not a sales lead. A person can reopen it."""

    cause: Code
    explanation: str = ""

    @property
    def objection(self) -> Objection | None:
        return as_objection(self.cause)

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("disqualified", self.explanation)
        run.attention = self.objection


class LeadMerged(Event, name="lead.merged", by=["research"]):
    """The same person already has a run, which answers for this one."""

    into: Code
    added: bool = False
    """Its message was new, and was added to that run's."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        if self.added:
            note = f"Its message was added to run {self.into}, which is drafted again."
        else:
            note = f"It says nothing new, so run {self.into} stands for it."
        run.end("duplicate", note)


class LeadRepeated(Event, name="lead.repeated", by=["research"]):
    """The lead wrote again before the answer left, so it is planned and drafted anew."""

    run: Code
    message: str = ""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        if self.run in run.repeats:
            return
        message = f"{run.request.message}\n\n{self.message}".strip()
        run.request = run.request.model_copy(update={"message": message})
        run.repeats += (self.run,)
        run.plan = None
        run.redraft()


class LeadEnriched(Result, name="lead.enriched", by=["research"]):
    """The lead's firmographics were normalised."""

    profile: Profile
    facts: tuple[Fact, ...] = ()

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.profile = self.profile
        run.facts += self.facts
