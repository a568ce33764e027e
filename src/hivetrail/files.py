"""Writing and locking files so that a crash leaves nothing half done."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from .terminal import say


def cache_folder() -> Path:
    folder = Path(os.environ.get("HIVETRAIL_CACHE") or platformdirs.user_cache_dir("hivetrail"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which then takes the place of `path` in one step."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield draft
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, holder: str, *, shared: bool = False) -> Iterator[None]:
    """Waits for the lock, and says for whom. The kernel frees it if its holder dies."""
    with path.open("a+") as file:
        mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for {path.read_text() or 'another command'} to finish.")
            fcntl.flock(file, mode)
        file.truncate(0)
        file.write(f"hivetrail {holder} (process {os.getpid()})")
        file.flush()
        yield
