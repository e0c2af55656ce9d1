"""A study and its key: which system and chapter stand behind each task, and which statements are checks."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from chapsum.errors import InputError
from chapsum.io import formats
from chapsum.io.rows import describe

KEY_FILE = "key.json"

Kind = Literal["pyramid", "alignment"]


class Statement(BaseModel):
    """A content unit, or a distractor, whose right answer is `expected`.

    If its subject is named only before it, `context` holds the reference's words from there on.
    """

    text: str
    expected: bool | None = None
    context: str | None = None


class Task(BaseModel):
    """One summary and its statements. Judges see `id`, `passages` and the statements' words, nothing else."""

    id: str
    passages: list[str]
    statements: list[Statement]
    system: str
    chapter: str
    words: int
    extract_sentences: int
    reference_units: int


class Study(BaseModel):
    """All that `pyramid score` needs besides the answers."""

    format: int = formats.STUDY.version
    kind: Kind
    tasks: list[Task]

    @classmethod
    def load(cls, path: Path) -> "Study":
        """Read the key of a study, given its folder or the file itself."""
        path = path / KEY_FILE if path.is_dir() else path
        try:
            return cls.model_validate(formats.STUDY.read(path))
        except ValidationError as error:
            raise InputError(f"{path}: not the key of a study: {describe(error)}") from None
