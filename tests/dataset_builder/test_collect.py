import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow.parquet as pq
import pytest

from chapsum.dataset_builder.collect import GUTENBERG, fetch
from chapsum.dataset_builder.collect.gutenberg import KNOWN_BOOKS, Mirror
from chapsum.dataset_builder.collect.lists import read_book_numbers, read_lists
from chapsum.errors import InputError, InputWarning

CLIFFS = "https://cliffsnotes.example/tides"
CATALOGUE = """Text#,Type,Issued,Title,Language,Authors
3,Sound,2001-01-01,The Tides,en,"Marsh, Ann"
4,Text,2001-01-01,"The Tides, Volume 1",en,"Marsh, Ann"
7,Text,2001-01-01,"The Tides
A Tale of the Coast",en,"Marsh, Ann"
9,Text,2005-01-01,The Tides,en,"Marsh, Ann; Cole, Tom [Illustrator]"
20,Text,2001-01-01,The Mill,en,"Marsh, Ann"
21,Text,2001-01-01,The Mill,en,"Cole, Tom"
"""
NAMES = {(1, 1): "Abel", (1, 2): "Bess", (1, 3): "Cato", (2, 1): "Dora", (2, 2): "Enid", (2, 3): "Finn"}
BOOK = "".join(
    f"BOOK {'I' * part}\n\n\n" * (number == 1)
    + f"CHAPTER {'I' * number}\n\n"
    + f"{name} walked down to the shore and watched the grey water until the evening came.\n\n" * 30
    for (part, number), name in NAMES.items()
)


def cliffs(*paragraphs, following=None):
    link = f'<div class="small-6 columns clear-padding-right"><a href="{following}">Next</a></div>'
    return f'<div class="copy">{"".join(f"<p>{p}</p>" for p in paragraphs)}</div>{link if following else ""}'


