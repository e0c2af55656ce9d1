"""Writing a benchmark's table into its page under docs/results, so that no figure is copied by hand."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

RESULTS = Path(__file__).parents[1] / "docs" / "results"


def write_table(page: str, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table, and put it between the page's lines `<!-- table: NAME -->` and `<!-- end -->`."""
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    print(table)
    path = RESULTS / page
    block = re.compile(rf"(<!-- table: {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, found = block.subn(lambda match: match[1] + table + match[2], path.read_text(encoding="utf-8"))
    if not found:
        sys.exit(f"{path}: has no table named {name}")
    path.write_text(text, encoding="utf-8")
