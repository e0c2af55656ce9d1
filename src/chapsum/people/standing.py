"""What the forms of one bearer amount to: a person or a thing, and by what name."""

from collections.abc import Collection

from chapsum.people.forms import is_steady, parse
from chapsum.people.given_names import are_one_given_name, sex_of_given_name
from chapsum.people.lexicon import CALLING, FEMALE, GENERIC, KIN, MALE, ROLES, VAGUE_TIES, common_words
from chapsum.people.mentions import ADDRESSED, AFTER_PREPOSITION, OWNER, PLACE, SPEAKER, SUBJECT
from chapsum.people.usage import AS_A_THING, NARRATED, Ledger

_LEAST_SPEECHES = {CALLING: 3, KIN: 4, GENERIC: 10}
_MENTIONS_PER_SPEECH = 24
_LEADING_SHARE = 0.75
_PERSONAL_SHARE = 0.15
_THING_SHARE, _PLACES_PER_ACT = 0.25, 1.5
_NAME_OVER_ROLE = 10
_TITLED_SHARE = 0.2
_LEAST_USES_OF_A_ROLE = 4
_RARE_SHARE = 0.02
_FEW = 3


def proper_names(ledger: Ledger, forms: Collection[str]) -> list[str]:
    """The forms that are names, as "Mole" and "Mr. Mole" are not where it is mostly "the Mole"."""
    epithets = [form for form in forms if parse(form).determiner and parse(form).words]
    return [
        form
        for form in forms
        if parse(form).is_proper
        and not any(_outdoes(ledger, epithet, form) and _share_a_word(form, epithet) for epithet in epithets)
    ]


def _outdoes(ledger: Ledger, epithet: str, name: str) -> bool:
    """Whether an epithet is used or speaks more than a name. "Indian" alone is mostly an adjective."""
    own, theirs = ledger.usages[epithet], ledger.usages[name]
    return own.count >= theirs.count or own.uses[SPEAKER] > 2 * theirs.uses[SPEAKER] + 1


def is_stray(ledger: Ledger, form: str) -> bool:
    """A quick test for the many capitalized words that occur once, and show no sign of being a person's."""
    usage = ledger.usages[form]
    if usage.count > 1 or usage.uses[SPEAKER] or usage.uses[ADDRESSED]:
        return False
    parts = parse(form)
    if not parts.words or parts.title or sex_of_given_name(parts.words[0]):
        return False
    return all(len(ledger.by_word[word]) == 1 for word in parts.words)


def is_person(ledger: Ledger, forms: Collection[str]) -> bool:
    """Whether the forms are those of someone in particular, and not of a town, a ship or just "a man"."""
    count, speaks = ledger.count(forms), ledger.count(forms, SPEAKER)
    names = proper_names(ledger, forms)
    if not names:
        role = ledger.commonest(forms)
        if role.islower():
            # "The man" is anyone, unless hardly anyone else has as much to say.
            kind = parse(role).role.kind
            leads = kind != GENERIC or speaks >= _LEADING_SHARE * ledger.most_speeches
            # "My friend" is mostly someone who also has a name.
            is_a_tie = parse(role).noun in VAGUE_TIES - {"master"}
            return is_steady(role) and not is_a_tie and speaks >= _LEAST_SPEECHES[kind] and leads
        return speaks >= max(1, count / _MENTIONS_PER_SPEECH)
    personal: float = ledger.count(form for form in names if parse(form).title) + 2 * speaks
    personal += any(sex_of_given_name(parse(form).words[0]) for form in names)
    if not personal and (count == 1 or not ledger.count(forms, SUBJECT) + ledger.count(forms, OWNER)):
        return False
    if _MENTIONS_PER_SPEECH * speaks < count and _is_a_thing(ledger, forms, bool(personal)):
        return False
    personal += ledger.count(forms, ADDRESSED) / 2 + ledger.count(forms, MALE) + ledger.count(forms, FEMALE)
    # Ships, houses and nations also act and own.
    acts = ledger.count(forms, SUBJECT) / 2 + ledger.count(forms, OWNER) / 4
    personal += acts if personal or acts > 1 else 0
    located = 2 * ledger.count(forms, PLACE) + ledger.count(forms, AFTER_PREPOSITION) / 4
    return personal >= max(1, _PERSONAL_SHARE * count, located)


