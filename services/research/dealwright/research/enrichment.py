"""The agent that puts a lead's firmographics into the playbook's terms."""

from dealwright.contracts.research import Fact, LeadEnriched, Profile
from dealwright.contracts.run import Run
from dealwright.research.profiles import profile_of
from dealwright.research.prose import counted, listed
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step


@agent()
async def enrichment(run: Run, step: Step) -> LeadEnriched:
    profile = profile_of(run.request, run.account)
    source = "The lead's own words" + (" and the CRM" if run.account else "")
    text = _described(profile)
    fact = Fact(id="profile", kind="firmographics", text=text, source=source, scope="lead")
    return LeadEnriched(profile=profile, facts=(fact,) if text else ())


def _described(profile: Profile) -> str:
    known = {
        "about {}": profile.employees and counted(profile.employees, "employee"),
        "industry {}": profile.industry,
        "region {}": profile.region,
        "seniority {}": profile.seniority,
        "works with {}": listed(profile.tech_stack),
    }
    parts = [part.format(value) for part, value in known.items() if value]
    return f"The lead's profile: {'; '.join(parts)}." if parts else ""
