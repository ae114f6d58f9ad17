"""An IMAP folder, opened read-only: no flag changes, and no mail is moved or deleted.

The client blocks, so call all of this in a thread.
"""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, cast

import httpx
from imapclient import IMAPClient

from dealwright.contracts.problems import Unavailable
from dealwright.gateway.mail.mime import MAX_BYTES
from dealwright.runtime.settings.inbound import Imap, OAuth2

_TIMEOUT_SECONDS = 30
_CLOCK_SKEW = timedelta(minutes=10)
_SET_ASIDE = {b"\\deleted", b"\\draft", b"$junk", b"junk"}


class Bookmark(NamedTuple):
    validity: int
    uid: int
    """The last mail that was dealt with."""
    since: datetime


class Folder:
    def __init__(self, imap: Imap) -> None:
        tls = ssl.create_default_context(cafile=imap.ca_file)
        self._name = imap.folder
        client = IMAPClient(
            imap.host,
            imap.port or (993 if imap.security == "tls" else 143),
            ssl=imap.security == "tls",
            ssl_context=tls,
            timeout=_TIMEOUT_SECONDS,
        )
        client.normalise_times = False
        self._client = cast(Any, client)  # The library is only partly typed.
        try:
            if imap.security == "starttls":
                self._client.starttls(tls)
            if imap.oauth2:
                self._client.oauth2_login(imap.user, _access_token(imap.oauth2))
            elif imap.token_file:
                self._client.oauth2_login(imap.user, imap.token_file.read_text().strip())
            else:
                self._client.login(imap.user, imap.password)
            if not self._client.folder_exists(imap.folder):
                raise Unavailable(f"The server has no folder {imap.folder!r}.")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with suppress(OSError):
            self._client.shutdown()

    def after(self, mark: Bookmark | None) -> tuple[Bookmark, list[int]]:
        """The bookmark as it holds now, and the mails after it. With none, all mail is old."""
        validity = self._client.select_folder(self._name, readonly=True)[b"UIDVALIDITY"]
        if mark is None:
            last = max(self._client.search(["UID", "*"]), default=0)
            return Bookmark(validity, last, datetime.now(UTC)), []
        if mark.validity != validity:  # The server numbered its mail anew.
            mark = Bookmark(validity, 0, mark.since)
        # SINCE knows no time zones, and `N:*` always holds the last mail, even if that is below N.
        day = (mark.since - timedelta(days=1)).date()
        found = self._client.search(["UID", f"{mark.uid + 1}:*", "SINCE", day])
        return mark, sorted(uid for uid in found if uid > mark.uid)

    def fetch(self, uid: int, since: datetime) -> bytes | None:
        """Nothing if the mail is gone, is old and was only moved here, or a person set it aside."""
        wanted = ["FLAGS", "INTERNALDATE", f"BODY.PEEK[]<0.{MAX_BYTES}>"]
        found = self._client.fetch([uid], wanted).get(uid, {})
        raw: bytes | None = found.get(b"BODY[]<0>")
        if not raw or found[b"INTERNALDATE"] < since - _CLOCK_SKEW:
            return None
        return None if _SET_ASIDE & {bytes(flag).lower() for flag in found[b"FLAGS"]} else raw


def _access_token(oauth2: OAuth2) -> str:
    form = oauth2.model_dump(exclude={"token_url"}, exclude_defaults=True)
    form["grant_type"] = "refresh_token" if oauth2.refresh_token else "client_credentials"
    answer = httpx.post(str(oauth2.token_url), data=form, timeout=_TIMEOUT_SECONDS)
    if not answer.is_success:
        raise Unavailable(
            f"The token_url answered {answer.status_code}. Check the oauth2 settings."
        )
    return str(answer.json()["access_token"])
