"""The site's controls, formulas and decks in the three browser engines, through WebDriver.

Playwright can't drive Debian's Firefox or WebKitGTK, so these tests use Selenium.
"""

import os
import re
import shutil
import subprocess
import unittest

from markup import CELLS, DIAGRAMS, FORMULAS
from secrets_course import markdown, save
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import ROOT, boardwork, scratch
from test_site import SLIDE, SLIDE_FAULTS

DECKS = ["00-start-here", "04-permutations", "13-choose-well"]


def setUpModule():
    global SITE
    folder = unittest.enterModuleContext(scratch())
    course, SITE = folder / "course", folder / "site"
    boardwork("new", course)
    cells = [markdown(CELLS[name], slideshow=SLIDE) for name in FORMULAS | DIAGRAMS]
    save(course / "notebooks/90-markup.ipynb", *cells)
    boardwork("export", SITE, "--lessons", "00,01,04,13,90", cwd=course)


def program(name):
    found = shutil.which(name) or shutil.which(name, path=ROOT / "target/geckodriver/bin")
    assert found, f"These tests need {name} on the PATH"
    return found


class Checks:
    """What must work in every engine. Each subclass starts its own browser."""

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(cls.start())
        cls.browser.set_window_size(1366, 900)

    def open(self, name):
        self.browser.get("about:blank")
        self.browser.get((SITE / f"{name}.html").as_uri())
        self.until(lambda: self.all("body.rendered"))

    def until(self, condition):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def part(self, figure, selector):
        """The first element of the figure that matches, brought into view."""
        script = """const part = document.querySelector(arguments[0]).shadowRoot.querySelector(arguments[1]);
          part.scrollIntoView({ block: "center" });
          return part;"""
        return self.browser.execute_script(script, figure, selector)

    def text(self, figure, selector):
        return self.part(figure, selector).get_property("textContent")

    def click(self, element):
        ActionChains(self.browser, duration=0).click(element).perform()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_a_player_steps_plays_and_draws_its_tree(self):
        self.open("00-start-here")
        player = ".boardwork-steps"
        self.click(self.part(player, "[aria-label=Step]"))
        self.assertEqual(self.text(player, ".caption"), "ways(4) is about to run line 2.")
        self.press(Keys.ARROW_LEFT)
        self.assertEqual(self.text(player, ".caption"), "A call from the top: ways(4).")
        self.press("+", "+", "+", " ")
        self.until(lambda: self.text(player, ".caption") == "ways(4) returns 5.")
        tree, call = (
            self.part(player, part).rect for part in (".tree > svg", ".tree .current rect")
        )
        self.assertTrue(tree["height"] > 100 and 40 < call["width"] < tree["width"], (tree, call))
        self.click(self.part(player, ".tree .call.done rect"))
        self.assertEqual(self.text(player, ".caption"), "ways(4) calls ways(3).")

    def test_a_quiz_marks_each_answer_and_gives_the_score(self):
        self.open("04-permutations")
        quiz, right = ".boardwork-quiz", 0
        self.click(self.part(quiz, ".go"))
        for question in range(8):
            self.assertEqual(self.text(quiz, ".count"), f"Question {question + 1} of 8")
            self.click(self.part(quiz, ".options button")) if question % 2 else self.press("b")
            self.assertRegex(self.text(quiz, ".outcome"), r"^(Right\.$|No\. \S)")
            right += self.text(quiz, ".outcome") == "Right."
            self.press(Keys.ENTER)
        self.assertEqual(self.text(quiz, ".prompt"), f"Your score: {right} of 8")

    def test_a_prediction_takes_a_typed_guess(self):
        self.open("01-two-generals")
        self.click(self.part(".boardwork-prediction", "input"))
        self.press("54", Keys.ENTER)
        self.assertRegex(self.text(".boardwork-prediction", ".outcome"), "^Yes, it is 54")

    def test_a_slider_follows_the_mouse_and_the_keys(self):
        self.open("04-permutations")
        slider = ".boardwork-slider"
        handle = self.part(slider, "input")
        drag = ActionChains(self.browser, duration=0).click_and_hold(handle)
        drag.move_by_offset(5 - handle.rect["width"] // 2, 0).release().perform()
        self.assertEqual(self.text(slider, ".drag b"), "k = 0")
        before = self.part(slider, ".view").get_property("innerHTML")
        handle.send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.text(slider, ".drag b"), "k = 1")
        self.assertNotEqual(self.part(slider, ".view").get_property("innerHTML"), before)
        self.assertGreater(self.part(slider, ".view svg").rect["height"], 50)

    def test_formulas_are_typeset_in_their_own_font_and_diagrams_are_drawn(self):
        self.open("90-markup")
        self.assertEqual(len(self.all("main > .prose:has(mjx-container)")), len(FORMULAS))
        above, below = (self.all(f"mjx-{part}")[0].rect for part in ("num", "den"))
        self.assertLess(above["y"] + above["height"], below["y"] + 1)
        fonts = self.browser.execute_script("return [...document.fonts].map((font) => font.status)")
        self.assertTrue("loaded" in fonts and "error" not in fonts, fonts)
        widths = [image.get_property("naturalWidth") for image in self.all("figure img")]
        self.assertEqual([width > 50 for width in widths], [True] * len(DIAGRAMS))

    def test_a_deck_fits_and_follows_the_keys(self):
        for deck in [*DECKS, "90-markup"]:
            self.open(f"{deck}.slides")
            # The stage is measured at its own size, in the corner of the window.
            self.browser.execute_script("stage.style = 'position: relative; inset: 0; margin: 0'")
            self.assertEqual(self.browser.execute_script(f"return ({SLIDE_FAULTS})()"), [], deck)
        self.open("01-two-generals.slides")
        while not self.all(".shown .boardwork-prediction"):
            self.press(Keys.ARROW_RIGHT)
        slide = int(re.search(r"\d+$", self.browser.current_url)[0])
        self.click(self.part(".shown .boardwork-prediction", "input"))
        self.press("54", Keys.ENTER, Keys.ARROW_RIGHT)
        self.assertEqual(self.all("#number")[0].text.split()[0], str(slide + 1))
        self.press(Keys.END)
        self.assertIn("What you learned", self.all(".shown")[0].text)


class Chromium(Checks, unittest.TestCase):
    @classmethod
    def start(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        options.add_argument("--headless")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


class Firefox(Checks, unittest.TestCase):
    @classmethod
    def start(cls):
        options = webdriver.FirefoxOptions()
        options.binary_location = os.path.realpath(program("firefox-esr"))
        options.add_argument("--headless")
        return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class WebKit(Checks, unittest.TestCase):
    @classmethod
    def start(cls):
        # WebKitGTK has no headless mode, so it gets a virtual screen.
        command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
        screen = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(screen.terminate)
        variables = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=variables)
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
