"""The exported site and slides, opened from files with the network off."""

import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path
from unittest.mock import patch
from urllib.parse import quote

import psutil
import secrets_course
from boardwork.notebook import lessons
from boardwork.notebook.cells import Kind
from boardwork.notebook.files import files_in
from boardwork.site.replace import replacing
from nbformat.v4 import new_raw_cell
from playwright.sync_api import expect
from secrets_course import code, markdown, save
from support import BOARDWORK, ROOT, boardwork, chromium, open_page, scratch

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SLIDE = {"slide_type": "slide"}
LARGE = '<svg xmlns="http://www.w3.org/2000/svg" width="1920" height="1080" viewBox="0 0 16 9"/>'

SLIDE_FAULTS = """() => [...document.querySelectorAll(".slide .content")].flatMap((content, index) => {
  const boxes = [content, ...content.querySelectorAll("img, table, pre, mjx-math, .boardwork-player")]
    .filter((element) => !element.closest("details:not([open])"))
    // WebKit, which has no currentCSSZoom, measures a zoomed element in that element's own pixels.
    .map((element) => [element.getBoundingClientRect(), (!element.currentCSSZoom && element.closest("[data-kind]")?.style.zoom) || 1]);
  const outside = boxes.some(([box, zoom]) => box.top < 0 || box.left < 0 || box.right * zoom > 1366 || box.bottom * zoom > 735);
  const scale = Number(content.style.scale);
  return outside || scale < 0.8 ? [`slide ${index + 1}, at scale ${scale}`] : [];
})"""

CLIPPED_CALLS = """tree => [...tree.querySelectorAll(".call")].filter((call) => {
  const [box, view] = [call.querySelector("rect"), tree].map((element) => element.getBoundingClientRect());
  return box.top < view.top || box.bottom > view.bottom;
}).map((call) => call.textContent)"""

SMALLEST_PRINT = """() => Math.min(...[...document.querySelectorAll(".slide :is(li, td, pre)")].map((element) =>
  parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom * element.closest(".content").style.scale))"""

# Presses the right arrow to the end of a deck, and gives what could be seen before each press.
SCREENS = """() => {
  const seen = () => ({
    slide: location.hash,
    parts: [...document.querySelectorAll(".shown [data-kind]")]
      .filter((part) => getComputedStyle(part).visibility === "visible")
      .map((part) => part.querySelector(".boardwork-player") ? ["player", ""] : [part.dataset.kind, part.querySelector(".output img")?.alt ?? part.textContent.trim()]),
  });
  const screens = [];
  while (JSON.stringify(seen()) !== JSON.stringify(screens.at(-1))) {
    screens.push(seen());
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  }
  return screens;
}"""

# What reaches past the edge of the screen, or can only be seen by scrolling sideways.
# A picture may scroll, within its own box.
CUT_OFF = """() => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  dispatchEvent(new Event("resize"));
  const players = [...document.querySelectorAll(".boardwork-player")];
  const inPlayers = players.flatMap((host) => [...host.shadowRoot.querySelectorAll("section, button, select, li")]);
  const isCut = (element) => element.getBoundingClientRect().right > innerWidth ||
    (getComputedStyle(element).overflowX === "auto" && element.scrollWidth > element.clientWidth + 1);
  const rigid = ".prose, .prose img, .output:not(:has(img)), .boardwork-player, table, mjx-math, pre, code";
  const all = [...document.querySelectorAll(rigid), ...inPlayers];
  return all.filter(isCut).map((element) => `${element.localName}: ${element.textContent.slice(0, 60)}`);
}"""

STEPS = """() => [...document.querySelectorAll(".slide")].map((slide) =>
  [...slide.querySelectorAll("[data-step]")].map((part) => `${part.dataset.kind} ${part.dataset.step}`))"""

