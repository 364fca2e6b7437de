use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess, assert_passes, assert_says};

/// The swapping method. `skip` sees the letters, the position being filled and the candidate.
fn swapping(word: &str, swap_back: bool, skip: fn(&[char], usize, usize) -> bool) -> Vec<String> {
    fn go(
        s: &mut Vec<char>,
        k: usize,
        back: bool,
        skip: fn(&[char], usize, usize) -> bool,
    ) -> Vec<String> {
        if k == s.len() {
            return vec![s.iter().collect()];
        }
        let mut words = vec![];
        for i in k..s.len() {
            if skip(s, k, i) {
                continue;
            }
            s.swap(k, i);
            words.extend(go(s, k + 1, back, skip));
            if back {
                s.swap(k, i);
            }
        }
        words
    }
    go(&mut word.chars().sorted().collect(), 0, swap_back, skip)
}

fn by_insertion(word: &str) -> Vec<String> {
    let mut words = std::collections::HashSet::from([vec![]]);
    for letter in word.chars() {
        let grow = |w: &Vec<char>| {
            (0..=w.len()).map(|i| [&w[..i], &[letter], &w[i..]].concat()).collect_vec()
        };
        words = words.iter().flat_map(grow).collect();
    }
    words.into_iter().map(String::from_iter).collect()
}

#[test]
fn three_unlike_right_answers_pass() {
    assert_passes(check::permutations(by_insertion));
    assert_passes(check::permutations(|word| {
        swapping(word, true, |s, k, i| s[k..i].contains(&s[i]))
    }));
    assert_passes(check::permutations(|word| {
        word.chars().permutations(word.chars().count()).unique().map(String::from_iter).collect()
    }));
}

#[test]
fn no_swap_back() {
    let wrong = |word: &str| swapping(word, false, |_, _, _| false);
    assert_eq!((wrong("ABC").len(), wrong("ABC").iter().unique().count()), (6, 4));
    assert_names(check::permutations(wrong), "there is no swap back");
}

#[test]
fn removing_by_value() {
    fn wrong(word: &str) -> Vec<String> {
        let mut words = if word.is_empty() { vec![String::new()] } else { vec![] };
        for first in word.chars() {
            let rest: String = word.chars().filter(|&c| c != first).collect();
            words.extend(wrong(&rest).iter().map(|ending| format!("{first}{ending}")));
        }
        words
    }
    assert_eq!(wrong("AAB"), ["AB", "AB", "BA", "BA"]);
    assert_says(
        check::permutations(wrong),
        &["\"AA\"", "Likely mistake: choosing a letter takes out every copy"],
    );
}

#[test]
fn swapping_and_skipping_equal_neighbours() {
    let wrong = |word: &str| swapping(word, true, |s, k, i| i > k && s[i] == s[i - 1]);
    assert_eq!(["AAB", "AABB", "AABC"].map(|word| wrong(word).len()), [3, 6, 14]);
    let parts = ["\"AABC\"", "is 14", "Likely mistake: swapping while skipping equal neighbours"];
    assert_says(check::permutations(wrong), &parts);
}

#[test]
fn repeats_kept_or_half_skipped() {
    assert_names(
        check::permutations(|word| swapping(word, true, |_, _, _| false)),
        "equal letters are treated",
    );
    let first_only = |word: &str| swapping(word, true, |s, k, i| i > k && s[i] == s[k]);
    assert_names(check::permutations(first_only), "only copies of the first letter");
}

#[test]
fn bytes_for_characters_and_the_empty_word() {
    let by_bytes = |word: &str| {
        word.chars().permutations(word.len()).unique().map(String::from_iter).collect()
    };
    assert_says(
        check::permutations(by_bytes),
        &["将帅", "Likely mistake: a word gets no arrangement if"],
    );
    let no_empty = |word: &str| if word.is_empty() { vec![] } else { by_insertion(word) };
    assert_names(check::permutations(no_empty), "the empty word");
}

#[test]
fn with_two_faults_the_mistake_that_is_named_explains_the_input_that_is_shown() {
    let stops_at_the_last_letter = |swap_back: bool| {
        move |word: &str| match word {
            "" => vec![],
            _ => swapping(word, swap_back, |_, _, _| false),
        }
    };
    assert_says(check::permutations(stops_at_the_last_letter(false)), &["\"ABC\"", "no swap back"]);
    assert_says(check::permutations(stops_at_the_last_letter(true)), &["\"AA\"", "equal letters"]);
}

#[test]
fn an_edge_case_tells_a_wrong_base_case_from_words_that_are_never_saved() {
    assert_names(check::permutations(|_| vec![]), "no word has any arrangement");
    assert_no_guess(check::permutations(|word| vec![String::new(); usize::from(word.is_empty())]));
}

#[test]
fn any_corruption_is_rejected() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..40 {
        let (letters, pick, kind) = (rng.usize(2..=6), rng.usize(..1000), rng.u8(..4));
        assert_no_guess(check::permutations(move |word| {
            let mut words = by_insertion(word);
            let at = pick % words.len();
            match kind {
                _ if word.chars().count() != letters => {}
                0 => drop(words.remove(at)),
                1 => words.push(words[at].clone()),
                2 => words[at].push('!'),
                _ => drop(words[at].pop()),
            }
            words
        }));
    }
}
