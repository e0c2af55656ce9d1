"""A book and its chapters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chapter:
    """One chapter.

    Attributes:
        id: The file's stem and the chapter's number, such as "emma-11".
        number: The place in the whole book, from 1.
        title: The heading as the book has it, with its part in front if there is one.
        text: The unwrapped paragraphs, a blank line between them, without the heading.
        part: The number of the book, part or volume that holds the chapter.
        number_in_part: The number that the book itself gives the chapter.
    """

    id: str
    number: int
    title: str
    text: str
    part: int | None = None
    number_in_part: int | None = None


@dataclass(frozen=True)
class Book:
    """A title and at least one chapter."""

    title: str
    chapters: tuple[Chapter, ...]
