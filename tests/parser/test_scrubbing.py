"""What is taken out of names, and what only looks like it."""

import random
from string import ascii_letters, ascii_uppercase, digits
from urllib.parse import quote

import pytest
from hivetrail_parser.scrubbing import scrub, scrub_line, scrub_url
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/u/ann.lee+x@example.org/edit", "/u/(email)/edit"),
        ("/?to=ann%40example.org", "/?to=(email)"),
        ("/cv/ann@example.org.pdf", "/cv/(email).pdf"),
        ("/reset/9f8e7d6c5b4a39281706f5e4", "/reset/(token)"),
        (
            "/account/verify-email/123e4567-e89b-12d3-a456-426614174000/",
            "/account/verify-email/(token)/",
        ),
        ("/cb&code=Zx81kQp0aLm3", "/cb&code=(token)"),
        ("/in/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.c2ln", "/in/(token)"),
        ("a%20198.51.100.97", "a 198.51.x.x"),
        ("/who/198%2E51%2E100%2E97", "/who/198.51.x.x"),
        ("ip:2001:db8:85a3::7334", "ip:2001:0db8:x"),
        ("ec2-198-51-100-92.compute.example", "ec2-198-51-x-x.compute.example"),
        ("/cv/jo@example.org_1.pdf", "/cv/(email)_1.pdf"),
        ("/client/10.0.0.7", "/client/10.0.x.x"),
        ("/seen/5.9.10.11/today", "/seen/5.9.x.x/today"),
        ("/forgot/9f8e7d6c5b4a3928", "/forgot/(token)"),
        ("/a?user=ann&pass=two%20words%26more&b=1", "/a?user=ann&pass=(token)&b=1"),
        ("/a?access_key=ab/cd+ef", "/a?access_key=(token)"),
        ("/call?phone=%2B44+20+7946+0958", "/call?phone=(phone)"),
    ],
)
def test_what_goes(text, expected):
    assert scrub(text) == expected
    assert scrub(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("/tag/c#-basics/", "/app-1.2.3.4.zip", "/app-12.4.100.7.tar.gz", "/releases/v3.40.1.77/"),
        *("/logo@2x.png", "/npm/vue@3.4.1/x.js", "/@ann", "/std::vector", "/at/10:30:45"),
        *(
            "/docs/1.2.3.4/",
            "/?compass=north",
            "/sk-telecom-reports-2024-results",
            "/logo@2x.a1.png",
        ),
        *(
            f"/repo/commit/{'a1' * 20}",
            f"/static/{'b2' * 16}.js",
            "/AbstractSingletonProxyFactoryBean2",
        ),
        *("/product/123e4567-e89b-12d3-a456-426614174000", "/dp/B08N5WRWNW", "/size-36-38-40-42"),
        *(
            "/reset/how-to-reset-your-2fa-device",
            "/?code=SUMMER",
            "/?title=Caf%C3%A9",
            "/2025-03-12-10",
        ),
    ],
)
def test_what_stays(text):
    assert scrub(text) == text


def test_a_referrer_stays_readable():
    assert (
        scrub_url("https://ann:pw@example.com/%E8%8C%B6;sid=1?p=6&to=x#top")
        == "https://example.com/茶?p=6"
    )


def test_a_line_keeps_its_shape():
    line = '198.51.100.7 "GET /a?k=v" "uid=abc; theme=dark" {"Cookie":["opaque"]}'
    assert scrub_line(line) == '198.51.x.x "GET /a?k=..." "uid=...; theme=..." {"Cookie":["..."]}'


BASE_62, HEX = ascii_letters + digits, "0123456789abcdef"
# What marks each as a secret, and the alphabet and length of the part that must not be shown.
SECRETS = [
    *((f"{prefix}{{}}", BASE_62, 24) for prefix in ("sk_live_", "rk_test_", "ghp_", "glpat-")),
    *(
        ("AKIA{}", ascii_uppercase + digits, 16),
        ("AIza{}", BASE_62, 35),
        ("xoxb-1-{}", BASE_62, 24),
    ),
    *(("{}", HEX, 32), ("{}", HEX, 64), ("{}", BASE_62, 48), ("forgot/{}", HEX, 16)),
    *((f"{name}={{}}", BASE_62, 6) for name in ("pass", "access_key", "apiKey", "user[password]")),
    *(("{}@example.org", ascii_letters, 8), ("phone={}", digits, 10)),
]
PLACES = ["/{}", "/a/{}/b", "/files/{}_1.pdf", "/a?{}", "/a?b=1&{}&c=2", "/go?to={}", "find {} now"]


@given(st.sampled_from(SECRETS), st.sampled_from(PLACES), st.booleans(), st.integers(0, 999))
def test_a_planted_secret_is_never_shown(secret, place, is_encoded, seed):
    form, alphabet, length = secret
    value = "".join(random.Random(seed).choices(alphabet, k=length))
    planted = form.format(value)
    shown = scrub(place.format(quote(planted, safe="") if is_encoded else planted))
    assert not any(value[n : n + 6] in shown for n in range(length - 5))
    assert scrub(shown) == shown
