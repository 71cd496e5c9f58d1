"""The daemon under load. Each test prints its figures."""

import hashlib
import json
import random
import socket
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import grpc
import pytest
import support
from frameproof.v1 import requests_pb2 as pb
from google.protobuf import text_format
from PIL import Image
from rpc import (
    SERVICE,
    SHEET_SCENE,
    call,
    connect,
    digest_of,
    metrics,
    png_of,
    refusal,
    stream,
    wait_until,
)
from support import memory_mib

ENDLESS = 'frames { camera_area { width: 10000 height: 10000 } } claims { pan_invariance { layers: "readout" } }'
# One frame of this takes most of an hour.
ONE_ENDLESS_FRAME = (
    'scene { canvas { width: 4096 height: 4096 } layers { name: "l" '
    + 'ops { fill: "#FF000080" } ' * 100_000
    + "} }"
)


def watched(*flags):
    return support.daemon("--http", "127.0.0.1:0", "--threads", 2, *flags)


def begin(channel, method, text, **options):
    request = text_format.Parse(text, getattr(pb, method + "Request")())
    return channel.unary_unary(SERVICE + method).future(request.SerializeToString(), **options)


def calls(process):
    return metrics(process.url)["frameproof_calls"]


class Client:
    """Makes requests of every kind, each with an answer that the daemon had no part in."""

    def __init__(self, address, seed, valleys):
        self.channel = connect(address)
        # Python's gRPC can fail a call when many threads make their first connections at once.
        grpc.channel_ready_future(self.channel).result(timeout=60)
        self.chance = random.Random(seed)
        self.valleys = valleys
        self.refused = 0
        kinds = {
            self.valley: 40,
            self.own_scene: 15,
            self.diff: 15,
            self.claim: 10,
            self.text: 10,
            self.sequence: 10,
        }
        self.kinds, self.weights = list(kinds), list(kinds.values())

    def run(self, count):
        for kind in self.chance.choices(self.kinds, self.weights, k=count):
            while not self.attempt(kind):
                self.refused += 1
                time.sleep(0.01)

    def attempt(self, kind):
        try:
            kind()
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED, error
            return False
        return True

    def ask(self, method, **fields):
        request = getattr(pb, method + "Request")(**fields).SerializeToString()
        return getattr(pb, method + "Response").FromString(
            self.channel.unary_unary(SERVICE + method)(request)
        )

    def picture(self):
        return Image.frombytes("RGB", (8, 8), self.chance.randbytes(192))

    def valley(self):
        (seed, target, x), png = self.chance.choice(self.valleys[1])
        assert (
            self.ask("Render", view={"seed": seed, "target": target, "camera": {"x": x}}).frame.data
            == png
        )

    def own_scene(self):
        """Always the same names, and never the same content. The padding fills the caches."""
        image = self.picture()
        data = png_of(image) + bytes(20_000)
        request = text_format.Parse(
            SHEET_SCENE % (8, 8, "s") + "output { digest: true }", pb.RenderRequest()
        )
        files = [{"name": "s", "data": data, "sha256": hashlib.sha256(data).hexdigest()}]
        assert self.ask(
            "Render", scene=request.scene, output=request.output, files=files
        ).frame.digest == digest_of(image)

    def diff(self):
        (seed, target, x), before = self.chance.choice(self.valleys[1])
        after = self.valleys[0][seed, target, self.chance.choice([x, (x + 1) % 20])]
        reply = self.ask("Diff", before={"data": before}, after={"data": after})
        assert (reply.difference.changed_pixels == 0) == (before == after)

    def claim(self):
        layer, length = self.chance.choice(["readout", "creatures"]), self.chance.randint(1, 9)
        claim = {
            "pan_invariance": {"layers": [layer], "may_cover": ["readout"] * (layer != "readout")}
        }
        (result,) = self.ask(
            "CheckClaims", frames={"pan": {"to": {"x": length}}}, claims=[claim]
        ).claims
        assert (result.holds, result.figures.examined) == (
            (True, length) if layer == "readout" else (False, 1)
        )

    def text(self):
        length = self.chance.randint(1, 99)
        assert (
            self.ask("MeasureText", text={"text": "x" * length}).metrics.bounds.width == 6 * length
        )

    def sequence(self):
        (seed, target, x), _ = self.chance.choice(self.valleys[1])
        frames = {
            "view": {"seed": seed, "target": target},
            "cameras": [{"x": x}, {"x": 0}, {"x": 19}],
        }
        request = pb.RenderSequenceRequest(job={"frames": frames, "output": {}}).SerializeToString()
        replies = self.channel.unary_stream(SERVICE + "RenderSequence")(request)
        got = [
            frame.data
            for reply in replies
            for frame in pb.RenderSequenceResponse.FromString(reply).frames
        ]
        assert got == [self.valleys[0][seed, target, at] for at in (x, 0, 19)]


