"""The strategist's question to the tenant's finance agent."""

from datetime import UTC, datetime

from dealwright.contracts.research import Fact
from dealwright.contracts.run import Run
from dealwright.runtime.a2a_sdk import a2a_sdk
from dealwright.runtime.remotes import NoAnswer, calling
from dealwright.runtime.step import Step
from dealwright.strategist.statements import ANSWERED, facts_in, no_statement, read_statement


async def with_finance(run: Run, step: Step) -> tuple[Run, tuple[Fact, ...]]:
    """The run with what finance knows of its verified account, and those facts to record."""
    remote, account = step.context.settings.finance.get(run.tenant), run.account
    if not (remote and account) or any(fact.kind == ANSWERED for fact in run.facts):
        return run, ()
    await step.note("Asking the finance agent")
    await step.context.resource(a2a_sdk)
    from dealwright.strategist.remote_agents import ask

    question = {"account": account.model_dump(mode="json", include={"id", "name", "domains"})}
    today = datetime.now(UTC).date()
    try:
        async with calling(step, "finance", remote) as http:
            statement = read_statement(await ask(http, remote.url, question), account, today)
        facts = facts_in(statement, run, step.tenant.playbook, today)
    except NoAnswer as why:
        facts = (no_statement(str(why)),)
    known = {fact.id: fact for fact in (*run.facts, *facts)}
    return run.model_copy(update={"facts": tuple(known.values())}), facts
