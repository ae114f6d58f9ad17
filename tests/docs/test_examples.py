"""Each example is accepted by the code that a reader would give it to."""

import json
import re
import tomllib

import pytest
from pydantic import create_model

from dealwright.cli.main import command
from dealwright.compliance.document import read_document
from dealwright.compliance.reasons import text as text_reasons
from dealwright.contracts import event, policy
from dealwright.contracts.decisions import Decision
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.research import Account
from dealwright.contracts.tenant import Document
from dealwright.contracts.views import Changes, Progress, Subscribe
from dealwright.infra.evals.sets import LeadCase, RequestCase
from dealwright.runtime.settings import Settings
from dealwright.strategist.statements import FinanceStatement
from tests.compliance import cases
from tests.docs.pages import PAGES, ROOT, blocks, page, place

WEBHOOK_SECRET = "whsec_" + "c2VjcmV0" * 4
HAVE_THEIR_OWN_TEST = ("webhook", "question", "artifact")
CONTRACTS = {
    "decision": Decision,
    "statement": FinanceStatement,
    "subscribe": Subscribe,
    "changes": Changes,
    "progress": Progress,
    "leads.jsonl": LeadCase,
    "requests.jsonl": RequestCase,
}


def assert_nothing_is_dropped(written, read):
    """Some models ignore a key that they do not know."""
    for key, value in written.items():
        assert key in read
        if isinstance(value, dict) and isinstance(read[key], dict):
            assert_nothing_is_dropped(value, read[key])


@pytest.mark.parametrize("block", blocks("yaml"), ids=place)
def test_a_yaml_example_is_a_valid_document(block):
    assert read_document(block.text).model_fields_set


@pytest.mark.parametrize("block", blocks("toml"), ids=place)
def test_a_toml_example_loads_as_settings(block, tmp_path):
    filled_in = block.text.replace("whsec_…", WEBHOOK_SECRET).replace("…", "a secret")
    (tmp_path / "dealwright.toml").write_text(filled_in, "utf-8")
    (tmp_path / "our-writer.md").write_text("Be brief.")
    assert_nothing_is_dropped(tomllib.loads(block.text), Settings().model_dump(exclude_unset=True))


@pytest.mark.parametrize(
    "block",
    [each for each in blocks("json") if each.label not in HAVE_THEIR_OWN_TEST],
    ids=place,
)
def test_a_json_example_keeps_its_contract(block):
    for text in block.text.splitlines() if block.label.endswith(".jsonl") else [block.text]:
        read = CONTRACTS[block.label].model_validate_json(text)
        assert_nothing_is_dropped(json.loads(text), read.model_dump(mode="json"))


def test_the_webhook_example_holds_an_events_public_fields():
    payload = json.loads(page("integrations/delivery.md").block("webhook").text)
    sent = event.parse(payload["type"].removeprefix("dealwright."), json.dumps(payload["data"]))
    assert json.loads(sent.public_json()) == payload["data"]


def test_the_finance_agents_question_holds_part_of_an_account():
    account = json.loads(page("integrations/a2a.md").block("question").text)["account"]
    assert_nothing_is_dropped(account, Account(**account).model_dump())


def subcommand(arguments):
    found = command()
    while arguments and hasattr(found, "commands"):
        found, arguments = found.commands[arguments[0]], arguments[1:]
    return found, arguments


@pytest.mark.parametrize(
    "block", [each for each in blocks("sh") if each.commands("dealwright")], ids=place
)
def test_a_command_line_parses(block, tmp_path):
    for line in block.commands("dealwright"):
        for word in line:
            if word.endswith("/"):
                (tmp_path / word).mkdir(exist_ok=True)
            elif re.fullmatch(r"[\w-]+\.[a-z]+", word):
                (tmp_path / word).touch()
        found, arguments = subcommand(line)
        assert found.make_context(found.name, arguments).args == []


@pytest.mark.parametrize("each", PAGES, ids=str)
def test_a_command_in_the_prose_exists_with_its_options(each):
    for node in each.nodes("code_inline"):
        program, *words = node.content.split()
        if program == "dealwright":
            found, arguments = subcommand(words)
            options = {option for parameter in found.params for option in parameter.opts}
            assert {word for word in arguments if word.startswith("--")} <= options | {"--help"}


def test_a_make_target_exists():
    targets = re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text("utf-8"))
    named = {line[0] for block in blocks("sh") for line in block.commands("make")}
    assert {"demo", "test"} <= named <= set(targets)


def test_the_example_reason_passes_the_example_test(monkeypatch):
    code = {block.label: block.text for block in page("contributing.md").blocks("python")}
    names = vars(policy) | vars(cases)
    exec(f"class Longer(Policy):\n    {code['key']}{code['reason']}{code['test']}", names)
    longer = create_model("Longer", __base__=Document, policy=names["Longer"])
    monkeypatch.setattr("dealwright.compliance.document.Document", longer)
    monkeypatch.setattr(cases, "read_document", cases.read_document.__wrapped__)  # Not cached.
    monkeypatch.setattr(text_reasons, "RULES", (*text_reasons.RULES, names["long_mail"]))
    monkeypatch.setitem(CLEARED_BY, *eval(f"{{{code['cleared_by']}}}").popitem())
    names["test_a_long_mail_waits_for_a_person"]()


def test_the_example_upcaster_reads_the_old_version(monkeypatch):
    monkeypatch.setattr(event, "EVENTS", {})
    monkeypatch.setattr(event, "UPCASTERS", {})
    exec(page("contributing.md").block("contract").text, dict(vars(event)))
    assert event.parse("mail.refused.v1", '{"code": 550}').status == 550


def test_no_example_is_of_a_kind_that_these_tests_skip():
    checked = {"sh", "yaml", "toml", "json", "csv", "python"}
    only_shown = {"text", "mermaid", "sql", "html", ""}
    languages = {node.info.partition(" ")[0] for each in PAGES for node in each.nodes("fence")}
    assert languages <= checked | only_shown
    labels = sorted(block.label for block in blocks("python"))
    assert labels == ["cleared_by", "contract", "key", "reason", "test"]
