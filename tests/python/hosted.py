"""Binder's and the dev container's own scripts, each as a user with an empty home.

Run it as root on Linux: `cargo run -- python tests/python/hosted.py [binder] [container]`. It takes
the last commit, and needs npm. No image is built: this machine stands for it, and the kernel that
is installed here stands for the download.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from support import ROOT, free_port
from visit import as_binder_starts_it, visiting

USER = pwd.getpwnam("nobody")
AS_USER = {"user": USER.pw_uid, "group": USER.pw_gid, "extra_groups": []}
# Binder's own Jupyter, in this version of repo2docker.
BINDER = ["jupyter-repo2docker==2026.4.0", "jupyterlab==4.4.9", "jupyter-server==2.17.0"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def machine(folder, course):
    """Gives the options that run a program in the course, with only rustup and Python installed."""
    (programs := folder / "bin").mkdir()
    shutil.copy(shutil.which("rustup"), programs)
    for name in ("cargo", "rustc"):
        (programs / name).symlink_to("rustup")
    with tarfile.open(folder / "kernel.tar.gz", "w:gz", compresslevel=1) as archive:
        (kernel,) = Path(os.environ["BOARDWORK_HOME"]).glob("evcxr-*/bin/evcxr_jupyter")
        archive.add(kernel, "release/evcxr_jupyter")
    run("git", "clone", "--quiet", "--no-hardlinks", ROOT, course)
    for name in ("home", "temp"):
        (folder / name).mkdir(exist_ok=True)
    run("chown", "-R", f"{USER.pw_uid}:{USER.pw_gid}", folder)
    network = ("_CA_", "CERT", "PROXY", "INDEX", "_SERVER")
    variables = {
        name: v for name, v in os.environ.items() if any(n in name.upper() for n in network)
    }
    variables |= {
        "HOME": f"{folder}/home",
        "TMPDIR": f"{folder}/temp",
        "PATH": f"{folder}/home/.local/bin:{folder}/conda/bin:{programs}:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "BOARDWORK_PREBUILT_KERNEL": f"{folder}/kernel.tar.gz",
    }
    return {"cwd": course, "env": variables, **AS_USER}


def save_as_an_image(folder):
    """An image keeps only the whole seconds of a file's time."""
    for path in folder.rglob("*"):
        seconds = int(path.lstat().st_mtime)
        os.utime(path, (seconds, seconds), follow_symlinks=False)


def binder(folder):
    options = machine(folder, course := folder / "home")
    run("/usr/bin/python3", "-m", "venv", folder / "conda")
    run(folder / "conda/bin/pip", "install", "--quiet", *BINDER)
    recipe = run(folder / "conda/bin/repo2docker", "--no-build", course)
    assert all(part in recipe for part in ("rustup", "./.binder/postBuild", ".binder/start")), (
        recipe
    )
    run(".binder/postBuild", **options)
    return as_binder_starts_it(free_port()), options


def container(folder):
    options = machine(folder, course := folder / "workspace")
    tool = ["npx", "--yes", "@devcontainers/cli", "read-configuration", "--docker-path", "true"]
    settings = json.loads(run(*tool, "--workspace-folder", course))
    inside, settings = settings["workspace"]["workspaceFolder"], settings["configuration"]
    for name, value in settings["containerEnv"].items():
        options["env"][name] = value.replace(inside, str(course))
    run("sh", "-c", settings["updateContentCommand"], **options)
    return [["jupyter", "lab", "--no-browser", f"--port={free_port()}"]], options


def megabytes(server):
    """With shared pages split among their users."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total // 1_000_000


def try_route(route):
    with tempfile.TemporaryDirectory() as name:
        folder, started = Path(name), time.monotonic()
        folder.chmod(0o755)
        command, options = route(folder)
        print(f"{route.__name__}: built in {time.monotonic() - started:.0f} s")
        save_as_an_image(folder)
        with visiting(*command, **options) as visitor, ThreadPoolExecutor() as pool:
            for step, *arguments in [
                (visitor.read_the_first_lesson,),
                (visitor.write_a_notebook, "Untitled.ipynb"),
            ]:
                started, work, peak = time.monotonic(), pool.submit(step, *arguments), 0
                while not work.done():
                    peak = max(peak, megabytes(visitor.server))
                    time.sleep(0.2)
                work.result()
                print(f"  {step.__name__}: {time.monotonic() - started:.0f} s, {peak} MB at most")
                assert peak < 2000


if __name__ == "__main__":
    for route in (binder, container):
        if route.__name__ in sys.argv[1:] or not sys.argv[1:]:
            try_route(route)
