"""kill -9, and a full disk. Each test prints its figures."""

import io
import os
import random
import shutil
import sqlite3
import subprocess
import threading
import time
from pathlib import Path

import grpc
import pytest
import support
from PIL import Image
from rpc import connect, digest_of, fetch, new_run, post, publish
from support import approved, case, scene

KILLS = 200


def pictures(seed, count=4):
    return support.noisy(count, seed, side=64)


def stored_runs(keeper):
    """Each run's commit, which is its seed, having checked that the run is whole."""
    commits, token = {}, ""
    while token is not None:
        page = post(keeper.url, "ListRuns", {"pageToken": token})
        commits |= {run["id"]: run["commit"] for run in page.get("runs", [])}
        token = page.get("nextPageToken")
    for run, commit in commits.items():
        frames = post(keeper.url, "GetRun", {"run": run})["report"]["cases"][0]["frames"]
        files = [fetch(keeper.url, f"/frames/{frame['actualImage']}.png").body for frame in frames]
        assert [digest_of(Image.open(io.BytesIO(file))) for file in files] == list(
            map(digest_of, pictures(commit))
        )
    return commits


def test_no_acknowledged_run_is_lost():
    chance, acknowledged, in_transaction = random.Random(1), {}, 0
    for kill in range(KILLS):
        with support.keeper() as keeper, connect(keeper.address) as channel:
            grpc.channel_ready_future(channel).result()
            # A run takes as long as this disk does, so the kill is timed by the one before.
            took = 0.0
            with pytest.raises(grpc.RpcError):
                for number in range(10**6):
                    commit = f"{kill}-{number}"
                    run = new_run(pictures(commit), commit=commit)
                    if number == 1:
                        threading.Timer(chance.uniform(0, 1.2 * took), keeper.kill).start()
                    start = time.monotonic()
                    acknowledged[publish(channel, *run).id] = commit
                    took = time.monotonic() - start
            keeper.wait()
        in_transaction += os.path.getsize("data/history.sqlite-journal") > 0
    with support.keeper() as keeper:
        stored = stored_runs(keeper)
    print(
        f"{KILLS} kills, {in_transaction} inside a transaction; {len(acknowledged)} runs acknowledged, {len(stored)} stored"
    )
    assert stored.items() >= acknowledged.items() and in_transaction > 0
    assert sqlite3.connect("data/history.sqlite").execute("PRAGMA integrity_check").fetchall() == [
        ("ok",)
    ]
    assert set(os.listdir("data")) <= {"history.sqlite", "history.sqlite-journal"}


def test_every_golden_stays_whole(cli):
    def goldens():
        return {path.name: path.read_bytes() for path in Path("approved/pan").glob("*.png")}

    approved(cli, case(frames=12))
    old = goldens()
    shutil.copytree("approved", "old")
    scene("#5A6470")
    cli("check", "--out", "report", code=1)
    start = time.monotonic()
    cli("approve", "--from", "report")
    took, new = time.monotonic() - start, goldens()

    chance, kills, midway = random.Random(2), 0, 0
    while kills < KILLS:
        shutil.copytree("old", "approved", dirs_exist_ok=True)
        with subprocess.Popen(
            cli.command("approve", "--from", "report"), stdout=subprocess.DEVNULL
        ) as approval:
            time.sleep(chance.uniform(0, took))
            approval.kill()
        kills += approval.returncode == -9
        now = goldens()
        assert now.keys() == old.keys() and all(now[name] in (old[name], new[name]) for name in old)
        midway += now not in (old, new)
    print(f"{KILLS} kills, {midway} with some goldens written and some not")
    shutil.copytree("old", "approved", dirs_exist_ok=True)
    cli("approve", "--from", "report")
    assert midway > 0 and goldens() == new and len(os.listdir("approved/pan")) == 12


@pytest.mark.parametrize("excess", [8, 200], ids=["in the database", "while uploading"])
def test_a_full_disk_gives_a_clear_error_and_damages_nothing(excess):
    os.mkdir("data")
    small_disk = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs -o size=1m disk "$0" && exec "$@"',
        Path("data").absolute(),
    ]
    with support.keeper(within=small_disk) as keeper, connect(keeper.address) as channel:
        ballast = support.write(
            f"/proc/{keeper.pid}/root{Path('data/ballast').absolute()}", bytes(700_000)
        )
        publish(channel, *new_run(pictures("a"), commit="a"))
        with pytest.raises(grpc.RpcError) as caught:
            publish(channel, *new_run(pictures("large", excess)))
        assert (
            caught.value.code().name == "FAILED_PRECONDITION"
            and "disk is full" in caught.value.details()
        )
        assert stored_runs(keeper) == {1: "a"}
        ballast.unlink()
        publish(channel, *new_run(pictures("b"), commit="b"))
        assert stored_runs(keeper) == {1: "a", 2: "b"}
