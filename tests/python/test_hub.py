"""A real JupyterHub with the hub's settings, on loopback, with a Python kernel for the Rust one.

It needs root, to make a temporary account, and Debian's python3-venv and
node-configurable-http-proxy. The hub's packages are installed in a temporary folder, by a real
`boardwork hub` that then has to refuse to start.
"""

import asyncio
import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import unittest
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path

import boardwork
import nbformat
import psutil
from playwright.sync_api import Page, expect
from room_server import Server, install, run, wait_until
from room_student import Student, execute
from support import BOARDWORK, chromium

JUPYTER = Path(boardwork.__path__[0]).parent
LESSON = "00-first.ipynb"

expect.set_options(timeout=60_000)


@contextmanager
def closed(folder: Path):
    """Makes the folder as private as /root."""
    folder.chmod(0o700)
    try:
        yield
    finally:
        folder.chmod(0o755)


class Hub(Server):
    """Started as `boardwork hub` would start it, but with nothing to compile."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        super().__init__(stack, folder)
        run(BOARDWORK, "new", self.course, stderr=subprocess.DEVNULL)
        with closed(folder / "rustup"):
            self.said_of_closed_rust = self.refusal(super().command(), PIP_COMPILE="0")
        [python] = folder.glob("tools/JupyterHub-*/bin/python")
        self.python = python
        # This compiles most of what a student's server uses, in far less time than pip would take.
        run(python, "-c", "import ipykernel.kernelapp, jupyterhub.singleuser, jupyterlab.labapp")
        # Longer than the path of a Unix socket may be.
        self.tools = folder / ("棋盘 tools " + "long" * 30)
        self.unpacked, served = self.tools / "unpacked", self.tools / "hub-handout"
        for part in ("boardwork", "config"):
            shutil.copytree(JUPYTER / part, self.unpacked / part)
        kernel = self.unpacked / "kernels/rust"
        for path in (self.tools / "hub", served / "notebooks", kernel):
            path.mkdir(parents=True)
        argv = [str(python), "-m", "ipykernel", "-f", "{connection_file}"]
        specification = {"argv": argv, "display_name": "Stand-in", "language": "python"}
        (kernel / "kernel.json").write_text(json.dumps(specification))
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("given")])
        nbformat.write(notebook, served / "notebooks" / LESSON)
        self.env |= {
            "BOARDWORK_HOME": str(self.tools),
            "BOARDWORK_COURSE": str(served),
            "JUPYTER_CONFIG_PATH": str(self.unpacked / "config"),
            "JUPYTER_PATH": str(self.unpacked),
            "PYTHONPATH": str(self.unpacked),
            "PYTHONUTF8": "1",
            "RUSTUP_TOOLCHAIN": os.environ["RUSTUP_TOOLCHAIN"],
        }

    def command(self, *options: str) -> list[str]:
        config = self.unpacked / "config/jupyterhub_config.py"
        return [str(self.python), "-m", "jupyterhub", "-f", str(config), *self.settings()]


def answer(port: int, tls: ssl.SSLContext | None = None) -> bytes:
    """What a port says to a request, if anything."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as plain:
        with suppress(ConnectionError, ssl.SSLError):
            with tls.wrap_socket(plain) if tls else plain as connection:
                connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
                return connection.recv(4)
    return b""


async def calculate(student: Student, source: str) -> str:
    channel = await student.connect()
    [output] = await execute(channel, source)
    channel.close()
    return output.data["text/plain"]


