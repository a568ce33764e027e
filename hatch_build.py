"""Adds Apache ECharts to the package as it is built, so that an offline install has its charts."""

import hashlib
import io
import os
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from jgo.constants import MAVEN_CENTRAL_URL

_FOLDER = Path(__file__).parent / "src/hivetrail/dashboard"


class AddCharts(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if (_FOLDER / "echarts.min.js").exists():
            return
        coordinates, sha256, _ = (_FOLDER / "echarts.txt").read_text().splitlines()[-1].split()
        release = coordinates.rpartition(":")[2]
        repository = os.environ.get("HIVETRAIL_MAVEN_REPOSITORY", MAVEN_CENTRAL_URL).rstrip("/")
        address = f"{repository}/org/webjars/npm/echarts/{release}/echarts-{release}.jar"
        try:
            with urllib.request.urlopen(address, timeout=30) as reply:
                jar = reply.read()
        except OSError:
            self.app.display_warning(
                "ECharts could not be fetched; the first report will try again."
            )
            return
        if hashlib.sha256(jar).hexdigest() != sha256:
            raise ValueError("The checksum of ECharts is wrong.")
        with zipfile.ZipFile(io.BytesIO(jar)) as archive:  # the script starts with its licence
            script = archive.read(
                f"META-INF/resources/webjars/echarts/{release}/dist/echarts.min.js"
            )
        (_FOLDER / "echarts.min.js").write_bytes(script)
