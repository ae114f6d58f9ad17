"""A webhook address for each of the operator's forms."""

import time
from datetime import timedelta
from ipaddress import ip_network

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from dealwright.contracts.problems import Invalid, NotFound, Problem
from dealwright.contracts.requests import LeadReceived, Source
from dealwright.gateway.arrivals import started_by, within_rate
from dealwright.gateway.customers.pages import page
from dealwright.gateway.forms.fields import lead_from
from dealwright.gateway.forms.payloads import Answer, Submission, read_payload
from dealwright.gateway.forms.signatures import Posted, verify
from dealwright.runtime.admission import start_run
from dealwright.runtime.context import Context
from dealwright.runtime.http import context_of
from dealwright.runtime.settings.inbound import Form
from dealwright.runtime.suppressions import suppress

router = APIRouter(tags=["forms"])

_HOUR = timedelta(hours=1)
_HUBSPOT_RETRIES = timedelta(days=4)
_MAX_FIELDS = 500
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


@router.post("/hooks/{name}")
async def submit_form(name: str, http: Request) -> Response:
    """Takes a submission from the form of this name in the operator's settings."""
    context = context_of(http, "gateway")
    if (form := context.settings.forms.get(name)) is None:
        raise NotFound(f"There is no form {name[:63]!r}. Add it to dealwright.toml.")
    if form.kind == "html":
        return await _from_a_browser(context, name, form, http)
    body = await http.body()
    if form.secret:
        query = http.scope["query_string"].decode("latin-1")
        url = f"{context.settings.base_url}/hooks/{name}{query and '?'}{query}"
        verify(form.kind, form.secret, Posted(url, http.headers, body, time.time()))
    if submission := read_payload(form.kind, body):
        await _store(context, name, form, submission)
    return JSONResponse({"received": submission is not None})


async def _from_a_browser(context: Context, name: str, form: Form, http: Request) -> Response:
    """The answer is the same for a lead, a repeat and a robot, and names no run."""
    language = http.headers.get("accept-language", "")
    navigating = "text/html" in http.headers.get("accept", "")
    try:
        submission = await _fields(http)
        if submission and not any(a.label == form.honeypot and a.value for a in submission.answers):
            await _store(context, name, form, submission, _network(http))
    except Problem as problem:
        if not navigating:
            raise
        shown = "form_refused" if problem.status == 422 else "form_not_taken"
        return page(shown, language, problem.status, cause=problem.detail)
    if form.redirect:
        return RedirectResponse(str(form.redirect), 303)
    return page("form_received", language) if navigating else JSONResponse({"received": True})


async def _fields(http: Request) -> Submission | None:
    content_type = http.headers.get("content-type", "").partition(";")[0].strip().lower()
    if content_type == "application/json":
        return read_payload("html", await http.body())
    if content_type not in _FORM_TYPES:
        raise Problem(f"Send the form as {', '.join(_FORM_TYPES)} or application/json.", 415)
    try:
        async with http.form(max_fields=_MAX_FIELDS, max_files=_MAX_FIELDS) as fields:
            values = fields.multi_items()
    except ValueError:
        raise Invalid("The form's parts are malformed.") from None
    return Submission(
        [
            Answer(name, value if isinstance(value, str) else value.filename or "")
            for name, value in values
        ]
    )


async def _store(
    context: Context, name: str, form: Form, submission: Submission, client: str | None = None
) -> None:
    request, actor = lead_from(submission.answers, form.fields), f"form:{name}"
    if submission.opted_out and form.secret:  # It is for good, so it takes a signature.
        await suppress(context, form.tenant, request.email, "listed", actor)
    if submission.id:
        keys = [f"form\0{name}\0{submission.id}"]
    else:  # The same answers are the same submission, in this span of time or the one before.
        span = _HUBSPOT_RETRIES if form.kind == "hubspot" else _HOUR
        now = int(time.time() // span.total_seconds())
        keys = [f"form\0{name}\0{when}\0{request.model_dump_json()}" for when in (now, now - 1)]
    for key in keys:
        if await started_by(context, form.tenant, key):
            return
    limits = [(f"form\0{name}\0{client}", form.per_client)] if client else []
    limits += [] if form.secret else [(f"form\0{name}", form.per_hour)]
    for counter, limit in limits:
        if not await within_rate(context, form.tenant, counter, limit, _HOUR):
            raise Problem(f"The form takes {limit:,} submissions an hour. Try again later.", 429)
    event = LeadReceived(request=request, source=Source(kind="form", name=name))
    await start_run(context, form.tenant, event, actor=actor, key=keys[0])


def _network(http: Request) -> str:
    """One subscriber has a whole IPv6 /64."""
    host = http.client.host if http.client else "unknown"
    try:
        return host if "." in host else str(ip_network((host, 64), strict=False))
    except ValueError:  # A proxy may forward anything.
        return host
