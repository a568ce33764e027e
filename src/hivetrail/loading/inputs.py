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

from hivetrail_parser.text import clean, decode

from ..errors import HivetrailError
from ..site import Site


@dataclass(frozen=True)
class Input:
    path: Path | None  # None is standard input

    @property
    def name(self) -> str:
        return (self.path and clean(decode(os.fsencode(self.path)))) or "(standard input)"

    @property
    def is_file(self) -> bool:
        return self.path is not None and self.path.is_file()

    @contextmanager
    def opened(self, site: Site) -> Iterator[IO[bytes]]:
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
    for argument in arguments:
        if argument == "-":
            paths[None] = None
            continue
        pattern = os.path.expanduser(argument)
        names = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
        if not names:
            problem = "No file matches" if glob.has_magic(pattern) else "There is no file"
            raise HivetrailError(f"{problem} {argument}; check the name.")
        for path in (Path(os.path.abspath(name)) for name in names):
            paths.update(dict.fromkeys(_walk(path, site) if path.is_dir() else [path]))
    if arguments and not paths:
        raise HivetrailError(f"There are no files in {', '.join(arguments)}; name a log.")
    return [Input(path) for path in paths]


def _walk(folder: Path, site: Site) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.resolve() == site.root:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path, site)
