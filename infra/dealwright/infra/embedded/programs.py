"""The servers' programs: downloaded once into the cache folder, then used without a network."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dealwright.contracts.problems import Unavailable
from dealwright.runtime.cache import cache_folder

DOWNLOAD_SECONDS = 900


def postgres_bin() -> Path:
    """The folder with `postgres`, `initdb`, `pg_dump` and the rest."""
    return _installed(
        "postgresql-18",
        [partial(_from_conda, ["postgresql 18.*", "pgvector >=0.8"])],
        otherwise="set DEALWRIGHT_DATABASE_URL to a PostgreSQL that has pgvector",
    )


def nats_server() -> Path:
    if found := shutil.which("nats-server"):
        return Path(found)
    folder = _installed(
        "nats-server",
        [partial(_from_conda, ["nats-server >=2.9"]), partial(_from_debian, "nats-server")],
        otherwise="install nats-server 2.9 or later on PATH, or set DEALWRIGHT_NATS_URL",
    )
    return folder / "nats-server"


def mailpit_program() -> Path:
    folder = _installed(
        "mailpit",
        [partial(_from_conda, ["mailpit >=1.30"])],
        otherwise="set DEALWRIGHT_SMTP_URL to a mail server",
    )
    return folder / "mailpit"


def _installed(name: str, sources: list[Callable[[Path], None]], otherwise: str) -> Path:
    """Install from the first source that works, and give the folder of executables."""
    prefix = cache_folder() / name
    complete = prefix / ".complete"
    if complete.exists():
        return prefix / "bin"
    if not os.access(prefix.parent, os.W_OK):
        raise Unavailable(
            f"Cannot write in {prefix.parent}. Set DEALWRIGHT_CACHE to another folder."
        )
    failures = ""
    with prefix.with_name(f"{name}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if complete.exists():  # Another process had its turn first.
            return prefix / "bin"
        for source in sources:
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                source(prefix)
            except (Unavailable, OSError, subprocess.TimeoutExpired) as failure:
                failures += f"  {failure}\n"
            else:
                complete.touch()
                return prefix / "bin"
    raise Unavailable(
        f"Could not download {name}:\n{failures}Check the network, "
        f"set DEALWRIGHT_CONDA_CHANNEL to a mirror of conda-forge, or {otherwise}."
    )


def _from_conda(specs: list[str], prefix: Path) -> None:
    channel = os.environ.get("DEALWRIGHT_CONDA_CHANNEL", "conda-forge")
    _run(channel, sys.executable, "-m", f"{__package__}.conda", channel, prefix, *specs)


def _from_debian(package: str, prefix: Path) -> None:
    """Unpack a package without installing it, with private lists, so that no root is needed."""
    with tempfile.TemporaryDirectory() as work:
        (Path(work) / "lists/partial").mkdir(parents=True)
        apt = ["apt-get", "-qq", f"-oDir::State::Lists={work}/lists", f"-oDir::Cache={work}"]
        # The system's hooks belong to its own lists, and one unreachable repository is no matter.
        (Path(work) / "apt.conf").write_text(
            "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
        )
        subprocess.run(
            [*apt, "-c", f"{work}/apt.conf", "update"],
            capture_output=True,
            timeout=DOWNLOAD_SECONDS,
        )
        _run("apt", *apt, "download", package, cwd=work)
        _run("dpkg", "dpkg", "-x", *Path(work).glob("*.deb"), prefix)
    (prefix / "bin").symlink_to("usr/sbin")


def _run(source: str, *command: str | Path, cwd: str | None = None) -> None:
    done = subprocess.run(
        command, cwd=cwd, umask=0o022, capture_output=True, text=True, timeout=DOWNLOAD_SECONDS
    )
    if done.returncode:
        raise Unavailable(f"{source}: {' '.join(done.stderr.split())[-300:]}")
