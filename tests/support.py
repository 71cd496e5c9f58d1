"""Runs the programs under test, and makes inputs for them."""

import contextlib
import json
import os
import random
import struct
import subprocess
import zlib
from pathlib import Path

from PIL import Image

ROOT = Path(os.environ.get("FRAMEPROOF_ROOT", Path(__file__).resolve().parents[1]))
BIN = Path(os.environ.get("FRAMEPROOF_BIN", ROOT / "bazel-bin"))
CLI = BIN / "clients/cli/frameproof"
DAEMON = BIN / "server/frameproofd"

# A sanitizer's report must not pass for "a difference", which is exit code 1.
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"


class Cli:
    def __init__(self, server=None):
        self.server = server

    def command(self, *arguments):
        local = arguments[0] in ("hash", "convert", "init", "merge", "font") or not self.server
        return [CLI, *map(str, arguments), *([] if local else ["--server", self.server])]

    def __call__(self, *arguments, code=0):
        """Returns all that it printed, having checked its exit code."""
        done = subprocess.run(self.command(*arguments), capture_output=True, text=True, timeout=280)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + (done.stderr if "--json" not in arguments else "")

    def json(self, *arguments, code=0):
        return json.loads(self(*arguments, "--json", code=code))

    def claim(self, case, code):
        """Checks a case that has one claim and no goldens, and returns the claim's result."""
        write("suite.txtpb", f'cases {{ name: "case" goldens: false {case} }}')
        return self.json("check", "suite.txtpb", code=code)["cases"][0]["claims"][0]["result"]


@contextlib.contextmanager
def daemon(*flags, listen="127.0.0.1:0", within=(), cwd="/", **options):
    """Yields a daemon's process, with its `address` and, given --http, its `url`.

    It runs where it can't see a test's files. `within` is a command to run it through.
    """
    quiet = [] if "stderr" in options else ["--quiet"]
    command = [*within, DAEMON, "--listen", listen, *quiet, *map(str, flags)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=cwd, **options
    ) as process:
        try:
            process.address = process.stdout.readline().split()[-1]
            if "--http" in flags:
                process.url = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.terminate()
    assert process.returncode in (0, -9)


def keeper(*flags, **options):
    """A daemon with a dashboard, and its history in the test's folder."""
    return daemon("--http", "127.0.0.1:0", "--data-dir", Path("data").absolute(), *flags, **options)


def refused_daemon(*flags, **options):
    """Returns why it wouldn't start."""
    done = subprocess.run([DAEMON, *flags], capture_output=True, text=True, timeout=60, **options)
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr


def cpu_ticks(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))


def memory_mib(process, kind="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(kind + ":")[1].split()[0]) / 1024


def scene(color="#3D7799"):
    """A rock on a sky."""
    return write(
        "scene.txtpb",
        f"""canvas {{ width: 32 height: 16 }}
        layers {{ name: "world" ops {{ fill: "#6DBEC7" }}
          ops {{ rect {{ x: 12 y: 4 width: 5 height: 4 color: "{color}" }} }} }}""",
    )


def case(name="pan", frames=3, more=""):
    """A pan over that scene."""
    return f'cases {{ name: {json.dumps(name, ensure_ascii=False)} scene: "scene.txtpb" frames {{ pan {{ to {{ x: {frames - 1} }} }} }} {more} }}\n'


def approved(cli, suite=None):
    scene()
    write("suite.txtpb", suite or case())
    cli("approve")


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def picture(path, size, color, *boxes, mode="RGBA"):
    """Saves a plain picture, with each (x, y, width, height, colour) painted on it."""
    image = Image.new(mode, size, color)
    for x, y, width, height, ink in boxes:
        image.paste(ink, (x, y, x + width, y + height))
    image.save(write(path, b""), "PNG")
    return path


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def raw_png(path, size, depth, color_type, rows, extra=b""):
    """Saves a PNG of exactly these samples and extra chunks."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, color_type, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
    return write(path, b"\x89PNG\r\n\x1a\n" + header + extra + data + chunk(b"IEND", b""))


def snapshot(folder):
    """Every file below a folder, with its bytes and when it was written."""
    return {
        p: (p.read_bytes(), p.stat().st_mtime_ns) for p in Path(folder).rglob("*") if p.is_file()
    }


def self_signed(folder):
    """Writes cert.pem and key.pem, for loopback."""
    folder.mkdir(exist_ok=True)
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -out cert.pem -keyout key.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


def noisy(count, seed, side=128):
    """Pictures that don't compress."""
    chance = random.Random(seed)
    return [
        Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side))
        for _ in range(count)
    ]
