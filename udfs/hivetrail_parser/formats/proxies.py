"""The text formats of proxies and CDNs, written as nginx would declare them."""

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


def read(line: str) -> Record:
    for reader in _READERS if line[:1] == "[" else ():
        try:
            return reader(line)
        except Unreadable as problem:
            if problem.reason != "does_not_fit_log_format":
                raise
    raise Unreadable("unknown_format")
