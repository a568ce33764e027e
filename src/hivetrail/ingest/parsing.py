"""Runs the parser over raw files on every core, for engines that have no TRANSFORM."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from hivetrail_parser.batch import Parser
from hivetrail_parser.chunks import SUFFIX
from hivetrail_parser.files import RawFile
from hivetrail_parser.options import Options

from hivetrail.ingest.inputs.streams import LogStream
from hivetrail.ingest.store.chunks import CHUNK_BYTES

Writer = Callable[[RawFile, Iterable[bytes], Path], None]


class Task(NamedTuple):
    name: str  # what the rows say they came from
    path: Path
    output: Path


BATCH_BYTES = CHUNK_BYTES + (1 << 20)  # a whole chunk, with its preface
WORKER_BYTES = 700 << 20
# Below this many stored bytes, starting processes costs more than it saves.
POOL_THRESHOLD = 3 << 20
MAX_WORKERS = 16
# Or glibc and Arrow would hand each block's memory back, and fault it in again for the next.
_KEEP_FREED_MEMORY = {
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MIMALLOC_PURGE_DELAY": "300",  # milliseconds
}

_parser: Parser


def parse_files(write: Writer, options: Options, tasks: list[Task]) -> int:
    """Returns the number of lines read."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    room = psutil.virtual_memory().available // WORKER_BYTES
    workers = min(cores or 1, room, len(tasks), MAX_WORKERS)
    if workers < 2 or sum(task.path.stat().st_size for task in tasks) < POOL_THRESHOLD:
        parser = Parser(options)
        return sum(_parse_file(parser, write, task) for task in tasks)
    os.environ.update(_KEEP_FREED_MEMORY | os.environ)
    # A forked worker would inherit the site's lock and DuckDB's threads.
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, spawn, _start_worker, (options,)) as pool:
        try:
            # pool.map would cancel its waiting tasks, and Python 3.11 then prints a traceback.
            with _ctrl_c_blocked():
                futures = [pool.submit(_work, write, task) for task in tasks]
            return sum(future.result() for future in futures)
        except BaseException:
            for worker in spawn.active_children():
                worker.kill()
            raise


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Workers that are started within this never see Ctrl-C, not even while they import."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(options: Options) -> None:
    global _parser
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _parser = Parser(options)
    gc.disable()  # rows hold no cycles, and collecting takes a third of the time


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _work(write: Writer, task: Task) -> int:
    return _parse_file(_parser, write, task)


def _parse_file(parser: Parser, write: Writer, task: Task) -> int:
    name, path, output = task
    file = RawFile(parser, name)
    with path.open("rb") as raw, LogStream(raw, is_clipped=name.endswith(SUFFIX)) as stream:
        write(file, (block.removesuffix(b"\n") for block in stream.blocks(BATCH_BYTES)), output)
    return file.lines_read
