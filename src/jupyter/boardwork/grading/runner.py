"""Having nbgrader run and score programs, on a kernel that is replaced whenever it is lost."""

import json
import os
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.utils import determine_grade

from boardwork.grading import verdicts
from boardwork.grading.preprocessors import check_cell
from boardwork.grading.scheme import Scheme
from boardwork.grading.verdicts import Verdict, unmarked
from boardwork.notebook import crates, kernel
from boardwork.notebook.files import digest, files_in, write_bytes

SECONDS = 120
# evcxr never unloads or deletes what it has compiled.
CELLS_PER_KERNEL = 200
FAILED_STARTS = 2


class Runner:
    """Each verdict is kept in `journal`, so no program runs twice, even after an interruption."""

    def __init__(self, course: Path, journal: Path) -> None:
        self.course, self.journal = course, journal
        files = [course / "src" / file for file in files_in(course / "src")]
        self.checkers = digest(b"".join(file.read_bytes() for file in files))
        self.stack = ExitStack()
        self.client: NotebookClient | None = None
        self.loaded: set[str] = set()
        self.failures: list[str] = []
        self.fatal: dict[str, Verdict] = {}

    def __call__(self, lesson: Scheme, program: str, points: float) -> Verdict:
        code = "\n".join(c.source for c in lesson.notebook.cells if c.is_code)
        deps = crates.pointed_at("\n".join(crates.lines_in(code).values()), str(self.course))
        key = digest(json.dumps([self.checkers, deps, program, points]))
        entry = self.journal / f"{key}.json"
        with suppress(OSError, ValueError, TypeError):
            return Verdict(**json.loads(entry.read_bytes()))
        if key in self.fatal:
            return self.fatal[key]
        try:
            verdict = self.judge(deps, program, points)
        except (CellTimeoutError, DeadKernelError) as error:
            self.close()
            reason = "The kernel died while it ran."
            if isinstance(error, CellTimeoutError):
                reason = f"It hadn't compiled and run after {SECONDS} seconds."
            return self.fatal.setdefault(key, unmarked(reason))
        if verdict.is_marked:
            write_bytes(json.dumps(asdict(verdict)).encode(), entry)
        # On Windows, code that a check has given up on keeps its memory.
        is_spoilt = os.name == "nt" and verdict.kind in ("slow", "large")
        if is_spoilt or self.client and self.client.code_cells_executed > CELLS_PER_KERNEL:
            self.close()
        return verdict

    def judge(self, deps: str, program: str, points: float) -> Verdict:
        while not self.client:
            if len(self.failures) >= FAILED_STARTS:
                return unmarked(f"The kernel wouldn't start: {self.failures[-1]}")
            self.start()
        if deps not in self.loaded:
            self.client.timeout = None
            if problem := kernel.failure(kernel.run_cell(self.client, new_code_cell(deps))):
                return unmarked(f"The lesson's crates didn't load: {problem[:300]}")
            self.loaded.add(deps)
        self.client.timeout = SECONDS
        cell = kernel.run_cell(self.client, check_cell("", program, points))
        streams = [output for output in cell.outputs if output.output_type == "stream"]
        if any("boardwork-verdict" in str(output.get("data")) for output in cell.outputs):
            # nbgrader gives nothing after an `eprintln!`, whatever the verdict.
            cell.outputs = [output for output in cell.outputs if output not in streams]
        return verdicts.read(cell, determine_grade(cell)[0] or 0)

    def start(self) -> None:
        os.environ["NBGRADER_EXECUTION"] = "autograde"
        client = kernel.client_for(new_notebook(), self.course / "notebooks")
        # A cell whose output went missing would look like one that passed.
        client.shutdown_kernel, client.raise_on_iopub_timeout = "immediate", True
        try:
            self.stack.enter_context(client.setup_kernel())
            self.client, self.failures = client, []
        except (RuntimeError, OSError, LookupError) as error:
            self.failures.append(str(error))

    def close(self) -> None:
        self.client = None
        self.loaded.clear()
        self.stack.close()
