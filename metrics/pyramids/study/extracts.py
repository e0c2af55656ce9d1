"""What each system wrote, as the whole sentences that judges read."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from chapsum.errors import InputError
from chapsum.io.files import display_name
from chapsum.io.rows import Row, read_numbered
from chapsum.metrics.scores.references import name_some
from chapsum.text.segments import sentences, split_sentences
from chapsum.text.spans import Span
from chapsum.text.words import tokenize


class Item(NamedTuple):
    """What a task is about: a chapter, and in the alignment study the index of one of its references."""

    chapter: str
    reference: int | None = None


Extracts = dict[Item, list[str]]
Reader = Callable[[str, Mapping[str, Row]], Extracts]


class _Prediction(BaseModel):
    id: str | int
    summary: str
    spans: list[tuple[int, int]] | None = None


class _Pair(BaseModel):
    chapter: str


class _Alignment(BaseModel):
    id: str | int
    source: str
    pairs: list[_Pair]


def read_systems(paths: Sequence[str], chapters: Mapping[str, Row], read: Reader) -> dict[str, Extracts]:
    """Each file's extracts, under the file's name. All files must cover the same chapters."""
    files = {path: read(path, chapters) for path in paths}
    items = dict.fromkeys(item for extracts in files.values() for item in extracts)
    for path, extracts in files.items():
        if missing := list(dict.fromkeys(item.chapter for item in items if item not in extracts)):
            raise InputError(f"{display_name(path)}: lacks ids that another file has: {name_some(missing)}")
    names = [Path(display_name(path).removesuffix(".gz")).stem for path in files]
    return dict(zip(names if len(set(names)) == len(names) else files, files.values(), strict=True))


def read_summaries(path: str, chapters: Mapping[str, Row]) -> Extracts:
    """Lines of {"id", "summary"}, with "spans" if the summary is an extract."""
    extracts: Extracts = {}
    for number, line in read_numbered(path, _Prediction):
        place = f"{display_name(path)}, line {number}"
        text, item = _chapter(chapters, line.id, place).text, Item(str(line.id))
        if item in extracts:
            raise InputError(f"{place}: the id {line.id!r} is repeated")
        spans, words = [Span(*span) for span in line.spans or []], set(tokenize(line.summary))
        for span in spans:
            if not (0 <= span.start < span.end <= len(text) and words.issuperset(tokenize(span.of(text)))):
                raise InputError(f"{place}: the span {list(span)} is not this summary's place in the chapter")
        extracts[item] = _in_sentences(text, spans) if spans else split_sentences(line.summary)
    return extracts


def read_alignments(path: str, chapters: Mapping[str, Row]) -> Extracts:
    """Lines that `chapsum align` wrote."""
    extracts: Extracts = {}
    seen: Counter[tuple[str, str]] = Counter()
    for number, line in read_numbered(path, _Alignment):
        place, key = f"{display_name(path)}, line {number}", (str(line.id), line.source)
        row = _chapter(chapters, line.id, place)
        unused = [i for i, summary in enumerate(row.summaries) if summary.source == line.source][seen[key] :]
        if not unused:
            raise InputError(f"{place}: {line.id!r} has no further summary by {line.source!r}")
        seen[key] += 1
        spans = [_locate(pair.chapter, row.text, place) for pair in line.pairs]
        extracts[Item(str(line.id), unused[0])] = _in_sentences(row.text, spans)
    return extracts


def _chapter(chapters: Mapping[str, Row], id_: str | int, place: str) -> Row:
    if str(id_) not in chapters:
        raise InputError(f"{place}: the id {id_!r} is not among the references")
    return chapters[str(id_)]


def _locate(segment: str, text: str, place: str) -> Span:
    found = re.search(r"\s+".join(map(re.escape, segment.split())), text)
    if not found or not found[0]:
        raise InputError(f"{place}: {segment[:40]!r} is not in the chapter")
    return Span(*found.span())


def _in_sentences(text: str, spans: list[Span]) -> list[str]:
    """Each sentence that a span touches, once. A span outside all sentences, a heading, stands as it is."""
    whole, shown = sentences(text), set()
    for span in spans:
        shown.update([s for s in whole if s.start < span.end and span.start < s.end] or [span])
    return [span.of(text) for span in sorted(shown)]
