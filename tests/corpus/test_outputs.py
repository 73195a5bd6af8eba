import gzip
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from corefsieve.corpus import outputs
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.runner import Job, Summary
from corefsieve.errors import CorefsieveError, InputError, ModelError, SettingError
from tests.corpus.stand_ins import (
    Obedient,
    id_line,
    id_lines,
    is_running,
    wait_for,
    write_records,
)

HERE = Path(__file__).parent
WHOLE = "id\n" + id_lines(40)
SCRIPT = """
import resource, sys
from corefsieve.corpus import outputs
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.runner import Job
from tests.corpus.stand_ins import Obedient, id_line
outputs._CHECKPOINT_SECONDS = 0
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
Job(Obedient(), id_line, 2).write(Inputs(["a.jsonl"]), "out", header="id\\n")
"""


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(outputs, "_CHECKPOINT_SECONDS", 0)


def write(output="out", resolver=None, names=("a.jsonl",), **settings):
    job = Job(resolver or Obedient(), id_line)
    return job.write(Inputs(names), output, header="id\n", **settings)


def stop_half_way(output="out", **orders):
    write_records(Path("a.jsonl"), 40, at_21="stop-once flag", **orders)
    with pytest.raises(ModelError):
        write(output)


def start_script(largest_file):
    environment = os.environ | {"PYTHONPATH": str(HERE.parents[1]), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", SCRIPT, str(largest_file)]
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)


def test_finished_job_leaves_only_its_output():
    write_records(Path("a.jsonl"), 40)

    assert write() == Summary(40, 0)
    assert Path("out").read_text() == WHOLE
    assert sorted(os.listdir()) == ["a.jsonl", "out"]


def test_stopped_job_keeps_the_old_output_and_resumes_where_it_was():
    Path("out").write_text("old")
    stop_half_way(at_2="refuse")
    assert Path("out").read_text() == "old"
    with open("out.partial", "a") as draft:
        draft.write("20\n2")  # written after the last checkpoint
    progress, reports = [], []

    summary = write(resume=True, progress=progress.append, report=reports.append)

    assert Path("out").read_text() == "id\n" + id_lines(40, without={2})
    assert (summary, progress[0]) == (Summary(40, 1), 24)
    assert reports == ["1 of the 20 records done earlier had failed"]


def test_resuming_a_finished_job_does_nothing():
    write_records(Path("a.jsonl"), 40)
    write(resume=True)
    progress = []

    assert write(resume=True, progress=progress.append) == Summary(40, 0)
    assert (Path("out").read_text(), progress) == (WHOLE, [])
    assert sorted(os.listdir()) == ["a.jsonl", "out", "out.resume"]


def test_finished_job_whose_output_is_gone_starts_again():
    write_records(Path("a.jsonl"), 40)
    write(resume=True)
    os.remove("out")
    write(resume=True)

    assert Path("out").read_text() == WHOLE


def test_running_count_survives_a_resume():
    def number(text, count):
        return f"{count}\n", count + 1

    write_records(Path("a.jsonl"), 40, at_21="stop-once flag")
    with pytest.raises(ModelError):
        write(number=number)
    write(number=number, resume=True)

    assert Path("out").read_text() == WHOLE


def test_gzipped_output_resumes_to_the_same_bytes():
    stop_half_way("out.gz")
    write("out.gz", resume=True)
    write("whole.gz")

    assert gzip.decompress(Path("out.gz").read_bytes()).decode() == WHOLE
    assert Path("out.gz").read_bytes() == Path("whole.gz").read_bytes()


def test_url_output_resumes(tmp_path):
    memory = pytest.importorskip("fsspec").filesystem("memory")
    stop_half_way(f"memory://{tmp_path.name}/out")
    write(f"memory://{tmp_path.name}/out", resume=True)

    assert memory.cat(f"/{tmp_path.name}/out").decode() == WHOLE


def edit_input():
    Path("a.jsonl").write_text(Path("a.jsonl").read_text().replace('"id": 39', '"id": 93'))


REFUSALS = {
    "input of the same size": (edit_input, {}, "the input changed"),
    "scheme": (None, {"resolver": Obedient("other")}, "the scheme changed"),
    "setting": (None, {"settings": {"model": "large"}}, "the model changed"),
    "shortened draft": (lambda: Path("out.partial").write_text("id"), {}, "is shorter"),
    "damaged state": (lambda: Path("out.resume").write_text('{"version": 1}'), {}, "damaged"),
    "newer state": (lambda: Path("out.resume").write_text('{"version": 2}'), {}, "version 2"),
}


@pytest.mark.parametrize(("change", "settings", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_resume_is_refused_and_nothing_is_lost(change, settings, cause):
    stop_half_way()
    if change:
        change()
    before = {path: path.read_bytes() for path in Path().iterdir()}

    with pytest.raises(CorefsieveError, match=cause):
        write(resume=True, **settings)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_state_of_version_1_is_read(monkeypatch):
    monkeypatch.setattr("corefsieve.corpus.runner.__version__", "0.1.0")
    write_records(Path("a.jsonl"), 40, at_21="stop-once flag")
    Path("flag.seen").touch()
    Path("out.partial").write_text("ID\n" + id_lines(20))
    shutil.copy(HERE / "resume-version-1.json", "out.resume")
    write(resume=True)

    assert Path("out").read_text() == "ID\n" + id_lines(40)


def test_job_with_no_result_keeps_the_old_output():
    Path("out").write_text("old")

    assert write(names=["gone.txt"]) == Summary(1, 1)
    assert (os.listdir(), Path("out").read_text()) == (["out"], "old")


def test_output_is_never_input():
    write_records(Path("a.jsonl"), 40)
    for _ in range(2):
        write("out.txt", names=["."])

    assert Path("out.txt").read_text() == WHOLE
    with pytest.raises(SettingError, match="both an input and the output"):
        write("./a.jsonl")


def test_resume_needs_files():
    with pytest.raises(SettingError, match="needs --output"):
        write(None, resume=True)
    with pytest.raises(SettingError, match="pipe"):
        write(names=["-"], resume=True)


def test_killed_job_takes_its_workers_along_and_resumes():
    write_records(Path("a.jsonl"), 40, at_21="wait flag")
    state = Path("out.resume")
    with start_script(2**30) as job:
        try:
            wait_for(lambda: state.exists() and '"records": 20' in state.read_text())
            wait_for(Path("flag").exists)
            with pytest.raises(InputError, match="another job is writing"):
                write(resume=True)
        finally:
            job.send_signal(signal.SIGKILL)
    wait_for(lambda: not is_running(int(Path("flag").read_text())))

    assert not Path("out").exists()
    assert write(resume=True) == Summary(40, 0)
    assert Path("out").read_text() == WHOLE


def test_job_that_ran_out_of_room_resumes():
    write_records(Path("a.jsonl"), 400)
    with start_script(1001) as job:
        assert "out: cannot write: File too large" in job.stderr.read()
    assert Path("out.partial").stat().st_size == 1001
    progress = []
    write(resume=True, progress=progress.append)

    assert Path("out").read_text() == "id\n" + id_lines(400)
    assert progress[0] > 200
