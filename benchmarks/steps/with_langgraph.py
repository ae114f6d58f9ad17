"""A checkpointed LangGraph graph of six nodes."""

import sys
from functools import partial
from typing import TypedDict
from uuid import uuid4

import uvloop
from langgraph.graph import START, StateGraph

from benchmarks.checkpointed import Record, checkpointed
from benchmarks.contest import compete
from benchmarks.steps import PAYLOAD, STEPS


class State(TypedDict):
    id: str
    result: str


def build(record: Record) -> StateGraph[State]:
    async def node(name: str, state: State) -> dict[str, str]:
        await record(state["id"], name, PAYLOAD)
        return {"result": PAYLOAD}

    names = [f"step{number}" for number in range(STEPS)]
    graph = StateGraph(State).add_sequence([(name, partial(node, name)) for name in names])
    return graph.add_edge(START, names[0])


async def main(durability: str) -> None:
    async with checkpointed(build, durability) as (invoke, _):
        await compete(lambda: invoke({"id": uuid4().hex, "result": PAYLOAD}))


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1]))
