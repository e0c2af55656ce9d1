"""The build of the `sentences` config beside `chapsum align` on the same files.

build_speed.py CORPUS OUTPUT
"""

import sys
from pathlib import Path

from timing import CHAPSUM, run_timed

if __name__ == "__main__":
    corpus, output = sys.argv[1:]
    files = sorted(Path(corpus).glob("*.jsonl*"))
    align = sum(run_timed(*CHAPSUM, "align", path, "--format", "jsonl")[0] for path in files)
    build, megabytes = run_timed(*CHAPSUM, "dataset", "build", corpus, "-o", output, "--config", "sentences")
    print(f"align: {align:.1f} s; build: {build:.1f} s, {megabytes:.0f} MB; ratio {build / align:.2f}")
