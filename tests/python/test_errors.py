"""On the real kernel, a compile error points at the student's line, and gets no verdict."""

import re
import unittest
from contextlib import ExitStack
from itertools import takewhile

import zmq
from boardwork.kernel.errors import failures, slips
from boardwork.kernel.errors.report import AT_FAULT
from boardwork.notebook import lessons, rust
from boardwork.notebook.kernel import COLOURS, client_for, run_cell
from boardwork.run.first_cell import FIRST_CELL
from boardwork.run.notebooks import plain_lines
from jupyter_client.session import Session
from mistakes import MISTAKES as BEGINNERS
from nbformat.v4 import new_code_cell, new_notebook
from support import CHECK, ROOT, Kernel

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
                self.assertEqual(plain, watched)

    def test_a_beginners_mistake_is_reported_once_and_in_its_place(self):
        self.assertGreaterEqual(len(BEGINNERS), 30)
        for marked, words in BEGINNERS:
            with self.subTest(marked):
                source, reports = re.sub("[«»]", "", marked), []
                for comment in ("// A comment", "// 将帅不能见面"):
                    (error,) = self.executed(f"{comment}\n{source}").outputs
                    reports.append("\n".join(error.traceback))
                self.assertEqual(*reports)
                pointed = re.sub(f"\x1b\\[{AT_FAULT}m(.*?)\x1b\\[0m", r"«\1»", reports[0])
                lines = marked.replace("«»", "« »").split("\n")
                row = next(row for row, line in enumerate(lines) if "«" in line)
                # The player gives 1 to the `fn` line, which follows `#[watch]`.
                is_in_function = marked.startswith("#[watch]") and lines[row] != "«}»"
                number = row if is_in_function else row + 2
                self.assertIn(f"{number} | {lines[row]}\n", COLOURS.sub("", pointed) + "\n")
                self.assertIn(words, " ".join(COLOURS.sub("", reports[0]).split()))

    def test_an_error_in_another_cell_says_so(self):
        self.assertEqual(self.report("fn callee(n: u8) {}"), "")
        self.assertEqual(self.report("// 调用\nfn caller() {\n    callee(1)\n}"), "")
        report = self.report("fn callee(n: u8, m: u8) {}")
        self.assertIn("In `caller`, in another cell:\n  2 |     callee(1)", report)

    def test_no_valid_line_is_taken_for_a_slip(self):
        sources = [path.read_text() for path in (ROOT / "src/check").rglob("*.rs")]
        for lesson in lessons.read_all(ROOT / "notebooks").values():
            sources += [cell.source for cell in lesson.cells if cell.is_code]
        for source in sources:
            # A line of a string that spans several isn't code.
            code = re.sub(r'(?s)"(\\.|[^"\\])*"', '""', source.replace("'\"'", "'x'"))
            for line in set(code.split("\n")):
                self.assertEqual(slips.on_line(line), "", line)

    def test_a_crash_an_interrupt_and_a_missing_crate_are_explained(self):
        endless = "fn deeper(n: u64) -> u64 { std::hint::black_box(deeper(n + 1)) + 1 }"
        self.assertEqual(self.report(f"{endless}\nlet depth = 0_u64;"), "")
        self.assertRegex(self.report("deeper(depth)"), r"(?s)never\sends.*your\svariables")
        self.assertIn("cannot find value `depth`", self.report("deeper(depth)"))
        self.assertIn(":offline 0\n", self.report(':dep base64 = "0.1"'))
        self.assertIn("Put `{` above", self.report("let twice = |x: u8| 2 * x;"))
        with Kernel() as kernel:
            request = kernel.send('println!("started"); loop { std::hint::black_box(0); }', "one")
            while kernel.client.get_iopub_msg(timeout=600)["content"].get("text") != "started\n":
                pass
            kernel.manager.interrupt_kernel()
            self.assertIn("stopped before it had finished", kernel.shown(request))
        # These are what evcxr's `child_process.rs` says on macOS and on Windows.
        for ending, words in [
            ("signal 9. This is known to happen when evcxr is installed via a Homebrew", "stopped"),
            ("status: exit code: 1", "stopped"),
            ("status: exit code: 88", "To stop that code"),
            ("status: exit code: 0xc00000fd", "never ends"),
        ]:
            explained = failures.explained(f"Subprocess terminated with {ending}")
            self.assertIn(words, explained)
            self.assertNotRegex(explained, "Homebrew|Subprocess")

    def test_a_client_that_connects_again_before_its_old_socket_closes_is_answered(self):
        info = self.client.km.get_connection_info()
        session = Session(key=info["key"])
        with zmq.Context() as context, ExitStack() as sockets:
            for _ in range(2):
                socket = sockets.enter_context(context.socket(zmq.DEALER))
                socket.identity, socket.linger = b"the same tab", 0
                socket.connect(f"tcp://{info['ip']}:{info['shell_port']}")
                session.send(socket, "kernel_info_request", {})
                self.assertTrue(socket.poll(60_000))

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

    def exercise(self, lesson, name):
        """The solution and the check."""
        cells = lessons.read(next((ROOT / "notebooks").glob(f"{lesson}-*"))).cells
        index = next(i for i, c in enumerate(cells) if c.is_exercise and f"fn {name}(" in c.source)
        for cell in cells[:index]:
            if cell.is_code and "fn quarters(" in cell.source:
                self.assertEqual(self.report(cell.source), "")
        solution = cells[index + 2].source.split("```")[1].removeprefix("rust")
        return solution, "".join(cells[index].source.partition(CHECK)[1:])

    def test_a_renamed_or_deleted_function_is_not_judged_in_its_old_form(self):
        for lesson, name in [("01", "face_each_other"), ("03", "fill")]:
            solution, check = self.exercise(lesson, name)
            renamed = solution.replace(f"fn {name}(", "fn other(")
            deleted = "".join(solution.partition("fn my_tiling")[1:])
            for edited in (renamed, deleted):
                self.assertIn("Passed", plain_lines(self.executed(solution + check))[0])
                for _ in range(2):
                    self.assertRegex(self.report(edited + check), f"cannot find \\w+ `{name}`")
            # A function that has moved to a cell of its own is still on the screen.
            self.assertEqual(self.report(solution), "")
            self.assertIn("Passed", plain_lines(self.executed(check))[0])

    def test_code_below_a_check_runs(self):
        solution, check = self.exercise("01", "face_each_other")
        for below, printed in [
            ("fn spare() {}", ""),
            ('println!("将{}", 1 + 1);', "将2\n"),
            ('for i in 0..2 { println!("{i}"); }', "0\n1\n"),
            ('println!("done")', "done\n"),
            ("draw::queens(4, &[1, 3, 0, 2])", ""),
            ("let point = 4;\nface_each_other(point, 7) // Do they?", "true\n"),
        ]:
            cell = run_cell(self.client, new_code_cell(f"{solution}{check}\n{below}"))
            shown = cell.outputs[-1].data["text/html"]
            self.assertEqual((shown.count("Passed"), "<img" in shown), (1, "draw::" in below))
            self.assertEqual("".join(output.get("text", "") for output in cell.outputs), printed)

    def test_a_failed_searchs_player_makes_sense(self):
        for lesson, name, slip, shown in [
            ("10", "count_from", ("return 1", "return 2"), "Board { squares"),
            ("13", "up_to_two", ("return 1", "return 2"), "12 left"),
            ("14", "langford", (".len()", ".len() + 1"), ">103\\u003c"),
        ]:
            cells = lessons.read(next((ROOT / "notebooks").glob(f"{lesson}-*"))).cells
            above = takewhile(lambda cell, name=name: f"fn {name}(" not in cell.source, cells)
            items = (rust.items(cell.source) for cell in above if cell.is_code and not cell.tags)
            given = [item.text for each in items for item in each if item.kind != "use"]
            solution, check = self.exercise(lesson, name)
            cell = self.executed(rust.nested("\n".join(given), solution.replace(*slip) + check))
            html = cell.outputs[-1].data["text/html"]
            self.assertIn(shown, html)
            self.assertNotRegex(html, "Can't draw|\"nboard")

    def test_no_notebook_has_a_check_apart_from_its_function(self):
        for path in (ROOT / "notebooks").glob("*.ipynb"):
            for cell in lessons.read(path).cells:
                if cell.is_code and rust.calls_a_checker(cell.source):
                    self.assertRegex(cell.source, rf"(?s)fn .*{re.escape(CHECK)}\ncheck::")
