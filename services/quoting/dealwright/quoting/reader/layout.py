"""Finds the request in a mail: without history, links or signature, and with tables as lines."""

import re

from dealwright.contracts.history import new_text
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import LANGUAGES, Kind, Language, language_of, normalise
from dealwright.quoting.reader.names import find_names
from dealwright.quoting.reader.numbers import join_numbers
from dealwright.quoting.reader.sentences import clauses_of
from dealwright.quoting.reader.tables import without_tables
from dealwright.quoting.reader.tokens import Token, kinds_of, tokenize
from dealwright.quoting.reader.wording import marks, refers

_LINK = re.compile(r"(?<![\w.+-])(?:https?://\S+|www\.\S+|[\w.+-]+@[a-z][\w-]*\.[\w.-]*\w)")
_BULLET = re.compile(r"\s*(?:-(?!-)|(?:[*+]|\d{1,3}[.)]|[a-z][.)])\s)")
# A phone's number, a company's, or a year.
_OF_A_FOOTER = re.compile(r"0\d{3}|\d{6}|(?:199|20[0-3])\d$(?<!2000)")
_WRAP_WIDTH = 60
_CORRECTING = {Kind.CORRECTION, Kind.SETTLE, Kind.REPLACED}
_ORDERING = {Kind.PERCENT, Kind.CORRECTION, Kind.ADDITION, Kind.CANCEL, Kind.REPLACED}


def request_lines(text: str, index: Index, language: Language) -> list[list[Token]]:
    written = _unwrap(new_text(text).split("\n"))
    plain = without_tables([_LINK.sub("url", normalise(line)) for line in written], index)
    if sum(line.lstrip().startswith("-") and not line.startswith("--") for line in plain) == 1:
        # A single dash is no list and may be a minus, so it becomes `~`, a sign of doubt.
        plain = [re.sub(r"^\s*-(?=\d)", "~", line) for line in plain]
    lines = [_tokens(_without_small_print(line, index), index, language) for line in plain]

    # The signature starts at the topmost sign-off or lone name below the order's last line.
    end = len(lines)
    for at in reversed(range(1, len(lines))):
        if _may_be_order(lines[at], written[at], index) or refers(lines[at], language):
            break
        if Kind.UNSETTLING in marks(lines[at], language):
            break
        signs_off = written[at].strip() == "--" or all(
            any(each.sign_off.fullmatch(part) for each in LANGUAGES)
            for part in re.split(r"[/|]|(?: -|,) (?=\w)", plain[at])
        )
        if signs_off or (_is_a_persons_name(written[at]) and not lines[at - 1]):
            end = at
    return lines[:end]


def _without_small_print(line: str, index: Index) -> str:
    """A sentence of a legal footer goes, wherever it stands, unless it may be about the order."""
    if _BULLET.match(line):
        return line
    kept = []
    for sentence in re.split(r"(?<=[.!?;]) ", line):
        legal = next((each for each in LANGUAGES if each.small_print.search(sentence)), None)
        if not legal or any(_may_trade(sentence, index, x) for x in {legal, language_of(sentence)}):
            kept.append(sentence)
    return " ".join(kept)


def _may_trade(sentence: str, index: Index, language: Language) -> bool:
    """A footer's own "by mistake" corrects nothing, and a company's number is no quantity."""
    clauses = clauses_of(_tokens(sentence, index, language), language)
    tokens = [token for clause in clauses for token in clause.tokens]
    return bool(
        language.trading.search(sentence)
        or _has_goods(tokens, index)
        or any(t.kind == Kind.NUMBER and not _OF_A_FOOTER.match(t.text) for t in tokens)
        or kinds_of(tokenize(language.small_print.sub("", sentence), index, language)) & _CORRECTING
    )


def _has_goods(line: list[Token], index: Index) -> bool:
    names = [token.words for token in line if token.kind == Kind.PRODUCT]
    is_counted = any(token.unit or token.kind == Kind.PERCENT for token in line)
    return is_counted or any(not words or index.nouns.intersection(words) for words in names)


def _is_a_persons_name(line: str) -> bool:
    words = line.split()
    return 0 < len(words) < 5 and all(word.istitle() and word[0].isalpha() for word in words)


def _tokens(line: str, index: Index, language: Language) -> list[Token]:
    tokens = tokenize(" ".join(line.split()), index, language)
    return join_numbers(find_names(tokens, index, language), language)


def _may_be_order(line: list[Token], written: str, index: Index) -> bool:
    """Whether a line may be part of the order, which a signature's lines are not."""
    kinds = kinds_of(line)
    products = [token for token in line if token.kind == Kind.PRODUCT]
    is_sentence = sum(word.islower() for word in written.split()) * 2 >= len(written.split())
    return bool(
        kinds & _ORDERING
        or any(token.unit for token in line)
        or any(p.sure and (not p.words or index.nouns.intersection(p.words)) for p in products)
        or (is_sentence and (products or Kind.NUMBER in kinds) and "|" not in written)
    )


def _unwrap(lines: list[str]) -> list[str]:
    """Joins the lines of a paragraph that a mail client broke."""
    paragraphs: list[list[str]] = []
    for above, line in zip(["", *lines], lines, strict=False):
        is_full = (
            len(above) >= _WRAP_WIDTH and above.count(" ") > 8 and above.rstrip()[-1:].isalnum()
        )
        if is_full and line[:1].isalnum() and not re.search(r"[\t|]|  ", above):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]
