"""Each feature at a usual size and at ten times that."""

import json
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import live_games
from PIL import Image, ImageChops
from timing import CLI, DAEMON, Command, Result, best_time, run, scratch

USUAL = 300
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]


@cache
def frames(count: int, extension: str, tint: str) -> Path:
    """A pan over the valley, as another library saves it."""
    folder = scratch() / f"frames-{count}-{extension}-{tint}"
    folder.mkdir()
    run([CLI, "render", "--size", f"{count + 320}x180", "-o", "strip.png"])
    strip = Image.open(scratch() / "strip.png").convert("RGB")
    strip = ImageChops.multiply(strip, Image.new("RGB", strip.size, tint))
    for x in range(count):
        strip.crop((x, 0, x + 320, 180)).save(folder / f"{x}.{extension}")
    return folder


def playing(count: int) -> dict[str, float]:
    (scratch() / "play.txtpb").write_text(f"""cases {{ name: "play" goldens: false
      game {{ command: {json.dumps(live_games.c_example().game)} inputs {{ ticks: {count} buttons: "right" }} }}
      claims {{ steady {{ layers: "hud" }} }} claims {{ pan_invariance {{ layers: "hud" }} }} }}""")
    return {
        "Play the C example, with two claims": best_time([CLI, "check", "play.txtpb"], "PASSED")
    }


def formats(count: int) -> dict[str, float]:
    times = {}
    for kind in ("png", "bmp", "ppm", "tga"):
        top = scratch() / f"formats-{count}"
        top.mkdir(exist_ok=True)
        (top / "suite.txtpb").write_text(
            f'cases {{ name: "c" capture: "../{frames(count, kind, "white").name}" }}'
        )
        run([CLI, "approve", top])
        times[f"`check` screenshots in {kind.upper()}"] = best_time([CLI, "check", top], "PASSED")
    return times


def causes(count: int) -> dict[str, float]:
    command: Command = [CLI, "diff", frames(count, "png", "white"), frames(count, "png", "wheat")]
    return {"`diff` and group a tint of every frame": best_time(command, "changed", 1, rounds=3)}


def history_call(url: str, method: str, request: dict[str, Any]) -> Any:
    call = urllib.request.Request(
        f"{url}frameproof.v1.HistoryService/{method}",
        json.dumps(request).encode(),
        {"Content-Type": "application/json"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(call) as reply:
        return json.load(reply)


def base_changes(url: str, number: int) -> list[dict[str, Any]]:
    changes: list[dict[str, Any]] = []
    request: dict[str, Any] = {"run": number}
    while request.get("pageToken") != "":
        page = history_call(url, "GetRun", request)
        for case in page["report"].get("cases", []):
            changes += case.get("baseChanges", [])
        request["pageToken"] = page.get("nextPageToken", "")
    return changes


def branch_with_new_goldens(count: int) -> Path:
    top = scratch() / f"repository-{count}"
    run(["git", "init", "--initial-branch=main", top])
    for tint in ("white", "wheat"):
        shots = f"../{frames(count, 'png', tint).name}"
        (top / "suite.txtpb").write_text(f'cases {{ name: "c" capture: "{shots}" }}')
        run([CLI, "approve", top])
        run([*GIT, "-C", top, "add", "."])
        run([*GIT, "-C", top, "commit", "--message", tint])
    return top


def reviewing(count: int) -> dict[str, float]:
    top = branch_with_new_goldens(count)
    check: Command = ["env", "--chdir", top, CLI, "check", "--base", "HEAD~"]
    times = {"`check --base`, every golden changed": best_time(check, "PASSED", rounds=3)}

    def timed(work: str, action: Callable[[], Any]) -> Any:
        start = time.perf_counter()
        result = action()
        times[work] = (time.perf_counter() - start) * 1e6
        return result

    shutil.rmtree(scratch() / "history", ignore_errors=True)
    serve: Command = [*DAEMON, "--http=127.0.0.1:0", "--quiet", "--data-dir", scratch() / "history"]
    with subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as daemon:
        try:
            assert daemon.stdout
            address, url = (daemon.stdout.readline().split()[-1] for _ in range(2))
            publish = [*check, "--publish", "--history", address]
            timed("The same, and publish it", lambda: run(publish))
            changes = timed("Read that run over HTTP", lambda: base_changes(url, 1))
            decisions = [{"frame": change["id"], "decision": "ACCEPTED"} for change in changes]
            request = {"run": 1, "decisions": decisions}
            timed(
                "Accept every change over HTTP", lambda: history_call(url, "ReviewFrames", request)
            )
            timed("Publish it again, and carry the decisions", lambda: run(publish))
            carried = [change["review"]["carriedFrom"] for change in base_changes(url, 2)]
            assert carried == [1] * count
        finally:
            daemon.terminate()
    return times


def tenfold() -> Iterator[Result]:
    for measure in (playing, formats, causes, reviewing):
        usual, large = measure(USUAL), measure(10 * USUAL)
        for work, took in large.items():
            yield Result(work, "a tenth", took, usual[work])
