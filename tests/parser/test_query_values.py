"""URLs that differ only in values which no rule reads are classified once, with the same result."""

from functools import cache
from unittest import mock

import pytest
from hivetrail_parser.query_values import QueryValues
from hivetrail_parser.targets import Targets
from hypothesis import given, settings
from hypothesis import strategies as st
from parsing import options

SETTINGS = [
    {},
    {"keep_query": True},
    {"keep_query": ["Id"], "search_parameters": ["Find"], "builtin_rules": False},
    {"exclude_pages": ["*?a=1*", "*?b="], "asset_paths": ["/*?*=x"]},
    {"page_rewrites": {"/p?a=*": "/p/*"}},
]
NAMES = "a b Id Find q utm_source UTM_Medium gclid ref src F feed wc-ajax _rsc _data amp;fbclid"
VALUES = ["", "=", "=1", "=x", "=a.png", "=bing.com", "=a?feed=1", "=wc-ajax=1", "=%41=2"]
PATHS = ["/", "/p", "/a.css", "/p/__data.json", "/p%3Fa=1", "/api/x", "/p;jsessionid=1"]
PAIRS = st.builds(str.__add__, st.sampled_from(NAMES.split()), st.sampled_from(VALUES))


@cache
def both_ways(number):
    chosen = options(**SETTINGS[number])
    with mock.patch.object(QueryValues, "may_be_read", lambda *_: True):
        long_way = Targets(chosen)
    return Targets(chosen), long_way


@pytest.mark.parametrize("number", range(len(SETTINGS)))
@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(PATHS), st.lists(PAIRS, min_size=1, max_size=2), st.sampled_from(["200", "302"])
)
def test_the_short_cut_changes_nothing(number, path, pairs, status):
    key = (f"GET {path}?{'&'.join(pairs)} HTTP/1.1", status, None, None, None)
    short_way, long_way = both_ways(number)
    assert short_way.describe(key) == long_way.describe(key)


def test_an_unread_value_takes_it():
    assert not QueryValues(options()).may_be_read("/shop", "filter=red&page=2")
