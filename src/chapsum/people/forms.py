"""The parts of a form, which is a way to refer to someone: "Mr. Darcy", "Lizzy" or "the old doctor"."""

from functools import lru_cache
from typing import NamedTuple

from chapsum.people.lexicon import (
    CALLING,
    DETERMINERS,
    FEMALE,
    GENERIC,
    KIN,
    MALE,
    PARTICLES,
    ROLES,
    UNKNOWN,
    Role,
)
from chapsum.text.honorifics import EITHER, HONORIFICS, MAN, MISS, WIFE
from chapsum.text.words import STOP_WORDS

NARRATOR = "I"
_SEXES = {MAN: MALE, WIFE: FEMALE, MISS: FEMALE, EITHER: UNKNOWN, "": UNKNOWN}
_IN_FULL = {
    "Dr": "Doctor",
    "Prof": "Professor",
    "Capt": "Captain",
    "Cap'n": "Captain",
    "Col": "Colonel",
    "Gen": "General",
    "Lieut": "Lieutenant",
    "Sgt": "Sergeant",
    "Mme": "Madame",
    "Mlle": "Mademoiselle",
    "M": "Monsieur",
    "Mister": "Mr",
    "Rev": "Reverend",
}


class Form(NamedTuple):
    """A form has proper words or a noun, never both.

    Attributes:
        determiner: Such as "the" or "her".
        title: The honorific before the words, spelled out.
        words: The proper words, without initials and particles such as "de".
        noun: The noun of a role, in lower case.
        age: A word such as "old" before the noun.
    """

    determiner: str
    title: str
    words: tuple[str, ...]
    noun: str = ""
    age: str = ""

    @property
    def rank(self) -> str:
        """The kind of its honorific, or "" if it has none."""
        return HONORIFICS.get(self.title, "")

    @property
    def role(self) -> Role:
        """What the noun says. One that the lexicon lacks has been seen to speak, as in "said the ostler"."""
        if self.noun in ROLES:
            return ROLES[self.noun]
        if self.noun in STOP_WORDS or self.noun == "former":
            return Role(GENERIC, UNKNOWN)
        return Role(CALLING if self.determiner else KIN, _SEXES[HONORIFICS.get(self.noun.title(), "")])

    @property
    def sex(self) -> str:
        """The sex that the form itself shows."""
        return self.role.sex if self.noun else _SEXES[self.rank]

    @property
    def is_proper(self) -> bool:
        """Whether it is a name, rather than a role or an epithet such as "the Mole"."""
        return bool(self.words) and not self.determiner


@lru_cache(maxsize=2**14)
def parse(form: str) -> Form:
    """The parts of a form."""
    words = [word.rstrip(".") for word in form.replace("St. ", "St.").split()]
    determiner = words.pop(0) if words[0] in DETERMINERS and len(words) > 1 else ""
    last = words[-1]
    is_role = len(words) == 1 and (last in HONORIFICS or (determiner and last.lower() in ROLES))
    if last.islower() or is_role:
        return Form(determiner, "", (), _IN_FULL.get(last, last).lower(), " ".join(words[:-1]))
    title = words.pop(0) if words[0] in HONORIFICS else ""
    proper = [word for word in words[:-1] if len(word) > 1 and word.lower() not in PARTICLES]
    # "Alec d'Urberville" and "D'Urberville" share a word.
    return Form(determiner, _IN_FULL.get(title, title), (*proper, last[0].upper() + last[1:]))


@lru_cache(maxsize=2**14)
def is_steady(form: str) -> bool:
    """Whether a form may mean one person throughout, as "a doctor" and "her mother" cannot."""
    parts = parse(form)
    if not form.islower():
        return True
    if parts.determiner == "my":
        return parts.role.kind == KIN
    if parts.determiner == "the":
        return parts.role.kind != KIN
    return not parts.determiner and parts.role.kind == CALLING
