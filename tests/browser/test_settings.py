from playwright.async_api import expect

from tests.browser.scenes import STORY, button, fleetlight, region
from tests.stack import eventually

REPORTS = "We need cost per delivery reports."
ACCOUNTS = b"Account Name,Website,Employees\nAcme,acme.example,40\n,,12\nBolt,bolt.example,9\n"


async def test_a_suggested_limit_is_backtested_and_then_applied_by_a_person(team, visit):
    await fleetlight(team)
    policy = (await team.ok("GET", "/v1/tenant"))["text"]
    await team.policy(policy.replace("automatic_discount: 15%", "automatic_discount: 5%"))
    for name in ("ann", "ben", "cy"):
        id = await team.lead(email=f"{name}@brightwater-foods.example", message=REPORTS)
        await team.until(id, "needs_review")
        await team.review(id, "approve")
    undecided = await team.lead(email="di@brightwater-foods.example", message=REPORTS)
    await team.until(undecided, "needs_review")

    page = await visit(team, "/insights")
    await expect(region(page, "Reasons for review")).to_contain_text("4 reviews · 100% of those")
    await region(page, "Reasons for review").get_by_role("link").click()
    await expect(region(page, "Your changes")).to_contain_text("+  automatic_discount: 10%")
    await expect(region(page, "Backtest")).to_contain_text("Saved4")
    assert (await team.ok("GET", "/v1/tenant"))["policy_version"] == 2

    source = page.get_by_role("textbox")
    suggested = await source.input_value()
    await source.fill(suggested.replace("minimum_confidence", "minimum_confidense"))
    await expect(page.get_by_role("alert")).to_contain_text("policy.minimum_confidense")
    await source.fill(suggested)
    await button(page, "Put in force").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Version 3 is in force.")).to_be_visible()
    assert (await team.ok("GET", "/v1/tenant"))["text"] == suggested


async def test_a_manager_is_told_that_only_an_admin_raises_authority(team, visit):
    page = await visit(team, "/settings/policy")
    await page.get_by_role("textbox").fill("policy: {authority: {manager: 90%}}")
    await button(page, "Put in force").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_contain_text(
        "Only an admin may change policy.authority"
    )
    assert (await team.ok("GET", "/v1/tenant"))["policy_version"] == 0


async def test_an_admin_sets_up_a_tenant_and_tries_a_lead(team, visit):
    page = await visit(team, "/settings/files", role="admin")
    old = {"name": "old.csv", "mimeType": "text/csv", "buffer": ACCOUNTS.decode().encode("utf-16")}
    await page.get_by_label("Choose a file").set_input_files(old)
    await expect(region(page, "Summary")).to_contain_text("use Options \u203a Encoding")
    await page.get_by_label("Encoding").fill("utf-16")
    await button(page, "Apply").click()
    await expect(button(page, "Import 2 rows")).to_be_visible()

    file = {"name": "accounts.csv", "mimeType": "text/csv", "buffer": ACCOUNTS}
    await page.get_by_label("old.csv").set_input_files(file)
    await expect(page.get_by_text("CSV, commas, UTF-8")).to_be_visible()
    dry_run = region(page, "Dry run: nothing is stored yet")
    await expect(dry_run.get_by_role("list", name="Remarks")).to_contain_text("Line 3")
    await expect(dry_run).to_contain_text("To create2")
    await button(page, "Import 2 rows").click()
    for figure in ("Rows3", "Created2", "Refused1"):
        await expect(region(page, "Done")).to_contain_text(figure)

    await page.get_by_role("link", name="API keys").click()
    await page.get_by_label("Name").fill("website")
    await button(page, "Make the key").click()
    token = await page.get_by_label("Token").input_value()
    assert (await team.ok("GET", "/v1/me", token=token))["user"] == "key:website"
    await button(page, "Revoke website").click()
    await page.keyboard.press("Enter")

    async def refused():
        return (await team.call("GET", "/v1/me", token=token)).status_code == 401

    await eventually(refused)

    await page.get_by_role("link", name="Mode", exact=True).click()
    await page.get_by_role("button", name="Stopped").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("banner")).to_contain_text("Stopped")

    await page.get_by_role("link", name="Board").click()
    await button(page, "Try a request").click()
    await page.get_by_label("Email").fill("ada@acme.example")
    await page.get_by_label("Message").fill(STORY["message"])
    await button(page, "Start the run").click()
    await expect(region(page, "Run")).to_contain_text("Queued")
    await team.mode("review")
    await expect(region(page, "Account")).to_contain_text("Acme")
    await expect(region(page, "Mail")).to_be_visible()
    await button(page, "Cancel the run").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("This draft was not sent.")).to_be_visible()
