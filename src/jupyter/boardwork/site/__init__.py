"""The lessons as a static site: an index, and a page and a slide deck for each notebook.

`cells` renders, `links` finds what is linked, `pages` writes the site, and `replace` puts it in
the place of an earlier one. `assets/slides.js` makes the slides, since only a browser can measure.
"""
