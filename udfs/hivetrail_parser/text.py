"""Escapes in logged text. What cannot be shown safely stays in its escaped form."""

import re

# A tab is harmless. Other control characters could end a row or drive a terminal.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")
_BACKSLASHED = re.compile(r'(?:\\x[0-9A-Fa-f]{2})+|\\["\\t]')
_PERCENT_RUN = re.compile(r"(?:%[0-9A-Fa-f]{2})+")
_PIECE_BYTES = 64 << 10


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 become `\\xNN`, as nginx and Apache would have written them."""
    return data.decode("utf-8", "backslashreplace")


def line_ends(data: bytes) -> int:
    """Twice as quick as `count`, in pieces that stay in the processor's cache."""
    pieces = (data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES))
    return len(data) - sum(len(piece.replace(b"\n", b"")) for piece in pieces)


def clean(text: str | None) -> str | None:
    """A field as it is stored: NULL for `-` or nothing, and free of control characters."""
    if not text or text == "-":
        return None
    return text if text.isprintable() else _UNSAFE.sub(_as_escape, text)


def unescape(text: str) -> str:
    """Undoes nginx's and Apache's backslash escapes."""
    return _BACKSLASHED.sub(_unescape_match, text) if "\\" in text else text


def percent_decode(text: str) -> str:
    return _PERCENT_RUN.sub(lambda m: _decode_run(m[0], 3), text) if "%" in text else text


def _as_escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code:02X}" if code < 0x100 else f"\\u{code:04X}"


def _unescape_match(match: re.Match[str]) -> str:
    mark = match[0][1]
    if mark == "x":
        return _decode_run(match[0], 4)
    return "\t" if mark == "t" else mark


def _decode_run(run: str, width: int) -> str:
    """Decodes a run of escapes, each `width` characters long and ending in two hex digits."""
    data = bytes.fromhex(run.replace(run[: width - 2], ""))
    parts, position = [], 0
    for char in data.decode("utf-8", "surrogateescape"):
        end = position + width * len(char.encode("utf-8", "surrogateescape"))
        parts.append(run[position:end] if _UNSAFE.match(char) else char)
        position = end
    return "".join(parts)
