"""Real servers for the tests: containers where a Docker engine answers, else embedded ones.

Under xdist each worker has its own. DEALWRIGHT_TEST_SERVERS=embedded leaves Docker alone.
"""

import os
import secrets
from contextlib import closing

import pytest

from dealwright.infra import embedded
from dealwright.infra.embedded.addresses import USER
from dealwright.infra.embedded.database import owner_statements
from dealwright.infra.embedded.guardian import guardian

POSTGRES_IMAGE = "pgvector/pgvector:0.8.1-pg18"
NATS_IMAGE = "nats:2.9"  # The oldest that is supported.
MAILPIT_IMAGE = "axllent/mailpit:v1.30.1"


@pytest.fixture(scope="session")
def docker_answers():
    if os.environ.get("DEALWRIGHT_TEST_SERVERS") == "embedded":
        return False
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def servers_home(tmp_path_factory):
    """Embedded servers in here end even if pytest is killed."""
    with guardian(home := tmp_path_factory.mktemp("servers")):
        yield home


@pytest.fixture(scope="session")
def postgres_url(docker_answers, servers_home):
    """The URL of an owner who may create roles and databases, and is no superuser."""
    if not docker_answers:
        with embedded.postgres(servers_home / "postgres") as url:
            yield url
        return
    from testcontainers.community.postgres import PostgresContainer

    password = secrets.token_hex()
    container = PostgresContainer(POSTGRES_IMAGE, username="postgres", password=secrets.token_hex())
    with container.with_command("postgres -c max_connections=300"):
        for statement in owner_statements(password):
            done = container.exec(["psql", "-U", "postgres", "-d", "template1", "-c", statement])
            assert done.exit_code == 0, done.output
        yield f"postgresql://{USER}:{password}@{_address(container, 5432)}/dealwright"


@pytest.fixture(scope="session")
def nats_url(docker_answers, servers_home):
    if not docker_answers:
        with embedded.nats(servers_home / "nats") as url:
            yield url
        return
    from testcontainers.community.nats import NatsContainer

    password = secrets.token_hex()
    command = f"--jetstream --user {USER} --pass {password}"
    with NatsContainer(NATS_IMAGE).with_command(command) as container:
        yield f"nats://{USER}:{password}@{_address(container, 4222)}"


@pytest.fixture(scope="session")
def mailpit(docker_answers, servers_home):
    """Has `smtp_url` and `web_url`. Its API can make it refuse mail (`/api/v1/chaos`)."""
    if not docker_answers:
        with embedded.mailpit(servers_home / "mailpit", "--enable-chaos") as sink:
            yield sink
        return
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import HttpWaitStrategy

    container = DockerContainer(MAILPIT_IMAGE, command="--max=0 --enable-chaos")
    container.with_exposed_ports(1025, 8025).waiting_for(HttpWaitStrategy(8025, "/readyz"))
    with container:
        smtp, web = _address(container, 1025), _address(container, 8025)
        yield embedded.Sink(f"smtp://{smtp}", f"http://{web}")


def _address(container, port):
    return f"{container.get_container_host_ip()}:{container.get_exposed_port(port)}"
