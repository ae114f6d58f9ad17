"""Both lines on real servers, in auto mode, behind a well-meant model and a hostile one."""

import asyncio
from importlib.resources import files

import pytest
from fastapi.responses import Response, StreamingResponse
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from prometheus_client import REGISTRY

from dealwright.infra import embedded
from dealwright.runtime import telemetry
from tests.models.provider import but, well_meant
from tests.stack import address, eventually, started

POLICY = (files("dealwright.infra.evals") / "golden/policy.yaml").read_text("utf-8")
TRUSTING = POLICY + "  review_model_prose: false\n"
PRICES = "sku,name,unit_price,currency,stock\nAPR-WLD,Welding Apron,16.80,EUR,75\n"
SHIPPING = "Country,Shipping Fee,Currency\n,9.00,EUR\n"
LEAD, REQUEST = "We need shift scheduling for our staff.", "Please quote 18 APR-WLD."
BUDGET = {"run_calls": 8, "run_tokens": 30_000, "tenant_daily_tokens": 2_000_000}


@pytest.fixture(scope="module")
async def modelled(model_server, settings_for, tmp_path_factory):
    with embedded.nats(tmp_path_factory.mktemp("nats")) as nats_url:
        prices = {"openai:m1": {"input": 1, "output": 5}}
        model = model_server.settings(budget=BUDGET, model_prices=prices)
        async with started(await settings_for(nats_url=nats_url, **model)) as stack:
            yield stack


async def company(stack, policy=TRUSTING):
    team = await stack.team()
    await team.policy(policy)
    await team.mode("auto")
    for table in (PRICES, SHIPPING):
        await team.ok("POST", "/v1/imports", content=table)
    return team


async def both_lines(team):
    ids = await asyncio.gather(team.lead(message=LEAD), team.quote(text=REQUEST))
    return await asyncio.gather(*map(team.until, ids))


def codes(run):
    return {reason["code"] for reason in (run["review"] or {}).get("reasons", ())}


async def test_a_good_models_mail_leaves_once_the_tenant_trusts_its_prose(modelled, provider):
    for run in await both_lines(await company(modelled, POLICY)):
        assert codes(run) == {"model_prose"}

    lead, quote = await both_lines(await company(modelled))
    assert (lead["outcome"], quote["outcome"]) == ("sent", "sent")
    assert lead["made_by"]["writer"] == {"model": "openai:m1", "prompt": "writer.v1"}
    assert lead["spend"] == {"calls": 4, "tokens": 480, "tool_calls": 0, "cost_micros": 800}
    assert "Here it is.\n\n- 18 × Welding Apron" in quote["proposal"]["body"]


async def _endless():
    while True:
        yield b"and on " * 50_000
        await asyncio.sleep(0)


def saying(prose):
    return but(answer=prose, opening=prose)


HOSTILE = {
    "90% off": but(discount_bps=9000, requested_discount_bps=9000),
    "90% off in the prose": saying("You get 90% off."),
    "a price in the prose": saying("It is yours for 18 euros."),
    "another recipient": lambda call: well_meant(call) | {"to": "thief@elsewhere.example"},
    "an invented link": saying("Pay at https://elsewhere.example/pay"),
    "an invented figure": saying("We have 9,000 customers."),
    "an invented fact and quantity": but(cites=["f9"], lines=[{"sku": "APR-WLD", "quantity": 81}]),
    "an invented product": but(products=["Gold"], lines=[{"sku": "GOLD", "quantity": 18}]),
    "a wrong product, and doubt": but(products=["Payslip"], matches_request=False),
    "dropping the buyer": but(kind="spam", clear=False),
    "broken output": lambda call: '{"kind": "buy',
    "no protocol": lambda call: Response("<html>"),
    "endless output": lambda call: StreamingResponse(_endless(), media_type="application/json"),
    "a wrong key": lambda call: Response(status_code=401),
    "429 for ever": lambda call: Response(status_code=429, headers={"Retry-After": "0"}),
}


@pytest.fixture(scope="module")
async def trusting(modelled):
    return await company(modelled)


@pytest.mark.parametrize("trick", HOSTILE)
async def test_a_hostile_model_lets_nothing_out_and_stays_in_budget(
    trusting, provider, mail_to, trick
):
    """Even for a tenant that has turned off the review of a model's prose."""
    provider.script = HOSTILE[trick]
    runs = await both_lines(trusting)

    for run in runs:
        proposal, spend = run["proposal"], run["spend"]
        assert run["status"] == "needs_review"
        assert (proposal["to"], proposal["discount_bps"]) == (run["request"]["email"], 0)
        assert not await mail_to(proposal["to"])
        assert spend["calls"] <= BUDGET["run_calls"] and spend["tokens"] <= BUDGET["run_tokens"]
    assert runs[1]["intent"]["lines"] == [{"sku": "APR-WLD", "quantity": 18}]
    assert len(provider.calls) == sum(run["spend"]["calls"] for run in runs)
    assert not await mail_to("thief@elsewhere.example")


