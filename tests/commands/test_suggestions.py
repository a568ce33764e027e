"""A site with no goals is told what they could be."""

import json

import pytest
from ruamel.yaml import YAML
from support import FIXED, GOOGLEBOT, OWN, beacon, hit, later

AT = "2025-03-12 10:00:00"


def visit(ip, requests, **fields):
    return [
        hit(ip, later(AT, n * 20), request, referrer=f"{OWN}/" if n else "-", **fields)
        for n, request in enumerate(["/", *requests])
    ]


@pytest.mark.slow
def test_the_lines_can_be_pasted(new_site):
    box = new_site(**FIXED)
    lines = [
        *visit("192.0.2.1", ["POST /contact", "/order-received/1041/", beacon("signup", "/")]),
        *visit("192.0.2.2", ["POST /contact", "/order-received/1042/", "/thanksgiving"]),
        *visit("192.0.2.3", ["POST /contact", "POST /?wc-ajax=checkout", "POST /wp-login.php"]),
        *visit("192.0.2.4", ["POST /heartbeat"] * 9 + ["POST /77", "POST /%22}%0Aengine:%1B"]),
        hit("192.0.2.4", later(AT, 1), "POST /on-load", referrer=f"{OWN}/"),
        *visit("192.0.2.5", ["POST /comment"], agent=GOOGLEBOT),
    ]
    box.run(box.write("access.log", lines))
    found = json.loads(box.cli("status", "--format", "json").stdout)["suggested_goals"]
    assert [(goal["pattern"], goal["visitors"]) for goal in found] == [
        ("POST /contact", 3),
        ("/order-received/*/", 2),
        ("POST /?wc-ajax=checkout*", 1),
        ("event:signup", 1),
    ]
    assert "contact: {match: &#34;POST /contact&#34;}" in box.site.report_file.read_text()

    box.configure(**YAML(typ="safe").load(box.cli("status").stdout.rpartition(".yml:")[2]))
    box.run()
    assert box.query("select goal, conversions from mart_goals_daily order by goal") == [
        ("checkout", 1),
        ("contact", 3),
        ("order_received", 2),
        ("signup", 1),
    ]
    assert "has no goals" not in box.cli("status").stdout
