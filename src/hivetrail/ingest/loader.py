"""Decides what a file adds to the stored lines, and which log it is."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import IO

from hivetrail_parser.formats import Formats
from hivetrail_parser.options import Options

from hivetrail.ingest import sightings
from hivetrail.ingest.archives import members
from hivetrail.ingest.blocks import Damaged
from hivetrail.ingest.clues import Clues
from hivetrail.ingest.inputs import Input
from hivetrail.ingest.layout import Layout
from hivetrail.ingest.offered import Offered
from hivetrail.ingest.overlap import Overlaps, Stretch
from hivetrail.ingest.rearranged import rearranged_chunks
from hivetrail.ingest.removal import Removal
from hivetrail.ingest.store import ChunkStore
from hivetrail.ingest.traits import Traits
from hivetrail.ingest.vetting import Archive, ErrorLog, Refused, Vetting, check_head
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.site.records import Sighting
from hivetrail.terminal import counted

HEAD_BYTES = 4096
NAMED_LOGS = 5


class Verdict(Enum):
    LOADED = auto()
    KNOWN = auto()
    EMPTY = auto()
    PASSED_OVER = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: str | None = None
    known_lines: int = 0


class _NoLines(Exception):
    pass


class Loader:
    def __init__(self, site: Site, catalog: Catalog, options: Options) -> None:
        self._site = site
        self._catalog = catalog
        self._formats = Formats(options)
        self._removal = Removal(options, catalog.privacy)
        self._traits = Traits(self._formats)
        self.store = ChunkStore(catalog, self._traits)

    def load(self, given: Input) -> list[Outcome]:
        """Loads all that is new in a file, or nothing of it; and so for each file in an archive."""
        outcomes: list[Outcome] = []
        try:
            with given.opened(self._site) as raw:
                try:
                    with self._catalog.transaction():
                        return [self._load(given, raw)]
                except Archive:
                    if given.unpacked:
                        raise Refused("it is an archive in an archive; unpack it first.") from None
                for member in members(given, raw, self._site.root):
                    outcomes += self.load(member)
                if not outcomes:
                    raise _NoLines
                return outcomes
        except _NoLines:
            return [Outcome(Verdict.EMPTY, f"{given.name} is empty: it has no log lines.")]
        except ErrorLog:
            message = f"{given.name} is an error log, so it is passed over."
            return [Outcome(Verdict.PASSED_OVER, message)]
        except Damaged as error:
            problem = f"it is damaged ({error}); load a repaired copy when you have one."
        except Refused as error:
            problem = str(error)
        except (PermissionError, FileNotFoundError, IsADirectoryError) as error:
            if error.filename != str(given.path):
                raise
            problem = f"it cannot be opened ({error.strerror}); let this user read it."
        return [*outcomes, Outcome(Verdict.REFUSED, f"{given.name} was not loaded: {problem}")]

    def identify(self, given: Input) -> int | None:
        """The stored log that a file is, or has grown from, or else the one that it is part of."""
        try:
            with (
                given.opened(self._site) as raw,
                Offered(raw, self._site.root, self._removal) as file,
            ):
                stretches = self._stretches(given, file, self._scan(file, None), [])
        except Damaged:
            return None

        def likeness(stretch: Stretch) -> tuple[bool, bool, int]:
            is_whole = self._catalog.length_of(stretch.log_id) == stretch.end - stretch.start
            return self._is_same_source(given, [], stretch, file), is_whole, stretch.end

        best = max(
            (s for s in stretches if s.shift >= 0 and not s.is_partial), key=likeness, default=None
        )
        return best.log_id if best else None

    def _load(self, given: Input, raw: IO[bytes]) -> Outcome:
        now = sightings.sight(given.path, raw) if given.path and given.is_file else None
        before = self._catalog.sightings(now.inode) if now else []
        # While lines are lost, every file is read in full, since any may have them.
        for earlier in before if now and not self.store.damaged else []:
            assert now is not None
            if sightings.is_unchanged(earlier, now):
                self._catalog.add_sighting(earlier._replace(path=now.path, changed=now.changed))
                return Outcome(Verdict.KNOWN, known_lines=earlier.lines)
            if outcome := self._resume(given, raw, earlier, now):
                return outcome
        with Offered(raw, self._site.root, self._removal) as file:
            vetting = Vetting(self._formats)
            clues = self._scan(file, vetting)
            stretches = self._stretches(given, file, clues, before)
            if not stretches:
                vetting.judge()
                if not vetting.readable:
                    raise _NoLines
            own = (
                stretch
                for stretch in stretches
                if stretch.shift >= 0 and self._is_same_source(given, before, stretch, file)
            )
            return self._add(given, file, clues, stretches, next(own, None), now)

    def _resume(
        self, given: Input, raw: IO[bytes], earlier: Sighting, now: Sighting
    ) -> Outcome | None:
        """Reads only what a large file has gained."""
        offset = sightings.resume_offset(earlier, now, raw)
        if offset is None or not (position := earlier.resume_position):
            return None
        [last] = self._catalog.spans(earlier.log_id, position - 1, position)
        header = self.store.content(last.file).header_at(last.end)
        with Offered(raw, self._site.root, self._removal, offset, header) as file:
            clues = self._scan(file, None)
            overlaps = Overlaps(self._catalog, self.store, self._traits, file)
            if (own := overlaps.compare(earlier.log_id, position)) is None:
                return None
            others = [s for s in self._stretches(given, file, clues, []) if s.log_id != own.log_id]
            skipped = now._replace(lines=earlier.lines - (offset < earlier.size))
            return self._add(given, file, clues, [own, *others], own, skipped, offset)

    def _scan(self, file: Offered, vetting: Vetting | None) -> Clues:
        clues = Clues(self.store, self._traits)
        for block, hashes in file.scan():
            clues.gather(block, hashes)
            if vetting and not block.first:
                check_head(block.data[:HEAD_BYTES])
            # A line that may still be being written does not count against its file.
            if vetting and not (file.is_open_ended and vetting.readable):
                vetting.sample(block.data, block.header, block.first + 1)
                if block.first and not vetting.readable and not clues.hits:
                    vetting.judge()
        return clues

    def _stretches(
        self, given: Input, file: Offered, clues: Clues, before: list[Sighting]
    ) -> list[Stretch]:
        if not file.lines:
            return []
        at_same_path = self._catalog.latest_log_at(given.encoded_path)
        return Overlaps(self._catalog, self.store, self._traits, file).find(
            clues,
            filter(None, [at_same_path, *(earlier.log_id for earlier in before)]),
            lambda stretch: self._is_same_source(given, before, stretch, file),
        )

    def _is_same_source(
        self, given: Input, before: list[Sighting], stretch: Stretch, file: Offered
    ) -> bool:
        """Whether the file is a later state of the log, and not another file with its lines."""
        log_id, length = stretch.log_id, self._catalog.length_of(stretch.log_id)
        if stretch.is_partial:
            return False
        if self._catalog.path_of_log(log_id) == (given.encoded_path):
            return True
        if any(earlier.log_id == log_id for earlier in before):
            return True
        has_all_of_it = stretch.shift == 0 and file.lines >= length
        return has_all_of_it and sightings.was_rotated(
            self._catalog, log_id, if_gone=file.lines == length
        )

    def _add(
        self,
        given: Input,
        file: Offered,
        clues: Clues,
        stretches: list[Stretch],
        own: Stretch | None,
        now: Sighting | None,
        offset: int = 0,
    ) -> Outcome:
        catalog = self._catalog
        layout = Layout(catalog, self.store, file, stretches)
        self._refuse_rearranged(file, clues, layout)
        log_id = own.log_id if own else catalog.add_log(given.name, given.path)
        shift = own.shift if own else 0
        layout.store_as(log_id, shift)
        if own and layout.new:
            catalog.touch_log(log_id, given.path)
        lines = file.lines + (now.lines if now else 0)
        if now:
            # Had the file been compressed, clipped or growing, its size would not be the one read.
            is_plain = offset + file.size == now.size
            position = shift + file.lines - file.is_open_ended if is_plain else None
            catalog.add_sighting(now._replace(log_id=log_id, lines=lines, resume_position=position))
        known = lines - sum(map(len, layout.new))
        late = file.expired_among(layout.new)
        message = (
            f"{given.name} has {counted(late, 'new line')} for expired days, counted as skipped."
        )
        return Outcome(
            Verdict.LOADED if layout.new else Verdict.KNOWN, message if late else None, known
        )

    def _refuse_rearranged(self, file: Offered, clues: Clues, layout: Layout) -> None:
        chunks = rearranged_chunks(self.store, self._traits, file, clues, layout)
        logs = sorted({held.log_id for name in chunks for held in self._catalog.holders(name)})
        if logs:
            names = ", ".join(map(self._catalog.name_of, logs[:NAMED_LOGS]))
            names += f" and {len(logs) - NAMED_LOGS:,} more" if logs[NAMED_LOGS:] else ""
            raise Refused(
                f"it has lines of {names}, but sorted, merged, filtered or edited, so they would "
                f"count twice; if this file is the fuller one, run `hivetrail unload "
                f"{' '.join(map(str, logs))}` and load it again, and otherwise leave it out."
            )
