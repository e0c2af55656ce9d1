"""What the words around each turn of a scene say of its speaker and its listener, as odds."""

import re
from typing import NamedTuple

import numpy as np

from chapsum.people.chapter import ScannedChapter, sex_of
from chapsum.people.company import Company, Member
from chapsum.people.forms import NARRATOR, parse
from chapsum.people.lexicon import ANSWERING, CALLING, FEMALE, GOING_ON, MALE, word_set
from chapsum.people.mentions import ADDRESSED, OWNER, SUBJECT, Mention
from chapsum.people.pronouns import Pronouns
from chapsum.people.tags import IT, SOMEONE, Tag
from chapsum.text.spans import Span


class Moves(NamedTuple):
    """The odds of each way that a turn can follow the one before.

    Attributes:
        reply: The listener answers.
        again: The speaker goes on.
        third: Someone else joins in.
        anew: Another conversation starts.
        aside: One who answers or goes on turns to a new listener.
    """

    reply: float
    again: float
    third: float
    anew: float
    aside: float = 0.12


class P:
    """The odds of each clue."""

    untagged = Moves(0.95, 0.01, 0.03, 0.003, 0.05)
    pronoun = Moves(0.85, 0.04, 0.1, 0.01)
    named = Moves(0.6, 0.03, 0.33, 0.02, 0.25)
    same_paragraph = Moves(0.06, 0.9, 0.03, 0.01)
    short = Moves(0.45, 0.4, 0.15, 0.05, 0.2)
    long = Moves(0.25, 0.25, 0.2, 0.3, 0.3)
    long_gap = 250
    beat_len = 40
    led = Moves(0.6, 0.1, 0.25, 0.04, 0.25)
    loose = 15
    mono = 10
    mono_len = 400
    young = 0.3
    role_power = 0.5
    going_on = 12
    answering = 0.1
    addressed_speaks = 0.02
    addressed_listens = 15
    spoken_of_speaks = 0.12
    spoken_of_listens = 0.3
    beat = 8
    beat_object = 3
    beat_object_speaks = 0.5
    lead = 1.5
    follow = 1.0
    floor = 0.1
    power = 0.7
    stranger = 0.04
    reach = 400
    later = 0.3
    temper = 0.7
    w_tag = 3
    w_subject = 2
    w_other = 0.7
    w_spoken = 0.05
    w_addressed = 1.5
    w_narrator = 1.5
    unnamed = 0.15
    calling = 0.05
    kin_title = 6
    untagged_narrator = 0.5


_STRANGERS = (Member("a man", None, 0.005), Member("a woman", None, 0.995))
_SUBJECT_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|I|His|Her)\b")
_BEFORE, _AFTER = 8000, 1500
_MOST_MEMBERS = 24
_NEVER = 0.001
_YOUNG = word_set("boy girl lad lass child")
_GROWN = word_set("mrs lady madame aunt")
_ELDERS = {
    "mother mamma mama ma wife aunt lady ladyship madam madame ma'am hostess mistress": {
        "mrs",
        "lady",
        "madame",
        "aunt",
    },
    "father papa pa husband uncle lordship": {"mr", "sir", "lord", "uncle"},
}
_TITLES_OF_KIN = {noun: titles for nouns, titles in _ELDERS.items() for noun in nouns.split()}


