"""Times the other tools that compare folders of pictures."""

import sys
from pathlib import Path

from timing import HERE, run, scratch


def peer_time(peer: str, golden: Path, actual: Path, changed: int, pictures: bool) -> float:
    out = scratch() / "peer-pictures"
    out.mkdir(exist_ok=True)
    printed = run(["node", HERE / "peer.mjs", peer, golden, actual, *([out] if pictures else [])])
    if int(printed.split()[0]) != changed:
        sys.exit(f"{peer} should have found {changed} changed pairs: {printed}")
    return float(printed.split()[1])


def best_peer(
    golden: Path, actual: Path, changed: int, pictures: bool = False
) -> tuple[float, str]:
    """The fastest one's microseconds and name. Only a near rival gets more rounds."""

    def race(peer: str) -> tuple[float, str]:
        return peer_time(peer, golden, actual, changed, pictures), peer

    first = [race(peer) for peer in ("blazediff", "honeydiff", "odiff")]
    rivals = [peer for took, peer in first if took < 1.5 * min(first)[0]]
    return min(first + [race(peer) for peer in rivals * 2])
