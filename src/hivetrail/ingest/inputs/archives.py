"""The logs inside a zip or tar archive, as hosting panels hand them out."""

import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import IO

from hivetrail.ingest.inputs.format_check import Refused
from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.inputs.streams import Damaged, decompressed


def members(archive: Input, raw: IO[bytes], scratch: Path) -> Iterator[Input]:
    """Each is copied to a nameless temporary file, so no name in the archive becomes a path."""
    entries = _entries(raw)
    while True:
        with tempfile.TemporaryFile(dir=scratch) as copy:
            name = _copy_next(entries, copy)
            if name is None:
                return
            parts = [part for part in PurePosixPath(name).parts if part not in ("/", "..")]
            if not any(part.startswith((".", "__MACOSX")) for part in parts):
                yield Input(Path(archive.path or archive.name, *parts), copy)


def _copy_next(entries: Iterator[tuple[str, IO[bytes]]], copy: IO[bytes]) -> str | None:
    try:
        for name, source in entries:
            shutil.copyfileobj(source, copy)
            copy.flush()
            return name
    except Refused:
        raise
    except Exception as error:  # each kind of archive, and each codec, has errors of its own
        raise Damaged(str(error) or type(error).__name__) from None
    return None


def _entries(raw: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    raw.seek(0)
    if raw.read(2) == b"PK":
        with zipfile.ZipFile(raw) as archive:
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise Refused("it is a spreadsheet or another document; save it as CSV.")
            yield from ((e.filename, archive.open(e)) for e in archive.infolist() if not e.is_dir())
        return
    raw.seek(0)
    with closing(decompressed(raw)) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
        for entry in tar:
            if entry.isfile() and (source := tar.extractfile(entry)):
                yield entry.name, source
