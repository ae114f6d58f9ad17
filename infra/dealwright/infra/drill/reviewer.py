"""The person at the inbox, who does what the manual says."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from dealwright.infra.drill.client import Client, Json
from dealwright.infra.drill.peers import MailServer
from dealwright.infra.drill.traffic import ScriptedRequest

_EDITED = "Thank you for writing to us"


class Decided(NamedTuple):
    run: str
    action: str
    hash: str | None


class ScriptedReviewer:
    def __init__(
        self, requests: Mapping[str, ScriptedRequest], smtp: MailServer, tasks: asyncio.TaskGroup
    ) -> None:
        self._requests, self._smtp, self._tasks = requests, smtp, tasks
        self.busy: dict[str, asyncio.Task[None]] = {}
        self.asked: set[Decided] = set()
        self.confirmed: list[Decided] = []

    def notice(self, client: Client, card: Json) -> None:
        if card["inbox"] and card["id"] not in self.busy:
            self.busy[card["id"]] = self._tasks.create_task(self._attend(client, card["id"]))

    async def _attend(self, client: Client, id: str) -> None:
        """After a lost answer it looks at the run again, and never repeats a decision blindly."""
        seen = 0
        while (card := client.cards[id])["inbox"] and card["version"] > seen:
            run = await client.ask("GET", f"/v1/runs/{id}")
            if await self._deal_with(client, run):
                seen = run["version"]
        del self.busy[id]

    async def _deal_with(self, client: Client, run: Json) -> bool:
        request = self._requests[run["request"]["email"]]
        if run["failures"]:
            return await self._send(client, run, "redrive", {"action": "redrive"})
        if request.verdict == "leave":
            return True
        if run["attention"] == "unknown":
            if self._smtp.in_session[request.address]:  # Its sender may only be frozen.
                await asyncio.sleep(1)
                return False
            arrived = any(mail.to == request.address for mail in self._smtp.mails)
            decision = {"action": "dismiss", "was_sent": True} if arrived else {"action": "resend"}
            return await self._send(client, run, "review", decision)
        if not run["review"]:
            return True
        decision = {"action": request.verdict, "hash": run["proposal"]["hash"]}
        if request.verdict == "edit":
            edited = run["proposal"]["subject"] == _EDITED
            decision |= {"action": "approve"} if edited else {"subject": _EDITED}
        return await self._send(client, run, "review", decision)

    async def _send(self, client: Client, run: Json, path: str, decision: Json) -> bool:
        decided = Decided(run["id"], decision["action"], decision.get("hash"))
        self.asked.add(decided)
        answer = await client.once("POST", f"/v1/runs/{run['id']}/{path}", json=decision)
        if answer and answer.is_success:
            self.confirmed.append(decided)
        return answer is not None
