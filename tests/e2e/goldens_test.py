"""Suites and their goldens: check, approve, shards and reports."""

import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from support import approved, case, picture, raw_png, scene, snapshot, write

FIRST = "approved/pan/tick0_x0_y0.png"


def totals(report):
    return {name: count for name, count in report["totals"].items() if count}


def test_init_writes_a_suite_that_passes_and_can_fail(cli):
    cli("init", "my game")
    assert totals(cli.json("check")) == {"passed": 2, "claimsPassed": 4}
    assert "already here" in cli("init", "my game", code=2)
    file = Path("my game/scene.txtpb")
    file.write_text(file.read_text().replace("space: SCREEN", "space: WORLD"))
    assert "pan-invariance fails" in cli("check", code=1)


def test_a_missing_golden_is_new_and_check_writes_none(either):
    scene(), write("suite.txtpb", case())
    assert totals(either.json("check", "--out", "out", code=1)) == {"new": 3}
    assert not Path("approved").exists()
    assert "never writes" in either("check", "--out", "approved/x", code=2)


def test_a_change_names_its_colours_and_what_drew_it(either):
    approved(either)
    scene("#5A6470")
    before = snapshot("approved")
    printed = either("check", code=1)
    assert (
        '3D7799 became 5A6470 on 20 pixels; first (12, 4) was 3D7799 and is 5A6470, from layer "world", ops[1] (rect)'
        in printed
    )
    assert snapshot("approved") == before


def test_a_case_is_a_matrix(cli):
    scene()
    write(
        "hud.suite.json",
        """{"cases": [{"name": "m", "scene": "scene.txtpb", "frames":
        {"targets": ["COLOR", "ONE_BIT"], "seeds": [0, 7], "ticks": [1, 2], "cameras": [{"x": -1}, {"y": 3}]}}]}""",
    )
    cli("approve")
    assert len(snapshot("hud.approved/m")) == 16
    assert Path("hud.approved/m/one-bit_seed7_tick2_x-1_y0.png").exists()


def test_a_cases_zero_overrides_the_suites_tolerance(cli):
    approved(
        cli,
        "tolerance { pixels: 20 }" + case("loose") + case("exact", more="tolerance { pixels: 0 }"),
    )
    scene("#5A6470")
    assert totals(cli.json("check", code=1)) == {"passed": 3, "changed": 3}


def test_one_bad_file_hides_nothing(either):
    approved(either, case() + case("broken"))
    write(FIRST, Path(FIRST).read_bytes()[:60])
    raw_png("approved/pan/tick0_x1_y0.png", (1, 1), 16, 0, [b"\x80\x01"])
    write("suite.txtpb", case() + case("broken").replace("scene.txtpb", "gone.txtpb"))
    scene("#5A6470")
    report = either.json("check", "--out", "out", code=2)
    assert totals(report) == {"changed": 1, "unreadable": 2, "errors": 1}
    assert json.loads(Path("out/report.json").read_text()) == report
    assert f"{FIRST}: the PNG is truncated" in Path("out/junit.xml").read_text()
    assert "truncated" in either("approve", code=2)
    assert len(Path(FIRST).read_bytes()) == 60


def test_a_shortened_pan_leaves_obsolete_goldens_until_pruned(cli):
    approved(cli, case(frames=10) + case("dropped", frames=1))
    write("suite.txtpb", case(frames=8))
    assert totals(cli.json("check", code=1)) == {"passed": 8, "obsolete": 3}
    cli("approve"), cli("approve", "--prune", "--dry-run")
    assert len(snapshot("approved")) == 11
    assert len(cli.json("approve", "--prune")["removed"]) == 3
    assert totals(cli.json("check")) == {"passed": 8}


@pytest.mark.parametrize("run", ["filtered", "sharded", "failed claim", "error", "empty", "stale"])
def test_only_a_complete_run_prunes(cli, run):
    approved(cli, case(frames=10))
    extra = {
        "failed claim": case(
            "x", more='goldens: false claims { pan_invariance { layers: "world" } }'
        ),
        "error": 'cases { name: "x" scene: "gone" }',
    }
    write("suite.txtpb", "" if run == "empty" else case(frames=8) + extra.get(run, ""))
    flags = {"filtered": ["--filter", "*"], "sharded": ["--shard", "1/2"]}.get(run, [])
    subprocess.run(cli.command("check", "--out", "out", *flags), capture_output=True)
    if run == "stale":
        write("suite.txtpb", case(frames=10))
    else:
        cli("approve", "--prune", *(flags if run == "filtered" else ["--from", "out"]), code=2)
    assert "nothing was pruned" in cli("approve", "--from", "out", "--prune", code=2)
    assert len(snapshot("approved")) == 10


