"""What the words around each turn of a scene say of its speaker and its listener, as odds."""

import re

import numpy as np

from chapsum.people.chapter import ScannedChapter, sex_of
from chapsum.people.company import Company, Member
from chapsum.people.forms import NARRATOR, parse
from chapsum.people.lexicon import CALLING, FEMALE, MALE, UNKNOWN, word_set
from chapsum.people.mentions import ADDRESSED, OWN_NAME, OWNER, SUBJECT
from chapsum.people.presence import STRANGERS, presence
from chapsum.people.pronouns import Pronouns
from chapsum.people.tags import IT, SOMEONE, Tag
from chapsum.text.spans import Span

# What a clue does to the odds that someone speaks, and that they listen.
_ADDRESSED = (0.02, 15)
_SPOKEN_OF = (0.12, 0.3)
_OWN_NAME = (30, 0.1)
_IN_THE_PARAGRAPH_BEFORE = (1.5, 1)
_AFTER_THE_TAG = (0.5, 3)
_IN_SPEECH = {ADDRESSED: _ADDRESSED, OWN_NAME: _OWN_NAME}
# The odds that someone speaks who is the subject of a sentence near the turn.
_IN_A_LOOSE_TAG = 15
_IN_THE_PARAGRAPH = 8
# A narrator mostly says "I said".
_NARRATOR_UNTAGGED = 0.5
# The odds that a role in a tag is another word for someone.
_OTHER_THAN_A_CALLING = 0.05
_OTHER_THAN_A_STRANGER = 0.005
_ELDER_WITHOUT_A_TITLE = 0.15
_YOUNG_WITH_A_TITLE = 0.3
_NEVER = 0.001
# The pronoun model knows little of dialogue, so it rules nobody out.
_DOUBT = 0.05
_MAY_FIT = 0.1
_TAG_REACH = 60

_YOUNG = word_set("young little boy girl lad lass child")
_OF_MATRONS = word_set("mrs lady madame aunt")
_TITLES_OF_ELDERS = {
    **dict.fromkeys(word_set("mother mamma mama ma wife aunt lady ladyship madam madame ma'am"), _OF_MATRONS),
    **dict.fromkeys(word_set("father papa pa husband uncle lordship"), word_set("mr sir lord uncle")),
}
_SUBJECT_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|I|His|Her)\b")


