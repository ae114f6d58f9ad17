"""Another agent asks Dealwright, mostly through the SDK's own client."""

import asyncio
import secrets
import subprocess
import sys
from contextlib import AsyncExitStack

import httpx
import pytest
from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.compat.v0_3.types import AgentCard as OldCard
from a2a.helpers import get_data_parts, get_message_text, new_data_part, new_text_part
from a2a.types import (
    AgentCard,
    CancelTaskRequest,
    GetTaskRequest,
    ListTasksRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    SubscribeToTaskRequest,
    TaskState,
)
from a2a.utils import errors
from google.protobuf.json_format import ParseDict

from tests.quotes.samples import customer, decide, open_shop, price, put, reasons, unit_prices
from tests.stack import address, eventually

UNCLEAR = "Please quote 10 x BOOT-42 and VEST-L."
CLEAR = "Please quote 10 x BOOT-42."


def state(task):
    return TaskState.Name(task.status.state).removeprefix("TASK_STATE_").lower()


def saying(text, id=None, task="", context="", **data):
    data = data if task else {"skill": "quote", "email": address()} | data
    message = Message(
        message_id=id or secrets.token_hex(8),
        role=Role.ROLE_USER,
        task_id=task,
        context_id=context,
        parts=[new_text_part(text), new_data_part(data)],
    )
    return SendMessageRequest(message=message)


async def send(client, request):
    [response] = [each async for each in client.send_message(request)]
    return response.task


async def get(client, task):
    return await client.get_task(GetTaskRequest(id=task.id))


async def approve_last(shop, task):
    last = (await shop.ok("GET", f"/v1/threads/{task.id}"))[-1]
    return await decide(shop, await shop.until(last["id"]))


async def asked_back(shop, client):
    task = await send(client, saying(UNCLEAR))
    await approve_last(shop, task)
    return task


@pytest.fixture
async def shop(team):
    return await open_shop(team)


@pytest.fixture
async def connect():
    """`await connect(team)` gives the SDK's client. By default its calls return at once."""
    async with AsyncExitStack() as exits:

        async def client(team, user="bot", version="1.0", account=None, **config):
            headers = {"Authorization": f"Bearer {team.token('submitter', user, account=account)}"}
            http = httpx.AsyncClient(headers=headers, timeout=60, trust_env=False)
            await exits.enter_async_context(http)
            card = await A2ACardResolver(http, team.stack.url).get_agent_card()
            [interface] = [i for i in card.supported_interfaces if i.protocol_version == version]
            card.ClearField("supported_interfaces")
            card.supported_interfaces.append(interface)
            config = {"streaming": False, "polling": True} | config
            return await create_client(card, ClientConfig(httpx_client=http, **config))

        yield client


@pytest.mark.parametrize("version", ["1.0", "0.3"])
async def test_the_sdks_client_gets_a_quote_through_a_question_and_an_approval(
    shop, connect, version
):
    await customer(shop, "A1")
    await put(shop, price("BOOT-42", "41.50", account={"id": "A1"}))
    client = await connect(shop, version=version, account="A1", streaming=True, polling=False)

    asking = client.send_message(saying(UNCLEAR))
    task = (await anext(asking)).task
    await approve_last(shop, task)
    question = [each async for each in asking][-1].status_update
    assert state(question) == "input_required"
    assert "Hi-Vis Vest Large" in get_message_text(question.status.message)

    answering = client.send_message(saying("25", task=task.id))
    assert (await anext(answering)).task.id == task.id
    await approve_last(shop, task)
    *_, delivered, ended = [each async for each in answering]
    [quote] = get_data_parts(delivered.artifact_update.artifact.parts)
    assert state(ended.status_update) == "completed"
    assert [(line["quantity"], line["unit_price"]) for line in quote["lines"]] == [
        (10, "41.5"),
        (25, "4.9"),
    ]
    assert (quote["number"], quote["total"]) == ("Q-000001", "64500")

    task = await get(client, task)
    assert [each.role for each in task.history] == [Role.ROLE_USER, Role.ROLE_AGENT, Role.ROLE_USER]
    assert not any(word in str(task) for word in ("cost", "margin", "stock", "price_version"))


async def test_a_blocking_call_with_a_lead_waits_for_the_approved_answer(shop, connect):
    client = await connect(shop, polling=False)
    request = saying("Could we see a demo?", skill="lead", name="Ada Byrne", employees=250)
    sending = asyncio.create_task(send(client, request))

    async def listed():
        return (await client.list_tasks(ListTasksRequest())).tasks

    run = await approve_last(shop, *await eventually(listed))
    assert run["request"]["properties"] == {"employees": "250"}
    [artifact] = (await sending).artifacts
    assert (artifact.name, artifact.parts[0].text) == ("answer", run["proposal"]["body"])


