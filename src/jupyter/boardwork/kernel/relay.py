"""Stands between Jupyter and evcxr on the channel that carries cells."""

import hmac
import json
import os
import traceback
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import zmq

from boardwork.kernel import edits, refusal
from boardwork.notebook.files import write_bytes

# What follows this in a message is its signature, header, parent's header, metadata and content.
DELIMITER = b"<IDS|MSG>"


@dataclass(eq=False)
class Request:
    """A client's request to run a cell."""

    back: "zmq.Socket[Any]"
    message: list[bytes]
    id: str
    code: str
    cell: str


class Relay:
    """Sends one cell at a time, since each cell's edits depend on how the one before it ended."""

    def __init__(self, key: bytes) -> None:
        self.key, self.history = key, edits.History()
        # The first of these has been sent, and awaits its reply.
        self.requests: deque[Request] = deque()
        self.running: Request | None = None
        # A check waits for this file, and reads from it why marking would refuse its answer.
        self.refusal = Path(os.environ["BOARDWORK_REFUSAL"])
        self.marker, self.lock = ThreadPoolExecutor(1), Lock()
        self.marker.submit(refusal.schemes)

    def signature(self, parts: list[bytes]) -> bytes:
        return hmac.new(self.key, b"".join(parts), "sha256").hexdigest().encode() * bool(self.key)

    def to_kernel(self, back: "zmq.Socket[Any]", message: list[bytes]) -> None:
        start = message.index(DELIMITER) + 1 if DELIMITER in message[:-5] else 0
        parts = message[start + 1 : start + 5]
        # Signing a message that wasn't signed would let anyone run code.
        is_signed = start and hmac.compare_digest(message[start], self.signature(parts))
        if not is_signed or json.loads(parts[0])["msg_type"] != "execute_request":
            back.send_multipart(message)
            return
        header, _, metadata, content = map(json.loads, parts)
        cell = edits.identity(content["code"], metadata.get("cellId"))
        self.requests.append(Request(back, message, header["msg_id"], content["code"], cell))
        if len(self.requests) == 1:
            self.start(self.requests[0])

    def start(self, request: Request) -> None:
        with self.lock:
            self.running = request
            self.refusal.unlink(missing_ok=True)
        message, start = request.message, request.message.index(DELIMITER) + 1
        code = self.history.prepared(request.code, request.cell)
        message[start + 4] = json.dumps(json.loads(message[start + 4]) | {"code": code}).encode()
        message[start] = self.signature(message[start + 1 : start + 5])
        request.back.send_multipart(message)
        earlier = [text for cell, text in self.history.cells.items() if cell != request.cell]
        self.marker.submit(self.ask_marking, request, earlier)

    def ask_marking(self, request: Request, earlier: list[str]) -> None:
        """Runs while the kernel compiles the same cell. If it fails, the check goes ahead."""
        reason = ""
        try:
            reason = refusal.reason(request.code, earlier) if request is self.running else ""
        except Exception:
            traceback.print_exc()
        with self.lock:
            if request is self.running:
                write_bytes(reason.encode(errors="replace"), self.refusal)

    def from_kernel(self, message: list[bytes]) -> None:
        start = message.index(DELIMITER) + 1
        _, parent, _, content = map(json.loads, message[start + 1 : start + 5])
        if self.requests and parent.get("msg_id") == self.requests[0].id:
            request = self.requests.popleft()
            if content["status"] == "ok":
                self.history.note_success(request.code, request.cell)
            if self.requests:
                self.start(self.requests[0])


def main(connection_file: str, kernels_port: str) -> None:
    settings = json.loads(Path(connection_file).read_bytes())
    relay, context, poller = Relay(settings["key"].encode()), zmq.Context(), zmq.Poller()
    front = context.socket(zmq.ROUTER)
    front.bind(f"tcp://{settings['ip']}:{settings['shell_port']}")
    poller.register(front, zmq.POLLIN)
    # Each client keeps its name, by which the kernel also asks it for input.
    backs: dict[bytes, zmq.Socket[Any]] = {}
    while True:
        for ready, _ in poller.poll():
            if ready is not front:
                front.send_multipart([ready.identity, *(reply := ready.recv_multipart())])
                relay.from_kernel(reply)
                continue
            client, *message = front.recv_multipart()
            if client not in backs:
                backs[client] = context.socket(zmq.DEALER)
                backs[client].identity = client
                backs[client].connect(f"tcp://{settings['ip']}:{kernels_port}")
                poller.register(backs[client], zmq.POLLIN)
            relay.to_kernel(backs[client], message)
