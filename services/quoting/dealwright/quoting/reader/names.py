"""Finds the runs of words that name a product."""

from dealwright.quoting.reader.index import Index, stem, trait
from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.tokens import Token

_MAX_NAME_WORDS = 20


def find_names(tokens: list[Token], index: Index, language: Language) -> list[Token]:
    """Replaces each name by one product token."""
    forms = [index.known(t.text, language) or stem(t.text) for t in tokens]
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        words: list[str] = []
        end = at
        for ahead in range(at, min(at + _MAX_NAME_WORDS, len(tokens))):
            if _continues(words, tokens, forms, ahead, index):
                words.append(forms[ahead])
                end = ahead + 1
            elif not words or not _may_interrupt(tokens[ahead]):
                break
        if not words:
            found.append(tokens[at])
            at += 1
            continue
        # An unknown word beside a name may make it another product: "fleece jacket", "helmet
        # liner". An inflected noun ends its phrase, so what follows it does not count.
        last = tokens[end - 1].text
        is_closed = last.endswith(("s", "dan", "den", "tan", "ten")) or bool(trait(words[-1]))
        foreign_before = at > 0 and tokens[at - 1].kind == Kind.WORD
        foreign_after = end < len(tokens) and tokens[end].kind == Kind.WORD
        sure = not foreign_before and (is_closed or not foreign_after)
        is_prose = not index.nouns.intersection(words) and foreign_after and len(words) == 1
        name = Token(Kind.PRODUCT, last, skus=index.fitting(words), words=words, sure=sure)
        found.append(Token(Kind.WORD, last) if is_prose else name)
        at = end
    return found


def _may_interrupt(token: Token) -> bool:
    return token.kind == Kind.LINK or token.text in (",", "pair")


def _continues(
    words: list[str], tokens: list[Token], forms: list[str], at: int, index: Index
) -> bool:
    token, form = tokens[at], forms[at]
    following = tokens[at + 1] if at + 1 < len(tokens) else Token(Kind.STOP, "")
    leads_on = following.kind != Kind.STOP and (form, forms[at + 1]) in index.neighbours
    follows = bool(words) and (words[-1], form) in index.neighbours
    before = tokens[at - 1] if at else Token(Kind.STOP, "")
    if token.kind in (Kind.PRODUCT, Kind.LINK, Kind.UNIT):
        return False
    if token.kind == Kind.NUMBER:
        if following.kind in (Kind.UNIT, Kind.PERCENT_AFTER) or before.text in ("x", ":", "|"):
            return not words and leads_on
        if not words:  # the second number of "5 adet 3 katlı maske"
            return leads_on and before.kind in (Kind.NUMBER, Kind.UNIT)
        return form not in words and bool(index.having([*words, form]))
    if words and before.text == ",":
        return follows
    if token.kind in (Kind.COLOUR, Kind.SIZE):
        return True
    if token.kind == Kind.WORD:
        return index.has_word(form)
    return follows or leads_on  # a common word, which is part of a name only in its place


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
        telling = [word for word in words if trait(word) or word in index.nouns]
        main.sure = all(index.has(sku, word) for sku in main.skus for word in telling)
        main.words = [] if main.sure else telling
    return [
        Token(Kind.LINK, "") if any(token is other for other in others) else token
        for token in clause
    ]
