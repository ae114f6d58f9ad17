"""One replica dispatches. The others stand by."""

from dealwright.dispatcher.admission import Admission
from dealwright.dispatcher.holds import follow_modes
from dealwright.dispatcher.outbox import Outbox
from dealwright.dispatcher.publisher import Publisher
from dealwright.dispatcher.refill import refill_events
from dealwright.dispatcher.stalls import wake_stalled_runs
from dealwright.dispatcher.timers import fire_timers
from dealwright.runtime.broker import provision_streams
from dealwright.runtime.context import Context
from dealwright.runtime.duties import Duties
from dealwright.runtime.leadership import leading


async def dispatch(context: Context) -> None:
    async with leading(context.db, "dispatcher") as connection, Duties() as duties:
        await provision_streams(context.nats.jetstream(), context.settings)
        admission, outbox = Admission(context), Outbox(context.nats)
        duties.create_task(Publisher(context, connection, outbox, admission.notice).run())
        duties.create_task(admission.run())
        duties.create_task(fire_timers(context))
        duties.create_task(follow_modes(context))
        duties.create_task(wake_stalled_runs(context))
        duties.create_task(refill_events(context, outbox))
