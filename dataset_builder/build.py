"""From a source to a folder that `datasets.load_dataset` opens."""

import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from datasets.exceptions import DatasetGenerationError

from chapsum.dataset_builder.builder import Book, PairsBuilder, event_records, provenance, read_staged
from chapsum.dataset_builder.card import write_card
from chapsum.dataset_builder.configs import CONFIGS, DEFAULT_CONFIGS, EVENTS
from chapsum.dataset_builder.corpus import SPLITS, Corpus, Entry
from chapsum.dataset_builder.event_rows import write_event_rows
from chapsum.dataset_builder.folder import (
    DROPPED,
    MANIFEST,
    ROWS_IN_A_GROUP,
    BuiltConfig,
    Manifest,
    checksum,
    data_file,
    unrecorded_files,
)
from chapsum.dataset_builder.rules import Rules
from chapsum.dataset_builder.sources import open_source
from chapsum.dataset_builder.splits import Staged, books_in_two_splits, read_split_file, split_books
from chapsum.dataset_builder.stats import read_pairs
from chapsum.errors import InputError, InputWarning, MissingResourceError
from chapsum.io.output import replace_folder, write_jsonl
from chapsum.metrics.aligning.alignment import Aligner
from chapsum.metrics.aligning.names import DEFAULT_ENCODER
from chapsum.modeling.selection import default_budget


def build(
    source: str | PathLike[str] | Corpus,
    output: str | PathLike[str],
    configs: Sequence[str] = DEFAULT_CONFIGS,
    *,
    metric: str = "r-wtd",
    method: str = "stable",
    encoder: str = DEFAULT_ENCODER,
    parser: str = "spacy",
    rules: Rules | None = None,
    splits: Path | None = None,
    seed: int | None = None,
    jobs: int = 1,
) -> Manifest:
    """Build the configs of a source into `output`, which is replaced only once all is written.

    `source` is a ROWS folder or file, or what `open_source` returns. `splits` or `seed` splits it anew.
    The default configs adapt to the source: `events` joins them if it has events.
    """
    output, rules = Path(output), rules or Rules()
    _check(configs, splits, seed)
    corpus = source if isinstance(source, Corpus) else open_source(source)
    listed = read_split_file(splits) if splits else None
    aligner = Aligner(metric=metric, method=method, encoder=encoder, parser=parser)
    with (
        replace_folder(output, MANIFEST, unrecorded_files) as folder,
        tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch,
    ):
        rows = Path(scratch, "rows")
        staged = _stage(corpus.entries, rows)
        names = _fitting_configs(configs, staged, corpus.source)
        books = split_books(staged, listed, seed, corpus.has_official_splits)
        own_splits = seed is None and staged[0].split
        # Unchecked, since its configs are still to come.
        manifest = Manifest.model_construct(
            terms=corpus.terms,
            rules=rules,
            split_by="a split file" if splits else "the source" if own_splits else f"seed {seed or 0}",
            dropped={},
            flagged=0,
            configs={},
            pairs_have_events="pairs" in names and any(chapter.has_events for chapter in staged),
            in_two_splits=books_in_two_splits(books),
        )
        if of_pairs := [name for name in names if name != EVENTS]:
            aligners = {
                name: replace(aligner, unit=unit) for name in of_pairs if (unit := CONFIGS[name].unit)
            }
            table = _run_builder(
                Path(scratch), _shard(books, jobs), rules, list(dict.fromkeys(aligners.values()))
            )
            _write_pairs(table, of_pairs, corpus, manifest, folder)
            for name, used in aligners.items():
                manifest.configs[name].labels = provenance(used)
        if EVENTS in names:
            manifest.configs[EVENTS] = _write_events(rows, books, corpus.source, folder)
        manifest.configs = {name: manifest.configs[name] for name in names}
        manifest.save(folder)
        write_card(folder, manifest, read_pairs(folder, manifest))
    if manifest.in_two_splits:
        titles = "; ".join(manifest.in_two_splits)
        message = (
            f"{corpus.source}: its official splits are kept, although they share {titles}; --seed splits anew"
        )
        warnings.warn(message, InputWarning, stacklevel=2)
    return manifest


def _check(configs: Sequence[str], splits: Path | None, seed: int | None) -> None:
    if not configs or not set(configs) <= CONFIGS.keys():
        unknown = ", ".join(sorted(set(configs) - CONFIGS.keys())) or "none"
        raise InputError(f"{unknown}: no such config; choose from {', '.join(CONFIGS)}")
    if splits and seed is not None:
        raise InputError("give a split file or a seed, not both")


def _stage(entries: Iterable[Entry], path: Path) -> list[Staged]:
    """Check every row before any is aligned, and put them where each process can reach its own."""
    staged: dict[tuple[str | None, str | None, str], Staged] = {}
    with path.open("wb") as file:
        for entry in entries:
            chapter, offset = entry.chapter, file.tell()
            key = (entry.split, chapter.book, str(chapter.id))
            if key in staged:
                raise InputError(
                    f'{entry.place}: the id "{chapter.id}" is already used ({staged[key].place})'
                )
            size = file.write(chapter.model_dump_json().encode())
            staged[key] = Staged(
                key[2],
                chapter.book,
                chapter.gutenberg_id,
                entry.split,
                entry.place,
                offset,
                size,
                has_summaries=bool(chapter.summaries),
                has_events=chapter.events is not None,
            )
    return list(staged.values())


