"""The data set card, whose header tells `load_dataset` the configs."""

from pathlib import Path

import yaml

from chapsum.dataset_builder.configs import CONFIGS
from chapsum.dataset_builder.folder import CARD, Manifest, data_file


def write_card(folder: Path, manifest: Manifest) -> None:
    """Write the card of the manifest's configs."""
    configs = [
        {
            "config_name": name,
            # `load_dataset` keys its cache on this header, so the hash keeps it from serving an earlier build.
            "description": f"{CONFIGS[name].description} (sha256 {built.sha256})",
            "data_files": [{"split": split, "path": data_file(name, split)} for split in built.rows],
        }
        for name, built in manifest.configs.items()
    ]
    (folder / CARD).write_text(f"---\n{yaml.safe_dump({'configs': configs})}---\n", encoding="utf-8")
