"""What the report leaves out of strangers' text, because it is made to be passed around."""

import ipaddress
import re

from hivetrail.terminal import inert

SHOWN_LENGTH = 160

_IPV4 = re.compile(r"(?<!\d)(\d{1,3}\.\d{1,3})\.\d{1,3}\.\d{1,3}(?!\d)")
_MAYBE_IPV6 = re.compile(r"[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){2,7}")
_USER = re.compile(r"(?<=//)[^/]*@")
_SESSION = re.compile(r";[\w-]+=.*")


def _mask_ipv6(found: re.Match[str]) -> str:
    try:
        address = ipaddress.IPv6Address(found[0])
    except ValueError:
        return found[0]
    # C++ and Perl write :: too, but have no digits on both sides of it.
    return f"{address.exploded[:9]}:x" if re.search(r"\d.*:.*\w", found[0]) else found[0]


def masked(text: str) -> str:
    """Without full addresses or anything invisible, and of bounded length."""
    text = _MAYBE_IPV6.sub(_mask_ipv6, _IPV4.sub(r"\1.x.x", inert(text[: SHOWN_LENGTH * 2])))
    return text if len(text) <= SHOWN_LENGTH else f"{text[: SHOWN_LENGTH - 1]}…"


def bare_url(url: str) -> str:
    """Without user name, query, fragment or a session id in the path."""
    return _SESSION.sub("", _USER.sub("", re.split(r"[?#]|%3[fF]", url[:2000], maxsplit=1)[0]))
