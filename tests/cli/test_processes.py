"""Each service in a process of its own, as in production."""

import re
import signal
from collections import Counter

import httpx
import pytest

from dealwright.infra.services import SERVICES
from tests.stack import Stack

LEADS = 200
PLAYBOOK = """
company: {name: Vendor, postal_address: "1 Example Street, Leeds"}
playbook:
  products:
    - {name: Routing, solves: route planning, pitch: Routing plans the day.}
policy: {minimum_confidence: 0}
"""


@pytest.mark.timeout(300)
async def test_a_strategist_killed_mid_work_loses_no_lead_and_doubles_no_mail(
    new_settings, spawn, mailpit
):
    settings = await new_settings(ack_wait=2)
    given = settings.model_dump(include=settings.model_fields_set - {"port"})
    variables = {f"DEALWRIGHT_{name.upper()}": str(value) for name, value in given.items()}
    names = [*SERVICES, "strategist"]
    processes = [spawn("serve", name, "--port=0", **variables) for name in names]
    said = [process.read_until("Serving") for process in processes]
    doomed, survivors = processes[-1], processes[:-1]

    gateway = re.findall(r"http://[\d.:]+", said[names.index("gateway")])[-1]
    async with httpx.AsyncClient(base_url=gateway, timeout=60, trust_env=False) as http:
        team = await Stack(settings, None, http).team()
        await team.policy(PLAYBOOK)
        await team.mode("auto")
        addresses = [f"ada@{team.tenant}-{number}.example" for number in range(LEADS)]

        async def send(batch):
            return [await team.lead(email=to, message="We need route planning.") for to in batch]

        ids = await send(addresses[:100])
        # Frozen first, so that the broker hands it work which it will never finish.
        doomed.send_signal(signal.SIGSTOP)
        ids += await send(addresses[100:150])
        doomed.kill()
        ids += await send(addresses[150:])
        runs = [await team.until(id, timeout=120) for id in ids]

    assert Counter(run["outcome"] for run in runs) == {"sent": LEADS}
    async with httpx.AsyncClient(base_url=mailpit.web_url, trust_env=False) as sink:
        found = await sink.get("/api/v1/search", params={"query": team.tenant, "limit": 1000})
    assert sorted(mail["To"][0]["Address"] for mail in found.json()["messages"]) == sorted(
        addresses
    )

    for process in survivors:
        process.terminate()
    for process in survivors:
        printed, _ = process.communicate(timeout=60)
        assert process.returncode == 0, printed
