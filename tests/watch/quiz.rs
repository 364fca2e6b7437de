//! Every question has exactly one right answer. The judge here knows nothing of how questions are
//! made: it reads their words, and holds each option against the player's steps.

use std::collections::{BTreeMap, HashMap, HashSet};

use boardwork::prelude::*;
use serde_json::Value;

use super::timeline::{Step, Timeline, data_of};
use super::{borrows, classics, syntax};

const CODE: char = '\u{1}';

struct Judge {
    steps: Vec<Step>,
    /// At each step, the steps at which the calls on the stack started.
    stacks: Vec<Vec<usize>>,
}

impl Judge {
    fn of(run: &Run) -> Self {
        let (steps, mut stack) = (Timeline::of(run).steps, vec![]);
        let stacks = steps.iter().enumerate().map(|(at, step)| {
            stack.extend((step.kind == 'c').then_some(at));
            let now = stack.clone();
            stack.truncate(now.len() - usize::from("rb".contains(step.kind)));
            now
        });
        Self { stacks: stacks.collect(), steps }
    }

    fn names(&self, name: &str, call: usize) -> bool {
        let number = self.steps[..=call].iter().filter(|step| step.kind == 'c').count();
        let label = &self.steps[call].words[0];
        name == label || name == format!("#{number} {label}")
    }

    /// The one call of that name on the stack.
    fn named(&self, name: &str, at: usize) -> usize {
        self.stacks[at]
            .iter()
            .copied()
            .filter(|&call| self.names(name, call))
            .exactly_one()
            .unwrap()
    }

    fn own_steps(&self, call: usize, after: usize) -> impl Iterator<Item = usize> {
        (after + 1..self.steps.len()).filter(move |&at| self.stacks[at].last() == Some(&call))
    }

    fn end(&self, call: usize) -> usize {
        self.own_steps(call, call).last().unwrap()
    }

    /// Where this call calls its own function.
    fn recursions(&self, call: usize) -> Vec<usize> {
        let is_one = |at: &usize| {
            self.stacks[*at].ends_with(&[call, *at])
                && self.steps[*at].code[0] == self.steps[call].code[0]
        };
        (call..self.steps.len()).filter(is_one).collect()
    }

    fn value(&self, at: usize, variable: &str) -> &str {
        &self.steps[at].variables.iter().find(|(_, name, _)| name == variable).unwrap().2
    }

