"""An HTML mail as the plain text that its client would have sent: history marked, rows on lines."""

import re
from html.parser import HTMLParser

_BLOCKS = {"div", "p", "li", "tr", "table", "blockquote", "pre", "hr", "h1", "h2", "h3", "h4"}
_UNSEEN = {"style", "script", "title"}


def plain_text(html: str) -> str:
    text = _Text()
    # Closing the parser would rescan an unfinished tag from each `<`, in quadratic time.
    text.feed(html + "<hr>")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(text.lines)).strip()


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._cells: list[list[str]] = [[]]
        self._open = dict.fromkeys(("blockquote", "pre", *_UNSEEN), 0)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("td", "th"):
            self._cells.append([])
        elif tag == "br":
            self._end_line(even_if_empty=True)
        else:
            self._edge(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, -1)

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in _UNSEEN):
            *whole, last = data.split("\n") if self._open["pre"] else [data]
            for line in whole:
                self._cells[-1].append(line)
                self._end_line(even_if_empty=True)
            if last.strip() or self._cells[-1]:
                self._cells[-1].append(last)

    def _edge(self, tag: str, deeper: int) -> None:
        if tag in ("p", "div") and len(self._cells) > 1:
            # Outlook wraps each cell's text in a paragraph, so only a second one breaks the row.
            if deeper > 0 and self._cells[-1]:
                self._end_line()
                self._cells.append([])
        elif tag in _BLOCKS:
            self._end_line()
            if tag in ("p", "table") and deeper < 0:  # The gap is how a signature is told apart.
                self.lines.append("")
        if tag in self._open:
            self._open[tag] = max(self._open[tag] + deeper, 0)

    def _end_line(self, even_if_empty: bool = False) -> None:
        before, *cells = (" ".join("".join(cell).split()) for cell in self._cells)
        line = " | ".join([before, *cells] if before else cells)
        if line.strip(" |") or even_if_empty:
            self.lines.append(f"> {line}" if self._open["blockquote"] else line)
        self._cells = [[]]
