"""Tokens and TLS, for gRPC and HTTP alike."""

import os
import select
import socket
import socketserver
import ssl
import threading
from pathlib import Path

import grpc
import pytest
import support
from rpc import connect, fetch, post, refusal
from support import approved, refused_daemon, scene, write

FULL = "full-0123456789abcdef"
READ_ONLY = "read-0123456789abcdef"
NOT_KNOWN_AS_LOOPBACK = "[::ffff:127.0.0.1]"


def bearer(token):
    return {"Authorization": "Bearer " + token}


@pytest.fixture
def no_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def guarded():
    # As an editor on Windows would save it.
    tokens = write("tokens", f"\ufeff# CI and people\r\n\r\n{FULL}  art team \r\n").absolute()
    env = os.environ | {"FRAMEPROOF_READ_TOKEN": READ_ONLY}
    with support.keeper("--token-file", tokens, "--host", "Frames.example", env=env) as process:
        process.cli = support.Cli(process.address)
        yield process


def test_nothing_but_health_and_the_page_is_open(guarded, monkeypatch):
    assert refusal(guarded.address, "Render", "")[0] == "UNAUTHENTICATED"
    assert "needs a bearer token; set FRAMEPROOF_TOKEN" in guarded.cli(
        "render", "-o", "f.png", code=2
    )
    for headers in ({}, bearer(FULL + "x"), bearer(FULL[:-1]), {"Authorization": FULL}):
        assert post(guarded.url, "ListRuns", {}, 401, headers)["code"] == "unauthenticated"
        for path in ("/metrics", f"/frames/{'0' * 64}.png"):
            assert fetch(guarded.url, path, headers=headers).status == 401
    assert fetch(guarded.url, "/metrics", headers=bearer(READ_ONLY)).status == 200
    assert fetch(guarded.url, "/").status == fetch(guarded.url, "/healthz").status == 200
    assert fetch(guarded.url, "/", headers={"Host": "frames.example:443"}).status == 200
    assert guarded.cli("health") == "SERVING\n"
    with connect(guarded.address) as channel:
        reflect = channel.unary_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        )
        list_services = b"\x3a\x01*"
        assert b"HistoryService" in next(
            reflect(list_services, metadata=[("authorization", "Bearer " + READ_ONLY)])
        )
        # A server that cancels a stream can't always say why.
        with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED|CANCELLED"):
            next(reflect(list_services))
    monkeypatch.setenv("FRAMEPROOF_TOKEN", FULL + "x")
    assert "doesn't know that token" in guarded.cli("runs", code=2)


def test_a_read_only_token_can_neither_publish_nor_accept(guarded, cli, monkeypatch):
    approved(cli)
    scene("#5A6470")
    monkeypatch.setenv("FRAMEPROOF_TOKEN", READ_ONLY)
    assert "not published: this token is read-only" in guarded.cli("check", "--publish", code=2)
    assert guarded.cli.json("check", "--publish", "--token-file", "tokens", code=1)["run"] == 1
    accept = {"run": 1, "decisions": [{"frame": 1, "decision": "ACCEPTED"}]}
    assert (
        post(guarded.url, "ReviewFrames", accept, 403, bearer(READ_ONLY))["code"]
        == "permission_denied"
    )
    guarded.cli("approve", "--run", 1, code=2)
    post(guarded.url, "ReviewFrames", accept, headers=bearer(FULL))
    report = post(guarded.url, "GetRun", {"run": 1}, headers=bearer(READ_ONLY))["report"]
    assert report["cases"][0]["frames"][0]["review"]["author"] == "art team"
    assert "1 golden written" in guarded.cli("approve", "--run", 1)


@pytest.mark.parametrize(
    "flags, environment, words",
    [
        (
            ["--listen", "0.0.0.0:0"],
            {},
            "--listen: other machines can reach 0.0.0.0:0, so it needs a token",
        ),
        (["--listen", "[::]:0"], {}, "needs a token"),
        (["--listen", "0:0"], {}, "needs a token"),
        (["--listen", ":0"], {}, "expected HOST:PORT"),
        (["--listen", "127.0.0.1:0", "--http", "0.0.0.0:0"], {}, "--http: other machines"),
        ([], {"FRAMEPROOF_TOKEN": ""}, "FRAMEPROOF_TOKEN: it has no token"),
        ([], {"FRAMEPROOF_TOKEN": "hunter2"}, "at least 16"),
        ([], {"FRAMEPROOF_TOKEN": FULL, "FRAMEPROOF_READ_TOKEN": FULL}, "both"),
        (["--token-file", "missing"], {}, "missing: No such file"),
        (["--token-file", "."], {}, "no token"),
        (["--token-file", ""], {}, "it is empty"),
        (["--tls-cert", "", "--tls-key", ""], {}, "it is empty"),
        (["--http", "127.0.0.1:0", "--public-url", "https://frames.example"], {}, "needs a token"),
    ],
)
def test_it_will_not_start_unguarded(flags, environment, words):
    reason = refused_daemon(*flags, env=os.environ | environment)
    assert words in reason and "hunter2" not in reason and FULL not in reason


