"""Turns a line of text into tokens: product codes, numbers, and words by their kind."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from dealwright.quoting.reader.index import CODE_PART, Index, bare_code, code_key
from dealwright.quoting.reader.lexicon import Kind, Language, normalise, respell

_CHUNK = re.compile(r"[a-z0-9]+(?:[-_./][a-z0-9]+)*")
_GLUED = re.compile(r"(\d+x|)(.+?)(x\d+|[dt][ae]n|)")  # 10xNIT-09, NIT-09x10, NIT-09dan
_LOOKS_LIKE_CODE = re.compile(r"[a-z]{2,5}-(?:[a-z0-9]{1,6}-){0,3}[a-z]{0,3}\d[a-z0-9-]{0,8}")
_MAX_CODE_WORDS = 4


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    text: str
    value: Decimal | None = None  # of a number; None if it can't be read
    unit: "Token | None" = None
    skus: set[str] = field(default_factory=set)  # the products that it may mean
    words: list[str] = field(default_factory=list)  # of a name; a code has none
    sure: bool = True  # False where the products are only suggestions


EDGE = Token(Kind.STOP, "")
"""Stands for what lies before a line's first token, and after its last."""


def kinds_of(tokens: Iterable[Token]) -> set[Kind]:
    return {token.kind for token in tokens}


def tokenize(line: str, index: Index, language: Language) -> list[Token]:
    line, codes = _take_codes(line, index, language)
    tokens: list[Token] = []
    for match in language.scanner.finditer(respell(line, is_request=True)):
        kind, text = Kind(match.lastgroup or ""), match[0]
        if text == "§":
            tokens.append(next(codes))
        elif text.startswith("^"):  # The language files write "size 9" as ^9.
            tokens.append(Token(Kind.SIZE, text[1:]))
        elif re.fullmatch(r"was\d{1,7}", text):  # And the 20 of "not 20 but 12" as was20.
            tokens.append(Token(Kind.REPLACED, text[3:], Decimal(text[3:])))
        else:
            tokens.append(Token(kind, text))
    return tokens


def _take_codes(line: str, index: Index, language: Language) -> tuple[str, Iterator[Token]]:
    """Puts `§` for each code, so that no other rule sees its digits."""
    chunks = list(_CHUNK.finditer(line))
    kept, codes, done = [], [], 0
    for at, chunk in enumerate(chunks):
        if chunk.start() < done:
            continue
        if found := _code_at(chunks[at : at + _MAX_CODE_WORDS], index, language):
            code, start, end = found
            kept += [line[done:start], "§" if line[end : end + 1] in " '" else "§ "]
            codes.append(code)
            done = end
    return "".join([*kept, line[done:]]), iter(codes)


def _code_at(
    chunks: list[re.Match[str]], index: Index, language: Language
) -> tuple[Token, int, int] | None:
    """The code that begins in the first chunk, with its start and end in the line."""
    text, line, (start, end) = chunks[0][0], chunks[0].string, chunks[0].span()
    skus = _coded(text, index)
    if not re.search("[a-z]", text):  # It may as well be a number, so only an exact code counts.
        return (Token(Kind.PRODUCT, text, skus=skus), start, end) if skus else None
    skus = skus or _coded(text, index, bare_code(text))
    for last in reversed(chunks[1:]):
        spaced = line[start : last.end()]
        is_times = last[0] == "x" and re.match(r" ?\d", line[last.end() : last.end() + 2])
        joined = re.sub("[ -]", "", spaced)
        longer = index.coded(joined) if skus else _coded(spaced, index, joined)
        if longer and not is_times and (skus or not _is_name(spaced, index, language)):
            # "AB-1 10" may be AB-1-10, or ten of AB-1.
            return Token(Kind.PRODUCT, spaced, skus=longer | skus), start, last.end()
    if skus:
        return Token(Kind.PRODUCT, text, skus=skus), start, end
    glued = _GLUED.fullmatch(text)
    if glued and not text.isalpha() and _coded(glued[2], index):
        code = Token(Kind.PRODUCT, glued[2], skus=_coded(glued[2], index))
        return code, start + glued.start(2), start + glued.end(2)
    if _may_be_code(text, index, language):
        return Token(Kind.PRODUCT, text, skus=index.family(text), sure=False), start, end
    return None


def _coded(written: str, index: Index, code: str = "") -> set[str]:
    """Letters alone may spell words, so they must be written just as the code is."""
    skus = index.coded(code or written)
    return {sku for sku in skus if code_key(normalise(sku)) == code_key(written)}


def _may_be_code(text: str, index: Index, language: Language) -> bool:
    is_alike = _LOOKS_LIKE_CODE.fullmatch(text) or (re.search(r"-|\d", text) and index.family(text))
    is_respelt = not text.isalnum() and index.coded(bare_code(text))
    if not (is_alike or is_respelt or index.is_withdrawn(text)):
        return False
    scanned = language.scanner.fullmatch(text)
    is_noise = scanned and scanned.lastgroup == Kind.NOISE
    return not is_noise and not _is_name(respell(text), index, language)


def _is_name(text: str, index: Index, language: Language) -> bool:
    return all(index.known(part, language) for part in CODE_PART.findall(text))
