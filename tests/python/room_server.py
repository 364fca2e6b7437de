"""The server of `room.py`: a shared installation, Unix accounts, and a hub over TLS on loopback."""

import os
import secrets
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from support import BOARDWORK, free_port, server


def run(*command, **options) -> str:
    done = subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options)
    return done.stdout.strip()


def wait_until(is_so, failure: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, failure
        time.sleep(0.3)


def link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def install(folder: Path) -> None:
    """Copies stand in for the downloads, and for ten minutes of building the kernel."""
    (folder / "cargo/bin").mkdir(parents=True)
    shutil.copy(BOARDWORK, folder / "cargo/bin/boardwork")
    for name in ("rustup", "cargo", "rustc"):
        shutil.copy(shutil.which("rustup"), folder / "cargo/bin" / name)
    toolchain = f"{os.environ['RUSTUP_TOOLCHAIN']}-{run('rustc', '--print', 'host-tuple')}"
    shutil.copytree(
        run("rustc", "--print", "sysroot"),
        folder / "rustup/toolchains" / toolchain,
        ignore=shutil.ignore_patterns("doc"),
        copy_function=link_or_copy,
    )
    for kernel in Path(os.environ["BOARDWORK_HOME"]).glob("evcxr-*"):
        shutil.copytree(kernel, folder / "tools" / kernel.name)
    make_certificate(folder)


def make_certificate(folder: Path) -> None:
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "cert.pem"]
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
    run(*request, *subject, *files, stderr=subprocess.DEVNULL)


class Server:
    """Whatever it adds to the machine goes when `stack` is closed."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self.stack, self.folder = stack, folder
        self.course, self.log = folder / "teacher/course", folder / "teacher/hub.log"
        self.certificate = str(folder / "cert.pem")
        self.group = f"bw{secrets.token_hex(3)}"
        self.passwords: dict[str, str] = {}
        self.port, self.hub_port, self.api_port = free_port(), free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.env = {
            "PATH": f"{folder}/cargo/bin:/usr/local/bin:/usr/bin:/bin",
            "HOME": str(folder / "teacher"),
            "LANG": "C.UTF-8",
            "RUSTUP_HOME": f"{folder}/rustup",
            "CARGO_HOME": f"{folder}/cargo",
            "BOARDWORK_HOME": f"{folder}/tools",
            "BOARDWORK_GROUP": self.group,
            "TEACHERS_TOKEN": "SECRET_environment",
            **{name: value for name, value in os.environ.items() if name.startswith("PIP_")},
        }
        (folder / "teacher").mkdir(mode=0o700)
        (folder / "home").mkdir()
        run("groupadd", self.group)
        stack.callback(subprocess.run, ["groupdel", self.group], check=False)

    def home(self, name: str) -> Path:
        return self.folder / "home" / name

    def add_account(self, ending: str, is_member: bool = True) -> str:
        name = f"{self.group}-{ending}"
        groups = ["--groups", self.group] if is_member else []
        run("useradd", "--create-home", "--home-dir", self.home(name), *groups, name)
        self.stack.callback(subprocess.run, ["userdel", "--force", name], check=False)
        self.stack.callback(self.end_processes)
        self.passwords[name] = secrets.token_urlsafe()
        run("chpasswd", input=f"{name}:{self.passwords[name]}")
        return name

    def processes(self, name: str | None = None) -> list[psutil.Process]:
        """One account's, or else every account's and the hub's, which has our group's name."""

        def is_wanted(info: dict) -> bool:
            if name:
                return info["username"] == name
            group = (info["environ"] or {}).get("BOARDWORK_GROUP")
            return info["username"] in self.passwords or group == self.group

        every = psutil.process_iter(["username", "environ", "status"])
        return [p for p in every if p.info["status"] != psutil.STATUS_ZOMBIE and is_wanted(p.info)]

    def end_processes(self) -> None:
        """After a failure, so that the accounts can be removed."""
        left = self.processes()
        for process in left:
            subprocess.run(["kill", "-KILL", str(process.pid)], check=False)
        psutil.wait_procs(left, timeout=5)

    def command(self, *options: str) -> list[str]:
        return ["boardwork", "hub", *options, "--", *self.settings()]

    def settings(self) -> list[str]:
        tls = [f"--ssl-cert={self.certificate}", f"--ssl-key={self.folder}/key.pem"]
        return [
            *(f"--url={self.url}", "--log-level=WARN"),
            *(tls if self.url.startswith("https:") else []),
            f"--JupyterHub.hub_port={self.hub_port}",
            f"--ConfigurableHTTPProxy.api_url=https://127.0.0.1:{self.api_port}",
        ]

    def refusal(self, command: list, **env: str) -> str:
        """What a hub says that mustn't start."""
        done = subprocess.run(
            command,
            cwd=self.course,
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode != 0, done.stderr
        return done.stderr

    @contextmanager
    def hub(self, *options: str, stop: int, **env: str):
        """A running hub. Afterwards it gets the signal `stop`, and must leave no process."""
        self.log.write_text("")
        with self.log.open("a") as log:
            where = {"cwd": self.course, "env": self.env | env, "stdout": log, "stderr": log}
            try:
                with server(self.command(*options), self.port, **where) as hub:
                    yield
                    started = self.processes()
                    hub.send_signal(stop)
                    hub.wait(120)
                    wait_until(lambda: not self.processes(), f"{stop!r} left a process behind")
                    # The next hub would take a server's zombie for a server that is still starting.
                    wait_until(lambda: not any(p.is_running() for p in started), "a zombie is left")
            except BaseException:
                print(self.log.read_text())
                raise