class Sites(ThreadingHTTPServer):
    """The archive and Gutenberg. `answers` has a body for each path, or a list of replies to give first."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked, self.first = [], {}
        self.answers = {"/cache/epub/feeds/pg_catalog.csv": CATALOGUE, "/cache/epub/7/pg7.txt": BOOK}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = re.sub(r"^/web/\d+id_/", "", self.path)
        self.server.asked.append(path)
        first = self.server.first.get(path)
        status, headers = first.pop(0) if first else (200 if path in self.server.answers else 404, {})
        if callable(status):
            return status()
        body = self.server.answers.get(path, "").encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def sites():
    with Sites() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(fetch.time, "sleep", asked.append)
    return asked


@pytest.fixture
def arguments(sites, tmp_path):
    """List rows of label, address and page (and title), and give the command that collects them."""

    def prepare(*rows):
        lines = []
        for label, url, html, *title in rows:
            lines.append(
                f"{title[0] if title else 'Tides'}\t{label}\thttps://web.archive.org/web/2020/{url}\n"
            )
            if html:
                sites.answers[re.sub(":/+", "://", url)] = html
        (tmp_path / "list.tsv").write_text("".join(lines))
        servers = ["--archive", sites.url, "--gutenberg", sites.url]
        return ["dataset", "collect", tmp_path / "list.tsv", "-o", tmp_path / "rows", *servers]

    return prepare


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def summaries(tmp_path):
    return {
        (r["id"], s["source"]): s["text"] for r in read(tmp_path / "rows/train.jsonl") for s in r["summaries"]
    }


def test_five_guides_become_a_data_set(run, sites, arguments, waits, tmp_path):
    barrons = "http:/pinkmonkey.example/booknotes/barrons"
    sites.answers |= {
        f"{CLIFFS}/one/page-2": cliffs("He waits.", "Analysis", "Symbols.", following=f"{CLIFFS}/two"),
        "http://pinkmonkey.example/booknotes/barrons/b.asp": "<h4>Summary (continued)</h4><p>She stays.</p>"
        '<a href="c.asp">Next</a>',
        "http://pinkmonkey.example/booknotes/barrons/c.asp": "<h4>Summary</h4><p>Another chapter.</p>",
    }
    grade = "<h3>Chapter 1</h3><p>Dora walks.</p><h3>Analysis</h3><p>Symbols.</p>"
    grade += "<h3>Chapter 2</h3><p>Enid walks.</p>"
    command = arguments(
        (
            "Book 1, Chapter 1",
            f"{CLIFFS}/one",
            cliffs("Abel walks.", "Continued on next page...", following="one/page-2"),
        ),
        (
            "Book 1: Chapter 2",
            f"{barrons}/a.asp",
            '<h4>Summary</h4><p>Bess walks.</p><a href="b.asp">Next</a>',
        ),
        (
            "Book 2, Chapter 1-2",
            "http://gradesaver.example/2",
            f'<div class="section__article">{grade}</div>',
        ),
        (
            "Chapters 4 - 6",
            "http://novelguide.example/4",
            '<div id="content-content"><p>All walk.</p></div>',
            "THE TIDES",
        ),
        ("Chapter the Last", "http://bookwolf.example/6", "<p>Summary</p><p>Finn walks.</p>"),
    )
    assert run(*command, "--rate", 0.01).status == 0
    assert summaries(tmp_path) == {
        ("tides/1", "cliffsnotes"): "Abel walks.\n\nHe waits.",
        ("tides/2", "barrons"): "Bess walks.\n\nShe stays.",
        ("tides/4", "gradesaver"): "Dora walks.",
        ("tides/4-6", "novelguide"): "All walk.",
        ("tides/5", "gradesaver"): "Enid walks.",
        ("tides/6", "bookwolf"): "Finn walks.",
    }
    assert read(tmp_path / "rows/problems.jsonl") == []
    assert sum(wait > 5000 for wait in waits) == len(sites.asked) - 1
    asked = len(sites.asked)
    assert (run(*command).status, len(sites.asked)) == (0, asked)

    assert (
        run("dataset", "build", tmp_path / "rows", "-o", tmp_path / "built", "--config", "pairs").status == 0
    )
    pairs = pq.read_table(tmp_path / "built/data/pairs/train.parquet").to_pylist()
    assert [(pair["text"][:4], pair["gutenberg_id"]) for pair in pairs[:2]] == [("Abel", 7), ("Bess", 7)]


def test_what_is_left_out_is_listed_with_its_line(run, sites, arguments, waits, tmp_path):
    sites.first[f"{CLIFFS}/archived"] = [(429, {"Memento-Datetime": "Wed, 01 Jan 2020 00:00:00 GMT"})]
    (tmp_path / "splits.json").write_text('{"train": ["The Tides", "The Mill", "Lost"]}')
    command = arguments(
        ("Book 1, Chapter 1", f"{CLIFFS}/1", cliffs("Abel walks.")),
        ("Book 1, Chapter 2", f"{CLIFFS}/gone", None),
        ("Book 1, Chapter 3", f"{CLIFFS}/archived", None),
        ("Book 2, Chapter 1", f"{CLIFFS}/moved", "<p>A new design.</p>"),
        ("Book 2, Chapter 2", f"{CLIFFS}/half", cliffs("Enid", "Continued on next page", following="lost")),
        ("Chapter 2", f"{CLIFFS}/which", None),
        ("Book 1, Chapter 1", f"{CLIFFS}/again", cliffs("Abel strolls.")),
        ("", f"{CLIFFS}/blank", cliffs("Someone walks.")),
        ("Chapter 1", f"{CLIFFS}/mill", None, "The Mill"),
        ("Chapter 1", f"{CLIFFS}/lost", None, "Lost"),
        ("Chapter 1", f"{CLIFFS}/other", None, "Unlisted"),
    )
    assert run(*command, "--splits", tmp_path / "splits.json").status == 0
    problems = {int(p["place"].split()[-1]): p["reason"] for p in read(tmp_path / "rows/problems.jsonl")}
    causes = [
        "404",
        "429, as archived",
        "another layout",
        "may go on",
        "could be any",
        "already has",
        "not named",
    ]
    causes += ["20 by Marsh, Ann; 21 by Cole", "not in Gutenberg's catalogue", "does not list"]
    assert sorted(problems) == list(range(2, 12))
    assert all(cause in problems[line] for line, cause in enumerate(causes, 2))
    assert sites.asked.count(f"{CLIFFS}/archived") == 1


def test_retry_after_is_obeyed_and_the_final_address_recorded(run, sites, arguments, waits, tmp_path):
    moved = {"Location": f"/web/2021id_/{CLIFFS}/1"}
    sites.first[f"{CLIFFS}/1"] = [(429, {"Retry-After": "17"}), (429, {}), (503, {}), (302, moved)]
    (tmp_path / "books.txt").write_text("Title,Number\nThe Tides,7\n")
    command = arguments(("Book 1, Chapter 1", f"{CLIFFS}/1", cliffs("Abel walks.")))
    assert run(*command, "--books", tmp_path / "books.txt").status == 0
    assert [wait for wait in waits if wait > 10] == [17, 60]
    assert read(tmp_path / "rows/train.jsonl")[0]["summaries"][0]["url"] == f"{sites.url}/web/2021/{CLIFFS}/1"
    assert not any("catalog" in path for path in sites.asked)


def test_a_list_that_starts_over_with_each_part_is_followed(run, arguments, waits, tmp_path):
    rows = [(f"Chapter {n}", f"{CLIFFS}/{name}", cliffs(f"{name} walks.")) for (_, n), name in NAMES.items()]
    assert run(*arguments(*rows)).status == 0
    assert summaries(tmp_path)["tides/5", "cliffsnotes"] == "Enid walks."


def test_a_server_that_keeps_refusing_is_left_alone(run, sites, arguments, waits):
    sites.first[f"{CLIFFS}/1"] = [(429, {})] * 9
    result = run(
        *arguments(("Book 1, Chapter 1", f"{CLIFFS}/1", None), ("Book 1, Chapter 2", f"{CLIFFS}/2", None))
    )
    assert result.status == 2
    assert "too many requests" in result.err
    assert f"{CLIFFS}/2" not in sites.asked


def test_a_killed_run_resumes(run, sites, arguments, tmp_path):
    rows = [(f"Book 1, Chapter {n}", f"{CLIFFS}/{n}", cliffs(f"Day {n} passes.")) for n in (1, 2, 3)]
    command = [*map(str, arguments(*rows)), "--rate", "60000"]
    sites.first[f"{CLIFFS}/2"] = [(lambda: process.kill(), {})]
    process = subprocess.Popen([sys.executable, "-m", "chapsum", *command])
    assert process.wait() < 0
    sites.asked.clear()
    assert run(*command).status == 0
    assert sites.asked == [f"{CLIFFS}/2", f"{CLIFFS}/3"]
    assert len(summaries(tmp_path)) == 3


def test_a_folder_of_the_users_own_is_not_written_into(run, sites, arguments, write_rows):
    write_rows("rows/train.jsonl", [{"id": 1}])
    assert (run(*arguments(("Chapter 1", f"{CLIFFS}/1", None))).status, sites.asked) == (2, [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ántonia, Ohio\tBook 1, Chapter 2\tURL\r\n\r\n", "utf-16"),
        ('My list\nTitle,Label,URL\n"Ántonia, Ohio","Book 1, Chapter 2",URL\n,,\n', "utf-8-sig"),
        ("Ántonia, Ohio; Book 1, Chapter 2 ;URL;\n", "cp1252"),
    ],
)
def test_a_list_may_come_from_a_spreadsheet(tmp_path, text, encoding):
    (tmp_path / "list.tsv").write_bytes(
        text.replace("URL", CLIFFS).replace(f"Label,{CLIFFS}", "Label,URL").encode(encoding)
    )
    [page] = read_lists([tmp_path])
    assert (page.book, page.label, page.url) == ("Ántonia, Ohio", "Book 1, Chapter 2", CLIFFS)


@pytest.mark.parametrize(
    "row", [f"Tides\t{CLIFFS}", "Tides\tChapter 2\tnowhere", "Tides\t2\thttp://other.example/"]
)
def test_a_bad_row_of_a_list_is_named(run, sites, arguments, tmp_path, row):
    command = arguments(("Chapter 1", f"{CLIFFS}/1", None))
    (tmp_path / "list.tsv").write_text((tmp_path / "list.tsv").read_text() + row)
    result = run(*command)
    assert (result.status, sites.asked) == (2, [])
    assert "list.tsv, line 2" in result.err


@pytest.mark.parametrize("number", ["", "#N/A", "about 7"])
def test_a_bad_first_row_is_not_taken_for_a_header(tmp_path, number):
    (tmp_path / "books.tsv").write_text(f"Tides\t{number}\nThe Mill\t20.0\n")
    with pytest.raises(InputError, match="line 1"):
        read_book_numbers(tmp_path / "books.tsv")


def test_an_edited_file_stops_a_second_run_before_it_fetches(run, sites, arguments, waits, tmp_path):
    assert run(*arguments(("Book 1, Chapter 1", f"{CLIFFS}/1", cliffs("Abel walks.")))).status == 0
    assert run(*arguments(("Book 1, Chapter 2", f"{CLIFFS}/gone", None))).status == 2
    assert list(summaries(tmp_path)) == [("tides/1", "cliffsnotes")]
    (tmp_path / "rows/train.jsonl").write_text("mine")
    result = run(*arguments(("Book 1, Chapter 3", f"{CLIFFS}/3", cliffs("Cato walks."))))
    assert (result.status, f"{CLIFFS}/3" in sites.asked) == (2, False)
    assert (tmp_path / "rows/train.jsonl").read_text() == "mine"


def test_a_title_of_the_papers_lists_needs_no_catalogue_and_the_users_table_wins(
    run, sites, arguments, waits, tmp_path
):
    sites.answers["/cache/epub/76/pg76.txt"] = BOOK
    command = arguments(("Book 1, Chapter 1", f"{CLIFFS}/1", cliffs("Abel walks."), "Huckleberry Finn"))
    (tmp_path / "books.tsv").write_text("The Adventures of Huckleberry Finn\t7\n")
    for options, number in [([], 76), (["--books", tmp_path / "books.tsv"], 7)]:
        assert run(*command, *options).status == 0
        assert read(tmp_path / "rows/train.jsonl")[0]["gutenberg_id"] == number
    assert not any("catalog" in path for path in sites.asked)
    assert len(set(read_book_numbers(KNOWN_BOOKS).values())) == 98


def test_a_guide_that_follows_another_edition_is_named(run, arguments, waits):
    rows = [(f"Book 1, Chapter {n}", f"{CLIFFS}/{n}", cliffs(f"{NAMES[2, n]} walks.")) for n in (1, 2)]
    with pytest.warns(InputWarning, match="cliffsnotes fit other chapters"):
        assert run(*arguments(*rows)).status == 0


def test_gutenbergs_site_for_people_is_not_the_default_and_draws_a_warning():
    with pytest.warns(InputWarning, match="for people only"):
        Mirror(None, "https://www.gutenberg.org/")
    assert "gutenberg.org" not in GUTENBERG
