"""The address at which readers reach the dashboard, which a proxy may put under a path."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from hivetrail.errors import HivetrailError

_URL = re.compile(r"(?i)(https?)://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?((?:/[^/?#;\s\\]+)*)/*")


class BaseUrl(NamedTuple):
    scheme: str
    host: str
    port: str  # with its colon, or empty
    path: str  # decoded, and with no final slash

    @classmethod
    def parse(cls, text: str) -> "BaseUrl":
        if (found := _URL.fullmatch(text.strip())) is None:
            raise HivetrailError("--base-url takes an address such as https://example.com/stats.")
        scheme, host, port, path = found.groups("")
        return cls(scheme.lower(), host.lower().encode("idna").decode(), port, unquote(path))

    def path_of(self, site_name: str = "") -> str:
        return quote(f"{self.path}/{site_name}".rstrip("/") + "/")

    def of(self, site_name: str = "") -> str:
        return f"{self.scheme}://{self.host}{self.port}{self.path_of(site_name)}"
