"""A small index from the hashes of a few of each chunk's lines to their places.

It has each chunk's first and last lines, its anchors (one line in 64, chosen by its hash), and
every line of a short chunk. A short file may have no anchor, so longer chunks can also be found by
the times that they cover. In the catalog this is the table `marks`.
"""

from functools import cached_property

from hivetrail.ingest.store.line_hashes import Hashes, anchors
from hivetrail.site.catalog import Catalog

SHORT_CHUNK_LINES = 200
EDGE_LINES = 2  # the outermost line may be cut short
# A header or a health check may be in thousands of chunks, and so identifies none.
MOST_PLACES = 16
MOST_CHUNKS_BY_TIME = 32


class LineIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._db = catalog.db

    @cached_property
    def edges(self) -> set[int]:
        return {
            line_hash for (line_hash,) in self._db.execute("select hash from marks where is_edge")
        }

    def add(self, file: str, hashes: Hashes, seconds: list[int]) -> None:
        """`seconds` holds the times of some of the chunk's lines."""
        (chunk_id,) = self._db.execute("select id from chunks where file = ?", [file]).fetchone()
        is_short = len(hashes) <= SHORT_CHUNK_LINES
        lines = range(len(hashes))
        edges = {*lines[:EDGE_LINES], *lines[-EDGE_LINES:]}
        inner = {hashes[line]: line for line in (lines if is_short else anchors(hashes))}.values()
        self._db.executemany(
            "replace into marks values (?, ?, ?, ?)",
            [(hashes[line], chunk_id, line, line in edges) for line in {*inner, *edges}],
        )
        if seconds and not is_short:
            self._db.execute(
                "update chunks set earliest = ?, latest = ? where id = ?",
                [min(seconds), max(seconds), chunk_id],
            )
        self.edges.update(hashes[line] for line in edges)

    def places(self, line_hash: int) -> list[tuple[str, int]]:
        """The chunk and line of each place with this hash, the newest first."""
        return self._db.execute(
            "select file, line from marks join chunks on id = chunk_id where hash = ?"
            " order by chunk_id desc limit ?",
            [line_hash, MOST_PLACES],
        ).fetchall()

    def chunks_covering(self, earliest: int, latest: int) -> list[str]:
        rows = self._db.execute(
            "select file from chunks where latest >= ? and earliest <= ? and not is_damaged"
            " order by latest limit ?",
            [earliest, latest, MOST_CHUNKS_BY_TIME],
        )
        return [file for (file,) in rows]
