"""The one pool of worker processes, which spreads a stream of chapters over this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from chapsum.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
_FEWEST_TASKS = 3  # Less work is done before processes have started.
_TASKS_AHEAD = 4  # For each process, so that a slow task does not leave the others idle.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}

_assignment: tuple[Callable[[Any], Any], Connection] | None = None


def map_on_cores(
    work: Callable[[Item], Result], items: Iterable[Item], most: int, items_per_task: int = 16
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order, from one process a core, but at most `most`.

    A process gets `work` once, by a fork where that is safe and else pickled. Threads do not survive a fork,
    so `work` opens what needs them, such as an ONNX session, when it is first called.
    """
    faults: list[InputError] = []
    tasks = _tasks(items, items_per_task, faults)
    first = list(islice(tasks, _FEWEST_TASKS))
    jobs = min(most, _cores()) if len(first) == _FEWEST_TASKS and not in_worker() else 1
    if jobs > 1:
        yield from _map_in_pool(work, chain(first, tasks), jobs)
    else:
        yield from ((item, work(item)) for task in chain(first, tasks) for item in task)
    if faults:
        raise faults[0]


def in_worker() -> bool:
    """Whether this process is one of the pool's, and so should keep to one thread."""
    return _assignment is not None


def _cores() -> int:
    from joblib import cpu_count  # It knows a container's quota.

    return cpu_count()


def _tasks(items: Iterable[Item], size: int, faults: list[InputError]) -> Iterator[list[Item]]:
    """A bad item ends the tasks, and is reported once the processes have finished those before it."""
    task: list[Item] = []
    try:
        for item in items:
            task.append(item)
            if len(task) == size:
                yield task
                task = []
    except InputError as fault:
        faults.append(fault)
    if task:
        yield task


def _map_in_pool(
    work: Callable[[Item], Result], tasks: Iterator[list[Item]], jobs: int
) -> Iterator[tuple[Item, Result]]:
    waiting: deque[tuple[list[Item], Future[list[Result]]]] = deque()
    with _pool(work, jobs) as pool:
        while True:
            for task in islice(tasks, jobs * _TASKS_AHEAD - len(waiting)):
                waiting.append((task, pool.submit(_run, task)))
            if not waiting:
                return
            task, results = waiting.popleft()
            yield from zip(task, results.result(), strict=True)


@contextmanager
def _pool(work: Callable[[Any], Any], jobs: int) -> Iterator[Executor]:
    # Nothing is sent through the first pipe: it closes when this process ends, in whatever way.
    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    stop_signal, stop_sender = multiprocessing.Pipe(duplex=False)
    pool: Executor
    if _can_fork():
        forking = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(jobs, forking, _start, (work, stop_signal, lifeline, held_end))
    else:
        from joblib import wrap_non_picklable_objects
        from joblib.externals import loky

        arguments = (wrap_non_picklable_objects(work), stop_signal, lifeline)
        pool = loky.ProcessPoolExecutor(jobs, initializer=_start, initargs=arguments, env=_ONE_THREAD)
    with lifeline, held_end, stop_signal, stop_sender, pool:
        try:
            yield pool
        finally:
            stop_sender.send(True)


def _can_fork() -> bool:
    """A fork starts at once, but is unsafe beside torch's threads, in a server, and off Linux."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    return sys.platform == "linux" and on_main_thread and "torch" not in sys.modules


def _start(
    work: Callable[[Any], Any],
    stop_signal: Connection,
    lifeline: Connection,
    held_end: Connection | None = None,
) -> None:
    from threadpoolctl import threadpool_limits

    global _assignment
    _assignment = (work, stop_signal)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and stops the workers.
    if held_end is not None:
        held_end.close()
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    os.environ.update(_ONE_THREAD)
    threadpool_limits(1)


def _end_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _run(task: list[Any]) -> list[Any]:
    assert _assignment is not None
    work, stop_signal = _assignment
    return [work(item) for item in task if not stop_signal.poll()]
