"""All the checks, side by side."""

import asyncio
from collections.abc import Iterator
from typing import get_args

from dealwright.contracts.due import ModelAgent
from dealwright.infra.doctor.diagnosis import Diagnosis
from dealwright.infra.doctor.jetstream import check_nats
from dealwright.infra.doctor.peers import model_checks, peer_checks
from dealwright.infra.doctor.postgres import check_postgres
from dealwright.runtime.settings import Settings
from dealwright.runtime.telemetry import collector


async def examine(settings: Settings) -> list[Diagnosis]:
    servers = [(settings.database_url, check_postgres), (settings.nats_url, check_nats)]
    groups = await asyncio.gather(*(check(settings) for url, check in servers if url))
    peers = await asyncio.gather(*peer_checks(settings))
    # Last, since loading their libraries would use up the others' time.
    peers += await asyncio.gather(*model_checks(settings))
    return [*(diagnosis for group in groups for diagnosis in group), *peers, *_omissions(settings)]


def _omissions(settings: Settings) -> Iterator[Diagnosis]:
    if not any(map(settings.model_for, get_args(ModelAgent))):
        yield Diagnosis("Model", "skipped", "Not checked: DEALWRIGHT_MODEL names none here.")
    if not collector():
        detail = "Not checked: OTEL_EXPORTER_OTLP_ENDPOINT is not set here, or tracing is off."
        yield Diagnosis("Collector", "skipped", detail)
    needed = ("database_url", "nats_url", "secret", "smtp_url")
    if unset := [f"DEALWRIGHT_{name.upper()}" for name in needed if not getattr(settings, name)]:
        mend = "`up` brings its own, and keeps mail on this machine. Set them for `serve`."
        yield Diagnosis("Settings", "warning", f"Not set: {', '.join(unset)}.", mend)
    if not settings.base_url.startswith("https://"):
        detail = f"{settings.base_url} is not HTTPS, which sign-in and unsubscribe links need."
        mend = "Put a proxy with TLS in front, and set DEALWRIGHT_PUBLIC_URL to its address."
        yield Diagnosis("Public URL", "warning", detail, mend)
