"""Lists the ordinary words that may open a sentence, so that their capitals are not taken for names.

python -m chapsum.training.people.words TRAIN.jsonl.gz -o src/chapsum/people/weights/common_words.txt
"""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from chapsum.io.output import open_output
from chapsum.io.rows import Row, read_records

_LOWER = re.compile(r"\b[a-z]{2,}\b")
_CAPITAL = re.compile(r"\b[A-Z][a-z]+\b")
_WITHIN_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b")
_FEWEST_BOOKS = 6
_LINE = 110


def common_words(books: Iterable[str]) -> list[str]:
    """The words that some book capitalizes, and that more books use as ordinary words than as names."""
    ordinary: Counter[str] = Counter()
    names: Counter[str] = Counter()
    capitalized: set[str] = set()
    for text in books:
        lower = Counter(_LOWER.findall(text))
        within = Counter(map(str.lower, _WITHIN_A_SENTENCE.findall(text)))
        ordinary.update((lower - within).keys())
        names.update((within - lower).keys())
        capitalized.update(map(str.lower, _CAPITAL.findall(text)))
    return sorted(word for word in capitalized if ordinary[word] >= max(_FEWEST_BOOKS, names[word] + 1))


def main(rows: Path, output: Annotated[Path, typer.Option("-o")]) -> None:
    """Write the list for the rows' books."""
    books: defaultdict[str | None, list[str]] = defaultdict(list)
    for row in read_records(rows, Row):
        books[row.book].append(" ".join(row.text.split()))
    with open_output(output) as stream:
        stream.write(textwrap.fill(" ".join(common_words(map(" ".join, books.values()))), _LINE) + "\n")


if __name__ == "__main__":
    typer.run(main)