def test_tls():
    cert, key = support.self_signed(Path.cwd() / "ours")
    other, other_key = support.self_signed(Path.cwd() / "other")
    assert "not the key of" in refused_daemon("--tls-cert", cert, "--tls-key", other_key)
    assert "no PEM certificate" in refused_daemon("--tls-cert", key, "--tls-key", key)
    with support.keeper("--tls-cert", cert, "--tls-key", key) as process:
        cli = support.Cli(process.address)
        cli("render", "--tls-ca", cert, "-o", "f.png")
        assert "give --tls" in cli("health", code=2)
        assert "can't reach" in cli("health", "--tls-ca", other, code=2)
        assert process.url.startswith("https://")
        assert post(process.url, "Render", {}, tls=ssl.create_default_context(cafile=cert))["frame"]
        with pytest.raises(OSError):
            fetch(process.url, "/")


@pytest.mark.usefixtures("no_proxies")
def test_beyond_loopback_the_command_line_insists_on_tls(server):
    cli = support.Cli(server.replace("127.0.0.1", NOT_KNOWN_AS_LOOPBACK))
    assert "give --plaintext" in cli("health", code=2)
    assert cli("health", "--plaintext") == "SERVING\n"


def test_a_name_serves_for_its_kubernetes_service_too():
    env = os.environ | {"FRAMEPROOF_TOKEN": FULL}
    with support.daemon("--http", "127.0.0.1:0", "--host", "frames", env=env) as process:
        for host, status in [
            ("frames.ci.svc:7456", 200),
            ("frames.ci.svc.cluster.local", 200),
            ("other.ci.svc", 403),
            ("frames.ci.svc.rebound.example", 403),
            ("frames.rebound.example", 403),
        ]:
            assert fetch(process.url, "/", headers={"Host": host}).status == status, host


@pytest.fixture
def proxy(server, no_proxies):
    """Notes what it is `asked` for, and tunnels to the test's daemon whatever that is."""

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self):
            asked.append(list(iter(self.rfile.readline, b"\r\n"))[0].split()[1].decode())
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            with socket.create_connection(server.split(":")) as daemon:
                other = {daemon: self.request, self.request: daemon}
                while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    asked = []
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{mock.server_address[1]}", asked
        mock.shutdown()


@pytest.mark.parametrize(
    "host, variables, tunnelled",
    [
        ("frames.invalid", {"https_proxy": "http://%s"}, True),
        ("frames.invalid", {"HTTPS_PROXY": "%s", "no_proxy": "a.invalid, 10.0.0.0/8"}, True),
        ("127.0.0.1", {"https_proxy": "http://%s"}, False),
        ("localhost", {"https_proxy": "http://%s"}, False),
        (NOT_KNOWN_AS_LOOPBACK, {"http_proxy": "http://%s"}, False),
        (NOT_KNOWN_AS_LOOPBACK, {"https_proxy": "%s", "no_proxy": "::ffff:127.0.0.0/105"}, False),
        (NOT_KNOWN_AS_LOOPBACK, {"https_proxy": "%s", "no_proxy": "::ffff:128.0.0.0/105"}, True),
        (NOT_KNOWN_AS_LOOPBACK, {"https_proxy": "%s", "no_proxy": "a,::ffff:127.0.0.1"}, False),
        (NOT_KNOWN_AS_LOOPBACK, {"https_proxy": "%s", "NO_PROXY": "*"}, False),
    ],
)
def test_the_command_line_uses_a_proxy(server, proxy, monkeypatch, host, variables, tunnelled):
    proxy_address, asked = proxy
    for name, value in variables.items():
        monkeypatch.setenv(name, value.replace("%s", proxy_address))
    # c-ares 1.18 leaks ten bytes when it looks up "localhost".
    monkeypatch.setenv(
        "LSAN_OPTIONS",
        f"suppressions={write('leaks', 'leak:ares_strdup').resolve()}:print_suppressions=0",
    )
    address = server.replace("127.0.0.1", host)
    assert support.Cli(address)("health", "--plaintext") == "SERVING\n"
    assert set(asked) == ({address} if tunnelled else set())
