"""A site's copy of the dbt project, with its own seeds and models laid in."""

import csv
import io
import shutil
from dataclasses import dataclass
from pathlib import Path

from hivetrail import project
from hivetrail.settings import sources
from hivetrail.settings.costs import read_costs
from hivetrail.site.folder import Site

Rows = list[list[str | None]]


@dataclass(frozen=True)
class Additions:
    """What a site adds to the project."""

    costs: Rows
    sources: Rows
    models: dict[str, bytes]

    @classmethod
    def read(cls, site: Site) -> "Additions":
        folder = site.models
        models = project.files_under(folder, (".sql", ".yml", ".yaml", ".md"))
        return cls(
            read_costs(site.costs_file),
            sources.read_sources(site.sources_file),
            {str(path.relative_to(folder)): path.read_bytes() for path in models},
        )

    def files(self) -> dict[str, bytes]:
        return {
            "seeds/costs.csv": _csv(("day", "source", "campaign", "cost"), self.costs),
            "seeds/referrer_sources.csv": _csv(sources.COLUMNS, self.sources),
            **{f"models/site/{name}": content for name, content in self.models.items()},
        }


def _csv(header: tuple[str, ...], rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode()


def write_workspace(site: Site, additions: Additions) -> Path:
    """Nothing is written inside the installed package, so dbt runs on a copy."""
    folder = site.work / "project"
    for name in ("macros", "models", "seeds"):
        shutil.rmtree(folder / name, ignore_errors=True)
    ours = {str(p.relative_to(project.ROOT)): p.read_bytes() for p in project.project_files()}
    for name, content in (ours | additions.files()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
