"""What is taken out of names, and what only looks like it."""

import pytest
from hivetrail_parser.scrubbing import scrub, scrub_line, scrub_url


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
