import csv
import io
import json

from dealwright.gateway import audit
from tests.quotes.samples import ask, decide, open_shop


async def trail(team, **query):
    answer = await team.call("GET", "/v1/audit", "manager", params={"format": "jsonl"} | query)
    return [json.loads(line) for line in answer.raise_for_status().text.splitlines()]


async def test_the_trail_says_who_approved_what_and_why_within_a_time_range(team, monkeypatch):
    monkeypatch.setattr(audit, "PAGE", 2)
    run = await decide(team, await ask(await open_shop(team)), note="Agreed by phone.")
    policy, approved, committed, sent = entries = await trail(team)

    assert (policy["event"], policy["policy_version"]) == ("policy.set", 1)
    assert [approved[name] for name in ("actor", "authority", "note", "hash", "total")] == [
        *("manager", "manager", "Agreed by phone."),
        *(run["proposal"]["hash"], run["proposal"]["quote"]["total"]),
    ]
    assert "review_mode" in approved["reasons"]
    assert "In review mode, every proposal waits for a person." in approved["why"]
    assert (sent["approved_by"], sent["quote"]) == ("manager", "Q-000001")
    assert await trail(team, since=approved["time"], until=sent["time"]) == [approved, committed]

    await team.ok("POST", "/v1/erasures", json={"email": approved["to"]})
    after = (await trail(team))[: len(entries)]
    assert after[1] == approved | {"to": "", "subject": "", "note": "", "why": []}


async def test_a_note_stays_text_in_a_spreadsheet(team):
    notes = ['=HYPERLINK("x")', "\t@SUM(1)", "a;=1+1", 'Zoë said "no",\ntwice']
    for note in notes:
        await decide(team, await team.until(await team.lead()), "reject", note=note)
    text = (await team.call("GET", "/v1/audit")).content.decode("utf-8-sig")
    written = [row["note"] for row in csv.DictReader(io.StringIO(text))]
    assert written == [f"'{notes[0]}", f"'{notes[1]}", *notes[2:]]
