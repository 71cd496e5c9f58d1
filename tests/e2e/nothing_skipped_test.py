"""No suite, picture, changed input or warning is passed over."""

import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from rpc import post
from support import approved, case, picture, scene, write


@pytest.mark.parametrize("name", ["suite.txtpb", "boss.suite.txtpb"])
@pytest.mark.parametrize("new_name", ["level.txtpb", "suite.textproto", None])
def test_goldens_without_their_suite_fail_the_run(cli, name, new_name):
    approved(cli)
    suite = write(f"level/{name}", 'cases { name: "a" }')
    if new_name is None:
        write("level/boss.txtpb", "world {}")
    cli("approve")
    suite.rename(f"level/{new_name}") if new_name else suite.unlink()
    folder = "level/" + name.replace("suite.txtpb", "approved")
    assert folder in cli("check", "--out", "out", code=2)
    assert folder in Path("out/junit.xml").read_text()
    assert folder in cli("check", "level", code=2)
    assert "nothing was pruned" in cli("approve", "--prune", code=2)


def test_a_linked_suite_fails_the_run_until_it_is_named(cli):
    cli("init", "game/title"), cli("init", "shared/level")
    os.symlink("../shared", "game/more")
    assert "game/more: links" in cli("check", "game", code=2)
    assert cli.json("check", "game", "game/more")["totals"]["passed"] == 4
    assert cli.json("check")["totals"]["passed"] == 4


def test_other_folders_and_links_are_no_suites(cli):
    approved(cli)
    write("invoices/approved/2026/may.pdf", ""), picture("art/approved/hero.png", (1, 1), "red")
    write(".cache/suite.txtpb", "")
    for link, target in [
        ("bazel-bin", ".cache"),
        ("loop", "."),
        ("pictures", "art"),
        ("x", "gone"),
    ]:
        os.symlink(target, link)
    cli("check")


def test_a_case_with_a_tolerance_ignores_only_its_own_regions(cli):
    cases = [
        case("inherits", 1),
        case("exact", 1, "tolerance {}"),
        case("own", 1, "tolerance { ignore { width: 1 height: 1 } }"),
    ]
    approved(cli, "tolerance { ignore { x: 8 width: 16 height: 16 } }" + "".join(cases))
    scene("#5A6470")
    verdicts = {
        each["name"]: each["frames"][0]["comparison"]["verdict"]
        for each in cli.json("check", code=1)["cases"]
    }
    assert verdicts == {"inherits": "PASSED", "exact": "CHANGED", "own": "CHANGED"}


def game_with_every_kind_of_input(cli):
    picture("game/tiles.png", (2, 2), "red"), picture("game/capture/0.png", (2, 2), "red")
    write(
        "game/tiles.tsx",
        '<tileset tilewidth="2" tileheight="2" tilecount="1" columns="1"><image source="tiles.png"/></tileset>\n',
    )
    write(
        "game/level.tmx",
        """<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" source="tiles.tsx"/>
        <layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>""",
    )
    write("game/colors.pal", "JASC-PAL\n0100\n1\n255 0 0\n")
    write("game/capture/all.txtpb", 'frames { file: "0.png" }')
    write(
        "game/suite.txtpb",
        """cases { name: "map" scene: "level.tmx" claims { palette { file: "colors.pal" } } }
        cases { name: "other" } cases { name: "game" capture: "capture/all.txtpb" }""",
    )
    cli("approve")


def run_shard(cli, shard):
    cli("check", "game", "--shard", f"{shard}/2", "--out", f"shards/{shard}")


