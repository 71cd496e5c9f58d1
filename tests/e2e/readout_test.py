"""The readout scene's published figures and digests, and the project's own goldens."""

import json

import pytest
from PIL import Image
from support import ROOT

READOUT = ROOT / "goldens/readout"
AT_TICK_120 = ["--tick", 120, "--var", "water=19", "--var", "population=3"]
HELLO = "4c3bb9bc10e6f18a7890fa79b78a39dfac2b648bf858908c61140f9f274cf37c"
IFMMP = "5ca7afd8e9f82f80bd863d51a821aac8a8a5f17f35e44aae45e9276da7d9e812"


def pan(cli, scene, code):
    flags = "--from 0,0 --to 40,0 --step 40 --stamp readout --json".split()
    lines = cli("pan", READOUT / scene, *flags, *AT_TICK_120, code=code).splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    "scene, stamp, in_box, in_all",
    [("flat.txtpb", 260, 464, 3178), ("scene.txtpb", 474, 397, 3111)],
)
def test_the_pan_leaves_the_readout_alone(either, scene, stamp, in_box, in_all):
    first, second, claim = pan(either, scene, code=0)
    assert first["stamps"] == second["stamps"]
    assert first["stamps"][0]["written"] == stamp
    assert second["change"]["changedPixels"] == in_all
    assert claim["figures"] == {
        "examined": "1",
        "firstStamp": stamp,
        "lastStamp": stamp,
        "box": {"x": 4, "y": 4, "width": 61, "height": 29},
        "changedPixels": str(in_all),
        "changedInBox": str(in_box),
        "changedUnderStamp": "0",
    }


def test_a_readout_in_world_space_fails(either):
    *_, claim = pan(either, "drifting.txtpb", code=1)
    figures = claim["figures"]
    assert (figures["firstStamp"], figures["lastStamp"]) == (474, 147)
    assert (figures["changedUnderStamp"], figures["changedInBox"]) == ("419", "861")
    assert claim["counterexample"]["view"]["camera"] == {"x": 40, "y": 0}
    assert claim["counterexample"]["pixel"]["at"] == {"x": 4, "y": 4}


@pytest.mark.parametrize("case, changed", [("flat-tick", "36"), ("tick", "67")])
def test_a_tick_changes_only_pixels_in_the_box(either, case, changed):
    report = either.json("check", READOUT, "--filter", case)
    figures = report["cases"][0]["claims"][0]["result"]["figures"]
    assert (figures["changedPixels"], figures["changedInBox"]) == (changed, changed)


@pytest.mark.parametrize(
    "scene, camera, digest",
    [
        ("scene.txtpb", "0,0", "81fd58f5474454b14c7d1aec0b2c0e86232d9367592b133a4b689dc361ddf443"),
        ("scene.txtpb", "40,0", "9e22e8f690f1fdf6d06065764392262914f6e319cf647afb41a0b28470beb9c4"),
        ("flat.txtpb", "0,0", "ab28c7baa20ac464b329b9f7845fe9fa52b19abfeb953becb2314f6f640927d6"),
    ],
)
def test_frames_have_their_digests(either, scene, camera, digest):
    frame = either.json("render", READOUT / scene, "--camera", camera, *AT_TICK_120, "-o", "f.png")
    assert frame["digest"] == digest
    assert either("hash", "f.png") == f"{digest}  f.png\n"


def save_atlas(cli, path, first):
    cells = "".join(chr(code) for code in range(first, first + 64))
    cli("text", "\n".join(cells[at : at + 16] for at in range(0, 64, 16)), "-o", path)
    assert Image.open(path).size == (96, 32)


def test_hello_and_the_atlas_that_lost_its_blank_cell(either):
    save_atlas(either, "whole.png", first=32)
    save_atlas(either, "shifted.png", first=33)
    assert either.json("text", "HELLO")["digest"] == HELLO
    assert either.json("text", "HELLO", "--font", "whole.png", "--cell", "6x8")["digest"] == HELLO
    shifted = ("text", "HELLO", "--font", "shifted.png", "--cell", "6x8", "-o", "t.png")
    assert "the space has ink" in either(*shifted, code=2)
    either(*shifted, "--inked-space")
    assert either("hash", "t.png").startswith(IFMMP)


def test_the_projects_goldens_pass(either):
    totals = either.json("check", ROOT / "goldens")["totals"]
    assert totals["passed"] > 20 and totals["claimsPassed"] > 10
