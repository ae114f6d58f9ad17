import asyncio
from datetime import timedelta

import pytest

from dealwright.contracts.access import Principal
from tests.stack import address


async def code_for(team, token):
    link = await team.ok("POST", "/v1/sign-in/links", token=token)
    return link["url"].removeprefix(f"{team.stack.url}/#sign-in=")


def sign_in(team, code):
    return team.stack.http.post("/v1/sign-in", json={"code": code})


async def test_a_link_signs_in_once_even_when_ten_browsers_race(team):
    code = await code_for(team, team.token("reviewer", "mia", own_accounts=True))
    answers = await asyncio.gather(*(sign_in(team, code) for _ in range(10)))
    assert sorted(answer.status_code for answer in answers) == [200] + [401] * 9
    [session] = [answer.json() for answer in answers if answer.is_success]
    me = await team.ok("GET", "/v1/me", token=session["token"])
    assert me == session["who"]
    assert (me["user"], me["role"], me["own_accounts"]) == ("mia", "reviewer", True)


async def test_a_link_does_not_lengthen_the_token_that_asked_for_it(team):
    signer = team.stack.context("gateway").signer
    token = signer.token(
        Principal(tenant=team.tenant, user="vi", role="viewer"), timedelta(hours=1)
    )
    session = (await sign_in(team, await code_for(team, token))).json()
    assert session["who"]["expires"] <= signer.principal(token).expires


async def test_a_code_is_no_token_and_a_token_is_no_code(team):
    code = await code_for(team, team.token())
    assert (await team.call("GET", "/v1/me", token=code)).status_code == 401
    for wrong in (team.token(), "", "çode"):
        assert (await sign_in(team, wrong)).status_code == 401


async def test_a_key_submits_leads_until_it_is_revoked(team):
    issued = await team.ok("POST", "/v1/keys", json={"name": "website"})
    submit = {"token": issued["token"], "json": {"email": address(), "message": "A demo, please."}}
    assert (await team.call("POST", "/v1/leads", **submit)).status_code == 202
    assert (await team.call("GET", "/v1/views/board", token=issued["token"])).status_code == 403
    revoked = await team.ok("DELETE", f"/v1/keys/{issued['key']['id']}")
    assert (await team.call("POST", "/v1/leads", **submit)).status_code == 401
    assert await team.ok("DELETE", f"/v1/keys/{revoked['id']}") == revoked
    assert await team.ok("GET", "/v1/keys") == [
        issued["key"] | {"revoked_at": revoked["revoked_at"]}
    ]
    assert revoked["revoked_at"] is not None


@pytest.mark.parametrize("path", ["/v1/keys", "/v1/sign-in/links"])
async def test_a_key_makes_nothing_that_would_outlive_it(team, path):
    token = (await team.ok("POST", "/v1/keys", json={"name": "script", "role": "admin"}))["token"]
    assert (await team.call("POST", path, token=token, json={"name": "heir"})).status_code == 403


async def test_a_tenant_neither_sees_nor_revokes_the_keys_of_another(team, stack):
    key = (await team.ok("POST", "/v1/keys", json={"name": "website"}))["key"]
    other = await stack.team()
    assert await other.ok("GET", "/v1/keys") == []
    assert (await other.call("DELETE", f"/v1/keys/{key['id']}")).status_code == 404


@pytest.mark.parametrize("path", ["/v1/views/board", "/v1/products", "/v1/keys"])
async def test_a_buyers_token_reads_nothing_of_other_accounts_whatever_its_role(team, path):
    buyer = team.token("admin", account="A1")
    assert (await team.call("GET", path, token=buyer)).status_code == 403


async def test_a_manager_of_their_own_accounts_cannot_change_what_holds_for_all(team):
    token = team.token("manager", "mia", own_accounts=True)
    owner = {"kind": "account", "id": "A1", "name": "Byrne", "owner": {"email": "mia@a.example"}}
    answers = [
        await team.call("PUT", "/v1/mode", token=token, json={"mode": "auto"}),
        await team.call("POST", "/v1/records", token=token, json={"records": [owner]}),
        await team.call("GET", "/v1/views/inbox", token=token),
    ]
    assert [answer.status_code for answer in answers] == [403, 403, 200]
