"""The parts of a long sentence that read as sentences themselves.

There is no parser on this path, so the rules are wary: a cut needs a subject and a finite verb on the side
that is kept, and no negation on the side that is dropped.
"""

import re

from chapsum.text.spans import Span
from chapsum.text.words import STOP_WORDS, count_words

_FEWEST_WORDS = 6
_MOST_CUTS = 14

NEGATION = re.compile(
    r"\b(?:not|no|never|nor|neither|none|nothing|nobody|nowhere|cannot|without|hardly|scarcely|barely|seldom)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_NEVER_PARTICIPLE = (
    r"was|were|had|did|is|are|am|has|have|does|could|would|should|might|must|will|shall|can|came|went|saw|took"
    r"|gave|knew|began|became|grew|fell|ran|rose|arose|spoke|wrote|drew|withdrew|threw|blew|flew|broke|drove"
    r"|rode|shook|wore|bore|swore|tore|stole|woke|awoke|sprang|sank|drank|sang|rang|ate|forgot|forbade|bade"
    r"|chose|sat|stood|lay|hid|slept|wept|crept|knelt|fled|clung"
)
_PAST = (
    r"[a-z]{2,}[^e\W]ed|died|agreed|said|told|felt|found|made|thought|heard|met|left|kept|held|led|brought|caught"
    r"|sent|got|meant|understood|paid|laid|spent|bought|sought|fought|taught|sold|lost|won|struck|hung|flung|put"
)
# After a noun, a past form is often a participle: "a letter addressed to him", "his eyes fixed on her".
_AFTER_PARTICIPLE = r"\s+(?:by|with|in|on|upon|to|from|for|as|at|of|and|\w+s?\s+(?:was|were|had))\b"
_SURELY_FINITE = rf"(?:{_NEVER_PARTICIPLE}|(?:{_PAST})(?!{_AFTER_PARTICIPLE}))\b"
_FINITE = rf"(?:{_NEVER_PARTICIPLE}|{_PAST})\b"
_SUBORDINATE = (
    r"(?i:that|which|who|whom|whose|what|whatever|how|however|when|whenever|where|wherever|while|whilst|whether|if"
    r"|unless|as|than|though|although|because|since|until|till|after|before|once|lest|being|having|been)\b"
)
_PRONOUN = r"(?:I|he|she|they|we|you)\b"
_WORD = r"[\w'’.-]+\s+"
_ADVERB = r"(?:(?:\w+ly|then|now|soon|also|still|never|always)\s+)?"
_OPENING = r"\s*[\"“‘']?(?:(?i:then|now|so|presently|afterwards|at\s+last|at\s+length)\s+)?"
_STARTS_WITH_SUBJECT = re.compile(
    rf"{_OPENING}(?:(?i:{_PRONOUN}|it|there)\s+{_ADVERB}{_FINITE}"
    rf"|(?P<name>[A-Z][\w.]*)\s+(?:[A-Z]{_WORD})*{_ADVERB}{_FINITE}(?!\s+by\b)"
    rf"|(?i:the|a|an|his|her|their|my|our|this|these|[A-Z]\w+['’]s)\s+"
    rf"(?:(?!{_SUBORDINATE}|{_PRONOUN}){_WORD}){{1,6}}?{_SURELY_FINITE})"
)
# A sentence's first clause may also open with a phrase: "On Monday the surveyor rode down".
_HAS_MAIN_VERB = re.compile(
    rf"{_OPENING}(?!(?i:had|were|should|could|did|\w+ing|\w+ed|to)\b)(?:(?!{_SUBORDINATE}|{_PRONOUN}){_WORD}){{1,12}}?"
    rf"(?:{_SURELY_FINITE}|[A-Z]\w+\s+{_FINITE}(?!\s+by\b))"
    rf"|{_OPENING}(?:In|On|At|One|That|This|Next|By|For|During|Here|Thus)\s+(?:(?!{_SUBORDINATE}){_WORD}){{0,4}}?"
    rf"{_PRONOUN}\s+{_ADVERB}{_FINITE}"
)
_CONJUNCTION = re.compile(r"\s*[\"“‘']?(?:And|But|Yet)\s+")
_CONNECTIVE = re.compile(r"(?:And|But|So|Yet)\s+(?:then\s+|so\s+|now\s+|yet\s+)?(?=\w)")
_JOINT = re.compile(
    r"(?:(?P<stop>[;:])\s+|,\s+|\s*(?:--|—)\s*(?=and|but|for))(?:(?P<conjunction>and|but|yet|for(?=\s+(?:I|s?he|they|we|it)\b))\s+)?"
)
_ASIDE = re.compile(
    r"(?:which|who|whom|whose|where|while|when|though|although|because|as|so\s+(?:that|as)|with|like|after"
    r"|(?:in|of|to|for|on|from|by|with)\s+(?:which|whom|order)|[a-z]{2,}ed\s+(?:by|with|in|at|to)"
    r"|(?![a-z]*thing|morning|evening)[a-z]{2,}ing\s+(?:[a-z]+ly|the|an?|his|her|him|them|that|to|at|up|in|on|for"
    r"|with|out|it|\w+self))\b"
)
_NEXT_ACTION = re.compile(rf"{_ADVERB}{_FINITE}")
_RESUMED = re.compile(rf"(?:,|--|—)\s*(?:{_FINITE}|(?:that|to|than)\b)")
_SCENE_SETTING = re.compile(
    r"(?:(?:And|But|So|Then|Now),?\s+)?(?:When|As|After|While|Before|On|In|At|With|By|One|During|Upon|Meanwhile"
    r"|However|Then|Now|Thus|Indeed|Accordingly|(?!Suppos|Assum|Accord)[A-Z][a-z]+ing)\b"
)
_LEFT_WAITING = re.compile(
    r"\b(?:not\s+only|not\s+merely|no\s+sooner|either|scarcely|hardly|(?:would|might|should|could)\s+have)\b"
    r"|\b(?:that|and|but|for|which|who),?\s+(?:if|when|as|though|although|while|since|because|after|having)\b"
    r"|\b(?:that|and|but|which|who),[^,]*$|\b[Ii]t\s+(?:was|is),[^,]*$",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    rf"\b(?:so|such)\s+\w+[^,;]*$|\b(?:was|were|is|had|have|been|be|said|found|saw|thought|felt|became)$"
    rf"|(?:{_SUBORDINATE}|\b(?:and|but|then)\b|,)(?:\s+(?!{_FINITE})[\w.'’-]+){{0,5}}$"
)
_REPORTED = re.compile(
    r"\b(?:that\s+(?:I|s?he|they|we|it|the|there)|if|whether|how|suppose|thought|said|fancied|dreamed|imagined)\b",
    re.IGNORECASE,
)
_LISTS_NAMES = re.compile(r",(?:\s+\S+){1,2}$")
_ANY_VERB = re.compile(rf"\b(?:{_NEVER_PARTICIPLE})\b|\b{_PRONOUN}\s+{_ADVERB}{_FINITE}")
_DEPENDENT = re.compile(rf"\W*(?:(?:And|But|For|So|Now)\W+)?(?:{_SUBORDINATE}|(?i:\w+ing|to|had|were|not)\b)")
_DASH = re.compile(r"--|—")


