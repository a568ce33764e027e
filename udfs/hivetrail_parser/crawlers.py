"""Names the program behind a user agent, if it is not a person's browser."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from .addresses import Address, Networks
from .package_data import package_data


class Crawler(NamedTuple):
    name: str
    category: str


NO_AGENT = Crawler("(no agent)", "undeclared")
EXCLUDED = Crawler("(excluded agent)", "undeclared")

# Tags in crawler-user-agents, most telling first. Any other tag means a tool.
_CATEGORIES = {
    "ai-crawler": "ai",
    "search-engine": "search",
    "scanner": "scanner",
    "monitoring": "monitor",
    "seo": "seo",
}
# Patterns in that list that also match browsers, phones and in-app views that people use.
_UNLUCKY = {
    *("Sogou", "Sonic", "Fluid", "Viber", "GoPay", "Fever", "Daum\\/", "Trae\\/", "008\\/"),
    *("Code\\/1\\.", "MetaIAB Facebook", "AP3A\\.240617\\.008", "BW\\/", "RED\\/", "ds9"),
}
_ADDED = {
    "search": [
        *("Sogou [a-zA-Z]+ [Ss]pider", "360[Ss]pider", "Sosospider", "YoudaoBot", "EasouSpider"),
        *("YisouSpider", "YandexImages", "Daum\\/\\d.*\\+http"),
    ],
    "monitor": [
        *("DNSPod-Monitor", "ELB-HealthChecker", "kube-probe", "GoogleHC", "Prometheus"),
        *("Blackbox Exporter", "Consul Health Check", "Amazon-Route53-Health-Check-Service"),
        *("check_http", "InternetSeer", "Uptime-Kuma"),
    ],
    "tool": [
        *(
            "WordPress\\/",
            "^Java\\/",
            "^PHP\\/",
            "^Ruby",
            "^Python",
            "^node$",
            "^undici",
            "^Dart\\/",
        ),
        *("^Deno\\/", "^Bun\\/", "^PostmanRuntime", "^GuzzleHttp", "^Faraday", "^reqwest"),
        *("ApacheBench", "PhantomJS", "Commons-HttpClient", "Zend_Http_Client", "PowerShell"),
        *("internal dummy connection", "^Go [\\d.]+ package http", "Google [Ff]avicon"),
        *("Google-Ad[Ww]ords", "Google-Ads", "Google Web Preview", "Google Page Speed"),
        *("GoogleImageProxy", "Chrome Privacy Preserving Prefetch Proxy"),
        # Google's own fetchers, and Apple's previews of links in messages.
        *("^com\\.google\\.", "\\(gfe\\)", "^NetworkingExtension", "^com\\.apple\\.WebKit"),
    ],
}
# Programs that no list knows still say what they are. Cubot makes phones.
_TELLING_WORD = re.compile(
    r"(?<!cu)bots?(?![a-z])|spider|crawl|scrap[ei]|fetch|archiver|(?<![a-z])feed|rss|subscriber"
    r"|monitor|uptime|health.?check|checker|validator|scanner|headless|http.?client|xml-rpc|google-[a-z]"
)
_CONTACT = re.compile(r"https?://(?:www\.)?([\w.-]*)[^\s;)]*|[\w.-]{1,64}@([\w-]+\.[a-z]{2}[\w.]*)")
_PRODUCT = re.compile(r"(?!Mozilla|MSIE|Opera)[A-Za-z][\w.-]*(?: [A-Za-z][\w.-]*)*")
_BARE = re.compile(r"Mozilla/\d\.0(?: \(compatible;?\))?")
_REGEX_SYNTAX = re.compile(r"[\\\[\](){}|^$*+?]")
_WORDS = re.compile(r"[\w.-]+")
_BARE_PRODUCT = re.compile(r"(?!Mozilla)([A-Za-z][\w.-]*)(?:/v?\d[\w.-]*)?")
_CRAWLER_HOST = re.compile(
    r"(?:.*\.)?(googlebot\.com|search\.msn\.com|inktomisearch\.com|yandex\.(?:ru|com|net)"
    r"|applebot\.apple\.com|alexa\.com|looksmart\.com|teoma\.com)"
    r"|.*?(?:crawl|spider|robot|\bbot\b)[^.]*\.(?:.*\.)?([^.]+\.[^.]+)"
)
# Chrome fetches search results through these before, and mostly without, any click.
_PREFETCH_PROXY = Networks(
    ["72.14.201.0/24", "193.186.4.0/24", "162.120.184.0/21", "2001:4860:7::/48"]
)
_GRAM = 3


class Crawlers:
    def __init__(self) -> None:
        listed = json.loads(package_data("crawleruseragents", "crawler-user-agents.json"))
        known = {
            entry["pattern"]: next(
                (category for tag, category in _CATEGORIES.items() if tag in entry.get("tags", ())),
                "tool",
            )
            for entry in listed
            if entry["pattern"] not in _UNLUCKY
        }
        known.update({p: category for category, patterns in _ADDED.items() for p in patterns})
        # Nearly all of the 1,500 patterns are plain text. Those are found through their first
        # characters, which is a hundred times faster than trying each.
        self._texts: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        self._regexes = []
        for pattern, category in known.items():
            if len(pattern) < _GRAM or _REGEX_SYNTAX.search(re.sub(r"\\\W", "", pattern)):
                compiled = re.compile(pattern)
                is_anchored = pattern[0] == "^" and "|" not in pattern
                self._regexes.append((compiled.match if is_anchored else compiled.search, category))
            else:
                text = re.sub(r"\\(\W)", r"\1", pattern)
                self._texts[tuple(text[:_GRAM])].append((text, category))

    def identify(self, agent: str) -> Crawler | None:
        grams = zip(*(agent[start:] for start in range(_GRAM)))
        found = [
            entry
            for gram in self._texts.keys() & grams
            for entry in self._texts[gram]
            if entry[0] in agent
        ]
        found += [(m[0], category) for find, category in self._regexes if (m := find(agent))]
        if not found:
            return _unlisted(agent)
        text, category = min(found, key=lambda entry: (-len(entry[0]), entry))
        named = _CONTACT.sub("", agent)
        name = text.strip(" /;:()-") or text
        # Some patterns know a program by the address that it gives.
        return Crawler((name if text in named else _product(named) or name)[:60], category)


def crawler_at(address: Address) -> Crawler | None:
    if address.number is not None:
        return Crawler("Chrome prefetch proxy", "tool") if address in _PREFETCH_PROXY else None
    found = _CRAWLER_HOST.fullmatch((address.text or "").lower())
    return Crawler(found[1] or found[2], "search" if found[1] else "tool") if found else None


def bare_product(agent: str) -> Crawler | None:
    """An agent that is one name, perhaps with a version but with no system, is a script's."""
    found = _BARE_PRODUCT.fullmatch(agent)
    return Crawler(found[1][:60], "tool") if found else None


def _product(agent: str) -> str | None:
    """The name that an agent starts with, or puts after `compatible;`, unless it is a browser's."""
    product = _PRODUCT.match(agent.split("compatible;", 1)[-1].lstrip())
    return product[0] if product else None


def _unlisted(agent: str) -> Crawler | None:
    if _BARE.fullmatch(agent):
        return Crawler("(bare Mozilla)", "undeclared")
    telling = _TELLING_WORD.search(agent.lower())
    contact = _CONTACT.search(agent) if "://" in agent or "@" in agent else None
    if telling is None and contact is None:
        return None
    named = _CONTACT.sub("", agent)
    words = (word for word in _WORDS.findall(named) if _TELLING_WORD.search(word.lower()))
    name = _product(named) or next(words, contact and (contact[1] or contact[2])) or "(unnamed)"
    word = telling[0] if telling else ""
    if word.startswith(("monitor", "uptime", "health")):
        return Crawler(name[:60], "monitor")
    return Crawler(name[:60], "scanner" if word == "scanner" else "tool")
