"""One replica dispatches. The others stand by for its advisory lock."""

import asyncio

from dealwright.dispatcher.admission import Admission
from dealwright.dispatcher.holds import follow_modes
from dealwright.dispatcher.publisher import Publisher
from dealwright.dispatcher.stalls import wake_stalled_runs
from dealwright.dispatcher.timers import fire_timers
from dealwright.runtime.broker import provision_streams
from dealwright.runtime.context import Context

# The publisher uses the lock's connection every second. If it freezes, the lock passes on.
_LOCK_IDLE = "SET idle_session_timeout = '15s'"
_TRY_LOCK = "SELECT pg_try_advisory_lock(hashtext('dealwright.dispatcher'))"


async def dispatch(context: Context) -> None:
    connection = await context.db.connect()
    try:
        await connection.execute(_LOCK_IDLE)
        while not await connection.fetchval(_TRY_LOCK):  # noqa: ASYNC110
            await asyncio.sleep(1)
        await provision_streams(context.nats.jetstream(), context.settings)
        admission = Admission(context)
        async with asyncio.TaskGroup() as duties:
            duties.create_task(Publisher(context, connection, admission.notice).run())
            duties.create_task(admission.run())
            duties.create_task(fire_timers(context))
            duties.create_task(follow_modes(context))
            duties.create_task(wake_stalled_runs(context))
    finally:
        connection.terminate()
