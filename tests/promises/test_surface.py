"""Programs written against the release keep working. Anything may be added, as long as it is optional."""

import dataclasses
import subprocess
import sys
from functools import reduce
from importlib import import_module
from importlib.util import find_spec

import pytest
from promises.surface import JSON_COMMANDS, commands, fields_in, parameters

import chapsum
from chapsum.moved import MOVED


def test_every_command_takes_what_it_took_and_demands_no_more(promised):
    today = commands()
    for name, then in promised["commands"].items():
        assert set(then["accepts"]) <= set(today[name]["accepts"]), name
        assert set(today[name]["requires"]) <= set(then["requires"]), name


@pytest.mark.parametrize("line", JSON_COMMANDS)
def test_json_output_keeps_its_fields(promised, samples, run, line):
    result = run(*line.split(), "--format", "jsonl")
    assert set(promised["json"][line]) <= fields_in(result.rows), result.err


def test_the_package_exports_what_it_did(promised):
    names = {name.removeprefix("chapsum:") for name in promised["python"] if "." not in name}
    assert names <= set(chapsum.__all__)


def test_every_documented_call_still_fits(promised):
    for name, then in promised["python"].items():
        module, path = name.split(":")
        *owners, member = path.split(".")
        owner = reduce(getattr, owners, import_module(module))
        if then is None:
            assert hasattr(owner, member) or member in {field.name for field in dataclasses.fields(owner)}
        else:
            assert breaks(then, parameters(getattr(owner, member))) == [], name


def breaks(then, today):
    """The parameters that make an old call fail."""
    old, new = ({each.strip("*="): each for each in listed} for listed in (then, today))
    by_position = [name for name, each in old.items() if not each.startswith("*")]
    moved = [name for name, now in zip(by_position, new, strict=False) if name != now or new[now][0] == "*"]
    required = [name for name, each in new.items() if each[-1] != "=" and old.get(name, "=")[-1] == "="]
    return sorted({*(old.keys() - new.keys()), *moved, *required})


@pytest.mark.parametrize(
    ("today", "broken"),
    [
        (["text", "words=", "more=", "*also="], []),
        (["text=", "words="], []),
        (["text", "more=", "words="], ["words"]),
        (["text", "*words="], ["words"]),
        (["text", "words"], ["words"]),
        (["text", "words=", "*more"], ["more"]),
        (["text"], ["words"]),
    ],
)
def test_only_optional_additions_pass(today, broken):
    assert breaks(["text", "words="], today) == broken


def test_every_old_module_name_leads_to_a_module():
    assert [old for old, new in MOVED.items() if not find_spec(f"chapsum.{new}")] == []
    assert import_module("chapsum.rows") is import_module("chapsum.io.rows")


def test_a_moved_module_still_runs_by_its_old_name():
    assert subprocess.run([sys.executable, "-m", "chapsum.files"]).returncode == 0
