"""What commit 53d2bd2 stored still opens."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import support
from rpc import post, wait_until
from support import ROOT, snapshot, write


@pytest.fixture(autouse=True)
def stored(in_empty_folder):
    shutil.copytree(ROOT / "tests/released", ".", copy_function=shutil.copyfile, dirs_exist_ok=True)


def repaint():
    write("scene.txtpb", Path("scene.txtpb").read_text().replace("3D7799", "5A6470"))


def test_the_suite_passes_and_its_goldens_need_no_writing(either):
    assert "PASSED. frames: 3 passed; claims: 1 passed" in either("check")
    assert either.json("approve", "--prune")["written"] == []


def test_the_report_is_approved_with_the_hash_that_its_page_shows(cli):
    repaint()
    shown = Path("report/report.html").read_text().split('id="report" data-changes="')[1][:16]
    assert len(cli.json("approve", "--from", "report", "--expect", shown)["written"]) == 3
    cli("check")


def test_the_shards_merge_but_not_with_a_new_one(cli):
    repaint()
    assert cli.json("merge", "shard-1", "shard-2", "--out", "all", code=1)["totals"]["changed"] == 3
    cli("check", "--shard", "2/2", "--out", "shard-2", code=1)
    assert "different runs" in cli("merge", "shard-1", "shard-2", code=2)
    cli("approve", "--from", "all", "--prune")
    cli("check")


@pytest.mark.parametrize("marker", [True, False])
def test_a_run_replaces_the_report_and_nothing_beside_it(cli, marker):
    if not marker:
        Path("report/images/.frameproof").unlink()
    mine = support.picture("report/images/suite.txtpb/pan/mine.actual.png", (1, 1), "red")
    edited = support.picture("report/images/suite.txtpb/pan/tick0_x0_y0.actual.png", (1, 1), "red")
    cli("check", "--out", "report")
    assert sorted(map(str, Path("report").rglob("*.png"))) == [mine, edited]
    assert "passed" in Path("report/summary.md").read_text()


def test_notes_added_to_its_summary_are_kept(cli):
    write("report/summary.md", Path("report/summary.md").read_text() + "\nAsk about the rock.\n")
    before = snapshot("report")
    assert "summary.md" in cli("check", "--out", "report", code=2)
    assert snapshot("report") == before


def test_the_history_is_listed_shown_approved_from_and_added_to():
    repaint()
    with support.keeper() as keeper:
        cli = support.Cli(keeper.address)
        [run] = cli.json("runs")["runs"]
        assert (run["branch"], run["commit"], run["totals"]["changed"]) == ("main", "0123abc", 3)
        cases = post(keeper.url, "GetRun", {"run": 1})["report"]["cases"]
        assert [case["name"] for case in cases] == ["one-bit", "pan"]
        cli("fetch", "--run", 1, "pan/tick0_x1_y0", "--golden", "-o", "golden.png")
        cli("diff", "golden.png", "approved/pan/tick0_x1_y0.png")
        assert cli.json("approve", "--run", 1)["written"] == ["approved/pan/tick0_x0_y0.png"]
        report = cli.json("check", "--publish", code=1)
        assert (report["run"], report["totals"]["passed"]) == (2, 1)


def test_its_decision_starts_the_log_and_carries():
    repaint()
    with support.keeper() as keeper:
        first = post(keeper.url, "GetRun", {"run": 1})
        assert (first["run"]["accepted"], first["run"]["undecided"]) == (1, 2)
        assert sorted(group["frames"] for group in first["report"]["groups"]) == [1, 2]
        review = first["report"]["cases"][1]["frames"][0]["review"]
        log = post(keeper.url, "ListDecisions", {"run": 1, "frame": 2})["decisions"]
        assert review["decision"] == "ACCEPTED" and log == [review | {"carriedFrom": 1}]
        support.Cli(keeper.address)("check", "--publish", code=1)
        second = post(keeper.url, "GetRun", {"run": 2})
        assert second["report"]["cases"][1]["frames"][0]["review"] == log[0]


def test_a_kill_in_the_middle_of_the_upgrade_loses_nothing():
    def contents(folder):
        with closing(sqlite3.connect(f"{folder}/history.sqlite")) as database:
            return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())

    # Enough copies of its run that the upgrade writes to the file before it commits.
    with closing(sqlite3.connect("data/history.sqlite")) as database, database:
        for table in ("runs", "cases", "frames"):
            rows = database.execute(f"SELECT * FROM {table}").fetchall()
            copies = [(run, *row[1:]) for run in range(2, 3001) for row in rows]
            if table == "runs":
                copies = [(run, None, *rest) for run, _, *rest in copies]
            database.executemany(
                f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", copies
            )
    before, size = contents("data"), os.path.getsize("data/history.sqlite")
    command = [support.DAEMON, "--listen", "127.0.0.1:0", "--data-dir", "data"]
    with subprocess.Popen(command) as daemon:
        try:
            wait_until(lambda: os.path.getsize("data/history.sqlite") > size)
        finally:
            daemon.kill()
    assert os.path.getsize("data/history.sqlite-journal") > 0
    assert contents(shutil.copytree("data", "killed")) == before
    with support.keeper() as keeper:
        runs = post(keeper.url, "ListRuns", {"pageSize": 1000})["runs"]
        assert runs[0]["id"] == 3000
        assert {(run["accepted"], run["undecided"]) for run in runs} == {(1, 2)}
        assert len(post(keeper.url, "ListDecisions", {"run": 1, "frame": 2})["decisions"]) == 1000
