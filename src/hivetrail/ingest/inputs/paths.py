"""Turns the command line's files, folders, globs and `-` into files that can be read twice."""

import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from hivetrail_parser.chunks import SUFFIX
from hivetrail_parser.text import clean, decode

from hivetrail.errors import HivetrailError
from hivetrail.site.folder import OWN_NAMES, Site
from hivetrail.site.journal import ENTRY_NAME


@dataclass(frozen=True)
class Input:
    path: Path | None  # None is standard input
    unpacked: IO[bytes] | None = None  # the content of a file in an archive

    @property
    def name(self) -> str:
        return (self.path and clean(decode(os.fsencode(self.path)))) or "(standard input)"

    @property
    def encoded_path(self) -> bytes | None:
        return os.fsencode(self.path) if self.path else None

    @property
    def is_file(self) -> bool:
        return self.path is not None and os.path.isfile(self.path)

    @contextmanager
    def opened(self, site: Site) -> Iterator[IO[bytes]]:
        if self.unpacked:
            yield self.unpacked
            return
        with ExitStack() as stack:
            source = stack.enter_context(self.path.open("rb")) if self.path else sys.stdin.buffer
            if self.is_file:
                yield source
                return
            copy = stack.enter_context(tempfile.TemporaryFile(dir=site.root))
            shutil.copyfileobj(source, copy)
            yield copy


def find_inputs(arguments: list[str], site: Site) -> list[Input]:
    paths: dict[Path | None, None] = {}
    walked: set[Path] = set()
    for argument in arguments:
        if argument == "-":
            paths[None] = None
            continue
        pattern = os.path.expanduser(argument)
        names = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
        if not names:
            problem = "No file matches" if glob.has_magic(pattern) else "There is no file"
            raise HivetrailError(f"{problem} {argument}; check the name.")
        for name in names:
            paths.update(dict.fromkeys(_walk(Path(os.path.abspath(name)), site, walked)))
    if arguments and not paths:
        raise HivetrailError(
            f"There are no files in {', '.join(arguments)}, other than a site's own; name a log."
        )
    return [Input(path) for path in paths]


def _walk(path: Path, site: Site, walked: set[Path]) -> Iterator[Path]:
    """Links are followed, and no folder is entered twice. What cannot be read is named later."""
    real = Path(os.path.realpath(path))
    if real in walked or _belongs_to_a_site(real, site):
        return
    if not os.path.isdir(path):
        yield path
        return
    walked.add(real)
    try:
        entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
    except PermissionError:
        yield path
        return
    for entry in entries:
        if not _is_special(entry):
            yield from _walk(entry, site, walked)


def _is_special(path: Path) -> bool:
    """A pipe, socket or device is read only if it is named, since reading it may never end."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _belongs_to_a_site(path: Path, site: Site) -> bool:
    """Whether it is one of the own files of any site. A log that lies beside those is not."""
    if path.name.endswith(SUFFIX) or path.name == ENTRY_NAME:
        return True
    if path != Path.cwd() and _is_site(path, site):
        return True
    return any(
        part.name in OWN_NAMES and _is_site(part.parent, site) for part in (path, *path.parents)
    )


def _is_site(folder: Path, site: Site) -> bool:
    has_parts = os.path.isfile(folder / "FORMAT") and os.path.isdir(folder / "raw")
    return has_parts or (folder == site.root and os.path.isdir(folder))
