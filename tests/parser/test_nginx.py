"""A real nginx logs awkward requests in several formats, and the parser gets them back."""

import socket

import pytest
from parsing import parse
from support import running_nginx, wait_for

FORMATS = {
    "main": """log_format main '$remote_addr - $remote_user [$time_local] "$request" '
        '$status $body_bytes_sent "$http_referer" "$http_user_agent" "$http_x_forwarded_for"';""",
    "tabs": r"""log_format tabs '$msec\t$host\t$remote_addr\t$http_x_forwarded_for\t$request_method\t$request_uri'
        '\t$status\t$http_user_agent\t$http_referer\t$cookie_uid\t$request_id\t$request_time';""",
    "json": """log_format json escape=json '{"time_iso8601":"$time_iso8601","remote_addr":"$remote_addr",'
        '"request":"$request","status":$status,"http_referer":"$http_referer",'
        '"http_user_agent":"$http_user_agent","http_x_forwarded_for":"$http_x_forwarded_for"}';""",
}
# Target and agent as sent, then path and agent as stored.
SENT = [
    (b"/plain?a=1", b"Agent/1", "/plain", "Agent/1"),
    ("/café/%E8%8C%B6".encode(), "茶 🍵".encode(), "/café/茶", "茶 🍵"),
    (b'/q"uote\\', b'a" "b\\', '/q"uote\\', 'a" "b\\'),
    (b"/%22%20200%20", b"tab\there \\x41", '/" 200 ', "tab\there \\x41"),
    (b"/\xe9", b"bell\x07 \xff", "/\\xe9", "bell\\x07 \\xff"),
]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    outputs = (f"access_log {folder}/{name}.log {name};" for name in FORMATS)
    head = b"Host: example.com\r\nConnection: close\r\nReferer: https://example.org/?a=b c\r\nX-Forwarded-For: 192.0.2.66, 192.0.2.1"
    requests = [
        b"GET %s HTTP/1.1\r\n%s\r\nUser-Agent: %s\r\n\r\n" % (t, head, a) for t, a, _, _ in SENT
    ]
    with running_nginx(folder, "\n".join([*FORMATS.values(), *outputs])) as (server, port):
        for request in [*requests, b"\x16\x03\x01\x02\x00\r\n"]:
            with socket.create_connection(("127.0.0.1", port), 10) as client:
                client.sendall(request)
                client.shutdown(socket.SHUT_WR)
                client.makefile("rb").read()
        # nginx logs a request after it has answered.
        files = [folder / f"{name}.log" for name in FORMATS]
        wait_for(lambda: all(file.read_bytes().count(b"\n") > len(SENT) for file in files), server)
    return folder


@pytest.mark.parametrize(
    ("name", "is_pasted"), [*((name, True) for name in FORMATS), ("main", False), ("json", False)]
)
def test_round_trip(logs, name, is_pasted):
    *rows, handshake = parse(
        (logs / f"{name}.log").read_bytes(), log_format=FORMATS[name] if is_pasted else "auto"
    )
    # nginx writes its escapes in capitals, and leaves bytes that are not UTF-8 to us in JSON.
    assert [(row["path"].lower(), row["user_agent"].lower()) for row in rows] == [
        (p.lower(), a.lower()) for _, _, p, a in SENT
    ]
    assert {(row["ip"], row["status"], row["referrer"]) for row in rows} == {
        ("192.0.2.1", 200, "https://example.org/?a=b c")
    }
    assert (handshake["kind"], handshake["status"]) == ("no_request", 400)
