//! An exercise as data: its inputs, its rules and its table of mistakes.

use std::fmt::Debug;

use fastrand::Rng;
use itertools::Itertools;

use super::failure::{Failure, Fault, MAX_SENTENCES};
use super::trial::{self, Submission};
use super::{Verdict, shown};
use crate::solvers::{MODULES, Rules};
use crate::{Draw, Figure, mode, sandbox, text};

/// How often a further input is drawn.
const DRAWS: usize = 30;

pub type Program<I, O> = Box<dyn Fn(&I) -> O + Send>;
type Judge<I, O> = Box<dyn Fn(&I, &O) -> Result<(), Fault> + Send>;

/// Builds a checker for a function from inputs `I` to answers `O`.
///
/// ```
/// use boardwork::check::Exercise;
///
/// fn factorial(n: u64) -> u64 {
///     (1..n).product()
/// }
///
/// let verdict = Exercise::new("n", 3..=12, |&n| (1..=n).product())
///     .edge_cases([2, 1, 0])
///     .mistake(|&n| (1..n).product(), "the last factor, `n`, is missing.")
///     .mistake(|&n| (1..=n).sum(), "the numbers are added.")
///     .check(|&n| factorial(n));
/// assert_eq!(
///     verdict.to_string(),
///     "Not yet. It fails for n = 3. You gave 2, but the answer is 6. \
///      Likely mistake: the last factor, n, is missing."
/// );
/// ```
#[must_use = "an exercise does nothing until its check is called"]
pub struct Exercise<I, O> {
    names: String,
    /// The ordinary inputs, and then the edge cases.
    pub(super) inputs: Vec<I>,
    pub(super) ordinary: usize,
    pub(super) judge: Judge<I, O>,
    pub(super) alike: fn(&O, &O) -> bool,
    pub(super) mistakes: Vec<(Program<I, O>, String)>,
    picture: Option<Program<I, Figure>>,
    further: Vec<I>,
    pub(super) solvers: Rules,
}

impl<I: Debug + Send + 'static, O: PartialEq + 'static> Exercise<I, O> {
    /// An exercise with one right answer for each input. `names` is what to call an input.
    ///
    /// A verdict shows the first input that fails, so start with the smallest that has something
    /// to see.
    pub fn new(
        names: &str,
        inputs: impl IntoIterator<Item = I>,
        answer: impl Fn(&I) -> O + Send + 'static,
    ) -> Self
    where
        O: Debug,
    {
        Self::with_rules(names, inputs, move |input, given| match answer(input) {
            wanted if wanted == *given => Ok(()),
            wanted => Err(unequal(given, &wanted)),
        })
    }

    /// An exercise whose judge accepts any answer that keeps the rules.
    pub fn with_rules(
        names: &str,
        inputs: impl IntoIterator<Item = I>,
        judge: impl Fn(&I, &O) -> Result<(), Fault> + Send + 'static,
    ) -> Self {
        let inputs = inputs.into_iter().collect_vec();
        Self {
            names: names.into(),
            ordinary: inputs.len(),
            inputs,
            judge: Box::new(judge),
            alike: O::eq,
            mistakes: Vec::new(),
            picture: None,
            further: Vec::new(),
            solvers: Rules::default(),
        }
    }

    /// Adds inputs with little to see, such as an empty list. They are tried last, and a mistake on
    /// them doesn't keep another one from being named.
    pub fn edge_cases(mut self, inputs: impl IntoIterator<Item = I>) -> Self {
        self.inputs.extend(inputs);
        self
    }

    /// Says how to draw an input that only marking tries, so that a table of the others earns nothing.
    ///
    /// Draw only what the task allows, and little that is harder than the largest input.
    ///
    /// ```
    /// # use boardwork::check::Exercise;
    /// let squares = Exercise::new("n", 0..=9, |&n: &u64| n * n).further(|rng| rng.u64(10..1000));
    /// assert_eq!(squares.check(|n| n.pow(2)).to_string(), "Passed. Right on 10 inputs.");
    /// ```
    pub fn further(mut self, draw: impl Fn(&mut Rng) -> I) -> Self {
        if let Some(seed) = mode::seed().or(cfg!(test).then_some(1)) {
            let mut rng = Rng::with_seed(seed);
            self.further.extend((0..DRAWS).map(|_| draw(&mut rng)));
        }
        self
    }