@pytest.mark.parametrize(
    "file",
    [
        "tiles.png",
        "tiles.tsx",
        "colors.pal",
        "capture/0.png",
        "capture/all.txtpb",
        "approved/map/tick0_x0_y0.png",
        "approved/map/extra.png",
    ],
)
def test_a_shard_from_before_any_input_changed_is_not_merged(cli, monkeypatch, file):
    game_with_every_kind_of_input(cli)
    run_shard(cli, 1), run_shard(cli, 2)
    cli("merge", "shards/1", "shards/2")
    path = Path("game", file)
    picture(path, (2, 2), "blue") if file.endswith("png") else write(path, path.read_text() + "\n")
    named = "game/approved/" if "extra" in file else str(path)
    assert named in cli("merge", "shards/1", "shards/2", code=2)
    run_shard(cli, 2)
    monkeypatch.chdir("shards")
    assert named + " changed between them" in cli("merge", 1, 2, code=2)


def test_shards_merge_in_a_checkout_with_other_line_ends_and_no_captures(cli):
    game_with_every_kind_of_input(cli)
    run_shard(cli, 1), run_shard(cli, 2)
    shutil.rmtree("game/capture")
    write("game/suite.txtpb", Path("game/suite.txtpb").read_text().replace("\n", "\r\n"))
    cli("merge", "shards/1", "shards/2")
    os.remove("game/tiles.png")
    assert "game/tiles.png is gone" in cli("merge", "shards/1", "shards/2", code=2)


@pytest.mark.parametrize(
    "name, kind, code",
    [
        ("b.bmp", "BMP", 1),
        ("b.PBM", "PPM", 1),
        ("b.tif", "TIFF", 2),
        ("shot", "GIF", 2),
        ("shot.001", "PNG", 1),
        (".hidden/.b.png", "PNG", 1),
    ],
)
def test_no_picture_in_a_compared_folder_is_skipped(either, name, kind, code):
    for folder, ink in [("old", 0), ("new", 1)]:
        picture(f"{folder}/a.png", (4, 4), "red"), write(f"{folder}/BMX.txt", "BM" + folder * 9)
        Image.new("1", (4, 4), ink).save(write(f"{folder}/{name}", ""), kind)
    frames = either.json("diff", "old", "new", code=code)["cases"][0]["frames"]
    assert {frame["name"]: frame["comparison"]["verdict"] for frame in frames} == {
        "a.png": "PASSED",
        name: "CHANGED" if code == 1 else "UNREADABLE",
    }


def test_warnings_are_shown_everywhere(keeper, cli):
    write("scene.txtpb", 'layers { name: "l" ops { text { text: "{word}" } } }')
    views = "".join(
        f'views {{ name: "{i}" variables {{ key: "word" value: "{chr(0x4E00 + i)}" }} }}'
        for i in range(30)
    )
    write("suite.txtpb", f'cases {{ name: "words" scene: "scene.txtpb" frames {{ {views} }} }}')
    shown = [keeper.cli("check", "--out", "out", "--publish", code=1)]
    shown.append(ElementTree.parse("out/junit.xml").find(".//system-out").text)
    shown.append(Path("out/summary.md").read_text().replace("\\", ""))
    decision = {"run": 1, "decisions": [{"frame": 1, "decision": "ACCEPTED"}]}
    post(keeper.url, "ReviewFrames", decision)
    for source in [["--run", 1], ["--from", "out"], []]:
        shown.append(keeper.cli("approve", *source))
        shown.append(" ".join(keeper.cli.json("approve", *source)["warnings"]))
    shown.append(cli("approve"))
    for text in shown:
        assert "no font has" in text and "U+4E00" in text and "U+4E1D" in text


def test_junit_tests_have_distinct_names_and_times(cli):
    claim = 'claims { palette { colors: ["#6DBEC7", "#3D7799"] } }'
    approved(cli, case(more=claim * 3))
    cli("check", "--out", "out")
    [suite] = ElementTree.parse("out/junit.xml").getroot()
    assert len({test.get("name") for test in suite}) == len(suite) == 6
    times = [float(test.get("time")) for test in suite]
    assert min(times) > 0 and sum(times) == pytest.approx(float(suite.get("time")), abs=1e-5)
