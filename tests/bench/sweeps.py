"""Sweeps of the valley, and suites of many small cases."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache

from timing import (
    CLI,
    DAEMON,
    ROUND_TRIP,
    Command,
    Result,
    best_time,
    in_process,
    run,
    scratch,
    serving,
)

ONE_CORE: Command = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
PAN = 'pan_invariance { layers: "readout" }'
CASES = 10_000


@cache
def valley(claim: str, target: str = "COLOR") -> float:
    """Microseconds a frame."""
    ticks, width = (2500, 4) if "tick_delta" in claim else (10, 100)
    (scratch() / "valley.txtpb").write_text(f"""cases {{ name: "sweep" goldens: false
      frames {{ targets: {target} tick_range {{ to: {ticks - 1} }}
        camera_area {{ x: -20 y: -5 width: {width} height: {50_000 // ticks // width} }} }}
      claims {{ {claim} }} }}""")
    return best_time([*ONE_CORE, CLI, "check", "valley.txtpb"], "holds", rounds=3) / 50_000


def pan() -> Iterator[Result]:
    memset = json.loads(in_process("memset")[1])["theirs"]
    yield Result("Pan-invariance on the valley, one core", "memset", valley(PAN), memset)


def one_bit() -> Iterator[Result]:
    yield Result("The same in one bit", "colour", valley(PAN, "ONE_BIT"), valley(PAN))


def other_claims() -> Iterator[Result]:
    for claim in (
        'tick_delta { must_change: "readout" may_change: ["water", "creatures"] }',
        'scroll { layers: "terrain" }',
    ):
        yield Result(
            f"`{claim.split()[0]}` on the valley", "pan-invariance", valley(claim), valley(PAN)
        )


def write_scene(color: str) -> None:
    (scratch() / "small.txtpb").write_text(f"""canvas {{ width: 64 height: 32 }}
      layers {{ name: "sky" ops {{ fill: "{color}" }} }}
      layers {{ name: "hud" space: SCREEN ops {{ text {{ text: "{{tick}}" }} }} }}""")


@cache
def small_suites() -> None:
    write_scene("#6DBEC7")
    case = 'cases {{ name: "c{}" scene: "small.txtpb" frames {{ {} }} }}\n'
    (scratch() / "one.txtpb").write_text(case.format(0, f"tick_range {{ to: {CASES - 1} }}"))
    (scratch() / "many.txtpb").write_text(
        "".join(case.format(i, f"ticks: {i}") for i in range(CASES))
    )
    run([CLI, "approve", "one.txtpb", "many.txtpb"])


def many_cases(*flags: str) -> Result:
    small_suites()
    ours = best_time([CLI, "check", "many.txtpb", *flags], "10,000 passed")
    theirs = best_time([CLI, "check", "one.txtpb", *flags], "10,000 passed")
    work = "10,000 cases of one frame" + (", by `--server`" if flags else "")
    return Result(work, "one case of 10,000", ours, theirs)


def cases_in_process() -> Iterator[Result]:
    yield many_cases()


def cases_by_server() -> Iterator[Result]:
    with serving(DAEMON) as daemon, serving([ROUND_TRIP]) as bare_server:
        result = many_cases("--server", daemon)
        calls = best_time([ROUND_TRIP, bare_server], "called")
    result.note = f"as many empty calls take {calls / result.theirs:.1f}x"
    yield result


def failures_memory() -> Iterator[Result]:
    small_suites()
    write_scene("#181A29")
    for suite, work in (("one.txtpb", "frames"), ("many.txtpb", "cases")):
        shutil.rmtree(scratch() / "report", ignore_errors=True)
        command: Command = ["/usr/bin/time", "-f", "%M", CLI, "check", suite, "--out", "report"]
        done = subprocess.run(command, capture_output=True, text=True, cwd=scratch())
        assert "10,000 changed" in done.stdout, done.stderr
        mib = int(done.stderr.split()[-1]) / 1024
        yield Result(f"Memory to report 10,000 failing {work}", "the limit", mib, 100, unit="MiB")
    write_scene("#6DBEC7")
