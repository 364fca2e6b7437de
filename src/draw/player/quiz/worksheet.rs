//! A quiz's questions on paper, where words have to say what the player would show.

use itertools::Itertools;

use super::question::{CODE, Question, code};
use super::round::{all_questions, round};
use super::story::Story;
use crate::draw::player::playback::functions_of;
use crate::figure::displayed_as_figure;
use crate::figure::style::{BLUE, Font, LINE, MONO, Paint, WHITE};
use crate::trace::data::{Event, Reading};
use crate::{Draw, Figure, Run, text};

/// Of a deeper stack, only this many calls are listed.
const MAX_CALLERS: usize = 5;
const MAX_VALUE: usize = 120;

/// The questions of a quiz, to print. [`Run::worksheet`] makes one.
#[derive(Clone)]
pub struct Worksheet {
    run: Run,
    seed: u64,
}

impl Run {
    /// The code and the first questions of [`quiz`](Self::quiz), for paper. The answers are only in
    /// its [`key`](Worksheet::key).
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn fib(n: u64) -> u64 {
    ///     if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
    /// }
    /// let sheet = record(|| fib(6)).worksheet().seed(7);
    /// assert!(sheet.figure().text().starts_with("Be the computer: fib, sheet 7"));
    /// assert!(sheet.key().text().starts_with("Key: fib, sheet 7"));
    /// ```
    pub fn worksheet(&self) -> Worksheet {
        Worksheet { run: self.clone(), seed: 1 }
    }
}

impl Worksheet {
    /// Another variant, which has this number in its heading. The first is 1.
    #[must_use]
    pub fn seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The right answers to this variant.
    pub fn key(&self) -> Figure {
        self.page("Key", |_, questions| {
            let right = |(number, question): (usize, &Question)| {
                let mut answers = ('A'..).zip(&question.answers);
                let (letter, right) = answers.find(|(_, answer)| answer.why.is_none())?;
                Some(paragraph("", &format!("{number}. {letter}: {}", right.text)))
            };
            (1..).zip(questions).filter_map(right).collect()
        })
    }

