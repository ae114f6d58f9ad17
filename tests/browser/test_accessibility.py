from pathlib import Path

from playwright.async_api import expect

from tests.browser.scenes import BOOTS, STORY, button, fleetlight, harrow, region

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
SERIOUS = """async (options) => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations.filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html.slice(0, 200)}`))"""
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


async def audit(page, ready):
    """Every rule in the light theme. Only colours differ in the dark, and widths on a phone."""
    await expect(ready).to_be_visible()
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text("utf-8"))
    found = await page.evaluate(SERIOUS, {})
    await page.emulate_media(color_scheme="dark")
    found += await page.evaluate(SERIOUS, {"runOnly": ["color-contrast", "link-in-text-block"]})
    await page.emulate_media(color_scheme="light")
    desktop = page.viewport_size
    await page.set_viewport_size({"width": 360, "height": 740})
    assert (found, await page.evaluate(TOO_WIDE)) == ([], False), page.url
    await page.set_viewport_size(desktop)


async def test_no_page_has_a_serious_fault_in_either_theme_or_overflows_a_phone(team, visit):
    await harrow(team)
    await fleetlight(team)
    for id in (await team.lead(**STORY), await team.quote(**BOOTS)):
        await team.until(id, "needs_review")
    page = await visit(team, role="admin")

    async def follow(link, ready):
        await page.get_by_role("link", name=link).first.click()
        await audit(page, ready)

    await audit(page, page.get_by_text("Lena Brandt"))
    await follow("Lena Brandt", region(page, "Quote"))
    await page.keyboard.press("e")
    await audit(page, page.get_by_label("Add a product"))
    await follow("Maren Holt", button(page, "Approve").and_(page.locator(":enabled")))
    await page.keyboard.press("s")
    await audit(page, page.get_by_role("dialog"))
    await page.keyboard.press("Escape")
    await follow("History", region(page, "Account graph"))
    await follow("Insights", region(page, "Funnel"))
    await follow("Settings", page.get_by_text("In force"))
    await follow("Policy", page.get_by_text("Reviews before"))
    await follow("Files", region(page, "Summary"))
    await follow("API keys", page.get_by_text("No keys yet"))
    await button(page, "Sign out").click()
    await audit(page, page.get_by_text("dealwright login"))
