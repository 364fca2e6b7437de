"""Times every lesson's sliders in Chromium, against the browser's own frame. `cargo bench` runs this."""

import shutil
from statistics import median

from boardwork.notebook import lessons
from playwright.sync_api import sync_playwright
from timing import NOTEBOOKS

# For each value, the time from one frame's start to the next one's, with and without a move between.
FRAMES = """async (host) => {
  const input = host.shadowRoot.querySelector("input");
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
  const timed = async (action) => {
    const start = await frame();
    action();
    return (await frame()) - start;
  };
  const times = [];
  for (let value = 0; value <= input.max; value++) {
    const move = () => ((input.value = value), input.dispatchEvent(new Event("input")));
    times.push([await timed(move), await timed(() => {})]);
  }
  return times;
}"""


def main() -> None:
    times: list[tuple[float, float]] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            outputs = (o for cell in lessons.read(path).cells for o in cell.get("outputs", []))
            for html in (output.get("data", {}).get("text/html", "") for output in outputs):
                if "boardwork-slider" in html:
                    page.set_content(html)
                    times += page.locator(".boardwork-slider").evaluate(FRAMES)
    frame = median(idle for _, idle in times)
    moves = [move / frame for move, _ in times]
    print(f"A frame takes {frame:.1f} ms. Of {len(moves)} moves of a slider,", end=" ")
    print(f"the median takes {median(moves):.1f} frames, and the slowest {max(moves):.1f}.")


if __name__ == "__main__":
    main()
