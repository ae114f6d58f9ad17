"""An event, as a subscribed webhook gets it."""

from typing import Any

import orjson

from dealwright.delivery.feeds import FeedEntry
from dealwright.delivery.webhooks import send_webhook
from dealwright.runtime.context import Context
from dealwright.runtime.settings.outbound import Subscription

_OF_THE_RUN = {"thread", "line", "request", "account", "proposal"}


async def send_event(to: Subscription, context: Context, entry: FeedEntry) -> None:
    data = orjson.loads(entry.whole_json if to.personal else entry.public_json)
    data.pop("salt", None)
    payload: dict[str, Any] = {
        "type": f"dealwright.{entry.type}",
        "timestamp": entry.time,
        "tenant": entry.tenant,
        "position": entry.position,
        "actor": entry.actor,
        "run": {"id": entry.stream} if entry.of_a_run else None,
        "data": data,
    }
    if to.personal and entry.of_a_run:
        run = await context.runs.load(entry.tenant, entry.stream)
        payload["run"] |= run.model_dump(mode="json", include=_OF_THE_RUN)
    await send_webhook(context, to, f"event_{entry.id}", payload)
