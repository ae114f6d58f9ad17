"""The public API, as the commands see it: JSON in and out, and a plain error for the rest."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dealwright.cli.errors import ApiRefusal, Failure
from dealwright.cli.home import Home, configured_secret
from dealwright.cli.tokens import sign, vetted

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]

_JSON_LINES = "application/x-ndjson"


@dataclass
class Api:
    url: str
    token: str

    def get(self, path: str, **params: Any) -> Any:
        return self.request("GET", path, params=given(**params))

    def post(self, path: str, json: Any = None, **options: Any) -> Any:
        return self.request("POST", path, json=json, **options)

    def put(self, path: str, json: Any = None) -> Any:
        return self.request("PUT", path, json=json)

    def request(self, method: str, path: str, **options: Any) -> Any:
        """Takes httpx's options, and raises `Failure` unless the answer is a success."""
        return json.loads(b"".join(self.stream(method, path, **options)))

    def steps(self, path: str, **options: Any) -> Iterator[Json]:
        """For long work, which answers with a line of JSON for each step."""
        pending = b""
        for chunk in self.stream("POST", path, headers={"Accept": _JSON_LINES}, **options):
            # httpx's own `iter_lines` also splits at U+2028, which a string can hold.
            *complete, pending = (pending + chunk).split(b"\n")
            yield from map(json.loads, complete)

    def stream(self, method: str, path: str, **options: Any) -> Iterator[bytes]:
        import httpx

        try:
            with self._http.stream(method, path, **options) as response:
                _check(response)
                yield from response.iter_bytes()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
            raise Failure(f"No answer from Dealwright at {self.url}: {error}") from error
        except httpx.TransportError as error:
            raise Failure(f"No whole answer from Dealwright at {self.url}: {error}") from error

    @cached_property
    def _http(self) -> "httpx.Client":
        import ssl

        import httpx

        return httpx.Client(
            # Loading the certificate authorities is slow, so plain HTTP gets a context with none.
            verify=self.url.startswith("https:") or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            base_url=self.url,
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=httpx.Timeout(60, connect=5),
            mounts={"all://127.0.0.1": None, "all://localhost": None},  # Never through a proxy.
        )


def given(**values: Any) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def _check(response: "httpx.Response") -> None:
    if response.is_success:
        return
    response.read()
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        raise ApiRefusal(response.status_code, response.json())
    raise Failure(f"{response.url} answered {response.status_code} {response.reason_phrase}.")


def connect(tenant: str | None = None, user: str | None = None) -> Api:
    """The stack that DEALWRIGHT_URL names, or else the one that runs on this machine."""
    url, token = os.environ.get("DEALWRIGHT_URL"), os.environ.get("DEALWRIGHT_TOKEN")
    if url:
        secret = "" if token else configured_secret()
        token = sign(secret, tenant, user) if secret else vetted(token or "", tenant, user)
        return Api(url.rstrip("/"), token)
    home = Home.current()
    if not (running := home.running()):
        raise Failure(
            f"Dealwright is not running in {home.path}. Start it with `dealwright up`, "
            "or set DEALWRIGHT_URL and DEALWRIGHT_TOKEN to reach one elsewhere."
        )
    if token:
        return Api(running.url, vetted(token, tenant, user))
    return Api(running.url, sign(running.settings.get("secret") or home.secret(), tenant, user))
