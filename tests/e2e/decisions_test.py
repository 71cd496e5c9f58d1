"""Decisions that carry between runs, the gate, projects, and a case's history by branch."""

import os

import grpc
import pytest
import support
from frameproof.v1 import checks_pb2
from PIL import Image
from rpc import connect, digest_of, fetch, new_run, png_of, post, publish
from support import approved, case, noisy, scene, write

RED, GREEN, BLUE = (Image.new("RGB", (2, 2), color) for color in ("red", "lime", "blue"))
FILES = {digest_of(image): png_of(image) for image in (RED, GREEN, BLUE)}


def change(name, before, after):
    before, after = digest_of(before), digest_of(after)
    verdict = checks_pb2.PASSED if before == after else checks_pb2.CHANGED
    comparison = {"verdict": verdict, "before_digest": before, "after_digest": after}
    return {"name": name, "golden_image": before, "actual_image": after, "comparison": comparison}


PASSES, CHANGES = change("a", GREEN, GREEN), change("a", RED, GREEN)


def push(keeper, frames=(CHANGES,), base=(), report=(), test=(), **fields):
    test = {"suite": "s", "name": "c", "frames": frames, "base_changes": base} | dict(test)
    run, _ = new_run([], **fields)
    run.report.CopyFrom(type(run.report)(version=1, cases=[test], **dict(report)))
    with connect(keeper.address) as channel:
        return publish(channel, run, FILES)


def decide(keeper, run, decision, frames=(1,), **options):
    decisions = [{"frame": frame, "decision": decision} for frame in frames]
    return post(keeper.url, "ReviewFrames", {"run": run, "decisions": decisions}, **options)


def stored(keeper, run):
    return post(keeper.url, "GetRun", {"run": run})


def pages_of(keeper, run):
    pages = [stored(keeper, run)]
    while token := pages[-1].get("nextPageToken"):
        pages.append(post(keeper.url, "GetRun", {"run": run, "pageToken": token}))
    return pages


def reviews(keeper, run):
    cases = stored(keeper, run)["report"]["cases"]
    return [frame.get("review", {}) for test in cases for frame in test["frames"]]


def states(keeper, *runs):
    """The decision about each run's first frame, and the run that it carried from."""
    firsts = [reviews(keeper, run)[0] for run in runs]
    return [(review.get("decision"), review.get("carriedFrom")) for review in firsts]


def test_a_second_push_needs_no_decision_and_one_more_frame_needs_one(keeper, cli):
    def counts():
        run = stored(keeper, keeper.cli.json("check", "--publish", code=1)["run"])["run"]
        return run.get("undecided", 0), run.get("carried", 0)

    approved(cli)
    scene("#5A6470")
    assert counts() == (3, 0)
    decide(keeper, 1, "ACCEPTED", [1, 2])
    decide(keeper, 1, "REJECTED", [3])
    assert counts() == (0, 3)
    write("suite.txtpb", case(frames=4))
    assert counts() == (1, 3)
    assert [review.get("carriedFrom") for review in reviews(keeper, 3)] == [1, 1, 1, None]
    assert len(keeper.cli.json("approve", "--run", 3)["written"]) == 2


def test_a_decision_carries_to_nothing_else(keeper):
    push(keeper, project="game")
    decide(keeper, 1, "ACCEPTED")
    others = [
        push(keeper, project="other"),
        push(keeper),
        push(keeper, project="game", test={"suite": "t"}),
        push(keeper, project="game", test={"name": "d"}),
        push(keeper, project="game", test={"suite": "sc", "name": ""}),
        push(keeper, [change("b", RED, GREEN)], project="game"),
        push(keeper, [change("a", BLUE, GREEN)], project="game"),
        push(keeper, [change("a", RED, BLUE)], project="game"),
        push(keeper, [change("a", GREEN, RED)], project="game"),
    ]
    assert {(run.undecided, run.accepted) for run in others} == {(1, 0)}
    assert push(keeper, project="game", branch="b", report={"variant": "v"}).carried == 1


