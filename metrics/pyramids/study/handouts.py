"""A study's folder: the key, and apart from it what judges get."""

import csv
import hashlib
from pathlib import Path

from chapsum.errors import InputError
from chapsum.io.output import replace_folder
from chapsum.io.templates import templates_in
from chapsum.metrics.pyramids.study.study import KEY_FILE, Statement, Study

JUDGES_FOLDER = "for-judges"


def write_study(study: Study, path: Path) -> None:
    """Write the key, the CSV and the page into a new folder."""
    if (path / KEY_FILE).exists():
        raise InputError(f"{path}: holds a study, whose answers need its key; name a new folder")
    with replace_folder(path, KEY_FILE) as folder:
        (folder / KEY_FILE).write_text(study.model_dump_json(indent=1, exclude_none=True), encoding="utf-8")
        (folder / JUDGES_FOLDER).mkdir()
        _write_table(study, folder / JUDGES_FOLDER / "tasks.csv")
        (folder / JUDGES_FOLDER / "tasks.html").write_text(_page(study), encoding="utf-8")


def _write_table(study: Study, path: Path) -> None:
    numbers = range(1, max(len(task.statements) for task in study.tasks) + 1)
    columns = [
        "task",
        "judge",
        "summary",
        *(f"{name}_{n}" for n in numbers for name in ("statement", "answer")),
    ]
    # Excel takes a file without the byte order mark for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, columns, quoting=csv.QUOTE_ALL)
        writer.writeheader()
        for task in study.tasks:
            row = {
                f"statement_{n}": _in_one_cell(statement) for n, statement in enumerate(task.statements, 1)
            }
            row |= {"task": task.id, "summary": " ".join(task.passages)}
            writer.writerow({column: _as_text(cell) for column, cell in row.items()})


def _in_one_cell(statement: Statement) -> str:
    context = f" [To tell who is meant, it follows: {statement.context}]" if statement.context else ""
    return statement.text + context


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _page(study: Study) -> str:
    template = templates_in(Path(__file__).parent).get_template("page.html")
    partly = {"partly": "Partly present"} if study.kind == "alignment" else {}
    return template.render(
        study=hashlib.sha256(" ".join(task.id for task in study.tasks).encode()).hexdigest()[:12],
        choices={"yes": "Present", **partly, "no": "Not present"},
        tasks=[(task.id, task.passages, task.statements) for task in study.tasks],
    )
