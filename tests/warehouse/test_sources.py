"""March 2025: where visits come from, and what they cost."""

import pytest
from support import OWN, hit, later

# Landing query and referrer, then channel, source, medium, campaign and keyword.
CASES = [
    ("", "-", ("direct", "(direct)", "(none)", None, None)),
    ("", "https://blog.example.com/x", ("direct", "(direct)", "(none)", None, None)),
    ("", "https://notexample.com/", ("referral", "notexample.com", "referral", None, None)),
    ("", "https://example.com.evil.co.uk/", ("referral", "evil.co.uk", "referral", None, None)),
    (
        "",
        "https://www.google.com.hk/search?q=Green+Tea",
        ("search", "google", "organic", None, "green tea"),
    ),
    ("", "https://google.com.evil.net/?q=x", ("referral", "evil.net", "referral", None, None)),
    ("", "https://notgoogle.com/?q=x", ("referral", "notgoogle.com", "referral", None, None)),
    ("", "https://gemini.google.com/app", ("ai", "gemini", "referral", None, None)),
    ("", "https://mail.google.com/", ("email", "gmail", "email", None, None)),
    ("", "android-app://com.google.android.gm/", ("email", "gmail", "email", None, None)),
    ("", "https://tea.github.io/", ("referral", "tea.github.io", "referral", None, None)),
    ("", "https://www.baidu.com/s?wd=%CC%EC%C6%F8", ("search", "baidu", "organic", None, "天气")),
    ("", "https://tieba.baidu.com/p/1", ("social", "tieba", "social", None, None)),
    ("", "https://www.doubao.com/chat", ("ai", "doubao", "referral", None, None)),
    (
        "",
        "https://search.example.net/s?ie=gb2312&wd=%CC%EC%C6%F8",
        ("search", "mine", "organic", None, "天气"),
    ),
    (
        "",
        "https://search.example.net/s?wd=%E5%A4%A9%E6%B0%94",
        ("search", "mine", "organic", None, "天气"),
    ),
    ("?gclid=1", "https://www.google.com/", ("paid_search", "google", "cpc", None, None)),
    ("?bd_vid=1", "-", ("paid_search", "baidu", "cpc", None, None)),
    ("?fbclid=1", "https://l.facebook.com/", ("social", "facebook", "social", None, None)),
    ("?utm_source=Facebook&utm_medium=CPC", "-", ("paid_social", "facebook", "cpc", None, None)),
    ("?utm_source=chatgpt.com", "-", ("ai", "chatgpt", "referral", None, None)),
    (
        "?utm_source=list&utm_medium=email&utm_campaign=May",
        f"{OWN}/",
        ("email", "list", "email", "may", None),
    ),
    (
        "?utm_source=flyer&utm_term=Cups",
        "https://www.bing.com/",
        ("campaign", "flyer", "(none)", None, "cups"),
    ),
    ("?utm_source=google&utm_medium=display", "-", ("display", "google", "display", None, None)),
    ("?utm_source=google&utm_medium=partner", "-", ("campaign", "google", "partner", None, None)),
    ("?utm_source=fb&utm_medium=paid", "-", ("paid_social", "facebook", "paid", None, None)),
    ("?utm_source=ig&utm_medium=social", "-", ("social", "instagram", "social", None, None)),
    ("?utm_source=maps&utm_medium=organic", "-", ("search", "maps", "organic", None, None)),
    ("?gad_source=1", "https://www.google.com/", ("paid_search", "google", "cpc", None, None)),
    ("", "https://meet.google.com/", ("referral", "google.com", "referral", None, None)),
    ("", "https://uk.search.yahoo.com/", ("search", "yahoo", "organic", None, None)),
    ("", "https://checkout.stripe.com/", ("direct", "(direct)", "(none)", None, None)),
    (
        "",
        "https://www-example-com.cdn.ampproject.org/",
        ("direct", "(direct)", "(none)", None, None),
    ),
]
ADVERT = "/?utm_source=google&utm_campaign=Spring"
LOGS = {
    "sources.log": [
        *(
            hit(f"10.3.0.{n}", "2025-03-01 10:00:00", f"/{case[0]}", referrer=case[1])
            for n, case in enumerate(CASES)
        ),
        hit("10.3.1.1", "2025-03-05 09:00:00", "/", referrer="https://b.example.org/"),
        hit("10.3.1.1", "2025-03-05 09:01:00", "/a", referrer="https://c.example.org/"),
        hit("10.3.1.1", "2025-03-05 09:02:00", "/b", referrer=f"{OWN}/a"),
        hit("10.3.1.2", "2025-03-05 09:30:00", "/", referrer="https://c.example.org/"),
        hit("10.3.1.3", "2025-03-05 09:59:59", "/", referrer="https://a.example.org/"),
        hit("10.3.1.4", "2025-03-05 10:00:00", "/", referrer="https://b.example.org/"),
        hit("10.3.2.1", "2025-03-10 10:00:00", f"{ADVERT}&utm_medium=cpc"),
        hit("10.3.2.1", "2025-03-10 10:01:00", "POST /order", 302),
        hit("10.3.2.2", "2025-03-10 10:00:00", f"{ADVERT}&utm_medium=cpc"),
        hit("10.3.2.3", "2025-03-10 10:00:00", ADVERT),
        hit("10.3.3.1", "2025-03-14 23:59:59", f"/old{ADVERT}&gclid=1", 301),
        hit("10.3.3.1", "2025-03-15 00:00:00", "/older", 301),
        hit("10.3.3.1", "2025-03-15 00:00:01", "/new"),
        hit("10.3.3.2", "2025-03-15 10:00:00", "/old", 302, "https://www.bing.com/"),
        hit("10.3.3.2", "2025-03-15 10:00:01", "/new", referrer=f"{OWN}/old"),
        hit("10.3.3.3", "2025-03-15 10:00:00", "/old?gclid=1", 302),
        hit("10.3.3.3", "2025-03-15 10:00:06", "/too-late"),
        *(
            hit(f"10.3.5.{n}", "2025-03-18 10:00:00", "/", referrer="https://www.google.com/")
            for n in range(5)
        ),
        *(
            hit(f"10.3.6.{n}", "2025-03-18 10:00:00", f"/?gclid=1&gad_campaignid={n // 2}")
            for n in range(5)
        ),
        hit("10.3.5.9", "2025-03-19 10:00:00", "/", referrer="https://www.google.com/"),
        hit("10.3.4.1", "2025-03-16 10:00:00", "/pay?gclid=1"),
        hit("10.3.4.1", "2025-03-16 10:50:00", "/paid", referrer="https://www.paypal.com/"),
        hit("10.3.4.1", "2025-03-16 12:50:00", "/paid", referrer="https://www.paypal.com/"),
    ]
}
SITE_FILES = {
    "sources.csv": "host,source,channel,keyword_parameters,legacy_charset\nsearch.example.net,mine,search,wd,gb18030\n",
    "costs.csv": "day,source,campaign,cost\n2025-03-10,Google,spring,5\n2025-03-10,google.com,Spring,3.00\n"
    "2025-03-10,radio,it's; 50% ${x} {{ 茶 }},7.5\n2025-03-20,radio,,1\n"
    "2025-03-18,google,0,4\n2025-03-18,google,,10\n2025-03-19,google,,6\n"
    # More days than a stock Hive writes from one task.
    + "".join(f"{later('2024-01-01', n * 86400)[:10]},radio,,1\n" for n in range(101)),
}


