"""Reads a buyer's words by rules: a strict intent, or questions. It never guesses.

`reading` runs these steps:

1. `layout` finds the request in a mail.
2. `tokens`, `names` and `numbers` mark its products and numbers.
3. `statements` says what it asks for: `sentences` cuts it into clauses, `pairing` gives each
   product its quantity, `wording` tells an order from a mention, `dropping` finds what is
   taken back, and `own_words` what the buyer calls each thing.
4. The `basket` collects those as draft items across the thread, `tidying` up after each text.
5. Whatever is then unclear becomes one of the `questions`.
"""

from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.reading import read

__all__ = ["Index", "read"]
