"""Folders and globs as captures, and the commands that write them."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from support import picture, snapshot, write


def shot(path, color="red"):
    return picture(path, (4, 4), color)


def capture(source="shots", script=None, name="c", more=""):
    command = f'command: ["sh", "-c", {json.dumps(script)}]' if script else ""
    return f'cases {{ name: "{name}" capture: "{source}" {command} {more} }}\n'


def names(report):
    return [frame["name"] for frame in report["cases"][0]["frames"]]


def test_a_folder_in_natural_order(either):
    order = [".hidden", "2", "09", "10", "a/1", "a/b/1", "a-b", "no-extension"]
    for name in order[:-1]:
        shot(f"shots/{name}.png")
    picture("shots/no-extension", (9, 2), "blue")
    write("shots/log.txt", "no picture")
    write("suite.txtpb", capture())
    assert names(either.json("check", code=1)) == order
    either("approve")
    assert "8 passed" in either("check")
    shot("shots/a/1.png", "blue")
    os.remove("shots/2.png")
    assert "6 passed, 1 changed, 1 obsolete" in either("check", code=1)
    either("approve", "--prune")
    assert "7 passed" in either("check")


@pytest.mark.parametrize(
    ("glob", "expected"),
    [
        ("shots/*.png", ["a", "b"]),
        ("shots/**/a.png", ["a", "m/a", "m/n/a"]),
        ("sh?ts/m", ["shots/m/a", "shots/m/n/a"]),
        ("shots/[b-l].*", ["b"]),
        ("shots/m/a.png", ["a"]),
    ],
)
def test_globs(cli, glob, expected):
    for name in ["a", "b", "m/a", "m/n/a"]:
        shot(f"[x]/shots/{name}.png")
    write("[x]/shots/other.jpg", "not matched")
    write("[x]/suite.txtpb", capture(glob))
    assert names(cli.json("check", code=1)) == expected


@pytest.mark.parametrize(
    ("file", "source", "error"),
    [
        ("shots/b.jpg", "shots", "shots/b.jpg: only PNG, BMP"),
        ("shots/b.png", "shots", "shots/b.png"),
        ("shots/a.bin", "shots", "is the name of two"),
        ("shots/b\n.png", "shots", "control character"),
        ("empty/log.txt", "empty", "no picture is there"),
        ("shots/log.txt", "shots/z*", "no picture is there"),
        ("shots/log.txt", "missing", "No such file"),
        ("approved/c/a.png", "approved/c", "among the suite's goldens"),
    ],
)
def test_nothing_is_skipped(cli, file, source, error):
    shot("shots/a.png")
    write(file, "damaged")
    write("suite.txtpb", capture(source))
    assert error in cli("check", code=2)


def test_a_folder_that_holds_goldens_and_reports(cli):
    for name in ["a.png", "mine/approved/b.png", "images/c.diff.png"]:
        shot(name)
    write("suite.txtpb", capture("."))
    write("other.suite.txtpb", capture("a.png"))
    cli("check", "--out", "report", code=1)
    cli("approve")
    report = cli.json("check", "suite.txtpb", "--out", "report")
    assert names(report) == ["a", "images/c.diff", "mine/approved/b"]


def test_a_stale_file_fails_and_stays(either):
    shot("red.png")
    write(
        "suite.txtpb", capture(script="mkdir -p shots; cp red.png shots/a.png; chmod 600 shots/*")
    )
    either("approve")
    either("check")
    shot("shots/old.png")
    assert "suite.txtpb:1" in (printed := either("approve", code=2))
    assert "didn't write shots/old.png" in printed
    assert Path("shots/old.png").exists() and not Path("approved/c/old.png").exists()
    write("suite.txtpb", capture(script="cp red.png shots/a.png; mv shots/old.png shots/new.png"))
    assert "didn't write shots/new.png" in either("check", code=2)


def test_a_manifest_and_its_files_must_be_written(cli):
    shot("red.png")
    write("list.json", '{"frames": [{"file": "a.png"}]}')
    frame, manifest = "cp red.png a.png;", "cp list.json m.json;"
    write("suite.txtpb", capture("m.json", frame + manifest))
    cli("approve")
    cli("check")
    write("suite.txtpb", capture("m.json", frame))
    assert "didn't write m.json" in cli("check", code=2)
    os.remove("m.json")
    write("suite.txtpb", capture("m.json", manifest))
    assert "didn't write a.png" in cli("check", code=2)


def test_a_command_that_fails_or_hangs(cli):
    write(
        "suite.txtpb",
        capture(script="seq 100000; echo no display >&2; exit 3", name="fails")
        + capture(script="sleep 99 & echo $! >pid; echo stuck; wait", more="timeout_seconds: 1")
        + 'cases { name: "missing" capture: "shots" command: "./missing" }'
        + 'cases { name: "scene" command: ["touch", "ran"] }',
    )
    errors = {test["name"]: test["error"] for test in cli.json("check", code=2)["cases"]}
    assert "exited with status 3" in errors["fails"]
    assert errors["fails"].endswith("100000 | no display")
    assert "didn't end within 1 seconds" in errors["c"] and errors["c"].endswith("stuck")
    assert not Path("/proc", Path("pid").read_text().strip()).exists()
    assert "can't start" in errors["missing"]
    assert "give the `capture`" in errors["scene"] and not Path("ran").exists()


def sharing_a_folder():
    for color in ["red", "blue"]:
        shot(color + ".png", color)
    script = "echo {0} >>ran; rm -rf shots; mkdir shots; cp {0}.png shots; sleep .2"
    write("suite.txtpb", "".join(capture(script=script.format(c), name=c) for c in ["red", "blue"]))


def test_cases_share_a_folder(cli):
    sharing_a_folder()
    cli("approve", "--jobs", 2)
    assert set(map(str, snapshot("approved"))) == {"approved/red/red.png", "approved/blue/blue.png"}
    shards = [
        subprocess.Popen(cli.command("check", "--shard", f"{i}/2", "--out", f"s{i}"))
        for i in (1, 2)
    ]
    assert [shard.wait() for shard in shards] == [0, 0]
    assert "2 passed" in cli("merge", "s1", "s2")
    # What the last command left in the folder is no frame of the first case.
    shot("approved/red/blue.png", "blue")
    assert "1 obsolete" in cli("check", code=1)


def test_a_command_runs_only_with_its_case(cli):
    sharing_a_folder()
    cli("approve")
    shot("approved/red/gone.png")
    os.remove("ran")
    for i in (1, 2):
        cli("check", "--shard", f"{i}/2", "--out", f"s{i}", code=2 - i)
    cli("merge", "s1", "s2", "--out", "all", code=1)
    assert "1 removed" in cli("approve", "--from", "all", "--prune")
    cli("check", "--filter", "blue")
    assert Path("ran").read_text().split() == ["red", "blue", "blue"]


def test_a_file_from_the_future_is_stale_too(cli):
    os.utime(shot("a.png"), (time.time() + 999,) * 2)
    write("list.json", '{"frames": [{"file": "a.png"}]}')
    write("suite.txtpb", capture("m.json", "cp list.json m.json"))
    assert "didn't write a.png" in cli("check", code=2)
