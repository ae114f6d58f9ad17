import pytest

from tests.models.provider import serving, well_meant


@pytest.fixture(scope="session")
async def model_server():
    async with serving() as provider:
        yield provider


@pytest.fixture
def provider(model_server):
    model_server.calls, model_server.script, model_server.usage = [], well_meant, (100, 20)
    return model_server
