"""Takes the requests to run cells, and sends each to evcxr with its edits."""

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


class Requests:
    """Sends one cell at a time, since each cell's edits depend on how the one before it ended."""

    def __init__(self, key: bytes) -> None:
        self.key, self.history = key, edits.History()
        # The first of these has been sent, and awaits its reply.
        self.waiting: deque[Request] = deque()
        self.running: Request | None = None
        # A check waits for this file, and reads from it why marking would refuse its answer.
        self.refusal = Path(os.environ["BOARDWORK_REFUSAL"])
        self.worker, self.lock = ThreadPoolExecutor(1), Lock()
        self.worker.submit(refusal.schemes)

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
        self.waiting.append(Request(back, message, header["msg_id"], content["code"], cell))
        if len(self.waiting) == 1:
            self.start(self.waiting[0])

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
        self.worker.submit(self.ask_marking, request, earlier)

    def ask_marking(self, request: Request, earlier: list[str]) -> None:
        """Writes the file that tells the cell's check why marking would refuse its answer.

        This runs while the kernel compiles the cell. After an error the file is empty, so the check
        goes ahead.
        """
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
        if self.waiting and parent.get("msg_id") == self.waiting[0].id:
            request = self.waiting.popleft()
            if content["status"] == "ok":
                self.history.note_success(request.code, request.cell)
            if self.waiting:
                self.start(self.waiting[0])
