"""frameproof_test, run as Bazel runs it: among links to a source tree's files."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from support import ROOT, picture, snapshot, write

FRAMES = Path("tests/packages/frames")
SOURCE = "source" / FRAMES
GOLDEN = "approved/b/tick0_x0_y0.png"


@pytest.fixture(autouse=True)
def source_tree(in_empty_folder):
    shutil.copytree(ROOT / FRAMES, SOURCE, copy_function=shutil.copyfile)


def launch(target, *arguments, left_out=(), **variables):
    scratch = Path(tempfile.mkdtemp(dir=Path.cwd()))
    runfiles, outputs = scratch / "runfiles", scratch / "outputs"
    outputs.mkdir()
    for file in snapshot(SOURCE):
        if str(file.relative_to(SOURCE)) not in left_out:
            link = runfiles / file.relative_to("source")
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(file.resolve())
    (runfiles / "clients").symlink_to(ROOT / "clients")
    environment = {
        "PATH": os.environ["PATH"],
        "TEST_TARGET": "//game:frames",
        "TEST_TMPDIR": scratch,
        "TEST_UNDECLARED_OUTPUTS_DIR": outputs,
        "TEST_SHARD_STATUS_FILE": scratch / "sharded",
        "XML_OUTPUT_FILE": scratch / "test.xml",
    }
    done = subprocess.run(
        [ROOT / f"tests/packages/{target}.sh", *arguments],
        cwd=runfiles,
        env=environment | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
    )
    log = done.stdout + done.stderr
    return SimpleNamespace(code=done.returncode, log=log, scratch=scratch, outputs=outputs)


def shards(count, **options):
    return [
        launch("example", TEST_TOTAL_SHARDS=count, TEST_SHARD_INDEX=index, **options)
        for index in range(count)
    ]


def approve(*arguments):
    return launch("example.approve", *arguments, BUILD_WORKSPACE_DIRECTORY=Path("source").resolve())


def cases(runs):
    suites = [
        suite for run in runs for suite in ElementTree.parse(run.scratch / "test.xml").getroot()
    ]
    return sorted(suite.get("name").split(": ")[-1] for suite in suites)


def wrong_golden():
    picture(SOURCE / GOLDEN, (8, 8), "red")


def missing_golden():
    suite = SOURCE / "suite.txtpb"
    write(suite, suite.read_text() + 'cases { name: "e" scene: "scene.txtpb" }')


def obsolete_golden():
    shutil.copy(SOURCE / GOLDEN, SOURCE / "approved/b/old.png")


def obsolete_case():
    shutil.copytree(SOURCE / "approved/b", SOURCE / "approved/old")


FAULTS = [
    (wrong_golden, "changed"),
    (missing_golden, "new"),
    (obsolete_golden, "obsolete"),
    (obsolete_case, "obsolete"),
]


@pytest.mark.parametrize("count", [1, 3, 6])
def test_every_case_runs_in_exactly_one_shard(count):
    runs = shards(count)
    assert [run.code for run in runs] == [0] * count
    assert cases(runs) == list("abcd")
    assert all((run.scratch / "sharded").exists() for run in runs)


@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("spoil, verdict", FAULTS)
def test_a_fault_fails_one_shard(spoil, verdict, count):
    spoil()
    [failed] = [run for run in shards(count) if run.code != 0]
    [failure] = ElementTree.parse(failed.scratch / "test.xml").iter("failure")
    assert failed.code == 1 and failure.get("message").startswith(verdict)
    assert "bazel run //game:frames.approve" in failed.log


def test_a_failure_leaves_its_report_and_pictures():
    wrong_golden()
    outputs = launch("example").outputs
    assert json.loads((outputs / "report.json").read_text())["totals"]["changed"] == 1
    assert {file.suffixes[0] for file in outputs.rglob("*.png")} == {".actual", ".golden", ".diff"}


@pytest.mark.parametrize("file", [GOLDEN, "more.approved/d/tick0_x0_y0.png", "scene.txtpb"])
def test_a_file_left_out_of_data_is_not_found_through_links(file):
    run = launch("example", left_out=[file])
    assert run.code == 2 and file in run.log


def test_an_obsolete_golden_cant_hide_outside_data():
    write(SOURCE / "suite.txtpb", 'cases { name: "a" scene: "scene.txtpb" }')
    run = launch("example", left_out=[GOLDEN, GOLDEN.replace("/b/", "/c/")])
    assert run.code == 2 and "leaves it out" in run.log


def test_goldens_whose_suite_is_gone_fail():
    shutil.copytree(SOURCE / "approved", SOURCE / "boss.approved")
    run = launch("example")
    assert run.code == 2 and "boss.approved/ have no suite" in run.log


def test_a_filter_selects_cases_across_shards():
    runs = shards(3, TESTBRIDGE_TEST_ONLY="[bd]")
    assert [run.code for run in runs] == [0, 0, 0] and cases(runs) == ["b", "d"]


def test_a_filter_that_matches_nothing_fails_every_shard():
    assert [run.code for run in shards(3, TESTBRIDGE_TEST_ONLY="typo")] == [2, 2, 2]


def test_an_empty_suite_fails():
    write(SOURCE / "more.suite.txtpb", "")
    assert max(run.code for run in shards(6)) == 2


@pytest.mark.parametrize("argument", ["--help", "--shard=9/9", "--out=elsewhere"])
def test_no_argument_passes_a_run_that_examined_nothing(argument):
    wrong_golden()
    assert launch("example", argument).code == 2


@pytest.mark.parametrize("spoil", [spoil for spoil, _ in FAULTS])
def test_approving_mends_the_source_tree(spoil):
    spoil()
    before = snapshot(SOURCE)
    assert approve("--prune", "--dry-run").code == 0 and snapshot(SOURCE) == before
    assert approve("--prune").code == 0
    assert launch("example").code == 0


def test_approving_a_broken_scene_fails_and_writes_nothing():
    write(SOURCE / "scene.txtpb", "canvas {")
    before = snapshot(SOURCE)
    run = approve("--prune")
    assert run.code == 2 and "scene.txtpb:1" in run.log and snapshot(SOURCE) == before