# A lesson, cell by cell: its English, its Chinese, and its tags. None stands for code with an output.
TRANSLATED = [
    ("**Predict.** Count the calls.\n\nFive.", "**猜一猜**：数一数调用。\n\n五次。", "slide"),
    None,
    ("**Predict.** And for six?", "**想一想**：六级呢？", "slide"),
    ("How many? Use paper.\n\nNine.", "有多少？用纸算。\n\n九个。", "slide"),
    None,
    ("So it is nine.", "所以是九个。", ""),
    ("Guess before you run it.", "运行之前先猜。", "slide question"),
    None,
    ("Here is the tree.", "这就是那棵树。", "slide"),
    None,
    ("| Rows |\n|---|\n| 1 |", "| 行 |\n|---|\n| 1 |", "slide"),
    ("Read that table.", "请读那张表。", "slide repeat-table"),
]
# Each has one link, which the export and the browser must both find.
SPELLINGS = [
    r"From \\$5, [a](<图/皇 后.ipynb>) to \\$6",
    "`$x` [a](a&amp;b.ipynb) `$y`",
    "| a | b |\n|--|--|\n| $|x|$ | [a](100%.ipynb) |",
    "[a][b]\n\n[b]: 100%25.ipynb#The-$n^2$-case",
    r"[a](c[7].ipynb) $f[i](x)$ \begin{align} g[i](y) \end{align} \\(h[i](z)\\)",
    r"<A HREF=' 图\皇%20后.ipynb '>a</A>",
]
LANGUAGES = {
    "ja": "再帰関数は自分自身を呼び出します。",
    "ko": "재귀 함수는 자기 자신을 호출합니다.",
    "zh": "用 Rust 写的 `ways(n)` 会调用自己。",
    "en": "Black's general is 将, and the other is 帅.",
    "": "Une fonction qui s'appelle elle-même.",
}


def translated(language):
    for row in TRANSLATED:
        if row is None:
            yield code("f(5)", shows="5")
        else:
            tags = set(row[2].split())
            yield markdown(row[language], *tags - {"slide"}, slideshow=SLIDE if tags else {})


def new_course(folder):
    (folder / "notebooks").mkdir(parents=True)
    (folder / "Cargo.toml").write_text('name = "boardwork"')
    return folder / "notebooks"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def words(text):
    return re.findall(r"[a-z]{3,}", text)


class InBrowser(unittest.TestCase):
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
        open_page(self.page, self.site / name)

    def cut_off(self, name):
        self.page.set_viewport_size({"width": 390, "height": 844})
        self.open(name)
        cut = self.page.evaluate(CUT_OFF)
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 390, name)
        return cut

    def screens(self, deck):
        """Checks what holds of any deck."""
        self.open(deck)
        self.assertEqual(self.page.evaluate(SLIDE_FAULTS), [])
        screens = self.page.evaluate(SCREENS)
        self.assertEqual(screens[-1]["slide"], f"#{self.page.locator('.slide').count()}")
        seen, earlier = {}, []
        for screen in screens:
            before, parts = seen.get(screen["slide"], []), screen["parts"]
            seen[screen["slide"]] = parts
            fresh = [part for part in parts if part not in before]
            for index, (kind, text) in enumerate(fresh):
                # The only figure to come with a question is one that the class has already seen.
                after = [part[0] for part in fresh[index + 1 :] if part not in earlier]
                if kind == "text" and "?" in text:
                    self.assertNotIn("figure", after, text)
                if kind == "figure" and len(before) == 0 and [kind, text] not in earlier:
                    self.assertNotIn("text", after, fresh)
            earlier += fresh
        for slide, parts in seen.items():
            kinds = {kind for kind, _ in parts}
            self.assertNotIn(kinds, [{"figure"}, {"player"}], f"slide {slide} has no words")
        return [screen["parts"] for screen in screens]


