//! Turns a run into a timeline, with the source and the tree that go with it.

use itertools::Itertools;

use super::timeline::{Frame, Timeline};
use crate::Run;
use crate::draw::tree::{layout, name};
use crate::text::{self, commas, json};
use crate::trace::data::{Event, Function, Label, Mark, Reading, Site, Step};

pub const MAX_LABEL: usize = 48;
const MAX_VALUE: usize = 160;

pub struct Playback<'a> {
    pub timeline: Timeline,
    /// Every step that was asked for is in the timeline.
    pub is_whole: bool,
    run: &'a Run,
    /// The step of the timeline that is shown first.
    opens_at: usize,
    /// The first step of the timeline that follows a line which isn't in it.
    lines_end: Option<usize>,
    functions: Vec<&'static Function>,
    nodes: Vec<Node>,
    /// The nodes of the calls that haven't returned.
    open: Vec<usize>,
}

/// A call's box in the tree. Its widths are in character cells.
struct Node {
    level: usize,
    label_width: usize,
    answer_width: usize,
}

impl<'a> Playback<'a> {
    /// Fits these first steps of the run into this many bytes, with at most this many lines.
    pub fn new(
        run: &'a Run,
        steps: &[Step],
        bytes: usize,
        mut lines: usize,
        opening: usize,
    ) -> Self {
        let sites = steps.iter().filter_map(|step| step.snapshot.site).chain(run.0.stopped_at);
        let functions = functions_of(sites);
        let source_bytes = functions.iter().map(|function| json(function.source).len() + 1).sum();
        let timeline = Timeline::new(bytes.saturating_sub(source_bytes));
        let (nodes, open) = (Vec::new(), Vec::new());
        let mut playback = Self {
            timeline,
            is_whole: true,
            run,
            opens_at: 0,
            lines_end: None,
            functions,
            nodes,
            open,
        };
        for (index, step) in steps.iter().enumerate() {
            let is_line = matches!(step.event, Event::Line);
            let is_skipped = is_line && lines == 0;
            if is_skipped || run.0.lines_end == Some(index) {
                playback.lines_end.get_or_insert(playback.timeline.len());
            }
            lines = lines.saturating_sub(usize::from(is_line));
            if !is_skipped && !playback.add(step) {
                playback.is_whole = false;
                break;
            }
            if index == opening {
                playback.opens_at = playback.timeline.len().saturating_sub(1);
            }
        }
        playback
    }

    fn add(&mut self, step: &Step) -> bool {
        let frame = self.frame(step);
        if !self.timeline.add(&frame) {
            return false;
        }
        let width = frame.words.first().map_or(0, |words| text::width(words));
        match step.event {
            Event::Call { .. } => {
                self.nodes.push(Node {
                    level: self.open.len(),
                    label_width: width,
                    answer_width: 0,
                });
                self.open.push(self.nodes.len() - 1);
            }
            Event::Return { .. } => {
                if let Some(node) = self.open.pop().filter(|_| width > 0) {
                    self.nodes[node].answer_width = " = ".len() + width;
                }
            }
            _ => {}
        }
        true
    }

    fn frame<'s>(&self, Step { event, snapshot, counts }: &'s Step) -> Frame<'s> {
        let short = |words: &Label| text::one_line(words, MAX_LABEL);
        let mut lines = vec![self.line(snapshot.site)];
        let (kind, words) = match event {
            Event::Call { label, choice, from } => {
                lines.push(self.line(*from));
                let label = name(label, self.open.len(), MAX_LABEL);
                ('c', std::iter::once(label).chain(choice.iter().map(short)).collect())
            }
            Event::Line => ('l', vec![]),
            Event::Picture => ('p', vec![]),
            Event::Reject(choice) => ('x', vec![short(choice)]),
            Event::Marked(mark) => (if *mark == Mark::Solution { 's' } else { 'd' }, vec![]),
            Event::Return { answer, mark } => {
                (if *mark == Mark::DeadEnd { 'b' } else { 'r' }, answer.iter().map(short).collect())
            }
        };
        lines.truncate(lines.iter().rposition(|&line| line > 0).map_or(0, |last| last + 1));
        let variables =
            snapshot.site.map(|_| self.run.0.readings.of(snapshot).map(variable).collect());
        let figure = snapshot.picture.as_ref().map(|drawing| drawing.figure());
        Frame { kind, words, figure, counts, lines, variables }
    }

    /// The site's line among those of all the functions, from 1.
    fn line(&self, site: Option<&Site>) -> usize {
        let Some(site) = site else { return 0 };
        let earlier = self.functions.iter().take_while(|&&function| function != site.function);
        earlier.map(|function| function.source.split('\n').count()).sum::<usize>() + site.line + 1
    }

    /// The fields of a JSON object, to go with the timeline's.
    pub fn json(&self) -> String {
        let events =
            self.run.0.events.iter().map(|(name, _)| json(&text::one_line(name, 24))).join(",");
        let sources = self.functions.iter().map(|function| json(function.source)).join(",");
        let levels = self.nodes.iter().map(|node| node.level).collect_vec();
        let room = |node: &Node| ((node.label_width + node.answer_width) * 8 + 20) as f64;
        let (centres, _) =
            layout::centres(&layout::parents(&levels), &self.nodes.iter().map(room).collect_vec());
        let boxes = self.nodes.iter().zip(centres).map(|(node, centre)| {
            format!("{},{},{}", centre.round(), node.label_width, node.answer_width)
        });
        format!(
            "\"events\":[{events}],\"sources\":[{sources}],\"boxes\":[{}],\
             \"linesEnd\":{},\"stoppedAt\":{},\"opensAt\":{}",
            boxes.format(","),
            self.lines_end.unwrap_or(self.timeline.len()),
            self.line(self.run.0.stopped_at),
            self.opens_at,
        )
    }

    /// What the player has to own up to.
    pub fn notice(&self) -> String {
        let (run, steps) = (self.run, commas(self.timeline.len()));
        let fallback = self.lines_end.map(|end| {
            format!(
                "There is room for lines only in the first {} steps. \
                     After that the player shows only calls.",
                commas(end)
            )
        });
        let ends_in_lines = run.0.lines_end == Some(run.0.steps.len()) && fallback.is_none();
        let cut = (!run.0.has_every_step || !self.is_whole || ends_in_lines).then(|| {
            format!(
                "The player holds only the first {steps} steps of a run of {}.",
                text::counted(run.0.totals.calls, "call")
            )
        });
        [fallback, cut, run.0.stop.as_ref().map(ToString::to_string)]
            .into_iter()
            .flatten()
            .join(" ")
    }
}

/// The functions that these sites lie in, each once.
pub fn functions_of(sites: impl Iterator<Item = &'static Site>) -> Vec<&'static Function> {
    sites.map(|site| site.function).unique_by(|&of| std::ptr::from_ref(of)).collect()
}

/// A letter for how it was read, the name, a space and the value.
fn variable((name, reading, value): (&str, &Reading, Option<&str>)) -> String {
    let how = match reading {
        Reading::Unread => 'u',
        Reading::NoDebug => 'n',
        Reading::Value { is_steady: true, .. } => 's',
        Reading::Value { is_steady: false, .. } => 'v',
    };
    format!("{how}{name} {}", text::one_line(value.unwrap_or_default(), MAX_VALUE))
}
