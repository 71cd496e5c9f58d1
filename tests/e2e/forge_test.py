"""Commit statuses and the pull request's comment, against a mock of GitHub."""

import contextlib
import os
import re
import sqlite3
import threading
import time
from pathlib import Path

import pytest
import support
from frameproof.v1 import checks_pb2
from github_mock import BOT, PERSON, REPOSITORY, TOKEN, GitHub
from PIL import Image
from rpc import connect, fetch, new_run, post, publish, wait_until
from support import refused_daemon, self_signed, write

A, B, C = "a" * 40, "b" * 40, "c" * 40
MARKER = "<!-- frameproof -->"


@pytest.fixture
def github():
    with GitHub() as mock:
        mock.open_pull("art", A)
        yield mock


@contextlib.contextmanager
def daemon(github, *flags, token=TOKEN):
    forge = "--forge-url", github.url, "--forge-host", "forge.test"
    secret = "--forge-token-file", write("token", token + "\n").absolute()
    with open("log", "a") as file, support.keeper(*forge, *secret, *flags, stderr=file) as process:
        yield process
    assert token not in log()


@pytest.fixture
def keeper(github):
    with daemon(github) as process:
        yield process


def log():
    return Path("log").read_text()


def send(keeper, kind="failed", frames=1, edit=None, variant="", **fields):
    """Publishes new frames, which fail, or passes and has them as changed goldens."""
    images = [Image.new("RGB", (2, 2), (shade, 0, 0)) for shade in range(frames)]
    usual = {"project": "forge.test/studio/game", "commit": A, "branch": "art", "pull_request": 1}
    run, files = new_run(images, **usual | fields)
    run.report.merge_base, run.report.variant = "0" * 40, variant
    case = run.report.cases[0]
    if kind != "failed":
        case.claims.add(result={"name": "steady", "holds": True, "passed": True})
        case.base_changes.extend(case.frames if kind == "changed goldens" else [])
        del case.frames[:]
    if edit:
        edit(run.report)
    with connect(keeper.address) as channel:
        return publish(channel, run, files).id


def decide(keeper, run, frame, decision):
    decisions = [{"frame": frame, "decision": decision}]
    post(keeper.url, "ReviewFrames", {"run": run, "decisions": decisions})


def delivered():
    with contextlib.closing(sqlite3.connect("data/history.sqlite")) as history:
        wait_until(
            lambda: not history.execute("SELECT * FROM forge_outbox WHERE pending").fetchall(), 30
        )


def states(github, commit=A):
    delivered()
    return [status["state"] for status in github.statuses[commit]]


def comment(github, number=1):
    delivered()
    [ours] = [c for c in github.comments if c["issue"] == number and c["user"] == BOT]
    return ours["body"]


def test_decisions_move_the_status_and_one_comment(github, keeper):
    run = send(keeper, "changed goldens", frames=2)
    assert states(github) == ["pending"] and "2 undecided" in comment(github)
    decide(keeper, run, 1, "ACCEPTED")
    assert states(github) == ["pending"] and "1 undecided, 1 accepted" in comment(github)
    decide(keeper, run, 2, "ACCEPTED")
    assert states(github) == ["pending", "success"]
    decide(keeper, run, 2, "REJECTED")
    assert states(github) == ["pending", "success", "failure"]
    link = f"{keeper.url}#/runs/{run}"
    assert {(s["context"], s["target_url"]) for s in github.statuses[A]} == {("frameproof", link)}
    assert f"]({link})" in comment(github) and "was rejected" in comment(github)


def test_the_odd_group_comes_first(github, keeper):
    def remove_the_last(report):
        frame = report.cases[0].frames[-1]
        frame.golden_image = frame.comparison.before_digest = frame.actual_image
        frame.actual_image = frame.comparison.after_digest = ""
        frame.comparison.verdict = checks_pb2.OBSOLETE

    send(keeper, frames=4, edit=remove_the_last)
    assert re.search(r"- 1 frame: ` a golden .*\n- 3 frames: ` new", comment(github))


def test_a_run_that_no_review_can_open_says_why(github, keeper):
    send(keeper, "passed", edit=lambda report: report.ClearField("merge_base"))
    assert states(github) == ["pending"] and "--base" in github.statuses[A][0]["description"]


def test_only_the_newest_run_of_a_commit_speaks(github, keeper):
    old = send(keeper, "changed goldens")
    delivered()
    new = send(keeper, frames=2)
    delivered()
    decide(keeper, old, 1, "ACCEPTED")
    assert states(github) == ["pending", "failure"] and f"Run {new}" in comment(github)


def test_a_variant_that_passes_hides_none_that_failed(github, keeper):
    send(keeper, variant="metal")
    send(keeper, "passed", variant="gl")
    assert re.findall(r"on ` (\w+) `: (\w+)", comment(github)) == [
        ("metal", "Failed"),
        ("gl", "Passed"),
    ]
    assert {s["context"]: s["state"] for s in github.statuses[A]} == {
        "frameproof/metal": "failure",
        "frameproof/gl": "success",
    }


