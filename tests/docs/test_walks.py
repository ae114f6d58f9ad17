"""A reader who follows a page from top to bottom gets what it promises."""

import json
import re
import shlex
import tomllib
from argparse import ArgumentParser
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.docs.pages import page
from tests.stack import eventually

CRM = {
    "accounts.csv": "Account Name,Website,Industry\nByrne Freight,byrne.example,Logistics\n",
    "contacts.csv": "Name,Email,Account Name\nAda Byrne,ada@byrne.example,Byrne Freight\n",
    "deals.csv": "Opportunity Name,Account Name,Stage,Amount\nPilot,Byrne Freight,Closed Won,900\n",
}


def save(files):
    for name, text in files.items():
        Path(name).write_text(text)


def command_lines(guide):
    return [line for block in guide.blocks("sh") for line in block.commands("dealwright")]


def curl_lines(guide):
    lines = [line for block in guide.blocks("sh") for line in block.commands("curl")]
    assert lines
    return lines


async def waiting_run(cli):
    async def cards():
        return (await cli("reviews", "--json")).json

    [card] = await eventually(cards)
    return card["id"]


async def follow(guide, cli, skipping=()):
    """Runs the page's commands in order, and gives the run that they reviewed."""
    guide.save_files(Path.cwd())
    for block in guide.blocks("sh"):
        save({name: text for text, name in re.findall(r'(?m)^echo "(.*)" > (.+)', block.text)})
    run = None
    for line in command_lines(guide):
        if "RUN" in line:
            run = await waiting_run(cli)
        if line[0] not in skipping:
            result = await cli(*[run if word == "RUN" else word for word in line])
            assert result.code == 0, (shlex.join(line), result)
    return run


@pytest.fixture
def operator(cli, monkeypatch, team):
    """Someone at the machine's terminal, who holds the secret and answers yes."""
    monkeypatch.delenv("DEALWRIGHT_TOKEN")
    monkeypatch.setenv("DEALWRIGHT_SECRET", team.stack.settings.secret)
    monkeypatch.setenv("DEALWRIGHT_TENANT", team.tenant)
    return partial(cli, piped="y\n")


async def test_getting_started_ends_in_an_answered_lead(operator, team, mail_to):
    save(CRM)
    # The shared stack stands in for `up` and its sink, which tests/cli starts for real.
    id = await follow(page("getting-started.md"), operator, skipping=("up", "mail"))
    run = await team.until(id, "done")
    assert (run["outcome"], run["account"]["name"]) == ("sent", "Byrne Freight")
    mail, *_ = await mail_to("ada@byrne.example")
    assert "Routing re-plans the day as orders change." in mail["Text"]
    assert "https://fleetlight.example/demo" in mail["Text"]


async def test_the_first_quote_is_committed(operator, team):
    id = await follow(page("policy/quotes.md"), operator)
    run = await team.until(id, "done")
    assert (run["committed"]["number"], run["proposal"]["quote"]["total"]) == ("Q-000001", 48000)


async def test_the_example_cases_make_a_set_that_the_rules_pass(command, tmp_path):
    page("getting-started.md").save_files(tmp_path)
    page("models/evals.md").save_files(tmp_path)
    [report] = (await command("eval", tmp_path, "--json")).json.values()
    marks = {case["id"]: all(case["right"].values()) for case in report["cases"]}
    assert marks == {"late": True, "aprons": True, "caps": True}


CURL = ArgumentParser()
CURL.add_argument("url")
CURL.add_argument("-H", action="append", dest="headers")
CURL.add_argument("--json")
CURL.add_argument("--data-binary")


def uploads():
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "ada@byrne.example", "sales@acme.example", "A demo"
    mail.set_content("Could we see a demo?")
    return {"@mail.eml": bytes(mail), "@prices.csv": b"SKU,Name,Unit price\nB-1,Boots,48.00\n"}


async def curl(team, line, token):
    call = CURL.parse_args(line)
    headers = dict(header.replace("$TOKEN", token).split(": ") for header in call.headers)
    body = (
        {"json": json.loads(call.json)} if call.json else {"content": uploads()[call.data_binary]}
    )
    return await team.stack.http.post(call.url.removeprefix("$URL"), headers=headers, **body)


@pytest.mark.parametrize("name", ["api/README.md", "integrations/files.md"])
async def test_the_api_accepts_each_curl_example(name, team):
    for line in curl_lines(page(name)):
        answer = await curl(team, line, team.token())
        assert answer.is_success, answer.text


async def test_a_relay_posts_mail_to_the_example_mailbox(start):
    guide = page("integrations/inbound.md")
    [settings] = [each.text for each in guide.blocks("toml") if "posted_by" in each.text]
    team = await (await start(["gateway", "service:compliance"], **tomllib.loads(settings))).team(
        "default"
    )
    key = await team.ok("POST", "/v1/keys", json={"name": "relay"})
    [line] = curl_lines(guide)
    answer = await curl(team, line, key["token"])
    assert answer.is_success, answer.text


async def test_the_a2a_example_gets_the_artifact_that_the_page_shows(operator, team):
    guide = page("integrations/a2a.md")
    save({"accounts.csv": "Account ID,Account Name,Website\nA-100,Acme,acme.example\n"})
    save({"products.csv": "SKU,Name,Unit price\nBOOT-42,Work Boots Size 42,46.00\n"})
    await team.policy("playbook: {quotes: {currency: EUR, tax: 20%}}")
    assert (await operator("import", "accounts.csv", "products.csv")).code == 0
    [make_token], [send] = command_lines(guide), curl_lines(guide)
    token = (await operator(*make_token)).out.strip()

    id = (await curl(team, send, token)).json()["result"]["task"]["id"]
    await team.until(id)
    await team.review(id, "approve")
    await team.until(id, "done")

    get = {"jsonrpc": "2.0", "id": 2, "method": "GetTask", "params": {"id": id}}
    task = await team.ok("POST", "/a2a/", token=token, headers={"A2A-Version": "1.0"}, json=get)
    quote = task["result"]["artifacts"][0]["parts"][1]["data"]
    assert quote == json.loads(guide.block("artifact").text) | {"valid_until": ANY}
