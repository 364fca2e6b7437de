//! A worksheet stands alone, and shows no answer. These tests read only its printed text.

use std::collections::BTreeMap;

use boardwork::draw::{QuestionKind, Worksheet};
use boardwork::prelude::*;
use regex_lite::Regex;

use super::quiz::{fib, halves, place, wander};
use super::{classics, syntax};

/// A question as it is printed, with its answer from the key.
struct Printed {
    situation: Vec<String>,
    prompt: String,
    options: Vec<String>,
    answer: String,
}

fn read(sheet: &Worksheet) -> Vec<Printed> {
    let (text, key) = (sheet.figure().text(), sheet.key().text());
    let option = Regex::new(r"^[A-D]\. ").unwrap();
    let parts = text.split("\nQuestion ").skip(1).zip_eq(key.lines().skip(1));
    let printed = parts.map(|(part, keyed)| {
        let lines = part.lines().skip(1).map(String::from).collect_vec();
        let prompt = lines.iter().position(|line| option.is_match(line)).unwrap() - 1;
        let (letter, answer) = keyed.split_once(". ").unwrap().1.split_once(": ").unwrap();
        assert!(lines.contains(&format!("{letter}. {answer}")), "{part}\n{keyed}");
        let options = lines.iter().filter(|it| option.is_match(it)).map(|it| it[3..].into());
        Printed {
            situation: lines[..prompt].to_vec(),
            prompt: lines[prompt].clone(),
            options: options.collect(),
            answer: answer.into(),
        }
    });
    printed.collect()
}

/// Explains whatever the sheet asks to have explained.
fn completed(mut sheet: Worksheet) -> Worksheet {
    let wanted = Regex::new(r#"\.explaining\("(.*?)", "#).unwrap();
    while let Some(name) = wanted.captures(&sheet.figure().text()).map(|it| it[1].to_string()) {
        sheet = sheet.explaining(&name, "is as its name says.");
    }
    sheet
}

/// Asserts that the answer is nowhere on the sheet, and returns the kind of the question.
fn assert_is_kept_back(asked: &Printed, all: &[Printed]) -> &'static str {
    let (prompt, answer) = (asked.prompt.as_str(), asked.answer.as_str());
    let others = || all.iter().filter(|other| !std::ptr::eq(*other, asked));
    let assert_absent = |words: &str| {
        let mut lines = all.iter().flat_map(|it| &it.situation);
        assert_eq!(lines.find(|line| line.contains(words)), None, "{prompt} {answer}");
    };
    let between = |start: &str, end: &str| Some(prompt.strip_prefix(start)?.split_once(end)?.0);
    let waits = |line: &str, call: &str| line.starts_with(&format!("{call} is waiting"));
    if let Some((caller, callee)) =
        answer.split_once(" calls ").filter(|_| prompt.contains("next?"))
    {
        let pairs = all.iter().flat_map(|it| it.situation.iter().tuple_windows());
        let mut below = pairs.filter(|(above, _)| waits(above, caller)).map(|(_, below)| below);
        assert!(!below.any(|line| line.starts_with(&format!("{callee} "))), "{answer}");
        assert!(others().all(|other| !other.options.contains(&asked.answer)), "{answer}");
        "next"
    } else if let Some(call) = between("What does ", " return?") {
        assert_absent(&format!(" {call} returned"));
        assert_absent(&format!("{call} is returning {answer}."));
        "result"
    } else if let Some(name) =
        between("What will the argument ", " of").or(between("What will ", " hold"))
    {
        for end in [".", ",", " and"] {
            assert_absent(&format!(" {name} = {answer}{end}"));
        }
        "variable"
    } else if let Some(call) = between("How many times does ", " itself") {
        let mut lines = others().flat_map(|other| &other.situation);
        assert!(!lines.any(|line| waits(line, call)), "{prompt}");
        "count"
    } else if let Some(call) = between("When ", " returns") {
        let (caller, line) = answer["In ".len()..].rsplit_once(", at ").unwrap();
        let pairs = all.iter().flat_map(|it| it.situation.iter().tuple_windows());
        let mut below = pairs
            .filter(|(above, _)| above.starts_with(&format!("{caller} is waiting at {line},")));
        assert!(!below.any(|(_, below)| below.starts_with(&format!("{call} "))), "{answer}");
        "resuming"
    } else {
        assert_absent(answer.strip_prefix('(').map_or(answer, |_| "\0"));
        "other"
    }
}

