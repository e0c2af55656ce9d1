import pytest

from chapsum.errors import InputError
from chapsum.io.formats import Format

NOTE = Format("note", migrations=(lambda old: {"words": old["text"]}, lambda old: old | {"lines": 1}))


@pytest.mark.parametrize(
    "stored",
    [{"format": 1, "text": "a"}, {"format": 2, "words": "a"}, {"format": 3, "words": "a", "lines": 1}],
)
def test_every_earlier_version_is_migrated(stored):
    assert NOTE.upgrade(stored, "a.json") == {"format": 3, "words": "a", "lines": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 4}', "needs a newer chapsum"),
        ('{"format": 0}', "not a note"),
        ('{"format": true}', "not a note"),
        ('{"format": "1"}', "not a note"),
        ("{}", "not a note"),
        ("[]", "not a note"),
        ('{"format": ', "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
    ],
)
def test_another_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(InputError, match=f"a.json: .*{cause}"):
        NOTE.read(tmp_path / "a.json")
