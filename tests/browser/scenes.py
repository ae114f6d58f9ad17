"""The demo's companies, and the parts of a page that the tests speak of."""

import asyncio
import json

from playwright.async_api import expect

from dealwright.cli.client import Api
from dealwright.cli.demo import leads, quotes
from dealwright.cli.demo.loading import load_company

STORY = json.loads((leads.COMPANY / "leads.json").read_text("utf-8"))[0]
BOOTS = json.loads((quotes.COMPANY / "requests.json").read_text("utf-8"))[0]


async def fleetlight(team):
    await asyncio.to_thread(load_company, Api(team.stack.url, team.token()), leads.COMPANY)
    await team.mode("auto")


async def harrow(team):
    await asyncio.to_thread(load_company, Api(team.stack.url, team.token()), quotes.COMPANY)


async def waiting(team, *names):
    """Leads that wait for a review, in this order."""
    ids = [await team.lead(name=name) for name in names]
    return [await team.until(id, "needs_review") for id in ids]


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def opened(page):
    """The name on the run that is open in the inbox."""
    return page.get_by_role("article").get_by_role("heading").first


async def decide(page, label, keys):
    """As from the keyboard: the shortcut once its button is ready, and Enter to confirm."""
    await expect(button(page, label)).to_be_enabled()
    await page.keyboard.press(keys)
    await expect(page.get_by_role("dialog")).to_be_visible()
    await page.keyboard.press("Enter")
