"""The passages that a readable summary is made of, what each leans on, and how it is shown."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from chapsum.modeling.coverage.clause_cuts import standalone_parts
from chapsum.modeling.selection import Summary
from chapsum.text.spans import Span
from chapsum.text.speech import CLOSING_MARK, SPEECH_VERB
from chapsum.text.words import count_words

SHORTEST = 4
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_SPEECH_VERB = re.compile(rf"\b{SPEECH_VERB}\b|[:—-]\s*$", re.IGNORECASE)
_STRAY_PRONOUN = re.compile(
    r"[\W_]*(?:(?:and|but|then|so|yet|for|now|when|as|after|if|while|here)\W+)*(?:he|she|they|his|her|their)\b",
    re.IGNORECASE,
)
_CUT_MARK = re.compile(r"[,;:]|\s*(?:--|—)\s*(?:and|but|for)\b")
_PAIRED_MARK = re.compile('["“”‘()]')
_PRONOUN_SPEAKS = re.compile(rf"\W*{SPEECH_VERB}\s+(?:he|she|they)\b", re.IGNORECASE)


class Passage(NamedTuple):
    """A sentence or a part of one.

    Attributes:
        span: Its place in the chapter.
        sentence: The index of its sentence.
        words: Its length.
        flaw: What makes it hard to follow alone: "scrap", "lead-in" if it only announces speech,
            "speaker" if another sentence names its speaker, "unattributed" if none does, "pronoun" if it
            opens with one; or None.
        support: The index of the sentence that mends the flaw, or -1.
        question: Whether it asks something.
        speech: Whether it holds a quotation.
    """

    span: Span
    sentence: int
    words: int
    flaw: str | None
    support: int
    question: bool
    speech: bool


@dataclass(frozen=True)
class Layout:
    """A chapter with its sentences, paragraphs and quotations."""

    text: str
    sentences: list[Span]
    paragraphs: list[Span]
    quotations: list[Span]

    def part(self, first: int, last: int) -> "Layout":
        """The layout of the sentences from `first` to before `last`."""
        sentences = self.sentences[first:last]
        extent = Span(sentences[0].start, sentences[-1].end)
        return Layout(
            self.text, sentences, _overlapping(self.paragraphs, extent), _overlapping(self.quotations, extent)
        )

    def passages(self) -> list[Passage]:
        """Every sentence, in order, and after them the parts that can stand alone."""
        narration = [self._narration(span) for span in self.sentences]
        speakers = self._speakers(narration)
        spans = list(enumerate(self.sentences))
        spans += [
            (index, part)
            for index, sentence in enumerate(self.sentences)
            if not narration[index] or not _overlapping(self.quotations, sentence)
            for part in standalone_parts(self.text, sentence)
            if self._marks_pair_up(part)
        ]
        return [self._passage(span, index, narration[index], speakers[index]) for index, span in spans]

    def summary(self, spans: list[Span]) -> Summary:
        """Show the spans, with neighbours in one quotation joined and every quotation opened and closed."""
        joined: list[Span] = []
        for span in sorted(spans):
            quoted = joined and self._quotation_at(joined[-1].end)
            if quoted and span.start < quoted.end and self.text[joined[-1].end : span.start].isspace():
                span = Span(joined.pop().start, span.end)
            joined.append(span)
        return Summary(tuple(joined), tuple(map(self._show, joined)))

    def _passage(self, span: Span, index: int, narration: str, speaker: int) -> Passage:
        piece = self.text[span.start : span.end]
        words, flaw, support = count_words(piece), None, -1
        if _is_scrap(piece) or not self._marks_pair_up(span):
            flaw = "scrap"
        elif piece.endswith((":", ",", ":--", ":—", ",--", ",—")):
            flaw = "lead-in"
        elif not narration:
            flaw, support = "speaker" if speaker >= 0 else "unattributed", speaker
        elif span.start != self.sentences[index].start:
            flaw = "pronoun" if _STRAY_PRONOUN.match(piece) else None
        elif _STRAY_PRONOUN.match(narration) or _PRONOUN_SPEAKS.match(narration):
            flaw, support = "pronoun", index - 1
        return Passage(
            span, index, words, flaw, support, "?" in piece, bool(_overlapping(self.quotations, span))
        )

    def _narration(self, sentence: Span) -> str:
        """The words of a sentence outside its quotations; empty if it is all speech."""
        pieces, start = [], sentence.start
        for quotation in _overlapping(self.quotations, sentence):
            pieces.append(self.text[start : max(start, quotation.start)])
            start = quotation.end
        rest = " ".join([*pieces, self.text[start : sentence.end]])
        return rest if _WORD.search(rest) else ""

    def _speakers(self, narration: list[str]) -> list[int]:
        """For each sentence of bare speech, the nearest sentence that says who speaks, or -1."""
        speakers = [-1] * len(narration)
        starts = [paragraph.start for paragraph in self.paragraphs]
        for _, group in groupby(
            range(len(narration)), lambda i: bisect_right(starts, self.sentences[i].start)
        ):
            members = list(group)
            bare = [index for index in members if not narration[index]]
            if not bare:
                continue
            narrated = [index for index in members if narration[index]]
            tags = [index for index in narrated if _SPEECH_VERB.search(narration[index])] or narrated
            if not tags and members[0] and narration[members[0] - 1].rstrip().endswith((":", "-", "—", ",")):
                tags = [members[0] - 1]
            tags = [index for index in tags if not _is_scrap(self.sentences[index].of(self.text))] or tags
            for index in bare if tags else ():
                speakers[index] = tags[max(bisect_right(tags, index) - 1, 0)]
        return speakers

    def _quotation_at(self, offset: int) -> Span | None:
        """The quotation that runs across an offset."""
        return next(iter(_overlapping(self.quotations, Span(offset, offset))), None)

    def _marks_pair_up(self, span: Span) -> bool:
        if not _PAIRED_MARK.search(self.text, *span):
            return True
        shown = self._quoted(span, self.text[span.start : span.end])
        pairs = shown.count("“") == shown.count("”") and shown.count("(") == shown.count(")")
        return pairs and shown.count('"') % 2 == 0 and shown.count("‘") <= shown.count("’")

    def _show(self, span: Span) -> str:
        shown = span.of(self.text)
        if shown[0].islower():
            shown = shown[0].upper() + shown[1:]
        if _CUT_MARK.match(self.text, span.end) and shown[-1] not in "!?\"”’'":
            shown = shown.removesuffix(".") + "."
        return self._quoted(span, shown)

    def _quoted(self, span: Span, shown: str) -> str:
        if opened := self._quotation_at(span.start):
            shown = self.text[opened.start] + shown
        if last := self._quotation_at(span.end - 1):
            mark = CLOSING_MARK[self.text[last.start]]
            same_kind = '"”' if mark in '"”' else "'’"
            if last.end > span.end or self.text[last.end - 1] not in same_kind:
                shown += mark
        return shown


def _overlapping(spans: list[Span], extent: Span) -> list[Span]:
    first = bisect_right(spans, extent.start, key=itemgetter(1))
    return spans[first : bisect_left(spans, extent.end, first, key=itemgetter(0))]


def _is_scrap(piece: str) -> bool:
    return count_words(piece) < SHORTEST or (len(piece) < 40 and len(_WORD.findall(piece)) < SHORTEST)
