from playwright.async_api import expect


async def test_an_erased_run_can_still_be_read(team, visit):
    run = await team.until(await team.lead())
    await team.review(run["id"], "edit", subject="For Ada Byrne")
    await team.until(run["id"], "done")
    await team.ok("POST", "/v1/erasures", json={"email": run["request"]["email"]})

    page = await visit(team, f"/runs/{run['id']}")

    await expect(page.get_by_text("It was erased.")).to_be_visible()
    await expect(page.locator("body")).not_to_contain_text("Byrne")
