"""What the browser tests share."""

import json
from contextlib import contextmanager

import psutil
import requests

ATTACK = "</script><img src=x onerror=window.hacked=1>{{7*7}}"


def headline(page):
    tiles = page.locator("[data-figure]").all()
    return {
        tile.get_attribute("data-figure"): json.loads(tile.get_attribute("data-value") or "null")
        for tile in tiles
    }


def labels(card):
    return card.locator("tbody tr:visible th").all_inner_texts()


@contextmanager
def serving(box, *options, **more):
    """Yields the address that `serve` prints."""
    with box.command("serve", "--port", "0", "--no-browser", *options, **more) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            sockets = psutil.Process(process.pid).net_connections()
            assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
            yield address
        finally:
            process.terminate()
        assert "Traceback" not in process.communicate()[1]


def figures(address, query=""):
    answer = requests.get(f"{address.replace('/?', '/figures.json?')}&{query}")
    assert answer.status_code == 200, answer.text
    return answer.json()