    /// Lets an answer call the solvers of one module of this crate, which it otherwise may not.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// let halves = || check::Exercise::new("n", 0..8, |n| n / 2);
    /// let answer = |&n: &usize| radix::digits(n, &[4, 2]).unwrap()[0];
    /// assert!(halves().check(answer).to_string().contains("calls `radix::digits`"));
    /// assert!(halves().offers("radix").check(answer).passed());
    /// ```
    ///
    /// # Panics
    ///
    /// If no such module has solvers.
    pub fn offers(mut self, module: &str) -> Self {
        match MODULES.iter().position(|&name| name == module) {
            Some(position) => self.solvers.offered[position] = true,
            None => panic!("the module is {module:?}, but must be one of {MODULES:?}"),
        }
        self
    }

    /// Adds a program that has just one mistake, and what to tell a learner who made it.
    ///
    /// The advice is given only if the learner's answers equal this program's on every input, and
    /// no program with other advice fits too. Panics of one kind count as equal. Many programs
    /// give the same answers, so describe what this one does, and not how it is written.
    pub fn mistake(mut self, program: impl Fn(&I) -> O + Send + 'static, advice: &str) -> Self {
        self.mistakes.push((Box::new(program), text::one_line(advice, MAX_SENTENCES)));
        self
    }

    /// Says when a learner's answer counts as equal to a mistake's, if `==` is too strict.
    pub fn alike(self, alike: fn(&O, &O) -> bool) -> Self {
        Self { alike, ..self }
    }

    /// Draws the input beside a wrong answer, unless the fault has a picture of its own.
    pub fn picture<D: Draw>(self, picture: impl Fn(&I) -> D + Send + 'static) -> Self {
        Self { picture: Some(Box::new(move |input| picture(input).figure())), ..self }
    }

    /// Judges the learner's function.
    pub fn check(mut self, learner: impl Fn(&I) -> O + Send + 'static) -> Verdict {
        #[cfg(test)]
        self.assert_each_mistake_is_named();
        #[cfg(test)]
        self.assert_a_table_would_fail();
        if mode::seed().is_some() {
            self.go_further();
        }
        let offers = self.solvers.offers().collect();
        let described = |input: &I| format!("{} = {}", self.names, shown(input));
        let inputs = self.inputs.iter().map(described).collect_vec();
        let outcome = trial::run(&inputs, Box::new((self, Box::new(learner) as Program<I, O>)));
        Verdict { outcome, offers }
    }

    /// The generals' 81 pairs are all that there are.
    #[cfg(test)]
    fn assert_a_table_would_fail(&self) {
        let usual = self.inputs.iter().map(|input| format!("{input:?}")).collect_vec();
        let is_new = |input| !usual.contains(&format!("{input:?}"));
        assert!(self.further.iter().any(is_new) || self.names == "(black, red)", "{}", self.names);
    }

    /// The usual inputs have passed by now, so none of the known mistakes has been made.
    fn go_further(&mut self) {
        self.mistakes.clear();
        if !self.further.is_empty() {
            self.inputs = self.further.drain(..).unique_by(|input| format!("{input:?}")).collect();
        }
    }
}

fn unequal(given: &dyn Debug, wanted: &dyn Debug) -> Fault {
    Fault::new(format!("You gave {}, but the answer is {}.", shown(given), shown(wanted)))
}

impl<I: Send, O> Submission for (Exercise<I, O>, Program<I, O>) {
    fn run(&self, index: usize) {
        let (exercise, learner) = self;
        learner(&exercise.inputs[index]);
    }

    fn judge(&self, index: usize) -> Result<(), Failure> {
        let (exercise, learner) = self;
        let input = &exercise.inputs[index];
        let given = exercise.solvers.applied_to(|| trial::answer(|| learner(input)));
        let given = given.map_err(Failure::Borrowed)?.map_err(Failure::Stopped)?;
        let illustrated = |fault: Fault| match &exercise.picture {
            Some(picture) if fault.figure.is_none() => fault.drawn(&picture(input)),
            _ => fault,
        };
        let judged = sandbox::caught(|| (exercise.judge)(input, &given).map_err(illustrated));
        judged.map_err(Failure::Unjudged)?.map_err(Failure::Wrong)
    }

    fn diagnose(&self, failed: usize, compared: &dyn Fn()) -> Option<String> {
        let (exercise, learner) = self;
        exercise.diagnose(learner, failed, compared).map(String::from)
    }
}
