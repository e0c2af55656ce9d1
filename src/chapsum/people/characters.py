"""The main characters as a recap lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from chapsum.books import Chapter
from chapsum.people.book import People

_MOST_CHARACTERS = 10
_LEAST_SHARE = 0.04


@dataclass(frozen=True)
class Character:
    """A person of the story.

    Attributes:
        name: What the book calls them.
        mentions: How often each chapter names them, by the chapter's number.
        last_chapter: The number of the last chapter that names them.
        last_title: That chapter's title.
    """

    name: str
    mentions: dict[int, int]
    last_chapter: int
    last_title: str


def main_characters(chapters: Sequence[Chapter]) -> list[Character]:
    """Up to ten people, the most important first."""
    people = People()
    for chapter in chapters:
        people.read(chapter.text, chapter.title)
    cast = people.cast(_MOST_CHARACTERS)
    characters = []
    for person in cast:
        if sum(person.mentions.values()) >= _LEAST_SHARE * sum(cast[0].mentions.values()):
            mentions = {chapters[place - 1].number: count for place, count in person.mentions.items()}
            last = chapters[person.last_chapter - 1]
            name = person.name[0].upper() + person.name[1:]
            characters.append(Character(name, mentions, last.number, last.title))
    return characters
