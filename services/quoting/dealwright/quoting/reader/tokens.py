"""Turns a line of text into tokens: product codes, numbers, and words by their kind."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from dealwright.quoting.reader.index import Index, code_parts
from dealwright.quoting.reader.lexicon import Kind, Language, respell

_CHUNK = re.compile(r"[a-z0-9]+(?:[-_./][a-z0-9]+)*")
_GLUED = re.compile(r"(\d+x|)(.+?)(x\d+|[dt][ae]n|)")  # 10xNIT-09, NIT-09x10, NIT-09dan
_LOOKS_LIKE_CODE = re.compile(r"[a-z]{2,5}-(?:[a-z0-9]{1,6}-){0,3}[a-z]{0,3}\d[a-z0-9-]{0,8}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_MAX_CODE_WORDS = 4


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    value: Decimal | None = None  # of a number; None if it can't be read
    unit: "Token | None" = None
    skus: set[str] = field(default_factory=set)  # the products that it may mean
    words: list[str] = field(default_factory=list)  # of a name; a code has none
    sure: bool = True  # False where the products are only suggestions


def tokenize(line: str, index: Index, language: Language) -> list[Token]:
    line, codes = _take_codes(line, index, language)
    tokens: list[Token] = []
    for match in language.scanner.finditer(respell(line)):
        kind, text = Kind(match.lastgroup or ""), match[0]
        if text == "§":
            tokens.append(codes.pop())
        elif text.startswith("^"):
            tokens.append(Token(Kind.SIZE, text[1:]))
        elif re.fullmatch(r"was\d{1,7}", text):
            tokens.append(Token(Kind.REPLACED, text[3:], Decimal(text[3:])))
        else:
            tokens.append(Token(kind, text))
    return tokens


def _take_codes(line: str, index: Index, language: Language) -> tuple[str, list[Token]]:
    """Puts `§` for each code, so that no other rule sees its digits. The last code comes first."""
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
    return "".join([*kept, line[done:]]), codes[::-1]


def _code_at(
    chunks: list[re.Match[str]], index: Index, language: Language
) -> tuple[Token, int, int] | None:
    first = chunks[0]
    text, line = first[0], first.string
    skus = index.codes.get(text) or index.codes.get("".join(code_parts(text)), set())
    if not re.search("[a-z]", text):
        return (
            (Token(Kind.PRODUCT, text, skus=skus), *first.span()) if text in index.codes else None
        )
    for last in reversed(chunks[1:]):
        spaced = line[first.start() : last.end()]
        is_times = last[0] == "x" and re.match(r" ?\d", line[last.end() : last.end() + 2])
        longer = index.codes.get(re.sub("[ -]", "", spaced))
        if longer and not is_times and (skus or not _is_name(spaced, index, language)):
            # "AB-1 10" may be AB-1-10, or ten of AB-1.
            return Token(Kind.PRODUCT, spaced, skus=longer | skus), first.start(), last.end()
    if skus:
        return Token(Kind.PRODUCT, text, skus=skus), *first.span()
    if (glued := _GLUED.fullmatch(text)) and (skus := index.codes.get(glued[2], set())):
        start, end = (first.start() + offset for offset in glued.span(2))
        return Token(Kind.PRODUCT, glued[2], skus=skus), start, end
    parts = code_parts(text)
    family = index.families.get(parts[0], set()) if "-" in text else set()
    is_noise = (known := language.scanner.fullmatch(text)) and known.lastgroup == Kind.NOISE
    if (family or _LOOKS_LIKE_CODE.fullmatch(text)) and not is_noise:
        unknown = Token(Kind.PRODUCT, text, skus=family, sure=False)
        return None if _is_name(respell(text), index, language) else (unknown, *first.span())
    return None


def _is_name(text: str, index: Index, language: Language) -> bool:
    return all(index.known(part, language) for part in code_parts(text))


def join_numbers(tokens: list[Token], language: Language) -> list[Token]:
    """Makes one token of "two hundred fifty pairs", and of "yüzde beş"."""
    joined: list[Token] = []
    room = Decimal(0)  # what a following number word must stay below to be part of this number
    for token in tokens:
        last = joined[-1] if joined else Token(Kind.STOP, "")
        is_open = last.kind == Kind.NUMBER and last.unit is None
        factor, addend = language.multipliers.get(token.text), language.numbers.get(token.text)
        if token.kind in (Kind.UNIT, Kind.PACK, Kind.HEADCOUNT):
            if is_open:
                last.unit = token
                continue
        elif token.kind == Kind.NUMBER and is_open and last.value and factor:
            small = last.value % 1000 if factor == 100 and last.value >= 1000 else last.value
            last.value += (small or 1) * factor - small
            room = Decimal(factor if factor >= 100 else 0)
            continue
        elif token.kind == Kind.NUMBER and is_open and last.value and addend and addend < room:
            last.value += addend
            room = Decimal(10 if addend >= 10 and addend % 10 == 0 else 1)
            continue
        elif token.kind == Kind.NUMBER and _is_range(joined[-2:], language):
            joined.pop()
            joined[-1].value = None
            continue
        elif token.kind == Kind.NUMBER:
            token.value = Decimal(factor) if factor else addend or _digits(token.text)
            room = Decimal(factor or (10 if addend and addend % 10 == 0 else 1))
        joined.append(token)
    for before, after in pairwise(joined):
        if before.kind == Kind.NUMBER and after.kind == Kind.PERCENT_AFTER:
            before.kind = Kind.PERCENT
        elif before.kind == Kind.PERCENT_BEFORE and after.kind == Kind.NUMBER:
            after.kind = Kind.PERCENT
    return joined


def _is_range(before: list[Token], language: Language) -> bool:
    return len(before) == 2 and before[0].kind == Kind.NUMBER and before[1].text in language.range


def _digits(text: str) -> Decimal | None:
    if _THOUSANDS.fullmatch(text):
        text = re.sub("[.,]", "", text)
    is_plain = re.fullmatch(r"(?:0|0?[1-9]\d{0,11})(?:[.,]\d\d?)?", text)
    return Decimal(text.replace(",", ".")) if is_plain else None
