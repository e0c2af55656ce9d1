"""What the forms of one bearer amount to: a person or a thing, and by what name."""

from collections.abc import Collection

from chapsum.people.forms import is_steady, parse
from chapsum.people.given_names import are_one_given_name, sex_of_given_name
from chapsum.people.lexicon import CALLING, FEMALE, GENERIC, KIN, MALE, common_words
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


def proper_names(ledger: Ledger, forms: Collection[str]) -> list[str]:
    """The forms that are names, as "Mole" and "Mr. Mole" are not where it is mostly "the Mole"."""
    epithets = [form for form in forms if parse(form).determiner and parse(form).words]
    return [
        form
        for form in forms
        if parse(form).is_proper
        and not any(
            ledger.usages[epithet].count >= ledger.usages[form].count and _share_a_word(form, epithet)
            for epithet in epithets
        )
    ]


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
            return is_steady(role) and speaks >= _LEAST_SPEECHES[kind] and leads
        return speaks >= max(1, count / _MENTIONS_PER_SPEECH)
    personal: float = ledger.count(form for form in names if parse(form).title) + 2 * speaks
    personal += any(sex_of_given_name(parse(form).words[0]) for form in names)
    if not personal and (count == 1 or not ledger.count(forms, SUBJECT) + ledger.count(forms, OWNER)):
        return False
    if not speaks and _is_a_thing(ledger, forms, bool(personal)):
        return False
    personal += ledger.count(forms, ADDRESSED) / 2 + ledger.count(forms, MALE) + ledger.count(forms, FEMALE)
    # Ships, houses and nations also act and own.
    acts = ledger.count(forms, SUBJECT) / 2 + ledger.count(forms, OWNER) / 4
    personal += acts if personal or acts > 1 else 0
    located = 2 * ledger.count(forms, PLACE) + ledger.count(forms, AFTER_PREPOSITION) / 4
    return personal >= max(1, _PERSONAL_SHARE * count, located)


def _is_a_thing(ledger: Ledger, forms: Collection[str], sounds_personal: bool) -> bool:
    """Whether a name that never speaks is used like that of a ship, a nation, a town or a firm."""
    count = ledger.count(forms)
    if ledger.count(forms, AS_A_THING) >= max(2, _THING_SHARE * count):
        return True
    acts = ledger.count(forms, SUBJECT) + ledger.count(forms, ADDRESSED)
    located = ledger.count(forms, PLACE) + ledger.count(forms, AFTER_PREPOSITION)
    return not sounds_personal and located > _PLACES_PER_ACT * acts + 1


def short_name(ledger: Ledger, forms: Collection[str]) -> str:
    """The form that the narration uses most, and a name rather than a role unless the name is rare."""
    names = proper_names(ledger, forms)

    def weight(form: str) -> tuple[float, str]:
        usage = ledger.usages[form]
        return (usage.uses[NARRATED] + usage.count / 2) * (_NAME_OVER_ROLE if form in names else 1), form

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
    whole = [form for form in fuller if _is_whole_name(ledger, form)]
    usual = _TITLED_SHARE * ledger.usages[short].count
    titled = [form for form in fuller if parse(form).title and ledger.usages[form].count >= usual]
    return ledger.commonest([form for form in whole if not parse(form).title] or whole or titled or [short])


def aliases(ledger: Ledger, forms: Collection[str], name: str) -> tuple[str, ...]:
    """The other forms that are worth showing: not the same but for an article, and no passing role."""
    shown = {_bare(name): name}
    for form in forms:
        is_slight = form.islower() or form.lower() in common_words()
        if not is_slight or ledger.usages[form].count >= _LEAST_USES_OF_A_ROLE:
            shown.setdefault(_bare(form), form)
    return tuple(shown.values())[1:]


def _bare(form: str) -> str:
    return form.lower().removeprefix("the ").replace(".", "")


def _share_a_word(one: str, other: str) -> bool:
    return any(are_one_given_name(word, theirs) for word in parse(one).words for theirs in parse(other).words)


def _is_whole_name(ledger: Ledger, form: str) -> bool:
    """Whether a form adds a surname or a given name to a word, as "Little Weena" does not."""
    parts = parse(form)
    first = parts.words[0]
    if parts.determiner or len(parts.words) == 1:
        return False
    if sex_of_given_name(first):
        return True
    return first.lower() not in common_words() and (ledger.usages[form].count > 1 or first in ledger.usages)
