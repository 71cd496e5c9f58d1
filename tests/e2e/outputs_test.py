"""No command loses a file: outputs are whole, spare their inputs, and replace only our own."""

import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support import approved, case, picture, scene, snapshot, write

SHEET = 'canvas { width: 8 height: 8 } sheets { name: "s" file: "%s" } layers { name: "l" ops { blit { sheet: "s" } } }'
PAN = ["pan", "--from", "0,0", "--to"]


def refused(cli, *arguments):
    """Returns why, having checked that no file changed."""
    before = snapshot(".")
    printed = cli(*arguments, code=2)
    assert snapshot(".") == before
    return printed


@pytest.mark.parametrize(
    "name", ["art/a.png", "link.png", "hard.png", "up/a.png", "x/../art/a.png"]
)
def test_an_input_is_no_output_under_any_name(either, name):
    picture("art/a.png", (8, 8), "red")
    os.symlink("art/a.png", "link.png"), os.link("art/a.png", "hard.png"), os.symlink("art", "up")
    assert "is an input" in refused(
        either, "render", write("s.txtpb", SHEET % "art/a.png"), "-o", name
    )


@pytest.mark.parametrize(
    "command",
    [
        "font compile font.txt -o font.txt",
        "font export font.txt -o font.txt",
        "font export atlas.png --cell 6x8 -o atlas.png",
        "text Hi --font atlas.png --cell 6x8 -o atlas.png",
        "convert atlas.png atlas.png",
        "pan s.txtpb --from 0,0 --to 1,0 --sheet atlas.png",
        "pan s.txtpb --from 0,0 --to 1,0 -o atlas.apng",
        "pan --script tour.rows -o tour.rows",
        "diff atlas.apng other.png -o hard.png",
    ],
)
def test_no_command_replaces_its_input(cli, command):
    cli("font", "export", "6x8", "-o", "font.txt"), cli("font", "export", "6x8", "-o", "atlas.png")
    write("s.txtpb", SHEET % "atlas.png"), write("tour.rows", "steps { hold: 1 }")
    os.symlink("atlas.png", "atlas.apng"), os.link("atlas.png", "hard.png")
    picture("other.png", (96, 112), "red")
    assert "is an input" in refused(cli, *command.split())


@pytest.mark.parametrize(
    "command",
    [
        "render -o f.png",
        "render -o f.bin",
        "pan --from 0,0 --to 3,0 -o f.apng",
        "pan --from 0,0 --to 3,0 -o f.rows",
        "pan --from 0,0 --to 3,0 --sheet f.png",
        "pan --from 0,0 --to 3,0 -o frames",
        "font export 6x8 --nes tables",
        "check --out report",
    ],
)
def test_a_write_that_fails_leaves_the_old_output(cli, command):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    approved(cli)
    command = command.split()
    cli(*command)
    before = snapshot(".")
    done = subprocess.run(cli.command(*command), preexec_fn=fill_the_disk, capture_output=True)
    assert done.returncode == 2 and b"File too large" in done.stderr
    assert b"unfinished" not in done.stderr and snapshot(".") == before


def test_an_output_keeps_its_link_and_permissions_and_may_be_a_pipe(cli):
    write("private.png", "old").chmod(0o600)
    os.symlink("private.png", "link.png"), os.symlink("/dev/stdout", "pipe.png")
    cli("render", "-o", "link.png")
    assert Path("link.png").is_symlink() and os.stat("private.png").st_mode & 0o777 == 0o600
    piped = subprocess.check_output(cli.command("render", "-o", "pipe.png"))
    assert piped == Path("private.png").read_bytes()


@pytest.mark.parametrize("output, name", [("out", "out/%04d.png"), ("hero.bin", "hero-%04d.bin")])
def test_pan_replaces_and_removes_only_its_own_frames(cli, output, name):
    theirs = [write(name % index, "mine") for index in (4, 5)]
    assert "left alone" in refused(cli, *PAN, "4,0", "-o", output)
    cli(*PAN, "3,0", "-o", output)
    theirs.insert(0, write(name % 3, "edited"))
    cli(*PAN, "0,0", "-o", output, "--seed", 1)
    shown = sorted(path for path in snapshot(".") if not path.name.startswith("."))
    assert shown == [Path(name % 0), *theirs]


def test_pan_leaves_a_frame_that_its_scene_reads(cli):
    cli(*PAN, "2,0", "-o", "out")
    write("s.txtpb", SHEET % "out/0002.png")
    assert "is an input" in refused(cli, *PAN, "1,0", "s.txtpb", "-o", "out")


def test_a_frame_from_standard_input_is_there_with_its_row_and_is_ours_after_a_kill(cli):
    command = cli.command("pan", "--stdin", "--json", "-o", "out")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for index in range(3):
            os.write(process.stdin.fileno(), b"%d,0\n" % index)
            assert process.stdout.readline() and Path(f"out/000{index}.png").exists()
        process.kill()
    cli(*PAN, "0,0", "--seed", 1, "-o", "out")
    assert [name for name in os.listdir("out") if not name.endswith(".list")] == ["0000.png"]


def test_the_nes_tables_replace_only_their_own(cli):
    export = ["font", "export", "6x8", "--nes"]
    cli(*export, "ours"), cli(*export, "ours", "--proportional")
    write("game/tiles.chr", "mine")
    assert "left alone" in refused(cli, *export, "game")


