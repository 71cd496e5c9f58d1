"""A pull request's way through review: what a published run is named, the gate, and rebasing."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from repository import branch_off, commit, git, start
from rpc import post
from support import CLI, ROOT, approved, case, scene, snapshot, write

HEAD, MERGE = "a" * 40, "b" * 40


@pytest.fixture(autouse=True)
def checkout(keeper, monkeypatch):
    """Beside the daemon's folder."""
    os.mkdir("game")
    monkeypatch.chdir("game")


def decide(keeper, run, decision, *frames):
    decisions = [{"frame": frame, "decision": decision} for frame in frames]
    post(keeper.url, "ReviewFrames", {"run": run, "decisions": decisions})


def check(keeper, code=0):
    return keeper.cli("check", "--base", "main", "--publish", code=code)


def follow(advice):
    """Runs the last command that was advised."""
    words = re.findall(r"run: frameproof (.*)", advice)[-1].split()
    return subprocess.run([CLI, *words], capture_output=True, text=True, timeout=60)


def published(keeper, *flags):
    keeper.cli("check", "--publish", *flags)
    return keeper.cli.json("runs")["runs"][0]


def test_the_four_steps_need_one_review(keeper, cli):
    branch_off(cli, case("a:b") + case("gone", 1))
    scene("#5A6470")
    write("suite.txtpb", case("a:b", 4))
    commit()
    printed = check(keeper, code=1)
    assert printed.index("#/runs/1") < printed.index(f"--server {keeper.address} --run 1 --prune")
    assert "CLOSED. Run 1 failed (frames: 3 changed" in keeper.cli("gate", "--run", 1, code=1)
    decide(keeper, 1, "ACCEPTED", 1, 2, 3, 4, 5)
    # The acceptances carry to a second push, and are written from there.
    assert "4 goldens written, 1 removed" in follow(check(keeper, code=1)).stdout
    commit()
    opened = follow(check(keeper))
    assert opened.returncode == 0 and "5 base changes accepted" in opened.stdout
    before = snapshot("approved")
    assert "0 goldens written" in keeper.cli("approve", "--run", 3, "--prune")
    assert snapshot("approved") == before


def test_goldens_that_were_committed_first_wait_for_a_review(keeper, cli):
    branch_off(cli)
    scene("#5A6470")
    cli("approve")
    commit()
    check(keeper)
    decide(keeper, 1, "ACCEPTED", 4)
    printed = keeper.cli("gate", "--run", 1, code=1)
    assert "to review: approved/pan/tick0_x1_y0.png" in printed and "x0_y0" not in printed
    assert "#/runs/1" in printed and "PENDING. Run 1 passed; 2 base changes to review" in printed
    assert "review: 1 accepted, 2 to do; gate pending  [game]" in keeper.cli("runs")
    decide(keeper, 1, "REJECTED", 5)
    assert "rejected: approved/pan/tick0_x1_y0.png" in keeper.cli("gate", "--run", 1, code=1)
    assert keeper.cli.json("gate", "--run", 1, code=1)["gate"] == "CLOSED"
    decide(keeper, 1, "ACCEPTED", 5, 6)
    assert keeper.cli.json("gate", "--run", 1)["gate"] == "OPEN"
    git("restore", "--source=main", "approved")
    assert "0 goldens written" in keeper.cli("approve", "--run", 1)

    git("restore", "approved")
    published(keeper)
    assert "--base" in keeper.cli("gate", "--run", 2, code=1)
    published(keeper, "--base", "main", "--filter", "pan")
    assert "whole run" in keeper.cli("gate", "--run", 3, code=1)
    keeper.cli("gate", "--run", 9, code=2)


def test_a_run_is_the_same_from_any_folder(keeper, cli, monkeypatch):
    top = Path.cwd()
    start()
    approved(cli)
    os.makedirs("frames/hud")
    os.mkdir("src")
    monkeypatch.chdir("frames/hud")
    approved(cli)
    scene("#5A6470")
    places = {"frames/hud": ".", "src": "../frames", ".": "frames", "..": "game/frames"}
    for run, (folder, path) in enumerate(places.items(), 1):
        monkeypatch.chdir(top / folder)
        keeper.cli("check", path, "--publish", code=1)
        stored = post(keeper.url, "GetRun", {"run": run})
        (test,) = stored["report"]["cases"]
        assert (stored["run"]["project"], test["suite"]) == ("game", "frames/hud/suite.txtpb")
        assert test["frames"][0]["golden"] == "frames/hud/approved/pan/tick0_x0_y0.png"
    decide(keeper, 1, "ACCEPTED", 1, 2, 3)
    monkeypatch.chdir(top / "src")
    assert "wrote ../frames/hud/approved/pan/" in keeper.cli("approve", "--run", 1)
    cli("check", top)


