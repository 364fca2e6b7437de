"""Running the command and a browser, for the tests in this folder."""

import os
import random
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BOARDWORK = os.environ.get("BOARDWORK", str(ROOT / "target/debug/boardwork"))
CHECK = "// The check. Keep it last."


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
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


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
