"""The Python client, on freshly generated stubs."""

import io
import os
import random
import subprocess
import sys
from pathlib import Path

import grpc
import pytest
from google.protobuf import text_format
from PIL import Image
from support import BIN, ROOT, daemon, self_signed, write

STUBS = Path(os.environ["TEST_TMPDIR"], "my stubs")
subprocess.run([ROOT / "clients/python/generate.sh", STUBS], check=True)
sys.path.insert(0, str(STUBS))
from frameproof.v1 import checks_pb2  # noqa: E402
from frameproof.v1 import requests_pb2 as pb  # noqa: E402
from frameproof_client import Client  # noqa: E402

TOKEN = "0123456789abcdef"


@pytest.fixture
def client(server):
    with Client(server, plaintext=True) as client:
        yield client


def test_a_frame_equals_the_command_lines(client, cli):
    cli("render", "--seed", 7, "-o", "seven.png")
    expected = pb.File(name="seven.png", data=Path("seven.png").read_bytes())
    for seed, verdict in ((7, checks_pb2.PASSED), (8, checks_pb2.CHANGED)):
        frame = client.render(pb.RenderRequest(view={"seed": seed})).frame
        actual = pb.File(name="actual.png", data=frame.data)
        assert client.diff(pb.DiffRequest(before=expected, after=actual)).verdict == verdict


@pytest.mark.parametrize("space, holds", [("SCREEN", True), ("WORLD", False)])
def test_a_failed_claim_is_a_result(client, space, holds):
    request = f"""scene {{ canvas {{ width: 16 height: 8 }}
      layers {{ name: "ground" ops {{ fill: "#000000" }} ops {{ rect {{ x: 12 width: 2 height: 8 color: "#00FF00" }} }} }}
      layers {{ name: "hud" space: {space} ops {{ rect {{ x: 4 width: 2 height: 2 color: "#FFFFFF" }} }} }} }}
      frames {{ pan {{ to {{ x: 3 }} }} }} claims {{ pan_invariance {{ layers: "hud" }} }}"""
    assert client.check_claims(text_format.Parse(request, pb.CheckClaimsRequest())).passed == holds


def test_large_files_and_frames_travel_in_pieces(client):
    noise = Image.frombytes("RGB", (1300, 1300), random.Random(1).randbytes(1300 * 1300 * 3))
    noise.save("noise.png", compress_level=0)
    job = """scene { canvas { width: 1300 height: 1300 } sheets { name: "s" file: "noise.png" }
      layers { name: "l" ops { blit { sheet: "s" } } } } frames { ticks: [0, 1] } output {}"""
    files = {"noise.png": Path("noise.png").read_bytes()}
    responses = client.render_sequence(text_format.Parse(job, pb.Job()), files)
    frames = [Image.open(io.BytesIO(f.data)) for response in responses for f in response.frames]
    assert [frame.convert("RGB").tobytes() == noise.tobytes() for frame in frames] == [True, True]


def test_a_stream_raises_the_daemons_error(client):
    with pytest.raises(grpc.RpcError, match="scene.canvas"):
        list(client.render_sequence(pb.Job(scene={"canvas": {"width": -1}}, output={})))


def test_tls_and_tokens(monkeypatch):
    certificate, key = self_signed(Path.cwd())
    tokens = write("tokens", TOKEN).resolve()
    with daemon("--tls-cert", certificate, "--tls-key", key, "--token-file", tokens) as process:

        def outcome(**options):
            with Client(process.address, **options) as client:
                try:
                    return client.render(pb.RenderRequest()).frame.data[1:4].decode()
                except grpc.RpcError as error:
                    return error.code().name

        trusted = certificate.read_bytes()
        assert outcome(tls_ca=trusted, token=TOKEN) == "PNG"
        assert outcome(tls_ca=trusted) == "UNAUTHENTICATED"
        assert outcome(token=TOKEN) == "UNAVAILABLE"
        monkeypatch.setenv("FRAMEPROOF_TOKEN", TOKEN)
        assert outcome(tls_ca=trusted) == "PNG"


def test_the_manuals_example_runs(server):
    example = (BIN / "docs/example.py").read_text()
    exec(example.replace("127.0.0.1:7455", server), {})
    assert Image.open("frame.png").format == "PNG"
