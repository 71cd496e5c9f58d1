import os

import pytest

pytest.register_assert_rewrite("rpc", "support")
import support  # noqa: E402


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def outside_ci(monkeypatch):
    """With none of the machine's own settings of git, nor its CI system's."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "CI_", "CHANGE_", "BRANCH_NAME")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture(scope="session")
def server():
    with support.daemon() as process:
        yield process.address


@pytest.fixture
def keeper():
    """A daemon with a dashboard and an empty history, and its `cli`."""
    with support.keeper() as process:
        process.cli = support.Cli(process.address)
        yield process


@pytest.fixture
def cli():
    return support.Cli()


@pytest.fixture(params=["in-process", "grpc"])
def either(request):
    """The command line, first alone and then through a daemon."""
    return support.Cli(request.getfixturevalue("server") if request.param == "grpc" else None)
