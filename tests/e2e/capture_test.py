"""Claims and goldens on frames that another engine drew."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageOps
from support import ROOT, write

SIZE = (48, 16)
STILL = 'capture: "manifest.json" claims { pan_invariance { layers: "hud" } }'


def world(camera, size=SIZE):
    image = Image.new("RGBA", size, "black")
    for x in range(-camera % 12 - 12, size[0], 12):
        image.paste("white", (x, 0, x + 5, size[1]))
    return image


def hud(x=4, color="white", size=SIZE):
    image = Image.new("RGBA", size)
    image.paste(color, (x, 2, x + 8, 5))
    return image


def over(ground, layer):
    return Image.alpha_composite(Image.new("RGBA", layer.size, ground), layer)


def capture(kind, views, shown=None, save=Image.Image.save, extension="png"):
    """Each view is (camera, tick, hud). `shown` is the HUD that full frames get, if not that."""
    frames = []
    for index, (camera, tick, layer) in enumerate(views):

        def file(name, image, index=index):
            save(image, f"{name}{index}.{extension}")
            return f"{name}{index}.{extension}"

        ground = world(camera, layer.size)
        how = (
            {"without": file("without", ground)}
            if kind == "without"
            else {"image": file("alone", layer)}
            if kind == "image"
            else {
                "overBlack": file("black", over("black", layer)),
                "overWhite": file("white", over("white", layer)),
            }
        )
        layers = [{"name": "world", "image": file("world", ground)}, {"name": "hud"} | how]
        full = Image.alpha_composite(ground, shown or layer)
        frames.append(
            {"file": file("frame", full), "camera": {"x": camera}, "tick": tick, "layers": layers}
        )
    write("manifest.json", json.dumps({"frames": frames}))


@pytest.mark.parametrize("kind", ["image", "over", "without"])
def test_pan_invariance_by_each_kind_of_stamp(either, kind):
    capture(kind, [(x, 0, hud()) for x in range(12)])
    assert either.claim(STILL, code=0)["figures"]["examined"] == "11"
    capture(kind, [(x, 0, hud(5 if x == 9 else 4)) for x in range(12)])
    assert either.claim(STILL, code=1)["counterexample"]["index"] == "9"


@pytest.mark.parametrize("kind", ["image", "over"])
def test_a_translucent_hud_passes(cli, kind):
    capture(kind, [(x, 0, hud(color=(200, 30, 90, 128))) for x in range(4)])
    assert cli.claim(STILL, code=0)["figures"]["changedUnderStamp"] != "0"


def test_with_and_without_holds_a_pixel_to_every_camera(cli):
    # Part of the HUD shows only at the last camera, as the second had it but the first did not.
    fixed = hud(30, "red")
    late = Image.alpha_composite(fixed, hud(-5))
    capture("without", [(5, 0, fixed), (0, 0, fixed), (5, 0, late)])
    assert cli.claim(STILL, code=1)["counterexample"]["index"] == "2"


def test_a_layer_must_agree_with_its_frame(cli):
    capture("over", [(x, 0, hud(color="red")) for x in range(3)], shown=hud(color="blue"))
    assert "doesn't show" in cli.claim(STILL, code=1)["reason"]


@pytest.mark.parametrize(
    "claim, code",
    [
        ('tick_delta { must_change: "hud" }', 0),
        ('tick_delta { must_change: "world" }', 1),
        ('scroll { layers: "world" }', 0),
        ('scroll { layers: "hud" }', 1),
        ("regions { may_change { width: 48 height: 5 } }", 1),
        ("regions { must_change { width: 48 height: 16 } }", 0),
        ('palette { colors: ["#000000", "#FFFFFF", "#000080"] }', 0),
        ('palette { colors: ["#000000", "#FFFFFF"] }', 1),
        ('legible { layers: "hud" }', 1),
        ("flicker { max_rows: 3 }", 1),
    ],
)
def test_every_claim_runs_on_captured_frames(cli, claim, code):
    capture("image", [(x, tick, hud(4 + tick, "navy")) for tick in (0, 1) for x in (0, 3)])
    result = cli.claim(f'capture: "manifest.json" claims {{ {claim} }}', code)
    assert ("counterexample" in result) == bool(code)


def test_captured_text_is_legible_with_its_shadow(cli):
    cli("text", "HI", "--shadow", "000000", "-o", "text.png")
    layer = Image.new("RGBA", SIZE)
    layer.paste(Image.open("text.png").convert("RGBA"), (2, 2))
    capture("image", [(0, 0, layer)])
    assert (
        cli.claim(
            'capture: "manifest.json" claims { legible { layers: "hud" ink: "#F5EBD7" } }', code=0
        )["figures"]["glyphs"]
        == "2"
    )


def test_a_square_zero_is_text(cli):
    layer = Image.new("RGBA", SIZE)
    layer.paste("red", (6, 3, 9, 8)), layer.paste((0, 0, 0, 0), (7, 4, 8, 7))
    capture("image", [(0, 0, layer)])
    cli.claim('capture: "manifest.json" claims { legible { layers: "hud" } }', 0)


@pytest.mark.parametrize("at", [(-3, 4), (8, -3), (SIZE[0] - 8, 4), (8, SIZE[1] - 5)])
def test_captured_text_that_the_screen_may_cut_is_a_gap(cli, at):
    cli("text", "HH", "--color", "FF0000", "-o", "text.png")
    layer = Image.new("RGBA", SIZE)
    layer.paste(Image.open("text.png").convert("RGBA"), at)
    capture("image", [(0, 0, layer)])
    case = 'capture: "manifest.json" claims {{ legible {{ layers: "hud" {} }} }}'
    assert "the screen's edge" in cli.claim(case.format(""), 1)["reason"]
    cli.claim(case.format("may_touch_edge: true"), 0)


@pytest.mark.parametrize("alpha, code", [(255, 0), (10, 1)])
def test_faded_text_of_the_ink_is_judged(cli, alpha, code):
    layer = Image.new("RGBA", SIZE)
    for x, ink in [(6, (255, 255, 255, 255)), (18, (255, 255, 255, alpha))]:
        layer.paste(ink, (x + 1, 3, x + 2, 9)), layer.paste(ink, (x + 1, 8, x + 5, 9))
    capture("image", [(0, 0, layer)])
    cli.claim('capture: "manifest.json" claims { legible { layers: "hud" ink: "#FFFFFF" } }', code)


def test_raw_frames_in_both_layouts_scroll(either):
    def save_raw(image, name):
        rows = image.convert("1", dither=Image.Dither.NONE).tobytes()
        padding = b"\x12\x34" if "frame" in name else b""
        write(name, b"".join(rows[at : at + 50] + padding for at in range(0, 12000, 50)))

    scroll = 'capture: "manifest.json" claims { scroll { layers: "world" } }'
    capture(
        "over", [(x, 0, hud(size=(400, 240))) for x in range(10)], save=save_raw, extension="bin"
    )
    assert either.claim(STILL, code=0)["holds"]
    assert either.claim(scroll, code=0)["figures"]["examined"] == "9"
    assert either.claim(
        'capture: "manifest.json" claims { flicker { max_pixels: 17000 } }', code=0
    )["holds"]
    manifest = json.loads(Path("manifest.json").read_text())
    del manifest["frames"][3:]
    manifest["frames"][2]["camera"]["x"] = 3
    write("manifest.json", json.dumps(manifest))
    assert "it moved by (-1, 0)" in either.claim(scroll, code=1)["reason"]


def save_as_simulator(image, name):
    grey = ImageOps.colorize(image.convert("L"), "#322F28", "#B1AEA7")
    ImageOps.expand(grey.resize((96, 32), Image.Resampling.NEAREST), 2, "orange").save(name)


def test_simulator_captures_are_reduced_only_where_the_case_says(either):
    capture("over", [(x, 0, hud()) for x in range(3)], save=save_as_simulator)
    assert (
        either.claim(STILL + "simulator { scale: 2 border: 2 }", code=0)["figures"]["firstStamp"]
        == 24
    )
    assert (
        "one dark and one light" in either.claim(STILL + "simulator { scale: 2 }", code=2)["reason"]
    )
    assert (
        "not all one colour"
        in either.claim(
            STILL + "simulator { scale: 2 crop { x: 3 y: 2 width: 94 height: 32 } }", code=2
        )["reason"]
    )
    either("convert", "frame0.png", "reduced.png", "--simulator", "--scale", 2, "--border", 2)
    Image.alpha_composite(world(0), hud()).save("expected.png")
    assert either("diff", "reduced.png", "expected.png") == "equal\n"


def test_captured_frames_have_goldens_and_a_bad_one_hides_nothing(either):
    capture("image", [(x, 0, hud()) for x in range(3)])
    write("suite.txtpb", f'cases {{ name: "run" {STILL} }}')
    assert either.json("approve")["written"] == [
        f"approved/run/frame{index}.png" for index in range(3)
    ]
    either("check")
    Path("frame0.png").unlink()
    world(9).save("frame2.png")
    report = either.json("check", code=2)["cases"][0]
    assert [frame["comparison"]["verdict"] for frame in report["frames"]] == [
        "UNREADABLE",
        "PASSED",
        "CHANGED",
    ]
    assert report["claims"][0]["result"]["unreadable"]


@pytest.mark.parametrize("flags, code", [([], 0), (["--drifting-hud"], 1)])
def test_a_love_game_passes_until_its_hud_follows_the_camera(cli, flags, code):
    shutil.copytree(ROOT / "clients/capture/love", "love")
    folder = Path("love/example/capture").absolute()
    folder.mkdir()
    subprocess.run(
        ["xvfb-run", "-a", "love", "love/example", "--capture", folder, *flags],
        check=True,
        timeout=200,
    )
    pan, *others = (
        claim["result"]
        for claim in cli.json("check", "love/example/claims.txtpb", code=code)["cases"][0]["claims"]
    )
    assert pan["holds"] == (code == 0) and all(result["holds"] for result in others)
    assert code == 0 or '"hud" changed with the camera' in pan["reason"]


def test_frames_that_no_claim_compares_do_not_pass(cli):
    capture("image", [(0, 0, hud()), (1, 0, hud()), (2, 1, hud(14)), (3, 2, hud(14))])
    assert '"frame2" and 1 more were not judged' in cli.claim(STILL, code=1)["reason"]


def test_a_frozen_frame_fails_though_its_layer_lost_pixels(cli):
    whole = Image.alpha_composite(hud(4, "red"), hud(20, "red"))
    capture("image", [(0, 0, whole), (0, 1, hud(4, "red"))], shown=whole)
    claim = 'capture: "manifest.json" claims { tick_delta { must_change: "hud" } }'
    assert "must change, and did not" in cli.claim(claim, code=1)["reason"]


def test_a_layer_saved_without_alpha_excuses_nothing(cli):
    capture("image", [(x, 0, over("black", hud())) for x in range(2)], shown=hud())
    claim = 'capture: "manifest.json" claims { must_fail: true scroll { layers: "world" } }'
    assert "doesn't show" in cli.claim(claim, code=1)["reason"]


def test_a_translucent_hud_that_vanishes_fails(cli):
    capture("over", [(x, 0, hud(color=(255, 255, 255, 128))) for x in range(2)], shown=hud(99))
    assert "doesn't show" in cli.claim(STILL, code=1)["reason"]


@pytest.mark.parametrize("with_ground", [True, False])
def test_a_translucent_hud_that_drifts_only_in_the_frame_fails(cli, with_ground):
    shade = (0, 0, 0, 128)
    frames = []
    for x in range(3):
        ground = Image.new("RGBA", SIZE, (60, 70, 80 + 9 * x))
        ground.save(f"world{x}.png"), hud(color=shade).save("hud.png")
        Image.alpha_composite(ground, hud(4 + x // 2, shade)).save(f"{x}.png")
        layers = [{"name": "world", "image": f"world{x}.png"}] * with_ground
        layers.append({"name": "hud", "image": "hud.png"})
        frames.append({"file": f"{x}.png", "camera": {"x": x}, "layers": layers})
    write("manifest.json", json.dumps({"frames": frames[:2]}))
    cli.claim(STILL, code=0)
    write("manifest.json", json.dumps({"frames": frames}))
    assert "doesn't show" in cli.claim(STILL, code=1)["reason"]


def test_a_translucent_hud_that_is_painted_over_fails(cli):
    shade = hud(color=(0, 0, 0, 128))
    painted = shade.copy()
    painted.putpixel((7, 3), (40, 40, 40, 255))
    capture("image", [(x, 0, shade) for x in range(2)], shown=painted)
    assert "on 1 pixel" in cli.claim(STILL, code=1)["reason"]


def test_a_captured_tick_delta_that_allows_everything_fails(cli):
    capture("image", [(0, tick, hud(4 + tick)) for tick in range(2)])
    claim = 'capture: "manifest.json" claims { tick_delta { may_change: ["world", "hud"] } }'
    assert "allows everything" in cli.claim(claim, code=1)["reason"]


def save_with_padding_as_alpha(name, color):
    Image.new("RGBA", SIZE, (*color, 0)).save(name)


def test_a_wholly_clear_capture_is_never_approved(either):
    save_with_padding_as_alpha("f.png", (200, 0, 0))
    write("suite.txtpb", 'cases { name: "c" inline_capture { frames { file: "f.png" } } }')
    assert "alpha may be padding" in either("approve", code=2)
    assert not list(Path().glob("approved/**/*.png"))


def test_two_wholly_clear_files_are_equal_only_if_their_bytes_are(either):
    save_with_padding_as_alpha("a.png", (200, 0, 0))
    save_with_padding_as_alpha("b.png", (0, 200, 0))
    assert "alpha may be padding" in either("diff", "a.png", "b.png", code=2)
    assert either("diff", "a.png", "a.png") == "equal\n"


def test_goldens_of_a_game_that_ignored_the_camera_are_refused(cli):
    world(0).save("f.png")
    frames = 'frames { file: "f.png" } frames { file: "f.png" name: "g" camera { x: 5 } }'
    write("suite.txtpb", f'cases {{ name: "c" inline_capture {{ {frames} }} }}')
    assert "ignored the camera" in cli("approve", code=2)
    assert not list(Path().glob("approved/**/*.png"))


def test_with_and_without_passes_no_hud_that_may_be_covered(cli):
    panel = hud(6, "blue")
    frames = []
    for x in range(2):
        beneath = Image.alpha_composite(world(x), hud(color="red"))
        Image.alpha_composite(beneath, panel).save(f"f{x}.png")
        Image.alpha_composite(world(x), panel).save(f"hud{x}.png")
        beneath.save(f"panel{x}.png")
        layers = [{"name": name, "without": f"{name}{x}.png"} for name in ("hud", "panel")]
        frames.append({"file": f"f{x}.png", "camera": {"x": x}, "layers": layers})
    write("manifest.json", json.dumps({"frames": frames}))
    assert "may paint over" in cli.claim(STILL, code=1)["reason"]


def capture_over_navy(shown, captured, cameras=lambda index: 0):
    """Frames and their HUDs, with the ground captured too."""
    ground = Image.new("RGBA", SIZE, "navy")
    ground.save("ground.png")
    frames = []
    for index, (full, layer) in enumerate(zip(shown, captured, strict=True)):
        frame = Image.alpha_composite(ground, full)
        frame.putpixel((cameras(index), 15), (0, 255, 0, 255))
        frame.save(f"{index}.png"), layer.save(f"hud{index}.png")
        layers = [
            {"name": "ground", "image": "ground.png"},
            {"name": "hud", "image": f"hud{index}.png"},
        ]
        moment = {"camera": {"x": cameras(index)}, "tick": 0 if cameras(1) else index}
        frames.append({"file": f"{index}.png", "layers": layers} | moment)
    write("manifest.json", json.dumps({"frames": frames}))


@pytest.mark.parametrize("color", ["red", (255, 0, 0, 128)])
def test_the_frame_may_show_a_sprite_beside_a_layer_but_no_more_of_the_layer(cli, color):
    bar = hud(color=color)
    for beside, code in (("yellow", 0), (color, 1)):
        longer = Image.alpha_composite(bar, hud(12, beside))
        capture_over_navy([bar, longer], [bar, bar], cameras=lambda index: index)
        assert cli.claim(STILL, code)["holds"] == (code == 0)


def test_a_sprite_that_is_never_erased_fails_tick_delta(cli):
    claim = 'capture: "manifest.json" claims { tick_delta { must_change: "hud" } }'
    sprites = [hud(4), hud(20)]
    capture_over_navy(sprites, sprites)
    cli.claim(claim, code=0)
    capture_over_navy([sprites[0], Image.alpha_composite(*sprites)], sprites)
    assert "beneath a layer that moved" in cli.claim(claim, code=1)["reason"]


def test_ticks_are_paired_in_their_order_and_not_the_lists(cli):
    capture("image", [(0, tick, hud(min(tick, 2))) for tick in (0, 3, 1, 2)])
    claim = 'capture: "manifest.json" claims { tick_delta { must_change: "hud" } }'
    assert "must change, and did not" in cli.claim(claim, code=1)["reason"]


def test_a_faint_layer_over_uncaptured_noise_is_not_taken_on_trust(cli):
    hud(color=(0, 0, 0, 40)).save("hud.png")
    for index in range(2):
        grey = [random.Random(index + 2 * at).randrange(40, 200) for at in range(48 * 16)]
        Image.frombytes("L", SIZE, bytes(grey)).save(f"{index}.png")
    layers = [{"name": "hud", "image": "hud.png"}]
    frames = [{"file": f"{x}.png", "camera": {"x": x}, "layers": layers} for x in range(2)]
    write("manifest.json", json.dumps({"frames": frames}))
    assert "make what lies beneath" in cli.claim(STILL, code=1)["reason"]


@pytest.mark.parametrize(
    "step, speed", [(0.51, 1.96), (0.51, 1.1), (5.3, 1.1), (0.51, 1), (5.3, 1)]
)
def test_a_wrong_speed_shows_though_no_cameras_are_whole_pixels_apart(cli, step, speed):
    ground = Image.frombytes("RGB", (500, 8), random.Random(1).randbytes(12000))
    frames = [{"file": f"{i}.png", "camera": {"x": round(i * step, 2)}} for i in range(60)]
    for i in range(60):
        left = int(round(i * step, 2) * speed)
        ground.crop((left, 0, left + 64, 8)).save(f"{i}.png")
    write("manifest.json", json.dumps({"frames": frames}))
    cli.claim('capture: "manifest.json" claims { scroll {} }', code=int(speed != 1))


@pytest.mark.parametrize("missing", [2, None])
def test_a_panel_may_not_blink_though_its_region_holds_some_scenery(cli, missing):
    ground = Image.frombytes("RGB", (80, 40), random.Random(1).randbytes(9600))
    for i in range(5):
        frame = ground.crop((i, 0, i + 64, 40))
        if i != missing:
            frame.paste("white", (4, 4, 24, 24))
        frame.save(f"{i}.png")
    write("manifest.json", json.dumps({"frames": [{"file": f"{i}.png"} for i in range(5)]}))
    claim = "claims { steady { regions { x: 2 y: 2 width: 24 height: 24 } } }"
    cli.claim(f'capture: "manifest.json" {claim}', code=int(missing is not None))
