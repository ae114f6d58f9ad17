import signal
import socket

from dealwright.infra.embedded.addresses import answers, free_port


def server_ports(home):
    return [int(file.read_text()) for file in home.glob("*/*port")]


async def test_up_keeps_its_data_through_kill_9_and_leaves_nothing_running(spawn, command, home):
    port = str(free_port())
    first = spawn("up", "--port", port)
    first.read_until("is up")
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
    assert "Traceback" not in third.communicate()[0]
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
