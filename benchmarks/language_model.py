"""The key events that a language model's summaries tell, beside the shipped model's, on the shortest chapters.

python benchmarks/language_model.py CORPUS --split validation --shortest 4 --llm URL --llm-model NAME
"""

import argparse

from results import write_table

from chapsum import LanguageModel, Summary
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Row, read_rows
from chapsum.metrics.scores.events import LEAST_WEIGHTS, count_told
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.language_model.places import choose_places
from chapsum.modeling.selection import default_budget
from chapsum.text.words import count_words


def told(rows: list[Row], summaries: list[Summary]) -> list[str]:
    """For each weight, the events that are told, of all that there are."""
    counts = [count_told(row.events, row.text, made.text) for row, made in zip(rows, summaries, strict=True)]
    totals = ([sum(count[name][side] for count in counts) for side in (0, 1)] for name in LEAST_WEIGHTS)
    return [f"{hits} of {total}" for hits, total in totals]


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
    budgets = [(row.text, row.target_words or default_budget(row.text)) for row in rows]
    model = LanguageModel(options.llm, options.llm_model)
    model.prepare([row.text for row in rows], [str(row.id) for row in rows])

    def places_alone(text: str, words: int) -> Summary:
        return Summary.from_spans(text, choose_places(text, model.score(text).events, [], words))

    systems = {
        "`lead`": load_extractor("lead").summarize,
        "`default`": load_extractor("default").summarize,
        f"`--llm` with {options.llm_model}": model.summarize,
        "its places alone, with nothing filled in": places_alone,
    }
    table = [[name, *told(rows, [system(*job) for job in budgets])] for name, system in systems.items()]
    usable = sum(bool(model.score(row.text).events) for row in rows)
    header = [f"{len(rows)} chapters, {usable} with a usable reply", "all events", "main", "turning points"]
    write_table("language-model.md", "real-server", header, table)


if __name__ == "__main__":
    main()
