"""The exported site and slides, opened from files with the network off."""

import unittest

from playwright.sync_api import expect
from support import boardwork, chromium, scratch

SLIDE_FAULTS = """() => [...document.querySelectorAll(".slide .content")].flatMap((content, index) => {
  const boxes = [content, ...content.querySelectorAll("img, table, pre, math, .boardwork-player")]
    .map((element) => element.getBoundingClientRect());
  const outside = boxes.some((box) => box.top < 0 || box.left < 0 || box.right > 1366 || box.bottom > 735);
  const scale = Number(content.style.scale);
  return outside || scale < 0.8 ? [`slide ${index + 1}, at scale ${scale}`] : [];
})"""


class Site(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.site = cls.enterClassContext(scratch()) / "site"
        boardwork("export", cls.site)
        cls.browser = cls.enterClassContext(chromium())

    def setUp(self):
        self.page = self.browser.new_page(viewport={"width": 1366, "height": 768}, offline=True)
        self.addCleanup(self.page.close)
        self.trouble = []
        self.page.on(
            "request", lambda r: r.url.startswith(("file:", "data:")) or self.trouble.append(r.url)
        )
        self.page.on("requestfailed", lambda request: self.trouble.append(request.url))
        self.page.on("pageerror", lambda error: self.trouble.append(error.message))

    def tearDown(self):
        self.assertEqual(self.trouble, [])

    def open(self, name):
        self.page.goto((self.site / name).as_uri())

    def test_every_page_is_linked_highlighted_and_free_of_raw_formulas(self):
        self.open("index.html")
        links = self.page.locator("a").evaluate_all(
            "links => links.map(link => link.getAttribute('href'))"
        )
        self.assertEqual(len(links), 24)
        for link in links:
            self.open(link)
            self.assertGreater(self.page.locator(".highlight .k").count(), 0, link)
            prose = " ".join(self.page.locator(".prose").all_text_contents())
            self.assertNotRegex(prose, r"\$|\\[a-z]+", link)

    def test_answers_hints_and_solutions_stay_folded(self):
        self.open("01-two-generals.html")
        for secret in (
            "Wherever Black stands",
            "leave the same remainder",
            "The same trick is used",
        ):
            expect(self.page.locator("details p", has_text=secret)).to_have_count(1)
            expect(self.page.get_by_text(secret)).to_be_hidden()

    def test_formulas_are_typeset(self):
        self.open("04-permutations.html")
        above, below = (
            part.bounding_box() for part in self.page.locator("mfrac").first.locator("> *").all()
        )
        self.assertLess(above["y"] + above["height"], below["y"] + 1)

    def test_a_player_steps_on_a_page_and_on_a_slide(self):
        self.open("00-start-here.html")
        self.page.get_by_role("button", name="Step", exact=True).click()
        expect(self.page.locator(".caption")).to_have_text("ways(4) is about to run line 2.")

        self.open("00-start-here.slides.html")
        for _ in range(20):
            if self.page.locator(".shown .boardwork-player").count() == 0:
                self.page.keyboard.press("ArrowRight")
        slide = self.page.locator("#number").text_content()
        self.page.locator(".caption").click()
        self.page.keyboard.press("ArrowRight")
        expect(self.page.locator(".caption")).to_have_text("ways(4) is about to run line 2.")
        expect(self.page.locator("#number")).to_have_text(slide)

    def test_no_slide_overflows_or_needs_small_print(self):
        faults = {}
        for deck in sorted(self.site.glob("*.slides.html")):
            self.open(deck.name)
            self.assertGreater(self.page.locator(".slide").count(), 10)
            faults[deck.name] = self.page.evaluate(SLIDE_FAULTS)
        self.assertEqual({name: slides for name, slides in faults.items() if slides}, {})

    def test_a_printed_player_is_its_still_picture(self):
        self.open("04-permutations.html")
        still = self.page.locator(".boardwork-player img")
        expect(still).to_be_hidden()
        self.page.emulate_media(media="print")
        expect(still).to_be_visible()
        expect(self.page.locator(".caption")).to_be_hidden()

    def test_a_printed_page_is_no_wider_than_the_paper(self):
        self.page.emulate_media(media="print")
        self.page.set_viewport_size({"width": 700, "height": 1000})
        for path in sorted(self.site.glob("[0-9]*.html")):
            if not path.name.endswith(".slides.html"):
                self.open(path.name)
                self.assertLessEqual(
                    self.page.evaluate("document.documentElement.scrollWidth"), 700, path.name
                )
