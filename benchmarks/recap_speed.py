"""`chapsum recap` and `chapsum who` on a long book, with an empty cache and with a full one.

recap_speed.py LONG_BOOK NAME_IN_IT
"""

import os
import sys
from tempfile import TemporaryDirectory

from results import write_table
from timing import CHAPSUM, run_timed


def time_thrice(command: str, book: str, *other_question: str) -> list[str]:
    """The first run, the same again, and another question about the same chapters."""
    with TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        questions = [("--through", "end"), ("--through", "end"), other_question]
        first, *later = (run_timed(*CHAPSUM, command, book, *question)[0] for question in questions)
    return [f"`{command}`", f"{first:.1f} s", *(f"{time:.1f} s ({time / first:.0%})" for time in later)]


if __name__ == "__main__":
    book, name = sys.argv[1:]
    rows = [
        time_thrice("recap", book, "--through", "95%"),
        time_thrice("who", book, name, "--through", "95%"),
    ]
    write_table("recaps.md", "speed", ["command", "first", "the same again", "at another place"], rows)
