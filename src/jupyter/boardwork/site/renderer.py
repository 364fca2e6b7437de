"""The files of the installed JupyterLab that let the site render cells as JupyterLab does.

They hold its Markdown parser, sanitizer, highlighter, MathJax and Mermaid, in the versions that the
teacher sees. A page loads only the scripts that its cells need.
"""

from pathlib import Path

import jupyterlab

LAB = Path(jupyterlab.__file__).parent
# The script that loads the others. Its name has a checksum, so a browser never uses a stale copy.
MAIN_SCRIPT = next(LAB.glob("static/main.*.js")).name
# The course's own corrections to JupyterLab's styles.
CUSTOM_STYLES = Path(__file__).parents[2] / "config/custom/custom.css"


def renderer_files() -> dict[str, Path]:
    """Returns each file, by its address in the site."""
    static, themes = LAB / "static", LAB / "themes/@jupyterlab"
    patterns = ["*.js", "*.woff2", "third-party-licenses.json"]
    files = {file.name: file for pattern in patterns for file in static.glob(pattern)}
    for theme in ("light", "dark"):
        files[f"{theme}.css"] = themes / f"theme-{theme}-extension/index.css"
    files["custom.css"] = CUSTOM_STYLES
    return {f"jupyterlab/{name}": file for name, file in files.items()}
