"""Prints each speed target as a ratio to a peer, measured in this run. Arguments choose rows."""

import base64
import json
import os
import shutil
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import engine_frames
import growth
import live_games
import sweeps
from peers import best_peer
from PIL import Image
from timing import (
    CLI,
    DAEMON,
    HERE,
    ROOT,
    ROUND_TRIP,
    Command,
    Result,
    best_time,
    in_process,
    run,
    scratch,
    serving,
)

PAIRS = 1000


def races(name: str) -> Callable[[], Iterator[Result]]:
    return lambda: (Result(**json.loads(line)) for line in in_process(name))


@cache
def sweep_suite() -> str:
    """Cameras near the start, where the sun, pond and ridge are all on screen."""
    scene = json.dumps(str(ROOT / "goldens/readout/scene.txtpb"))
    (scratch() / "sweep.txtpb").write_text(f"""cases {{ name: "sweep" scene: {scene} goldens: false
      frames {{ tick_range {{ to: 249 }} camera_area {{ x: -20 y: -10 width: 80 height: 25 }} }}
      claims {{ pan_invariance {{ layers: "readout" }} }} }}""")
    return "sweep.txtpb"


def sweep() -> Iterator[Result]:
    ours = best_time([*sweeps.ONE_CORE, CLI, "check", sweep_suite()], "499,750 examined", rounds=3)
    memset = json.loads(in_process("memset")[0])["theirs"]
    yield Result(
        "One checked frame of a pan-invariance sweep, one core", "memset", ours / 500_000, memset
    )


@cache
def goldens() -> Path:
    (scratch() / "suite.txtpb").write_text(f"""cases {{ name: "pan"
      inline_scene {{ world {{ cells {{ width: 48 height: 8 }} }} }}
      frames {{ view {{ seed: 7 }} pan {{ to {{ x: {PAIRS - 1} }} }} }} }}""")
    run([CLI, "approve", "suite.txtpb"])
    return scratch() / "approved/pan"


def copy_of_goldens(name: str, save_again: bool, changed: int) -> Path:
    folder = Path(shutil.copytree(goldens(), scratch() / name))
    for index, file in enumerate(sorted(folder.iterdir())):
        image = Image.open(file)
        if index < changed:
            image.putpixel((200, 120), (image.getpixel((200, 120)) + 1) % 8)
        if index < changed or save_again:
            image.save(file, bits=4)
    return folder


def check() -> Iterator[Result]:
    theirs, peer = best_peer(goldens(), copy_of_goldens("rendered", True, 0), 0)
    ours = best_time([CLI, "check", "suite.txtpb"], "1,000 passed")
    yield Result(
        "`check` of a 1,000-frame 400x240 pan", peer, ours, theirs, "the peer only compares"
    )


