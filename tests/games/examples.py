"""What every engine's example game must show, and ways to run a game."""

import contextlib
import subprocess
from pathlib import Path

from PIL import Image
from support import write

# Each fault that an example can be given, and the claim that must catch it.
FAULTS = {
    "drifting-hud": "pan-invariance",
    "seam": "scroll",
    "jitter": "scroll",
    "blinking-hud": "steady",
}


@contextlib.contextmanager
def virtual_display():
    """Yields a value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    write(path, text.replace(old, new))


def assert_only_its_claim_fails(cli, suite, fault):
    """With no fault, none may fail."""
    report = cli.json("check", suite, code=1 if fault else 0)
    claims = [claim["result"] for case in report["cases"] for claim in case["claims"]]
    assert {claim["name"] for claim in claims} == set(FAULTS.values())
    failed = {c["name"]: c["outcome"] for c in claims if not c["holds"]}
    assert failed == ({FAULTS[fault]: "COUNTEREXAMPLE"} if fault else {})


def frames(cli, case):
    """Approves a case, which draws each of its frames twice, and returns them in order."""
    write("suite.txtpb", f'cases {{ name: "case" {case} }}')
    return [Image.open(file).convert("RGBA") for file in cli.json("approve")["written"]]
