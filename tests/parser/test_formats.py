"""One sample of each format, written from its makers' description."""

import io
import json

import pytest
from hivetrail_parser.batch import Parser
from hivetrail_parser.stream import transform
from parsing import JOB, check, decode_rows, hive_input, options, parse
from support import UA, hit

from hivetrail.errors import HivetrailError

SAME = {
    "requested_at": "2025-03-12 10:00:00",
    "ip": "192.0.2.1",
    "path": "/a b",
    "query": "x=1",
    "status": 200,
}
FULL = SAME | {"method": "GET", "bytes": 512, "user_agent": "Some Agent"}
HOSTED = FULL | {"host": "example.com", "response_ms": 42}
REQUEST = "GET /a%20b?x=1 HTTP/1.1"
COMBINED = hit(
    "192.0.2.1", "2025-03-12 10:00:00", "/a%20b?x=1", agent="Some Agent", size=512
).rstrip()
ISO = "2025-03-12T10:00:00.123456Z"
BALANCED = '192.0.2.1:2817 10.0.0.1:80 0.001 0.040 0.001 200 200 9 512 "GET https://example.com:443/a%20b?x=1 HTTP/1.1" "Some Agent" - -'
CLOUDFRONT = "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header time-taken"

SAMPLES = {
    "syslog": (f"Mar  2 10:00:01 web1 nginx[12]: {COMBINED}", FULL),
    "rsyslog": (f"2025-03-12T10:00:01.5+00:00 web1 apache2: {COMBINED}", FULL),
    "rfc5424": (f"<190>1 {ISO} web1 nginx 12 - - {COMBINED}", FULL),
    "containerd": (f"{ISO} stdout F {COMBINED}", FULL),
    "docker json-file": (
        json.dumps({"log": f"{COMBINED}\n", "stream": "stdout", "time": ISO}),
        FULL,
    ),
    "docker timestamps": (f"{ISO} {COMBINED}", FULL),
    "docker compose": (f"web-1  | {COMBINED}", FULL),
    "ingress-nginx": (
        f"{COMBINED} 90 0.042 [shop-web-80] [] 10.1.0.4:80 512 0.040 200 {'ab' * 16}",
        FULL | {"response_ms": 42, "request_id": "ab" * 16},
    ),
    "iis": (
        "#Fields: date time cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs-host sc-status sc-bytes time-taken\r\n"
        "2025-03-12 10:00:00 GET /a%20b x=1 192.0.2.1 Some+Agent example.com 200 512 42\r",
        HOSTED,
    ),
    "cloudfront": (
        f"#Fields: {CLOUDFRONT}\n"
        + "2025-03-12 10:00:00 FRA2 512 192.0.2.1 GET d1.cloudfront.net /a%2520b 200 Some%20Agent x=1 example.com 0.042".replace(
            " ", "\t"
        ),
        HOSTED,
    ),
    "alb": (f'h2 {ISO} app/shop/1 {BALANCED} arn:x "Root=1-1" "example.com"', HOSTED),
    "elb": (f"{ISO} shop {BALANCED}", HOSTED),
    "s3": (
        f'{"0a" * 32} shop [12/Mar/2025:10:00:00 +0000] 192.0.2.1 - ID1 WEBSITE.GET.OBJECT a "{REQUEST}" 200 - 512 512 42 9 "-" "Some Agent" - host= SigV4 CIPHER AuthHeader example.com TLSv1.3',
        HOSTED | {"request_id": "ID1"},
    ),
    "haproxy": (
        f'Mar 12 10:00:00 lb haproxy[1]: 192.0.2.1:33 [12/Mar/2025:10:00:00.655] web~ shop/s1 10/0/2/30/42 200 512 - - ---- 1/1/1/1/0 0/0 {{x|y}} {{}} "{REQUEST}"',
        SAME | {"response_ms": 42, "bytes": 512, "crawler": None},
    ),
    "caddy": (
        '{"ts":1741773600.25,"request":{"remote_ip":"10.0.0.1","proto":"HTTP/2.0","method":"GET","host":"example.com","uri":"/a%20b?x=1",'
        '"headers":{"User-Agent":["Some Agent"],"X-Forwarded-For":["192.0.2.1"]}},"duration":0.0421,"size":512,"status":200}',
        HOSTED | {"epoch_ms": 1741773600250},
    ),
    "traefik": (
        f'{{"ClientHost":"192.0.2.1","DownstreamContentSize":512,"DownstreamStatus":200,"Duration":42000000,"RequestHost":"example.com",'
        f'"RequestMethod":"GET","RequestPath":"/a%20b?x=1","StartUTC":"{ISO}","request_User-Agent":"Some Agent"}}',
        HOSTED,
    ),
    "nginx json": (
        f'{{"time_iso8601":"2025-03-12T11:00:00+01:00","remote_addr":"192.0.2.1","request":"{REQUEST}","status":"200",'
        '"body_bytes_sent":"512","http_user_agent":"Some\\x20Agent","host":"example.com","request_time":"0.042"}',
        HOSTED,
    ),
    "csv": ('Log export\n\nTime;IP;URL;Status\n2025-03-12 10:00:00;192.0.2.1;"/a b?x=1";200', SAME),
    "tsv": (
        "date\ttime\tip\tpath\tquery\tstatus\n2025/03/12\t10:00\t192.0.2.1\t/a b\tx=1\t200",
        SAME,
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_recognised_without_a_setting(name):
    check(*SAMPLES[name])


DECLARED = {
    """log_format main '$host $remote_addr [$time_local] '  # it's a comment
        '"$request" $status $body_bytes_sent "$http_user_agent" $upstream_addr $request_time';""": (
        f'example.com 192.0.2.1 [12/Mar/2025:10:00:00 +0000] "{REQUEST}" 200 512 "Some Agent" a:1, b:2 0.042'
    ),
    "$msec|$http_x_forwarded_for|$remote_addr|$request_method $scheme://$host$uri$is_args$args|$status|$bytes_sent|${request_time}s|$http_user_agent": (
        "1741773600.000|192.0.2.66, 192.0.2.1|10.0.0.1|GET https://example.com/a b?x=1|200|512|0.042s|Some Agent"
    ),
    r'LogFormat "%v:%p %h %l %u %t \"%r\" %>s %O \"%{User-Agent}i\" %D" timed': (
        f'example.com:443 192.0.2.1 - - [12/Mar/2025:10:00:00 +0000] "{REQUEST}" 200 512 "Some Agent" 42000'
    ),
    r"%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t\t%a\t%V\t%m\t%U%q\t%s\t%B\t%{ms}T\t%{user-agent}i": (
        "12/Mar/2025 11:00:00.250 +0100\t192.0.2.1\texample.com\tGET\t/a b?x=1\t200\t512\t42\tSome Agent"
    ),
    "csv:time,-,ip,host,method,url,status,bytes,response_ms,user_agent": (
        "1741773600,ignored,192.0.2.1,example.com,GET,/a%20b?x=1,200,512,42,Some Agent"
    ),
}


@pytest.mark.parametrize("setting", DECLARED)
def test_declared_formats(setting):
    check(DECLARED[setting], HOSTED, log_format=setting)
    check(COMBINED, FULL, log_format=setting)  # a changed format keeps its history


def test_json_fields():
    line = (
        '{"at": 1741773600000, "who": {"addr": "192.0.2.1"}, "link": "/a%20b?x=1", "status": 200}'
    )
    check(line, {"reason": "no_time_field"})
    check(line, SAME, json_fields={"time": "at", "ip": "who.addr", "url": "link"})


def test_w3c_times_are_utc_and_times_without_an_offset_are_the_sites():
    check(SAMPLES["iis"][0], {"requested_at": "2025-03-12 18:00:00"}, timezone="Asia/Shanghai")
    check(SAMPLES["haproxy"][0], {"requested_at": "2025-03-12 10:00:00"}, timezone="Asia/Shanghai")


@pytest.mark.parametrize("size", ["1512", "1512.0", '"1,512"', "1.512", "1.512E+03"])
def test_numbers_as_spreadsheets_write_them(size):
    check(f"date,url,bytes\n2025-03-12,/a,{size}", {"bytes": 1512})


def test_a_date_that_could_be_two_is_not_guessed():
    check("date,url\n04/05/2015,/a", {"reason": "ambiguous_date"})


EXTRAS = '$remote_addr [$time_local] "$request" $status "$http_cookie" "$sent_http_content_type" "$http_sec_purpose"'


@pytest.mark.parametrize(
    ("request_line", "content_type", "purpose", "kind"),
    [
        ("GET /a", "text/html; charset=utf-8", "-", "page"),
        ("GET /a", "text/html", "prefetch;prerender", "excluded"),
        ("GET /a", "image/webp", "-", "asset"),
        ("GET /a", "application/json", "-", "asset"),
        ("POST /a", "application/json", "-", "other"),
        ("GET /a", "application/pdf", "-", "download"),
    ],
)
def test_content_type_and_purpose(request_line, content_type, purpose, kind):
    line = f'192.0.2.1 [12/Mar/2025:10:00:00 +0000] "{request_line}" 200 "-" "{content_type}" "{purpose}"'
    check(line, {"kind": kind}, log_format=EXTRAS)


def test_only_a_hash_of_the_named_cookie_is_kept():
    cookies = ("a=1; uid=secret", "uid=secret", "xuid=secret", "uid=other")
    lines = [f'192.0.2.1 [12/Mar/2025:10:00:00 +0000] "GET /" 200 "{c}" "-" "-"\n' for c in cookies]
    rows = parse(lines, log_format=EXTRAS, visitor="cookie:uid")
    first, second, missing, other = (row["account_id"] for row in rows)
    assert (first == second != other, missing) == (True, None)
    assert "secret" not in str(rows)


@pytest.mark.parametrize(
    "setting", ["mine", "$remote_addr $status", "csv:when,url", "$time_local $status$request"]
)
def test_a_format_that_cannot_work_is_refused(setting):
    with pytest.raises(HivetrailError, match="log_format is wrong"):
        options(log_format=setting)


def test_a_task_in_the_middle_of_a_file_is_told_its_header():
    first, second = "#Fields: date time c-ip cs-uri-stem", "#Fields: date time cs-uri-stem c-ip"
    data = (
        f"{first}\n2025-03-12 10:00:00 192.0.2.1 /a\n{second}\n2025-03-12 10:00:00 /b 192.0.2.2\n"
    )
    headers = {"/logs/access.log": [(0, first), (data.index(second), second)]}
    parser, found = Parser(options()), []
    for row in hive_input(data.encode()):
        sink = io.BytesIO()
        transform(parser, JOB | {"split_files": headers}, io.BytesIO(row), sink)
        found += [(r["outcome"], r["ip"], r["path"]) for r in decode_rows(sink.getvalue())]
    skipped = ("skipped", None, None)
    assert found == [
        skipped,
        ("request", "192.0.2.1", "/a"),
        skipped,
        ("request", "192.0.2.2", "/b"),
    ]


def test_the_fast_path_reads_as_the_general_one_does():
    lines = [
        hit("192.0.2.1", "2025-03-12 10:00:00", "/a", agent=agent, more=more)
        for agent in (UA, "", "-", " a ")
        for more in ("", ' "-"', "\r")
    ]
    assert parse(lines) == parse(lines, log_format="csv:date,url")
