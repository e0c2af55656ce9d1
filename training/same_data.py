"""Whether a run's data, built again by a later release, are still the same."""

import base64
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from chapsum.dataset_builder.folder import checksum, data_file, read_manifest

_STAMP = "chapsum_version"


def differ_only_in_release(folder: Path, config: str, recorded: dict[str, Any]) -> bool:
    """Each row names the release that labelled it. With that name put back, is the hash the recorded one?"""
    built, release = read_manifest(folder).configs[config], recorded.get("labels", {}).get(_STAMP)
    if release in (None, built.labels.get(_STAMP)) or built.rows != recorded.get("rows"):
        return False
    with tempfile.TemporaryDirectory() as scratch:
        for split in built.rows:
            _restamp(folder / data_file(config, split), Path(scratch, data_file(config, split)), release)
        return checksum(Path(scratch), config, built.rows) == recorded["sha256"]


def _restamp(source: Path, target: Path, release: str) -> None:
    """Copy a file as `build` writes it, group by group."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with pq.ParquetFile(source) as file:
        # Reading renames the items of lists, so the schema is taken as it was stored.
        schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(file.metadata.metadata[b"ARROW:schema"])))
        with pq.ParquetWriter(target, schema, compression="zstd", write_statistics=False) as writer:
            for number in range(file.num_row_groups):
                columns = file.read_row_group(number).to_pydict()
                writer.write_table(pa.table(columns | {_STAMP: [release] * len(columns[_STAMP])}, schema))
