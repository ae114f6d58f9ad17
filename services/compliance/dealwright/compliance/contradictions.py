"""Where one part of a document is at odds with another.

These read the outline, not a `Document`, so that a mistake elsewhere does not hide them.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise

from pydantic import ValidationError

from dealwright.compliance.outline import Mistake, Outline, Path
from dealwright.compliance.passages import named, phrases_in, without_passages
from dealwright.compliance.wording import amounts, percentages, split_links
from dealwright.contracts.lines import started_by
from dealwright.contracts.playbook import NEXT_ACTIONS, Play, When, templates_for
from dealwright.contracts.policy import Policy
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.templates import own_words
from dealwright.contracts.words import comparable
from dealwright.contracts.written import near_miss, percent


def contradictions(outline: Outline) -> Iterator[Mistake]:
    yield from _in_names(outline)
    yield from _in_plays(outline)
    yield from _in_limits(outline)
    yield from _in_wording(outline)


def _in_names(outline: Outline) -> Iterator[Mistake]:
    texts, keys = outline.texts, outline.keys
    products: dict[str, Path] = {}
    for path, name in texts("playbook.products.*.name").items():
        if products.setdefault(name, path) != path:
            yield path, f"this product is already on line {outline.line(products[name])}."
    segments = keys("playbook.segments").values()
    actions = [*NEXT_ACTIONS, *keys("playbook.next_actions").values()]
    reasons = [*CLEARED_BY, *texts("policy.checks").values()]
    yield from _unknown("product", texts("playbook.plays.*.add_products"), products)
    yield from _unknown("product", texts("playbook.plays.*.when.product"), products)
    yield from _unknown("product", keys("policy.discount_limits.products"), products)
    yield from _unknown("segment", texts("playbook.plays.*.when.segment"), segments)
    yield from _unknown("segment", keys("policy.discount_limits.segments"), segments)
    yield from _unknown("next action", texts("playbook.plays.*.next_action"), actions)
    yield from _unknown("reason", keys("policy.cleared_by"), reasons)
    entries = texts("policy.forbidden_phrases") | texts("policy.restricted_accounts")
    for path, words in entries.items():
        if not comparable(words):
            yield path, "it needs a letter or a digit."


def _unknown(kind: str, names: dict[Path, str], known: Collection[str]) -> Iterator[Mistake]:
    for path, name in names.items():
        if name not in known:
            yield path, f"there is no such {kind}. {near_miss(name, known)}"


def _in_plays(outline: Outline) -> Iterator[Mistake]:
    plays = {}
    for path, written in outline.find("playbook.plays.*").items():
        with suppress(ValidationError):  # The schema reports that.
            plays[path] = Play.model_validate(written)
    own = outline.keys("playbook.templates").values()
    for path, play in plays.items():
        if play.template:
            known = templates_for(started_by(play.when.trigger), own)
            yield from _unknown("template for it", {(*path, "template"): play.template}, known)
    for_leads = [path for path, play in plays.items() if not play.when.trigger]
    for above, path in pairwise(for_leads):
        if plays[above].when == When():
            name = plays[above].name
            yield path, f"{name!r}, above it, fits every lead. Move that play to the end."


def _in_limits(outline: Outline) -> Iterator[Mistake]:
    for path, role in outline.texts("policy.cleared_by.discount_over_ceiling").items():
        if role != "nobody":
            yield path, "nobody may. Raise the ceiling."
    written = {path[-1]: value for path, value in outline.find("policy.*").items()}
    keys = written.keys() & {"authority", "automatic_discount", "discount_limits"}
    try:
        policy = Policy.model_validate({key: written[key] for key in keys})
    except ValidationError:  # The schema reports that.
        return
    limits: dict[Path, int] = {("policy", "automatic_discount"): policy.automatic_discount}
    for segment, limit in policy.discount_limits.segments.items():
        limits["policy", "discount_limits", "segments", segment] = limit
    for path, limit in limits.items():
        if limit > policy.ceiling():
            advice = (
                f"{percent(limit)} would leave without a review, but nobody may approve more than "
                f"{percent(policy.ceiling())}. Raise `authority`, or lower the limit."
            )
            yield path, advice


def _in_wording(outline: Outline) -> Iterator[Mistake]:
    """Words that go into mails, and with which nobody could approve them."""
    texts = outline.texts
    wording = {path: own_words(each) for path, each in texts("playbook.templates.*.*").items()}
    wording |= texts("company.name") | texts("playbook.next_actions.*")
    wording |= texts("playbook.products.*.name") | texts("playbook.products.*.pitch")
    passages = texts("policy.approved_passages").values()
    phrases = texts("policy.forbidden_phrases").values()
    cleared_by = {path[-1]: role for path, role in texts("policy.cleared_by.*").items()}
    roles = CLEARED_BY | cleared_by
    for path, words in wording.items():
        if roles["text_disagrees"] == "nobody" and (found := _figures_in(words, passages)):
            advice = (
                f"nobody may approve a mail whose figures are not its offer's, and this says "
                f"{named(found)}. Give a discount in a play. To keep any other figure, have an "
                "admin list it with the words around it under `policy.approved_passages`."
            )
            yield path, advice
        if roles["forbidden_phrase"] == "nobody" and (found := phrases_in(words, phrases)):
            yield path, f"`policy.forbidden_phrases` forbids {named(found)}. Reword this."


def _figures_in(words: str, passages: Collection[str]) -> list[str]:
    _, text = split_links(without_passages(words, passages))
    return [each.written for each in percentages(text) + amounts(text, "en")]
