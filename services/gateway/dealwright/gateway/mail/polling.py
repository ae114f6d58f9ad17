"""Reads the operator's mailboxes. The bookmark moves only once a mail has been dealt with."""

import asyncio
import re
from typing import NoReturn

from imapclient.exceptions import LoginError

from dealwright.contracts.problems import Problem
from dealwright.gateway.mail.imap import Bookmark, Folder
from dealwright.gateway.mail.mime import IncomingMail, parse
from dealwright.gateway.mail.receiving import Receiver
from dealwright.runtime.context import Context
from dealwright.runtime.duties import Duties
from dealwright.runtime.leadership import leading
from dealwright.runtime.logs import log_failure, logger
from dealwright.runtime.settings.inbound import Imap

_MAX_PAUSE_SECONDS = 300
_LOAD = "SELECT validity, uid, since FROM bookmarks WHERE tenant = $1 AND folder = $2"
_SAVE = """
    INSERT INTO bookmarks VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (tenant, folder) DO UPDATE SET validity = excluded.validity, uid = excluded.uid
"""


async def read_mailboxes(context: Context) -> None:
    """One replica reads. If two overlap for a moment, taking a mail twice does no harm."""
    mailboxes = context.settings.mailboxes
    if not any(mailbox.imap for mailbox in mailboxes.values()):
        return
    async with leading(context.db, "mailboxes") as lock, Duties() as readers:
        for name, mailbox in mailboxes.items():
            if mailbox.imap:
                readers.create_task(_Reader(Receiver(context, name, mailbox), mailbox.imap).run())
        while True:
            await lock.execute("SELECT")  # Fails if the connection, and so the lock, is lost.
            await asyncio.sleep(3)


class _Reader:
    def __init__(self, receiver: Receiver, imap: Imap) -> None:
        self._receiver, self._imap, self._pause = receiver, imap, 1
        self._db, self._tenant = receiver.context.db, receiver.mailbox.tenant
        self._folder = f"{imap.user}@{imap.host}/{imap.folder}"

    async def run(self) -> NoReturn:
        name = self._receiver.name
        while True:
            try:
                await self._session()
            except (OSError, LoginError, Problem) as error:  # These quote no mail.
                logger.warning("Mailbox %s was not read: %.200r", name, error)
            except Exception as error:
                log_failure(f"Reading mailbox {name}", error)
            await asyncio.sleep(self._pause)  # Quick retries of a wrong password lock the account.
            self._pause = min(self._pause * 2, _MAX_PAUSE_SECONDS)

    async def _session(self) -> NoReturn:
        folder = await asyncio.to_thread(Folder, self._imap)
        try:
            while True:
                await self._catch_up(folder)
                self._pause = 1
                await asyncio.sleep(self._imap.poll_seconds)
        finally:
            await asyncio.to_thread(folder.close)

    async def _catch_up(self, folder: Folder) -> None:
        rows = await self._db.fetch(self._tenant, _LOAD, self._tenant, self._folder)
        saved = Bookmark(*rows[0]) if rows else None
        mark, uids = await asyncio.to_thread(folder.after, saved)
        if mark != saved:
            await self._save(mark)
        for uid in uids:
            raw = await asyncio.to_thread(folder.fetch, uid, mark.since)
            if raw and (mail := await asyncio.to_thread(self._readable, uid, raw)):
                await self._receiver.take(mail)
            await self._save(mark._replace(uid=uid))

    def _readable(self, uid: int, raw: bytes) -> IncomingMail | None:
        """A broken mail must not hold up the rest. Its headers alone still bring it to a person."""
        head = re.split(rb"\r?\n\r?\n", raw[:200_000], maxsplit=1)[0]
        for part, content in (("body", raw), ("headers", head)):
            try:
                return parse(content)
            except Problem:
                name = self._receiver.name
                logger.warning("Mailbox %s: the %s of UID %d cannot be read", name, part, uid)
        return None

    async def _save(self, mark: Bookmark) -> None:
        async with self._db.transaction(self._tenant) as connection:
            await connection.execute(_SAVE, self._tenant, self._folder, *mark)
