"""What the browser tests share."""

import json

ATTACK = "</script><img src=x onerror=window.hacked=1>{{7*7}}"


def headline(page):
    tiles = page.locator("[data-figure]").all()
    return {
        tile.get_attribute("data-figure"): json.loads(tile.get_attribute("data-value") or "null")
        for tile in tiles
    }


def labels(card):
    return card.locator("tbody tr:visible th").all_inner_texts()
