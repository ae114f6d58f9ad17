"""Looks up the lead's company in the operator's firmographics service."""

from urllib.parse import quote

import orjson

from dealwright.contracts.research import Fact
from dealwright.contracts.run import Run
from dealwright.research.companies import company_domain
from dealwright.runtime.remotes import NoAnswer, calling
from dealwright.runtime.settings.remotes import Firmographics
from dealwright.runtime.step import Step

_SOURCE = "The firmographics service"
_MAX_CHARACTERS = 300


async def with_firmographics(run: Run, step: Step) -> tuple[Run, tuple[Fact, ...]]:
    """The run as if the service had filled in what the form left out, and a fact that says so."""
    remote = step.context.settings.firmographics.get(run.tenant)
    if not (remote and (domain := company_domain(run.request.email))):
        return run, ()
    await step.note("Looking up the company")
    try:
        found = await _look_up(domain, remote, step)
    except NoAnswer as why:
        return run, (_fact("unavailable", f"The profile was made without the service. {why}"),)
    values = "; ".join(f"{name.replace('_', ' ')} “{value}”" for name, value in found.items())
    # After the form's own fields, because the first that a profile finds is the one it takes.
    given = run.request.properties
    properties = given | {name: value for name, value in found.items() if name not in given}
    request = run.request.model_copy(update={"properties": properties})
    fact = _fact("firmographics", f"On record for {domain}: {values or 'nothing'}.")
    return run.model_copy(update={"request": request}), (fact,)


async def _look_up(domain: str, remote: Firmographics, step: Step) -> dict[str, str]:
    async with calling(step, "firmographics", remote) as http:
        response = await http.get(remote.url.replace("{domain}", quote(domain, safe="")))
    try:
        record = orjson.loads(response.content)
    except orjson.JSONDecodeError:
        raise NoAnswer("Its answer is not JSON.") from None
    found = {str(name): _as_text(_at(path, record)) for name, path in remote.fields.items()}
    return {name: value for name, value in found.items() if value}


def _at(path: str, value: object) -> object:
    for key in path.split("."):
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def _as_text(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    whole = (round(each) if isinstance(each, float) else each for each in values)
    text = ", ".join(str(each) for each in whole if type(each) in (str, int))[:_MAX_CHARACTERS]
    return "".join(each if each.isprintable() else " " for each in text).strip()


def _fact(kind: str, text: str) -> Fact:
    return Fact(id="company", kind=kind, text=text, source=_SOURCE, scope="lead")
