"""PostgreSQL with pgvector, set up as a managed one is: no superuser can log in."""

import os
import pwd
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from dealwright.contracts.problems import Unavailable
from dealwright.infra.embedded.addresses import HOST, USER, kept_port, kept_secret
from dealwright.infra.embedded.programs import postgres_bin
from dealwright.infra.embedded.server import Launch, Server

SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "max_connections": "300",
    "log_error_verbosity": "terse",  # An error's detail quotes the row, which may be personal.
}

# PostgreSQL opens its data by absolute path, and `nobody` cannot walk through a private home to
# get there. So it is started inside the folder, and told the kernel's name for "here".
HERE = "/proc/self/cwd" if sys.platform == "linux" else "."
LOCALE = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"


def postgres(folder: Path) -> Server[str]:
    """Gives the URL of the owner, who may create roles and databases."""
    return Server("PostgreSQL", folder, _prepare)


def owner_statements(password: str) -> list[str]:
    """What a superuser runs once, in `template1`, so that every new database has pgvector."""
    return [
        "CREATE EXTENSION vector",
        f"CREATE ROLE {USER} LOGIN CREATEROLE CREATEDB PASSWORD '{password}'",
        f"CREATE DATABASE dealwright OWNER {USER}",
    ]


def _prepare(folder: Path) -> Launch[str]:
    programs, data = postgres_bin(), folder / "data"
    password, port = kept_secret(folder / "password"), kept_port(folder / "port")
    if not data.exists():
        _create_cluster(programs, data, password)
    # No earlier server is alive, or we would not be here, but its pid may be in use again.
    status = data / "postmaster.pid"
    status.unlink(missing_ok=True)
    settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
    return Launch(
        address=f"postgresql://{USER}:{password}@{HOST}:{port}/dealwright",
        command=[programs / "postgres", "-D", HERE, f"--port={port}", *settings],
        is_ready=lambda: _says_ready(status),
        env={"LC_ALL": LOCALE},
        popen={"cwd": data, **_account()},
    )


def _says_ready(status: Path) -> bool:
    try:
        return status.read_text().split()[-1:] == ["ready"]
    except FileNotFoundError:
        return False


def _create_cluster(programs: Path, data: Path, password: str) -> None:
    """Build it beside its place and move it in, so that an interrupted start leaves no half."""
    draft = data.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if account := _account():
        os.chown(draft, account["user"], account["group"])
    initdb = [programs / "initdb", "-D", HERE, "--username=postgres", "--auth=reject"]
    _run(initdb, draft, [])
    # The superuser has no password, so this lets in every role but that one.
    (draft / "pg_hba.conf").write_text(f"host all all {HOST}/32 scram-sha-256\n")
    single = [programs / "postgres", "--single", "-D", HERE, "--exit_on_error=on", "template1"]
    _run(single, draft, owner_statements(password))
    draft.rename(data)


def _run(command: list[Any], data: Path, lines: list[str]) -> None:
    try:
        done = subprocess.run(
            command,
            input="".join(f"{line}\n" for line in lines),
            cwd=data,
            env={"LC_ALL": LOCALE},
            capture_output=True,
            text=True,
            **_account(),
        )
    except PermissionError as error:
        raise Unavailable(
            f"Not allowed to run {command[0]}. Under root, PostgreSQL runs as `nobody`: "
            "set DEALWRIGHT_CACHE to a folder that every user can read."
        ) from error
    if done.returncode:
        raise Unavailable(f"Could not create a database in {data.parent}:\n{done.stderr.strip()}")


def _account() -> dict[str, Any]:
    """Whom to run as, in the words of `Popen`. PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
