"""Stored runs: publishing, listing, fetching, reviewing and approving."""

import base64
import io
import json
import os
import random
import re
import resource
import signal
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
import support
from PIL import Image
from rpc import HISTORY, connect, fetch, metrics, new_run, post, publish, wait_until
from support import approved, case, noisy, raw_png, scene, snapshot, write


def frames_of(keeper, run):
    """By CASE/FRAME, from every page."""
    frames, token = {}, ""
    while token is not None:
        page = post(keeper.url, "GetRun", {"run": run, "pageToken": token})
        for test in page["report"]["cases"]:
            frames |= {f"{test['name']}/{frame['name']}": frame for frame in test.get("frames", [])}
        token = page.get("nextPageToken")
    return frames


def review(keeper, run, status=200, **decisions):
    listed = [
        {"frame": frame, "decision": name.upper()}
        for name, ids in decisions.items()
        for frame in ids
    ]
    return post(keeper.url, "ReviewFrames", {"run": run, "decisions": listed}, status)


def ids(keeper, *flags):
    return [run["id"] for run in keeper.cli.json("runs", *flags)["runs"]]


def test_only_accepted_frames_reach_the_goldens(keeper, cli):
    approved(cli)
    scene("#5A6470")
    assert f"run 1: {keeper.url}#/runs/1" in keeper.cli("check", "--publish", code=1)
    before = snapshot("approved")
    assert "has been accepted; review it at http" in keeper.cli("approve", "--run", 1, code=2)
    reply = review(keeper, 1, accepted=[1, 2], rejected=[3])
    assert (reply["run"]["accepted"], reply["run"]["rejected"]) == (2, 1)
    undo = review(keeper, 1, rejected=[1], accepted=[1, 3])["undo"]
    post(keeper.url, "ReviewFrames", {"run": 1, "decisions": undo})
    assert snapshot("approved") == before

    # The stored frames are written, whatever the scene has become.
    scene("#000000")
    assert "2 goldens written; 1 not accepted" in keeper.cli("approve", "--run", 1)
    assert "0 goldens written" in keeper.cli("approve", "--run", 1)
    scene("#5A6470")
    verdicts = [
        frame["comparison"]["verdict"] for frame in cli.json("check", code=1)["cases"][0]["frames"]
    ]
    assert verdicts == ["PASSED", "PASSED", "CHANGED"]


def test_a_golden_that_changed_since_the_run_is_refused(keeper, cli):
    approved(cli)
    scene("#5A6470")
    keeper.cli("check", "--publish", code=1)
    review(keeper, 1, accepted=[1, 2, 3])
    scene("#112233")
    cli("approve", "--filter", "pan/tick0_x1_y0")
    theirs = Path("approved/pan/tick0_x1_y0.png").read_bytes()
    printed = keeper.cli("approve", "--run", 1, code=1)
    assert (
        "tick0_x1_y0.png: it has changed since that run" in printed
        and "2 goldens written" in printed
    )
    assert Path("approved/pan/tick0_x1_y0.png").read_bytes() == theirs


def test_an_obsolete_golden_goes_only_if_accepted_and_pruned(keeper, cli):
    approved(cli, case(frames=4))
    write("suite.txtpb", case(frames=2))
    keeper.cli("check", "--publish", code=1)
    review(keeper, 1, accepted=[3])
    assert "which --prune removes" in keeper.cli("approve", "--run", 1)
    keeper.cli("approve", "--run", 1, "--prune")
    assert sorted(os.listdir("approved/pan")) == [f"tick0_x{x}_y0.png" for x in (0, 1, 3)]


def test_a_review_is_all_or_nothing_and_never_of_a_passed_frame(keeper, cli):
    approved(cli, case(frames=1))
    write("suite.txtpb", case(frames=2))
    keeper.cli("check", "--publish", code=1)
    assert review(keeper, 1, 400, accepted=[2, 1])["message"].startswith("decisions[1].frame: ")
    assert review(keeper, 9, 404, accepted=[2])["message"] == "run: there is no run 9"
    assert not any("review" in frame for frame in frames_of(keeper, 1).values())


