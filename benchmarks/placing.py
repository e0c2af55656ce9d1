"""Place the open corpus's labels in the books of a folder, as they are and in altered copies.

python benchmarks/placing.py BOOKS [--by-book]

A sentence of a copy counts as right if it starts and ends with the words that it does in the unaltered file.
"""

import argparse
import random
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from results import write_table

from chapsum.dataset_builder.events.anchors import AnchoredChapter
from chapsum.dataset_builder.events.book_files import book_text, find_books
from chapsum.dataset_builder.events.label_files import SHIPPED, read_labels
from chapsum.dataset_builder.events.placing import Edition, NotPlacedError

Book = tuple[Path, list[AnchoredChapter]]
Change = Callable[[list[str], random.Random], list[str]]

PAGE = "open-corpus.md"
WIDTH = 50
CURLY, STRAIGHT = str.maketrans("\"'", "”’"), str.maketrans("“”‘’", "\"\"''")


def restyle(tokens: list[str], _: random.Random) -> list[str]:
    """Wrap the lines anew, swap straight quotation marks and curly ones, and drop the marks of italics."""
    changed, column = [], 0
    for token in tokens:
        word = token.rstrip()
        word = (word.translate(CURLY) if word.isascii() else word.translate(STRAIGHT)).replace("_", "")
        column += len(word) + 1
        space = "\n\n" if token.count("\n") > 1 else "\n" if column > WIDTH else " "
        column = column if space == " " else 0
        changed.append(word + space)
    return changed


def correct(share: float) -> Change:
    """Restyle, and in this share of the words change, add or drop a letter, or put another word there."""

    def edit(token: str, draw: random.Random) -> str:
        pattern, replacement = draw.choice(
            [("[a-z]", "q"), ("(?<=[a-z])", "u"), ("(?<=[a-z])[a-z]", ""), ("[a-z]+", "other")]
        )
        return re.sub(pattern, replacement, token, count=1)

    return lambda tokens, draw: [
        edit(token, draw) if draw.random() < share else token for token in restyle(tokens, draw)
    ]


CHANGES: dict[str, Change] = {
    "rewrapped and requoted": restyle,
    "and 0.5% of words corrected": correct(0.005),
    "and 2% of words corrected": correct(0.02),
    "and 5% of words corrected": correct(0.05),
}


def place(tokens: list[str], chapters: list[AnchoredChapter]) -> dict[str, set[tuple[int, int]]]:
    """For each chapter that is placed, the first and last token of each of its labelled sentences."""
    text, ends = "".join(tokens), list(accumulate(map(len, tokens)))
    edition, found = Edition(text, chapters), {}
    for chapter in chapters:
        with suppress(NotPlacedError):
            placed = edition.place(chapter)
            offset = text.index(placed.text)
            found[chapter.id] = {
                (bisect_right(ends, offset + start), bisect_right(ends, offset + end - 1))
                for event in placed.events
                for own in event.places
                for start, end in own
            }
    return found


def read_tokens(path: Path) -> list[str]:
    """A book's words, each with the space after it."""
    return re.findall(r"\S+\s*", book_text(path.read_bytes(), path.name))


def write_books(books: list[Book]) -> None:
    """The table of the files as they are."""
    rows = []
    for path, chapters in books:
        found = place(read_tokens(path), chapters)
        labelled = sum(len(chapter.labelled) for chapter in chapters if chapter.id in found)
        sentences = f"{sum(map(len, found.values())):,} of {labelled:,}"
        rows.append([chapters[0].book, path.name, f"{len(found)} of {len(chapters)}", sentences])
    write_table(PAGE, "books", ["Book", "File", "Chapters placed", "Their labelled sentences placed"], rows)


def write_copies(books: list[Book]) -> None:
    """The table of the altered copies."""
    totals = {name: Counter[str]() for name in CHANGES}
    worst = dict.fromkeys(CHANGES, 1.0)
    for path, labelled in books:
        tokens = read_tokens(path)
        truth = place(tokens, labelled)
        chapters = [chapter for chapter in labelled if chapter.id in truth]
        for name, change in CHANGES.items() if chapters else ():
            found = place(change(tokens, random.Random(path.name)), chapters)
            worst[name] = min(worst[name], len(found) / len(truth))
            totals[name].update(
                chapters=len(truth),
                placed=len(found),
                sentences=sum(map(len, truth.values())),
                right=sum(len(spans & truth[id_]) for id_, spans in found.items()),
                wrong=sum(len(spans - truth[id_]) for id_, spans in found.items()),
            )
    header = ["Copy", "Chapters placed", "In the worst book", "Sentences right", "Off by some words"]
    rows = [
        [name, f"{counts['placed']:,} of {counts['chapters']:,}", f"{worst[name]:.0%}"]
        + [f"{counts[kind] / counts['sentences']:.2%}" for kind in ("right", "wrong")]
        for name, counts in totals.items()
    ]
    write_table(PAGE, "copies", header, rows)


def main() -> None:
    """Fill one of the page's tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("--by-book", action="store_true", help="place in each file as it is, and in no copy")
    arguments = parser.parse_args()
    labelled = read_labels(SHIPPED)
    books = [
        (path, chapters)
        for number, path in sorted(find_books(arguments.books).items())
        if (chapters := [chapter for chapter in labelled if chapter.gutenberg_id == number])
    ]
    (write_books if arguments.by_book else write_copies)(books)


if __name__ == "__main__":
    main()
