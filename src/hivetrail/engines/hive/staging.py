"""Puts what a build reads where Hive can read it, and tells dbt where that is."""

import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from hivetrail_parser.chunks import SUFFIX
from hivetrail_parser.files import RawFile
from hivetrail_parser.stream import render
from xopen import xopen

from hivetrail.engines.hive.bundle import parser_archive
from hivetrail.engines.hive.in_place import InPlaceFile
from hivetrail.engines.hive.storage import Storage
from hivetrail.engines.interface import Job
from hivetrail.ingest.parsing import Task, parse_files
from hivetrail.project import archive_name, columns_of, digest
from hivetrail.settings.cluster import Cluster
from hivetrail.site.folder import Site
from hivetrail.site.records import StoredFile
from hivetrail.terminal import progress

FILES_AT_ONCE = 16  # parsed here before they are sent, which bounds the disk that this takes


def stage(
    site: Site, cluster: Cluster, job: Job, in_place: list[InPlaceFile], *, parse_here: bool
) -> dict[str, Any]:
    """Returns dbt's vars."""
    geoip = job.settings.geoip_link() if job.settings.geoip_database else None
    if cluster.storage is None and not parse_here:  # the server reads this machine's disk
        return {
            "raw_files": {f"file://{file.path}": [file.size, file.lines] for file in job.files},
            "parser_archive": str(parser_archive()),
            "geoip_database": geoip and str(geoip),
            "worker_python": cluster.python,
        }
    storage = Storage(cluster.model_copy(update={"storage": cluster.storage or str(site.work)}))
    mirror = Mirror(storage)
    if parse_here:
        variables: dict[str, Any] = {"files_are_parsed": True, "parser_archive": archive_name()}
        variables["raw_files"] = _send_parsed(site, mirror, job, in_place, geoip)
    else:
        variables = {
            "raw_files": _send_raw(mirror, job, in_place),
            "parser_archive": mirror.send(parser_archive(), "parser"),
            "geoip_database": geoip and mirror.send(geoip, "parser"),
            "worker_python": cluster.python,
        }
    mirror.prune()
    return variables


class Mirror:
    """Our folder on the cluster. A name there always stands for the same content."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._wanted: set[PurePosixPath] = set()
        self._held: dict[PurePosixPath, int] = {}
        for part in ("raw", "parsed", "parser"):
            with suppress(FileNotFoundError):
                self._held |= storage.sizes(storage.home / part)

    def held_size(self, name: str) -> int | None:
        self._wanted.add(self.storage.home / name)
        return self._held.get(self.storage.home / name)

    def send(self, source: Path, folder: str) -> str:
        name = f"{folder}/{source.name}"
        path = self.storage.home / name
        if self.held_size(name) != source.stat().st_size:
            self.storage.upload(source.resolve(), path)
            self._held[path] = source.stat().st_size
        return self.storage.location(path)

    def prune(self) -> None:
        for path in self._held.keys() - self._wanted:
            self.storage.remove(path)


def _send_raw(mirror: Mirror, job: Job, in_place: list[InPlaceFile]) -> dict[str, list[int | None]]:
    listed: dict[str, list[int | None]] = {}
    with progress("Sending lines to the cluster", len(job.files)) as advance:
        for file in job.files:
            listed[mirror.send(file.path, f"raw/{file.path.parent.name}")] = [file.size, file.lines]
            advance(1)
    for log in in_place:
        location = (
            mirror.send(log.snapshot, "raw/open")
            if log.snapshot
            else mirror.storage.location(log.path)
        )
        listed[location] = [log.size, None]
    return listed


def _send_parsed(
    site: Site, mirror: Mirror, job: Job, in_place: list[InPlaceFile], geoip: Path | None
) -> dict[str, list[int | None]]:
    """Where TRANSFORM is forbidden, Hive is given what the script would have printed."""
    options = job.settings.parser_options(job.sources).replace(
        geoip_database=geoip and str(geoip), erasures=job.erasures
    )
    version = digest([archive_name(), repr(options), *columns_of("load_batch")])
    files: list[StoredFile | InPlaceFile] = [*job.files, *in_place]
    # Files that came together stay together, so that Hive reads only the new ones.
    names = {
        "/".join(("parsed", version, digest([str(file.path.parent)]), _parsed_name(file))): file
        for file in files
    }
    missing = [name for name in names if mirror.held_size(name) is None]
    site.work.mkdir(exist_ok=True)
    with progress("Parsing lines for the cluster", len(missing)) as advance:
        for start in range(0, len(missing), FILES_AT_ONCE):
            with tempfile.TemporaryDirectory(dir=site.work) as folder:
                tasks = {}
                for name in missing[start : start + FILES_AT_ONCE]:
                    output = Path(folder, PurePosixPath(name).name)
                    with names[name].open() as source, output.with_suffix(".in").open("wb") as copy:
                        shutil.copyfileobj(source, copy)
                    tasks[name] = Task(names[name].name, output.with_suffix(".in"), output)
                parse_files(_write_rows, options, list(tasks.values()))
                for name, task in tasks.items():
                    mirror.send(task.output, name.rpartition("/")[0])
                    advance(1)
    return {
        mirror.storage.location(mirror.storage.home / name): [mirror.held_size(name), file.lines]
        for name, file in names.items()
    }


def _parsed_name(file: StoredFile | InPlaceFile) -> str:
    return digest([file.name, str(file.size)]) + (SUFFIX if file.name.endswith(SUFFIX) else ".gz")


def _write_rows(file: RawFile, blocks: Iterable[bytes], path: Path) -> None:
    with xopen(path, "wb", threads=0) as output:
        for block in blocks:
            output.write(render(file, file.parse(block), list(columns_of("load_batch"))))
