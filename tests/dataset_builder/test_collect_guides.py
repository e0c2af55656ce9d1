"""The pages here are written from descriptions of the guides' layouts; none is a copy."""

import pytest

from chapsum.dataset_builder.collect.guides import GuidePage, PageError, read_sections

A, B, C = "Nan rows out at dawn.", "The fog hides the bank.", "She lands at the mill."
NO = "The river stands for time."

PAGES = {
    "barrons, several chapters": (
        "barrons",
        f"""<p>{NO}</p><p><a href="/">Home</a></p><h4>CHAPTER 1</h4><p>{A}</p><p>NOTE: {NO}<br>{NO}</p>
        <p><i>{NO}</i></p><p>Nan\x92s oar breaks.</p><p><b>Notes</b></p><p>{NO}</p>
        <p><b>CHAPTER 2: THE MILL</b></p><p>{C}</p><p>Copyright 1985 by the publisher.</p>
        <p><b>THE CRITICS</b></p><p>{NO}</p>""",
        [("CHAPTER 1", [A, "Nan’s oar breaks."]), ("CHAPTER 2: THE MILL", [C])],
    ),
    "monkeynotes": (
        "monkeynotes",
        f"<h4>CHAPTER SUMMARIES WITH NOTES</h4><h4>Chapter 2</h4>"
        f"<h4>Summary</h4><p>{A}</p><h4>Notes</h4><p>{NO}</p>",
        [("Chapter 2", [A])],
    ),
    "monkeynotes, loose text in tables": (
        "monkeynotes",
        f"""<title>Chapter 9</title><table><tr><td><a href="/">Home</a><br>Tell a friend!</td><td><font>
        <b>CHAPTER 2</b><p><b>Summary</b></p>{A}<!-- {NO} --><p>The fog hides<table><tr><td>
        <iframe>{NO}</iframe><script>{NO}</script></td></tr></table>the bank.</p>NOTE: {NO}
        <br>{NO}<br><br>{C}
        <p>Your browser does not support the IFRAME tag.</p>
        <p>Buy the <a href="/buy">whole guide</a> today.</p>
        <p><a href="a">Previous Page</a> | Table of Contents | <a href="c">Next Page</a></p>
        <b>MonkeyNotes-Tides by Ann Marsh</b><br>Tides by Ann Marsh - Barron's Booknotes
        </font></td></tr></table>
        <center>All Contents Copyright © PinkMonkey.com<br>Further distribution is prohibited.
        </center>{NO}""",
        [("CHAPTER 2", [A, B, C])],
    ),
    "novelguide, loose text among the site's furniture": (
        "novelguide",
        f"""<div id="content-content"><div class="breadcrumb">Home › Tides</div>
        <div class="content clear-block">
        <div class="share-buttons">Share with a friend</div><strong>Chapter 1</strong>{A}
        <div><span>{B}</span></div>
        <ins class="adsbygoogle">{NO}</ins><div><strong>Chapter 2:</strong> {C}</div></div>
        <a href="/3">Chapter 3</a><ul class="links"><li>Printer-friendly version</li></ul>
        <div id="comments"><p>{NO}</p></div></div>""",
        [("Chapter 1", [A, B]), ("Chapter 2", [C])],
    ),
    "bookwolf": (
        "bookwolf",
        f"<p><b>Context</b></p><p>{NO}</p><p>ummary</p><p>{A}</p><p>{B}</p><p>Interpretation</p><p>{NO}</p>",
        [("", [A, B])],
    ),
    "bookwolf, context only": (
        "bookwolf",
        f"<p>{NO}</p><p><b>Context</b></p><p>{A}</p><p><b>Questions</b></p><p>{NO}</p>",
        [("", [A])],
    ),
    "cliffsnotes": (
        "cliffsnotes",
        f"""<p>{NO}</p><div class="copy"><p><b>Summary</b></p><p>{A}</p><div><p>{B}</p></div>
        <h3>Analysis</h3><p>{NO}</p><p><b>Glossary</b></p><p><b>oar</b> {NO}</p></div>""",
        [("", [A, B])],
    ),
    "gradesaver": (
        "gradesaver",
        f"""<article class="section__article"><h2>Chapter 1: Dawn</h2>
        <p><strong>Summary:</strong></p><p>{A}</p>
        <p>Chapter 1 ends in fog.</p><p><strong>Analysis:</strong> {NO}</p><p>{NO}</p>
        <p>Summary of Chapter Two</p><p>{B}</p><p>Chapter Two Analysis</p><p>{NO}</p>
        <p><strong>Chapter 3</strong> {C}</p></article>""",
        [("Chapter 1: Dawn", [A, "Chapter 1 ends in fog."]), ("Chapter Two", [B]), ("Chapter 3", [C])],
    ),
    "gradesaver, analysis by chapter": (
        "gradesaver",
        f"""<article class="section__article"><h2>Summary</h2>
        <h3>Chapter 1</h3><p>{A}</p><h3>Chapter 2</h3><p>{B}</p>
        <h2>Analysis</h2><h3>Chapter 1</h3><p>{NO}</p><h3>Chapter 2</h3><p>{NO}</p></article>""",
        [("Chapter 1", [A]), ("Chapter 2", [B])],
    ),
    "novelguide, one paragraph": (
        "novelguide",
        f"""<div id="content-content"><p>Tweet</p><p><b>Chapter 1</b><br>{A}<br><br>Analysis: {NO}<br>{NO}<br>
        Chapter 2: {B}<br>{C}<br>advertisement<br>{NO}</p><p>Log in or register to post comments</p></div>""",
        [("Chapter 1", [A]), ("Chapter 2", [B, C])],
    ),
    "novelguide, no title": (
        "novelguide",
        f"""<div class="content clear-block"><p>{A}</p><p><b>Nan</b> reads his notes</p><p>One day: rain.</p>
        <p>Commentary</p><p>{NO}</p></div>""",
        [("", [A, "Nan reads his notes", "One day: rain."])],
    ),
    "novelguide, first title missing": (
        "novelguide",
        f'<div id="content-content"><p>{A}</p><p>Chapter 2:</p><p>{B}</p></div>',
        [("", [A]), ("Chapter 2", [B])],
    ),
}


@pytest.mark.parametrize(("source", "html", "expected"), PAGES.values(), ids=PAGES)
def test_the_summary_is_kept_and_the_analysis_dropped(source, html, expected):
    sections, _ = read_sections(GuidePage(html, source).blocks, source)
    assert [(section.label, section.paragraphs) for section in sections] == expected


@pytest.mark.parametrize(
    ("source", "html", "cause"),
    [
        (
            "barrons",
            f"<h4>Summary</h4><p>{A}</p><p>NOTICE: Unfortunately, the rest is for sale.</p>",
            "paywall",
        ),
        ("gradesaver", f"<p>{A}</p>", "another layout"),
    ],
)
def test_a_page_that_cannot_be_read_says_why(source, html, cause):
    with pytest.raises(PageError, match=cause):
        GuidePage(html, source)
