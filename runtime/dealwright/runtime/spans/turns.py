"""The spans of an agent's turn: the message's wait, its processing, and the agent itself."""

from contextlib import AbstractContextManager
from datetime import datetime

from opentelemetry.trace import Span, SpanKind

from dealwright.contracts.envelope import Envelope, work_subject
from dealwright.runtime.step import Step
from dealwright.runtime.telemetry import NEW_TRACE, NO_SPAN, begin, span, tracing


def processing(agent: str, woken: Envelope, attempt: int) -> AbstractContextManager[Span]:
    if not tracing():
        return NO_SPAN
    parent = woken.get("traceparent")
    names = {"dealwright.tenant": woken["tenant"], "dealwright.run": woken["subject"]}
    if parent and attempt == 1:
        since = datetime.fromisoformat(str(woken["time"]))
        attributes = names | {"dealwright.wait": "queue", "gen_ai.agent.name": agent}
        begin("wait queue", attributes, parent=parent, since=since).end()
    return span(
        f"process {agent}",
        {
            **names,
            "dealwright.attempt": attempt,
            "messaging.system": "nats",
            "messaging.operation.name": "process",
            "messaging.operation.type": "process",
            "messaging.destination.name": work_subject(agent, woken["tenant"]),
            "messaging.consumer.group.name": agent,
            "messaging.message.id": woken["id"],
            "cloudevents.event_type": woken["type"],
        },
        parent=parent or NEW_TRACE,
        kind=SpanKind.CONSUMER,
    )


def invoking(step: Step) -> AbstractContextManager[Span]:
    if not tracing():
        return NO_SPAN
    run = step.run
    attributes: dict[str, str | int] = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": step.agent,
        "gen_ai.conversation.id": run.thread,
        "dealwright.tenant": run.tenant,
        "dealwright.run": run.id,
        "dealwright.round": run.round,
        "dealwright.attempt": step.attempt,
        "dealwright.mode": step.tenant.mode,
        "dealwright.policy.version": step.tenant.policy_version,
    }
    return span(f"invoke_agent {step.agent}", attributes)
