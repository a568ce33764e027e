"""A site is one folder: settings, raw lines, warehouse and report."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.files import locked, replacing

FORMAT_VERSION = 2
OLDER_FORMATS = ("1",)  # hivetrail.ingest.store.recovery migrates these
OWN_NAMES = {
    *("FORMAT", "raw", "catalog.sqlite", "catalog.sqlite-journal", "warehouse", "warehouse.duckdb"),
    *("hive", "work", "report.html", "hivetrail.yml", "costs.csv", "sources.csv", "models"),
    *("sent_alerts.json", "notes.csv", "links.json"),
}


@dataclass(frozen=True)
class Site:
    root: Path

    @property
    def name(self) -> str:
        return self.root.name

    @property
    def settings_file(self) -> Path:
        return self.root / "hivetrail.yml"

    @property
    def costs_file(self) -> Path:
        return self.root / "costs.csv"

    @property
    def sources_file(self) -> Path:
        return self.root / "sources.csv"

    @property
    def notes_file(self) -> Path:
        return self.root / "notes.csv"

    @property
    def links_file(self) -> Path:
        return self.root / "links.json"

    @property
    def models(self) -> Path:
        """The site's own dbt models."""
        return self.root / "models"

    def edited_files(self) -> list[Path]:
        """Those that the site's owner writes, and that a build follows."""
        sheets = (self.costs_file, self.sources_file, self.notes_file)
        return [self.settings_file, *sheets, *self.models.glob("**/*")]

    @property
    def catalog_file(self) -> Path:
        return self.root / "catalog.sqlite"

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def work(self) -> Path:
        """dbt's project and logs, and other files that can be deleted between runs."""
        return self.root / "work"

    @property
    def warehouse(self) -> Path:
        """DuckDB's tables."""
        return self.root / "warehouse"

    @property
    def report_file(self) -> Path:
        return self.root / "report.html"

    @property
    def sent_alerts(self) -> Path:
        return self.root / "sent_alerts.json"

    @property
    def _version_file(self) -> Path:
        return self.root / "FORMAT"

    @property
    def exists(self) -> bool:
        return self._version_file.exists()

    def check(self) -> None:
        if not self.exists:
            raise HivetrailError(
                f"There is no site in {self.root}; load a log with `hivetrail run LOG`, "
                "or name another folder with --site."
            )
        version = self._version_file.read_text().strip()
        if version not in (*OLDER_FORMATS, str(FORMAT_VERSION)):
            raise HivetrailError(
                f"The site in {self.root} has format {version[:20]} and this hivetrail reads "
                f"format {FORMAT_VERSION}; upgrade hivetrail to open it."
            )
        if self.root.stat().st_mode & 0o007:  # a copy or a restore has not kept its mode
            with suppress(OSError):
                self.root.chmod(0o700)

    @property
    def is_older_format(self) -> bool:
        return self._version_file.read_text().strip() in OLDER_FORMATS

    def write_format(self) -> None:
        if not self.exists or self.is_older_format:
            with replacing(self._version_file) as draft:
                draft.write_text(f"{FORMAT_VERSION}\n")

    @contextmanager
    def held(self, command: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
        self.check()
        with locked(self.root / ".lock", command, shared=shared, wait=wait):
            yield

    @contextmanager
    def created(self, command: str) -> Iterator[None]:
        """Holds the site, making it if need be. A new site that fails while empty is unmade."""
        if self.exists:
            with self.held(command):
                yield
            return
        if self.root.is_file():
            raise HivetrailError(f"{self.root} is a file; --site takes a folder.")
        was_there = self.root.exists()
        self.root.mkdir(parents=True, exist_ok=True)
        with locked(self.root / ".lock", command):
            if self.exists:  # another run made it while this one waited
                self.check()
                yield
                return
            ours = [self.raw, self.work, self.root / "hive", self.warehouse, self.catalog_file]
            if taken := [path.name for path in ours if path.exists()]:
                raise HivetrailError(
                    f"{self.root} is not a site and already holds {taken[0]}; "
                    "name an empty folder with --site."
                )
            self.root.mkdir(exist_ok=True)
            mode = self.root.stat().st_mode
            self.root.chmod(0o700)
            self.write_format()
            try:
                yield
            except BaseException:
                if not any(self.raw.glob("[0-9]*/*")) and not (self.work / "project").exists():
                    self._unmake(ours, mode if was_there else None)
                raise

    def _unmake(self, ours: list[Path], mode: int | None) -> None:
        for path in (*ours, self._version_file, *self.root.glob(".catalog*"), self.root / ".lock"):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        if mode is not None:
            self.root.chmod(mode)
        elif not any(self.root.iterdir()):
            self.root.rmdir()
