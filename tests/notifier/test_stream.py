import asyncio
import json
import random
import socket as sockets
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from dealwright.contracts.access import Principal
from dealwright.notifier import feed, reading
from dealwright.runtime.step import Step
from examples.stream_client import changes
from tests.given import lead
from tests.notifier.steps import answered, drafted, rejected, review
from tests.stack import eventually


async def receive(socket, wanted=lambda message: True):
    async with asyncio.timeout(30):
        while not wanted(message := json.loads(await socket.recv())):
            pass
    return message


async def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        await receive(socket, lambda message: False)
    return closed.value.rcvd.code


def ids(message):
    return [card["id"] for card in message.get("cards", [])]


async def test_a_client_that_was_away_gets_what_changed_at_once_and_then_what_follows(team):
    await team.append(*answered())
    cursor = (await team.view("board"))["cursor"]
    missed = await team.append(*answered())
    await team.view("board")
    async with team.socket(cursor) as socket:
        message = await receive(socket)
        assert (ids(message), message["live"]) == ([missed.id], True)
        assert message["cards"][0]["outcome"] == "sent"
        later = await team.append(lead())
        message = await receive(socket, ids)
        assert (ids(message), message["counts"]["total"]) == ([later.id], 3)


async def test_a_program_may_send_its_token_as_a_header(team):
    cursor = (await team.view("board"))["cursor"]
    url = f"ws{team.stack.url.removeprefix('http')}/v1/stream?cursor={cursor}"
    headers = {"Authorization": f"Bearer {team.token('viewer')}"}
    async with connect(url, additional_headers=headers, proxy=None) as socket:
        assert (await receive(socket))["cursor"] == cursor


async def test_notes_and_modes_are_live_and_only_for_their_own_tenant(team, other_team):
    async def act(team, mode):
        run, context = await team.append(lead()), team.stack.context("research")
        await Step(context, "research", run, await context.tenants.get(team.tenant)).note(mode)
        await team.mode(mode)
        return run

    async with team.socket() as socket:
        seen = [await receive(socket)]
        await act(other_team, "shadow")
        run = await act(team, "auto")
        await receive(socket, lambda message: seen.append(message) or message.get("mode") == "auto")
    assert {id for message in seen for id in ids(message)} <= {run.id}
    notes = [note for message in seen for note in message.get("notes", [])]
    assert notes == [{"run": run.id, "agent": "research", "text": "auto"}]


async def test_a_socket_is_refused_with_a_code_that_says_why(team):
    stranger = type(team)(team.stack, "nobody").token()
    for code, subscription in [
        (4400, {"cursor": "yesterday"}),
        (4400, {"cursor": 7}),
        (4401, {"token": "made up"}),
        (4403, {"token": team.token("submitter")}),
        (4404, {"token": stranger}),
        (4409, {"cursor": "1.1.999"}),
        (4409, {"cursor": "0.1.0"}),
    ]:
        async with team.socket(**subscription) as socket:
            assert await close_code(socket) == code, subscription


async def test_a_socket_ends_with_its_token(team):
    who = Principal(tenant=team.tenant, user="vi", role="viewer")
    token = team.stack.context("gateway").signer.token(who, timedelta(seconds=2))
    issued = await team.ok("POST", "/v1/keys", json={"name": "wall", "role": "viewer"})
    async with team.socket(token=token) as expiring, team.socket(token=issued["token"]) as revoked:
        await receive(revoked)
        await team.ok("DELETE", f"/v1/keys/{issued['key']['id']}")
        assert await close_code(revoked) == await close_code(expiring) == 4401


async def test_a_slow_client_is_closed_and_holds_up_no_other(team, monkeypatch):
    monkeypatch.setattr(feed, "MAX_BACKLOG", 1_000_000)
    context, run = team.stack.context("research"), await team.append(lead())
    step = Step(context, "research", run, await context.tenants.get(team.tenant))
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65_536)
    narrow.connect(("127.0.0.1", urlsplit(team.stack.url).port))
    async with team.socket(sock=narrow) as slow, team.socket() as quick:
        await receive(slow), await receive(quick)
        slow.transport.pause_reading()
        for _ in range(16):
            await step.note("x" * 500_000)
            await receive(quick, lambda message: message["type"] == "progress")
        slow.transport.resume_reading()
        assert await close_code(slow) == 4429


async def test_the_example_keeps_its_copy_across_a_restart_and_a_rebuild(team, replica):
    cards = {}

    async def follow(url):
        async for _ in changes(url, team.token("viewer"), cards):
            pass

    async def has(run):
        return run.id in cards

    async with replica() as stack:
        following = asyncio.create_task(follow(stack.url))
        first = await team.append(lead())
        await eventually(lambda: has(first))
    missed = await team.append(lead())
    async with replica(stack.settings.port):
        await eventually(lambda: has(missed))
        cards["stale"] = {}
        await team.ok("POST", "/v1/views/rebuild")
        last = await team.append(lead())
        await eventually(lambda: has(last))
        following.cancel()
    assert list(cards) == [first.id, missed.id, last.id]


@pytest.mark.parametrize("seed", range(2))
async def test_clients_that_are_cut_at_random_while_writers_race_end_equal_to_a_rebuilt_view(
    team, replica, monkeypatch, seed
):
    monkeypatch.setattr(reading, "CHANGES_AT_ONCE", 4)
    end = asyncio.Future()

    async def write(chance):
        for _ in range(5):
            run = None
            events = chance.choice([answered(), [*drafted(), review("x"), rejected()]])
            for event in events[: chance.randint(1, len(events))]:
                run = await team.append(event, to=run)
                await asyncio.sleep(chance.random() / 12)

    async def follow(chance, stacks):
        view = None
        while not (view and end.done() and view["position"] == end.result()):
            if view is None:
                view = await team.ok("GET", "/v1/views/board", params={"limit": 500})
                cards = {card["id"]: card for card in view["cards"]}
            try:
                async with team.socket(view["cursor"], at=chance.choice(stacks)) as socket:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(chance.random() / 3):
                            while True:
                                message = json.loads(await socket.recv())
                                view = apply(message, view, cards)
            except ConnectionClosed as closed:
                assert closed.rcvd.code == 4409
                view = None
            await asyncio.sleep(chance.random() / 4)
        return cards, view["counts"]

    def apply(message, view, cards):
        assert message["position"] >= view["position"]
        for card in message["cards"]:
            assert card["version"] > cards.get(card["id"], {"version": 0})["version"]
            cards[card["id"]] = card
        return message

    async def rebuild_on_the_way():
        await write(random.Random(seed))
        racing = write(random.Random(-seed - 1)), team.ok("POST", "/v1/views/rebuild")
        assert (await asyncio.gather(*racing))[1]["corrected"] == 0

    async with replica() as second, asyncio.TaskGroup() as tasks:
        chances = [random.Random(f"{seed} {n}") for n in range(12)]
        clients = [tasks.create_task(follow(each, [team.stack, second])) for each in chances[:6]]
        await asyncio.gather(*map(write, chances[6:]), rebuild_on_the_way())
        end.set_result((await team.view("board"))["position"])

    funnel = await team.view("funnel")
    await team.sql("DELETE FROM cards WHERE tenant = $1", team.tenant)
    cursor = (await team.ok("POST", "/v1/views/rebuild"))["cursor"]
    board = await team.view("board", limit=500)
    assert len(board["cards"]) == 40
    assert await team.view("funnel") == funnel | {"cursor": cursor}
    for client in clients:
        assert client.result() == ({card["id"]: card for card in board["cards"]}, board["counts"])
