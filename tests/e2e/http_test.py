"""What the daemon serves over HTTP, and to whom."""

import base64
import gzip
import io
import json
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import support
from frameproof.v1 import requests_pb2 as pb
from PIL import Image
from rpc import SERVICE, call, fetch, metrics, post, wait_until

JSON = {"Content-Type": "application/json"}
GZIP = {"Content-Encoding": "gzip"}
ENDLESS = {
    "frames": {"cameraArea": {"width": 10000, "height": 10000}},
    "claims": [{"panInvariance": {"layers": ["readout"]}}],
}


@pytest.fixture(scope="module")
def site():
    with support.daemon("--http", "127.0.0.1:0") as process:
        yield process


def file(name, content):
    return {"name": name, "data": base64.b64encode(content).decode()}


def test_json_and_binary_give_what_grpc_does(site):
    expected = call(site.address, "Render", "view { seed: 7 }")
    frame = post(site.url, "Render", {"view": {"seed": 7}})["frame"]
    assert base64.b64decode(frame["data"]) == expected.frame.data
    request = pb.RenderRequest(view={"seed": 7}).SerializeToString()
    reply = fetch(site.url, SERVICE + "Render", request, {"Content-Type": "application/proto"})
    assert pb.RenderResponse.FromString(reply.body) == expected


def test_a_request_may_be_gzipped(site):
    request = {"view": {"seed": 7}}
    packed = gzip.compress(json.dumps(request).encode())
    reply = fetch(site.url, SERVICE + "Render", packed, JSON | GZIP)
    assert json.loads(reply.body) == post(site.url, "Render", request)
    # An empty body is not inflated.
    empty = fetch(site.url, SERVICE + "Render", b"", GZIP | {"Content-Type": "application/proto"})
    assert pb.RenderResponse.FromString(empty.body) == call(site.address, "Render", "")
    too_long = fetch(
        site.url, SERVICE + "Render", gzip.compress(b" " * (1 << 20)) * 91, JSON | GZIP
    )
    assert too_long.status == 400 and b"past the limit" in too_long.body


def raw_request(site, text):
    client = socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=120)
    client.sendall(text.encode())
    return client


def test_only_health_needs_no_host(site):
    for path, status in [("/healthz", b"200"), ("/metrics", b"403")]:
        with raw_request(site, f"GET {path} HTTP/1.0\r\n\r\n") as client:
            assert client.makefile("rb").readline().split()[1] == status
    assert fetch(site.url, "/healthz", headers={"Host": "balancer.example"}).status == 200


def test_sigterm_lets_a_request_finish_and_takes_no_more():
    headers = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue"
    with (
        support.daemon("--http", "127.0.0.1:0", "--drain-seconds", 600) as process,
        raw_request(process, f"POST {SERVICE}Render HTTP/1.1\r\n{headers}\r\n\r\n") as client,
    ):
        reply = client.makefile("rb")
        assert b"100 Continue" in reply.readline() + reply.readline()
        process.terminate()
        wait_until(lambda: fetch(process.url, "/healthz").status == 503)
        assert post(process.url, "Render", {}, 503)["code"] == "unavailable"
        client.sendall(b"{}")
        assert json.loads(reply.read().split(b"\r\n\r\n")[1])["frame"]["data"]
        assert process.wait(timeout=120) == 0


def test_a_drain_ends_a_request_that_takes_too_long():
    body = json.dumps(ENDLESS)
    headers = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    with (
        support.daemon("--http", "127.0.0.1:0", "--drain-seconds", 1) as process,
        raw_request(process, f"POST {SERVICE}CheckClaims HTTP/1.1\r\n{headers}\r\n\r\n{body}"),
    ):
        wait_until(lambda: metrics(process.url)["frameproof_calls"] == 1)
        process.terminate()
        assert process.wait(timeout=120) == 0


def test_a_stamps_picture_marks_what_was_written(site):
    output = {"stamps": ["readout"], "images": True}
    (stamp,) = post(site.url, "Render", {"output": output})["frame"]["stamps"]
    mask = Image.open(io.BytesIO(base64.b64decode(stamp["image"]))).convert("L")
    assert mask.size == (400, 240) and mask.histogram()[255] == stamp["written"] > 0


def test_reading_a_scene(site):
    def read(text, status=200):
        sheet = file("art/s.png", support.picture(Path("s.png"), (2, 2), "red").read_bytes())
        return post(
            site.url,
            "ReadScene",
            {"name": "art/a.txtpb", "files": [file("art/a.txtpb", text), sheet]},
            status,
        )

    good = b"""canvas { width: 4 height: 2 } sheets { name: "s" file: "s.png" }
        layers { name: "hud" space: SCREEN ops { blit { sheet: "s" } } }"""
    reply = read(good)
    assert reply["layers"] == [{"name": "hud", "fixed": True}]
    assert reply["scene"]["sheets"][0]["file"] == "art/s.png"
    assert read(good.replace(b"blit", b"blot"), 400)["message"].startswith("art/a.txtpb:2: ")
    assert read(good.replace(b'sheet: "s"', b'sheet: "t"'), 400)["message"].startswith(
        "art/a.txtpb:2: layers[0].ops[0].blit.sheet: "
    )


