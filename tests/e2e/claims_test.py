"""Each claim, with games that must pass and games that must fail."""

import shlex
from pathlib import Path

import pytest
from support import ROOT, write

SKY = """layers { name: "sky" ops { fill: "#6DBEC7" }
  ops { disc { x: 30 y: 10 radius: 9 color: "#F0BE35" } }
  ops { rect { x: 50 y: 0 width: 9 height: 32 color: "#808080" } } }"""
TEXT = 'ops { text { text: "T{tick}" x: 20 y: 4 color: "#000000" } }'
PAN = "frames { pan { to { x: 40 } step: 3 } }"
ONE_BIT_PAN = "frames { targets: ONE_BIT pan { to { x: 40 } step: 3 } }"
STILL = 'claims { pan_invariance { layers: "hud" } }'


def scene(*layers):
    return "inline_scene { canvas { width: 64 height: 32 } " + " ".join(layers) + " }"


def hud(ops=TEXT, setting="space: SCREEN"):
    return f'layers {{ name: "hud" {setting} {ops} }}'


def panel(color):
    return hud(f'ops {{ rect {{ x: 10 y: 2 width: 30 height: 9 color: "{color}" }} }}')


@pytest.mark.parametrize(
    "game",
    [
        scene(SKY, hud()) + PAN,
        scene(SKY, hud()) + ONE_BIT_PAN,
        scene(SKY, panel("#10204080")) + PAN,
        scene("inks: true", SKY, panel("#FF00FF")) + ONE_BIT_PAN,
    ],
    ids=["moving sky", "dither", "translucent", "inverting"],
)
def test_pan_invariance_passes_a_fixed_hud(cli, game):
    result = cli.claim(game + STILL, code=0)
    assert result["holds"] and result["figures"]["examined"] == "14"
    assert int(result["figures"]["changedInBox"]) > 0


@pytest.mark.parametrize(
    "game, reason, index",
    [
        (scene(SKY, hud(setting="")) + PAN, "changed with the camera", "1"),
        (scene(SKY, hud(setting="parallax { x: 0.025 }")) + PAN, "changed with the camera", "14"),
        (scene(hud(), SKY) + PAN, '"sky" paints over', "0"),
        (
            scene(SKY, hud('ops { text { text: "{camera_x}" } }')) + PAN,
            "changed with the camera",
            "1",
        ),
    ],
    ids=[
        "world space",
        "drifts at one camera",
        "drawn before the world",
        "shows the camera",
    ],
)
def test_pan_invariance_fails_a_wrong_hud(cli, game, reason, index):
    result = cli.claim(game + STILL, code=1)
    assert reason in result["reason"]
    assert result["counterexample"]["index"] == index


@pytest.mark.parametrize(
    "frames", ["", "frames { cameras: [{ x: 5 }, { x: 5 }] }", "frames { ticks: [1, 2] }"]
)
def test_pan_invariance_fails_if_the_camera_never_moves_even_if_it_must_fail(cli, frames):
    for claim in (STILL, STILL.replace("claims {", "claims { must_fail: true")):
        assert "never moves" in cli.claim(scene(SKY, hud()) + frames + claim, code=1)["reason"]


def test_a_hud_that_writes_nothing_is_a_gap(either):
    result = either.claim(scene(SKY, hud('ops { text { text: " " } }')) + PAN + STILL, code=1)
    assert result["outcome"] == "GAP" and "wrote no pixels" in result["reason"]


def test_a_gap_under_goldens_is_a_warning_in_every_report(either):
    views = "views { camera { x: 0 } } views { camera { x: 1 } } views { tick: 1 }"
    write("suite.txtpb", f'cases {{ name: "c" {scene(SKY, hud())} frames {{ {views} }} {STILL} }}')
    gap = "was not judged"
    assert gap in either("approve")
    assert gap in either("check", "--out", "out")
    for name in ("report.json", "junit.xml", "summary.md"):
        assert gap in Path("out", name).read_text()


def test_a_sequence_too_large_to_count_is_refused(either):
    frames = "camera_area { width: 1073741824 height: 1073741824 }" + " views {}" * 16
    write("suite.txtpb", f'cases {{ name: "c" goldens: false frames {{ {frames} }} {STILL} }}')
    assert "more than the limit" in either("check", code=2)


