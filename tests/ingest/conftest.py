import pytest
from loading import Loading
from support import FIXED, Sandbox

from hivetrail.ingest.store import chunks


@pytest.fixture
def site(tmp_path):
    box = Sandbox(tmp_path, **FIXED)
    with box.site.created("test"):
        yield Loading(box)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 600)
