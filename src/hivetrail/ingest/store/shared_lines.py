"""Moves lines that several logs share, so that each stays stored once as logs come and go."""

from collections.abc import Iterable

from hivetrail_parser.chunks import Preface

from hivetrail.errors import HivetrailError
from hivetrail.ingest.inputs.streams import cut_lines
from hivetrail.ingest.store.chunks import ChunkStore, Content
from hivetrail.site.catalog import Catalog
from hivetrail.site.records import Span, cut_spans


def redirect(catalog: Catalog, old: Span, new: Span) -> None:
    """Every log that has the old lines gets the new ones in their place."""
    for log_id, position, span in catalog.holders(old.file):
        first, end = max(span.first, old.first), min(span.end, old.end)
        if first < end:
            spans = cut_spans([new], first - old.first, end - old.first)
            catalog.record("spans", log_id, position + first - span.first, spans)


def release(catalog: Catalog, store: ChunkStore, files: Iterable[str]) -> None:
    """Deletes each chunk that its own log no longer uses whole. Lines that any log still has
    are first written to a new chunk of that log."""
    for file in sorted(set(files)):
        chunk = catalog.chunk(file)
        assert chunk is not None
        own = [held.span for held in catalog.holders(file) if held.log_id == chunk.log_id]
        if _cover(own, chunk.lines):
            continue
        while holders := catalog.holders(file):
            log_id, position, span = holders[0]
            name = catalog.name_of(log_id)
            if file in store.damaged:
                raise HivetrailError(
                    f"{name} shares lines with {catalog.path_of(file)}, which is damaged; load "
                    "the log again first, or unload both together."
                )
            content = store.content(file)
            header, previous = content.header_at(span.first), content.preface.previous_line
            piece = Content(
                Preface(name, position + 1, header, previous),
                cut_lines(content.block, span.first, span.end),
            )
            [moved] = store.write(log_id, [(piece, store.hashes(file)[span.first : span.end])])
            redirect(catalog, span, moved)
        catalog.record("withdraw", file)
        store.damaged.discard(file)


def _cover(spans: list[Span], lines: int) -> bool:
    reached = 0
    for span in sorted(spans):
        reached = max(reached, span.end) if span.first <= reached else reached
    return reached == lines