def test_a_late_decision_reaches_later_runs_but_spares_their_rejections(keeper):
    for _ in range(4):
        push(keeper)
    decide(keeper, 2, "ACCEPTED")
    assert states(keeper, 1, 2, 3) == [(None, None), ("ACCEPTED", None), ("ACCEPTED", 2)]
    decide(keeper, 3, "REJECTED")
    decide(keeper, 1, "ACCEPTED")
    assert states(keeper, 3, 4) == [("REJECTED", None), ("REJECTED", 3)]
    decide(keeper, 3, "ACCEPTED")
    undo = decide(keeper, 1, "REJECTED")["undo"]
    assert states(keeper, 2, 3, 4) == [("REJECTED", 1)] * 3
    post(keeper.url, "ReviewFrames", {"run": 1, "decisions": undo})
    assert states(keeper, 4) == [("ACCEPTED", 3)]
    run = decide(keeper, 4, "DECISION_UNSPECIFIED")["run"]
    assert (run["undecided"], run.get("carried"), run.get("accepted")) == (1, None, None)
    assert push(keeper).undecided == 1


def test_the_log_keeps_who_decided_what_and_each_undo():
    write("tokens", f"{'a' * 16} artist\n{'b' * 16} lead\n")
    with support.keeper() as keeper:
        push(keeper), push(keeper)
    with support.keeper("--token-file", os.path.abspath("tokens")) as keeper:
        artist, lead = ({"Authorization": "Bearer " + letter * 16} for letter in "ab")
        undo = decide(keeper, 1, "ACCEPTED", headers=artist)["undo"]
        decide(keeper, 1, "ACCEPTED", headers=artist)
        post(keeper.url, "ReviewFrames", {"run": 1, "decisions": undo}, headers=artist)
        decide(keeper, 2, "REJECTED", headers=lead)
        decide(keeper, 2, "ACCEPTED", [1, 2], status=400, headers=lead)
        log = post(keeper.url, "ListDecisions", {"run": 1, "frame": 1}, headers=lead)["decisions"]
        post(keeper.url, "ListDecisions", {"run": 1, "frame": 2}, 400, lead)
        post(keeper.url, "ListDecisions", {"run": 3, "frame": 1}, 404, lead)
    assert [(entry.get("decision"), entry["author"], entry["carriedFrom"]) for entry in log] == [
        ("REJECTED", "lead", 2),
        (None, "artist", 1),
        ("ACCEPTED", "artist", 1),
    ]
    assert all(int(entry["time"]) > 0 for entry in log)


def test_the_gate_opens_when_every_base_change_is_accepted(keeper):
    based = {"merge_base": "abc"}
    assert push(keeper, report=based).gate == push(keeper).CLOSED
    assert decide(keeper, 1, "ACCEPTED")["run"]["gate"] == "CLOSED"
    run = push(keeper, [PASSES], [CHANGES], based)
    assert (run.gate, run.base_changes, run.carried, run.passed) == (run.OPEN, 1, 1, True)

    run = push(keeper, [PASSES], [CHANGES, change("b", BLUE, GREEN)], based)
    assert (run.gate, run.base_changes, run.undecided) == (run.PENDING, 2, 1)
    assert post(keeper.url, "ListRuns", {"state": "TO_REVIEW"})["runs"][0]["id"] == run.id
    (test,) = stored(keeper, run.id)["report"]["cases"]
    assert [item["id"] for item in test["frames"] + test["baseChanges"]] == [1, 2, 3]
    assert fetch(keeper.url, f"/frames/{digest_of(BLUE)}.png").status == 200
    for name, image in [("c/a", GREEN), ("c/b", BLUE)]:
        golden = post(keeper.url, "GetFrame", {"run": run.id, "name": name, "golden": True})
        assert golden["digest"] == digest_of(image)
    gates = [decide(keeper, run.id, to, [3])["run"]["gate"] for to in ("REJECTED", 0, "ACCEPTED")]
    assert gates == ["CLOSED", "PENDING", "OPEN"]
    decide(keeper, 1, "REJECTED")
    assert stored(keeper, run.id)["run"]["gate"] == "CLOSED"


