import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from chapsum.io.templates import escape_markdown, inert
from chapsum.io.terminal import printable

CONTROLS = "\x1b]0;title\x07\x9b2J\r\u202e"
NAMES = [
    "<script>alert(1)</script>",
    "[a](b) ![c](d) <http://e>",
    "*a* _b_ `c` ~~d~~ | &amp; \\*",
    "a\n\n# b",
]


@given(st.text())
def test_printable_json_means_the_same(text):
    assert json.loads(printable(json.dumps(text, ensure_ascii=False))) == text


def test_ordinary_text_is_printable_as_it_is():
    text = "“Zoë—\tno.”\r\n\fשלום\n"
    assert printable(text) == text


@pytest.mark.parametrize(
    "command", ["summarize", "align", "summarize --format jsonl", "align --format jsonl"]
)
def test_a_rows_control_characters_do_not_reach_the_terminal(run, write_rows, command):
    text = f"Nan rowed {CONTROLS} across. The miller paid."
    rows = [{"id": CONTROLS, "text": text, "summaries": [{"source": CONTROLS, "text": text}]}]
    result = run(*command.split(), write_rows("rows.jsonl", rows))
    assert result.status == 0
    assert "]0;title" in result.out
    assert not set("\x1b\x07\x9b\r\u202e") & set(result.out + result.err)


def test_nor_do_those_in_a_message(run):
    assert run("chapters", "\x1b[2J.txt").err == "chapsum: \\u001b[2J.txt: no such file\n"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_markdown(name):
    markdown = MarkdownIt().enable("strikethrough")
    [shown] = markdown.parseInline(escape_markdown(name))[0].children
    assert (shown.type, shown.content) == ("text", " ".join(name.split()))
    assert [token.type for token in markdown.parseInline(f"`{inert(name)}`")[0].children] == ["code_inline"]
