"""Comparing what people type, whatever its case and accents."""

import re

from anyascii import anyascii

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


def folded(text: str) -> str:
    """In lower-case ASCII, so that `yilmaz` matches Yılmaz."""
    # anyascii loops in Python over every character that it is given, the plain ones too.
    return _BEYOND_ASCII.sub(lambda found: anyascii(found[0]), text).lower()


def comparable(text: str) -> str:
    """The words of a text, without case, accents or punctuation."""
    return " ".join(re.findall(r"[a-z0-9]+|[%$]", folded(text)))