def test_any_stored_frame_can_be_fetched(keeper, cli):
    approved(cli, case(more="tolerance { pixels: 20 }") + case("strict"))
    keeper.cli("check", "--publish")
    scene("#5A6470")
    keeper.cli("check", "--publish", code=1)
    cli("render", "scene.txtpb", "-o", "now.png")
    golden = "approved/pan/tick0_x0_y0.png"
    for run, name, flags, expected in [
        (1, "pan", [], golden),
        (1, "pan", ["--golden"], golden),
        (2, "strict", [], "now.png"),
        (2, "strict", ["--golden"], golden),
        # It passed within its tolerance, and is still not its golden.
        (2, "pan", [], "now.png"),
        (2, "pan", ["--golden"], golden),
    ]:
        keeper.cli("fetch", "--run", run, f"{name}/tick0_x0_y0", *flags, "-o", "got.png")
        assert cli("diff", "got.png", expected) == "equal\n"
    digest = cli("hash", "now.png").split()[0]
    assert keeper.cli("fetch", digest, "-o", "by digest.png") == f"{digest}  by digest.png\n"
    assert fetch(keeper.url, f"/frames/{digest}.png").body == Path("by digest.png").read_bytes()
    assert "no stored picture" in keeper.cli("fetch", "0" * 64, "-o", "x.png", code=2)
    assert "has no frame" in keeper.cli("fetch", "--run", 1, "pan/x", "-o", "x.png", code=2)


def test_a_large_picture_comes_back_whole_and_without_its_gamma(keeper, cli):
    rows = [random.Random(y).randbytes(3 * 1400) for y in range(1100)]
    raw_png("shot.png", (1400, 1100), 8, 2, rows, support.chunk(b"gAMA", b"\0\0\x30\0"))
    write("suite.txtpb", 'cases { name: "shot" inline_capture { frames { file: "shot.png" } } }')
    write("approved/shot/shot.png", Path("shot.png").read_bytes())
    keeper.cli("check", "--publish")
    digest = keeper.cli.json("fetch", "--run", 1, "shot/shot", "-o", "got.png")["digest"]
    got = Path("got.png").read_bytes()
    assert len(got) > 4 << 20 and b"gAMA" not in got[:100]
    assert Image.open("got.png").convert("RGB").tobytes() == b"".join(rows)
    assert fetch(keeper.url, f"/frames/{digest}.png").body == got


def test_runs_are_listed_and_filtered(keeper, cli, monkeypatch):
    approved(cli)
    keeper.cli("check", "--publish", "--branch", "main", "--commit", "abc123")
    scene("#5A6470")
    odd = "'; DROP TABLE runs; <b>%_"
    keeper.cli("check", "--publish", "--branch", odd, "--commit", "abd456", code=1)
    monkeypatch.setenv("GITHUB_HEAD_REF", "main")
    keeper.cli("check", "--publish", code=1)
    review(keeper, 3, accepted=[1, 2], rejected=[3])
    assert ids(keeper) == [3, 2, 1]
    assert ids(keeper, "--branch", "main") == [3, 1] and ids(keeper, "--branch", odd) == [2]
    assert ids(keeper, "--commit", "ab") == [2, 1] and ids(keeper, "--commit", "a%") == []
    assert [ids(keeper, "--state", state) for state in ("passed", "failed", "to-review")] == [
        [1],
        [3, 2],
        [2],
    ]
    first = post(keeper.url, "ListRuns", {"pageSize": 2})
    rest = post(keeper.url, "ListRuns", {"pageSize": 2, "pageToken": first["nextPageToken"]})
    assert first["branches"] == ["main", odd] and [run["id"] for run in rest["runs"]] == [1]


