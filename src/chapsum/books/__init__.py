"""Reading a book file into numbered, titled chapters, and accounting for all that is in none of them.

`formats` turns a file into blocks, `outline` finds where chapters start and what is no part of the story,
and `chapters` puts the book together.
"""

from chapsum.books.book import Book, Chapter
from chapsum.books.reader import parse_book, read_book

__all__ = ["Book", "Chapter", "parse_book", "read_book"]
