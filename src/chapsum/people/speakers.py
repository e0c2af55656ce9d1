"""Who speaks each turn: a chain over pairs of a speaker and a listener, run both ways through a scene."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np

from chapsum.people.chapter import ScannedChapter
from chapsum.people.clues import Clues
from chapsum.people.company import Company, Member
from chapsum.people.moves import moves_into
from chapsum.people.pronouns import Pronouns

_SCENE_GAP = 2000
_LONGEST_SCENE = 300


class Speakers:
    """The speakers of one chapter. A scene is worked out when one of its turns is first asked for."""

    def __init__(self, chapter: ScannedChapter, company: Company, pronouns: Pronouns) -> None:
        self._chapter, self._company, self._pronouns = chapter, company, pronouns
        self._known: dict[int, tuple[Member, float]] = {}
        self._scenes = [0]
        for index, (one, other) in enumerate(pairwise(chapter.turn_spans), 1):
            new_voice = company.narrator_at(one.start) is not company.narrator_at(other.start)
            if new_voice or other.start - one.end > _SCENE_GAP or index - self._scenes[-1] == _LONGEST_SCENE:
                self._scenes.append(index)
        self._scenes.append(len(chapter.turns))

    def speaker(self, turn: int) -> tuple[Member, float]:
        """The likeliest speaker of a turn, and the probability of that."""
        if member := self.named_in_tag(turn):
            return member, 1.0
        if turn not in self._known:
            scene = bisect_right(self._scenes, turn)
            turns = range(self._scenes[scene - 1], self._scenes[scene])
            clues = Clues(self._chapter, self._company, self._pronouns, turns)
            chances = _posteriors(clues, np.array([moves_into(self._chapter, index) for index in turns]))
            members = map(clues.members.__getitem__, chances.argmax(axis=1).tolist())
            self._known.update(
                zip(turns, zip(members, chances.max(axis=1).tolist(), strict=True), strict=True)
            )
        return self._known[turn]

    def named_in_tag(self, turn: int) -> Member | None:
        """The speaker of a turn whose tag has their name, as "said Darcy" does."""
        tag = self._chapter.turns[turn].tag
        member = self._company.members.get(tag.form) if tag and tag.verb and not tag.form.islower() else None
        return member if member and member.name else None


def _posteriors(clues: Clues, moves: np.ndarray) -> np.ndarray:
    """For each turn, the probability of each speaker. A state is a matrix of speakers by listeners."""
    apart = 1 - np.eye(len(clues.members))
    fits = clues.speaks[:, :, None] * clues.listens[:, None, :] * apart
    as_speaker, as_listener = clues.present[:, :, None], clues.present[:, None, :]
    pairs = as_speaker * as_listener * apart
    pairs /= pairs.sum(axis=(1, 2), keepdims=True)
    reply, again, third, anew, aside = moves.T[:, :, None, None]
    # The weight of reaching each state by each move, with the evidence of its turn.
    steps = list(
        zip(
            reply * fits,
            again * fits,
            third * as_speaker * fits,
            reply * aside * as_listener * fits,
            anew * pairs * fits,
            strict=True,
        )
    )
    ones = np.ones(len(apart))
    forward = np.empty_like(fits)
    state = pairs[0]
    for turn, (replies, goes_on, joins, turns_aside, starts) in enumerate(steps):
        spoke, listened = state @ ones, ones @ state
        state = replies * state.T + goes_on * state + joins * spoke + turns_aside * listened[:, None] + starts
        forward[turn] = state = state / np.vdot(state, apart)
    later = apart
    for turn in range(len(steps) - 1, 0, -1):
        replies, goes_on, joins, turns_aside, starts = steps[turn]
        by_speaker = ones @ (joins * later) + np.vdot(starts, later)
        later = (replies * later).T + goes_on * later + by_speaker[:, None] + (turns_aside * later) @ ones
        later /= np.vdot(later, apart)
        forward[turn - 1] *= later
    chances = forward.sum(axis=2)
    return chances / chances.sum(axis=1, keepdims=True)
