"""Who is in a book, who speaks, and who is meant."""

from chapsum.people.book import People, clarity
from chapsum.people.chapter import scan
from chapsum.people.records import About, Clarity, Note, Person

__all__ = ["About", "Clarity", "Note", "People", "Person", "clarity", "scan"]