def test_the_branch_and_commit_come_from_git(keeper, cli):
    approved(cli)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "-q", "-b", "hud"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "start"], check=True)
    keeper.cli("check", "--publish")
    (run,) = keeper.cli.json("runs")["runs"]
    assert run["branch"] == "hud"
    assert run["commit"] == subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def test_a_cases_history_says_where_it_first_changed(keeper, cli):
    def history(**more):
        reply = post(keeper.url, "GetCaseHistory", {"suite": "suite.txtpb", "name": "pan", **more})
        differing = [entry["run"]["id"] for entry in reply["entries"] if entry.get("differs")]
        return reply.get("firstChanged", {}).get("id"), differing

    approved(cli)
    for color, branch in [("3D7799", "main")] * 2 + [
        ("111111", "main"),
        ("111111", "side"),
        ("222222", "main"),
    ]:
        scene("#" + color)
        keeper.cli("check", "--publish", "--branch", branch, code=int(color != "3D7799"))
    assert history(lastRun=2) == (None, [])
    assert history() == (3, [5, 3]) and history(branch="side") == (4, [])
    assert history(pageSize=1) == (3, [5]) and history(pageSize=2, pageToken="4") == (3, [3])
    cli("approve")
    keeper.cli("check", "--publish", "--branch", "main")
    assert history() == (5, [5, 3])


def test_a_run_of_many_pages_comes_back_whole(keeper):
    scene()
    write("suite.txtpb", case("a", 4000) + case("b", 1) + case("c", 4000))
    keeper.cli("check", "--publish", code=1)
    assert "nextPageToken" in post(keeper.url, "GetRun", {"run": 1})
    assert [frame["id"] for frame in frames_of(keeper, 1).values()] == list(range(1, 8002))
    review(keeper, 1, accepted=[8001])
    assert keeper.cli.json("approve", "--run", 1)["written"] == ["approved/c/tick0_x3999_y0.png"]


def test_shards_merge_into_one_stored_run_on_a_daemon_of_its_own(keeper, cli, server):
    approved(cli, case("a") + case("b"))
    for shard in (1, 2):
        support.Cli(server)("check", "--shard", f"{shard}/2", "--out", shard)
    assert cli.json("merge", 1, 2, "--publish", "--history", keeper.address)["run"] == 1
    assert sum("actualImage" in frame for frame in frames_of(keeper, 1).values()) == 6
    printed = support.Cli(server)("check", "--publish", "--out", "kept", code=2)
    assert (
        "not published: this daemon keeps no history" in printed
        and Path("kept/report.json").exists()
    )
    assert "--publish: give --server" in cli("check", "--publish", code=2)


def test_the_daemon_takes_nothing_on_trust(keeper):
    def refusal(run, files):
        with pytest.raises(grpc.RpcError) as caught:
            publish(channel, run, files)
        return caught.value.details()

    run, files = new_run(noisy(2, 1), request_id="once")
    first, second = files
    with connect(keeper.address) as channel:
        assert "has another digest" in refusal(run, files | {first: files[second]})
        assert "truncated" in refusal(run, files | {first: files[first][:200]})
        assert "examined nothing" in refusal(*new_run([]))
        run.report.cases[0].frames[0].actual_image = second
        assert "not the ones that were compared" in refusal(run, files)
        assert ids(keeper) == []

        run.report.cases[0].frames[0].actual_image = first
        run.report.passed = True
        run.report.cases[0].frames[0].review.decision = 1
        assert not publish(channel, run, files).passed
        assert "review" not in frames_of(keeper, 1)["case/0"]
        # A retry stores nothing, and another run sends no picture again.
        asked = []
        assert publish(channel, run, files, asked).id == 1
        run.request_id = "twice"
        assert publish(channel, run, files, asked).id == 2 and not asked


def test_the_size_cap_evicts_the_oldest_runs_but_not_pictures_in_use():
    shared = noisy(1, 99)
    with support.keeper("--history-mib", 1) as keeper, connect(keeper.address) as channel:
        keeper.cli = support.Cli(keeper.address)
        for seed in range(12):
            publish(channel, *new_run(shared + noisy(3, seed)))
            assert os.path.getsize("data/history.sqlite") <= 1 << 20
        kept = ids(keeper)
        assert 3 <= len(kept) < 12 and kept == list(range(12, 12 - len(kept), -1))
        for frame in frames_of(keeper, kept[-1]).values():
            assert fetch(keeper.url, f"/frames/{frame['actualImage']}.png").status == 200
        assert "was evicted" in keeper.cli("approve", "--run", 1, code=2)
        for count in (20, 30):
            with pytest.raises(grpc.RpcError, match="this run alone is past"):
                publish(channel, *new_run(noisy(count, 50)))
        assert ids(keeper) == kept