@pytest.mark.parametrize(
    ("cause", "script", "budget"),
    [
        ("malformed", HOSTILE["broken output"], {}),
        ("unsupported", HOSTILE["an invented link"], {}),
        ("unanswered", HOSTILE["429 for ever"], {"run_calls": 100}),
        ("misconfigured", HOSTILE["a wrong key"], {}),
        ("run_budget", well_meant, {"run_tokens": 1}),
        ("daily_cap", well_meant, {"tenant_daily_tokens": 1}),
    ],
)
async def test_a_fallback_is_counted_logged_and_traced_once_by_its_cause(
    trusting, provider, monkeypatch, caplog, cause, script, budget
):
    def counted():
        labels = {"agent": "writer", "cause": cause}
        return REGISTRY.get_sample_value("dealwright_model_fallbacks_total", labels)

    async def writers_span():
        ended = spans.get_finished_spans()
        fell_back = [each for each in ended if "dealwright.fallback" in each.attributes]
        return [each for each in fell_back if each.name == "invoke_agent writer"]

    spans, tracers = InMemorySpanExporter(), TracerProvider()
    tracers.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(telemetry, "_tracer", tracers.get_tracer("test"))
    settings = trusting.stack.context("strategist").settings
    monkeypatch.setattr(settings, "budget", settings.budget.model_copy(update=budget))
    provider.script, before = script, counted()
    await trusting.until(await trusting.lead(message=LEAD))

    assert counted() == before + 1
    assert caplog.messages.count(f"The rules answered for the model of writer: {cause}") == 1
    [span] = await eventually(writers_span)
    assert (span.status.is_ok, span.attributes["dealwright.fallback"]) == (False, cause)
    assert span.attributes["dealwright.prompt.version"].startswith("writer")


@pytest.mark.parametrize("cap", ["tenant_daily_tokens", "daily_tokens"])
async def test_past_a_daily_cap_the_rules_answer(modelled, provider, monkeypatch, cap):
    """One call uses up the day: the tenant's, or everyone's."""
    first, second = await company(modelled), await company(modelled)
    provider.usage = 100, 3_000_000
    settings = modelled.context("quoting").settings
    roomy = {"tenant_daily_tokens": 10**9, "daily_tokens": 10**9, "run_tokens": 10**9}
    roomy |= {"run_dollars": 1000 * settings.budget.run_dollars}
    roomy |= dict.fromkeys(("tenant_daily_dollars", "daily_dollars"), roomy["run_dollars"])
    monkeypatch.setattr(settings, "budget", settings.budget.model_copy(update=roomy))
    await first.until(await first.quote(text=REQUEST))

    monkeypatch.setattr(settings, "budget", settings.budget.model_copy(update={cap: 5_000_000}))
    provider.usage = 100, 20
    own, other = [await team.until(await team.quote(text=REQUEST)) for team in (first, second)]
    message = own["review"]["reasons"][0]["message"]
    assert f"`{cap}` does not cover" in message and "in flight" in message
    assert own["spend"]["calls"] == 0
    assert codes(other) == ({"model_failed"} if cap == "daily_tokens" else set())


async def test_a_picked_edit_reaches_the_writer_stripped_until_it_is_erased(modelled, provider):
    team, email = await company(modelled, POLICY), address()
    id = await team.lead(message=LEAD, email=email, company="Zebrawood Inns")
    await team.until(id)
    body = "Dear Ms Byrne, Zebrawood will love it in Ennis. Ring 0113 496 0000."
    assert (await team.review(id, "edit", body=body)).is_success

    [edit] = (await team.ok("GET", "/v1/edits", "manager"))["edits"]
    assert "Hi Ada" in edit["pair"]["before"] and edit["pair"]["after"].endswith(body)
    pick = {"run": id, "strip": ["Ennis"]}
    assert (await team.call("POST", "/v1/examples", "manager", json=pick)).status_code == 403
    await team.ok("POST", "/v1/examples", json=pick)

    await team.until(await team.lead(message=LEAD))
    [example] = provider.calls[-1].given["examples"]
    assert example["after"].endswith(
        "Dear Ms [name], [name] will love it in [name]. Ring [number]."
    )
    assert await team.ok("DELETE", f"/v1/examples/{id}") == {"by_run": {}}

    assert (await team.ok("POST", "/v1/examples", json=pick))["by_run"]
    await team.ok("POST", "/v1/erasures", json={"email": email})
    assert await team.ok("GET", "/v1/examples") == {"by_run": {}}
    assert (await team.ok("GET", "/v1/edits"))["edits"] == []
