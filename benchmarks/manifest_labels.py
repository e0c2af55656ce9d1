"""Try the label reader on every row of the URL lists, and pair the rows of the books at hand.

python benchmarks/manifest_labels.py LISTS [BOOK...] [--show]
"""

import argparse
from collections import Counter
from pathlib import Path

from results import write_table

from chapsum.books import read_book
from chapsum.books.labels import read_label
from chapsum.dataset_builder.collect.lists import read_lists
from chapsum.dataset_builder.collect.pairing import counts_straight_through, pair_label, supply_parts
from chapsum.dataset_builder.titles import title_key


def kind_of(label: str) -> str:
    """What the reader makes of a label."""
    if read_label(label).numbered:
        return "a number"
    return "nothing" if label.lower() in ("", "chapter") else "a title"


def main() -> None:
    """Write the counts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path)
    parser.add_argument("books", type=Path, nargs="*", help="files whose names are the books' titles")
    parser.add_argument("--show", action="store_true", help="list each row that is not paired")
    arguments = parser.parse_args()
    pages = read_lists([arguments.lists])
    kinds = Counter(f"Whose label gives {kind_of(page.label)}" for page in pages)
    paired: Counter[bool] = Counter()
    books = 0
    for path in arguments.books:
        own = [page for page in pages if title_key(page.book) == title_key(path.stem)]
        if not own:
            continue
        books += 1
        book = read_book(path)
        own = supply_parts(own, book)
        straight = counts_straight_through(own, book)
        for page in own:
            found = pair_label(page.label, book, page.source in straight)
            paired[isinstance(found, list)] += 1
            if arguments.show and not isinstance(found, list):
                print(f"{page.book}, {page.source}: {found}")
    at_hand = {
        f"Of the {books} book files at hand": paired.total(),
        "Of those, paired with chapters": paired[True],
    }
    counts = {"All": len(pages), **kinds, **at_hand}
    write_table("collect.md", "pairing", ["Rows", "Count"], [[name, f"{n:,}"] for name, n in counts.items()])


if __name__ == "__main__":
    main()
