"""Starts the renewal line. The store keeps its limits, so any number of replicas may look."""

import asyncio
import time
from datetime import UTC, date, datetime, timedelta

from dealwright.contracts.renewals import RenewalStarted
from dealwright.contracts.requests import Request, Source
from dealwright.contracts.suppression import suppression
from dealwright.contracts.tenant import Tenant
from dealwright.research.graph.customers import customers, settings_versions, with_contacts
from dealwright.research.graph.neighbourhood import Found
from dealwright.research.triggers import Triggered, triggered
from dealwright.research.words import fold
from dealwright.runtime.admission import start_run
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused, Tally
from dealwright.runtime.logs import log_failure

_POLL_SECONDS, _HOUR = 3, 3600


async def watch_renewals(context: Context) -> None:
    """The service's task. It looks at a tenant every hour, and when its settings change."""
    looked: dict[str, tuple[int, float]] = {}
    while True:
        for name, version in (await settings_versions(context.db)).items():
            if looked.get(name) != (now := (version, time.time() // _HOUR)):
                looked[name] = now
                try:
                    tenant = await context.tenants.fresh(name)
                    await start_renewals(context, tenant, datetime.now(UTC).date())
                except Exception as error:  # The other tenants must not wait for this one.
                    log_failure(f"Looking for {name}'s renewals", error)
        await asyncio.sleep(_POLL_SECONDS)


async def start_renewals(context: Context, tenant: Tenant, today: date) -> None:
    """A stopped tenant gathers none, since they would all leave together later."""
    renewals = tenant.playbook.renewals
    rising = renewals.tickets_rising
    if tenant.mode == "stopped" or not (renewals.contract_ending or rising):
        return
    since = today - timedelta(days=2 * rising.days) if rising else date.max
    for due in triggered(await customers(context.db, tenant.id, today, since), renewals, today):
        named = [each.contact for each in due.contracts if each.contact]
        for account, contact in await with_contacts(context.db, tenant.id, due.account, named):
            try:
                await _start(context, tenant, due, account, contact, today)
            except Refused as refused:
                if refused.key == _line(tenant):  # Today's share has started.
                    return
                if refused.refusal == "present":  # They opted out, or their address bounced.
                    continue
            break


async def _start(
    context: Context, tenant: Tenant, due: Triggered, account: Found, contact: Found, today: date
) -> None:
    renewals, line, address = tenant.playbook.renewals, _line(tenant), contact.text("email")
    request = Request(
        email=address,
        name=contact.text("name"),
        company=account.name,
        account=account.crm_id or account.name,
        subject=due.why,
    )
    person = context.signer.person(tenant.id, address)
    # By name and domain, which two records of one company share.
    known_as = fold(account.name), *account.data.get("domains", ())[:1]
    company = context.signer.digest("account", tenant.id, *known_as).hex()
    await start_run(
        context,
        tenant.id,
        RenewalStarted(
            request=request,
            source=Source(kind="timer"),
            trigger=due.trigger,
            shadow=tenant.mode == "shadow",
        ),
        actor="research",
        key=f"{line}:{company}:{today.toordinal() // renewals.period_days}",
        absent=(suppression(person),),
        tallies=(
            Tally(line, ceiling=renewals.per_day),
            # The key alone would allow one run on a period's last day and another on the next.
            Tally(f"{line}:{company}", ceiling=1, days=renewals.period_days),
            Tally(f"{line}:{person}", ceiling=1, days=renewals.period_days),
        ),
    )


def _line(tenant: Tenant) -> str:
    """A shadow run reaches nobody, so it must not use up an account's turn."""
    return "renewal:shadow" if tenant.mode == "shadow" else "renewal"