class Site(InBrowser):
    @classmethod
    def setUpClass(cls):
        cls.site = cls.enterClassContext(scratch()) / "site"
        cls.report = boardwork("export", cls.site)
        cls.browser = cls.enterClassContext(chromium())

    def test_no_link_of_the_lessons_is_dead(self):
        self.assertNotIn("need mending", self.report)

    def test_nothing_is_cut_off_on_a_phone(self):
        for name in ["index", *(lesson.stem for lesson in LESSONS)]:
            self.assertEqual(self.cut_off(f"{name}.html"), [], name)

    def test_a_tagged_slide_gets_the_picture_before_it(self):
        self.open("03-trominoes.slides.html")
        slide = self.page.locator(".slide", has_text="For the picture above")
        expect(slide.locator("img[alt^='One quarter has a hole']")).to_have_count(1)

    def test_a_question_has_the_picture_that_it_asks_about(self):
        for deck, question, picture in [
            ("10-your-own-search", "Try these on paper", "hole at"),
            ("11-divide-and-conquer", "Try it with three coins", "Three discs"),
            ("14-exact-cover", "Use only the chart", "as a chart"),
        ]:
            self.open(f"{deck}.slides.html")
            slide = self.page.locator(".slide", has_text=question)
            expect(slide.locator("img").first).to_have_attribute("alt", re.compile(picture))

    def test_a_figure_that_is_parted_from_its_code_keeps_its_topic(self):
        self.open("13-choose-well.slides.html")
        slide = self.page.locator(".slide", has_text="The second tree never forks")
        expect(slide).to_contain_text("Fewest choices first")
        expect(slide).not_to_contain_text("min_by_key")

    def test_a_quiz_on_a_slide_shows_every_level_of_its_tree(self):
        self.open("04-permutations.slides.html")
        while not self.page.locator(".shown .boardwork-quiz").count():
            self.page.keyboard.press("ArrowRight")
        quiz = self.page.locator(".shown .boardwork-quiz")
        quiz.locator(".go").click()
        for _ in range(8):
            self.assertEqual(quiz.locator(".tree > svg").evaluate(CLIPPED_CALLS), [])
            self.page.keyboard.press("a")
            self.page.keyboard.press("Enter")

    def test_the_arrow_keys_edit_a_guess_and_then_move_the_deck(self):
        self.open("01-two-generals.slides.html")
        while not self.page.locator(".shown .boardwork-prediction").count():
            self.page.keyboard.press("ArrowRight")
        slide = self.page.url
        guess = self.page.locator(".shown").get_by_label("Your guess")
        guess.click()
        for key in ("4", "ArrowLeft", "5", "ArrowRight", "Enter"):
            self.page.keyboard.press(key)
        self.assertEqual((guess.input_value(), self.page.url), ("54", slide))
        self.page.keyboard.press("ArrowRight")
        self.assertNotEqual(self.page.url, slide)

    def test_pages_decks_and_players_follow_the_readers_theme(self):
        for name in ("00-start-here.html", "00-start-here.slides.html"):
            self.open(name)
            for media, scheme, paper in [
                ("screen", "dark", "rgb(17, 17, 17)"),
                ("print", "dark", "rgb(255, 255, 255)"),
                ("screen", "light", "rgb(255, 255, 255)"),
            ]:
                self.page.emulate_media(media=media, color_scheme=scheme)
                for part in ("body", ".boardwork-steps .player"):
                    expect(self.page.locator(part).first).to_have_css("background-color", paper)

    def test_a_page_reads_without_scripts(self):
        page = self.browser.new_page(java_script_enabled=False)
        self.addCleanup(page.close)
        page.goto((self.site / "04-permutations.html").as_uri())
        expect(page.get_by_role("heading", name="Why not loops?")).to_be_visible()
        expect(page.locator(".output img").first).to_be_visible()

    def test_every_page_is_linked_highlighted_and_free_of_raw_formulas(self):
        self.open("index.html")
        links = self.page.locator("td a").evaluate_all(
            "links => links.map(link => link.getAttribute('href'))"
        )
        self.assertEqual(len(links), 2 * len(LESSONS))
        for link in links:
            self.open(link)
            expect(self.page.locator("html")).to_have_attribute("lang", "en")
            self.assertGreater(self.page.locator(".input span").count(), 0, link)
            prose = " ".join(self.page.locator(".prose").all_text_contents())
            self.assertNotRegex(prose, r"\$|\\[a-z|]+", link)

    def test_answers_hints_and_solutions_stay_folded(self):
        self.open("01-two-generals.html")
        for secret in (
            "Wherever Black stands",
            "leave the same remainder",
            "The same trick is used",
        ):
            expect(self.page.locator("details :is(p, pre)", has_text=secret)).to_have_count(1)
            expect(self.page.get_by_text(secret)).to_be_hidden()
        prediction = self.page.locator(".boardwork-prediction").first
        prediction.get_by_label("Your guess").fill("54")
        prediction.get_by_role("button", name="Show").click()
        expect(prediction.get_by_text("Wherever Black stands")).to_be_visible()

    def test_formulas_are_typeset(self):
        self.open("04-permutations.html")
        above, below = (self.page.locator(f"mjx-{p}").first.bounding_box() for p in ("num", "den"))
        self.assertLess(above["y"] + above["height"], below["y"] + 1)

    def test_a_player_steps_on_a_page_and_on_a_slide(self):
        self.open("00-start-here.html")
        caption = self.page.locator(".caption").first
        self.page.get_by_role("button", name="Step", exact=True).first.click()
        expect(caption).to_have_text("ways(4) is about to run line 2.")

        self.open("00-start-here.slides.html")
        for _ in range(20):
            if self.page.locator(".shown .boardwork-player").count() == 0:
                self.page.keyboard.press("ArrowRight")
        slide = self.page.locator("#number").text_content()
        caption.click()
        self.page.keyboard.press("ArrowRight")
        expect(caption).to_have_text("ways(4) is about to run line 2.")
        expect(self.page.locator("#number")).to_have_text(slide)

    def test_a_player_gives_way_to_the_deck(self):
        self.open("00-start-here.slides.html")
        slides = self.page.locator(".slide")
        number = slides.evaluate_all("all => all.findIndex(s => s.querySelector('script'))") + 1
        play = self.page.locator("button.play")
        for leave in (["Escape", "ArrowLeft"], ["PageUp"]):
            self.page.evaluate(f"location.hash = {number}")
            play.click()
            expect(play).to_have_text("Pause")
            for key in leave:
                self.page.keyboard.press(key)
            self.assertEqual(play.text_content(), "Play")
            self.assertTrue(self.page.url.endswith(f"#{number - 1}"))
            self.assertTrue(self.page.evaluate("document.activeElement === document.body"))

    def test_every_deck_fits_keeps_answers_back_and_figures_with_their_words(self):
        for lesson in LESSONS:
            with self.subTest(lesson.stem):
                screens = self.screens(f"{lesson.stem}.slides.html")
                self.assertNotRegex(self.page.content(), r"<summary>(Answer|Solution|Teacher)")
                cells = lessons.read(lesson).cells
                cells = [cell for cell in cells if cell.kind is not Kind.TEACHER]
                for cell, remark in zip(cells, cells[1:], strict=False):
                    kind = remark.slide_type
                    if cell.get("outputs") and remark.cell_type == "markdown" and kind == "-":
                        self.assert_is_with_a_figure(remark.source, screens)

    def assert_is_with_a_figure(self, source, screens):
        wanted = set(words(re.sub(r"\$.*?\$|\]\(.*?\)", "", source.split("\n")[0])))
        shown_with = {
            kind
            for parts in screens
            if any(kind == "text" and wanted <= set(words(text)) for kind, text in parts)
            for kind, _ in parts
        }
        self.assertTrue(shown_with & {"figure", "player"}, source)

    def test_a_printed_player_is_its_still_picture(self):
        self.open("00-start-here.html")
        still = self.page.locator(".boardwork-steps img")
        expect(still).to_be_hidden()
        self.page.emulate_media(media="print")
        expect(still).to_be_visible()
        expect(self.page.locator(".caption:visible")).to_have_count(0)

    def test_a_printed_page_is_no_wider_than_the_paper(self):
        self.page.emulate_media(media="print")
        self.page.set_viewport_size({"width": 700, "height": 1000})
        for path in sorted(self.site.glob("[0-9]*.html")):
            if not path.name.endswith(".slides.html"):
                self.open(path.name)
                self.assertLessEqual(
                    self.page.evaluate("document.documentElement.scrollWidth"), 700, path.name
                )


