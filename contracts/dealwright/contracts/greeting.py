"""What a mail calls its reader."""

import re

from anyascii import anyascii

# Where a name starts with one of these, the first name comes next.
_HONORIFIC = re.compile(r"(mrs?|ms|miss|mx|dr|prof|sir|sayin|bay|bayan)\W*", re.IGNORECASE)


def first_name(name: str) -> str:
    """One plain word or nothing, since a stranger may have typed it into a public form."""
    surname, comma, rest = name.partition(",")
    parts = (rest if comma and " " not in surname.strip() else surname).split()
    given = parts[1:-1] if parts and _HONORIFIC.fullmatch(anyascii(parts[0])) else parts
    if not given or not re.fullmatch(r"[^\W\d_]{2,20}([-'’][^\W\d_]{1,15})?", given[0]):
        return ""
    shouted_or_lazy = given[0].isascii() and (given[0].isupper() or given[0].islower())
    return given[0].title() if shouted_or_lazy else given[0]
