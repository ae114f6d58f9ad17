import asyncio
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from google.protobuf.json_format import MessageToDict
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Status


@dataclass
class Span:
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict
    links: list
    failed: bool
    start: int
    end: int


@dataclass
class Peer:
    """An HTTP server on loopback that keeps what it is sent, and reads it as OTLP when asked."""

    url: str = ""
    requests: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)

    @property
    def bodies(self):
        return [body for _, _, body in self.requests]

    @property
    def spans(self):
        return [
            _span(span)
            for body in self.bodies
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans
            for scope in resource.scope_spans
            for span in scope.spans
        ]


def _span(span):
    values = {each.key: MessageToDict(each.value).popitem()[1] for each in span.attributes}
    return Span(
        span.name,
        *(id.hex() for id in (span.trace_id, span.span_id, span.parent_span_id)),
        values,
        [link.trace_id.hex() for link in span.links],
        span.status.code == Status.STATUS_CODE_ERROR,
        span.start_time_unix_nano,
        span.end_time_unix_nano,
    )


@pytest.fixture
async def peer():
    peer = Peer()

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            peer.requests.append((self.command, self.path, body))
            status, text = peer.answers.get(self.path, (200, ""))
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST = do_OPTIONS = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        peer.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield peer
        await asyncio.to_thread(server.shutdown)


@pytest.fixture
def collector(peer, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", peer.url)
    monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "50")
    return peer
