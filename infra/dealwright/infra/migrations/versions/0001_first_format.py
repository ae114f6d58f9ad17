"""The first stored format: every file in `0001/`, in order."""

from pathlib import Path

from dealwright.infra.migrate import run_scripts

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_scripts(Path(__file__).with_name(revision))
