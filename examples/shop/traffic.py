"""Plays out visits and bots a day at a time, and counts them as it goes."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import count

from . import world

DAY = 86400
BOT_SHARE = 0.16
WEEK = (1.0, 1.05, 1.0, 1.0, 0.9, 0.95, 1.1)


@dataclass
class Truth:
    """Counted from what each person and bot set out to do, never from the lines."""

    lines: int = 0
    bot_lines: int = 0
    pageviews: int = 0
    visitors: int = 0
    visits: int = 0
    bounces: int = 0
    downloads: int = 0
    channels: Counter[str] = field(default_factory=Counter)
    conversions: Counter[str] = field(default_factory=Counter)
    revenue_cents: int = 0
    events: Counter[str] = field(default_factory=Counter)
    variants: Counter[str] = field(default_factory=Counter)  # visits
    funnel: list[int] = field(default_factory=lambda: [0] * len(world.FUNNEL))
    pageviews_by_day: Counter[str] = field(default_factory=Counter)
    costs: dict[str, float] = field(default_factory=dict)  # by "day,source,campaign"


@dataclass(slots=True)
class Client:
    ip: str
    agent: str
    now: int = 0
    page: str = "-"  # the referrer of its next request
    cached_until: int = 0
    receipt: str = ""  # the query of its last thank-you page


@lru_cache(4096)
def _minute(minute: int) -> str:
    at = datetime.fromtimestamp(minute * 60, UTC)
    month = "JanFebMarAprMayJunJulAugSepOctNovDec"[at.month * 3 - 3 : at.month * 3]
    return f"{at.day:02}/{month}/{at.year}:{at.hour:02}:{at.minute:02}"


def _day(second: int) -> str:
    return (date(1970, 1, 1) + timedelta(second // DAY)).isoformat()


class Shop:
    def __init__(self, lines_per_day: int, days: int, seed: int = 1) -> None:
        self.truth = Truth()
        self._chance = random.Random(seed)
        self._lines_per_day = lines_per_day
        self._items = max(lines_per_day * days // 100, 60)
        self._numbers = count(1)
        self._people: list[Client] = []
        self._lines: list[tuple[int, str]] = []

    def days(self, first: date, number: int) -> Iterator[str]:
        """The log, a day at a time. Visits run on over midnight."""
        for day in (first + timedelta(n) for n in range(number)):
            midnight = (day - date(1970, 1, 1)).days * DAY
            quota = self._lines_per_day * WEEK[day.weekday()]
            start = self.truth.lines
            while self.truth.lines - start < quota * BOT_SHARE:
                self._bot(midnight + self._chance.randrange(DAY - 3600))
            while self.truth.lines - start < quota:
                hour = self._chance.choices(range(24), world.HOURS)[0]
                self._visit(midnight + hour * 3600 + self._chance.randrange(3600))
            self._lines.sort(key=lambda line: line[0])
            end = midnight + DAY * (2 if day == first + timedelta(number - 1) else 1)
            yield "".join(text for second, text in self._lines if second < end)
            self._lines = [line for line in self._lines if line[0] >= end]

    def _request(self, client: Client, request: str, status: int = 200, size: int = 0) -> None:
        size = size or 2000 + int(self._chance.random() * 30000)
        stamp = f"{_minute(client.now // 60)}:{client.now % 60:02} +0000"
        sent = f'{status} {size} "{client.page}" "{client.agent}"'
        self._lines.append((client.now, f'{client.ip} - - [{stamp}] "{request} HTTP/1.1" {sent}\n'))
        self.truth.lines += 1

    def _item(self) -> str:
        number = int(self._items * self._chance.random() ** 3)
        return f"/item/{world.TEAS[number % len(world.TEAS)]}-{number + 1}"

    def _bot(self, start: int) -> None:
        chance, before = self._chance, self.truth.lines
        style = chance.random()
        if style < 0.7:
            weights, agents = zip(*world.CRAWLERS, strict=True)
            bot = Client(
                f"203.0.113.{chance.randrange(250)}", chance.choices(agents, weights)[0], start
            )
            for _ in range(chance.randint(1, 12)):
                self._request(bot, f"GET {self._item()}")
                bot.now += chance.randint(1, 60)
        elif style < 0.9:  # the rest pass for browsers, and this one reads only a page or two
            bot = Client(world.address(next(self._numbers)), world.browser(chance), start)
            for _ in range(chance.randint(1, 2)):
                self._request(bot, f"GET {self._item()}")
                bot.now += chance.randint(5, 90)
        else:
            bot = Client(world.address(next(self._numbers)), world.browser(chance), start)
            for _ in range(chance.randint(12, 25)):
                if style < 0.95:
                    self._request(bot, f"GET {self._item()}")
                else:
                    self._request(bot, f"GET {chance.choice(world.PROBES)}", 404, 153)
                bot.now += chance.randint(0, 1)
        self.truth.bot_lines += self.truth.lines - before

    def _person(self, start: int) -> Client:
        if self._people and self._chance.random() < 0.3:
            # Those who came lately are the likeliest to come again.
            known = self._people[-1 - int(len(self._people) * self._chance.random() ** 4)]
            if known.now + 3600 < start:
                return known
        self.truth.visitors += 1
        self._people.append(Client(world.address(next(self._numbers)), world.browser(self._chance)))
        return self._people[-1]

    def _view(self, person: Client, path: str, query: str = "") -> None:
        url = f"{path}?{query}" if query else path
        is_first = not person.page.startswith(f"https://{world.HOST}")
        self._request(person, f"GET {url}")
        self.truth.pageviews += 1
        self.truth.pageviews_by_day[_day(person.now)] += 1
        person.page = f"https://{world.HOST}{url}"
        if is_first and person.cached_until < person.now:
            person.cached_until = person.now + 14 * DAY
            for asset in world.STYLES:
                self._request(person, f"GET {asset}")
        if path in ("/", "/cart"):  # a script's call, which looks like a page
            self._request(person, "GET /api/basket")
        if path.startswith("/item/"):  # pictures with no extension, which asset_paths must find
            self._request(person, f"GET /image/{path[6:]}")
        person.now += 10 + int(self._chance.expovariate(1 / 45)) % 400

    def _visit(self, start: int) -> None:
        chance, truth = self._chance, self.truth
        origin = chance.choices(world.ORIGINS, [origin.weight for origin in world.ORIGINS])[0]
        person = self._person(start)
        person.now, person.page = start, origin.referrer
        views_before, reached = truth.pageviews, 0
        path = self._next_page("landing")
        variant = chance.choice(world.VARIANTS) if chance.random() < 0.1 else ""
        truth.variants[variant or "(unknown)"] += 1
        self._view(
            person, path, "&".join(filter(None, [origin.tags, variant and f"variant={variant}"]))
        )
        if (
            person.receipt and chance.random() < 0.3
        ):  # looks at an earlier order, which is no new one
            self._view(person, "/thanks", person.receipt)
        for _ in range(25):
            if path.startswith("/item/"):
                reached = 1
                if chance.random() < origin.intent:
                    reached = self._buy(person)
                    break
                if chance.random() < 0.05:
                    self._event(person, "wishlist", path)
            elif path.startswith("/guide/") and chance.random() < 0.1:
                self._request(person, "GET /files/brewing-chart.pdf", size=480_000)
                truth.downloads += 1
            elif path.startswith("/guide/") and chance.random() < 0.05:
                self._request(person, "GET /guide/tasting-notes", 404, 153)
            if chance.random() < 0.33:
                break
            path = self._next_page(path)
            self._view(person, path)
        else:
            reached = max(reached, path.startswith("/item/"))
        if chance.random() < 0.02:
            self._request(person, "POST /newsletter", 302, 5)
            truth.conversions["signup"] += 1
            truth.revenue_cents += world.SIGNUP_VALUE * 100
        self._count_visit(origin, start, truth.pageviews - views_before, reached)

    def _event(self, person: Client, name: str, path: str) -> None:
        """The shop's server knows nothing of beacons, and answers 404."""
        tea = path.removeprefix("/item/").partition("-")[0]
        self._request(person, f"POST /_ht?e={name}&u={path}&tea={tea}", 404, 153)
        self.truth.events[name] += 1

    def _next_page(self, current: str) -> str:
        weights = {"landing": (35, 15, 35, 15), "/": (0, 65, 20, 15)}.get(current, (8, 27, 57, 8))
        kind = self._chance.choices(("home", "list", "item", "guide"), weights)[0]
        if kind == "item":
            return self._item()
        names = world.TEAS if kind == "list" else world.GUIDES
        return (
            "/"
            if kind == "home"
            else f"/{kind}/{names[int(len(names) * self._chance.random() ** 2)]}"
        )

    def _buy(self, person: Client) -> int:
        """Returns the funnel step that the visit ends on."""
        self._request(person, "POST /cart/add", 302, 5)
        self._view(person, "/cart")
        if self._chance.random() < 0.2:
            self._view(person, self._item())
        if self._chance.random() < 0.45:
            return 2
        self._view(person, "/checkout")
        if self._chance.random() < 0.35:
            return 3
        self._request(person, "POST /order", 302, 5)
        cents = 490 + int(self._chance.expovariate(1 / 3500))
        person.receipt = f"order={1001 + self.truth.conversions['order']}&total={cents / 100:.2f}"
        self._view(person, "/thanks", person.receipt)
        self.truth.revenue_cents += cents
        self.truth.conversions["order"] += 1
        return 4

    def _count_visit(self, origin: world.Origin, start: int, views: int, reached: int) -> None:
        truth = self.truth
        truth.visits += 1
        truth.bounces += views == 1
        truth.channels[origin.channel] += 1
        for step in range(reached):
            truth.funnel[step] += 1
        for (source, campaign), price in world.COST_PER_VISIT.items():
            if origin.tags.endswith(f"={campaign}"):
                key = f"{_day(start)},{source},{campaign}"
                truth.costs[key] = round(truth.costs.get(key, 0) + price, 2)
