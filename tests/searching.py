"""Looks for text in every byte that a site or a warehouse holds."""

import gzip
import re
import zipfile
from pathlib import Path

from pyarrow import parquet


def hive_folder(query):
    """Where the schema's tables are."""
    [location] = (r[1] for r in query("describe formatted visits") if r[0].startswith("Location"))
    return Path(location.strip().removeprefix("file:")).parent


def hive_folders(query):
    """With that of the internal tables."""
    folder = hive_folder(query)
    internal = folder.with_stem(f"{folder.stem}_internal")
    assert internal.exists()
    return [folder, internal]


def text_under(*roots):
    """With compressed files opened."""
    parts = []
    for path in (path for root in roots for path in root.rglob("*") if path.is_file()):
        data = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                data = b"\n".join(map(archive.read, archive.namelist()))
        if data[:4] == b"PAR1":
            data += str(parquet.ParquetFile(path).read().to_pylist()).encode()
        parts.append(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)
    return b"\n".join(parts).decode("utf-8", "replace")


def every_byte(box):
    return text_under(box.site.root, *(hive_folders(box.query) if box.engine == "hive" else []))


def addresses_in(text):
    return set(re.findall(r"\d+(?:\.\d+){3}", text))
