"""The part of the graph that the facts rest on, for the dashboard to draw."""

from collections.abc import Sequence

from dealwright.contracts.requests import Request
from dealwright.contracts.research import Edge, Fact, Graph, Node
from dealwright.research.graph.neighbourhood import Found, Neighbourhood

_LEAD = "lead"
_VERBS = {"contact": "works_at", "deal": "deal_with", "ticket": "ticket_of", "note": "note_on"}


def picture(
    request: Request,
    near: Neighbourhood | None,
    sourced: Sequence[tuple[Found, Fact]],
    verified: bool,
) -> Graph:
    if near is None:
        return Graph()
    nodes = {_LEAD: Node(id=_LEAD, kind="lead", label=request.name or request.email)}
    edges: dict[tuple[str, str], Edge] = {}

    def node(id: str, kind: str, label: str) -> str:
        nodes.setdefault(id, Node(id=id, kind=kind, label=label))
        return id

    def drawn(record: Found) -> str:
        record = near.accounts[0] if record in near.accounts else record
        return node(f"{record.kind}-{record.id}", record.kind, record.name)

    def join(source: str, kind: str, target: str, evidence: Found) -> None:
        edges[source, target] = Edge(
            source=source, target=target, kind=kind, evidence=evidence.source
        )

    account = near.accounts[0]
    join(_LEAD, "verified_for" if verified else "claims", drawn(account), account)
    if (owner := near.owner(account)) and owner.name:
        join(drawn(account), "owned_by", node("owner", "owner", owner.name), account)
    products: dict[str, str] = {}
    for record, fact in sourced:
        holder = record if record.kind == "account" else near.account_of(record) or account
        if record is not holder:
            join(drawn(record), _VERBS[record.kind], drawn(holder), record)
        if parent := near.linked(holder, "parent"):
            join(drawn(holder), "part_of", drawn(parent), holder)
        if fact.product:
            id = products.setdefault(fact.product, f"product-{len(products) + 1}")
            join(drawn(record), "includes", node(id, "product", fact.product), record)
    return Graph(nodes=tuple(nodes.values()), edges=tuple(edges.values()))
