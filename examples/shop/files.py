"""Writes the shop's log, its true figures, and a site with its settings and costs."""

import json
from datetime import date
from pathlib import Path

from . import world
from .traffic import Shop, Truth

FIRST_DAY = date(2025, 3, 1)


def write_shop(folder: Path, lines: int, days: int, seed: int = 1) -> Truth:
    folder.mkdir(parents=True, exist_ok=True)
    shop = Shop(lines // days, days, seed)
    with (folder / "access.log").open("w") as log:
        log.writelines(shop.days(FIRST_DAY, days))
    (folder / "truth.json").write_text(json.dumps(vars(shop.truth), indent=1))
    write_site(folder / "site", shop.truth)
    return shop.truth


def write_site(site: Path, truth: Truth) -> None:
    site.mkdir(parents=True, exist_ok=True)
    if not (site / "hivetrail.yml").exists():
        (site / "hivetrail.yml").write_text(world.SETTINGS)
    costs = "".join(f"{key},{cost:.2f}\n" for key, cost in truth.costs.items())
    (site / "costs.csv").write_text(f"day,source,campaign,cost\n{costs}")
