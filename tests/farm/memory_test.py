"""--memory-mib holds for whatever a request makes the daemon load."""

import base64
import contextlib
import gzip
import json
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import support
from rpc import SERVICE, call, connect, fetch, metrics, new_run, publish, wait_until
from support import memory_mib, write

CAP = 128
TOO_LARGE = f"this request alone would take the daemon past its limit of {CAP} MiB"
MAP = 'orientation="orthogonal" width="%d" height="%d" tilewidth="1" tileheight="1"'
TILESET = '<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tile.png"/></tileset>'


@pytest.fixture
def capped():
    with support.keeper("--memory-mib", CAP, "--threads", 2) as process:
        process.cli = support.Cli(process.address)
        yield process
        print(f"peak {memory_mib(process, 'VmHWM'):.0f} MiB of {CAP}")


@contextlib.contextmanager
def bystander(process):
    """Holds a call open, and makes small ones, so that no other call is ever alone."""
    done = threading.Event()

    def render():
        while not done.wait(0.01):
            with contextlib.suppress(grpc.RpcError):
                call(process.address, "Render", "")

    with connect(process.address) as channel:
        waiting = channel.stream_stream(SERVICE + "RenderSequence")(iter(done.wait, True))
        wait_until(lambda: metrics(process.url)["frameproof_calls"] == 1)
        thread = threading.Thread(target=render)
        thread.start()
        try:
            yield
        finally:
            waiting.cancel()
            done.set()
            thread.join()


def attempts(process, method):
    return {
        name.split('"')[1]: count
        for name, count in metrics(process.url).items()
        if name.startswith("frameproof_requests_total") and f'"{method}"' in name
    }


def check_it_held(process, at_rest):
    assert memory_mib(process, "VmHWM") < CAP
    # Each of the allocator's four arenas may keep 8 MiB.
    wait_until(lambda: memory_mib(process) < at_rest + 32)
    assert call(process.address, "Render", "").frame.data


def table(name, content, claims=1):
    write(name, content)
    write(
        "scene.txtpb",
        """variables { key: "label" value: "OK" }
        layers { name: "menu" space: SCREEN ops { text { text: "{label}" width: 99 height: 8 } } }""",
    )
    fits = f'text_fits {{ layers: "menu" table: "{name}" variable: "label" }}'
    listed = "".join(f'claims {{ name: "c{number}" {fits} }}' for number in range(claims))
    write("suite.txtpb", f'cases {{ name: "m" scene: "scene.txtpb" goldens: false {listed} }}')
    return ["check"]


def csv(rows):
    return "key,en,fr,de\n" + "".join(f"k{row},Go,Va,Los\n" for row in range(rows))


def draw(path):
    support.picture("tile.png", (1, 1), "red")
    return ["render", path, "--size", "8x8", "-o", "f.png"]


def tmx(side, content):
    return draw(write("m.tmx", f"<map {MAP % (side, side)}>{TILESET}{content}</map>"))


def packed_layers(side, count):
    cells = base64.b64encode(zlib.compress(b"\1\0\0\0" * side * side, 1)).decode()
    data = f'<data encoding="base64" compression="zlib">{cells}</data>'
    return tmx(side, f'<layer width="{side}" height="{side}">{data}</layer>' * count)


def json_map(members):
    start = '"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1'
    return draw(write("m.tmj", f'{{{start}, "layers": [], {members}}}'))


def font(glyphs):
    """Each glyph is the whole page, which takes 128 KiB."""
    support.picture("page.png", (1024, 1024), "white", mode="1")
    box = "x=0 y=0 width=1024 height=1024 xoffset=0 yoffset=0 xadvance=1 page=0"
    write(
        "f.fnt",
        'info face="f" size=8\ncommon lineHeight=8 base=8 scaleW=1024 scaleH=1024 pages=1\n'
        f'page id=0 file="page.png"\nchars count={glyphs}\n'
        + "".join(f"char id={65 + number} {box}\n" for number in range(glyphs)),
    )
    return ["text", "A", "--font", "f.fnt", "-o", "f.png"]


def scene(text):
    return ["render", write("scene.txtpb", text), "-o", "f.png"]


