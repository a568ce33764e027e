"""Text of a file that a person saved, in whatever encoding their program chose."""

from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import HivetrailError

MAX_BYTES = 20 << 20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise HivetrailError(f"{path} is over the limit of {MAX_BYTES >> 20} MB; shorten it.")
    best = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1).best()
    if best is None:
        raise HivetrailError(f"{path} is not text; save it as UTF-8.")
    return str(best)