    /// The kind of the question, and whether this option is true.
    fn weigh(&self, at: usize, prompt: &str, option: &str) -> (&'static str, bool) {
        let [asked, said] = [prompt, option].map(|text| text.split(CODE).collect_vec());
        let stack = &self.stacks[at];
        match asked[..] {
            ["Which call starts next?"] => {
                let next = (at + 1..self.steps.len()).find(|&at| self.steps[at].kind == 'c');
                let is_true = match (&said[..], next.map(|next| &self.stacks[next][..])) {
                    (["", caller, " calls ", label, ""], Some([.., from, to])) => {
                        self.names(caller, *from) && self.steps[*to].words[0] == *label
                    }
                    (_, next) => next.is_none() && option.starts_with("None"),
                };
                ("next", is_true)
            }
            ["When ", name, " returns, where does the run go on?"] => {
                let [.., caller, call] = stack[..] else { panic!("{name} has no caller") };
                assert_eq!(self.named(name, at), call);
                let line = self.steps[call].lines.get(1).map(|line| format!(", at line {line}"));
                let is_there = said.len() == 3 && said[2] == line.unwrap_or_default();
                ("resume", is_there && self.names(said[1], caller))
            }
            [words] if words.starts_with("In which order") => {
                let ends =
                    said.iter().skip(1).step_by(2).map(|name| self.end(self.named(name, at)));
                ("order", said[0].is_empty() && ends.is_sorted())
            }
            ["What does ", name, " return?"] => {
                let end = &self.steps[self.end(self.named(name, at))];
                // The caption's copy of the result may be cut short.
                let read = end.variables.iter().find(|(_, name, _)| name == "return");
                ("result", read.map_or(&end.words[0], |(.., value)| value) == said[1])
            }
            ["How many times does ", name, ..] => {
                ("count", self.recursions(self.named(name, at)).len().to_string() == option)
            }
            ["What will ", variable, " hold when ", name, place] => {
                let is_there = |&to: &usize| {
                    self.steps[to]
                        .lines
                        .first()
                        .is_some_and(|n| place == format!(" gets to line {n}?"))
                };
                let to = self.own_steps(self.named(name, at), at).find(is_there).unwrap();
                ("variable", self.value(to, variable) == said[1])
            }
            ["What will the argument ", variable, " of ", name, _] => {
                ("argument", self.value(self.end(self.named(name, at)), variable) == said[1])
            }
            ["The next turn in ", name, ..] => {
                // The turn lasts while the lines are indented further than the loop's own.
                let (call, indent) = (self.named(name, at), self.steps[at].indent);
                let is_out = |&to: &usize| {
                    self.steps[to].indent <= indent && !self.steps[to].code.is_empty()
                };
                let over = self.own_steps(call, at + 1).find(is_out).unwrap_or(usize::MAX);
                let is_taken = self.recursions(call).iter().any(|start| (at..over).contains(start));
                ("turn", option.starts_with("Taken") == is_taken)
            }
            ["From here on, which of these squares gets a queen first?"] => {
                let boards = (at..self.steps.len()).map(|at| self.value(at, "queens"));
                let lists = boards.map(|list| serde_json::from_str::<Vec<usize>>(list).unwrap());
                let (_, new) =
                    lists.tuple_windows().find(|(old, new)| new.len() > old.len()).unwrap();
                ("board", option == format!("({}, {})", new.len() - 1, new[new.len() - 1]))
            }
            _ => panic!("no rule for {prompt}"),
        }
    }
}

fn rounds(run: &Run) -> Vec<Vec<Value>> {
    let quiz = run.quiz();
    if quiz.text().starts_with("Can't draw") {
        return vec![];
    }
    serde_json::from_value(data_of(&quiz)["rounds"].take()).unwrap()
}

/// Returns an option's words and numbers, with those of a set or a map in order and `1.0` as `1`.
fn as_a_value(option: &str) -> Vec<String> {
    let words = option.split(|c: char| "{}, \u{1}".contains(c)).filter(|word| !word.is_empty());
    let words = words.map(|word| word.parse::<f64>().map_or(word.into(), |it| it.to_string()));
    let is_a_set =
        option.starts_with("\u{1}{") && option.ends_with("}\u{1}") && !option.contains(':');
    if is_a_set { words.sorted().collect() } else { words.collect() }
}

/// Gives the kind of each question.
fn assert_one_right_answer_each(run: &Run) -> Vec<&'static str> {
    let (judge, mut kinds) = (Judge::of(run), vec![]);
    for round in rounds(run) {
        let spans =
            round.iter().flat_map(|question| ["at", "to"].map(|end| question[end].as_u64()));
        assert!(spans.is_sorted() && (1..=8).contains(&round.len()), "{round:?}");
        for question in round {
            let (at, options) =
                (question["at"].as_u64().unwrap(), question["options"].as_array().unwrap());
            let text = |value: &Value| value.as_str().unwrap().to_string();
            let weighed = options.iter().map(|option| {
                judge.weigh(at as usize, &text(&question["prompt"]), &text(&option["text"]))
            });
            let (kind, truths): (Vec<_>, Vec<_>) = weighed.unzip();
            let marked = options.iter().map(|option| option["why"].is_null()).collect_vec();
            assert_eq!(truths, marked, "{question}");
            assert_eq!(truths.iter().filter(|&&is_true| is_true).count(), 1, "{question}");
            assert!((2..=4).contains(&options.len()), "{question}");
            assert!(
                options.iter().map(|it| as_a_value(&text(&it["text"]))).all_unique(),
                "{question}"
            );
            assert!(question["to"].as_u64().unwrap() - at <= 40, "{question}");
            kinds.push(kind[0]);
        }
    }
    kinds
}

