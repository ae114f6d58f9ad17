"""Lays a quote's sheet out on A4 pages."""

from functools import cache, partial
from html import escape
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table

from dealwright.delivery.sheets import QuoteRow, QuoteSheet

_REGULAR, _BOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"
_INK, _GREY, _RULE, _TINT = map(HexColor, ("#1b2430", "#5f6b7a", "#dde2e8", "#eef3f8"))
_ACCENT, _WARNING = map(HexColor, ("#1f4e79", "#9a5b00"))
_MARGIN, _FRAME_PADDING, _CELL_PADDING = 52, 6, 8
_WIDTH = A4[0] - 2 * _MARGIN
_MIN_ITEM_WIDTH = 130
_MAX_TEXT = 400
# A registered font collects each document's glyphs in state that threads share.
_ONE_AT_A_TIME = Lock()
rl_config.useA85 = 0  # Spelling the pages in ASCII is slow, and only makes the file larger.


def render(sheet: QuoteSheet) -> bytes:
    out, margin = BytesIO(), _MARGIN - _FRAME_PADDING
    with _ONE_AT_A_TIME:
        _register_fonts()
        document = SimpleDocTemplate(
            out,
            pagesize=A4,
            leftMargin=margin,
            rightMargin=margin,
            topMargin=margin,
            bottomMargin=margin + 14,
            title=sheet.title,
            author=sheet.company.name,
            subject="",
            creator="Dealwright",
            lang=sheet.language,
            initialFontName=_REGULAR,
        )
        story = [_letterhead(sheet), Spacer(0, 26), _parties(sheet), Spacer(0, 26), _lines(sheet)]
        footer = partial(_footer, sheet)
        document.build([*story, _closing(sheet)], onFirstPage=footer, onLaterPages=footer)
    return out.getvalue()


@cache
def _register_fonts() -> None:
    for name in (_REGULAR, _BOLD):
        registerFont(TTFont(name, str(files("font_source_sans_pro") / "files" / f"{name}.ttf")))


def _text(
    text: str, size: float = 10, colour: Color = _INK, font: str = _REGULAR, right: bool = False
) -> Paragraph:
    """Escaped because a paragraph reads markup, and cut because a row must fit on one page."""
    plain = escape(text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]}…")
    return Paragraph(plain, _style(size, colour, font, right))


@cache
def _style(size: float, colour: Color, font: str, right: bool = False) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=size * 1.35,
        textColor=colour,
        alignment=TA_RIGHT if right else TA_LEFT,
    )


def _table(rows: list[list[Any]], widths: list[float], *style: Any, **options: Any) -> Table:
    everywhere: list[Any] = [
        ("FONT", (0, 0), (-1, -1), _REGULAR, 10, 13.5),
        ("TEXTCOLOR", (0, 0), (-1, -1), _INK),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), _CELL_PADDING),
        ("RIGHTPADDING", (0, 0), (-1, -1), _CELL_PADDING),
    ]
    return Table(rows, widths, style=[*everywhere, *style], **options)


def _letterhead(sheet: QuoteSheet) -> Table:
    lines = [*sheet.company.postal_address.splitlines()[:8], ", ".join(sheet.contact)]
    address = [_text(line, 9, _GREY) for line in lines]
    seller = [_text(sheet.company.name, 17, _ACCENT, _BOLD), Spacer(0, 2), *address]
    return _table(
        [[seller, _text(sheet.title, 17, _INK, _BOLD, right=True)]],
        [_WIDTH * 0.6, _WIDTH * 0.4],
        ("BOTTOMPADDING", (0, 0), (-1, -1), 16),
        ("LINEBELOW", (0, 0), (-1, -1), 1.2, _ACCENT),
    )


def _parties(sheet: QuoteSheet) -> Table:
    terms = [[_text(label, 9, _GREY), _text(value, right=True)] for label, value in sheet.terms]
    flush = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP")]
    inner = _table(terms, [75, 95], ("VALIGN", (0, 0), (-1, -1), "MIDDLE"), *flush)
    first, *others = sheet.buyer
    buyer = [_text(sheet.say["buyer"], 9, _GREY), _text(first, font=_BOLD), *map(_text, others)]
    return _table([[buyer, inner]], [_WIDTH - 186, 186])


def _lines(sheet: QuoteSheet) -> Table:
    heads = [sheet.say[name] for name in ("quantity", "unit_price", "tax", "amount")]
    columns = zip(heads, *(row.figures for row in sheet.rows), strict=True)
    wanted = [max(stringWidth(each, _BOLD, 10) for each in column) for column in columns]
    # A figure is never broken over lines. Very long ones are set smaller.
    scale = min(1, (_WIDTH - _MIN_ITEM_WIDTH - 8 * _CELL_PADDING) / sum(wanted))
    widths = [width * scale + 2 * _CELL_PADDING for width in wanted]
    return _table(
        [[sheet.say["item"], *heads], *([_item(row), *row.figures] for row in sheet.rows)],
        [_WIDTH - sum(widths), *widths],
        ("FONT", (1, 1), (-1, -1), _REGULAR, 10 * scale, 13.5),
        ("FONT", (0, 0), (-1, 0), _BOLD, 9 * scale),
        ("TEXTCOLOR", (0, 0), (-1, 0), _ACCENT),
        ("BACKGROUND", (0, 0), (-1, 0), _TINT),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("TOPPADDING", (0, 0), (-1, -1), 5),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 6),
        ("LINEBELOW", (0, 1), (-1, -1), 0.5, _RULE),
        repeatRows=1,
    )


def _item(row: QuoteRow) -> list[Paragraph]:
    warning = [_text(row.warning, 8.5, _WARNING)] if row.warning else []
    return [_text(row.name), _text(row.sku, 8.5, _GREY), *warning]


def _closing(sheet: QuoteSheet) -> Flowable:
    amounts = max(stringWidth(amount, _BOLD, 12) for _, amount in sheet.sums) + 2 * _CELL_PADDING
    sums = _table(
        [list(row) for row in sheet.sums],
        [130, max(amounts, 90)],
        ("ALIGN", (1, 0), (1, -1), "RIGHT"),
        ("FONT", (0, -1), (-1, -1), _BOLD, 12, 16),
        ("BACKGROUND", (0, -1), (-1, -1), _TINT),
        ("TOPPADDING", (0, -1), (-1, -1), 6),
        ("BOTTOMPADDING", (0, -1), (-1, -1), 7),
        hAlign="RIGHT",
    )
    link = f'<a href="{escape(sheet.accept_link)}"><u>{escape(sheet.say["accept_online"])}</u></a>'
    notes = [[Paragraph(link, _style(11, _ACCENT, _BOLD))], [_text(sheet.note, 9, _GREY)]]
    return KeepTogether([Spacer(0, 12), sums, Spacer(0, 26), _table(notes, [_WIDTH])])


def _footer(sheet: QuoteSheet, canvas: Canvas, document: SimpleDocTemplate) -> None:
    edge, page = _MARGIN + _CELL_PADDING, sheet.say["page"].format(page=document.page)
    canvas.setFont(_REGULAR, 8.5)
    canvas.setFillColor(_GREY)
    canvas.drawString(edge, 36, sheet.title)
    canvas.drawRightString(A4[0] - edge, 36, page)
