"""Other projects' samples, and the fields that Filebeat expects of them."""

import ipaddress
import json
from urllib.parse import unquote

from parsing import parse
from support import real_log

# These are not HTTP access logs, or need a log_format. Every other sample reads as it is.
UNREADABLE = {"amazon_cloudfront_rtmp.log", "custom_regex_custom_date.log"}


def test_matomo_samples():
    for path in real_log("formats/matomo").glob("*.log"):
        rows = [row for row in parse(path.read_bytes()) if row["outcome"] != "skipped"]
        assert {row["outcome"] for row in rows} == {
            "rejected" if path.name in UNREADABLE else "request"
        }, path.name


def test_a_custom_date_reads_with_its_format():
    setting = '%h %l %u [%{%B - %d, %Y:%H:%M:%S}t] "%r" %>s %b'
    [row] = parse(
        real_log("formats/matomo/custom_regex_custom_date.log").read_bytes(), log_format=setting
    )
    assert (row["requested_at"], row["status"]) == ("2012-02-10 16:42:07", 301)


def test_filebeat_fields():
    compared = 0
    for path in real_log("formats/filebeat").glob("*/*.log"):
        rows = [row for row in parse(path.read_bytes()) if row["outcome"] != "skipped"]
        expected = json.loads(path.with_name(f"{path.name}-expected.json").read_text())
        expected = [entry for entry in expected if "error.message" not in entry]
        for row, entry in zip(rows, expected, strict=True):
            if "](http" in (row["raw_line"] or ""):  # its addresses were turned into Markdown links
                continue
            assert row["requested_at"] == entry["@timestamp"][:19].replace("T", " ")
            assert row["status"] == entry.get("http.response.status_code")
            assert (row["method"] or "") == entry.get("http.request.method", "").upper()
            assert row["bytes"] == entry.get("http.response.body.bytes", 0)
            assert (row["referrer"] or "-") == entry.get("http.request.referrer", "-")
            assert (row["user_agent"] or "-") == entry.get("user_agent.original", "-")
            url = entry.get("url.original") or entry.get("url.path")
            assert row["path"] == (url and unquote(url.partition("?")[0]))
            # Filebeat takes the first public hop, which a visitor can choose, and we take the last.
            if "source.ip" in entry and len(entry.get("nginx.access.remote_ip_list", [])) < 4:
                assert row["ip"] == str(ipaddress.ip_address(entry["source.ip"]))
            compared += 1
    assert compared > 65