@pytest.mark.parametrize("head", [B, C])
def test_an_earlier_commit_gets_its_status_but_not_the_comment(github, keeper, head):
    old = send(keeper, "changed goldens")
    delivered()
    github.pulls[0]["head"]["sha"] = head
    send(keeper, frames=2, commit=B)
    delivered()
    decide(keeper, old, 1, "ACCEPTED")
    assert states(github) == ["pending", "success"] and B in comment(github)


def test_checking_an_earlier_commit_again_leaves_the_heads_comment(github, keeper):
    send(keeper)
    send(keeper, "passed", commit=B)
    assert states(github, B) == ["success"] and A in comment(github)


def test_the_pull_request_is_found_by_commit_or_branch(github, keeper):
    github.open_pull("music", B)["state"] = "closed"
    for fork in range(120):
        github.open_pull("music", "d" * 40, repository=fork or None)
    by_branch = github.open_pull("music", "e" * 40)["number"]
    by_commit = github.open_pull("theirs", C, repository=5)["number"]
    send(keeper, pull_request=0, commit=B, branch="music")
    send(keeper, pull_request=0, commit=C, branch="")
    assert B in comment(github, by_branch) and C in comment(github, by_commit)
    send(keeper, pull_request=0, commit=B, branch="main")
    assert states(github, B) == ["failure"] * 2 and len(github.comments) == 2


def test_its_own_comment_is_found_after_a_restart_and_no_other_is_edited(github):
    others = [(PERSON, MARKER + "\nmine")] * 230 + [(BOT, "> " + MARKER), (None, MARKER)]
    for user, body in others:
        github.add_comment(1, user, body)
    with GitHub() as elsewhere:
        github.link_url = elsewhere.url
        for _ in range(2):
            with daemon(github) as keeper:
                send(keeper)
                delivered()
        assert elsewhere.calls == []
    *rest, ours = github.comments
    assert [(c["user"], c["body"]) for c in rest] == others and "Run 2" in ours["body"]


def test_a_comment_whose_reply_was_lost_is_not_made_twice(github, keeper):
    github.loses_reply = lambda method, path: method == "POST" and path.endswith("comments")
    send(keeper)
    assert "Run 1" in comment(github)


def test_a_huge_report_fits_and_its_names_stay_code(github, keeper):
    name = "`` @artist #1 <b>\n\n# x" + "é\x01" * 300

    def fill(report):
        for index in range(60):
            case = report.cases.add(suite=name, name=str(index), error=name, warnings=["w" * 60000])
            case.claims.add(result={"name": name, "reason": name})

    send(keeper, edit=fill)
    outside_code = re.sub("` [^`\n]* `", "", comment(github).removeprefix(MARKER))
    assert "@artist" in comment(github) and not re.search("[`@<é]|#1", outside_code)
    for part in outside_code.split("**Failed claims**")[1].split("**Errors**"):
        [more] = re.findall(r"- and (\d+) more", part)
        assert 5 < part.count("\n- ") - 1 == 60 - int(more)


def test_a_client_cant_choose_what_is_called(github, keeper):
    with GitHub() as elsewhere:
        place = elsewhere.url.removeprefix("http://")
        projects = [f"{place}/studio/game", f"forge.test@{place}/studio/game", "", "game"]
        paths = ["../user", "studio/..", "studio/game/hooks", "studio/game?", "studio/%2e%2e", "/x"]
        for project in projects + [f"forge.test/{path}" for path in paths]:
            send(keeper, project=project)
        for commit in ["", "aaaaaaa", "../../../" + "a" * 31]:
            send(keeper, commit=commit)
        delivered()
        assert github.calls == elsewhere.calls == []
    wait_until(lambda: log().count("is not told") == 13, 10)
    assert '"game", is not forge.test/OWNER/REPOSITORY' in log()


def test_a_redirect_is_followed_only_within_the_forge(github, keeper):
    def moved_to(url):
        return lambda method, path: (
            "/old/" in path
            and (
                301 if method == "GET" else 307,
                {"message": "Moved Permanently"},
                {"Location": f"{url}/repositories/{REPOSITORY}/{path.split('/old/')[1]}"},
            )
        )

    with GitHub() as elsewhere:
        github.intercept = moved_to(elsewhere.url)
        send(keeper, project="forge.test/studio/old")
        assert states(github) == [] and elsewhere.calls == []
    github.intercept = moved_to(github.url)
    send(keeper, project="forge.test/studio/old")
    assert states(github) == ["failure"] and "Run 2" in comment(github)


