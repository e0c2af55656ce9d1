import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from chapsum import read_book
from chapsum.modeling.paragraphs.map import ParagraphMap
from chapsum.render.marking import mark_up
from chapsum.text.spans import Span

MARKUP = 'She wrote </p><script>document.title = "x"</script> &amp; <img src=x> {{ 1 }} on it.'


@pytest.fixture
def book(examples):
    return examples / "the-ferry.txt"


@pytest.fixture
def rows(examples):
    return examples / "corpus" / "test.jsonl"


@pytest.fixture
def show(run, page, tmp_path):
    """Open a command's page, which must raise no error and ask for no other file."""
    file, trouble = tmp_path / "page.html", []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def show_page(*arguments):
        assert run(*arguments, "--format", "html", "-o", file).status == 0
        page.goto(file.as_uri())

    yield show_page
    assert not trouble


def test_a_sentence_leads_to_its_place_and_back_by_keyboard(show, page, book):
    show("summarize", book, "--model", "random")
    assert page.locator("nav a").all_inner_texts() == [chapter.title for chapter in read_book(book).chapters]
    expect(page.locator(".chapter[open]")).to_have_count(0)
    sentence = page.locator("#c2 .extract a").last
    sentence.press("Enter")
    expect(page.locator("mark:target")).to_be_in_viewport()
    expect(page.locator("mark:target")).to_have_text(sentence.inner_text())
    expect(page.locator("mark:target a")).to_be_focused()
    page.keyboard.press("Enter")
    expect(sentence).to_be_focused()


def test_the_page_holds_the_whole_chapter(show, page, book):
    show("summarize", book, "--chapter", 1)
    assert page.locator(".text p").all_inner_texts() == read_book(book).chapters[0].text.split("\n\n")


def test_every_page_fits_a_phone_and_goes_dark(show, page, book, rows):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    for command in [
        ("summarize", book, "--model", "bushy"),
        ("recap", book, "--through", 2),
        ("align", rows),
    ]:
        show(*command)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        expect(page.locator("body")).to_have_css("background-color", "rgb(27, 26, 24)")


@pytest.mark.parametrize("command", ["summarize", "align"])
def test_text_stays_text(show, page, write_rows, command):
    row = {"id": MARKUP, "text": MARKUP, "summaries": [{"source": MARKUP, "text": MARKUP}]}
    show(command, write_rows("rows.jsonl", [row]))
    assert page.locator("h2").text_content() == page.locator(".text p").text_content() == MARKUP
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_the_map_shows_every_paragraph_and_link(show, page, book):
    show("summarize", book, "--chapter", 1, "--model", "bushy")
    chart = ParagraphMap.of(read_book(book).chapters[0].text)
    assert page.locator(".map circle").count() == len(chart.paragraphs)
    assert page.locator(".map path:not(.segment)").count() == len(chart.links) > 0
    page.locator(".map a").last.click()
    expect(page.locator("mark:target")).to_have_text(page.locator(".extract a").last.inner_text())


@pytest.mark.parametrize("method", ["stable", "wl"])
def test_alignment_links_work_both_ways(show, run, page, rows, method):
    pair = run("align", rows, "--method", method, "--format", "jsonl").rows[0]["pairs"][0]
    show("align", rows, "--method", method)
    summary = page.locator("#c1 .summaries p", has_text=pair["summary"]).first
    partner = page.locator("#c1 mark", has_text=pair["chapter"])
    assert summary.bounding_box()["x"] + summary.bounding_box()["width"] < partner.bounding_box()["x"]
    summary.click(position={"x": 12, "y": 12})
    expect(partner).to_have_class("chosen")
    assert page.locator("#c1 .links .chosen").get_attribute("d")
    page.reload()
    partner.press("Enter")
    expect(summary).to_have_class("chosen")


@given(st.text("ab .\n", max_size=60), st.sets(st.integers(0, 60)))
def test_marking_loses_no_text(text, offsets):
    cuts = sorted(offset for offset in offsets if offset <= len(text))
    marks = [Span(*pair) for pair in zip(cuts[::2], cuts[1::2], strict=False)]
    runs = [run for paragraph in mark_up(text, marks) for run in paragraph]
    assert "".join("".join(piece for run in runs for piece, _ in run.pieces).split()) == "".join(text.split())
