"""Compiling an answer so that it can only compute. The crate's `marking` module has the other half."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from boardwork.notebook import crates
from boardwork.notebook.files import Problem, digest, write_bytes

# As in a cell.
SETTINGS = ["--edition=2024", "-Copt-level=2", "-Cdebug-assertions", "-Coverflow-checks"]
MANIFEST = """
[package]
name = "marking"
edition = "2024"
[workspace]
[lib]
path = "lib.rs"
[profile.dev]
opt-level = 2
debug = false
[dependencies]
"""


def output(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise Problem(f"The crates that marking needs didn't build.\n{done.stderr[-2000:]}")
    return done.stdout


def crate() -> Path:
    return Path(os.environ["BOARDWORK_MARKING_CRATE"])


def builds() -> Path:
    return Path(os.environ["BOARDWORK_MARKING_BUILDS"])


@cache
def scratch() -> TemporaryDirectory[str]:
    """Programs can be run from here, as they can't from every system's temporary folder."""
    return TemporaryDirectory(dir=builds(), ignore_cleanup_errors=True)


@cache
def rustc() -> str:
    """Itself, since rustup's stand-in would add its own start to every answer's."""
    return output(["rustup", "which", "rustc"], crate()).strip()


@cache
def libraries(added: tuple[str, ...]) -> dict[str, Path]:
    """Builds the course's crate, and those that a lesson adds. Gives the file of each."""
    path = json.dumps(str(crate()), ensure_ascii=False)
    own = f"boardwork = {{ path = {path}, default-features = false }}"
    manifest = MANIFEST + "\n".join([own, *added])
    package = builds() / digest(manifest)
    if not package.exists():
        print("Building the crate for marking (about a minute).", file=sys.stderr)
        write_bytes(b"", package / "lib.rs")
    write_bytes(manifest.encode(), package / "Cargo.toml")
    command = [
        "cargo",
        "build",
        "--message-format=json-render-diagnostics",
        "--target-dir=../target",
    ]
    messages = map(json.loads, output(command + ["--offline"] * (not added), package).splitlines())
    built = {m["target"]["name"]: Path(m["filenames"][0]) for m in messages if "filenames" in m}
    names = {"boardwork", "itertools", *(crates.crate_of(f":dep {line}") for line in added)}
    return {name: file for name, file in built.items() if name in names}


@cache
def facade(name: str, boardwork: Path, offers: tuple[str, ...]) -> Path:
    folder = Path(scratch().name)
    file = folder / f"lib{name}{digest(f'{boardwork}{offers}')}.rlib"
    command = [rustc(), *SETTINGS, "--crate-type=lib", f"-o{file}", *externs(boardwork=boardwork)]
    command += [f"-Ldependency={boardwork.parent}", *(f"--cfg={module}" for module in offers)]
    output([*command, str(crate() / f"src/marking/facades/{name}.rs")], folder)
    return file


def externs(**files: Path) -> list[str]:
    return [f"--extern={name}={file}" for name, file in files.items()]


def command(added: tuple[str, ...], offers: tuple[str, ...], real: str) -> list[str]:
    """`real` is the only name under which the course's own crate is to be had."""
    files = libraries(added)
    boardwork = files["boardwork"]
    pure = facade("pure", boardwork, ())
    facades = dict(std=pure, core=pure, boardwork=facade("offered", boardwork, offers))
    seen = externs(**files | facades | {real: boardwork})
    quick = ["-Clto=off", "-Ccodegen-units=1", "-Cstrip=symbols", "--error-format=json"]
    return [rustc(), *SETTINGS, *quick, f"-Ldependency={boardwork.parent}", *seen]
