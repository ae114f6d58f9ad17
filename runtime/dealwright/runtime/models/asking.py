"""The one way to ask a model, as a graph. It has no checkpointer: the log is the checkpoint.

reserve → call → validate → settle, and from there once back through repair.
"""

import json
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langgraph.graph import END, START, StateGraph
from langsmith import tracing_context
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from dealwright.contracts.budget import Ending, Spend
from dealwright.runtime.models import budgets
from dealwright.runtime.models.chat import Chat
from dealwright.runtime.models.failures import ModelFailed
from dealwright.runtime.models.task import Made, Task, Unsupported
from dealwright.runtime.settings.models import Models

_REPEATED_CHARACTERS = 4000
_FAULTS_NAMED = 3


@dataclass(frozen=True)
class Enquiry:
    turn: budgets.Turn
    task: Task[Any, Any]
    chat: Chat
    settings: Models


class State(TypedDict, total=False):
    enquiry: Enquiry
    messages: list[BaseMessage]
    repaired: bool
    reservation: budgets.Reservation
    reply: str
    used: Spend
    ending: Ending
    result: Any
    failure: ModelFailed


async def ask(
    turn: budgets.Turn,
    task: Task[Any, Made],
    chat: Chat,
    settings: Models,
    prompt: str,
    given: dict[str, Any],
) -> Made:
    """Raises `ModelFailed` or `OverBudget`. `given` is untrusted, so it is the user message."""
    messages = [SystemMessage(prompt), HumanMessage(json.dumps(given, ensure_ascii=False))]
    enquiry = Enquiry(turn, task, chat, settings)
    with tracing_context(enabled=False):  # Whatever the environment says: it would send the text.
        state = await _GRAPH.ainvoke(State(enquiry=enquiry, messages=messages, repaired=False))
    if state["ending"] != "accepted":
        raise state["failure"]
    result: Made = state["result"]
    return result


async def reserve(state: State) -> State:
    enquiry = state["enquiry"]
    chat, turn, settings = enquiry.chat, enquiry.turn, enquiry.settings
    most = chat.most(state["messages"], enquiry.task.ANSWER)
    reservation = await budgets.reserve(
        turn, settings.budget, chat.choice.model, most, settings.model_seconds
    )
    turn.paid = True
    return {"reservation": reservation}


async def call(state: State) -> State:
    enquiry, seconds = state["enquiry"], state["reservation"].seconds
    try:
        reply = await enquiry.chat.call(state["messages"], enquiry.task.ANSWER, seconds)
    except ModelFailed as failure:
        used = state["reservation"].most if failure.billed else Spend(calls=1)
        return {"ending": "unanswered", "failure": failure, "used": used}
    return {"ending": "accepted", "reply": reply.text, "used": reply.used}


async def validate(state: State) -> State:
    """Providers do not enforce all of a schema, and none checks an answer against its input."""
    task = state["enquiry"].task
    try:
        return {"result": task.accept(task.ANSWER.model_validate_json(state["reply"]))}
    except ValidationError as error:
        faults = map(_described, error.errors()[:_FAULTS_NAMED])
        return _refused("malformed", "; ".join(faults) + ".")
    except Unsupported as error:
        return _refused("unsupported", str(error))


async def settle(state: State) -> State:
    turn = state["enquiry"].turn
    await budgets.settle(turn, state["reservation"], state["used"], state["ending"])
    return {}


async def repair(state: State) -> State:
    reply = AIMessage(_printable(state["reply"][:_REPEATED_CHARACTERS]).strip() or "(nothing)")
    request = HumanMessage(f"{state['failure']} Answer again, with this mended.")
    return {"messages": [*state["messages"], reply, request], "repaired": True}


async def _after_call(state: State) -> Literal["validate", "settle"]:
    return "settle" if state["ending"] == "unanswered" else "validate"


async def _after_settling(state: State) -> str:
    mendable = state["ending"] in ("malformed", "unsupported")
    return "repair" if mendable and not state["repaired"] else END


def _refused(ending: Literal["malformed", "unsupported"], fault: str) -> State:
    failure = ModelFailed(f"The answer was refused: {_printable(fault[:400])}", billed=True)
    failure.cause = ending
    return {"ending": ending, "failure": failure}


def _described(fault: ErrorDetails) -> str:
    place = ".".join(map(str, fault["loc"])) or "JSON"
    return f"{place}: {fault['msg']}"


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


_GRAPH = (
    StateGraph(State)
    .add_node(reserve)
    .add_node(call)
    .add_node(validate)
    .add_node(settle)
    .add_node(repair)
    .add_edge(START, "reserve")
    .add_edge("reserve", "call")
    .add_conditional_edges("call", _after_call)
    .add_edge("validate", "settle")
    .add_conditional_edges("settle", _after_settling, ["repair", END])
    .add_edge("repair", "reserve")
    .compile()
)
