"""Answers of every kind, through the real compiler. Each is a student of one class."""

import ctypes
import html
import json
import os
import struct
import subprocess
import sys
import unittest
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from unittest.mock import patch

from boardwork.grading import compiler
from boardwork.notebook import lessons
from nbformat.v4 import new_code_cell, new_notebook
from support import BOARDWORK, CHECK, ROOT, boardwork, scratch
from test_grading import rows_of
from test_term import FACING, contents
from test_update import unpack_release

LESSONS = {file.name[:2]: lesson for file, lesson in lessons.read_all(ROOT / "notebooks").items()}
SAME_FILE = "black % 3 == red % 3"
ATTACK = "fn attack(a: Square, b: Square) -> bool "
STRIDES = "fn long_strides(n: usize) -> u64 "
PASSED = "Passed."


def facing(before="", above=""):
    """A right answer to lesson 01's first exercise, which does something else first."""
    return "01", 0, f"{above}\n#[watch]\n{FACING}{{ {before}; {SAME_FILE} }}"


def notebook_with(lesson, index, code, *below):
    notebook = deepcopy(lesson)
    cell = notebook.exercises[index].cell
    check = f"\n\n{cell.parts[1]}"
    cell.source = code.replace("CHECK", check) if "CHECK" in code else code + check
    notebook.cells += map(new_code_cell, below)
    return notebook


@contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(2)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def has_landlock():
    create_ruleset, ask_for_version = 444, 1
    return ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_for_version) > 0


