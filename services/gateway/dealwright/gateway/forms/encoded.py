"""The fields of a form as a browser encodes them, in the charset that it declares."""

from urllib.parse import unquote_to_bytes

import webencodings
from python_multipart.multipart import Field, File, FormParser, parse_options_header

from dealwright.contracts.problems import Invalid, Problem
from dealwright.gateway.forms.payloads import FormField, Submission, read_payload

MAX_FIELDS = 500
_URLENCODED, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"


def read_form(content_type: str, body: bytes) -> Submission | None:
    media_type, options = parse_options_header(content_type)
    kind = media_type.decode("latin-1").lower()
    if kind == "application/json":
        return read_payload("html", body)
    if kind not in (_URLENCODED, _MULTIPART):
        raise Problem(f"Send the form as {_URLENCODED}, {_MULTIPART} or application/json.", 415)
    fields = _fields(kind, options.get(b"boundary"), body)
    declared = options.get(b"charset") or dict(fields).get(b"_charset_") or b"utf-8"
    charset = declared[:40].decode("latin-1")
    return Submission(
        [FormField(_text(name, charset), _text(text, charset)) for name, text in fields]
    )


def _fields(kind: str, boundary: bytes | None, body: bytes) -> list[tuple[bytes, bytes]]:
    """Of an uploaded file, only its name. Starlette's reader would guess at the charset."""
    fields: list[tuple[bytes, bytes]] = []

    def keep(part: Field | File) -> None:
        if len(fields) == MAX_FIELDS:
            raise Invalid(f"A form may have {MAX_FIELDS} fields.")
        value = part.file_name if isinstance(part, File) else part.value
        fields.append((part.field_name or b"", value or b""))

    try:
        parser = FormParser(kind, on_field=keep, on_file=keep, boundary=boundary)
        parser.write(body)
        parser.finalize()
    except ValueError:
        raise Invalid("The form's parts are malformed.") from None
    if kind == _URLENCODED:
        return [(_unquoted(name), _unquoted(value)) for name, value in fields]
    return fields


def _unquoted(text: bytes) -> bytes:
    return unquote_to_bytes(text.replace(b"+", b" "))


def _text(content: bytes, charset: str) -> str:
    try:
        text, _ = webencodings.decode(content, charset, "strict")  # type: ignore[no-untyped-call]
    except LookupError:
        raise Invalid(f"The form's charset {charset!r} is unknown.") from None
    except UnicodeError:
        raise Invalid(
            f'The form\'s text is not {charset}. Give the form accept-charset="utf-8", '
            "or a hidden field named _charset_."
        ) from None
    return str(text)
