import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from corefsieve.corpus import cluster
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Record
from corefsieve.corpus.runner import Job
from corefsieve.errors import CorefsieveError, SettingError
from tests.corpus.stand_ins import (
    Obedient,
    id_line,
    id_lines,
    process_and_loads,
    wait_for,
    write_records,
)

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


def local_cluster(workers):
    # The scheduler's HTTP port opens even with the dashboard off, so it too is tied to loopback.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
    )


@pytest.fixture(scope="module")
def scheduler():
    with local_cluster(2) as running:
        yield running.scheduler_address


def test_each_worker_loads_the_resolver_once(scheduler, tmp_path):
    inputs = Inputs([write_records(tmp_path / "a.jsonl", 80)])
    workers = set(Job(Obedient(), process_and_loads, scheduler=scheduler).run(inputs))

    assert {loads for _, loads in workers} == {1}
    assert os.getpid() not in dict(workers)


def test_killed_worker_loses_nothing(scheduler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flag, output = tmp_path / "flag", tmp_path / "out"
    path = write_records(tmp_path / "a.jsonl", 80, at_30=f"wait {flag}", at_50="refuse")
    job = Job(Obedient(), id_line, scheduler=scheduler)
    with ThreadPoolExecutor(1) as background:
        writing = background.submit(job.write, Inputs([f"file://{path}"]), f"file://{output}")
        wait_for(flag.exists)
        os.kill(int(flag.read_text()), signal.SIGKILL)

        assert writing.result(120).failed == 1
    assert output.read_text() == id_lines(80, without={50})


def test_command_gives_the_same_bytes_as_without_a_cluster(scheduler, cli):
    arguments = ["resolve", "--text", "Ada lost her keys.", "--format", "json"]
    there = cli(*arguments, "--scheduler", scheduler)

    assert there[:2] == cli(*arguments)[:2]
    assert '"her"' in there.out


def test_scheduler_without_workers_does_not_hang_the_job(monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKERS_SECONDS", 0.1)
    with local_cluster(0) as empty, pytest.raises(CorefsieveError, match="has had no worker"):
        list(Job(Obedient(), id_line, scheduler=empty.scheduler_address).run([Record(0, "")]))


def test_scheduler_that_goes_away_stops_the_job():
    def records():
        yield Record(0, " " * 30_000)
        closing.close()
        yield Record(1, "")

    with local_cluster(0) as closing, pytest.raises(CorefsieveError, match="lost the scheduler"):
        list(Job(Obedient(), id_line, scheduler=closing.scheduler_address).run(records()))


def test_address_that_is_no_address():
    with pytest.raises(SettingError, match="cannot reach a Dask scheduler"):
        list(Job(Obedient(), id_line, scheduler="nonsense://").run([]))
