"""Secrets, planted at random in English and Chinese, reach no handout, site or home."""

import io
import os
import random
from contextlib import redirect_stderr
from unittest.mock import patch

from boardwork.hub import homes
from boardwork.hub.publish import publish
from boardwork.notebook.files import Problem, write_bytes
from boardwork.site import export
from secrets_course import PUBLIC, code, exercise, leaks, markdown, save
from test_students import InFolder

# In these, @ stands for the secret.
TITLES = ["Solution", "Show answer", "参考答案", "解答", "教师备注", "Lösung", "Click", "点我", ""]
HEADINGS = [
    "Solutions",
    "Solution to exercise 1",
    "Answer key",
    "答案",
    "参考答案：",
    "3. 习题解答",
    "四、参考答案",
    "第1题答案",
    "3.1 Solutions",
    "Full solution: f",
    "Notes for teachers",
]
HEADS = ["## {}", "#### **{}**", "{}\n---", "<h2>{}</h2>", "Text.\n\n### {} ###"]
FOLDS = [
    "<details><summary>{}</summary>@</details>",
    "<DETAILS open>\n<SUMMARY><b>{}</b></SUMMARY>\n\n@\n\n</DETAILS>",
    "> <details>\n> <summary>{}</summary>\n> @",
    "- Text <span hidden>{} @</span>",
    '<div style="display: none">{} @</div>',
]
COMMENTS = ["`<!--` <!-- @ -->", "> <!-- a\n> @ -->", "a <!-- b\n\n@ -->", "a\n\n[//]: # (@)"]
FUNCTIONS = [
    "fn f(n: u64) -> u64 { @ }",
    "const fn f(n: u64) -> u64 { @ }",
    "pub(crate) fn f(n: u64) -> u64 {\n    @\n}",
    "#[watch] pub unsafe fn\n/* 将 */ r#f<T>(n: [T; 2]) -> u64\nwhere T: Copy { @ }",
    "fn f(n: u64) -> u64 { if n == 0 { todo!() } else { @ } }",
    "fn f(n: u64 -> u64 { @；",
    "let mut f = move |n: u64| @;",
    "const f: fn(u64) -> u64 = |n| @;",
]
AROUND = [
    "{}",
    "    {}",
    "experiment(|| {{\n    {}\n    f(1)\n}})",
    "mod 答 {{ {} }}",
    "keep! {{ {} }}",
    "/* it's {} */",
    ':dep rand = "0.9"\n{}',
    'let text = r#"{}"#;',
]
FENCES = ["```rust\n{}\n```", "~~~\n{}\n~~~", "提示：\n\n````\n{}", "``{}``"]


def section(rng):
    heading = rng.choice(HEADS).format(rng.choice(HEADINGS))
    inside = [markdown("@"), code("@", shows="@"), markdown("###### 二\n@")]
    return [
        markdown(f"{heading}\n\n@", *rng.choice([[], ["solution"]])),
        markdown("Seen", "students"),
        *rng.sample(inside, 2),
        markdown("# Next"),
    ]


def hidden(rng):
    """Cells that are withheld or cleaned, with no need to stop."""
    return rng.choice(
        [
            section(rng),
            [markdown(rng.choice(FOLDS).format(rng.choice(TITLES)))],
            [markdown(FOLDS[0].format(rng.choice(TITLES[:5])), "hint")],
            [markdown(rng.choice(COMMENTS))],
            [code(rng.choice(FUNCTIONS), rng.choice(["Solutions", "答案", "教师", "teacher"]))],
            [code("record(|| f(3)).player()", shows="@")],
        ]
    )


def definition(rng):
    """A cell that must stop the command."""
    function = rng.choice(FUNCTIONS)
    source = rng.choice(AROUND).format(function)
    commented = "".join(f"// {line}\n" for line in function.splitlines())
    fenced = rng.choice(FENCES).format(source)
    return rng.choice([code(source), code(commented), markdown(fenced), markdown(fenced, "hint")])


class Planted(InFolder):
    def plant(self, rng, cells):
        save(
            self.path, markdown(f"# {PUBLIC}"), exercise("f", rng.choice(["@", "todo!()"])), *cells
        )
        write_bytes(self.path.read_bytes().replace(b"@", b"SECRET_cell"), self.path)
        for file in ["notebooks/第一周.rs", "data/more.txt", "docs/week.md"]:
            text = rng.choice([*FUNCTIONS, FOLDS[0].format(rng.choice(TITLES))])
            write_bytes(text.replace("@", "SECRET_file").encode(), self.course / file)

    def routes(self, out):
        def hub():
            publish(self.course, out / "handout")
            if os.name == "posix":
                homes.give(out / "handout", out / "home")

        for folder in ("site", "home"):
            (out / folder).mkdir(parents=True)
        return [hub, lambda: export.main(self.course, out / "site", "students")]

    def setUp(self):
        super().setUp()
        self.enterContext(patch("os.fsync"))
        self.enterContext(redirect_stderr(io.StringIO()))

    def test_what_is_hidden_is_withheld_and_the_rest_goes_out(self):
        for seed in range(12):
            rng, out = random.Random(seed), self.out / str(seed)
            cells = [cell for _ in range(15) for cell in hidden(rng)]
            self.plant(rng, [*cells, markdown("[Data](../data/)")])
            with self.subTest(seed=seed):
                self.assertEqual(len(leaks(self.course)), 4)
                for route in self.routes(out):
                    route()
                self.assertEqual(leaks(out), [])
                for file in out.rglob("01-a.*"):
                    self.assertIn(PUBLIC, file.read_text("utf-8"))
                self.assertGreaterEqual(len(list(out.rglob("01-a.*"))), 3)

    def test_a_definition_in_any_spelling_stops_every_route(self):
        for seed in range(200):
            rng, out = random.Random(seed), self.out / str(seed)
            self.plant(rng, [cell := definition(rng)])
            with self.subTest(cell.source):
                for route in self.routes(out):
                    self.assertRaisesRegex(Problem, "(?s)cell 3 .* defines `f`", route)
                self.assertEqual(leaks(out), [])
