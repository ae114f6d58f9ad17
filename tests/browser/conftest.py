"""The built dashboard in the system's Chromium."""

import os
import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

PATIENCE_MS = 60_000
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
async def browser():
    found = filter(None, map(shutil.which, BROWSERS))
    program = os.environ.get("DEALWRIGHT_TEST_BROWSER") or next(found, None)
    if not program:
        pytest.skip("Put chromium on PATH, or name a browser in DEALWRIGHT_TEST_BROWSER.")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program)


@pytest.fixture
async def visit(browser):
    """`await visit(team, path)` gives a page that a one-time link has signed in.

    The test fails if a script throws, or the Content-Security-Policy has to stop something.
    """
    faults = []

    def watch(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    async def sign_in(team, path="/", role="manager", user="morgan"):
        context = await browser.new_context(base_url=team.stack.url, reduced_motion="reduce")
        await contexts.enter_async_context(context)
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", watch)
        link = await team.ok("POST", "/v1/sign-in/links", token=team.token(role, user))
        await page.goto(f"{path}#{link['url'].partition('#')[2]}")
        await expect(page.get_by_role("status", name="Connection")).to_have_text("Live")
        return page

    async with AsyncExitStack() as contexts:
        yield sign_in
    assert not faults