def draw_valleys(cli):
    frames = {}
    for seed in range(5):
        for number, target in [(1, "color"), (2, "one-bit")]:
            folder = Path(f"{seed}-{target}")
            cli(
                "pan",
                "--seed",
                seed,
                "--target",
                target,
                "--from",
                "0,0",
                "--to",
                "19,0",
                "-o",
                folder,
            )
            frames |= {
                (seed, number, x): path.read_bytes()
                for x, path in enumerate(sorted(folder.iterdir()))
            }
    return frames, list(frames.items())


def test_64_clients_make_100000_requests_with_no_wrong_frame_and_level_memory(cli):
    cap, rounds, each = 128, 10, 157
    valleys = draw_valleys(cli)
    with watched("--memory-mib", cap) as process, ThreadPoolExecutor(64) as threads:
        clients = [Client(process.address, seed, valleys) for seed in range(64)]
        start, levels = time.monotonic(), []
        for _ in range(rounds):
            list(threads.map(lambda client: client.run(each), clients))
            levels.append(memory_mib(process))
        seconds, peak, counted = (
            time.monotonic() - start,
            memory_mib(process, "VmHWM"),
            metrics(process.url),
        )
    served = sum(count for name, count in counted.items() if 'requests_total{code="OK"' in name)
    print(
        f"{served:.0f} requests in {seconds:.0f} s; {sum(client.refused for client in clients)} refused and retried"
    )
    print(f"MiB after each tenth: {[round(level) for level in levels]}; peak {peak:.0f} of {cap}")
    assert served == 64 * rounds * each >= 100_000
    assert counted["frameproof_file_cache_bytes"] > 0.9 * cap * 2**20 / 8
    assert peak < cap and levels[-1] < 1.1 * levels[rounds // 2]


def test_large_frames_wait_their_turn_within_the_cap():
    scene = 'canvas { width: 2200 height: 2200 } layers { name: "l" ops { fill: "#FF000080" } }'
    render = ["render", support.write("s.txtpb", scene), "--json", "--stamp", "l", "-o"]
    with watched("--memory-mib", 256) as process, ThreadPoolExecutor(6) as threads:
        cli = support.Cli(process.address)
        hog = stream(
            process.address,
            f"scene {{ {scene} }} frames {{ tick_range {{ to: 9999999 }} }} output {{ format: NONE }}",
        )
        next(hog)
        wait_until(lambda: metrics(process.url)["frameproof_heap_bytes"] > 100 << 20)
        renders = [threads.submit(cli, *render, f"{number}.png") for number in range(6)]
        wait_until(lambda: any("RESOURCE_EXHAUSTED" in name for name in metrics(process.url)))
        hog.close()
        printed = {done.result() for done in renders}
        too_large = cli("render", "s.txtpb", "-o", "f.png", "--size", "8192x8192", code=2)
        peak = memory_mib(process, "VmHWM")
    print(f"peak {peak:.0f} MiB of 256")
    assert printed == {support.Cli()(*render, "f.png")} and peak < 256
    assert "this request alone would take the daemon past its limit of 256 MiB" in too_large


def test_overload_is_refused_and_the_command_line_waits():
    with watched("--max-calls", 2) as process, connect(process.address) as channel:
        sweeps = [begin(channel, "CheckClaims", ENDLESS) for _ in range(2)]
        wait_until(lambda: calls(process) == 2)
        code, message = refusal(process.address, "Render", "")
        assert code == "RESOURCE_EXHAUSTED" and "limit of 2 calls" in message
        with subprocess.Popen(
            support.Cli(process.address).command("render", "-o", "f.png")
        ) as client:
            refused = 'frameproof_requests_total{code="RESOURCE_EXHAUSTED",method="RenderSequence",protocol="grpc"}'
            wait_until(lambda: metrics(process.url).get(refused, 0) >= 3)
            for sweep in sweeps:
                sweep.cancel()
        assert client.returncode == 0 and Image.open("f.png").size == (400, 240)


@pytest.mark.parametrize(
    "method, text",
    [("CheckClaims", ENDLESS), ("Render", ONE_ENDLESS_FRAME)],
    ids=["sweep", "frame"],
)
@pytest.mark.parametrize("ending", ["deadline", "cancel"])
def test_work_stops_when_the_client_does(method, text, ending):
    with watched() as process, connect(process.address) as channel:
        reply = begin(channel, method, text, timeout=1.5 if ending == "deadline" else None)
        wait_until(lambda: calls(process) == 1)
        if ending == "cancel":
            time.sleep(0.5)
            reply.cancel()
        wait_until(reply.done)
        ended = time.monotonic()
        wait_until(lambda: calls(process) == 0, seconds=30)
        print(f"stopped {1000 * (time.monotonic() - ended):.0f} ms after the client")
        assert metrics(process.url)["frameproof_waiting_tasks"] == 0


def test_work_stops_when_an_http_client_hangs_up():
    body = json.dumps(
        {
            "frames": {"cameraArea": {"width": 10000, "height": 10000}},
            "claims": [{"panInvariance": {"layers": ["readout"]}}],
        }
    )
    with watched() as process:
        with socket.create_connection(("127.0.0.1", urlsplit(process.url).port)) as client:
            headers = (
                f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            )
            client.sendall(
                f"POST {SERVICE}CheckClaims HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()
            )
            wait_until(lambda: calls(process) == 1)
        wait_until(lambda: calls(process) == 0, seconds=30)


def test_a_client_that_stops_reading_holds_bounded_memory():
    def is_idle():
        before = support.cpu_ticks(process)
        time.sleep(0.5)
        return support.cpu_ticks(process) - before <= 1

    with watched() as process:
        # These frames would come to over 100 GB.
        responses = stream(process.address, "frames { tick_range { to: 9999999 } } output {}")
        next(responses)
        wait_until(is_idle)
        print(f"{memory_mib(process):.0f} MiB")
        assert calls(process) == 1 and memory_mib(process, "VmHWM") < 64
        assert call(process.address, "Render", "").frame.data
        indices = [frame.index for _ in range(100) for frame in next(responses).frames]
        assert indices == list(range(indices[0], indices[0] + len(indices)))
        responses.close()


def test_long_sweeps_let_small_requests_through():
    with watched() as process, connect(process.address) as channel:
        sweeps = [begin(channel, "CheckClaims", ENDLESS) for _ in range(32)]
        wait_until(lambda: calls(process) == 32)
        times = []
        for _ in range(200):
            start = time.perf_counter()
            assert begin(channel, "Render", "").result()
            times.append(time.perf_counter() - start)
        print(
            f"beside 32 sweeps: median {1000 * statistics.median(times):.1f} ms, worst {1000 * max(times):.1f} ms"
        )
        assert not any(sweep.done() for sweep in sweeps)
        for sweep in sweeps:
            sweep.cancel()


def test_an_idle_daemon_is_small():
    with support.keeper() as process:
        print(f"{memory_mib(process):.0f} MiB")
        assert memory_mib(process) < 32