def test_a_listed_layer_may_cover_the_hud(cli):
    claim = 'claims { pan_invariance { layers: "hud" may_cover: "sky" } }'
    assert cli.claim(scene(hud(), SKY) + PAN + claim, code=0)["holds"]


def test_a_stamp_is_what_was_written_not_what_is_visible(cli):
    write(
        "scene.txtpb", scene(SKY.replace("#808080", "#202020"), hud())[len("inline_scene {") : -1]
    )
    stamps = [
        cli.json(
            "render", "scene.txtpb", "--target", "one-bit", "--camera", f"{x},0", "--stamp", "hud"
        )["stamps"][0]
        for x in (0, 29, 33)
    ]
    assert len({stamp["written"] for stamp in stamps}) == 1
    assert len({stamp["visible"] for stamp in stamps}) > 1


TICKS = "frames { ticks: [1, 2, 3] }"
VALLEY_LAYERS = """inline_scene { world {}
  layers { name: "terrain" ops { world: TERRAIN } %s }
  layers { name: "creatures" ops { world: CREATURES } }
  layers { name: "readout" space: SCREEN ops { text { text: "%s" } } } }"""
WALKERS_MAY = 'claims { tick_delta { must_change: "readout" may_change: "creatures" } }'


def test_tick_delta_passes_when_only_digits_change(cli):
    result = cli.claim(
        scene(SKY, hud()) + TICKS + 'claims { tick_delta { must_change: "hud" } }', code=0
    )
    assert result["figures"]["changedPixels"] == result["figures"]["changedInBox"] != "0"


def test_tick_delta_passes_walkers_only_if_they_may_move(cli):
    game = VALLEY_LAYERS % ("", "{tick}") + TICKS
    assert cli.claim(game + WALKERS_MAY, code=0)["holds"]
    result = cli.claim(game + 'claims { tick_delta { must_change: "readout" } }', code=1)
    assert "changed where nothing may" in result["reason"]


def test_tick_delta_fails_a_frozen_readout_while_walkers_move(cli):
    result = cli.claim(VALLEY_LAYERS % ("", "120") + TICKS + WALKERS_MAY, code=1)
    assert result["reason"] == '"readout" must change, and did not'


def test_tick_delta_fails_one_terrain_pixel_unless_a_region_allows_it(cli):
    # Of the digits 1 and 2, only the top right pixel of the 2 is on screen.
    game = (
        VALLEY_LAYERS % ('ops { text { text: "{tick}" x: -3 y: 239 } }', "{tick}")
        + "frames { ticks: [1, 2] }"
    )
    result = cli.claim(game + WALKERS_MAY, code=1)
    assert result["figures"]["wrongPixels"] == 1
    assert result["counterexample"]["pixel"]["writer"] == {
        "layer": "terrain",
        "op": 1,
        "kind": "text",
    }
    assert cli.claim(
        game + WALKERS_MAY.replace("} }", "regions { y: 239 width: 1 height: 1 } } }"), code=0
    )


@pytest.mark.parametrize(
    "allowance", ['may_change: ["sky", "hud"]', "regions { width: 64 height: 32 }"]
)
def test_a_tick_delta_that_allows_everything_is_refused(cli, allowance):
    write(
        "suite.txtpb",
        f'cases {{ name: "c" {scene(SKY, hud())} {TICKS} claims {{ tick_delta {{ {allowance} }} }} }}',
    )
    assert "allows everything" in cli("check", code=2)


def scroll(parallax=""):
    return f'claims {{ scroll {{ layers: "sky" {parallax} }} }}'


def test_scroll_follows_parallax_through_negative_cameras_and_dither(cli):
    slow = scene(SKY.replace("ops", "parallax { x: 0.7 y: 0.5 } ops", 1))
    frames = "frames { targets: [COLOR, ONE_BIT] camera_area { x: -6 y: -3 width: 12 height: 5 } }"
    assert cli.claim(slow + frames + scroll(), code=0)["holds"]
    assert (
        "did not shift" in cli.claim(slow + frames + scroll("parallax { x: 1 }"), code=1)["reason"]
    )


