"""July 2025: awkward bytes and mixed formats keep their columns and their count."""

import gzip

from support import UA, hit

DAY = "2025-07-01"


def raw(number, agent):
    return hit(f"10.7.0.{number}", f"{DAY} 10:00:00", "/a", agent="@").encode().replace(b"@", agent)


AGENTS = [b"a\tb", b"a\rb", b"a\x01b\x02", b"a\xffb", b"\\N", b"\x1b[2J", "茶🍵\u2028".encode()]
WITH_ID = hit(
    "10.7.2.1", "2025-07-09 10:00:00", "/a", more=" 9 0.001 [up] [] 10.0.0.1:80 9 0.001 200 "
).rstrip("\n")
LOGS = {
    "bytes.log": b"\xef\xbb\xbf"
    + b"".join(raw(number, agent) for number, agent in enumerate(AGENTS))
    + raw(20, b"crlf").replace(b"\n", b"\r\n")
    + b"\n# a comment\n\\N\nnot\ta\rline\n"
    + raw(21, b"x" * (1 << 20))
    + raw(22, b"no line end")[:-1],
    "iis.log.gz": gzip.compress(
        b"#Fields: date time c-ip cs-uri-stem sc-status\n2025-07-05 10:00:00 10.7.1.1 /w3c 200\n"
        b"#Fields: date time cs-uri-stem c-ip\n2025-07-05 10:00:00 /changed 10.7.1.2\n"
    ),
    "table.csv": "date,url,ip\n"
    + "20250706,url1,ip1\n" * 12
    + "20250706,url1,ip2\n20250706,url2,ip1\n",
    "caddy.json": '{"ts":1751709600.5,"request":{"remote_ip":"10.7.1.3","method":"GET","host":"example.com",'
    f'"uri":"/json","headers":{{"User-Agent":["{UA}"]}}}},"status":200,"size":1}}\n',
    "redelivered.log": [f"{WITH_ID}{request_id * 32}\n" for request_id in "aba"],
}


def test_no_byte_shifts_a_column(rows):
    found = rows("ods_requests", "line_number user_agent status path", dt=DAY)
    assert {row[2:] for row in found} == {(200, "/a")}
    assert [row[:2] for row in found] == [
        *enumerate(
            ["a\tb", "a\\x0Db", "a\\x01b\\x02", "a\\xffb", "\\N", "\\x1B[2J", "茶🍵\u2028", "crlf"],
            1,
        ),
        (14, "no line end"),
    ]


def test_unreadable_lines_are_kept_with_a_reason(rows):
    assert rows("ods_rejects", "line_number reason") == [
        (11, "unknown_format"),
        (12, "unknown_format"),
        (13, "line_too_long"),
    ]
    assert rows("ods_rejects", "raw_line", reason="unknown_format") == ["\\N", "not\ta\\x0Dline"]
    # Skipped: a blank line, a comment, two W3C headers and a CSV header.
    assert rows("mart_line_audit", "outcome line_count", dt="0000-00-00") == [
        ("rejected", 3),
        ("skipped", 5),
    ]


def test_formats_mix_in_one_site(rows):
    assert rows("pageviews", "ip page", dt="2025-07-05") == [
        ("10.7.1.1", "/w3c"),
        ("10.7.1.2", "/changed"),
        ("10.7.1.3", "/json"),
    ]


def test_dates_alone_give_pv_and_uv_with_no_rate_rule(rows):
    assert rows("mart_pages_daily", "page pv uv", dt="2025-07-06") == [
        ("url1", 13, 2),
        ("url2", 1, 1),
    ]


def test_a_redelivered_request_id_counts_once(rows):
    assert rows("mart_line_audit", "outcome line_count", dt="2025-07-09") == [
        ("background", 1),  # another request, for the same page in the same second
        ("duplicate", 1),
        ("pageview", 1),
    ]
