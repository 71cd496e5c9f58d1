"""A small client of frameproofd. generate.sh writes the stubs that it imports."""

import hashlib
import os
import queue
import re
import urllib.request
from collections.abc import Iterator, Mapping
from typing import Any, Self

import grpc
from frameproof.v1 import requests_pb2 as pb
from frameproof.v1 import service_pb2_grpc

PIECE_BYTES = 1 << 20


def _proxy_options(address: str) -> list[tuple[str, int | str]]:
    """Left to itself, gRPC would send even loopback to a proxy."""
    target = address.removeprefix("dns:///")
    proxy = urllib.request.getproxies().get("https")
    direct = re.match(r"(unix|unix-abstract|ipv4|ipv6|localhost|127(\.\d+){3}|\[::1\]):", target)
    if not proxy or direct or urllib.request.proxy_bypass(target):
        return [("grpc.enable_http_proxy", 0)]
    return [("grpc.http_proxy", proxy if "://" in proxy else f"http://{proxy}")]


class Client:
    """Failed calls raise grpc.RpcError, and are not retried. A failed claim is a result."""

    def __init__(
        self,
        address: str,
        *,
        token: str | None = None,
        tls_ca: bytes | None = None,
        plaintext: bool = False,
        timeout: float = 120,
    ) -> None:
        """Uses TLS unless told `plaintext`. The token is FRAMEPROOF_TOKEN unless given."""
        if plaintext and tls_ca is not None:
            raise ValueError("give tls_ca or plaintext, not both")
        options = [*_proxy_options(address), ("grpc.lb_policy_name", "round_robin")]
        self._channel = (
            grpc.insecure_channel(address, options)
            if plaintext
            else grpc.secure_channel(address, grpc.ssl_channel_credentials(tls_ca), options)
        )
        # The gRPC plugin writes no types.
        stubs: Any = service_pb2_grpc
        self._stub = stubs.FrameproofServiceStub(self._channel)
        token = os.environ.get("FRAMEPROOF_TOKEN") if token is None else token
        metadata = [("authorization", f"Bearer {token.strip()}")] if token else []
        self._call_options = {"metadata": metadata, "timeout": timeout}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def render(self, request: pb.RenderRequest) -> pb.RenderResponse:
        response: pb.RenderResponse = self._stub.Render(request, **self._call_options)
        return response

    def check_claims(self, request: pb.CheckClaimsRequest) -> pb.CheckClaimsResponse:
        response: pb.CheckClaimsResponse = self._stub.CheckClaims(request, **self._call_options)
        return response

    def diff(self, request: pb.DiffRequest) -> pb.DiffResponse:
        response: pb.DiffResponse = self._stub.Diff(request, **self._call_options)
        return response

    def render_sequence(
        self, job: pb.Job, files: Mapping[str, bytes] | None = None
    ) -> Iterator[pb.RenderSequenceResponse]:
        """Yields whole responses. Of `files`, by name, it sends those that the daemon lacks."""
        first = pb.RenderSequenceRequest(job=job)
        contents = {}
        for name, data in (files or {}).items():
            sha256 = hashlib.sha256(data).hexdigest()
            contents[sha256] = data
            first.job.files.add(name=name, sha256=sha256)
        outbox: queue.SimpleQueue[pb.RenderSequenceRequest | None] = queue.SimpleQueue()
        outbox.put(first)
        call = self._stub.RenderSequence(iter(outbox.get, None), **self._call_options)
        try:
            for response in _joined(call):
                for sha256 in response.missing:
                    if sha256 not in contents:
                        raise LookupError(f"the daemon lacks {sha256}, and so does `files`")
                    for piece in _pieces(contents[sha256]):
                        outbox.put(pb.RenderSequenceRequest(upload=piece))
                if not response.missing:
                    yield response
        finally:
            outbox.put(None)
            call.cancel()


def _pieces(data: bytes) -> Iterator[pb.Piece]:
    for start in range(0, max(len(data), 1), PIECE_BYTES):
        end = start + PIECE_BYTES
        yield pb.Piece(data=data[start:end], last=end >= len(data))


def _joined(responses: Iterator[pb.RenderSequenceResponse]) -> Iterator[pb.RenderSequenceResponse]:
    parts = []
    for response in responses:
        if not response.HasField("piece"):
            yield response
            continue
        parts.append(response.piece.data)
        if response.piece.last:
            yield pb.RenderSequenceResponse.FromString(b"".join(parts))
            parts.clear()
