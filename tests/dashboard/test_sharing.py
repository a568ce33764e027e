"""Several sites and their links, behind real proxies."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
import requests
from browsing import headline, serving
from support import BIN, FIXED, ROOT, UA, Sandbox, free_port, hit, need, running_nginx, wait_for

from hivetrail.serving.links import add_link, revoke_link
from hivetrail.site.folder import Site

OWNER = "htk_" + "0wner" * 8
DAY = "2025-03-12 10:00:00"


def get(url, token=None, **options):
    return requests.get(
        url, headers={"Authorization": f"Bearer {token}"} if token else {}, **options
    )


@pytest.fixture(scope="module")
def agency(shop, tmp_path_factory):
    """Four sites behind nginx: the shop, a copy of it, a damaged one, and one whose Hive hangs."""
    folder, port = tmp_path_factory.mktemp("agency"), free_port()
    sites = {name: Site(folder / name) for name in ("shop", "café 2", "damaged", "hanging")}
    shutil.copytree(shop.site.root, sites["shop"].root)
    token = add_link(sites["shop"], "client", shows_journeys=False)
    for name in ("café 2", "damaged"):
        shutil.copytree(sites["shop"].root, sites[name].root)
    for path in sites["damaged"].warehouse.rglob("*.parquet"):
        path.write_bytes(b"spoilt")
    location = (
        f"location /stats/ {{ proxy_pass http://127.0.0.1:{port}/; }}"  # it takes the path off
    )
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        running_nginx(folder / "nginx", f"access_log {folder}/proxy.log;", location) as (_, front),
    ):
        sites["hanging"].root.mkdir()
        hive = {"host": "127.0.0.1", "port": silent.getsockname()[1]}
        sites["hanging"].settings_file.write_text(json.dumps({"hive": hive}))
        base = f"http://127.0.0.1:{front}/stats"
        options = [word for site in sites.values() for word in ("--site", site.root)]
        with serving(
            shop, *options, "--port", port, "--base-url", base, env={"HIVETRAIL_TOKEN": OWNER}
        ) as printed:
            assert printed == f"{base}/"
            yield SimpleNamespace(base=base, sites=sites, token=token, log=folder / "proxy.log")
            silent.close()


def test_a_link_from_the_command_to_its_end(shop, agency, browser):
    site = ["--site", agency.sites["café 2"].root]
    link = shop.cli("link", "add", "Ann & Co", *site, "--base-url", agency.base).stdout.strip()
    home, _, token = link.partition("?token=")
    assert home == f"{agency.base}/caf%C3%A9%202/"
    assert "Ann & Co" in shop.cli("link", "list", *site).stdout
    assert "already" in shop.cli("link", "add", "Ann & Co", *site, code=1).stderr
    assert token[4:] not in agency.sites["café 2"].links_file.read_text()

    page, sent = browser.new_page(), []
    page.on("request", lambda request: sent.append((request.url, request.headers.get("referer"))))
    page.goto(f"{link}&device=mobile")
    assert page.url == f"{home}?device=mobile"
    assert headline(page)["visits"] > 0 and page.locator("[data-chart] svg").count() == 1
    page.get_by_role("link", name="Sources").click()
    page.wait_for_selector("[data-card=channel]")
    assert token not in page.content() + page.evaluate("document.cookie") + repr(sent[1:])
    assert not any(referrer for _, referrer in sent)
    assert "shop" not in page.locator("header").inner_html().replace("shop.", "")

    shop.cli("link", "revoke", "Ann & Co", *site)
    assert page.reload().status == get(link).status_code == 403
    page.close()


def test_a_link_opens_nothing_else(agency):
    assert get(f"{agency.base}/shop/figures.json", agency.token).status_code == 200
    files = ("", "list.csv?list=pages", "figures.json", "edition", "charts.js")
    others = [f"/{name}/{file}" for name in ("café 2", "nowhere") for file in files]
    for path in ("/", "/figures.json", "/shop/%2e%2e/café 2/", *others):
        assert get(agency.base + path, agency.token).status_code == 403, path
        cookies = dict.fromkeys(("hivetrail_link", "hivetrail_owner"), agency.token)
        assert get(agency.base + path, cookies=cookies).status_code == 403, path
    stored = json.loads(agency.sites["shop"].links_file.read_text())[0]["sha256"]
    for token in (None, stored, agency.token[:-1]):
        assert {get(f"{agency.base}/shop/{file}", token).status_code for file in files} == {403}


def test_journeys_need_a_link_that_was_made_for_them(shop, agency):
    [(visitor,)] = shop.query("select max(visitor_id) from visits where dt = '2025-04-01'")
    trusted = add_link(agency.sites["shop"], "analyst", shows_journeys=True)
    personal = [
        "tab=visits",
        "list=visits",
        f"list=pages&visitor_id={visitor}",
        "list=bot_examples&of=agent",
    ]
    for query in [
        *personal,
        f"list=journey&visitor_id={visitor}",
        f"list=pages&visitor_id!={visitor}",
    ]:
        for file in ("", "figures.json", *(["list.csv"] if "list" in query else [])):
            url = f"{agency.base}/shop/{file}?{query}"
            assert [get(url, token).status_code for token in (agency.token, trusted)] == [
                403,
                200,
            ], url
    for query in ("tab=conversions&by=visitor_id", "tab=accounting"):
        page = get(f"{agency.base}/shop/?{query}", agency.token).text
        assert (
            re.findall(
                r"\b[0-9a-f]{16}\b(?!\")|tab=visits|bot_examples\&",
                page.partition("</style>")[2].partition("<script")[0],
            )
            == []
        )
    revoke_link(agency.sites["shop"], "analyst")


def test_a_site_that_is_damaged_or_hangs_affects_no_other(agency, browser):
    waiting = ThreadPoolExecutor(50)  # more than the server has threads for all sites together
    hanging = [waiting.submit(get, f"{agency.base}/hanging/", OWNER, timeout=10) for _ in range(50)]
    page = browser.new_page()
    page.goto(f"{agency.base}/?token={OWNER}")
    assert page.url == f"{agency.base}/"
    page.wait_for_selector("[data-site='café 2'] [data-figure=visits]")
    shown = page.locator("[data-site=shop] [data-figure=visits]").get_attribute("data-value")
    assert "DuckDB could not" in page.inner_text("[data-site=damaged]")
    page.get_by_role("link", name="shop").click()
    page.wait_for_selector(".switcher")
    assert headline(page)["visits"] == int(shown)
    page.locator(".switcher summary").click()
    page.get_by_role("link", name="café 2").click()
    page.wait_for_url(re.compile("caf%C3%A9%202/"))
    page.close()
    assert sum(one.done() and not one.exception() for one in hanging) <= 4
    waiting.shutdown(wait=False)

    answer = get(
        f"{agency.base}/damaged/", add_link(agency.sites["damaged"], "x", shows_journeys=False)
    )
    assert (answer.status_code, str(agency.sites["damaged"].root) in answer.text) == (503, False)


def test_no_table_keeps_a_token_from_the_proxys_log(agency, new_site):
    requests.get(f"{agency.base}/shop/?token={agency.token}", headers={"User-Agent": UA})
    requests.get(f"{agency.base}/shop/list.csv?list=pages&token={agency.token}")
    logged = agency.log.read_text()
    cut_off = next(line for line in logged.splitlines() if agency.token in line).partition(" HTTP")[
        0
    ]
    box = new_site(**FIXED | {"keep_query": True})
    box.run(box.write("proxy.log", f"{logged}{cut_off}\n"))
    tables = box.tables()
    assert "token=(token)" in repr(tables["ods_rejects"]) and "token=(token)" in repr(
        tables["ods_requests"]
    )
    assert re.findall(r"htk_\w{32}", repr(tables) + box.site.report_file.read_text()) == []


@contextmanager
def running_caddy(folder, site_block):
    port = free_port()
    (folder / "Caddyfile").write_text(
        f"{{\nadmin off\n}}\nhttp://127.0.0.1:{port} {{\nbind 127.0.0.1\n{site_block}\n}}\n"
    )
    options = {"cwd": folder, "env": {"HOME": str(folder)}, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([need("caddy"), "run"], **options) as process:
        try:
            wait_for(lambda: answers(f"http://127.0.0.1:{port}/"), process)
            yield port
        finally:
            process.terminate()


def answers(url):
    with suppress(requests.ConnectionError):
        return get(url).status_code < 500
    time.sleep(0.1)
    return False


def test_behind_caddy_and_after_a_restart(shop, agency, tmp_path):
    [line] = re.findall(r"(?m)^reverse_proxy.*", (ROOT / "docs/serving.md").read_text())
    port, browser = free_port(), requests.Session()
    with running_caddy(tmp_path, line.replace("8321", str(port))) as front:
        base = f"http://127.0.0.1:{front}/stats"
        for url in (f"{base}/shop?token={agency.token}", f"{base}/shop/"):
            with serving(
                shop, "--site", agency.sites["shop"].root, "--port", port, "--base-url", base
            ):
                answer = browser.get(url)
                assert (answer.status_code, answer.url.rstrip("?")) == (200, f"{base}/shop/")


@pytest.mark.parametrize(
    ("options", "environment", "message"),
    [
        (["--site", "a/site", "--site", "b/site"], {}, "rename one"),
        (["--base-url", "example.com"], {}, "such as https://"),
        ([], {"HIVETRAIL_TOKEN": "letmein"}, "32 or more"),
    ],
)
def test_what_serve_refuses(shop, options, environment, message):
    assert message in shop.cli("serve", "--port", "0", *options, env=environment, code=1).stderr


@pytest.mark.slow
def test_the_recipe(tmp_path):
    """The documented commands and shipped files, with a folder and free ports in place of the real ones."""
    port, front_log, recipe = (
        free_port(),
        tmp_path / "access.log",
        (ROOT / "docs/serving.md").read_text(),
    )
    snippet = (ROOT / "deploy/nginx/hivetrail.conf").read_text().replace("8321", str(port))
    front_log.write_text(hit("192.0.2.1", DAY, "/earlier"))
    server = f"\n{snippet} location / {{ return 200 ok; }}"
    with running_nginx(tmp_path / "nginx", f"access_log {front_log};", server) as (nginx, front):

        def here(text):
            text = text.replace("https://example.com", f"http://127.0.0.1:{front}")
            for real in ("/var/lib/hivetrail", "/var/log/nginx", "/etc"):
                text = text.replace(real, str(tmp_path))
            return text

        step = re.search(r"(?s)install -m 600.*?\n   END", recipe)[0].replace("\n   ", "\n")
        subprocess.run(["bash", "-c", here(step)], check=True)

        def start(unit, *more):
            text = here((ROOT / f"deploy/systemd/hivetrail-{unit}.service").read_text())
            given = dict(re.findall(r"(?m)^(\w+)=-?(.*)", text))
            with open(given["EnvironmentFile"]) as file:
                pairs = [*given["Environment"].split(), *file.read().split()]
            return subprocess.Popen(
                [*shlex.split(given["ExecStart"]), *more],
                env={"PATH": str(BIN)} | dict(p.split("=", 1) for p in pairs),
            )

        with start("follow") as follower:
            try:
                wait_for((tmp_path / "site/report.html").exists, follower)
                with start("serve", "--port", str(port)) as serve:
                    try:
                        command = shlex.split(
                            here(re.search(r"-- hivetrail (link add.*)", recipe)[1])
                        )
                        link = Sandbox(tmp_path).cli(*command).stdout.strip()
                        wait_for(lambda: answers(link), serve)
                        assert "/earlier" in get(link).text
                        for path in ("/now", "/a.css", "/a.png"):
                            requests.get(
                                f"http://127.0.0.1:{front}{path}", headers={"User-Agent": UA}
                            )
                        wait_for(lambda: time.sleep(0.3) or "/now</bdi>" in get(link).text, nginx)
                    finally:
                        serve.terminate()
            finally:
                follower.terminate()
    assert "/stats" not in front_log.read_text()
