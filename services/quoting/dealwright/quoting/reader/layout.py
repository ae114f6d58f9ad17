"""Finds the request in a mail: without history, links or signature, and with tables as lines."""

import re

from dealwright.contracts.history import new_text
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import LANGUAGES, Kind, Language, language_of, normalise
from dealwright.quoting.reader.names import find_names
from dealwright.quoting.reader.numbers import join_numbers
from dealwright.quoting.reader.sentences import clauses_of
from dealwright.quoting.reader.tokens import Token, kinds_of, tokenize
from dealwright.quoting.reader.wording import marks, refers

_LINK = re.compile(r"(?<![\w.+-])(?:https?://\S+|www\.\S+|[\w.+-]+@[a-z][\w-]*\.[\w.-]*\w)")
_SEPARATORS = (r"\t", r"\|", ";", ",", " {2,}")
_BULLET = re.compile(r"\s*(?:-(?!-)|(?:[*+]|\d{1,3}[.)]|[a-z][.)])\s)")
_ROW_NUMBER = re.compile(r"[\s|]*+(\d{1,3})(?= ?(?:[\t|;]|,(?!\d)|  ))")
_COUNT_CELL = re.compile(r"(?:[\t|;,]|  ) ?(?:x ?)?\d[\d.,]{0,9}(?: ?[a-z]+)? ?(?:[\t|;,]|  |$)")
_OF_A_FOOTER = re.compile(
    r"0\d{3}|\d{6}|(?:199|20[0-3])\d$(?<!2000)"
)  # A phone, a company, a year.
_WRAP_WIDTH = 60
_CORRECTING = {Kind.CORRECTION, Kind.SETTLE, Kind.REPLACED}
_ORDERING = {Kind.PERCENT, Kind.CORRECTION, Kind.ADDITION, Kind.CANCEL, Kind.REPLACED}


def request_lines(text: str, index: Index, language: Language) -> list[list[Token]]:
    written = _unwrap(new_text(text).split("\n"))
    plain = _flatten_tables([_LINK.sub("url", normalise(line)) for line in written], index)
    plain = _doubt_numbered_rows(plain, index)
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


def _flatten_tables(lines: list[str], index: Index) -> list[str]:
    """Writes each row under a header as "quantity x product", without prices or row numbers."""
    flat: list[str] = []
    separator, roles = "", [""]
    for line in lines:
        cells = _cells(line, separator) if separator else []
        if len(cells) == len(roles):
            if not roles[0] and re.fullmatch(r"\d{1,3}\.?", cells[0]) and not index.coded(cells[0]):
                # It may be the row's number, under a heading such as "Item".
                cells[0], cells[roles.index("quantity")] = "", f"~{cells[roles.index('quantity')]}"
            product = " ".join(
                f"size {cell}" if role == "size" else cell
                for role, cell in zip(roles, cells, strict=True)
                if role in ("", "size")
            )
            flat.append(f"{cells[roles.index('quantity')]} x {product.replace(',', ' ')}")
        elif header := _header(line):
            separator, roles = header
            flat.append("")
        else:
            flat.append(line)
    return flat


def _doubt_numbered_rows(lines: list[str], index: Index) -> list[str]:
    """Without a header, either number of "1 | caps | 12" may be the quantity."""
    firsts = [_ROW_NUMBER.match(line) for line in lines]
    if not any(first and _COUNT_CELL.search(first.string, first.end()) for first in firsts):
        return lines
    return [
        f"~{line[first.end() :].replace(';', '|')}" if first and not index.coded(first[1]) else line
        for first, line in zip(firsts, lines, strict=True)
    ]


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip(' "*') for cell in re.split(separator, line.strip(" |"))]


def _header(line: str) -> tuple[str, list[str]] | None:
    """If the line is a table's header: its separator, and each column's role, if it has one."""
    if re.search(r"\d", line):
        return None
    columns = [column for language in LANGUAGES for column in language.columns.items()]
    for separator in _SEPARATORS:
        cells = [cell.rstrip(".:") for cell in _cells(line, separator)]
        roles = [next((role for role, words in columns if words.fullmatch(c)), "") for c in cells]
        if len(roles) > 1 and roles.count("quantity") == 1:
            return separator, roles
    return None
