import pytest

from chapsum.people import People


@pytest.fixture
def read():
    """Reads chapters, each a text or a pair of a title and a text."""

    def read(*chapters):
        people = People()
        for chapter in chapters:
            title, text = ("", chapter) if isinstance(chapter, str) else chapter
            people.read(text, title)
        return people

    return read


@pytest.fixture
def noted(read):
    """The notes on some passages of the last chapter, as pairs of their words and their names."""

    def noted(kind, chapters, *passages):
        chapters = [chapters] if isinstance(chapters, str) else chapters
        text = chapters[-1] if isinstance(chapters[-1], str) else chapters[-1][1]
        spans = [(text.index(passage), text.index(passage) + len(passage)) for passage in passages or [text]]
        return [(note.span.of(text), note.name) for note in read(*chapters).notes(spans) if note.kind == kind]

    return noted
