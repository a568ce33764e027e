"""September to November 2025: programs that pose as browsers, and people who look like them."""

import pytest
from support import OWN, UA, hit, walk

SETTINGS = {"exclude_agents": ["ourtester"], "exclude_referrers": ["spam.example"]}
GOOGLE = "https://www.google.com/"
OLD = UA.replace("Chrome/120", "Chrome/60")
LYNX = "Lynx/2.9.0 libwww-FM/2.14 SSL-MM/1.4.1"


def person(ip, day, assets=("/a.css", "/a.png"), **fields):
    at = f"{day} 10:00:00"
    agent = fields.get("agent", UA)
    fetched = [hit(ip, at, asset, referrer=f"{OWN}/read", agent=agent) for asset in assets]
    return [hit(ip, at, "/read", **fields), *fetched]


def crowd(day, fetching, bare=0):
    """People from a search engine, of whom some fetch no assets."""
    network = f"10.{day[5:7].lstrip('0')}.{100 + int(day[8:])}"
    return [
        line
        for n in range(fetching + bare)
        for line in person(
            f"{network}.{n}", day, ("/a.css", "/a.png")[: 2 * (n < fetching)], referrer=GOOGLE
        )
    ]


def in_http_1_0(lines):
    return [line.replace("HTTP/1.1", "HTTP/1.0") for line in lines]


SHOWN, HIDDEN = "2025-10-01", "2025-11-20"  # a day whose log shows assets, and one behind a CDN
AT = f"{HIDDEN} 10:00:00"
# For each address: its lines, and the rule that catches it on their last day.
CASES = {
    "10.9.0.1": (person("10.9.0.1", SHOWN, ()), "no_assets"),
    "10.9.0.2": (person("10.9.0.2", "2025-09-01") + person("10.9.0.2", SHOWN, ()), None),
    "10.9.0.3": (person("10.9.0.3", "2025-08-31") + person("10.9.0.3", SHOWN, ()), "no_assets"),
    "10.9.0.4": (person("10.9.0.4", SHOWN, (), agent=LYNX), None),
    "10.9.0.5": (person("10.9.0.5", SHOWN, ["/a.css"], agent=OLD), "no_assets"),
    "10.9.0.6": (person("10.9.0.6", SHOWN, agent=OLD), None),
    "10.9.0.7": ([hit("10.9.0.7", f"{SHOWN} 10:00:00", "/plain", referrer=GOOGLE)], None),
    "10.9.0.8": ([hit("10.9.0.8", f"{SHOWN} 11:00:00", "/plain", referrer=GOOGLE)], None),
    "10.9.0.9": ([hit("10.9.0.9", f"{SHOWN} 23:59:59", "/read")], None),
    "10.9.1.1": (person("10.9.1.1", HIDDEN, ()), None),
    "10.9.1.2": (in_http_1_0(person("10.9.1.2", HIDDEN, ())), "disguise"),
    "10.9.1.3": (person("10.9.1.3", HIDDEN, (), agent=OLD), None),
    "10.9.1.4": (person("10.9.1.4", HIDDEN, (), agent=OLD, referrer=f"{OWN}/read"), "disguise"),
    "10.9.1.5": (walk("10.9.1.5", AT, ["/status"] * 12, every=300), "beat"),
    "10.9.1.6": (walk("10.9.1.6", AT, [f"/p{n}" for n in range(30)], every=15), "beat"),
    "10.9.1.7": (walk("10.9.1.7", AT, ["/", "/.git/config"]), "probe"),
    "10.9.1.8": (person("10.9.1.8", HIDDEN, referrer="http://www.spam.example/"), "referrer"),
    "10.9.1.9": (person("10.9.1.9", HIDDEN, agent=f"{UA} OurTester"), "agent"),
    "10.9.1.10": (
        person("10.9.1.10", HIDDEN, ())
        + [hit("10.9.1.10", AT, f"/apple-touch-icon-{n}.png", 404) for n in range(12)],
        None,
    ),
    "crawl-1.googlebot.com": (person("crawl-1.googlebot.com", HIDDEN), "agent"),
}
LOGS = {
    "disguises.log": [
        *crowd(SHOWN, 25),
        *crowd(HIDDEN, 25, bare=40),
        *(line for lines, _ in CASES.values() for line in lines),
    ]
}


@pytest.mark.parametrize("ip", CASES)
def test_who_is_a_bot(rows, ip):
    day, visitor = rows("int_visitor_days", "dt visitor_id", ip=ip)[-1]
    rule = CASES[ip][1]
    assert rows("bot_days", "bot_rule", dt=day, visitor_id=visitor) == ([rule] if rule else [])
    assert len(rows("visits", "visit_id", dt=day, ip=ip)) == (0 if rule else 1)


def test_the_crowds_are_people(rows):
    assert (
        len(rows("visits", "ip", ip=lambda ip: ip.startswith(("10.10.101.", "10.11.120.")))) == 90
    )
