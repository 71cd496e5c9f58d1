import pytest

pytest.register_assert_rewrite("rpc", "support")
import support  # noqa: E402


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
