"""A finance agent: an A2A server that answers from a ledger in a JSON file.

It needs only `a2a-sdk[http-server]` and `uvicorn`. Copy it, and let `statement` read your books.
"""

import json
import socket
import sys
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import uvicorn
from a2a.helpers import get_data_parts, new_data_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from a2a.utils.errors import InvalidParamsError, TaskNotCancelableError
from starlette.applications import Starlette

Json = dict[str, Any]


def statement(ledger: Json, account: str) -> Json:
    """The contracts of the account and of its group, and the account's own pricing bands."""
    own = ledger.get(account, {})
    contracts = [
        {
            "product": contract["product"],
            "renews_on": next_renewal(contract).isoformat(),
            "held_by": None if holder is own else holder["name"],
        }
        for holder in ledger.values()
        if holder is own or ("group" in own and holder.get("group") == own["group"])
        for contract in holder.get("contracts", [])
    ]
    return {"account": account, "contracts": contracts, "pricing_bands": own.get("bands", [])}


def next_renewal(contract: Json) -> date:
    today = datetime.now(UTC).date()
    days_since_signing = (today - date.fromisoformat(contract["signed_on"])).days
    return today + timedelta(-days_since_signing % contract["term_days"])


@dataclass
class Finance(AgentExecutor):
    ledger: Json

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        match get_data_parts(context.message.parts if context.message else []):
            case [{"account": {"id": str(account)}}]:
                await event_queue.enqueue_event(new_data_message(statement(self.ledger, account)))
            case _:
                raise InvalidParamsError('Send one data part: {"account": {"id": "…"}}.')

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        raise TaskNotCancelableError


def server(ledger: Json, listener: socket.socket) -> uvicorn.Server:
    url = "http://{}:{}/".format(*listener.getsockname())
    skill = AgentSkill(
        id="statement",
        name="Account statement",
        description="An account's contracts, renewal dates and pricing bands.",
        tags=["finance"],
    )
    card = AgentCard(
        name="Finance",
        description="Answers from the company's ledger.",
        version="1.0",
        supported_interfaces=[
            AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        ],
        capabilities=AgentCapabilities(),
        default_input_modes=["application/json"],
        default_output_modes=["application/json"],
        skills=[skill],
    )
    handler = DefaultRequestHandler(Finance(ledger), InMemoryTaskStore(), card)
    app = Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])
    return uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))


if __name__ == "__main__":
    _, ledger_file, port = sys.argv
    with socket.create_server(("127.0.0.1", int(port))) as listening:
        print("Listening on http://{}:{}".format(*listening.getsockname()), flush=True)
        server(json.loads(Path(ledger_file).read_bytes()), listening).run([listening])
