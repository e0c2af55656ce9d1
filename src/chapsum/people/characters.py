"""The main characters of the chapters read, each under all the names that are plainly theirs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chapsum.books import Chapter
from chapsum.people.mentions import MAN, MISS, WIFE, Evidence, Name, find_names

Names = dict[Name, Evidence]

_MOST_CHARACTERS = 10
_LEAST_SHARE = 0.04
_SIDE_BY_SIDE = 60
_WELL_KNOWN = 12


@dataclass(frozen=True)
class Character:
    """A person of the story.

    Attributes:
        name: What the book calls them.
        mentions: How often each chapter names them, by the chapter's number.
        last_chapter: The number of the last chapter that names them.
        last_title: That chapter's title.
    """

    name: str
    mentions: dict[int, int]
    last_chapter: int
    last_title: str


def main_characters(chapters: Sequence[Chapter]) -> list[Character]:
    """Up to ten people, the most often named first."""
    names = find_names([chapter.text for chapter in chapters])
    groups = {name: [name] for name in names}
    for one, other in _same_people(names):
        kinds = {name.kind for name in groups[one] + groups[other] if name.kind}
        if groups[one] is not groups[other] and len(kinds) < 2:
            groups[one].extend(groups[other])
            groups.update(dict.fromkeys(groups[other], groups[one]))
    people = [{name: names[name] for name in group} for key, group in groups.items() if key == group[0]]
    people = sorted(filter(_is_person, people), key=_uses, reverse=True)[:_MOST_CHARACTERS]
    characters = []
    for person in people:
        if _uses(person) >= _LEAST_SHARE * _uses(people[0]):
            counts = Counter(index for evidence in person.values() for index, _ in evidence.places)
            mentions = {chapters[index].number: counts[index] for index in sorted(counts)}
            last = chapters[max(counts)]
            characters.append(Character(_best_name(person), mentions, last.number, last.title))
    return characters


def _uses(names: Names) -> int:
    return sum(len(evidence.places) for evidence in names.values())


def _is_person(person: Names) -> bool:
    uses = _uses(person)
    titled = _uses({name: evidence for name, evidence in person.items() if name.kind})
    personal: float = titled + 2 * sum(evidence.speaks for evidence in person.values())
    # Ships, houses and nations also do things.
    acts = sum(evidence.acts for evidence in person.values())
    if (personal or acts >= 3) and not _takes_article(person):
        personal += acts
    located = sum(evidence.located for evidence in person.values())
    return personal >= max(2, 0.15 * uses, 2 * located)


def _takes_article(person: Names) -> bool:
    return 2 * sum(evidence.article for evidence in person.values()) > _uses(person)


def _best_name(person: Names) -> str:
    """The commonest spelling, or a fuller one that is not rare."""
    spellings = sum((evidence.spellings for evidence in person.values()), Counter[str]())
    [(commonest, count)] = spellings.most_common(1)
    if _takes_article(person):
        return f"The {commonest}"
    fuller = (
        s for s, n in spellings.most_common() if s != commonest and commonest in s.split() and 20 * n >= count
    )
    return next(fuller, commonest)


def _same_people(names: Names) -> Iterator[tuple[Name, Name]]:
    """Pairs of names that have one bearer, the surest first."""
    ranked = sorted(names, key=lambda name: -len(names[name].places))
    by_given: dict[str, list[Name]] = {}
    by_surname: dict[str, list[Name]] = {}
    for name in ranked:
        if _is_full_name(name, names):
            by_given.setdefault(name.words[0], []).append(name)
            by_surname.setdefault(name.words[-1], []).append(name)
    for name in ranked:
        if not name.kind and (titled := _with_title(name, names)):
            yield name, titled
    for name in (name for name in ranked if len(name.words) == 1):
        longer = [n for n in by_given.get(name.words[0], []) if not name.kind or _extends(n, name, names)]
        if full := _prevailing(longer, names):
            yield name, full
        alike = [
            n for n in by_surname.get(name.words[0], []) if _is_woman(n, names) == _is_woman(name, names)
        ]
        if (full := _prevailing(alike, names)) and not _are_relatives(name, full, names):
            yield name, full


def _is_full_name(name: Name, names: Names) -> bool:
    """Neither "Mrs. John Reed", who is not John, nor two names that met once, as "in London Lydia was"."""
    if len(name.words) < 2 or any(spelling.startswith("Mrs") for spelling in names[name].spellings):
        return False
    alone = (names.get(Name("", (word,)), Evidence()) for word in name.words)
    return len(names[name].places) > 1 or any(len(evidence.places) < _WELL_KNOWN for evidence in alone)


def _with_title(bare: Name, names: Names) -> Name | None:
    """A bare "Darcy" is Mr. Darcy rather than Miss Darcy, unless the pronouns say otherwise."""
    titled = [name for kind in (MAN, WIFE, MISS) if (name := Name(kind, bare.words)) in names]
    evidence = names[bare]
    woman = evidence.feminine > max(3, 0.15 * len(evidence.places))
    return max(titled, key=lambda name: ((name.kind != MAN) == woman, len(names[name].places)), default=None)


def _extends(full: Name, short: Name, names: Names) -> bool:
    """Whether the title is the same too: Colonel Fitzwilliam is not Mr. Fitzwilliam Darcy."""
    return any(spelling.startswith(tuple(names[short].spellings)) for spelling in names[full].spellings)


def _prevailing(candidates: list[Name], names: Names) -> Name | None:
    """The commonest of some full names, if the others are rare."""
    same = {name: names[name] for name in candidates if name.words == candidates[0].words}
    return candidates[0] if _uses(same) > 0.7 * _uses({name: names[name] for name in candidates}) else None


def _is_woman(name: Name, names: Names) -> bool:
    if name.kind:
        return name.kind != MAN
    return names[name].feminine + names.get(Name("", name.words[:1]), Evidence()).feminine > 0


def _are_relatives(surname: Name, full: Name, names: Names) -> bool:
    """Whether "Mr. Vincy" may well be another person than "Fred Vincy"."""
    given = names.get(Name("", full.words[:1]), names[full]).places
    others = names[surname].places
    fewer = min(len(given), len(others))
    kinds = {kind for kind in (MAN, WIFE, MISS) if Name(kind, surname.words) in names}
    if surname.kind == WIFE and (MISS in kinds or Name(MISS, full.words[:1]) in names or fewer < _WELL_KNOWN):
        return True
    if surname.kind in ("", MAN) and {MAN, WIFE} <= kinds:
        return True
    # One person's two names seldom stand side by side.
    together = sum(
        bisect_left(others, (index, at + _SIDE_BY_SIDE)) > bisect_left(others, (index, at - _SIDE_BY_SIDE))
        for index, at in given
    )
    return together > 0.1 * fewer
