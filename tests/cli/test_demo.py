from dealwright.infra.embedded.addresses import free_port


def test_the_demo_plays_to_the_end_without_the_operators_servers(spawn):
    nobody_there = f"127.0.0.1:{free_port()}"
    demo = spawn(
        "demo",
        "--exit",
        "--port=0",
        DEALWRIGHT_DATABASE_URL=f"postgresql://{nobody_there}/production",
        DEALWRIGHT_SMTP_URL=f"smtp://{nobody_there}",
    )
    said, _ = demo.communicate()
    assert demo.returncode == 0, said

    quote, lead = said.split("Fleetlight, a software vendor")
    assert "The old price never left" in quote
    before, after = lead.split("Morgan, a manager")
    assert "refused" not in said
    assert "Kelvik Cold Chain (in the same group) renews Analytics" in " ".join(before.split())
    assert "18% off" in before
    assert before.split("Waits for a manager, because")[1].split("\n\n")[0].count("•") == 2
    mail, history = after.split("History", 1)
    assert "15% off" in mail and "Thursday morning" in mail and "18%" not in mail
    assert "proposal.edited by morgan" in history
    assert "One mail arrived" in history
