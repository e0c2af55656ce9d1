"""How well a sentence says who someone is: their kin, calling, age or looks."""

import re
from collections.abc import Iterator

from chapsum.people.chapter import ScannedChapter
from chapsum.people.lexicon import GENERIC, ROLES, UNKNOWN, VAGUE_TIES, any_of, word_set
from chapsum.people.mentions import ADDRESSED, AFTER_PREPOSITION, OWNER, PLACE, Mention
from chapsum.people.pairs import LIST_GOES_ON
from chapsum.people.plainness import plainness, sentence_at
from chapsum.text.spans import Span

WORTH_SHOWING = 1.1
_ANY_SENTENCE, _OPENS_IT, _IS_SOMEONE, _HAS_A_ROLE, _WHO_FOLLOWS = 0.5, 0.3, 1.4, 1.2, 0.4
_EACH_TRAIT, _MOST_TRAITS, _NAME_FIRST = 0.5, 3, 1.4
_EACH_OTHER_NAME, _MOST_OTHERS, _BY_A_PRONOUN = 0.85, 5, 0.75
_OPENING_REACH, _TRAIT_REACH, _ROLE_REACH = 25, 90, 30

_TELLING_ROLES = {noun for noun, role in ROLES.items() if role.kind != GENERIC} - VAGUE_TIES
_TRAITS = word_set(
    "aged years born married unmarried widowed eldest youngest fortune estate income rich wealthy "
    "profession trade tall stout thin slim fat handsome pretty beautiful clever sensible young elderly "
    "middle-aged hair beard complexion temper manners native gentlemanlike good-looking famous "
    "twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty"
).union(_TELLING_ROLES)
_TRAIT = re.compile(rf"\b{any_of(_TRAITS)}\b")
_IS = re.compile(
    r"(?:,[^,]+,)? +(?:was|is|had been) +"
    r"(?!(?:\w+ly +|therefore +|now +|still +)?(?!born|aged|married|named)\w+(?:ing|ed|en)\b"
    r"|(?:not(?! a)|to|at|in|as|on|there|here|back|so|too|with|sure|glad|sorry)\b)"
)
_SOMEONE = re.compile(
    rf"(?:not +|\w+ly +)?(?:an?|the|\S+['’]s|his|her|my) +(?:[\w-]+,? +){{0,5}}?{any_of(ROLES)}\b(?!['’])"
)
_ROLE_BEFORE = re.compile(rf"\b{any_of(_TELLING_ROLES)},? +$")
# The lexicon cannot hold every calling, but most end as "surveyor" does.
_CALLING = rf"(?:{any_of(ROLES)}|[a-z-]{{3,}}(?:er|or|ist|man|ian))"
_ROLE_AFTER = re.compile(rf", +(?:an?|the) +(?:[\w-]+,? +){{0,4}}?{_CALLING}(?:[,.]| of | with | who )")
_WHO = re.compile(r"(?:, of [A-Z]\w+)?, who\b")
_PRONOUN_FIRST = re.compile(r"[\"“]?(He|She)\b")


def is_described(chapter: ScannedChapter, mention: Mention) -> bool:
    """A quick test of whether a mention goes on as "was a widow" or "was tall" does."""
    return _predicate(chapter.page.text, mention.end, mention.end + _TRAIT_REACH, apposed=False) > 0


def descriptions(
    chapter: ScannedChapter, mention: Mention, apposition: float
) -> Iterator[tuple[Span, float, str]]:
    """A mention's sentence, and a next one that opens with "He was", each with its worth and that pronoun."""
    text, sentence = chapter.page.text, sentence_at(chapter, mention.start)
    before = max(sentence.start, mention.start - _ROLE_REACH)
    is_apart = mention.use == OWNER or LIST_GOES_ON.match(text, mention.end)
    if not apposition and not is_apart and _ROLE_BEFORE.search(text, before, mention.start):
        apposition = _HAS_A_ROLE * (mention.use != ADDRESSED or bool(_WHO.match(text, mention.end)))
    if not apposition and not is_apart and _ROLE_AFTER.match(text, mention.end, sentence.end):
        apposition = _HAS_A_ROLE * (1 if mention.use == ADDRESSED else _NAME_FIRST)
    if mention.use == ADDRESSED and not apposition:
        return
    others = [m for m in chapter.mentions_in(*sentence) if not m.form.islower() and m.form != mention.form]
    worth = _ANY_SENTENCE + apposition + _OPENS_IT * (mention.start - sentence.start < _OPENING_REACH)
    worth += _WHO_FOLLOWS * bool(_WHO.match(text, mention.end))
    worth += _predicate(text, mention.end, sentence.end, bool(apposition))
    worth *= _EACH_OTHER_NAME ** min(len(others), _MOST_OTHERS)
    yield sentence, worth * plainness(chapter, sentence, mention.spoken), UNKNOWN

    following = sentence_at(chapter, sentence.end + len("  "))
    pronoun = _PRONOUN_FIRST.match(text, following.start)
    is_alone = mention.use != OWNER and all(other.use in (PLACE, AFTER_PREPOSITION) for other in others)
    if others and mention.use == AFTER_PREPOSITION and others[0].start < mention.start:
        is_alone = False
    if pronoun and is_alone and following != sentence and not text[sentence.end : following.start].strip():
        worth = _ANY_SENTENCE + _OPENS_IT + _predicate(text, pronoun.end(), following.end, apposed=False)
        if worth > WORTH_SHOWING:
            yield (
                following,
                _BY_A_PRONOUN * worth * plainness(chapter, following, mention.spoken),
                pronoun[1].lower(),
            )


def _predicate(text: str, start: int, end: int, apposed: bool) -> float:
    """What the words after a name tell."""
    verb = _IS.match(text, start, end)
    if not verb and not apposed:
        return 0
    is_someone = bool(verb and _SOMEONE.match(text, verb.end()))
    traits = _TRAIT.findall(text, start, min(end, start + _TRAIT_REACH))
    if not (is_someone or apposed):
        # The roles of "was glad to see her mother" are other people's.
        traits = [trait for trait in traits if trait not in ROLES]
    return _IS_SOMEONE * is_someone + _EACH_TRAIT * min(len(traits), _MOST_TRAITS)