def test_a_run_without_a_project_finds_its_suite(keeper, cli, monkeypatch):
    """As with the runs of earlier versions, its paths are from wherever `check` ran."""
    top = Path.cwd()
    approved(cli, case("other"))
    os.mkdir("hud")
    monkeypatch.chdir("hud")
    approved(cli)
    scene("#5A6470")
    keeper.cli("check", "--publish", code=1)
    decide(keeper, 1, "ACCEPTED", 1, 2, 3)
    monkeypatch.chdir(top)
    start()
    write("copy/suite.txtpb", case())
    assert "several suites" in keeper.cli("approve", "--run", 1, code=2)
    os.remove("copy/suite.txtpb")
    assert "wrote hud/approved/pan/" in keeper.cli("approve", "--run", 1)
    cli("check")


def test_the_remote_names_the_project(keeper, cli):
    branch_off(cli)
    git("remote", "add", "upstream", "https://example.com/first/game")
    assert published(keeper)["project"] == "example.com/first/game"
    git("remote", "add", "origin", "unset")
    for url in (
        "https://Example.com/studio/game.git",
        "https://ci:p@ss/word@example.com:8443/studio/game/?token=secret",
        "ssh://git@example.com:2222/studio/game.git",
        "git@example.com:studio/game.git",
        "example.com:/studio/game",
    ):
        git("remote", "set-url", "origin", url)
        assert published(keeper)["project"] == "example.com/studio/game", url
    assert published(keeper, "--project", "other")["project"] == "other"
    assert [run["id"] for run in keeper.cli.json("runs", "--project", "other")["runs"]] == [7]


def test_what_each_ci_system_says(keeper, cli, monkeypatch):
    branch_off(cli)
    head = commit()

    def named(variables, *flags):
        with monkeypatch.context() as job:
            for variable in variables.split():
                job.setenv(*variable.split("="))
            run = published(keeper, *flags)
        return tuple(run[part] for part in ("branch", "commit", "baseBranch", "pullRequest"))

    assert named("", "--base", "main") == ("art", head, "main", 0)
    request = {"number": 7, "head": {"sha": HEAD, "ref": "fix"}, "base": {"ref": "next"}}
    event = write("../event.json", json.dumps({"pull_request": request, "before": None}))
    actions = f"GITHUB_EVENT_PATH={event} GITHUB_REF_NAME=7/merge GITHUB_BASE_REF=next"
    for variables in (
        f"{actions} GITHUB_SHA={MERGE} GITHUB_EVENT_NAME=pull_request",
        f"CI_COMMIT_SHA={MERGE} CI_MERGE_REQUEST_SOURCE_BRANCH_SHA={HEAD} CI_MERGE_REQUEST_IID=7"
        " CI_MERGE_REQUEST_SOURCE_BRANCH_NAME=fix CI_MERGE_REQUEST_TARGET_BRANCH_NAME=next",
        f"BRANCH_NAME=PR-7 CHANGE_BRANCH=fix CHANGE_ID=7 CHANGE_TARGET=next GIT_COMMIT={HEAD}",
    ):
        assert named(variables) == ("fix", HEAD, "next", 7), variables
    flags = ("--branch=b", "--commit=c", "--base-branch=d", "--pull-request=9")
    assert named(actions, *flags) == ("b", "c", "d", 9)
    # It tested the base branch, so it must not vouch for the request.
    target = f"{actions} GITHUB_SHA={head} GITHUB_EVENT_NAME=pull_request_target"
    assert named(target) == ("next", head, "", 0)
    write(event, "{}")
    for variables in (
        f"GITHUB_EVENT_PATH={event} GITHUB_REF_NAME=a/b GITHUB_SHA={HEAD}",
        f"CI_COMMIT_REF_NAME=a/b CI_COMMIT_SHA={HEAD}",
        f"GIT_BRANCH=origin/a/b GIT_COMMIT={HEAD}",
    ):
        assert named(variables) == ("a/b", HEAD, "", 0), variables

    git("switch", "main")
    write("more", "")
    commit()
    git("switch", "--detach", "art")
    monkeypatch.setenv("GIT_COMMITTER_EMAIL", "nobody@nowhere")
    git("merge", "main")
    assert named(f"CHANGE_ID=7 GIT_COMMIT={git('rev-parse', 'HEAD')}")[1] == head


