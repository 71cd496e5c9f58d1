"""Three replicas on loopback, behind gRPC's own round-robin and behind nginx."""

import contextlib
import json
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import support
from rpc import metrics, wait_until
from support import picture, write

SERVED = 'frameproof_requests_total{code="OK",method="RenderSequence",protocol="grpc"}'


@contextlib.contextmanager
def round_robin(addresses):
    yield "ipv4:" + ",".join(addresses)


@contextlib.contextmanager
def nginx(addresses):
    """With the manual's own configuration."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    config = (support.BIN / "docs/nginx.conf").read_text()
    for number, address in enumerate(addresses, 1):
        config = config.replace(f"127.0.0.1:746{number}", address)
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = config.replace("127.0.0.1:7460", f"127.0.0.1:{port}")
    write(
        "nginx.conf",
        f"daemon off; master_process off; user root; pid pid; events {{}} http {{ access_log off; {folders} {config} }}",
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(Path("pid").exists)
            yield f"127.0.0.1:{port}"
        finally:
            proxy.terminate()


def results(report):
    return [test | {"seconds": 0} for test in report["cases"]], report["totals"]


@pytest.mark.parametrize("balancer", [round_robin, nginx])
def test_a_suite_spreads_over_replicas_and_one_killed_changes_no_result(cli, keeper, balancer):
    def suite(wrong):
        for number in range(36):
            picture(f"{number}.png", (9, 9), (number, 200, 50 + (number in wrong), 255))
        return "".join(
            f"""cases {{ name: "{number}" frames {{ pan {{ to {{ x: 59 }} }} }}
              inline_scene {{ canvas {{ width: 64 height: 16 }} sheets {{ name: "s" file: "{number}.png" }}
                layers {{ name: "l" ops {{ blit {{ sheet: "s" x: 55 }} }} }} }} }}
            cases {{ name: "sweep {number}" goldens: false frames {{ camera_area {{ width: 100 height: 40 }} }}
              claims {{ pan_invariance {{ layers: "readout" }} }} }}"""
            for number in range(36)
        )

    write("suite.txtpb", suite(wrong=()))
    cli("approve")
    suite(wrong=(3, 20, 35))
    expected = cli.json(
        "check", "--out", "report", "--publish", "--history", keeper.address, code=1
    )
    assert expected["totals"]["changed"] == 180

    with contextlib.ExitStack() as stack:
        replicas = [
            stack.enter_context(support.daemon("--http", "127.0.0.1:0", "--threads", 1))
            for _ in range(3)
        ]
        farm = support.Cli(stack.enter_context(balancer([replica.address for replica in replicas])))
        command = farm.command(
            "check", "--json", "--out", "report", "--publish", "--history", keeper.address
        )
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as check:
            wait_until(
                lambda: (
                    (now := metrics(replicas[0].url)).get(SERVED, 0) >= 3
                    and now["frameproof_calls"] > 0
                )
            )
            replicas[0].kill()
            assert check.poll() is None
            report = json.loads(check.stdout.read())
        served = [metrics(replica.url)[SERVED] for replica in replicas[1:]]
    print(f"of 72 cases, the two that lived served {served}")
    assert check.returncode == 1 and results(report) == results(expected)
    assert min(served) >= 15 and report["run"] == 2
