"""One-click unsubscribe (RFC 8058). Link scanners send GET, so only POST acts."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.responses import HTMLResponse

from dealwright.contracts.marks import read_mark
from dealwright.gateway.customers.pages import page
from dealwright.gateway.suppressions import suppress_person
from dealwright.runtime.http import context_of

router = APIRouter(include_in_schema=False)


@router.api_route("/unsubscribe/{mark}", methods=["GET", "POST"])
async def unsubscribe(
    mark: str, request: Request, accept_language: Annotated[str, Header()] = ""
) -> HTMLResponse:
    context = context_of(request, "gateway")
    if not (marked := read_mark(context.signer.digest, "unsubscribe", mark)):
        return page("broken_link", accept_language, 404)
    company = (await context.tenants.get(marked.tenant)).company.name
    if request.method == "GET":
        return page("unsubscribe", accept_language, company=company)
    await suppress_person(context, marked.tenant, marked.subject, "unsubscribed", "recipient")
    return page("unsubscribed", accept_language, company=company)
