"""Which divisions are the story, and which stand around it.

Three things are weighed: a division's place in the book, its name, and the voice of its text. The surer the
name, and the nearer the book's edge, the more a text must sound like the story to stay in it.
"""

from dataclasses import replace
from itertools import dropwhile, takewhile
from textwrap import shorten
from typing import NamedTuple

from chapsum.books.blocks import Zone, is_prose, leave_out
from chapsum.books.omissions import Omission, Reason
from chapsum.books.outline.candidates import NUMBERED, Heading, is_a_year
from chapsum.books.outline.divisions import LONGEST_PART_PAGE, Division
from chapsum.books.outline.edges import SURE_OPENING, Edges
from chapsum.books.outline.evidence import Evidence
from chapsum.books.outline.names import Certainty, Matter
from chapsum.books.outline.voice import Voice, cast_of, is_about_the_book, is_note, tells_nothing, voice_of
from chapsum.text.headings import Kind
from chapsum.text.words import fold

_NEVER = max(Voice) + 1


class _Least(NamedTuple):
    """The least voice that keeps a named text in the story.

    The second holds for a heading that is set like those of the chapters, where these have only titles.
    """

    usually: int
    as_a_title: int


_IN_FRONT = {
    Certainty.CERTAIN: _Least(_NEVER, _NEVER),
    Certainty.LIKELY: _Least(Voice.DIALOGUE, Voice.DIALOGUE),
    Certainty.DOUBTFUL: _Least(Voice.DIALOGUE, Voice.CAST),
}
_AMONG_CHAPTERS = {
    Certainty.CERTAIN: _Least(Voice.CAST, Voice.UNCLEAR),
    Certainty.LIKELY: _Least(Voice.UNCLEAR, Voice.UNCLEAR),
    Certainty.DOUBTFUL: _Least(Voice.UNCLEAR, Voice.UNCLEAR),
}
_AT_THE_BACK = {
    Certainty.CERTAIN: _Least(_NEVER, _NEVER),
    Certainty.LIKELY: _Least(Voice.DIALOGUE, Voice.CAST),
    Certainty.DOUBTFUL: _Least(Voice.NARRATIVE, Voice.UNCLEAR),
}
_NOTES = (Reason.NOTE, Reason.PRODUCTION)
_NARRATORS_LAST_WORD = ("note", "postscript")
_SHORTEST_OPENING = 100
_LONGEST_EPIGRAPH = 80
_LONGEST_NOTE = 150
_SLIGHT_SHARE_OF_A_CHAPTER = 0.25
_LONGEST_PREFACE = 25_000
_LONGEST_QUOTED = 50

_PART_PAGE = Omission(Reason.HEADING, "the page that opens a part")
_EMPTY = Omission(Reason.HEADING, "a heading with no text under it")
_TITLE_PAGE = Omission(Reason.TITLE_PAGE, "it stands before the story", guessed=True)
_NO_OPENING = Omission(
    Reason.FRONT_MATTER, "it stands before the first chapter and does not read as the story", guessed=True
)


def find_story(evidence: Evidence, divisions: list[Division]) -> list[Division]:
    """The divisions that are chapters. Every block that is in none of them gets its reason."""
    leave_out(evidence.blocks[: divisions[0].heading.opens_at if divisions else None], _TITLE_PAGE)
    divisions = _with_opening_notes_absorbed(divisions)
    edges = Edges(evidence, divisions)
    story: list[Division] = []
    for index, division in enumerate(divisions):
        if index >= edges.closing:
            leave_out(division.blocks, _after_closing(division.heading, divisions[edges.closing].heading))
        elif division.is_page_of_part and division.words < LONGEST_PART_PAGE:
            _leave_out_part_page(division, divisions[index + 1])
        elif not division.words:
            leave_out(division.blocks, _EMPTY if story else _TITLE_PAGE)
        elif division in edges.sure or division.is_page_of_part:
            story.append(division)
        elif index < edges.first:
            _judge_in_front(evidence, edges, index, story)
        else:
            _judge_later(evidence, edges, index, story)
    return story


def _with_opening_notes_absorbed(divisions: list[Division]) -> list[Division]:
    """An author's note right below a chapter's heading is one paragraph. The chapter's text follows it."""
    kept: list[Division] = []
    for division in divisions:
        above, heading = kept[-1] if kept else None, division.heading
        is_bare = above is not None and above.heading.kind in (*NUMBERED, Kind.FRAME) and not above.words
        is_bare = is_bare and not is_a_year(kept[-1].heading)
        if above and is_bare and heading.matter and division.is_within_a_chapter and len(division.body) > 1:
            if heading.matter.reason in _NOTES:
                leave_out([*division.lines, division.body[0]], _named(heading, Reason.NOTE))
            above.end = division.end
        else:
            kept.append(division)
    return kept


def _leave_out_part_page(page: Division, following: Division) -> None:
    """A few paragraphs that open a part go with its first chapter."""
    prose = list(dropwhile(lambda block: not is_prose(block), page.body))
    words = sum(block.words for block in prose)
    is_chapter = following.words > 0 and not following.is_page_of_part and not following.heading.matter
    if is_chapter and words >= min(_LONGEST_EPIGRAPH, following.words / 2):
        following.heading = replace(following.heading, lead=following.heading.lead + len(prose))
        page.end -= len(prose)
    leave_out(page.blocks, _PART_PAGE)


