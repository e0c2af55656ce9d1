"""What programs can rely on in the installed chapsum, as plain data."""

import inspect
from importlib import import_module
from typing import Literal, get_args, get_origin, get_type_hints

import typer

import chapsum
from chapsum.cli import app

# The modules that the first release's docs import, by the names that they had then.
DOCUMENTED = (
    "chapsum",
    "chapsum.books",
    "chapsum.dataset_builder.build",
    "chapsum.metrics",
    "chapsum.metrics.pyramid_auto",
    "chapsum.modeling.extractors",
    "chapsum.modeling.paragraph_map",
    "chapsum.modeling.paragraph_paths",
    "chapsum.text.constituents",
    "chapsum.text.segments",
    "chapsum.training.leaderboard",
    "chapsum.training.table4",
)
JSON_COMMANDS = (
    "chapters examples/the-ferry.txt",
    "summarize examples/the-ferry.txt",
    "recap examples/the-ferry.txt --through 2",
    "align examples/corpus/test.jsonl",
    "evaluate lead.jsonl --references examples/corpus/test.jsonl --no-meteor",
    "evaluate lead.jsonl --references examples/corpus/test.jsonl --no-meteor --per-chapter",
    "dataset stats samples/dataset",
    "pyramid score samples/study samples/answers.csv",
    "pyramid score samples/study samples/answers.csv --per-task",
)


def commands(command=None, path="chapsum"):
    """For each command, its arguments in order, its flags with their choices, and which are required."""
    command = command or typer.main.get_command(app)
    hints = get_type_hints(command.callback) if command.callback else {}
    arguments, flags, required = [], [], []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            name = f"argument {len(arguments) + 1}"
            arguments.append(name + "..." * (parameter.nargs == -1))
        else:
            name = parameter.opts[0]
            flags += [*parameter.opts, *parameter.secondary_opts]
            flags += [f"{name}={choice}" for choice in choices_in(hints.get(parameter.name))]
        required += [name] * parameter.required
    found = {path: {"accepts": arguments + flags, "requires": required}}
    for name, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{path} {name}")
    return found


def choices_in(hint):
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [choice for part in get_args(hint) for choice in choices_in(part)]


def fields_in(value, path=""):
    """The paths of all fields in a JSON value."""
    if isinstance(value, list):
        return {field for item in value for field in fields_in(item, path)}
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_in(item, f"{path}.{key}")} | {path}
    return {path}


def python_names():
    """Each public name as `module:name` or `module:name.member`, with its parameters if it can be called."""
    found = {}
    for path in DOCUMENTED:
        module = import_module(path)
        own = [
            name for name, value in vars(module).items() if getattr(value, "__module__", 0) == module.__name__
        ]
        for name in filter(is_public, getattr(module, "__all__", own)):
            value = getattr(module, name)
            found[f"{path}:{name}"] = parameters(value)
            for member in filter(is_public, vars(value) if inspect.isclass(value) else ()):
                found[f"{path}:{name}.{member}"] = parameters(getattr(value, member))
    return found | {"chapsum:__version__": parameters(chapsum.__version__)}


def is_public(name):
    return not name.startswith(("_", "model_"))


def parameters(value):
    """`name`, with `*` before it if it goes by keyword only, and `=` after it if it may be left out."""
    if not callable(value) or (inspect.isclass(value) and issubclass(value, BaseException)):
        return None
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(value).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