def test_runs_that_the_forge_refuses_hold_up_no_other(github, keeper):
    github.intercept = lambda method, path: B in path and (500, {"message": "Server Error"})
    send(keeper, commit=B, pull_request=9)
    send(keeper, project="forge.test/studio/gone")
    send(keeper, commit="d" * 40, pull_request=9)
    send(keeper)
    wait_until(lambda: github.comments and "No commit found" in log(), 20)
    assert github.statuses[A] and "run 1 will be tried again" in log()
    github.intercept = lambda method, path: None
    assert states(github, B) == ["failure"]
    assert sum("/gone/statuses" in call.path for call in github.calls) == 1


def test_an_outage_and_a_crash_lose_nothing(github):
    github.intercept = lambda method, path: (502, "Bad Gateway")
    with daemon(github) as keeper:
        send(keeper)
        wait_until(lambda: log().count("will be tried again") == 3, 20)
        keeper.kill()
    first, second, third = [call.time for call in github.calls if call.method == "POST"]
    assert second - first >= 1 and third - second >= 2
    github.intercept = lambda method, path: None
    with daemon(github):
        assert states(github) == ["failure"] and "Run 1" in comment(github)


def test_a_forge_that_hangs_slows_neither_publishing_nor_stopping(github):
    release = threading.Event()
    github.intercept = lambda method, path: release.wait() and (504, "Gateway Timeout")
    with daemon(github) as keeper:
        send(keeper)
        wait_until(lambda: github.calls, 10)
        start = time.monotonic()
        send(keeper, "passed")
    # A call would wait for 30.
    assert time.monotonic() - start < 10
    github.intercept = lambda method, path: None
    with daemon(github):
        assert states(github) == ["success"]


@pytest.mark.parametrize("code, header", [(403, "reset"), (429, "after")])
def test_no_call_is_made_until_a_rate_limit_ends(github, keeper, code, header):
    ends = []

    def limit(method, path):
        if ends:
            return None
        if header == "after":
            ends.append(time.time() + 2)
            return code, {"message": "Slow down"}, {"Retry-After": 2}
        ends.append(int(time.time()) + 3)
        return code, {}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": ends[0]}

    github.intercept = limit
    send(keeper)
    send(keeper, commit=B)
    assert states(github) == states(github, B) == ["failure"]
    assert github.calls[1].time >= ends[0] - 0.05


def test_a_secondary_limit_with_no_header_is_waited_out_too(github, keeper):
    github.intercept = lambda method, path: (
        403,
        {"message": "You have exceeded a secondary rate limit."},
    )
    send(keeper)
    wait_until(lambda: "will be tried again" in log(), 10)
    time.sleep(1.5)
    assert len(github.calls) == 1


def test_a_wrong_token_is_shown_nowhere_and_loses_nothing(github):
    wrong = "expired-" + "7" * 30
    github.intercept = lambda method, path: (401, {"message": f"{'.' * 270} no token {wrong}"})
    with daemon(github, token=wrong) as keeper:
        run = send(keeper)
        wait_until(lambda: "no token" in log(), 10)
        shown = [post(keeper.url, "GetRun", {"run": run}), fetch(keeper.url, "/metrics").body]
        assert "expir" not in f"{shown} {log()}"
    github.intercept = lambda method, path: None
    with daemon(github):
        assert states(github) == ["failure"]


def test_tls_needs_a_certificate_that_is_trusted():
    certificate, key = self_signed(Path.cwd())
    with GitHub(tls=(certificate, key)) as github:
        with daemon(github) as keeper:
            send(keeper, pull_request=0)
            wait_until(lambda: "certificate" in log(), 20)
        assert github.calls == []
        with daemon(github, "--forge-ca", certificate):
            assert states(github) == ["failure"]


def test_a_forge_below_a_folder_takes_both_kinds_of_remote(github):
    url = github.url.replace("127.0.0.1", "localhost") + "/git/api/v1/"
    with support.keeper(
        "--forge-url", url, env=os.environ | {"FRAMEPROOF_FORGE_TOKEN": TOKEN}
    ) as keeper:
        for project in ("localhost/git/studio/one", "localhost:2222/git/two"):
            send(keeper, project=project)
        delivered()
    assert [call.path for call in github.calls if call.method == "POST"] == [
        f"/git/api/v1/repos/{name}/statuses/{A}" for name in ("studio/one", "git/two")
    ]


def test_bad_settings_are_refused_without_quoting_a_secret(github):
    def refusal(url, *flags):
        return refused_daemon(
            "--listen", "127.0.0.1:0", "--data-dir", "d", "--forge-url", url, *flags
        )

    assert "--data-dir" in refused_daemon("--forge-url", github.url)
    assert "FRAMEPROOF_FORGE_TOKEN" in refusal(github.url)
    for text in ("", f"{TOKEN}\r\nX-Other: 1"):
        said = refusal(github.url, "--forge-token-file", write("token", text))
        assert "token: expected" in said and TOKEN not in said
    for url in (github.url.replace("//", f"//me:{TOKEN}@"), f"{github.url}?t={TOKEN}", "localhost"):
        said = refusal(url)
        assert "--forge-url: expected" in said and TOKEN not in said
