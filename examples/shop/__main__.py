import argparse
from pathlib import Path

from .files import write_shop

parser = argparse.ArgumentParser("python -m examples.shop", description="Generates shop traffic.")
parser.add_argument("folder", type=Path, help="gets access.log, truth.json and site/")
parser.add_argument("--lines", type=int, default=120_000)
parser.add_argument("--days", type=int, default=60)
parser.add_argument("--seed", type=int, default=1)
given = parser.parse_args()
truth = write_shop(given.folder, given.lines, given.days, given.seed)
print(
    f"Generated {truth.lines:,} lines in {given.folder / 'access.log'}: "
    f"{truth.pageviews:,} page views, {truth.visitors:,} visitors, {truth.visits:,} visits."
)
