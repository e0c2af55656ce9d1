"""Whom a "he" or a "she" means: a linear model ranks the people mentioned before it."""

import json
import math
import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from chapsum.people.chapter import PRONOUN, ScannedChapter, sex_of
from chapsum.people.company import Company, Member
from chapsum.people.forms import parse
from chapsum.people.lexicon import FEMALE, MALE, WEIGHTS
from chapsum.people.mentions import ADDRESSED, PREDICATE, SUBJECT, Mention
from chapsum.text.spans import Span

NOBODY = Member("nobody", None, 0.5)
_REACH, _NEARBY, _AFTER_SPEECH = 6000, 1000, 400
_MOST_NAMED, _MOST_UNNAMED, _MOST_MENTIONS = 4, 2, 30
_TURNS_BACK = 3
_LEAST_FIT, _SURE_FIT = 0.04, 0.97
_DISTANCE_UNIT = 16
_HER_OWN = re.compile(r" +(?!(?:to|in|and|with|a|the|that|as|for|at|by|from|on|of|so|into)\b)\w")

# A feature is its name and its values.
Feature = tuple[str | int, ...]


class Candidate(NamedTuple):
    """Someone whom a pronoun may mean, with the mention that it would lean on."""

    member: Member
    mention: Mention | None
    features: list[Feature]


@dataclass(slots=True)
class _Trail:
    """What the mentions before a pronoun show of one person. Those in the pronoun's own voice count most."""

    member: Member
    last: Mention
    in_voice: bool
    last_subject: int = -1
    nearby: int = 0


@cache
def shipped_weights() -> dict[Feature, float]:
    """The weights that `chapsum.training.people.pronouns` learnt from LitBank."""
    weights = json.loads((WEIGHTS / "pronouns.json").read_bytes())["weights"]
    return {tuple(feature): weight for *feature, weight in weights}


