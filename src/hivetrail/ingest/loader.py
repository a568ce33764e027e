"""Decides what a file adds to the stored lines, and which log it is."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import IO

from hivetrail_parser.formats import Formats
from hivetrail_parser.options import Options

from hivetrail.ingest.inputs import file_states
from hivetrail.ingest.inputs.archives import members
from hivetrail.ingest.inputs.format_check import Archive, ErrorLog, FormatCheck, Refused, check_head
from hivetrail.ingest.inputs.incoming_file import IncomingFile
from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.inputs.streams import Damaged
from hivetrail.ingest.overlap.candidates import Candidates
from hivetrail.ingest.overlap.line_facts import LineFacts
from hivetrail.ingest.overlap.rearranged import rearranged_chunks
from hivetrail.ingest.overlap.span_plan import SpanPlan
from hivetrail.ingest.overlap.stretches import Overlaps, Stretch
from hivetrail.ingest.store.chunks import ChunkStore
from hivetrail.ingest.store.removal import Removal
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.site.records import FileState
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
        self._line_facts = LineFacts(self._formats)
        self.store = ChunkStore(catalog, self._line_facts)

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
                IncomingFile(raw, self._site.root, self._removal) as file,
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
        now = file_states.state_of(given.path, raw) if given.path and given.is_file else None
        before = self._catalog.file_states(now.inode) if now else []
        # While lines are lost, every file is read in full, since any may have them.
        for earlier in before if now and not self.store.damaged else []:
            assert now is not None
            if file_states.is_unchanged(earlier, now):
                self._catalog.add_file_state(earlier._replace(path=now.path, changed=now.changed))
                return Outcome(Verdict.KNOWN, known_lines=earlier.lines)
            if outcome := self._resume(given, raw, earlier, now):
                return outcome
        with IncomingFile(raw, self._site.root, self._removal) as file:
            format_check = FormatCheck(self._formats)
            candidates = self._scan(file, format_check)
            stretches = self._stretches(given, file, candidates, before)
            if not stretches:
                format_check.judge()
                if not format_check.readable:
                    raise _NoLines
            own = (
                stretch
                for stretch in stretches
                if stretch.shift >= 0 and self._is_same_source(given, before, stretch, file)
            )
            return self._add(given, file, candidates, stretches, next(own, None), now)

    def _resume(
        self, given: Input, raw: IO[bytes], earlier: FileState, now: FileState
    ) -> Outcome | None:
        """Reads only what a large file has gained."""
        offset = file_states.resume_offset(earlier, now, raw)
        if offset is None or not (position := earlier.resume_position):
            return None
        [last] = self._catalog.spans(earlier.log_id, position - 1, position)
        header = self.store.content(last.file).header_at(last.end)
        with IncomingFile(raw, self._site.root, self._removal, offset, header) as file:
            candidates = self._scan(file, None)
            overlaps = Overlaps(self._catalog, self.store, self._line_facts, file)
            if (own := overlaps.compare(earlier.log_id, position)) is None:
                return None
            others = [
                s for s in self._stretches(given, file, candidates, []) if s.log_id != own.log_id
            ]
            skipped = now._replace(lines=earlier.lines - (offset < earlier.size))
            return self._add(given, file, candidates, [own, *others], own, skipped, offset)

    def _scan(self, file: IncomingFile, format_check: FormatCheck | None) -> Candidates:
        candidates = Candidates(self.store, self._line_facts)
        for block, hashes in file.scan():
            candidates.gather(block, hashes)
            if format_check and not block.first:
                check_head(block.data[:HEAD_BYTES])
            # A line that may still be being written does not count against its file.
            if format_check and not (file.is_open_ended and format_check.readable):
                format_check.sample(block.data, block.header, block.first + 1)
                if block.first and not format_check.readable and not candidates.hits:
                    format_check.judge()
        return candidates

    def _stretches(
        self, given: Input, file: IncomingFile, candidates: Candidates, before: list[FileState]
    ) -> list[Stretch]:
        if not file.lines:
            return []
        at_same_path = self._catalog.latest_log_at(given.encoded_path)
        return Overlaps(self._catalog, self.store, self._line_facts, file).find(
            candidates,
            filter(None, [at_same_path, *(earlier.log_id for earlier in before)]),
            lambda stretch: self._is_same_source(given, before, stretch, file),
        )

    def _is_same_source(
        self, given: Input, before: list[FileState], stretch: Stretch, file: IncomingFile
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
        return has_all_of_it and file_states.was_rotated(
            self._catalog, log_id, if_gone=file.lines == length
        )

    def _add(
        self,
        given: Input,
        file: IncomingFile,
        candidates: Candidates,
        stretches: list[Stretch],
        own: Stretch | None,
        now: FileState | None,
        offset: int = 0,
    ) -> Outcome:
        catalog = self._catalog
        plan = SpanPlan(catalog, self.store, file, stretches)
        self._refuse_rearranged(file, candidates, plan)
        log_id = own.log_id if own else catalog.add_log(given.name, given.path)
        shift = own.shift if own else 0
        plan.store_as(log_id, shift)
        if own and plan.new:
            catalog.touch_log(log_id, given.path)
        lines = file.lines + (now.lines if now else 0)
        if now:
            # Had the file been compressed, clipped or growing, its size would not be the one read.
            is_plain = offset + file.size == now.size
            position = shift + file.lines - file.is_open_ended if is_plain else None
            catalog.add_file_state(
                now._replace(log_id=log_id, lines=lines, resume_position=position)
            )
        known = lines - sum(map(len, plan.new))
        late = file.expired_among(plan.new)
        message = (
            f"{given.name} has {counted(late, 'new line')} for expired days, counted as skipped."
        )
        return Outcome(
            Verdict.LOADED if plan.new else Verdict.KNOWN, message if late else None, known
        )

    def _refuse_rearranged(
        self, file: IncomingFile, candidates: Candidates, plan: SpanPlan
    ) -> None:
        chunks = rearranged_chunks(self.store, self._line_facts, file, candidates, plan)
        logs = sorted({held.log_id for name in chunks for held in self._catalog.holders(name)})
        if logs:
            names = ", ".join(map(self._catalog.name_of, logs[:NAMED_LOGS]))
            names += f" and {len(logs) - NAMED_LOGS:,} more" if logs[NAMED_LOGS:] else ""
            raise Refused(
                f"it has lines of {names}, but sorted, merged, filtered or edited, so they would "
                f"count twice; if this file is the fuller one, run `hivetrail unload "
                f"{' '.join(map(str, logs))}` and load it again, and otherwise leave it out."
            )
