"""The package's layout, and the runner's hearing."""

import ast
import graphlib
import unittest
from queue import Empty
from types import SimpleNamespace
from unittest.mock import create_autospec

from boardwork.notebook.kernel import run_cell
from jupyter_client import AsyncKernelClient
from nbformat.v4 import new_code_cell, new_notebook, new_output
from support import ROOT

TOP = ROOT / "src/jupyter"


def imports():
    """Each of the package's modules, with the others that it imports."""
    files = {
        ".".join(f.relative_to(TOP).with_suffix("").parts): f for f in TOP.glob("boardwork/*/*.py")
    }
    graph = {module: set() for module in files}
    for module, file in files.items():
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                graph[module] |= {node.module, *(f"{node.module}.{n.name}" for n in node.names)}
            elif isinstance(node, ast.Import):
                graph[module] |= {name.name for name in node.names}
    return {module: names & files.keys() for module, names in graph.items()}


class Layout(unittest.TestCase):
    def test_imports_run_one_way(self):
        graph = imports()
        self.assertIn("boardwork.notebook.rust", graph["boardwork.notebook.cells"])
        graphlib.TopologicalSorter(graph).prepare()
        for module, used in graph.items():
            package = module.split(".")[1]
            allowed = {package, "notebook", *(["handout"] if package != "notebook" else [])}
            allowed |= {"grading"} if package == "kernel" else set()
            self.assertLessEqual({name.split(".")[1] for name in used}, allowed, module)


class Runner(unittest.TestCase):
    def test_a_line_that_follows_the_end_of_its_cell_is_kept(self):
        def execute_cell(cell, index):
            cell.outputs = [new_output("stream", name="stdout", text="early\n")]

        late = {"msg_type": "stream", "content": {"name": "stdout", "text": "late\n"}}
        kernel = create_autospec(AsyncKernelClient, instance=True)
        waiting = [late]

        async def get_iopub_msg(timeout):
            if not waiting:
                raise Empty
            return waiting.pop()

        kernel.get_iopub_msg = get_iopub_msg
        client = SimpleNamespace(kc=kernel, nb=new_notebook(), execute_cell=execute_cell)
        [output] = run_cell(client, new_code_cell("")).outputs
        self.assertEqual(output.text, "early\nlate\n")
