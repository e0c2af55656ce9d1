"""The names of what stands around a story: prefaces, notes, afterwords and previews."""

import re
from enum import Enum, auto
from typing import NamedTuple

from chapsum.books.omissions import Reason
from chapsum.text.headings import DECORATION, OPENING_QUOTES, looks_like_title


class Certainty(Enum):
    """How seldom a story uses the name for a chapter of its own."""

    CERTAIN = auto()  # "About the Author"
    LIKELY = auto()  # "Introduction"
    DOUBTFUL = auto()  # "The End"


class Matter(NamedTuple):
    """What a name suggests. With no `reason`, its place makes it front or back matter.

    One that `closes` a book is followed by nothing but more matter, or by another book.
    """

    certainty: Certainty
    reason: Reason | None = None
    closes: bool = False


PREVIEW = Matter(Certainty.CERTAIN, Reason.PREVIEW, closes=True)

# What a story quotes from, where a publisher would name a book.
_NO_DOCUMENT = r"(?!.*\b(?:diary|journals?|letters?|log|notebooks?|reports?|minutes|register|transcript)\b)"
_MAKER = r"(?:author|editor|translator|publisher|illustrator|artist|narrator)s?"
_WORK = r"(?:book|novel|edition|series|story|text|type|translation|e-?book)"
_SAMPLE = r"(?:preview|excerpt|extract|sneak pe[ae]k|first look|teaser|taste|sample|first chapters?)"
_MORE = r"(?:[.:,—–-].*| (?:to|by|of|for|from|and|on|with|in) .*)?"
_POSSESSIVE = r"['’]?s?['’]?"
_NAMES = {
    PREVIEW: [
        r"(?:an? )?(?:\w+ )?(?:sneak pe[ae]k|sneak preview|teaser|sample chapters?)\b.*",
        r"(?:an? )?(?:\w+ )?preview(?: of |:).*",
        rf"(?:an? )?(?:bonus|exclusive|special|free) {_SAMPLE}\b.*",
        rf"{_SAMPLE} (?:of|from) (?:book|volume) .*|bonus chapters? from .*",
        r"the (?:story|adventure|series|saga) continues in .*",
        r"(?:don['’]t miss|look out for) the next .*|what to read next|continue the series",
        rf".*\b{_SAMPLE} (?:of|from) .*\b(?:next|sequel)\b.*",
        r"coming (?:(?:soon|next)\b.+|(?:in|this) .*[0-9]{4})|next in (?:the|this) .*series.*",
    ],
    Matter(Certainty.CERTAIN, Reason.PRODUCTION): [
        rf"(?:\S+ ){{0,2}}(?:transcriber|proofreader|production){_POSSESSIVE} "
        rf"(?:\w*notes?|amendments){_MORE}",
        r"errata|(?:list of|typographical) (?:corrections|errors)",
    ],
    Matter(Certainty.CERTAIN, Reason.NOTE): [
        rf"(?:foot|end ?|explanatory )notes?{_MORE}",
        rf"(?:the |an )?{_MAKER}{_POSSESSIVE} notes?{_MORE}|a/n",
    ],
    Matter(Certainty.CERTAIN, closes=True): [
        rf"(?:\S+ ){{0,2}}(?:afterword|postface|acknowledge?ments?){_MORE}|colophon",
        rf"{_MAKER}{_POSSESSIVE} bio(?:graphy)?|thank(?:s| you) for reading\b.*",
        rf"(?:did|if) you (?:enjoy|like|love)e?d? this {_WORK}\b.*|(?:please )?leave a review",
        rf"(?:about|meet) (?:the|this) (?:{_MAKER}|{_WORK})\b.*",
        r"(?:also|(?:other |more )?(?:books|titles|works|novels)) (?:by|from) .*",
        r"more by .*|also available\b.*|by the same author",
        rf"(?:an? )?(?:\w+ )?(?:reader{_POSSESSIVE}|reading(?: group)?|book club|discussion) "
        r"(?:guide|questions|notes|topics|discussion|companion)\b.*",
        r"(?:(?:questions|topics|points)(?: \w+){0,3} )?for discussion|study (?:guide|questions)",
    ],
    Matter(Certainty.CERTAIN): [
        rf"(?:\S+ ){{0,2}}(?:preface|foreword|prefatory note){_MORE}",
        r"title ?page|half ?title(?: page)?|imprint|(?:un)?copyright\b.*",
        r"(?:advance |more )?(?:praise|acclaim) for .*|what (?:readers|critics|people) (?:are )?say.*",
        r"(?:\w+ ){1,2}in (?:the|this) (?:\w+ ){0,3}series|(?:the )?life of the author",
        rf"(?:(?:the )?story )?behind the {_WORK}|pronunciation guide",
        r"(?:table of|brief) contents|list of (?:illustrations|characters|plates)|dramatis person\w+",
        rf"(?:an? )?(?:\w+ )?(?:notes?|word|letter|message) (?:from|by|on|about|to) "
        rf"(?:(?:the|this|my) (?:{_MAKER}|{_WORK}|e-?text|readers?)|readers)\b.*",
        rf"(?:an? )?(?:letter |message )?from the {_MAKER}",
        rf"(?:an? )?(?:historical|biographical|bibliographical|introductory) (?:notes?|notice|sketch){_MORE}",
        r"(?:an? )?(?:conversation|interview|q ?& ?a) with the author",
        r"(?:\w+ )?bibliography|(?:\w+ for )?further reading|(?:content|trigger) (?:warnings?|notes?)",
        r"(?:\S+ ){0,3}(?:newsletter|mailing list)(?: sign-?up)?",
    ],
    Matter(Certainty.LIKELY, Reason.PREVIEW, closes=True): [
        rf"{_NO_DOCUMENT}(?:(?:an? )?excerpt(?: from .*|:.*)?|an extract from .*)",
        r"preview|coming (?:soon|next)|up next:.*",
        r".*[:(—–-] ?(?:an? )?(?:excerpt|preview)\)?",
    ],
    Matter(Certainty.LIKELY): [
        r"(?:\S+ ){0,2}(?:introduction|introductory|dedication|contents|illustrations)"
        r"(?:[.:—-].*| (?:to|by|of) .*)?",
        r"(?:principal |the |cast of )?characters|criticisms?\b.*|to (?:the|my) readers?",
        r"cover(?: page)?|epigraph|advertisements?|frontispiece|maps?|synopsis|blurb",
        rf"appendi(?:x|ces)(?:[ :].*)?|index|(?:glossary|(?:\S+ )?postscript){_MORE}",
        r"chronology|credits|permissions|(?:front|back) ?matter|bonus (?:material|content)|extras",
        r"disclaimer|(?:discover|want) more\??",
    ],
    Matter(Certainty.DOUBTFUL): [
        r"(?:\S+ ){0,2}note|notes(?: (?:to|on) .*)?|sources|thanks|thank you",
        r"the end(?:\. .*)?|end|fin|finis",
        r"(?:the )?end of (?:the |a )?(?:\w+ )?(?:vol|volume|book|part|phase|chapter)\b.*",
        r"(?:an? )?(?:conversation|interview|q ?& ?a) with .*",
        r"about(?: (?-i:[A-Z])\S+){2,3}|the author|recipes|summary|licen[cs]e|dear readers?,?",
    ],
}
_MATTERS = list(_NAMES)
_NAME = re.compile("|".join(f"({'|'.join(names)})[.:!]?" for names in _NAMES.values()), re.IGNORECASE)
# A preview is often announced by a sentence.
_INVITATION = re.compile(
    rf"(?:.{{0,150}}[.?!,] )?(?:please )?(?:read on|keep reading|continue reading|turn the page|enjoy"
    rf"|here['’]s|here is|don['’]t miss|read)\b.{{0,40}}\b{_SAMPLE} (?:of|from|at)\b{_NO_DOCUMENT}.*",
    re.IGNORECASE,
)
_OF_A_SAMPLE = re.compile("preview|excerpt|extract|sneak|first look|first chapter|teaser", re.IGNORECASE)
_LONGEST_NAME_WORDS = 14
_LONGEST_INVITATION = 300


def matter_named(text: str, marked_up: bool = False) -> Matter | None:
    """What a line is the name of, if it is one of these. Markup vouches for a line that is no title."""
    text = text.strip(DECORATION)
    if len(text) > _LONGEST_INVITATION or text[:1] in OPENING_QUOTES or (text[0].islower() and not marked_up):
        return None
    if is_invitation(text):
        return PREVIEW
    if marked_up or looks_like_title(text.rstrip(":"), _LONGEST_NAME_WORDS):
        match = _NAME.fullmatch(text)
        return _MATTERS[match.lastindex - 1] if match and match.lastindex else None
    return None


def is_invitation(text: str) -> bool:
    """Whether the text is a publisher's "Read on for a preview of ..."."""
    lower = text.lower()
    if "read" not in lower and "the page" not in lower and "enjoy" not in lower and "sneak" not in lower:
        return False
    return _OF_A_SAMPLE.search(text) is not None and _INVITATION.fullmatch(text) is not None
