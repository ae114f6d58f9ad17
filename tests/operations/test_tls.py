"""Both servers refuse plain text here, and have certificates from an authority of the test's."""

import asyncio
import os
from contextlib import ExitStack

import pytest
import trustme

from dealwright.infra import embedded
from dealwright.infra.doctor.jetstream import check_nats
from dealwright.infra.doctor.postgres import check_postgres
from dealwright.infra.migrate import migrate
from dealwright.runtime.settings import Settings
from tests.runtime.test_harness import AROUND, finish, researching
from tests.stack import SECRET, started


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    ca, server, client = (folder / f"{name}.pem" for name in ("ca", "server", "client"))
    authority.cert_pem.write_to_path(ca)
    trustme.CA().cert_pem.write_to_path(folder / "stranger.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(server)
    authority.issue_cert("me.example").private_key_and_cert_chain_pem.write_to_path(client)

    with embedded.postgres(folder / "postgres"):
        data = folder / "postgres/data"
    for name in ("server.crt", "server.key"):
        (data / name).write_bytes(server.read_bytes())
        (data / name).chmod(0o600)
        os.chown(data / name, data.stat().st_uid, data.stat().st_gid)
    (data / "postgresql.auto.conf").write_text("ssl = on\n")
    (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")

    tls = ["--tlsverify", f"--tlscert={server}", f"--tlskey={server}", f"--tlscacert={ca}"]
    with ExitStack() as servers:
        database_url = servers.enter_context(embedded.postgres(folder / "postgres"))
        yield Settings(
            database_url=f"{database_url}?sslmode=verify-full&sslrootcert={ca}",
            nats_url=servers.enter_context(embedded.nats(folder / "nats", *tls)),
            nats_ca_file=ca,
            nats_cert_file=client,
            secret=SECRET,
            port=0,
        )


async def test_a_run_goes_through_with_tls_to_both_servers(secured):
    await migrate(secured)
    async with started(secured, [*AROUND, researching(finish)]) as stack:
        team = await stack.team()
        assert (await team.until(await team.lead()))["outcome"] == "disqualified"


async def test_a_server_that_another_authority_vouches_for_is_refused(secured):
    stranger = secured.nats_ca_file.with_name("stranger.pem")
    url = secured.database_url.replace("ca.pem", stranger.name)
    settings = secured.model_copy(update={"database_url": url, "nats_ca_file": stranger})
    for [finding] in await asyncio.gather(check_postgres(settings), check_nats(settings)):
        assert "CERTIFICATE_VERIFY_FAILED" in finding.detail


async def test_a_broker_without_tls_is_refused_once_tls_is_asked_for(secured, nats_url):
    [finding] = await check_nats(secured.model_copy(update={"nats_url": nats_url}))
    assert finding.result == "failed"
    assert "secure connection" in finding.detail
