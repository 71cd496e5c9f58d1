"""Sweeps of the example games, against the same games drawing and reading back by themselves."""

import json
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from timing import CLI, HERE, ROOT, Command, Result, best_time, run, scratch

EXAMPLES = ROOT / "clients/games/examples"


@dataclass(frozen=True)
class Example:
    name: str
    game: tuple[str, ...]
    # Draws as many pictures as its next argument says.
    alone: tuple[str, ...]
    pixels: int  # The length of the pan.
    within: tuple[str, ...] = ()


@cache
def c_example() -> Example:
    sdl = run(["sdl2-config", "--cflags", "--libs"]).split()
    for source in (EXAMPLES / "c/game.c", HERE / "games/alone.c"):
        run(["cc", "-O2", source, "-o", source.stem, *sdl, "-lm"])
    return Example("C", ("./game",), ("./alone",), 5000)


@cache
def love_example() -> Example:
    alone = scratch() / "love-alone"
    shutil.copytree(EXAMPLES / "love", alone)
    shutil.copy(ROOT / "clients/capture/love/frameproof.lua", alone)
    with (alone / "main.lua").open("a") as main:
        main.write((HERE / "games/alone.lua").read_text())
    game = ("love", str(EXAMPLES / "love"))
    return Example("LÖVE", game, ("love", str(alone)), 1500, within=("xvfb-run", "-a"))


def sweep_command(example: Example, copies: int, pixels: int) -> Command:
    (scratch() / "game.txtpb").write_text(f"""cases {{ name: "sweep" goldens: false
      game {{ command: {json.dumps(example.game, ensure_ascii=False)} copies: {copies} }}
      frames {{ pan {{ to {{ x: {pixels} }} }} subpixels: 8 }}
      claims {{ scroll {{ except {{ width: 320 height: 16 }} }} }} }}""")
    return [CLI, "check", "game.txtpb"]


@cache
def sweep_time(example: Example, copies: int) -> float:
    """For one camera."""
    steps = example.pixels * 8
    command = [*example.within, *sweep_command(example, copies, example.pixels)]
    return best_time(command, "scroll holds", rounds=3) / steps


def peak_mib(example: Example, pixels: int) -> float:
    """Of the largest process, be it Frameproof or the game."""
    measured = [*example.within, "time", "--format=%M", "--output=peak"]
    run([*measured, *sweep_command(example, 1, pixels)])
    return int((scratch() / "peak").read_text()) / 1024


def one_copy() -> Iterator[Result]:
    for example in (c_example(), love_example()):
        steps = example.pixels * 8
        alone: Command = [*example.within, *example.alone, str(steps + 1)]
        short, long = (peak_mib(example, example.pixels // part) for part in (10, 1))
        drain: Command = [*example.within, sys.executable, HERE / "games/drain.py", str(steps + 1)]
        theirs = best_time(alone, "drawn", rounds=3)
        sending = best_time([*drain, *example.game], "drained", rounds=3)
        yield Result(
            f"A camera of a sweep of the {example.name} example, one copy",
            "the game alone",
            sweep_time(example, 1),
            theirs / steps,
            f"sending alone takes {sending / theirs:.2f}x; "
            f"{long:.0f} MiB at most, and {short:.0f} MiB for a tenth of the sweep",
        )


def two_copies() -> Iterator[Result]:
    for example in (c_example(), love_example()):
        work = f"The same with two copies of the {example.name} example"
        yield Result(work, "one copy", sweep_time(example, 2), sweep_time(example, 1))
