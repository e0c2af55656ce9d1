"""The notes that say who speaks and who is meant in the spans of one chapter's summary."""

import re
from collections.abc import Iterator, Sequence

from chapsum.people.chapter import PRONOUN, ScannedChapter, sex_of
from chapsum.people.company import Company, Member
from chapsum.people.forms import NARRATOR
from chapsum.people.mentions import ADDRESSED
from chapsum.people.narrators import SELF
from chapsum.people.pronouns import Pronouns
from chapsum.people.records import Clarity, Note
from chapsum.people.speakers import Speakers
from chapsum.text.spans import Span

SURE_OF_SPEAKER = 0.52
SURE_OF_PRONOUN = 0.7
_LETTER = re.compile(r"[^\W\d_]")


class Annotator:
    """Makes the notes of one chapter. It gives no note rather than a doubtful one."""

    def __init__(self, chapter: ScannedChapter, company: Company) -> None:
        self._chapter, self._company, self._page = chapter, company, chapter.page
        self.pronouns = Pronouns(chapter, company)
        self.speakers = Speakers(chapter, company, self.pronouns)

    def notes(self, spans: Sequence[Span]) -> list[Note]:
        """The notes of a summary, in order."""
        notes: list[Note] = []
        last_turn = None
        in_mind: dict[str, Member] = {}
        for span in spans:
            for turn, quotation in self._quotations(span):
                if member := self._speaker(turn):
                    tag = self._chapter.turns[turn].tag
                    told = (
                        tag
                        and not tag.form.islower()
                        and tag.form != NARRATOR
                        and tag.form in self._company.members
                    )
                    shown = bool(told) and any(start <= tag.start and tag.end <= end for start, end in spans)
                    notes.append(Note(quotation, "speaker", member.name, shown or turn == last_turn))
                last_turn = turn
            for pronoun, sex in self._leaning(span):
                member = self._meant(pronoun)
                if member and not (member == in_mind.get(sex) and self._follows_name(pronoun, member, spans)):
                    notes.append(
                        Note(
                            pronoun,
                            "pronoun",
                            member.name,
                            member == in_mind.get(sex) or self._tag_of(pronoun) == last_turn is not None,
                        )
                    )
                in_mind[sex] = member
            for mention in self._chapter.mentions_in(*span):
                if (member := self._company.members.get(mention.form)) and mention.use != ADDRESSED:
                    for sex in ("he", "she"):
                        if member.fits(sex) > 0.2:
                            in_mind[sex] = (
                                member
                                if in_mind.get(sex) in (None, member) or mention.use == "subject"
                                else None
                            )
        return sorted(notes, key=lambda note: note.span)

    def clarity(self, span: Span) -> Clarity:
        """What a sentence leaves open when it stands alone with its notes."""
        return Clarity(
            unknown_speaker=any(not self._speaker(turn) for turn, _ in self._quotations(span)),
            unknown_pronoun=any(not self._meant(pronoun) for pronoun, _ in self._leaning(span)),
        )

    def members_in(self, span: Span) -> set[Member]:
        """Those with a name who speak in a span, are mentioned in it, or are its "he", "she" or "I"."""
        members = {self._company.members.get(mention.form) for mention in self._chapter.mentions_in(*span)}
        members.update(self._speaker(turn) for turn, _ in self._quotations(span))
        members.update(self._meant(pronoun) for pronoun, _ in self._leaning(span))
        if any(
            self._page.quotation_at(match.start()) is None for match in SELF.finditer(self._page.text, *span)
        ):
            members.add(self._company.narrator_at(span.start))
        return {member for member in members if member and member.name}

    def _quotations(self, span: Span) -> Iterator[tuple[int, Span]]:
        """The spoken parts of a span, each with the index of its turn."""
        chapter = self._chapter
        for turn in range(max(0, chapter.turn_before(span.start)), chapter.turn_before(span.end - 1) + 1):
            first, last, _ = chapter.turns[turn]
            for start, end in self._page.quotations[first : last + 1]:
                shown = Span(max(start, span.start), min(end, span.end))
                if _LETTER.search(self._page.text, *shown):
                    yield turn, shown

    def _speaker(self, turn: int) -> Member | None:
        member, chance = self.speakers.speaker(turn)
        return member if member.name and chance >= SURE_OF_SPEAKER else None

    def _leaning(self, span: Span) -> Iterator[tuple[Span, str]]:
        """The first "he" and the first "she" of a span, unless someone whom it fits comes before it."""
        seen = set()
        for match in PRONOUN.finditer(self._page.text, *span):
            sex = sex_of(match[0])
            if sex in seen:
                continue
            seen.add(sex)
            spoken = self._page.quotation_at(match.start()) is not None
            before = (
                self._company.members.get(mention.form)
                for mention in self._chapter.mentions_in(span.start, match.start())
                if mention.use != ADDRESSED and mention.spoken == spoken and mention.end <= match.start()
            )
            if not any(member and member.fits(sex) > 0.2 for member in before):
                yield Span(*match.span()), sex

    def _meant(self, pronoun: Span) -> Member | None:
        if (turn := self._tag_of(pronoun)) is not None:
            member, chance = self.speakers.speaker(turn)
        else:
            member, chance = max(self.pronouns.meanings(pronoun).items(), key=lambda item: item[1])
        return member if member.name and chance >= SURE_OF_PRONOUN else None

    def _tag_of(self, pronoun: Span) -> int | None:
        """The turn that a pronoun is said to speak."""
        turns = self._chapter.turns
        before = self._chapter.turn_before(pronoun.start)
        for turn in range(max(0, before), min(before + 2, len(turns))):
            tag = turns[turn].tag
            if tag and tag.start == pronoun.start:
                return turn
        return None

    def _follows_name(self, pronoun: Span, member: Member, spans: Sequence[Span]) -> bool:
        """Whether the summary has the last mention of someone before a pronoun."""
        for mention in reversed(self._chapter.mentions_in(pronoun.start - 6000, pronoun.start)):
            if self._company.members.get(mention.form) == member:
                return any(start <= mention.start < end for start, end in spans)
        return False
