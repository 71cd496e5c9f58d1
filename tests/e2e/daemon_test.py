"""The daemon, through a stock gRPC client with its default limits."""

import io
import signal
import subprocess

import grpc
import pytest
import support
from frameproof.v1 import requests_pb2 as pb
from google.protobuf import json_format, text_format
from PIL import Image
from rpc import HISTORY, SERVICE, SHEET_SCENE, call, connect, noise, refusal, stream


def test_the_smallest_request_gives_what_the_command_line_does(server, cli):
    request = json_format.Parse(
        '{"view": {"seed": 7, "camera": {"x": 40}, "text": [{"text": "HI {é}", "y": 50}]}}',
        pb.RenderRequest(),
    )
    support.write("a.png", call(server, "Render", request).frame.data)
    cli("render", "--seed", 7, "--camera", "40,0", "--text", "0,50:HI {é}", "-o", "b.png")
    assert cli("diff", "a.png", "b.png") == "equal\n"


def test_a_failed_claim_is_a_result(server):
    reply = call(
        server,
        "CheckClaims",
        'frames { pan { to { x: 4 } } } claims { pan_invariance { layers: "readout" } } claims { pan_invariance { layers: "creatures" may_cover: "readout" } }',
    )
    assert not reply.passed and [claim.holds for claim in reply.claims] == [True, False]
    example = reply.claims[1].counterexample
    assert example.view.camera.x == 1 and example.pixel.before != example.pixel.after


def test_diff_takes_either_format(server):
    png = call(server, "Render", "view { target: ONE_BIT }").frame.data
    raw = call(server, "Render", "view { target: ONE_BIT } output { format: PLAYDATE }").frame.data
    request = pb.DiffRequest(
        before=pb.File(data=png), after=pb.File(data=bytes([raw[0] ^ 3]) + raw[1:])
    )
    assert call(server, "Diff", request).difference.changed_pixels == 2
    request.after.data = png[:99]
    assert refusal(server, "Diff", request) == ("INVALID_ARGUMENT", "after: the PNG is truncated")


