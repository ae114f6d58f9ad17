"""Setting up a sample company as anyone would set up their own: by import and policy."""

import re
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealwright.cli.client import Api
from dealwright.cli.uploads import show, upload


def load_company(api: Api, folder: Path) -> None:
    api.put("/v1/tenant")
    with tempfile.TemporaryDirectory() as dated:
        for sample in sorted(folder.glob("*.csv")):
            export = Path(dated, sample.name)
            export.write_text(with_dates(sample.read_text("utf-8")), "utf-8")
            show(upload(api, "/v1/imports", export))
    api.put("/v1/policy", {"text": (folder / "policy.yaml").read_text("utf-8")})


def with_dates(sample: str) -> str:
    """`{today+60}` becomes a date, so that a renewal is always sixty days away."""
    today = datetime.now(UTC).date()
    return re.sub(r"\{today([+-]\d+)\}", lambda days: str(today + timedelta(int(days[1]))), sample)
