"""Whether a sentence takes something back, and whether it does so beyond doubt.

No list could hold every way to use "cancel" without meaning it, so the rule is reversed: the
whole sentence must have one of a few forms, and any other with such a word leads to a question.
"""

from dataclasses import replace

from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.sentences import Sentence
from dealwright.quoting.reader.tokens import Token, kinds_of
from dealwright.quoting.reader.wording import as_text

_MAX_WORDS = 60  # It bounds the work.


def has_drop_word(sentence: Sentence) -> bool:
    return Kind.CANCEL in kinds_of(sentence.heading + sentence.tokens)


def is_hedged(lines: list[list[Token]], language: Language) -> bool:
    """A condition may stand in another sentence, or be put as a question: "Too dear? Drop it"."""
    words = [token for line in lines for token in line]
    last_drop = max((at for at, t in enumerate(words) if t.kind == Kind.CANCEL), default=0)
    its_stop = [token for token in words[last_drop:] if token.kind == Kind.STOP][:1]
    is_question = any("?" in token.text for token in words[:last_drop] + its_stop)
    return is_question or bool(language.hedging.search(as_text(words)))


def without_reason(sentence: Sentence, language: Language) -> Sentence:
    """A reason or a repetition may stand at either end: "drop the caps, we have plenty"."""
    words = sentence.tokens
    for at in range(1, len(words) if len(words) <= _MAX_WORDS else 0):
        for drop, reason in (words[:at], words[at:]), (words[at:], words[:at]):
            is_reason = language.reason.fullmatch(as_text(reason, marked=False))
            if is_reason and Kind.CANCEL in kinds_of(drop):
                return replace(sentence, tokens=drop)
    return sentence


def is_plain_drop(sentence: Sentence, language: Language) -> bool:
    """A heading is read as part of each bullet under it, and no other sentence may have one."""
    words = sentence.tokens
    if sentence.is_heading:
        words = _under(words, [Token(Kind.PRODUCT, "")], language)
    elif sentence.heading:
        if words[0].text not in language.listing:
            return False
        words = _under(sentence.heading, words, language)
    return len(words) <= _MAX_WORDS and bool(language.dropping.fullmatch(_gist(words, language)))


def is_ignore_it(sentence: Sentence, language: Language) -> bool:
    return not sentence.heading and bool(
        language.ignoring.fullmatch(_gist(sentence.tokens, language))
    )


def _under(heading: list[Token], bullet: list[Token], language: Language) -> list[Token]:
    return bullet + heading if language.verb_last else heading + bullet


def _gist(tokens: list[Token], language: Language) -> str:
    """The words, without courtesy, marks that join nothing, and commas at either end."""
    words = [t for t in tokens if t.kind != Kind.LINK or t.text.isalpha()]
    return " ".join(language.courtesy.sub("", as_text(words)).split()).strip(" ,")
