import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import quote, urljoin, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from chapsum import read_book

MARKUP = "<img src=x> {{ 7 }} ${7 * 7} @children"
STORY = f"""CHAPTER I. The Quay

Ada Quill kept the ferry. Ada wrote {MARKUP} on the door. Tom laughed at Ada, and Ada frowned.

CHAPTER II. The Oars

Tom sold the oars to a pedlar. Ada found the boat adrift on the tide. Then Zebedee knocked at the door.

CHAPTER III. The Murder

Zebedee burned the quay. Nobody saw Zebedee again, and Ada never spoke of Zebedee.
"""
PATIENCE = 60_000


@contextmanager
def running(command, **options):
    """A server's process and address."""
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, text=True, **options) as server:
        try:
            yield (
                server,
                next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line))),
            )
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def server(scratch):
    """The app, started from the folder that `serve --space` writes."""
    space = scratch / "space"
    subprocess.run(
        [sys.executable, "-m", "chapsum", "serve", "--space", space, "--model", "lead"], check=True
    )
    (scratch / "tmp").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch / "tmp"), "XDG_CACHE_HOME": str(scratch / "cache")}
    with running(["app.py"], cwd=space, env=environment) as started:
        yield started
    assert not list((scratch / "tmp").glob("chapsum-*"))


@pytest.fixture
def visit(browser, server):
    """Open the app in a new browser, which must ask no other host for anything."""
    contexts, outside = [], []
    expect.set_options(timeout=PATIENCE)

    def open_app(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.route(
            lambda url: urlsplit(url).hostname != "127.0.0.1",
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page.goto(server[1])
        expect(page.locator("#status")).to_contain_text("A novel in English")
        return page

    yield open_app
    for context in contexts:
        context.close()
    expect.set_options(timeout=None)
    assert not outside


def drop(page, text=STORY, name="quay.txt"):
    page.set_input_files(
        "#book input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def say(page, box, words):
    page.locator(f"#{box} input").fill(words)
    page.locator(f"#{box} input").press("Enter")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_nothing_past_the_place_is_shown_and_a_phone_remembers_the_place(visit):
    page = visit(viewport={"width": 360, "height": 740})
    drop(page)
    page.click("#finished input")
    assert [option.strip("✓ \n") for option in page.get_by_role("option").all_inner_texts()] == [
        f"Chapter {number}" for number in (1, 2, 3)
    ]
    page.get_by_role("option").nth(2).click()
    expect(page.locator("#recap")).to_contain_text("The Murder")
    say(page, "said", "found the boat adrift")
    expect(page.locator("#recap blockquote")).to_have_text("Ada found the boat adrift on the tide.")
    page.locator("#recap .extract a").last.click()
    expect(page.locator("mark:target")).to_be_in_viewport()
    open_tab(page, "Chapters")
    expect(page.locator("#summary .text")).to_contain_text("adrift on the tide")
    open_tab(page, "People")
    expect(page.locator("#cast h3").first).to_contain_text("Ada")
    assert not re.search("Zebedee|Murder", page.content())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    say(page, "name", "Zebedee")
    expect(page.locator("#cast .error")).to_contain_text('nobody is called "Zebedee"')

    page.reload()
    expect(page.locator("#status")).to_contain_text("partway through CHAPTER II")
    drop(page)
    expect(page.locator("#recap blockquote")).to_have_text("Ada found the boat adrift on the tide.")


def test_the_controls_stay_in_view_and_hidden_titles_are_counted(visit):
    page = visit(viewport={"width": 1000, "height": 600})
    rowing = "<p>Ada rowed across the river, and Tom watched her from the quay.</p>" * 40
    drop(
        page, "<html><body>" + "".join(f"<h2>The {title}</h2>{rowing}" for title in ("Quay", "Oars", "Fire"))
    )
    page.click("#finished input")
    expect(page.get_by_role("option").last).to_contain_text("3. (title hidden)")
    page.get_by_role("option").first.click()
    page.click("#recap summary")
    page.locator("#recap blockquote").scroll_into_view_if_needed()
    expect(page.locator("#length")).not_to_be_in_viewport()
    expect(page.locator("#said")).to_be_in_viewport()


def test_two_visitors_keep_their_own_books_and_text_stays_text(visit):
    one, other = visit(), visit()
    drop(one)
    drop(other, STORY.replace("Ada", "Una"))
    for page in (one, other):
        say(page, "said", "1")
    for page, own, foreign in ((one, "Ada", "Una Quill"), (other, "Una", "Ada Quill")):
        expect(page.locator("#recap .text")).to_contain_text(f"{own} wrote {MARKUP} on the door.")
        assert foreign not in page.content()
        assert not page.locator("#recap img").count()


def test_bad_files_and_places_get_the_command_lines_messages(visit, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scan.pdf").write_text("%PDF-1.7")
    page = visit()
    drop(page, "%PDF-1.7", "scan.pdf")
    expect(page.locator("#status .error")).to_have_text(
        run("chapters", "scan.pdf").err.removeprefix("chapsum: ")
    )
    drop(page)
    say(page, "said", "140%")
    expect(page.locator("#status .error")).to_contain_text("is not between 0% and 100%")
    say(page, "said", "found the boot adrift on the tide")
    expect(page.locator("#status .warning")).to_contain_text("taking the nearest words")


def test_only_the_companion_is_served_and_only_to_this_machine(visit, server, scratch, tmp_path):
    process, address = server
    listening = [c.laddr.ip for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    page = visit()
    drop(page)
    expect(page.locator("#status")).to_contain_text("3 chapters")
    assert not list(scratch.glob("tmp/**/quay.txt"))
    open_tab(page, "E-reader")
    page.get_by_role("button", name="Make the companion").click()
    with page.expect_download(timeout=PATIENCE) as download:
        page.click("#companion a")
    assert download.value.suggested_filename == "quay-companion.epub"
    assert len(read_book(download.value.path()).chapters) == 3

    book = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"mine"}
    [uploaded] = json.loads(
        page.request.post(urljoin(address, "gradio_api/upload"), multipart={"files": book}).text()
    )
    for path in (uploaded, str(scratch / "space" / "app.py")):
        assert page.request.get(urljoin(address, f"gradio_api/file={quote(path)}")).status == 403
    assert page.request.get(urljoin(address, "companions/")).status == 404


def test_a_space_carries_chapsum_and_its_card(server, scratch):
    space = scratch / "space"
    assert "sdk: gradio" in (space / "README.md").read_text()
    assert (space / "chapsum/modeling/coverage/weights/model.safetensors").is_file()
    requirements = (space / "requirements.txt").read_text()
    assert "numpy" in requirements and "torch" not in requirements and "chapsum" not in requirements


def test_a_port_that_is_taken_is_named(server):
    port = str(urlsplit(server[1]).port)
    command = [sys.executable, "-m", "chapsum", "serve", "--port", port, "--model", "lead"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert f"port {port}: cannot listen there" in refused.stderr
