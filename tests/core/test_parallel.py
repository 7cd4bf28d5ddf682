"""Worker processes give their results in order, and no death of one hangs the run."""

import multiprocessing
import os
import resource
import signal
import sys
import time
from functools import partial
from itertools import count

import pytest

import doxydb
from doxydb.core.parallel import map_in_processes
from tests.support.commands import process, refusal


def kill_self(number=signal.SIGKILL):
    os.kill(os.getpid(), number)


def exhaust_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**33, 2**33))
    return bytearray(2**34)


def die_while_replying():
    write = multiprocessing.connection.Connection._send
    multiprocessing.connection.Connection._send = lambda pipe, data: (
        write(pipe, data[: len(data) // 2]),
        kill_self(),
    )


def fail_at_100(failure, number):
    return failure() if number == 100 else number


DEATHS = {
    "killed": (kill_self, "was killed by signal 9"),
    "terminated": (partial(kill_self, signal.SIGTERM), "was killed by signal 15"),
    "out of memory": (exhaust_memory, "ran out of memory"),
    "killed in its reply": (die_while_replying, "was killed by signal 9"),
    "exited": (partial(os._exit, 3), "ended with status 3"),
}


@pytest.mark.parametrize("processes", [1, 3])
def test_results_keep_their_order(processes):
    """Items and replies may be larger than a pipe holds."""
    items = [str(number) * 10_000 for number in range(300)]
    assert list(map_in_processes(str.encode, items, processes)) == list(map(str.encode, items))


@pytest.mark.parametrize(("death", "cause"), DEATHS.values(), ids=DEATHS)
def test_a_death_ends_the_run_with_its_cause(death, cause, capfd):
    """The other workers are stopped, and nothing else is printed."""
    with pytest.raises(doxydb.DoxydbError, match=f"^a worker process {cause}[^\n]*; try again"):
        list(map_in_processes(partial(fail_at_100, death), count(), 2))
    assert multiprocessing.active_children() == []
    assert capfd.readouterr() == ("", "")


def test_an_exception_reaches_the_caller_with_its_traceback():
    """A fault in the work is not mistaken for a death."""
    with pytest.raises(ValueError, match="in fail_at_100"):
        list(map_in_processes(partial(fail_at_100, partial(int, "x")), range(200), 2))


def test_a_consumer_that_stops_early_waits_for_no_worker():
    """This is what makes Ctrl-C prompt."""
    results = map_in_processes(time.sleep, [0] * 32 + [600] * 200, 2)
    next(results)
    results.close()
    assert multiprocessing.active_children() == []


def test_workers_do_not_outlive_a_killed_parent():
    """They hold its output open, so the output ends only when they have ended."""
    script = """
import time
from doxydb.core.parallel import map_in_processes
for _ in map_in_processes(time.sleep, [0] * 32 + [600] * 200, 2):
    print(flush=True)
"""
    with process(sys.executable, "-c", script) as parent:
        parent.stdout.readline()
        parent.kill()
        assert parent.communicate(timeout=30)[1] == ""


def test_the_main_process_runs_out_of_memory_in_one_line(db, html, monkeypatch):
    """No traceback is shown, and no database is left."""
    monkeypatch.setattr("doxydb.store.write.analyze", lambda db: bytearray(2**62))
    assert "out of memory" in refusal("convert", db, html)
    assert list(db.parent.iterdir()) == [html]
