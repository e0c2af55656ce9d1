"""What every source hands to the builder."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from chapsum.errors import InputError
from chapsum.io.rows import Record, Row, describe

SPLITS = ("train", "validation", "test")
# The Hub's ids of licences that allow redistribution.
OPEN_LICENCE = r"^(cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-[234]\.[05]|mit|apache-2\.0|odc-by|odbl|pddl|unlicense)$"
_STUDY_GUIDES = re.compile(
    "barrons|bookwolf|cliffs?notes|gradesaver|litcharts|monkeynotes|novelguide|pinkmonkey|shmoop|sparknotes"
    "|thebestnotes"
)


class Chapter(Row):
    """A row of a source. A Gutenberg number identifies its book under any title."""

    model_config = ConfigDict(extra="ignore")

    gutenberg_id: int | None = Field(default=None, ge=0, lt=2**31)
    target_words: int | None = Field(default=None, gt=0, lt=2**31)

    @model_validator(mode="after")
    def _check_labelled(self) -> Self:
        if not self.summaries and self.events is None:
            raise ValueError('has no "summaries" and no "events"; name a column with --summary-column')
        return self


def checked(kind: type[Record], fields: Any, place: str) -> Record:
    """Fields as a record of that kind, or an error that names their place."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"{place}: {describe(error)}") from None


@dataclass(frozen=True)
class Entry:
    """A chapter, the file and line that it came from, and its split if the source has splits."""

    chapter: Chapter
    place: str
    split: str | None


class Terms(BaseModel):
    """Whose work a corpus is. `licence` is the summaries'; without one they count as copyrighted."""

    name: str = "Chapter summaries"
    licence: str | None = Field(default=None, pattern=OPEN_LICENCE)
    credit: str | None = None


@dataclass(frozen=True)
class Corpus:
    """A source, opened. Its entries can be read once. Official splits hold even if they share a book."""

    source: str
    terms: Terms
    entries: Iterable[Entry]
    has_official_splits: bool = False

    def terms_for(self, sources: Iterable[str], urls: Iterable[str | None]) -> Terms:
        """The corpus's terms, which cannot license what a study guide wrote."""
        if self.terms.licence:
            for name in filter(None, {*sources, *urls}):
                if guide := _STUDY_GUIDES.search(re.sub(r"[\s'’_-]", "", name.lower())):
                    raise InputError(
                        f"{self.source}: has summaries from {guide[0]}, which are under copyright "
                        f"and cannot be given the licence {self.terms.licence}"
                    )
        return self.terms