def folder_diff(save_again: bool) -> Callable[[], Iterator[Result]]:
    def measure() -> Iterator[Result]:
        actual = copy_of_goldens(f"actual-{save_again}", save_again, PAIRS // 50)
        theirs, peer = best_peer(goldens(), actual, PAIRS // 50)
        ours = best_time([CLI, "diff", goldens(), actual], "980 passed, 20 changed", code=1)
        kind = "no two files alike" if save_again else "2% changed"
        yield Result(f"`diff` of 1,000 pairs, {kind}", peer, ours, theirs)

    return measure


def large_pair() -> Iterator[Result]:
    """RGBA files as Pillow writes them, with one pixel changed. Neither tool writes a picture."""
    run([CLI, "render", "--size", "3840x2160", "-o", "valley.png"])
    valley = Image.open(scratch() / "valley.png").convert("RGBA")
    light = Image.radial_gradient("L").resize(valley.size).convert("RGBA")
    image = Image.blend(valley, light, 0.3)
    image.save(scratch() / "before.png")
    image.putpixel((200, 120), (255, 0, 255, 255))
    image.save(scratch() / "after.png")
    pair: Command = ["before.png", "after.png"]
    binary = next(HERE.glob("node_modules/@odiff/*/odiff"))
    odiff: Command = [binary, *pair, "--threshold=0", "--parsable-stdout"]
    theirs = best_time(odiff, "1;", code=22, rounds=25)
    ours = best_time([CLI, "diff", *pair], "on 1 pixel", code=1, rounds=25)
    yield Result("`diff` of one pair of 3840x2160 RGBA files", "odiff", ours, theirs)


def unifont() -> Iterator[Result]:
    font = "/usr/share/unifont/unifont.hex"
    ours = best_time([CLI, "text", "Größe 漢字", "--font", font], "#", rounds=15)
    theirs = best_time(["wc", "-w", font], font, rounds=15)
    yield Result("Load all of Unifont and draw a line", "`wc -w`", ours, theirs)


def frame_cost_of_map(side: int) -> float:
    """The difference between a long pan and a short one, so that loading doesn't count."""
    gids = array("I", (1 + (at * 7 + at // side * 3) % 64 for at in range(side * side)))
    data = base64.b64encode(zlib.compress(gids.tobytes())).decode()
    (
        scratch() / "map.tmx"
    ).write_text(f"""<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="64" columns="8"><image source="tiles.png"/></tileset>
      <layer name="ground" width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer></map>""")
    run([CLI, "render", "--size", "128x128", "-o", "tiles.png"])
    middle = side * 8 - 400

    def pan(legs: int) -> float:
        steps = (
            f"steps {{ to {{ x: {middle + leg % 2 * 400} y: {middle + leg % 2 * 400} }} frames: 400 }}"
            for leg in range(1, legs + 1)
        )
        (scratch() / "moves.txtpb").write_text(
            f"start {{ to {{ x: {middle} y: {middle} }} }}" + "".join(steps)
        )
        (
            scratch() / "map.txtpb"
        ).write_text("""cases { name: "map" goldens: false script: "moves.txtpb"
          inline_scene { canvas { width: 400 height: 240 } maps { name: "m" file: "map.tmx" } layers { map: "m" } }
          claims { regions { must_change { width: 400 height: 240 } } } }""")
        return best_time([CLI, "check", "map.txtpb"], f"{legs * 400:,} examined", rounds=3)

    return (pan(251) - pan(1)) / 100_000


def large_map() -> Iterator[Result]:
    yield Result(
        "A frame of a pan over 2,000x2,000 tiles",
        "50x50 tiles",
        frame_cost_of_map(2000),
        frame_cost_of_map(50),
    )


def unary_render() -> Iterator[Result]:
    """The middle of five runs, since where the threads land moves the ratio by a tenth."""
    results = []
    for _ in range(5):
        with serving([ROUND_TRIP]) as bare_server, serving(DAEMON) as daemon:
            theirs, ours = map(float, run([ROUND_TRIP, bare_server, daemon]).split())
        results.append(
            Result("Unary render to PNG at 256x144, median", "a bare server", ours, theirs)
        )
    yield sorted(results, key=lambda result: result.ours / result.theirs)[2]


def sweep_through_daemon() -> Iterator[Result]:
    command: Command = [CLI, "check", sweep_suite()]
    with serving(DAEMON) as daemon:
        ours = best_time([*command, "--server", daemon], "499,750 examined")
    theirs = best_time(command, "499,750 examined")
    yield Result("A sweep of 500,000 frames through the daemon", "in-process", ours, theirs)


# The row, how to measure it, and how many times the peer's speed it should reach.
ROWS: list[tuple[str, Callable[[], Iterator[Result]], float]] = [
    ("equal", engine_frames.passing, 3),
    ("changed", engine_frames.failing, 2.5),
    ("approve", engine_frames.approvals, 1 / 10),
    ("valley", sweeps.pan, 1 / 4),
    ("valley", sweeps.one_bit, 1),
    ("valley", sweeps.other_claims, 1 / 1.5),
    ("cases", sweeps.cases_in_process, 1 / 3),
    ("cases", sweeps.cases_by_server, 1 / 6),
    ("memory", sweeps.failures_memory, 1),
    ("1", sweep, 1 / 5),
    ("2", check, 10),
    ("3", races("sprites"), 5),
    ("4", races("text"), 6),
    ("5", races("tiles"), 2.8),
    ("6", races("glyphs"), 8),
    ("6", races("reference"), 50),
    ("6", races("cell"), 4),
    ("7", races("encode"), 4),
    ("8", races("decode"), 5),
    ("9", folder_diff(save_again=False), 10),
    ("9", folder_diff(save_again=True), 2),
    ("10", unary_render, 1 / 1.15),
    ("11", sweep_through_daemon, 0.8),
    ("limit", races("wide-sprites"), 1 / 1.1),
    ("limit", races("compare"), 1 / 1.1),
    ("limit", races("digest"), 1 / 1.1),
    ("truecolour", races("truecolor"), 2),
    ("pair", large_pair, 1),
    ("font", unifont, 1 / 5),
    ("map", large_map, 1 / 1.2),
    ("game", live_games.one_copy, 0.8),
    ("game", live_games.two_copies, 1),
    ("growth", growth.tenfold, 1 / 12),
]


def readable(value: float, unit: str) -> str:
    for larger in ("ms", "s") if unit == "µs" else ():
        if value >= 1000:
            value, unit = value / 1000, larger
    return f"{value:.3g} {unit}"


def main(wanted: list[str]) -> None:
    kernels = json.loads(in_process("memset")[0])["kernels"]
    print(f"{kernels} kernels, {len(os.sched_getaffinity(0))} cores.\n")
    print("| # | Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|---|")
    for row, measure, target in ROWS:
        for result in measure() if row in wanted or not wanted else ():
            speed = result.theirs / result.ours
            ratio, goal = (
                (f"{speed:.1f}x its speed", f"{target:g}x")
                if target >= 1
                else (f"{1 / speed:.2f}x its time", f"at most {1 / target:g}x")
            )
            if result.unit == "MiB":
                ratio, goal = f"{1 / speed:.2f}x", "under it"
            note = f"; {result.note}" if result.note else ""
            verdict = "met" if speed >= target else "MISSED"
            cells = [
                row,
                result.work,
                readable(result.ours, result.unit),
                f"{result.peer}: {readable(result.theirs, result.unit)}",
                ratio + note,
                f"{goal}: {verdict}",
            ]
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    finally:
        shutil.rmtree(scratch())
