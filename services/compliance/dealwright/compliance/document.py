"""Reads a tenant's document, and says where each mistake is."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dealwright.compliance.contradictions import contradictions
from dealwright.compliance.outline import Mistake, Outline, Path, dotted, read_outline
from dealwright.contracts.places import sections_in, where_it_belongs
from dealwright.contracts.problems import Invalid
from dealwright.contracts.tenant import Document
from dealwright.contracts.written import near_miss

_MOST_REPORTED = 20
_IN_YAML_WORDS = {
    "missing": "this is missing",
    "tuple_type": "write a list, such as [one, another]",
    "dict_type": "write keys and values, such as {key: value}",
    "model_type": "write keys and values, such as {key: value}",
    "string_type": "write text, or leave the key out",
}


@lru_cache(maxsize=8)  # A backtest asks once for each page.
def read_document(text: str) -> Document:
    """Raises `Invalid`, with a line for each mistake."""
    outline = read_outline(text)
    found = [
        (line, path, f"already set on line {outline.line(path)}.")
        for line, path in outline.repeated
    ]
    found += [
        (outline.line(path), path, message)
        for path, message in islice(_mistakes(outline), _MOST_REPORTED + 1)
    ]
    if not found:
        return Document.model_validate(outline.value)
    found.sort(key=lambda mistake: mistake[0])
    report = [f"line {line}: {dotted(path)}: {message}" for line, path, message in found]
    if len(report) > _MOST_REPORTED:
        report[_MOST_REPORTED:] = ["There are more mistakes. Mend these to see them."]
    raise Invalid("\n".join(report))


def _mistakes(outline: Outline) -> Iterator[Mistake]:
    try:
        Document.model_validate(outline.value)
    except ValidationError as error:
        yield from map(_explained, error.errors())
        if any(each["type"] == "too_long" for each in error.errors()):
            return  # The limits on lists are what keeps the comparisons below quick.
    yield from contradictions(outline)


def _explained(error: ErrorDetails) -> Mistake:
    path = tuple(part for part in error["loc"] if part != "[key]")
    if error["type"] == "extra_forbidden":
        key, keys = str(path[-1]), _keys_at(path[:-1])
        advice = near_miss(key, keys)
        is_typo = get_close_matches(key[:100], keys, cutoff=0.9)
        if not is_typo and (where := where_it_belongs(key, Document)):
            return path, f"there is no such key here. {where} {advice}"
        return path, f"there is no such key. {advice}"
    message = _IN_YAML_WORDS.get(error["type"], error["msg"]).removeprefix("Value error, ")
    return path, message[:500].replace("Input should", "it should").removesuffix(".") + "."


def _keys_at(path: Path) -> list[str]:
    section: type[BaseModel] = Document
    for part in path:
        if field := section.model_fields.get(str(part)):
            section = next(sections_in(field.annotation), section)
    return list(section.model_fields)
