"""Exporting reviewers' edits, and keeping the ones that the writer's model is shown."""

from collections.abc import Collection, Sequence

from dealwright.contracts.access import Principal
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.examples import (
    EXAMPLES_STREAM,
    MAX_EXAMPLE_CHARACTERS,
    MAX_EXAMPLES,
    DropExample,
    Edits,
    ExampleDropped,
    ExamplePicked,
    Examples,
    ListEdits,
    ListExamples,
    Pair,
    PickExample,
    examples_in,
)
from dealwright.contracts.problems import Conflict, Invalid, NotFound
from dealwright.contracts.reviews import ProposalEdited
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused
from dealwright.runtime.log import Append
from dealwright.strategist.edits import edits_in

_PAGE = 50
_PAGE_BYTES = 400_000
"""A page is one message on the broker."""
_EDITS = """
    SELECT position, stream FROM events
    WHERE tenant = $1 AND type = $2 AND position > $3 ORDER BY position LIMIT $4
"""


async def examples_for_model(context: Context, tenant: str) -> Collection[Pair]:
    """Read anew for each mail, so that an erasure takes effect at once."""
    if context.settings.model_for("writer") is None:
        return ()
    return examples_in(await context.log.load(tenant, EXAMPLES_STREAM)).by_run.values()


async def list_edits(command: ListEdits, who: Principal, context: Context) -> Edits:
    rows = await context.db.fetch(
        who.tenant, _EDITS, who.tenant, ProposalEdited.TYPE, command.after, _PAGE
    )
    edits, size, last = [], 0, None
    for last, run in rows:
        history = await context.runs.events(who.tenant, run)
        found = [edit for edit in edits_in(history) if edit.position == last]
        edits += found
        size += sum(len(edit.model_dump_json().encode()) for edit in found)
        if size > _PAGE_BYTES:
            break
    return Edits(edits=tuple(edits), next=last)


async def list_examples(command: ListExamples, who: Principal, context: Context) -> Examples:
    return examples_in(await context.log.load(who.tenant, EXAMPLES_STREAM))


async def pick_example(command: PickExample, who: Principal, context: Context) -> Examples:
    history = await context.runs.events(who.tenant, command.run)
    if not (edits := edits_in(history, command.strip)):
        raise NotFound(f"Nobody edited run {command.run}. `dealwright edits` lists the edits.")
    pair = Pair(before=edits[0].stripped.before, after=edits[-1].stripped.after)
    if max(len(pair.before), len(pair.after)) > MAX_EXAMPLE_CHARACTERS:
        raise Invalid(f"An example's mail may have {MAX_EXAMPLE_CHARACTERS:,} characters.")
    kept = await context.log.load(who.tenant, EXAMPLES_STREAM)
    if len({*examples_in(kept).by_run, command.run}) > MAX_EXAMPLES:
        raise Conflict(f"The writer has {MAX_EXAMPLES} examples already. Drop one first.")
    people = sorted({person for recorded in history for person in recorded.event.people()})
    picked = ExamplePicked(run=command.run, pair=pair, about=tuple(people))
    return await _append(picked, kept, who, context)


async def drop_example(command: DropExample, who: Principal, context: Context) -> Examples:
    kept = await context.log.load(who.tenant, EXAMPLES_STREAM)
    if command.run not in examples_in(kept).by_run:
        raise NotFound(f"Run {command.run[:40]} is not among the writer's examples.")
    return await _append(ExampleDropped(run=command.run), kept, who, context)


async def _append(
    event: Event, kept: Sequence[Recorded], who: Principal, context: Context
) -> Examples:
    try:
        await context.log.append(Append(who.tenant, EXAMPLES_STREAM, len(kept), [event], who.user))
    except Refused:
        raise Conflict("Someone else changed the examples just now. Try again.") from None
    return await list_examples(ListExamples(), who, context)