def test_a_history_that_this_daemon_cannot_read_is_left_alone():
    with support.keeper():
        pass
    with sqlite3.connect("data/history.sqlite") as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        database.execute("PRAGMA user_version = 3")
        database.execute("PRAGMA journal_mode = WAL")
    database.close()
    write("other/history.sqlite", "notes\n" * 100)
    sqlite3.connect(write("theirs/history.sqlite", "")).executescript("CREATE TABLE notes (text)")
    for folder, reason in [
        ("data", "its schema has version 3"),
        ("other", "not a database"),
        ("theirs", "not a history"),
    ]:
        before = Path(folder, "history.sqlite").read_bytes()
        assert reason in support.refused_daemon("--listen", "127.0.0.1:0", "--data-dir", folder)
        assert Path(folder, "history.sqlite").read_bytes() == before


def test_the_report_page_holds_its_pictures_and_keeps_names_as_text(cli):
    name = "</script><!--<script>"
    approved(cli, case(name))
    scene("#5A6470")
    cli("check", "--out", 'a "b" <c>', code=1)
    page = Path('a "b" <c>/report.html').read_text()
    folder, data = re.search(
        r'id="report" [^<]*data-folder="([^"<]*)">([^<]*)</script>', page
    ).groups()
    (test,) = json.loads(data)["cases"]
    assert test["name"] == name and folder == "a &quot;b&quot; &lt;c>"
    for digest in (
        frame["comparison"][side]
        for frame in test["frames"]
        for side in ("afterDigest", "beforeDigest")
    ):
        write("seen.png", base64.b64decode(re.search(f'id="png-{digest}">([^<]*)<', page)[1]))
        assert cli("hash", "seen.png").split()[0] == digest
    # The rock moves with the camera, and changes in the same way on each frame.
    (fingerprint,) = {frame["comparison"]["difference"]["fingerprint"] for frame in test["frames"]}
    scene("#5A6471")
    assert fingerprint not in cli("check", "--out", "next", "--json", code=1)


def test_a_stale_review_overwrites_no_one(keeper, cli):
    def accept(status, **expected):
        decision = {"frame": 1, "decision": "ACCEPTED", **expected}
        return post(keeper.url, "ReviewFrames", {"run": 1, "decisions": [decision]}, status)

    scene()
    write("suite.txtpb", case())
    keeper.cli("check", "--publish", "--filter", "pan", code=1)
    assert "only some cases" in keeper.cli("runs")
    undo = accept(200, expected=0)["undo"]
    accept(200, expected=0)
    review(keeper, 1, rejected=[1])
    assert accept(409, expected=0)["code"] == "aborted"
    post(keeper.url, "ReviewFrames", {"run": 1, "decisions": undo}, 409)
    assert frames_of(keeper, 1)["pan/tick0_x0_y0"]["review"]["decision"] == "REJECTED"


def test_a_golden_that_changed_after_the_run_is_not_published_as_its_frame(keeper, cli):
    approved(cli)
    cli("check", "--shard", "1/1", "--out", "shard")
    scene("#5A6470")
    cli("approve")
    # Else `merge` would refuse before the daemon could.
    shard = Path("shard/report.json")
    shard.write_text(json.dumps(json.loads(shard.read_text()) | {"inputs": {}}))
    assert "has another digest" in cli(
        "merge", "shard", "--publish", "--history", keeper.address, code=2
    )


def pixels_of(keeper, digest):
    return (
        Image.open(io.BytesIO(fetch(keeper.url, f"/frames/{digest}.png").body))
        .convert("RGB")
        .tobytes()
    )


