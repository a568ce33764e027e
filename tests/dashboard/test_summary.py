"""The weekly summary and the notes, on weeks that are counted by hand."""

import json
import threading
from datetime import date, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller
from support import FIXED, GOOGLEBOT, OWN, free_port, hit, later

from hivetrail.errors import HivetrailError
from hivetrail.settings.notes import read_notes

HOSTILE = "/<!channel>@everyone<img>"


def lines():
    """From Monday 3 March, 10 direct visits a day, of which one orders. In the second week Bing
    sends 6 a day more. The log ends on the morning of Wednesday 19 March."""
    for n in range(17):
        day = date(2025, 3, 3) + timedelta(n)
        yield hit("10.9.0.1", f"{day} 00:05:00", "/", agent=GOOGLEBOT)
        for k in range(16 if 7 <= n < 14 else 10):
            ip, at = f"10.0.{n}.{k}", later(f"{day} 08:00:00", k * 600)
            yield hit(
                ip,
                at,
                "/" if k < 10 else HOSTILE,
                referrer="-" if k < 10 else "https://www.bing.com/",
            )
        yield hit(f"10.0.{n}.0", f"{day} 08:01:00", "POST /order", 302)
        yield hit(f"10.0.{n}.1", f"{day} 08:11:00", "/long-gone", 404)
    yield hit("10.0.9.2", "2025-03-12 08:21:00", "/just-gone", 404, f"{OWN}/")


@pytest.fixture(scope="module")
def box(new_site):
    box = new_site(**FIXED, goals={"order": {"match": "POST /order", "value": 20}}, currency="EUR")
    box.run(box.write("a.log", list(lines())))
    (box.site.root / "notes.csv").write_text(
        "Date;Note\n11.03.2025;Listed on <b>Bing</b>\n1.1.2025;Long ago\n"
    )
    return box


def test_the_last_whole_week_in_words(box):
    assert (
        box.cli("summary").stdout
        == f"""\
example.com: 2025-03-10 to 2025-03-16

112 visitors, up 60.0% from 70.
112 visits, up 60.0% from 70.
112 page views, up 60.0% from 70.
7 conversions, the same as before.
€140.00 in revenue, the same as before.
Changes are against 2025-03-03 to 2025-03-09.

What changed and why
- bing brought more visits: 42, up from 0.
- The page {HOSTILE} had more views: 42, up from 0.

Notes
- 2025-03-11: Listed on <b>Bing</b>

Top pages by views
- /: 70 (0.0%)
- {HOSTILE}: 42 (new)

Top sources by visits
- Direct: 70 (0.0%)
- bing: 42 (new)

New broken links
- /just-gone (linked from {OWN}/): 1

Gaps in the log
- The log covers every day.
"""
    )


def test_other_days_with_gaps(box):
    found = json.loads(box.cli("summary", "--from", "2025-03-17", "--format", "json").stdout)
    assert found["totals"]["visits"] == {
        "value": 30,
        "change": {"now": 30, "before": 42, "amount": -28.6},
    }
    assert [gap["kind"] for gap in found["gaps"]] == ["not_whole", *["no_lines"] * 4]
    assert "The log has no lines on 2025-03-20 to 2025-03-23." in found["text"]


def test_each_week_is_sent_once_by_mail_and_to_a_chat(box):
    mails, posts = [], []

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            mails.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK" if len(mails) > 1 else "451 Try again later"

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    smtp = Controller(Mailbox(), hostname="127.0.0.1", port=free_port())
    smtp.start()
    with HTTPServer(("127.0.0.1", 0), Chat) as chat:
        threading.Thread(target=chat.serve_forever, daemon=True).start()
        mail = f"mailto://127.0.0.1:{smtp.port}?from=stats@example.com&to=ann@example.com"
        urls = {"HIVETRAIL_NOTIFY": f"{mail} mmost://127.0.0.1:{chat.server_port}/hook"}
        box.configure(report_language="zh")
        try:
            for code in (1, 0, 0):
                said = box.cli("summary", "--notify", env=urls, code=code).stderr
        finally:
            box.configure(report_language="en")
            chat.shutdown()
            smtp.stop()
    assert (len(mails), len(posts), "sent before" in said) == (2, 1, True)
    assert mails[1]["Subject"] == "example.com：2025-03-10 至 2025-03-16"
    html = mails[1].get_body(["html"]).get_content()
    assert "112 位访客，比上期的 70 增加 60.0%。" in html and "&lt;img&gt;" in html
    assert "<img" not in html and "<b>" not in html
    assert "112 位访客" in posts[0]["text"] and not {"<", "@"} & set(posts[0]["text"])


def test_a_changed_note_reaches_the_report_without_a_build(box):
    assert "Nothing new" not in box.cli("run").stderr
    assert "Listed on &lt;b&gt;Bing" in box.site.report_file.read_text()
    assert "Nothing new" in box.cli("run").stderr


@pytest.mark.parametrize(
    "content",
    [
        b"day,note\n2025-03-20,Sale, with a banner\n2025-03-20,Mail\n",
        "My notes\r\n\r\nDate\tComment\r\n20/03/2025\tSale, with a banner\r\n\tMail\r\n\t\r\n".encode(
            "utf-16"
        ),
        '\ufeffNote;Day\n"Sale,\nwith a banner";20 March 2025\nMail;20.3.25\n;21.3.25\n'.encode(),
    ],
)
def test_notes_as_people_save_them(tmp_path, content):
    (tmp_path / "notes.csv").write_bytes(content)
    assert read_notes(tmp_path / "notes.csv") == [
        (date(2025, 3, 20), "Sale, with a banner"),
        (date(2025, 3, 20), "Mail"),
    ]


def test_a_day_that_can_be_read_in_two_ways(tmp_path):
    (tmp_path / "notes.csv").write_text("day,note\n01/02/2025,Sale\n")
    with pytest.raises(HivetrailError, match=r"Line 2 .* two ways"):
        read_notes(tmp_path / "notes.csv")
