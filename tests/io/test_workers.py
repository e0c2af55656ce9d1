import os
import signal
import subprocess
import sys

import pytest

from chapsum.errors import InputError
from chapsum.io import workers

# Prints the id of the worker that did each item, for as long as it is left to.
ENDLESS = """
import itertools, os, signal, sys, time
from chapsum.io import workers
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
workers._cores, workers._can_fork = lambda: 2, lambda: sys.argv[1] == "fork"
try:
    for _, worker in workers.map_on_cores(lambda _: time.sleep(0.01) or os.getpid(), itertools.count(), 2, 2):
        print(worker, flush=True)
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(params=["fork", "spawn"])
def start(request, monkeypatch):
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_can_fork", lambda: request.param == "fork")
    return request.param


def test_results_come_in_order_and_a_bad_item_after_them(start):
    def items():
        yield from range(50)
        raise InputError("item 51")

    offset, done = 100, []
    with pytest.raises(InputError, match="item 51"):
        done.extend(workers.map_on_cores(lambda n: (n + offset, workers.in_worker()), items(), 2, 4))
    assert done == [(n, (n + 100, True)) for n in range(50)]


def test_little_work_starts_no_process(start):
    assert {pid for _, pid in workers.map_on_cores(lambda _: os.getpid(), range(32), 2)} == {os.getpid()}


@pytest.mark.parametrize("ending", ["kill", "ctrl-c"])
def test_no_worker_outlives_its_parent(start, ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS, start], start_new_session=True, **pipes) as parent:
        pids = set()
        while len(pids) < 2:
            pids.add(int(parent.stdout.readline()))
        if ending == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The workers share these pipes, which therefore end only once every worker has.
        try:
            _, errors = parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert "Traceback" not in errors
