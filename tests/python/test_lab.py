"""The course as `boardwork lab` opens it, in Chromium."""

import json
import re
import secrets
import shutil
import unittest

from playwright.sync_api import expect
from support import (
    CONTRASTS,
    boardwork,
    chromium,
    jupyterlab,
    scratch,
)

expect.set_options(timeout=120_000)

PLAYER_STATE = """host => {
  const all = (selector, within = host.shadowRoot) => [...within.querySelectorAll(selector)];
  const square = (queen) => queen.getAttribute("transform").match(/[\\d.]+/g).map(Number);
  const queens = (hollow) => all(".state use")
    .filter((queen) => (queen.getAttribute("fill") === "#ffffff") === hollow)
    .map(square).map(([x, y, scale]) => [Math.round(y / scale / 100), Math.round(x / scale / 100)]);
  const code = (selector) => all(`.source li${selector} code`).map((line) => line.textContent.trim().split(" //")[0]);
  return {
    line: code(".current")[0],
    waiting: code(".waiting"),
    stack: all(".stack .label").map((label) => label.textContent),
    variables: all(".stack li").map((frame) => all(".variable", frame).map((v) => v.textContent).join(", ")),
    board: queens(false),
    trial: queens(true),
  };
}"""


def expected_steps(n, queens=()):
    """The states that lesson 06's player must show, from a search of our own."""
    row = len(queens)

    def state(line, board=queens, is_trying=False, **others):
        variables = {"n": n, "queens": list(board), **others}
        callers = [f"n = {n}, row = {r}, col = {c}" for r, c in enumerate(queens)]
        return {
            "line": line,
            "waiting": ["place(n, queens);"] if queens else [],
            "stack": ["".join(map(str, queens[:rows])) or "start" for rows in range(row + 1)],
            "variables": [*callers, ", ".join(f"{name} = {v}" for name, v in variables.items())],
            "board": [list(square) for square in enumerate(board)],
            "trial": [[row, others["col"]]] if is_trying else [],
        }

    yield state("fn place(n: usize, queens: &mut Vec<usize>) {")
    yield state("let row = queens.len();")
    yield state("if row == n {", row=row)
    if row == n:
        yield state("solution!();", row=row)
        yield state("return;", row=row)
    else:
        for col in range(n):
            yield state("for col in 0..n {", row=row)
            yield state("if is_safe(queens, row, col) {", is_trying=True, row=row, col=col)
            if all(c != col and abs(c - col) != row - r for r, c in enumerate(queens)):
                yield state("queens.push(col);", is_trying=True, row=row, col=col)
                yield state("place(n, queens);", (*queens, col), row=row, col=col)
                yield from expected_steps(n, (*queens, col))
                yield state("queens.pop();", (*queens, col), row=row, col=col)
        yield state("for col in 0..n {", row=row)
    yield state("}")


