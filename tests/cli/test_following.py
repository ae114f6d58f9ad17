"""`watch`, `rebuild`, `login` and `key`."""

import asyncio

from tests.stack import started


async def test_watch_misses_nothing_when_its_notifier_restarts(team, stack, spawn):
    cursor = (await team.ok("GET", "/v1/views/board"))["cursor"]
    async with started(stack.settings.model_copy(update={"port": 0}), ["notifier"]) as notifier:
        access = {"DEALWRIGHT_URL": notifier.url, "DEALWRIGHT_TOKEN": team.token("viewer")}
        watch = spawn("watch", "--cursor", cursor, **access)
        await team.lead(name="Ada \x1b[2JByrne")
        assert "\x1b" not in await asyncio.to_thread(watch.read_until, "Byrne")
    missed = await team.lead()
    await team.mode("stopped")
    async with started(notifier.settings, ["notifier"]):
        assert "stopped mode" in await asyncio.to_thread(watch.read_until, missed)


async def test_watch_ends_when_it_is_refused(cli):
    result = await cli("watch", "--cursor", "yesterday")
    assert (result.code, "no cursor" in result.err) == (1, True)


async def test_rebuild_says_what_it_found(cli):
    assert "corrected: 0" in (await cli("rebuild")).out


async def test_login_prints_a_link_that_signs_in(cli, stack):
    code = (await cli("login")).out.strip().partition("#sign-in=")[2]
    assert (await stack.http.post("/v1/sign-in", json={"code": code})).is_success


async def test_a_key_is_made_listed_and_revoked(cli, team):
    token = (await cli("key", "create", "website")).out.strip()
    id = (await team.ok("GET", "/v1/me", token=token))["key"]
    assert "website" in (await cli("key", "revoke", id)).out
    assert "revoked" in (await cli("key", "list")).out