@pytest.mark.parametrize("number", range(len(CASES)))
def test_attribution(rows, number):
    assert rows("visits", "channel source medium campaign keyword", ip=f"10.3.0.{number}") == [
        CASES[number][2]
    ]


def test_keywords(rows):
    assert rows("mart_keywords_daily", "source keyword visits bounces", dt="2025-03-01") == [
        ("baidu", "天气", 1, 1),
        ("flyer", "cups", 1, 1),
        ("google", "green tea", 1, 1),
        ("mine", "天气", 2, 2),
    ]


def test_only_the_first_view_sets_the_source(rows):
    assert rows("mart_sources_daily", "source visits uv pv bounces", dt="2025-03-05") == [
        ("example.org", 4, 4, 6, 3)
    ]


def test_referrers_rank_within_the_hour_and_tie_by_name(rows):
    assert rows(
        "mart_referrers_hourly", "hour_of_day rank_in_hour referrer_host pv visits", dt="2025-03-05"
    ) == [
        (9, 1, "c.example.org", 2, 1),
        (9, 2, "a.example.org", 1, 1),
        (9, 3, "b.example.org", 1, 1),
        (10, 1, "b.example.org", 1, 1),
    ]


def test_a_cost_goes_to_one_row_and_shows_without_visits(rows):
    columns = "channel source campaign visits conversions revenue cost return_on_cost"
    assert rows("mart_traffic_quality", columns, dt="2025-03-10") == [
        ("campaign", "radio", "it's; 50% ${x} {{ 茶 }}", 0, 0, 0, 7.5, 0),
        ("paid_search", "google", "spring", 2, 1, 20, 8, 2.5),
        ("search", "google", "spring", 1, 0, 0, None, None),
    ]
    assert rows("mart_traffic_quality", "source campaign cost", dt="2025-03-20") == [
        ("radio", None, 1)
    ]


def test_tags_and_referrers_survive_redirects(rows):
    assert rows("visits", "ip channel source campaign", dt="2025-03-15") == [
        ("10.3.3.1", "paid_search", "google", "spring"),
        ("10.3.3.2", "search", "bing", None),
        ("10.3.3.3", "direct", "(direct)", None),
    ]


def test_a_visit_waits_two_hours_for_a_payment(rows):
    assert rows("visits", "pageviews channel", dt="2025-03-16") == [
        (1, "direct"),
        (2, "paid_search"),
    ]


def test_a_cost_belongs_to_paid_visits(rows):
    columns = "channel campaign visits cost"
    assert rows("mart_traffic_quality", columns, dt="2025-03-18") == [
        ("paid_search", "0", 2, 4),
        ("paid_search", "1", 2, 6.6667),  # these two share the cost that names no campaign
        ("paid_search", "2", 1, 3.3333),
        ("search", None, 5, None),
    ]
    assert rows("mart_traffic_quality", columns, dt="2025-03-19") == [
        ("campaign", None, 0, 6),
        ("search", None, 1, None),
    ]


def test_costs_of_many_days(rows):
    assert rows("mart_traffic_quality", "cost", dt=lambda dt: dt < "2025") == [1] * 101