def test_scroll_examines_nothing_of_a_layer_that_is_wholly_left_out(cli):
    claim = scroll("except { width: 999 height: 999 }")
    assert "outside `except`" in cli.claim(scene(SKY) + PAN + claim, code=1)["reason"]


def test_scroll_fails_a_fixed_layer_and_an_empty_overlap(cli):
    fixed = scene(SKY.replace("ops", "space: SCREEN ops", 1))
    assert "did not shift by (-3, 0)" in cli.claim(fixed + PAN + scroll(), code=1)["reason"]
    leap = "frames { pan { to { x: 64 } step: 64 } }"
    assert "don't overlap" in cli.claim(scene(SKY) + leap + scroll(), code=1)["reason"]


@pytest.mark.parametrize(
    "regions, reason",
    [
        ("must_change { x: 26 y: 4 width: 6 height: 8 }", ""),
        ("must_change { x: 20 y: 4 width: 6 height: 8 }", "must change, and did not"),
        ("may_change { x: 26 y: 4 width: 6 height: 4 }", "changed outside the regions"),
        ("may_change { width: 64 height: 32 }", "allow everything"),
    ],
)
def test_regions(cli, regions, reason):
    result = cli.claim(
        scene(SKY, hud()) + TICKS + f"claims {{ regions {{ {regions} }} }}", code=int(bool(reason))
    )
    assert reason in result["reason"]


@pytest.mark.parametrize(
    "name, content",
    [
        ("p.hex", "\ufeff6dbec7\r\n#F0BE35 \r\n\r\n808080\r\n"),
        (
            "p.GPL",
            "GIMP Palette\nName: mine\nColumns: 4\n# note\n109 190 199\tsky\n240 190  53\n128 128 128 grey\n",
        ),
        ("p.png", None),
    ],
)
def test_palette(either, name, content):
    if content:
        write(name, content)
    else:
        either("render", write("s.txtpb", scene(SKY)[len("inline_scene {") : -1]), "-o", name)
    claim = f'claims {{ palette {{ file: "{name}" }} }}'
    assert either.claim(scene(SKY) + PAN + claim, code=0)["holds"]
    assert (
        "000000 is not in the palette" in either.claim(scene(SKY, hud()) + claim, code=1)["reason"]
    )


def legible(cli, name, camera, setting, code):
    view = f'tick: 120 camera {{ x: {camera} }} variables {{ key: "water" value: "19" }}'
    source = f'scene: "{ROOT}/goldens/readout/{name}.txtpb" frames {{ view {{ {view} }} }}'
    return cli.claim(source + f'claims {{ legible {{ layers: "readout" {setting} }} }}', code)


def test_the_shadowed_readout_is_legible_and_the_flat_one_is_not(cli):
    assert legible(cli, "scene", 0, "", code=0)["figures"]["glyphs"] == "18"
    assert "18 glyphs" in legible(cli, "flat", 0, "", code=1)["reason"]


def test_at_a_low_minimum_the_flat_readout_fails_only_over_the_sun(cli):
    reason = legible(cli, "flat", 0, "min_contrast: 1.6", code=1)["reason"]
    assert reason.endswith('2 glyphs: "9" at (58, 14), "3" at (58, 24)')
    assert legible(cli, "flat", 200, "min_contrast: 1.6", code=0)["holds"]


def test_flicker(cli):
    game = scene(SKY, hud()) + "frames { targets: ONE_BIT ticks: [1, 2, 3] }"
    figures = cli.claim(game + "claims { flicker { max_rows: 7 } }", code=0)["figures"]
    pixels, rows = figures["mostPixels"], figures["mostRows"]
    assert cli.claim(
        game + f"claims {{ flicker {{ max_pixels: {pixels} max_rows: {rows} }} }}", code=0
    )
    assert (
        "flipped"
        in cli.claim(game + f"claims {{ flicker {{ max_pixels: {pixels - 1} }} }}", code=1)[
            "reason"
        ]
    )
    assert (
        "rows changed"
        in cli.claim(game + f"claims {{ flicker {{ max_rows: {rows - 1} }} }}", code=1)["reason"]
    )
    assert (
        "nothing was examined"
        in cli.claim(scene(SKY, hud()) + TICKS + "claims { flicker { max_rows: 7 } }", code=1)[
            "reason"
        ]
    )


