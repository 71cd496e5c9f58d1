"""The manual's examples run."""

import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from support import CLI, DAEMON, ROOT, write

# What a person does in the browser, between two commands.
ACCEPT = """curl -sS --fail -H 'Content-Type: application/json' -d '{"run": 1, "decisions": [{"frame": 1, "decision": 1}]}' \\
  http://127.0.0.1:7456/frameproof.v1.HistoryService/ReviewFrames\n"""


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL
    )


def run(script):
    """On free ports, in place of the manual's."""
    script = script.replace("frameproofd ", "frameproofd --listen 127.0.0.1:7455 ")
    script = script.replace(
        " &\n", " &\ntrap 'kill $!' EXIT; frameproof health --server 127.0.0.1:7455\n"
    )
    with (
        socket.create_server(("127.0.0.1", 0)) as grpc,
        socket.create_server(("127.0.0.1", 0)) as http,
    ):
        script = script.replace("7455", str(grpc.getsockname()[1])).replace(
            "7456", str(http.getsockname()[1])
        )
    env = os.environ | {
        "PATH": f"{CLI.parent}:{DAEMON.parent}:{os.environ['PATH']}",
        "no_proxy": "*",
    }
    done = subprocess.run(
        ["bash", "-ec", "set -o pipefail\n" + script], env=env, capture_output=True, text=True
    )
    assert script and done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("page", ["getting-started.md", "screenshots.md", "fonts.md", "cli.md"])
def test_commands(page):
    script = "".join(block for block in blocks(page, "sh") if "./run" not in block)
    printed = run(
        script.replace("frameproof approve --server", ACCEPT + "frameproof approve --server")
    )
    assert printed.count("exit code 1") == script.count("exit code")


def test_calling_the_api(cli):
    with_grpcurl, with_curl = blocks("api.md", "sh")
    # grpcurl is not in Debian, so its request goes through curl.
    start, request = with_grpcurl.splitlines()[0], re.search(r"-d ('.*')", with_grpcurl)[1]
    run(
        f"{start}\n{with_curl}mv frame.png first.png\n"
        + re.sub(r"-d '.*'", "-d " + request, with_curl)
    )
    assert Path("first.png").stat().st_size and "changed" in cli(
        "diff", "first.png", "frame.png", code=1
    )


@pytest.mark.parametrize(
    "scene",
    blocks("scenes.md", "txtpb") + blocks("one-bit.md", "txtpb"),
    ids=lambda text: text[:20],
)
def test_scenes(cli, scene):
    assert cli("render", write("scene.txtpb", scene), "--target", "one-bit", "-o", "f.png") == ""