def test_approving_again_leaves_git_clean(cli):
    approved(cli)
    Image.open(FIRST).convert("RGBA").save(FIRST)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "goldens"]):
        subprocess.run(git + command, check=True)
    assert cli.json("approve", "--prune") == {
        "written": [],
        "removed": [],
        "problems": [],
        "warnings": [],
    }
    assert subprocess.check_output(git + ["status", "--porcelain"]) == b""


def test_approve_takes_some_or_one_from_a_ci_folder_without_rendering(cli):
    approved(cli, case() + case("other"))
    scene("#5A6470")
    cli("check", "--out", "out", code=1)
    shutil.move("out", "downloaded")
    Path("scene.txtpb").unlink()
    assert cli.json("approve", "--from", "downloaded", "--filter", "pan/tick0_x0_y0")[
        "written"
    ] == [FIRST]
    assert len(cli.json("approve", "--from", "downloaded", "--filter", "oth*")["written"]) == 3
    assert "nothing to approve" in cli(
        "approve", "--from", "downloaded", "--filter", "nope", code=2
    )
    scene("#5A6470")
    assert totals(cli.json("check", code=1)) == {"passed": 4, "changed": 2}
    assert len(cli.json("approve", "--filter", "*/*x1*")["written"]) == 1


def test_approve_refuses_a_picture_that_the_run_did_not_draw(cli):
    scene(), write("suite.txtpb", case(frames=1))
    frame = cli.json("check", "--out", "out", code=1)["cases"][0]["frames"][0]
    picture("out/" + frame["actualImage"], (32, 16), "red")
    assert "not the frame that the run drew" in cli("approve", "--from", "out", code=2)
    assert snapshot("approved") == {}


