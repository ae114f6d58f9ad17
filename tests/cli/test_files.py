from pathlib import Path

LEADS = "Name,Email,Status\nAnn,ann@acme.example,New\nBo,bo@birch.example,Closed - Converted\n"


def written(name, text):
    Path(name).write_text(text)
    return name


async def test_import_stores_what_it_can_and_names_what_it_refused(cli):
    prices = written("prices.csv", "SKU,Name,Price\nB-1,Boot,10\nB-2,Clog,#REF!\n")
    accounts = written("accounts.csv", "Name,Website\nAcme,acme.example\n")
    result = await cli("import", prices, written("odd.csv", "a,b\n1,2"), accounts)
    assert result.code == 1
    assert "prices.csv: 2 rows of products: 1 created, 1 refused" in result.out
    assert 'line 3 refused: Price: "#REF!" is not a number' in result.out
    assert "odd.csv: its columns (a, b) fit no known kind" in result.err
    assert (await cli("import", accounts, "--json")).json[0]["outcomes"] == {"unchanged": 1}


async def test_a_dry_run_shows_the_field_of_each_column(cli):
    file = written("firms.csv", "Raison sociale;Website;Size\nAcme;acme.example;L\n")
    result = await cli("import", file, "--dry-run", "--map", "Raison sociale=name")
    assert "1 row of accounts: 1 to create" in result.out
    assert "Raison sociale → name, Website → domains" in result.out
    assert "other columns: Size" in result.out
    assert "read as CSV, semicolons, UTF-8," in result.out
    prices = written("prices.csv", "SKU,Name,Price,Shelf\nB-1,Boot,10,4a\n")
    assert "not used: Shelf." in (await cli("import", prices, "--dry-run")).out


async def test_leads_asks_first_and_starts_nothing_without_a_yes(cli):
    file = written("leads.csv", LEADS)
    declined = await cli("leads", file, piped="n\n")
    assert declined.code == 1
    assert "Start 1 run?" in declined.err
    assert "1 started, 1 skipped" in (await cli("leads", file, piped="y\n")).out


async def test_leads_can_wait_for_the_drafts(cli):
    result = await cli("leads", written("leads.csv", LEADS), "--yes", "--all", "--wait", "--json")
    assert [run["status"] for run in result.json["results"]] == ["needs_review"] * 2


async def test_leads_says_before_it_asks_that_no_column_is_the_message(cli):
    file = written("anfragen.csv", "E-Mail;Firma;Freitext\nj@bau.example;Bau;Eine Demo?\n")
    warned = (await cli("leads", file)).err
    assert "no message column was found" in warned
    assert 'not recognised: Freitext. Name one with --map "HEADER=message"' in warned

    file = written("anfragen.csv", "E-Mail;Firmenname;Nachricht\nj@bau.example;Bau;Eine Demo?\n")
    known = (await cli("leads", file, "--dry-run")).out
    assert "E-Mail → email, Firmenname → company, Nachricht → message" in known
    assert "no message column" not in known
