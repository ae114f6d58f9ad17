"""Starts the renewal line, within limits that the store keeps."""

import asyncio
import time
from datetime import UTC, date, datetime, timedelta

from dealwright.contracts.renewals import RenewalStarted
from dealwright.contracts.requests import Request, Source
from dealwright.contracts.suppression import suppression
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.words import comparable
from dealwright.research.graph.customers import customers, settings_versions, with_contacts
from dealwright.research.graph.neighbourhood import Found
from dealwright.research.triggers import Triggered, triggered
from dealwright.runtime.admission import start_run
from dealwright.runtime.context import Context
from dealwright.runtime.duties import Duties
from dealwright.runtime.guards import Refused, Tally
from dealwright.runtime.leadership import leading
from dealwright.runtime.logs import log_failure

_POLL_SECONDS, _HOUR = 3, 3600


async def watch_renewals(context: Context) -> None:
    """Looks for each tenant's renewals every hour, and when its settings change.

    One replica does this. The search is a separate task, since an idle leader loses its lock.
    """
    looked: dict[str, tuple[int, float]] = {}
    waiting: asyncio.Queue[str] = asyncio.Queue()
    async with leading(context.db, "renewals") as connection, Duties() as duties:
        duties.create_task(_look_at_each(context, waiting))
        while True:
            hour = time.time() // _HOUR
            for tenant, version in await settings_versions(connection):
                if looked.get(tenant) != (version, hour):
                    looked[tenant] = version, hour
                    waiting.put_nowait(tenant)
            await asyncio.sleep(_POLL_SECONDS)


async def _look_at_each(context: Context, waiting: asyncio.Queue[str]) -> None:
    while True:
        name = await waiting.get()
        try:
            await start_renewals(context, await context.tenants.fresh(name), datetime.now(UTC))
        except Exception as error:  # The other tenants must not wait for this one.
            log_failure(f"Looking for {name}'s renewals", error)


async def start_renewals(context: Context, tenant: Tenant, now: datetime) -> None:
    """None starts while it could not be sent, since they would all leave together later."""
    renewals, today = tenant.playbook.renewals, now.date()
    rising = renewals.tickets_rising
    if not (renewals.contract_ending or rising):
        return
    if tenant.mode == "stopped" or not tenant.playbook.sending_hours.include(now):
        return
    since = today - timedelta(days=2 * rising.days) if rising else date.max
    for due in triggered(await customers(context.db, tenant.id, today, since), renewals, today):
        named = [each.contact for each in due.contracts if each.contact]
        for account, contact in await with_contacts(context.db, tenant.id, due.account, named):
            try:
                await _start(context, tenant, due, account, contact, today)
            except Refused as refused:
                if refused.key == _tally(tenant):  # Today's share has started.
                    return
                if refused.refusal == "present":  # They opted out, or their address bounced.
                    continue
            break


async def _start(
    context: Context, tenant: Tenant, due: Triggered, account: Found, contact: Found, today: date
) -> None:
    renewals, tally, address = tenant.playbook.renewals, _tally(tenant), contact.text("email")
    request = Request(
        email=address,
        name=contact.text("name"),
        company=account.name,
        account=account.crm_id or account.name,
        subject=due.why,
    )
    person = context.signer.person(tenant.id, address)
    # By name and domain, which two records of one company share.
    known_as = comparable(account.name), *account.data.get("domains", ())[:1]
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
        key=f"{tally}:{company}:{today.toordinal() // renewals.period_days}",
        absent=(suppression(person),),
        tallies=(
            Tally(tally, ceiling=renewals.per_day),
            # The key alone would allow one run on a period's last day and another on the next.
            Tally(f"{tally}:{company}", ceiling=1, days=renewals.period_days),
            Tally(f"{tally}:{person}", ceiling=1, days=renewals.period_days),
        ),
    )


def _tally(tenant: Tenant) -> str:
    """A shadow run reaches nobody, so it must not use up an account's turn."""
    return "renewal:shadow" if tenant.mode == "shadow" else "renewal"
