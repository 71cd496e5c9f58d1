"""The browser adapter, on small pages."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from browsers import GAMES, RUNNER, game
from examples import frames
from support import picture, write

PAINT = """const context = canvas.getContext("2d");
function paint(color, ...box) { context.fillStyle = color; context.fillRect(...box); }"""


def page(script, head=""):
    shutil.copytree(GAMES / "adapters/browser", "frameproof")
    write(
        "index.html",
        f"""<!doctype html>{head}<canvas id="canvas" width="32" height="16"></canvas>
        <script type="module">
        import {{ attach, attachPhaser, layer, phaserLayer }} from "./frameproof/frameproof.js";
        {script}</script>""",
    )


def test_it_takes_over_time_chance_keys_loading_and_storage(cli):
    picture("late.png", (1, 1), "white")
    page(f"""{PAINT}
        const visits = (localStorage.visits = Number(localStorage.visits ?? 0) + 1);
        const [start, image] = [Date.now(), new Image()];
        let [ticks, intervals, keys, loadedAt] = [0, 0, 0, 0];
        setInterval(() => intervals++, 100);
        setTimeout(() => (image.src = "late.png"), 500);
        image.onload = () => (loadedAt = ticks);
        onkeydown = onkeyup = (event) => (keys += event.code === "Space");
        requestAnimationFrame(function frame(time) {{
          requestAnimationFrame(frame);
          ticks++;
          paint(`rgb(${{time / 10}} ${{performance.now() / 10}} ${{(new Date() - start) / 10}})`, 0, 0, 1, 1);
          paint(`rgb(${{intervals}} ${{keys}} ${{loadedAt}})`, 1, 0, 1, 1);
          paint(`rgb(${{visits}} 0 0)`, 2, 0, 1, 1);
          for (let x = 0; x < 32; x++) paint(`rgb(${{Math.random() * 255}} 0 0)`, x, 1, 1, 1);
        }});
        attach({{ canvas }});""")
    inputs = 'inputs { ticks: 9 buttons: "Space" } inputs { ticks: 50 }'
    [frame] = frames(cli, game(more=inputs) + "frames { ticks: 59 }")
    assert [frame.getpixel((x, 0))[:3] for x in range(3)] == [(100,) * 3, (10, 2, 30), (1, 0, 0)]
    assert len({frame.getpixel((x, 1)) for x in range(32)}) > 16


WEBGL_PAINT = """const gl = canvas.getContext("webgl", { antialias: false });
gl.enable(gl.SCISSOR_TEST);
function paint(color, x, y, width, height) {
  gl.scissor(x, 16 - y - height, width, height);
  gl.clearColor(...["red", "lime", "blue"].map((name) => +(name === color)), 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
}"""


@pytest.mark.parametrize("paint", [PAINT, WEBGL_PAINT], ids=["canvas", "webgl"])
def test_a_game_with_no_engine_has_a_camera_layers_and_variables(cli, paint):
    page(f"""{paint}
        const camera = {{ x: 0, y: 0 }};
        let label = "abc";
        function draw() {{
          paint("blue", 0, 0, 32, 16);
          layer("world", () => paint("lime", 20 - Math.floor(camera.x), 8, 4, 4));
          layer("hud", () => paint("red", 1, 1, label.length, 2));
        }}
        requestAnimationFrame(draw);
        attach({{ canvas, draw, camera, set: (name, value) => (label = value) }});""")
    write("strings.csv", "key,en\nshort,é é\nlong,far too long\n")
    write(
        "suite.txtpb",
        f"""cases {{ name: "case" goldens: false {game()} frames {{ pan {{ to {{ x: 2 }} }} subpixels: 2 }}
        claims {{ scroll {{ layers: "world" }} }} claims {{ pan_invariance {{ layers: "hud" }} }}
        claims {{ text_fits {{ layers: "hud" box {{ width: 4 height: 4 }} table: "strings.csv" variable: "label" }} }} }}""",
    )
    results = [claim["result"] for claim in cli.json("check", code=1)["cases"][0]["claims"]]
    assert [result["holds"] for result in results] == [True, True, False]
    assert 'row 2 "long"' in results[2]["reason"]


def test_a_phaser_game_that_loads_and_follows_passes_the_starting_suite(cli):
    picture("rock.png", (4, 4), "red")
    shutil.copy(GAMES / "node_modules/phaser/dist/phaser.min.js", ".")
    page(
        """const boot = { key: "boot", create() { this.scene.start("level"); } };
        const level = {
          key: "level",
          // More files than Phaser loads at once.
          preload() { for (let i = 0; i < 40; i++) this.load.image(`rock${i}`, `rock.png?${i}`); },
          create() {
            for (let i = 0; i < 40; i++) this.add.image(i * 9, Phaser.Math.RND.between(6, 14), `rock${i}`);
            this.player = this.add.rectangle(16, 8, 2, 2, 0xffffff);
            this.right = this.input.keyboard.addKey("RIGHT");
            this.cameras.main.setBackgroundColor("#000080").setBounds(0, 0, 400, 16).startFollow(this.player, true, 0.2);
            phaserLayer("hud", this.add.container(0, 0, [this.add.rectangle(4, 2, 4, 2, 0x00ff00).setScrollFactor(0)]));
          },
          update() { this.player.x += this.right.isDown ? 2 : 0; },
        };
        attachPhaser(new Phaser.Game({ type: Phaser.CANVAS, canvas, width: 32, height: 16, pixelArt: true, scene: [boot, level] }));""",
        head='<script src="phaser.min.js"></script>',
    )
    os.symlink(GAMES / "node_modules", "frameproof/node_modules")
    shutil.copy("frameproof/suite.txtpb.in", "suite.txtpb")
    written = cli.json("approve")["written"]
    assert len({Path(file).read_bytes() for file in written}) == 3
    # Claims draw each tick several times, which mustn't move a camera that follows.
    suite = Path("suite.txtpb").read_text()
    write(
        "suite.txtpb",
        suite.replace("60] }", '60] } claims { pan_invariance { layers: "hud" } }'),
    )
    cli("check")


def test_it_only_draws_unless_driven():
    script = f"""import * as frameproof from "{GAMES}/adapters/browser/frameproof.js";
        frameproof.attach({{}});
        frameproof.attachPhaser({{}});
        frameproof.phaserLayer("hud", {{}});
        frameproof.layer("hud", () => console.log("drawn"));"""
    command = ["node", "--input-type=module", "--eval", script]
    assert subprocess.check_output(command, text=True, timeout=60) == "drawn\n"


def test_mistakes_are_named(cli, monkeypatch):
    page('console.log("last words"); throw new Error("no such level");')
    write("suite.txtpb", f'cases {{ name: "case" {game()} }}')
    printed = cli("approve", code=2)
    assert "no such level" in printed and "last words" in printed
    monkeypatch.setenv("CHROMIUM", "./missing")
    assert "name it in CHROMIUM" in cli("approve", code=2)


def processes_with(mark):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark.encode() in (process / "cmdline").read_bytes():
                found.append(process.name)
    return found


@contextlib.contextmanager
def runner():
    """Yields the runner once it is ready, and its connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(120)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        env = os.environ | {"FRAMEPROOF_GAME": address, "FRAMEPROOF_GAME_KEY": "key"}
        with (
            subprocess.Popen(
                ["node", RUNNER], env=env, start_new_session=True, stdout=subprocess.PIPE, text=True
            ) as process,
            listener.accept()[0] as connection,
        ):
            connection.settimeout(120)
            with connection.makefile("rb") as lines:
                assert [lines.readline(), lines.readline()] == [b"frameproof 1 key\n", b"ready\n"]
            yield process, connection


@pytest.mark.parametrize("ending", ["connection", "runner", "group"])
def test_no_browser_outlives_a_game_that_hangs(ending):
    page('attach({ canvas, set() { console.log("hanging"); for (;;); } });')
    with runner() as (process, connection):
        connection.sendall(b"reset 0\nset a b\n")
        assert process.stdout.readline() == "hanging\n"
        [browser] = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        arguments = Path(f"/proc/{browser}/cmdline").read_text()
        profile = arguments.split("--user-data-dir=")[1].replace("\0", " ").split()[0]
        assert len(processes_with(profile)) > 2
        if ending != "connection":
            (os.killpg if ending == "group" else os.kill)(process.pid, signal.SIGKILL)
    deadline = time.monotonic() + 60
    while processes_with(profile) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not processes_with(profile)
    assert ending != "connection" or not Path(profile).exists()
    shutil.rmtree(profile, ignore_errors=True)


def test_only_its_browser_gets_files_and_only_those_of_the_folder(monkeypatch):
    write("outside.txt", "private")
    write("game/.env", "private")
    monkeypatch.chdir("game")
    page("""const paths = ["index.html", ".env", "..%2Foutside.txt"];
        const replies = await Promise.all(paths.map((path) => fetch(path)));
        console.log(`replies ${replies.map((reply) => reply.status)} ${location}`);
        attach({ canvas });""")
    with runner() as (process, _):
        _, statuses, url = next(x for x in process.stdout if x.startswith("replies")).split()
        assert statuses == "200,404,404"
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60)
