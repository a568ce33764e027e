"""Finds a Java that Hive 4.0 runs on."""

import glob
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache

from hivetrail.errors import HivetrailError

VERSIONS = (17, 21)  # later ones have dropped an API that Hadoop 3.3 needs

_OPENED = (
    *("lang", "lang.reflect", "io", "net", "nio", "text", "time", "util", "util.concurrent"),
    *("util.concurrent.atomic", "util.regex"),
)
OPTIONS = [
    *(f"--add-opens=java.base/java.{package}=ALL-UNNAMED" for package in _OPENED),
    "--add-opens=java.sql/java.sql=ALL-UNNAMED",
    "-Dfile.encoding=UTF-8",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
]
_USUAL_HOMES = (
    "/usr/lib/jvm/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*",
    "~/.sdkman/candidates/java/*",
)


def _candidates() -> Iterator[str]:
    if chosen := os.environ.get("HIVETRAIL_JAVA"):
        yield chosen
        return
    if home := os.environ.get("JAVA_HOME"):
        yield f"{home}/bin/java"
    yield shutil.which("java") or "java"
    for homes in _USUAL_HOMES:
        yield from sorted(glob.glob(os.path.expanduser(f"{homes}/bin/java")))


def _version(java: str) -> int | None:
    try:
        answer = subprocess.run([java, "-version"], capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(r'version "(?:1\.)?(\d+)', answer.stderr)
    return int(found[1]) if found else None


@cache
def find_java() -> str:
    others = set()
    for java in _candidates():
        version = _version(java)
        if version in VERSIONS:
            return java
        others.add(version)
    found = " and ".join(f"Java {version}" for version in sorted(filter(None, others)))
    raise HivetrailError(
        f"Hive needs Java 17 or 21, and {f'only {found}' if found else 'no Java'} was found; "
        "install one (`apt install openjdk-17-jre-headless`, `brew install openjdk@17`) and set "
        "JAVA_HOME, or use --engine duckdb."
    )


def environment() -> dict[str, str]:
    """Java reads file names in the locale's encoding, and cron's locale is ASCII."""
    return os.environ | {"LC_ALL": "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"}
