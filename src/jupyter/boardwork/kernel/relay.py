"""Stands between Jupyter and evcxr on the channels that carry cells and their outputs."""

import json
from pathlib import Path
from typing import Any

import zmq


def main(connection_file: str, kernels_connection_file: str) -> None:
    ours, kernels = (
        json.loads(Path(file).read_bytes()) for file in (connection_file, kernels_connection_file)
    )
    context = zmq.Context()
    # With no limit on a queue, no printed line is dropped.
    context.sndhwm = context.rcvhwm = 0

    def address(settings: dict[str, Any], channel: str) -> str:
        return f"tcp://{settings['ip']}:{settings[f'{channel}_port']}"

    def sockets(channel: str) -> "tuple[zmq.Socket[Any], zmq.Socket[Any]]":
        """Returns the socket that Jupyter's clients connect to, and the one that evcxr sees."""
        if channel == "iopub":
            front, back = context.socket(zmq.PUB), context.socket(zmq.SUB)
            back.subscribe(b"")
        else:
            front, back = context.socket(zmq.ROUTER), context.socket(zmq.DEALER)
            # A client may connect again before its old socket has closed.
            front.router_handover = True
            # evcxr asks for input by the name that the cell came from.
            back.identity = b"relay"
        front.bind(address(ours, channel))
        back.connect(address(kernels, channel))
        return front, back

    (shell, to_shell), (stdin, to_stdin), (iopub, outputs) = map(
        sockets, ("shell", "stdin", "iopub")
    )
    # This import is slow, and until the ports are bound another program could take them.
    from boardwork.kernel.requests import Requests, Send

    requests = Requests(
        ours["key"].encode(), to_shell.send_multipart, shell.send_multipart, iopub.send_multipart
    )
    receivers: dict[zmq.Socket[Any], Send] = {
        outputs: requests.on_output,
        shell: requests.on_request,
        to_shell: requests.on_reply,
        stdin: to_stdin.send_multipart,
        to_stdin: stdin.send_multipart,
    }
    while True:
        for ready in zmq.select(list(receivers), [], [])[0]:
            receivers[ready](ready.recv_multipart())
