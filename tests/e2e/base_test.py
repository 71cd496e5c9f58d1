"""`check --base`: the goldens that a branch changed."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image
from repository import branch_off, commit, git, start
from support import approved, case, picture, scene, write

FIRST, SECOND, THIRD = (f"tick0_x{x}_y0" for x in range(3))
RED, BLUE, GREEN = "#FF0000", "#0000FF", "#00FF00"


def listed(report):
    return sorted(
        (test["suite"], test.get("name", ""), change["name"], change["comparison"]["verdict"])
        for test in report["cases"]
        for change in test.get("baseChanges", [])
    )


def changes(cli, *flags, base="main", code=0):
    return listed(cli.json("check", "--base", base, *flags, code=code))


def recoloured(name="pan", suite="suite.txtpb"):
    return [(suite, name, frame, "CHANGED") for frame in (FIRST, SECOND, THIRD)]


def recolour(cli):
    scene("#5A6470")
    cli("approve")
    commit()


def test_changed_added_and_removed_goldens_are_shown_everywhere_and_fail_nothing(cli):
    branch_off(cli, case() + case("short", 2) + case("gone", 1))
    assert "none changed" in cli("check", "--base", "main")
    scene("#5A6470")
    write("suite.txtpb", case() + case("short", 1) + case("a/b", 1))
    cli("approve", "--prune")
    commit()
    printed = cli("check", "--base", "main", "--out", "out")
    assert "1 added, 4 changed, 2 removed" in printed and f"golden {SECOND} removed" in printed
    assert "PASSED. frames: 5 passed" in printed and "approve" not in printed
    report = json.loads(Path("out/report.json").read_text())
    assert report["mergeBase"] == git("rev-parse", "main")
    assert listed(report) == [
        ("suite.txtpb", "a/b", FIRST, "NEW"),
        ("suite.txtpb", "gone", FIRST, "OBSOLETE"),
        *recoloured(),
        ("suite.txtpb", "short", FIRST, "CHANGED"),
        ("suite.txtpb", "short", SECOND, "OBSOLETE"),
    ]
    change = report["cases"][2]["baseChanges"][0]
    rock = [
        Image.open(Path("out", change[image])).convert("RGB").getpixel((12, 4))
        for image in ("goldenImage", "actualImage", "diffImage")
    ]
    assert rock == [(0x3D, 0x77, 0x99), (0x5A, 0x64, 0x70), (0xE6, 0, 0x28)]
    assert Path("out/summary.md").read_text().count("| removed |") == 2
    assert "png-" + change["comparison"]["beforeDigest"] in Path("out/report.html").read_text()
    assert "0 goldens written, 0 removed" in cli("approve", "--from", "out", "--prune")
    scene("#000000")
    assert changes(cli, code=1) == listed(report)


def test_a_picture_that_was_edited_is_not_replaced(cli):
    branch_off(cli)
    recolour(cli)
    report = cli.json("check", "--base", "main", "--out", "out")
    os.remove("out/images/.frameproof")
    edited = picture(Path("out", report["cases"][0]["baseChanges"][0]["actualImage"]), (1, 1), RED)
    assert edited.name in cli("check", "--base", "main", "--out", "out", code=2)
    assert Image.open(edited).size == (1, 1)


def test_equal_pixels_in_other_bytes_are_no_change(cli):
    branch_off(cli)
    golden = Path(f"approved/pan/{FIRST}.png")
    Image.open(golden).convert("RGBA").save(golden)
    assert git("status", "--porcelain") and changes(cli) == []


def test_deleted_and_renamed_suites(cli):
    start()
    scene()
    for name in ("kept", "old", "gone"):
        write(f"{name}.suite.txtpb", case(frames=1))
    write("gone.json", "{}")
    picture("other/approved/tool/x.png", (1, 1), RED)
    cli("approve", "kept.suite.txtpb", "old.suite.txtpb", "gone.suite.txtpb")
    commit()
    git("switch", "-c", "art")
    git("rm", "-r", "gone.suite.txtpb", "gone.approved", "other")
    git("mv", "old.suite.txtpb", "new.suite.txtpb")
    git("mv", "old.approved", "new.approved")
    assert changes(cli, "--out", "out") == [
        ("gone.suite.txtpb", "pan", FIRST, "OBSOLETE"),
        ("new.suite.txtpb", "pan", FIRST, "NEW"),
        ("old.suite.txtpb", "pan", FIRST, "OBSOLETE"),
    ]
    assert "0 removed" in cli("approve", "--from", "out", "--prune")
    assert changes(cli, "kept.suite.txtpb") == []


def test_a_variants_golden_is_compared_with_what_it_replaces(cli):
    branch_off(cli)
    picture(f"approved/pan/@old/{FIRST}.png", (32, 16), RED)
    picture(f"approved/pan/@old/{SECOND}.png", (32, 16), RED)
    picture("approved/pan/@old/lost.png", (32, 16), RED)
    commit()
    shutil.rmtree("approved/pan/@old")
    picture(f"approved/pan/@old/{SECOND}.png", (32, 16), RED)
    picture(f"approved/pan/@new/{THIRD}.png", (32, 16), BLUE)
    shutil.copy(f"approved/pan/{FIRST}.png", "approved/pan/@new")
    assert changes(cli, "--filter=pan", "--frame=0", base="HEAD") == [
        ("suite.txtpb", "pan", "@old/lost", "OBSOLETE"),
        ("suite.txtpb", "pan", FIRST, "CHANGED"),
        ("suite.txtpb", "pan", FIRST, "NEW"),
        ("suite.txtpb", "pan", THIRD, "CHANGED"),
    ]


def test_what_the_base_changed_since_is_not_the_branchs_even_in_a_temporary_merge(cli):
    branch_off(cli, case() + case("other"))
    write("suite.txtpb", case(frames=4) + case("other"))
    cli("approve")
    commit()
    git("switch", "main")
    picture("approved/other/extra.png", (1, 1), RED)
    commit()
    git("switch", "art")
    mine = [("suite.txtpb", "pan", "tick0_x3_y0", "NEW")]
    assert changes(cli) == mine
    git("switch", "--detach", "main")
    git("merge", "--no-ff", "art")
    assert changes(cli, code=1) == mine


def test_shards_share_the_changes_and_a_filter_narrows_them(cli):
    branch_off(cli, case("a") + case("b") + case("gone", 1))
    write("suite.txtpb", case("a") + case("b"))
    shutil.rmtree("approved/gone")
    recolour(cli)
    for shard in (1, 2, 3):
        changes(cli, "--shard", f"{shard}/3", "--out", shard)
    merged = cli.json("merge", 1, 2, 3, "--out", "all")
    assert listed(merged) == changes(cli) and len(listed(merged)) == 7
    assert merged["mergeBase"] and len(list(Path("all/images").rglob("*.png"))) == 6 * 3 + 1
    assert changes(cli, "--filter", "b") == recoloured("b")
    cli("check", "--shard", "2/3", "--out", 2)
    assert "the same --base" in cli("merge", 1, 2, 3, code=2)


def test_a_bad_ref_is_named_and_never_run(cli):
    approved(cli)
    assert "not a git checkout" in cli("check", "--base", "main", code=2)
    start()
    commit()
    for ref in ("nope", "--output=made", "$(touch made)"):
        assert f'knows no commit "{ref}"' in cli("check", f"--base={ref}", code=2)
    assert not Path("made").exists()


def test_a_shallow_clone_is_told_what_to_fetch(cli, monkeypatch):
    branch_off(cli)
    recolour(cli)
    git("clone", "--depth=1", Path.cwd().as_uri(), "clone")
    monkeypatch.chdir("clone")
    advice = cli("check", "--base", "origin/main", code=2).split("`")[1]
    git("fetch", "--depth=1", "origin", "main:refs/remotes/origin/main")
    assert advice in cli("check", "--base", "origin/main", code=2)
    git(*advice.replace("'", "").split()[1:])
    assert changes(cli, base="origin/main") == recoloured()


def test_git_lfs_pointers_are_followed(cli):
    start()
    approved(cli)
    files = {path: path.read_bytes() for path in Path("approved/pan").iterdir()}
    hashes = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
    for path, data in files.items():
        version = "version https://git-lfs.github.com/spec/v1"
        write(path, f"{version}\noid sha256:{hashes[path]}\nsize {len(data)}\n")
    commit()
    for path, data in files.items():
        write(path, data)
    assert changes(cli) == []
    scene("#5A6470")
    cli("approve")
    printed = cli("check", "--base", "main", code=2)
    assert f"git lfs fetch origin {git('rev-parse', 'main')}" in printed
    for path, name in hashes.items():
        write(f".git/lfs/objects/{name[:2]}/{name[2:4]}/{name}", files[path])
    assert changes(cli) == recoloured()


def test_a_golden_that_was_damaged_at_the_base_is_new(cli):
    branch_off(cli)
    write(f"approved/pan/{FIRST}.png", "damaged")
    commit()
    git("restore", "--source=main", "approved")
    assert changes(cli, base="HEAD") == [("suite.txtpb", "pan", FIRST, "NEW")]
    assert "unreadable at the merge base" in cli("check", "--base", "HEAD")


@pytest.mark.parametrize("through", ["link", "submodule"])
def test_goldens_that_are_kept_elsewhere(cli, through):
    start()
    approved(cli)
    if through == "link":
        os.rename("approved", "store")
        os.symlink("store", "approved")
    else:
        git("-C", "approved", "init")
        commit("approved")
    commit()
    assert changes(cli) == []
    scene("#5A6470")
    write("suite.txtpb", case(frames=2))
    cli("approve", "--prune")
    assert changes(cli) == [*recoloured()[:2], ("suite.txtpb", "pan", THIRD, "OBSOLETE")]


def test_many_goldens_take_few_processes(cli, monkeypatch):
    branch_off(cli)
    for name in range(300):
        picture(f"approved/pan/{name}.png", (2, 2), (name % 256, name // 256, 0))
    commit()
    for name in range(200):
        picture(f"approved/pan/{name}.png", (2, 2), GREEN if name else BLUE)
    monkeypatch.setenv("GIT_TRACE", str(Path("trace").absolute()))
    assert len(changes(cli, base="HEAD", code=1)) == 200
    assert 0 < Path("trace").read_text().count("built-in: git") < 10
