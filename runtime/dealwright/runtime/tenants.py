"""Tenants, folded from their streams and kept for a moment."""

import time
from collections.abc import Callable, Sequence

from dealwright.contracts.problems import NotFound
from dealwright.contracts.tenant import TENANT_STREAM, Tenant, TenantEvent, evolve_tenant
from dealwright.runtime.guards import Refused
from dealwright.runtime.log import Append, Log

_KEPT_SECONDS = 1.0


class Tenants:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._known: dict[str, tuple[float, Tenant]] = {}

    async def get(self, name: str) -> Tenant:
        """About a second old at most. An append that depends on it guards on its version."""
        read_at, tenant = self._known.get(name, (0, None))
        if tenant and time.monotonic() - read_at < _KEPT_SECONDS:
            return tenant
        if tenant:  # One caller looks again, and those who come meanwhile need not.
            self._known[name] = time.monotonic(), tenant
        return await self.fresh(name)

    async def fresh(self, name: str) -> Tenant:
        _, tenant = self._known.get(name) or (0, Tenant(id=name))
        read_at = time.monotonic()
        if events := await self._log.load(name, TENANT_STREAM, after=tenant.version):
            tenant = evolve_tenant(tenant, events)
        if not tenant.version:
            raise NotFound(f"There is no tenant {name!r}. Add it: dealwright tenant add {name}")
        self._known[name] = read_at, tenant
        return tenant

    async def update(
        self, name: str, decide: Callable[[Tenant], Sequence[TenantEvent]], *, actor: str
    ) -> Tenant:
        """Append what `decide` makes of the tenant, asking again if another writer came first."""
        while events := decide(tenant := await self.fresh(name)):
            try:
                await self._log.append(Append(name, TENANT_STREAM, tenant.version, events, actor))
            except Refused as refused:
                if not refused.outdated:
                    raise
            else:
                return await self.fresh(name)
        return tenant
