"""Files through the API, on the real stack."""

import asyncio
import json

import pytest

from dealwright.gateway.files import jobs, routes

ACCOUNTS = "Id,Name,Website\n1,Acme,acme.example\n2,Birch,birch.example\n\n9E+10,Cedar,\n"
LEADS = (
    "Name,Email,Status,Message\n"
    "Ann,ann@acme.example,New,A demo please\n"
    "Ann,ANN@acme.example,New,A demo please\n"
    "Bo,bo@birch.example,Closed - Converted,Hello\n"
    "Cy,,New,Hello\n"
)


async def send(team, content, path="/v1/imports", **options):
    return await team.ok("POST", path, "manager", content=content, params=options)


async def test_every_row_is_accounted_for_and_a_refused_one_has_its_line(team):
    report = await send(team, ACCOUNTS)
    assert (report["kind"], report["rows"]) == ("accounts", 4)
    assert report["outcomes"] == {"created": 2, "skipped": 1, "refused": 1}
    [refusal] = [remark for remark in report["remarks"] if remark["level"] == "refused"]
    assert refusal["line"] == 5
    assert "rounded by a spreadsheet" in refusal["reason"]


async def test_importing_again_updates_and_never_duplicates(team):
    await send(team, ACCOUNTS)
    again = await send(team, "Id,Name,Website\n2,Birch Ltd,birch.example\n1,Acme,acme.example")
    assert again["outcomes"] == {"updated": 1, "unchanged": 1}


async def test_a_file_without_a_column_leaves_that_field_alone(team):
    full = "SKU,Name,Cost,Price,Stock\nB-1,Boot,4,10,5"
    await send(team, full)
    assert (await send(team, "SKU,Price\nB-1,10"))["outcomes"] == {"unchanged": 1}
    assert (await send(team, full))["outcomes"] == {"unchanged": 1}


async def test_a_row_is_created_or_updated_as_its_product_is(team):
    assert (await send(team, "SKU,Name,Price\nB-1,Boot,0"))["outcomes"] == {"created": 1}
    assert (await send(team, "SKU,Name,Price\nB-1,Boot,10"))["outcomes"] == {"updated": 1}


@pytest.mark.parametrize(
    "file", [ACCOUNTS, "SKU,Name,Price\nB-1,Boot,10", "Email,Reason\nann@acme.example,Asked"]
)
async def test_a_dry_run_says_what_would_happen_and_keeps_nothing(team, file):
    rehearsed, done = await send(team, file, dry_run=True), await send(team, file)
    assert rehearsed == done | {"dry_run": True}
    assert "created" in done["outcomes"]


@pytest.mark.parametrize(
    ("header", "first", "changed", "other"),
    [
        ("Id,Name,Website", "1,Acme,acme.example", "1,Acme Ltd,acme.example", "2,Acme,"),
        ("Name,Website,Tier", "Acme,acme.example,A", "ACME,acme.example,B", "Sis,acme.example,A"),
        ("Name,Email", "Ann,ann@acme.example", "Ann Lee,ANN@acme.example", "Ann,a@birch.example"),
        ("Deal Name,Company,Amount", "Fleet,Acme,5", "Fleet,Acme,6", "Fleet,Birch,5"),
        ("SKU,Name,Price,Stock", "B-1,Boot,10,5", "B-1,Boot,10,6", "B-2,Boot,10,5"),
    ],
)
async def test_a_dry_run_counts_a_record_once_however_far_apart_its_rows_are(
    team, monkeypatch, header, first, changed, other
):
    monkeypatch.setattr(jobs, "ROWS_AT_A_TIME", 2)
    file = "\n".join([header, first, other, first, changed, changed])
    rehearsed, done = await send(team, file, dry_run=True), await send(team, file)
    assert rehearsed["outcomes"] == {"created": 2, "unchanged": 2, "updated": 1}
    assert rehearsed == done | {"dry_run": True}


async def test_a_dry_run_counts_an_opt_out_once(team):
    report = await send(team, "Email\n" + "ann@acme.example\n" * 300, dry_run=True, kind="opt_outs")
    assert (report["opt_outs"], report["outcomes"]) == (1, {"created": 1, "unchanged": 299})


