"""Glyph buffers, changed rows and incremental drawing, from scene files."""

import json
from pathlib import Path

import pytest
from support import ROOT, write

DIALOGUE = ROOT / "goldens/one-bit/dialogue.txtpb"
IMAGE = r'sheets { name: "s" one_bit { size { width: 8 height: 1 } bits: "\xCC" mask: "\xF0" } }'
WHITE = 'sheets { name: "s" rows: "w" colors { key: "w" value: "white" } }'
RED = 'sheets { name: "s" rows: "r" colors { key: "r" value: "#FF0000" } }'
WIDE = 'sheet: "s" size { width: 8 height: 8 }'


def rect(x, width, color):
    return f'draw {{ rect {{ x: {x} width: {width} height: 1 color: "{color}" }} }}'


@pytest.mark.parametrize(
    "sheets, buffer, rows",
    [
        ("", rect(3, 10, "black"), "e007"),
        ("", rect(3, 10, "grey"), "f557"),
        ("", rect(0, 6, "invert") + rect(4, 6, "invert"), "0c3f"),
        (IMAGE, 'draw { sprite { picture { sheet: "s" } } }', "cf"),
        (IMAGE, 'bg: "black" draw { sprite { picture { sheet: "s" } } }', "c0"),
        (WHITE, f'bg: "black" draw {{ sprite {{ picture {{ {WIDE} }} opacity: 128 }} }}', "aa 55"),
        (RED, f"draw {{ picture {{ {WIDE} }} }}", "00 aa 44 aa 00 aa 44 aa"),
        ("", 'lines: "██" draw { copy { cells { x: 2 width: 1 height: 1 } to { x: 1 } } }', "00ff"),
        (
            "",
            'backdrop { window { x: 1 width: 4 height: 1 } zoom: 2 origin_x: 3.75 scene { lines: "█" } }',
            "ff00ff",
        ),
    ],
)
def test_a_scene_reaches_the_one_bit_renderer(either, sheets, buffer, rows):
    write("s.txtpb", f'inks: true {sheets} layers {{ name: "l" ops {{ glyphs {{ {buffer} }} }} }}')
    either("render", "s.txtpb", "-o", "f.bin")
    frame = Path("f.bin").read_bytes()
    assert [frame[52 * y :].hex()[: len(row)] for y, row in enumerate(rows.split())] == rows.split()


def test_a_pattern_map_reports_every_problem_with_its_line(cli):
    write(
        "s.txtpb",
        """palette { name: "a" color: "#111111" } palette { name: "b" color: "#222222" }
        palette { name: "c" color: "#333333" } layers { name: "l" }
        pattern_map { roles { name: "a" fg: "Dither50" } roles { name: "b" fg: "Inverted(Dither50)" }
                      distinct { roles: ["a", "b"] } text: "d" }""",
    )
    printed = cli("render", "s.txtpb", "-o", "f.bin", code=2)
    assert all(
        words in printed
        for words in ("s.txtpb:3", '"c" has no patterns', "must be distinct", '"d"')
    )


def pan(cli, scene, *flags):
    write(
        "script.txtpb",
        """ticks_per_frame: 1
        steps { hold: 12 } steps { to { x: 2 } } steps { ticks_per_frame: 0 } steps { hold: 9 }""",
    )
    printed = cli(
        "pan", *scene, "--script", "script.txtpb", "--target", "one-bit", "--json", *flags
    )
    return [json.loads(line) for line in printed.splitlines()]


@pytest.mark.parametrize(
    "scene", [[DIALOGUE], [DIALOGUE.with_name("map.txtpb")], []], ids=["dialogue", "map", "valley"]
)
def test_changed_rows_drawn_incrementally_rebuild_every_full_frame(either, scene):
    full = pan(either, scene, "-o", "f.bin")
    sent = pan(either, scene, "-o", "pan.rows", "--incremental")
    screen = bytearray(12480)
    with open("pan.rows", "rb") as stream:
        for index, frame in enumerate(sent):
            for _ in range(stream.read(1)[0]):
                first, last = stream.read(2)
                screen[52 * first : 52 * (last + 1)] = stream.read(52 * (last - first + 1))
            assert screen == Path(f"f-{index:04}.bin").read_bytes()
            assert frame["rows"] == (
                full[index]["change"]["rows"] if index else [{"first": 0, "last": 239}]
            )
        assert stream.read() == b""


def test_one_changed_cell_redraws_only_the_tiles_around_it(cli):
    frames = pan(cli, [DIALOGUE], "--incremental")
    assert frames[1]["redrawn"] == [{"x": 112, "y": 0, "width": 24, "height": 32}]
    assert frames[13]["redrawn"] == [{"x": 0, "y": 0, "width": 400, "height": 240}]
    assert frames[15]["redrawn"] == []


def test_each_phase_is_timed_once_when_asked(either):
    frame = either.json("render", DIALOGUE, "--target", "one-bit", "--phases")
    phases = [time["phase"] for time in frame["phases"] if time["phase"] != "ops"]
    assert phases == "ground backdrop backgrounds under edges glyphs over invert".split()
    unasked = either.json("render", DIALOGUE, "--target", "one-bit")
    assert unasked["phases"] == [] and unasked["digest"] == frame["digest"]


def test_text_fits_sees_a_line_run_off_a_glyph_buffer(cli):
    game = """inline_scene { layers { name: "l" ops { glyphs { grid { width: 4 height: 1 } lines: "%s" } } } }
        claims { text_fits { layers: "l" } }"""
    assert cli.claim(game % "abcd  ", code=0)["holds"]
    assert "by 8 pixels across" in cli.claim(game % "abcde", code=1)["reason"]
