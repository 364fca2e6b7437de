//! An exercise as data: its inputs, its rules and its table of mistakes.

use std::fmt::Debug;

use fastrand::Rng;
use itertools::Itertools;

use super::domain::{self, Any};
use super::failure::{Fault, MAX_SENTENCES, Outcome};
use super::investigation::Inputs;
use super::judge::{self, Comparison, Judge, Key, Program};
use super::lists::{each_once, each_once_as, same_items};
use super::method::Method;
use super::stored::Stored;
use super::trial;
use super::verdict::Verdict;
use crate::solvers::{MODULES, Rules};
use crate::{Draw, Figure, mode, text};

/// How many inputs `further` generates.
const GENERATED: usize = 100;

pub(super) struct Mistake<I, O> {
    pub program: Program<I, O>,
    pub advice: String,
    /// The advice says that a choice isn't taken back, which a run can disprove.
    pub lacks_undo: bool,
}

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
    pub(super) names: String,
    /// The ordinary inputs, then the edge cases, and at last those of the domain.
    pub(super) inputs: Vec<I>,
    pub(super) ordinary: usize,
    /// How many come before those of the domain, once they are in order.
    pub(super) studied: usize,
    /// The random inputs from `further`.
    pub(super) generated: Vec<I>,
    pub(super) of_domain: Vec<I>,
    /// Only marking tries these.
    pub(super) harder: Vec<I>,
    pub(super) judge: Judge<I, O>,
    method: Method,
    max_calls: Option<Program<I, u64>>,
    pub(super) alike: fn(&O, &O) -> bool,
    pub(super) mistakes: Vec<Mistake<I, O>>,
    pub(super) picture: Option<Program<I, Figure>>,
    pub(in crate::check) solvers: Rules,
}

impl<I: Debug + Send + 'static, T: Ord + Debug + 'static> Exercise<I, Vec<T>> {
    /// An exercise whose answer has each of these items once, in any order.
    ///
    /// ```
    /// use boardwork::check::Exercise;
    ///
    /// let divisors = |n: u32, most| (1..=most).filter(|d| n % d == 0).rev().collect();
    /// let exercise = || Exercise::listing("n", 2..=30, move |&n| divisors(n, n));
    /// let verdict = exercise().check(move |&n| divisors(n, n - 1)).to_string();
    /// assert!(verdict.starts_with("Not yet. It fails for n = 2. 2 is missing."));
    /// ```
    pub fn listing(
        names: &str,
        inputs: impl IntoIterator<Item = I>,
        answer: impl Fn(&I) -> Vec<T> + Send + 'static,
    ) -> Self {
        let key = Key {
            answer: Box::new(answer),
            compare: |_, given, wanted| each_once(given, wanted),
            text: |answer| judge::text(answer),
            is_unordered: true,
        };
        Self::judged(names, inputs.into_iter().collect(), Judge::Key(key))
            .alike(|a, b| same_items(a, b))
    }
}

