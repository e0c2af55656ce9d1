"""Fetching study guides and their books, and pairing them into ROWS files."""

ARCHIVE = "https://web.archive.org"
# Gutenberg's own site is for people only, and sends programs to its mirrors. This is its foundation's.
GUTENBERG = "https://gutenberg.pglaf.org"
