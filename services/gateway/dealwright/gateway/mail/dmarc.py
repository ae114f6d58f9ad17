"""What the receiving server found out about a mail's From address (RFC 8601)."""

import re
from itertools import takewhile
from typing import Literal

from dealwright.gateway.mail.mime import IncomingMail

Proof = Literal["pass", "fail", "none"]

UNNAMED = "unnamed"
"""For Microsoft 365, whose header does not start with a server's name."""


def dmarc(mail: IncomingMail, server: str) -> Proof:
    """A sender can write the header too, so only the topmost ones count, if they are the server's.

    A server may write one for each check. One that does not name itself gets the first alone.
    """
    headers = [_clauses(each) for each in mail.headers.get("authentication-results", ())]
    if server == UNNAMED:
        own = [clauses for clauses in headers[:1] if "=" in clauses[0]]
    else:
        own = list(takewhile(lambda clauses: clauses[0].split()[:1] == [server], headers))
    results = [clause for clauses in own for clause in clauses if clause.startswith("dmarc=")]
    if any(re.match(r"dmarc=fail\b", result) for result in results):
        return "fail"
    aligned = f"header.from={mail.sender.rpartition('@')[2]}"
    passes = [re.match(r"dmarc=pass\b", each) and aligned in each.split() for each in results]
    return "pass" if passes and all(passes) else "none"


def _clauses(header: str) -> list[str]:
    """Without comments and quoted strings, which may hold text that the sender chose."""
    kept, depth, quoted = [], 0, False
    for token in re.findall(r'\\.|["()]|[^\\"()]+', header.lower()):
        if token == '"' and not depth:
            quoted = not quoted
        elif token in "()" and not quoted:
            depth = max(depth + (1 if token == "(" else -1), 0)
        elif not (depth or quoted or token.startswith("\\")):
            kept.append(token)
    return [clause.strip() for clause in "".join(kept).split(";")]
