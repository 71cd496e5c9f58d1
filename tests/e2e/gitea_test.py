"""A pull request's way through review, on a real Gitea."""

import html
import json
import os
import pwd
import re
import socket
import subprocess
from pathlib import Path

import pytest
import support
from PIL import Image
from repository import git
from rpc import connect, fetch, new_run, post, publish, wait_until
from support import approved, scene, write

# Where ./run installs it.
CACHE = Path(pwd.getpwuid(os.getuid()).pw_dir, ".cache/frameproof/tools")
GITEA = Path(os.environ.get("TOOLS", CACHE), "bin/gitea")
SETTINGS = """
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[oauth2]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        user = pwd.getpwuid(os.getuid()).pw_name
        settings = write(folder / "app.ini", SETTINGS.format(user=user, port=self.port))
        self.command = [GITEA, "--work-path", folder, "--config", settings]
        self.env = {"PATH": os.environ["PATH"], "HOME": folder, "USER": user}
        self.run("migrate")
        self.token = self.add_user("studio", "all")
        self.bot_token = self.add_user("frames", "write:repository,write:issue,read:user")

    def run(self, *words):
        return subprocess.check_output([*self.command, *words], env=self.env, text=True)

    def add_user(self, name, scopes):
        """Returns its token."""
        flags = f"--username {name} --email {name}@example.com --random-password --must-change-password=false --access-token --access-token-scopes {scopes}"
        return re.search(r"\b[0-9a-f]{40}\b", self.run("admin", "user", "create", *flags.split()))[
            0
        ]

    def is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def text(self, path, body=None, method=None):
        headers = {"Authorization": f"token {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body)
        response = fetch(self.url, "/api/v1/" + path, data, headers, method=method)
        assert response.status < 300, response.body
        return response.body.decode()

    def __call__(self, path, body=None):
        return json.loads(self.text(path, body))


@pytest.fixture(scope="module")
def gitea(tmp_path_factory):
    assert GITEA.exists(), "./run test installs Gitea, with micromamba"
    forge = Gitea(tmp_path_factory.mktemp("gitea"))
    with subprocess.Popen([*forge.command, "web"], env=forge.env) as process:
        try:
            wait_until(lambda: process.poll() is not None or forge.is_up())
            yield forge
        finally:
            process.kill()


@pytest.fixture
def keeper(gitea):
    env = os.environ | {"FRAMEPROOF_FORGE_TOKEN": gitea.bot_token}
    with support.keeper("--forge-url", gitea.url + "/api/v1", env=env) as process:
        process.cli = support.Cli(process.address)
        yield process


def push():
    git("add", "scene.txtpb", "suite.txtpb", "approved")
    git("commit", "-qm", "Change the art")
    git("push", "-qu", "origin", "HEAD")


class PullRequest:
    """Recolours the rock, in a new private repository."""

    def __init__(self, gitea, cli, name):
        self.gitea, self.path = gitea, f"repos/studio/{name}"
        gitea("user/repos", {"name": name, "private": True, "default_branch": "main"})
        gitea.text(f"{self.path}/collaborators/frames", {"permission": "write"}, "PUT")
        git("init", "-qb", "main")
        git("config", "http.proxy", "")
        remote = f"http://studio:{gitea.token}@127.0.0.1:{gitea.port}/studio/{name}.git"
        git("remote", "add", "origin", remote)
        approved(cli)
        push()
        git("checkout", "-qb", "art")
        scene("#5A6470")
        push()
        # Gitea takes a push in the background.
        wait_until(lambda: not gitea(self.path)["empty"])
        gitea(f"{self.path}/pulls", {"title": "Art", "head": "art", "base": "main"})

    def states(self):
        """Of the newest commit, in the order they were set."""
        statuses = self.gitea(f"{self.path}/statuses/{git('rev-parse', 'HEAD')}")
        return [status["status"] for status in sorted(statuses, key=lambda each: each["id"])]

    def comment(self, words):
        """Waits for the only comment to have these words."""
        path = f"{self.path}/issues/1/comments"
        wait_until(lambda: any(words in each["body"] for each in self.gitea(path)), 60)
        [only] = self.gitea(path)
        return only["body"]


def check(keeper, code):
    keeper.cli("check", "--base", "origin/main", "--publish", code=code)


def accept(keeper, run, frames):
    [case] = post(keeper.url, "GetRun", {"run": run})["report"]["cases"]
    decisions = [{"frame": frame["id"], "decision": "ACCEPTED"} for frame in case[frames]]
    post(keeper.url, "ReviewFrames", {"run": run, "decisions": decisions})


def test_a_change_is_reviewed_once_and_an_unreviewed_golden_waits(gitea, keeper, cli):
    pull = PullRequest(gitea, cli, "game")
    check(keeper, code=1)
    comment = pull.comment(f"[Run 1]({keeper.url}#/runs/1)")
    assert pull.states() == ["failure"]
    assert re.search("3 frames: .*3D7799 became 5A6470", comment)

    accept(keeper, 1, "frames")
    pull.comment("frameproof approve --run 1")
    assert pull.states() == ["failure"]

    assert "3 goldens written" in keeper.cli("approve", "--run", 1)
    push()
    check(keeper, code=0)
    assert "nothing left to review" in pull.comment("[Run 2]")
    assert pull.states() == ["success"]

    scene("#112233")
    cli("approve")
    push()
    check(keeper, code=0)
    assert "3 undecided" in pull.comment("[Run 3]")
    assert pull.states() == ["pending"]
    accept(keeper, 3, "baseChanges")
    pull.comment("nothing left to review")
    assert pull.states() == ["pending", "success"]


def test_names_stay_text(gitea, keeper, cli):
    pull = PullRequest(gitea, cli, "names")
    gitea(f"{pull.path}/issues", {"title": "Not to be referred to"})
    names = [
        "@studio #2 studio/names#2 closes #2",
        f"{gitea.url}/studio/names/issues/2 me@example.com",
        "<img src=x> <!-- &amp; </code> **bold** [link](x) ![picture](x) :smile: $x$ a|b \\",
        "` @studio `` #2 ```",
        "one\n\n# heading\r- @studio",
    ]
    project, commit = "127.0.0.1/studio/names", git("rev-parse", "HEAD")
    run, files = new_run([Image.new("RGB", (1, 1))], project=project, commit=commit, pull_request=1)
    for name in names:
        case = run.report.cases.add(suite=name, name=name, error=name)
        case.claims.add(result={"name": name, "reason": name})
    run.report.variant = names[0]
    with connect(keeper.address) as channel:
        publish(channel, run, files)

    request = {"Text": pull.comment("Run 1"), "Mode": "comment"}
    page = gitea.text(f"{pull.path}/markdown", request)
    shown = [html.unescape(code) for code in re.findall("<code[^>]*>([^<]*)</code>", page)]
    for name in names:
        assert shown.count(re.sub("[`\r\n]", lambda c: f"\\x{ord(c[0]):02X}", name)) >= 3
    assert set(re.findall(r"<(\w+)", page)) == {"h3", "p", "a", "code", "strong", "ul", "li"}
    links = re.findall('href="([^"]*)"', page)
    assert [link for link in links if commit not in link] == [f"{keeper.url}#/runs/1"]
    assert not gitea(f"{pull.path}/issues/2/timeline")
