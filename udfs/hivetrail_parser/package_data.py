"""Reads a package's data file, from a folder or from the zip archive."""

import importlib.util
import os


def package_data(package: str, name: str) -> bytes:
    # pkgutil.get_data would import the package, and crawleruseragents fails in a zip.
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    data: bytes = spec.loader.get_data(os.path.join(os.path.dirname(spec.origin), name))  # type: ignore[union-attr]
    return data