class OwnLessons(InBrowser):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(scratch())
        notebooks, cls.site = new_course(folder), folder / "site"
        for name in ["my pic.svg", "图/#1.svg", "demo/own.svg"]:
            put(notebooks / name, LARGE)
        for name in ["week 1/sheet.pdf", "code/a.rs", "marks.csv", "../diary.txt", "../data/b.csv"]:
            put(notebooks / name, name)
        put(notebooks / "demo/page.html", '<img src="own.svg">')
        put(folder / "data/README.md", "# 数据")
        pictures = markdown(
            "![](my%20pic.svg) <img src='图/%231.svg' width=1920 height=1080> "
            '![](attachment:a%20b.svg) <img src="attachment:a b.svg">'
        )
        pictures.attachments = {"a b.svg": {"image/svg+xml": secrets_course.encoded(LARGE)}}
        save(
            notebooks / "links.ipynb",
            markdown("# Links\n\n## next\n\n## What's `n`, 皇后?"),
            pictures,
            markdown(
                "[1](week%201/sheet.pdf) [2](<week 1/b.ipynb#A-heading>) [3](#What's-n,-皇后?) "
                "<a href='week 1/b.ipynb'>4</a> [5](../data/README.md) [6](code) "
                "[7](demo/page.html) [8](../notebooks/links.ipynb#next) [9](deck.slides.html)"
            ),
            markdown("![](gone.png) ![](attachment:no.png) [a](#Nowhere) [b](../diary.txt)"),
            markdown("| Heading " * 6 + "|\n" + "|---" * 6 + "|\n\n`" + "long_name" * 12 + "`"),
            markdown("$$" + " + ".join("abcdefghijklm") + "$$"),
            new_raw_cell("<b>raw</b>"),
        )
        back = markdown("## A heading\n\n![](../my%20pic.svg) [back](../links.ipynb)")
        put(notebooks / "tall.svg", LARGE.replace("1080", "4000").replace("16 9", "12 25"))
        back.source += "\n\nA tall one:\n\n![](../tall.svg)"
        save(notebooks / "week 1/b.ipynb", back)
        for name in ["图/皇 后", "a&b", "100%", "c[7]"]:
            save(notebooks / f"{name}.ipynb", markdown("## The $n^2$ case"))
        save(notebooks / "spellings.ipynb", *map(markdown, SPELLINGS))
        save(notebooks / "empty.ipynb")
        save(notebooks / "web.ipynb", markdown("[a](https://example.org) ![](//example.org/a.png)"))
        save(notebooks / "english.ipynb", *translated(0))
        save(notebooks / "chinese.ipynb", *translated(1))
        for language, text in LANGUAGES.items():
            save(notebooks / f"in-{language}.ipynb", markdown(text))
        save(notebooks / "in-zh-Hant.ipynb", markdown("遞迴"), lang="zh-Hant")
        questions = ["كم؟", "Πόσα;", "Քանի՞ հատ", "¿Cuántos", "f(x); `g()?`"]
        cells = [markdown(f"{text}\n\n42", slideshow=SLIDE) for text in questions]
        save(notebooks / "marks.ipynb", *cells)
        save(
            notebooks / "deck.ipynb",
            markdown("**Predict.** How many?\n\n- Few\n- Many\n\nIt is many."),
            code("count()", shows="42"),
            markdown("So it is 42."),
            markdown("Before.", slideshow=SLIDE),
            code(f"line(); //{' wide' * 18}\n" * 25, shows="tall\n" * 30),
            markdown("After."),
            markdown("Some.\n\n| Rows |\n|---|\n| 1 |", slideshow=SLIDE),
            code("more()", shows="others"),
            markdown("**Predict.** Which?", slideshow=SLIDE),
            markdown("Read that table.", "repeat-table", slideshow=SLIDE),
            markdown("\n\n".join(f"Paragraph {n}." for n in range(40)), slideshow=SLIDE),
        )
        items = "".join(f"{n}. Item {n}.\n" for n in range(1, 36))
        rows = "".join(f"| Row {n}. |\n" for n in range(1, 61))
        lines = "".join(f"Line {n}.\n" for n in range(1, 101))
        save(
            notebooks / "long.ipynb",
            markdown(f"## A list\n\n{items}", slideshow=SLIDE),
            markdown(f"| Heading |\n|---|\n{rows}", slideshow=SLIDE),
            markdown(f"```rust\n{lines.replace('Line', 'Fenced')}```", slideshow=SLIDE),
            code(lines.replace("Line", "// Code"), shows=lines, slideshow=SLIDE),
        )
        cls.report = boardwork("export", cls.site, cwd=folder)
        cls.browser = cls.enterClassContext(chromium())

    def test_images_show_and_links_lead_somewhere(self):
        shown = "all => all.filter(image => image.naturalWidth === 1920).length"
        pages = {"links.html": 4, "links.slides.html": 4, "week 1/b.html": 2, "demo/page.html": 1}
        for name, count in pages.items():
            self.page.goto((self.site / name).as_uri()) if "demo" in name else self.open(name)
            self.assertEqual(self.page.locator("img").evaluate_all(shown), count, name)
        for name in ["links.html", "links.slides.html"]:
            self.open(name)
            links = self.page.locator(".prose p a[href]").evaluate_all(
                "all => all.map(a => a.href)"
            )
            self.assertEqual(len(links), 10)
            self.assertTrue(links[0].endswith("/week%201/sheet.pdf"))
            for link in links[1:-1]:
                self.page.goto(link)
                self.assertEqual(self.page.locator(":target").count(), "#" in link, link)
        self.assertEqual((self.site / "week 1/sheet.pdf").read_text(), "week 1/sheet.pdf")
        self.assertTrue((self.site / "code/a.rs").exists())

    def test_a_link_is_followed_however_it_is_spelled(self):
        self.open("spellings.html")
        links = self.page.locator(".prose a").evaluate_all("all => all.map((a) => a.href)")
        self.assertEqual(len(links), len(SPELLINGS))
        for link in links:
            self.page.goto(link)
            self.page.wait_for_selector("body.rendered")
            expect(self.page.locator("h2:target" if "#" in link else "h2")).to_have_count(1)
        self.assertNotIn("spellings.ipynb", self.report)

    def test_what_is_dead_or_left_out_is_named(self):
        named = [line.strip() for line in self.report.splitlines() if line.startswith("  ")]
        expected = [
            "marks.csv",
            "links.ipynb: gone.png is missing.",
            "links.ipynb: attachment:no.png isn't attached to its cell.",
            "links.ipynb: ../diary.txt is outside the notebooks folder.",
            "web.ipynb: //example.org/a.png needs the network. Put a copy in the notebooks folder.",
            "links.ipynb: links.ipynb has no heading #Nowhere.",
        ]
        self.assertEqual(named[-6:], expected)
        published = {path.name for path in self.site.rglob("*")}
        self.assertFalse(published & {"marks.csv", "diary.txt", "b.csv"})

    def test_large_things_fit_a_phone_and_a_slide(self):
        self.screens("week 1/b.slides.html")
        self.screens("empty.slides.html")
        self.assertEqual(self.cut_off("links.html"), [])
        expect(self.page.get_by_text("<b>raw</b>")).to_be_visible()

    def test_a_deck_is_paced_and_divided_by_rule(self):
        screens = [[text.split()[0] for _, text in p] for p in self.screens("deck.slides.html")]
        question = ["Predict.", "Few"]
        answer = ["It", "count()", "42", "So"]
        self.assertEqual(screens[:5], [question + answer[:shown] for shown in range(5)])
        together = [["Before.", "line();"], ["Before.", "tall"], ["Before.", "After.", "tall"]]
        self.assertEqual(screens[5:8], together)
        self.assertEqual(screens[9:11], [["Predict.", "others"], ["Read", "Rows"]])
        self.assertEqual(sum(map(len, screens[11:])), 40)

    def test_a_long_list_table_or_listing_continues_on_the_next_slide(self):
        self.open("long.slides.html")
        self.assertEqual(self.page.evaluate(SLIDE_FAULTS), [])
        self.assertGreater(self.page.evaluate(SMALLEST_PRINT), 11)
        text = " ".join(self.page.locator(".slide").all_text_contents())
        for word, count in {"Item": 35, "Row": 60, "Fenced": 100, "Code": 100, "Line": 100}.items():
            numbers = re.findall(rf"{word} (\d+)\.", text)
            self.assertEqual(numbers, [str(n + 1) for n in range(count)], word)
        first, second = self.page.locator(".slide ol").all()
        expect(second).to_have_attribute("start", str(first.locator("li").count() + 1))
        expect(self.page.locator(".slide", has=self.page.locator("h2 , ol")).first).to_contain_text(
            "Item 1."
        )
        tables = self.page.locator(".slide table")
        expect(tables.locator("th")).to_have_count(tables.count())

    def steps(self, deck):
        self.open(deck)
        return self.page.evaluate(STEPS)

    def test_a_translated_lesson_is_paced_as_the_english_one(self):
        expected = [
            ["text 0", "text 1", "code 2", "figure 3"],
            ["text 0", "figure 0"],
            ["text 0", "text 1", "code 1", "figure 2", "text 3"],
            ["text 0", "code 0", "figure 1"],
            ["text 0", "code 0", "figure 0"],
            ["text 0"],
            ["text 0", "figure 0"],
        ]
        self.assertEqual(self.steps("english.slides.html"), expected)
        self.assertEqual(self.steps("chinese.slides.html"), expected)

    def test_a_question_mark_of_any_script_holds_the_answer_back(self):
        answers = [answer for _, answer in self.steps("marks.slides.html")]
        self.assertEqual(answers, ["text 1"] * 4 + ["text 0"])

    def test_a_lesson_has_its_language_or_none(self):
        for language in [*LANGUAGES, "zh-Hant"]:
            for name in [f"in-{language}.html", f"in-{language}.slides.html"]:
                self.open(name)
                self.assertEqual(self.page.locator("html").get_attribute("lang"), language, name)


