"""What `chapsum pyramid auto` reads."""

from pydantic import BaseModel, Field

from chapsum.io.rows import Text


class Unjudged(BaseModel):
    """A summary, and the content units to look for in it."""

    id: str | int | None = None
    summary: str
    units: list[Text] = Field(min_length=1)
