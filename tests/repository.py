"""Makes the test's folder a git repository."""

import subprocess

from support import approved


def git(*arguments):
    done = subprocess.run(["git", *map(str, arguments)], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def start():
    git("init", "--initial-branch=main")


def commit(folder="."):
    git("-C", folder, "add", "--all")
    git("-C", folder, "commit", "--allow-empty", "--message=Change")
    return git("-C", folder, "rev-parse", "HEAD")


def branch_off(cli, suite=None):
    """Commits an approved suite to "main", and switches to a new branch, "art"."""
    start()
    approved(cli, suite)
    commit()
    git("switch", "-c", "art")
