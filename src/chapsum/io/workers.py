"""Spreading a stream of chapters over this machine's cores."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from chapsum.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
_ITEMS_PER_TASK = 16
_FEWEST_TASKS = 3  # Less work is done before processes have started.


def map_on_cores(
    work: Callable[[Item], Result], items: Iterable[Item], most: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order, from one process a core, but at most `most`."""
    faults: list[InputError] = []
    tasks = _tasks(items, faults)
    first = list(islice(tasks, _FEWEST_TASKS))
    jobs = min(most, cpu_count()) if len(first) == _FEWEST_TASKS else 1
    # A reader may stop early, as `head` does.
    warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning, "joblib")
    parallel = Parallel(jobs, return_as="generator", batch_size=1)
    waiting: deque[list[Item]] = deque()

    def send(task: list[Item]) -> object:
        waiting.append(task)
        return delayed(_map)(work, task)

    for results in parallel(map(send, chain(first, tasks))):
        yield from zip(waiting.popleft(), results, strict=True)
    if faults:
        raise faults[0]


def _tasks(items: Iterable[Item], faults: list[InputError]) -> Iterator[list[Item]]:
    """A bad item ends the tasks, and is reported once the processes have finished those before it."""
    task: list[Item] = []
    try:
        for item in items:
            task.append(item)
            if len(task) == _ITEMS_PER_TASK:
                yield task
                task = []
    except InputError as fault:
        faults.append(fault)
    if task:
        yield task


def _map(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(work, items))
