import json
import socket

import pytest

from dealwright.infra.doctor import roll_call
from dealwright.runtime.broker import WORK, work_subject
from dealwright.runtime.service import Service
from dealwright.runtime.settings.models import ModelChoice
from tests.delivery.peers import WEBHOOK_SECRET, Postbox
from tests.operations.conftest import peer  # noqa: F401
from tests.stack import started

COMPLETION = {
    "choices": [
        {"finish_reason": "stop", "message": {"role": "assistant", "content": '{"word": "Hi"}'}}
    ],
    "usage": {"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 12},
}


@pytest.fixture
def doctor(command, monkeypatch):
    async def run(**settings):
        for name, value in settings.items():
            written = value if isinstance(value, str) else json.dumps(value)
            monkeypatch.setenv(f"DEALWRIGHT_{name.upper()}", written)
        result = await command("doctor", "--json")
        return result.code, {each["subject"]: each for each in json.loads(result.out)}

    return run


def servers(stack):
    return stack.settings.model_dump(include={"database_url", "nats_url", "secret"})


def peers(url):
    return {
        "webhooks": {"crm": {"url": f"{url}/hook", "secret": WEBHOOK_SECRET, "events": ["*"]}},
        "finance": {"acme": {"url": url}},
        "oidc": {"issuer": url, "client_id": "dealwright"},
        "model": "openai:small",
        "model_base_url": url,
        "mail_from": "sales@vendor.example",
    }


async def test_a_sound_installation_passes_and_nothing_is_sent(doctor, team, peer, monkeypatch):  # noqa: F811
    peer.answers |= {
        "/.well-known/agent-card.json": (200, '{"name": "Finance"}'),
        "/.well-known/openid-configuration": (200, json.dumps({"issuer": peer.url})),
        "/chat/completions": (200, json.dumps(COMPLETION)),
    }
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", peer.url)
    await (postbox := Postbox()).open()
    code, found = await doctor(**servers(team.stack), **peers(peer.url), smtp_url=postbox.url)
    postbox.close()

    assert [subject for subject, each in found.items() if each["result"] == "ok"] == [
        *("PostgreSQL", "Extensions", "Migration", "Roles", "NATS", "Dispatcher", "Services"),
        "Agents",
        *(
            "SMTP",
            "webhooks.crm",
            "Finance agent of acme",
            "Sign-in",
            "Collector",
            "Model openai:small",
        ),
    ], found
    assert code == 0
    assert "postal_address" in found[f"Tenant {team.tenant}"]["mend"]
    assert found["Public URL"]["result"] == "warning"
    assert postbox.mails == []
    assert "/hook" not in [path for _, path, _ in peer.requests]


async def test_each_dead_connection_is_named_with_its_remedy_and_without_its_password(
    doctor, monkeypatch
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        at, login = f"127.0.0.1:{port}", "me:hunter2"
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://{at}")
        imap = {"host": "127.0.0.1", "port": port, "user": "me", "password": "hunter2"}
        code, found = await doctor(
            database_url=f"postgresql://{login}@{at}/x",
            nats_url=f"nats://{login}@{at}",
            smtp_url=f"smtp://{login}@{at}",
            mailboxes={"sales": {"imap": imap}},
            public_url="https://sales.example",
            secret="s" * 32,
            **peers(f"http://{at}"),
        )

    assert (code, len(found)) == (1, 9)
    assert all(each["result"] == "failed" and each["mend"] for each in found.values())
    assert "hunter2" not in json.dumps(found)


async def test_roles_that_were_made_with_another_secret_need_a_migration(doctor, stack):
    code, found = await doctor(**servers(stack) | {"secret": "another " * 5})
    assert (code, found["Roles"]["result"]) == (1, "failed")
    assert "dealwright migrate" in found["Roles"]["mend"]


async def test_a_service_can_do_with_its_own_login(doctor, command, stack):
    await doctor(**servers(stack))
    urls = (await command("logins", "--json")).json

    _, found = await doctor(database_url=urls["DELIVERY_DATABASE_URL"])
    assert "as dealwright_delivery" in found["PostgreSQL"]["detail"]


async def test_a_dispatcher_that_is_there_but_does_not_dispatch_fails(doctor, start, monkeypatch):
    async def stand_by(context):
        pass

    monkeypatch.setattr(roll_call, "_SECONDS", 1.5)
    stack = await start([Service("dispatcher", tasks=[stand_by]), "gateway", "agent:research"])
    code, found = await doctor(**servers(stack))
    assert (code, found["Dispatcher"]["result"]) == (1, "failed")
    assert "has not dispatched" in found["Dispatcher"]["detail"]
    assert found["Services"]["detail"] == (
        "Not running: compliance, research, strategist, quoting, delivery, notifier."
    )


async def test_a_message_that_a_dead_replica_held_does_not_pass_for_a_replica(doctor, start):
    stack = await start(["gateway", "dispatcher", "service:compliance"])
    await (await stack.team()).lead()
    jetstream = stack.context("gateway").nats.jetstream()
    await (await jetstream.pull_subscribe(work_subject("research", "*"), "research", WORK)).fetch(
        timeout=30
    )

    _, found = await doctor(**servers(stack))
    assert "research" in found["Agents"]["detail"]


async def test_a_model_that_ignores_the_schema_is_told_from_a_wrong_key(doctor, team, peer):  # noqa: F811
    peer.answers["/chat/completions"] = (200, json.dumps(COMPLETION).replace("word", "other"))
    _, found = await doctor(**servers(team.stack), model="openai:small", model_base_url=peer.url)
    assert "structured output" in str(found["Model openai:small"])


async def test_replicas_of_an_agent_that_differ_in_their_model_are_named(doctor, start):
    stack = await start(["writer", "agent:research"])
    own = {"writer": ModelChoice(model="openai:small", base_url="http://127.0.0.1:1")}
    other = stack.settings.model_copy(update={"port": 0, "models": own})
    async with started(other, ["writer", "agent:research"]):
        _, found = await doctor(**servers(stack))
    assert [subject for subject in found if "Replicas" in subject] == ["Replicas of writer"]
    assert found["Replicas of writer"]["result"] == "warning"
    assert found["Replicas of writer"]["detail"].startswith("They use openai:small and rules, so")


async def test_a_model_and_a_collector_that_were_not_checked_are_said_to_be_so(doctor, monkeypatch):
    monkeypatch.delenv("OTEL_EXPORTER_OTLP_ENDPOINT", raising=False)
    code, found = await doctor()
    assert (code, found["Model"]["result"], found["Collector"]["result"]) == (
        0,
        "skipped",
        "skipped",
    )
