"""A model fills the gaps that the rules leave in a profile, from words that it must quote."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from dealwright.contracts.research import Fact, LeadEnriched, Profile
from dealwright.contracts.run import Run
from dealwright.contracts.words import comparable
from dealwright.research.headcounts import MAX_EMPLOYEES
from dealwright.research.origins import origins
from dealwright.research.sentences import counted, listed
from dealwright.research.tables import table
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task, Unsupported

_TABLE = table("profiles")
_CHOICES: dict[str, list[Any]] = {
    "industry": list(_TABLE["industries"]),
    "region": list(_TABLE["regions"]),
    "seniority": list(_TABLE["seniorities"]),
}


class Finding(Answer):
    field: str = Field(json_schema_extra={"enum": ["employees", *_CHOICES]})
    quote: str = Field(max_length=80)
    value: str = Field(max_length=20)


class Findings(Answer):
    findings: list[Finding] = Field(max_length=4)


@dataclass
class Inference(Task[Findings, LeadEnriched]):
    AGENT, PROMPT, ANSWER = "enrichment", "enrichment.v1", Findings

    run: Run
    stated: Profile
    """What the rules found. A model never changes it."""
    looked_up: Collection[str] = ()
    """The request's properties that the firmographics service added."""

    def by_rules(self) -> LeadEnriched:
        return self._enriched(self.stated)

    def given(self) -> dict[str, Any] | None:
        wanted = {"employees": "a number"} | _CHOICES
        missing = {name: each for name, each in wanted.items() if not getattr(self.stated, name)}
        return {"missing": missing, "lead": self._words()} if missing else None

    def accept(self, answer: Findings) -> LeadEnriched:
        said = comparable(" ".join(self._words().values()))
        found: dict[str, Any] = {}
        for finding in answer.findings:
            quote = comparable(finding.quote)
            if not quote or f" {quote} " not in f" {said} ":
                raise Unsupported(f"The lead did not write “{finding.quote}”.")
            value = _value(finding)
            if not getattr(self.stated, finding.field):
                found[finding.field] = value
        return self._enriched(self.stated.model_copy(update=found | {"inferred": tuple(found)}))

    def _words(self) -> dict[str, str]:
        request = self.run.request
        message = request.message[:READ_CHARACTERS]
        return {"company": request.company, "title": request.title, "message": message}

    def _enriched(self, profile: Profile) -> LeadEnriched:
        source = origins(profile, self.run.request, self.run.account, self.looked_up)
        text = _described(profile)
        fact = Fact(id="profile", kind="firmographics", text=text, source=source, scope="lead")
        return LeadEnriched(profile=profile, facts=(fact,) if text else ())


def _value(finding: Finding) -> str | int:
    if finding.field != "employees":
        if finding.value not in _CHOICES.get(finding.field, ()):
            raise Unsupported(f"“{finding.value}” is not listed for {finding.field}.")
        return finding.value
    written = re.findall(r"[0-9]+", re.sub(r"(?<=\d)[.,](?=\d{3})", "", finding.quote))
    if finding.value not in written or not 0 < int(finding.value) <= MAX_EMPLOYEES:
        raise Unsupported(f"“{finding.quote}” does not give {finding.value} employees.")
    return int(finding.value)


def _described(profile: Profile) -> str:
    parts = [
        f"about {counted(profile.employees, 'employee')}" if profile.employees else "",
        f"industry {profile.industry}" if profile.industry else "",
        f"region {profile.region}" if profile.region else "",
        f"seniority {profile.seniority}" if profile.seniority else "",
        f"works with {listed(profile.tech_stack)}" if profile.tech_stack else "",
    ]
    return f"The lead's profile: {'; '.join(filter(None, parts))}." if any(parts) else ""
