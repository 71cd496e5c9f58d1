"""Real PNGs and captures from elsewhere, in the folder that FRAMEPROOF_DATA names."""

import csv
import os
from pathlib import Path

import pytest
from PIL import Image
from support import write

DATA = Path(os.environ["FRAMEPROOF_DATA"])
with open(DATA / "pngsuite/expected.tsv") as table:
    PNGSUITE = list(csv.DictReader(table, delimiter="\t"))

CHANGED_PIXELS = {
    "hud_pixel_to_sky": 1,
    "pd_one_pixel": 1,
    "rock_shift": 18,
    "rock_deleted": 38,
    "white_vs_clear": 256,
    "palette_plus1": 1976,
    "pond_becomes_rock": 1976,
    "pd_dither_phase": 71084,
}


@pytest.mark.parametrize("row", PNGSUITE, ids=lambda row: row["file"])
def test_pngsuite(cli, row):
    file = DATA / "pngsuite" / row["file"]
    if row["digest"] == "-":
        assert row["file"] in cli("hash", file, code=2)
        cli("diff", file, file, code=2)
        return
    if row["samples"] == "rounded":
        assert "8 bits can't hold" in cli("hash", file, code=2)
    else:
        assert cli("hash", file)[:64] == row["digest"]
    cli("convert", file, "converted.png")
    assert cli("hash", "converted.png")[:64] == row["digest"]


@pytest.mark.parametrize(
    "golden", sorted((DATA / "pairs/golden").iterdir()), ids=lambda path: path.stem
)
def test_pairs(either, golden):
    pair = [golden, DATA / "pairs/actual" / golden.name]
    if golden.stem in ("truncated", "lfs_pointer"):
        assert ("truncated" if golden.stem == "truncated" else "git lfs pull") in either(
            "diff", *pair, code=2
        )
    elif golden.stem == "resize_taller":
        assert "the size changed" in either("diff", *pair, code=1)
    else:
        expected = 0 if golden.stem.startswith("eq_") else CHANGED_PIXELS[golden.stem]
        assert either.json("diff", *pair, code=int(expected > 0))["changedPixels"] == expected


def test_the_shifted_rock_is_explained(cli):
    pair = [DATA / "pairs" / side / "rock_shift.png" for side in ("golden", "actual")]
    assert "18 pixels: a shape moved by (+1, 0)" in cli("diff", *pair, code=1)


@pytest.mark.parametrize(
    "capture", sorted((DATA / "playdate/captures").glob("*.png")), ids=lambda path: path.stem
)
def test_simulator_captures(cli, capture):
    cli("convert", capture, "frame.bin", "--simulator", "--scale", 2, "--border", 2)
    cli("convert", "frame.bin", "frame.png")
    screen = (
        Image.open(capture)
        .convert("L")
        .crop((2, 2, 802, 482))
        .resize((400, 240), Image.Resampling.NEAREST)
    )
    assert (
        Image.open("frame.png").convert("L").tobytes()
        == screen.point(lambda light: 255 * (light >= 128)).tobytes()
    )


@pytest.mark.parametrize(
    "sheet, size, count",
    [
        ("aseprite/16x16Deliveryman.json", (16, 16), 6),
        ("playdate/playdatekit/crank-frames-1x-table-52-38.png", (52, 38), 12),
    ],
)
def test_sprite_sheets(either, sheet, size, count):
    whole = Image.open((DATA / sheet).with_suffix(".png")).convert("RGBA")
    write(
        "s.txtpb",
        f"""canvas {{ width: {size[0]} height: {size[1]} }} sheets {{ name: "s" file: "{DATA / sheet}" }}
        layers {{ name: "l" ops {{ blit {{ sheet: "s" animation {{ ticks_per_frame: 1 }} }} }} }}""",
    )
    for tick in range(count + 1):
        y, x = divmod(tick % count, whole.width // size[0])
        whole.crop((x * size[0], y * size[1], (x + 1) * size[0], (y + 1) * size[1])).save(
            "expected.png"
        )
        either("render", "s.txtpb", "--tick", tick, "-o", "f.png")
        assert either("diff", "expected.png", "f.png") == "equal\n"
