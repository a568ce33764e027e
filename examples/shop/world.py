"""The shop's pages, and who comes to it from where."""

import random
from dataclasses import dataclass

HOST = "www.example.com"
TEAS = ("green", "oolong", "black", "white", "puerh", "herbal", "teaware")
GUIDES = ("brewing", "storage", "water", "gongfu", "caffeine", "cold-brew")
STYLES = ("/static/site.css?v=12", "/static/app.js?v=31", "/static/logo.svg", "/favicon.ico")
FUNNEL = ("/item/*", "/cart", "/checkout", "POST /order")
SIGNUP_VALUE = 2
VARIANTS = ("a", "b")  # of a trial, which some links to the shop name

SETTINGS = f"""\
timezone: UTC
currency: EUR
goals:
  order: {{match: /thanks, value_from: total, once_per: order}}
  signup: {{match: POST /newsletter, value: {SIGNUP_VALUE}}}
dimensions:
  variant: {{parameter: variant}}
funnels:
  buy: [{", ".join(FUNNEL)}]
page_groups:
  menus: {{type: navigation, pages: [/, /list/*]}}
  checkout: {{type: function, pages: [/cart, /checkout, /thanks]}}
  products: {{type: content, pages: [/item/*]}}
segments:
  mobile_search: "device = 'mobile' and channel = 'search'"
  buyers: "conversions > 0"
"""


@dataclass(frozen=True)
class Origin:
    weight: int
    channel: str
    referrer: str = "-"
    tags: str = ""
    intent: float = 0.1  # chance of putting a viewed item in the cart


ORIGINS = (
    Origin(24, "direct", intent=0.16),
    Origin(25, "search", "https://www.google.com/"),
    Origin(3, "search", "https://www.bing.com/search?q=loose+leaf+tea"),
    Origin(2, "search", "https://www.bing.com/search?q=how+to+brew+oolong", intent=0.03),
    Origin(4, "search", "https://www.baidu.com/s?ie=utf-8&wd=%E4%B9%8C%E9%BE%99%E8%8C%B6"),
    Origin(2, "search", "https://duckduckgo.com/"),
    Origin(4, "ai", "https://chatgpt.com/", "utm_source=chatgpt.com", 0.2),
    Origin(2, "ai", "https://www.perplexity.ai/", intent=0.15),
    Origin(1, "ai", "https://chat.deepseek.com/"),
    Origin(4, "social", "https://www.reddit.com/", intent=0.04),
    Origin(3, "social", "https://l.instagram.com/", intent=0.05),
    Origin(2, "social", "https://www.xiaohongshu.com/"),
    Origin(
        9,
        "paid_search",
        "https://www.google.com/",
        "utm_source=google&utm_medium=cpc&utm_campaign=spring",
        0.22,
    ),
    Origin(
        7,
        "paid_social",
        "https://m.facebook.com/",
        "utm_source=facebook&utm_medium=cpc&utm_campaign=teaware",
        0.04,
    ),
    Origin(4, "email", "-", "utm_source=newsletter&utm_medium=email&utm_campaign=new-harvest", 0.3),
    Origin(3, "referral", "https://tea.example.org/reviews/shops"),
    Origin(1, "campaign", "-", "utm_source=flyer&utm_campaign=market-day"),
)
COST_PER_VISIT = {("google", "spring"): 0.9, ("facebook", "teaware"): 0.7}

CRAWLERS = (
    (30, "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"),
    (14, "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)"),
    (18, "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)"),
    (10, "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0)"),
    (12, "Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)"),
    (10, "Mozilla/5.0 (compatible; UptimeRobot/2.0; http://www.uptimerobot.com/)"),
    (6, "python-requests/2.32.3"),
)
PROBES = ("/.env", "/.git/config", "/wp-login.php", "/admin", "/phpmyadmin/", "/backup.zip")
# How busy each hour of the day is.
HOURS = (2, 1, 1, 1, 1, 2, 3, 5, 7, 8, 8, 9, 10, 9, 8, 8, 8, 9, 11, 13, 13, 10, 6, 3)

_WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
_APPLE = "AppleWebKit/605.1.15 (KHTML, like Gecko)"


def browser(chance: random.Random) -> str:
    """A few versions are common and there is a long tail, as in real logs."""
    major = 134 - int(chance.expovariate(0.4)) % 30
    build = (
        f"{6000 + chance.randrange(900)}.{chance.randrange(60)}"
        if chance.random() < 0.06
        else "0.0"
    )
    chrome, ios = f"{_WEBKIT} Chrome/{major}.0.{build}", chance.randrange(15, 19)
    mobile = f"{_APPLE} Version/{ios}.1 Mobile/15E148 Safari/604.1"
    return (
        "Mozilla/5.0 "
        + chance.choices(
            (
                f"(Windows NT 10.0; Win64; x64) {chrome} Safari/537.36",
                f"(Linux; Android 10; K) {chrome} Mobile Safari/537.36",
                f"(iPhone; CPU iPhone OS {ios}_1 like Mac OS X) {mobile}",
                f"(Macintosh; Intel Mac OS X 10_15_7) {_APPLE} Version/{ios}.1 Safari/605.1.15",
                f"(Windows NT 10.0; Win64; x64) {chrome} Safari/537.36 Edg/{major}.0.{build}",
                f"(X11; Linux x86_64; rv:{major}.0) Gecko/20100101 Firefox/{major}.0",
                f"(iPad; CPU OS {ios}_1 like Mac OS X) {mobile}",
            ),
            (27, 28, 22, 9, 7, 4, 3),
        )[0]
    )


def address(number: int) -> str:
    """A different address for each number, scattered over the world. None is a real visitor's."""
    scattered = number * 2654435761 % (1 << 27)
    first = (24, 36, 58, 73, 84, 90, 126, 177)[scattered >> 24]
    return f"{first}.{scattered >> 16 & 255}.{scattered >> 8 & 255}.{scattered & 255}"
