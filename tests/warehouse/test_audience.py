"""June 2025: who visits, segments, and a site's own model."""

from support import IPHONE, hit, walk

ODD = "it's; {{ 茶 }}"
SETTINGS = {
    "segments": {
        "mobile_search": "device = 'mobile' and channel = 'search'",
        ODD: "entry_page like '/茶;{{\\%\\'%' -- a comment; with a semicolon",
    }
}
SITE_FILES = {
    "models/deep_visits.sql": "select ip, date_add(dt, 1) as next_day from {{ ref('visits') }}\n"
    "where pageviews = 5 and dt = '2025-06-02' and '{{ var('hosts')[0] }}' = 'example.com'\n"
}
DAY = "2025-06-02"
LOGS = {
    "audience.log": [
        hit("8.8.8.8", "2025-06-01 10:00:00", "/a"),
        *walk("8.8.8.8", f"{DAY} 10:00:00", ["/a"] * 5),
        hit("8.8.8.8", f"{DAY} 15:00:00", "/%E8%8C%B6;{{%25'x"),
        hit(
            "202.96.128.86",
            f"{DAY} 10:00:00",
            "/%E8%8C%B6;{{x'x",
            referrer="https://www.baidu.com/",
            agent=IPHONE,
        ),
    ]
}


def test_dimensions(rows):
    def of(dimension):
        return rows(
            "mart_audience_daily",
            "dimension_value visits uv pv bounces",
            dt=DAY,
            dimension=dimension,
        )

    regular, newcomer = (2, 1, 6, 1), (1, 1, 1, 1)
    assert of("visitor_type") == [("new", *newcomer), ("returning", *regular)]
    assert of("frequency") == [("1", *newcomer), ("2", *regular)]
    assert of("browser") == [("Chrome", *regular), ("Safari", *newcomer)]
    assert of("os") == [("Windows", *regular), ("iOS", *newcomer)]
    assert of("device") == [("desktop", *regular), ("mobile", *newcomer)]
    assert of("country") == [("CN", *newcomer), ("US", *regular)]
    assert of("city") == [("(unknown)", 3, 2, 7, 2)]
    assert of("depth") == [("1", 2, 2, 2, 2), ("5-9", 1, 1, 5, 0)]
    assert of("duration") == [("0-10s", 2, 2, 2, 2), ("1-3m", 1, 1, 5, 0)]
    assert of("segment") == [(ODD, 1, 1, 1, 1), ("mobile_search", *newcomer)]


def test_a_sites_own_model_is_built_with_its_settings(site):
    assert site.query("select ip, next_day from deep_visits") == [("8.8.8.8", "2025-06-03")]
