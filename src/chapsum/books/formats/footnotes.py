"""The notes that markup does not call notes, known by the marks that refer to them."""

from posixpath import basename
from urllib.parse import unquote

from chapsum.books.blocks import Block
from chapsum.books.formats.semantics import NOTE_MARK
from chapsum.books.omissions import Reason


class Footnotes:
    """Follows a book's note numbers as it is read, and knows each note when it comes."""

    def __init__(self) -> None:
        self._targets: set[tuple[str, str]] = set()
        self._unlinked: set[str] = set()
        self._comes_next = False

    def refer(self, mark: str, links: list[str], path: str) -> None:
        """Take note of a mark in the story's text, and of where it leads."""
        targets = [unquote(link).partition("#") for link in links if link]
        self._targets.update((basename(document or path), anchor) for document, _, anchor in targets)
        if not targets:
            self._unlinked.add(mark.strip())

    def open_with(self, mark: str) -> None:
        """Take note of a raised mark that opens a paragraph."""
        if mark.strip() in self._unlinked:
            self._unlinked.remove(mark.strip())
            self._comes_next = True

    def is_note(self, block: Block, anchors: list[str], path: str) -> bool:
        """Whether a mark has referred to this paragraph. Each paragraph is to be asked about, in order."""
        is_announced, self._comes_next = self._comes_next, False
        if not anchors or not any((basename(path), anchor) in self._targets for anchor in anchors):
            return is_announced
        text = block.text_with()
        self._comes_next = NOTE_MARK.fullmatch(text) is not None  # The number stands above its note.
        # A link back from a note leads to the story, where the note's number is.
        has_a_number = any(insert.omission.reason is Reason.NOTE_NUMBER for insert in block.inserts)
        return NOTE_MARK.match(text) is not None or not has_a_number