    fn page(&self, title: &str, parts: fn(&Story<'_>, &[Question]) -> Vec<Figure>) -> Figure {
        let story = Story::of(&self.run);
        let questions = match all_questions(&story) {
            Ok(all) => round(&all, self.seed),
            Err(error) => return Figure::drawn(Err(error)),
        };
        let first = story.calls.first().map_or("", |call| story.function(0).unwrap_or(&call.label));
        let heading = format!("{title}: {first}, sheet {}", self.seed);
        let heading = paragraph("font-size:18px;font-weight:bold", &heading);
        let style = "max-width:860px;font-size:14px;line-height:1.4;overflow-wrap:anywhere";
        block(style, &[vec![heading], parts(&story, &questions)].concat())
    }
}

impl Draw for Worksheet {
    fn figure(&self) -> Figure {
        self.page("Be the computer", |story, questions| {
            let task = "Name: ____________________  Circle one answer to each question.";
            let sites = (0..story.steps.len()).filter_map(|at| story.site(at));
            let code = functions_of(sites).into_iter().map(|function| listing(function.source));
            let asked = (1..).zip(questions).map(|(number, one)| written(story, number, one));
            [paragraph("", task)].into_iter().chain(code).chain(asked).collect()
        })
    }
}

displayed_as_figure!(Worksheet);

fn listing(source: &str) -> Figure {
    let lines =
        (1..).zip(source.lines()).map(|(number, line)| format!("{number:>2}  {line}")).join("\n");
    let style = format!("margin:8px 0;font-family:{MONO};font-size:12px;white-space:pre-wrap");
    Figure::markup(format!("<pre style=\"{style}\">{}</pre>", text::html(&lines)), lines)
}

fn written(story: &Story<'_>, number: usize, question: &Question) -> Figure {
    let mut parts = Vec::from_iter(
        picture(story, question).map(|it| block("float:right;max-width:30%", &[it])),
    );
    parts.extend(situation(story, question).iter().map(|line| paragraph("font-size:13px", line)));
    parts.push(paragraph("font-weight:bold", &format!("{number}. {}", question.prompt)));
    parts.extend(('A'..).zip(&question.answers).map(|(letter, answer)| {
        paragraph("display:inline-block;margin-right:24px", &format!("{letter}. {}", answer.text))
    }));
    block(
        &format!("display:flow-root;break-inside:avoid;border-top:1px solid {LINE};padding:6px 0"),
        &parts,
    )
}

/// The call stack at the question's step, from the first call down.
fn situation(story: &Story<'_>, question: &Question) -> Vec<String> {
    let Some(running) = story.owners[question.at] else { return vec![] };
    let state = match (&story.steps[question.at].event, story.site(question.at)) {
        (Event::Call { .. }, _) => "has just started".into(),
        (Event::Return { answer: Some(answer), .. }, _) => format!("returns {}", shown(answer)),
        (Event::Return { .. }, _) => "returns".into(),
        (Event::Line, Some(site)) => format!("is about to run line {}", site.line + 1),
        _ => "is running".into(),
    };
    let mut lines =
        vec![format!("{} {state}{}.", story.name(running), values(story, question.at, false))];
    for (callee, caller) in story.stack(running).tuple_windows().take(MAX_CALLERS) {
        let (name, call) = (story.name(caller), &story.calls[callee]);
        let number = story.calls[caller].children.iter().filter(|&&other| other <= callee).count();
        let line = call.from.map(|site| format!(" at line {}", site.line + 1)).unwrap_or_default();
        let latest = story.steps_before(caller, call.start).next();
        let known = latest
            .filter(|&at| !question.hides_callers && matches!(story.steps[at].event, Event::Line));
        let values = known.map(|at| values(story, at, true)).unwrap_or_default();
        lines.push(format!("{name} waits{line}, in its call {number}{values}."));
    }
    if let earlier @ 1.. = story.stack(running).count().saturating_sub(MAX_CALLERS + 1) {
        lines.push(format!("Not listed: {}.", text::counted(earlier, "earlier call")));
    }
    lines.reverse();
    lines
}

/// A call that waits shows only the variables that its callee can't change.
fn values(story: &Story<'_>, at: usize, is_waiting: bool) -> String {
    let known =
        story.readings.of(&story.steps[at].snapshot).filter_map(|(name, reading, value)| {
            let is_sure = !is_waiting || matches!(reading, Reading::Value { is_steady: true, .. });
            value
                .filter(|_| is_sure && name != "return")
                .map(|value| shown(&format!("{name} = {value}")))
        });
    let list = known.collect_vec().join(", ");
    if list.is_empty() { list } else { format!(" ({list})") }
}

fn shown(value: &str) -> String {
    code(&text::one_line(value, MAX_VALUE))
}

/// The state, with a letter on each place that is an answer.
fn picture(story: &Story<'_>, question: &Question) -> Option<Figure> {
    let figure = story.steps[question.at].snapshot.picture.as_ref()?.figure();
    let mut picture = figure.picture().ok()?.clone();
    for (letter, answer) in ('A'..).zip(&question.answers) {
        if let Some([left, top, width, height]) = answer.area {
            let middle = (left + width / 2.0, top + (height / 2.0).min(24.0));
            picture.circle(middle, 12.0, &Paint::fill(WHITE).outlined(BLUE, 2.0));
            picture.text(middle, &letter.to_string(), Font::new(16.0).bold());
        }
    }
    Some(Figure::drawn(Ok(picture)))
}

fn paragraph(style: &str, words: &str) -> Figure {
    // A line breaks between two values, if it can, and not inside one.
    let whole =
        |code: &str| format!("<span style=\"display:inline-block\">{}</span>", text::code(code));
    let set = [text::html, whole].into_iter().cycle();
    let html = words.split(CODE).zip(set).map(|(piece, set)| set(piece)).join("");
    Figure::markup(
        format!("<div style=\"margin:3px 0;{style}\">{html}</div>"),
        words.replace(CODE, ""),
    )
}

fn block(style: &str, parts: &[Figure]) -> Figure {
    let html = format!("<div style=\"{style}\">{}</div>", parts.iter().map(Figure::html).join(""));
    Figure::markup(html, parts.iter().map(Figure::text).join("\n"))
}
