"""The key events that a language model's summaries tell, beside the shipped model's.

python benchmarks/language_model.py CORPUS --split validation --shortest 10 --llm URL --llm-model NAME
"""

import argparse
from collections.abc import Callable

from results import write_table

from chapsum import LanguageModel, Summary
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Row, read_rows
from chapsum.metrics.scores.events import LEAST_WEIGHTS, count_told
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.language_model.places import choose_places
from chapsum.modeling.selection import default_budget
from chapsum.text.words import count_words

PAGE = "language-model.md"
COLUMNS = ["Words", "All events", "Main events", "Turning points"]


def told(rows: list[Row], summarize: Callable[[str, int], Summary]) -> list[str]:
    """A system's words in all, and for each weight the events that it tells."""
    summaries = [summarize(row.text, row.target_words or default_budget(row.text)).text for row in rows]
    counts = [count_told(row.events, row.text, made) for row, made in zip(rows, summaries, strict=True)]
    totals = ([sum(count[name][side] for count in counts) for side in (0, 1)] for name in LEAST_WEIGHTS)
    return [f"{sum(map(count_words, summaries)):,}", *(share(*total) for total in totals)]


def share(part: int, whole: int) -> str:
    """A percentage, with the counts that say how little it may mean."""
    return f"{part / max(whole, 1):.0%} ({part} of {whole})"


def main() -> None:
    """Write the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", help="ROWS with events")
    parser.add_argument("--split")
    parser.add_argument("--shortest", type=int, help="only this many chapters")
    parser.add_argument("--llm", required=True)
    parser.add_argument("--llm-model", required=True)
    options = parser.parse_args()
    labelled = (row for row in read_rows(RowSource(options.rows, options.split)) if row.events)
    rows = sorted(labelled, key=lambda row: count_words(row.text))[: options.shortest]
    model = LanguageModel(options.llm, options.llm_model)
    model.prepare([row.text for row in rows], [str(row.id) for row in rows])

    def places_alone(text: str, words: int) -> Summary:
        return Summary.from_spans(text, choose_places(text, model.score(text).events, [], words))

    systems = {
        "`lead`": load_extractor("lead").summarize,
        "`default`": load_extractor("default").summarize,
        f"`--llm` with {options.llm_model}": model.summarize,
        "Its places alone, with nothing filled in": places_alone,
    }
    usable = sum(bool(model.score(row.text).events) for row in rows)
    header = [f"{len(rows)} chapters, {usable} with a usable reply", *COLUMNS]
    write_table(PAGE, "real-server", header, [[name, *told(rows, run)] for name, run in systems.items()])


if __name__ == "__main__":
    main()
