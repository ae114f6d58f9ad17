"""Whether the policy's `restricted_accounts` covers whom a mail would go to."""

from functools import lru_cache

from dealwright.contracts.policy import Policy
from dealwright.contracts.requests import Request
from dealwright.contracts.research import Account
from dealwright.contracts.words import comparable
from dealwright.contracts.written import within


def restriction(policy: Policy, request: Request, *accounts: Account | None) -> str | None:
    """A mere claim counts too: a private address must not be a way round the list."""
    if not policy.restricted_accounts:
        return None
    names, hosts = [request.company, request.account], [request.email]
    for account in filter(None, accounts):
        names += [account.id, *account.twins, account.name, *account.group]
        hosts += account.domains
    by_name, domains = _restricted(policy.restricted_accounts)
    found = [by_name.get(comparable(name)) for name in names]
    found += [host.rpartition("@")[2] for host in hosts if within(host, domains)]
    return next((f"The policy restricts {each}." for each in found if each), None)


@lru_cache(maxsize=64)
def _restricted(entries: tuple[str, ...]) -> tuple[dict[str, str], list[str]]:
    domains = [entry.removeprefix("@").lower() for entry in entries if "." in entry]
    return {comparable(entry): entry for entry in entries}, domains
