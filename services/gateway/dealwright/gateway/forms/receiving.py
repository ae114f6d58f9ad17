"""Acting on one submission: it starts one lead, however often it comes, within the form's rates."""

import time
from datetime import timedelta

from dealwright.contracts.problems import TooMany
from dealwright.contracts.requests import LeadReceived, Request, Source
from dealwright.gateway.forms.fields import lead_from
from dealwright.gateway.forms.payloads import Submission
from dealwright.gateway.rates import seconds_to_wait
from dealwright.gateway.suppressions import suppress
from dealwright.gateway.threads import started_by
from dealwright.runtime.admission import start_run
from dealwright.runtime.context import Context
from dealwright.runtime.settings.inbound import Form

_HOUR = timedelta(hours=1)
_HUBSPOT_RETRIES = timedelta(days=4)


async def take(
    context: Context, name: str, form: Form, submission: Submission, client: str | None = None
) -> None:
    request, actor = lead_from(submission.answers, form.fields), f"form:{name}"
    if submission.opted_out and form.secret:  # A suppression is permanent, so it must be signed.
        await suppress(context, form.tenant, request.email, "listed", actor)
    ids = [submission.id] if submission.id else _ids_by_content(form, request)
    keys = [f"form\0{name}\0{id}" for id in ids]
    for key in keys:
        if await started_by(context, form.tenant, key):
            return
    if client:
        await _count(context, form.tenant, f"form\0{name}\0{client}", form.per_client)
    if not form.secret:
        await _count(context, form.tenant, f"form\0{name}", form.per_hour)
    event = LeadReceived(request=request, source=Source(kind="form", name=name))
    await start_run(context, form.tenant, event, actor=actor, key=keys[0])


def _ids_by_content(form: Form, request: Request) -> list[str]:
    """The same answers are the same submission, in this span of time or the one before."""
    span = _HUBSPOT_RETRIES if form.kind == "hubspot" else _HOUR
    now = int(time.time() // span.total_seconds())
    return [f"{when}\0{request.model_dump_json()}" for when in (now, now - 1)]


async def _count(context: Context, tenant: str, key: str, limit: int) -> None:
    if wait := await seconds_to_wait(context, tenant, key, limit, _HOUR):
        raise TooMany(f"The form takes {limit:,} submissions an hour. Try again later.", wait)