class Pronouns:
    """The pronouns of one chapter, each resolved only when it is asked for."""

    def __init__(self, chapter: ScannedChapter, company: Company) -> None:
        self._chapter, self._company, self._page = chapter, company, chapter.page
        self._meanings: dict[Span, dict[Member, float]] = {}

    def meanings(self, pronoun: Span) -> dict[Member, float]:
        """The probability of each person whom a pronoun may mean."""
        if pronoun not in self._meanings:
            weight = shipped_weights().get
            odds = {
                member: math.exp(sum(filter(None, map(weight, features))))
                for member, _, features in self.candidates(pronoun)
            }
            total = sum(odds.values())
            self._meanings[pronoun] = {member: value / total for member, value in odds.items()}
        return self._meanings[pronoun]

    def candidates(self, pronoun: Span) -> list[Candidate]:
        """Those whom a pronoun may mean. NOBODY comes last."""
        page, offset = self._page, pronoun.start
        word = page.text[offset : pronoun.end].lower()
        sex = sex_of(word)
        owns = word == "his" or (word == "her" and _HER_OWN.match(page.text, pronoun.end))
        case = "owner" if owns else "subject" if word in (MALE, FEMALE) else "object"
        spoken = page.quotation_at(offset) is not None
        trails = self._trails(offset, sex, spoken)
        paragraph, sentence = page.paragraph_at(offset), page.sentence_start(offset)
        parts = self._parts_in_dialogue(offset, spoken)
        pronouns = self._offsets[sex]
        place = bisect_left(pronouns, offset)
        subjects = sorted([trail.last_subject for trail in trails if trail.last_subject >= 0], reverse=True)
        named = sum([bool(trail.member.name) for trail in trails])
        later = self._later_in_sentence(pronoun, spoken)
        found, named_rank = [], 0
        for rank, trail in enumerate(trails):
            member, mention = trail.member, trail.last
            is_named, fit = bool(member.name), member.fits(sex)
            close = mention.start >= sentence
            back = -1 if close else min(paragraph - page.paragraph_at(mention.start), 3)
            between = (place - bisect_left(pronouns, mention.start)).bit_length()
            subject_rank = min(subjects.index(trail.last_subject), 2) if trail.last_subject >= 0 else -1
            own_sentence = page.sentence_start(mention.start)
            before = bisect_left(pronouns, mention.start)
            follows = before > 0 and pronouns[before - 1] >= own_sentence
            features: list[Feature] = [
                ("fit", is_named, round(4 * fit), fit > _SURE_FIT),
                ("rank", is_named, rank),
                ("subject rank", is_named, subject_rank),
                ("distance", is_named, ((offset - mention.end) // _DISTANCE_UNIT).bit_length()),
                ("paragraphs back", back, spoken, mention.spoken),
                ("subordinate", page.is_subordinate(mention.start), is_named, close),
                ("case and use", case, mention.use, close),
                ("pronouns between", is_named, between, rank == 0),
                ("nearby", is_named, trail.nearby.bit_length()),
                ("taken up", is_named, mention.sex == sex, mention.use == SUBJECT),
                (
                    "after its like",
                    is_named,
                    mention.use == SUBJECT,
                    follows,
                    min(rank, 1),
                    case == "subject",
                ),
                ("later", later.get(member, "no"), case),
                ("acts", is_named, self._deeds[member].bit_length(), spoken),
                *parts.get(member, ()),
            ]
            if is_named:
                features.append(("named rank", named_rank, named))
                named_rank += 1
            else:
                form = parse(mention.form)
                features.append(
                    ("role", form.role.kind, form.determiner in ("a", ""), form.determiner == "the")
                )
            found.append(Candidate(member, mention, features))
        nobody: list[Feature] = [("nobody", spoken), ("nobody of", min(named, 2), min(len(trails), 2))]
        return [*found, Candidate(NOBODY, None, nobody)]

    @cached_property
    def _offsets(self) -> dict[str, list[int]]:
        offsets: dict[str, list[int]] = {MALE: [], FEMALE: []}
        for match in PRONOUN.finditer(self._page.text):
            offsets[sex_of(match[0])].append(match.start())
        return offsets

    @cached_property
    def _deeds(self) -> Counter[Member | None]:
        members = self._company.members
        return Counter(
            [members.get(m.form) for m in self._chapter.mentions if m.use == SUBJECT and not m.spoken]
        )

    def _later_in_sentence(self, pronoun: Span, spoken: bool) -> dict[Member | None, str]:
        """In "he saw Tom" he is not Tom, though in "as he left, Tom smiled" he may be."""
        end = self._page.sentence_end(pronoun.end)
        return {
            self._company.members.get(mention.form): "subject" if mention.use == SUBJECT else "other"
            for mention in self._chapter.mentions_in(pronoun.end, end)
            if mention.spoken == spoken
        }

    def _trails(self, offset: int, sex: str, spoken: bool) -> list[_Trail]:
        """The nearest people of a sex before an offset: those in its voice first, and then by distance."""
        members, narrator = self._company.members, self._company.narrator_at(offset)
        trails: dict[Member, _Trail] = {}
        room = {True: _MOST_NAMED, False: _MOST_UNNAMED}
        for mention in reversed(self._chapter.mentions_in(offset - _REACH, offset)[-_MOST_MENTIONS:]):
            member = members.get(mention.form)
            if member is None or mention.use == PREDICATE:
                continue
            in_voice = mention.spoken == spoken and mention.use != ADDRESSED
            trail = trails.get(member)
            if trail is None:
                is_named = bool(member.name)
                fits = room[is_named] and member.fits(sex) >= _LEAST_FIT and member != narrator
                if not fits or mention.end > offset or not (is_named or mention.spoken <= in_voice):
                    continue
                trail = trails[member] = _Trail(member, mention, in_voice)
                room[is_named] -= 1
            if in_voice:
                if not trail.in_voice:
                    trail.last, trail.in_voice = mention, True
                if trail.last_subject < 0 and mention.use == SUBJECT:
                    trail.last_subject = mention.start
                trail.nearby += mention.start > offset - _NEARBY
        return sorted(trails.values(), key=lambda trail: (not trail.in_voice, -trail.last.start))

    def _parts_in_dialogue(self, offset: int, spoken: bool) -> dict[Member, list[Feature]]:
        """Who is said to speak, and who is addressed, in the turns before a pronoun."""
        chapter, page = self._chapter, self._page
        turn = chapter.turn_before(offset)
        parts: dict[Member, list[Feature]] = {}
        if turn < 0 or offset - chapter.turn_spans[turn].end > _AFTER_SPEECH:
            return parts
        beside = page.paragraph_at(chapter.turn_spans[turn].end - 1) >= page.paragraph_at(offset)
        place = "in speech" if spoken else "beside speech" if beside else "after speech"
        tag = chapter.turns[turn].tag
        if tag and tag.start == offset:
            place = "tag" if tag.form in (MALE, FEMALE) else "owner in tag"
        for back in range(min(turn + 1, _TURNS_BACK)):
            tag = chapter.turns[turn - back].tag
            forms = [(form, "addressed") for form in chapter.addressed[turn - back]]
            for form, part in forms + ([(tag.form, "speaker")] if tag else []):
                if member := self._company.members.get(form):
                    parts.setdefault(member, []).append((place, part, back))
        return parts
