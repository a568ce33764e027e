"""Samples a new file as it is read, to refuse one that is mostly not an access log."""

import re

from hivetrail_parser.chunks import ERASED, EXPIRED
from hivetrail_parser.formats import Formats, LineReader
from hivetrail_parser.record import Unreadable
from hivetrail_parser.scrubbing import scrub_line
from hivetrail_parser.text import decode, line_ends

from hivetrail.ingest.store.headers import header_after

WINDOWS, WINDOW_BYTES = 8, 32 << 10
CLOSELY_READ_LINES = 500_000  # past these, one window a block is sample enough
SHOWN = 160

_ERROR_LOG = re.compile(
    r"\d{4}/\d\d/\d\d \d\d:\d\d:\d\d \[[a-z]+\] "  # nginx
    r"|\[[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d [\d:.]+ \d{4}\] \["  # Apache
    r"|\[\d\d-[A-Z][a-z]{2}-\d{4} [\d:]+[^\]]*\] (?:PHP |[A-Z]+: )"  # PHP
)
# What an error's message goes on with: indented lines, and the lines of a stack trace.
_CONTINUATION = re.compile(r"\s|Stack trace|Traceback|PHP |[\w.]+(?:Error|Exception)\b")
_UTF_16 = re.compile(rb"(?:[^\0]\0){8}|(?:\0[^\0]){8}")
_ARCHIVE = re.compile(rb"PK\x03\x04|.{257}ustar", re.DOTALL)
_OTHER_ARCHIVE = re.compile(rb"7z\xbc\xaf|Rar!")
_CURES = {
    "ambiguous_date": "set `date_order: dmy` if the day comes first, or `date_order: mdy`",
    "no_time_field": "name the key that holds the time in json_fields",
    "no_fields_header": "put the file's #Fields line back at its top",
}


class Refused(Exception):
    """The message says why the file is not loaded."""


class ErrorLog(Exception):
    """The file is a server's error log."""


class Archive(Exception):
    """The file is a zip or tar archive."""


def check_head(head: bytes) -> None:
    if _ARCHIVE.match(head):
        raise Archive
    if _OTHER_ARCHIVE.match(head):
        raise Refused("it is a 7z or RAR archive; unpack it first.")
    if _UTF_16.match(head):
        raise Refused("it is UTF-16 with no byte-order mark; save it as UTF-8.")


class FormatCheck:
    def __init__(self, formats: Formats) -> None:
        self._formats = formats
        self.readable = 0.0
        self.unreadable = 0.0
        self._first_bad: tuple[int, str, str, int] | None = None
        self._errors = 0.0
        self._continuations = 0.0

    def sample(self, block: bytes, header: str | None, first_line: int) -> None:
        """Reads all of a small block, and evenly spaced runs of lines from a large one."""
        windows = WINDOWS if first_line < CLOSELY_READ_LINES else 1
        start, stride = 0, max(len(block) // windows, WINDOW_BYTES)
        while start < len(block):
            end = block.find(b"\n", start + stride) + 1 or len(block)
            stop = block.find(b"\n", start + WINDOW_BYTES, end) + 1 or end
            lines = decode(block[start:stop].removesuffix(b"\n")).split("\n")
            stretch = block[start:end]
            count = line_ends(stretch) or 1
            self._read(LineReader(self._formats, header), lines, first_line, count / len(lines))
            header = header_after(header, stretch, first_line)
            start, first_line = end, first_line + count

    def _read(self, reader: LineReader, lines: list[str], first_line: int, weight: float) -> None:
        for number, line in enumerate(lines, first_line):
            try:
                is_readable = line.startswith((ERASED, EXPIRED)) or reader.record(line, number)
                self.readable += weight if is_readable else 0
            except Unreadable as problem:
                self.unreadable += weight
                self._first_bad = self._first_bad or (number, line, problem.reason, problem.column)
                self._errors += weight if _ERROR_LOG.match(line) else 0
                self._continuations += weight if _CONTINUATION.match(line) else 0

    def judge(self) -> None:
        if self._first_bad is None or self.unreadable <= self.readable:
            return
        if not self.readable and self._errors * 2 > self.unreadable - self._continuations > 0:
            raise ErrorLog
        number, line, reason, column = self._first_bad
        cure = _CURES.get(reason, "set log_format to the server's own format string")
        if line.startswith("{") and reason != "bad_json":
            cure = "name its keys in json_fields"
        elif reason not in _CURES and " " not in line and re.search("[,;\t]", line):
            cure = "name its columns, as in `log_format: csv:date,url,ip`"
        start = max(min(column, len(line) - 1) - SHOWN + 20, 0)
        shown = scrub_line(line)[len(scrub_line(line[:start])) :][:SHOWN].rstrip("\r")
        raise Refused(
            f"most of its lines are not access-log lines; line {number:,} stops matching at column "
            f"{column + 1} ({reason.replace('_', ' ')}), so {cure}: {shown}"
        )