LOADS = {
    "a CSV table": lambda: table("t.csv", csv(400_000)),
    "a JSON table": lambda: table("t.json", json.dumps([{"en": "Go"}] * 700_000)),
    "one table for many claims": lambda: table("t.csv", csv(20_000), claims=24),
    "a layer that inflates": lambda: packed_layers(6000, 1),
    "many layers": lambda: packed_layers(1024, 40),
    "a map's elements": lambda: tmx(1, "<a/>" * 3_000_000),
    "a map's objects": lambda: tmx(
        1, "<objectgroup>" + '<object gid="1"/>' * 400_000 + "</objectgroup>"
    ),
    "a JSON map's lists": lambda: json_map('"a": [' + "0," * 6_000_000 + "0]"),
    "a JSON map's objects": lambda: json_map('"a": [' + '{"a":0},' * 1_000_000 + "0]"),
    "a font's glyphs": lambda: font(1000),
    "a frame": lambda: scene(
        'canvas { width: 8192 height: 8192 } layers { name: "l" ops { fill: "#FF000080" } }'
    ),
}


@pytest.mark.parametrize("load", LOADS)
def test_what_can_never_fit_is_refused_once_within_the_cap(capped, load):
    command, at_rest = LOADS[load](), memory_mib(capped)
    with bystander(capped):
        assert TOO_LARGE in capped.cli(*command, code=2)
        assert attempts(capped, "RenderSequence") == {"OUT_OF_RANGE": 1}
    check_it_held(capped, at_rest)


def test_what_fits_is_served_and_its_memory_goes_back(capped):
    at_rest = memory_mib(capped)
    capped.cli(*table("t.csv", csv(60_000)))
    capped.cli(*packed_layers(1024, 12))
    assert memory_mib(capped, "VmHWM") > at_rest + 48
    check_it_held(capped, at_rest)


def test_loads_that_fit_only_in_turn_are_all_served(capped):
    commands = [
        table("t.csv", csv(50_000)),
        packed_layers(1024, 12),
        json_map('"a": [' + "0," * 800_000 + "0]"),
    ]
    # A scene of its own for each, so that none is found in the cache.
    commands += [
        [*command[:3], f"9x{height}", "-o", f"{height}-{command[1]}.png"]
        for command in commands[1:]
        for height in (1, 2)
    ]
    with ThreadPoolExecutor(len(commands)) as threads:
        list(threads.map(lambda command: capped.cli(*command), commands))
    assert memory_mib(capped, "VmHWM") < CAP


def test_caches_make_way_for_a_request_at_its_first_attempt(capped):
    for count in (1, 2):
        capped.cli(*packed_layers(1024, count))
    assert metrics(capped.url)["frameproof_scene_cache_bytes"] > 12 << 20
    capped.cli(*packed_layers(1024, 15))
    assert attempts(capped, "RenderSequence") == {"OK": 3}


def test_a_report_is_refused_once_within_the_cap(capped):
    run, files = new_run(support.noisy(1, 0, side=1))
    frames = run.report.cases[0].frames
    frames.extend([frames[0]] * 50_000)
    at_rest = memory_mib(capped)
    with bystander(capped), connect(capped.address) as channel:
        with pytest.raises(grpc.RpcError, match=TOO_LARGE):
            publish(channel, run, files)
    check_it_held(capped, at_rest)


BODIES = {
    "long": lambda: (b" " * (60 << 20), "identity"),
    "inflating": lambda: (gzip.compress(b" " * (88 << 20), 1), "gzip"),
    "of many keys": lambda: (json.dumps(dict.fromkeys(range(1_000_000), 0)), "identity"),
}


@pytest.mark.parametrize("kind", BODIES)
def test_an_http_body_is_refused_for_good_within_the_cap(capped, kind):
    (body, encoding), at_rest = BODIES[kind](), memory_mib(capped)
    headers = {"Content-Type": "application/json", "Content-Encoding": encoding}
    with bystander(capped):
        assert TOO_LARGE in fetch(capped.url, SERVICE + "Render", body, headers).body.decode()
    check_it_held(capped, at_rest)
