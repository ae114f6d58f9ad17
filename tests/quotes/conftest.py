import pytest

from tests.quotes.samples import open_shop


@pytest.fixture
async def shop(team):
    """Sells BOOT-42 at 46.00 and VEST-L at 4.90 euros, with 20% tax and up to 5% off."""
    return await open_shop(team)
