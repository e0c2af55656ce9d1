"""The one tokenizer: ROUGE's, so that labels, models and scores all see the same words."""

from functools import lru_cache
from itertools import chain

from rouge_score_rs.tokenizers import DefaultTokenizer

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


def tokenize(text: str) -> list[str]:
    """Lower-case runs of ASCII letters and digits."""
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