def run_from_manual(page, start_of_script, **variables):
    text = (ROOT / "docs" / page).read_text()
    lines = rf"^( *){re.escape(start_of_script)}.*\n(\1(?!```).+\n)*"
    script = re.search(lines, text, re.M)[0]
    env = os.environ | {"PATH": f"{CLI.parent}:{os.environ['PATH']}"} | variables
    return subprocess.run(["sh", "-ec", script], env=env, capture_output=True, text=True)


def test_the_manuals_workflow_works_with_and_without_secrets(keeper, cli):
    start()
    cli("init", "frames")
    cli("approve")
    git("update-ref", "refs/remotes/origin/main", commit())
    write("frames/scene.txtpb", Path("frames/scene.txtpb").read_text().replace("6DBEC7", "88CCEE"))
    for token, runs in (("", 0), ("a-token-of-16-characters", 1)):
        variables = {"FRAMEPROOF_TOKEN": token, "BASE": "main", "SERVER": keeper.address}
        done = run_from_manual("ci.md", "frameproof check frames --base", **variables)
        assert done.returncode == 1, done.stderr
        assert "Frameproof failed" in Path("report/summary.md").read_text()
        assert len(keeper.cli.json("runs").get("runs", [])) == runs


def test_the_manuals_recipe_for_goldens_that_conflict(cli, monkeypatch):
    start()
    os.mkdir("frames")
    monkeypatch.chdir("frames")
    approved(cli, case() + case("other"))
    # The two colours are then far enough apart for git to merge.
    write("scene.txtpb", scene().read_text().replace("\n", "\n" * 4))
    commit()
    git("switch", "-c", "art")

    def change(old, new, file="scene.txtpb"):
        write(file, Path(file).read_text().replace(old, new))
        cli("approve", "--prune")
        return commit()

    change("#3D7799", "#5A6470")
    git("switch", "main")
    change("#6DBEC7", "#88CCEE")
    main = change(case("other"), case("other", 2), "suite.txtpb")
    git("update-ref", "refs/remotes/origin/main", main)
    git("switch", "art")
    monkeypatch.chdir("..")
    assert "CONFLICT" in run_from_manual("review.md", "git rebase origin/main").stdout
    done = run_from_manual("review.md", "git rm", GIT_EDITOR="true")
    assert done.returncode == 0, done.stdout + done.stderr
    assert git("status", "--porcelain", "--branch") == "## art"
    printed = cli("check", "--base", "origin/main")
    assert f"{main[:9]}: 5 changed\n" in printed and "3D7799" in printed


def test_a_variants_accepted_frames_need_no_second_review(keeper, cli):
    branch_off(cli)
    scene("#5A6470")
    flags = ("check", "--variant", "gpu", "--base", "main", "--publish")
    printed = keeper.cli(*flags, code=1)
    decide(keeper, 1, "ACCEPTED", 1, 2, 3)
    assert "wrote approved/pan/@gpu/" in follow(printed).stdout
    commit()
    assert "3 base changes accepted" in follow(keeper.cli(*flags)).stdout


@pytest.mark.parametrize("changed", ["scene.txtpb", "suite.txtpb"])
def test_uncommitted_goldens_speak_for_no_commit(keeper, changed):
    branch_off(keeper.cli, case())
    scene("#5A6470") if changed == "scene.txtpb" else write(changed, case() + case("more", 1))
    commit()
    keeper.cli("approve")
    check(keeper)
    commit()
    check(keeper)
    clean, dirty = (run["commit"] for run in post(keeper.url, "ListRuns", {})["runs"])
    assert dirty.endswith("-dirty") and len(clean) == 40
