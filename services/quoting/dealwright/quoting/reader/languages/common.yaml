# Signs and words that buyers use in every language; each language's file extends this one.
#
# Text is normalised to lower-case ASCII before it is matched. `kinds` holds regular expressions that
# match whole words, separated by white space, with `~` for a space. The first kind that matches
# wins, in the order of `Kind` in lexicon.py, which also says what each kind means.
#
# More lists in each language are written like `kinds`, and see `?` before each unknown word:
#   asking   a phrase that requests what it stands beside: "we need", "a quote"
#   wanting  a phrase with an unknown object, which may be a product that we lack
#   telling  a known word that makes a clause a statement, not a request: "have", "were"
#   aside    opens (in Turkish, closes) a phrase of where, when or what for, which may hold any word
#   hedging  anywhere in a text, makes its drops depend on something: "if", "otherwise"
#   courtesy is left out of a sentence before it is matched with the next two
#   dropping the whole sentences that take lines back, where THINGS is `things`, a list of `thing`
#   ignoring the whole sentences that dismiss what we asked about: "ignore it"
#
# These see no `?`:
#   reason       may follow or precede a drop, with the word or mark that joins the two
#   referring    points to lines that we cannot see: "same as last time", "the attached list"
#   unsettling   puts every quantity so far in doubt: "as does the York site", "sizes to follow"
#   also         shows that a reply's lines come on top of those that we cannot see: "too"
#   small_print  marks a sentence of a legal footer; it is matched before any rewriting
#   trading      shows that such a sentence is about the order after all
#
# `spellings` (patterns) and `synonyms` (single words) rewrite product names and the buyer's text
# alike, so that the two agree. `phrasings` then rewrite the buyer's text alone.
spellings:
  '\b(\d+)(x|pcs?|prs?|pairs?|units?|adet|tane|cift|k|dz)\b': '\1 \2'
  '\bx(\d+)\b': 'x \1'
synonyms: {2xl: xxl, 3xl: xxxl}
phrasings:
  '^(?:\d{1,2}[.)]|[a-h]\)) (?!sinif|.*[\d§])': '- '  # so that "3) goggles" is seen as a list's item
  # In "caps: 5 blue and 6 orange" the name becomes a heading.
  ? '(?<=[a-z]): (?=\d+ (?:(?:x|in|pairs|adet|tane|cift|size) ){0,3}(?:x*[sl]|m|\^\d+|white|yellow|red|blue|green|orange|black|grey|navy|beyaz|sari|kirmizi|mavi|yesil|turuncu|siyah|gri|lacivert)(?: beden)?(?:,|,? and| ve) \d)'
  : ':. '
kinds:
  noise: |
    ^~*\d{1,3}(?:[.)]|-)(?=~|§)(?!~*(?:x|\d+~*$)\b)
    \d{1,2}[./-]\d{1,2}[./-](?:20)?\d\d  20\d\d-\d\d-\d\d  (?:[0-2]?\d|3[01])/(?:0\d|1[0-2])
    ^~*[a-h]\)(?=~)  \d{1,2}:\d\d  \+\d\d[\d~()-]{8,16}\d  \(?0\d{2,4}\)?(?:[~-]?\d{2,4}){2,3}  \(\d{3}\)~?\d{3}[~-]\d{4}
    (?:@|\$|eur|usd|gbp|tl)~?\d[\d.,]*(?<![.,])(?:~(?:each|ea))?
    \d[\d.,]{0,12}~?(?:\$|eur|euro|usd|gbp|tl)(?![a-z])(?:~(?:each|ea))?
    (?:rfq|po|ref|q|inv)[~:#.-]{0,3}[a-z-]{0,4}\d[\d/-]*  (?:en~iso|iso|ts~en|din|ansi|covid)[~-]?\d[\d:-]*
    en-?\d{3,5}  en~(?:166|352|374|388|397|471|20345|20471)  100~?%  %~?100
    a\.~?s(?=\.)  a\.s  ltd\.?~?sti  san(?:\.|ayi)?~?(?:ve~)?tic(?:aret)?
  percent_after: '(?<=\d)%  (?<=\d~)%(?!\d)'
  percent_before: '%'
  unit: pcs?  pairs?  prs?  units?  qty(?!\W*\d)(?<=\d~qty)
  stop: '[.!?;]+'
  join: '[,+&]'
  link: x  sku  [-:=|*()\[\]"'>/#]
  lead: qty
  filler: exw  fca  fob  cif  cpt  dap  ddp  pdf  e-?mail
  size: x{0,4}[sl]  m  [4-6]xl
  doubt: '~(?<=[a-z]~)-(?=\d)  [<\x7e]'
