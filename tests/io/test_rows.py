import gzip

import pytest

from chapsum.errors import InputError
from chapsum.io import tables
from chapsum.io.output import open_output, replace_folder
from chapsum.io.rows import Row, read_records

LINES = '{"id": 1, "text": "Café."}\n\n{"id": "b", "text": "Tea.", "target_words": 5}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_rows_as_users_save_them(tmp_path, encoding, line_end, pack):
    (tmp_path / "rows").write_bytes(pack(LINES.replace("\n", line_end).encode(encoding)))
    assert [(row.id, row.text) for row in read_records(tmp_path / "rows", Row)] == [
        (1, "Café."),
        ("b", "Tea."),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no rows"),
        (b'{"id": 1, "text": "A."}\n{"id": 2', "line 2: not a line of JSON"),
        (b'{"id": 1}', 'line 1: "text": field required'),
        (b'{"id": 1, "text": " "}', '"text": is empty'),
        (b'{"id": 1, "text": "A.", "target_words": 0}', '"target_words"'),
        (LINES.encode("cp1252"), "UTF-8"),
        (gzip.compress(LINES.encode(), mtime=0)[:-12], "cut short"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, message):
    (tmp_path / "rows.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=rf"rows\.jsonl.*{message}"):
        list(read_records(tmp_path / "rows.jsonl", Row))


def test_the_size_limit_holds_for_each_row(monkeypatch, write_rows):
    monkeypatch.setattr(tables, "SIZE_LIMIT", 40)
    path = write_rows("rows.jsonl", [{"id": 1, "text": "A."}] * 5 + [{"id": 1, "text": "A" * 40}])
    with pytest.raises(InputError, match="line 6: the row is over the limit"):
        list(read_records(path, Row))


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out"
    path.write_text("earlier")
    with pytest.raises(RuntimeError), open_output(path) as stream:
        stream.write("half")
        raise RuntimeError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_the_output_is_never_the_input(tmp_path):
    (tmp_path / "book").write_text("text")
    (tmp_path / "link").symlink_to("book")
    with pytest.raises(InputError, match="own input"), open_output(tmp_path / "link", [tmp_path / "book"]):
        pass


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="not written by this command"), replace_folder(tmp_path, "marker"):
        pass
