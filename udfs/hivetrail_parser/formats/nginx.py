"""nginx's `log_format`, as it stands in the configuration file or as the bare string."""

import json
import re
from collections.abc import Callable, Collection

from ..text import unescape
from .json_lines import keep_byte_escapes
from .template import Template, Variable

VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_DIRECTIVE = re.compile(r"(?:log_format\s+)?(?:[\w.-]+\s+)?(?:escape=(\w+)\s+)?(?=['\"])")
_STRING = r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\""""
_ONLY_STRINGS = re.compile(rf"(?:(?:{_STRING}|#[^\n]*\n)\s*)+(?:;\s*(?:#[^\n]*)?)?", re.DOTALL)
_CONFIG_ESCAPE = re.compile(r"""\\(['"\\t])""")
# $content_type is the type of the request's body, which says nothing about the response.
_IGNORED = ("content_type",)


def compile_format(setting: str, wanted: Collection[str] = ()) -> Template:
    text, escape = setting, None
    start = _DIRECTIVE.match(setting)
    if start and _ONLY_STRINGS.fullmatch(setting, start.end()):
        strings = re.findall(rf"{_STRING}|#[^\n]*", setting[start.end() :], re.DOTALL)
        # A bare format may consist of double-quoted fields and nothing else.
        if start.end() or setting[0] == "'" or setting.endswith(";"):
            text, escape = "".join(single or double for single, double in strings), start[1]
    elif setting.startswith("log_format"):
        raise ValueError("the log_format directive has a quote that is not closed")
    text = _CONFIG_ESCAPE.sub(lambda m: "\t" if m[1] == "t" else m[1], text)
    parts: list[str | Variable] = []
    position = 0
    for found in VARIABLE.finditer(text):
        name = found[1] or found[2]
        parts += [
            text[position : found.start()],
            Variable(f"x_{name}" if name in _IGNORED else name),
        ]
        position = found.end()
    undoings: dict[str | None, Callable[[str], str]] = {"json": _unescape_json, "none": str}
    return Template([*parts, text[position:]], undoings.get(escape, unescape), wanted)


def _unescape_json(value: str) -> str:
    try:
        return str(json.loads(f'"{keep_byte_escapes(value)}"', strict=False))
    except ValueError:
        return value
