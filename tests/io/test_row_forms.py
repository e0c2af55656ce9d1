import gzip
import json

import datasets
import pandas as pd
import pytest
from hub_stub import Repo, serve_hub

from chapsum.errors import InputError
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import SummarizedRow, read_rows
from chapsum.text.events import KeyEvent
from chapsum.text.spans import Span

TEXT = 'Ada waited; "Café, NA!"\n\nThe ferry left.'
EVENT = {"text": "The ferry leaves.", "weight": 2, "places": [[[25, 40]]]}
ROWS = [
    {
        "id": "007",
        "text": TEXT,
        "book": "NA",
        "target_words": 5,
        "summaries": [{"source": "a", "text": "[She] waits."}, {"source": "b", "text": "It leaves."}],
        "events": [EVENT],
    },
    {"id": "8", "text": "Tea.", "book": None, "target_words": None, "summaries": [], "events": None},
]


def read(*source, **options):
    return [row.model_dump() for row in read_rows(RowSource(*source, **options))]


@pytest.fixture
def expected(write_rows):
    return read(write_rows("clean.jsonl", ROWS))


def test_events_are_read_as_key_events(write_rows):
    labelled, unlabelled = read_rows(write_rows("rows.jsonl", ROWS))
    assert labelled.events == [KeyEvent("The ferry leaves.", 2, ((Span(25, 40),),))]
    assert labelled.events[0].places[0][0].of(labelled.text) == "The ferry left."
    assert json.loads(labelled.model_dump_json())["events"] == [EVENT]
    assert unlabelled.events is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weight": 4}, "weight 4"),
        ({"weight": None}, "weight"),
        ({"places": [[[25, 41]]]}, r"\[25, 41\] is no span"),
        ({"places": [[[-1, 4]]]}, "is no span"),
        ({"places": [[[9, 9]]]}, "is no span"),
        ({"places": [[]]}, "no sentence"),
        ({"places": [[25, 40]]}, "places"),
    ],
)
def test_a_bad_event_is_refused(write_rows, change, message):
    with pytest.raises(InputError, match=f'line 1: "events.0.*{message}'):
        read(write_rows("rows.jsonl", [{"text": TEXT, "events": [EVENT | change]}]))


def test_rows_without_ids_are_numbered(tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "A."}\n\n{"id": null, "text": "A."}\n')
    assert [row["id"] for row in read(tmp_path / "rows.jsonl")] == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(tmp_path, expected, encoding, delimiter):
    table = pd.DataFrame(ROWS).rename(columns=str.title).to_csv(index=False, sep=delimiter)
    (tmp_path / "rows.CSV").write_bytes(f"{table}{delimiter * 5}\n".replace("\n", "\r\n").encode(encoding))
    assert read(tmp_path / "rows.CSV") == expected


def test_csv_with_a_title_and_a_repeated_header(tmp_path):
    (tmp_path / "rows.csv").write_text(
        "Stories, 2020\n\nText;Target Words\nA, b.;3\nText;Target Words\nC.;0\n"
    )
    rows = read_rows(tmp_path / "rows.csv")
    assert next(rows).model_dump(exclude_defaults=True) == {"id": 1, "text": "A, b.", "target_words": 3}
    with pytest.raises(InputError, match='line 6: "target_words"'):
        next(rows)


def test_gzipped_csv_with_lists_as_json(tmp_path, expected):
    lists = [row | {name: json.dumps(row[name] or []) for name in ("summaries", "events")} for row in ROWS]
    (tmp_path / "rows.csv.gz").write_bytes(gzip.compress(pd.DataFrame(lists).to_csv(index=False).encode()))
    assert read(tmp_path / "rows.csv.gz") == [expected[0], expected[1] | {"events": []}]


def test_parquet_and_folders(tmp_path, expected):
    rows = datasets.Dataset.from_list(ROWS)
    rows.to_parquet(tmp_path / "json" / "test.parquet")
    rows.select([1]).to_parquet(tmp_path / "json" / "train.parquet")
    datasets.DatasetDict({"test": rows}).save_to_disk(tmp_path / "saved")
    assert read(tmp_path / "json" / "test.parquet") == expected
    assert read(tmp_path / "json", "test") == read(tmp_path / "saved") == expected
    with pytest.raises(InputError, match="several splits; choose one with --split: train, test"):
        read(tmp_path / "json")
    with pytest.raises(InputError, match='no split "dev"'):
        read(tmp_path / "json", "dev")
    with pytest.raises(InputError, match="--config: default"):
        read(tmp_path / "json", "test", "pairs")


def test_a_hub_data_set(tmp_path, expected):
    datasets.Dataset.from_list(ROWS).to_parquet(tmp_path / "rows")
    with serve_hub(tmp_path) as hub:
        hub.repos["dataset", "me/rows"] = Repo(files={"test.parquet": (tmp_path / "rows").read_bytes()})
        assert read("me/rows", "test") == expected
        with pytest.raises(InputError, match="me/other: no such file or folder, and the Hub"):
            read("me/other", "test")
        hub.received.clear()
        with pytest.raises(InputError, match="needs --split"):
            read("me/rows")
        assert not hub.received


def test_other_columns(write_rows):
    path = write_rows("rows.jsonl", [{"text": 3, "story": "A.", "plot": ["One.", " ", None, "Two."]}])
    [row] = read_rows(RowSource(path, text_column="story", summary_column="plot"))
    assert (row.text, [summary.text for summary in row.summaries]) == ("A.", ["One.", "Two."])
    with pytest.raises(InputError, match=r'"gist".*--summary-column: text, story, plot'):
        read(path, text_column="story", summary_column="gist")


def test_adjacent_pairs_are_one_chapter(write_rows):
    pairs = [(1, "a", "One."), (1, "b", None), (1, "c", "Three."), (2, "a", "Four.")]
    path = write_rows(
        "pairs.jsonl", [{"id": i, "text": "A.", "source": s, "summary": t} for i, s, t in pairs]
    )
    assert [
        (row.id, [(summary.source, summary.text) for summary in row.summaries])
        for row in read_rows(path, SummarizedRow)
    ] == [(1, [("a", "One."), ("c", "Three.")]), (2, [("a", "Four.")])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("rows.csv", "id,text\n", "no rows"),
        ("rows.csv", "id,story\n1,A.", 'line 2: "text": field required; .*: id, story'),
        ("rows.csv", "text,text\nA.,B.", "two columns"),
        ("rows.csv", 'id,text\n1,"A.\nB."\n2,Tea, then.', "line 4: has more cells"),
        ("rows.csv", 'id,text\n1,"A.', "line 2: not valid CSV"),
        ("rows.csv", "text,events\nA.,\"[{'weight': array(1)}]\"", "not JSON"),
        ("rows.parquet", "PAR1 cut short", "not a readable Parquet file"),
        ("rows.jsonl", "[1]", "line 1: Input should be an object"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)
