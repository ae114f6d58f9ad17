"""One question to another A2A agent, which is found by its card."""

from typing import Any

import httpx
from a2a.client import ClientConfig, create_client
from a2a.helpers import new_data_message
from a2a.types import Part, Role, SendMessageRequest, StreamResponse, TaskState

from dealwright.runtime.a2a_sdk import data_in
from dealwright.runtime.remotes import NoAnswer


async def ask(http: httpx.AsyncClient, url: str, question: dict[str, Any]) -> Any:
    """The one data part of its answer, whether that is a message or a completed task."""
    request = SendMessageRequest(message=new_data_message(question, role=Role.ROLE_USER))
    try:
        client = await create_client(url, ClientConfig(streaming=False, httpx_client=http))
        [response] = [each async for each in client.send_message(request)]
        [answer] = data_in(_parts(response))
    except NoAnswer:
        raise
    except Exception:  # What the SDK raises for a malformed card or reply has no common type.
        raise NoAnswer("It gave no A2A answer with one data part.") from None
    return answer


def _parts(response: StreamResponse) -> list[Part]:
    if response.HasField("message"):
        return list(response.message.parts)
    if response.task.status.state != TaskState.TASK_STATE_COMPLETED:
        raise NoAnswer("It did not complete the task.")
    return [part for artifact in response.task.artifacts for part in artifact.parts]
