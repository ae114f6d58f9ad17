"""A real mailbox, on Dovecot."""

import asyncio
import json
import re
import ssl
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from pydantic import ValidationError

from dealwright.gateway.mail import polling
from dealwright.gateway.mail.imap import Folder
from dealwright.runtime.settings.inbound import Imap
from tests.inbound.conftest import runs_of
from tests.inbound.dovecot import PASSWORD
from tests.inbound.letters import SALES, letter, passed
from tests.stack import address, eventually, started


async def bookmark(team):
    async with team.stack.context("gateway").db.transaction(team.tenant) as connection:
        return await connection.fetchrow("SELECT validity, uid FROM bookmarks")


async def test_one_thread_goes_from_a_form_to_an_accepted_quote(shop, imap_server, mail_to):
    email, http = address(), shop.stack.http
    await eventually(partial(bookmark, shop))
    await http.post("/hooks/contact", data={"email": email, "message": "Could we see a demo?"})
    [answer] = await eventually(partial(mail_to, email))

    history = "".join(f"> {line}\n" for line in answer["Text"].splitlines())
    text = f"Thanks. Could you quote 10 x BOOT-42?\n\nAda\n\n{history}"
    reply = letter(text, email, replying=f"<{answer['MessageID']}>", **passed(email))
    await asyncio.to_thread(imap_server.deliver, "shop", reply)

    async def second_mail():
        return (await mail_to(email))[:-1]

    [quote] = await eventually(second_mail)
    assert "€552.00" in quote["Text"]
    assert (await http.post(re.search(r"http\S+/accept/\S+", quote["Text"])[0])).status_code < 400
    lead, quoted = await runs_of(shop, email)
    assert (quoted["thread"], bool(quoted["accepted_at"])) == (lead["id"], True)


async def test_mail_is_taken_once_across_crashes_and_replicas_and_left_as_it_was(
    new_settings, imap_server, monkeypatch
):
    old, moved, deleted, broken, *new = (address() for _ in range(7))
    deliver = partial(imap_server.deliver, "sam")
    deliver(letter(sender=old))
    mailbox = {"imap": imap_server.imap("sam"), "addresses": {SALES: "lead"}}
    settings = await new_settings(mailboxes={"sam": mailbox})
    save, crashes = polling._Reader._save, [3]

    async def crash_before_saving(reader, mark):
        if mark.uid in crashes:
            raise RuntimeError(crashes.pop())
        await save(reader, mark)

    monkeypatch.setattr(polling._Reader, "_save", crash_before_saving)
    async with started(settings, ["gateway", "compliance"]) as first:
        await eventually(partial(bookmark, await first.team("default")))

    deliver(letter(sender=broken).replace(b"utf-8", b"no-such-charset"), letter(sender=new[0]))
    deliver(letter(sender=moved), msg_time=datetime.now(UTC) - timedelta(hours=5))
    deliver(letter(sender=deleted), flags=["\\Deleted"])
    deliver(letter(sender=new[1]), flags=["\\Seen"])
    deliver(letter(sender=new[2]))
    async with started(settings, ["gateway", "compliance"]) as one, started(settings, ["gateway"]):
        team = await one.team("default")
        await eventually(partial(runs_of, team, new[2]))
        lines = [[run["line"] for run in await runs_of(team, each)] for each in (broken, *new)]
        assert (lines, crashes) == ([["reply"], ["lead"], ["lead"], ["lead"]], [])
        assert [await runs_of(team, each) for each in (old, moved, deleted)] == [[], [], []]
    with imap_server.client("sam") as client:
        client.select_folder("INBOX", readonly=True)
        assert (len(client.search("ALL")), client.search("SEEN")) == (7, [6])


def test_a_folder_that_is_numbered_anew_is_read_again(imap_server):
    imap_server.deliver("renumbered", letter())
    folder = Folder(Imap(**imap_server.imap("renumbered")))
    mark, _ = folder.after(None)
    assert folder.after(mark) == (mark, [])
    assert folder.after(mark._replace(validity=mark.validity - 1))[1] == [1]
    folder.close()


def test_a_token_logs_in_over_starttls(imap_server, tmp_path):
    (token := tmp_path / "token").write_text(f"{PASSWORD}\n")
    login = {"password": "", "token_file": token}
    server = {"security": "starttls", "port": imap_server.plain_port}
    folder = Folder(Imap(**imap_server.imap("token", **login, **server)))
    assert folder.after(None)[0].uid == 0
    folder.close()


def test_a_refresh_token_is_exchanged_at_each_login(imap_server):
    with token_endpoint() as (url, asked):
        oauth2 = {"token_url": url, "client_id": "a", "client_secret": "b", "refresh_token": "c"}
        Folder(Imap(**imap_server.imap("token", password="", oauth2=oauth2))).close()
    assert asked == [b"client_id=a&client_secret=b&refresh_token=c&grant_type=refresh_token"]


def test_the_password_goes_to_no_unproven_server(imap_server):
    with pytest.raises(ssl.SSLCertVerificationError):
        Folder(Imap(**imap_server.imap("sam", ca_file=None)))
    with pytest.raises(ValidationError, match="off loopback"):
        Imap(host="imap.vendor.example", user="a", password="b", security="none")


@contextmanager
def token_endpoint():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"access_token": PASSWORD}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.handle_request, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
