"""A log that is loaded line by line leaves few files, and the same lines."""

from loading import numbered, paths

from hivetrail.ingest.store.compaction import join_small_chunks, shorten_journal


def offer_and_tidy(site, content, name="access.log"):
    site.offer(content, name)
    with site.opened() as job:
        with job.catalog.transaction():
            join_small_chunks(job.catalog, job.loader.store)
        job.catalog.sweep()
        shorten_journal(job.catalog)


def test_many_small_loads_leave_few_files(site):
    lines, most = numbered(120), 0
    for count in range(1, 121):
        text = "".join(lines[:count])
        offer_and_tidy(site, text[:-20] if count % 7 == 0 else text)  # at times half a line
        most = max(most, len(list(site.box.site.raw.rglob("*"))))
    assert most < 70
    assert site.parsed() == paths(range(120))

    site.box.site.catalog_file.unlink()  # the shortened journal says it all
    assert site.logs() == [("access.log", 120)]
    site.offer([*lines[50:], *numbered(5, 120)], "copy.log")
    assert site.parsed() == paths(range(125))


def test_lines_that_another_log_shares_stay_with_it(site):
    lines = numbered(40)
    for count in range(4, 41):
        offer_and_tidy(site, lines[:count])
        if count == 12:
            site.offer(lines[5:12], "piece.log")
    site.unload("access.log")
    assert site.parsed() == paths(range(5, 12))


def test_each_line_keeps_its_header(site):
    text = ""
    for number in range(40):
        fields, values = ["date", "time", "c-ip"], ["2025-03-12", f"10:00:{number:02}", "192.0.2.1"]
        place = 3 * (number // 10 % 2)
        fields.insert(place, "cs-uri-stem")
        values.insert(place, f"/{number}")
        text += f"#Fields: {' '.join(fields)}\n" * (number % 10 == 0) + " ".join(values) + "\n"
        offer_and_tidy(site, text)
    assert len(list(site.box.site.raw.rglob("*.gz"))) < 16
    assert site.parsed() == paths(range(40)) + ["skipped"] * 4