async def test_a_lead_who_opted_out_in_an_export_gets_no_mail(team):
    await team.mode("auto")
    report = await send(team, "Name,Email,Email Opt Out\nAnn,Ann@Quiet.example,TRUE")
    assert report["opt_outs"] == 1
    id = await team.lead(email="ann@quiet.example")
    if (await team.until(id))["status"] == "needs_review":
        await team.review(id, "approve")
    assert (await team.until(id, "done"))["outcome"] == "suppressed"


async def test_rows_too_large_for_one_message_are_stored_in_several(team):
    rows = "".join(f"P{n},Boot {n},{'é' * 50_000}\n" for n in range(25))
    assert (await send(team, "SKU,Name,Remarks\n" + rows))["outcomes"] == {"created": 25}


async def test_a_stream_gives_progress_and_ends_with_the_report(team):
    file = "SKU,Name\n" + "".join(f"P{n},Boot {n}\n" for n in range(300))
    response = await team.call(
        "POST", "/v1/imports", content=file, headers={"Accept": routes.STREAM}
    )
    steps = [json.loads(line) for line in response.text.splitlines()]
    assert [step["done"] for step in steps] == [0, 250, 300, 300]
    assert steps[-1]["report"]["outcomes"] == {"created": 300}


async def test_the_same_leads_file_twice_starts_nothing_twice(team):
    preview = await send(team, LEADS, "/v1/lead-files", dry_run=True)
    assert (await team.call("GET", f"/v1/runs/{preview['runs'][0]}")).status_code == 404
    both = await asyncio.gather(*(send(team, LEADS, "/v1/lead-files") for _ in range(2)))
    assert preview["outcomes"] == {"started": 1, "skipped": 2, "refused": 1}
    assert sum(report["outcomes"].get("started", 0) for report in both) == 1
    assert both[0]["runs"] == both[1]["runs"] == preview["runs"]
    everyone = await send(team, LEADS, "/v1/lead-files", all=True)
    assert everyone["outcomes"]["started"] == 1
    assert everyone["skipped"] == {"started before": 1, "repeats an earlier row": 1}


async def test_a_lead_from_a_file_is_reviewed_even_in_auto_mode(team):
    await team.mode("auto")
    await team.policy("policy: {minimum_confidence: 0}")
    [id] = (await send(team, "Email,Name\ndee@dale.example,Dee", "/v1/lead-files"))["runs"]
    assert (await team.until(id))["status"] == "needs_review"


async def test_records_can_be_put_as_json(team):
    records = [
        {"kind": "price", "product": {"sku": "B-1"}, "unit_price": "60.745"},
        {"kind": "account", "name": "Acme", "domains": ["acme.example"]},
        {"kind": "product", "sku": "B-1", "name": "Boot"},
        {"kind": "opt_out", "email": "ann@acme.example"},
    ]
    for outcome in ("created", "unchanged"):
        stored = await team.ok("POST", "/v1/records", json={"records": records})
        assert [result["outcome"] for result in stored["results"]] == [outcome] * 4


async def test_what_cannot_be_imported_is_refused_with_the_cause(team, monkeypatch):
    async def refusal(role="manager", **options):
        problem = (await team.call("POST", "/v1/imports", role, **options)).json()
        return f"{problem['status']} {problem['detail']}"

    assert (await refusal("reviewer", content=ACCOUNTS)).startswith("403")
    assert (await refusal(files={"file": ACCOUNTS})).startswith("415")
    assert (await refusal(content="a,b\n1,2")).startswith("422 its columns (a, b) fit no known")
    monkeypatch.setattr(routes, "MAX_FILE_BYTES", 10)
    assert await refusal(content=ACCOUNTS) == "413 The body is over the limit of 10 bytes."


async def test_an_import_says_how_far_it_got_when_a_service_is_down(start):
    team = await (await start(["gateway", "compliance"])).team()
    response = await team.call("POST", "/v1/imports", content=ACCOUNTS)
    assert response.status_code == 503
    assert response.json()["detail"].startswith("Stopped after 0 of 4 rows,")
