"""The manual's examples run."""

import os
import re
import subprocess

import pytest
from support import CLI, ROOT, write


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("page", ["getting-started.md", "fonts.md", "cli.md"])
def test_commands(page):
    script = "".join(block for block in blocks(page, "sh") if "./run" not in block)
    path = f"{CLI.parent}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert script and done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("exit code 1") == script.count("exit code")


@pytest.mark.parametrize(
    "scene",
    blocks("scenes.md", "txtpb") + blocks("one-bit.md", "txtpb"),
    ids=lambda text: text[:20],
)
def test_scenes(cli, scene):
    assert cli("render", write("scene.txtpb", scene), "--target", "one-bit", "-o", "f.png") == ""