class Clues:
    """The evidence of one scene, with a row for each turn and a column for each member.

    Attributes:
        members: Those who might speak.
        present: How likely each is to be at hand.
        speaks: How well each fits the words around the turn as its speaker.
        listens: The same as its listener.
        moves: How each turn may follow the one before.
    """

    def __init__(self, chapter: ScannedChapter, company: Company, pronouns: Pronouns, turns: range) -> None:
        self._chapter, self._company, self._pronouns, self._page = chapter, company, pronouns, chapter.page
        self._narrator = company.narrator_at(chapter.turn_spans[turns[0]].start)
        self.members, self.present = self._presence(turns)
        self._columns = {member: column for column, member in enumerate(self.members)}
        female = np.array([member.female for member in self.members])
        self._fits = {FEMALE: female, MALE: 1 - female, "": np.ones_like(female)}
        self._not_narrator = np.array([_NEVER if member == self._narrator else 1 for member in self.members])
        self.speaks, self.listens = np.ones_like(self.present), np.ones_like(self.present)
        self.moves = [self._moves(turn) for turn in turns]
        for speaks, listens, turn in zip(self.speaks, self.listens, turns, strict=True):
            self._weigh_speech(turn, speaks, listens)
            self._weigh_narration(turn, speaks, listens)

    def _presence(self, turns: range) -> tuple[list[Member], np.ndarray]:
        chapter, members = self._chapter, self._company.members
        starts = np.array([chapter.turn_spans[turn].start for turn in turns])
        tags = {tag.end: tag.form for turn in turns if (tag := chapter.turns[turn].tag)}
        speaking = {members.get(form) for form in tags.values()}
        columns: dict[Member, int] = {}
        signs = []
        for mention in chapter.mentions_in(starts[0] - _BEFORE, starts[-1] + _AFTER):
            member = members.get(mention.form)
            if member and (member.name or member in speaking):
                weight = self._sign_of_presence(mention, member, mention.end in tags)
                signs.append((mention.start, columns.setdefault(member, len(columns)), weight))
        if self._narrator:
            columns.setdefault(self._narrator, len(columns))
        present = np.zeros((len(starts), len(columns)))
        if signs:
            offsets, owners, weights = map(np.array, zip(*signs, strict=True))
            distances = starts[:, None] - offsets
            nearness = (
                weights / (1 + np.where(distances < 0, -distances / P.later, distances) / P.reach) ** 1.5
            )
            present = nearness @ (owners[:, None] == np.arange(len(columns)))
        if self._narrator:
            present[:, columns[self._narrator]] += P.w_narrator
        kept = np.argsort(-present.max(axis=0), kind="stable")[:_MOST_MEMBERS]
        present = np.hstack(
            [present[:, kept] ** P.temper, np.full((len(starts), len(_STRANGERS)), P.stranger)]
        )
        everyone = list(columns)
        return [*(everyone[column] for column in kept), *_STRANGERS], present / present.sum(
            axis=1, keepdims=True
        )

    def _sign_of_presence(self, mention: Mention, member: Member, speaks: bool) -> float:
        if mention.spoken:
            weight = P.w_addressed if mention.use == ADDRESSED else P.w_spoken
        else:
            weight = P.w_tag if speaks else P.w_subject if mention.use == SUBJECT else P.w_other
        if member.name:
            return weight
        form = parse(mention.form)
        return weight if form.determiner == "a" or form.role.kind == CALLING else weight * P.unnamed

    def _moves(self, turn: int) -> Moves:
        if turn == 0:
            return P.long
        chapter, page = self._chapter, self._page
        previous, span, tag = chapter.turn_spans[turn - 1], chapter.turn_spans[turn], chapter.turns[turn].tag
        last, paragraph = page.paragraph_at(previous.end - 1), page.paragraph_at(span.start)
        if paragraph == last and page.text[previous.end : span.start].strip(" -—"):
            moves = P.same_paragraph
        elif span.start - previous.end > P.long_gap:
            moves = P.long
        elif paragraph > last + 1:
            moves = P.short
        elif span.start - page.paragraphs[paragraph].start > P.beat_len:
            moves = P.led
        else:
            moves = P.untagged if not tag else P.pronoun if tag.form in (MALE, FEMALE, NARRATOR) else P.named
        if not tag and min(previous.end - previous.start, span.end - span.start) > P.mono_len:
            return moves._replace(again=moves.again * P.mono)
        if tag and tag.verb in GOING_ON:
            return moves._replace(again=moves.again * P.going_on)
        if tag and tag.verb in ANSWERING:
            return moves._replace(again=moves.again * P.answering)
        return moves

    def _weigh_speech(self, turn: int, speaks: np.ndarray, listens: np.ndarray) -> None:
        """People call their listener by name, and speak of those who are neither."""
        seen = set()
        for mention in self._chapter.mentions_in(*self._chapter.turn_spans[turn]):
            member = self._company.members.get(mention.form)
            addressed = mention.use == ADDRESSED
            if not mention.spoken or not member or (member, addressed) in seen:
                continue
            seen.add((member, addressed))
            column = self._columns.get(member) if member.name else None
            if column is not None:
                speaks[column] *= P.addressed_speaks if addressed else P.spoken_of_speaks
                listens[column] *= P.addressed_listens if addressed else P.spoken_of_listens
            elif addressed:
                listens *= self._fit_of_role(mention.form) + P.floor

    def _weigh_narration(self, turn: int, speaks: np.ndarray, listens: np.ndarray) -> None:
        chapter, page = self._chapter, self._page
        span, tag = chapter.turn_spans[turn], chapter.turns[turn].tag
        floor = chapter.turn_spans[turn - 1].end if turn else 0
        ceiling = chapter.turn_spans[turn + 1].start if turn + 1 < len(chapter.turns) else len(page.text)
        paragraph = page.paragraph_at(span.start)
        start = max(floor, page.paragraphs[paragraph].start)
        end = min(ceiling, page.paragraphs[page.paragraph_at(span.end - 1)].end)
        if tag and not tag.verb:
            speaks *= 1 + (P.loose - 1) * self._chances(tag)
            return
        if tag and tag.form != IT:
            speaks *= self._fit_of_tag(tag, start, floor)
            for mention in chapter.mentions_in(tag.end, min(end, tag.end + 60)):
                column = self._columns.get(self._company.members.get(mention.form))  # type: ignore[arg-type]
                if not mention.spoken and column is not None and mention.use != SUBJECT:
                    listens[column] *= P.beat_object
                    speaks[column] *= P.beat_object_speaks
            return
        if self._narrator in self._columns:
            speaks[self._columns[self._narrator]] *= P.untagged_narrator
        if actor := self._actor(start, span.start, last=True) or self._actor(span.end, end, last=False):
            speaks *= 1 + (P.beat - 1) * self._chances(actor)
        elif paragraph and (before := page.paragraphs[paragraph - 1]).start >= floor:
            actor = self._actor(*before, last=True)
            speaks *= 1 + (P.lead - 1) * self._chances(actor) if actor else 1

    def _actor(self, start: int, end: int, last: bool) -> Tag | None:
        """The first subject of the last sentence of some narration, or of the first."""
        if end - start < 4:
            return None
        if last:
            start = max(start, self._pronouns.sentence_start(end - 3))
        subjects = (
            m
            for m in self._chapter.mentions_in(start, end)
            if m.use in (SUBJECT, OWNER) and m.form in self._company.members
        )
        mention = next(subjects, None)
        pronoun = _SUBJECT_PRONOUN.search(self._page.text, start, mention.start if mention else end)
        if pronoun:
            return Tag(*pronoun.span(), NARRATOR if pronoun[0] == "I" else sex_of(pronoun[0]), "")
        return mention and Tag(mention.start, mention.end, mention.form, "")

    def _chances(self, subject: Tag) -> np.ndarray:
        """The probability that a subject is each member."""
        chances = np.zeros(len(self.members))
        if subject.form in (MALE, FEMALE):
            meanings = self._pronouns.meanings(Span(subject.start, subject.end))
            unknown = sum(chance for member, chance in meanings.items() if member not in self._columns)
            chances += unknown / 2 * self._fits[subject.form] * self._not_narrator
        else:
            member = self._narrator if subject.form == NARRATOR else self._company.members.get(subject.form)
            meanings = {member: 1.0} if member else {}
            if member and member not in self._columns:
                chances += self._fits[parse(subject.form).sex] * self._not_narrator / 2
        for member, chance in meanings.items():
            if member in self._columns:
                chances[self._columns[member]] += chance
        return chances

    def _fit_of_tag(self, tag: Tag, start: int, floor: int) -> np.ndarray:
        if tag.form in (MALE, FEMALE):
            fit = self._fits[tag.form] * self._not_narrator
            if not any(not m.spoken for m in self._chapter.mentions_in(floor, tag.start)):
                return fit
            return fit * (P.floor + self._chances(tag)) ** P.power
        member = self._narrator if tag.form == NARRATOR else self._company.members.get(tag.form)
        if tag.form == SOMEONE or member not in self._columns:
            return np.array([1 if other in _STRANGERS else P.calling for other in self.members])
        form = parse(tag.form)
        if member.name and (tag.form == NARRATOR or form.words or form.role.kind == CALLING):
            fit = np.full(len(self.members), _NEVER)
        else:
            fit = self._fit_of_role(tag.form) * self._not_narrator
            fit *= P.calling if form.role.kind == CALLING or form.determiner == "a" else 1
        fit[self._columns[member]] = 1
        return fit

    def _fit_of_role(self, role: str) -> np.ndarray:
        """Someone's mother is a woman, and more likely a Mrs. than not."""
        form = parse(role)
        titles = _TITLES_OF_KIN.get(form.noun) if form.age != "young" else None
        if form.age in ("young", "little") or form.noun in _YOUNG:
            return self._fits[form.sex] * [
                P.young if member.titles & _GROWN else 1 for member in self.members
            ]
        if titles is None:
            return self._fits[form.sex].copy()
        bears = [
            1 if member.titles & titles or not member.name else 1 / P.kin_title for member in self.members
        ]
        return self._fits[form.sex] * bears
