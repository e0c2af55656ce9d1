"""The data set card, whose header tells `load_dataset` the configs."""

from pathlib import Path
from typing import Any

import yaml

from chapsum.dataset_builder.configs import COLUMNS, CONFIGS
from chapsum.dataset_builder.folder import CARD, PLOT, Manifest, data_file
from chapsum.dataset_builder.stats import Pair, Statistics, measure, plot_lengths
from chapsum.io.templates import inert, templates_in

_TEMPLATES = templates_in(Path(__file__).parent / "templates")
_SIZES = {1_000: "n<1K", 10_000: "1K<n<10K", 100_000: "10K<n<100K", float("inf"): "100K<n<1M"}


def write_card(folder: Path, manifest: Manifest, splits: dict[str, list[Pair]]) -> None:
    """Write the card and its plot. They tell of the manifest's configs and no others."""
    stats = measure(splits)
    used = {column for name in manifest.configs for column in CONFIGS[name].columns}
    card = _TEMPLATES.get_template("card.md").render(
        header=yaml.safe_dump(_header(manifest, sum(map(len, splits.values()))), sort_keys=False, width=200),
        manifest=manifest,
        configs=CONFIGS,
        columns={name: meaning for name, meaning in COLUMNS.items() if name in used},
        stats=stats,
        plot=PLOT,
    )
    (folder / CARD).write_text(card, encoding="utf-8")
    plot_lengths(splits[stats.split], folder / PLOT)


def format_statistics(stats: Statistics) -> str:
    """The tables as the card has them."""
    return _TEMPLATES.get_template("stats.md").render(stats=stats)


def _header(manifest: Manifest, pairs: int) -> dict[str, Any]:
    return {
        "pretty_name": inert(manifest.terms.name),
        "language": ["en"],
        "license": inert(manifest.terms.licence or "other"),
        "task_categories": ["summarization"],
        "tags": ["extractive-summarization", "novels", "chapsum"],
        "size_categories": [next(name for limit, name in _SIZES.items() if pairs < limit)],
        "configs": [
            {
                "config_name": name,
                # `load_dataset` keys its cache on this, so the hash keeps it from serving an earlier build.
                "description": f"{CONFIGS[name].description} (sha256 {built.sha256})",
                "data_files": [{"split": split, "path": data_file(name, split)} for split in built.rows],
                **({"default": True} if number == 0 else {}),
            }
            for number, (name, built) in enumerate(manifest.configs.items())
        ],
    }
