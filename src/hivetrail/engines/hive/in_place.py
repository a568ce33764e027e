"""Logs that are already on the cluster. They are listed and read, and never touched."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import urlsplit

from hivetrail_parser.chunks import SUFFIX, Preface
from xopen import xopen

from hivetrail.engines.hive.storage import Storage
from hivetrail.errors import HivetrailError
from hivetrail.files import replacing
from hivetrail.ingest.inputs.streams import LogStream
from hivetrail.project import digest
from hivetrail.settings.cluster import Cluster
from hivetrail.site.folder import Site

OPEN_SUFFIX = ".tmp"  # Flume's mark for a file that it has not closed


@dataclass(frozen=True)
class InPlaceFile:
    path: PurePosixPath
    size: int
    storage: Storage
    # Hive would read a file that is not closed only as far as its listed size, and Flume never
    # closes one after a crash. So Hive gets a copy of its whole lines, until it has its final name.
    snapshot: Path | None = None
    lines: None = None  # not known until Hive has read it

    def open(self) -> IO[bytes]:
        return (
            self.snapshot.open("rb") if self.snapshot else self.storage.open(self.path, self.size)
        )

    @property
    def name(self) -> str:
        """What tells the parser whether the file starts with a preface."""
        return str(self.snapshot or self.path)


def list_in_place(site: Site, cluster: Cluster) -> list[InPlaceFile]:
    cluster.check_storage()
    storage, snapshots = Storage(cluster), site.work / "open-files"
    snapshots.mkdir(parents=True, exist_ok=True)
    for _ in range(5):
        try:
            files = [
                _snapshot(storage, path, snapshots)
                if path.suffix == OPEN_SUFFIX
                else InPlaceFile(path, size, storage)
                for path, size in _list(storage, cluster).items()
            ]
        except FileNotFoundError:  # Flume has closed and renamed a file meanwhile
            continue
        for stale in set(snapshots.iterdir()) - {file.snapshot for file in files}:
            stale.unlink()
        return files
    raise HivetrailError("Files in hive.logs keep vanishing as they are read; run again later.")


def _list(storage: Storage, cluster: Cluster) -> dict[PurePosixPath, int]:
    found = {}
    for entry in cluster.logs:
        folder = PurePosixPath(urlsplit(entry).path)
        try:
            sizes = storage.sizes(folder)
        except FileNotFoundError:
            raise HivetrailError(
                f"There is no folder {folder} on the cluster; mend hive.logs."
            ) from None
        for path, size in sorted(sizes.items()):
            is_hidden = any(part[0] in "._" for part in path.relative_to(folder).parts)
            if not (is_hidden or path.name.endswith("_COPYING_") or storage.home in path.parents):
                found[path] = size
    return found


def _snapshot(storage: Storage, path: PurePosixPath, folder: Path) -> InPlaceFile:
    copy = folder / "download"
    with copy.open("wb") as file:
        storage.download(path, file)
    size = copy.stat().st_size
    snapshot = folder / f"{digest([str(path)])}-{size}{SUFFIX}"
    if not snapshot.exists():
        with (
            copy.open("rb") as raw,
            LogStream(raw) as stream,
            replacing(snapshot) as draft,
            xopen(draft, "wb", format="gz", threads=0) as output,
        ):
            output.write(Preface(str(path)).encode())
            # Flume sends a line again if it was cut off.
            output.writelines(block for block in stream.blocks(4 << 20) if block.endswith(b"\n"))
    return InPlaceFile(path, size, storage, snapshot)
