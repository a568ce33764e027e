import pytest

from hivetrail.errors import HivetrailError
from hivetrail.settings.costs import read_costs
from hivetrail.settings.detect.saved import remember
from hivetrail.settings.file import read_settings, settle
from hivetrail.site.folder import Site


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        Site(tmp_path).settings_file.write_bytes(text.encode(encoding))
        return read_settings(Site(tmp_path))

    return read


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("timezone: +0800", "timezone", "+800"),
        ("timezone: -05:00", "timezone", "-05:00"),
        ("hosts: https://WWW.Example.com/", "hosts", ["www.example.com"]),
        ("hosts: a.com, b.com", "hosts", ["a.com", "b.com"]),
        ("count_bots: yes", "count_bots", True),
        ("keep_query: no", "keep_query", False),
        ("keep_query: id", "keep_query", ["id"]),
        ("asset_extensions: [.CSS]", "asset_extensions", ["CSS"]),
        ("page_statuses: [200, 300-399]", "page_statuses", ["200", "300-399"]),
        ("funnels: {buy: [/a, post /b]}", "funnels", {"buy": [["/a"], ["post /b"]]}),
        ("goals:\n# none yet", "goals", {}),
    ],
)
def test_as_people_type_them(read, text, name, expected):
    assert getattr(read(text), name) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_them(read, encoding):
    assert read("exclude_pages: [/茶]\r\n", encoding).exclude_pages == ["/茶"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"currency": "EURO"}, "not an ISO 4217 code"),
        ({"dimensions": {"device": {"cookie": "d"}}}, "already use the name device"),
        ({"dimensions": {"a`b": {"cookie": "d"}}}, "a name of small letters"),
        ({"dimensions": {"plan": {"cookie": "a", "field": "b"}}}, "one of parameter, cookie"),
        ({"goals": {"a": "event:view"}}, "or event:signup"),
        ({"goals": {"a": {"match": "/a", "once_per": "a&b"}}}, "the name of a query parameter"),
        ({"beacon_path": '/"</script>'}, "a path such as /_ht"),
    ],
)
def test_settings_of_orders_events_and_dimensions_are_checked(tmp_path, given, message):
    with pytest.raises(HivetrailError, match=message):
        settle(Site(tmp_path), given)


def test_one_threshold_leaves_the_others(read):
    rules = read("bot_rules: {pages_per_day: 5}").bot_rules
    assert (rules.pages_per_day, rules.fast_pages) == (5, 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timezone: Mars/Olympus", "timezone is wrong"),
        ("visit_gap_seconds: 0", "visit_gap_seconds cannot be '0'"),
        ("visit_gap_seconds: true", "visit_gap_seconds is wrong"),
        ("visitor: cookie", "visitor is wrong"),
        ("exclude_ips: [10.0.0.0/99]", "exclude_ips is wrong"),
        ("page_methods: [*]", "line 1"),
        ("hosts: [a]\nhosts: [b]", "duplicate key"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases",
        ),
        ("funnels: {buy: [/a]}", "funnels.buy"),
        ("goals: {order: {value: 5}}", "goals.order.match is missing"),
        ("hive: {host: h, password: x}", "in the environment"),
        ("geoip_database: absent.mmdb", "geoip_database cannot be read"),
        ("segments: {s: pageviews}", "true or false"),
        ("segments: {s: 'true; drop table visits'}", "one statement"),
        ("segments: {s: 'true) or (true'}", "not HiveQL"),
        ("segments: {s: 'ip in (select ip from ods_requests)'}", "a query or table"),
        ("segments: {s: 'count(*) > 1'}", "an aggregate"),
        ("segments: {s: 'device = mobile'}", "no column mobile"),
        ("segments: {s: \"reflect('java.lang.System', 'exit') = 1\"}", "reflect"),
        ("segments: {s: 'rand() < 0.5'}", "chance"),
    ],
)
def test_a_bad_setting_is_named(read, text, message):
    with pytest.raises(HivetrailError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text", ["# mine\n", "# mine\nhosts:\nvisitor: ip", "# mine\n{visitor: ip}"]
)
def test_found_settings_join_what_is_there(read, tmp_path, text):
    read(text)
    remember(Site(tmp_path), {"hosts": ["a.com"], "timezone": "+08:00"})
    settings = read_settings(Site(tmp_path))
    assert (settings.hosts, settings.timezone) == (["a.com"], "+08:00")
    assert Site(tmp_path).settings_file.read_text().startswith("# mine\n")


@pytest.mark.parametrize(
    "text",
    [
        "day,source,campaign,cost\n2025-03-13,google,茶,1234.5\n",
        'March\n\nCost (EUR),Date,Source,Campaign,Note\n"€1,234.50",3/13/2025,google,茶,x\n,,,,\n1234.5,Total,,,\n',
        "\ufeffsep=;\r\nday;source;campaign;cost;\r\n13.03.2025;google;茶;1.234,50 €;\r\n",
        "day\tsource\tcampaign\tcost\n13-Mar-25 00:00\t google \t茶\t1 234,5\n",
    ],
)
def test_costs_as_spreadsheets_save_them(tmp_path, text):
    (tmp_path / "costs.csv").write_text(text)
    assert read_costs(tmp_path / "costs.csv") == [["2025-03-13", "google", "茶", "1234.5000"]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b"01/02/2025,a,b,1", "Line 2 .* two ways; write days as YYYY-MM-DD"),
        (b'2025-01-02,a,b,"1,234"', "two ways"),
        (b"2025-01-02,a,b,1,234.50", "more cells"),
        (b"2025-02-31,a,b,1", "the day '2025-02-31'"),
        (b"2025-01-02,a,b,lots", "the cost 'lots'"),
        (b'2025-01-02,a,"b,1\n2025-01-03,a,b,2', "Line 2 .* opens a quote"),
        (b'2025-01-02,a,"b,1\n2025-01-03,a,b",2\n', "Line 2 .* opens a quote"),
        (b'2025-01-02,a,"b,1\n' + b"2025-01-03,a,b,2\n" * 9000, "Line 2 .* opens a quote"),
        (b"2025-01-02,a,b,1\n,,,7", "Line 3 .* a cost and no day"),
        (b"2025-01-02,a,b,1\n2025-01-03,,,7", "Line 3 .* no source"),
        (b"########,a,b,1", "the day '########'"),
        (b"2025-01-02,a,caf\xe9,1", "Line 2 .* not UTF-8"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_doubtful_costs_are_not_guessed(tmp_path, row, message):
    (tmp_path / "costs.csv").write_bytes(b"day,source,campaign,cost\n" + row)
    with pytest.raises(HivetrailError, match=message):
        read_costs(tmp_path / "costs.csv")


def test_merged_cells_in_costs(tmp_path):
    (tmp_path / "costs.csv").write_text(
        'day,source,campaign,cost,note\n2025-03-13,google,a,1,"two\nlines"\n,,b,2\n,Total Tea,,4\n'
        ",,,7\n2025-03-14,bing,,8\n,Total,,15\n"
    )
    assert read_costs(tmp_path / "costs.csv") == [
        ["2025-03-13", "google", "a", "1.0000"],
        ["2025-03-13", "google", "b", "2.0000"],
        ["2025-03-13", "Total Tea", None, "4.0000"],
        ["2025-03-14", "bing", None, "8.0000"],
    ]
