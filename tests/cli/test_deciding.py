from datetime import UTC, datetime

from dealwright.contracts.research import LeadDisqualified
from dealwright.runtime.agent import Permanent, agent
from dealwright.runtime.service import Service
from tests.stack import address, eventually


async def waiting_for_review(team, **lead):
    return await team.until(await team.lead(**lead), "needs_review")


async def listed(cli, *arguments, count):
    async def cards():
        found = (await cli(*arguments, "--json")).json
        return found if len(found) == count else None

    return [card["id"] for card in await eventually(cards)]


async def test_an_approval_sends_the_mail_and_the_history_names_who_gave_it(cli, team, mail_to):
    run = await waiting_for_review(team, email=(to := address()))
    assert await listed(cli, "reviews", count=1) == [run["id"]]
    seen = run["review"]["hash"][:8]
    assert f"approve --hash {seen}" in (await cli("runs", run["id"])).out

    for answer in ("n\n", ""):
        declined = await cli("review", run["id"], "approve", piped=answer)
        assert (declined.code, to in declined.err, "--yes" in declined.err) == (1, True, True)
    assert (await team.run(run["id"]))["status"] == "needs_review"

    assert "sent" in (await cli("review", run["id"], "approve", "--hash", seen, "--yes")).out
    assert len(await mail_to(to)) == 1
    assert "proposal.approved by admin" in (await cli("runs", run["id"])).out


async def test_an_opt_out_says_what_can_be_done_with_it_and_what_dismissing_does(cli, team):
    id = (await team.until(await team.lead(message="Please unsubscribe me.")))["id"]
    await listed(cli, "reviews", count=1)

    assert "no proposal to reject" in (await cli("review", id, "reject", "--yes")).err
    assert f"{id} reopen" in (await cli("runs", id)).out
    dismissed = await cli("review", id, "dismiss", piped="y\n")
    assert (dismissed.code, "Opt this address out for good?" in dismissed.err) == (0, True)


async def test_a_proposal_that_is_not_the_one_read_is_not_approved(cli, team):
    run = await waiting_for_review(team)
    assert "has changed" in (await cli("review", run["id"], "approve", "--hash", "x")).err
    assert (await team.run(run["id"]))["status"] == "needs_review"


async def test_an_edit_is_shown_as_it_will_leave_and_carries_its_changes(cli, team):
    run = await waiting_for_review(team)
    changes = ["--discount", "2.5%", "--subject", "Hello again"]
    edited = await cli("review", run["id"], "edit", *changes, "--json", piped="y\n")
    assert "Subject: Hello again" in edited.err and "2.5%" in edited.err
    proposal = edited.json["proposal"]
    assert (proposal["discount_bps"], proposal["subject"]) == (250, "Hello again")


async def test_an_edit_with_no_change_and_no_terminal_sends_nothing(cli, team):
    run = await waiting_for_review(team)
    assert "without a terminal" in (await cli("review", run["id"], "edit", "--yes", piped="")).err
    assert (await team.run(run["id"]))["status"] == "needs_review"


async def test_runs_are_listed_newest_first_and_can_be_cancelled(cli, team):
    first, second = [(await waiting_for_review(team))["id"] for _ in range(2)]
    assert await listed(cli, "runs", count=2) == [second, first]
    assert "--limit 0 lists all" in (await cli("runs", "--limit", 1)).err

    assert "too short" in (await cli("cancel", first[:1])).err
    assert "No run's id starts" in (await cli("cancel", first[1:])).err
    assert (await cli("cancel", first[:-2], "--json")).json["outcome"] == "cancelled"
    assert await listed(cli, "runs", "--status", "done", count=1) == [first]
    assert (await cli("redrive", "--all", "--json")).json == []


async def test_a_leads_words_are_neither_markup_nor_terminal_escapes(cli, team):
    words = "[/bold] [red]:smile: \x1b[2J \x9b2J \u202e"
    run = await waiting_for_review(team, name=words, message=f"Could we see a demo? {words}")
    await listed(cli, "runs", count=1)
    for result in (await cli("runs"), await cli("runs", run["id"])):
        assert "[/bold] [red]:smile:" in result.out
        assert not {"\x1b", "\x9b", "\u202e"} & set(result.out)


async def test_failed_runs_are_redriven_together(command, start, monkeypatch):
    mended = False

    @agent()
    async def research(run, step):
        if not mended:
            raise Permanent("The graph is away.")
        return LeadDisqualified(cause="spam")

    others = ["dispatcher", "compliance", "notifier", "gateway"]
    team = await (await start([*others, Service("research", agents=[research])])).team()
    monkeypatch.setenv("DEALWRIGHT_URL", team.stack.url)
    monkeypatch.setenv("DEALWRIGHT_TOKEN", team.token())
    ids = [await team.lead(), await team.lead()]
    await listed(command, "runs", "--status", "failed", count=2)
    assert "The graph is away." in (await command("runs", ids[0])).out

    mended = True
    assert "Redrove 2 runs" in (await command("redrive", "--all")).out
    assert [(await team.until(id, "done"))["outcome"] for id in ids] == ["disqualified"] * 2


async def test_a_waiting_run_is_shown_under_todays_policy(cli, team):
    run = await waiting_for_review(team)
    await listed(cli, "runs", count=1)
    assert "Waits for a reviewer, because" in (await cli("runs", run["id"])).out
    await team.policy("policy: {cleared_by: {review_mode: manager}}")
    assert "Waits for a manager, because" in (await cli("runs", run["id"])).out


async def test_turning_renewals_on_says_what_they_wait_for(cli, tmp_path):
    later = (datetime.now(UTC).hour + 12) % 24
    hours = f"{{between: [{later}, {later + 1}], weekdays_only: false}}"
    file = tmp_path / "policy.yaml"
    file.write_text(
        "company: {name: Fleetlight, postal_address: 1 Example Street}\n"
        f"playbook: {{renewals: {{contract_ending: {{}}}}, sending_hours: {hours}}}"
    )
    said = (await cli("policy", "set", file)).err
    assert "imported with a renewal date" in said
    assert f"at {later:02}:00 UTC." in said
