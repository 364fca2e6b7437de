"""The lessons' saved figures, in JupyterLab in a small window and on the site on a phone."""

import json
import secrets
import unittest
from pathlib import Path

from boardwork.notebook.lessons import read
from playwright.sync_api import expect
from support import (
    CONTRASTS,
    boardwork,
    chromium,
    jupyterlab,
    open_page,
    scratch,
)

MEASURE = (
    f"output => {{ {Path(__file__).with_name('fit.js').read_text()} return measureOutput(output) }}"
)
# Saved outputs need no kernel, and each would take seconds to start.
OPEN = """async path => {
  await jupyterapp.restored;
  await jupyterapp.commands.execute("application:close-all");
  const kernelPreference = { shouldStart: false, canStart: false };
  await (await jupyterapp.commands.execute("docmanager:open", { path, kernelPreference })).revealed;
}"""
# JupyterLab draws a cell when it comes into view, or else when the browser is idle.
SCROLL = "cell => jupyterapp.shell.currentWidget.content.scrollToItem(cell, 'start')"
THEME = 'theme => jupyterapp.commands.execute("apputils:change-theme", { theme })'
# The place and the size of each still picture, and of each hint that a picture scrolls.
LAYOUT = """async output => {
  await Promise.all([...output.querySelectorAll("img")].map((image) => image.decode()));
  return [...output.querySelectorAll(":is(img, .boardwork-scroll-hint):not(.boardwork-player *)")]
    .map((part) => part.getBoundingClientRect()).map((box) => [box.x, box.width, box.height].map(Math.round));
}"""
# The number of formulas that take more than one line.
BROKEN = """formulas => formulas.filter((formula) => {
  const pieces = [...formula.querySelectorAll("mjx-math > *, svg")].map((piece) => piece.getBoundingClientRect());
  return pieces.some((piece) => piece.top >= pieces[0].bottom);
}).length"""
PHONE = {"width": 390, "height": 844}


def figures(path):
    """Returns the HTML of each output that has any, with the number of its cell."""
    outputs = (
        (number, output.get("data", {}).get("text/html"))
        for number, cell in enumerate(read(path).cells)
        for output in cell.get("outputs", [])
    )
    return [(number, html) for number, html in outputs if html]


