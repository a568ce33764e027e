"""A small index from a few of each chunk's lines to where they are.

A chunk is marked at its anchors and its edges, and a short one at every line. A short file may have
no anchor, so longer chunks can also be found by the times that they cover.
"""

from functools import cached_property

from hivetrail.ingest.hashes import Hashes, anchors
from hivetrail.site.catalog import Catalog

SHORT_CHUNK_LINES = 200
EDGE_LINES = 2  # the outermost line may be cut short
# A header or a health check may be in thousands of chunks, and says nothing of any.
MOST_PLACES = 16
MOST_CHUNKS_BY_TIME = 32


class Marks:
    def __init__(self, catalog: Catalog) -> None:
        self._db = catalog.db

    @cached_property
    def edges(self) -> set[int]:
        return {mark for (mark,) in self._db.execute("select hash from marks where is_edge")}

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

    def places(self, mark: int) -> list[tuple[str, int]]:
        """The chunk and line of each place with this hash, the newest first."""
        return self._db.execute(
            "select file, line from marks join chunks on id = chunk_id where hash = ?"
            " order by chunk_id desc limit ?",
            [mark, MOST_PLACES],
        ).fetchall()

    def chunks_covering(self, earliest: int, latest: int) -> list[str]:
        rows = self._db.execute(
            "select file from chunks where latest >= ? and earliest <= ? and not is_damaged"
            " order by latest limit ?",
            [earliest, latest, MOST_CHUNKS_BY_TIME],
        )
        return [file for (file,) in rows]
