"""The wire to each provider, and what becomes of a call that goes wrong."""

import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack, aclosing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from fastapi.responses import Response, StreamingResponse
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from dealwright.contracts.budget import BudgetReserved, BudgetSettled, Spend
from dealwright.contracts.event import Recorded
from dealwright.contracts.results import MadeBy
from dealwright.contracts.run import evolve
from dealwright.infra.evals.rehearsal import Rehearsal
from dealwright.research.triage import Triage
from dealwright.runtime import telemetry
from dealwright.runtime.agent import TryLater
from dealwright.runtime.models.budgets import seconds_left
from dealwright.runtime.models.deciding import Decider
from dealwright.runtime.models.failures import Misconfigured
from dealwright.runtime.models.prices import price_of
from dealwright.runtime.settings import Settings
from dealwright.runtime.settings.models import ModelChoice
from tests.given import given, lead

PROVIDERS = ["openai", "anthropic", "ollama"]
MESSAGE = "We plan shifts at Zebrawood."


@pytest.fixture
async def asker(provider):
    """Makes a function that asks about one new lead, and gives the result and its turn."""
    async with AsyncExitStack() as deciders:

        async def make(name="openai", **settings):
            decider = Decider(Settings(**provider.settings(name, **settings)))
            await deciders.enter_async_context(aclosing(decider))

            async def ask(prepare=lambda turn: None):
                turn = Rehearsal(lead(message=MESSAGE), decider)
                prepare(turn)
                return await decider.decide(turn, Triage(turn.run, (), False)), turn

            return ask

        yield make


def for_tenant(name):
    return lambda turn: setattr(turn.run, "tenant", name)


def failure(result):
    [concern] = result.concerns
    assert (concern.code, result.made_by) == ("model_failed", MadeBy())
    return concern.message


@pytest.mark.parametrize("name", PROVIDERS)
async def test_a_provider_gets_a_strict_schema_a_limit_and_the_key(asker, provider, name):
    prices = {f"{name}:m1": {"input": "2.5", "output": 10}}
    result, turn = await (await asker(name, model_prices=prices, model_output_tokens=77))()

    [call] = provider.calls
    body = call.body
    limit = body.get("max_completion_tokens") or body.get("max_tokens")
    system = body.get("system") or body["messages"][0]["content"]
    assert (limit or body["options"]["num_predict"]) == 77
    assert call.headers.get("x-api-key") == "key1" or call.headers["authorization"] == "Bearer key1"
    assert call.schema["additionalProperties"] is False
    assert call.given["message"] == MESSAGE and "You sort" in system and MESSAGE not in system
    assert result.made_by == MadeBy(model=f"{name}:m1", prompt="research.v1")
    assert turn.run.spend == Spend(calls=1, tokens=120, cost_micros=450)


@pytest.mark.parametrize("name", PROVIDERS)
async def test_a_429_waits_as_long_as_it_says_and_no_sdk_retries(asker, provider, name):
    provider.script = lambda call: Response(status_code=429, headers={"Retry-After": "17"})
    with pytest.raises(TryLater) as later:
        await (await asker(name))()
    assert (later.value.seconds, len(provider.calls)) == (17, 1)


async def test_an_option_that_cannot_be_is_named(asker):
    with pytest.raises(Misconfigured, match="OPTIONS: temperature"):
        await (await asker(model_options={"temperature": "warm"}))()
    with pytest.raises(Misconfigured, match="may not set max_tokens"):
        await (await asker(model_options={"max_tokens": 10**6}))()


async def test_a_wait_past_the_runs_deadline_is_not_waited(asker, provider):
    tomorrow = format_datetime(datetime.now(UTC) + timedelta(days=1), usegmt=True)
    provider.script = lambda call: Response(status_code=429, headers={"Retry-After": tomorrow})
    result, turn = await (await asker())()
    assert "429" in failure(result)
    assert turn.run.spend == Spend(calls=1)


@pytest.mark.parametrize("name", PROVIDERS)
async def test_a_wrong_key_says_so_at_once(asker, provider, name):
    provider.script = lambda call: Response(status_code=401)
    with pytest.raises(Misconfigured, match="refused the key"):
        await (await asker(name))()
    assert len(provider.calls) == 1


@pytest.mark.parametrize("name", PROVIDERS)
async def test_a_broken_answer_is_repaired_once(asker, provider, name):
    ask, replies = await asker(name), iter(['{"kind": "king"}', '{"kind": "buyer"}', "{", "\0"])
    provider.script = lambda call: next(replies)

    repaired, turn = await ask()
    assert repaired.made_by.model and turn.endings == ["malformed", "accepted"]
    assert "kind: Input should be" in provider.calls[1].body["messages"][-1]["content"]
    failed, turn = await ask()
    assert "Invalid JSON" in failure(failed) and turn.run.spend.calls == 2


@pytest.mark.parametrize("name", PROVIDERS)
async def test_an_endless_reply_is_cut_off_and_counts_in_full(asker, provider, name):
    async def endless():
        while True:
            yield b" " * 100_000
            await asyncio.sleep(0)

    provider.script = lambda call: StreamingResponse(endless(), media_type="application/json")
    result, turn = await (await asker(name))()
    assert "went on past" in failure(result)
    assert turn.run.spend.tokens > 2000


