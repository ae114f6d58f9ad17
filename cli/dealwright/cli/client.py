"""The public API, as the commands see it: JSON in and out, and a plain error for the rest."""

import getpass
import os
import time
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dealwright.cli.app import DEFAULT_TENANT
from dealwright.cli.errors import Failure, Refused
from dealwright.cli.home import Home
from dealwright.cli.terminal import hint

if TYPE_CHECKING:
    import httpx


@dataclass
class Api:
    url: str
    token: str

    def get(self, path: str, **params: Any) -> Any:
        given = {name: value for name, value in params.items() if value is not None}
        return self.request("GET", path, params=given).json()

    def post(self, path: str, json: Any = None, **options: Any) -> Any:
        return self.request("POST", path, json=json, **options).json()

    def put(self, path: str, json: Any = None, **options: Any) -> Any:
        return self.request("PUT", path, json=json, **options).json()

    def request(self, method: str, path: str, **options: Any) -> "httpx.Response":
        """Takes httpx's options, and raises `Failure` unless the answer is a success."""
        import httpx

        try:
            response = self.http.request(method, path, **options)
        except (httpx.TransportError, httpx.InvalidURL) as error:
            raise Failure(f"No answer from Dealwright at {self.url}: {error}") from error
        return checked(response)

    @cached_property
    def http(self) -> "httpx.Client":
        import httpx

        return httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=httpx.Timeout(60, connect=5),
            mounts={"all://127.0.0.1": None, "all://localhost": None},  # Never through a proxy.
        )


def checked(response: "httpx.Response") -> "httpx.Response":
    if response.is_success:
        return response
    response.read()
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        raise Refused(response.status_code, response.json())
    raise Failure(f"{response.url} answered {response.status_code} {response.reason_phrase}.")


def connect(tenant: str | None = None) -> Api:
    """The stack that DEALWRIGHT_URL names, or else the one that runs on this machine."""
    if url := os.environ.get("DEALWRIGHT_URL"):
        return Api(url.rstrip("/"), _given_token(tenant))
    home = Home.chosen()
    if url := home.url():
        return Api(url, _own_token(home, tenant))
    if url := home.demo.url():
        hint("Using the demo.")
        return Api(url, _own_token(home.demo, tenant))
    raise Failure(
        f"Dealwright is not running in {home.path}. Start it with `dealwright up`, "
        "or set DEALWRIGHT_URL and DEALWRIGHT_TOKEN to reach one elsewhere."
    )


def _given_token(tenant: str | None) -> str:
    import jwt

    token = os.environ.get("DEALWRIGHT_TOKEN", "").strip()
    try:
        claims = jwt.decode(token, options={"verify_signature": False})
    except jwt.InvalidTokenError:
        raise Failure("Set DEALWRIGHT_TOKEN to a token from `dealwright token`.") from None
    if tenant and claims.get("tenant") != tenant:
        raise Failure(f"DEALWRIGHT_TOKEN is for tenant {claims.get('tenant')}, not {tenant}.")
    return token


def _own_token(home: Home, tenant: str | None) -> str:
    import jwt

    claims = {"sub": getpass.getuser(), "tenant": tenant or DEFAULT_TENANT, "role": "admin"}
    return jwt.encode({**claims, "exp": int(time.time()) + 86400}, home.secret_file.read_text())
