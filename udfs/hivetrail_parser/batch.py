"""Parses lines a batch at a time, into columns.

Logs repeat themselves. So a batch holds each distinct time, visitor, target and referrer once,
with a number for each line that points at it, and the work per line is a few dictionary look-ups.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, TypeVar

from . import referrers, targets, visitors
from .clock import Moment
from .erasures import Erasures
from .formats import Formats, LineReader, Unread
from .memo import Memo
from .options import Options
from .record import NO_EXTRA, Unreadable

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Group:
    """Columns that vary together: line i has `values[codes[i]]`, as far as there are names."""

    names: Sequence[str]
    values: list[tuple[Any, ...]]
    codes: list[int]


@dataclass(frozen=True)
class Batch:
    line_numbers: Sequence[int]  # of the readable lines
    groups: list[Group]
    unread: list[Unread]


def _group(names: Sequence[str], keys: Iterable[Key], describe: Callable[[Key], Any]) -> Group:
    numbering: dict[Key, int] = defaultdict(count().__next__)
    codes = list(map(numbering.__getitem__, keys))
    return Group(names, list(map(describe, numbering)), codes)


def _byte_count(size: str | None) -> tuple[int]:
    return (int(size) if size and size != "-" else 0,)


class Parser:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.formats = Formats(options)
        self._clock = self.formats.clock
        self._erasures = Erasures(options) if options.erasures else None
        # Few visitors are in two batches, so it does not pay to remember them.
        self._visitors = visitors.Visitors(options)
        self._target = Memo(targets.Targets(options).describe).__getitem__
        self._referrer = Memo(referrers.Referrers(options).describe).__getitem__

    def parse(
        self,
        reader: LineReader,
        lines: list[str],
        numbers: Sequence[int],
        *,
        is_stored: bool = False,
    ) -> Batch:
        """Gives every line exactly one outcome. `reader` remembers its file's header."""
        header = reader.header
        if self._erasures and not is_stored:
            return self._columns(*self._without_erased(self._erasures, reader, lines, numbers))
        try:
            return self._columns(*reader.read_fast(lines, numbers))
        except Unreadable:  # times were left unchecked, and one was 31 February
            reader.header = header
            return self._columns(*reader.read_fast(lines, numbers, checks_times=True))

    def _without_erased(
        self, erasures: Erasures, reader: LineReader, lines: list[str], numbers: Sequence[int]
    ) -> tuple[list[Any], Sequence[int], list[Unread]]:
        """For a log that is read in place. A stored one has had these lines taken out."""
        header, texts = reader.header, dict(zip(numbers, lines, strict=True))
        records, read, unread = reader.read(lines, numbers)
        moments = [self._clock.read(record.time)[2] for record in records]
        gone = {
            u.line_number
            for u in unread
            if u.reason and erasures.are_named_in(texts[u.line_number])
        }
        gone |= {n for n, r, at in zip(read, records, moments) if erasures.sent(r, at)}
        texts |= {n: erasures.without_addresses(texts[n], at) for n, at in zip(read, moments)}
        if list(texts.values()) != lines:
            reader.header = header
            records, read, unread = reader.read(list(texts.values()), numbers)
        unread = [line for line in unread if line.line_number not in gone]
        return (
            [record for number, record in zip(read, records) if number not in gone],
            [number for number in read if number not in gone],
            unread + [Unread(number, "erased", None, None) for number in sorted(gone)],
        )

    def _columns(self, records: list[Any], numbers: Sequence[int], unread: list[Unread]) -> Batch:
        if not records:
            return Batch([], [], unread)
        clients, users, times, requests, statuses, sizes, referred, agents, extras = zip(
            *records, strict=True
        )
        groups = [
            _group(Moment._fields, times, self._clock.read),
            _group(["bytes"], sizes, _byte_count),
        ]
        absent: Any = repeat(None)
        hosts = types = purposes = cookies = absent
        if any(extras):
            hosts, types, purposes, headers, ids, durations = zip(
                *(extra or NO_EXTRA for extra in extras), strict=True
            )
            cookies = map(self._visitors.cookie_value, headers)
            groups.append(_group(["request_id"], ids, lambda value: (value,)))
            groups.append(_group(["response_ms"], durations, lambda value: (value,)))
        who = _group(
            visitors.COLUMNS, zip(clients, users, agents, cookies), self._visitors.describe
        )
        what = _group(
            targets.COLUMNS, zip(requests, statuses, hosts, types, purposes), self._target
        )
        if self._options.exclude_ips:
            what = _exclude_addresses(what, who)
        referring = _group(referrers.COLUMNS, referred, self._referrer)
        return Batch(
            numbers, [*groups, who, what, referring, self._self_referred(what, referring)], unread
        )

    def _self_referred(self, what: Group, referring: Group) -> Group:
        """Marks pages whose referrer is the same path with a different query."""

        def holds(target: tuple[Any, ...], referrer: tuple[Any, ...]) -> bool:
            return target[targets.QUERY] != referrer[referrers.QUERY] and (
                referrer[referrers.CHANNEL] == "internal"
                or referrer[referrers.HOST] == target[targets.HOST]
                or (not self._options.hosts and referrer[referrers.CHANNEL] == "referral")
            )

        pages = [target[targets.PATH] if target[targets.PAGE] else "" for target in what.values]
        paths = [referrer[referrers.PATH] for referrer in referring.values]
        codes = [
            1 if pages[a] == paths[b] and holds(what.values[a], referring.values[b]) else 0
            for a, b in zip(what.codes, referring.codes, strict=True)
        ]
        return Group(["is_self_referred"], [(False,), (True,)], codes)


def _exclude_addresses(what: Group, who: Group) -> Group:
    def describe(key: tuple[int, bool]) -> tuple[Any, ...]:
        target = list(what.values[key[0]])
        if key[1] and target[targets.KIND] != "no_request":
            target[targets.KIND], target[targets.PAGE] = "excluded", None
        return tuple(target)

    excluded = (who.values[code][-1] for code in who.codes)
    return _group(what.names, zip(what.codes, excluded, strict=True), describe)