@pytest.mark.parametrize("archived", [False, True])
def test_out_keeps_what_a_user_added_or_edited(cli, archived):
    approved(cli)
    scene("#5A6470")
    frames = cli.json("check", "--out", ".", code=1)["cases"][0]["frames"]
    if archived:
        os.remove("images/.frameproof")
    theirs = ["images/art/hero.png", frames[1]["actualImage"]]
    for path in theirs:
        picture(path, (1, 1), "red")
    assert "left alone" in refused(cli, "check", "--out", ".")
    scene()
    cli("check", "--out", ".")
    assert sorted(map(str, Path("images").rglob("*.png"))) == theirs
    write("summary.md", "# Mine")
    assert "summary.md" in refused(cli, "check", "--out", ".")


@pytest.mark.parametrize("edited", [None, "report.html", "junit.xml", "diff"])
def test_out_sees_edits_in_a_report_that_lost_its_hidden_files(cli, edited):
    approved(cli)
    scene("#5A6470")
    frame = cli.json("check", "--out", ".", code=1)["cases"][0]["frames"][0]
    os.remove("images/.frameproof")
    if edited == "diff":
        picture(frame["diffImage"], (1, 1), "blue")
    elif edited:
        write(edited, Path(edited).read_text() + "<!-- Mine -->")
    assert ("left alone" in cli("check", "--out", ".", code=2 if edited else 1)) == bool(edited)


def test_standard_input_is_an_input(cli):
    with open(write("views.rows", "0,0\n")) as views:
        command = cli.command("pan", "--stdin", "--target", "one-bit", "-o", "views.rows")
        done = subprocess.run(command, stdin=views, capture_output=True, text=True)
    assert "is an input" in done.stderr and Path("views.rows").read_text() == "0,0\n"


def test_out_leaves_a_picture_that_a_scene_reads(cli):
    scene(), write("suite.txtpb", case())
    image = cli.json("check", "--out", "out", code=1)["cases"][0]["frames"][0]["actualImage"]
    write("scene.txtpb", SHEET % f"out/{image}")
    assert "is an input" in refused(cli, "check", "--out", "out")


def test_out_is_not_among_goldens_or_in_a_compared_folder(cli):
    approved(cli)
    os.symlink("approved/pan", "out"), shutil.copytree("approved", "copy")
    assert "among goldens" in refused(cli, "check", "--out", "out")
    assert "being compared" in refused(cli, "diff", "approved", "copy", "--out", "copy/report")


def test_a_stale_report_prunes_no_golden_that_has_a_frame_again(cli):
    write("tour.txtpb", "steps { hold: 4 }")
    approved(cli, 'cases { name: "tour" scene: "scene.txtpb" script: "tour.txtpb" }')
    write("tour.txtpb", "steps { hold: 1 }")
    cli("check", "--out", "out", code=1)
    write("tour.txtpb", "steps { hold: 3 }")
    assert "suite.txtpb uses it" in cli("approve", "--from", "out", "--prune", code=1)
    cli("check")


@pytest.mark.parametrize("sheet", ["art/title.png", "approved/c/title.png"])
@pytest.mark.parametrize("source", [[], ["--from", "out"]])
def test_approving_replaces_no_asset(cli, sheet, source):
    picture("art/title.png", (4, 4), "red")
    os.mkdir("approved"), os.symlink("../art", "approved/c"), write("scene.txtpb", SHEET % sheet)
    write(
        "suite.txtpb", 'cases { name: "c" scene: "scene.txtpb" frames { views { name: "title" } } }'
    )
    cli("check", "--out", "out", code=1)
    assert "as an input too" in refused(cli, "approve", *source)


def test_approving_replaces_a_shared_golden_only_if_its_frames_agree(cli):
    approved(cli, case("a"))
    os.symlink("a", "approved/b")
    write("suite.txtpb", case("a") + case("b")), scene("#FF0000")
    assert len(cli.json("approve")["written"]) == 3
    write("suite.txtpb", case("a") + case("b").replace('scene: "scene.txtpb"', ""))
    assert "also the golden of a/" in refused(cli, "approve")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_captured_frame_is_not_its_own_golden(either, link):
    picture("cap/a.png", (8, 8), "red"), os.makedirs("approved/c")
    link(os.path.abspath("cap/a.png"), "approved/c/a.png")
    write("suite.txtpb", 'cases { name: "c" inline_capture { frames { file: "cap/a.png" } } }')
    assert "are one file" in either("check", code=2)
    assert "are one file" in refused(either, "approve")
    os.chmod("cap/a.png", 0o444)
    either("check", code=0 if link is os.link else 2)


def test_an_asset_among_the_goldens_is_not_obsolete(either):
    picture("approved/art/hero.png", (8, 8), "red")
    os.symlink("approved/art/hero.png", "hero.png")
    write("scene.txtpb", SHEET % "hero.png"), write("suite.txtpb", case())
    assert either.json("approve", "--prune")["removed"] == []
    either("check")


def test_pruning_spares_the_goldens_of_a_suite_that_shares_the_folder(cli, monkeypatch):
    write("desk/suite.txtpb", 'cases { name: "a" } cases { name: "b" }')
    cli("approve")
    write("phone/suite.txtpb", 'cases { name: "a" }'), write(".git/HEAD", "")
    os.symlink("../desk/approved", "phone/approved")
    cli("approve", "--prune")
    with monkeypatch.context() as inside:
        inside.chdir("phone")
        assert "desk/suite.txtpb uses it" in cli("approve", "--prune", code=1)
    cli("check")
