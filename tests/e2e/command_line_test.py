"""Flags, output files, and mistakes in files."""

import json
import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, picture, raw_png, write

READOUT = ROOT / "goldens/readout/scene.txtpb"


@pytest.mark.parametrize(
    "command", "render pan check approve diff hash convert text font merge init".split()
)
def test_help_has_an_example(cli, command):
    assert f"Example:\n  frameproof {command} " in cli(command, "--help")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("", "subcommand is required"),
        ("render", "-o FILE"),
        ("render -o f.jpg", ".png"),
        ("render --camera 4 -o f.png", "--camera: expected X,Y"),
        ("render --seed -1 -o f.png", "--seed"),
        ("render --var watr=1 -o f.png", 'no variable "watr"'),
        ("render --target color -o f.bin", "black and white"),
        ("render gone.txtpb -o f.png", "gone.txtpb: No such file"),
        ("pan --from 0,0 --to 1,0 --stamp hud", "choose from sky, mountains"),
        ("pan --from 0,0 --to 1,0 --step 0", "--step"),
        ("check --shard 0/2", "--shard"),
    ],
)
def test_bad_usage_exits_2_and_says_why(cli, arguments, words):
    assert words in cli(*arguments.split() or ["--"], code=2)
    assert not list(Path().iterdir())


def test_a_bin_file_is_the_one_bit_frame(either):
    either("render", "--camera", "-5,-7", "-o", "f.bin")
    either("render", "--camera=-5,-7", "--target", "one-bit", "-o", "f.png")
    assert Path("f.bin").stat().st_size == 12480
    assert either("diff", "f.bin", "f.png") == "equal\n"


def test_pan_numbers_its_files_and_ends_on_the_last_camera(cli):
    rows = [
        json.loads(line)
        for line in cli(
            "pan", "--from", "3,0", "--to", "-7,5", "--step", 4, "-o", "out", "--json"
        ).splitlines()
    ]
    assert [tuple(row["view"]["camera"].values()) for row in rows] == [
        (3, 0),
        (-1, 2),
        (-5, 4),
        (-7, 5),
    ]
    cli("render", "--camera", "-7,5", "-o", "last.png")
    assert cli("diff", "out/0003.png", "last.png") == "equal\n"
    cli("pan", "--from", "0,0", "--to", "1,0", "-o", "raw/f.bin")
    assert sorted(os.listdir("raw")) == ["f-0000.bin", "f-0001.bin"]


def test_a_failed_pan_prints_a_command_that_fails_the_same_way(cli):
    printed = cli(
        "pan", "--from", "0,0", "--to", "99,0", "--stamp", "sky", "--may-cover", "x", code=2
    )
    assert 'no layer "x"' in printed
    printed = cli(
        "pan",
        READOUT.with_name("drifting.txtpb"),
        "--from",
        "0,0",
        "--to",
        "9,0",
        "--stamp",
        "readout",
        "--text",
        "90,90:it's",
        code=1,
    )
    again = cli(*shlex.split(printed.split("to see it again: frameproof ")[1]), code=1)
    assert printed.split("pan-invariance")[1] == again.split("pan-invariance")[1]


def test_any_pixel_can_be_traced_to_its_line(either):
    line = (
        READOUT.read_text()
        .splitlines()
        .index('  ops { disc { x: 64 y: 28 radius: 12 color: "sun" } }')
        + 1
    )
    assert (
        either("render", READOUT, "--pixel", "70,30")
        == f'(70, 30) is F0BE35, from layer "world", ops[2] (disc) at {READOUT}:{line}\n'
    )


def test_text_prints_rows_and_reports_what_it_lacks(cli):
    assert cli("text", "T1").split() == [
        "#####...#...",
        "..#....##...",
        *["..#.....#..."] * 4,
        "..#....###..",
        "." * 12,
    ]
    assert "no font has U+4E2D" in cli("text", "中")


def test_a_variables_value_is_never_a_template(cli):
    write(
        "s.txtpb",
        'canvas { width: 48 height: 8 } layers { name: "l" ops { text { text: "{v:>8}" } } }',
    )
    assert (
        cli.json("render", "s.txtpb", "--var", "v={tick}")["digest"]
        == cli.json("text", "  {tick}")["digest"]
    )


def test_negative_cameras_round_down(cli):
    write(
        "s.txtpb",
        'canvas { width: 4 height: 1 } layers { name: "l" parallax { x: 0.5 } ops { rect { width: 1 height: 1 color: "#FFFFFF" } } }',
    )
    assert (
        cli.json("render", "s.txtpb", "--camera", "-1,0", "--stamp", "l")["stamps"][0]["bounds"][
            "x"
        ]
        == 1
    )
    cli("render", "-o", "a.png"), cli("render", "--camera", "-1,0", "-o", "b.png")
    assert (
        Image.open("a.png").crop((0, 80, 399, 240)).tobytes()
        == Image.open("b.png").crop((1, 80, 400, 240)).tobytes()
    )


