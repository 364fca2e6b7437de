"""Check that students can use the hub's Python and Rust, before the hub starts.

The hub runs as root, which can read everything. Without this check, a student would be the first
to find out, from a server or a kernel that doesn't start.
"""

import grp
import os
import pwd
import shutil
import subprocess
import sys
import textwrap
from contextlib import suppress

from boardwork.notebook.files import Problem

# The environment variables that a student's server gets from the hub.
SHARED_VARIABLES = [
    *("PATH", "LANG", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "BOARDWORK_COURSE"),
    *("PYTHONPATH", "PYTHONUTF8"),
]

# A student's home is empty at first, so it has no Rust of its own.
IN_A_NEW_HOME = """
HOME="$(mktemp -d)" || exit
export HOME
trap 'rm -rf "$HOME"' EXIT
cd "$HOME" && "$@"
"""
BUILD = """
cargo() { rustup run "$RUSTUP_TOOLCHAIN" cargo --quiet --offline "$@"; }
cargo new --vcs none trial && cd trial && cargo build
"""


def group() -> str:
    """Returns the name of the Unix group whose members can log in."""
    return os.environ.get("BOARDWORK_GROUP", "boardwork")


def run_as_student(*command: str) -> subprocess.CompletedProcess[str]:
    """Runs the command as `nobody` in the students' group, since there may be no student yet."""
    account, groups = pwd.getpwnam("nobody"), []
    with suppress(KeyError):
        groups.append(grp.getgrnam(group()).gr_gid)
    return subprocess.run(
        ["/bin/sh", "-c", IN_A_NEW_HOME, "sh", *command],
        user=account.pw_uid,
        group=account.pw_gid,
        extra_groups=groups,
        cwd="/",
        env={name: os.environ[name] for name in SHARED_VARIABLES if name in os.environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        check=False,
    )


def require_usable(name: str, command: list[str], places: dict[str, str | None]) -> None:
    """Raises a `Problem` that lists the places, if a student can't run the command."""
    trial = run_as_student(*command)
    if trial.returncode != 0:
        reason = textwrap.indent(trial.stderr.strip(), "    ")
        listing = "".join(f"    {what}: {place or 'not set'}\n" for what, place in places.items())
        raise Problem(
            f"Students can't use the hub's {name}. A trial under another account said:\n{reason}\n"
            f"Students must be able to read these, and every folder above them:\n{listing}"
            "Install them outside /root, with `umask 022`, as docs/hub.md describes."
        )


def main() -> None:
    # Without root, the hub can serve only the account that started it.
    if os.geteuid() != 0:
        return
    require_usable(
        "Python",
        [sys.executable, "-P", "-c", "import boardwork.hub, jupyterhub"],
        {
            "Python": os.path.realpath(sys.executable),
            "BOARDWORK_HOME": os.environ["BOARDWORK_HOME"],
        },
    )
    homes = {name: os.environ.get(name) for name in ("RUSTUP_HOME", "CARGO_HOME")}
    require_usable("Rust", ["sh", "-c", BUILD], {"rustup": shutil.which("rustup"), **homes})