/// A search whose shape, results and undoing all depend on the seed. Its labels often repeat.
#[watch(label = seed % 3)]
pub fn wander(seed: u64, depth: u32, trail: &mut Vec<u64>) -> u64 {
    let mut total = seed % 4;
    if depth == 0 {
        return total;
    }
    for way in 0..1 + seed % 3 {
        let next = Rng::with_seed(seed + way).u64(..1000);
        if next % 4 != 1 {
            trail.push(way);
            total += wander(next, depth - 1, trail);
            if seed % 7 != 1 {
                trail.pop();
            }
        }
    }
    total % 5
}

#[watch(picture = draw::queens(n, queens).trying((queens.len(), col)), picture = draw::queens(n, queens))]
pub fn place(n: usize, queens: &mut Vec<usize>) {
    for col in 0..n {
        if queens.len() < n && queens::is_peaceful(&[&queens[..], &[col]].concat()) {
            queens.push(col);
            place(n, queens);
            queens.pop();
        }
    }
}

#[watch]
pub fn fib(n: u64) -> u64 {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

#[watch]
pub fn halves(x: f64, n: u32) -> f64 {
    if n == 0 { 1.0 } else { x / 2.0 + halves(x, n - 1) }
}

#[watch]
fn digits(n: u32) -> HashSet<u32> {
    let mut set = if n == 0 { HashSet::new() } else { digits(n - 1).into_iter().collect() };
    set.insert(n % 3);
    set
}

#[test]
fn each_question_has_exactly_one_right_answer() {
    let programs = [
        classics::watched::source::PROGRAMS,
        borrows::watched::source::PROGRAMS,
        syntax::watched::source::PROGRAMS,
    ];
    let written = programs.concat().into_iter().map(record);
    let random = (0..120).map(|seed| record(|| wander(seed, 2 + seed as u32 % 4, &mut vec![])));
    let boards = (2..=6).map(|n| record(|| place(n, &mut vec![])));
    let floats = (0..20).map(|n| record(|| halves(f64::from(n % 4), 2 + n / 4)));
    let sets = (2..12).map(|n| record(|| digits(n)));
    let runs = written.chain(random).chain(boards).chain(floats).chain(sets);
    let kinds = runs.flat_map(|run| assert_one_right_answer_each(&run)).counts();
    println!("{kinds:?}");
    assert!(kinds.len() == 9 && kinds.values().all(|&count| count >= 15), "{kinds:?}");
}

#[test]
fn a_run_that_is_cut_short_is_asked_only_what_is_known() {
    #[watch]
    fn down(n: u64) -> u64 {
        1 + down(n - 2)
    }
    for run in [record(|| down(9)), record(|| down(100_001)), record(|| fib(22))] {
        assert!(!assert_one_right_answer_each(&run).is_empty());
        assert_ne!(data_of(&run.quiz())["timeline"]["notice"], "");
    }
    assert!(record(|| 1).quiz().text().contains("nothing to ask about"));
    assert!(record(|| 1).worksheet().key().text().contains("nothing to ask about"));
}

#[test]
fn large_pictures_shorten_a_quiz() {
    #[watch(picture = draw::grid(32, 32).text(|row, col| n + row + col))]
    fn down(n: usize) -> usize {
        if n == 0 { 0 } else { 1 + down(n - 1) }
    }
    let run = record(|| down(50));
    assert!(
        data_of(&run.quiz())["timeline"]["notice"]
            .as_str()
            .unwrap()
            .starts_with("The quiz is on the first")
    );
    assert!(!rounds(&run).is_empty());
}

#[test]
fn equal_maps_are_never_two_options() {
    #[watch]
    fn letters(n: u8) -> HashMap<u8, u8> {
        if n > 0 {
            letters(n - 1);
        }
        (0..5).map(|key| (key, n / 4)).collect()
    }
    let questions = rounds(&record(|| letters(7))).concat();
    let results =
        questions.iter().filter(|one| one["prompt"].as_str().unwrap().ends_with("return?"));
    let options = results.map(|one| one["options"].as_array().unwrap().len()).collect_vec();
    assert!(!options.is_empty() && options.iter().all(|&count| count == 2), "{options:?}");
}

/// Returns every question of every round, as its prompt and its options.
fn questions(run: &Run) -> Vec<(String, Vec<String>)> {
    let plain = |words: &Value| words.as_str().unwrap().replace(CODE, "");
    let options = |it: &Value| it.as_array().unwrap().iter().map(|it| plain(&it["text"])).collect();
    rounds(run).concat().iter().map(|it| (plain(&it["prompt"]), options(&it["options"]))).collect()
}

#[test]
fn two_options_never_name_one_call_in_two_ways() {
    /// A label shows `found` while it is short, and only its name after that.
    #[watch]
    fn heap(row: &mut [u8], k: usize, found: &mut Vec<Vec<u8>>) {
        if k == 1 {
            return found.push(row.to_vec());
        }
        for turn in 0..k {
            row.swap(if k.is_multiple_of(2) { turn } else { 0 }, k - 1);
            heap(row, k - 1, found);
        }
    }
    let runs = (1..=3).permutations(3).map(|mut row| record(|| heap(&mut row, 3, &mut vec![])));
    let asked = runs.flat_map(|run| questions(&run)).filter(|it| it.0 == "Which call starts next?");
    let mut with_a_name = 0;
    for (_, options) in asked {
        let (named, shown): (Vec<_>, Vec<_>) =
            options.iter().partition(|it| it.ends_with("found)"));
        for start in named.iter().map(|it| it.trim_end_matches("found)")) {
            assert!(!shown.iter().any(|other| other.starts_with(start)), "{options:?}");
            with_a_name += 1;
        }
    }
    assert!(with_a_name > 10);
}

#[test]
fn the_opposite_order_is_offered_when_an_argument_is_a_map() {
    #[watch]
    fn cached(n: u64, cache: &mut BTreeMap<u64, u64>) -> u64 {
        if n < 2 {
            return n;
        }
        let sum =
            cache.get(&n).copied().unwrap_or_else(|| cached(n - 1, cache) + cached(n - 2, cache));
        cache.insert(n, sum);
        sum
    }
    let asked = questions(&record(|| cached(5, &mut BTreeMap::new())));
    let orders = asked.iter().filter(|it| it.0.starts_with("In which order")).collect_vec();
    assert!(!orders.is_empty());
    for (_, options) in orders {
        assert_eq!(options.iter().filter(|it| it.contains(", then ")).count(), 2, "{options:?}");
    }
}

#[test]
fn no_question_is_about_a_shadowed_name_or_a_value_that_is_out_of_sight() {
    #[watch]
    fn shadows(corner: u32, side: u32) {
        for corner in (corner..).step_by(side as usize).take(2).filter(|_| side > 1) {
            shadows(corner + 1, side / 2);
        }
    }
    /// Nothing on the screen shows `secret` once its call is waiting.
    #[watch(label = n)]
    fn hides(n: u32, secret: u32) -> u32 {
        let below = if n == 0 { 0 } else { hides(n - 1, secret * 7 % 10) };
        below + secret
    }
    for (run, name) in [(record(|| shadows(0, 8)), "corner"), (record(|| hides(6, 3)), "secret")] {
        let asked = questions(&run);
        assert!(asked.len() > 8 && asked.iter().all(|it| !it.0.contains(name)), "{asked:?}");
    }
}

#[test]
fn a_quiz_that_cannot_show_the_data_asks_only_about_returning() {
    #[watch]
    fn largest<T: Ord + Clone>(items: &[T]) -> T {
        if items.len() == 1 { items[0].clone() } else { largest(&items[1..]).max(items[0].clone()) }
    }
    let run = record(|| largest(&[4, 1, 3, 2]));
    let is_on_returning =
        |prompt: &str| prompt.starts_with("When") || prompt.starts_with("In which");
    assert!(questions(&run).iter().all(|it| is_on_returning(&it.0)));
    assert!(data_of(&run.quiz())["timeline"]["notice"].as_str().unwrap().contains("items Debug"));
}