class Fit(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(scratch())
        boardwork("new", folder / "course")
        cls.notebooks = folder / "course/notebooks"
        cls.lessons = sorted(cls.notebooks.glob("*.ipynb"))
        cls.site = folder / "site"
        boardwork("export", cls.site, cwd=folder / "course")
        lab = jupyterlab(folder / "course", "--LabApp.expose_app_in_browser=True")
        url, token = cls.enterClassContext(lab)
        cls.browser = cls.enterClassContext(chromium(ignore_default_args=["--hide-scrollbars"]))
        cls.lab = cls.browser.new_page(viewport={"width": 1024, "height": 768})
        cls.lab.goto(f"{url}/lab?token={token}")
        expect(cls.lab.locator(".jp-Launcher")).to_be_visible(timeout=120_000)

    def open(self, name):
        self.lab.evaluate(OPEN, f"notebooks/{name}")
        expect(self.lab.locator("#filebrowser")).to_be_visible()

    def cell(self, number):
        self.lab.evaluate(SCROLL, number)
        return self.lab.locator(f".jp-Cell[data-windowed-list-index='{number}']")

    def cell_with(self, name, code):
        """Opens a notebook, and returns its first cell that has this code."""
        self.open(name)
        sources = (cell.source for cell in read(self.notebooks / name).cells)
        return self.cell(next(number for number, source in enumerate(sources) if code in source))

    def in_jupyterlab(self, name):
        """Opens a notebook, and yields the outputs that `figures` lists."""
        self.open(name)
        for number, _ in figures(self.notebooks / name):
            yield self.cell(number).locator(".jp-OutputArea-output[data-mime-type='text/html']")

    def on_a_phone(self, name):
        """Opens a notebook's page of the site on a phone, and returns the outputs that `figures` lists."""
        page = self.browser.new_page(viewport=PHONE, is_mobile=True)
        self.addCleanup(page.close)
        open_page(page, (self.site / name).with_suffix(".html"))
        return page.locator(".output.jp-RenderedHTMLCommon").all()

    def faults(self, show, faults_of):
        """Returns each figure's faults, with the first state that has them. `faults_of` adds kinds."""
        faults, kinds = {}, set()
        for path in self.lessons:
            for (number, _), output in zip(figures(path), show(path.name), strict=True):
                for seen in output.evaluate(MEASURE):
                    kinds.add(seen["kind"])
                    wrong = {
                        "has small text": seen["print"] < 8,
                        "has no true hint that it scrolls": not seen["isHintRight"],
                        **faults_of(seen),
                    }
                    for fault in filter(wrong.get, wrong):
                        faults.setdefault(f"{path.stem}, cell {number} {fault}", seen)
        self.assertEqual(kinds, {"still", "steps", "quiz", "slider", "prediction"})
        return faults

    def test_every_figure_is_whole_and_legible_in_jupyterlab(self):
        self.open(self.lessons[0].name)
        view = self.lab.locator(".jp-WindowedPanel-outer").evaluate("view => view.clientHeight")
        faults = self.faults(
            self.in_jupyterlab,
            lambda seen: {
                f"is taller than the view of {view}": seen["height"] > view,
                "is cut off": seen["scrolls"],
            },
        )
        self.assertEqual(faults, {})

    def test_every_figure_is_legible_on_a_phone_and_sliders_are_whole(self):
        faults = self.faults(
            self.on_a_phone,
            lambda seen: {"is cut off": seen["scrolls"] and seen["kind"] == "slider"},
        )
        # The labelled trees of `ways(5)` and `ways(6)` are too wide to be both legible and whole.
        self.assertEqual([*faults], ["00-start-here, cell 17 is cut off"], faults)

    def test_a_pair_stacks_on_a_phone_both_still_and_in_a_slider(self):
        outputs = self.on_a_phone("05-queens-enumeration.ipynb")
        page = outputs[0].page
        for pair in (".output > .boardwork-row", ".view .boardwork-row"):
            pictures = page.locator(pair).first.locator("img, svg").all()
            first, second = (picture.bounding_box() for picture in pictures)
            self.assertGreaterEqual(second["y"], first["y"] + first["height"])
            self.assertGreater(min(first["width"], second["width"]), 300)

    def test_the_92_boards_do_not_shrink(self):
        cell = self.cell_with("05-queens-enumeration.ipynb", "All {} solutions")
        expect(cell.locator("img")).to_have_count(92)
        # Each board has a margin of 6 pixels.
        widths = [width - 12 for _, width, _ in cell.evaluate(LAYOUT)]
        self.assertGreaterEqual(min(widths), 59)

    def test_an_untrusted_notebook_lays_its_pictures_out_alike(self):
        self.addCleanup(self.lab.set_viewport_size, self.lab.viewport_size)
        self.lab.set_viewport_size({"width": 880, "height": 768})
        for name in ("05-queens-enumeration.ipynb", "13-choose-well.ipynb", "12-remember.ipynb"):
            notebook = json.loads((self.notebooks / name).read_text())
            notebook["cells"][0]["source"].append(secrets.token_hex(4))
            (self.notebooks / "untrusted.ipynb").write_text(json.dumps(notebook))
            trusted, untrusted = (
                [output.evaluate(LAYOUT) for output in self.in_jupyterlab(copy)]
                for copy in (name, "untrusted.ipynb")
            )
            self.assertEqual(self.lab.locator(".boardwork-player .player").count(), 0)
            self.assertEqual(untrusted, trusted)
        self.assertIn(20, [height for sizes in untrusted for _, _, height in sizes])

    def test_a_formula_in_a_line_is_not_broken(self):
        for name, words in [
            ("11-divide-and-conquer.ipynb", "These four recurrences"),
            ("05-queens-enumeration.ipynb", "so we rearrange"),
        ]:
            formulas = self.cell_with(name, words).locator("mjx-container")
            expect(formulas.last).to_be_visible(timeout=60_000)
            self.assertEqual(formulas.evaluate_all(BROKEN), 0)

    def test_an_attribute_reads_in_the_dark_theme(self):
        self.addCleanup(self.lab.evaluate, THEME, "JupyterLab Light")
        self.lab.evaluate(THEME, "JupyterLab Dark")
        expect(self.lab.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        cell = self.cell_with("13-choose-well.ipynb", "#[watch(")
        attribute = cell.locator(".cm-line span", has_text="watch")
        expect(attribute).to_be_visible()
        self.assertGreater(min(attribute.evaluate_all(CONTRASTS, ".jp-InputArea-editor")), 4.5)
