"""What a mail calls its reader."""

import re

from dealwright.contracts.words import folded

_NAME = re.compile(r"[^\W\d_]{2,20}([-'’][^\W\d_]{1,15})?")
_HONORIFIC = re.compile(r"(mrs?|ms|miss|mx|dr|prof|sir|sayin|bay|bayan)\W*")


def first_name(name: str) -> str:
    """One plain word or nothing, since a stranger may have typed it into a public form."""
    before, comma, after = name.partition(",")
    surname_first = comma and " " not in before.strip()  # "Byrne, Ada", but not "Ada Byrne, PhD".
    words = (after if surname_first else before).split()
    if words and _HONORIFIC.fullmatch(folded(words[0])):
        words = words[1:-1]  # "Dr Byrne" has no first name.
    if not words or not _NAME.fullmatch(words[0]):
        return ""
    first = words[0]
    return first.title() if first.isascii() and (first.isupper() or first.islower()) else first