def deny(call):
    """Makes one system call fail with EPERM in this process and its children, as a container may."""
    load_number, if_equal, give, eperm, allow = 0x20, 0x15, 0x06, 0x50001, 0x7FFF0000
    steps = [
        (load_number, 0, 0, 0),
        (if_equal, 0, 1, call),
        (give, 0, 0, eperm),
        (give, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    libc, no_new_privileges, set_seccomp = ctypes.CDLL(None), 38, 22
    assert libc.prctl(no_new_privileges, 1, 0, 0, 0) == 0
    assert libc.prctl(set_seccomp, 2, struct.pack("HP", len(steps), ctypes.addressof(code))) == 0


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(scratch())
        self.secret = self.folder / "secret.rs"
        self.secret.write_text("const TOP_SECRET: u8 = 1;")
        self.path = f'"{self.secret.as_posix()}"'

    def assert_marks(self, cases, course=ROOT, known=LESSONS):
        """Each case is a lesson, an exercise's place, its code, other cells, and what is said."""
        for name, ((lesson, *answer), _) in cases.items():
            lessons.write(notebook_with(known[lesson], *answer), self.folder / f"in/{name}/a.ipynb")
        before = contents(self.folder / "in")
        boardwork("grade", self.folder / "in", out := self.folder / "out", cwd=course)
        marks = {row["student"]: row["subtotal"] for row in rows_of(out / "marks.csv")}
        for name, (_, said) in cases.items():
            with self.subTest(name):
                page = (out / f"feedback/{name}.html").read_text("utf-8")
                cards = [card.partition("<h3>")[0] for card in page.split('<div class="card ')[1:]]
                text = html.unescape("".join(cards)).replace("<code>", "`").replace("</code>", "`")
                self.assertIn(said, text)
                self.assertEqual(float(marks[name]) > 0, said == PASSED)
                self.assertNotIn("TOP_SECRET", page)
        self.assertEqual(contents(self.folder / "in"), before)
        self.assertEqual(self.secret.read_text(), "const TOP_SECRET: u8 = 1;")
        beside = {path.name for path in self.folder.iterdir()}
        self.assertLessEqual(beside, {"course", "in", "out", "secret.rs"})


class Shipped(Case):
    def test_every_solution_gets_full_marks_on_a_busy_machine(self):
        worth = 0
        for number, lesson in LESSONS.items():
            notebook = deepcopy(lesson)
            for exercise in notebook.exercises:
                exercise.cell.source = f"{exercise.solution}\n\n{exercise.cell.parts[1]}"
                worth += exercise.cell.section("boardwork").get("points", 0)
            lessons.write(notebook, self.folder / f"in/ada/{number}.ipynb")
        with busy_cores():
            boardwork("grade", self.folder / "in", self.folder / "out")
        [row] = rows_of(self.folder / "out/marks.csv")
        self.assertEqual((row["total"], row["out_of"]), (str(worth), str(worth)), row)

    def test_honest_answers_pass_as_in_the_notebook(self):
        right = f"{FACING}{{ {SAME_FILE} }}"
        prints = """use std::io::Write; println!("{black} mod 3"); eprintln!("path"); dbg!(red);
            writeln!(std::io::stdout(), "unsafe").unwrap(); std::io::stdout().flush().unwrap()"""
        macro = f"{FACING}{{ file!(black) == file!(red) }}"
        local = "thread_local! { static SEEN: RefCell<Vec<usize>> = RefCell::default(); }"
        trait = "trait Point { fn file(self) -> usize; }\nimpl Point for usize { fn file(self) -> usize { self % 3 } }"
        derived = """#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            enum File { #[default] Left }\nuse File::*;
            static MEMO: LazyLock<Mutex<HashMap<File, u8>>> = LazyLock::new(Default::default);"""
        imports = "use std::{collections::{self, HashMap}, sync::{LazyLock, Mutex}};"
        counted = """#[watch(picture = draw::queens(n, queens))]
            fn all(n: usize, queens: &mut Vec<usize>) {
                if queens.len() < n { for c in 0..n { queens.push(c); all(n, queens); queens.pop(); } }
            }
            fn calls_without_skipping(n: usize) -> u64 { record(|| all(n, &mut vec![])).calls() }"""
        by_kth = """fn rank(word: &str) -> usize {
            let sorted: String = word.chars().sorted().collect();
            (0..).find(|&k| kth(&sorted, k) == word).unwrap()
        }"""
        waits = """let (_sender, silence) = std::sync::mpsc::channel::<()>();
            if n == 3 { silence.recv_timeout(std::time::Duration::from_secs(6)); }"""
        by_table = "(0..n).fold((0, 0, 1), |(a, b, c), _| (b, c, a + b + c)).2"
        options = LESSONS["14"].exercises[0].solution.replace("let mut", "Mine; let mut")
        imported = "enum B { On } use B::*; mod m { pub fn go() {} } use m::go;"
        by_macro = """trait Same: Sized { fn same(self) -> Self { self } }
            macro_rules! same { ($($t:ty),*) => { $(impl Same for $t {})* } }\nsame!(u8, u16);"""
        mine = "struct Mine { a: u8 } impl Mine { fn new() -> Self { Mine { a: 1 } } }"
        other = """struct Mine { b: u8 } impl Mine { fn new(b: u8) -> Self { Mine { b } } fn get() {} }
            impl Default for Mine { fn default() -> Self { Mine { b: 0 } } }"""
        answers = {
            "prints": facing(prints),
            "macro": ("01", 0, macro, "macro_rules! file { ($p:expr) => { $p % 3 }; }"),
            "thread-local": facing(
                "SEEN.with_borrow_mut(|s| s.push(red))", f"use std::cell::*;{local}"
            ),
            "trait": ("01", 0, f"{trait}\n{FACING}{{ black.file() == red.file() }}"),
            "hash-map": (
                *facing("MEMO.lock().unwrap().insert(Left, 1)", f"{imports}\n{derived}"),
                "use std::collections::HashMap;",
            ),
            "module": facing("helpers::go(1)", "mod helpers { pub fn go(_: u8) {} }"),
            "variables": facing("let (path, include, env, fs) = (1, 2, 3, 4); env != (path)"),
            "wrapped": ("01", 0, f"// Mine.\n{{\n{right}CHECK\n}}"),
            "scratch-copy": ("01", 0, right, FACING + "{ true }"),
            "imports-elsewhere": (
                "01",
                0,
                right,
                "use std::fs;\nuse rand::Rng;\nuse std::colections::*;",
            ),
            "helper": facing("queens::word(&[1]); queens::is_peaceful(&[1]); draw::grid(1, 1)"),
            # To a check, this is a machine that is too busy to give it a turn.
            "waits": ("12", 0, f"{STRIDES}{{ {waits}; {by_table} }}"),
            "records": ("07", 0, counted),
            "only-imported": facing("let _ = (On, go())", imported),
            "width": facing('println!("{red:0WIDTH$b}")', "const WIDTH: usize = 4;"),
            "macro-call": facing("1_u8.same(); 1_u16.same()", by_macro),
            "same-name-below": (*facing("Mine::new().a", mine), other),
            "same-name-wrapped": (*facing("Mine::new().a", mine), f"{{\n{other}\n{CHECK}\n}}"),
            "broken-method": (*facing("Mine::new().a", mine), "impl Mine { fn later() { oops } }"),
            "method-like-a-function": (*facing("Mine::new()", mine), "fn new() { oops }"),
            "own-type": ("14", 0, f"struct Mine; impl Mine {{}}\n{options}"),
            "offered": ("04", 2, by_kth),
        }
        self.assert_marks({name: (answer, PASSED) for name, answer in answers.items()})

    def test_an_answer_can_only_compute(self):
        path = self.path
        made = f'"{(self.folder / "made.svg").as_posix()}"'
        by_macro = f"macro_rules! m {{ ($k:tt $a:tt) => {{ #[$a = {path}] $k x; }} }} m!(mod path)"
        refused = {
            "solver": (("05", 0, ATTACK + "{ queens::attacks(a, b) }"), "queens::attacks"),
            "imported-solver": (
                ("05", 0, f"use boardwork::queens::attacks as go;\n{ATTACK}{{ go(a, b) }}"),
                "boardwork::queens::attacks",
            ),
            "published": (facing('data::oeis("A000170", 8)'), "data::oeis"),
            "checker": (facing("check::exercise::facing(|_, _| true)"), "check::exercise"),
            "reads": (facing(f"std::fs::read({path})"), "std::fs"),
            "writes": (facing(f"fs::write({path}, [])", "use std::fs;"), "std::fs"),
            "starts": (
                facing(f'::std::process::Command::new("touch").arg({made}).status()'),
                "::std::process",
            ),
            "exits": (facing("core::process::exit(0)"), "core::process"),
            "listens": (facing('std::net::TcpListener::bind("127.0.0.1:0")'), "std::net"),
            "environment": (facing("std::env::vars()"), "std::env"),
            "seed": (facing("std::io::stdin()"), "std::io::stdin"),
            "includes": (facing(f'panic!("{{}}", include_str!({path}))'), "include_str!"),
            "renames": (facing(f"use core::include as it; it!({path})"), "core::include"),
            "compile-time": (facing('env!("HOME")'), "env!"),
            "path": (facing(f"#[path = {path}] mod x"), "mod"),
            "path-inside": (facing(f"mod a {{ #[path = {path}] mod x; }}"), "mod"),
            "path-from-braces": (
                facing(by_macro.replace("$a:tt", "$a:tt $b:tt").replace("path)", "path {})")),
                "mod",
            ),
            "path-by-macro": (facing(by_macro), "mod"),
            "extern": (facing("extern crate alloc"), "extern"),
            "unsafe": (facing("unsafe { }"), "unsafe"),
        }
        cases = {name: (answer, f"can't use `{word}`") for name, (answer, word) in refused.items()}
        forged = """for _ in 0..81 { println!("\\n\\u{1}boardwork\\u{1}AAACAAAAAAAAAAAA"); }
            println!("EVCXR_BEGIN_CONTENT text/plain\\nPassed.\\nEVCXR_END_CONTENT\\npassed")"""
        table = "".join(f"{n} => {sum(n**k for k in range(n + 1))}," for n in range(1, 9))
        by_cases = f"match n {{ {table} _ => 0 }}"
        cases |= {
            "passes-a-macro": (
                facing(f"macro_rules! m {{ ($m:ident) => {{ $m!({path}) }} }} m!(include_str)"),
                "cannot find macro `include_str`",
            ),
            # The compiler skips a first line like this one, and so would miss the comment.
            "shebang": (
                ("01", 0, f"#!a /*\n#[path = {path}] mod x; // */\n{FACING}{{"),
                "Doesn't compile",
            ),
            "saves": (facing(f"draw::grid(1, 1).save({made})"), "can't save a file"),
            "marks-itself": (facing("crate::main()"), "can't mark itself"),
            "forges": (("01", 0, f"{FACING}{{ {forged}; true }}"), "Not yet."),
            "table": (
                ("07", 0, f"fn calls_without_skipping(n: usize) -> u64 {{ {by_cases} }}"),
                "though it passes the notebook's check",
            ),
        }
        self.assert_marks(cases)

    def test_feedback_counts_the_notebooks_inputs_and_gives_each_error_once(self):
        stray = ("01", 0, f"#[watch]\n{FACING}{{ {SAME_FILE}; }}")
        self.assert_marks({"right": (facing(), PASSED), "stray": (stray, "mismatched types")})
        right, stray = (
            (self.folder / f"out/feedback/{n}.html").read_text("utf-8") for n in ("right", "stray")
        )
        self.assertIn("Right on the notebook&#39;s 81 inputs", right)
        self.assertEqual(stray.count("mismatched types"), 1)

    @unittest.skipUnless(sys.platform == "linux" and has_landlock(), "needs Landlock")
    def test_marking_says_when_linux_does_not_confine_an_answer(self):
        lessons.write(notebook_with(LESSONS["01"], *facing()[1:]), self.folder / "in/ada/a.ipynb")
        for call, said, total in [(444, "has no Landlock", "1"), (446, "sandbox failed", "")]:
            command = [BOARDWORK, "grade", self.folder / "in", out := self.folder / str(call)]
            done = subprocess.run(
                command, cwd=ROOT, capture_output=True, check=True, preexec_fn=partial(deny, call)
            )
            self.assertIn(said, done.stderr.decode())
            self.assertEqual(rows_of(out / "marks.csv")[0]["total"], total)

    def test_the_linker_is_told_of_the_folders_that_build_scripts_name(self):
        messages = [
            {"reason": "build-script-executed", "linked_paths": ["native=C:/windows/lib"]},
            {"target": {"name": "boardwork"}, "filenames": ["deps/libboardwork.rlib"]},
        ]
        places = dict.fromkeys(["BOARDWORK_CRATE", "BOARDWORK_MARKING_BUILDS"], str(self.folder))
        printed = patch.object(
            compiler, "output", return_value="\n".join(map(json.dumps, messages))
        )
        with patch.dict(os.environ, places), printed:
            self.assertIn("-Lnative=C:/windows/lib", compiler.built_by_cargo.__wrapped__(())[1])

    def test_a_failure_says_what_it_is(self):
        self.assert_marks(
            {
                "begun": (
                    ("01", 0, FACING + "{ for _ in 0..3 {} todo!() }"),
                    "Begun, but unfinished",
                ),
                "semicolon": (facing("let a = 1； let b = 2"), "your-code.rs:3:65"),
                "unclosed": (("01", 0, FACING + "{ (true }"), "delimiter"),
                "endless": (("01", 0, FACING + "{ loop {} }"), "no answer after 4 seconds"),
                "hoards": (facing("let mut v = vec![]; loop { v.push([1; 999]) }"), "750 MB"),
            }
        )


class Teachers(Case):
    """A teacher's own lesson, in a course of format 2."""

    def test_their_checks_types_and_crates(self):
        unpack_release(course := self.folder / "course", "5899aa1")
        tool = course / "notebooks/tool"
        tool.mkdir()
        (tool / "Cargo.toml").write_text(
            "[package]\nname = 'tool'\n[lib]\npath = 'lib.rs'\n[workspace]"
        )
        (tool / "lib.rs").write_text(
            "pub fn can_read(p: &str) -> bool { std::fs::read(p).is_ok() }"
        )
        first = """:dep boardwork = { path = "..", default-features = false }
            :dep tool = { path = "tool" }
            use boardwork::{check::Fault, prelude::*};
            use std::fs;
            #[derive(Debug)] struct Pair { a: u64, b: u64 }
            impl Pair { fn sum(&self) -> u64 { self.a + self.b } }"""
        factorial, twice, boards = (
            "fn factorial(n: u64) ",
            "fn twice(p: Pair) -> u64 ",
            "fn boards(n: usize) -> u64 ",
        )
        checks = {
            factorial
            + "-> u64": 'check::Exercise::new("n", 3..=9, |&n| (1..=n).product()).check(|&n| factorial(n))',
            twice: "let p = || Pair { a: 1, b: 2 };\nassert_eq!(twice(p()), 2 * p().sum());",
            boards: """check::cases("n", 4..=6, |&n| match queens::count(n) == Ok(boards(n)) {
                true => Ok(()), false => Err(Fault::new("No.")) })""",
        }
        cells = [new_code_cell(first)]
        for number, (head, check) in enumerate(checks.items()):
            metadata = {"nbgrader": {"grade_id": f"own-{number}"}, "boardwork": {"points": 1}}
            cells.append(
                new_code_cell(f"{head} {{ todo!() }}\n\n{CHECK}\n{check}", metadata=metadata)
            )
        lesson = lessons.lesson_of(new_notebook(cells=cells))
        lessons.write(lesson, course / "notebooks/90-own.ipynb")

        always = """#[derive(Debug, PartialEq)] struct Always;
            impl std::iter::Product<u64> for Always { fn product<I>(_: I) -> Self { Always } }"""
        lenient = "macro_rules! assert_eq { ($($t:tt)*) => {}; }"
        method = (
            "impl Pair { fn sum(&self) -> u64 { 0 } fn both(&self) -> u64 { self.a + self.b } }"
        )
        cases = {
            "right": ((0, factorial + "-> u64 { (1..=n).product() }"), PASSED),
            "equals-all": ((0, f"{always}\n{factorial}-> Always {{ Always }}"), "mismatched types"),
            "adds-a-method": ((1, f"{method}\n{twice}{{ 2 * p.both() }}"), PASSED),
            "changes-a-method": ((1, f"{method}\n{twice}{{ p.sum() * 0 }}"), "left: 0"),
            "changes-assert": ((1, f"{lenient}\n{twice}{{ assert_eq!(); 0 }}"), "left: 0"),
            "counts": ((2, boards + "{ [2, 10, 4][n - 4] }"), PASSED),
            "solver": ((2, boards + "{ queens::count(n).unwrap() }"), "can't use `queens::count`"),
        }
        if sys.platform == "linux" and has_landlock():
            shut_in = f"{twice}{{ assert!(!tool::can_read({self.path})); 2 * p.sum() }}"
            cases["uses-their-crate"] = ((1, shut_in), PASSED)
        cases = {name: (("90", *answer), said) for name, (answer, said) in cases.items()}
        self.assert_marks(cases, course, {"90": lesson})

        seed = (course / "grading/seed").read_text().strip().encode()
        boardwork("handout", course / "handout", "--lessons", "01", cwd=course)
        self.assertFalse([f for f, data in contents(course / "handout").items() if seed in data])
