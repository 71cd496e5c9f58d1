"""What the offline report costs."""

import base64
import os
import subprocess
from pathlib import Path

from support import noisy, picture, write


def peak_mib(cli, *arguments):
    """GNU time is small, and a child's peak starts from its parent's."""
    done = subprocess.run(
        ["/usr/bin/time", "-o", "peak", "-f", "%M", *cli.command(*arguments)], capture_output=True
    )
    assert done.returncode == 1, done.stderr
    return int(Path("peak").read_text().split()[-1]) / 1024


def pairs(count):
    for side in ("old", "new"):
        os.mkdir(side)
        for number in range(count):
            os.link(f"{side}.png", f"{side}/{number}.png")


def test_ten_thousand_failures_are_reported_in_little_memory(cli):
    picture("old.png", (64, 64), "blue")
    picture("new.png", (64, 64), "blue", (1, 2, 3, 4, "red"))
    pairs(10_000)
    assert peak_mib(cli, "diff", "old", "new", "--out", "out") < 100


def test_the_page_holds_only_so_many_pictures_as_they_are(cli):
    for number, image in enumerate(noisy(24, seed=1, side=512)):
        image.save(write(f"{('old', 'new')[number % 2]}/{number // 2}.png", b""), "PNG")
    cli("diff", "old", "new", "--out", "out", code=1)
    page = Path("out/report.html").read_bytes()
    assert base64.b64encode(Path("new/0.png").read_bytes()) in page
    assert len(page) < 6 << 20 and len(list(Path("out/images").glob("*.actual.png"))) == 12
