"""Words: ROUGE's tokens, which labels and scores share, and words in any alphabet, for names and search."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from rouge_score_rs.tokenizers import DefaultTokenizer

# Python's \w leaves out the accents that follow their letter as characters of their own.
_ACCENTS = "\u0300-\u036f"
WORD = re.compile(rf"[^\W_]+(?:[{_ACCENTS}]+[^\W_]*)*")
"""A run of letters and digits in any alphabet: "Léonce" is one word, and "don't" is two, as in `tokenize`."""
_ACCENT = re.compile(f"[{_ACCENTS}]")

_PLAIN = DefaultTokenizer(use_stemmer=False)
_STEMMING = DefaultTokenizer(use_stemmer=True)

_STOP_WORDS_BY_KIND = {
    "determiners": "a an the this that these those each every either neither some any no all both few many "
    "much more most less least other others another such several enough own same",
    "pronouns": "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his "
    "himself she her hers herself it its itself they them their theirs themselves one ones thou thee thy ye "
    "who whom whose which what whatever whoever anybody anyone anything everybody everyone everything "
    "nobody none nothing somebody someone something",
    "prepositions": "about above across after against along among around as at before behind below beside "
    "besides between beyond by down during except for from in into like near of off on onto out over since "
    "than through throughout till to toward towards under until up upon with within without",
    "conjunctions": "and or nor but so yet if unless because although though while whether when whenever "
    "where wherever why how however therefore thus hence",
    "auxiliaries": "am is are was were be been being have has had having do does did doing done can cannot "
    "could may might must ought shall should will would",
    "adverbs": "again almost already also always away else even ever"
    " far here indeed just never not now often "
    "once only perhaps quite rather really soon still then there together too very well yes oh",
    "verbs": "say says said get gets got go goes going gone went come comes came let seem seems seemed",
    "contractions": "s t d ll m re ve don didn doesn isn wasn weren couldn wouldn shouldn hadn",
}
STOP_WORDS = frozenset(chain.from_iterable(map(str.split, _STOP_WORDS_BY_KIND.values())))


def folded_words(text: str) -> list[str]:
    """The words of a text without case or accents, so that "Léonce" and "LEONCE" are the same."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return WORD.findall(text.casefold())


def fold(text: str) -> str:
    """The text without case, accents or punctuation, for comparing titles and names."""
    return " ".join(folded_words(text))


def tokenize(text: str) -> list[str]:
    """ROUGE's tokens: lower-case runs of ASCII letters and digits."""
    return _PLAIN.tokenize(text)


def stems(text: str) -> list[str]:
    """The tokens of a text, those over three letters cut to their Porter stems."""
    return _STEMMING.tokenize(text)


@lru_cache(maxsize=2**18)
def stem(token: str) -> str:
    """The stem of one token of `tokenize`."""
    return _STEMMING.tokenize(token)[0]


def content_stems(text: str) -> list[str]:
    """The stems of a text without its stop words."""
    return [stem(token) for token in tokenize(text) if token not in STOP_WORDS]


def count_words(text: str) -> int:
    """Length as budgets count it: words between white space."""
    return len(text.split())
