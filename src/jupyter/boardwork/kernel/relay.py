"""Stands between Jupyter and evcxr on the channel that carries cells."""

import json
from pathlib import Path
from typing import Any

import zmq


def main(connection_file: str, kernels_port: str) -> None:
    settings = json.loads(Path(connection_file).read_bytes())
    context, poller = zmq.Context(), zmq.Poller()
    front = context.socket(zmq.ROUTER)
    front.bind(f"tcp://{settings['ip']}:{settings['shell_port']}")
    poller.register(front, zmq.POLLIN)
    # This import is slow, and until the port is bound another program could take it.
    from boardwork.kernel.requests import Requests

    requests = Requests(settings["key"].encode())
    # Each client keeps its name, by which the kernel also asks it for input.
    backs: dict[bytes, zmq.Socket[Any]] = {}
    while True:
        for ready, _ in poller.poll():
            if ready is not front:
                front.send_multipart([ready.identity, *(reply := ready.recv_multipart())])
                requests.from_kernel(reply)
                continue
            client, *message = front.recv_multipart()
            if client not in backs:
                backs[client] = context.socket(zmq.DEALER)
                backs[client].identity = client
                backs[client].connect(f"tcp://{settings['ip']}:{kernels_port}")
                poller.register(backs[client], zmq.POLLIN)
            requests.to_kernel(backs[client], message)
