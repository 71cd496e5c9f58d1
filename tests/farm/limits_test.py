"""Input past each limit is refused at once, by name, in a process that has only 1 GiB."""

import os
import resource
import subprocess
import time

import grpc
import pytest
import support
from rpc import SERVICE, connect, post, refusal
from support import raw_png, write

CAPPED = ["prlimit", f"--as={1 << 30}"]
RENDER = ["render", "scene.txtpb", "-o", "f.png"]
CLAIM = 'goldens: false claims { pan_invariance { layers: "readout" } }'


def scene(text):
    return lambda: write("scene.txtpb", text) and RENDER


def sheet(make):
    def prepare():
        make()
        return scene(
            'sheets { name: "s" file: "s.png" } layers { name: "l" ops { blit { sheet: "s" } } }'
        )()

    return prepare


def suite(text):
    return lambda: write("suite.txtpb", f'cases {{ name: "c" {text} }}') and ["check"]


def large_file():
    os.truncate(write("s.png", ""), (64 << 20) + 1)


def two_frames(size):
    return lambda: raw_png("s.png", size, 8, 6, [b""]) and ["diff", "s.png", "s.png"]


def nested(name, opening, closing, around="%s"):
    return lambda: (
        write(name, around % (opening * 100_000 + closing * 100_000))
        and ["render", name, "-o", "f.png"]
    )


MAP = 'orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"'
LIMITS = {
    "a canvas's side": (scene("canvas { width: 16385 height: 1 } world {}"), "16384"),
    "a canvas's area": (scene("canvas { width: 16384 height: 4097 } world {}"), "67108864"),
    "an asset's side": (sheet(lambda: raw_png("s.png", (1, 1_000_001), 8, 6, [b""])), "1000000"),
    "an asset's area": (sheet(lambda: raw_png("s.png", (16384, 16384), 8, 6, [b""])), "67108864"),
    "a frame's side": (two_frames((2**31 - 1, 1)), "16384"),
    "a frame's area": (two_frames((16384, 4097)), "67108864"),
    "an asset's bytes": (sheet(large_file), "64 MiB"),
    "operations": (
        scene('layers { name: "l" ' + 'ops { fill: "#000000" }' * 100_001 + "}"),
        "100000",
    ),
    "world cells": (scene("world { cells { width: 4097 height: 4096 } }"), "4096"),
    "a coordinate": (
        scene('layers { name: "l" ops { line { from { x: 1073741825 } color: "#000000" } } }'),
        "1073741824",
    ),
    "a camera": (lambda: ["render", "--camera=-1073741825,0", "-o", "f.png"], "1073741824"),
    "nesting in JSON": (nested("scene.json", "[", "]", '{"layers": %s}'), "100"),
    "nesting in a map": (nested("map.tmx", "<group>", "</group>", f"<map {MAP}>%s</map>"), "100"),
    "simulation work": (
        suite(
            "inline_scene { world { cells { width: 4096 height: 4096 } } } frames { seed_range { to: 256 } } "
            + CLAIM
        ),
        "4294967296",
    ),
    "frames": (
        suite("frames { camera_area { width: 10001 height: 10000 } } " + CLAIM),
        "100000000",
    ),
    "frames with goldens": (suite("frames { tick_range { to: 100000 } }"), "100000"),
}


@pytest.fixture(scope="module")
def capped_daemon():
    with support.daemon(
        "--threads", 2, "--memory-mib", 512, "--http", "127.0.0.1:0", within=CAPPED
    ) as process:
        yield process


def cpu_seconds(process):
    """Of this test's children, and of the daemon. Unlike the clock, it is the same on a busy machine."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    ticks = support.cpu_ticks(process)
    return children.ru_utime + children.ru_stime + ticks / os.sysconf("SC_CLK_TCK")


@pytest.mark.parametrize("through_daemon", [False, True], ids=["in-process", "grpc"])
@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit(capped_daemon, limit, through_daemon):
    prepare, named = LIMITS[limit]
    command = support.Cli(capped_daemon.address if through_daemon else None).command(*prepare())
    before, start = cpu_seconds(capped_daemon), time.monotonic()
    done = subprocess.run([*CAPPED, *command], capture_output=True, text=True)
    print(f"{limit}: {1000 * (time.monotonic() - start):.0f} ms")
    printed = done.stdout + done.stderr
    assert done.returncode == 2 and named in printed.replace(",", ""), printed
    assert cpu_seconds(capped_daemon) - before < 1


def test_a_small_request_that_would_swell_is_stopped(capped_daemon):
    def field(number, content):
        size, length = len(content), b""
        while size >= 128:
            size, length = size >> 7, length + bytes([size & 127 | 128])
        return bytes([number << 3 | 2]) + length + bytes([size]) + content

    class Swelling:
        """Thirty million empty layers, which would take 4 GB."""

        def SerializeToString(self):
            return field(1, field(9, b"") * 30_000_000)

    # The first attempt may only empty the caches.
    refusal(capped_daemon.address, "Render", Swelling())
    code, message = refusal(capped_daemon.address, "Render", Swelling())
    assert code == "OUT_OF_RANGE" and "512 MiB" in message
    assert support.memory_mib(capped_daemon, "VmHWM") < 512
    assert post(capped_daemon.url, "Render", {})["frame"]


def test_a_line_two_billion_pixels_long_costs_what_is_on_screen(capped_daemon):
    scene(
        'layers { name: "l" ops { line { from { x: -1073741824 y: -1073741824 } to { x: 1073741824 y: 1073741824 } color: "#000000" } } }'
    )()
    before = cpu_seconds(capped_daemon)
    assert support.Cli().json(*RENDER, "--stamp", "l")["stamps"][0]["written"] == 240
    assert cpu_seconds(capped_daemon) - before < 1


def test_a_compressed_request_is_not_inflated():
    with support.daemon() as process, connect(process.address) as channel:
        with pytest.raises(grpc.RpcError) as caught:
            channel.unary_unary(SERVICE + "Render")(
                bytes(100 << 20), compression=grpc.Compression.Gzip
            )
        assert caught.value.code().name == "UNIMPLEMENTED"
        assert support.memory_mib(process, "VmHWM") < 50