@pytest.mark.parametrize(
    "name, text, words",
    [
        (
            "s.txtpb",
            'layers {\n name: "a"\n ops { fil: "#000000" }\n}',
            's.txtpb:3: Message type "frameproof.v1.Op" has no field named "fil"',
        ),
        (
            "s.txtpb",
            'layers {\n name: "a"\n ops { fill: "#000000" }\n ops { disc {\n color: "red" } }\n}',
            's.txtpb:5: layers[0].ops[1].disc.color: "red" is not a colour',
        ),
        (
            "s.txtpb",
            '\nsheets { name: "s" file: "gone.png" }\nlayers { name: "a" }',
            "s.txtpb:2: sheets[0].file: gone.png: No such file",
        ),
        ("s.txtpb", b'layers {\n name: "caf\xe9" }', "s.txtpb:2: this is not UTF-8"),
        (
            "s.json",
            '{"layers": [\n{"name": "a",\n "ops": [{"fill": "#000000"},\n {"blit": {"flipX": true,\n "sheet": "x"}}]}]}',
            's.json:5: layers[0].ops[1].blit.sheet: there is no sheet "x"',
        ),
        ("s.json", '{"layers": [\n{"name": "a",\n "opps": []}]}', "s.json:3: "),
        ("s.json", '{"layers": [\n{"name": "a",\n "space": "SIDEWAYS"}]}', "s.json:3: "),
        ("s.json", '{"layers": [],\n"layers": []}', 's.json:2: "layers" is given twice'),
        ("s.json", '{"layers": [\n\n{"name" "a"}]}', "s.json:3: syntax error"),
        ("s.json", "[" * 101, "s.json:1: nesting is past the limit"),
    ],
)
def test_a_mistake_in_a_scene_has_its_file_and_line(either, name, text, words):
    assert words in either("render", write(name, text), "-o", "f.png", code=2)


def test_a_mistake_in_a_suite_has_its_file_and_line(either):
    write(
        "suite.txtpb",
        'cases { name: "a" }\ncases {\n name: "b"\n claims {\n  pan_invariance { layers: "hud" } } }',
    )
    assert 'suite.txtpb:5: claims[0].pan_invariance.layers[0]: there is no layer "hud"' in either(
        "check", code=2
    )


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "S.TXTPB",
            'canvas { width: 2 height: 2 } \nsheets { name: "s" file: "..\\\\é art/A.PNG" }\nlayers { name: "l" ops { blit { sheet: "s" } } }\n',
        ),
        (
            "S.JSON",
            '{"canvas": {"width": 2, "height": 2}, \n"sheets": [{"name": "s", "file": "../é art/A.PNG"}],\n"layers": [{"name": "l", "ops": [{"blit": {"sheet": "s"}}]}]}\n',
        ),
    ],
)
def test_files_as_windows_saves_them(either, name, text):
    picture("é art/A.PNG", (2, 2), "teal")
    either(
        "render", write("my scenes/" + name, "\ufeff" + text.replace("\n", "\r\n")), "-o", "f.png"
    )
    assert either("diff", "f.png", "é art/A.PNG") == "equal\n"


def test_files_past_a_limit_are_refused_unread(cli):
    assert "16385 is outside the limit" in cli(
        "hash", raw_png("a.png", (16385, 1), 8, 0, []), code=2
    )
    assert "past the limit" in cli("hash", raw_png("a.png", (16384, 16384), 8, 0, []), code=2)
    os.truncate("a.png", (64 << 20) + 1)
    assert "limit of 64 MiB" in cli("hash", "a.png", code=2)


def test_a_long_sweep_shows_progress_on_a_terminal(cli):
    ours, theirs = pty.openpty()
    command = cli.command(
        "pan", READOUT, "--from", "0,0", "--to", "99999999,0", "--stamp", "readout", "--quiet"
    )
    with subprocess.Popen(command, stderr=theirs) as process:
        shown = os.read(ours, 200)
        process.kill()
    assert b"of 100,000,000 frames" in shown


def test_zero_padded_numbers_are_decimal(cli):
    view = cli.json("render", "--tick", "010", "--seed", "08")["view"]
    assert (view["tick"], view["seed"]) == (10, 8)


def test_a_shorter_pan_leaves_none_of_a_longer_ones_frames(cli):
    for last in (4, 1):
        cli("pan", "--from", "0,0", "--to", f"{last},0", "-o", "out")
    assert sorted(os.listdir("out")) == ["0000.png", "0001.png"]
