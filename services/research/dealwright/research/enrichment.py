"""The agent that puts a lead's firmographics into the playbook's terms."""

from dealwright.contracts.research import LeadEnriched
from dealwright.contracts.run import Run
from dealwright.research.firmographics import with_firmographics
from dealwright.research.inference import Inference
from dealwright.research.profiles import profile_of
from dealwright.runtime.agent import agent
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import Step


@agent()
async def enrichment(run: Run, step: Step) -> LeadEnriched:
    run, looked_up = await with_firmographics(run, step)
    enriched = await decide(step, Inference(run, profile_of(run.request, run.account)))
    return enriched.model_copy(update={"facts": (*looked_up, *enriched.facts)})
