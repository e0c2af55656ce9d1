"""`chapsum who`."""

from typing import Annotated

import typer

from chapsum.books import read_book
from chapsum.cli.book_options import HeadingPattern, Keep
from chapsum.cli.options import BookFile, Output, progress
from chapsum.cli.reader_options import Format, Notes, Through, choose_format
from chapsum.errors import InputError
from chapsum.io.output import open_output, write_jsonl


def who(
    book: BookFile,
    through: Through,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="One person, by any of their names.")
    ] = None,
    most: Annotated[int, typer.Option(metavar="N", help="The most people to list.")] = 20,
    format_: Format = None,
    output: Output = None,
    notes: Notes = True,
    heading: HeadingPattern = None,
    keep: Keep = None,
) -> None:
    """Say who is who so far, without spoilers."""
    from chapsum.reading.bookmark import find_place, full_stop
    from chapsum.reading.cast import who_is
    from chapsum.render.plain import write_cast

    if most < 1:
        raise InputError(f"--most must be at least 1, not {most}")
    written_as = choose_format(format_, output)
    with open_output(output, [book]) as stream:
        opened = read_book(book, heading=heading, keep=keep)
        place = find_place(opened, through)
        profiles = who_is(opened, place, name, most, notes, progress)
        scope = full_stop(f"Up to {place}") + " Nobody stands out yet." * (not profiles)
        if written_as == "jsonl":
            write_jsonl(stream, (person.record() for person in profiles))
        elif written_as == "html":
            from chapsum.render.pages import write_cast_page

            write_cast_page(stream, opened.title, scope, profiles)
        else:
            write_cast(stream, opened.title, scope, profiles, written_as == "markdown", in_full=bool(name))
