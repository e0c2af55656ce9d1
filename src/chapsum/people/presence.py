"""Who is at hand in a scene: those whom the text around each turn shows acting, speaking or addressed."""

import numpy as np

from chapsum.people.chapter import ScannedChapter
from chapsum.people.company import Company, Member, unnamed
from chapsum.people.forms import parse
from chapsum.people.lexicon import CALLING
from chapsum.people.mentions import ADDRESSED, SUBJECT, Mention

STRANGERS = (unnamed("a man"), unnamed("a woman"))

# What each kind of mention counts for.
_IN_A_TAG = 3
_AS_SUBJECT = 2
_ADDRESSED = 1.5
_NARRATED = 0.7
_SPOKEN_OF = 0.05
# "The girl" and "her mother" are mostly other words for someone who has a name.
_LIKELY_KNOWN = 0.15
_NEVER_HEARD = 0.4
_NARRATOR = 1.5
_STRANGER = 0.04
# A mention fades with its distance in characters, and faster if it comes after the turn.
_FADING, _FADING_AFTER, _FADING_POWER = 400, 120, 1.5
_FLATTENING = 0.7
_REACH, _REACH_AFTER = 8000, 1500
_MOST_MEMBERS = 14


def presence(chapter: ScannedChapter, company: Company, turns: range) -> tuple[list[Member], np.ndarray]:
    """Those who might speak in a scene, and for each turn the probability that each is at hand."""
    starts = [chapter.turn_spans[turn].start for turn in turns]
    tags = {tag.end: tag.form for turn in turns if (tag := chapter.turns[turn].tag)}
    speaking = set(map(company.members.get, tags.values()))
    narrator = company.narrator_at(starts[0])
    columns = {narrator: 0} if narrator else {}
    signs = []
    for mention in chapter.mentions_in(starts[0] - _REACH, starts[-1] + _REACH_AFTER):
        member = company.members.get(mention.form)
        if member and (member.name or member in speaking or _steps_in(mention)):
            weight = _weight(mention, member, mention.end in tags)
            signs.append((mention.start, columns.setdefault(member, len(columns)), weight))
    present = np.zeros((len(starts), len(columns)))
    if signs:
        offsets, owners, weights = np.array(signs).T
        distances = np.array(starts)[:, None] - offsets
        faded = weights / (1 + np.maximum(distances / _FADING, -distances / _FADING_AFTER)) ** _FADING_POWER
        present = faded @ (owners[:, None] == np.arange(len(columns)))
    if narrator:
        present[:, 0] += _NARRATOR
    kept = np.argsort(-present.max(axis=0), kind="stable")[:_MOST_MEMBERS]
    present = np.hstack([present[:, kept] ** _FLATTENING, np.full((len(starts), len(STRANGERS)), _STRANGER)])
    everyone = list(columns)
    return [*(everyone[column] for column in kept), *STRANGERS], present / present.sum(axis=1, keepdims=True)


def _steps_in(mention: Mention) -> bool:
    """Whether "a man" or "the doctor" does something, and so may be the one who speaks without a tag."""
    return mention.use == SUBJECT and not mention.spoken and _is_someone_new(mention)


def _is_someone_new(role: Mention) -> bool:
    form = parse(role.form)
    return form.determiner == "a" or form.role.kind == CALLING


def _weight(mention: Mention, member: Member, in_a_tag: bool) -> float:
    weight: float
    if mention.spoken:
        weight = _ADDRESSED if mention.use == ADDRESSED else _SPOKEN_OF
    else:
        weight = _IN_A_TAG if in_a_tag else _AS_SUBJECT if mention.use == SUBJECT else _NARRATED
    if member.name:
        return weight if member.speaks or mention.use == ADDRESSED else weight * _NEVER_HEARD
    return weight if _is_someone_new(mention) else weight * _LIKELY_KNOWN