def test_a_run_that_may_have_missed_a_golden_never_opens_the_gate(keeper):
    based = {"merge_base": "abc"}
    run = push(keeper, [PASSES], report=based)
    assert run.gate == run.OPEN
    for report in ({}, based | {"filtered": True}, based | {"shard": 1, "shard_count": 2}):
        assert push(keeper, [PASSES], report=report).gate == run.PENDING
    assert push(keeper, [PASSES], report=based, test={"error": "it crashed"}).gate == run.CLOSED
    for item, reason in [
        (PASSES, "must be changed or new"),
        ({"name": "a", "comparison": {"verdict": checks_pb2.NEW}}, "must be changed or new"),
        (CHANGES | {"actual_image": digest_of(BLUE)}, "not the ones that were compared"),
    ]:
        with pytest.raises(grpc.RpcError, match=reason):
            push(keeper, [PASSES], [item], based)
    assert push(keeper, [PASSES], [CHANGES | {"review": {"decision": 1}}], based).undecided == 1


def test_ten_thousand_base_changes_are_paged_reviewed_and_carried(keeper):
    many = [CHANGES | {"name": str(index)} for index in range(10_000)]
    for _ in range(2):
        push(keeper, [PASSES], many, {"merge_base": "abc"})
    decide(keeper, 1, "ACCEPTED", range(2, 10_002))
    pages = pages_of(keeper, 2)
    assert len(pages) > 1 and (pages[0]["run"]["gate"], pages[0]["run"]["carried"]) == (
        "OPEN",
        10_000,
    )
    items = [item for page in pages for item in page["report"]["cases"][0]["baseChanges"]]
    assert [item["id"] for item in items] == list(range(2, 10_002))


def test_decisions_outlast_their_runs_within_the_size_cap():
    with support.keeper("--history-mib", 1) as keeper, connect(keeper.address) as channel:
        push(keeper)
        decide(keeper, 1, "REJECTED")
        for seed in range(8):
            publish(channel, *new_run(noisy(3, seed)))
        post(keeper.url, "GetRun", {"run": 1}, 404)
        assert states(keeper, push(keeper).id) == [("REJECTED", 1)]

        # Together, these decisions are twice the cap.
        for batch in range(40):
            run = push(keeper, [CHANGES] + [CHANGES | {"name": f"{batch}.{i}"} for i in range(150)])
            assert os.path.getsize("data/history.sqlite") <= 1 << 20
            decide(keeper, run.id, "ACCEPTED", range(2, 152))
        assert states(keeper, run.id) == [("REJECTED", 1)]
        assert push(keeper, [CHANGES | {"name": "0.0"}]).undecided == 1


def history(keeper, **request):
    reply = post(keeper.url, "GetCaseHistory", {"suite": "s", "name": "c", **request})
    return reply.get("firstChanged", {}).get("id"), [
        entry["run"]["id"] for entry in reply["entries"]
    ]


def test_a_history_follows_its_branch_and_then_the_one_it_came_from(keeper):
    for run in range(1, 17):
        if run % 2 or run == 2:
            push(keeper, [PASSES], branch="main", base_branch="main", commit=f"c{run}")
        else:
            push(keeper, [CHANGES if run >= 6 else PASSES], branch="art", base_branch="main")
    assert history(keeper, lastRun=16) == (6, [16, 14, 12, 10, 8, 6, 4, 3, 2, 1])
    assert history(keeper, branch="art", pageSize=2, pageToken="4") == (6, [4, 3])
    assert history(keeper, lastRun=7) == (None, [7, 5, 3, 2, 1])
    push(keeper, branch="late", base_branch="main", report={"merge_base": "c2"})
    assert history(keeper, lastRun=17) == (17, [17, 2, 1])
    push(keeper, [PASSES], branch="art", report={"variant": "gpu"})
    push(keeper, branch="stacked", base_branch="art")
    assert history(keeper, lastRun=19) == (6, [19, 16, 14, 12, 10, 8, 6, 4, 3, 2, 1])


