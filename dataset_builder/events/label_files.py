"""Files of anchored labels: those that chapsum ships, and those that extend them."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import RootModel, ValidationError

from chapsum.dataset_builder.events.anchors import AnchoredChapter, LabelledRow, Split, anchor_chapter
from chapsum.errors import InputError
from chapsum.io import formats
from chapsum.io.output import open_output, write_jsonl
from chapsum.io.rows import Rows, describe, read_numbered, read_placed_rows

_FOLDER = Path(__file__).parent / "labels"
SHIPPED = tuple(sorted(_FOLDER.glob("round-*.jsonl.gz")))
# Chapters of the corpus labelled once more. They serve the agreement figures alone.
SECOND_LABELLING = _FOLDER / "second-labelling.jsonl.gz"


def read_labels(paths: Iterable[Path]) -> list[AnchoredChapter]:
    """The chapters of these files. An id may occur once, and a book in one split."""
    return _checked(pair for path in paths for pair in _read_file(path))


def anchor_rows(source: Rows, round_: str, split: Split) -> list[AnchoredChapter]:
    """Anchor the rows that have events. `split` is for those that do not name their own."""

    def anchored() -> Iterator[tuple[str, AnchoredChapter]]:
        for place, row in read_placed_rows(source, LabelledRow):
            try:
                if row.events:
                    yield place, anchor_chapter(row, row.split or split, round_)
            except ValueError as error:
                raise InputError(f"{place}: {error}") from None

    if not (chapters := _checked(anchored())):
        raise InputError(f"{source}: no row has events; `chapsum dataset label` adds them")
    return chapters


def write_labels(
    chapters: Iterable[AnchoredChapter], path: Path | None, inputs: Iterable[str | Path] = ()
) -> None:
    """Write a line for each chapter, gzipped if the name ends in .gz. The same labels give the same bytes."""
    records = (chapter.model_dump(mode="json") for chapter in chapters)
    with open_output(path, inputs) as stream:
        if path and path.suffix == ".gz":
            lines = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
            stream.buffer.write(gzip.compress(lines.encode(), mtime=0))
        else:
            write_jsonl(stream, records)


def _read_file(path: Path) -> Iterator[tuple[str, AnchoredChapter]]:
    for line, record in read_numbered(path, RootModel[formats.Fields]):
        place = f"{path}, line {line}"
        if "anchors" not in record.root:
            raise InputError(f"{place}: has no anchors; `chapsum dataset anchor` makes them from ROWS")
        try:
            yield place, AnchoredChapter.model_validate(formats.ANCHORED_LABELS.upgrade(record.root, place))
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from None


def _checked(placed: Iterable[tuple[str, AnchoredChapter]]) -> list[AnchoredChapter]:
    chapters: list[AnchoredChapter] = []
    places: dict[str, str] = {}
    splits: dict[int, str] = {}
    for place, chapter in placed:
        if chapter.id in places:
            raise InputError(f'{place}: the id "{chapter.id}" is already used ({places[chapter.id]})')
        if (split := splits.setdefault(chapter.gutenberg_id, chapter.split)) != chapter.split:
            raise InputError(f'{place}: "{chapter.book}" is in {split}, and cannot be in {chapter.split} too')
        places[chapter.id] = place
        chapters.append(chapter)
    return chapters