def test_a_sweeps_counterexample_comes_with_frames_and_a_command(either):
    rock = (
        'layers { name: "rock" ops { rect { x: 60 y: 34 width: 1 height: 1 color: "#000000" } } }'
    )
    area = "frames { seeds: [1, 2] tick_range { to: 1 } camera_area { width: 40 height: 30 } }"
    write(
        "my suite's/suite.txtpb",
        f'cases {{ name: "a [b]" goldens: false {scene(SKY, panel("#FFFFFF"), rock)} {area} {STILL} }}',
    )
    claim = either.json("check", "--out", "out", code=1)["cases"][0]["claims"][0]
    example = claim["result"]["counterexample"]
    assert (example["view"]["seed"], example["view"]["tick"], example["view"]["camera"]) == (
        1,
        0,
        {"x": 21, "y": 24},
    )
    assert either("hash", "out/" + claim["frameImage"], "out/" + claim["diffImage"])
    again = either.json(*shlex.split(claim["reproduce"])[1:], code=1)["cases"][0]["claims"][0][
        "result"
    ]
    assert again["counterexample"] == example and again["figures"]["examined"] == "1"


def test_text_under_a_later_layer_or_missing_from_a_named_one_is_not_legible(cli):
    lid = 'layers { name: "lid" ops { fill: "#808080" } }'
    claim = 'frames { targets: ONE_BIT } claims { legible { layers: "hud" } }'
    assert "2 glyphs" in cli.claim(scene(SKY, hud(), lid) + claim, code=1)["reason"]
    both = 'claims { legible { layers: ["hud", "sky"] } }'
    assert "nothing was examined" in cli.claim(scene(SKY, hud()) + both, code=1)["reason"]


def test_a_views_camera_is_never_overridden_in_silence(cli):
    write(
        "suite.txtpb", 'cases { name: "c" frames { views { camera { x: 5 } } cameras { x: 1 } } }'
    )
    assert "would be ignored" in cli("check", code=2)


@pytest.mark.parametrize(
    "claim",
    ["flicker { max_pixels: 0 }", "regions { }", 'steady { layers: "hud" }'],
)
def test_one_view_repeated_is_nothing_examined(cli, claim):
    frames = "frames { targets: ONE_BIT ticks: [3, 3, 3] }"
    result = cli.claim(scene(SKY, hud()) + frames + f"claims {{ {claim} }}", code=1)
    assert "the same view" in result["reason"]


def test_a_table_does_not_excuse_the_frames_own_text(cli):
    write("names.csv", "key,name\nhero,Al\n")
    label = hud('ops { text { text: "{name}" width: 30 height: 10 color: "#000000" } }')
    claim = 'claims { text_fits { layers: "hud" table: "names.csv" } }'
    for name, code in [("Bo", 0), ("Bartholomew the Third", 1)]:
        frames = f'frames {{ view {{ variables {{ key: "name" value: "{name}" }} }} }}'
        result = cli.claim(scene(SKY, label) + frames + claim, code=code)
    assert "the frame's own text" in result["reason"]


@pytest.mark.parametrize("claim", ["legible", "text_fits"])
@pytest.mark.parametrize("in_backdrop", [False, True])
def test_text_that_a_grid_cuts_off_fails(cli, claim, in_backdrop):
    for line, code in [("GAME", 0), ("GAME OVER", 1)]:
        buffer = f'grid {{ width: 4 height: 2 }} lines: ["", "{line}"]'
        if in_backdrop:
            backdrop = f"backdrop {{ window {{ y: 1 width: 4 height: 1 }} scene {{ {buffer} }} }}"
            buffer = f'grid {{ width: 4 height: 2 }} lines: "a" {backdrop}'
        layer = hud(f"ops {{ glyphs {{ {buffer} }} }}")
        cli.claim(scene(SKY, layer) + f'claims {{ {claim} {{ layers: "hud" }} }}', code=code)


def test_a_wave_must_stay_in_the_texts_own_height(cli):
    claim = 'claims { text_fits { layers: "hud" } }'
    for wave, code in [("", 0), ("wave { amplitude: 9 }", 1)]:
        text = f'ops {{ text {{ text: "HH" x: 8 y: 12 width: 20 height: 8 {wave} }} }}'
        cli.claim(scene(SKY, hud(text)) + claim, code=code)


