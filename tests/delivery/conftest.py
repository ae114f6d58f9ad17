import pytest

from tests.delivery.peers import Endpoint, opened


@pytest.fixture(scope="module")
async def postbox():
    async with opened() as postbox:
        yield postbox


@pytest.fixture(scope="module")
async def endpoint():
    async with Endpoint() as endpoint:
        yield endpoint
