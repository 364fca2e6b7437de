"""The lessons as a static site. In the browser, `assets/` renders the cells and makes the slides."""
