"""The form that every format is read into: a list of paragraphs and headings."""

import re
import unicodedata
from dataclasses import dataclass

# Terminal colour codes, control characters, soft hyphens and zero-width marks.
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
# "spring- cleaning" was broken at a line end; "two- or three-fold" was not.
_BROKEN_COMPOUND = re.compile(r"- (?<=[^\W\d_]- )(?!(?:and|or|to) )(?=[^\W\d_])")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]_*]{0,4}$")
_MINOR_WORDS = re.compile(
    "a|an|and|as|at|but|by|de|for|from|in|into|is|its|of|on|or|the|to|upon|with|his|her|continued"
)
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or a heading, on one line.

    Attributes:
        text: The words, with single spaces between them.
        level: 1 to 6 for what the markup calls a heading, else 0.
        listed: Whether an EPUB's navigation points at it.
    """

    text: str
    level: int = 0
    listed: bool = False

    @property
    def words(self) -> int:
        """The length in words."""
        return self.text.count(" ") + 1


@dataclass(frozen=True)
class Document:
    """A file's blocks, and its title if the metadata has one."""

    blocks: list[Block]
    title: str = ""


def unwrap(text: str) -> str:
    """The text on one line, the same wherever its lines were broken."""
    line = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", _BROKEN_COMPOUND.sub("-", line))


def fold(text: str) -> str:
    """The words without case, accents or punctuation, for comparing titles."""
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def ends_sentence(text: str) -> bool:
    """Whether the text stops at a full stop, a question mark or an exclamation mark."""
    return _SENTENCE_END.search(text[-6:]) is not None


def looks_like_title(text: str, longest: int = _LONGEST_TITLE) -> bool:
    """Whether the text is in capitals or title case, or is a few words that are not a sentence."""
    if text.count(" ") >= longest:
        return False
    bare = text.strip("_*")
    words = re.findall(r"[^\W\d_][\w'’-]*", bare)
    if not words or words[0][0].islower() or bare.rstrip("\"'”’").endswith((",", ";", ":", "-", "—")):
        return False
    if bare.isupper():
        return True
    if bare[0] in "\"'“‘`(" and ends_sentence(bare):
        return False
    if all(word[0].isupper() or _MINOR_WORDS.fullmatch(word) for word in words):
        return True
    return len(words) <= 12 and bare[-1].isalnum()


def is_prose(block: Block) -> bool:
    """Whether the block is running text rather than a line of a title page or of a list."""
    if block.level:
        return False
    if block.words > _LONGEST_TITLE:
        return True
    return not looks_like_title(block.text) and (block.words > 20 or ends_sentence(block.text))
