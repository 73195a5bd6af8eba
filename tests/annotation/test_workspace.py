import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import InputError, Resolver, formats
from corefsieve.annotation import label_file
from corefsieve.annotation.answers import answer
from corefsieve.annotation.corrections import Corrections
from corefsieve.annotation.edits import Edit, applied
from corefsieve.annotation.workspace import StaleEditError, Workspace

TEXT = "Tom met Sam at the old mill. He waved. Ada, the mayor, lost her keys. She found them."
SAMPLE = Path(__file__).with_name("labels-version-1.json")


def at(phrase):
    return TEXT.index(phrase), TEXT.index(phrase) + len(phrase)


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    return Workspace(tmp_path, pytest.fail)


def do(workspace, action, *phrases, **fields):
    spans = dict(zip(("span", "other"), map(at, phrases), strict=False))
    revision = workspace.stored("a.txt").revision
    workspace.edit("a.txt", Edit(action=action, revision=revision, **spans, **fields))
    (saved,) = formats.read(workspace.labels)
    return [[TEXT[start:end] for start, end in spans] for spans in saved.cluster_ranges()]


def test_a_ban_lets_the_next_candidate_win(workspace):
    assert ["Sam", "He"] in do(workspace, "no", "He", "Tom")


def test_each_kind_of_edit_is_saved(workspace):
    assert ["Sam", "He"] in do(workspace, "move", "He", "Sam")
    assert ["old mill"] in do(workspace, "add", "old mill")
    assert ["the old mill"] in do(workspace, "resize", "old mill", "the old mill")
    assert ["Sam", "the old mill", "He"] in do(workspace, "merge", "the old mill", "He")
    assert ["the old mill", "He"] in do(workspace, "split", "the old mill")
    assert ["He"] in do(workspace, "detach", "He")
    assert not any("them" in entity for entity in do(workspace, "delete", "them"))
    do(workspace, "type", "She", type="official")
    assert '"type": "official"' in workspace.path("a.txt").read_text()
    assert (workspace.labels.parent / "a.txt").read_text() == TEXT


def test_undo_and_redo(workspace):
    moved = do(workspace, "move", "He", "Sam")

    assert ["Tom", "He"] in do(workspace, "undo")
    assert do(workspace, "redo") == moved


def test_a_second_program_neither_loses_nor_overwrites(workspace, tmp_path):
    other = Workspace(tmp_path, pytest.fail)
    do(workspace, "move", "He", "Sam")
    with pytest.raises(StaleEditError):
        other.edit("a.txt", Edit(action="delete", span=at("them"), revision=0))

    assert ["Sam", "He"] in do(other, "delete", "them")
    assert list(Workspace(tmp_path, pytest.fail).records) == ["a.txt"]


def test_labels_keep_their_text_when_the_file_changes(workspace, tmp_path):
    do(workspace, "move", "He", "Sam")
    (tmp_path / "a.txt").write_text("Something else.")

    assert ["Sam", "He"] in do(Workspace(tmp_path, pytest.fail), "done")


def test_a_link_out_of_the_folder_is_not_read(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_text(TEXT)
    (tmp_path / "private.txt").write_text("Private.")
    (folder / "b.txt").symlink_to(tmp_path / "private.txt")
    workspace = Workspace(folder, lambda message: None)

    assert list(workspace.records) == ["a.txt"]
    with pytest.raises(InputError, match="no document"):
        workspace.stored("../private.txt")


def test_only_done_documents_teach(workspace, cli):
    do(workspace, "add", "old mill")

    assert "not 0" in cli("adapt", workspace.labels).err
    do(workspace, "done")
    assert "not 1" in cli("adapt", workspace.labels).err


def test_two_people_are_compared(workspace, tmp_path, cli):
    other = Workspace(tmp_path, pytest.fail, tmp_path / "second")
    do(workspace, "add", "old mill")
    do(other, "add", "the old mill")
    do(other, "type", "She", type="official")
    do(other, "move", "them", "Tom")
    report = json.loads(cli("compare", workspace.labels, other.labels, "--json").out)
    found = {(each["kind"], each["text"]) for each in report["differences"]}

    assert {("edges", "old mill"), ("link", "them"), ("type", "Ada, the mayor")} <= found
    assert 0 < report["conll"] < 1
    assert "entities 100.0" in cli("compare", other.labels, other.labels).out


def test_version_1_labels_open():
    labels = label_file.load(SAMPLE)

    assert list(labels.corrections.links()) == [(at("Sam"), at("He"))]
    assert labels.corrections.removed == {at("them")}
    assert [at("Sam"), at("He")] in next(formats.read(SAMPLE)).cluster_ranges()


SPANS = st.sampled_from(
    [at(p) for p in ("Tom", "Sam", "mill", "He", "Ada", "the mayor", "her", "her keys", "found")]
)
ACTIONS = st.sampled_from("add delete resize move merge detach split yes no".split())


@given(st.lists(st.tuples(ACTIONS, SPANS, SPANS), max_size=8))
def test_any_edits_are_obeyed(edits):
    resolver, fixed = Resolver(), Corrections()
    document = resolver.parse(TEXT)
    shown = answer(document, resolver, fixed)
    for action, span, other in edits:
        fixed = applied(Edit(action=action, span=span, other=other), fixed, shown, document)
        shown = answer(document, resolver, fixed)
        homes = {span: number for number, spans in enumerate(shown.entities) for span in spans}

        assert all(len({homes[span] for span in spans}) == 1 for spans in fixed.entities())
        assert all(homes.get(one, -1) != homes.get(other) for one, other in fixed.bans)
        assert fixed.removed.isdisjoint(homes)


def test_other_commands_do_not_take_the_labels_for_texts(workspace, cli, tmp_path):
    do(workspace, "done")

    assert len(cli("resolve", tmp_path, "--format", "json").out.splitlines()) == 1
