"""`decide`: a task's result from the agent's model if it has one that works, or else by rules."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import aclosing
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, get_args

from opentelemetry.trace import get_current_span

from dealwright.contracts.due import ModelAgent
from dealwright.contracts.results import MadeBy, Reason
from dealwright.runtime.agent import TryLater
from dealwright.runtime.context import Context
from dealwright.runtime.logs import logger
from dealwright.runtime.metrics import FALLBACKS
from dealwright.runtime.models.budgets import OverBudget, Turn, seconds_left
from dealwright.runtime.models.failures import Misconfigured, ModelFailed, Transient
from dealwright.runtime.models.task import Made, Task, prompt_of
from dealwright.runtime.settings.models import AgentsModel, Models
from dealwright.runtime.step import Step
from dealwright.runtime.telemetry import fail

if TYPE_CHECKING:
    from dealwright.runtime.models.chat import Chat

Failure = ModelFailed | OverBudget

_WAITS = (1, 4)
"""Seconds before each retry, unless the provider names its own. Someone is waiting."""
_UNUSABLE = "The model for %s cannot be used. %s"


async def load_models(context: Context, agents: Collection[str]) -> None:
    """At start-up, so that no run waits the seconds that a model's libraries take to import."""
    for agent in get_args(ModelAgent):
        if agent in agents and (choice := context.settings.model_for(agent)):
            decider = await context.resource(_decider)
            try:
                await decider.chat_with(choice)
            except Misconfigured as failure:
                logger.error(_UNUSABLE, agent, failure)


async def decide(step: Step, task: Task[Any, Made]) -> Made:
    if step.context.settings.model_for(task.AGENT) is None:
        return task.by_rules()
    decider = await step.context.resource(_decider)
    await step.note("Asking the model")
    try:
        return await decider.decide(step, task)
    except Misconfigured as failure:
        logger.error(_UNUSABLE, task.AGENT, failure)
        _report_fallback(task.AGENT, failure)
        return _by_rules_after(failure, task)


def _report_asking(model: str, prompt: str) -> None:
    """On the agent's span, before the call, so that a failed turn shows them too."""
    provider, _, name = model.partition(":")
    asked = {"gen_ai.provider.name": provider, "gen_ai.request.model": name}
    get_current_span().set_attributes(asked | {"dealwright.prompt.version": prompt})


def _report_fallback(agent: str, failure: Failure) -> None:
    """The failure's text can quote a customer, so only its cause is told."""
    FALLBACKS.labels(agent, failure.cause).inc()
    logger.warning("The rules answered for the model of %s: %s", agent, failure.cause)
    span = get_current_span()
    fail(span, failure)
    span.set_attribute("dealwright.fallback", failure.cause)


def _by_rules_after(failure: Exception, task: Task[Any, Made]) -> Made:
    result = task.by_rules()
    message = f"The model for {task.AGENT} failed, so the rules answered. {failure}"
    concerns = (*result.concerns, Reason(code="model_failed", message=message))
    return result.model_copy(update={"concerns": concerns})


class Decider:
    """Holds the connections to the configured models."""

    def __init__(
        self, settings: Models, on_fallback: Callable[[str, Failure], None] | None = None
    ) -> None:
        self._settings = settings
        self._on_fallback = on_fallback
        self._chats: dict[str, Chat] = {}
        self._opening = asyncio.Lock()
        self._prompt_of = cache(prompt_of)

    async def decide(self, turn: Turn, task: Task[Any, Made]) -> Made:
        """Raises `TryLater` and `Misconfigured`."""
        settings = self._settings
        choice = settings.model_for(task.AGENT)
        if choice is None or (given := task.given()) is None:
            return task.by_rules()
        chat = await self.chat_with(choice)
        from dealwright.runtime.models.asking import ask

        prompt = self._prompt_of(type(task), settings.prompts.get(task.AGENT))
        _report_asking(choice.model, prompt.version)
        try:
            result = await ask(turn, task, chat, settings, prompt.text, given)
        except Misconfigured:
            raise
        except (ModelFailed, OverBudget) as failure:
            if (wait := self._wait(turn, failure)) is not None:
                logger.warning("The model of %s will be asked again. %s", task.AGENT, failure)
                raise TryLater(str(failure), wait) from None
            if self._on_fallback:
                self._on_fallback(task.AGENT, failure)
            return _by_rules_after(failure, task)
        made_by = MadeBy(model=choice.model, prompt=prompt.version)
        return result.model_copy(update={"made_by": made_by})

    async def chat_with(self, choice: AgentsModel) -> "Chat":
        key = choice.model_dump_json()
        async with self._opening:
            if key not in self._chats:
                self._chats[key] = await asyncio.to_thread(_open, choice, self._settings)
        return self._chats[key]

    async def aclose(self) -> None:
        for chat in self._chats.values():
            await chat.aclose()

    def _wait(self, turn: Turn, failure: Exception) -> float | None:
        """The seconds before another attempt, if one is worth making."""
        if not isinstance(failure, Transient) or turn.last_attempt:
            return None
        wait = failure.seconds
        if wait is None and turn.attempt <= len(_WAITS):
            wait = _WAITS[turn.attempt - 1]
        if wait is None or wait >= seconds_left(turn.run, self._settings.budget):
            return None
        return wait


def _open(choice: AgentsModel, settings: Models) -> "Chat":
    """The imports take seconds, which the event loop must not stand still for."""
    import_module("dealwright.runtime.models.asking")
    from dealwright.runtime.models.chat import Chat

    return Chat(choice, settings)


def _decider(context: Context) -> aclosing[Decider]:
    return aclosing(Decider(context.settings, _report_fallback))
