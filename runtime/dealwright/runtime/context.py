"""What a service works with."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar

from nats.aio.client import Client

from dealwright.contracts.access import Principal
from dealwright.contracts.problems import Unauthenticated
from dealwright.runtime.database import Database
from dealwright.runtime.log import Log
from dealwright.runtime.runs import Runs
from dealwright.runtime.settings import Settings
from dealwright.runtime.signing import Signer
from dealwright.runtime.tenants import Tenants

Resource = TypeVar("Resource")


@dataclass(eq=False)
class Context:
    settings: Settings
    signer: Signer
    nats: Client
    db: Database
    log: Log
    tenants: Tenants
    runs: Runs
    _exits: AsyncExitStack
    _resources: dict[object, asyncio.Future[Any]] = field(default_factory=dict)

    async def resource(
        self, open: Callable[["Context"], AbstractAsyncContextManager[Resource]]
    ) -> Resource:
        """Something to share, such as a client: opened at first use, closed with the process."""
        if open not in self._resources:
            entering = self._exits.enter_async_context(open(self))
            self._resources[open] = asyncio.ensure_future(entering)
        try:
            resource: Resource = await asyncio.shield(self._resources[open])
        except Exception:
            self._resources.pop(open, None)
            raise
        return resource

    async def authenticate(self, token: str) -> Principal:
        who = self.signer.principal(token)
        if who.key and who.key in (await self.tenants.get(who.tenant)).revoked_keys:
            raise Unauthenticated("This API key has been revoked.")
        return who
