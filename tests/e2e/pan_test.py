"""Maps, moving sprites, camera scripts, and what `pan` reads and writes."""

import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageSequence
from support import ROOT, picture, write

READOUT = ROOT / "goldens/readout/scene.txtpb"
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def level(orientation="orthogonal"):
    picture("art/tiles.png", (4, 2), RED, (2, 0, 2, 2, BLUE))
    write(
        "art/tiles.tsx",
        """<tileset tilewidth="2" tileheight="2" tilecount="2" columns="2"><image source="tiles.png"/>
        <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>""",
    )
    return write(
        "maps/level.tmx",
        f"""<map orientation="{orientation}" width="4" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="../art/tiles.tsx"/>
        <layer name="far" width="4" height="1" parallaxx="0.5"><data encoding="csv">1,0,0,0</data></layer>
        <layer name="near" width="4" height="1"><data encoding="csv">0,0,2,0</data></layer></map>""",
    )


def top_row(path):
    image = Image.open(path).convert("RGBA")
    return "".join(
        {RED: "r", BLUE: "b", CLEAR: "."}[image.getpixel((x, 0))] for x in range(image.width)
    )


def test_a_map_needs_no_scene_and_animates_by_tick(either):
    for flags, row in [
        ([], "rr..bb.."),
        (["--tick", 7], "rr..rr.."),
        (["--size", "4x2", "--camera", "2,0"], "rrbb"),
    ]:
        either("render", level(), *flags, "-o", "f.png")
        assert top_row("f.png") == row
    assert "isometric" in either("render", level("isometric"), "-o", "f.png", code=2)


def test_claims_name_a_maps_layers(either):
    source = f'scene: "{level()}" frames {{ targets: [COLOR, ONE_BIT] pan {{ to {{ x: 1 }} }} }}'
    assert either.claim(source + 'claims { scroll { layers: "near" } }', code=0)["holds"]
    assert '"near" changed' in either(
        "pan", level(), "--from", "0,0", "--to", "1,0", "--stamp", "near", code=1
    )


def test_a_scene_draws_between_a_maps_layers(cli):
    write(
        "s.txtpb",
        f"""maps {{ name: "m" file: "{level()}" }} layers {{ map: "m" map_layers: "far" }}
        layers {{ name: "hero" ops {{ rect {{ x: 3 width: 2 height: 1 color: "#FF0000" }} }} }}
        layers {{ name: "m" map: "m" map_layers: "near" }}""",
    )
    assert '"m/near"' in cli("render", "s.txtpb", "--pixel", "4,0", "-o", "f.png")
    assert top_row("f.png") == "rr.rbb.."


def rows_at(cli, sheet, blit, ticks):
    write(
        "s.txtpb",
        f'canvas {{ width: 5 height: 1 }} sheets {{ name: "s" file: "{sheet}" }} layers {{ name: "l" ops {{ blit {{ sheet: "s" {blit} }} }} }}',
    )
    return [
        cli("render", "s.txtpb", "--tick", tick, "-o", "f.png") or top_row("f.png")
        for tick in ticks
    ]


def test_an_image_table_animates_and_bounces(either):
    table = picture("ball-table-2-1.png", (4, 1), RED, (2, 0, 2, 1, BLUE))
    blit = "x: 1 animation { ticks_per_frame: 2 } motion { dx: 1 bounce { width: 5 height: 1 } }"
    assert rows_at(either, table, blit, range(7)) == [
        ".rr..",
        "..rr.",
        "...bb",
        "..bb.",
        ".rr..",
        "rr...",
        ".bb..",
    ]


def test_aseprite_frames_keep_their_place_when_trimmed_and_flipped(either):
    picture("art/a.png", (3, 1), RED, (1, 0, 2, 1, BLUE))

    def frame(x, width, left, duration):
        return {
            "frame": {"x": x, "y": 0, "w": width, "h": 1},
            "trimmed": True,
            "duration": duration,
            "spriteSourceSize": {"x": left, "y": 0, "w": width, "h": 1},
            "sourceSize": {"w": 5, "h": 1},
        }

    tags = [{"name": "back", "from": 0, "to": 1, "direction": "reverse"}]
    sheet = write(
        "art/a.json",
        json.dumps(
            {
                "frames": [frame(0, 1, 1, 100), frame(1, 2, 3, 50)],
                "meta": {"image": "a.png", "frameTags": tags},
            }
        ),
    )
    assert rows_at(either, sheet, 'animation { tag: "back" }', [0, 2, 3, 8, 9]) == [
        "...bb",
        "...bb",
        ".r...",
        ".r...",
        "...bb",
    ]
    assert rows_at(either, sheet, "frame: 0 flip_x: true", [0]) == ["...r."]


def frames_of(printed):
    return [json.loads(line) for line in printed.splitlines()]