def standalone_parts(text: str, sentence: Span) -> list[Span]:
    """Runs of the sentence's clauses that can stand for it. None has the mark that ended it."""
    whole = text[sentence.start : sentence.end]
    if count_words(whole) < 2 * _FEWEST_WORDS or "?" in whole:
        return []
    connective = _CONNECTIVE.match(whole)
    starts, ends = (
        [0, connective.end()] if connective and _has_main_clause(whole[connective.end() :]) else [0],
        [],
    )
    for joint in list(_JOINT.finditer(whole))[:_MOST_CUTS]:
        before, new_clause = whole[: joint.start()], _starts_with_subject(whole, joint.end())
        if _can_end(whole, joint, new_clause) and not NEGATION.search(whole, joint.start()):
            ends.append(joint.start())
        if new_clause and not NEGATION.search(before) and _can_start(before, joint):
            starts.append(joint.end())
    return [
        Span(sentence.start + start, sentence.start + end)
        for start in starts
        for end in [*ends, len(whole)]
        if 0 < end - start < len(whole)
        and count_words(part := whole[start:end]) >= _FEWEST_WORDS
        and (end == len(whole) or _is_statement(part, whole[end] == ";"))
    ]


def _can_end(whole: str, joint: re.Match[str], new_clause: bool) -> bool:
    if joint["stop"]:
        return joint["stop"] == ";" or new_clause
    if joint["conjunction"]:
        return new_clause or bool(_NEXT_ACTION.match(whole, joint.end()))
    if not _ASIDE.match(whole, joint.end()) or _RESUMED.search(whole, joint.end()):
        return False
    return not _UNFINISHED.search(whole, max(0, joint.start() - 80), joint.start())


def _can_start(before: str, joint: re.Match[str]) -> bool:
    if joint["stop"] == ";" and not re.match(_SUBORDINATE, before):
        return not _REPORTED.search(before)
    if _REPORTED.search(before):
        return False
    if joint["stop"] or joint["conjunction"]:
        return _is_statement(before) and not _LISTS_NAMES.search(before)
    return bool(_SCENE_SETTING.match(before)) and before.count(",") <= 1 and not _has_main_clause(before)


def _starts_with_subject(text: str, position: int = 0) -> bool:
    clause = _STARTS_WITH_SUBJECT.match(text, position)
    return bool(clause) and not (clause and clause["name"] and _is_no_name(clause["name"].lower()))


def _is_no_name(word: str) -> bool:
    return word in STOP_WORDS or word.endswith(("ing", "ly"))


def _has_main_clause(part: str) -> bool:
    conjunction = _CONJUNCTION.match(part)
    part = part[conjunction.end() if conjunction else 0 :]
    return bool(_HAS_MAIN_VERB.match(part)) or any(map(_starts_with_subject, part.split(",")))


def _is_statement(part: str, before_semicolon: bool = False) -> bool:
    """Whether the words have a main clause, and leave nothing open."""
    closed = part.count("(") == part.count(")") and len(_DASH.findall(part)) % 2 == 0
    if closed and before_semicolon and _ANY_VERB.search(part) and not _DEPENDENT.match(part):
        return True
    return closed and not _LEFT_WAITING.search(part) and _has_main_clause(part)
