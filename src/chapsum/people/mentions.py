"""Finding the names and roles in a chapter, and what each does in its sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from chapsum.people.given_names import sex_of_given_name
from chapsum.people.lexicon import (
    AGES,
    DETERMINERS,
    FEMALE,
    MALE,
    NOT_NAMES,
    PARTICLES,
    PLACE_WORDS,
    ROLES,
    SPEECH_VERBS,
    UNKNOWN,
    any_of,
    common_words,
    is_verb,
    word_set,
)
from chapsum.people.page import BREAK, Page
from chapsum.text.honorifics import ABBREVIATED, HONORIFICS
from chapsum.text.words import STOP_WORDS

# What a mention does. A predicate, as in "he was a doctor", brings in nobody new.
SUBJECT, OBJECT, OWNER, ADDRESSED, PREDICATE = "subject", "object", "owner", "addressed", "predicate"
AFTER_PREPOSITION, PLACE, SPEAKER, OWN_NAME = "preposition", "place", "speaker", "own name"

_LETTERS = r"[^\W\d_]"
_REST_OF_WORD = rf"(?:['’][A-Z])?{_LETTERS}*(?:-(?:[a-z]{{2,3}}-)?[A-ZÀ-Þ]{_LETTERS}+)?"
_ABBREVIATION = "|".join(rf"(?<=\b{word})" for word in ABBREVIATED)
_STOP = rf"(?:(?=\.)(?:{_ABBREVIATION}|(?<= [A-HJ-Z]))\.)?"
_CAPITALS = re.compile(
    rf"[A-ZÀ-ÖØ-Þ](?<!\w.){_REST_OF_WORD}{_STOP}"
    rf"(?: +(?:{any_of(PARTICLES)} +)?(?:d['’])?(?!I\b)[A-ZÀ-ÖØ-Þ]{_REST_OF_WORD}{_STOP})*"
)
_COMPOUND = re.compile(r"(?:-[a-z]+)?")
_WORD = re.compile(r"\S+")
_ROLE = re.compile(rf""" ({any_of(ROLES).replace("'", "['’]")})(?![\w-])""")
_ROLE_THAT_SPEAKS = re.compile(
    rf"""["'”’] +{any_of(SPEECH_VERBS)} +(?:the|an?) +(?:[a-z-]+ +)??([a-z-]+)"""
    r"""(?=[,.;:]| +(?:to|with|in|as|\w+ly)\b)"""
)
_NEXT_WORDS = re.compile(
    r"(['’]s?(?!\w))?(,(?: +[^,.;\"“”¶]{1,60},)?)? +"
    r"(?:(?:\w+ly|then|now|only|never|still|also|himself|herself) +)?(\w+)"
)
_ENDS_ADDRESS = re.compile(r" *[,.!?;:—\"”-]|['’](?!\w)| +dear\b")
_STARTS_ADDRESS = re.compile(
    r"""[,.!?;:—"“‘'-] *(?:(?:[Mm]y|[Oo]h?|[Dd]ear|dearest|good|poor|old|little|young|friend) +)*$"""
)
_PRONOUN_OF_SUBJECT = re.compile(r"[^¶\"“”]*?\b(?:([Hh]e|[Hh]is|himself)|[Ss]he|herself|[Hh]er(?= \w{4}))\b")
_OWNER = re.compile(r"[A-Z]\w+['’]s")
_BEFORE_OWN_NAMES = ("I am ", "I'm ", "I’m ", "y name is ", "y name's ", "y name’s ", "Call me ")
_COPULAS = word_set("was is be been am are as like become became being than not quite such")
_LOCATIVE = frozenset({"in", "into", "near", "through", "across", "throughout", "reached"})
_PREPOSITIONS = frozenset(
    {"at", "to", "from", "of", "on", "upon", "towards", "toward", "with", "for", "by", "about", "like"}
)
_NOT_ADJECTIVES = STOP_WORDS - {"very", "other", "most", "own", "same", "only"}
_BEFORE_PLACES = word_set("Castle Mount Lake Fort Cape Port New North South East West")
_BEFORE_NAMES = word_set("Messrs. Messrs Messieurs Mesdames Misses MM. Hon. Honourable")
_LOOK_BACK = 48
_MOST_ADJECTIVES = 3
_PRONOUN_REACH = 120


