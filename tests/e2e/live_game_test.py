"""Cases whose frames come from a running game."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, write

HUD = "{ width: 96 height: 10 }"
SCROLL = f"claims {{ scroll {{ except {HUD} }} }}"
FINE_PAN = "frames { pan { to { x: 25 } } subpixels: 8 }"
PLAY = 'inputs { ticks: 5 } inputs { ticks: 12 buttons: ["right", "jump"] }'


def game(*faults, more=""):
    command = [sys.executable, "-B", str(ROOT / "tests/e2e/toy_game.py"), *faults]
    return f"game {{ command: {json.dumps(command)} {more} }}"


def suite(*parts):
    write("suite.txtpb", f'cases {{ name: "c" {" ".join(parts)} }}')


def heard():
    return [path.read_text().splitlines() for path in sorted(Path().glob("log-*"))]


@pytest.mark.parametrize("rounding", ["floor", "round", "ceil"])
def test_any_rounding_scrolls_as_one_piece(cli, rounding):
    for frames in (
        FINE_PAN,
        "frames { camera_area { x: -1 y: -1 width: 2 height: 2 } subpixels: 3 }",
        "frames { cameras: [{ x: -0.3 }, { x: 0.4 }, { x: 1.1 }, { x: 1.7 y: 0.5 }] }",
    ):
        layered = 'claims { scroll { layers: "world" } }'
        assert cli.claim(game(rounding) + frames + SCROLL + layered, code=0)["holds"]


@pytest.mark.parametrize(
    "fault, words",
    [
        ("jitter", "jitter: a 10x10 shape at (49, 14) moved by (-1, 0) while the rest stood still"),
        ("seam", "a seam: columns 15, 31, 47, 63, 79 and 95 changed"),
        ("snaps", "a drift: it stood still"),
        ("ignores-camera", "a drift: it stood still"),
        ("clamps", "not judged"),
    ],
)
def test_a_fault_between_pixels_is_named(either, fault, words):
    assert words in either.claim(game(fault) + FINE_PAN + SCROLL, code=1)["reason"]


@pytest.mark.parametrize("fault", ["jitter", "seam"])
def test_whole_cameras_miss_those_faults(cli, fault):
    assert cli.claim(game(fault) + "frames { pan { to { x: 25 } } }" + SCROLL, code=0)["holds"]


@pytest.mark.parametrize("layers", ['["world", "hud"]', '["hud", "world"]'])
def test_layers_that_are_rounded_apart_do_not_scroll_as_one_piece(cli, layers):
    case = FINE_PAN + f"claims {{ scroll {{ layers: {layers} }} }}"
    assert cli.claim(game("sprite", "ceil") + case, code=0)["holds"]
    assert "jitter" in cli.claim(game("sprite", "apart") + case, code=1)["reason"]


def test_one_frame_can_be_checked_again_once_it_is_mended(cli):
    suite("goldens: false", game("jitter"), FINE_PAN, SCROLL)
    again = shlex.split(cli.json("check", code=1)["cases"][0]["claims"][0]["reproduce"])[1:]
    cli(*again, code=1)
    suite("goldens: false", game(), FINE_PAN, SCROLL)
    cli(*again)
    assert "--frame: 999 " in cli("check", "--filter", "c", "--frame", "999", code=2)


def test_a_translucent_hud_is_held_to_the_layers_beneath(cli):
    case = 'frames { pan { to { x: 80 } } } claims { pan_invariance { layers: "hud" } }'
    assert cli.claim(game("glass") + case, code=0)["figures"]["examined"] == "80"
    assert "on 1 pixel" in cli.claim(game("glass", "smudged") + case, code=1)["reason"]


def test_keeping_going_gives_the_period_with_any_number_of_copies(cli):
    results = []
    for copies in (1, 2):
        suite("goldens: false", game("seam", more=f"copies: {copies}"), FINE_PAN, SCROLL)
        results.append(cli.json("check", "--keep-going", code=1)["cases"][0]["claims"][0])
    assert results[0] == results[1]
    result = results[0]["result"]
    assert result["reason"].endswith("50 of 200 cameras fail, whenever x ends in .5 or .625")
    assert result["counterexample"]["view"]["camera"] == {"x": 0, "y": 0, "fractionX": 0.5}
    assert "camera (0.5, 0)" in cli(*shlex.split(results[0]["reproduce"])[1:], code=1)


@pytest.mark.parametrize(
    "claim, fault",
    [
        ('pan_invariance { layers: "hud" }', "drifts"),
        (f"pan_invariance {{ regions {HUD} }}", "drifts"),
        ('steady { layers: "hud" }', "blinks"),
        (f"steady {{ regions {HUD} }}", "blinks"),
        ('tick_delta { must_change: "hud" }', "blinks"),
        (f"scroll {{ except {HUD} }}", "jitter"),
        ('scroll { layers: "world" }', "seam"),
        ('text_fits { layers: "hud" box { x: 2 y: 2 width: 50 height: 6 } }', "drifts"),
    ],
)
def test_claims_hold_on_played_frames_until_a_fault(cli, claim, fault):
    assert cli.claim(game(more=PLAY) + f"claims {{ {claim} }}", code=0)["holds"]
    assert not cli.claim(game(fault, more=PLAY) + f"claims {{ {claim} }}", code=1)["holds"]


def test_a_played_world_must_follow_a_slow_camera_at_the_right_speed(cli):
    assert cli.claim(game("sinks", more=PLAY) + SCROLL, code=0)["holds"]
    assert "did not shift" in cli.claim(game("sinks", "ignores-y", more=PLAY) + SCROLL, 1)["reason"]
    slower = 'claims { scroll { layers: "world" parallax { x: 0.5 } } }'
    assert "did not shift" in cli.claim(game(more=PLAY) + slower, code=1)["reason"]


def test_a_script_that_moves_camera_and_tick_at_once(cli):
    frames = "frames { script { ticks_per_frame: 1 steps { to { x: 9 } hold: 3 } } }"
    claims = (
        'claims { pan_invariance { layers: "hud" } } claims { tick_delta { must_change: "hud" } }'
    )
    assert cli.claim(game() + frames + claims + SCROLL, code=0)["holds"]
    assert "a drift" in cli.claim(game("drifts") + frames + claims, code=1)["reason"]


def test_it_steps_forward_and_asks_only_for_what_claims_need(cli):
    long_play = 'inputs { ticks: 300 buttons: "right" } copies: 1'
    claims = 'claims { steady { layers: "hud" } } claims { pan_invariance { layers: "hud" } }'
    cli.claim(game("logs", more=long_play) + claims, code=0)
    (lines,) = heard()
    assert lines[0] == "reset 0" and lines.count("reset 0") < 10
    assert not [line for line in lines if line.startswith("draw 0")]
    assert lines.count("draw") < 2 * 301 + 20
    assert not list(Path().rglob("*.png"))


@pytest.mark.parametrize(
    "place, text",
    [
        ("right-aligned", "Beendenbeendenbeenden"),
        ("right-aligned", "Spiel  jetztbeenden"),
        ("far-right", "Spielen  beenden"),
        ("clipped", "Spiel jetzt beenden"),
    ],
)
def test_a_string_that_is_cut_off_fails_even_with_a_golden(cli, place, text):
    claim = (
        'text_fits { layers: "hud" box { width: 95 height: 9 } table: "t.csv" variable: "label" }'
    )
    suite(game(place), f"claims {{ {claim} }}")
    write("t.csv", "key,en\nquit,Quit\u200b\n")
    cli("approve"), cli("check")
    write("t.csv", f"key,en\nquit,{text}\n")
    assert "cut off" in cli("check", code=1)


def test_a_blank_string_does_not_excuse_another_that_is_not_drawn(cli):
    claim = 'claims { text_fits { layers: "hud" box { width: 60 height: 12 } table: "t.csv" } }'
    write("t.csv", "title,label\n ,Quit\n")
    assert cli.claim(game("vanishes") + claim, code=0)["holds"]
    write("t.csv", "title,label\n ,Quit\n ,Spiel beenden\n")
    assert "wrote no pixels" in cli.claim(game("vanishes") + claim, code=1)["reason"]


def test_each_layer_whose_text_must_fit_must_be_there(cli):
    claim = (
        'text_fits { layers: ["hud", "world"] box { width: 96 height: 48 } may_touch_edge: true }'
    )
    assert cli.claim(game(more=PLAY) + f"claims {{ {claim} }}", code=0)["holds"]
    result = cli.claim(game("blinks", more=PLAY) + f"claims {{ {claim} }}", code=1)
    assert '"hud" wrote no pixels' in result["reason"]


def test_a_string_table_is_tried_on_the_game(cli):
    claim = 'claims { text_fits { layers: "hud" box { width: 50 height: 9 } table: "t.csv" variable: "label" } }'
    write("t.csv", "key,en,de\nquit,Quit it,Beenden é\n")
    assert cli.claim(game() + claim, code=0)["figures"]["texts"] == "2"
    assert "none of these layers changes" in cli.claim(game("deaf") + claim, code=1)["reason"]
    write("t.csv", "key,en,de\nquit,Quit,Das Spiel jetzt beenden\n")
    assert 'column "de": the text overflows' in cli.claim(game() + claim, code=1)["reason"]


def test_goldens_shards_and_publishing(keeper):
    frames = "frames { seeds: [1] ticks: [0, 3] cameras: [{ x: 0.5 }, { x: 2 }] }"
    suite(game(), frames)
    written = keeper.cli.json("approve")["written"]
    assert written[0] == "approved/c/seed1_tick0_x0.5_y0.png" and len(written) == 4
    keeper.cli("check")
    suite(game("seam"), frames)
    keeper.cli("check", "--shard", "1/1", "--out", "one", code=1)
    assert keeper.cli.json("merge", "one", "--out", "all", code=1)["totals"]["changed"] == 2
    assert keeper.cli.json("check", "--publish", code=1)["run"] == 1


def test_a_flaky_frame_never_becomes_a_golden(cli):
    suite(game("flaky-once"), "frames { tick_range { to: 5 } }")
    for command in (["approve"], ["check", "--out", "out"]):
        output = cli(*command, code=2)
        assert "not deterministic" in output and "1x1 at (90, 1)" in output
    assert not list(Path().rglob("*.png"))


def test_a_sweep_notices_a_game_that_is_not_deterministic(cli):
    suite("goldens: false", game("flaky"), FINE_PAN, SCROLL)
    assert "real clock" in cli("check", code=2)


@pytest.mark.parametrize(
    "fault, words",
    [
        ("crashes", "crashed with signal 6"),
        ("hangs", "didn't send a whole picture within 3 seconds"),
        ("complains", "the game says: out of sprites"),
        ("babbles", "rubbish"),
        ("lies", "not of the size"),
    ],
)
def test_a_game_that_misbehaves_is_an_error_of_its_case(cli, fault, words):
    case = f"{game(fault, more='timeout_seconds: 3')} frames {{ ticks: [0, 1] }}"
    write("suite.txtpb", f'cases {{ name: "bad" {case} }} cases {{ name: "good" {game()} }}')
    bad, good = cli.json("check", code=2)["cases"]
    assert words in bad["error"] and (fault == "lies" or "the last words" in bad["error"])
    assert good["error"] == "" and len(good["frames"]) == 1


@pytest.mark.parametrize(
    "fields, words",
    [
        ('command: "no-such-game"', "No such file"),
        ('command: "true" directory: "nowhere"', "directory can't be entered"),
        ('command: ["sh", "-c", "echo $0; exit 3", "; rm x"]', "status 3 and didn't connect"),
        ("", "suite.txtpb:1: game.command"),
        ('command: "true" inputs { ticks: 1 buttons: "a\\nreset" }', "not one word"),
    ],
)
def test_a_game_that_does_not_start(cli, fields, words):
    suite(f"game {{ {fields} }}")
    assert words in cli("check", code=2)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_run(cli, how):
    def wait_until(test):
        deadline = time.monotonic() + 60
        while not test():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    suite(game("hangs"), "frames { ticks: [0, 1] }")
    pids = Path("pids")
    with subprocess.Popen(cli.command("check")) as check:
        wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
        check.send_signal(how)
    wait_until(lambda: not any(Path("/proc", pid).exists() for pid in pids.read_text().split()))


def test_render_and_pan_take_a_game(cli):
    suite(game("drifts", more=PLAY))
    view = ["suite.txtpb", "--case", "c"]
    played = cli.json("render", *view, "--tick", 7, "-o", "a.png")
    assert played["view"]["camera"] == {"x": 1, "y": 0, "fractionX": 0.5}
    cli("render", *view, "--tick", 7, "--camera", "1.5,0", "-o", "b.png")
    assert cli("diff", "a.png", "b.png") == "equal\n"
    flags = "--from 3,0 --to 5,0 --subpixels 4 --stamp hud -o out".split()
    output = cli("pan", *view, *flags, code=1)
    assert len(list(Path("out").glob("*.png"))) == 9 and " 3.25 " in output
    again = shlex.split(output.split("to see it again: frameproof")[1])
    assert "moved by (-1, 0)" in cli(*again, code=1)


def test_a_manifest_may_have_cameras_between_pixels(either):
    def manifest(shifts):
        frames = []
        for i, shift in enumerate(shifts):
            image = Image.new("RGB", (16, 8))
            image.paste("red", (9 - shift, 2, 12 - shift, 5))
            image.save(f"{i}.png")
            frames.append({"file": f"{i}.png", "camera": {"x": i / 2 - 1}})
        write("m.json", json.dumps({"frames": frames}))
        return 'capture: "m.json" claims { scroll {} }'

    assert either.claim(manifest([0, 1, 1, 2, 2]), code=0)["holds"]
    assert "it moved by (-2, 0)" in either.claim(manifest([0, 1, 2, 3, 4]), code=1)["reason"]


def test_only_cameras_take_decimals_and_not_our_renderers(either):
    suite("\nframes { cameras { x: 0.5 } }")
    assert "suite.txtpb:2: frames.cameras[0].x: our renderer has only" in either("check", code=2)
    suite("inline_scene { world { shrubs { x: 1.5 } } }")
    assert "whole number" in either("check", code=2)


@pytest.mark.parametrize(
    "engine, adapter",
    [
        ("c", "frameproof.h"),
        ("love", "frameproof.lua"),
        ("godot", "frameproof.gd"),
        ("browser", "frameproof/runner/main.js"),
    ],
)
def test_init_writes_an_adapter_and_replaces_nothing(cli, engine, adapter):
    cli("init", "--engine", engine, "game")
    assert "FRAMEPROOF_GAME" in Path("game", adapter).read_text()
    assert "choose from play" in cli(
        "render", "game/suite.txtpb", "--case", "x", "-o", "f.png", code=2
    )
    mine = write(Path("other", adapter), "mine")
    assert "already here" in cli("init", "--engine", engine, "other", code=2)
    assert mine.read_text() == "mine" and not Path("other/suite.txtpb").exists()


def test_steady_sees_a_blink_from_any_number_of_cameras(cli):
    frames = "frames { tick_range { from: 0 to: 10 } cameras: [{ x: 0 }, { x: 1 }] }"
    claim = 'claims { steady { layers: "hud" } may_be_absent: true }'
    assert cli.claim(game() + frames + claim, code=0)["holds"]
    assert "a blink" in cli.claim(game("blinks") + frames + claim, code=1)["reason"]


def test_state_that_drawing_changes_never_becomes_a_golden(cli):
    suite(game("counts-draws", more=PLAY))
    assert "not deterministic" in cli("approve", code=2)
    assert not Path("approved").exists()


def test_a_camera_just_short_of_a_pixel_stays_short_of_it(cli):
    played = 'inputs { ticks: 12 buttons: "right" }'
    assert cli.claim(game("creeps", more=played) + SCROLL, code=0)["holds"]


@pytest.mark.parametrize(
    "frames", ["pan { to { x: 6 y: 6 } }", "camera_area { width: 3 height: 3 }"]
)
def test_an_axis_that_the_game_ignores_is_a_gap(cli, frames):
    assert cli.claim(game("level") + "frames { pan { to { x: 6 } } }" + SCROLL, code=0)["holds"]
    result = cli.claim(game("level") + f"frames {{ {frames} }}" + SCROLL, code=1)
    assert "not judged" in result["reason"]


def test_a_one_bit_pattern_that_is_no_dither_excuses_nothing(cli):
    assert cli.claim(game("one-bit", "bars") + FINE_PAN + SCROLL, code=0)["holds"]
    result = cli.claim(game("one-bit", "bars", "snaps") + FINE_PAN + SCROLL, code=1)
    assert "a drift: it stood still" in result["reason"]


def test_a_game_that_ignores_one_axis_proves_nothing_along_it(cli):
    still = 'claims { pan_invariance { layers: "hud" } }'
    area = "frames { camera_area { width: 3 height: 3 } }"
    assert "ignored that axis" in cli.claim(game("ignores-y") + area + still, code=1)["reason"]
    cli.claim(game() + area + still, code=0)
    cli.claim(game() + "frames { camera_area { width: 2 height: 1 } subpixels: 4 }" + still, code=0)
