"""Who speaks each turn: a chain over pairs of a speaker and a listener, run both ways through a scene."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np

from chapsum.people.chapter import ScannedChapter
from chapsum.people.clues import Clues, Moves
from chapsum.people.company import Company, Member
from chapsum.people.pronouns import Pronouns

_SCENE_GAP = 2000
_LONGEST_SCENE = 300
_BACK_TO_SPEAKER = 0.7


class Speakers:
    """The speakers of one chapter. A scene is worked out when one of its turns is first asked for."""

    def __init__(self, chapter: ScannedChapter, company: Company, pronouns: Pronouns) -> None:
        self._chapter, self._company, self._pronouns = chapter, company, pronouns
        self._known: dict[int, tuple[Member, float]] = {}
        self._scenes = [0]
        for index, (one, other) in enumerate(pairwise(chapter.turn_spans), 1):
            if other.start - one.end > _SCENE_GAP or index - self._scenes[-1] == _LONGEST_SCENE:
                self._scenes.append(index)
        self._scenes.append(len(chapter.turns))

    def speaker(self, turn: int) -> tuple[Member, float]:
        """The likeliest speaker of a turn, and the probability of that."""
        tag = self._chapter.turns[turn].tag
        if (
            tag
            and tag.verb
            and not tag.form.islower()
            and (member := self._company.members.get(tag.form))
            and member.name
        ):
            return member, 1.0
        if turn not in self._known:
            scene = bisect_right(self._scenes, turn)
            turns = range(self._scenes[scene - 1], self._scenes[scene])
            clues = Clues(self._chapter, self._company, self._pronouns, turns)
            for index, chances in zip(turns, _posteriors(clues), strict=True):
                self._known[index] = clues.members[chances.argmax()], float(chances.max())
        return self._known[turn]


def _posteriors(clues: Clues) -> np.ndarray:
    """For each turn, the probability of each speaker. States are matrices of speakers by listeners."""
    apart = 1 - np.eye(len(clues.members))
    fits = clues.speaks[:, :, None] * clues.listens[:, None, :] * apart
    fresh = clues.present[:, :, None] * clues.present[:, None, :] * apart
    fresh /= fresh.sum(axis=(1, 2), keepdims=True)
    forward = np.empty_like(fits)
    state = fresh[0]
    for turn, moves in enumerate(clues.moves):
        state = _step(state, moves, clues.present[turn], fresh[turn]) * fits[turn]
        forward[turn] = state = state / state.sum()
    later = np.ones_like(state)
    for turn in range(len(fits) - 1, 0, -1):
        later = _step_back(later * fits[turn], clues.moves[turn], clues.present[turn], fresh[turn])
        later /= later.max()
        forward[turn - 1] *= later
    chances = forward.sum(axis=2)
    return chances / chances.sum(axis=1, keepdims=True)


def _step(state: np.ndarray, moves: Moves, present: np.ndarray, fresh: np.ndarray) -> np.ndarray:
    spoke, listened = state.sum(axis=1), state.sum(axis=0)
    joins = present[:, None] * (moves.third * (_BACK_TO_SPEAKER * spoke + (1 - _BACK_TO_SPEAKER) * listened))
    turns_aside = (moves.aside * (moves.reply * listened + moves.again * spoke))[:, None] * present
    return moves.reply * state.T + moves.again * state + joins + turns_aside + moves.anew * fresh


def _step_back(later: np.ndarray, moves: Moves, present: np.ndarray, fresh: np.ndarray) -> np.ndarray:
    joins, turns_aside = moves.third * (present @ later), moves.aside * (later @ present)
    by_speaker = _BACK_TO_SPEAKER * joins + moves.again * turns_aside + moves.anew * np.vdot(fresh, later)
    by_listener = (1 - _BACK_TO_SPEAKER) * joins + moves.reply * turns_aside
    return moves.reply * later.T + moves.again * later + by_speaker[:, None] + by_listener
