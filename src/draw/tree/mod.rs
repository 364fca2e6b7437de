//! Recursion trees. A tree is drawn with labels if they fit, and otherwise as a shape.

mod labelled;
pub(super) mod layout;
mod legend;
mod shape;
mod view;

use crate::figure::displayed_as_figure;
use crate::figure::picture::Picture;
use crate::figure::style::{NOTE, RED};
use crate::text::{self, commas, counted};
use crate::{Draw, Figure, Result, Run};
use view::View;

/// The recursion tree of a run. Its methods choose what to show.
#[derive(Clone)]
pub struct Tree {
    run: Run,
    depth: Option<usize>,
    subtree: Option<String>,
    outer: Option<Run>,
    pictures: bool,
    numbered: bool,
}

impl Run {
    /// The recursion tree: labelled if it is small, a shape up to 10,000 calls, and past that an
    /// overview that says what it left out.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// fn split(path: String) {
    ///     call!("{path}");
    ///     if path.len() < 20 {
    ///         split(path.clone() + "L");
    ///         split(path + "R");
    ///     }
    /// }
    /// let tree = record(|| split(String::new())).tree();
    /// assert!(tree.figure().text().starts_with("2,097,151 calls"));
    /// assert!(tree.subtree("LR").depth(2).figure().svg()?.contains(">LRRL<"));
    /// # Ok::<(), boardwork::Error>(())
    /// ```
    pub fn tree(&self) -> Tree {
        Tree {
            run: self.clone(),
            depth: None,
            subtree: None,
            outer: None,
            pictures: false,
            numbered: false,
        }
    }
}

impl Tree {
    /// Shows only this many levels below the root, with a count of the calls under each cut.
    pub fn depth(&self, levels: usize) -> Self {
        Self { depth: Some(levels), ..self.clone() }
    }

    /// Shows only the first call with this label, and the calls below it.
    pub fn subtree(&self, label: &str) -> Self {
        Self { subtree: Some(label.into()), ..self.clone() }
    }

    /// Shows each call's [`picture!`](crate::picture) at its node, if the tree is small enough.
    pub fn pictures(&self) -> Self {
        Self { pictures: true, ..self.clone() }
    }

    /// Numbers the calls in the order in which they were made.
    pub fn numbered(&self) -> Self {
        Self { numbered: true, ..self.clone() }
    }

    /// Draws this tree over a faded one that contains it. Calls are matched by their labels.
    pub fn inside(&self, outer: &Run) -> Self {
        Self { outer: Some(outer.clone()), ..self.clone() }
    }

    fn picture(&self) -> Result<Picture> {
        let mut picture = if self.run.calls() > 0 {
            self.drawing(View::of(self)?)
        } else {
            let advice = "No calls were recorded. Put call!(\"...\"); first in your function.";
            Picture::default().noted(advice, NOTE)
        };
        if let Some(stop) = self.run.stopped() {
            picture = picture.noted(&stop.to_string(), NOTE.colour(RED).bold());
        }
        Ok(picture)
    }

    fn drawing(&self, mut view: View) -> Picture {
        let with_pictures =
            self.pictures.then(|| labelled::draw(&view, true, self.numbered)).flatten();
        let pictures_left_out = self.pictures && with_pictures.is_none();
        let labelled = with_pictures.or_else(|| labelled::draw(&view, false, self.numbered));
        let has_labels = labelled.is_some();
        let tree = labelled.unwrap_or_else(|| {
            view.thin_out();
            shape::draw(&view)
        });
        let mut picture = legend::added(tree, &view, has_labels);
        picture.title = self.summary(&view);
        picture.alt = format!("A recursion tree. Calls on each level: {}.", profile(&view));
        if view.hidden() > 0 {
            let note = format!(
                "Counted but not drawn: {} on level {} and below.",
                counted(view.hidden(), "call"),
                view.levels() + view.first_level
            );
            picture = picture.noted(&note, NOTE);
        }
        if pictures_left_out {
            let note = "There is no room for pictures. Ask for fewer levels with .depth(n), or for a .subtree(\"label\").";
            picture = picture.noted(note, NOTE);
        }
        picture
    }

    fn summary(&self, view: &View) -> String {
        let mut summary = counted(view.calls, "call");
        if let Some(outer) = self.outer.as_ref().filter(|_| self.subtree.is_none()) {
            summary = format!("{} of {}", commas(self.run.calls()), counted(outer.calls(), "call"));
        }
        if view.solutions > 0 {
            summary += &format!(", {}", counted(view.solutions, "solution"));
        }
        match &self.subtree {
            Some(label) => format!("From {}: {summary}", text::one_line(label, 30)),
            None => summary,
        }
    }
}

fn profile(view: &View) -> String {
    let counts: Vec<String> = view.calls_per_level.iter().take(40).map(commas).collect();
    text::one_line(&counts.join("; "), 160)
}

/// What a call is called in a figure.
pub(super) fn name(label: &str, level: usize, limit: usize) -> String {
    match (label, level) {
        ("", 0) => "start".into(),
        ("", _) => "·".into(),
        _ => text::one_line(label, limit),
    }
}

impl Draw for Tree {
    fn figure(&self) -> Figure {
        Figure::drawn(self.picture())
    }
}

displayed_as_figure!(Tree);
