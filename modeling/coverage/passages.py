"""The passages that a readable summary is made of, and what each leans on."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from chapsum.modeling.coverage.clause_cuts import standalone_parts
from chapsum.modeling.selection import Summary
from chapsum.modeling.showing import overlapping, show, with_marks
from chapsum.text.spans import Span
from chapsum.text.speech import SPEECH_VERB
from chapsum.text.words import count_words

SHORTEST = 4
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_SPEECH_VERB = re.compile(rf"\b{SPEECH_VERB}\b|[:—-]\s*$", re.IGNORECASE)
_STRAY_PRONOUN = re.compile(
    r"[\W_]*(?:(?:and|but|then|so|yet|for|now|when|as|after|if|while|here)\W+)*(?:he|she|they|his|her|their)\b",
    re.IGNORECASE,
)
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
            self.text, sentences, overlapping(self.paragraphs, extent), overlapping(self.quotations, extent)
        )

    def passages(self) -> list[Passage]:
        """Every sentence, in order, and after them the parts that can stand alone."""
        narration = [self._narration(span) for span in self.sentences]
        speakers = self._speakers(narration)
        spans = list(enumerate(self.sentences))
        spans += [
            (index, part)
            for index, sentence in enumerate(self.sentences)
            if not narration[index] or not overlapping(self.quotations, sentence)
            for part in standalone_parts(self.text, sentence)
            if self._marks_pair_up(part)
        ]
        return [self._passage(span, index, narration[index], speakers[index]) for index, span in spans]

    def summary(self, spans: list[Span]) -> Summary:
        """The spans as they are shown."""
        return show(self.text, spans, self.quotations)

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
            span, index, words, flaw, support, "?" in piece, bool(overlapping(self.quotations, span))
        )

    def _narration(self, sentence: Span) -> str:
        """The words of a sentence outside its quotations; empty if it is all speech."""
        pieces, start = [], sentence.start
        for quotation in overlapping(self.quotations, sentence):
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

    def _marks_pair_up(self, span: Span) -> bool:
        if not _PAIRED_MARK.search(self.text, *span):
            return True
        shown = with_marks(self.text[span.start : span.end], self.text, span, self.quotations)
        pairs = shown.count("“") == shown.count("”") and shown.count("(") == shown.count(")")
        return pairs and shown.count('"') % 2 == 0 and shown.count("‘") <= shown.count("’")


def _is_scrap(piece: str) -> bool:
    return count_words(piece) < SHORTEST or (len(piece) < 40 and len(_WORD.findall(piece)) < SHORTEST)
