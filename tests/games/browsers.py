"""Where the browser adapter is."""

from support import ROOT

# The real folder, since Bazel's copy lacks the packages that ./run installs.
GAMES = (ROOT / "clients/games/package-lock.json").resolve().parent
RUNNER = GAMES / "adapters/browser/runner/main.js"


def game(page="index.html", root=".", more=""):
    command = f'["node", "{RUNNER}", "--root", "{root}", "{page}"]'
    return f"game {{ command: {command} timeout_seconds: 120 {more} }}"