def _is_a_thing(ledger: Ledger, forms: Collection[str], sounds_personal: bool) -> bool:
    """Whether a name that hardly speaks is used like that of a ship, a nation, a town or a virtue."""
    count, name = ledger.count(forms), ledger.commonest(forms)
    if ledger.count(forms, AS_A_THING) >= max(2, _THING_SHARE * count):
        return True
    if sounds_personal:
        return False
    word = parse(name).words[-1] if parse(name).words else ""
    if word.endswith("s") and (word[:-1] in ledger.by_word or count <= _FEW):
        return True
    signs = sum(ledger.count(forms, use) for use in (MALE, FEMALE, ADDRESSED))
    if name.lower() in common_words() and signs < _PERSONAL_SHARE * count / 2:
        return True
    acts = ledger.count(forms, SUBJECT) + ledger.count(forms, ADDRESSED)
    return ledger.count(forms, PLACE) + ledger.count(forms, AFTER_PREPOSITION) > _PLACES_PER_ACT * acts + 1


def short_name(ledger: Ledger, forms: Collection[str]) -> str:
    """The form that the narration uses most, and a name rather than a role unless the name is rare."""
    names = proper_names(ledger, forms)

    def weight(form: str) -> tuple[float, str]:
        usage = ledger.usages[form]
        is_no_name = form not in names and parse(form).is_proper
        times = _NAME_OVER_ROLE if form in names else 0 if is_no_name else 1
        return (usage.uses[NARRATED] + usage.count / 2) * times, form

    return max(forms, key=weight)


def full_name(ledger: Ledger, forms: Collection[str]) -> str:
    """The short name, with a given name, a surname or a usual title if it has only one word."""
    short = short_name(ledger, proper_names(ledger, forms) or forms)
    parts = parse(short)
    if len(parts.words) != 1 or parts.title:
        return short
    fuller = [form for form in forms if form != short and parts.words[0] in parse(form).words]
    if parts.determiner:
        epithets = (form for form in fuller if parse(form).determiner and ledger.usages[form].count > 1)
        return ledger.commonest(list(epithets) or [short])
    whole = [form for form in fuller if _is_whole_name(ledger, form, short, forms)]
    usual = _TITLED_SHARE * ledger.usages[short].count
    titled = [form for form in fuller if parse(form).title and ledger.usages[form].count >= usual]
    return ledger.commonest([form for form in whole if not parse(form).title] or whole or titled or [short])


def aliases(ledger: Ledger, forms: Collection[str], name: str) -> tuple[str, ...]:
    """The other forms that are worth showing: no passing role, and no rare mixture of those shown."""
    shown, words = {_bare(name): name}, set(parse(name).words)
    rare = _RARE_SHARE * ledger.count(forms)
    for form in forms:
        parts, count = parse(form), ledger.usages[form].count
        is_slight = form.islower() or form.lower() in common_words()
        is_mixture = parts.words and words.issuperset(parts.words) and (parts.title or parts.words[1:])
        if (is_slight and count < _LEAST_USES_OF_A_ROLE) or (is_mixture and count < rare):
            continue
        shown.setdefault(_bare(form), form)
        words.update(parts.words)
    return tuple(shown.values())[1:]


def _bare(form: str) -> str:
    return form.lower().removeprefix("the ").replace(".", "")


def _share_a_word(one: str, other: str) -> bool:
    return any(are_one_given_name(word, theirs) for word in parse(one).words for theirs in parse(other).words)


def _is_whole_name(ledger: Ledger, form: str, short: str, forms: Collection[str]) -> bool:
    """Whether a form adds a surname or a given name to a word, as "Little Weena" does not."""
    parts, usage = parse(form), ledger.usages[form]
    first = parts.words[0]
    if parts.determiner or len(parts.words) == 1:
        return False
    if first == short:
        # A surname that comes once the given name has had its day is likely to be a namesake's.
        uses = ledger.usages[short].chapters
        is_late = all(at < usage.first.chapter for at in list(uses)[:-1]) and len(uses) > 1
        is_a_family = any(parse(other).title for other in ledger.by_word[parts.words[-1]])
        return is_a_family or (not is_late and (usage.count > 1 or bool(sex_of_given_name(first))))
    if sex_of_given_name(first) or (first in forms and ledger.usages[first].uses[ADDRESSED]):
        return True
    is_epithet = first.lower() in common_words() or first.lower() in ROLES or f"the {first}" in ledger.usages
    return not is_epithet and usage.count > 1
