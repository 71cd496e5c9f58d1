"""Clients that stop sending or reading, and those that are only slow."""

import contextlib
import json
import queue
import signal
import socket
import subprocess
import time
from urllib.parse import urlsplit

import grpc
import pytest
import support
from frameproof.v1 import requests_pb2 as pb
from google.protobuf import text_format
from rpc import (
    HISTORY,
    SERVICE,
    SHEET_SCENE,
    call,
    connect,
    fetch,
    metrics,
    noise,
    post,
    refusal,
    wait_until,
)

SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"
PICTURE, HASH = noise(8, 8)
NEEDS_A_FILE = SHEET_SCENE % (8, 8, "s") + f'files {{ name: "s" sha256: "{HASH}" }} output {{}}'
ENDLESS = "frames { tick_range { to: 9999999 } } output {}"


def impatient(seconds, *flags):
    return support.keeper("--stall-seconds", seconds, *flags)


def calls(process):
    return metrics(process.url)["frameproof_calls"]


@contextlib.contextmanager
def open_stream(process, job=None, method=SERVICE + "RenderSequence"):
    """Yields the responses, and a function that sends a request."""
    outbox = queue.Queue()
    if job:
        outbox.put(text_format.Parse(f"job {{ {job} }}", pb.RenderSequenceRequest()))
    with connect(process.address) as channel:
        stream = channel.stream_stream(
            method,
            pb.RenderSequenceRequest.SerializeToString,
            pb.RenderSequenceResponse.FromString,
        )
        # Kept, since a call that is collected is cancelled.
        responses = stream(iter(outbox.get, None))
        try:
            yield responses, outbox.put
        finally:
            outbox.put(None)


def test_stalled_clients_lose_their_slots_to_others():
    with impatient(1, "--max-calls", 1) as process:
        for job, method in [
            (None, SERVICE + "Render"),
            (None, HISTORY + "PublishRun"),
            (NEEDS_A_FILE, SERVICE + "RenderSequence"),
            (ENDLESS, SERVICE + "RenderSequence"),
        ]:
            name = method.split("/")[2]
            dropped = (
                f'frameproof_requests_total{{code="UNAVAILABLE",method="{name}",protocol="grpc"}}'
            )
            count = metrics(process.url).get(dropped, 0)
            with open_stream(process, job, method) as (responses, _):
                wait_until(lambda: metrics(process.url).get(dropped, 0) > count)  # noqa: B023
                assert call(process.address, "Render", "").frame.data
                with pytest.raises(grpc.RpcError, match="UNAVAILABLE|CANCELLED"):
                    list(responses)


def test_health_says_when_stalled_clients_have_every_slot():
    with impatient(600, "--max-calls", 2) as process, connect(process.address) as channel:
        states = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=120)
        assert next(states) == SERVING
        with open_stream(process, NEEDS_A_FILE), open_stream(process, NEEDS_A_FILE):
            assert next(states) == NOT_SERVING
            assert refusal(process.address, "Render", "")[0] == "RESOURCE_EXHAUSTED"
            assert support.Cli(process.address)("health", code=1) == "NOT_SERVING\n"
            assert fetch(process.url, "/healthz").status == 503
        assert next(states) == SERVING and fetch(process.url, "/healthz").status == 200


def test_a_client_that_keeps_no_one_out_is_given_longer_but_not_for_ever():
    with impatient(1) as process, open_stream(process) as (silent, _):
        with open_stream(process, NEEDS_A_FILE) as (responses, send):
            assert next(responses).missing == [HASH]
            time.sleep(2)
            send(pb.RenderSequenceRequest(upload={"data": PICTURE, "last": True}))
            assert next(responses).frames
        with pytest.raises(grpc.RpcError, match="UNAVAILABLE|CANCELLED"):
            next(silent)


def test_an_upload_that_keeps_moving_keeps_even_the_last_slot():
    with (
        impatient(4, "--max-calls", 1) as process,
        open_stream(process, NEEDS_A_FILE) as (responses, send),
    ):
        assert next(responses).missing == [HASH]
        for byte in PICTURE:
            send(pb.RenderSequenceRequest(upload={"data": bytes([byte])}))
            time.sleep(4.5 / len(PICTURE))
        send(pb.RenderSequenceRequest(upload={"last": True}))
        assert next(responses).frames


def test_the_command_line_goes_on_after_it_was_frozen_and_dropped(cli):
    pan = ["pan", "--from", "0,0", "--to", "1499,0", "--json", "-o"]
    with impatient(1, "--max-calls", 1) as process:
        command = support.Cli(process.address).command(*pan, "remote")
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
            first = client.stdout.readline()
            client.send_signal(signal.SIGSTOP)
            try:
                wait_until(lambda: calls(process) == 0)
                assert call(process.address, "Render", "").frame.data
            finally:
                client.send_signal(signal.SIGCONT)
            printed = first + client.stdout.read()
    assert client.returncode == 0 and printed == cli(*pan, "local")


def test_a_pan_from_standard_input_may_pause():
    with impatient(1, "--max-calls", 1) as process:
        command = support.Cli(process.address).command("pan", "--stdin", "--json")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as client:
            print("0,0", file=client.stdin, flush=True)
            first = client.stdout.readline()
            time.sleep(1.5)
            second = client.communicate("1,0\n")[0].splitlines()[0]
    assert client.returncode == 0 and json.loads(first) != json.loads(second)


def test_http_clients_that_stop_sending_or_reading_are_closed():
    def begin(request):
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(120)
        client.connect(("127.0.0.1", urlsplit(process.url).port))
        client.sendall(request.encode())
        return client

    with impatient(1) as process:
        headers = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length"
        start = f"POST {SERVICE}Render HTTP/1.1\r\n"
        with (
            begin("") as silent,
            begin(start) as half,
            begin(f"{start}{headers}: 9\r\n\r\n{{") as most,
        ):
            assert silent.recv(1) == half.recv(1) == most.recv(1) == b""
        # Far more than the sockets' buffers hold.
        with begin("GET /app.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 200) as deaf:
            assert deaf.recv(12) == b"HTTP/1.1 200"
            with pytest.raises(ConnectionError):
                wait_until(lambda: fetch(process.url, "/healthz") and not deaf.send(b" "))


def test_an_http_client_may_wait_long_for_its_answer():
    sweep = {
        "frames": {"cameraArea": {"width": 10000, "height": 10000}},
        "claims": [{"panInvariance": {"layers": ["readout"]}}],
    }
    with impatient(2, "--threads", 1) as process:
        reply = post(process.url, "CheckClaims", sweep, 504, {"Connect-Timeout-Ms": "3000"})
    assert reply["code"] == "deadline_exceeded"
