"""Runs and times whole programs, in a scratch folder."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CLI = ROOT / "bazel-bin/clients/cli/frameproof"
ROUND_TRIP = ROOT / "bazel-bin/tests/bench/rpc/round_trip"

Command = list[str | Path]

DAEMON: Command = [ROOT / "bazel-bin/server/frameproofd", "--listen", "127.0.0.1:0"]


@dataclass
class Result:
    work: str
    peer: str
    ours: float
    theirs: float
    note: str = ""
    unit: str = "µs"


def run(command: Command, code: int = 0) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=scratch())
    if done.returncode != code:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def best_time(
    command: Command,
    expect: str,
    code: int = 0,
    rounds: int = 5,
    before: Callable[[], None] | None = None,
) -> float:
    """Microseconds for a whole process, which must print `expect`."""
    times = []
    for _ in range(rounds):
        if before:
            before()
        start = time.perf_counter()
        printed = run(command, code)
        times.append(time.perf_counter() - start)
        if expect not in printed:
            sys.exit(f"{command} should have printed {expect!r}:\n{printed}")
    return min(times) * 1e6


def in_process(race: str) -> list[str]:
    return run([ROOT / "bazel-bin/tests/bench/in_process", race]).splitlines()


@contextmanager
def serving(command: Command) -> Iterator[str]:
    """Yields the address that a server prints."""
    with (
        (scratch() / "log").open("a") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@cache
def scratch() -> Path:
    return Path(tempfile.mkdtemp(prefix="frameproof-bench-"))