async def test_nothing_of_a_proposal_under_review_or_rejected_is_shown(shop, connect):
    client = await connect(shop)
    task = await send(client, saying(CLEAR))
    run = await shop.until(task.id, "needs_review")
    task = await get(client, task)
    assert (state(task), task.status.HasField("message")) == ("working", False)
    assert (len(task.history), len(task.artifacts)) == (1, 0)

    await decide(shop, run, "reject", note="They never pay.")
    task = await get(client, task)
    assert (state(task), len(task.artifacts)) == ("rejected", 0)
    assert "never pay" not in str(task)


async def test_a_shadow_run_shows_nothing_even_once_approved(shop, connect):
    await shop.mode("shadow")
    client = await connect(shop, polling=False)
    before = await send(client, saying(CLEAR))
    assert (await approve_last(shop, before))["outcome"] == "shadowed"
    after = await get(client, before)
    assert (state(after), len(after.artifacts), len(after.history)) == ("completed", 0, 1)
    assert after.status.message == before.status.message


async def test_typing_a_customers_address_does_not_earn_their_prices(shop, connect):
    email = await customer(shop, "A1")
    await put(shop, price("BOOT-42", "31", account={"id": "A1"}))
    run = await shop.until((await send(await connect(shop), saying(CLEAR, email=email))).id)
    assert (run["account"], unit_prices(run)) == (None, ["46.00"])
    assert "token" in reasons(run)["unverified_account"]


async def test_the_same_message_id_gives_the_same_task_to_the_same_caller(shop, connect):
    client, other = await connect(shop), await connect(shop, "other")
    request = saying(UNCLEAR, "m1")
    first, again, others = await asyncio.gather(
        *(send(c, request) for c in (client, client, other))
    )
    assert first.id == again.id != others.id


async def test_a_question_takes_one_answer_however_often_it_is_sent(shop, connect):
    client = await connect(shop)
    task = await asked_back(shop, client)
    answers = [saying("25", "a", task.id), saying("30", "b", task.id)]
    results = await asyncio.gather(*(send(client, a) for a in answers), return_exceptions=True)
    refused = [isinstance(each, errors.UnsupportedOperationError) for each in results]
    assert sorted(refused) == [False, True]
    assert (await send(client, answers[refused.index(False)])).id == task.id
    assert len(await shop.ok("GET", f"/v1/threads/{task.id}")) == 2


async def test_a_caller_reaches_only_its_own_tasks(shop, stack, connect):
    task = await asked_back(shop, await connect(shop))
    by_api = await shop.ok(
        "POST",
        "/v1/quotes",
        token=shop.token("submitter", "other"),
        json={"email": address(), "text": CLEAR},
    )
    for stranger in (
        await connect(shop, "other", streaming=True),
        await connect(shop, account="A2", streaming=True),
        await connect(await stack.team(), streaming=True),
    ):
        assert (await stranger.list_tasks(ListTasksRequest(tenant=shop.tenant))).total_size == 0
        for call in (
            stranger.get_task(GetTaskRequest(id=task.id, tenant=shop.tenant)),
            stranger.get_task(GetTaskRequest(id=by_api["id"])),
            stranger.cancel_task(CancelTaskRequest(id=task.id)),
            anext(stranger.subscribe(SubscribeToTaskRequest(id=task.id))),
            send(stranger, saying("25", task=task.id)),
        ):
            with pytest.raises(errors.TaskNotFoundError):
                await call


async def test_a_task_can_be_cancelled_until_its_answer_leaves(shop, connect):
    client, watcher = await connect(shop), await connect(shop, streaming=True)
    in_review = await send(client, saying(CLEAR))
    await shop.until(in_review.id, "needs_review")
    for task in (in_review, asking := await asked_back(shop, client)):
        watching = watcher.subscribe(SubscribeToTaskRequest(id=task.id))
        await anext(watching)
        assert state(await client.cancel_task(CancelTaskRequest(id=task.id))) == "canceled"
        assert [state(each.status_update) async for each in watching] == ["canceled"]
    assert (await shop.run(in_review.id))["outcome"] == "cancelled"
    with pytest.raises(errors.UnsupportedOperationError):
        await send(client, saying("25", task=asking.id))

    await approve_last(shop, done := await send(client, saying(CLEAR)))
    with pytest.raises(errors.TaskNotCancelableError):
        await client.cancel_task(CancelTaskRequest(id=done.id))


