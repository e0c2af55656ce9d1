"""Dialogue: where quotations stand, and the words that attribute them."""

import re

from chapsum.text.spans import Span

SPEECH_VERB = (
    r"(?:said|says|asked|asks|cried|cries|answered|replied|exclaimed|whispered|murmured|muttered|shouted"
    r"|called|added|continued|inquired|enquired|demanded|returned|rejoined|repeated|observed|remarked"
    r"|declared|screamed|gasped|growled|sighed|laughed|urged|pleaded|resumed|retorted|interrupted|began"
    r"|thought|suggested|explained|insisted|protested|responded|queried|ejaculated|roared|sobbed|snapped"
    r"|stammered|faltered|pursued|interposed|persisted|went on|quoth)"
)
CLOSING_MARK = {'"': '"', "“": "”", "‘": "’", "'": "'"}

# Each pattern starts with its mark and looks back from there, which is several times faster.
_DOUBLE = re.compile(r'["“”]')
_SINGLE = re.compile(r"['‘’](?:(?<![^\s(_—-].)(?<!’)(?=[_(]*[^\W\d_])|(?<=[.,;:!?_—-]['’])(?![^\W_]))")
_OPENS_DOUBLE = re.compile(r'["“](?<!\S.)')
_OPENS_SINGLE = re.compile(r"['‘](?<!\S.)[A-Z]")
_PHRASE = re.compile(r"""[^\W\d_](,?)\s+["'“‘][a-z]$""")
_CLOSES_SPEECH = re.compile(r"""[,.;!?—-]["'”’]""")
_PHRASE_REACH, _TAG_REACH = 8, 300
_BEFORE_OPENING = " \t\r\n(_[—-"


def quotations(text: str, paragraphs: list[Span]) -> list[Span]:
    """The outermost quotations, marks included. One left open runs to the end of its paragraph."""
    single = len(_OPENS_SINGLE.findall(text)) > len(_OPENS_DOUBLE.findall(text))
    found = []
    for paragraph in paragraphs:
        start = None
        for mark in (_SINGLE if single else _DOUBLE).finditer(text, *paragraph):
            opens = _opens(text, mark.start(), paragraph)
            if start is None and opens:
                start = mark.start()
            elif start is not None and (not opens or mark[0] == '"'):
                found.append(Span(start, mark.end()))
                start = None
        if start is not None:
            found.append(Span(start, paragraph.end))
    return found


def is_quoted_phrase(text: str, quotation: Span) -> bool:
    """Whether the marks set off some words in mid-sentence, as in: his so-called "friends"."""
    found = _PHRASE.search(text, max(0, quotation.start - _PHRASE_REACH), quotation.start + 2)
    if not found or not found[1]:
        return bool(found)
    # After a comma, it may be a speech that goes on after its tag.
    start = max(quotation.start - _TAG_REACH, text.rfind("\n\n", 0, quotation.start), 0)
    return not _CLOSES_SPEECH.search(text, start, quotation.start)


def speeches(text: str, paragraphs: list[Span]) -> list[Span]:
    """The quotations without the quoted phrases, whose closing mark may be taken for an apostrophe."""
    return [found for found in quotations(text, paragraphs) if not is_quoted_phrase(text, found)]


def _opens(text: str, index: int, paragraph: Span) -> bool:
    if text[index] in "“‘”’":
        return text[index] in "“‘"
    after_gap = index == paragraph.start or text[index - 1] in _BEFORE_OPENING
    return after_gap and index + 1 < paragraph.end and not text[index + 1].isspace()
