from tests.quotes.samples import open_shop


async def test_quote_waits_and_prints_the_priced_mail(cli, team, tmp_path):
    await open_shop(team)
    request = tmp_path / "request.txt"
    request.write_text("10 x BOOT-42, please.", "utf-8-sig")
    result = await cli("quote", "--email", "ada@byrne.example", request, "--wait")
    assert result.code == 0 and "Total: €552.00" in result.out
    assert "review --as NAME" in result.err
    id = result.out.split()[1]
    assert f"dealwright review {id} approve --as NAME" in (await cli("review", id, "approve")).err


async def test_quote_names_what_is_wrong_with_a_file(cli, tmp_path):
    request = tmp_path / "request.txt"
    for content, cause in ((b"\xff\xfe1", "not UTF-8"), (b"x" * 50_001, "50,000 characters")):
        request.write_bytes(content)
        result = await cli("quote", "--email", "ada@byrne.example", request)
        assert result.code == 1 and cause in " ".join(result.err.split())
