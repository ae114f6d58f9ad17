"""Finds the runs of words that name a product."""

from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Kind, Language, stem, trait
from dealwright.quoting.reader.tokens import EDGE, Token, kinds_of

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
        if words and _is_prose(words, tokens[max(at - 3, 0) : at], tokens[end], index, language):
            found.append(Token(Kind.WORD, tokens[at].text))
        else:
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


def _is_prose(
    words: list[str], before: list[Token], after: Token, index: Index, language: Language
) -> bool:
    """A lone word that only happens to be in a name, as in "our safety officer" or "for safety"."""
    if len(words) > 1 or words[0] in index.nouns:
        return False
    if after.kind in (Kind.WORD, Kind.HEADCOUNT):
        return True
    lead = next((token for token in reversed(before) if token.kind != Kind.LINK), EDGE)
    is_aside = language.aside.fullmatch((after if language.verb_last else lead).text)
    is_listed = lead.text in language.listing
    return bool(is_aside or lead.kind == Kind.WORD) and not (is_listed or trait(words[0]))


def _product(words: list[str], around: list[Token], index: Index) -> Token:
    """An unknown word beside a name may change it: "fleece jacket", "helmet liner"."""
    before, *_, last, after = around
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
    if Kind.ADDITION in kinds_of(clause[clause.index(products[0]) : clause.index(products[-1])]):
        return clause
    main = (codes or nouns)[0]
    others = [product for product in products if product is not main]
    words = [word for other in others for word in other.words]
    if main.words:
        main.words += words
        main.skus = index.fitting(main.words)
    elif main.sure:
        main.sure = all(main.skus <= index.with_word(word) for word in words)
        main.words = [] if main.sure else words
    if main.words:
        main.text = " ".join(product.text for product in products)
    return [Token(Kind.LINK, "") if token in others else token for token in clause]
