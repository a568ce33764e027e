"""Text of a file that a person saved."""

import json
from pathlib import Path

from hivetrail.errors import HivetrailError

MAX_BYTES = 20 << 20


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16. A legacy code page cannot be told from another, so it is not guessed."""
    if path.stat().st_size > MAX_BYTES:
        raise HivetrailError(f"{path} is over the limit of {MAX_BYTES >> 20} MB; shorten it.")
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise HivetrailError(
            f"Line {line} of {path} is not UTF-8; save the file as UTF-8, which spreadsheets call "
            '"CSV UTF-8".'
        ) from None
