"""The requests that a seed stands for, and what a reviewer will do about each."""

from dataclasses import dataclass
from random import Random
from typing import Any, Literal

TENANTS = ("north", "south")

ScriptedVerdict = Literal["approve", "edit", "reject", "leave"]

_VERDICTS: dict[ScriptedVerdict, int] = {"approve": 7, "edit": 1, "reject": 1, "leave": 1}
_KINDS = {"small firm": 8, "large firm": 1, "quote": 1}
_WITH_A_MESSAGE = 0.1
"""The share of leads that the model has something to read in."""


@dataclass(frozen=True)
class ScriptedRequest:
    tenant: str
    address: str
    """No two requests share one, so it tells whose a mail is without trusting the product."""
    path: str
    body: dict[str, Any]
    needs_a_person: bool
    verdict: ScriptedVerdict


def traffic(seed: int, runs: int) -> list[ScriptedRequest]:
    random = Random(f"traffic {seed}")
    return [_request(number, random) for number in range(runs)]


def _request(number: int, random: Random) -> ScriptedRequest:
    [kind] = random.choices(list(_KINDS), list(_KINDS.values()))
    [verdict] = random.choices(list(_VERDICTS), list(_VERDICTS.values()))
    address = f"buyer@firm{number}.example"
    body: dict[str, Any] = {"email": address, "name": "Sam Buyer"}
    if kind == "quote":
        skus = random.sample(["BOOT", "HAT", "VEST"], 2)
        body["lines"] = [{"sku": sku, "quantity": random.randint(1, 40)} for sku in skus]
    else:
        body |= {"company": f"Firm {number}", "employees": 5000 if kind == "large firm" else 20}
        if random.random() < _WITH_A_MESSAGE:
            body["message"] = "Too many of our deliveries arrive late."
    path = "/v1/quotes" if kind == "quote" else "/v1/leads"
    return ScriptedRequest(
        random.choice(TENANTS), address, path, body, kind != "small firm", verdict
    )