@pytest.mark.parametrize(
    "path, body, headers, status, words",
    [
        (SERVICE + "Render", '{"view": {"tick": -1}}', JSON, 400, "view.tick: "),
        (SERVICE + "Render", '{"veiw": {}}', JSON, 400, "veiw"),
        (SERVICE + "Render", '{"view": {}, "view": {}}', JSON, 400, "twice"),
        (SERVICE + "Render", '{"view": ', JSON, 400, "JSON"),
        (SERVICE + "Render", "{}", {"Content-Type": "text/plain"}, 415, "Content-Type"),
        (SERVICE + "Render", "{}", {"Content-Type": "application/xml"}, 415, "application/proto"),
        (SERVICE + "Render", "{}", JSON | {"Content-Encoding": "br"}, 501, "use gzip or identity"),
        (SERVICE + "Render", "{}", JSON | GZIP, 400, "gzip data is truncated or damaged"),
        (SERVICE + "Paint", "{}", JSON, 501, '"code":"unimplemented"'),
        ("/frameproof.v9.FrameproofService/Render", "{}", JSON, 501, '"code":"unimplemented"'),
        (SERVICE + "Render", None, {}, 400, "use POST"),
        (SERVICE + "Render", "", JSON | {"Content-Length": "99999999"}, 400, "limit"),
        (SERVICE + "RenderSequence", "{}", JSON, 501, "needs gRPC"),
        ("/frameproof.v1.HistoryService/ListRuns", "{}", JSON, 400, "--data-dir"),
        ("/../BUILD", None, {}, 404, "nothing at"),
        ("/", None, {"Host": "rebound.example"}, 403, "--public-url"),
        ("/", None, {"Host": "127.0.0.1.rebound.example"}, 403, "--public-url"),
        (SERVICE + "Render", "{}", JSON | {"Origin": "http://other.example"}, 403, "Origin"),
        (SERVICE + "Render", "{}", JSON | {"Origin": "http://127.0.0.1:1"}, 403, "Origin"),
        (SERVICE + "Render", "{}", JSON | {"Origin": "null"}, 403, "Origin"),
    ],
)
def test_refusals_say_why(site, path, body, headers, status, words):
    response = fetch(site.url, path, body, headers)
    assert response.status == status and words in response.body.decode()
    assert response.getheader("Content-Type") == "application/json"


def test_its_own_pages_may_call_it(site):
    for host in ("localhost:80", "[::1]:80"):
        assert post(site.url, "Render", {}, headers={"Host": host, "Origin": f"https://{host}"})[
            "frame"
        ]
    page = fetch(site.url, "/")
    policy = page.getheader("Content-Security-Policy")
    assert b"app.js" in page.body and "default-src 'none'" in policy and "unsafe" not in policy
    assert fetch(site.url, "/healthz").status == 200


def test_a_timeout_ends_the_call(site):
    assert (
        post(site.url, "CheckClaims", ENDLESS, 504, {"Connect-Timeout-Ms": "50"})["code"]
        == "deadline_exceeded"
    )


def test_each_request_is_counted_and_logged_on_one_line():
    with support.daemon("--http", "127.0.0.1:0", stderr=subprocess.PIPE) as process:
        call(process.address, "Render", "")
        post(process.url, "Render", {"output": {"stamps": ['a\ncode=OK "']}}, 400)
        counted = metrics(process.url)
        first, second = process.stderr.readline(), process.stderr.readline()
    assert counted['frameproof_requests_total{code="OK",method="Render",protocol="grpc"}'] == 1
    assert counted['frameproof_request_seconds_count{method="Render"}'] == 2
    assert counted["frameproof_calls"] == 0 < counted["frameproof_scene_cache_bytes"]
    assert " protocol=grpc method=Render code=OK ms=" in first
    assert (
        " protocol=http method=Render code=INVALID_ARGUMENT " in second and r"code=OK \"" in second
    )


def test_no_request_can_make_the_daemon_run_a_command(site):
    marker = Path("ran").absolute()
    game = {"command": ["touch", str(marker)]}
    suite = file("suite.json", json.dumps({"cases": [{"name": "c", "game": game}]}).encode())
    for method, request in [
        ("Render", {"game": game}),
        ("CheckClaims", {"scene": {"game": game}}),
        ("ReadScene", {"name": "suite.json", "files": [suite]}),
    ]:
        assert fetch(site.url, SERVICE + method, json.dumps(request).encode(), JSON).status == 400
    assert not marker.exists()
