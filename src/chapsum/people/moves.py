"""How a turn of dialogue is likely to follow the one before, going by what lies between them."""

from typing import NamedTuple

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR
from chapsum.people.lexicon import ANSWERING, FEMALE, GOING_ON, MALE


class Moves(NamedTuple):
    """The odds of each way that a turn can follow the one before.

    Attributes:
        reply: The listener answers.
        again: The speaker goes on.
        third: Someone else answers.
        anew: Another conversation starts.
        aside: For each answer to the speaker, the listener says something to someone else.
    """

    reply: float
    again: float
    third: float
    anew: float
    aside: float


# An author leaves out a name where the reader can do without, so a name is itself a sign of a new speaker.
_UNTAGGED = Moves(reply=0.95, again=0.01, third=0.03, anew=0.003, aside=0.05)
_TAGGED_BY_PRONOUN = Moves(reply=0.85, again=0.04, third=0.1, anew=0.01, aside=0.12)
_TAGGED_BY_NAME = Moves(reply=0.6, again=0.03, third=0.33, anew=0.03, aside=0.25)
_IN_THE_SAME_PARAGRAPH = Moves(reply=0.06, again=0.9, third=0.03, anew=0.01, aside=0.12)
_AFTER_A_LEAD_IN = Moves(reply=0.6, again=0.1, third=0.25, anew=0.04, aside=0.25)
_AFTER_A_SHORT_PARAGRAPH = Moves(reply=0.45, again=0.4, third=0.15, anew=0.05, aside=0.2)
_AFTER_A_LONG_GAP = Moves(reply=0.25, again=0.25, third=0.2, anew=0.3, aside=0.3)
_AGAIN_BY_VERB = dict.fromkeys(GOING_ON, 12.0) | dict.fromkeys(ANSWERING, 0.1)
_AGAIN_IN_A_MONOLOGUE = 10
_LEAD_IN, _LONG_GAP, _LONG_SPEECH = 40, 250, 400


def moves_into(chapter: ScannedChapter, turn: int) -> Moves:
    """The odds of the ways into a turn."""
    if turn == 0:
        return _AFTER_A_LONG_GAP
    page = chapter.page
    previous, span, tag = chapter.turn_spans[turn - 1], chapter.turn_spans[turn], chapter.turns[turn].tag
    last, paragraph = page.paragraph_at(previous.end - 1), page.paragraph_at(span.start)
    if paragraph == last and page.text[previous.end : span.start].strip(" -—()"):
        moves = _IN_THE_SAME_PARAGRAPH
    elif span.start - previous.end > _LONG_GAP:
        moves = _AFTER_A_LONG_GAP
    elif paragraph > last + 1:
        moves = _AFTER_A_SHORT_PARAGRAPH
    elif span.start - page.paragraphs[paragraph].start > _LEAD_IN:
        moves = _AFTER_A_LEAD_IN
    elif tag:
        moves = _TAGGED_BY_PRONOUN if tag.form in (MALE, FEMALE, NARRATOR) else _TAGGED_BY_NAME
    else:
        moves = _UNTAGGED
    if tag and tag.verb in _AGAIN_BY_VERB:
        return moves._replace(again=moves.again * _AGAIN_BY_VERB[tag.verb])
    if not tag and min(previous.end - previous.start, span.end - span.start) > _LONG_SPEECH:
        return moves._replace(again=moves.again * _AGAIN_IN_A_MONOLOGUE)
    return moves
