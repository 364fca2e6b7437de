"""Times the export of the site, and the opening of each page and deck. `cargo bench` runs this."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from boardwork.site import export
from playwright.sync_api import sync_playwright
from timing import NOTEBOOKS

NOTE_THE_END = (
    "addEventListener('rendered', () => setTimeout(() => (window.end = performance.now())))"
)
TIMES = "() => window.end && [performance.getEntriesByType('paint').at(0)?.startTime ?? end, end]"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        start = time.perf_counter()
        export.main(str(NOTEBOOKS.parent), folder, "teacher")
        print(f"The export takes {time.perf_counter() - start:.1f} s.")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for kind, ending in [("page", ".html"), ("deck", ".slides.html")]:
            times: list[list[float]] = []
            for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
                with browser.new_page() as page:
                    page.add_init_script(NOTE_THE_END)
                    page.goto(Path(folder, lesson.stem + ending).as_uri())
                    times.append(page.wait_for_function(TIMES).json_value())
            first, last = zip(*times, strict=True)
            print(f"The median {kind} is first painted after {median(first):.0f} ms,", end=" ")
            print(f"and finished after {median(last):.0f}. The slowest takes {max(last):.0f}.")


if __name__ == "__main__":
    main()
