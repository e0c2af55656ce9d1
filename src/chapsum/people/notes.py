"""The notes that say who speaks and who is meant in the spans of one chapter's summary."""

import re
from collections.abc import Iterator, Sequence

from chapsum.people.chapter import PRONOUN, ScannedChapter, sex_of
from chapsum.people.company import THE_NARRATOR, Company, Member
from chapsum.people.forms import parse
from chapsum.people.lexicon import FEMALE, MALE, UNKNOWN
from chapsum.people.mentions import ADDRESSED, PLACE, PREDICATE, SUBJECT, Mention
from chapsum.people.pronouns import Pronouns
from chapsum.people.records import Clarity, Note
from chapsum.people.speakers import Speakers
from chapsum.people.voices import SELF
from chapsum.text.spans import Span
from chapsum.text.speech import is_quoted_phrase

SURE_OF_SPEAKER = 0.6
SURE_OF_PRONOUN = 0.75
_MAY_FIT, _FITS = 0.2, 0.8
_SPOKEN_REACH = 500
_LETTER = re.compile(r"[^\W\d_]")

# For each sex, whom the reader of a summary last met, and where the summary named them.
InMind = dict[str, tuple[Member | None, int]]


class Annotator:
    """Makes the notes of one chapter. It gives no note rather than a doubtful one."""

    def __init__(self, chapter: ScannedChapter, company: Company) -> None:
        self._chapter, self._company, self._page = chapter, company, chapter.page
        self.pronouns = Pronouns(chapter, company)
        self.speakers = Speakers(chapter, company, self.pronouns)

    def notes(self, spans: Sequence[Span]) -> list[Note]:
        """The notes of a summary, in order."""
        return sorted([*self._speaker_notes(spans), *self._pronoun_notes(spans)], key=lambda note: note.span)

    def clarity(self, span: Span) -> Clarity:
        """What a sentence leaves open when it stands alone with its notes."""
        return Clarity(
            unknown_speaker=any(not self._speaker(turn) for turn, _ in self._quotations(span)),
            unknown_pronoun=any(not self._meant(pronoun) for pronoun, _ in self._leaning(span)),
        )

    def members_in(self, span: Span) -> set[Member]:
        """Those with a name who speak in a span, are mentioned in it, or are its "he", "she" or "I"."""
        page = self._page
        members = {self._company.members.get(mention.form) for mention in self._chapter.mentions_in(*span)}
        members.update(self._speaker(turn) for turn, _ in self._quotations(span))
        members.update(self._meant(pronoun) for pronoun, _ in self._leaning(span))
        if any(page.quotation_at(match.start()) is None for match in SELF.finditer(page.text, *span)):
            members.add(self._company.narrator_at(span.start))
        return {member for member in members if member and member.name}

    def _speaker_notes(self, spans: Sequence[Span]) -> Iterator[Note]:
        last_turn = None
        for span in spans:
            last_speaker = None
            for turn, quotation in self._quotations(span):
                member, tag = self._speaker(turn), self._chapter.turns[turn].tag
                if member and member.name:
                    goes_on = turn == last_turn or member is last_speaker
                    is_named = self.speakers.named_in_tag(turn) or member.name == THE_NARRATOR
                    is_told = is_named and tag and span.start <= tag.start < span.end
                    yield Note(quotation, "speaker", member.name, evident=bool(goes_on or is_told))
                last_turn, last_speaker = turn, member

    def _pronoun_notes(self, spans: Sequence[Span]) -> Iterator[Note]:
        in_mind: InMind = {}
        for span in spans:
            shown = {turn for turn, _ in self._quotations(span)}
            for pronoun, sex in self._leaning(span):
                member = self._meant(pronoun)
                last, place = in_mind.get(sex, (None, -1))
                if member and member.name and not (member is last and self._is_last_mention(place, pronoun)):
                    evident = member is last or self._turn_tagged_by(pronoun) in shown
                    yield Note(pronoun, "pronoun", member.name, evident)
                in_mind[sex] = member, place if member is last else -1
            self._bring_to_mind(span, in_mind)

    def _bring_to_mind(self, span: Span, in_mind: InMind) -> None:
        """A subject takes the reader's mind; any other mention of someone else leaves it in doubt."""
        for mention in self._chapter.mentions_in(*span):
            member = self._company.members.get(mention.form)
            if not member or mention.use in (ADDRESSED, PREDICATE):
                continue
            for sex in (MALE, FEMALE):
                if member.fits(sex) > _MAY_FIT:
                    is_plain = mention.use == SUBJECT or in_mind.get(sex, (member,))[0] is member
                    in_mind[sex] = member if is_plain else None, mention.start

    def _is_last_mention(self, place: int, pronoun: Span) -> bool:
        """Whether the chapter names nobody of a pronoun's sex between a place and the pronoun."""
        sex = sex_of(self._page.text[pronoun.start : pronoun.end])
        between = (
            self._company.members.get(m.form) for m in self._chapter.mentions_in(place + 1, pronoun.start)
        )
        return place >= 0 and not any(
            member and member.name and member.fits(sex) > _MAY_FIT for member in between
        )

    def _quotations(self, span: Span) -> Iterator[tuple[int, Span]]:
        """The spoken parts of a span, each with the index of its turn."""
        chapter = self._chapter
        for turn in range(max(0, chapter.turn_before(span.start)), chapter.turn_before(span.end - 1) + 1):
            first, last, _ = chapter.turns[turn]
            is_tagged = chapter.turns[turn].tag is not None
            for quotation in self._page.quotations[first : last + 1]:
                shown = Span(max(quotation.start, span.start), min(quotation.end, span.end))
                is_speech = is_tagged or not is_quoted_phrase(self._page.text, quotation)
                if is_speech and _LETTER.search(self._page.text, *shown):
                    yield turn, shown

    def _speaker(self, turn: int) -> Member | None:
        member, chance = self.speakers.speaker(turn)
        return member if member.name and chance >= SURE_OF_SPEAKER else None

    def _leaning(self, span: Span) -> Iterator[tuple[Span, str]]:
        """The first "he" and the first "she" of a span, unless someone whom it fits comes before it."""
        firsts: dict[str, Span] = {}
        for match in PRONOUN.finditer(self._page.text, *span):
            firsts.setdefault(sex_of(match[0]), Span(*match.span()))
        for sex, pronoun in firsts.items():
            spoken = self._page.quotation_at(pronoun.start) is not None
            before = (
                mention
                for mention in self._chapter.mentions_in(span.start, pronoun.start)
                if mention.use not in (ADDRESSED, PREDICATE) and mention.spoken == spoken
            )
            if not any(self._may_be(mention, sex) for mention in before):
                yield pronoun, sex

    def _may_be(self, mention: Mention, sex: str) -> bool:
        """Someone who is named in full only once is in no cast, and yet may be the "he" of their sentence."""
        if member := self._company.members.get(mention.form):
            return member.fits(sex) > _MAY_FIT
        form = parse(mention.form)
        is_full_name = len(form.words) > 1 or form.sex == sex
        return mention.use != PLACE and is_full_name and form.sex in (sex, UNKNOWN)

    def _meant(self, pronoun: Span) -> Member | None:
        if (turn := self._turn_tagged_by(pronoun)) is not None:
            member, chance = self.speakers.speaker(turn)
        else:
            member, chance = max(self.pronouns.meanings(pronoun).items(), key=lambda meaning: meaning[1])
        sex = sex_of(self._page.text[pronoun.start : pronoun.end])
        if not member.name or chance < SURE_OF_PRONOUN or member.fits(sex) < _FITS:
            return None
        if self._page.quotation_at(pronoun.start) is None:
            return member
        # Speakers say "he" of whomever they have in mind, so speech itself must have named him just before.
        heard = self._chapter.mentions_in(pronoun.start - _SPOKEN_REACH, pronoun.start)
        spoken_of = (m.form for m in heard if m.spoken and m.use != ADDRESSED)
        return member if member in map(self._company.members.get, spoken_of) else None

    def _turn_tagged_by(self, pronoun: Span) -> int | None:
        """The turn that a pronoun is said to speak."""
        turns = self._chapter.turns
        before = self._chapter.turn_before(pronoun.start)
        for turn in range(max(0, before), min(before + 2, len(turns))):
            tag = turns[turn].tag
            if tag and tag.verb and (tag.start, tag.end) == pronoun:
                return turn
        return None
