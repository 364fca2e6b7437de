"""Starts a Jupyter server by the given command, and does what a first visitor's browser would.

It needs no browser, so it serves on every system: `boardwork python tests/python/visit.py cargo run`.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests
import websocket
from support import ROOT

FIRST = "notebooks/00-start-here.ipynb"
README_CELL = (ROOT / "README.md").read_text("utf-8").split("```rust")[1].split("```")[0]
ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+\S*?)/lab\S*\?token=(\w+)")


def own_environment():
    """Without what `boardwork python` has added."""
    ours = ("JUPYTER", "EVCXR", "PYTHON", "IPYTHON", "BOARDWORK_COURSE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def as_binder_starts_it(port):
    """The command, with BinderHub's own flags but on loopback, and where it will listen."""
    base, token = "/user/a-visitor", uuid.uuid4().hex
    settings = [f"base_url={base}/", f"token={token}", "trust_xheaders=True"]
    flags = [f"--{app}.{setting}" for app in ("NotebookApp", "ServerApp") for setting in settings]
    command = [".binder/start", "jupyter-lab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    return [*command, *flags], (f"http://127.0.0.1:{port}{base}", token)


class Visitor:
    def __init__(self, server, log, url, token):
        self.server, self.log, self.url, self.token = server, log, url, token
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"token {token}"

    def is_answered(self):
        with suppress(requests.ConnectionError):
            return self.session.get(f"{self.url}/api").ok

    def run(self, path, sources):
        """Opens a kernel for the notebook, and gives each cell's text. The kernel is left running."""
        model = {"path": path, "type": "notebook", "kernel": {}}
        kernel = self.session.post(f"{self.url}/api/sessions", json=model).json()["kernel"]
        assert kernel["name"] == "rust", kernel
        channel = f"{self.url}/api/kernels/{kernel['id']}/channels?token={self.token}"
        socket = websocket.create_connection(channel.replace("http", "ws", 1), timeout=600)
        return [execute(socket, source) for source in sources]

    def read_the_first_lesson(self):
        opened = self.session.get(f"{self.url}/").url
        assert opened.partition("?")[0].endswith(f"/lab/tree/{FIRST}"), opened
        notebook = self.session.get(f"{self.url}/api/contents/{FIRST}").json()["content"]
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        assert all(cell["metadata"]["trusted"] for cell in cells), "its player wouldn't move"
        for cell, text in zip(cells, self.run(FIRST, [c["source"] for c in cells]), strict=True):
            saved = "".join(text_of(output) for output in cell["outputs"])
            assert text == saved or "timing" in cell["metadata"].get("tags", []), (text, saved)

    def write_a_notebook(self, path):
        (text,) = self.run(path, [README_CELL])
        assert text.startswith("A player of") and "25 calls" in text, text


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def execute(socket, source):
    name = uuid.uuid4().hex
    header = {"msg_id": name, "msg_type": "execute_request", "session": "", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    socket.send(json.dumps({**request, "content": {"code": source, "silent": False}}))
    text = ""
    while True:
        message = json.loads(socket.recv())
        content = message["content"]
        if message["parent_header"].get("msg_id") != name:
            continue
        assert message["msg_type"] != "error" and content.get("name") != "stderr", content
        if content.get("execution_state") == "idle":
            return text
        text += text_of(content)


@contextmanager
def visiting(command, address=None, **options):
    """The address, with its token, is read from the terminal unless it is given."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log, deadline = Path(folder, "log"), time.monotonic() + 1800
        with log.open("wb") as file:
            server = psutil.Popen(command, stdin=subprocess.DEVNULL, stderr=file, **options)
        try:
            while True:
                said = log.read_text("utf-8", "replace")
                found = address or next(iter(ADDRESS.findall(said)), None)
                if found and (visitor := Visitor(server, log, *found)).is_answered():
                    break
                assert server.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.2)
            yield visitor
            later = log.read_text("utf-8", "replace").removeprefix(said)
            assert "Compiling" not in later, f"a kernel was cold: {later}"
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in [server, *server.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
            server.wait()


if __name__ == "__main__":
    with visiting(sys.argv[1:], env=own_environment()) as visitor:
        visitor.read_the_first_lesson()
        visitor.write_a_notebook("Untitled.ipynb")
    print("Lesson 00 and the README's cell ran.")
