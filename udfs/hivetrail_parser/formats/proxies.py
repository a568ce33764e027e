"""The text formats of proxies and CDNs, written as nginx would declare them."""

import re

from ..record import Record, Unreadable
from . import nginx

_PROXY_MANAGER = (
    '$status - $method $scheme $host "$request_uri" [Client $remote_addr] [Length $bytes] '
    "[Gzip $ratio] "
)
_ENVOY_START = '[$time_iso8601] "$request" $status $flags '
_ENVOY_END = (
    '$received $bytes $response_ms $upstream_ms "$forwarded_for" "$user_agent" "$request_id" '
    '"$host" "$upstream"'
)
_ISTIO_END = " $cluster $upstream_local $local $remote_addr $more"
_FORMATS = (
    # Nginx Proxy Manager: a proxy host, and any other.
    f"[$time_local] $cache $upstream_status {_PROXY_MANAGER}"
    '[Sent-to $server] "$user_agent" "$referrer"',
    f'[$time_local] {_PROXY_MANAGER}"$user_agent" "$referrer"',
    # Envoy, Istio since 1.9, and Istio before that.
    _ENVOY_START + _ENVOY_END,
    _ENVOY_START + '$details $termination "$failure" ' + _ENVOY_END + _ISTIO_END,
    _ENVOY_START + '"$mixer" "$failure" ' + _ENVOY_END + _ISTIO_END,
    # Alibaba Cloud CDN.
    '[$timestamp] $remote_addr $proxy $response_ms "$referrer" "$request" $status $received '
    '$bytes $cache "$user_agent" "$sent_http_content_type"$more',
)
_READERS = [nginx.compile_format(text) for text in _FORMATS]
# Bunny's CDN logs no method.
_BUNNY = nginx.compile_format(
    "$cache|$status|$timestamp|$bytes|$zone|$remote_addr|$referrer|$url|$edge|$user_agent|"
    "$request_id|$more"
)
_BUNNY_START = re.compile(r"[A-Z-]{1,12}\|\d{3}\|\d{13}\|")


def read(line: str) -> Record:
    if _BUNNY_START.match(line):
        return _BUNNY(line)
    for reader in _READERS if line[:1] == "[" else ():
        try:
            return reader(line)
        except Unreadable as problem:
            if problem.reason != "does_not_fit_log_format":
                raise
    raise Unreadable("unknown_format")
