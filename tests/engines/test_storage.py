"""WebHDFS that answers badly, played by a server on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import PurePosixPath

import pytest

from hivetrail.engines.hive import storage
from hivetrail.errors import HivetrailError
from hivetrail.settings.cluster import Cluster


@pytest.fixture
def files(monkeypatch):
    monkeypatch.setattr(storage, "TIMEOUT_SECONDS", 0.5)
    finished = threading.Event()

    class DataNode(BaseHTTPRequestHandler):
        def do_GET(self):
            if "silent" in self.path:
                finished.wait()
                return
            self.send_response(403 if "error" in self.path else 200)
            self.end_headers()
            self.wfile.write(b"12345")

    with HTTPServer(("127.0.0.1", 0), DataNode) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"webhdfs://127.0.0.1:{server.server_port}/apps"
        yield storage.Storage(Cluster(host="127.0.0.1", storage=url))
        finished.set()
        server.shutdown()


def test_a_whole_file_is_read(files):
    with files.open(PurePosixPath("/a.log"), 5) as copy:
        assert copy.read() == b"12345"


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [("/error", 5, "403"), ("/short", 9, "9 bytes, but 5 came"), ("/silent", 5, "timed out")],
)
def test_nothing_else_passes_for_a_file(files, name, size, message):
    with pytest.raises(HivetrailError, match=message):
        files.open(PurePosixPath(name), size)


@pytest.mark.parametrize(("scheme", "tls"), [("swebhdfs", False), ("webhdfs", True)])
def test_tls_is_not_given_up_for_a_plain_server(files, scheme, tls):
    url = files._url.replace("webhdfs", scheme)
    secure = storage.Storage(Cluster(host="127.0.0.1", storage=url, tls=tls))
    assert secure.location(PurePosixPath("/a")) == "hdfs:///a"
    with pytest.raises(HivetrailError, match="HTTPS"):
        secure.open(PurePosixPath("/a.log"), 5)
