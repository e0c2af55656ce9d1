"""Tables 4 and 5 of Ladhak et al., from stored results: python benchmarks/paper_tables.py FOLDER."""

import sys
from pathlib import Path

from results import write_table

from chapsum.training.experiments.table4 import differences_table, pyramid_table, scores_table
from chapsum.training.leaderboard import read_result

if __name__ == "__main__":
    results = {path.stem: read_result(path) for path in Path(sys.argv[1]).glob("*.json")}
    for name, table in {
        "scores": scores_table,
        "differences": differences_table,
        "pyramid": pyramid_table,
    }.items():
        header, *rows = table(results)
        write_table("paper-models.md", name, header, rows)
