"""Runs and times whole programs, in a scratch folder."""

import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CLI = ROOT / "bazel-bin/clients/cli/frameproof"

Command = list[str | Path]


@dataclass
class Result:
    work: str
    peer: str
    ours: float  # Both in microseconds.
    theirs: float
    note: str = ""


def run(command: Command, code: int = 0) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=scratch())
    if done.returncode != code:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def best_time(command: Command, expect: str, code: int = 0, rounds: int = 5) -> float:
    """Microseconds for a whole process, which must print `expect`."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        printed = run(command, code)
        times.append(time.perf_counter() - start)
        if expect not in printed:
            sys.exit(f"{command} should have printed {expect!r}:\n{printed}")
    return min(times) * 1e6


@cache
def scratch() -> Path:
    return Path(tempfile.mkdtemp(prefix="frameproof-bench-"))
