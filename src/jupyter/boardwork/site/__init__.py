"""The lessons as a static site. `assets/` makes the slides, since only a browser can measure."""