class Secrets(unittest.TestCase):
    def test_none_is_in_a_deck_or_left_in_the_students_site(self):
        folder = self.enterContext(scratch())
        notebooks, site = new_course(folder), folder / "site"
        secrets_course.plant(notebooks)
        secrets_course.plant_beside(folder)
        # Only what is linked goes into a site. A picture that students are shown is no secret.
        files = [file.as_posix() for file in files_in(notebooks)]
        files = [name for name in files if not name.endswith(".svg")]
        links = "".join(f"[a]({quote(name)})\n" for name in [*files, "../data/answers.csv"])
        save(notebooks / "links.ipynb", markdown(re.sub(r".*90-planted.*html.*\n", "", links)))

        boardwork("export", site, cwd=folder)
        leaks = secrets_course.leaks(site)
        self.assertIn("90-planted.html: SECRET_solved", leaks)
        decks = ("90-planted.slides", "B.slides", "extra/deeper.slides")
        self.assertEqual([leak for leak in leaks if leak.replace("\\", "/").startswith(decks)], [])

        self.assertIn("Withheld:", boardwork("export", site, "--students", cwd=folder))
        self.assertEqual(secrets_course.leaks(site), [])
        for name in ["90-planted.html", "90-planted.slides.html"]:
            self.assertIn("PUBLIC_OUTPUT", (site / name).read_text(encoding="utf-8"))


