"""A leaderboard's folder: a result file for each entry under `results/`, and the pages made from them."""

import re
from itertools import combinations
from os import PathLike
from pathlib import Path

from chapsum.errors import InputError
from chapsum.io.ledger import Ledger
from chapsum.io.output import replace_folder
from chapsum.metrics.scores.predictions import Chapters, Predictions
from chapsum.metrics.scores.rouge import RougeMetrics
from chapsum.metrics.scores.scoring import scoring_signature
from chapsum.training.leaderboard.entries import data_fingerprint, is_scored_from
from chapsum.training.leaderboard.pages import GENERATED, PAGES, render
from chapsum.training.leaderboard.results import Result, Setting, incomparable, read_result, write_result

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

    def check_setting(self, name: str, chapters: Chapters, *, meteor: bool = True) -> None:
        """Refuse data or metrics that `add` would refuse, before any work is spent on the entry `name`."""
        setting = Setting(data_fingerprint(chapters), scoring_signature(RougeMetrics(meteor=meteor)))
        for path, result in self.results.items():
            if result.name != name and (difference := setting.difference(result.setting)):
                raise InputError(f"{path}: cannot be ranked with {name}: {difference}")

    def kept(
        self, name: str, predictions: Predictions, chapters: Chapters, *, meteor: bool = True
    ) -> Result | None:
        """The entry of this name, if there is one. It must have been scored from these very summaries."""
        if (result := self.find(name)) is None:
            return None
        signature = scoring_signature(RougeMetrics(meteor=meteor))
        if result.signature != signature or not is_scored_from(result, predictions, chapters):
            raise InputError(
                f"{self._path(name)}: holds other summaries, data or settings; pass --replace or --name"
            )
        return result

    def add(self, result: Result) -> None:
        """Store a result in place of any of its name, unless it cannot be ranked with the others."""
        path = self._path(result.name)
        for file, other in self.results.items():
            if file != path and (difference := incomparable(result, other)):
                raise InputError(f"{file}: cannot be ranked with {result.name}: {difference}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be written ({error.strerror})") from None
        write_result(result, path)
        self.results[path] = result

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
