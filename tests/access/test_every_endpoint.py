"""Walks the OpenAPI document, so no endpoint is added without saying here who may call it."""

import re
from typing import get_args

from dealwright.contracts.access import Principal, Role

PUBLIC = {
    "GET /healthz",
    "GET /readyz",
    "GET /metrics",
    "POST /hooks/{name}",
    "GET /.well-known/agent-card.json",
    "GET /v1/sign-in",
    "POST /v1/sign-in",
    "GET /v1/sign-in/oidc",
    "GET /v1/sign-in/oidc/callback",
}
LOWEST_ROLE = {
    None: ["GET /v1/me", "POST /v1/sign-in/links"],
    "submitter": ["POST /v1/leads", "POST /v1/quotes", "POST /v1/mail", "POST /a2a/"],
    "viewer": [
        "GET /v1/views/board",
        "GET /v1/views/inbox",
        "GET /v1/views/funnel",
        "GET /v1/views/runs/{id}",
        "GET /v1/stream",
        "GET /v1/runs/{id}",
        "GET /v1/runs/{id}/events",
        "GET /v1/threads/{id}",
        "GET /v1/tenant",
        "GET /v1/policy/schema",
        "GET /v1/products",
    ],
    "reviewer": [
        "POST /v1/runs/{id}/review",
        "POST /v1/runs/{id}/review/preview",
        "POST /v1/runs/{id}/redrive",
        "POST /v1/runs/{id}/cancel",
    ],
    "manager": [
        "PUT /v1/mode",
        "PUT /v1/policy",
        "POST /v1/policy/suggestion",
        "POST /v1/policy/backtest",
        "POST /v1/imports",
        "POST /v1/lead-files",
        "POST /v1/records",
        "GET /v1/audit",
        "GET /v1/edits",
        "GET /v1/examples",
    ],
    "admin": [
        "PUT /v1/tenant",
        "POST /v1/erasures",
        "POST /v1/views/rebuild",
        "GET /v1/keys",
        "POST /v1/keys",
        "DELETE /v1/keys/{id}",
        "POST /v1/examples",
        "DELETE /v1/examples/{run}",
    ],
}
GUARDED = {endpoint: role for role, endpoints in LOWEST_ROLE.items() for endpoint in endpoints}


async def endpoints(stack):
    paths = (await stack.http.get("/openapi.json")).json()["paths"]
    return {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def request(endpoint):
    return re.sub(r"{\w+}", "x", endpoint).split()


async def test_each_endpoint_is_named_as_public_or_has_a_role(stack):
    assert await endpoints(stack) == PUBLIC | GUARDED.keys()


async def test_each_endpoint_that_is_not_public_wants_a_valid_token(team, stack):
    key = await team.ok("POST", "/v1/keys", json={"name": "old", "role": "admin"})
    await team.ok("DELETE", f"/v1/keys/{key['key']['id']}")
    for endpoint in await endpoints(stack) - PUBLIC:
        answers = [await stack.http.request(*request(endpoint))]
        answers += [await team.call(*request(endpoint), token=t) for t in ("made.up", key["token"])]
        assert [answer.status_code for answer in answers] == [401] * 3, endpoint


async def test_each_endpoint_admits_its_role_and_none_below(team):
    for endpoint, lowest in GUARDED.items():
        for role in get_args(Role):
            allowed = not lowest or Principal(tenant="any", user="any", role=role).may(lowest)
            status = (await team.call(*request(endpoint), role)).status_code
            assert (status not in (401, 403), status < 500) == (allowed, True), (endpoint, role)
