"""Names the stored lines that can no longer be read."""

from hivetrail.ingest.store.chunks import file_state
from hivetrail.site.catalog import Catalog
from hivetrail.terminal import counted

NAMED_CHUNKS = 10


def describe_damage(catalog: Catalog) -> list[str]:
    """A sentence for each chunk that was found damaged, or has since gone or changed in size."""
    damaged = {chunk.file for chunk in catalog.chunks(only_damaged=True)}
    chunks = [
        chunk
        for chunk in catalog.chunks()
        if chunk.file in damaged
        or file_state(catalog.raw / chunk.file).split()[0] != str(chunk.file_size)
    ]
    sentences = [
        f"{catalog.raw / chunk.file} is missing or damaged. It held {counted(chunk.lines, 'line')} "
        f"of {catalog.name_of(chunk.log_id)}, which cannot be parsed again until you load that log "
        f"again or restore the file; to do without them, run `hivetrail unload {chunk.log_id}`."
        for chunk in chunks[:NAMED_CHUNKS]
    ]
    more = len(chunks) - NAMED_CHUNKS
    return sentences + ([f"So are {counted(more, 'more chunk')}."] if more > 0 else [])
