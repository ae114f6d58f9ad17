"""Ids, domains and addresses in one spelling, so that two files can mean the same thing."""

import re
import string

_SALESFORCE_ID = re.compile(
    r"(00[1-6QG]|500|01[stu])(?=\d*[A-Z])[A-Z\d]{12}([A-Z0-5]{3})?", re.IGNORECASE | re.ASCII
)
_ANY_SALESFORCE_ID = re.compile(r"(?=\d*[A-Za-z])[\da][^\W_]{4,6}000[^\W_]{5,7}([A-Z0-5]{3})?")
_CHECK_LETTERS = string.ascii_uppercase + "012345"
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_HOST = re.compile(
    r"(?:[a-z]+://)?(?:[^\s/@]*@)?(?:www\d?\.)?((?:[\w&-]{1,63}\.)+[^\W\d][\w-]+)\.?(?:[:/?#].*)?"
)
_ADDRESS = re.compile(r"(?<![^\s<(,;:\"])[\w.!#$%&'*+/=?^`{|}~-]{1,64}@(?:[\w-]{1,63}\.)+[\w-]+")


def code(text: str) -> str:
    """A SKU or a number that names something, unless a spreadsheet has rounded it away."""
    if _ROUNDED.fullmatch(text):
        raise ValueError("was rounded by a spreadsheet; export again, or format the column as text")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def record_id(text: str) -> str:
    """The first id in the cell; one from Salesforce in its 18-character form."""
    first = code(text.partition(";")[0].strip())
    if first.endswith(".0") and first[:-2].isdigit():
        return first[:-2]
    return _long_salesforce_id(first) if _SALESFORCE_ID.fullmatch(first) else first


def _long_salesforce_id(id: str) -> str:
    """Each of the three check letters records, in bits, which of five characters are capitals."""
    blocks, check = [id[:5], id[5:10], id[10:15]], id[15:].upper()
    if not check:
        capitals = (sum(c.isupper() << bit for bit, c in enumerate(block)) for block in blocks)
        return id + "".join(_CHECK_LETTERS[bits] for bits in capitals)
    if not (id.isupper() or id.islower()):
        return id[:15] + check
    # Some tool has changed the id's case, which the check letters can restore.
    restored = ""
    for block, letter in zip(blocks, check, strict=True):
        bits = _CHECK_LETTERS.index(letter)
        restored += "".join(c.upper() if bits >> n & 1 else c.lower() for n, c in enumerate(block))
    return restored + check


def salesforce_object(text: str) -> str | None:
    """The three characters with which a Salesforce id says what it is the id of."""
    return text[:3] if len(text) in (15, 18) and _ANY_SALESFORCE_ID.fullmatch(text) else None


def domain(text: str) -> str | None:
    """`https://WWW.Acme.example/about` is `acme.example`."""
    found = _HOST.fullmatch(text.replace("İ", "i").lower())
    return found[1] if found else None


def addresses(text: str) -> list[str]:
    return [address.strip("'") for address in _ADDRESS.findall(text.replace("İ", "i").lower())]
