import asyncio
import json
import signal
import socket

import pytest

from dealwright.cli.client import connect
from dealwright.cli.home import Home, Running
from dealwright.cli.hosting import models_of
from dealwright.cli.waiting import settled
from dealwright.contracts.problems import Invalid
from dealwright.infra.embedded.addresses import answers, free_port
from dealwright.infra.services import all_but, left_out, select
from dealwright.runtime.process import name_in_traces
from dealwright.runtime.settings import Settings


def server_ports(home):
    return [int(file.read_text()) for file in home.glob("*/*port")]


async def test_up_keeps_its_data_through_kill_9_and_leaves_nothing_running(spawn, command, home):
    port = str(free_port())
    first = spawn("up", "--port", port)
    assert [line.partition(",")[0] for line in first.read_until("is up").splitlines()[:-1]] == [
        *("Starting PostgreSQL", "Starting nats-server", "Starting Mailpit"),
        *("Preparing the database", "Preparing the streams", "Loading the embedding model"),
        "Starting the services",
    ]
    await command("mode", "shadow")

    second = spawn("up", "--port", "0")
    assert f"{home} is in use by process {first.pid}" in second.communicate()[0]
    assert second.returncode == 1

    first.kill()
    first.wait()
    assert "not running" in (await command("mode")).err

    third = spawn("up", "--port", port)
    third.read_until("is up")
    assert (await command("mode", "--json")).json["mode"] == "shadow"
    assert [answers(each) for each in server_ports(home)] == [True] * 4

    third.send_signal(signal.SIGTERM)
    said, _ = third.communicate()
    assert "Traceback" not in said and said.endswith("Stopped.\n")
    assert third.returncode == 0
    assert not any(map(answers, server_ports(home)))


def test_a_port_in_use_is_named_before_any_server_starts(spawn, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said, _ = spawn("up", "--port", str(port)).communicate()
    assert said == f"Error: Port {port} is in use. Choose another with --port.\n"
    assert not server_ports(home)


def test_a_database_address_that_is_none_is_explained(spawn):
    settings = {"DEALWRIGHT_DATABASE_URL": "localhost", "DEALWRIGHT_SECRET": "s" * 32}
    said, _ = spawn("migrate", **settings).communicate()
    assert said.startswith("Error: PostgreSQL: invalid DSN")
    assert "Check DEALWRIGHT_DATABASE_URL" in said


async def test_an_agent_that_up_leaves_out_is_served_apart_with_its_variables(
    spawn, command, tmp_path
):
    stack = spawn("up", "--port=0", "--without=research")
    stack.read_until("is up")
    (tmp_path / "leads.csv").write_text("Email,Last Name,Company\nada@firm.example,Byrne,Firm\n")
    [id] = (await command("leads", "leads.csv", "--yes", "--json")).json["runs"]
    variables = (await command("env", "--json")).json
    assert variables["DEALWRIGHT_SMTP_IS_SINK"] == "True"
    doctor = await command("doctor")
    assert (doctor.code, "No replica takes work for research." in doctor.out) == (0, True)
    assert doctor.err == "Trying each connection\n"

    said = spawn("serve", "agent:research", "--port=0", **variables).read_until("Serving")
    assert "(models: rules for research)" in said
    [run] = await asyncio.to_thread(settled, connect(), [id], 60)
    assert run["status"] == "needs_review"


async def test_the_doctor_fails_until_the_services_that_up_leaves_out_are_served(spawn, command):
    spawn("up", "--port=0", "--without=dispatcher", "--without=notifier").read_until("is up")
    doctor = await command("doctor")
    assert doctor.code == 1
    assert "No dispatcher is running" in doctor.out and "Not running: notifier." in doctor.out

    variables = (await command("env", "--json")).json
    apart = spawn("serve", "dispatcher", "notifier", "--port=0", **variables)
    apart.read_until("Serving")
    assert (await command("doctor")).code == 0

    apart.terminate()
    said = [json.loads(line)["message"] for line in apart.communicate()[0].splitlines()]
    assert said[-2].startswith("Draining for up to ") and said[-1] == "Stopped"
    assert "No dispatcher is running" in (await command("doctor")).out


def test_a_process_names_the_model_of_each_agent_that_it_runs():
    settings = Settings(model="openai:small", models={"writer": "rules"})
    said = models_of(select(["agent:research", "strategist", "gate"]), settings)
    assert said == "openai:small for research, strategist; rules for writer"


def test_traces_name_a_process_after_what_it_was_asked_to_serve():
    asked = (["writer"], ["strategist"], ["writer", "agent:strategist"], ["writer", "gateway"])
    assert [name_in_traces(select(names)) for names in asked] == [
        *("dealwright-writer", "dealwright-strategist", "dealwright-strategist", "dealwright")
    ]


def test_up_leaves_out_just_what_is_named_and_not_what_it_needs():
    left = {each.name: each for each in all_but(["quoting", "research", "service:strategist"])}
    assert "quoting" not in left
    assert [each.name for each in left["research"].agents] == ["enrichment"]
    assert not left["research"].is_only_agents
    assert left["strategist"].is_only_agents and len(left["strategist"].agents) == 2
    with pytest.raises(Invalid, match="cannot start without gateway"):
        all_but(["gateway"])


def test_what_up_says_to_serve_is_just_what_it_left_out():
    assert left_out(["strategist", "writer", "quoting"]) == [
        "agent:strategist",
        "writer",
        "quoting",
    ]
    assert all(each.is_only_agents for each in select(left_out(["all"])))


async def test_a_setting_at_the_wrong_level_is_told_where_it_belongs(command, tmp_path):
    (tmp_path / "dealwright.toml").write_text("tenant_daily_dollars = 3")
    assert "no such setting here. It belongs under budget." in (await command("logins")).err


def test_a_mistyped_agent_is_named_before_any_server_starts(spawn, home):
    said, _ = spawn("up", "--without=writter").communicate()
    assert said.startswith("Error: 'writter' is no service (")
    assert not server_ports(home)


def test_an_embedding_model_that_cannot_be_loaded_stops_the_start_with_advice(spawn):
    stack = spawn("up", "--port=0", DEALWRIGHT_EMBEDDING_MODEL="no/such-model")
    said, _ = stack.communicate()
    assert (stack.returncode, "HF_ENDPOINT" in said, "Traceback" in said) == (1, True, False)


def test_a_home_whose_stack_died_is_not_taken_for_running(home):
    home.mkdir()
    stack = Running("http://127.0.0.1:8400", None, {})
    with Home(home).announce(stack):
        assert Home(home).running() == stack
        left_behind = (home / "running.json").read_text()
    (home / "running.json").write_text(left_behind)
    assert Home(home).running() is None