def test_a_script_eases_holds_ticks_and_counts(either):
    write(
        "s.txtpb",
        """ticks_per_frame: 2 start { to { x: 10 } tick: 100 counters { key: "water" value: 4 } }
        steps { to { x: 26 y: -16 } frames: 4 ease: IN hold: 1 counters { key: "water" value: 20 } }
        steps { to { x: 24 y: -16 } ticks_per_frame: 0 variables { key: "population" value: "many" } }""",
    )
    *frames, claim = frames_of(
        either("pan", READOUT, "--script", "s.txtpb", "--stamp", "readout", "--json", "-o", "out")
    )
    assert [(*frame["view"]["camera"].values(), frame["view"]["tick"]) for frame in frames] == [
        (10, 0, 100),
        (11, -1, 102),
        (14, -4, 104),
        (19, -9, 106),
        (26, -16, 108),
        (26, -16, 110),
        (25, -16, 110),
        (24, -16, 110),
    ]
    assert claim["holds"] and claim["figures"]["examined"] == "8"
    either(
        "render", READOUT, "--camera", "19,-9", "--tick", 106, "--var", "water=13", "-o", "a.png"
    )
    either(
        "render",
        READOUT,
        "--camera",
        "24,-16",
        "--tick",
        110,
        "--var",
        "water=20",
        "--var",
        "population=many",
        "-o",
        "b.png",
    )
    assert (
        either("diff", "a.png", "out/0003.png")
        == either("diff", "b.png", "out/0007.png")
        == "equal\n"
    )


@pytest.mark.parametrize(
    "scene, claim, code",
    [
        ("scene", 'pan_invariance { layers: "readout" }', 0),
        ("drifting", 'pan_invariance { layers: "readout" }', 1),
        ("scene", 'tick_delta { must_change: "readout" }', 0),
        ("scene", 'tick_delta { must_change: "world" }', 1),
        ("scene", 'scroll { layers: "world" }', 0),
    ],
)
def test_claims_hold_a_suites_script_that_moves_camera_and_tick_at_once(cli, scene, claim, code):
    write("moves.txtpb", "ticks_per_frame: 1 steps { to { x: 9 } }")
    result = cli.claim(
        f'scene: "{READOUT.with_stem(scene)}" script: "moves.txtpb" claims {{ {claim} }}', code
    )
    assert result["figures"]["examined"] == ("1" if code else "10")


def test_a_mistake_in_a_script_has_its_line(either):
    write("s.txtpb", 'steps { hold: 1 }\nsteps {\n variables { key: "watr" value: "1" } }')
    assert "s.txtpb:3: " in either("pan", READOUT, "--script", "s.txtpb", code=2)


def test_ticks_advance_along_a_straight_pan(cli):
    frames = frames_of(
        cli("pan", "--from", "0,0", "--to", "7,0", "--step", 3, "--ticks-per-frame", 5, "--json")
    )
    assert [(frame["view"]["camera"]["x"], frame["view"]["tick"]) for frame in frames] == [
        (0, 0),
        (3, 5),
        (6, 10),
        (7, 15),
    ]


def test_standard_input_is_answered_a_line_at_a_time(either):
    command = either.command("pan", READOUT, "--stdin", "--stamp", "readout", "--json")
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        answers = []
        for line in ['0,0 120 water=19 population="3"', "# a note\r\n40,0\r", "40,0"]:
            print(line, file=process.stdin, flush=True)
            answers.append(json.loads(process.stdout.readline()))
        claim = json.loads(process.communicate()[0])
    assert [
        (frame["index"], frame.get("change", {}).get("changedPixels")) for frame in answers
    ] == [("0", None), ("1", 3111), ("2", 0)]
    assert process.returncode == 0 and claim["figures"]["changedInBox"] == "397"
    bad = subprocess.run(command, input="0,0\nleft\n", capture_output=True, text=True)
    assert bad.returncode == 2 and "standard input, line 2" in bad.stderr


def test_a_line_that_leaves_the_camera_still_is_judged_too(cli):
    write(
        "s.txtpb",
        """variables { key: "v" value: "A" }
        layers { name: "hud" space: SCREEN ops { text { text: "{v}" } } }""",
    )
    command = cli.command("pan", "s.txtpb", "--stdin", "--stamp", "hud", "--json")
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for line in ["0,0", "1,0", '1,0 v=" "']:
            print(line, file=process.stdin, flush=True)
            process.stdout.readline()
        claim = json.loads(process.communicate()[0])
    assert process.returncode == 1 and "wrote no pixels" in claim["reason"]


def test_an_animation_and_a_contact_sheet_hold_the_same_frames(either):
    pan = ["pan", "--size", "20x10", "--from", "0,90", "--to", "2,90", "--scale", 3]
    for output in (["-o", "out"], ["-o", "a.apng"], ["--sheet", "sheet.png"]):
        either(*pan, *output)
    frames = [Image.open(path).convert("RGBA") for path in sorted(Path("out").iterdir())]
    assert [frame.size for frame in frames] == [(60, 30)] * 3
    assert [
        frame.convert("RGBA").tobytes() for frame in ImageSequence.Iterator(Image.open("a.apng"))
    ] == [frame.tobytes() for frame in frames]
    assert (
        Image.open("sheet.png").convert("RGBA").crop((0, 32, 60, 62)).tobytes()
        == frames[2].tobytes()
    )
    either("render", "--size", "20x10", "--camera", "0,90", "-o", "small.png")
    assert (
        Image.open("small.png").convert("RGBA").resize((60, 30), Image.Resampling.NEAREST).tobytes()
        == frames[0].tobytes()
    )


def test_watch_draws_again_when_an_asset_is_saved(either):
    with subprocess.Popen(
        either.command("render", level(), "-o", "f.png", "--watch"),
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert "watching" in process.stderr.readline()
            picture("new.png", (4, 2), BLUE)
            Path("new.png").replace("art/tiles.png")
            assert "watching" in process.stderr.readline()
        finally:
            process.kill()
    assert top_row("f.png") == "bb..bb.."
