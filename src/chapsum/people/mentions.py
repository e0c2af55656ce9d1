"""Finding names in a book, with what the words around each say about its bearer."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chapsum.text.speech import SPEECH_VERB
from chapsum.text.words import STOP_WORDS

MAN, WIFE, MISS = "man", "wife", "miss"
_TITLES_BY_KIND = {
    MAN: "Mr Mister Master Sir Lord Monsieur M Herr Signor Don Dr Doctor Professor Captain Capt Colonel Col "
    "Major General Lieutenant Sergeant Inspector Judge Squire Reverend Rev Father Uncle King Prince Duke "
    "Count Baron",
    WIFE: "Mrs Mistress Madame Madam Mme Frau Signora Lady Dame Mother Aunt Queen Princess Duchess Countess "
    "Baroness Widow",
    MISS: "Miss Ms Mademoiselle Mlle",
}
_TITLES = {title: kind for kind, titles in _TITLES_BY_KIND.items() for title in titles.split()}
_NOBODY_BY_KIND = {
    "oaths and calls": "god lord christ heaven providence o ah alas hullo hello chapter",
    "forms of address": "mr mrs miss sir madam madame mademoiselle monsieur",
    "openings": "meanwhile presently suddenly afterwards finally nevertheless moreover",
    "days": "monday tuesday wednesday thursday friday saturday sunday christmas",
}
_NOBODY = STOP_WORDS.union(*map(str.split, _NOBODY_BY_KIND.values()))
_PLACE = re.compile(r"Street|Road|Square|Lane|Lodge|Park|Hall|House|Court|Abbey|Castle|Farm|Hill|Island|City")

_CAPITALIZED = r"(?:[DdO]['’])?[A-ZÀ-ÖØ-Þ][^\W\d_]+(?:-[A-ZÀ-Þ][^\W\d_]+)?"
_RUN = re.compile(
    rf"\b(?:(?:Mrs?|Ms|Dr|M|Mme|Mlle|Capt|Col|Rev|St)\.|{_CAPITALIZED})"
    rf"(?: (?:(?:de|du|van|von) )?(?:(?:Mrs?|Ms|Dr|M|Mme|Mlle|Capt|Col|Rev|St)\.|{_CAPITALIZED}))*"
)
_LOWER_WORD = re.compile(r"\b[a-z]+\b")
_WORD_BEFORE = re.compile(r"(?:([a-z]+) (?:(the) )?|[,;] )$")
_SPEECH_VERB = re.compile(SPEECH_VERB)
_SPEAKS = re.compile(rf" {SPEECH_VERB}\b")
_ACTS = re.compile(r", who\b| (?:[a-z]+ed|had|was|did|could|would|felt|knew|saw|sat|stood|took|came|went)\b")
_PRONOUN = re.compile(r"\b(?:(she|her|herself)|he|him|his|himself)\b", re.IGNORECASE)
_LOCATIVE = frozenset({"in", "into", "near", "through", "across", "throughout", "reached"})
_OFTEN_LOCATIVE = frozenset({"at", "to", "from", "of", "on", "towards"})
_NAMED_IN_CAPITALS = re.compile(
    rf"""\b((?:mrs?|dr)\.? |miss )(\w+)|[,!?]["'”’] {SPEECH_VERB} (\w+)|\b(\w+) said\b""", re.IGNORECASE
)


class Name(NamedTuple):
    """A name's words, and the kind of title in front of them, if any."""

    kind: str
    words: tuple[str, ...]


@dataclass
class Evidence:
    """How one name is used.

    Attributes:
        places: The chapter's index and the offset of each use.
        spellings: The uses as they are written, with their titles.
        speaks: How often it stands beside a verb of speech.
        acts: How often it is the subject of a verb. To own something counts a little, as banks own too.
        located: How often something is in it or moves to it.
        article: How often it follows "the".
        feminine: How much more often the next pronoun is "she" than "he".
    """

    places: list[tuple[int, int]] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    speaks: int = 0
    acts: float = 0
    located: float = 0
    article: int = 0
    feminine: int = 0


def find_names(chapters: Sequence[str]) -> dict[Name, Evidence]:
    """Every name that the chapters use."""
    texts = [_restore_case(text) if text.isupper() else text for text in chapters]
    lower = Counter(word for text in texts for word in _LOWER_WORD.findall(text))
    runs = [
        (index, run, _WORD_BEFORE.search(text, max(0, run.start() - 20), run.start()))
        for index, text in enumerate(texts)
        for run in _RUN.finditer(text)
    ]
    within = Counter(word for _, run, before in runs for word in run[0].split()[0 if before else 1 :])
    found: defaultdict[Name, Evidence] = defaultdict(Evidence)
    for index, run, before in runs:
        words = run[0].split()
        # The capital that opens a sentence proves nothing.
        if (
            not before
            and words[0].rstrip(".") not in _TITLES
            and lower[words[0].lower()] > 2 * within[words[0]]
        ):
            del words[0]
        name, spelling = _read_name(words)
        if name.words:
            evidence = found[name]
            evidence.places.append((index, run.start()))
            evidence.spellings[spelling] += 1
            lead = [word for word in before.groups() if word] if before else []
            _weigh(evidence, ["the"] if run[0].startswith("The ") else lead, texts[index], run.end())
    return dict(found)


def _read_name(words: list[str]) -> tuple[Name, str]:
    titled = [index for index, word in enumerate(words[:-1]) if word.rstrip(".") in _TITLES]
    if titled:
        title, *rest = words = words[titled[-1] :]
        return Name(_TITLES[title.rstrip(".")], tuple(rest)), " ".join(words)
    words = [word for word in words if word.lower() not in _NOBODY and not word.isupper()]
    if len(words) > 1 and _PLACE.fullmatch(words[-1]):
        words = []
    return Name("", tuple(words)), " ".join(words)


def _weigh(evidence: Evidence, before: list[str], text: str, end: int) -> None:
    word = before[0] if before else ""
    evidence.article += "the" in before
    evidence.speaks += bool((_SPEECH_VERB.fullmatch(word) and word != "called") or _SPEAKS.match(text, end))
    if text.startswith(("'s", "’s"), end):
        evidence.acts += 0.125
    elif word in _LOCATIVE | _OFTEN_LOCATIVE:
        evidence.located += 1 if word in _LOCATIVE else 0.25
    else:
        evidence.acts += bool(_ACTS.match(text, end))
    if word not in _OFTEN_LOCATIVE and (pronoun := _PRONOUN.search(text, end, end + 60)):
        evidence.feminine += 1 if pronoun[1] else -1


def _restore_case(text: str) -> str:
    """A text in capitals in lower case, but for the words that follow a title or that speak."""
    text = text.lower()
    names = {word.strip(". ") for match in _NAMED_IN_CAPITALS.findall(text) for word in match} - STOP_WORDS
    return _LOWER_WORD.sub(lambda word: word[0].title() if word[0] in names else word[0], text)
