import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import aiosmtplib
import asyncpg
import httpx
import nats
import pytest

from dealwright.contracts.problems import Unavailable
from dealwright.infra import embedded
from dealwright.infra.embedded import programs
from dealwright.infra.embedded.addresses import answers
from dealwright.infra.embedded.server import Launch, end_orphan


async def query(url, sql):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(sql)
    finally:
        await connection.close()


async def test_the_owner_is_no_superuser_yet_has_pgvector(postgres_url):
    assert await query(postgres_url, "SHOW is_superuser") == "off"
    assert await query(postgres_url, "SHOW synchronous_commit") == "on"
    assert await query(postgres_url, "SELECT '[0,3]'::vector <-> '[4,0]'") == 5
    assert await query(postgres_url, "SELECT lower('Çağrı')") == "çağrı"


async def test_a_commit_survives_a_killed_database_in_a_private_folder(tmp_path):
    tmp_path.chmod(0o700)
    server = embedded.postgres(tmp_path / "a folder")
    with server as url:
        await query(url, "CREATE TABLE kept AS SELECT 7 AS n")
        server.kill()
        server.start()
        assert await query(url, "SELECT n FROM kept") == 7
        with pytest.raises(asyncpg.InvalidPasswordError):
            await query(url.replace("//dealwright:", "//postgres:"), "SELECT 1")
    assert not answers(urlsplit(url).port)
    assert tmp_path.stat().st_mode & 0o777 == 0o700


async def test_the_broker_has_jetstream_and_wants_its_password(nats_url):
    async with await nats.connect(nats_url) as client:
        assert (await client.jetstream().account_info()).limits
    address = urlsplit(nats_url)
    with socket.create_connection((address.hostname, address.port)) as stranger:
        assert b'"auth_required":true' in stranger.recv(4096)


async def test_the_sink_shows_its_mail_only_with_the_password(tmp_path):
    with embedded.mailpit(tmp_path) as sink:
        await aiosmtplib.send(
            "Subject: Hello\n\nHi",
            sender="a@vendor.example",
            recipients=["b@buyer.example"],
            hostname="127.0.0.1",
            port=urlsplit(sink.smtp_url).port,
        )
        async with httpx.AsyncClient(base_url=sink.web_url) as web:
            assert (await web.get("/api/v1/messages")).json()["total"] == 1
            assert (await web.get("/api/v1/messages", auth=("a", "b"))).status_code == 401


def test_a_folder_in_use_is_refused_and_its_server_left_alone(tmp_path):
    first = embedded.nats(tmp_path)
    with first:
        refusal = f"in use by process {os.getpid()}"
        with pytest.raises(Unavailable, match=refusal), embedded.nats(tmp_path):
            pass
        assert first.running


def test_a_restart_keeps_its_address_unless_the_port_is_taken(tmp_path):
    with embedded.nats(tmp_path) as first:
        pass
    with embedded.nats(tmp_path) as second:
        assert second == first
    with (
        socket.create_server(("127.0.0.1", urlsplit(first).port)),
        embedded.nats(tmp_path) as third,
    ):
        assert third != first


def test_the_orphan_of_a_killed_parent_makes_way(tmp_path):
    script = (
        "import os, pathlib, sys; from dealwright.infra.embedded import nats\n"
        "with nats(pathlib.Path(sys.argv[1])) as url:\n"
        "    print(url, flush=True); os.kill(os.getpid(), 9)"
    )
    parent = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True
    )
    orphan = parent.stdout.strip()
    assert answers(urlsplit(orphan).port)
    with embedded.nats(tmp_path) as url:
        assert url == orphan
    assert not answers(urlsplit(orphan).port)


def test_a_process_that_only_has_a_dead_servers_pid_is_left_alone(tmp_path):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (tmp_path / "child.lock").write_text(str(bystander.pid))
        with embedded.nats(tmp_path):
            assert bystander.poll() is None


def test_a_server_that_fails_to_start_is_quoted(tmp_path):
    server = embedded.nats(tmp_path, "--tlscert=missing.pem", "--tlskey=missing.key")
    with (
        pytest.raises(Unavailable, match=r"(?s)nats-server did not start.*missing.pem"),
        server,
    ):
        pass


def test_a_failed_download_says_which_variable_to_set(tmp_path, monkeypatch):
    monkeypatch.setenv("DEALWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DEALWRIGHT_CONDA_CHANNEL", (tmp_path / "empty").as_uri())
    with pytest.raises(Unavailable, match="set DEALWRIGHT_DATABASE_URL"):
        programs.postgres_bin()


def test_racing_starts_download_once_and_a_warm_start_never(tmp_path, monkeypatch):
    downloads = []

    def download(specs, prefix):
        downloads.append(specs)
        subprocess.run(["mkdir", prefix], check=True)

    monkeypatch.setenv("DEALWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(programs, "_from_conda", download)
    with ThreadPoolExecutor() as pool:
        found = set(pool.map(lambda _: programs.mailpit_program(), range(4)))
    assert found == {programs.mailpit_program()}
    assert len(downloads) == 1


def test_a_child_is_found_even_if_its_parent_died_as_it_forked(tmp_path, monkeypatch):
    children, popen = [], subprocess.Popen

    def fork_and_die(*arguments, **options):
        children.append(popen(*arguments, **options))
        raise SystemExit

    launch = Launch("", ["/bin/sleep", "60"], lambda: True)
    monkeypatch.setattr(subprocess, "Popen", fork_and_die)
    with pytest.raises(SystemExit):
        embedded.Server("sleep", tmp_path, lambda _: launch).start()
    end_orphan(tmp_path)
    assert children[0].wait(10) < 0
