"""Fetches pinned, checksummed files from a Maven repository into the user's cache."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.files import cache_folder
from hivetrail.terminal import progress


@dataclass(frozen=True)
class Artifact:
    coordinates: str  # group:name:version, and perhaps :classifier
    sha256: str
    size: int

    @property
    def place(self) -> str:
        """Its path in a repository, and in the cache."""
        group, name, version, *classifier = self.coordinates.split(":")
        file = "-".join([name, version, *classifier])
        return f"{group.replace('.', '/')}/{name}/{version}/{file}.jar"

    @property
    def path(self) -> Path:
        return cache_folder() / "maven" / self.place

    @property
    def is_cached(self) -> bool:
        if not self.path.exists():
            return False
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def read_pins(path: Path) -> list[Artifact]:
    rows = (line.split() for line in path.read_text().splitlines() if line[:1] not in ("", "#"))
    return [Artifact(coordinates, sha256, int(size)) for coordinates, sha256, size in rows]


def fetch(artifacts: list[Artifact], what: str) -> list[Path]:
    if missing := [artifact for artifact in artifacts if not artifact.is_cached]:
        size = sum(artifact.size for artifact in missing)
        with progress(f"Fetching {what} ({size / 1e6:.0f} MB)", size) as advance:
            pool = ThreadPoolExecutor(4)
            try:
                list(pool.map(lambda a: advance(_download(a, what)), missing))
            finally:
                pool.shutdown(cancel_futures=True)
    return [artifact.path for artifact in artifacts]


def _download(artifact: Artifact, what: str) -> int:
    import pooch
    import requests
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = os.environ.get("HIVETRAIL_MAVEN_REPOSITORY", MAVEN_CENTRAL_URL).rstrip("/")
    pooch.get_logger().setLevel("ERROR")
    try:
        pooch.retrieve(
            f"{repository}/{artifact.place}",
            artifact.sha256,
            artifact.path.name,
            artifact.path.parent,
            downloader=pooch.HTTPDownloader(timeout=30, chunk_size=1 << 18),
        )
    except (requests.RequestException, ValueError) as error:
        # Its text is not shown, because a mirror's address may hold a password.
        is_network = isinstance(error, requests.RequestException)
        raise HivetrailError(
            f"Could not fetch {what} ({artifact.coordinates}): "
            f"{type(error).__name__ if is_network else 'its checksum is wrong'}; check the network,"
            " or set HIVETRAIL_MAVEN_REPOSITORY to a mirror, and run again."
        ) from None
    return artifact.size
