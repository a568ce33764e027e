"""What a chunk has besides log lines. Its first line says what came before it in its log."""

import json
from dataclasses import asdict, dataclass

SUFFIX = ".chunk.gz"
# A line that has lost its text is one of these, and 16 hex digits by which it is still known.
# After those, an expired request has its row of the ODS as JSON, with nothing personal in it.
ERASED, EXPIRED = "#erased ", "#expired "


@dataclass(frozen=True)
class Preface:
    source_file: str
    first_line: int = 1
    header: str | None = None  # the W3C or CSV header in force
    # Only for a chunk that holds a last line with no line end: the line before that one.
    previous_line: str | None = None

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def decode(cls, line: str) -> "Preface":
        return cls(**json.loads(line))
