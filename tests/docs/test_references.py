"""What the manual names exists, and its tables say what the code says."""

import re
from importlib.resources import files
from typing import get_args

import pytest
import yaml
from prometheus_client.metrics import MetricWrapperBase
from pydantic import BaseModel

from dealwright.contracts.decisions import Action
from dealwright.contracts.playbook import When
from dealwright.contracts.policy import Policy
from dealwright.contracts.templates import VARIABLES
from dealwright.contracts.tenant import Mode
from dealwright.infra.services import select
from dealwright.notifier.reading import InboxQuery
from dealwright.runtime import metrics
from dealwright.runtime.settings import Settings
from tests.access.test_every_endpoint import GUARDED
from tests.docs.pages import PAGES, ROOT, Page, page, quoted

READ_OUTSIDE_THE_SETTINGS = {
    "CACHE",
    "CONDA_CHANNEL",
    "CONFIG",
    "HOME",
    "TENANT",
    "TEST_BROWSER",
    "TOKEN",
    "URL",
}


@pytest.mark.parametrize("each", PAGES, ids=str)
def test_a_link_leads_to_a_file_and_a_heading(each):
    links = [node.attrs.get("href") or node.attrs["src"] for node in each.nodes("link", "image")]
    for link in links:
        if "://" not in link:
            file, _, anchor = link.partition("#")
            target = each.path.parent / file if file else each.path
            assert target.exists(), link
            assert not anchor or anchor in Page(target).anchors(), link


def test_each_page_is_linked_from_another():
    linked = {
        (each.path.parent / node.attrs["href"].partition("#")[0]).resolve()
        for each in PAGES
        for node in each.nodes("link")
    }
    assert set(ROOT.glob("docs/**/*.md")) <= linked


def is_setting(path, schema, definitions):
    if not path:
        return True
    if "$ref" in schema:
        return is_setting(path, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return any(is_setting(path, each, definitions) for each in schema["anyOf"])
    any_name = [*schema.get("patternProperties", {}).values(), schema.get("additionalProperties")]
    inner = schema.get("properties", {}).get(path[0], any_name[0])
    return isinstance(inner, dict) and is_setting(path[1:], inner, definitions)


def test_a_variable_is_a_setting():
    schema = Settings.model_json_schema()
    named = {name for each in PAGES for name in re.findall(r"DEALWRIGHT_(\w+)", each.text)}
    assert {
        name for name in named if not is_setting(name.lower().split("__"), schema, schema["$defs"])
    } == READ_OUTSIDE_THE_SETTINGS


async def test_an_api_path_is_served(stack):
    paths = (await stack.http.get("/openapi.json")).json()["paths"]
    for each in PAGES:
        for method, path in re.findall(r"(?:([A-Z]+) |`|\$URL)(/v1/[\w/{}-]+)", each.text):
            if method:
                assert method.lower() in paths.get(path, {}), (str(each), method, path)
            else:
                assert any(f"{served}/".startswith(f"{path}/") for served in paths), path


def test_each_endpoint_is_listed_with_its_role():
    rows = page("api/README.md").table("Endpoint", "Lowest role")
    listed = {endpoint: role for endpoints, role, _ in rows for endpoint in quoted(endpoints)}
    assert listed == {endpoint: role or "any" for endpoint, role in GUARDED.items()}


def keys(section):
    for name, field in section.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{key}" for key in keys(type(field.default)))
        else:
            yield name


def test_each_key_of_the_policy_is_listed():
    listed = page("policy/README.md").names("Key", "Default")
    assert listed == set(keys(Policy)), "Bring the table in docs/policy/README.md up to date."


def test_each_mode_and_each_review_action_is_listed():
    assert page("policy/README.md").names("Mode") == set(get_args(Mode))
    assert page("policy/reviews.md").names("Action") == set(get_args(Action))


def test_each_condition_of_a_play_is_listed():
    assert page("policy/playbook.md").names("Condition under `when`") == set(When.model_fields)


def test_each_parameter_of_the_inbox_is_listed():
    assert page("api/streams.md").names("Parameter") == set(InboxQuery.model_fields)


def packaged(package, name):
    return yaml.safe_load((files(package) / name).read_text("utf-8"))


def test_each_question_to_a_buyer_is_listed():
    english = packaged("dealwright.quoting.reader", "languages/en.yaml")
    assert page("policy/quote-requests.md").names("Code") == set(english["questions"])


def test_each_kind_of_import_is_listed():
    kinds = packaged("dealwright.gateway.files", "columns.yaml")["kinds"]
    assert page("integrations/files.md").names("`--kind`") == set(kinds) - {"leads"}


def test_each_template_variable_is_described_as_the_code_describes_it():
    rows = page("policy/playbook.md").table("Variable")
    assert {name.strip("`"): meaning for name, meaning in rows} == VARIABLES


def test_each_agent_is_listed_under_its_service():
    rows = page("architecture.md").table("Folder")
    listed = {row[0]: set(quoted(row[2])) for row in rows if "services/" in row[0]}
    assert listed == {
        f"`services/{service.name}/`": {agent.name for agent in service.agents}
        for service in select()
    }


def test_each_metric_is_listed_with_its_labels():
    rows = page("operations/observability.md").table("Metric")
    listed = {
        name.removesuffix("_total"): quoted(row[1]) for row in rows for name in quoted(row[0])
    }
    defined = [each for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    assert listed == {each.describe()[0].name: list(each._labelnames) for each in defined}
