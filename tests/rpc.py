"""Calls a daemon as other programs would: a stock gRPC client with its default limits, and HTTP."""

import hashlib
import http.client
import io
import json
import queue
import random
import struct
import time
from urllib.parse import urlsplit

import grpc
import pytest
from frameproof.v1 import checks_pb2, history_pb2
from frameproof.v1 import requests_pb2 as pb
from google.protobuf import text_format
from PIL import Image

SERVICE = "/frameproof.v1.FrameproofService/"
HISTORY = "/frameproof.v1.HistoryService/"
SHEET_SCENE = 'scene { canvas { width: %d height: %d } sheets { name: "s" file: "%s" } layers { name: "l" ops { blit { sheet: "s" } } } }'


def connect(address):
    return grpc.insecure_channel(
        address, options=[("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    )


def call(address, method, request):
    if isinstance(request, str):
        request = text_format.Parse(request, getattr(pb, method + "Request")())
    with connect(address) as channel:
        reply = channel.unary_unary(SERVICE + method)(request.SerializeToString(), timeout=200)
    return getattr(pb, method + "Response").FromString(reply)


def refusal(address, method, request):
    with pytest.raises(grpc.RpcError) as caught:
        call(address, method, request)
    return caught.value.code().name, caught.value.details()


def stream(address, job, files=None, asked=None):
    """Yields whole responses, uploading what the daemon asks for and joining pieces."""
    outbox = queue.Queue()
    outbox.put(text_format.Parse(f"job {{ {job} }}", pb.RenderSequenceRequest()))
    pieces = b""
    with connect(address) as channel:
        method = channel.stream_stream(
            SERVICE + "RenderSequence", pb.RenderSequenceRequest.SerializeToString
        )
        try:
            for message in method(iter(outbox.get, None), timeout=250):
                assert len(message) <= 1 << 20
                response = pb.RenderSequenceResponse.FromString(message)
                pieces += response.piece.data
                if response.piece.last:
                    response, pieces = pb.RenderSequenceResponse.FromString(pieces), b""
                for digest in response.missing:
                    asked.append(digest)
                    data = files[digest]
                    for at in range(0, len(data), 1 << 20):
                        outbox.put(
                            pb.RenderSequenceRequest(
                                upload=pb.Piece(
                                    data=data[at : at + (1 << 20)], last=at + (1 << 20) >= len(data)
                                )
                            )
                        )
                yield response
        finally:
            outbox.put(None)


def noise(width, height):
    file = io.BytesIO()
    Image.frombytes(
        "RGB", (width, height), random.Random(width).randbytes(width * height * 3)
    ).save(file, "PNG", compress_level=0)
    return file.getvalue(), hashlib.sha256(file.getvalue()).hexdigest()


def png_of(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def digest_of(image):
    """Of an opaque picture."""
    red, green, blue, alpha = image.convert("RGBA").split()
    pixels = Image.merge("RGBA", (alpha, red, green, blue)).tobytes()
    return hashlib.sha256(struct.pack(">II", *image.size) + pixels).hexdigest()


def new_run(images, **fields):
    """A run whose frames are all new, and its files by digest."""
    run = history_pb2.NewRun(**fields)
    run.report.version = 1
    case = run.report.cases.add(suite="suite.txtpb", name="case")
    files = {}
    for index, image in enumerate(images):
        digest = digest_of(image)
        files[digest] = png_of(image)
        comparison = {"verdict": checks_pb2.NEW, "after_digest": digest}
        case.frames.add(name=str(index), actual_image=digest, comparison=comparison)
    return run, files


def publish(channel, run, files, asked=None):
    """Returns the stored run."""
    outbox = queue.Queue()
    outbox.put(history_pb2.PublishRunRequest(run=run))
    method = channel.stream_stream(
        HISTORY + "PublishRun",
        history_pb2.PublishRunRequest.SerializeToString,
        history_pb2.PublishRunResponse.FromString,
    )
    try:
        for response in method(iter(outbox.get, None), timeout=250):
            for digest in response.missing:
                if asked is not None:
                    asked.append(digest)
                outbox.put(
                    history_pb2.PublishRunRequest(upload={"data": files[digest], "last": True})
                )
            if response.HasField("run"):
                return response.run
    finally:
        outbox.put(None)


def fetch(url, path, body=None, headers=(), tls=None, method=None):
    """Returns an HTTP response, with its `body` read."""
    place = urlsplit(url).netloc
    connection = (
        http.client.HTTPSConnection(place, context=tls)
        if tls
        else http.client.HTTPConnection(place)
    )
    connection.request(method or ("GET" if body is None else "POST"), path, body, dict(headers))
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def post(url, method, request, status=200, headers=(), tls=None):
    """Calls a method with JSON, as the dashboard does."""
    path = (HISTORY if hasattr(history_pb2, method + "Request") else SERVICE) + method
    headers = {"Content-Type": "application/json"} | dict(headers)
    response = fetch(url, path, json.dumps(request), headers, tls)
    assert response.status == status, response.body
    return json.loads(response.body)


def metrics(url):
    lines = fetch(url, "/metrics").body.decode().splitlines()
    return {
        name: float(value)
        for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")
    }


def wait_until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)


def accept_all(keeper, run):
    """Does what a reviewer would, in the dashboard."""
    decisions = [
        {"frame": frame["id"], "decision": "ACCEPTED"}
        for test in post(keeper.url, "GetRun", {"run": run})["report"]["cases"]
        for frame in test["frames"]
        if frame["comparison"]["verdict"] != "PASSED"
    ]
    post(keeper.url, "ReviewFrames", {"run": run, "decisions": decisions})
