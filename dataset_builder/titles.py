"""Telling that two spellings of a title name one book."""

import re
import unicodedata
from collections.abc import Iterable

from chapsum.text.numerals import parse_number

_ALTERNATIVE_TITLE = re.compile(r"[,;:.(]\s*or\b.*|\sor,.*|\sor\s+the\s.*")
_EDITION = re.compile(r"\s*[(\[].*|[,;:.—-]?\s+(?:vol(?:ume)?\b\.?\s*\w+|complete|unabridged)$|,\s*by\s.*")
_SUBTITLE = re.compile(r"[:;—]|\s-+\s|--|,\s+an?\s")
_FRAME = re.compile(r"^(?:(?:strange case|(?:life and )?adventures|(?:personal )?history) of )")
_ARTICLES = frozenset({"a", "an", "the"})
_ABBREVIATIONS = {"doctor": "dr", "mister": "mr", "saint": "st"}


def title_key(title: str) -> str:
    """The title without case, accents, punctuation, articles, edition and alternative title."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(c)
    )
    plain = " ".join(plain.replace("&", " and ").split())
    short = _EDITION.sub("", _ALTERNATIVE_TITLE.sub("", plain))
    words = [_word(word) for word in re.findall(r"[^\W_]+", re.sub("['’]", "", short or plain))]
    # A last "A" is a name ("Book A") unless a comma shows it to be a catalogue's article.
    kept = [word for word in words if word not in _ARTICLES] + (["a"] if re.search(r"\w a$", short) else [])
    return _FRAME.sub("", " ".join(kept or words)).replace(" ", "") or plain


def main_title_key(title: str) -> str:
    """The key of what stands before the subtitle."""
    return title_key(_SUBTITLE.split(title.casefold(), maxsplit=1)[0] or title)


def identify(books: Iterable[tuple[str, int | None]]) -> dict[str, str]:
    """One key for each title, given with its Gutenberg number; spellings of one book share theirs.

    A subtitle is passed over only if the bare title occurs too, so the volumes of a series stay apart.
    """
    numbered = set(books)
    keys = {title: title_key(title) for title, _ in numbered}
    bare = set(keys.values())
    links = [(key, main_title_key(title)) for title, key in keys.items() if main_title_key(title) in bare]
    first_with_number: dict[int, str] = {}
    links += [(keys[title], first_with_number.setdefault(n, keys[title])) for title, n in numbered if n]
    groups = {key: {key} for key in bare}
    for one, other in links:
        merged = groups[one] | groups[other]
        groups.update(dict.fromkeys(merged, merged))
    return {title: min(groups[key]) for title, key in keys.items()}


def _word(word: str) -> str:
    # Roman numerals stay words: "Mix", "I" and "Dim" are titles too.
    number = None if set(word) <= set("ivxlcdm") else parse_number(word)
    return str(number) if number else _ABBREVIATIONS.get(word, word)
