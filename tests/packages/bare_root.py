"""Runs programs in a root that has only the files of some Debian packages."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path


def dpkg_query(*arguments):
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def closure(depends):
    """The packages that a Depends field brings in, taking the first of any alternatives."""
    found = set()
    while new := set(re.findall(r"(?:^|,)\s*([^\s,:]+)", depends)) - found:
        found |= new
        depends = dpkg_query("--show", "--showformat=${Pre-Depends},${Depends},", *new)
    return found


class BareRoot:
    def __init__(self, path, packages):
        self.path = path
        for file in map(Path, dpkg_query("--listfiles", *packages).splitlines()):
            # Slim systems leave out the documentation that dpkg lists.
            if file.is_absolute() and file.is_file():
                copy = path / file.relative_to("/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy, follow_symlinks=False)
        for folder in ("dev", "proc", "tmp", "job"):
            (path / folder).mkdir()
        # From Debian 13, packages put everything below /usr.
        for folder in ("lib", "lib64"):
            if not (path / folder).exists():
                (path / folder).symlink_to(f"usr/{folder}")

    def command(self, *words, options=()):
        return [
            *("bwrap", "--unshare-user", "--uid", "1000", "--die-with-parent", "--clearenv"),
            *("--ro-bind", self.path, "/", "--dev", "/dev", "--ro-bind", "/proc", "/proc"),
            *("--tmpfs", "/tmp", "--bind", Path.cwd(), "/job", "--chdir", "/job"),
            *options,
            *words,
        ]

    def run(self, *words, code=0):
        """The test's own folder is the only one that is shared. Returns all that was printed."""
        done = subprocess.run(self.command(*words), capture_output=True, text=True, timeout=120)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    @contextlib.contextmanager
    def daemon(self, *words):
        """Yields the daemon's gRPC address and its dashboard's URL."""
        with open("sandbox.json", "w") as info:
            command = self.command(*words, options=["--info-fd", str(info.fileno())])
            process = subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, pass_fds=[info.fileno()]
            )
        with process:
            try:
                lines = [process.stdout.readline() for _ in range(2)]
                assert all(lines), "the daemon didn't start"
                yield [line.split()[-1] for line in lines]
                # bwrap passes no signal on.
                os.kill(json.loads(Path("sandbox.json").read_text())["child-pid"], signal.SIGTERM)
                assert process.wait(timeout=60) == 0
            finally:
                process.kill()
