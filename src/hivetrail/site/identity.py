"""A random secret that tells a site from every other, and stays with its lines."""

import secrets
from contextlib import suppress

from hivetrail.files import replacing
from hivetrail.project import digest
from hivetrail.site.folder import Site


def _secret(site: Site) -> str:
    path = site.raw / "_secret"  # Hive passes over names that start with _
    with suppress(FileNotFoundError):
        if secret := path.read_text():
            return secret
    site.raw.mkdir(exist_ok=True)
    with replacing(path) as draft:
        draft.write_text(secrets.token_hex(16))
    return path.read_text()


def site_id(site: Site) -> str:
    """An id that does not give the secret away, and so may be shown to others."""
    return digest(["site", _secret(site)])


def address_salt(site: Site) -> str:
    """For the hashes that stand for addresses on expired days."""
    return digest(["addresses", _secret(site)])
