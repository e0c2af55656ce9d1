"""Whom a "he" or a "she" means: a linear model ranks the people mentioned before it."""

import json
import math
import re
from bisect import bisect_left
from collections import Counter
from functools import cache, cached_property

from chapsum.people.chapter import PRONOUN, ScannedChapter, sex_of
from chapsum.people.company import Company, Member
from chapsum.people.forms import parse
from chapsum.people.lexicon import FEMALE, MALE, WEIGHTS
from chapsum.people.mentions import ADDRESSED, SUBJECT, Mention
from chapsum.people.page import BREAK, SENTENCE_END
from chapsum.text.spans import Span

NOBODY = Member("nobody", None, 0.5)
_REACH = 6000
_NEARBY = 1000
_MOST_CANDIDATES = 7
_MOST_UNNAMED = 3
_LEAST_FIT = 0.04
_SENTENCE_REACH = 400
_HER_OWN = re.compile(r" +(?!(?:to|in|and|with|a|the|that|as|for|at|by|from|on|of|so|into)\b)\w")

Candidate = tuple[Member, Mention | None, list[str]]


@cache
def shipped_weights() -> dict[str, float]:
    """The weights that `chapsum.training.people` learnt from LitBank."""
    return json.loads((WEIGHTS / "pronouns.json").read_bytes())["weights"]