@pytest.mark.parametrize(
    "method, request_text, start",
    [
        ("Render", "view { tick: -1 }", "view.tick: "),
        ("Render", "view { camera { x: 1073741825 } }", "view.camera.x: "),
        ("Render", 'view { text { text: "x" color: "red" } }', "view.text[0].color: "),
        ("Render", 'output { stamps: "nope" }', "output.stamps[0]: "),
        ("Render", "output { format: PLAYDATE }", "output.format: "),
        ("Render", "scene { world {} canvas { width: 16385 height: 1 } }", "scene.canvas.width: "),
        ("Render", "scene { world {} canvas { width: 16384 height: 4097 } }", "scene.canvas: "),
        (
            "Render",
            "scene { world { cells { width: 4097 height: 1 } } }",
            "scene.world.cells.width: ",
        ),
        ("Render", "scene { world { walkers { x: 12 } } }", "scene.world.walkers[0]: "),
        (
            "Render",
            "scene { layers { " + "ops {} " * 100001 + "} }",
            "scene.layers: 100001 operations",
        ),
        (
            "CheckClaims",
            "frames { camera_area { width: 100000 height: 100000 } } claims {}",
            "frames: ",
        ),
        (
            "CheckClaims",
            "scene { world { cells { width: 4096 height: 4096 } } } frames { seed_range { to: 999 } } claims {}",
            "frames: 1000 worlds",
        ),
        ("CheckClaims", "", "claims: "),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_names_its_field(server, method, request_text, start):
    code, message = refusal(server, method, request_text)
    assert code == "INVALID_ARGUMENT" and message.startswith(start)


def test_the_daemon_opens_no_path(server, tmp_path):
    path = support.picture(tmp_path / "secret.png", (1, 1), "red")
    for files in ("", f'files {{ name: "{path}" }}'):
        code, message = refusal(server, "Render", SHEET_SCENE % (1, 1, path) + files)
        assert code == "INVALID_ARGUMENT" and "neither its data nor its sha256" in message


def test_content_is_named_by_hash_verified_and_kept(server):
    data, digest = noise(3, 3)
    request = text_format.Parse(
        SHEET_SCENE % (3, 3, "s") + f'files {{ name: "s" sha256: "{digest}" }}', pb.RenderRequest()
    )
    code, message = refusal(server, "Render", request)
    assert code == "FAILED_PRECONDITION" and digest in message
    request.files[0].data = data + b"x"
    assert "another hash" in refusal(server, "Render", request)[1]
    request.files[0].data = data
    call(server, "Render", request)
    request.files[0].data = b""
    request.scene.canvas.width = 2
    assert call(server, "Render", request).frame.size.width == 2


def test_a_frame_past_4_mib_needs_the_stream_and_arrives_in_pieces(server):
    data, digest = noise(1920, 1080)
    job = SHEET_SCENE % (1920, 1080, "s") + f'files {{ name: "s" sha256: "{digest}" }} output {{}}'
    asked = []
    for _ in range(2):
        (frame,) = (
            frame
            for response in stream(server, job, {digest: data}, asked)
            for frame in response.frames
        )
        assert (
            Image.open(io.BytesIO(frame.data)).tobytes() == Image.open(io.BytesIO(data)).tobytes()
        )
    assert asked == [digest]
    code, message = refusal(server, "Render", job)
    assert code == "OUT_OF_RANGE" and "RenderSequence" in message


def test_337_playdate_frames_stream_in_order(server):
    job = "frames { view { target: ONE_BIT } tick_range { to: 336 } } output { format: PLAYDATE }"
    frames = [frame for response in stream(server, job) for frame in response.frames]
    assert [(frame.index, len(frame.data)) for frame in frames] == [
        (index, 12480) for index in range(337)
    ]


def test_health_and_reflection(server):
    with connect(server) as channel:
        serving = b"\x08\x01"
        assert channel.unary_unary("/grpc.health.v1.Health/Check")(b"") == serving
        list_services = b"\x3a\x01*"
        replies = channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        )(iter([list_services]))
        listed = next(replies)
        for service in (SERVICE, HISTORY, "grpc.health.v1.Health"):
            assert service.strip("/").encode() in listed
        for symbol in (SERVICE.strip("/").encode(), b"grpc.health.v1.Health"):
            file_containing_symbol = b"\x22" + bytes([len(symbol)]) + symbol
            replies = channel.stream_stream(
                "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
            )(iter([file_containing_symbol]))
            assert b".proto" in next(replies)


@pytest.mark.parametrize("service", ["", SERVICE, HISTORY])
def test_a_health_watch_hears_of_a_drain_and_does_not_prolong_it(service):
    name = service.strip("/").encode()
    with support.daemon("--drain-seconds", 600) as process, connect(process.address) as channel:
        watch = channel.unary_stream("/grpc.health.v1.Health/Watch")
        states = watch(b"\x0a" + bytes([len(name)]) + name, timeout=60)
        serving, not_serving = b"\x08\x01", b"\x08\x02"
        assert next(states) == serving
        process.send_signal(signal.SIGTERM)
        assert next(states) == not_serving
        assert process.wait(timeout=30) == 0
        assert states.code() == grpc.StatusCode.UNAVAILABLE


def test_an_error_gives_its_field_in_metadata(server):
    def field(method, request):
        with pytest.raises(grpc.RpcError) as caught:
            call(server, method, request)
        return dict(caught.value.trailing_metadata()).get("frameproof-field")

    assert field("MeasureText", 'text { font: "serif" }') == "text.font"
    disc = 'scene { layers { name: "l" ops { disc { radius: -1 } } } }'
    assert field("Render", disc) == "scene.layers[0].ops[0].disc.radius"
    assert field("Render", pb.RenderRequest.FromString(b"\xf8\x07\x01")) is None


def test_an_unknown_method_is_unimplemented(server):
    assert refusal(server, "Paint", pb.RenderRequest())[0] == "UNIMPLEMENTED"


def test_sigterm_lets_a_call_finish():
    with support.daemon() as process:
        responses = stream(process.address, "frames { tick_range { to: 599 } } output {}")
        count = len(next(responses).frames)
        process.send_signal(signal.SIGTERM)
        assert count + sum(len(response.frames) for response in responses) == 600
        assert process.wait(timeout=60) == 0


def test_the_command_line_resumes_a_broken_stream(cli):
    pan = [
        "pan",
        "--from",
        "0,0",
        "--to",
        "1999,0",
        "--size",
        "64x64",
        "--stamp",
        "readout",
        "--json",
    ]
    with support.daemon() as first:
        client = subprocess.Popen(
            support.Cli(first.address).command(*pan), stdout=subprocess.PIPE, text=True
        )
        lines = [client.stdout.readline()]
        first.kill()
    with support.daemon(listen=first.address), client:
        lines += client.stdout.readlines()
    assert client.returncode == 0 and "".join(lines) == cli(*pan)


def test_two_daemons_cannot_share_an_address(tmp_path):
    with support.daemon("--http", "127.0.0.1:0") as first:
        http = first.url.split("/")[2]
        for flags in (
            ["--listen", first.address],
            ["--listen", first.address.replace("127.0.0.1", "localhost")],
            ["--listen", "127.0.0.1:0", "--http", http],
        ):
            assert "is it in use?" in support.refused_daemon(*flags)
    with support.daemon(listen="unix:socket", cwd=tmp_path):
        assert "is it in use?" in support.refused_daemon("--listen", "unix:socket")
        assert support.Cli("unix:socket")("health") == "SERVING\n"


def test_a_missing_daemon_is_an_error():
    with support.daemon() as gone:
        pass
    assert "can't reach a daemon" in support.Cli(gone.address)("render", "-o", "f.png", code=2)


def test_measuring_text(server):
    metrics = call(
        server, "MeasureText", 'text { text: "one two 中" width: 42 height: 8 wrap: true }'
    ).metrics
    assert (metrics.bounds.width, metrics.bounds.height, metrics.lines, metrics.fits) == (
        42,
        16,
        2,
        False,
    )
    assert metrics.missing_characters == ["U+4E2D"]
    assert refusal(server, "MeasureText", 'text { font: "serif" }')[1].startswith("text.font: ")


def test_a_field_from_a_later_version_is_refused(server):
    request = pb.RenderRequest()
    request.view.MergeFromString(b"\xf8\x07\x01")
    assert "upgrade the daemon" in refusal(server, "Render", request)[1]


def test_comparing_resumes_at_a_pair(server):
    pairs = [{"before": {"data": noise(1, 1)[0]}}, {"after": {"data": noise(1, 1)[0]}}]
    request = pb.DiffManyRequest(job={"pairs": pairs, "first_pair": 1}).SerializeToString()
    with connect(server) as channel:
        (reply,) = channel.unary_stream(SERVICE + "DiffMany")(request)
    assert "NEW" in str(*pb.DiffManyResponse.FromString(reply).comparisons)
