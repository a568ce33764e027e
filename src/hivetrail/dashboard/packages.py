"""Unpacks the chart library and the world map from their pinned npm packages.

hatch_build.py runs this file by itself, so it imports nothing of hivetrail's.
"""

import hashlib
import io
import os
import tarfile
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from packageurl.contrib.purl2url import get_download_url

CHARTS, MAP = "echarts-6.1.0.js", "jsvectormap-1.7.0.js"
# Each package's SHA-256, and the files that are taken from it. ECharts starts with its licence.
PINS = {
    CHARTS: (
        "681aff88cc1038c3fa941a3a53d1b177a52250b05335efc607d6105ae13be481",
        ["dist/echarts.min.js"],
    ),
    MAP: (
        "111f6d1f8c8a590639a375db48b1eea17bc473fc3f7de2bfff2ca719459685db",
        ["LICENSE", "dist/maps/world.js"],
    ),
}


def unpack(name: str, folder: Path, timeout: float) -> None:
    """Raises OSError if the package cannot be fetched, or is not the pinned one."""
    if (folder / name).exists():
        return
    (sha256, members), package = PINS[name], "@".join(name.removesuffix(".js").rsplit("-", 1))
    address = get_download_url(f"pkg:npm/{package}")  # type: ignore[no-untyped-call]
    if mirror := os.environ.get("NPM_CONFIG_REGISTRY"):
        address = mirror.rstrip("/") + urlsplit(address).path
    with urllib.request.urlopen(address, timeout=timeout) as reply:
        content = reply.read()
    if hashlib.sha256(content).hexdigest() != sha256:
        raise OSError(f"the checksum of {package} is wrong")
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        files = [archive.extractfile(f"package/{member}") for member in members]
        text = b"\n".join(file.read() for file in files if file)
    folder.mkdir(exist_ok=True)
    draft = folder / f".{name}.{os.getpid()}"
    draft.write_bytes(text)
    draft.replace(folder / name)