class Clues:
    """The evidence of one scene, with a row for each turn and a column for each member.

    Attributes:
        members: Those who might speak.
        present: How likely each is to be at hand.
        speaks: How well each fits the words around the turn as its speaker.
        listens: The same as its listener.
    """

    def __init__(self, chapter: ScannedChapter, company: Company, pronouns: Pronouns, turns: range) -> None:
        self._chapter, self._company, self._pronouns, self._page = chapter, company, pronouns, chapter.page
        self._narrator = company.narrator_at(chapter.turn_spans[turns[0]].start)
        self.members, self.present = presence(chapter, company, turns)
        self._columns: dict[Member | None, int] = {member: at for at, member in enumerate(self.members)}
        female = np.array([member.female for member in self.members])
        self._sexes = {FEMALE: female, MALE: 1 - female, UNKNOWN: np.ones_like(female)}
        self._not_narrator = np.array([_NEVER if member is self._narrator else 1 for member in self.members])
        self._fits: dict[str, np.ndarray] = {}
        self.speaks, self.listens = np.ones_like(self.present), np.ones_like(self.present)
        for row, turn in enumerate(turns):
            self._weigh_speech(row, turn)
            tag = chapter.turns[turn].tag
            if tag and tag.form != IT:
                self._weigh_tag(row, turn, tag)
            else:
                self._weigh_narration(row, turn)

    def _weigh(self, row: int, member: Member | None, odds: tuple[float, float]) -> None:
        if (column := self._columns.get(member)) is not None:
            self.speaks[row, column] *= odds[0]
            self.listens[row, column] *= odds[1]

    def _weigh_speech(self, row: int, turn: int) -> None:
        """People call their listener by name, and speak of those who are neither."""
        mentions = self._chapter.mentions_in(*self._chapter.turn_spans[turn])
        for form, odds in dict.fromkeys(
            [(m.form, _IN_SPEECH.get(m.use, _SPOKEN_OF)) for m in mentions if m.spoken]
        ):
            member = self._company.members.get(form)
            if member and member.name:
                self._weigh(row, member, odds)
            elif member and odds == _ADDRESSED:
                self.listens[row] *= self._fit_of_role(form) + _MAY_FIT

    def _weigh_tag(self, row: int, turn: int, tag: Tag) -> None:
        if not tag.verb:
            self._favour(row, tag, _IN_A_LOOSE_TAG)
            self.speaks[row] *= self._sexes.get(tag.form, 1) + _MAY_FIT
            return
        if tag.form not in self._fits:
            self._fits[tag.form] = self._fit_of_tag(tag.form)
        self.speaks[row] *= self._fits[tag.form]
        if tag.form in (MALE, FEMALE) and self._follows_a_mention(turn, tag):
            self.speaks[row] *= _DOUBT + self._chances(tag)
        end = self._page.paragraphs[self._page.paragraph_at(tag.start)].end
        for mention in self._chapter.mentions_in(tag.end, min(end, tag.end + _TAG_REACH)):
            if not mention.spoken and mention.use != SUBJECT:
                self._weigh(row, self._company.members.get(mention.form), _AFTER_THE_TAG)

    def _follows_a_mention(self, turn: int, pronoun: Tag) -> bool:
        """Whether the narration since the last turn has someone whom a pronoun may mean."""
        last = self._chapter.turns[turn - 1].tag if turn else None
        start = max(self._chapter.turn_spans[turn - 1].end, last.end if last else 0) if turn else 0
        for mention in self._chapter.mentions_in(start, pronoun.start):
            member = self._company.members.get(mention.form)
            if member and not mention.spoken and member.fits(pronoun.form) > _MAY_FIT:
                return True
        return False

    def _weigh_narration(self, row: int, turn: int) -> None:
        """One who acts beside a speech is likely to make it."""
        page, spans = self._page, self._chapter.turn_spans
        self._weigh(row, self._narrator, (_NARRATOR_UNTAGGED, 1))
        floor = spans[turn - 1].end if turn else 0
        ceiling = spans[turn + 1].start if turn + 1 < len(spans) else len(page.text)
        first, last = page.paragraph_at(spans[turn].start), page.paragraph_at(spans[turn].end - 1)
        before = self._last_actor(max(floor, page.paragraphs[first].start), spans[turn].start)
        if actor := before or self._actor(spans[turn].end, min(ceiling, page.paragraphs[last].end)):
            self._favour(row, actor, _IN_THE_PARAGRAPH)
        elif first and page.paragraphs[first - 1].start >= floor:
            actor = self._last_actor(*page.paragraphs[first - 1])
            self._weigh(row, self._member(actor.form) if actor else None, _IN_THE_PARAGRAPH_BEFORE)

    def _last_actor(self, start: int, end: int) -> Tag | None:
        """The subject of the last sentence of some narration."""
        inside = end - len(". “")
        return self._actor(max(start, self._page.sentence_start(inside)), end) if inside > start else None

    def _actor(self, start: int, end: int) -> Tag | None:
        """The first subject of some narration."""
        if start >= end:
            return None
        mentions = self._chapter.mentions_in(start, end)
        named = next(
            (m for m in mentions if m.use in (SUBJECT, OWNER) and m.form in self._company.members), None
        )
        if pronoun := _SUBJECT_PRONOUN.search(self._page.text, start, named.start if named else end):
            return Tag(*pronoun.span(), NARRATOR if pronoun[0] == NARRATOR else sex_of(pronoun[0]), "")
        return Tag(named.start, named.end, named.form, "") if named else None

    def _favour(self, row: int, subject: Tag, odds: float) -> None:
        self.speaks[row] *= 1 + (odds - 1) * self._chances(subject)

    def _member(self, form: str) -> Member | None:
        return self._narrator if form == NARRATOR else self._company.members.get(form)

    def _chances(self, subject: Tag) -> np.ndarray:
        """The probability that a subject is each member. What is left may be anyone of its sex."""
        meanings: dict[Member, float] = {}
        if subject.form in (MALE, FEMALE):
            sex, meanings = subject.form, self._pronouns.meanings(Span(subject.start, subject.end))
        else:
            sex = parse(subject.form).sex
            meanings = {member: 1.0} if (member := self._member(subject.form)) else {}
        left = sum([chance for member, chance in meanings.items() if member not in self._columns])
        chances = left / 2 * self._sexes[sex] * self._not_narrator
        for member, chance in meanings.items():
            if member in self._columns:
                chances[self._columns[member]] += chance
        return chances

    def _fit_of_tag(self, form: str) -> np.ndarray:
        if form in (MALE, FEMALE):
            return self._sexes[form] * self._not_narrator
        member, parts = self._member(form), parse(form)
        if member is None or member not in self._columns:
            known = _OTHER_THAN_A_STRANGER if form == SOMEONE else _OTHER_THAN_A_CALLING
            return (
                np.array([1 if other in STRANGERS else known for other in self.members]) * self._not_narrator
            )
        if member.name and (parts.words or parts.role.kind == CALLING):
            fit = np.full(len(self.members), _NEVER)
        else:
            fit = self._fit_of_role(form) * self._not_narrator
            if parts.determiner == "a":
                fit *= _OTHER_THAN_A_STRANGER
            elif parts.role.kind == CALLING:
                fit *= _OTHER_THAN_A_CALLING
        fit[self._columns[member]] = 1
        return fit

    def _fit_of_role(self, role: str) -> np.ndarray:
        """Someone's mother is a woman, and more likely a Mrs. than not."""
        form = parse(role)
        if form.age in _YOUNG or form.noun in _YOUNG:
            odds = [_YOUNG_WITH_A_TITLE if member.titles & _OF_MATRONS else 1 for member in self.members]
        elif titles := _TITLES_OF_ELDERS.get(
            "mother" if (form.age, form.sex) == ("old", FEMALE) else form.noun
        ):
            odds = [
                1 if member.titles & titles or not member.name else _ELDER_WITHOUT_A_TITLE
                for member in self.members
            ]
        else:
            return self._sexes[form.sex]
        return self._sexes[form.sex] * odds
