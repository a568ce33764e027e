"""A line is known by a hash of its text, whatever line end, padding or mark it was saved with."""

import codecs
import hashlib
from array import array
from collections.abc import Iterable
from typing import TypeAlias

from xxhash import xxh3_64_digest

Hashes: TypeAlias = "array[int]"  # signed, as SQLite's integers are

# One line in 64, chosen by its hash, is an anchor: any log that has the line chooses it too.
ANCHOR_MASK = 63


def bare_lines(block: bytes) -> list[bytes]:
    if b"\0" in block:
        block = block.replace(b"\0", b"")
    if codecs.BOM_UTF8[:1] in block:  # one byte is far quicker to look for than three
        block = block.replace(codecs.BOM_UTF8, b"")
    lines = block.removesuffix(b"\n").split(b"\n")
    return [line.rstrip(b"\r") for line in lines] if b"\r" in block else lines


def hash_lines(block: bytes) -> Hashes:
    return array("q", b"".join(map(xxh3_64_digest, bare_lines(block))))


def digest_of(data: "bytes | Hashes") -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def spread(count: int, most: int, start: int = 0) -> Iterable[int]:
    """Evenly spaced numbers among `count` that begin at `start`."""
    return range(start, start + count, max(-(-count // most), 1))
