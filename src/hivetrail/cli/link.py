"""`hivetrail link add`, `list` and `revoke`."""

from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_PORT, DEFAULT_SITE, BaseUrlOption, SiteOption, site_at
from hivetrail.terminal import say, show

Name = Annotated[str, typer.Argument(metavar="NAME", help="Whom it is for, such as acme.")]


def link_add(
    name: Name,
    site: SiteOption = DEFAULT_SITE,
    base_url: BaseUrlOption = None,
    journeys: Annotated[
        bool, typer.Option("--journeys", help="Also show single visits and what each visitor did.")
    ] = False,
) -> None:
    """Print a new link to the site's dashboard. It works until it is revoked."""
    from hivetrail.cli.reading import tables_of
    from hivetrail.serving.base_url import BaseUrl
    from hivetrail.serving.links import add_link

    base, chosen = BaseUrl.parse(base_url or f"http://127.0.0.1:{DEFAULT_PORT}"), site_at(site)
    if not chosen.exists:
        with tables_of(chosen, "link", None):  # fails unless plain dbt has built some
            pass
    show(f"{base.of(chosen.name)}?token={add_link(chosen, name, shows_journeys=journeys)}")
    say("The link is not stored, so it cannot be shown again. `hivetrail serve` must be running.")


def link_list(site: SiteOption = DEFAULT_SITE) -> None:
    """List the site's links."""
    from hivetrail.cli.output import table_text
    from hivetrail.serving.links import read_links

    if links := read_links(site_at(site)):
        rows = [(one.name, one.created, "yes" if one.shows_journeys else "no") for one in links]
        show(table_text(["name", "created", "journeys"], rows))
    else:
        say(f"{site_at(site).root} has no links; `hivetrail link add NAME` makes one.")


def link_revoke(name: Name, site: SiteOption = DEFAULT_SITE) -> None:
    """End a link at once, also for browsers that have opened it."""
    from hivetrail.serving.links import revoke_link

    revoke_link(site_at(site), name)
    say(f"The link {name} no longer opens anything.")
