"""RGBA frames as users' engines save them, which Pillow writes here."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from peers import best_peer
from PIL import Image, ImageChops, ImageOps
from timing import CLI, Command, Result, best_time, run, scratch


@dataclass(frozen=True)
class Kind:
    name: str
    view: tuple[int, int]
    scale: int
    frames: int
    is_lit: bool = False


KINDS = [
    Kind("800x448", (400, 224), 2, 200),
    Kind("1080p pixel art", (480, 270), 4, 48),
    Kind("1080p under a light", (480, 270), 4, 24, is_lit=True),
]


@cache
def folders(kind: Kind) -> Path:
    """`golden`; `same`, whose files differ in their bytes; and `changed`, with a sprite moved."""
    top = scratch() / f"kind-{KINDS.index(kind)}"
    for name in ("golden", "same", "changed"):
        (top / name).mkdir(parents=True)
    size = (kind.view[0] * kind.scale, kind.view[1] * kind.scale)
    glow = Image.radial_gradient("L").resize(size, Image.Resampling.BICUBIC)
    light = ImageOps.colorize(glow, "#FFF4D8", "#303860").convert("RGBA")

    def save(view: Image.Image, path: Path, level: int) -> None:
        frame = view.resize(size, Image.Resampling.NEAREST)
        (ImageChops.multiply(frame, light) if kind.is_lit else frame).save(
            path, compress_level=level
        )

    def make(index: int) -> None:
        drawn = top / f"{index}.png"
        flags = f"--size {kind.view[0]}x{kind.view[1]} --camera {index % 50},0 --seed {index // 4}"
        run([CLI, "render", *flags.split(), "--tick", str(index), "-o", drawn])
        view = Image.open(drawn).convert("RGBA")
        save(view, top / "golden" / drawn.name, 6)
        save(view, top / "same" / drawn.name, 5)
        x, y = 20 + index * 37 % 340, 40 + index * 53 % 150
        view.paste(ImageOps.mirror(view.crop((4, 4, 28, 28))), (x, y))
        save(view, top / "changed" / drawn.name, 6)

    with ThreadPoolExecutor() as pool:
        list(pool.map(make, range(kind.frames)))
    return top


def passing() -> Iterator[Result]:
    for kind in KINDS:
        golden, same = folders(kind) / "golden", folders(kind) / "same"
        theirs, peer = best_peer(golden, same, 0)
        ours = best_time([CLI, "diff", golden, same], f"{kind.frames} passed")
        yield Result(
            f"`diff`, all equal, {kind.name}", peer, ours / kind.frames, theirs / kind.frames
        )


def hashing_time(kind: Kind) -> float:
    """Microseconds to take both digests of every pair, on all cores, with equal top rows hashed once."""
    top = folders(kind)
    total = 0.0
    for golden in (top / "golden").iterdir():
        before, after = Image.open(golden), Image.open(top / "changed" / golden.name)
        box = ImageChops.difference(before, after).convert("RGB").getbbox()
        assert box
        pixels = before.tobytes() + after.crop((0, box[1], *after.size)).tobytes()
        start = time.perf_counter()
        hashlib.sha256(pixels)
        total += time.perf_counter() - start
    return total * 1e6 / len(os.sched_getaffinity(0))


def failing() -> Iterator[Result]:
    for kind in KINDS:
        golden, changed = folders(kind) / "golden", folders(kind) / "changed"
        theirs, peer = best_peer(golden, changed, kind.frames, pictures=True)
        ours = best_time(
            [CLI, "diff", golden, changed, "--out", "report"],
            f"{kind.frames} changed",
            code=1,
            before=lambda: shutil.rmtree(scratch() / "report", ignore_errors=True),
        )
        work = f"`diff --out`, all changed, {kind.name}"
        note = f"SHA-256 alone allows {theirs / hashing_time(kind):.1f}x"
        yield Result(work, peer, ours / kind.frames, theirs / kind.frames, note)


def approving(kind: Kind) -> Result:
    top = folders(kind)
    (top / "suite.txtpb").write_text('cases { name: "c" capture: "golden" }')
    approve: Command = [CLI, "approve", top]
    ours = best_time(
        approve,
        f"{kind.frames} goldens written",
        rounds=2,
        before=lambda: shutil.rmtree(top / "approved", ignore_errors=True),
    )
    check = best_time([CLI, "check", top], f"{kind.frames} passed")
    kept, given = (
        sum(f.stat().st_size for f in (top / name).iterdir()) for name in ("approved/c", "golden")
    )
    note = f"{kept / given:.2f}x Pillow's bytes"
    return Result(
        f"`approve`, {kind.name}", "`check`", ours / kind.frames, check / kind.frames, note
    )


def approvals() -> Iterator[Result]:
    return map(approving, KINDS)