class Replacing(unittest.TestCase):
    def test_a_killed_export_leaves_no_solution_and_no_child(self):
        www, temporary = self.enterContext(scratch()), self.enterContext(scratch())
        env = os.environ | {"TMPDIR": str(temporary)}
        with subprocess.Popen([BOARDWORK, "export", www / "site"], cwd=ROOT, env=env) as export:
            while not any(temporary.glob("*/*.html")):
                self.assertIsNone(export.poll())
                time.sleep(0.01)
            children = psutil.Process(export.pid).children(recursive=True)
            export.kill()
        self.assertEqual((list(www.iterdir()), children), ([], []))
        boardwork("export", www / "site", "--students", "--lessons", "00")
        self.assertEqual([path.name for path in www.iterdir()], ["site"])

    def test_a_failure_at_any_point_leaves_the_earlier_export(self):
        site = self.enterContext(scratch())
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))

        def export(text, *names):
            with replacing(site) as draft:
                for name in names:
                    put(draft / name, text)

        def contents():
            return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}

        export("old", "a", "sub/b")
        before, rename = contents(), Path.rename
        for moves_left in range(4):
            faults = iter([False] * moves_left + [True])

            def failing(source, target, faults=faults):
                if next(faults, False):
                    raise OSError("in use")
                return rename(source, target)

            with patch.object(Path, "rename", failing), self.assertRaises(OSError):
                export("new", "a", "c")
            self.assertEqual(contents(), before)
        with self.assertRaises(KeyboardInterrupt), replacing(site) as draft:
            put(draft / "a", "new")
            raise KeyboardInterrupt
        self.assertEqual(contents(), before)
