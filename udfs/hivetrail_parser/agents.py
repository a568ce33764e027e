"""Browser, operating system and device of a user agent."""

import re
from functools import cache
from typing import NamedTuple

import ua_parser

from .crawlers import NO_AGENT, Crawlers
from .text import clean

# Real agents are shorter, and the rules are regular expressions that a longer one could stall.
CLASSIFIED_LENGTH = 512

_TABLET = re.compile(r"iPad|Tablet(?! PC)|Kindle|Silk/|PlayBook")
_MOBILE = re.compile(r"Mobi|iPhone|iPod|Windows Phone|Opera Mini|MIDP|Symbian|BlackBerry|WAP")
_TELEVISION_OR_CONSOLE = re.compile(r"(?i:smart-?tv)|HbbTV|AppleTV|CrKey|PlayStation|Xbox|Nintendo")
_DESKTOP = re.compile(r"Windows|Macintosh|X11|CrOS|Linux")
# The device has a column of its own, so "Chrome Mobile iOS" is just Chrome.
_DEVICE_WORDS = re.compile(r"^Mobile | Mobile\b| iOS$")


class Agent(NamedTuple):
    user_agent: str | None
    browser: str | None = None
    os: str | None = None
    device: str | None = None
    crawler: str | None = None
    crawler_category: str | None = None


class Agents:
    def __init__(self) -> None:
        self._crawlers = Crawlers()
        self._resolve = ua_parser.BestAvailableResolver(
            (*ua_parser.load_lazy_builtins()[:2], [])  # its 600 device rules are not needed
        )

    def classify(self, logged: str | None) -> Agent:
        if logged is None:
            return Agent(None)
        agent = clean(logged.strip(" "))
        if agent is None:
            return Agent(None, None, None, "bot", *NO_AGENT)
        head = agent[:CLASSIFIED_LENGTH]
        if crawler := self._crawlers.identify(head):
            return Agent(agent, None, None, "bot", *crawler)
        # The compiled and the pure resolver disagree on which other characters are digits.
        found = self._resolve(
            head.encode("ascii", "replace").decode(),
            ua_parser.Domain.USER_AGENT | ua_parser.Domain.OS,
        )
        browser = found.user_agent and _DEVICE_WORDS.sub("", found.user_agent.family)
        return Agent(agent, browser or None, found.os.family if found.os else None, _device(head))


@cache
def shared_agents() -> Agents:
    """Compiling the rules takes a good part of a second, so a process does it once."""
    return Agents()


def _device(agent: str) -> str:
    if _TELEVISION_OR_CONSOLE.search(agent):
        return "other"
    if _TABLET.search(agent):
        return "tablet"
    if _MOBILE.search(agent):
        return "mobile"
    if "Android" in agent:
        return "tablet"  # Android browsers say "Mobile" on phones only
    return "desktop" if _DESKTOP.search(agent) else "other"