#[test]
fn no_answer_appears_on_a_sheet() {
    #[watch]
    fn fact(n: u64) -> u64 {
        if n == 0 {
            return 1;
        }
        let smaller = fact(n - 1);
        n * smaller
    }
    let written = [classics::watched::source::PROGRAMS, syntax::watched::source::PROGRAMS].concat();
    let small = (2..=7).flat_map(|n| {
        [
            record(|| fact(n)),
            record(|| fib(n)),
            record(|| halves(3.0, n as u32)),
            record(|| place(n as usize, &mut vec![])),
        ]
    });
    let random = (0..30).map(|seed| record(|| wander(seed, 3, &mut vec![])));
    let mut kinds = vec![];
    for run in written.into_iter().map(record).chain(small).chain(random) {
        let sheet = completed(run.worksheet());
        for all in (1..=6).map(|seed| read(&sheet.seed(seed))) {
            assert!(all.iter().all(|question| question.options.iter().all_unique()));
            kinds.extend(all.iter().map(|question| assert_is_kept_back(question, &all)));
        }
    }
    let kinds = kinds.into_iter().counts();
    println!("{kinds:?}");
    assert!(kinds.len() == 6 && kinds.values().all(|&count| count >= 50), "{kinds:?}");
}

#[test]
fn variants_differ_and_the_right_letters_are_spread() {
    let sheet = completed(record(|| place(5, &mut vec![])).worksheet());
    let keys = (1..=60).map(|seed| sheet.seed(seed).key().text()).collect_vec();
    assert!(keys.iter().map(|key| key.split_once('\n').unwrap().1).all_unique());
    let lines = keys.iter().flat_map(|key| key.lines().skip(1));
    let letters: BTreeMap<_, _> = lines.map(|line| &line[3..4]).counts().into_iter().collect();
    assert!(letters.len() == 4 && letters.values().all(|&count| count > 20), "{letters:?}");
}

#[test]
fn a_teacher_sets_the_heading_and_the_kinds() {
    let sheet = record(|| fib(7)).worksheet().heading("期中考试").seed(3);
    assert!(sheet.figure().text().starts_with("期中考试\nSheet 3\n"));
    assert!(sheet.key().text().starts_with("Key: 期中考试, sheet 3\n"));
    for page in [sheet.figure(), sheet.key()] {
        assert!(page.html().starts_with("<div class=\"boardwork-worksheet\">"));
    }
    let asked = read(&sheet.kinds([QuestionKind::Result, QuestionKind::Order]));
    let starts = asked.iter().map(|it| &it.prompt[..8]).sorted().dedup().collect_vec();
    assert_eq!(starts, ["In which", "What doe"]);
    assert!(sheet.kinds([QuestionKind::Board]).figure().text().contains("no question of those"));
}

#[test]
fn an_argument_that_never_changes_is_printed_once() {
    #[watch(label = at)]
    fn total(prices: &[u64], at: usize) -> u64 {
        if at == prices.len() { 0 } else { prices[at] + total(prices, at + 1) }
    }
    let text = record(|| total(&[31, 41, 59, 26], 0)).worksheet().figure().text();
    assert_eq!(text.matches("[31, 41, 59, 26]").count(), 1, "{text}");
}

#[test]
fn a_list_of_results_is_never_printed_and_labels_and_macros_are_explained() {
    #[watch(label = "{word}|")]
    fn words(word: &str, found: &mut Vec<String>) {
        if word.len() == 3 {
            solution!();
            return found.push(word.into());
        }
        for letter in ["a", "b"] {
            words(&format!("{word}{letter}"), found);
        }
    }
    for seed in 1..=10 {
        let text = record(|| words("", &mut vec![])).worksheet().seed(seed).figure().text();
        assert!(text.contains("short name, such as |.") && text.contains("You can ignore them"));
        assert!(text.contains("Question 3") && !text.contains("found = "), "{text}");
    }
}

#[test]
fn a_sheet_that_would_lack_something_says_what_to_add() {
    const STEP: u64 = 2;
    #[derive(Debug)]
    struct Rooks(Vec<usize>);
    #[derive(Debug)]
    struct Board {
        size: usize,
    }
    struct Secret(u64);
    impl Board {
        fn is_full(&self, rooks: &Rooks) -> bool {
            rooks.0.len() == self.size
        }
    }
    #[watch]
    fn fill(board: &Board, rooks: &mut Rooks) {
        if !board.is_full(rooks) {
            rooks.0.push(0);
            fill(board, rooks);
        }
    }
    #[watch]
    fn down(n: u64) -> u64 {
        if n < STEP { n.pow(2) } else { down(std::cmp::max(n, 1) - STEP) }
    }
    #[watch]
    fn peel(secret: Secret) -> u64 {
        if secret.0 == 0 { 0 } else { 1 + peel(Secret(secret.0 - 1)) }
    }
    let runs = [
        (record(|| fill(&Board { size: 3 }, &mut Rooks(vec![]))), "is_full"),
        (record(|| down(7)), "STEP"),
        (record(|| peel(Secret(3))), "secret"),
        (record(|| place(4, &mut vec![])), "queens::is_peaceful"),
    ];
    for (run, name) in runs {
        let advice = format!(".explaining({name:?}, ");
        assert!(run.worksheet().figure().text().contains(&advice), "{:?}", run.worksheet());
        let text = run.worksheet().explaining(name, "is `known`.").figure().text();
        assert!(
            text.contains(&format!("\n{name}: is known.\n")) && text.contains("Question 1"),
            "{text}"
        );
    }
}
