"""Running a notebook's cells on the real kernel."""

import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client import AsyncKernelClient
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from boardwork.notebook.cells import Cell
from boardwork.notebook.lessons import Lesson

CARGO_PROGRESS = re.compile(r"(?m)^\s*Compiling \S+ v\d.*\n?")
COLOURS = re.compile(r"\x1b\[[0-9;]*m")
QUIET_SECONDS = 0.05

# Runs some code that isn't in the notebook, and returns it as a cell with its outputs.
Aside = Callable[[str], NotebookNode]


def client_for(notebook: NotebookNode, folder: Path) -> NotebookClient:
    options: dict[str, Any] = dict(
        timeout=600, startup_timeout=300, allow_errors=True, record_timing=False
    )
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(notebook, kernel_name="rust", resources=resources, **options)


def run_cell(client: NotebookClient, cell: NotebookNode, count: int = 0) -> NotebookNode:
    """The cell needn't be in the client's notebook."""
    assert isinstance(client.kc, AsyncKernelClient)
    # nbclient stores each cell that it runs in its notebook.
    client.nb.cells.append(cell)
    try:
        client.execute_cell(cell, len(client.nb.cells) - 1)
    finally:
        client.nb.cells.pop()
    # evcxr sends printed lines from another thread, so the last may follow the word that the cell is
    # done. JupyterLab still shows it, but nbclient has stopped listening.
    with suppress(Empty):
        while message := run_sync(client.kc.get_iopub_msg)(timeout=QUIET_SECONDS):
            if message["msg_type"] == "stream":
                cell.outputs.append(new_output("stream", **message["content"]))
    tidy(cell, count)
    return cell


def tidy(cell: NotebookNode, count: int) -> None:
    """Remove what varies between runs: cargo's progress, and how printed lines were batched."""
    streams = []
    for name in ("stdout", "stderr"):
        text = "".join(output.text for output in cell.outputs if output.get("name") == name)
        text = CARGO_PROGRESS.sub("", text) if name == "stderr" else text
        if text:
            streams.append(new_output("stream", name=name, text=text))
    cell.outputs = streams + [output for output in cell.outputs if output.output_type != "stream"]
    for numbered in [cell, *cell.outputs]:
        if "execution_count" in numbered:
            numbered.execution_count = count


def failure(cell: NotebookNode) -> str | None:
    """evcxr reports success after a panic or a failed `?`, so anything on stderr is a failure."""
    for output in cell.outputs:
        if output.output_type == "error":
            return COLOURS.sub("", "\n".join(output.traceback) or output.evalue)
        if output.get("name") == "stderr":
            return "it panicked, or wrote to stderr:\n" + "\n".join(output.text.splitlines()[:6])
    return None


def execute(
    lesson: Lesson,
    folder: Path,
    before: Callable[[Cell, Aside], str | None] = lambda cell, aside: None,
) -> str | None:
    """Run the cells in place, and describe the first that fails.

    `before` is called ahead of each code cell, and may describe a fault of that cell.
    """
    client = client_for(lesson, folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(client.setup_kernel())
        except RuntimeError as error:
            return f"the kernel's start: {error}"
        # JupyterLab and nbconvert need this to highlight the code.
        assert client.kc is not None
        reply = client.wait_for_reply(client.kc.kernel_info())
        assert reply is not None
        lesson.metadata["language_info"] = reply["content"]["language_info"]
        for count, cell in enumerate([cell for cell in lesson.cells if cell.is_code], start=1):
            try:
                problem = before(cell, lambda source: run_cell(client, new_code_cell(source)))
                problem = problem or failure(run_cell(client, cell, count))
            except (CellTimeoutError, DeadKernelError) as error:
                problem = str(error).splitlines()[0]
            if problem:
                return f"{lesson.place(cell)}: {problem}"
    return None