class Lab(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(scratch())
        course = folder / "course"
        boardwork("new", course)
        # A changed lesson and an added notebook, neither of which the launcher may trust.
        notebooks = course / "notebooks"
        shutil.copy(notebooks / "04-permutations.ipynb", notebooks / "added.ipynb")
        for name in ("07-counting-calls", "03-trominoes", "added"):
            path = notebooks / f"{name}.ipynb"
            notebook = json.loads(path.read_text())
            notebook["cells"][0]["source"].append(f" {secrets.token_hex(4)}")
            path.write_text(json.dumps(notebook))
        cls.url, cls.token = cls.enterClassContext(jupyterlab(course))
        cls.browser = cls.enterClassContext(chromium())

    def open(self, name=None):
        self.page = self.browser.new_page(viewport={"width": 1366, "height": 768})
        self.addCleanup(self.page.close)
        path = (
            f"/lab/workspaces/{secrets.token_hex(4)}/tree/notebooks/{name}.ipynb" if name else "/"
        )
        self.page.goto(f"{self.url}{path}?token={self.token}")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Rust | Idle")

    def cell(self, text):
        return self.page.locator(".jp-CodeCell", has_text=text).first

    def run_cell(self, text, parameters=None):
        cell = self.cell(text)
        cell.locator(".cm-content").click()
        if parameters:
            self.page.keyboard.press("Control+Home")
            self.page.keyboard.press("ArrowDown")
            self.page.keyboard.press("Shift+End")
            self.page.keyboard.insert_text(parameters)
        prompt = cell.locator(".jp-InputPrompt")
        self.page.keyboard.press("Control+Enter")
        expect(prompt).to_have_text("[*]:")
        expect(prompt).to_have_text(re.compile(r"\[\d+\]:"))
        return cell

    def test_the_first_lesson_opens_with_no_dialog_and_a_working_player(self):
        self.open()
        expect(self.page.locator(".jp-NotebookPanel h1").first).to_contain_text("Start here")
        player = self.page.locator(".boardwork-steps")
        player.get_by_role("button", name="Step", exact=True).click()
        expect(player.locator(".caption")).to_have_text("ways(4) is about to run line 2.")
        self.assertEqual(self.page.locator(".jp-Dialog, .jp-Notification-Toast").count(), 0)
        self.assertEqual(
            self.browser.new_context().request.get(f"{self.url}/api/contents").status, 403
        )

    def test_changed_and_added_notebooks_show_still_pictures(self):
        for name in ("03-trominoes", "added"):
            self.open(name)
            for kind, still in {"prediction": "p", "quiz": "img", "slider": "img"}.items():
                figure = self.page.locator(f".boardwork-{kind}")
                figure.scroll_into_view_if_needed()
                expect(figure.locator(still)).to_be_visible()
                self.assertEqual(figure.locator("button, input").count(), 0)
            text = self.page.locator(".jp-Notebook").first.text_content()
            self.assertNotRegex(text, 'startAll|"value"')

    def test_lesson_07_shows_its_figures_untrusted_and_plots_a_new_n(self):
        self.open("07-counting-calls")
        expect(self.page.locator('#jp-main-statusbar [title*="cells trusted"]')).to_be_visible()
        figures = self.page.locator(".jp-OutputArea img")
        self.assertGreaterEqual(figures.count(), 5)
        self.assertTrue(
            figures.evaluate_all("images => images.every(image => image.naturalWidth > 100)")
        )
        plot = self.cell("Calls for boards up to").locator("img")
        expect(plot).to_have_attribute("alt", re.compile("8×8.*109,601"))
        for text in (":dep boardwork", "fn enumerate(", "fn backtrack("):
            self.run_cell(text)
        self.run_cell("Calls for boards up to", parameters="let n = 9;")
        expect(plot).to_have_attribute("alt", re.compile("9×9.*986,410.*8,394"))

    def test_a_fresh_four_queens_player_steps_both_ways(self):
        self.open("06-backtracking")
        for text in (":dep boardwork", "fn is_safe(", "fn place("):
            self.run_cell(text)
        player = self.run_cell("place(4, &mut vec![])).player()").locator(".boardwork-player")
        expected = list(expected_steps(4))
        player.locator(".caption").click()
        # Finding the player again at each step would take most of the time.
        host = player.element_handle()
        seen = f"host => [({PLAYER_STATE})(host), host.getBoundingClientRect().toJSON()]"
        _, size = host.evaluate(seen)
        for key, states in (("ArrowRight", expected), ("ArrowLeft", expected[::-1])):
            for state in states:
                self.assertEqual(host.evaluate(seen), [state, size])
                self.page.keyboard.press(key)

        self.page.keyboard.press("n")
        expect(player.locator(".caption")).to_have_text("1302 is solution 1.")
        player.locator("select").select_option("250")
        player.get_by_role("button", name="Play").click()
        expect(player.locator(".position")).to_have_text(f"{len(expected)} / {len(expected)}")

        # JupyterLab's own keys still work while the player has the focus.
        player.locator(".caption").click()
        self.page.keyboard.press("Shift+Enter")
        expect(self.page.locator(".jp-Cell.jp-mod-active")).to_contain_text(
            "A return from a solution"
        )

    def test_the_saved_eight_queens_player_scrubs_to_its_last_solution(self):
        self.open("06-backtracking")
        player = self.cell("place(n, &mut vec![])).player()").locator(".boardwork-player")
        expect(player.locator(".notice")).to_contain_text("shows only calls")
        player.locator(".caption").click()
        for _ in range(92):
            self.page.keyboard.press("n")
        expect(player.locator(".caption")).to_have_text("73025164 is solution 92.")
        last = [state for state in expected_steps(8) if state["line"] == "solution!();"][-1]
        # With the lines gone, the callers' variables are no longer known.
        last["variables"][:-1] = [""] * 8
        self.assertEqual(player.evaluate(PLAYER_STATE), last)
        player.locator(".tree").scroll_into_view_if_needed()
        expect(player.locator(".tree g.current text")).to_be_in_viewport()
        self.page.keyboard.press("End")
        expect(player.locator(".counts")).to_have_text(re.compile("2,057.*92.*15,720"))
        first = self.page.locator(".boardwork-steps .position").first
        expect(first).to_have_text(f"1 / {len([*expected_steps(4)])}")

    def test_keys_in_a_prediction_a_quiz_and_a_slider_leave_the_notebook_alone(self):
        self.open("04-permutations")
        cells = self.page.locator(".jp-NotebookPanel:visible .jp-Cell")
        kinds = "cells => cells.map((cell) => cell.matches('.jp-CodeCell'))"
        before = cells.evaluate_all(kinds)
        # In JupyterLab, 1 makes a heading, a and b add cells, and d d deletes one.
        start_and_answer_twice = ["Enter", "a", "Enter", "b", "d", "d", "x", "Enter"]
        uses = [
            ("prediction", "input", ["1", "6", "Enter"], "Yes, it is 16."),
            ("quiz", ".prompt", start_and_answer_twice, "Question 3 of 8"),
            ("slider", "input", ["Home", "ArrowUp", "ArrowRight"], "k = 2"),
        ]
        for kind, part, keys, words in uses:
            figure = self.page.locator(f".jp-NotebookPanel:visible .boardwork-{kind}")
            figure.locator(part).click()
            for key in keys:
                self.page.keyboard.press(key)
            expect(figure.locator(".player")).to_contain_text(words)
        self.assertEqual(cells.evaluate_all(kinds), before)

    def test_the_player_follows_the_theme(self):
        self.open("00-start-here")
        frames = self.page.locator(".boardwork-player .player")
        expect(frames.first).to_have_css("background-color", "rgb(255, 255, 255)")
        for theme, paper in (("Dark", "rgb(17, 17, 17)"), ("Light", "rgb(255, 255, 255)")):
            for item in ("Settings", "Theme", f"JupyterLab {theme}"):
                labels = self.page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel")
                labels.get_by_text(item, exact=True).click()
            for frame in frames.all():
                expect(frame).to_have_css("background-color", paper)

    def test_an_error_reads_in_the_dark_theme_and_is_about_the_code_on_the_screen(self):
        self.open("01-two-generals")
        self.run_cell(":dep boardwork")
        self.run_cell("fn face_each_other")
        cell = self.run_cell(
            "check::exercise::facing", "fn other(black: usize, red: usize) -> bool {"
        )
        expect(cell.locator(".jp-OutputArea")).to_contain_text("cannot find value")
        for theme in ("Dark", "Light"):
            for item in ("Settings", "Theme", f"JupyterLab {theme}"):
                labels = self.page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel")
                labels.get_by_text(item, exact=True).click()
            expect(self.page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme}"
            )
            if theme == "Dark":
                contrasts = cell.locator(".jp-OutputArea span[style]").evaluate_all(
                    CONTRASTS, ".jp-RenderedText"
                )
                self.assertGreater(min(contrasts), 4.5)
