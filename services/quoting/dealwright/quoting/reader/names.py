"""Finds the runs of words that name a product."""

from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Kind, Language, stem, trait
from dealwright.quoting.reader.tokens import EDGE, Token

_MAX_NAME_WORDS = 20


def find_names(tokens: list[Token], index: Index, language: Language) -> list[Token]:
    """Replaces each name by one product token."""
    tokens = [EDGE, *tokens, EDGE]
    forms = [index.known(token.text, language) or stem(token.text) for token in tokens]
    found: list[Token] = []
    at = 1
    while at < len(tokens) - 1:
        words: list[str] = []
        end = at + 1
        for ahead in range(at, min(at + _MAX_NAME_WORDS, len(tokens) - 1)):
            token = tokens[ahead]
            if _continues(words, tokens[ahead - 1 : ahead + 2], forms[ahead : ahead + 2], index):
                words.append(forms[ahead])
                end = ahead + 1
            elif not words or not _may_interrupt(token, tokens[ahead + 1]):
                break
        found.append(_product(words, tokens[at - 1 : end + 1], index) if words else tokens[at])
        at = end
    return found


def _may_interrupt(token: Token, following: Token) -> bool:
    """A name goes on after the comma of "caps, blue", but not that of "the caps, the aprons"."""
    if token.text == ",":
        return following.text != "the"
    return token.kind == Kind.LINK or token.text == "pair"


def _continues(words: list[str], around: list[Token], forms: list[str], index: Index) -> bool:
    """Whether the middle of three tokens is the next word of a name."""
    (before, token, after), (form, next_form) = around, forms
    precedes = after.kind != Kind.STOP and index.are_neighbours(form, next_form)
    follows = bool(words) and index.are_neighbours(words[-1], form)
    if token.kind in (Kind.PRODUCT, Kind.LINK, Kind.UNIT):
        return False
    if token.kind == Kind.NUMBER:
        if after.kind in (Kind.UNIT, Kind.PERCENT_AFTER) or before.text in ("x", ":", "|"):
            return not words and precedes
        if not words:  # the second number of "5 adet 3 katlı maske"
            return precedes and before.kind in (Kind.NUMBER, Kind.UNIT)
        return form not in words and bool(index.having([*words, form]))
    if words and before.text == ",":
        return follows
    if token.kind == Kind.WORD:
        return bool(index.with_word(form))
    # A common word is part of a name only in its place.
    return token.kind in (Kind.COLOUR, Kind.SIZE) or follows or precedes


def _product(words: list[str], around: list[Token], index: Index) -> Token:
    """An unknown word beside a name may change it: "fleece jacket", "helmet liner"."""
    before, *_, last, after = around
    is_lone = len(words) == 1 and words[0] not in index.nouns
    if is_lone and after.kind in (Kind.WORD, Kind.HEADCOUNT):
        return Token(Kind.WORD, last.text)  # It is only prose.
    # An inflected noun ends its phrase, so what follows it does not count.
    is_closed = last.text.endswith(("s", "dan", "den", "tan", "ten")) or bool(trait(words[-1]))
    sure = before.kind != Kind.WORD and (is_closed or after.kind != Kind.WORD)
    text = " ".join(token.text for token in around[1:-1])
    return Token(Kind.PRODUCT, text, skus=index.fitting(words), words=words, sure=sure)


def merge_names(clause: list[Token], index: Index) -> list[Token]:
    """Makes one product of a code and its description, or of a name and its scattered traits."""
    products = [token for token in clause if token.kind == Kind.PRODUCT]
    codes = [product for product in products if not product.words]
    nouns = [product for product in products if index.nouns.intersection(product.words)]
    quantities = sum(token.kind == Kind.NUMBER for token in clause)
    if len(products) < 2 or quantities > 1 or len(codes) > 1 or (not codes and len(nouns) != 1):
        return clause
    main = (codes or nouns)[0]
    others = [product for product in products if product is not main]
    words = [word for other in others for word in other.words]
    if main.words:
        main.words += words
        main.skus = index.fitting(main.words)
    elif main.sure:
        distinctive = [word for word in words if trait(word) or word in index.nouns]
        main.sure = all(main.skus <= index.with_word(word) for word in distinctive)
        main.words = [] if main.sure else distinctive
    if main.words:
        main.text = " ".join(product.text for product in products)
    return [Token(Kind.LINK, "") if token in others else token for token in clause]