@pytest.mark.parametrize("ticks", ["0, 2, 1", "0, 1, 1, 2, 3"])
def test_no_order_of_ticks_hides_a_blink(cli, ticks):
    sheet = (
        'sheets { name: "d" rows: "#." cell { width: 1 height: 1 }'
        ' colors { key: "#" value: "#FF0000" } }'
    )
    dot = 'ops { rect { x: 9 width: 1 height: 1 color: "#000000" } }'
    claim = f'frames {{ ticks: [{ticks}] }} claims {{ steady {{ layers: "hud" }} }}'
    for cells, code in [("0, 0, 0, 0", 0), ("0, 1, 0, 0", 1)]:
        lamp = f'ops {{ blit {{ sheet: "d" x: 1 y: 1 animation {{ frames: [{cells}] }} }} }}'
        cli.claim(scene(sheet, SKY, hud(dot + lamp)) + claim, code=code)


def test_a_busy_region_hides_no_blink_in_another(cli):
    counter = 'ops { text { text: "{tick}00{tick}{tick}" y: 14 scale: 2 color: "#000000" } }'
    views = "".join(
        f'views {{ tick: {tick} variables {{ key: "lamp" value: "{lamp}" }} }}'
        for tick, lamp in enumerate(". .")
    )
    game = scene(SKY, hud(counter + 'ops { text { text: "{lamp}" color: "#000000" } }'))
    regions = "regions { width: 8 height: 10 } regions { y: 14 width: 64 height: 18 }"
    result = cli.claim(game + f"frames {{ {views} }} claims {{ steady {{ {regions} }} }}", code=1)
    assert "a blink" in result["reason"]


def test_a_hud_that_is_wholly_hidden_is_not_steady(cli):
    case = """scene: "scene.txtpb" frames { tick_range { to: 3 } }
        claims { steady { layers: "hud" } }"""
    for width, code in ((7, 0), (8, 1)):
        write(
            "scene.txtpb",
            f"""canvas {{ width: 32 height: 16 }}
            layers {{ name: "hud" space: SCREEN ops {{ rect {{ width: 8 height: 4 color: "#FFFFFF" }} }} }}
            layers {{ name: "menu" space: SCREEN ops {{ rect {{ width: {width} height: 9 color: "#FF0000" }} }} }}""",
        )
        assert ("leaves no trace" in cli.claim(case, code).get("reason", "")) == bool(code)


@pytest.mark.parametrize("ink", ["#FF0000", "#000000E0"])
@pytest.mark.parametrize("rows, width, code", [(". .", 9, 0), (" . ", 9, 1), (" . ", 1, 0)])
def test_a_hud_that_is_covered_for_one_frame_is_not_steady(cli, ink, rows, width, code):
    views = "".join(
        f'views {{ tick: {tick} variables {{ key: "cover" value: "{mark.replace(".", "|" * width)}" }} }}'
        for tick, mark in enumerate(rows)
    )
    write(
        "scene.txtpb",
        """canvas { width: 64 height: 16 } variables { key: "cover" }
        layers { name: "hud" space: SCREEN ops { rect { width: 48 height: 7 color: "#FFFFFF" } } }
        layers { name: "menu" space: SCREEN ops { text { text: "{cover}" color: "INK" } } }""".replace(
            "INK", ink
        ),
    )
    case = f'scene: "scene.txtpb" frames {{ {views} }} claims {{ steady {{ layers: "hud" }} }}'
    assert ("later layers covered" in cli.claim(case, code).get("reason", "")) == bool(code)


@pytest.mark.parametrize("allowed, code", [('["water", "creatures"]', 0), ('"water"', 1)])
def test_tick_delta_finds_the_same_alone_as_beside_another_claim(cli, allowed, code):
    case = f"""frames {{ tick_range {{ to: 9 }} camera_area {{ x: -400 width: 90 height: 2 }} }}
        claims {{ tick_delta {{ must_change: "readout" may_change: {allowed} }} }}"""
    other = 'claims { pan_invariance { layers: "readout" } }'
    assert cli.claim(case, code) == cli.claim(case + other, code)
