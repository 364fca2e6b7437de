//! A figure with controls ships as a still picture and a script that replaces it. So it needs no
//! kernel, and where scripts can't run there are no dead buttons.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use crate::Figure;
use crate::text::json;

/// The data shares a figure's megabyte with the still picture and the script.
pub const MAX_BYTES: usize = 930_000;

/// One kind of figure with controls.
pub struct Widget {
    /// Its element has the classes `boardwork-player` and `boardwork-KIND`.
    pub kind: &'static str,
    /// What stands under the still picture.
    pub invitation: &'static str,
    /// One of them defines `start(host, frame, data)`.
    pub scripts: &'static [&'static str],
    pub styles: &'static [&'static str],
}

impl Widget {
    /// `data` is a JSON object, and `summary` is the figure's plain text.
    pub fn figure(&self, still: &Figure, data: &str, summary: String) -> Figure {
        // Some renderers run a copy of the script somewhere else, so it finds its place by name.
        let mut hasher = DefaultHasher::new();
        data.hash(&mut hasher);
        let name = format!("data-{:016x}", hasher.finish());
        let scripts = [include_str!("elements.js")].iter().chain(self.scripts);
        let lines = scripts.flat_map(|script| script.lines()).map(str::trim_start);
        let html = format!(
            "<div class=\"boardwork-player boardwork-{} {name}\">{}\
             <div style=\"font-size:13px\">{}</div></div>\
             <script>(() => {{\n{}\nstartAll(\"{name}\", \"{}\", {}, {data});\n}})()</script>",
            self.kind,
            still.html(),
            self.invitation,
            lines.filter(|line| !line.starts_with("//")).join("\n"),
            self.kind,
            json(&[include_str!("frame.css")].iter().chain(self.styles).join("")),
        );
        Figure::markup(html, summary)
    }
}
