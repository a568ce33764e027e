"""Writes the archive that Hive's workers run: the parser, its libraries and their data."""

import importlib.util
import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution, version
from itertools import chain, groupby
from pathlib import Path

from hivetrail_parser import countries

from hivetrail import project
from hivetrail.files import cache_folder, replacing
from hivetrail.terminal import progress

# First 16 bits of the IPv6 space that IANA has given to the registries.
_IPV6_IN_USE = (
    *(0x2001, 0x2003, *range(0x2400, 0x2420), *range(0x2600, 0x2640), *range(0x2800, 0x2810)),
    *(*range(0x2A00, 0x2A20), *range(0x2C00, 0x2C10)),
)
_NOT_NEEDED = (".pyc", ".so", ".pyd", ".pyi", "package-lock.json")


def parser_archive() -> Path:
    path = cache_folder() / project.archive_name()
    if not zipfile.is_zipfile(path):
        with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in _contents():
                # A fixed date makes the same parser the same bytes.
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return path


def _contents() -> Iterator[tuple[str, bytes]]:
    yield "__main__.py", project.TRANSFORM_SCRIPT.read_bytes()
    yield f"hivetrail_parser/{countries.TABLE_NAME}", _country_table()
    for package in ("hivetrail_parser", *project.PARSER_LIBRARIES.values()):
        spec = importlib.util.find_spec(package)
        assert spec is not None and spec.origin is not None
        folder = Path(spec.origin).parent
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not path.name.endswith(_NOT_NEEDED):
                yield str(path.relative_to(folder.parent)), path.read_bytes()
    # maxminddb reads its own version, and the licences go where the code goes.
    for library in (*project.PARSER_LIBRARIES, "iptocc"):
        for entry in distribution(library).files or []:
            is_about = entry.name == "METADATA" or entry.name.startswith(("LICENSE", "COPYING"))
            if is_about and entry.parts[0].endswith(".dist-info"):
                yield str(entry), entry.read_binary()


def _country_table() -> bytes:
    """Where each run of blocks with one country starts, found by asking iptocc about them all."""
    path = cache_folder() / f"countries-{version('iptocc')}.json"
    if not (path.exists() and path.read_bytes().endswith(b"]]")):
        starts, codes = [0], [None]
        prefixes = [*range(224), *_IPV6_IN_USE]
        with progress("Tabulating countries, once", len(prefixes)) as advance:
            for prefix in prefixes:
                found = chain(countries.ask_iptocc(prefix << 16, 1 << 16), [None])
                block = prefix << 16
                for code, run in groupby(found):
                    if starts[-1] == block:  # the end mark of the prefix before
                        del starts[-1], codes[-1]
                    starts.append(block)
                    codes.append(code)
                    block += len(list(run))
                advance(1)
        with replacing(path) as draft:
            draft.write_text(json.dumps([starts, codes], separators=(",", ":")))
    return path.read_bytes()
