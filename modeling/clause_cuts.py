"""The parts of a long sentence that read as sentences themselves.

There is no parser on this path, so the rules are wary: a cut needs a subject and a finite verb on the side
that is kept, and no negation on the side that is dropped.
"""

import re

from chapsum.text.spans import Span
from chapsum.text.words import STOP_WORDS, count_words

_FEWEST_WORDS = 7
_MOST_CUTS = 6

NEGATION = re.compile(
    r"\b(?:not|no|never|nor|neither|none|nothing|nobody|nowhere|cannot|without|hardly|scarcely|barely|seldom)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_FINITE = (
    r"(?:was|were|had|did|is|are|am|has|does|could|would|should|might|must|will|shall|can|[a-z]{2,}[^e\W]ed"
    r"|agreed|came|went|saw|took|gave|knew|began|became|grew|fell|ran|rose|spoke|wrote|drew|threw|broke|drove"
    r"|rode|shook|wore|woke|awoke|sprang|sank|drank|ate|forgot|chose|sat|stood|said|told|felt|found|made|thought"
    r"|heard|met|left|kept|held|led|lay|brought|caught|sent|got|meant|slept|wept|understood|paid|spent|bought)\b"
)
_OPENS_CLAUSE = (
    r"(?:that|which|who|whom|whose|what|when|where|while|if|as|than|to|being|having|been|I|he|she|they|we)\b"
)
_NOUN_PHRASE = (
    r"(?:(?i:the|a|an|his|her|their|my|our|this|these)|(?P<name>[A-Z][\w'’.-]*))"
    rf"(?:\s+(?!{_OPENS_CLAUSE})[\w'’.-]+){{0,4}}?"
)
# After a noun, a word in -ed is often a participle: "a letter addressed to him", "his eyes fixed on her".
_NO_PARTICIPLE = r"(?![a-z]+ed\s+(?:by|with|in|on|upon|to|from)\b)"
_CLAUSE = re.compile(
    r"\s*[\"“‘']?(?:(?i:then|now|so|presently|afterwards|at\s+last|at\s+length)\s+)?"
    r"(?:(?i:I|he|she|they|we|you|it|there)\s+(?:(?:\w+ly|then|now|soon|also|still|never|always)\s+)?"
    rf"|{_NOUN_PHRASE}\s+{_NO_PARTICIPLE}){_FINITE}"
)
_CONJUNCTION = re.compile(r"\s*[\"“‘']?(?:And|But|For|Yet)\s+")
_JOINT = re.compile(
    r"(?P<semicolon>;)\s+(?:(?:and|but|for|yet)\s+)?"
    r"|,\s+(?:(?P<conjunction>and|but|for|yet)\s+"
    r"|(?P<aside>(?=(?:which|who|whom|whose|where|while|though|although|because|as\s+if|as\s+though|so\s+that"
    r"|(?![a-z]*thing|during|morning|evening)[a-z]{2,}ing\s+(?:[a-z]+ly|the|a|an|his|her|him|them|that|to|at|up))\b)))"
)
_NEXT_ACTION = re.compile(rf"(?:then\s+)?{_FINITE}")
_RESUMED = re.compile(rf"(?:,|--|—)\s*{_FINITE}")
_LEFT_WAITING = re.compile(
    r"\b(?:not\s+only|not\s+merely|no\s+sooner|either|scarcely|hardly|(?:would|might|should|could)\s+have)\b"
    r"|\b(?:that|and|but|for|which|who),?\s+(?:if|when|as|though|although|while|since|because|after|having)\b"
    r"|\b(?:so|such)\s+\w+[^,;]*$|\b(?:that|and|but|which|who),"
    r"|\b(?:that|and|but|when|if|as|while|which|who|then|however)(?:\s+[\w.'’]+){0,3}$",
    re.IGNORECASE,
)
_REPORTED = re.compile(r"\b(?:that|if|whether|how|when|because|as|suppose|thought|said|fancied|dreamed)\b|:")
_ASIDE_MARKS = re.compile(r"--|—")


def standalone_parts(text: str, sentence: Span) -> list[Span]:
    """Runs of the sentence's clauses that can stand for it. None has the mark that ended it."""
    whole = text[sentence.start : sentence.end]
    if count_words(whole) < 2 * _FEWEST_WORDS or "?" in whole:
        return []
    starts, ends = [0], []
    for joint in list(_JOINT.finditer(whole))[:_MOST_CUTS]:
        before = whole[: joint.start()]
        new_clause = joint["aside"] is None and _starts_clause(whole, joint.end())
        if _can_end(whole, joint, new_clause) and not NEGATION.search(whole, joint.start()):
            ends.append(joint.start())
        reported = _REPORTED.search(before) and not (joint["semicolon"] and "that" not in before.split())
        if new_clause and not reported and not NEGATION.search(before) and _is_statement(before):
            starts.append(joint.end())
    return [
        Span(sentence.start + start, sentence.start + end)
        for start in starts
        for end in [*ends, len(whole)]
        if 0 < end - start < len(whole)
        and count_words(part := whole[start:end]) >= _FEWEST_WORDS
        and (end == len(whole) or _is_statement(part))
    ]


def _can_end(whole: str, joint: re.Match[str], new_clause: bool) -> bool:
    if joint["semicolon"]:
        return True
    if joint["conjunction"]:
        return new_clause or bool(_NEXT_ACTION.match(whole, joint.end()))
    return not _RESUMED.search(whole, joint.end())


def _starts_clause(text: str, position: int = 0) -> bool:
    clause = _CLAUSE.match(text, position)
    name = (clause["name"] or "").lower() if clause else ""
    return bool(clause) and name not in STOP_WORDS and not name.endswith(("ing", "ly", "ed"))


def _is_statement(part: str) -> bool:
    """Whether the words have a main clause, and leave nothing open."""
    if (
        part.count("(") != part.count(")")
        or len(_ASIDE_MARKS.findall(part)) % 2
        or _LEFT_WAITING.search(part)
    ):
        return False
    conjunction = _CONJUNCTION.match(part)
    return any(map(_starts_clause, part[conjunction.end() if conjunction else 0 :].split(",")))
