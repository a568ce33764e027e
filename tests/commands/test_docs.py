"""The docs say what the product does."""

import re
import runpy

import pytest
import typer
from hivetrail_parser.formats.fields import FIELDS
from ruamel.yaml import YAML
from support import FIXED, GOOGLEBOT, ROOT, hit, table_names

from hivetrail.cli.main import app
from hivetrail.settings.cluster import Cluster
from hivetrail.settings.file import settle
from hivetrail.settings.schema import BotRules, Goal, Settings
from hivetrail.site.folder import Site

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def yaml_examples(text):
    return [
        YAML(typ="safe").load(block) for block in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)
    ]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_examples_are_valid(path):
    for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text()):
        assert (path.parent / target).exists(), target
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", path.read_text()):
        headings = re.findall(r"(?m)^#+ (.*)", (path.parent / (target or path.name)).read_text())
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    for example in yaml_examples(path.read_text()):
        assert settle(Site(ROOT), example)


def test_every_name_is_documented():
    for name, names in {
        "settings": [*Settings.model_fields, *BotRules.model_fields, *Goal.model_fields],
        "cluster": [field.alias or key for key, field in Cluster.model_fields.items()],
        "formats": FIELDS,
        "commands": typer.main.get_command(app).commands,
    }.items():
        assert [word for word in names if f"`{word}" not in page(name)] == []


def test_the_list_of_tables_is_current():
    generator = runpy.run_path(ROOT / "docs/generate_tables.py")
    written = generator["page"]()
    assert page("tables") == written, "run docs/generate_tables.py"
    assert page("definitions") == generator["definitions"](), "run docs/generate_tables.py"
    assert "| `declared` | 100 |" in page("definitions")
    assert [name for name in table_names() if f"`{name}`" not in written] == []


def test_the_discuz_forum(new_site):
    [settings] = yaml_examples(page("cookbook"))
    box = new_site(**FIXED | settings)
    at = "2025-03-12 10:00:0{}".format
    log = [
        hit("192.0.2.1", at(0), "/forum.php?mod=viewthread&tid=1"),
        hit("192.0.2.1", at(1), "/static/image/logo.png"),
        hit("192.0.2.1", at(2), "/uc_server/avatar.php?uid=1"),
        hit("192.0.2.1", at(3), "/data/cache/style.css"),
        hit("192.0.2.1", at(4), "/member.php?mod=register", agent="Other browser"),
        hit("192.0.2.1", at(5), "POST /member.php?mod=register&inajax=1", 302),
        hit("192.0.2.2", at(0), "/forum.php?mod=viewthread&tid=2", 404),
        hit("192.0.2.2", at(1), "/member.php?mod=logging"),
        hit("192.0.2.3", at(0), "HEAD /forum.php", agent=GOOGLEBOT),
        hit("192.0.2.4", at(0), "/static/js/common.js"),
    ]
    box.run(box.write("access.log", log))
    assert box.query("select pv, ips, uv from mart_traffic_daily") == [(7, 3, 3)]
    assert box.query("select requests, pv from mart_ips_daily order by ip") == [
        (6, 4),
        (2, 2),
        (1, 1),
        (1, 0),
    ]
    assert box.query("select goal, conversions from mart_goals_daily") == [("register", 1)]
    assert box.query("select count(*) from mart_pages_daily where page like '/forum.php%'") == [
        (3,)
    ]


def test_each_release_has_its_own_version():
    releases = re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text())
    assert len(set(releases)) == len(releases)
    assert f'\nversion = "{releases[0]}"' in (ROOT / "pyproject.toml").read_text()
    assert f'\nversion: "{releases[0]}"' in (ROOT / "dbt_project.yml").read_text()
