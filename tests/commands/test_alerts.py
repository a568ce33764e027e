"""A year with a weekly rhythm and planted incidents."""

import json
import random
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import FIXED, GOOGLEBOT, hit, later

FIRST = date(2024, 1, 1)
VISITS = {"-": 45, "https://www.google.com/": 40, "https://www.reddit.com/": 15}
# By day of the year: what happens, and a word that the alert must have.
INCIDENTS = {
    22: ("no search", "google"),
    60: ("half the visits", "visits fell"),
    100: ("front page", "reddit"),
    150: ("broken checkout", "/checkout"),
    151: ("broken checkout", "/checkout"),
    200: ("slow", "response time"),
    250: ("crawl", "Googlebot"),
    302: ("no orders", "conversions fell"),
}


def lines_of(number, chance):
    day, incident = FIRST + timedelta(number), INCIDENTS.get(number, [""])[0]
    level = (0.6 if day.weekday() > 4 else 1.15) * chance.gauss(1, 0.06)
    level *= 0.45 if incident == "half the visits" else 1

    def moments(mean):
        count = sum(chance.random() < 0.1 for _ in range(round(mean * 10)))
        return [later(f"{day} 00:00:00", chance.randrange(86000)) for _ in range(count)]

    for referrer, usual in VISITS.items():
        factor = {("no search", 40): 0, ("front page", 15): 8}.get((incident, usual), 1)
        for at in moments(usual * factor * level):
            ip = f"10.{chance.randrange(250)}.{chance.randrange(250)}.1"
            took = chance.lognormvariate(-2, 0.7) * (4 if incident == "slow" else 1)
            yield hit(ip, at, "/", referrer=referrer, more=f" rt={took:.3f}")
            if chance.random() < 0.12 and incident != "no orders":
                yield hit(ip, later(at, 60), "POST /order", 302)
    for at in moments(40 if incident == "broken checkout" else 1):
        yield hit("10.0.0.2", at, "/checkout", 502, agent=GOOGLEBOT)
    for at in moments(400 if incident == "crawl" else chance.uniform(30, 70)):
        yield hit("10.0.0.2", at, "/", agent=GOOGLEBOT)


@pytest.fixture(scope="module")
def year(new_site):
    chance = random.Random(1)
    box = new_site(**FIXED, goals={"order": "POST /order"})
    box.run(box.write("a.log", [line for n in range(366) for line in lines_of(n, chance)]))
    return box


@pytest.mark.slow
def test_every_incident_is_found_with_few_false_alarms(year):
    planted = {str(FIRST + timedelta(number)): word for number, (_, word) in INCIDENTS.items()}
    for day, word in planted.items():
        assert word in year.cli("alerts", "--day", day, code=5).stdout
    raised = {day for (day,) in year.query("select dt from mart_anomalies_daily")}
    assert len(raised - planted.keys()) <= 12
    assert year.cli("alerts", "--day", "2024-01-10").stdout == ""


@pytest.mark.slow
def test_stopped_logs_are_sent_once(year):
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200 if len(received) > 1 else 500)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = {"HIVETRAIL_NOTIFY": f"json://127.0.0.1:{server.server_port}"}
        for code in (1, 5, 5):
            printed = year.cli(
                "alerts", "--notify", "--format", "json", code=code, env=address
            ).stdout
        server.shutdown()
    assert "stopped arriving" in json.loads(printed)[-1]["message"]
    assert ["stopped arriving" in body["message"] for body in received] == [True, True]