class Mention(NamedTuple):
    """One use of a name or a role.

    Attributes:
        start: Where it starts in the chapter.
        end: Where it ends.
        form: Its words, less passing adjectives.
        use: What it does in its sentence, such as SUBJECT.
        spoken: Whether it is inside a quotation.
        sex: That of the pronoun which follows a subject, and so is likely to be its own.
    """

    start: int
    end: int
    form: str
    use: str
    spoken: bool
    sex: str


Found = tuple[int, int, str]


def find_mentions(page: Page) -> list[Mention]:
    """The names and roles of a chapter, in order."""
    found = sorted([*_names(page.text), *_roles(page.text)])
    following = [start for start, _, _ in found[1:]] + [len(page.text)]
    mentions = []
    for (start, end, form), limit in zip(found, following, strict=False):
        spoken = bisect_right(page.quotation_edges, start) % 2 == 1
        use = _use(page.text, start, end, spoken)
        if form.islower() and " " not in form and use not in (ADDRESSED, SUBJECT):
            continue
        if spoken and form.startswith("my "):
            form = "their" + form.removeprefix("my")
        sex = UNKNOWN
        if use == SUBJECT and (
            pronoun := _PRONOUN_OF_SUBJECT.match(page.text, end, min(limit, end + _PRONOUN_REACH))
        ):
            sex = MALE if pronoun[1] else FEMALE
        mentions.append(Mention(start, end, form, use, spoken, sex))
    return mentions


def _names(text: str) -> Iterator[Found]:
    runs = [run for run in _CAPITALS.finditer(text) if len(run[0]) > 1 and run[0].lower() not in NOT_NAMES]
    opens = [_opens_sentence(text, run.start()) for run in runs]
    # The capital that opens a sentence proves nothing.
    proven = {run[0].partition(" ")[0] for run, first in zip(runs, opens, strict=True) if not first}
    common = common_words()
    for run, first in zip(runs, opens, strict=True):
        words = run[0].split()
        # "Avast Stubb!" holds one name, if the chapter has "Stubb" alone.
        is_ordinary = words[0].lower() in common or (
            len(words) == 2 and words[1] in proven and not sex_of_given_name(words[0])
        )
        doubtful = first and words[0] not in proven and is_ordinary and not words[0].endswith(".")
        if (doubtful and (len(words) == 1 or words[0].rstrip(".") not in HONORIFICS)) or (
            len(words) == 2 and _names_a_place_first(text, run)
        ):
            del words[0]
        if words and not text.startswith(("'t", "’t"), run.end()) and (name := _name(text, run, words)):
            yield name


def _names_a_place_first(text: str, run: re.Match[str]) -> bool:
    """As in "at Houndsley Fred was known"."""
    first = run[0].partition(" ")[0]
    if first.rstrip(".") in HONORIFICS or text[max(0, run.start() - 4) : run.start()].lower() not in (
        " in ",
        " at ",
    ):
        return False
    after = _NEXT_WORDS.match(text, run.end())
    return (
        after is not None
        and not after[1]
        and not after[2]
        and is_verb(after[3])
        and not sex_of_given_name(first)
    )


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 4) : start].rstrip()[-1:]
    return not (before.isalpha() or before in (",", ";"))


