import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job
from corefsieve.corpus.workers import WorkerDiedError
from corefsieve.errors import ModelError
from tests.corpus.stand_ins import (
    Obedient,
    id_line,
    id_lines,
    is_running,
    process_and_loads,
    wait_for,
    write_records,
)


def run(path, jobs):
    outcomes = list(Job(Obedient(), id_line, jobs).run(Inputs([path])))
    failures = [o.message.removeprefix(f"{path}, ") for o in outcomes if isinstance(o, Failure)]
    return "".join(o for o in outcomes if isinstance(o, str)), failures


@pytest.mark.parametrize("jobs", [1, 3])
def test_failed_record_costs_only_itself(tmp_path, jobs):
    path = write_records(tmp_path / "a.jsonl", 40, at_5="refuse", at_6="crash")

    assert run(path, jobs) == (
        id_lines(40, without={5, 6}),
        ["line 6: too long", "line 7: internal error: KeyError('oops')"],
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_missing_model_stops_the_job(tmp_path, jobs):
    path = write_records(tmp_path / "a.jsonl", 9, at_5=f"stop-once {tmp_path}/flag")

    with pytest.raises(ModelError, match="no model"):
        run(path, jobs)


@pytest.mark.parametrize("jobs", [1, 2])
def test_endless_input_is_read_lazily(jobs):
    records = (Record(n, "fine") for n in count())

    assert "".join(islice(Job(Obedient(), id_line, jobs).run(records), 500)) == id_lines(500)


def test_each_worker_loads_once_and_ends_with_the_job(tmp_path):
    inputs = Inputs([write_records(tmp_path / "a.jsonl", 40)])
    workers = set(Job(Obedient(), process_and_loads, 2).run(inputs))

    assert [loads for _, loads in workers] == [1, 1]
    assert not any(is_running(pid) for pid, _ in workers)


def test_killed_worker_loses_nothing(tmp_path):
    flag = tmp_path / "flag"
    path = write_records(tmp_path / "a.jsonl", 40, at_9=f"wait {flag}")
    with ThreadPoolExecutor(1) as background:
        job = background.submit(run, path, 2)
        wait_for(flag.exists)
        os.kill(int(flag.read_text()), signal.SIGKILL)

        assert job.result(120) == (id_lines(40), [])


def test_record_that_kills_every_worker_fails_alone(tmp_path):
    done, (failure,) = run(write_records(tmp_path / "a.jsonl", 12, at_5="die"), 2)

    assert done == id_lines(12, without={5})
    assert failure.startswith("line 6: each worker that took this document died")


@pytest.mark.slow
def test_workers_that_always_die_stop_the_job():
    with pytest.raises(WorkerDiedError, match="keep dying"):
        list(Job(Obedient(), id_line, 2).run([Record(n, "die") for n in range(100)]))