class Pronouns:
    """The pronouns of one chapter, each resolved only when it is asked for."""

    def __init__(
        self, chapter: ScannedChapter, company: Company, weights: dict[str, float] | None = None
    ) -> None:
        self._chapter, self._company, self._page = chapter, company, chapter.page
        self._weights = weights

    def meanings(self, pronoun: Span) -> dict[Member, float]:
        """The probability of each person whom a pronoun may mean."""
        weights = shipped_weights() if self._weights is None else self._weights
        odds = {
            member: math.exp(sum([weights.get(feature, 0.0) for feature in features]))
            for member, _, features in self.candidates(pronoun)
        }
        total = sum(odds.values())
        return {member: value / total for member, value in odds.items()}

    def candidates(self, pronoun: Span) -> list[Candidate]:
        """Those whom a pronoun may mean, with their last mentions and their features; NOBODY comes last."""
        text = self._page.text
        word = text[pronoun.start : pronoun.end].lower()
        sex = sex_of(word)
        owns = word == "his" or (word == "her" and _HER_OWN.match(text, pronoun.end))
        case = "owner" if owns else "subject" if word in (MALE, FEMALE) else "object"
        quotation = self._page.quotation_at(pronoun.start)
        spoken = quotation is not None
        voice = "spoken" if spoken else "narrated"
        paragraph = self._page.paragraph_at(pronoun.start)
        sentence = self.sentence_start(pronoun.start)
        parts = self._parts_in_dialogue(pronoun, spoken)
        earlier = self._earlier(pronoun.start, sex)
        others = self._offsets[sex]
        place = bisect_left(others, pronoun.start)

        def telling(mentions: list[Mention]) -> Mention:
            return next((m for m in mentions if m.spoken == spoken and m.use != ADDRESSED), mentions[0])

        def last_subject(member: Member) -> int:
            return next((m.start for m in earlier[member] if m.use == SUBJECT and m.spoken == spoken), -1)

        last = {member: telling(mentions) for member, mentions in earlier.items()}
        order = sorted(earlier, key=lambda member: (last[member].spoken != spoken, -last[member].start))
        subjects = sorted(
            (member for member in order if last_subject(member) >= 0), key=last_subject, reverse=True
        )
        named = [member for member in order if member.name]
        everyone = sum(self._presence[member] * member.fits(sex) for member in named) or 1
        found: list[Candidate] = []
        for rank, member in enumerate(order):
            mention = last[member]
            form = parse(mention.form)
            kind = (
                "named"
                if member.name
                else f"{form.role.kind} {form.determiner if form.determiner in ('a', 'the', '') else 'own'}"
            )
            known = "named" if member.name else "unnamed"
            back = paragraph - self._page.paragraph_at(mention.start)
            where = "sentence" if mention.start >= sentence else f"paragraph {min(back, 3)}"
            heard = "spoken" if mention.spoken else "narrated"
            between = place - bisect_left(others, mention.start)
            nearby = sum(m.start > pronoun.start - _NEARBY and m.spoken == spoken for m in earlier[member])
            features = [
                f"kind {kind}",
                f"fit {known} {round(4 * member.fits(sex))}{'!' * (member.fits(sex) > 0.97)}",
                f"rank {known} {min(rank, 4)}",
                f"rank {min(rank, 2)} {mention.use} {where == 'sentence'}",
                f"subject rank {known} {min(subjects.index(member), 2) if member in subjects else 'none'}",
                f"distance {known} {((pronoun.start - mention.end) // 16).bit_length()}",
                f"{where} {voice} {heard}",
                f"{case} {mention.use} {where == 'sentence'}",
                f"between {known} {between.bit_length()} {rank == 0}",
                f"nearby {known} {nearby.bit_length()}",
                f"taken up {known} {mention.sex == sex} {mention.use == SUBJECT}",
            ]
            if member.name:
                share = self._presence[member] * member.fits(sex) / everyone
                features += [
                    f"share {voice} {round(5 * share)}",
                    f"named rank {min(named.index(member), 2)} of {min(len(named), 3)}",
                ]
            features += [f"{part}" for part in parts.get(member, ())]
            found.append((member, mention, features))
        return [
            *found,
            (NOBODY, None, [f"nobody {voice}", f"nobody of {min(len(named), 2)} {min(len(order), 2)}"]),
        ]

    def sentence_start(self, offset: int) -> int:
        """Where the sentence that holds an offset starts, roughly."""
        text = self._page.text
        floor = max(0, offset - _SENTENCE_REACH)
        floor = max(floor, text.rfind(BREAK, floor, offset) + 1)
        return max([floor, *(stop.end() for stop in SENTENCE_END.finditer(text, floor, offset))])

    @cached_property
    def _offsets(self) -> dict[str, list[int]]:
        offsets: dict[str, list[int]] = {MALE: [], FEMALE: []}
        for match in PRONOUN.finditer(self._page.text):
            offsets[sex_of(match[0])].append(match.start())
        return offsets

    @cached_property
    def _presence(self) -> Counter[Member]:
        presence: Counter[Member] = Counter()
        for form, member in self._company.members.items():
            presence[member] += self._company.counts[form]
        return presence

    def _earlier(self, offset: int, sex: str) -> dict[Member, list[Mention]]:
        """The nearest people of a sex before an offset, each with their mentions, the latest first."""
        members, narrator = self._company.members, self._company.narrator_at(offset)
        earlier: dict[Member, list[Mention]] = {}
        unnamed = 0
        for mention in reversed(self._chapter.mentions_in(offset - _REACH, offset)):
            member = members.get(mention.form)
            if member in earlier:
                earlier[member].append(mention)
            elif member and len(earlier) < _MOST_CANDIDATES and member != narrator and mention.end <= offset:
                passing = not member.name and (unnamed == _MOST_UNNAMED or mention.use == ADDRESSED)
                if not passing and member.fits(sex) >= _LEAST_FIT:
                    earlier[member] = [mention]
                    unnamed += not member.name
        return earlier

    def _parts_in_dialogue(self, pronoun: Span, spoken: bool) -> dict[Member, list[str]]:
        """Who is said to speak, and who is addressed, in the turns around a pronoun."""
        chapter, page = self._chapter, self._page
        turn = chapter.turn_before(pronoun.start)
        parts: dict[Member, list[str]] = {}
        if turn < 0 or pronoun.start - chapter.turn_spans[turn].end > _SENTENCE_REACH:
            return parts
        same = page.paragraph_at(chapter.turn_spans[turn].end - 1) >= page.paragraph_at(pronoun.start)
        place = "in speech" if spoken else "beside speech" if same else "after speech"
        for back in range(min(turn + 1, 3)):
            tag = chapter.turns[turn - back].tag
            forms = [(form, "addressed") for form in chapter.addressed_in(turn - back)]
            for form, part in forms + ([(tag.form, "speaker")] if tag else []):
                if member := self._company.members.get(form):
                    parts.setdefault(member, []).append(f"{place} {part} {back}")
        return parts
