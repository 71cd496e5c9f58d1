"""Goldens for one platform, beside the shared ones."""

import os
import shutil
from pathlib import Path

import pytest
from repository import commit, start
from rpc import accept_all
from support import approved, case, picture, scene, snapshot, write

MAC = ("--variant", "mac")


def draw(**colors):
    for name, color in colors.items():
        picture(f"shots/{name}.png", (4, 4), color)


def goldens():
    return sorted(str(path.relative_to("approved/c")) for path in snapshot("approved"))


@pytest.fixture
def shared(cli):
    """The shared goldens, of which "b" is about to differ."""
    write("suite.txtpb", 'cases { name: "c" capture: "shots" }')
    draw(a="red", b="red")
    cli("approve")
    draw(b="blue")
    return snapshot("approved")


def test_a_variant_keeps_only_what_differs(either, shared):
    assert "approve --variant=mac" in either("check", *MAC, code=1)
    draw(new="red")
    either("approve", *MAC)
    assert goldens() == ["@mac/b.png", "@mac/new.png", "a.png", "b.png"]
    assert "3 passed" in either("check", *MAC)
    assert "@mac has its own golden for 1 changed frame" in either("check", code=1)
    draw(b="red")
    assert "1 changed" in either("check", *MAC, code=1)
    assert "removed approved/c/@mac/b.png" in either("approve", *MAC)
    either("check", *MAC)
    assert shared.items() <= snapshot("approved").items()


def test_other_runs_leave_a_variant_alone(cli, shared):
    draw(extra="red")
    cli("approve", *MAC)
    before = snapshot("approved")
    draw(b="red")
    os.remove("shots/extra.png")
    for flags in [(), ("--variant", "linux")]:
        assert "no frame here, such as @mac/extra.png" in cli("check", *flags)
        cli("approve", "--prune", *flags)
    assert snapshot("approved") == before
    draw(b="blue")
    assert "obsolete @mac/extra" in cli("check", *MAC, code=1)
    cli("approve", "--prune", *MAC)
    assert goldens() == ["@mac/b.png", "a.png", "b.png"]


def test_a_golden_that_repeats_the_shared_one_is_obsolete(cli, shared):
    cli("approve", *MAC)
    cli("approve", "--prune")
    assert "@mac/b.png" in goldens()
    assert "obsolete @mac/b" in cli("check", *MAC, "--out", "report", code=1)
    picture("approved/c/b.png", (4, 4), "green")
    assert "so it stays" in cli("approve", "--from", "report", "--prune", code=1)
    cli("approve")
    cli("approve", "--prune", *MAC)
    assert goldens() == ["a.png", "b.png"]


def test_a_frame_that_left_the_suite(cli):
    approved(cli)
    scene("#FF0000")
    cli("approve", *MAC)
    write("suite.txtpb", case(frames=2))
    assert "it is shared" in cli("approve", "--prune", *MAC, "--dry-run", code=1)
    scene()
    assert "2 passed, 2 obsolete" in cli("check", code=1)
    assert "2 removed" in cli("approve", "--prune")
    assert len(snapshot("approved/pan/@mac")) == 2


def test_goldens_of_a_variant_need_a_suite(cli):
    approved(cli)
    picture("old.approved/c/@mac/a.png", (4, 4), "red")
    assert "have no suite" in cli("check", code=2)


def test_reports_and_shards_keep_their_variant(cli, shared):
    for i in (1, 2):
        cli("check", *MAC, "--shard", f"{i}/2", "--out", f"s{i}", code=2 - i)
    cli("check", "--shard", "2/2", "--out", "plain")
    assert "different variants" in cli("merge", "s1", "plain", code=2)
    cli("merge", "s1", "s2", "--out", "all", code=1)
    assert 'was of "mac"' in cli("approve", "--from", "all", "--variant", "linux", code=2)
    shutil.copytree("approved", "kept")
    picture("approved/c/b.png", (4, 4), "green")
    assert "changed since" in cli("approve", "--from", "all", code=1)
    shutil.copy("kept/c/b.png", "approved/c")
    cli("approve", "--from", "all")
    assert goldens() == ["@mac/b.png", "a.png", "b.png"]
    assert "changed since" in cli("merge", "s1", "s2", code=2)


def test_a_stored_run_keeps_its_variant(keeper, shared):
    keeper.cli("check", *MAC, "--publish", code=1)
    accept_all(keeper, 1)
    keeper.cli("approve", "--run", 1)
    assert goldens() == ["@mac/b.png", "a.png", "b.png"]
    # The daemon gets the picture of a frame that passed from its golden.
    draw(b="green")
    keeper.cli("approve", *MAC)
    keeper.cli("check", *MAC, "--publish")
    keeper.cli("fetch", "--run", 2, "c/b", "-o", "b.png")
    keeper.cli("diff", "b.png", "shots/b.png")


def test_names(cli, shared):
    assert "give one name" in cli("approve", "--variant", "", code=2)
    cli("approve", "--variant", "../RTX 4090")
    assert Path("approved/c/@%2E.%2FRTX 4090/b.png").exists()
    assert shared.items() <= snapshot("approved").items()


def test_one_review_opens_the_gate(keeper, shared):
    write(".gitignore", "data\nshots\n")
    start()
    base = commit()
    keeper.cli("check", *MAC, "--base", base, "--publish", code=1)
    accept_all(keeper, 1)
    keeper.cli("approve", "--run", 1)
    commit()
    assert "frameproof gate" in keeper.cli("check", *MAC, "--base", base, "--publish")
    keeper.cli("gate", "--run", 2)


def test_keeping_a_variant_on_the_old_pixels_is_a_change(cli, shared):
    start()
    base = commit()
    cli("approve")
    draw(b="red")
    cli("approve", *MAC)
    changes = cli.json("check", *MAC, "--base", base)["cases"][0]["baseChanges"]
    assert sorted((change["golden"], change["comparison"]["verdict"]) for change in changes) == [
        ("approved/c/@mac/b.png", "NEW"),
        ("approved/c/b.png", "CHANGED"),
    ]


def test_another_projects_run_is_not_approved(keeper, shared):
    write(".gitignore", "data\nshots\n")
    start()
    commit()
    keeper.cli("check", "--publish", "--project", "other", "--commit", "1" * 40, code=1)
    accept_all(keeper, 1)
    assert "lacks its commit" in keeper.cli("approve", "--run", 1, code=2)
    assert snapshot("approved") == shared