async def test_a_caller_cannot_cancel_an_opt_out_out_of_the_inbox(shop, connect):
    client = await connect(shop)
    task = await send(client, saying("Please take me off your list.", skill="lead"))
    await shop.until(task.id, "needs_review")
    with pytest.raises(errors.TaskNotCancelableError):
        await client.cancel_task(CancelTaskRequest(id=task.id))


async def test_tasks_are_listed_newest_first_by_page_context_and_state(shop, connect):
    await shop.mode("stopped")
    client = await connect(shop)
    ids = [(await send(client, saying(CLEAR, context=name))).id for name in ("c1", "c2", "c1")]
    await client.cancel_task(CancelTaskRequest(id=ids[0]))

    async def listed(**wanted):
        page = await client.list_tasks(ListTasksRequest(**wanted))
        return [task.id for task in page.tasks], page.total_size, page.next_page_token

    *first, token = await listed(page_size=2)
    assert first == [[ids[0], ids[2]], 3]
    assert await listed(page_size=2, page_token=token) == ([ids[1]], 3, "")
    assert await listed(context_id="c2") == ([ids[1]], 1, "")
    assert await listed(status=TaskState.TASK_STATE_CANCELED) == ([ids[0]], 1, "")


async def test_a_bad_message_is_told_why_and_starts_nothing(team, connect, caplog):
    client, with_file = await connect(team), saying(CLEAR)
    with_file.message.parts.append(Part(raw=b"%PDF"))
    as_html = saying(CLEAR)
    as_html.message.parts[0].media_type = "text/html"
    for request, why in [
        (saying(CLEAR, email="ada.byrne"), "email: An email address must have an @"),
        (saying(CLEAR, account="A1"), "comes from the token"),
        (saying(CLEAR, skill="haggle"), "skill is"),
        (saying("", lines=[{"sku": "BOOT-42", "quantity": 1.5}]), "lines.0.quantity"),
        (saying(CLEAR, context="a b"), "context id"),
        (with_file, "No file is read"),
        (as_html, "A part is text/plain or application/json"),
    ]:
        with pytest.raises(errors.A2AError, match=why):
            await send(client, request)
    assert (await client.list_tasks(ListTasksRequest())).total_size == 0

    malformed = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": "Ada"}}
    assert (await team.ok("POST", "/a2a/", json=malformed))["error"]["code"] == -32602
    assert "Ada" not in caplog.text
    assert (await team.ok("POST", "/a2a/", data={"a": "form"}))["error"]["code"] == -32005


async def test_each_version_of_the_protocol_gets_a_card_that_it_can_read_strictly(team):
    path = "/.well-known/agent-card.json"
    current = await team.stack.http.get(path, headers={"A2A-Version": "1.0"})
    unversioned = await team.stack.http.get(path)

    card = ParseDict(current.json(), AgentCard())  # It refuses an unknown field.
    assert [each.protocol_version for each in card.supported_interfaces] == ["1.0", "0.3"]
    assert OldCard.model_validate(unversioned.json()).url == card.supported_interfaces[1].url
    assert "A2A-Version" in current.headers["Vary"]


async def test_a_caller_cannot_wait_for_ever_or_without_number(start, connect):
    team = await (await start(["gateway", "compliance"], a2a_wait=0.1, a2a_waiting_calls=1)).team()
    task = await send(await connect(team, polling=False), saying(CLEAR))
    assert state(task) == "working"

    client = await connect(team, streaming=True)
    watching = client.subscribe(SubscribeToTaskRequest(id=task.id))
    await anext(watching)
    with pytest.raises(errors.UnsupportedOperationError, match="1 calls waiting"):
        await anext(client.subscribe(SubscribeToTaskRequest(id=task.id)))
    await watching.aclose()


async def test_messages_count_against_the_callers_rate_of_submissions(start, connect):
    team = await (await start(["gateway", "compliance"], submissions_per_minute=1)).team()
    client = await connect(team)
    await send(client, saying(CLEAR))
    with pytest.raises(errors.InternalError, match="1 times a minute"):
        await send(client, saying(CLEAR))
    assert (await client.list_tasks(ListTasksRequest())).total_size == 1


def test_starting_the_services_does_not_import_the_sdk():
    check = "import sys, dealwright.infra.services as s; s.select(); sys.exit('a2a' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


async def test_a_lead_never_joins_the_task_of_another_caller(team, connect):
    email = address()
    for user, text in (("first", "Could we see a demo?"), ("second", "We plan forty vans.")):
        task = await send(await connect(team, user), saying(text, skill="lead", email=email))
        run = await team.until(task.id)
        assert (run["status"], run["request"]["message"]) == ("needs_review", text)
