import asyncio
import json
import logging
import re
import socket
import threading

from dealwright.contracts.requests import LeadReceived, Request, Source
from dealwright.runtime import telemetry
from dealwright.runtime.admission import start_run
from dealwright.runtime.logs import JsonLines
from dealwright.runtime.step import StartAgain
from tests.runtime.test_harness import AROUND, DONE, finish, researching
from tests.stack import eventually, started

TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
PERSON = {"email": "quillon@zarvex.example", "name": "Quillon Ashgrove", "company": "Zarvex"}
REVIEWED_LEAD = """
POST /v1/leads
  send lead.received
  send research
    wait queue
    process research
      invoke_agent research
        send research.completed
        send enrichment
          wait queue
          process enrichment
            invoke_agent enrichment
              send lead.enriched
              send strategist
                wait queue
                process strategist
                  invoke_agent strategist
                    send plan.made
                    send writer
                      wait queue
                      process writer
                        invoke_agent writer
                          send proposal.drafted
                          send gate
                            wait queue
                            process gate
                              invoke_agent gate
                                send review.requested
                                wait human
                                proposal.approved
                                  send proposal.approved
                                  send delivery
                                    wait queue
                                    process delivery
                                      invoke_agent delivery
                                        send mail.sent
                                        smtp
                                          send delivery.started
"""


def tree(spans, parent, depth=0):
    """Without the SQL, whose spans vary with what is cached. The dispatcher's sends come first."""
    children = [s for s in spans if s.parent == parent and "db.system.name" not in s.attributes]
    return "".join(
        f"{'  ' * depth}{child.name}\n{tree(spans, child.id, depth + 1)}"
        for child in sorted(
            children, key=lambda span: (not re.match(r"send \w+\.", span.name), span.start)
        )
    )


async def exported(collector, name, count=1):
    async def look():
        found = [span for span in collector.spans if span.name == name]
        return len(found) >= count and found

    return await eventually(look)


async def test_a_reviewed_run_is_one_trace_from_the_caller_to_the_mail(collector, new_settings):
    async with started(await new_settings(trace_url="https://t.example/{trace_id}")) as stack:
        team = await stack.team()
        lead = PERSON | {"message": "Could we see a marmalade demo?"}
        headers = {"traceparent": f"00-{TRACE}-{CALLER}-01"}
        id = (await team.ok("POST", "/v1/leads", "submitter", json=lead, headers=headers))["id"]
        await team.until(id, "needs_review")
        await team.review(id, "approve", note="Quillon is fine")
        await exported(collector, "send mail.sent")
        view = await team.ok("GET", f"/v1/views/runs/{id}")

    spans = [span for span in collector.spans if span.trace == TRACE]
    named = {span.name: span for span in spans}
    assert tree(spans, CALLER) == REVIEWED_LEAD.lstrip()
    assert {span.parent for span in spans} <= {CALLER, *(span.id for span in spans)}
    assert not any(span.failed for span in spans)
    assert view["trace_url"] == f"https://t.example/{TRACE}"

    gate = named["invoke_agent gate"]
    expected = {"dealwright.tenant": team.tenant, "dealwright.run": id, "dealwright.attempt": "1"}
    assert gate.attributes.items() >= (expected | {"dealwright.policy.version": "0"}).items()
    [append] = [span for span in spans if (span.name, span.parent) == ("append", gate.id)]
    assert "review.requested.v1" in str(append.attributes["dealwright.events"])
    research = named["invoke_agent research"].id
    assert any("db.query.text" in span.attributes for span in spans if span.parent == research)

    [request] = await exported(collector, "POST /v1/runs/{id}/review")
    assert named["proposal.approved"].links == [request.trace]
    assert named["wait human"].start <= gate.end <= named["wait human"].end

    for word in (b"quillon", b"ashgrove", b"zarvex", b"marmalade"):
        assert word not in b"".join(collector.bodies).lower()


async def test_runs_from_one_file_have_a_trace_each_though_their_appends_are_batched(
    collector, start
):
    stack = await start([*AROUND, researching(finish)])
    team, context = await stack.team(), stack.context("gateway")
    row = LeadReceived(request=Request(**PERSON), source=Source(kind="file"))
    with telemetry.span("upload"):
        await asyncio.gather(*(start_run(context, team.tenant, row, actor="a") for _ in range(5)))
    await exported(collector, "send lead.disqualified", 5)

    [upload], roots = [await exported(collector, name) for name in ("upload", "lead.received")]
    assert [root.links for root in roots] == [[upload.trace]] * 5
    for root in roots:
        names = [span.name for span in collector.spans if span.trace == root.trace]
        assert (names.count("append"), names.count("wait admission")) == (3, 1)
        assert "SELECT append" not in names


async def test_a_failure_is_logged_with_its_trace_and_without_its_text(collector, start, caplog):
    async def act(run, step):
        if step.attempt == 1:
            raise OSError(run.request.name)
        return DONE

    caplog.handler.setFormatter(JsonLines())
    team = await (await start([*AROUND, researching(act, retry_after=(0.01,))])).team()
    await team.lead(**PERSON)
    first, second = await exported(collector, "invoke_agent research", 2)

    assert (first.failed, first.attributes["error.type"], second.failed) == (True, "OSError", False)
    assert (second.trace, second.attributes["dealwright.attempt"]) == (first.trace, "2")
    [line] = [json.loads(line) for line in caplog.text.splitlines() if "OSError" in line]
    assert line["trace_id"] == first.trace
    assert "Quillon" not in caplog.text + str(collector.bodies)


async def test_a_turn_that_starts_again_is_no_error(collector, start):
    turns = []

    async def act(run, step):
        turns.append(run.id)
        if len(turns) == 1:
            raise StartAgain
        return DONE

    await (await (await start([*AROUND, researching(act)])).team()).lead()
    first, second = await exported(collector, "invoke_agent research", 2)

    assert (first.failed, second.failed) == (False, False)
    assert "dealwright.overtaken" in first.attributes.keys() - second.attributes.keys()


async def test_neither_runs_nor_stopping_wait_for_a_collector_that_hangs(
    new_settings, monkeypatch, caplog
):
    caplog.set_level(logging.CRITICAL, "opentelemetry")
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        port = deaf.getsockname()[1]
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "1000")
        async with started(await new_settings(), [*AROUND, researching(finish)]) as stack:
            team = await stack.team()
            await team.until(await team.lead(), "done")

        [exporting] = [each for each in threading.enumerate() if "BatchSpan" in each.name]
        assert exporting.daemon
