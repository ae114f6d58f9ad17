"""A worker in its own process is frozen at each point of a send, and thawed after its lease."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest
from aiosmtpd.smtp import SMTP

from tests.delivery.line import automatic, line, names
from tests.stack import address, eventually, started


@pytest.fixture(scope="module")
async def stack(settings_for, tmp_path_factory, postbox):
    folder = tmp_path_factory.mktemp("nats")
    async with line(settings_for, folder, [], smtp_url=postbox.url, ack_wait=1) as stack:
        yield stack


@pytest.fixture(scope="module")
async def worker(stack):
    shared = ("database_url", "nats_url", "secret", "smtp_url", "mail_from", "ack_wait")
    settings = stack.settings.model_dump(include=set(shared)) | {"port": 0, "delivery_lease": 1.5}
    env = os.environ | {f"DEALWRIGHT_{name.upper()}": str(v) for name, v in settings.items()}
    script = Path(__file__).with_name("worker.py")
    process = await asyncio.create_subprocess_exec(sys.executable, script, env=env)
    yield process
    process.kill()
    await process.wait()


def another_worker(stack):
    return started(stack.settings.model_copy(update={"port": 0}), ["agent:delivery"])


async def thawed_and_gone(worker, session):
    async def hung_up():
        return session.transport is None

    worker.send_signal(signal.SIGCONT)
    await eventually(hung_up)


async def test_frozen_before_its_lease_it_leaves_the_mail_to_another(stack, worker, postbox):
    team, to, frozen = await automatic(stack), address(), asyncio.Queue()

    async def freeze():
        del postbox.on_recipient[to]
        worker.send_signal(signal.SIGSTOP)
        frozen.put_nowait(postbox.sessions[-1])

    postbox.on_recipient[to] = freeze
    id = await team.lead(email=to)
    session = await frozen.get()
    async with another_worker(stack):
        assert (await team.until(id))["outcome"] == "sent"
    await thawed_and_gone(worker, session)

    assert len(postbox.to(to)) == 1


async def test_thawed_after_its_lease_it_sends_no_second_mail(stack, worker, postbox, monkeypatch):
    team, to, frozen = await automatic(stack), address(), []
    data = SMTP.smtp_DATA

    async def freeze_before_the_go_ahead(session, argument):
        if not frozen:
            worker.send_signal(signal.SIGSTOP)
            frozen.append(session)
        await data(session, argument)

    monkeypatch.setattr(SMTP, "smtp_DATA", freeze_before_the_go_ahead)
    id = await team.lead(email=to)
    assert (await team.until(id))["outcome"] == "unknown"
    async with another_worker(stack):
        assert (await team.review(id, "resend")).is_success
        await team.until(id, "done")
    await thawed_and_gone(worker, frozen[0])

    assert len(postbox.to(to)) == 1
    assert (await team.run(id))["outcome"] == "sent"


async def test_a_result_that_comes_after_the_lease_is_still_recorded(stack, worker, postbox):
    team, to = await automatic(stack), address()

    async def freeze():
        worker.send_signal(signal.SIGSTOP)

    postbox.on_data[to] = freeze
    id = await team.lead(email=to)
    assert (await team.until(id))["outcome"] == "unknown"
    worker.send_signal(signal.SIGCONT)

    assert (await team.until(id, "done"))["outcome"] == "sent"
    assert (await names(team, id))[-3:] == ["delivery.started", "delivery.lost", "mail.sent"]
    assert len(postbox.to(to)) == 1
