import asyncio
from contextlib import suppress

import pytest

from dealwright.runtime.duties import Duties


@pytest.mark.timeout(20)
async def test_a_failed_duty_ends_the_group_though_another_swallows_its_cancellation():
    async def deaf_at_first():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def failing():
        raise ConnectionError

    with pytest.RaisesGroup(ConnectionError):
        async with Duties() as duties:
            duties.create_task(deaf_at_first())
            duties.create_task(failing())
