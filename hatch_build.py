"""Adds the chart library and the map to the package as it is built, for offline installs."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FOLDER = Path(__file__).parent / "src/hivetrail/dashboard"


class AddCharts(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        packages = runpy.run_path(str(_FOLDER / "packages.py"))
        for name in packages["PINS"]:
            try:
                packages["unpack"](name, _FOLDER / "vendor", timeout=30)
            except OSError as error:
                self.app.display_warning(f"No {name} ({error}); the first report will try again.")
