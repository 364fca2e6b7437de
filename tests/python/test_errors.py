"""On the real kernel, a compile error points at the student's line, and gets no verdict."""

import re
import unittest

from boardwork.notebook import lessons
from boardwork.notebook.kernel import COLOURS, client_for
from boardwork.run.first_cell import FIRST_CELL
from boardwork.run.notebooks import plain_lines
from nbformat.v4 import new_code_cell, new_notebook
from support import CHECK, ROOT

# In each, "// here" is on the line of the mistake.
MISTAKES = [
    "fn f(n: u64) -> usize {\n    let m: usize = n; // here\n    m\n}",
    "fn f(n: u64) -> u64 {\n    let m = n;\n    m * 2; // here\n}",
    "fn f(n: u64) -> u64 {\n    if n == 0 {\n        return; // here\n    }\n    n\n}",
    "fn f(n: u64) -> u64 {\n    if n > 0 { // here\n        return 1;\n    }\n}",
    "fn f(n: u64) {\n    let m = n;\n    for i in m { // here\n    }\n}",
    "fn f(n: u64) {\n    let m = n;\n    while m { // here\n    }\n}",
    "fn f(n: u64) -> u64 {\n    let m = n;\n    missing + m // here\n}",
    "fn f(n: u64) -> u64 {\n    let m = n // here\n    m\n}",
    "fn f(n: u64) -> u64 {\n    let m = n;\n    m += 1; // here\n    m\n}",
    "fn f(n: u64) -> u64 {\n    let list = vec![]; // here\n    n\n}",
    "fn f(list: &Vec<u8>) {\n    let one = 1;\n    list.push(one); // here\n}",
    'fn f(s: String) {\n    let t = s;\n    let n = t.len();\n    println!("{s}{n}"); // here\n}',
    "fn f(v: Vec<u8>) -> usize {\n    for x in v {}\n    let n = 1;\n    v.len() + n // here\n}",
    "fn f(n: u8) -> u8 {\n    let m: u8;\n    let k = n;\n    m + k // here\n}",
    "fn f(v: &mut Vec<u8>) {\n    for x in v.iter_mut() {\n        *x += 1;\n        v.push(1); // here\n    }\n}",
    "fn f(v: &mut Vec<u8>) -> u8 {\n    let x = &v[0];\n    v.clear(); // here\n    *x\n}",
]


class Errors(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = client_for(new_notebook(), ROOT / "notebooks")
        cls.enterClassContext(cls.client.setup_kernel())
        assert cls.report(FIRST_CELL) == ""

    @classmethod
    def executed(cls, source):
        cls.client.nb.cells = [cell := new_code_cell(source)]
        cls.client.execute_cell(cell, 0)
        return cell

    @classmethod
    def report(cls, source):
        errors = (
            output for output in cls.executed(source).outputs if output.output_type == "error"
        )
        return COLOURS.sub("", "\n".join(line for error in errors for line in error.traceback))

    def test_errors_quote_the_students_line_and_never_the_attribute(self):
        for source in MISTAKES:
            with self.subTest(source):
                plain, watched = (self.report(top + source) for top in ("\n", "#[watch]\n"))
                self.assertIn("// here", watched)
                self.assertNotRegex(watched, r"watch|boardwork|`break`")
                for code in re.findall(r"\[E\d+\]", plain):
                    self.assertIn(code, watched)

    def test_a_mistake_in_the_attribute_says_what_is_allowed(self):
        function = "\nfn f(n: u64) {\n    for i in 0..n {}\n    for j in 0..n {}\n}"
        for attribute, advice in [
            ("#[watch(lable = n)]", "the options are `label"),
            ('#[watch("{n}")]', "this needs a name"),
            ("#[watch(label = n, label = n)]", "only be given once"),
            ("#[watch(picture = draw::queens(i, &[j]))]", "no line where all"),
            ("#[watch(choice = i)]", "no recursive call"),
        ]:
            self.assertIn(advice, self.report(attribute + function))
        self.assertIn("above a function", self.report("#[watch]\nstruct Board;"))

    def test_an_edit_that_does_not_compile_gets_no_verdict(self):
        cells = lessons.read(ROOT / "notebooks/06-backtracking.ipynb").cells
        starters = [i for i, cell in enumerate(cells) if "exercise" in cell.tags]
        self.assertEqual(len(starters), 2)
        for index in starters:
            starter = cells[index].source
            solution = cells[index + 2].source.split("```")[1].removeprefix("rust")
            solved = solution + "".join(starter.partition(CHECK)[1:])
            for working, verdict in [(starter, "Not attempted"), (solved, "Passed")]:
                self.assertIn(verdict, plain_lines(self.executed(working))[0])
                for slip in ["vec![] 1", "missing", "7"]:
                    cell = self.executed(working.replace("found = vec![]", f"found = {slip}"))
                    self.assertEqual({output.output_type for output in cell.outputs}, {"error"})

    def test_no_notebook_has_a_check_apart_from_its_function(self):
        for path in (ROOT / "notebooks").glob("*.ipynb"):
            for cell in lessons.read(path).cells:
                if cell.cell_type == "code" and "check::" in cell.source:
                    self.assertRegex(cell.source, rf"(?s)fn .*{re.escape(CHECK)}\ncheck::")
