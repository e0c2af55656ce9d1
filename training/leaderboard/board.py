"""A leaderboard's folder: a result file for each entry under `results/`, and the pages made from them."""

import re
from collections.abc import Collection
from itertools import combinations, product
from os import PathLike
from pathlib import Path

from chapsum.errors import InputError
from chapsum.io.ledger import Ledger
from chapsum.io.output import replace_folder
from chapsum.metrics.scores.predictions import Chapters, Predictions
from chapsum.training.leaderboard.entries import is_scored_from, settings_for
from chapsum.training.leaderboard.pages import GENERATED, PAGES, render
from chapsum.training.leaderboard.results import Result, incomparable, read_result, write_result

_LONGEST_FILE_NAME = 60


class Board:
    """The results in a folder, which need not exist yet."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        for path in (self.folder, self.folder / "results"):
            if path.exists() and not path.is_dir():
                raise InputError(f"{path}: is a file; a leaderboard needs a folder here")
        Ledger(self.folder, _marked_pages).check(PAGES)
        # Hidden files are skipped: macOS leaves one beside each file that it copies.
        self.results = {path: read_result(path) for path in sorted(self.folder.glob("results/[!.]*.json"))}

    def find(self, name: str) -> Result | None:
        """The entry of this name."""
        return self.results.get(self._path(name))

    def check_setting(
        self, name: str, chapters: Chapters, *, meteor: bool = True, replaced: Collection[str] = ()
    ) -> None:
        """Refuse data or metrics that `add` would refuse, before any work is spent on the entry `name`.

        `replaced` names the other entries that will be added with it.
        """
        settings = settings_for(chapters, meteor)
        for path, result in self.results.items():
            if result.name not in (name, *replaced) and (difference := settings.difference(result.settings)):
                raise InputError(f"{path}: cannot be ranked with {name}: {difference}")

    def kept(
        self, name: str, predictions: Predictions, chapters: Chapters, *, meteor: bool = True
    ) -> Result | None:
        """The entry of this name, if there is one. It must have been scored from these very summaries."""
        if (result := self.find(name)) is None:
            return None
        difference = settings_for(chapters, meteor).difference(result.settings)
        if difference or not is_scored_from(result, predictions, chapters):
            raise InputError(
                f"{self._path(name)}: holds other summaries, data or settings; pass --replace or --name"
            )
        return result

    def add(self, result: Result, *more: Result) -> None:
        """Store results in place of any of their names, unless one cannot be ranked with the others."""
        added = {new.name: new for new in (result, *more)}
        others = {self._path(name): new for name, new in added.items()}
        others |= {path: old for path, old in self.results.items() if old.name not in added}
        for new, (path, other) in product(added.values(), others.items()):
            if difference := incomparable(new, other):
                raise InputError(f"{path}: cannot be ranked with {new.name}: {difference}")
        try:
            (self.folder / "results").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be written ({error.strerror})") from None
        for name, new in added.items():
            path = self._path(name)
            write_result(new, path)
            self.results[path] = new

    def render(self) -> None:
        """Write README.md and index.html."""
        if not self.results:
            raise InputError(f"{self.folder}: has no result files under results/; add an entry first")
        for (path, result), (other_path, other) in combinations(self.results.items(), 2):
            if (
                difference := "the names are equal"
                if result.name == other.name
                else incomparable(result, other)
            ):
                raise InputError(f"{path}: cannot be ranked with {other_path}: {difference}")
        with replace_folder(self.folder, marker=None, unrecorded=_marked_pages) as new:
            for name, text in render(list(self.results.values())).items():
                (new / name).write_text(text, encoding="utf-8", newline="")

    def _path(self, name: str) -> Path:
        for path, result in self.results.items():
            if result.name == name:
                return path
        slug = re.sub(r"\W+", "-", name.lower()).strip("-")[:_LONGEST_FILE_NAME] or "entry"
        while (path := self.folder / "results" / f"{slug}.json").exists():
            slug += "_"
        return path


def _marked_pages(folder: Path) -> dict[str, None]:
    """Without a ledger, only their mark tells the generated pages."""
    pages = (folder / name for name in PAGES)
    return {page.name: None for page in pages if page.is_file() and GENERATED.encode() in page.read_bytes()}
