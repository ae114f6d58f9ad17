"""Separates what a person wrote from the history that their mail client quoted."""

import re

# What clients put above the history. An attribution may wrap once, and always holds a date or an
# address, which tells it from a sentence such as "On the form I wrote:".
_ATTRIBUTION = r"(?=.{0,200}(?:\d{4}|\d:\d\d|@))"
_MARKERS = (
    # Gmail, Apple Mail, Thunderbird
    rf"{_ATTRIBUTION}On .{{1,200}}(?:\n(?!On ).{{0,200}})?\bwrote ?:[ \t]*$",
    rf"{_ATTRIBUTION}.{{1,300}} yazdı ?(?:\(.{{1,40}}\))?:[ \t]*$",
    r"(?=.{0,200}\d:\d\d).{1,300}\n(?:tarihinde )?(?:şunu )?yazdı ?:[ \t]*$",
    # Outlook, Yahoo, Yandex
    r"-{2,20} ?(?:Original Message|Reply message|Or[ij]+inal (?:Mesaj|İleti)|Özgün İleti) ?-{2,}",
    r"\*?(?:From|Kimden|Gönderen) ?:.*\n(?:.*\n)?"
    r"\*?(?:Sent|Date|Subject|Gönderildi|Gönderilen|Gönderme Tarihi|Tarih|Konu) ?:",
    r"\d\d\.\d\d\.\d{4}, \d\d:\d\d, .{1,200}@.{1,200}>:[ \t]*$",
)
_MARKER = re.compile(rf"^[ \t]{{0,8}}(?:{'|'.join(_MARKERS)})", re.IGNORECASE | re.MULTILINE)


def new_text(text: str) -> str:
    """The text without its quoted history, trimmed, with LF line breaks."""
    text = "\n".join(text.splitlines())
    if marker := _MARKER.search(text):
        # History with `>` marks may have answers between and below it; without them it has no end.
        below = text[marker.end() :]
        text = text[: marker.start()] + (below if below.lstrip().startswith(">") else "")
    written = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(">"))
    above, _, last = written.strip().rpartition("\n")
    is_rule = set(last) <= set("_-")  # Outlook draws one above its header block.
    return above.strip() if is_rule else written.strip()
