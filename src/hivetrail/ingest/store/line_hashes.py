"""Hashes lines, ignoring their line ends, NUL padding and any byte-order mark."""

import codecs
import hashlib
import re
import sys
from array import array
from collections.abc import Iterable
from typing import TypeAlias

from hivetrail_parser.chunks import ERASED, EXPIRED
from xxhash import xxh3_64_digest

Hashes: TypeAlias = "array[int]"  # signed, as SQLite's integers are

# One line in 64, chosen by its hash, is an anchor: any log that has the line chooses it too.
ANCHOR_MASK = 63
_ANCHOR_BYTE = re.compile(b"[%s]" % bytes(n for n in range(256) if not n & ANCHOR_MASK))
_PIECE_BYTES = 64 << 10
_REMOVED = re.compile(f"(?:{ERASED}|{EXPIRED})([0-9a-f]{{16}})".encode())


def bare_lines(block: bytes) -> list[bytes]:
    if b"\0" in block:
        block = block.replace(b"\0", b"")
    if codecs.BOM_UTF8[:1] in block:  # one byte is far quicker to look for than three
        block = block.replace(codecs.BOM_UTF8, b"")
    lines = block.removesuffix(b"\n").split(b"\n")
    return [line.rstrip(b"\r") for line in lines] if b"\r" in block else lines


def hash_lines(block: bytes) -> Hashes:
    hash_of = _hash if b"#" in block and b"#e" in block else xxh3_64_digest
    hashes, start = array("q"), 0
    while start < len(block) or not hashes:  # in pieces that stay in the processor's cache
        end = block.find(b"\n", start + _PIECE_BYTES) + 1 or len(block)
        hashes.frombytes(b"".join(map(hash_of, bare_lines(block[start:end]))))
        start = end
    return hashes


def anchors(hashes: Hashes) -> list[int]:
    """The numbers of the lines that are anchors."""
    low_bytes = hashes.tobytes()[0 if sys.byteorder == "little" else 7 :: 8]
    return [found.start() for found in _ANCHOR_BYTE.finditer(low_bytes)]


def is_removed(line: bytes) -> bool:
    return _REMOVED.match(line) is not None


def _hash(line: bytes) -> bytes:
    removed = _REMOVED.match(line)
    return bytes.fromhex(removed[1].decode()) if removed else xxh3_64_digest(line)


def digest_of(data: "bytes | Hashes") -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def spread(count: int, most: int, start: int = 0) -> Iterable[int]:
    """Evenly spaced numbers among `count` that begin at `start`."""
    return range(start, start + count, max(-(-count // most), 1))
