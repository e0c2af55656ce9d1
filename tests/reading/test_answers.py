import shutil

import pytest

from chapsum import InputWarning


@pytest.mark.parametrize("command", ["recap", "who"])
def test_a_second_answer_is_the_same_and_reads_no_book(run, book, monkeypatch, command):
    arguments = (command, book, "--through", "ordered him out of the house and called him a traitor")
    with pytest.warns(InputWarning, match="nearest words"):
        first = run(*arguments)
    monkeypatch.setattr(f"chapsum.cli.{command}.read_book", None)
    with pytest.warns(InputWarning, match="nearest words"):
        assert run(*arguments) == first


@pytest.mark.parametrize("command", ["recap", "who"])
def test_a_changed_file_gets_a_new_answer(run, book, tmp_path, command):
    copy = shutil.copy(book, tmp_path / "book.txt")
    before = run(command, copy, "--through", 2).out
    copy.write_text(copy.read_text().replace("Hester", "Bertha"))
    after = run(command, copy, "--through", 2).out
    assert ("Bertha" in before, "Hester" in after) == (False, False)


@pytest.mark.parametrize("command", ["recap", "who", "summarize"])
def test_a_damaged_cache_changes_no_result(run, book, tmp_path, monkeypatch, command):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    arguments = (command, book, *(("--through", 3) if command != "summarize" else ()))
    first, files = run(*arguments), list(tmp_path.rglob("*.json"))
    for file in files:
        file.write_bytes(file.read_bytes()[:20])
    assert files
    assert run(*arguments) == first


@pytest.mark.parametrize("command", [("summarize",), ("recap", "--through", 2), ("who", "--through", 2)])
@pytest.mark.parametrize(("name", "start"), [("a.HTML", "<!doctype"), ("a.md", "# the"), ("a.jsonl", '{"')])
def test_the_outputs_name_chooses_the_format_unless_one_is_given(run, book, tmp_path, command, name, start):
    run(*command, book, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().lower().startswith(start)
    run(*command, book, "-o", tmp_path / name, "--format", "text")
    assert (tmp_path / name).read_text() == run(*command, book).out


def test_a_name_that_promises_another_format_is_refused(run, book, tmp_path):
    status, _, err = run("recap", book, "--through", 2, "-o", tmp_path / "recap.epub")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "chapsum companion" in err
