"""Apache's `LogFormat`, as it stands in the configuration file or as the bare string."""

import re
from collections.abc import Collection

from ..clock import MONTHS
from ..text import unescape
from .template import BRACKETED, EPOCH, Template, Variable

_QUOTED = re.compile(r'(?:LogFormat\s+|CustomLog\s+\S+\s+)?"((?:[^"\\]|\\.)*)"(?:\s+[\w=!-]+){0,2}')
_DIRECTIVE = re.compile(r"%[<>!\d,]*(?:\{([^}]*)\})?[<>]?(\^t[io]|[A-Za-z%])")
_CONFIG_ESCAPE = re.compile(r'\\(["\\t])')
_LETTERS = {
    **{"a": "remote_addr", "h": "remote_host", "u": "remote_user", "v": "server_name", "V": "host"},
    **{"r": "request", "m": "method", "U": "uri", "H": "protocol", "s": "status"},
    **{"b": "body_bytes_sent", "B": "body_bytes_sent", "O": "bytes_sent"},
    **{"D": "response_us", "T": "response_seconds"},
}
_PREFIXES = {"i": "http_", "o": "sent_http_", "C": "cookie_", "e": "env_", "n": "note_"}
_EPOCHS = ("sec", "msec", "usec")
_SHORTHAND = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%R": "%H:%M", "%h": "%b"}
_STRFTIME = {
    **{"Y": r"(?P<Y>\d{4})", "m": r"(?P<m>\d\d)", "d": r"(?P<d>\d\d)", "e": r" ?(?P<d>\d\d?)"},
    **{"b": r"(?P<b>[A-Za-z]{3})", "B": r"(?P<b>[A-Za-z]{3})[a-z]*", "z": r"(?P<z>[+-]\d{4})"},
    **{"H": r"(?P<H>\d\d)", "M": r"(?P<M>\d\d)", "S": r"(?P<S>\d\d)", "f": r"(?P<f>\d+)"},
    **{"a": "[A-Za-z]+", "A": "[A-Za-z]+", "Z": r"(?P<Z>[\w+-]+)", "%": "%"},
}
# Names such as CST and IST stand for several zones, and are taken to be the site's.
_ZONES = {
    name: offset
    for offset, names in {
        **{"+00": "UTC GMT WET", "+01": "CET WEST BST", "+02": "CEST EET SAST", "+03": "EEST MSK"},
        **{"+08": "HKT AWST", "+09": "JST KST", "+10": "AEST", "+11": "AEDT", "+12": "NZST"},
        **{"+13": "NZDT", "-04": "EDT", "-05": "EST CDT", "-06": "MDT", "-07": "MST PDT"},
        "-08": "PST",
    }.items()
    for name in names.split()
}
_TIME = r"%\{(begin:|end:|)([^}]*)\}t"
# Apache's own example writes one time as %{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t.
_TIME_IN_PIECES = re.compile(rf"{_TIME}([^%]{{0,2}}){_TIME}")


def compile_format(setting: str, wanted: Collection[str]) -> Template:
    text = re.sub(r"\\\r?\n\s*", "", setting)
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    text = _CONFIG_ESCAPE.sub(lambda m: "\t" if m[1] == "t" else m[1], text)
    text = _with_times_joined(re.sub(r"%\{(begin:|end:|)[mu]sec_frac\}t", r"%{\1%f}t", text))
    parts: list[str | Variable] = []
    position = 0
    for found in _DIRECTIVE.finditer(text):
        parts += [text[position : found.start()], _variable(found[2], found[1], found[0])]
        position = found.end()
    return Template([*parts, text[position:]], unescape, wanted)


def _with_times_joined(text: str) -> str:
    position = 0
    while found := _TIME_IN_PIECES.search(text, position):
        edge, first, between, other_edge, second = found.groups()
        codes = [set(re.findall("%.", _spelt_out(piece))) for piece in (first, second)]
        is_same_edge = (edge == "end:") == (other_edge == "end:")
        adds_to_it = codes[1] and not codes[0] & codes[1] and (codes[0] or codes[1] == {"%f"})
        if is_same_edge and adds_to_it:
            text = text.replace(found[0], f"%{{{edge}{first}{between}{second}}}t", 1)
        else:
            position = found.start() + 1
    return text


def _spelt_out(layout: str) -> str:
    for short, full in _SHORTHAND.items():
        layout = layout.replace(short, full)
    return layout


def _variable(letter: str, argument: str | None, whole: str) -> str | Variable:
    if letter == "%":
        return "%"
    if letter == "t":
        return _time(argument)
    if letter == "s" and ">" not in whole:  # before any internal redirect
        return Variable("first_status")
    if letter in "ah" and argument == "c":  # the peer, which may be a proxy
        return Variable("realip_remote_addr")
    if letter == "q":
        return Variable("args", r'(?:\?(?:[^\s"\\]|\\.)*)?')
    if letter == "T" and argument in ("ms", "us"):
        return Variable(f"response_{argument}")
    if letter == "e" and argument == "UNIQUE_ID":
        return Variable("request_id")
    if letter in _PREFIXES and argument:
        name = argument if letter == "C" else argument.lower().replace("-", "_")
        return Variable(_PREFIXES[letter] + name)
    return Variable(_LETTERS.get(letter, f"%{letter}_"))


def _time(argument: str | None) -> Variable:
    layout = re.sub(r"^(?:begin|end):?", "", argument or "")
    # A request is dated by when it began, if that is logged.
    is_end = (argument or "").startswith("end")
    if not layout:
        return Variable("time" if is_end else "time_local", BRACKETED)
    if layout in _EPOCHS or layout in ("%s", "%s.%f", "sec.%f"):
        return Variable("time" if is_end else "msec", EPOCH)
    pieces = re.findall(r"%.|[^%]", _spelt_out(layout))
    if unknown := [piece for piece in pieces if piece[0] == "%" and piece[1] not in _STRFTIME]:
        raise ValueError(f"the time code {unknown[0]} is not supported")
    shape = "".join(_STRFTIME[p[1]] if p[0] == "%" else re.escape(p) for p in pieces)
    reader = re.compile(shape)

    def as_iso(text: str) -> str:
        found = reader.fullmatch(text)
        part = {
            "H": "0",
            "M": "00",
            "S": "00",
            "f": "0",
            "z": "",
            **(found.groupdict() if found else {}),
        }
        zone = part.get("Z", "")
        part["z"] = part["z"] or (zone if zone[:1] in "+-" else _ZONES.get(zone, ""))
        month = part.get("m") or MONTHS.get(part.get("b", "").lower())
        return f"{part.get('Y')}-{month}-{part.get('d')} " + "{H}:{M}:{S}.{f}{z}".format(**part)

    return Variable("time" if is_end else "timestamp", re.sub(r"\(\?P<\w>", "(?:", shape), as_iso)