def all_at_once(cli, commands):
    processes = [
        subprocess.Popen(
            cli.command(*command), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        for command in commands
    ]
    return sorted(process.wait() for process in processes)


def test_parallel_approvals_are_all_kept_and_conflicting_ones_refused(cli):
    scene(), write("suite.txtpb", case(frames=8))
    assert all_at_once(cli, [["approve", "--filter", f"pan/*x{x}*"] for x in range(8)]) == [0] * 8
    assert totals(cli.json("check")) == {"passed": 8}
    for rival in range(8):
        scene(f"#00000{rival}")
        cli("check", "--out", f"out{rival}", code=1)
    assert (
        all_at_once(
            cli, [["approve", "--from", f"out{rival}", "--filter", "*/*x0*"] for rival in range(8)]
        )
        == [0] + [1] * 7
    )
    assert len(snapshot("approved")) == 8


def test_awkward_names_get_distinct_files_inside_the_golden_folder(cli):
    names = ["hp/3", "hp:3", "hp%2F3", "..", "../up", "con", "é" * 200, "é" * 200 + "x"]
    approved(cli, "".join(case(name, frames=1) for name in names))
    assert len(list(Path("approved").glob("*/*.png"))) == len(names)
    assert totals(cli.json("check")) == {"passed": len(names)}


@pytest.mark.parametrize("a, b", [("Boss", "boss"), ("caf\u00e9", "cafe\u0301")])
def test_names_that_would_collide_are_refused_together(cli, a, b):
    scene(), write("suite.txtpb", case(a) + case(b))
    assert f'suite.txtpb:2: cases[1].name: "{a}" and "{b}"' in cli("approve", code=2)
    assert not Path("approved").exists()


def test_names_stay_text_in_every_report(cli):
    name = '<b>&"]]> | [x](y) `*'
    scene(), write("suite.txtpb", case(name, frames=1))
    picture("approved/old/\x1b[2Jevil\n.png", (1, 1), "red")
    printed = cli("check", "--out", "out", code=1)
    assert name in printed and "\x1b" not in printed
    junit = ElementTree.parse("out/junit.xml").getroot()
    assert (junit.get("tests"), junit.get("failures")) == ("2", "2")
    assert junit[0].get("name") == "suite.txtpb: " + name
    assert r"\<b\>\&\"\]\]\> \| \[x\]\(y\) \`\*" in Path("out/summary.md").read_text()


def without_times(report):
    return report | {"cases": [case | {"seconds": 0} for case in report["cases"]]}


def test_shards_merge_into_the_whole_run(cli):
    approved(cli, "".join(case(name) for name in "abcdz"))
    write("suite.txtpb", "".join(case(name) for name in "abcd"))
    scene("#5A6470")
    whole = cli.json("check", "--out", "whole", code=1)
    for shard in (1, 2, 3):
        cli("check", "--shard", f"{shard}/3", "--out", shard, code=1)
    assert "shard 2 of 3 is missing" in cli("merge", 1, 3, code=2)
    assert "given twice" in cli("merge", 1, 2, 3, 3, code=2)
    assert without_times(cli.json("merge", 3, 1, 2, "--out", "merged", code=1)) == without_times(
        whole
    )
    cli("approve", "--from", "merged", "--prune")
    assert totals(cli.json("check")) == {"passed": 12}


def test_a_run_that_would_examine_nothing_is_an_error(cli):
    assert "nothing to check" in cli("check", code=2)
    approved(cli)
    assert "nothing to check" in cli("check", "--filter", "nope", code=2)
    write("suite.txtpb", case(more="goldens: false"))
    assert "checks nothing" in cli("check", code=2)


def test_out_never_clears_a_folder_of_the_users_own(cli):
    approved(cli)
    picture("art/images/hero.png", (1, 1), "red")
    assert "left alone" in cli("check", "--out", "art", code=2)
    assert Path("art/images/hero.png").exists()


def test_out_clears_neither_a_users_report_nor_its_own_input(cli):
    approved(cli)
    write("notes/summary.md", "mine")
    assert "left alone" in cli("check", "--out", "notes", code=2)
    scene("#5A6470")
    image = (
        "out/" + cli.json("check", "--out", "out", code=1)["cases"][0]["frames"][0]["actualImage"]
    )
    cli("check", "mistyped.txtpb", "--out", "out", code=2)
    cli("diff", FIRST, image, "--out", "out", code=2)
    cli("diff", FIRST, image, "-o", FIRST, code=2)
    assert "changed" in cli("diff", FIRST, image, code=1)


def test_a_link_to_the_golden_of_a_frame_that_was_not_drawn_is_not_followed(cli):
    write(
        "suite.txtpb", 'cases { name: "gl" capture: "gl" } cases { name: "soft" capture: "soft" }'
    )
    for folder in ("gl", "soft"):
        picture(f"{folder}/a.png", (2, 2), "red")
    cli("approve", "--filter", "gl")
    picture("gl/a.png", (2, 2), "green")
    cli("approve", "--filter", "gl", "--variant", "mesa")
    Path("approved/soft").symlink_to("gl")
    Path("approved/gl/@llvmpipe").symlink_to("@mesa")
    before = snapshot("approved")
    for folder in ("gl", "soft"):
        picture(f"{folder}/a.png", (2, 2), "blue")
    assert "left alone" in cli("approve", "--filter", "soft", code=2)
    assert "left alone" in cli("approve", "--filter", "gl", "--variant", "llvmpipe", code=2)
    assert snapshot("approved") == before
    cli("approve")
    cli("check")


@pytest.mark.parametrize("flags", [["--from", ""], ["--from", "out", "--expect", ""]])
def test_an_unset_variable_approves_nothing(cli, flags):
    approved(cli)
    before = snapshot("approved")
    scene("#5A6470")
    cli("check", "--out", "out", code=1)
    assert "is empty" in cli("approve", *flags, code=2)
    assert snapshot("approved") == before


def test_pruning_leaves_what_could_not_be_a_golden(cli):
    approved(cli)
    notes = write("approved/pan/notes.png", "mine")
    logo = picture("approved/logo.png", (1, 1), "red")
    sketch = picture("approved/pan/notes/sketch.png", (1, 1), "red")
    said = cli("approve", "--prune", code=1)
    assert "can't be read" in said and "ever written there" in said
    assert all(Path(path).exists() for path in (notes, logo, sketch))


def test_a_screenshot_that_came_after_the_shards_is_not_merged(cli):
    write("suite.txtpb", 'cases { name: "c" capture: "shots" }')
    picture("shots/a.png", (2, 2), "red")
    cli("approve"), cli("check", "--shard", "1/1", "--out", "one"), cli("merge", "one")
    picture("shots/b.png", (2, 2), "red")
    assert "has changed since one" in cli("merge", "one", code=2)


@pytest.mark.parametrize("name", ["claims.txtpb", ".ci/suite.txtpb"])
def test_pruning_leaves_the_capture_of_a_suite_that_no_search_finds(cli, name):
    approved(cli)
    shot = picture("approved/old/a.png", (1, 1), "red")
    write(name, f'cases {{ name: "c" capture: "{"../" * name.count("/")}approved/old" }}')
    assert name in cli("approve", "--prune", code=1)
    assert Path(shot).exists()


def test_two_suites_of_one_stem_are_not_taken_for_a_suite_and_its_scene(cli):
    scene()
    for name in ("ui.txtpb", "ui.suite.txtpb"):
        cli("approve", write(name, case(name.replace(".", "-"))))
    before = snapshot("ui.approved")
    assert "rename one" in cli("check", code=2)
    cli("approve", "ui.suite.txtpb", "--prune", code=1)
    assert snapshot("ui.approved") == before


def test_another_suites_goldens_are_not_replaced_through_a_link_to_them_all(cli):
    for folder, color in (("pc", "red"), ("web", "blue")):
        picture(f"{folder}/shots/a.png", (2, 2), color)
        write(f"{folder}/suite.txtpb", 'cases { name: "c" capture: "shots" }')
    cli("approve", "pc")
    Path("web/approved").symlink_to("../pc/approved")
    assert "left alone" in cli("approve", "web", code=2)
    cli("check", "pc")


def test_a_variants_golden_stays_while_another_suite_reads_it(cli):
    write("suite.txtpb", 'cases { name: "c" capture: "shots" }')
    for color, flags in (("red", []), ("blue", ["--variant", "mesa"])):
        picture("shots/a.png", (2, 2), color)
        cli("approve", *flags)
    write("other.txtpb", 'cases { name: "c" capture: "approved/c/@mesa/a.png" }')
    picture("shots/a.png", (2, 2), "red")
    assert "left alone" in cli("approve", "--variant", "mesa", code=2)
    assert Path("approved/c/@mesa/a.png").exists()


def test_the_hint_prunes_only_where_that_would_work(cli):
    approved(cli, case(frames=3))
    write("suite.txtpb", case(frames=2))
    assert "--prune" in cli("check", code=1)
    for flags in (["--variant", "mesa"], ["--shard", "1/2"]):
        said = cli("check", *flags, code=1)
        assert "can't prune" in said and "frameproof approve" not in said


def test_pruning_does_not_follow_a_link_out_of_the_goldens(cli):
    approved(cli)
    picture("art/hero.png", (1, 1), "red")
    Path("approved/ref").symlink_to("../art")
    cli("approve", "--prune", code=2)
    assert Path("art/hero.png").exists()


def test_nothing_asked_for_is_passed_over_and_the_hint_approves_no_more(cli):
    approved(cli)
    assert "--filter tpyo" in cli("check", "--filter", "pan", "--filter", "tpyo", code=2)
    write("boss_suite.txtpb", case())
    cli("approve", "boss_suite.txtpb")
    assert totals(cli.json("check")) == {"passed": 6}
    scene("#5A6470")
    assert "run: frameproof approve suite.txtpb --filter=pan\n" in cli(
        "check", "suite.txtpb", "--filter", "pan", code=1
    )


def test_a_shard_from_before_a_scene_changed_is_not_merged(cli):
    approved(cli, case("a") + case("b"))
    cli("check", "--shard", "2/2", "--out", "2")
    scene("#5A6470")
    cli("check", "--shard", "1/2", "--out", "1", code=1)
    assert "different runs" in cli("merge", "1", "2", code=2)


def test_a_stray_report_does_not_make_a_users_images_ours(cli):
    approved(cli)
    write("report.json", cli("check", "--json"))
    hero = picture("images/hero.png", (1, 1), "red")
    assert "left alone" in cli("check", "--out", ".", code=2) and Path(hero).exists()


def test_a_json_key_in_two_spellings_is_refused(cli):
    claim = '{"pan_invariance": {"layers": ["water"]}, "must_fail": false,\n"mustFail": true}'
    write("suite.json", '{"cases": [{"name": "a", "claims": [' + claim + "]}]}")
    assert 'suite.json:2: "mustFail" is given twice' in cli("check", code=2)
    write("s.json", '{"world": {}, "variables": {"a_b": "1", "aB": "2"}}')
    cli("render", "s.json", "-o", "f.png")


def test_a_report_pages_command_takes_only_what_the_page_showed(cli):
    approved(cli)
    scene("#5A6470")
    cli("check", "--out", "report", code=1)
    shown = Path("report/report.html").read_text().split('data-changes="')[1][:16]
    assert "3 goldens to write" in cli(
        "approve", "--from", "report", "--expect", shown, "--dry-run"
    )
    scene("#000000")
    cli("check", "--out", "report", code=1)
    assert "other changes" in cli("approve", "--from", "report", "--expect", shown, code=2)


def test_a_golden_with_its_extension_in_capitals(either):
    approved(either, case(frames=1))
    Path(FIRST).rename(FIRST.replace("png", "PNG"))
    either("check")
    scene("#5A6470")
    assert either.json("approve")["written"] == [FIRST.replace("png", "PNG")]
    either("check")


@pytest.mark.parametrize(
    "line, hint",
    [
        ('sheets { name: "s" file: "tiles.png" }', '"Tiles.PNG" differs only in case'),
        (r'sheets { name: "s" file: "art\tiles.png" }', "write / in paths"),
        (r'sheets { name: "s" file: "art\sky.png" }', "Write / in paths"),
        ("sheets { name: “s” }", "straight quotes"),
        ('sheets { path: "tiles.png" }', "Its fields are name, file, "),
    ],
)
def test_a_slip_in_a_scene_is_named(either, line, hint):
    picture("Tiles.PNG", (1, 1), "red")
    assert hint in either("render", write("s.txtpb", line + " world {}"), "-o", "f.png", code=2)


def test_a_jasc_palette(cli):
    scene()
    for color, code in [
        ("61 119 153", 0),
        ("0 0 0", 1),
        ("61 119 153 255", 0),
        ("61 119 153 0", 1),
    ]:
        write("p.pal", f"JASC-PAL\r\n0100\r\n2\r\n109 190 199\r\n{color}\r\n")
        cli.claim('scene: "scene.txtpb" claims { palette { file: "p.pal" } }', code)


def test_a_tolerance_that_passes_anything_is_to_be_mended_not_approved(either):
    blind = case(more="tolerance { ignore { width: 32 height: 16 } }")
    approved(either, blind)
    printed = either("check", code=1)
    assert "Narrow the suite's `tolerance`" in printed and "frameproof approve" not in printed
    write("suite.txtpb", blind + case("new"))
    printed = either("check", code=1)
    assert "Narrow the suite's `tolerance`" in printed and "frameproof approve" in printed


@pytest.mark.parametrize("namer", ["claims.txtpb", ".ci/suite.txtpb", "poster.pbtxt"])
def test_pruning_leaves_a_picture_that_any_file_names(cli, namer):
    approved(cli)
    picture("approved/pan/sheet.png", (1, 1), "red")
    up = "../" * namer.count("/")
    write(namer, f'sheets {{ file: "{up}approved/pan/sheet.png" }} oops')
    assert namer in cli("approve", "--prune", code=1)
    assert Path("approved/pan/sheet.png").exists()


@pytest.mark.parametrize(
    "namer, text",
    [
        ("s.txtpb", """file: "approved/pan/Bob's & \\303\\274.png" """),
        ("s.json", json.dumps("approved/pan/Bob's & ü.png").replace("/", "\\/")),
        ("s.tx", "source='approved/pan/Bob&apos;s &amp; ü.png'"),
        ("s.xml", "<image>approved/pan/Bob's &amp; ü.png</image>"),
        ("s.fnt", "BMF\3\3\0\0\0approved/pan/Bob's & ü.png\0\4"),
        ("s.atlas", "\napproved/pan/Bob's & ü.png\r\nsize: 1, 1"),
    ],
)
def test_pruning_sees_a_name_however_it_is_spelled(cli, namer, text):
    approved(cli)
    picture("approved/pan/Bob's & ü.png", (1, 1), "red")
    write(namer, text)
    assert namer in cli("approve", "--prune", code=1)


@pytest.mark.parametrize("name", ["level.json", "level.tmj", "tiles.tsx"])
def test_a_picture_that_a_map_names_is_not_pruned(cli, name):
    approved(cli, case())
    picture("approved/pan/backdrop.png", (1, 1), "red")
    write(name, 'image = "approved/pan/backdrop.png"')
    assert name in cli("approve", "--prune", code=1)
    assert Path("approved/pan/backdrop.png").exists()
