"""Writing and locking files so that a crash leaves nothing half done."""

import fcntl
import json
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
import xxhash

from hivetrail.errors import HivetrailError
from hivetrail.terminal import say


def cache_folder() -> Path:
    chosen = os.environ.get("HIVETRAIL_CACHE")
    folder = Path(chosen or platformdirs.user_cache_dir("hivetrail"))
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK):
        return folder.resolve()
    # A service's home is often read-only. The cache holds code, so no one else may write to it.
    private = Path(tempfile.gettempdir(), f"hivetrail-cache-{os.getuid()}")
    with suppress(OSError):
        private.mkdir(0o700, exist_ok=True)
        status = private.lstat()
        if not chosen and (status.st_uid, status.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
            return private.resolve()
    raise HivetrailError(f"{folder} cannot be written; set HIVETRAIL_CACHE to a folder that can.")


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


def write_checked(path: Path, value: Any) -> None:
    """As JSON, under a checksum."""
    text = json.dumps(value).encode()
    with replacing(path) as draft:
        draft.write_bytes(f"{xxhash.xxh3_64_hexdigest(text)}\n".encode() + text)


def read_checked(path: Path) -> Any:
    """What write_checked wrote, or None if the file is missing or damaged."""
    try:
        checksum, _, text = path.read_bytes().partition(b"\n")
    except FileNotFoundError:
        return None
    return json.loads(text) if checksum == xxhash.xxh3_64_hexdigest(text).encode() else None


@contextmanager
def locked(path: Path, holder: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Waits for the lock and names the command that has it, or else raises BlockingIOError.

    The kernel frees the lock if its holder dies.
    """
    with path.open("a+") as file:
        mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            if not wait:
                raise
            say(f"Waiting for {path.read_text() or 'another command'} to finish.")
            fcntl.flock(file, mode)
        file.truncate(0)
        file.write(f"hivetrail {holder} (process {os.getpid()})")
        file.flush()
        yield