@pytest.mark.parametrize("damage", ["a byte", "a page"])
def test_publishing_repairs_a_damaged_picture(damage):
    images = noisy(2, 1)
    run, files = new_run(images)
    with support.keeper() as keeper, connect(keeper.address) as channel:
        publish(channel, run, files)
        last = max(files)
        middle = fetch(keeper.url, f"/frames/{last}.png").body[20_000:20_016]
    stored = bytearray(Path("data/history.sqlite").read_bytes())
    at = stored.index(middle)
    if damage == "a byte":
        stored[at] ^= 1
    else:
        stored[at // 4096 * 4096 : at // 4096 * 4096 + 4096] = bytes(4096)
    write("data/history.sqlite", bytes(stored))
    with support.keeper() as keeper, connect(keeper.address) as channel:
        asked = []
        for _ in range(2):
            publish(channel, run, files, asked)
        assert asked == [last]
        assert [pixels_of(keeper, digest) for digest in files] == [
            image.tobytes() for image in images
        ]


def back_up(file):
    subprocess.run(
        [support.DAEMON, "--data-dir", "data", "--backup", file], check=True, timeout=200
    )


def test_backups_made_during_publishing_can_be_restored(keeper):
    published, done = {}, threading.Event()

    def keep_publishing():
        with connect(keeper.address) as channel:
            while not done.is_set():
                images = noisy(3, len(published), side=16)
                run, files = new_run(images)
                published[publish(channel, run, files).id] = dict(zip(files, images, strict=True))

    acknowledged = []
    with ThreadPoolExecutor(1) as threads:
        publisher = threads.submit(keep_publishing)
        try:
            for number in range(31):
                wait_until(lambda: len(published) > len(acknowledged) or publisher.done())
                acknowledged.append(len(published))
                back_up(f"{number}.sqlite")
        finally:
            done.set()
    publisher.result()
    for number, runs in enumerate(acknowledged):
        copy = sqlite3.connect(f"{number}.sqlite")
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        counts = "SELECT (SELECT count(*) FROM runs), (SELECT count(*) FROM pngs)"
        stored, pictures = copy.execute(counts).fetchone()
        assert stored >= runs and pictures == 3 * stored
        copy.close()

    write("restored/history.sqlite", Path("30.sqlite").read_bytes())
    with support.daemon(
        "--http", "127.0.0.1:0", "--data-dir", Path("restored").absolute()
    ) as restored:
        for run in (1, stored):
            assert frames_of(restored, run) == frames_of(keeper, run)
            for digest, image in published[run].items():
                assert pixels_of(restored, digest) == image.tobytes()
        with connect(restored.address) as channel:
            assert publish(channel, *new_run(noisy(1, -1))).id == stored + 1


def test_a_backup_that_fails_leaves_no_file_and_replaces_none():
    def refusal(folder, file, **options):
        before = snapshot(".")
        reason = support.refused_daemon("--data-dir", folder, "--backup", file, **options)
        assert snapshot(".") == before
        return reason

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    with support.keeper():
        pass
    write("empty/history.sqlite", "")
    assert "exists already" in refusal("data", write("notes", "mine"))
    assert "exists already" in refusal("data", "data/history.sqlite")
    assert "No such file" in refusal("dada", "copy") and "No such file" in refusal(
        "data", "no/copy"
    )
    assert "it is empty" in refusal("empty", "copy")
    assert "disk I/O error" in refusal("data", "copy", preexec_fn=small_disk)


def test_pictures_that_wait_to_be_published_take_no_folder_for_each_case(monkeypatch):
    scene()
    write("suite.txtpb", "".join(case(f"case-{number}", frames=1) for number in range(50)))
    os.mkdir("scratch")
    monkeypatch.setenv("TMPDIR", os.path.abspath("scratch"))
    done = threading.Event()
    with (
        support.keeper("--max-calls", 1, "--stall-seconds", 600) as keeper,
        connect(keeper.address) as channel,
    ):
        blocker = channel.stream_stream(HISTORY + "PublishRun")(iter(done.wait, True))
        wait_until(lambda: metrics(keeper.url)["frameproof_calls"] == 1)
        command = support.Cli().command("check", "--publish", "--history", keeper.address)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as client:
            wait_until(lambda: any("RESOURCE_EXHAUSTED" in name for name in metrics(keeper.url)))
            waiting = list(Path("scratch").rglob("*.png"))
            blocker.cancel()
            done.set()
        assert client.returncode == 1 and len(frames_of(keeper, 1)) == 50
    assert len(waiting) == 50 and len({file.parent for file in waiting}) == 1
    assert os.listdir("scratch") == []