def _name(text: str, run: re.Match[str], words: list[str]) -> Found | None:
    """The name at the end of a run of capitalized words."""
    first = len(words)
    while first and _may_be_in_name(words[first - 1]):
        first -= 1
        if words[first].rstrip(".") in HONORIFICS and first < len(words) - 1:
            break
    words = words[first + (words[first : first + 1] == ["Old"]) :]
    if not words or words[-1].endswith(".") or len(words[-1]) == 1 or words[-1] in ABBREVIATED:
        return None
    titled = words[0].rstrip(".") in HONORIFICS and len(words) > 1
    if words == ["Lord"] or (len(words) > 1 and not titled and _is_place(words)):
        return None
    start, form = run.start(), " ".join(words)
    if form != run[0]:
        start = [word.start() for word in _WORD.finditer(text, *run.span())][-len(words)]
    if text[max(0, start - 2) : start] in ("d'", "d’"):
        start, form = start - 2, "D" + text[start - 1] + form
    if not titled and text[max(0, start - 4) : start] in ("the ", "The "):
        tail = _COMPOUND.match(text, run.end())
        return start - 4, tail.end() if tail else run.end(), f"the {form}{tail[0] if tail else ''}"
    return start, run.end(), form


def _is_place(words: list[str]) -> bool:
    return words[0] in _BEFORE_PLACES or (words[-1] in PLACE_WORDS and not sex_of_given_name(words[0]))


def _may_be_in_name(word: str) -> bool:
    if word in _BEFORE_NAMES:
        return False
    return word.endswith(".") or not (word.isupper() or word.lower() in NOT_NAMES)


def _roles(text: str) -> Iterator[Found]:
    nouns = {match.span(1) for match in _ROLE.finditer(text)}
    nouns.update(match.span(1) for match in _ROLE_THAT_SPEAKS.finditer(text) if not match[1].endswith("ly"))
    for start, end in nouns:
        noun = text[start:end].replace("’", "'")
        yield _with_determiner(text, start, end, noun) or (start, end, noun)


def _with_determiner(text: str, start: int, end: int, noun: str) -> Found | None:
    before = text[max(0, start - _LOOK_BACK) : start]
    age = ""
    for back, word in enumerate(reversed(before.split()[-_MOST_ADJECTIVES - 1 :])):
        word = word.rpartition(BREAK)[2].lstrip("\"“‘'(")
        if word.lower() in DETERMINERS:
            determiner = "a" if word.lower() in ("an", "another") else word.lower()
            return start - len(before) + before.rindex(f"{word} "), end, f"{determiner} {age}{noun}"
        if _OWNER.fullmatch(word):
            return start, end, f"their {age}{noun}"
        # A comma may part two adjectives.
        word = word.removesuffix(",") if back else word
        if word in _NOT_ADJECTIVES or not word.replace("-", "").isalpha() or word in SPEECH_VERBS:
            break
        if word in AGES:
            age = f"{word} "
    return None


def _use(text: str, start: int, end: int, spoken: bool) -> str:
    before = text[max(0, start - _LOOK_BACK // 2) : start]
    word = before.rstrip().rpartition(" ")[2]
    after = _NEXT_WORDS.match(text, end)
    if after and after[1] and text[end + 1] == "s":
        return OWNER
    if spoken and _ENDS_ADDRESS.match(text, end) and _is_address(before, text[start:end]):
        return ADDRESSED
    if word in _COPULAS and text[start].islower():
        return PREDICATE
    if text[start].isupper() and before.endswith(_BEFORE_OWN_NAMES):
        return OWN_NAME
    if word in _LOCATIVE:
        return PLACE
    acts = after is not None and is_verb(after[3])
    if word in _PREPOSITIONS and not (acts and word == "for"):
        return AFTER_PREPOSITION
    if acts and not (after and after[2] and is_verb(word)):
        return SUBJECT
    opens = not spoken and before.rstrip()[-1:] in (".", BREAK, "")
    return (
        SUBJECT
        if opens and (text.startswith((",", " and ", " of "), end) or " " in text[start:end])
        else OBJECT
    )


def _is_address(before: str, words: str) -> bool:
    first = words.partition(" ")[0].lower()
    return (first == "my" or first not in DETERMINERS) and bool(_STARTS_ADDRESS.search(before))
