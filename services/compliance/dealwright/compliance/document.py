"""Reads a tenant's document, and says where each mistake is."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice, pairwise

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from dealwright.compliance.outline import Path, read_outline
from dealwright.contracts.places import sections_in, where_it_belongs
from dealwright.contracts.playbook import When
from dealwright.contracts.problems import Invalid
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.tenant import Document
from dealwright.contracts.words import comparable
from dealwright.contracts.written import near_miss

Mistake = tuple[Path, str]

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
    try:
        document = Document.model_validate(outline.value)
    except ValidationError as error:
        mistakes: Iterator[Mistake] = map(_explained, error.errors())
    else:
        mistakes = _rules_that_never_apply(document)
    if report := [outline.locate(*each) for each in islice(mistakes, _MOST_REPORTED)]:
        raise Invalid("\n".join(report))
    return document


def _rules_that_never_apply(document: Document) -> Iterator[Mistake]:
    policy, playbook = document.policy, document.playbook
    limits, products = policy.discount_limits, [product.name for product in playbook.products]
    for path, kind, names, known in (
        (("cleared_by",), "reason", policy.cleared_by, [*CLEARED_BY, *policy.checks]),
        (("discount_limits", "segments"), "segment", limits.segments, list(playbook.segments)),
        (("discount_limits", "products"), "product", limits.products, products),
    ):
        for name in names:
            if name not in known:
                yield ("policy", *path, name), f"there is no such {kind}. {near_miss(name, known)}"
    for_leads = [(n, play) for n, play in enumerate(playbook.plays) if not play.when.trigger]
    for (_, above), (number, _) in pairwise(for_leads):
        if above.when == When():
            advice = f"{above.name!r}, above it, fits every lead. Move that play to the end."
            yield ("playbook", "plays", number), advice
    if policy.cleared_by.get("discount_over_ceiling", "nobody") != "nobody":
        yield ("policy", "cleared_by", "discount_over_ceiling"), "nobody may. Raise the ceiling."
    for key in ("forbidden_phrases", "restricted_accounts"):
        for number, words in enumerate(getattr(policy, key)):
            if not comparable(words):
                yield ("policy", key, number), "it needs a letter or a digit."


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