@unittest.skipUnless(os.name == "posix" and os.geteuid() == 0, "it takes root to make an account")
class OnTheHub(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(os.umask, os.umask(0o022))
        stack = cls.enterClassContext(ExitStack())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="boardwork-hub-")))
        folder.chmod(0o755)
        install(folder)
        cls.server = Hub(stack, folder)

    def student(self, scheme: str, ending: str) -> Student:
        self.server.url = f"{scheme}://127.0.0.1:{self.server.port}"
        return Student(self.server, self.server.add_account(ending))

    def test_it_refuses_to_start_unless_students_can_use_rust_and_python(self):
        server, folder = self.server, self.server.folder
        self.assertIn("Students can't use the hub's Rust", server.said_of_closed_rust)
        self.assertIn(f"RUSTUP_HOME: {folder}/rustup", server.said_of_closed_rust)
        self.assertIn("Permission denied", server.said_of_closed_rust)
        self.assertNotIn("Building", server.said_of_closed_rust)

        check = [server.python, "-P", "-m", "boardwork", "hub.access"]
        run(*check, env=server.env)
        [library] = folder.glob("rustup/toolchains/*/lib/rustlib")
        for name, path in [("Rust", folder / "cargo"), ("Rust", library), ("Python", server.tools)]:
            with self.subTest(path), closed(path):
                self.assertIn(f"can't use the hub's {name}", server.refusal(check))
        with self.subTest("the usual rustup, in root's home"):
            self.assertIn("RUSTUP_HOME: not set", server.refusal(check, RUSTUP_HOME=""))
        with self.subTest("a Rust for the students' group only"), closed(folder / "rustup"):
            shutil.chown(folder / "rustup", group=server.group)
            (folder / "rustup").chmod(0o750)
            run(*check, env=server.env)

    def log_in(self, page: Page, student: Student):
        page.get_by_label("Username").fill(student.name)
        page.get_by_label("Password").fill(self.server.passwords[student.name])
        page.keyboard.press("Enter")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Stand-in | Idle")
        self.assertTrue(page.url.startswith(f"{student.url}/lab"), page.url)

    def test_logging_out_saves_and_leaves_the_browser_to_the_next_student(self):
        ada, cy = self.student("http", "Ada"), self.student("http", "cy")
        with self.server.hub(stop=signal.SIGINT), chromium() as browser:
            page = browser.new_page()
            questions = []
            page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
            login = f"{self.server.url}/hub/login"
            wait_until(lambda: page.request.get(login).ok, "the hub has no login page")
            page.goto(login)
            self.log_in(page, ada)

            page.locator(".jp-CodeCell .cm-content").fill("my own words")
            page.get_by_role("menuitem", name="File").click()
            page.get_by_role("menuitem", name="Log Out").click()
            expect(page.get_by_label("Password")).to_be_visible()
            with self.subTest("the edit is saved"):
                self.assertIn("my own words", (ada.copy / LESSON).read_text())
                self.assertEqual(questions, [])
            with self.subTest("Back gives the login page"):
                page.go_back()
                expect(page.get_by_label("Password")).to_be_visible(timeout=15_000)
            wait_until(lambda: not self.server.processes(ada.name), "logging out left a process")

            self.assertIn(ada.name, page.url)
            self.log_in(page, cy)
            expect(page.locator(".jp-CodeCell .cm-content")).to_have_text("given")
            self.check_where_logins_lead(ada, cy)

    def check_where_logins_lead(self, stopped: Student, running: Student):
        """The hub's address for a student depends on whether their server is running."""
        for student, owner in product([stopped, running], repeat=2):
            for address in (f"user/{owner.name}/lab", f"hub/spawn-pending/{owner.name}"):
                with self.subTest(student=student.name, address=address):
                    self.assertEqual(student.log_in_at(address), "/hub/spawn")
        shared = f"hub/user-redirect/lab/tree/{LESSON}"
        self.assertEqual(running.log_in_at(shared), f"/{shared}")

    def test_the_inner_ports_ask_for_a_certificate_even_after_a_restart(self):
        bob = self.student("https", "bob")
        # By default JupyterHub puts the keys here, as root, and gives the student the folder.
        elsewhere = self.server.folder / "elsewhere"
        elsewhere.mkdir()
        (self.server.home(bob.name) / ".jupyterhub").symlink_to(elsewhere)
        self.addCleanup(os.umask, 0o022)
        for stop, umask in ((signal.SIGKILL, 0o077), (signal.SIGTERM, 0o022)):
            os.umask(umask)
            with self.server.hub(stop=stop):
                self.assertEqual(bob.arrive(), f"/lab/tree/{LESSON}")
                self.check_inner_ports(bob)
                self.check_keys(bob)
                self.assertEqual((elsewhere.owner(), list(elsewhere.iterdir())), ("root", []))
                self.assertEqual(asyncio.run(calculate(bob, "6 * 7")), "42")

    def check_inner_ports(self, student: Student):
        ports = {
            connection.laddr.port
            for process in self.server.processes()
            for connection in process.net_connections("tcp")
            if connection.status == psutil.CONN_LISTEN
        } - {self.server.port}
        self.assertEqual(len(ports), 3, "the hub's, the proxy's API's and the student's server's")
        anonymous = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        anonymous.check_hostname, anonymous.verify_mode = False, ssl.CERT_NONE
        self.assertEqual(answer(self.server.port, anonymous), b"HTTP")
        for port in ports:
            self.assertNotEqual(answer(port), b"HTTP")
            self.assertNotEqual(answer(port, anonymous), b"HTTP")

    def check_keys(self, student: Student):
        def readable_by(name: str) -> list[str]:
            keys = self.server.tools.rglob("*.key")
            script = 'for key; do test -r "$key" && basename "$key"; done; true'
            return run("sh", "-c", script, "sh", *keys, user=name, group="nogroup").split()

        self.assertEqual(readable_by(student.name), [f"user-{student.name}.key"])
        self.assertEqual(readable_by("nobody"), [])
