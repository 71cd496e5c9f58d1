"""Approving the report of a `diff` into its folder of goldens."""

import json
import os
from pathlib import Path

import pytest
from repository import start
from rpc import accept_all
from support import picture, snapshot, write


def shot(path, color="red"):
    return picture(path, (4, 4), color)


@pytest.fixture(autouse=True)
def folders(in_empty_folder):
    for name in ["gold/same", "gold/m/changed", "gold/old/gone", "shots/same", "shots/n/new"]:
        shot(name + ".png")
    shot("shots/m/changed.png", "blue")


def tamper(change):
    report = json.loads(Path("report/report.json").read_text())
    change(report, {frame["name"]: frame for frame in report["cases"][0]["frames"]})
    write("report/report.json", json.dumps(report))


def test_from_a_folder(either):
    write("shots/raw.bin", (b"\x0f" * 50 + b"\xff\xff") * 240)
    printed = either("diff", "gold", "shots", "--out", "report", code=1)
    assert "frameproof approve gold --from report --prune" in printed
    assert "3 goldens written; 1 obsolete" in either("approve", "--from", "report")
    assert Path("gold/raw.bin").read_bytes() == Path("shots/raw.bin").read_bytes()
    assert "1 removed" in either("approve", "gold/", "--from", "report", "--prune")
    assert "4 passed" in either("diff", "gold", "shots")
    assert not Path("gold/old").exists()


def test_from_a_stored_run(keeper):
    assert "Published as run 1" in keeper.cli("diff", "gold", "shots", "--publish", code=1)
    assert "has been accepted" in keeper.cli("approve", "--run", 1, code=2)
    accept_all(keeper, 1)
    assert "2 goldens written, 1 removed" in keeper.cli("approve", "--run", 1, "--prune")
    keeper.cli("diff", "gold", "shots", "--publish")


def test_two_files(cli):
    cli("diff", "gold/same.png", "shots/m/changed.png", "--out", "report", code=1)
    assert "wrote gold/same.png" in cli("approve", "gold", "--from", "report")
    cli("diff", "gold/same.png", "shots/m/changed.png")


def test_goldens_that_changed_since_stay(cli):
    cli("diff", "gold", "shots", "--out", "report", code=1)
    for name in ["m/changed", "old/gone", "n/new"]:
        shot(f"gold/{name}.png", "green")
    before = snapshot("gold")
    assert cli("approve", "--from", "report", "--prune", code=1).count("changed since") == 3
    assert snapshot("gold") == before


def test_no_frames_prune_nothing(cli):
    os.mkdir("empty")
    cli("diff", "gold", "empty", "--out", "report", code=1)
    assert "the run was empty" in cli("approve", "--from", "report", "--prune", code=2)
    assert len(snapshot("gold")) == 3


@pytest.mark.parametrize(("golden", "actual"), [(".", "shots"), ("shots/gold", "shots")])
def test_one_folder_within_the_other(cli, golden, actual, tmp_path_factory):
    os.makedirs(golden, exist_ok=True)
    report, before = tmp_path_factory.mktemp("report"), snapshot(actual)
    cli("diff", golden, actual, "--out", report, code=1)
    cli("approve", golden, "--from", report, "--prune")
    assert "3 passed" in cli("diff", golden, actual)
    assert before.items() <= snapshot(actual).items()


@pytest.mark.parametrize("frame", ["n/new.png", "old/gone.png"])
@pytest.mark.parametrize("name", ["../art/a.png", "{}/art/a.png", "link/a.png", ".git/a.png", ""])
def test_a_frame_never_leads_outside(cli, frame, name):
    shot("art/a.png")
    cli("diff", "gold", "shots", "--out", "report", code=1)
    os.symlink("../art", "gold/link")
    tamper(lambda _, frames: frames[frame].update(name=name.format(Path.cwd())))
    before = snapshot(".")
    assert "not a file within gold" in cli("approve", "gold", "--from", "report", "--prune", code=2)
    assert snapshot(".") == before


def test_only_pictures_are_pruned(cli):
    write("gold/notes.txt", "mine")
    cli("diff", "gold", "shots", "--out", "report", code=1)
    obsolete = {"name": "notes.txt", "comparison": {"verdict": "OBSOLETE"}}
    tamper(lambda _, frames: frames["old/gone.png"].update(obsolete))
    assert "so it stays" in cli("approve", "gold", "--from", "report", "--prune", code=2)
    assert Path("gold/notes.txt").exists()


@pytest.mark.parametrize("folder", ["art", "empty", "..", "."])
def test_a_report_cannot_choose_another_folder(cli, folder):
    shot("art/a.png")
    os.mkdir("empty")
    cli("diff", "gold", "shots", "--out", "report", code=1)
    tamper(lambda report, _: report.update(goldenFolder=folder))
    before = snapshot(".")
    assert "name it after `approve`" in cli("approve", "--from", "report", code=2)
    assert "is for the goldens in" in cli("approve", "gold", "--from", "report", code=2)
    assert snapshot(".") == before


def test_a_stored_run_from_another_folder_of_the_checkout(keeper, monkeypatch):
    start()
    printed = keeper.cli("diff", Path("gold").absolute(), "shots", "--publish", code=1)
    assert f"frameproof approve gold --server {keeper.address} --run 1" in printed
    accept_all(keeper, 1)
    monkeypatch.chdir("shots")
    keeper.cli("approve", "--run", 1, "--prune")
    keeper.cli("diff", "../gold", ".")
