import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_reference_pages_are_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    stale = [
        name
        for name, text in script["pages"]().items()
        if (script["REFERENCE"] / name).read_text("utf-8") != text
    ]
    assert stale == [], "run: python scripts/write_reference.py"
