"""The Godot adapter, on Godot 3."""

import os
import shutil
import subprocess

import pytest
from examples import FAULTS, assert_only_its_claim_fails, edit, frames, virtual_display
from support import ROOT, write

GAMES = ROOT / "clients/games"
COMMAND = 'command: ["godot3", "--fixed-fps", "60", "--audio-driver", "Dummy"] timeout_seconds: 60'
GAME = f"game {{ {COMMAND} }}"


@pytest.fixture(scope="module", autouse=True)
def display():
    with virtual_display() as os.environ["DISPLAY"]:
        yield


@pytest.fixture(autouse=True)
def example(in_empty_folder):
    shutil.copytree(GAMES / "examples/godot", ".", dirs_exist_ok=True)


def add_to_example(ready, rest=""):
    edit("meadow.gd", "\tlay_tiles($World/Tiles)\n", f"\tlay_tiles($World/Tiles)\n{ready}\n")
    edit("meadow.gd", "func snap(", f"{rest}\n\nfunc snap(")


def pan(subpixels):
    return f"""{GAME} frames {{ pan {{ to {{ x: 3 }} }} subpixels: {subpixels} }}
        claims {{ scroll {{ except {{ width: 160 height: 12 }} }} keep_going: true }}"""


@pytest.mark.parametrize("fault", ["", *FAULTS])
def test_example(cli, monkeypatch, fault):
    monkeypatch.setenv("FAULT", fault)
    assert_only_its_claim_fails(cli, "suite.txtpb", fault)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("seam", "a seam: columns"),
        ("jitter", "jitter: a 16x16 shape at (100, 48) moved by (-1, 0)"),
    ],
)
def test_the_engine_goes_wrong_only_between_pixels_until_the_camera_is_rounded(
    cli, monkeypatch, fault, words
):
    monkeypatch.setenv("FAULT", fault)
    assert words in cli.claim(pan(subpixels=8), code=1)["reason"]
    assert cli.claim(pan(subpixels=1), code=0)["holds"]
    edit("meadow.gd", 'camera if fault in ["seam", "jitter"] else camera.round()', "camera.round()")
    assert cli.claim(pan(subpixels=8), code=0)["holds"]


def test_a_tick_is_one_frame_and_a_reset_restores_autoloads(cli):
    write("score.gd", "extends Node\nvar presses = []\n")
    edit("project.godot", 'frameproof.gd"\n', 'frameproof.gd"\nScore="*res://score.gd"\n')
    edit(
        "meadow.gd",
        "\ttick += 1\n",
        '\ttick += 1\n\tif Input.is_action_just_pressed("ui_up"): Score.presses.append(1)\n',
    )
    add_to_example(
        "",
        """var events = 0
var presses = 0
var seconds = 0.0
func _input(event):
	if event.is_action_pressed("ui_up"): events += 1
func _process(delta):
	seconds += delta
	if Input.is_action_just_pressed("ui_up"): presses += 1
	$Hud/Panel.color = Color8(tick, round(seconds * 60), 100 * Score.presses.size() + 10 * presses + events)
""",
    )
    press = 'inputs { ticks: 3 buttons: "ui_up" }'
    game = f"game {{ {COMMAND} {press} inputs {{ ticks: 200 }} {press} }}"
    shown = frames(cli, f"{game} frames {{ ticks: [204, 0, 1, 203] }}")
    assert sorted(frame.getpixel((0, 0))[:3] for frame in shown) == [
        (1, 1, 0),
        (2, 2, 111),
        (204, 204, 111),
        (205, 205, 222),
    ]


def test_a_stretched_game_with_parallax_and_a_hud_on_its_smoothed_camera(cli):
    edit(
        "project.godot",
        "[display]\n",
        '[display]\nwindow/size/test_width=320\nwindow/size/test_height=192\nwindow/stretch/mode="2d"\n',
    )
    add_to_example("""
	$World/Tiles.hide()
	$Camera.smoothing_enabled = true
	$Camera.limit_right = 162
	var badge = Sprite.new()
	badge.texture = paint([Color.white])
	badge.position = Vector2(20, 30)
	$Camera.add_child(badge)
	var far = ParallaxLayer.new()
	far.motion_scale = Vector2(0.5, 0.5)
	far.add_child(badge.duplicate())
	far.get_child(0).position.x = 80
	add_child(ParallaxBackground.new())
	get_children().back().add_child(far)
	Frameproof.layer("far", far)
	Frameproof.layer("badge", badge)""")
    [_, moved] = frames(
        cli,
        f"""{GAME} frames {{ cameras {{}} cameras {{ x: 8 }} }}
        claims {{ pan_invariance {{ layers: "badge" }} }} claims {{ scroll {{ layers: "world" }} }}
        claims {{ scroll {{ layers: "far" parallax {{ x: 0.5 y: 0.5 }} }} }}""",
    )
    assert moved.size == (160, 96)


def test_a_variable_reaches_a_label_with_no_tick(cli):
    add_to_example(
        """
	$Hud.add_child(label)
	label.rect_position = Vector2(4, 20)
	Frameproof.layer("menu", label)
	Frameproof.connect("variable_set", self, "show_text")""",
        "var label = Label.new()\nfunc show_text(_variable, value):\n\tlabel.text = value",
    )
    claim = f"""{GAME} claims {{ text_fits {{ layers: "menu" table: "strings.csv" variable: "label"
        box {{ x: 4 y: 20 width: 60 height: 16 }} }} }}"""
    # More strings than one frame takes.
    table = "key,en\n" + "".join(f"k{i},é {i}\n" for i in range(260))
    write("strings.csv", table)
    assert cli.claim(claim, code=0)["holds"]
    write("strings.csv", table + "last,Far too long to fit\n")
    assert 'row 261 "last"' in cli.claim(claim, code=1)["reason"]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('"--fixed-fps", "60", ', "", "Add --fixed-fps 60"),
        ("ui_right", "leap", "'leap' is not an action"),
    ],
)
def test_mistakes_are_named(cli, old, new, error):
    edit("suite.txtpb", old, new)
    assert error in cli("check", code=2)


def test_it_does_nothing_unless_driven():
    add_to_example(
        "",
        """func _process(_delta):
	if Engine.get_frames_drawn() > 2:
		print("drawn, with %d nodes added" % Frameproof.get_child_count())
		get_tree().quit()""",
    )
    command = ["godot3", "--audio-driver", "Dummy"]
    assert "drawn, with 0 nodes added" in subprocess.check_output(command, text=True, timeout=60)


def test_the_starting_suite(cli):
    shutil.copy(GAMES / "adapters/godot/suite.txtpb.in", "suite.txtpb")
    edit("suite.txtpb", '"godot"', '"godot3"')
    cli("approve")
    cli("check")
