"""The ways in: the launcher, and a Jupyter that a hosting service starts. `hosted.py` does more."""

import os
import subprocess
import sys
import time
import unittest
from unittest.mock import Mock, patch

import requests
from boardwork.lab.server import TICKET_SECONDS, Doorkeeper
from support import BOARDWORK, ROOT, free_port, scratch
from visit import as_binder_starts_it, own_environment, visiting

# pyzmq's own code for Windows, on a loop that passes for Windows'.
AS_ON_WINDOWS = """
import asyncio, zmq.asyncio
loop = asyncio.new_event_loop()
asyncio.ProactorEventLoop = type(loop)
zmq.asyncio._get_selector_windows(loop).close()
"""


class Launcher(unittest.TestCase):
    def test_a_browser_outside_wsl_gets_in_once_and_any_folder_takes_a_new_notebook(self):
        given = self.enterContext(scratch()) / "given"
        browser = given.with_name("browser")
        browser.write_text(f'#!/bin/sh\necho "$1" > "{given}.new"; mv "{given}.new" "{given}"')
        browser.chmod(0o755)
        variables = {**own_environment(), "BROWSER": str(browser), "WSL_DISTRO_NAME": "Debian"}
        command = [BOARDWORK, "--", f"--port={free_port()}"]
        with visiting(command, cwd=ROOT, env=variables) as visitor:
            terminal = visitor.log.read_text().partition("Opening JupyterLab")[2].strip()
            self.assertLess(len(terminal.splitlines()), 12, terminal)
            self.assertIn(f"token={visitor.token}", terminal.splitlines()[-1])

            self.assertTrue(any(time.sleep(0.1) or given.exists() for _ in range(600)))
            address = given.read_text().strip()
            self.assertRegex(address, r"^http://127.0.0.1:\d+/lab/tree/notebooks/00-.*token=")
            self.assertNotIn(visitor.token, address)
            for is_first in (True, False):
                with requests.Session() as session:
                    session.trust_env = False
                    self.assertEqual("/login" not in session.get(address).url, is_first)
                    self.assertEqual(session.get(f"{visitor.url}/api/contents").ok, is_first)

            for folder in ("", "src/draw/"):
                visitor.write_a_notebook(f"{folder}Untitled.ipynb")

    def test_a_ticket_that_no_browser_used_runs_out(self):
        keeper = Doorkeeper(token="secret")
        request = Mock(**{"get_argument.return_value": keeper.new_ticket()})
        with patch("time.monotonic", return_value=time.monotonic() + TICKET_SECONDS):
            self.assertNotEqual(keeper.get_token(request), "secret")
        self.assertEqual(keeper.get_token(request), "secret")

    def test_pyzmq_is_quiet_on_windows(self):
        for variables, is_quiet in [(os.environ, True), (own_environment(), False)]:
            command = [sys.executable, "-c", AS_ON_WINDOWS]
            done = subprocess.run(command, env=variables, capture_output=True, check=True)
            self.assertEqual(b"Proactor" not in done.stderr, is_quiet, done.stderr)


class Hosted(unittest.TestCase):
    def test_binders_jupyter_opens_the_first_lesson_and_no_other_kernel_is_replaced(self):
        data = self.enterContext(scratch())
        variables = {**own_environment(), "JUPYTER_DATA_DIR": str(data)}
        variables["JUPYTER_CONFIG_DIR"] = str(data / "config")
        options = {"cwd": ROOT, "env": variables}
        register = [BOARDWORK, "setup", "--register"]

        theirs = data / "kernels/rust/kernel.json"
        theirs.parent.mkdir(parents=True)
        theirs.write_text("mine")
        refused = subprocess.run(register, capture_output=True, text=True, **options)
        self.assertIn("left as it is", refused.stderr)
        self.assertEqual((refused.returncode, theirs.read_text()), (1, "mine"))

        theirs.unlink()
        subprocess.run(register, capture_output=True, check=True, **options)
        with visiting(*as_binder_starts_it(free_port()), **options) as visitor:
            visitor.read_the_first_lesson()
