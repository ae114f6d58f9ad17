"""Hands each record to whoever owns its kind: research, quoting or the suppression list."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from dealwright.contracts.catalogue_records import CatalogueRecord
from dealwright.contracts.graph_records import GraphRecord
from dealwright.contracts.record_commands import (
    MAX_BATCH_RECORDS,
    RecordResult,
    StoreCatalogueRecords,
    StoreGraphRecords,
)
from dealwright.contracts.records import OptOut, Record
from dealwright.contracts.suppression import suppression
from dealwright.gateway.files.rehearsal import DryRunRecords
from dealwright.gateway.suppressions import suppress
from dealwright.runtime.http import Caller

MAX_BATCH_BYTES = 900_000  # The broker takes messages of up to 1 MB.
_TIMEOUT_SECONDS = 300  # A batch waits its turn behind the tenant's other imports.
_TOO_LARGE = RecordResult(outcome="refused", cause=f"is over {MAX_BATCH_BYTES:,} bytes as JSON")
_OWNERS = ((StoreGraphRecords, GraphRecord), (StoreCatalogueRecords, CatalogueRecord))


@dataclass(frozen=True)
class Store:
    caller: Caller
    rehearsal: DryRunRecords | None
    """Only in a dry run."""

    async def put(self, records: Sequence[Record]) -> list[RecordResult]:
        """One result for each record, in their order."""
        results = [_TOO_LARGE] * len(records)  # It stays for a record that fits no batch.
        groups = [self._with_earlier(record) for record in records]
        # Opt-outs go first, so that they hold even if a service is down.
        opt_outs = {at: each.email for at, each in enumerate(records) if isinstance(each, OptOut)}
        added = await asyncio.gather(*map(self._opt_out, opt_outs.values()))
        for at, new in zip(opt_outs, added, strict=True):
            repeats = len(groups[at]) > 1
            results[at] = RecordResult(outcome="created" if new and not repeats else "unchanged")
        for command, kinds in _OWNERS:
            owned = {at: groups[at] for at, each in enumerate(records) if isinstance(each, kinds)}
            for positions, batch in _batches(owned):
                asked = command.model_validate({"records": batch, "dry_run": bool(self.rehearsal)})
                stored = await self.caller.send(asked, _TIMEOUT_SECONDS)
                for at, result in zip(positions, stored.results, strict=True):
                    results[at] = result  # Of a group's results, the last one stays.
        return results

    def _with_earlier(self, record: Record) -> list[Record]:
        """In a dry run, a record that repeats an earlier one is sent together with that one."""
        return self.rehearsal.with_earlier(record) if self.rehearsal else [record]

    async def _opt_out(self, address: str) -> bool:
        context, who = self.caller.context, self.caller.who
        if self.rehearsal:
            person = context.signer.person(who.tenant, address)
            return not await context.log.load(who.tenant, suppression(person))
        return await suppress(context, who.tenant, address, "listed", actor=who.user)


@contextmanager
def storing(caller: Caller, *, dry_run: bool) -> Iterator[Store]:
    if dry_run:
        with closing(DryRunRecords()) as rehearsal:
            yield Store(caller, rehearsal)
    else:
        yield Store(caller, None)


def _batches(groups: Mapping[int, list[Record]]) -> Iterator[tuple[list[int], list[Record]]]:
    """Each batch's records, with the position that each one answers for."""
    positions: list[int] = []
    batch: list[Record] = []
    room = MAX_BATCH_BYTES
    for at, group in groups.items():
        size = sum(len(record.model_dump_json().encode()) for record in group)
        if size > MAX_BATCH_BYTES:
            continue
        if size > room or len(batch) + len(group) > MAX_BATCH_RECORDS:
            yield positions, batch
            positions, batch, room = [], [], MAX_BATCH_BYTES
        positions += [at] * len(group)
        batch += group
        room -= size
    if batch:
        yield positions, batch
