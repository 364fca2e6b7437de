"""Renews docs/player.png: lesson 06's four queens, just after a `pop`."""

import nbformat
from support import ROOT, chromium

if __name__ == "__main__":
    lesson = nbformat.read(ROOT / "notebooks/06-backtracking.ipynb", as_version=4)
    cell = next(cell for cell in lesson.cells if "place(4, &mut vec![])).player()" in cell.source)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 940, "height": 800}, device_scale_factor=1.5)
        page.set_content(cell.outputs[-1].data["text/html"])
        for button in ("Next solution", "Out", "Step", "Step"):
            page.get_by_role("button", name=button, exact=True).click()
        page.mouse.click(2, 790)
        page.locator(".boardwork-player").screenshot(path=ROOT / "docs/player.png")
