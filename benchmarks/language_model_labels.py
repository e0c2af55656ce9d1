"""What chapsum makes of a large model's replies, with the open corpus's labels standing in for them.

python benchmarks/language_model_labels.py CORPUS
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from language_model import COLUMNS, PAGE, share, told
from recap_results import labelled_books, percentages
from results import write_table

from chapsum import LanguageModel
from chapsum.dataset_builder.events.label_files import SECOND_LABELLING, read_labels
from chapsum.dataset_builder.events.placing import Edition
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Row, read_rows
from chapsum.modeling.events.chapter import units
from chapsum.modeling.events.scores import ScoredChapter
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.language_model.prompt import LONGEST_PLACE
from chapsum.modeling.language_model.retelling import NamesSoFar
from chapsum.text.events import KeyEvent
from chapsum.text.spans import Span

Replies = Mapping[str, Sequence[KeyEvent]]
SCORE = cache(load_extractor("default").score)


def as_reply(text: str, events: Sequence[KeyEvent], shift: int = 0) -> list[KeyEvent]:
    """The events on chapsum's own sentences, since a reply can name no others."""
    sentences = units(text)

    def numbered(place: Sequence[Span]) -> tuple[Span, ...]:
        met = (
            s
            for s in sentences
            if any(s.start < end + shift and start + shift < s.end for start, end in place)
        )
        return tuple(met)[:LONGEST_PLACE]

    replies = (replace(event, places=tuple(filter(None, map(numbered, event.places)))) for event in events)
    return [event for event in replies if event.places]


def second_labelling(rows: list[Row]) -> Replies:
    """The replies for the chapters that were labelled twice."""
    texts, replies = {row.id: row.text for row in rows}, {}
    for chapter in read_labels([SECOND_LABELLING]):
        if text := texts.get(chapter.id):
            placed = Edition(text, [chapter]).place(chapter)
            replies[text] = as_reply(text, placed.events, text.index(placed.text))
    return replies


class Replayed(LanguageModel):
    """Takes its replies from a table, and so asks no server."""

    def __init__(self, replies: Replies) -> None:
        super().__init__("http://127.0.0.1/v1", "replayed")
        self._replies = replies

    def prepare(self, texts: Sequence[str], titles: Sequence[str] = ()) -> None:
        """There is nothing to fetch."""

    def score(self, text: str) -> ScoredChapter:
        """The shipped model's scores, with the table's events."""
        return replace(SCORE(text), events=self._replies[text])


def selection(name: str, rows: list[Row], replies: Replies) -> Iterator[list[str]]:
    """The rows of the table for the chapters that have replies."""
    rows = [row for row in rows if row.text in replies]
    for system, model in {
        "no replies": Replayed(dict.fromkeys(replies, ())),
        name: Replayed(replies),
    }.items():
        yield [f"{len(rows)} chapters, {system}", *told(rows, model.summarize)]


def names(books: list[list[Row]]) -> list[list[str]]:
    """How many events the check on names drops: in their own chapter, and where they would be spoilers."""
    dropped: dict[str, list[bool]] = {}

    def check(name: str, known: NamesSoFar, chapters: list[Row]) -> None:
        events = [event for row in chapters for event in row.events or ()]
        dropped.setdefault(name, []).extend(bool(known.unknown(event.text)) for event in events)

    for chapters in books:
        known, quarter = NamesSoFar(), max(len(chapters) // 4, 1)
        for number, row in enumerate(chapters, 1):
            known.read(row.text)
            check("In their own chapter, with the book so far", known, [row])
            check("In their own chapter alone, as for ROWS", NamesSoFar().read(row.text), [row])
            if number == quarter:
                check("Those of a book's last quarter, after its first", known, chapters[-quarter:])
    return [[name, share(sum(found), len(found))] for name, found in dropped.items()]


def main() -> None:
    """Write the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="the built open corpus")
    corpus = parser.parse_args().corpus
    train, validation = (list(read_rows(RowSource(corpus, split))) for split in ("train", "validation"))
    own = {row.text: as_reply(row.text, row.events or ()) for row in validation}
    table = [
        *selection("their own labels", validation, own),
        *selection("a second labelling", train, second_labelling(train)),
    ]
    write_table(PAGE, "selection", ["Replies", *COLUMNS], table)
    books = labelled_books(corpus, "validation")
    recaps = {"None": Replayed(dict.fromkeys(own, ())), "The chapters' own labels": Replayed(own)}
    table = [[name, percentages(books, model)] for name, model in recaps.items()]
    write_table(PAGE, "recaps", ["Replies", "Turning points / latest events, %"], table)
    write_table(PAGE, "names", ["Labelled events", "Dropped"], names(books))


if __name__ == "__main__":
    main()
