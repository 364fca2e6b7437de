"""From a program to its verdict."""

import json
import os
import secrets
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from boardwork.grading import compiler, limits, program, verdicts
from boardwork.grading.program import Program
from boardwork.grading.verdicts import Verdict
from boardwork.notebook.files import Problem, digest, files_in, write_bytes

# From the screen.
UNREADABLE = "the code can't be read"


def seed_of(course: Path) -> int:
    """It lies in `grading`, which no handout has. Any text will do."""
    file = course / "grading" / "seed"
    if not file.exists():
        write_bytes(f"{secrets.randbits(64)}\n".encode(), file)
        print(f"Wrote {file}. Keep it from students: it draws the further inputs.", file=sys.stderr)
    return int(digest(file.read_text("utf-8-sig", "replace").strip()), 16)


class Runner:
    """Each verdict is kept in `journal`, so no program runs twice, even after an interruption."""

    def __init__(self, journal: Path) -> None:
        self.journal = journal.resolve()
        self.seed = seed_of(Path(os.environ["BOARDWORK_COURSE"]))
        sources = compiler.crate() / "src"
        self.checkers = digest(b"".join((sources / f).read_bytes() for f in files_in(sources)))
        self.building = threading.Lock()
        # If the course's own crate doesn't build, nothing can be marked.
        compiler.command((), (), "real")

    def __call__(self, code: Program) -> Verdict:
        entry = self.journal / f"{digest(repr([self.checkers, self.seed, code]))}.json"
        with suppress(OSError, ValueError, TypeError):
            return Verdict(**json.loads(entry.read_bytes()))
        with TemporaryDirectory(dir=compiler.scratch().name, ignore_cleanup_errors=True) as folder:
            verdict = self.judge(code, Path(folder))
        # Ctrl-C looks like a crash.
        if verdict.is_marked and verdict.kind != "crash":
            write_bytes(json.dumps(asdict(verdict)).encode(), entry)
        return verdict

    def judge(self, code: Program, folder: Path) -> Verdict:
        # An answer can't use what it can't name.
        real = f"real{secrets.token_hex(12)}"
        try:
            with self.building:
                rustc = compiler.command(code.crates, code.offers, real)
        except Problem as problem:
            return verdicts.unmarked(str(problem))
        for name, text in code.files(real).items():
            (folder / name).write_bytes(text.encode(errors="replace"))
        try:
            failed, said = limits.run([*rustc, program.MAIN, "-omarking.exe"], folder)
            if UNREADABLE in said:
                # Asked this, the compiler says what is unreadable, and acts on none of the code.
                said = limits.run([*rustc, program.OWN, "--print=crate-name"], folder)[1] or said
        except limits.Exceeded as exceeded:
            return Verdict("error", f"The compiler took more than {exceeded.args[1]}.")
        if failed:
            verdict = verdicts.of_compiler(said.replace(real, "boardwork"))
            # A student needn't learn where the teacher keeps things.
            for top in (compiler.crate(), compiler.builds().parent, Path.home()):
                verdict.text = verdict.text.replace(f"{top}{os.sep}", "")
            return verdict
        try:
            limits.run([str(folder / "marking.exe")], folder, str(self.seed), listens=False)
        except limits.Exceeded as exceeded:
            return Verdict(exceeded.args[0], f"It took more than {exceeded.args[1]}.")
        return verdicts.of_run(folder / "verdict")
