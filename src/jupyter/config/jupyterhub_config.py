"""JupyterHub for a room. Members of the Unix group `boardwork` log in with their own passwords.

Each gets a private copy of the notebooks. The crate and the tools are shared, and only readable.
"""

import os
import pwd
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from boardwork.hub import access
from jupyterhub.auth import PAMAuthenticator  # type: ignore[import-not-found]
from jupyterhub.handlers.login import LoginHandler  # type: ignore[import-not-found]
from jupyterhub.spawner import LocalProcessSpawner  # type: ignore[import-not-found]
from traitlets.config import Config

c: Config = globals()["c"]  # Supplied by the program that loads this file.

STATE = Path(os.environ["BOARDWORK_HOME"]) / "hub"
STATE.chmod(0o700)
KEYS = STATE.with_name("hub-keys")
KEYS.mkdir(exist_ok=True)
KEYS.chmod(0o711)
# Linux then tells a program to stop when the hub ends, even if the hub was killed.
TIED = ["setpriv", "--pdeathsig=TERM"] if shutil.which("setpriv") else []

# Passwords cross the network, so serving a room takes --url with --ssl-cert and --ssl-key.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.db_url = f"sqlite:///{STATE / 'hub.sqlite'}"
c.JupyterHub.cookie_secret_file = str(STATE / "cookie-secret")
# Any account can connect to a port on loopback, and Debian 12's proxy can't use Unix sockets.
c.JupyterHub.internal_ssl = True
c.JupyterHub.internal_certs_location = str(STATE / "certificates")
c.JupyterHub.recreate_internal_certs = True  # Old ones expire, and break if the folder moves.
c.JupyterHub.shutdown_on_logout = True
c.ConfigurableHTTPProxy.command = [*TIED, "configurable-http-proxy"]
c.ConfigurableHTTPProxy.pid_file = str(STATE / "proxy.pid")
# Debian's proxy keeps its modules here, where a Node.js from elsewhere doesn't look.
os.environ.setdefault("NODE_PATH", "/usr/share/nodejs")
c.PAMAuthenticator.allowed_groups = {access.group()}
# Otherwise a name is put in lower case, and `Ada` has no account.
c.PAMAuthenticator.pam_normalize_username = True
c.Authenticator.allow_existing_users = False


class StudentLogin(LoginHandler):  # type: ignore[misc]
    # These are the addresses of one student's server: its pages, its start, and its own login.
    PERSONAL = re.compile(r"/(user|spawn|spawn-pending)/|client_id=jupyterhub-user-")

    def get_next_url(self, user: Any = None, default: str | None = None) -> str:
        """Returns the page that follows a login, which is never a particular student's address.

        On a shared computer, the address that led to the login may be the previous student's.
        """
        wanted: str = super().get_next_url(user, default)
        return f"{self.hub.base_url}spawn" if self.PERSONAL.search(wanted) else wanted


class StudentAuthenticator(PAMAuthenticator):  # type: ignore[misc]
    def get_handlers(self, app: Any) -> list[tuple[str, type]]:
        return [("/login", StudentLogin)]


class StudentSpawner(LocalProcessSpawner):  # type: ignore[misc]
    async def move_certs(self, paths: dict[str, str]) -> dict[str, str]:
        """Not to the student's home, as is usual, where a link could steer what root writes."""
        folder = KEYS / self.user.name
        folder.mkdir(0o700, exist_ok=True)
        copies = {kind: str(shutil.copy(path, folder)) for kind, path in paths.items()}
        for copy in copies.values():
            shutil.chown(copy, self.user.name)
        folder.chmod(0o711)
        return copies


def cache_of(spawner: Any) -> str:
    return str(Path(pwd.getpwnam(spawner.user.name).pw_dir) / ".cache")


def idle_seconds() -> int:
    minutes = os.environ.get("BOARDWORK_IDLE_MINUTES") or "60"
    try:
        return round(60 * float(minutes))
    except (ValueError, OverflowError):
        sys.exit(f"BOARDWORK_IDLE_MINUTES is `{minutes}`. Set it to a number, or to 0 for never.")


c.JupyterHub.authenticator_class = StudentAuthenticator
c.JupyterHub.spawner_class = StudentSpawner
c.Spawner.cmd = [
    *(*TIED, sys.executable, "-P", "-m", "boardwork", "hub.server"),
    f"--MappingKernelManager.cull_idle_timeout={idle_seconds()}",
    "--MappingKernelManager.cull_interval=10",
    # Most idle kernels belong to a tab that was left open.
    "--MappingKernelManager.cull_connected=True",
]
# The hub's input is its lock.
c.LocalProcessSpawner.popen_kwargs = {"stdin": subprocess.DEVNULL}
c.Spawner.http_timeout = c.Spawner.start_timeout = 300
c.Spawner.env_keep = access.SHARED_VARIABLES
c.Spawner.environment = {"BOARDWORK_BUILD_DIR": cache_of, "JUPYTER_PREFER_ENV_PATH": "0"}
# With this folder, Log Out saves first, and Back can't bring a dead JupyterLab from the cache.
for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
    c.Spawner.environment[name] = f"{os.environ[name]}:{Path(__file__).with_name('on-hub')}"