def _fitting_configs(configs: Sequence[str], staged: list[Staged], source: str) -> list[str]:
    has_summaries = any(chapter.has_summaries for chapter in staged)
    has_events = any(chapter.has_events for chapter in staged)
    possible = [name for name in CONFIGS if (has_events if name == EVENTS else has_summaries)]
    if not possible:
        raise InputError(f"{source}: has no rows")
    if tuple(configs) == DEFAULT_CONFIGS:
        return [name for name in (*DEFAULT_CONFIGS, EVENTS) if name in possible]
    if unfit := [name for name in configs if name not in possible]:
        lacking = "events" if unfit[0] == EVENTS else "summaries"
        raise InputError(f"{source}: has no {lacking}, which the config {unfit[0]} needs")
    return list(dict.fromkeys(configs))


def _event_rows(rows: Path, books: list[Book], split: str) -> Iterator[dict[str, Any]]:
    """The rules are for pairs, so every labelled chapter is kept."""
    labelled = [
        chapter for own, chapters in books if own == split for chapter in chapters if chapter.has_events
    ]
    for chapter in read_staged(rows, labelled):
        yield chapter.model_dump(include={"book", "gutenberg_id", "text"}) | {
            "id": str(chapter.id),
            "target_words": chapter.target_words or default_budget(chapter.text),
            "events": event_records(chapter),
        }


def _shard(books: list[Book], jobs: int) -> list[list[Book]]:
    """Runs of books of about equal size, one for each process."""
    sizes = [sum(chapter.size for chapter in chapters) for _, chapters in books]
    shards: dict[int, list[Book]] = {}
    done, total = 0, sum(sizes)
    for book, size in zip(books, sizes, strict=True):
        shards.setdefault((done + size // 2) * jobs // total, []).append(book)
        done += size
    return list(shards.values())


def _run_builder(scratch: Path, shards: list[list[Book]], rules: Rules, aligners: list[Aligner]) -> pa.Table:
    # A cache of its own, so no earlier build is ever taken for this one.
    builder = PairsBuilder(
        cache_dir=str(scratch),
        config_id="all",
        rows=scratch / "rows",
        shards=shards,
        rules=rules,
        aligners=aligners,
    )
    try:
        builder.download_and_prepare(num_proc=len(shards))
    except DatasetGenerationError as error:
        if isinstance(error.__cause__, InputError | MissingResourceError):
            raise error.__cause__ from None
        raise
    return builder.as_dataset("pairs").data.table


def _write_pairs(table: pa.Table, names: list[str], corpus: Corpus, manifest: Manifest, folder: Path) -> None:
    """Write the configs of pairs and the list of dropped ones, and record both in the manifest."""
    dropped = _write_dropped(table, folder)
    if dropped.total() == len(table):
        reasons = ", ".join(f"{reason}: {count}" for reason, count in dropped.items())
        raise InputError(f"{corpus.source}: the rules drop every pair ({reasons})")
    manifest.terms = corpus.terms_for(table["source"].to_pylist(), table["url"].to_pylist())
    manifest.dropped = dict(dropped)
    manifest.flagged = pc.count(table["fits_better"].filter(table["reason"].is_null())).as_py()
    for name in names:
        manifest.configs[name] = _write_config(
            table, name, folder, name == "pairs" and manifest.pairs_have_events
        )


def _write_events(rows: Path, books: list[Book], source: str, folder: Path) -> BuiltConfig:
    if not any(split and chapter.has_events for split, chapters in books for chapter in chapters):
        raise InputError(f"{source}: the split file lists no book that has events")
    return write_event_rows(folder, {split: _event_rows(rows, books, split) for split in SPLITS})


def _write_dropped(table: pa.Table, folder: Path) -> Counter[str]:
    columns = ["id", "book", "source", "place", "reason", "detail"]
    dropped = table.select(columns).filter(table["reason"].is_valid()).to_pylist()
    with (folder / DROPPED).open("w", encoding="utf-8") as file:
        write_jsonl(file, dropped)
    return Counter(row["reason"] for row in dropped)


def _write_config(table: pa.Table, name: str, folder: Path, with_events: bool) -> BuiltConfig:
    config = CONFIGS[name]
    columns = [*config.columns, EVENTS] if with_events else list(config.columns)
    stored = [column if column in table.column_names else f"{config.unit}/{column}" for column in columns]
    view = table.select(stored).rename_columns(columns).replace_schema_metadata()
    rows = {}
    for split in SPLITS:
        kept = pc.and_kleene(table["reason"].is_null(), pc.equal(table["split"], split))
        if not pc.any(kept).as_py():
            continue
        path = folder / data_file(name, split)
        path.parent.mkdir(parents=True, exist_ok=True)
        numbers = pc.indices_nonzero(kept).to_pylist()
        with pq.ParquetWriter(path, view.schema, compression="zstd", write_statistics=False) as writer:
            # Row groups of a fixed size make the file the same for any number of processes.
            for start in range(0, len(numbers), ROWS_IN_A_GROUP):
                group = numbers[start : start + ROWS_IN_A_GROUP]
                writer.write_table(pa.concat_tables(view.slice(n, 1) for n in group).combine_chunks())
        rows[split] = len(numbers)
    return BuiltConfig(rows=rows, sha256=checksum(folder, name, rows))
