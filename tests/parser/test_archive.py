"""The archive, with nothing else installed, gives the rows that the installed parser gives."""

import json
import random
import subprocess
import sys
from urllib.parse import quote

from parsing import JOB, decode_rows, hive_input, options, parse
from support import hit, real_log

from examples.shop import world
from hivetrail.engines.hive.bundle import parser_archive


def assert_same_rows(data, **settings):
    job = quote(json.dumps(JOB | {"options": vars(options(**settings))}))
    command = [sys.executable, "-I", "-S", parser_archive(), job]
    output = subprocess.run(
        command, input=b"".join(hive_input(data)), capture_output=True, check=True
    )
    rows = decode_rows(output.stdout)
    assert rows == parse(data, **settings)
    return rows


def test_countries_and_agents():
    chance = random.Random(1)
    addresses = ["8.8.8.8", "2a00:1450:4001::1", "10.0.0.1", "255.255.255.255", "::1"]
    addresses += [".".join(str(chance.randrange(256)) for _ in range(4)) for _ in range(3000)]
    addresses += [
        f"{chance.choice(['2001', '2400', '2600', '2a02'])}:{chance.randrange(65536):x}::1"
        for _ in range(1000)
    ]
    data = "".join(
        hit(ip, "2025-07-01 10:00:00", "/", agent=world.browser(chance)) for ip in addresses
    )
    rows = assert_same_rows(data.encode(), timezone="Europe/Berlin")
    assert [row["country"] for row in rows[:5]] == ["US", "IE", None, None, None]


def test_real_agents():
    assert_same_rows(
        real_log("fens/access.log").read_bytes() + real_log("semicomplete/access.log").read_bytes()
    )