impl<I: Debug + Send + 'static> Exercise<I, Vec<Vec<usize>>> {
    /// Lets each item of a listing be in any order too.
    pub(in crate::check) fn of_sets(mut self) -> Self {
        fn tidy(sets: &[Vec<usize>]) -> Vec<Vec<usize>> {
            sets.iter().map(|set| set.iter().copied().sorted().collect()).collect()
        }
        if let Judge::Key(key) = &mut self.judge {
            key.text = |sets| judge::text(sets).filter(|_| sets.iter().all(|set| set.is_sorted()));
        }
        self.alike(|a, b| same_items(&tidy(a), &tidy(b)))
            .compared(|_, given, wanted| each_once_as(given, &tidy(given), wanted))
    }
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
        let key = Key {
            answer: Box::new(answer),
            compare: |_, given, wanted| judge::equal(given, wanted),
            text: |answer| judge::text(answer),
            is_unordered: false,
        };
        Self::judged(names, inputs.into_iter().collect(), Judge::Key(key))
    }

    /// An exercise whose judge accepts any answer that keeps the rules.
    pub fn with_rules(
        names: &str,
        inputs: impl IntoIterator<Item = I>,
        judge: impl Fn(&I, &O) -> Result<(), Fault> + Send + 'static,
    ) -> Self {
        Self::judged(names, inputs.into_iter().collect(), Judge::Rules(Box::new(judge)))
    }

    /// An exercise whose right answers are those of the teacher's solution.
    ///
    /// `boardwork run --starter` runs the solution, and adds its [`answers`](Self::answers) to the
    /// check. So students get no code that computes them.
    pub fn from_solution(names: &str, inputs: impl IntoIterator<Item = I>) -> Self
    where
        O: Debug,
    {
        let judge = Judge::Stored(Stored::default(), |input| input, |answer| answer);
        Self::judged(names, inputs.into_iter().collect(), judge)
    }

    /// Gives an exercise [`from_solution`](Self::from_solution) its stored answers.
    /// `boardwork run --starter` writes this call.
    pub fn answers(mut self, text: &str) -> Self {
        if let Judge::Stored(stored, ..) = &mut self.judge {
            *stored = Stored::read(text);
        }
        self
    }

    fn judged(names: &str, inputs: Vec<I>, judge: Judge<I, O>) -> Self {
        Self {
            names: names.into(),
            ordinary: inputs.len(),
            inputs,
            studied: 0,
            generated: Vec::new(),
            of_domain: Vec::new(),
            harder: Vec::new(),
            judge,
            method: Method::default(),
            max_calls: None,
            alike: O::eq,
            mistakes: Vec::new(),
            picture: None,
            solvers: Rules::default(),
        }
    }

    /// Gives a wrong answer other words, or a picture.
    pub(in crate::check) fn compared(mut self, compare: Comparison<I, O>) -> Self {
        if let Judge::Key(key) = &mut self.judge {
            key.compare = compare;
        }
        self
    }

    /// Adds inputs with little to see, such as an empty list. They are tried last, and a mistake on
    /// them doesn't keep another one from being named.
    pub fn edge_cases(mut self, inputs: impl IntoIterator<Item = I>) -> Self {
        self.inputs.extend(inputs);
        self
    }

    /// Says how to generate a random input. A check generates a hundred, the same each time, and
    /// tries each before the first listed input that is larger. Marking generates a hundred more,
    /// which no student knows.
    ///
    /// Generate only what the task allows, and nothing that takes longer than the largest input.
    ///
    /// ```
    /// # use boardwork::check::Exercise;
    /// let squares = || Exercise::new("n", 0..=9, |&n: &u64| n * n);
    /// assert!(squares().check(|n| n * n % 256).passed());
    /// assert!(!squares().further(|rng| rng.u64(10..1000)).check(|n| n * n % 256).passed());
    /// ```
    pub fn further(mut self, generate: impl Fn(&mut Rng) -> I) -> Self {
        let mut rng = Rng::with_seed(mode::seed().unwrap_or(0));
        self.generated.extend((0..GENERATED).map(|_| generate(&mut rng)));
        self
    }

    /// Describes all the inputs that the task allows, by how to pick one.
    ///
    /// After its other inputs, a check tries each argument at its boundaries, in every combination.
    /// Those are the ends of its range, 0, 1, an earlier argument, and round powers. If that would
    /// make more than `count` inputs, fewer values count as boundaries. The check then tries `count`
    /// random inputs of all sizes, and marking tries as many hidden ones.
    ///
    /// ```
    /// # use boardwork::check::Exercise;
    /// let larger = || Exercise::new("(a, b)", [(1, 2), (4, 3)], |&(a, b): &(u64, u64)| a.max(b));
    /// let by_halves = |&(a, b): &(u64, u64)| (a + b + a.abs_diff(b)) / 2;
    /// assert!(larger().check(by_halves).passed());
    ///
    /// let all = larger().domain(500, |any| (any.number(0..=u64::MAX), any.number(0..=u64::MAX)));
    /// assert!(!all.check(by_halves).passed());
    /// ```
    pub fn domain(mut self, count: usize, pick: impl Fn(&mut Any) -> I) -> Self {
        let (seed, mut picked) = (mode::seed().unwrap_or(0), Vec::new());
        let discarded = domain::explore(count, seed, &mut |any| picked.push(pick(any)));
        self.of_domain.extend(picked.drain(discarded..));
        self
    }

    /// Requires the answer, or a helper of it, to recurse, and to need its recursive calls.
    ///
    /// The check cuts the recursion short, at a function's third nested call. Some answer must then
    /// go wrong. So one of the inputs must need at least three levels of calls.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn by_recursion(n: u64) -> u64 {
    ///     if n == 0 { 0 } else { n + by_recursion(n - 1) }
    /// }
    ///
    /// #[watch]
    /// fn by_token_call(n: u64) -> u64 {
    ///     if n > 0 {
    ///         by_token_call(n - 1);
    ///     }
    ///     (1..=n).sum()
    /// }
    ///
    /// let sums = || check::Exercise::new("n", 0..=9, |n| n * (n + 1) / 2).recursive();
    /// assert!(sums().check(|&n| by_recursion(n)).passed());
    /// assert!(!sums().check(|&n| by_token_call(n)).passed());
    /// ```
    pub fn recursive(mut self) -> Self {
        self.method.is_recursive = true;
        self
    }

    /// Limits the calls for each input. Only the calls of functions that recurse are counted, so
    /// add [`recursive`](Self::recursive) to rule out a loop.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn two_to_the(n: u64) -> u64 {
    ///     if n == 0 { 1 } else { two_to_the(n - 1) + two_to_the(n - 1) }
    /// }
    ///
    /// let powers = check::Exercise::new("n", 0..=9, |n| 1 << n).at_most_calls(|&n| n + 2);
    /// let verdict = powers.check(|&n| two_to_the(n)).to_string();
    /// assert!(verdict.contains("n = 2. The answer is right, but it takes 7 calls"), "{verdict}");
    /// ```
    pub fn at_most_calls(self, limit: impl Fn(&I) -> u64 + Send + 'static) -> Self {
        Self { max_calls: Some(Box::new(limit)), ..self }
    }

    /// Limits how many `for`, `while` and `loop` expressions the answer and its helpers have.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn square(n: u64) -> u64 {
    ///     let mut total = 0;
    ///     for odd in (1..2 * n).step_by(2) {
    ///         total += odd;
    ///     }
    ///     total
    /// }
    ///
    /// let squares = || check::Exercise::new("n", 0..=9, |n| n * n);
    /// assert!(squares().at_most_loops(1).check(|&n| square(n)).passed());
    /// assert!(!squares().at_most_loops(0).check(|&n| square(n)).passed());
    /// ```
    pub fn at_most_loops(mut self, limit: usize) -> Self {
        self.method.loops = Some(limit);
        self
    }

    /// Adds inputs that would keep a student waiting, so that only marking tries them.
    pub(in crate::check) fn harder(mut self, inputs: impl IntoIterator<Item = I>) -> Self {
        self.harder.extend(inputs);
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
        let (program, advice) = (Box::new(program), text::one_line(advice, MAX_SENTENCES));
        self.mistakes.push(Mistake { program, advice, lacks_undo: false });
        self
    }

    /// Adds a mistake that isn't named if the learner's run takes its choices back.
    pub(in crate::check) fn without_undo(
        mut self,
        program: impl Fn(&I) -> O + Send + 'static,
        advice: &str,
    ) -> Self {
        self.mistakes.push(Mistake {
            program: Box::new(program),
            advice: advice.into(),
            lacks_undo: true,
        });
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
        if mode::seed().is_some() {
            self.go_further();
        }
        let offers = self.solvers.offers().collect();
        if !self.inputs.iter().all(|input| self.judge.covers(input)) {
            return Verdict::shown(Outcome::StaleAnswers, offers);
        }
        let (texts, mut method) = (self.put_in_order(), std::mem::take(&mut self.method));
        if let Some(limit) = &self.max_calls {
            method.calls = self.inputs.iter().map(limit).collect();
        }
        let (names, ordinary, studied) = (self.names.clone(), self.ordinary, self.studied);
        let inputs = Inputs { names, texts, ordinary, studied, method };
        let submission = Box::new((self, Box::new(learner) as Program<I, O>));
        Verdict::shown(trial::run(inputs, submission), offers)
    }
}
