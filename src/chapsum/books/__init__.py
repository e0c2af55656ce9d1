"""Reading plain text, HTML and EPUB into numbered, titled chapters."""

from chapsum.books.book import Book, Chapter
from chapsum.books.reader import parse_book, read_book

__all__ = ["Book", "Chapter", "parse_book", "read_book"]
