"""Commands between services, by NATS request and reply, with the user's own token."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.errors import MaxPayloadError, NoRespondersError
from pydantic import BaseModel

from dealwright.contracts.access import Principal
from dealwright.contracts.commands import Answer, Command
from dealwright.contracts.problems import Problem, TooLarge, Unavailable
from dealwright.runtime.context import Context
from dealwright.runtime.logs import log_failure

Handler = Callable[[Any, Principal, Context], Awaitable[BaseModel]]


async def send(context: Context, command: Command[Answer], token: str, timeout: int = 30) -> Answer:
    """Raises the `Problem` that the owning service raised."""
    body, name = command.model_dump_json().encode(), command.NAME
    try:
        reply = await context.nats.request(_subject(name), body, timeout, headers={"Token": token})
    except MaxPayloadError:
        raise TooLarge(f"The {name} command is over the broker's limit for a message.") from None
    except NoRespondersError:
        raise Unavailable(f"The service that takes {name} is not running. Try again.") from None
    except NatsError:
        raise Unavailable(f"No answer to {name} came. Look whether it took effect.") from None
    if status := (reply.headers or {}).get("Problem"):
        raise Problem(reply.data.decode(), int(status))
    return command.answer_type().model_validate_json(reply.data)


async def answer_commands(handlers: Mapping[type[Command[Any]], Handler], context: Context) -> None:
    """Each command goes to one replica of the service."""
    contracts = {_subject(contract.NAME): contract for contract in handlers}
    answering: set[asyncio.Task[None]] = set()

    async def receive(message: Msg) -> None:
        contract = contracts[message.subject]
        task = asyncio.create_task(_answer(contract, handlers[contract], context, message))
        answering.add(task)
        task.add_done_callback(answering.discard)

    for subject in contracts:
        await context.nats.subscribe(subject, queue="service", cb=receive)


async def _answer(
    contract: type[Command[Any]], handler: Handler, context: Context, message: Msg
) -> None:
    try:
        who = await context.authenticate((message.headers or {}).get("Token", ""))
        who.require(contract.ROLE)
        answer = await handler(contract.model_validate_json(message.data), who, context)
        await context.nats.publish(message.reply, answer.model_dump_json().encode())
    except Exception as error:
        if not isinstance(error, Problem):
            log_failure(contract.NAME, error)
            error = Unavailable(f"{contract.NAME} failed with {type(error).__name__}. Try again.")
        headers = {"Problem": str(error.status)}
        await context.nats.publish(message.reply, error.detail.encode(), headers=headers)


def _subject(name: str) -> str:
    return f"dealwright.commands.{name}"
