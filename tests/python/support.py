"""Running the command and a browser, for the tests in this folder."""

import os
import random
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from jupyter_client.manager import start_new_kernel
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BOARDWORK = os.environ.get("BOARDWORK", str(ROOT / "target/debug/boardwork"))
CHECK = "// The check. Keep it last."

# The contrast of each span with the box around it in the dark theme, as WCAG defines it.
CONTRASTS = """(spans, box) => spans.map((span) => {
  const pen = document.createElement("canvas").getContext("2d");
  const paint = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  paint("#111");
  const behind = paint(getComputedStyle(span.closest(box)).backgroundColor);
  return paint(getComputedStyle(span).webkitTextFillColor) / behind;
})"""


def boardwork(*arguments, cwd=ROOT):
    done = subprocess.run(
        [BOARDWORK, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="棋盘 test ") as folder:
        yield Path(folder)


@contextmanager
def chromium(**options):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, **options)


def open_page(page, file):
    """Opens a page of an exported site, and waits until it has been rendered."""
    page.goto(file.as_uri())
    page.wait_for_selector("body.rendered", state="attached")


def free_port():
    """Below those that the system hands out, one of which a kernel could take before it is used."""
    while True:
        port = random.randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@contextmanager
def server(command, port, **options):
    """Starts a server on loopback, and waits until it listens."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            deadline = time.monotonic() + 900
            while True:
                assert process.poll() is None and time.monotonic() < deadline, (
                    "the server didn't start"
                )
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.3)
            yield process
        finally:
            process.terminate()


@contextmanager
def jupyterlab(course, *flags):
    """Runs `boardwork lab`, with its settings beside the course. Yields its address and its token."""
    port, token = free_port(), secrets.token_hex(16)
    flags = [*flags, "--no-browser", f"--port={port}", f"--IdentityProvider.token={token}"]
    flags.append(f"--LabApp.workspaces_dir={course.parent / 'workspaces'}")
    flags.append(f"--LabApp.user_settings_dir={course.parent / 'settings'}")
    with server([BOARDWORK, "lab", "--", *flags], port, cwd=course):
        yield f"http://127.0.0.1:{port}", token


class Kernel:
    """The course's kernel. As JupyterLab does, this tells it which cell some code is from."""

    def __enter__(self):
        self.manager, self.client = start_new_kernel(300, "rust", cwd=ROOT / "notebooks")
        return self

    def __exit__(self, *_):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def send(self, code, cell):
        content = {"code": code, "silent": False, "allow_stdin": False}
        message = self.client.session.msg("execute_request", content, metadata={"cellId": cell})
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def shown(self, request):
        """What a cell shows: its errors, or else its result as HTML if it has that."""
        errors, result = [], ""
        while message := self.client.get_iopub_msg(timeout=600):
            content = message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if content.get("execution_state") == "idle":
                return "".join(errors) or result
            if message["msg_type"] == "error":
                errors.append(f"error: {content['evalue']}\n")
            if data := content.get("data"):
                result = data.get("text/html") or data["text/plain"]

    def run(self, code, cell):
        return self.shown(self.send(code, cell))
