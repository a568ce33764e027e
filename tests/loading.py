"""Loads files into a site without building its tables."""

import gzip
from contextlib import contextmanager

from hivetrail_parser.batch import Parser
from hivetrail_parser.files import RawFile
from support import hit, later

from hivetrail.build.run import Run
from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.store.recovery import open_catalog
from hivetrail.ingest.unloading import unload_logs


def numbered(count, start=0):
    """One line a second, each for the path of its number."""
    return [
        hit("192.0.2.1", later("2025-03-12 10:00:00", n), f"/{n}")
        for n in range(start, start + count)
    ]


def paths(*numbers):
    return sorted(f"/{n}" for some in numbers for n in some)


class Loading:
    def __init__(self, box):
        self.box = box

    @contextmanager
    def opened(self):
        """As each command opens the site."""
        with open_catalog(self.box.site) as catalog:
            job = Run(self.box.site, catalog, None)
            job.loader.store.check()
            yield job
            catalog.sweep()

    def offer(self, content, name="access.log"):
        return self.load(self.box.write(name, content))

    def load(self, path):
        with self.opened() as job:
            *_, self.outcome = job.loader.load(Input(path))
        return self.outcome.verdict

    def unload(self, *names):
        with self.opened() as job, job.catalog.transaction():
            return unload_logs(job.catalog, job.loader, [str(self.box.logs / n) for n in names])

    def logs(self):
        with self.opened() as job:
            return [(log.name.rpartition("/")[2], log.lines) for log in job.catalog.logs()]

    def parsed(self):
        """The path of each stored request, and the outcome or reason of each other line."""
        with self.opened() as job:
            parser, files = Parser(job.settings.parser_options([])), job.catalog.raw_files()
        found, places = [], []
        for file in files:
            raw = RawFile(parser, str(file.path))
            batch = raw.parse(gzip.decompress(file.path.read_bytes()).removesuffix(b"\n"))
            places += [(raw.source_file, number) for number in batch.line_numbers]
            found += [line.reason or line.outcome for line in batch.unread]
            for group in (group for group in batch.groups if "path" in group.names):
                found += [group.values[code][group.names.index("path")] for code in group.codes]
        assert len(set(places)) == len(places)
        return sorted(found)
