import pytest
from hivetrail_parser.agents import shared_agents
from support import GOOGLEBOT, IPHONE, UA

ANDROID = "Mozilla/5.0 (Linux; Android 13; {}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36"


@pytest.mark.parametrize(
    ("agent", "expected"),
    [
        (UA, ("Chrome", "Windows", "desktop")),
        (f"{UA} Edg/120.0.0.0", ("Edge", "Windows", "desktop")),
        (IPHONE, ("Safari", "iOS", "mobile")),
        (ANDROID.format("K"), ("Chrome", "Android", "mobile")),
        (ANDROID.format("SM-X700").replace("Mobile ", ""), ("Chrome", "Android", "tablet")),
    ],
)
def test_browsers(agent, expected):
    assert shared_agents().classify(agent)[1:4] == expected


@pytest.mark.parametrize(
    "agent",
    [
        ANDROID.format("CUBOT X30"),
        ANDROID.format("CUBOT_NOTE_20"),
        ANDROID.format("Pixel 8 Build/AP3A.240617.008"),
        ANDROID.format("K") + " SogouMobileBrowser/5.30.8",
        ANDROID.format("K") + " MicroMessenger/8.0.47 NetType/WIFI",
        IPHONE + " [FBAN/FBIOS;FBAV/440.0]",
        IPHONE + " [Pinterest/iOS]",
        "Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; SE 2.X MetaSr 1.0)",
        "Opera/9.80 (Windows NT 6.1) Presto/2.12.388 Version/12.16",
        "Lynx/2.9.0 libwww-FM/2.14",
    ],
)
def test_people_with_unlucky_names(agent):
    assert shared_agents().classify(agent).crawler is None


@pytest.mark.parametrize(
    ("agent", "name", "category"),
    [
        (GOOGLEBOT, "Googlebot", "search"),
        ("Sogou web spider/4.0", "Sogou web spider", "search"),
        ("Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)", "YandexBot", "search"),
        ("Tea Fetcher - 3 subscribers - https://tea.example", "Tea Fetcher", "tool"),
        ("Mozilla/5.0 (compatible; +http://www.tea.example/robot.html)", "tea.example", "tool"),
        ("Mozilla/5.0 (compatible; ClaudeBot/1.0)", "ClaudeBot", "ai"),
        ("Mozilla/5.0 (compatible; AhrefsBot/7.0)", "AhrefsBot", "seo"),
        ("DNSPod-Monitor/1.0", "DNSPod-Monitor", "monitor"),
        ("ELB-HealthChecker/2.0", "ELB-HealthChecker", "monitor"),
        ("Google", "Google", "tool"),
        ("NetworkingExtension/8620.2 Network/4277.82 iOS/18.3", "NetworkingExtension", "tool"),
        (f"{UA},gzip(gfe)", "gfe", "tool"),
        ("curl/8.5.0", "curl", "tool"),
        ("WordPress/6.5; https://www.example.com", "WordPress", "tool"),
        (UA.replace("Chrome", "HeadlessChrome"), "HeadlessChrome", "tool"),
        ("sqlmap/1.8", "sqlmap", "scanner"),
        ("Mozilla/5.0 (compatible; BrandNewBot/0.1)", "BrandNewBot", "tool"),
        (f"{UA} TeaCrawler/2", "TeaCrawler", "tool"),
    ],
)
def test_bots(agent, name, category):
    assert shared_agents().classify(agent)[3:6] == ("bot", name, category)


@pytest.mark.parametrize(
    ("agent", "year"),
    [
        *((UA.replace("120", str(n)), year) for n, year in ((96, 2021), (120, 2023), (142, 2025))),
        ("Mozilla/5.0 (X11; Linux x86_64; rv:136.0) Gecko/20100101 Firefox/136.0", 2025),
        (IPHONE, 2023),
        (IPHONE.replace("Version/17.1", "Version/26.0"), 2025),
        (IPHONE.replace("Version/17.1 ", "").replace("Safari/604.1", "Instagram 370.0"), 2023),
        (ANDROID.format("K"), 2023),
    ],
)
def test_the_year_in_which_a_browser_came_out(agent, year):
    assert shared_agents().classify(agent).browser_year == year
