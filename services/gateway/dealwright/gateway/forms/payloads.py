"""Where each sender keeps a submission's answers and its id."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from dealwright.contracts.problems import Invalid

Json = Any


class FormField(NamedTuple):
    label: str
    value: str
    key: str = ""
    """The sender's other name for the field, such as Typeform's `ref`."""
    type: str = ""


class Submission(NamedTuple):
    answers: Sequence[FormField]
    id: str | None = None
    opted_out: bool = False


def read_payload(kind: str, body: bytes) -> Submission | None:
    """Nothing for an event that is no finished submission."""
    try:
        return _READERS[kind](from_json(body))
    except ValueError as error:
        raise Invalid(f"The body is not JSON: {error}.") from None
    except KeyError as error:
        raise Invalid(f"The body is no {kind} submission: it lacks {error}.") from None
    except (TypeError, AttributeError):
        raise Invalid(f"The body does not have the shape of a {kind} submission.") from None


def _typeform(body: Json) -> Submission | None:
    if body["event_type"] != "form_response":
        return None
    response = body["form_response"]
    titles = {field["id"]: field.get("title") for field in response["definition"]["fields"]}
    answers = []
    for answer in response.get("answers") or ():
        field, value = answer["field"], answer.get(answer["type"])
        if answer["type"] in ("choice", "choices"):
            value = [value.get(name) for name in ("label", "labels", "other")]
        label = titles.get(field["id"]) or field["id"]
        answers.append(FormField(*map(_text, (label, value, field.get("ref"), field.get("type")))))
    return Submission([*answers, *_named(response.get("hidden") or {})], _text(response["token"]))


def _tally(body: Json) -> Submission | None:
    if body["eventType"] != "FORM_RESPONSE":
        return None
    answers = []
    for field in body["data"]["fields"]:
        value = field.get("value")
        if options := {option["id"]: option["text"] for option in field.get("options") or ()}:
            chosen = value if isinstance(value, list) else [value]
            value = [options.get(each, each) for each in chosen]
        label = field.get("label") or field["key"]
        answers.append(FormField(*map(_text, (label, value, field["key"], field.get("type")))))
    return Submission(answers, _text(body["data"]["submissionId"]))


def _webflow(body: Json) -> Submission | None:
    if body["triggerType"] != "form_submission":
        return None
    return Submission(_named(body["payload"]["data"]), _text(body["payload"]["id"]))


def _hubspot(body: Json) -> Submission:
    """The properties that the workflow's author picked, or the whole record."""
    if isinstance(body, list):
        raise Invalid("An app's events hold no address. Use a workflow's “Send a webhook” action.")
    properties = {
        name: value.get("value") if isinstance(value, dict) else value
        for name, value in body.get("properties", body).items()
        if name in ("hs_object_id", "hs_email_optout") or not name.startswith("hs_")
    }
    opted_out = _text(properties.get("hs_email_optout")).lower() in ("true", "yes")
    return Submission(_named(properties), opted_out=opted_out)


def _named(values: Mapping[str, Json]) -> list[FormField]:
    return [FormField(name, _text(value)) for name, value in values.items()]


def _text(value: Json) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(filter(None, map(_text, value)))
        case dict():
            return ", ".join(f"{name}: {_text(each)}" for name, each in value.items())
    return str(value)


_READERS: dict[str, Callable[[Json], Submission | None]] = {
    "html": lambda body: Submission(_named(body)),
    "typeform": _typeform,
    "tally": _tally,
    "webflow": _webflow,
    "hubspot": _hubspot,
}
