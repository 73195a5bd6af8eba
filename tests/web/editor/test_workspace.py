import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefsieve import InputError, Resolver, formats
from corefsieve.document.offsets import character_range
from corefsieve.web.editor import label_file
from corefsieve.web.editor.answers import answer
from corefsieve.web.editor.corrections import Corrections
from corefsieve.web.editor.edits import Edit, applied
from corefsieve.web.editor.shelf import digest
from corefsieve.web.editor.workspace import StaleEditError, Workspace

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

    assert ["Sam", "He"] in do(Workspace(tmp_path, print), "done")


def test_a_link_out_of_the_folder_is_not_read(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_text(TEXT)
    (tmp_path / "private.txt").write_text("Private.")
    (folder / "b.txt").symlink_to(tmp_path / "private.txt")
    workspace = Workspace(folder, lambda message: None)

    assert list(workspace.records) == ["a.txt"]
    with pytest.raises(InputError, match="no document"):
        workspace.stored("../private.txt")


def test_a_file_in_another_encoding_is_read_once_that_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("Ada left.")
    (tmp_path / "b.txt").write_text("Zoë left.", "cp1252")
    (tmp_path / ".c.txt").write_text("Eve left.")
    hidden, undecoded = Workspace(tmp_path, print).left_out

    assert ("hidden" in hidden, "--encoding" in undecoded) == (True, True)
    assert Workspace(tmp_path, print, encoding="cp1252").records["b.txt"].text == "Zoë left."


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


@pytest.mark.parametrize("version", [1, 2])
def test_stored_labels_are_found_and_can_be_edited(tmp_path, version):
    (tmp_path / "a.txt").write_text(TEXT)
    (labels := tmp_path / "corefsieve-labels").mkdir()
    shutil.copy(SAMPLE.with_name(f"labels-version-{version}.json"), labels / "a.txt.0.json")
    workspace = Workspace(tmp_path, pytest.fail)
    do(workspace, "reopen")

    assert ["Sam", "He"] in do(workspace, "add", "waved")
    assert workspace.answer("a.txt", workspace.stored("a.txt")).questions


def test_an_edit_to_a_done_document_outlasts_reopening(workspace):
    do(workspace, "done")
    do(workspace, "move", "He", "Sam")
    edited = do(workspace, "resize", "her keys", "keys")

    assert do(workspace, "reopen") == edited


def test_reopening_keeps_the_approved_answer_when_our_guesses_have_changed(workspace, tmp_path):
    approved = do(workspace, "done")

    assert do(Workspace(tmp_path, pytest.fail, scheme="litbank"), "reopen") == approved


def test_a_done_documents_labels_move_to_its_new_text(workspace, tmp_path):
    do(workspace, "move", "He", "Sam")
    do(workspace, "resize", "her keys", "keys")
    approved = do(workspace, "done")
    (tmp_path / "a.txt").write_text(text := "Rain fell. " + TEXT.replace(" at the old mill", ""))
    workspace.refresh()
    workspace.drop_old_text("a.txt")
    (saved,) = formats.read(workspace.labels)

    assert [[text[a:b] for a, b in spans] for spans in saved.cluster_ranges()] == approved
    assert "mill" not in workspace.path("a.txt").read_text()


ROWS = ["Ada left.", "Tom left.", "Ada left.", "Eve left."]


@given(st.lists(st.sampled_from([*ROWS, "Bob left."]), min_size=1, max_size=6), st.booleans())
@settings(max_examples=20)
def test_labels_follow_their_text_through_any_change_of_rows(tmp_path_factory, rows, numbered):
    def opened(texts):
        lines = (f"{n if numbered else ''},{text}\n" for n, text in enumerate(texts))
        (folder / "a.csv").write_text("id,text\n" + "".join(lines))
        return Workspace(folder, print)

    folder = tmp_path_factory.mktemp("rows")
    first = opened(ROWS)
    for name in first.records:
        first.edit(name, Edit(action="done"))
    second = opened(rows)
    stored = {name: second.stored(name) for name in second.records}
    kept = [s.text for n, s in stored.items() if s.revision and s.text == second.records[n].text]
    for name, labels in stored.items():
        second.edit(name, Edit(action="done", revision=labels.revision))
    ids = [document.id for document in formats.read(second.labels)]

    assert Counter(kept) == Counter(rows) & Counter(ROWS)
    assert numbered or not second.shelf.outdated
    assert sorted(ids) == sorted([*second.records, *second.shelf.orphans])


def test_an_edit_meant_for_another_text_is_refused(workspace):
    with pytest.raises(StaleEditError):
        workspace.edit("a.txt", Edit(action="done", digest=digest("Another row.")))


def test_damaged_labels_are_named_and_left_alone(workspace, tmp_path):
    do(workspace, "done")
    (damaged := workspace.path("a.txt")).write_text("{")
    again = Workspace(tmp_path, print)
    again.edit("a.txt", Edit(action="done"))

    assert "broken JSON" in again.left_out[0]
    assert damaged.read_text() == "{"


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_labels_are_no_more_readable_than_their_text(workspace, tmp_path, mode):
    (tmp_path / "a.txt").chmod(mode)
    do(workspace, "done")

    assert workspace.path("a.txt").stat().st_mode & 0o044 & ~mode == 0


def test_an_unclear_gain_is_not_adopted(tmp_path):
    for name, text in enumerate([TEXT, "Ada lost her keys.", "Tom sold the boat. He missed it."]):
        (tmp_path / f"{name}.txt").write_text(text)
    workspace = Workspace(tmp_path, pytest.fail, scheme="gum")
    for name in workspace.records:
        workspace.edit(name, Edit(action="done"))
    learnt, path = workspace.adapt()

    assert (learnt.in_use, learnt.before, path) == ("gum", 1, None)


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
        if action == "resize" and any(other in spans for spans in shown.entities):
            continue
        fixed = applied(Edit(action=action, span=span, other=other), fixed, shown, document)
        shown = answer(document, resolver, fixed)
        homes = {span: number for number, spans in enumerate(shown.entities) for span in spans}

        assert all(len({homes[span] for span in spans}) == 1 for spans in fixed.entities())
        assert all(homes.get(one, -1) != homes.get(other) for one, other in fixed.bans)
        assert fixed.removed.isdisjoint(homes)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 21), st.integers(1, 6)), max_size=4))
def test_a_new_edge_changes_nothing_else(steps):
    resolver, fixed = Resolver(), Corrections()
    document = resolver.parse(TEXT)
    shown = answer(document, resolver, fixed)
    for choice, start, length in steps:
        spans = [span for entity in shown.entities for span in entity]
        old = spans[choice % len(spans)]
        new = character_range(document, start, min(start + length, len(document.tokens)))
        if new not in spans and TEXT[slice(*new)].strip(".,"):
            expected = sorted(sorted(new if s == old else s for s in e) for e in shown.entities)
            fixed = applied(Edit(action="resize", span=old, other=new), fixed, shown, document)
            shown = answer(document, resolver, fixed)

            assert sorted(shown.entities) == expected


def test_other_commands_do_not_take_the_labels_for_texts(workspace, cli, tmp_path):
    do(workspace, "done")

    assert len(cli("resolve", tmp_path, "--format", "json").out.splitlines()) == 1
