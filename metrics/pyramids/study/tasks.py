"""Drawing up a study: sampled units and two distractors for each summary (Ladhak et al., appendix A.4)."""

import hashlib
import random
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from pydantic import BaseModel, Field

from chapsum.errors import InputError, InputWarning
from chapsum.io.files import display_name
from chapsum.io.rows import Record, Row, Text, read_numbered
from chapsum.metrics.pyramids.study.extracts import Extracts, Item
from chapsum.metrics.pyramids.study.study import Kind, Statement, Study, Task
from chapsum.metrics.pyramids.units import needs_context, sample_units, split_units
from chapsum.metrics.scores.references import name_some
from chapsum.text.segments import split_sentences
from chapsum.text.words import content_stems, count_words

# Guides repeat themselves from chapter to chapter; a distractor may share at most this much with a sentence.
_MOST_SHARED_WORDS = 0.4


class Units(BaseModel):
    """A line of the user's own content units."""

    id: str | int
    units: list[Text] = Field(min_length=1)


def read_by_id(path: str, kind: type[Record]) -> dict[str, Record]:
    """The lines of a file under their ids, as text."""
    records: dict[str, Record] = {}
    for number, record in read_numbered(path, kind):
        if records.setdefault(id_ := str(vars(record)["id"]), record) is not record:
            raise InputError(f"{display_name(path)}, line {number}: the id {id_!r} is repeated")
    return records


@dataclass
class Designer:
    """Makes tasks. All systems get the same statements for a chapter, so that their scores are paired.

    `source` is what messages call the file that the units come from.
    """

    kind: Kind
    chapters: Mapping[str, Row]
    source: str
    own_units: Mapping[str, Units] | None = None
    count: int = 12
    seed: int = 0
    distractors: bool = True

    def study(self, systems: Mapping[str, Extracts], most_chapters: int | None = None) -> Study:
        """A task for each system and item, in an order that gives nothing away."""
        generator = random.Random(self.seed)
        items = sorted(next(iter(systems.values())))
        ids = sorted({item.chapter for item in items})
        chosen = sorted(generator.sample(ids, min(most_chapters or len(ids), len(ids))))
        tasks = [task for item in items if item.chapter in chosen for task in self._tasks(item, systems)]
        if self.distractors and (alone := [id_ for id_ in chosen if len(self._foreign(id_)[0]) < 2]):
            message = f"distractors come from other books where a book has too few; see {name_some(alone)}"
            warnings.warn(message, InputWarning, stacklevel=2)
        generator.shuffle(tasks)
        return Study(kind=self.kind, tasks=tasks)

    @cached_property
    def _units(self) -> dict[str, list[str]]:
        return {id_: self._sample(id_) for id_ in self.chapters}

    def _sample(self, id_: str) -> list[str]:
        seed = f"{self.seed} {id_}"
        if self.own_units is None:
            references = [summary.text for summary in self.chapters[id_].summaries]
            units = sample_units(references, sys.maxsize, seed)
            # Fewer units are better than some that nobody can judge, such as "He refuses."
            return ([unit for unit in units if not needs_context(unit)] or units)[: self.count]
        units = self.own_units[id_].units if id_ in self.own_units else []
        return self._some([" ".join(unit.split()) for unit in units], random.Random(seed))

    def _some(self, units: list[str], generator: random.Random) -> list[str]:
        return [units[i] for i in sorted(generator.sample(range(len(units)), min(self.count, len(units))))]

    def _tasks(self, item: Item, systems: Mapping[str, Extracts]) -> list[Task]:
        generator = random.Random(f"{self.seed} {item.chapter} {item.reference}")
        references = [split_sentences(summary.text) for summary in self.chapters[item.chapter].summaries]
        units = self._units[item.chapter] if item.reference is None else references[item.reference]
        if not units:
            raise InputError(f"{self.source}: no content units for the id {item.chapter!r}")
        contexts = _contexts(self.chapters[item.chapter])
        statements = [
            Statement(text=unit, context=contexts.get(unit)) for unit in self._some(units, generator)
        ]
        if self.distractors:
            shown = [units, *references, *(extracts[item] for extracts in systems.values())]
            for distractor in self._distractors(item.chapter, [s for text in shown for s in text], generator):
                statements.insert(generator.randint(0, len(statements)), distractor)
        tasks = []
        for system, extracts in systems.items():
            passages = list(extracts[item])
            for positive in (statement.text for statement in statements if statement.expected):
                passages.insert(generator.randint(0, len(passages)), positive)
            # Answers to another study's task cannot be taken for these; the letter stops a spreadsheet from
            # reading the id as a number.
            content = repr((system, tuple(item), passages, [statement.text for statement in statements]))
            task = Task(
                id=f"t{hashlib.sha256(content.encode()).hexdigest()[:12]}",
                passages=passages,
                statements=statements,
                system=system,
                chapter=item.chapter,
                words=sum(map(count_words, extracts[item])),
                extract_sentences=len(extracts[item]),
                reference_units=len(units),
            )
            tasks.append(task)
        return tasks

    def _foreign(self, chapter: str) -> tuple[list[str], list[str]]:
        """The units of the book's other chapters, and those of other books."""
        same_book: list[str] = []
        elsewhere: list[str] = []
        for id_, row in self.chapters.items():
            if id_ != chapter:
                (same_book if row.book == self.chapters[chapter].book else elsewhere).extend(self._units[id_])
        return same_book, elsewhere

    def _distractors(self, chapter: str, nearby: Sequence[str], generator: random.Random) -> list[Statement]:
        same_book, elsewhere = self._foreign(chapter)
        pool = list(dict.fromkeys(same_book if len(same_book) >= 2 else same_book + elsewhere))
        generator.shuffle(pool)
        taken = [set(content_stems(sentence)) for sentence in nearby]
        found = []
        for expected in (True, False):
            unit = next((unit for unit in pool if _shared(unit, taken) <= _MOST_SHARED_WORDS), None)
            unit = unit or min(pool, key=lambda unit: _shared(unit, taken), default="")
            if _shared(unit, taken) == 1:
                raise InputError(
                    f"{self.source}: no other chapter has distractors for {chapter!r}; "
                    "add chapters, or pass --no-distractors"
                )
            found.append(Statement(text=unit, expected=expected))
            taken.append(set(content_stems(unit)))
        return found


def _contexts(chapter: Row) -> dict[str, str]:
    """For each statement whose subject is named only before it, the reference's words from there on."""
    contexts = {}
    for summary, split in product(chapter.summaries, (split_units, split_sentences)):
        before: list[str] = []
        for statement in split(summary.text):
            if not needs_context(statement):
                before = []
            elif before:
                contexts[statement] = " ".join(before)
            before.append(statement)
    return contexts


def _shared(unit: str, sentences: list[set[str]]) -> float:
    """The largest share of the unit's words that one of the sentences holds."""
    words = set(content_stems(unit))
    return max(len(words & sentence) for sentence in sentences) / len(words) if words else 1.0