def test_projects_have_their_own_lists_and_histories(keeper):
    for project, branch in [("", "old"), ("one", "main"), ("two", "side"), ("one", "main")]:
        push(keeper, project=project, branch=branch)
    every, one = (post(keeper.url, "ListRuns", {"project": name}) for name in ("", "one"))
    assert [run.get("project") for run in every["runs"]] == ["one", "two", "one", None]
    assert [run["id"] for run in one["runs"]] == [4, 2]
    assert (one["branches"], one["projects"]) == (["main"], ["one", "two"])
    assert history(keeper) == history(keeper, lastRun=4) == (2, [4, 2])
    assert history(keeper, project="two") == (3, [3])
    assert history(keeper, lastRun=1) == (1, [1])


def test_other_pixels_with_an_accepted_cause_are_seen_but_undecided(keeper, cli):
    def rebase_and_push(sky, rock):
        for color, command in [("#3D7799", ["approve"]), (rock, ["check", "--publish"])]:
            write("scene.txtpb", scene(color).read_text().replace("#6DBEC7", sky))
            keeper.cli(*command, code=int(color == rock))

    write("suite.txtpb", case())
    rebase_and_push("#6DBEC7", "#5A6470")
    decide(keeper, 1, "ACCEPTED", [1])
    decide(keeper, 1, "REJECTED", [2])
    rebase_and_push("#112233", "#5A6470")
    assert reviews(keeper, 2) == [{"seenIn": 1}, {}, {}]
    assert stored(keeper, 2)["run"]["undecided"] == 3
    rebase_and_push("#112233", "#FF0000")
    assert reviews(keeper, 3) == [{}, {}, {}]
    decide(keeper, 1, "DECISION_UNSPECIFIED")
    assert reviews(keeper, 2) == [{}, {}, {}]


def test_groups_that_fill_pages_each_come_once(keeper):
    def odd(index):
        difference = {"explanation": f"{index} " + "x" * 1000}
        comparison = CHANGES["comparison"] | {"difference": difference}
        return CHANGES | {"name": str(index), "comparison": comparison}

    push(keeper, [odd(index) for index in range(1500)])
    reports = [page["report"] for page in pages_of(keeper, 1)]
    groups = [group["id"] for report in reports for group in report.get("groups", [])]
    cases = [test for report in reports for test in report.get("cases", [])]
    assert len(reports[0]["groups"]) < len(groups) == 1500
    assert sorted(groups) == sorted(frame["group"] for test in cases for frame in test["frames"])


def test_a_reviewer_keeps_up_by_version_and_cannot_decide_on_a_stale_one(keeper):
    frames = [change(name, RED, GREEN) for name in "ab"]
    for _ in range(3):
        push(keeper, frames)

    def news(since):
        reply = post(keeper.url, "ListReviews", {"run": 2, "since": since})
        return reply["version"], [
            (each["frame"], each["review"].get("carriedFrom")) for each in reply.get("reviews", [])
        ]

    def accept(frame, seen, status):
        decisions = [{"frame": frame, "decision": "ACCEPTED", "seen": seen}]
        post(keeper.url, "ReviewFrames", {"run": 2, "decisions": decisions}, status)

    decide(keeper, 1, "ACCEPTED")
    decide(keeper, 3, "REJECTED", frames=(2,))
    assert news(0) == ("2", [(1, 1)]) and news(2) == ("2", [])
    accept(1, seen=0, status=409)
    # A later run's decision has no bearing on this one.
    accept(2, seen=0, status=200)
    accept(2, seen=0, status=409)
    accept(2, seen=3, status=200)
    assert news(3) == ("4", [(2, None)])
    start = post(keeper.url, "ListReviews", {"run": 2})
    assert start["mayDecide"] and start["version"] == "4" and "reviews" not in start


def test_many_reviews_come_in_several_replies(keeper):
    push(keeper, [change(str(number), RED, GREEN) for number in range(70_000)])
    decide(keeper, 1, "ACCEPTED", frames=range(1, 70_001))
    replies = [post(keeper.url, "ListReviews", {"run": 1, "since": 0})]
    while replies[-1].get("more"):
        replies.append(post(keeper.url, "ListReviews", {"run": 1, "since": replies[-1]["version"]}))
    assert len(replies) > 1
    assert [each["frame"] for reply in replies for each in reply["reviews"]] == list(
        range(1, 70_001)
    )
