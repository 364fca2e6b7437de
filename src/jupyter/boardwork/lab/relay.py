"""Stands between Jupyter and evcxr on the channel that carries cells, for `screen` to see them."""

import hmac
import json
from pathlib import Path
from typing import Any

import zmq

from boardwork.lab.screen import Screen

# What follows this in a message is its signature, header, parent's header, metadata and content.
DELIMITER = b"<IDS|MSG>"


class Relay:
    def __init__(self, key: bytes) -> None:
        self.key, self.screen = key, Screen()
        # The code and the cell of each request that awaits its reply.
        self.running: dict[str, tuple[str, str | None]] = {}

    def signature(self, parts: list[bytes]) -> bytes:
        return hmac.new(self.key, b"".join(parts), "sha256").hexdigest().encode() * bool(self.key)

    def to_kernel(self, message: list[bytes]) -> list[bytes]:
        start = message.index(DELIMITER) + 1 if DELIMITER in message[:-5] else 0
        parts = message[start + 1 : start + 5]
        # Signing a message that wasn't signed would let anyone run code.
        if not start or not hmac.compare_digest(message[start], self.signature(parts)):
            return message
        header, _, metadata, content = map(json.loads, parts)
        if header["msg_type"] != "execute_request":
            return message
        cell = self.running[header["msg_id"]] = content["code"], metadata.get("cellId")
        parts[3] = json.dumps(content | {"code": self.screen.prepared(*cell)}).encode()
        return [*message[:start], self.signature(parts), *parts, *message[start + 5 :]]

    def from_kernel(self, message: list[bytes]) -> list[bytes]:
        start = message.index(DELIMITER) + 1
        _, parent, _, content = map(json.loads, message[start + 1 : start + 5])
        if (cell := self.running.pop(parent.get("msg_id"), None)) and content["status"] == "ok":
            self.screen.note_success(*cell)
        return message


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
                front.send_multipart([ready.identity, *relay.from_kernel(ready.recv_multipart())])
                continue
            client, *message = front.recv_multipart()
            if client not in backs:
                backs[client] = context.socket(zmq.DEALER)
                backs[client].identity = client
                backs[client].connect(f"tcp://{settings['ip']}:{kernels_port}")
                poller.register(backs[client], zmq.POLLIN)
            backs[client].send_multipart(relay.to_kernel(message))