def _judge_in_front(evidence: Evidence, edges: Edges, index: int, story: list[Division]) -> None:
    division, first = edges.divisions[index], edges.divisions[edges.first]
    heading = division.heading
    words = sum(block.words for block in division.body if is_prose(block))
    least: int
    if words > _LONGEST_PREFACE:
        least = Voice.APPARATUS  # The story runs on from its preface, unheaded.
    elif heading.matter:
        least = _least(_IN_FRONT, heading.matter, division, edges)
        if least == Voice.DIALOGUE and words < SURE_OPENING:  # A few quotations are epigraphs.
            least = _NEVER
    elif index + 1 == edges.first and first.heading.number == 2:
        least, division.heading = Voice.APPARATUS, replace(heading, number=1)
    else:
        is_slight = words < min(_SLIGHT_SHARE_OF_A_CHAPTER * first.words, SURE_OPENING)
        least = _least_for_an_opening(evidence, division, words, is_slight)
    if least < _NEVER and voice_of(division.body, cast_of(evidence.blocks[first.heading.end :])) >= least:
        story.append(division)
    elif heading.matter:
        leave_out(division.blocks, _named(heading, Reason.FRONT_MATTER))
    else:
        leave_out(division.blocks, _TITLE_PAGE if words < _SHORTEST_OPENING else _NO_OPENING)


def _least_for_an_opening(evidence: Evidence, division: Division, words: int, is_slight: bool) -> int:
    """The least voice for what stands before the first chapter under no known name."""
    heading = division.heading
    is_before_the_start = division.blocks[0].zone in (Zone.BEFORE_THE_STORY, Zone.AFTER_THE_STORY)
    has_own_title = bool(heading.text) and not evidence.is_on_title_page(heading)
    if heading.kind is Kind.FRAME or (is_before_the_start and is_slight):
        return _NEVER
    if heading.stated and has_own_title:
        if is_slight or is_before_the_start:
            return Voice.CAST
        return Voice.UNCLEAR if words < _SHORTEST_OPENING else Voice.NARRATIVE
    if is_before_the_start or is_slight or words < _SHORTEST_OPENING:
        return _NEVER
    return Voice.UNCLEAR if words >= SURE_OPENING and not (has_own_title and heading.start) else Voice.CAST


def _judge_later(evidence: Evidence, edges: Edges, index: int, story: list[Division]) -> None:
    division, previous = edges.divisions[index], story[-1]
    heading, body = division.heading, division.body
    at_the_back = edges.is_at_the_back(index)
    cast = cast_of(evidence.blocks[at] for at in reversed(range(previous.end)))
    if heading.matter is None:
        if at_the_back and _is_back_matter(
            evidence, division, cast, index + 1 == edges.closing < len(edges.divisions)
        ):
            why = f"{_quoted(heading)} comes after the last chapter and does not read as the story"
            leave_out(division.blocks, Omission(Reason.BACK_MATTER, why, guessed=True))
        else:
            story.append(division)
        return
    omission = _named(heading, Reason.BACK_MATTER if at_the_back else Reason.NOTE)
    notes = list(takewhile(is_note, body)) if division.is_within_a_chapter else []
    least = _least(_AT_THE_BACK if at_the_back else _AMONG_CHAPTERS, heading.matter, division, edges)
    may_go_on = division.is_within_a_chapter and division.words > _LONGEST_NOTE and not at_the_back
    is_a_page_of_notes = (
        heading.matter.reason in _NOTES and heading.stated and edges.is_numbered and not may_go_on
    )
    if notes and voice_of(body[len(notes) :], cast) >= Voice.CAST:
        leave_out([*division.lines, *notes], omission)
        previous.end = division.end
    elif is_a_page_of_notes or voice_of(body, cast) < least:
        leave_out(division.blocks, omission)
    elif division.is_within_a_chapter and not (at_the_back and fold(heading.marker) in _NARRATORS_LAST_WORD):
        previous.end = division.end
    else:
        story.append(division)


def _is_back_matter(
    evidence: Evidence, division: Division, cast: frozenset[str], closing_follows: bool
) -> bool:
    """Whether what stands after the last chapter, under no known name, is no part of the story."""
    if evidence.is_on_title_page(division.heading) and division.words < SURE_OPENING:
        return True
    if closing_follows and not any(map(is_prose, division.body)):
        return True  # The title page of the next book.
    is_put_there = division.blocks[0].zone is Zone.AFTER_THE_STORY
    if is_put_there and voice_of(division.body) < Voice.DIALOGUE:
        return True
    return is_about_the_book(division.heading.text, division.body) or (
        division.heading.stated and tells_nothing(division.body, cast)
    )


def _least(table: dict[Certainty, _Least], matter: Matter, division: Division, edges: Edges) -> int:
    least = table[matter.certainty]
    return least.usually if edges.is_numbered or division.is_within_a_chapter else least.as_a_title


def _after_closing(heading: Heading, closing: Heading) -> Omission:
    if heading.matter:
        return _named(heading, Reason.BACK_MATTER)
    announced = closing.matter.reason if closing.matter else None
    reason = announced or (Reason.BACK_MATTER if heading.kind is Kind.TITLE else Reason.PREVIEW)
    return Omission(reason, f"{_quoted(heading)} comes after {_quoted(closing)}", guessed=True)


def _named(heading: Heading, by_place: Reason) -> Omission:
    matter = heading.matter or Matter(Certainty.DOUBTFUL)
    is_sure = heading.stated and matter.certainty is Certainty.CERTAIN
    why = f"it is headed {_quoted(heading)}" if heading.text else "it speaks of the book, after its end"
    return Omission(matter.reason or by_place, why, guessed=not is_sure)


def _quoted(heading: Heading) -> str:
    text = shorten(heading.text, _LONGEST_QUOTED, placeholder="…")
    return f'"{text}"' if text else "the text"
