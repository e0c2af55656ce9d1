"""Fetching study guides and their books, and pairing them into ROWS files."""

ARCHIVE = "https://web.archive.org"
GUTENBERG = "https://www.gutenberg.org"