async def test_a_silent_model_is_given_up_on(asker, provider):
    provider.script = lambda call: asyncio.Event().wait()
    result, _ = await (await asker(model_seconds=0.2))()
    assert "no answer in" in failure(result)


@pytest.mark.parametrize("usage", [(0, 0), (-5, -5), (10**30, 10**30)])
async def test_an_impossible_count_of_tokens_gives_way_to_the_reservation(asker, provider, usage):
    provider.usage = usage
    _, turn = await (await asker())()
    assert 2000 < turn.run.spend.tokens < 4000


@pytest.mark.parametrize(
    ("budget", "limit"),
    [
        ({"run_calls": 1}, "1 model calls"),
        ({"run_tokens": 6000}, "6,000 tokens"),
        ({"run_dollars": "0.005"}, "$0.005"),
        ({"run_seconds": 50}, "50 seconds"),
    ],
)
async def test_a_reservation_that_was_never_settled_counts_in_full(asker, provider, budget, limit):
    def crash_during_a_call(turn):
        most = Spend(calls=1, tokens=4000, cost_micros=4000)
        turn.append("research", BudgetReserved(callee="openai:m1", most=most, seconds=60))
        turn.run.call_seconds = 60

    ask = await asker(budget=budget, model_prices={"openai:m1": {"input": 1, "output": 1}})
    result, _ = await ask(crash_during_a_call)
    assert limit in failure(result) and not provider.calls


@pytest.mark.parametrize(("run_seconds", "calls"), [(300, 1), (40, 0)])
async def test_an_outage_after_a_crash_counts_only_as_the_calls_time_out(
    asker, provider, run_seconds, calls
):
    def crash_an_hour_ago(turn):
        turn.append("research", BudgetReserved(callee="openai:m1", most=Spend(), seconds=60))
        turn.run.updated_at -= timedelta(hours=1)

    result, turn = await (await asker(budget={"run_seconds": run_seconds}))(crash_an_hour_ago)
    assert len(provider.calls) == calls and 60 <= turn.run.call_seconds < 90
    assert calls or "40 seconds are used up" in failure(result)


async def test_one_replica_holds_500_calls(asker, provider):
    everyone, ask = asyncio.Barrier(500), await asker(model_seconds=150)

    async def once_all_have_come(call):
        await everyone.wait()
        return {"kind": "buyer"}

    provider.script = once_all_have_come
    results = await asyncio.gather(*(ask(for_tenant(f"t{n % 10}")) for n in range(500)))
    assert all(result.made_by.model for result, _ in results)


async def test_a_span_has_the_counts_and_no_text_and_langsmith_gets_nothing(
    asker, provider, monkeypatch
):
    from langchain_core.tracers.langchain import LangChainTracer
    from langsmith.utils import get_env_var

    spans, tracers, traced = InMemorySpanExporter(), TracerProvider(), []
    tracers.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(telemetry, "_tracer", tracers.get_tracer("test"))
    monkeypatch.setattr(LangChainTracer, "__init__", lambda *_, **__: traced.append(True))
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_ENDPOINT", provider.url)
    get_env_var.cache_clear()
    try:
        await (await asker())()
    finally:
        get_env_var.cache_clear()

    [chat] = [span for span in spans.get_finished_spans() if span.name == "chat m1"]
    assert chat.attributes["gen_ai.usage.input_tokens"] == 100
    assert "Zebrawood" not in chat.to_json() and not traced


def test_a_key_goes_only_to_the_server_that_it_was_given_for():
    models = {
        "writer": "openai:big",
        "sales": "ollama:small",
        "manager": {"model": "openai:own", "base_url": "http://127.0.0.1:1/v1"},
        "research": "rules",
    }
    settings = Settings(model="openai:usual", model_api_key="key1", models=models)
    keys = [settings.model_for(agent).api_key for agent in ("strategist", *list(models)[:3])]
    assert keys == ["key1", "key1", "", ""]
    assert settings.model_for("research") is None


def test_only_a_providers_own_model_has_a_built_in_price():
    assert price_of(ModelChoice(model="openai:gpt-4o-mini"), {}).output > 0
    assert (
        price_of(ModelChoice(model="openai:gpt-4o-mini", base_url="http://x.example"), {}) is None
    )
    assert price_of(ModelChoice(model="ollama:llama3"), {}) is None


def test_the_rules_import_no_langchain():
    code = (
        "import sys, dealwright.infra.evals.running, dealwright.strategist.service;"
        "sys.exit(any(name.startswith('lang') for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_only_time_in_calls_counts_against_a_runs_seconds():
    run = given(lead())
    reserved = BudgetReserved(callee="openai:m1", most=Spend(calls=1), seconds=60)
    settled = BudgetSettled(reserved=reserved.most, used=reserved.most, ending="accepted")
    for seconds, event in ((900, reserved), (7, settled), (900, reserved), (3, settled)):
        time = run.updated_at + timedelta(seconds=seconds)
        run = evolve(run, [Recorded(event, run.tenant, run.id, run.version + 1, time, "writer")])
    assert seconds_left(run, Settings().budget) == 290
