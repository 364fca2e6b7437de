//! Clues, on exercises that the course doesn't have.

use boardwork::check::{Exercise, Verdict};
use boardwork::prelude::*;

use crate::{assert_no_guess, assert_passes, assert_says};

#[track_caller]
fn assert_clue(verdict: Verdict, clue: &str) {
    let words = verdict.to_string();
    assert!(words.split_once(" Clue: ").is_some_and(|(_, given)| given.contains(clue)), "{words}");
    assert!(verdict.figure().html().contains("<b>Clue:</b>"));
}

/// The position of the step that the verdict's player shows first.
pub fn opening(verdict: &Verdict) -> usize {
    let html = verdict.figure().html();
    let digits = html.split_once("\"opensAt\":").unwrap().1.split(',').next().unwrap();
    digits.parse().unwrap()
}

fn factorials() -> Exercise<u64, u64> {
    Exercise::new("n", 3..=12, |&n| (1..=n).product()).edge_cases([2, 1, 0])
}

#[test]
fn a_wrong_base_case_is_found_below_the_failing_input_and_the_player_opens_there() {
    #[watch]
    fn factorial(n: u64) -> u64 {
        if n == 0 {
            return 2;
        }
        n * factorial(n - 1)
    }
    let verdict = factorials().check(|&n| factorial(n));
    // Three steps in each of three calls, and then the fourth call and its test.
    assert_eq!(opening(&verdict), 11);
    assert_clue(
        verdict,
        "`factorial(n = 0)` makes no recursive call, and returns `2` from line 3 (`return 2;`). \
         The right answer for that input is `1`.",
    );
}

#[test]
fn the_deepest_wrong_call_is_named() {
    #[watch]
    fn factorial(n: u64) -> u64 {
        if n < 2 { 1 } else { (n + 1) * factorial(n - 1) }
    }
    let clue = "`factorial(n = 2)` returns `3`. The right answer for that input is `2`. The calls that it \
         makes are right for their own arguments: `factorial(n = 1)` gives `1`. Here it should \
         multiply the smaller result by 2.";
    assert_clue(factorials().check(|&n| factorial(n)), clue);
}

#[test]
fn answers_that_are_shifted_scaled_or_reordered_need_no_attribute() {
    let right = |n: u64| (1..=n).product::<u64>();
    assert_clue(factorials().check(move |&n| right(n) + 7), "each of those is too large by 7.");
    assert_clue(factorials().check(move |&n| right(n) * 2), "is the right one times 2.");
    assert_clue(factorials().check(move |&n| right(n) + n), "is too large by `n`.");
    let lists = || Exercise::new("n", 2..=9, |&n: &u64| (0..n).collect_vec());
    assert_clue(lists().check(|&n| (0..n).rev().collect()), "is the right answer backwards.");
    assert_clue(lists().check(|&n| (0..=n).collect()), "1 item too many at its end.");
}

/// Wherever a program fails, what a clue says of the failing inputs must be true of them.
#[test]
fn what_failing_inputs_share_is_true_of_them() {
    type Test = fn(u64, u64) -> bool;
    let tests: [(&str, Test); 4] = [
        ("`b` is equal to `a`", |a, b| a == b),
        ("`a` is less than `b`", |a, b| a < b),
        ("`b` is equal to 0", |_, b| b == 0),
        ("`a` is odd", |a, _| a % 2 == 1),
    ];
    let exercise =
        || Exercise::new("(a, b)", iproduct!(0..12, 0..12), |&(a, b): &(u64, u64)| a + b);
    let scrambled = |a, b| 1_000 + Rng::with_seed(12 * a + b).u64(..1_000);
    for (claim, test) in tests {
        let verdict =
            exercise().check(move |&(a, b)| if test(a, b) { scrambled(a, b) } else { a + b });
        assert_clue(verdict, &format!("It fails only when {claim}. The other inputs"));
    }
    for seed in 0..20 {
        let fails = move |a, b| Rng::with_seed(1_000 * seed + 12 * a + b).u8(..) < 60;
        let verdict =
            exercise().check(move |&(a, b)| if fails(a, b) { scrambled(a, b) } else { a + b });
        assert!(!verdict.to_string().contains("Clue"), "chance is no clue: {verdict}");
    }
}

fn binary_lists() -> Exercise<usize, Vec<Vec<usize>>> {
    Exercise::listing("n", 2..=5, |&n| {
        vec![0..2; n].into_iter().multi_cartesian_product().collect()
    })
}

fn listed(search: fn(usize, &mut Vec<usize>, &mut Vec<Vec<usize>>)) -> Verdict {
    binary_lists().check(move |&n| {
        let mut found = vec![];
        search(n, &mut vec![], &mut found);
        found
    })
}

#[test]
fn a_search_is_told_what_it_left_behind_or_passed_by() {
    #[watch]
    fn untidy(n: usize, bits: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if bits.len() >= n {
            return found.push(bits.clone());
        }
        for bit in 0..2 {
            bits.push(bit);
            untidy(n, bits, found);
        }
    }
    #[watch]
    fn choosy(n: usize, bits: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if bits.len() == n {
            return found.push(bits.clone());
        }
        for bit in 0..2 - bits.last().unwrap_or(&0) {
            bits.push(bit);
            choosy(n, bits, found);
            bits.pop();
        }
    }
    assert_clue(listed(untidy), "starts with `bits = [0]` and returns with `bits = [0, 0, 1]`");
    assert_clue(listed(choosy), "On the way to `[1, 1]`, `bits` gets as far as `[1]`.");
}

#[test]
#[allow(clippy::never_loop, clippy::needless_bool, reason = "that is the mistake")]
fn a_loop_that_never_repeats_is_named() {
    #[watch]
    fn hasty(list: &[u64]) -> bool {
        for &item in list {
            if item == 2 {
                return true;
            } else {
                return false;
            }
        }
        false
    }
    let lists =
        || (0..4).flat_map(|length| vec![0..4; length].into_iter().multi_cartesian_product());
    let exercise = || Exercise::new("list", lists(), |list| list.contains(&2));
    assert_clue(
        exercise().check(|list| hasty(list)),
        "`for &item in list` never gets to a second turn",
    );
}

#[test]
fn a_run_that_never_ends_is_told_how() {
    #[watch]
    fn circle(n: u64) -> u64 {
        if n == 0 { 1 } else { n * circle(n / 2 + 1) }
    }
    #[watch]
    fn rising(n: u64) -> u64 {
        if n == 0 { 1 } else { n * rising(n + 1) }
    }
    #[watch]
    fn slow(n: u64) -> u64 {
        if n < 2 { 1 } else { std::hint::black_box(slow(n - 1)) + slow(n - 2) }
    }
    let clue = "`circle(n = 2)` is called while a call with the same arguments is waiting";
    assert_clue(factorials().check(|&n| circle(n)), clue);
    assert_clue(factorials().check(|&n| rising(n)), "`n` goes `3, 4, 5, 6`");
    assert_clue(Exercise::new("n", [80], |_| 0).check(|&n| slow(n)), "`slow(n = 2)` is worked out");
}

#[test]
fn a_panic_has_its_values_and_in_a_helper_the_call_that_led_there() {
    #[watch]
    fn last(list: &[u64]) -> u64 {
        let end = list.len() + 1;
        list[end]
    }
    fn half_less_one(side: u64) -> u64 {
        (side / 2).strict_sub(1)
    }
    #[watch]
    fn fill(side: u64) -> u64 {
        let middle = half_less_one(side);
        middle + fill(side / 2)
    }
    let verdict = Exercise::new("list", [[7, 8]], |_| 8).check(|list| last(list));
    assert_clue(verdict, "The statement that panics runs with `list = [7, 8]` and `end = 3`.");
    let verdict = Exercise::new("side", [4], |_| 0).check(|&side| fill(side));
    assert_clue(verdict, "That is in the call `fill(side = 1)`, which `fill(side = 2)` made.");
}

#[test]
fn a_panic_in_the_smallest_call_is_a_missing_base_case_and_no_other_panic_is() {
    #[watch]
    fn sum(items: &[u64], skip: usize) -> u64 {
        if items.len() + skip == 1 {
            return items.iter().sum();
        }
        items[0] + sum(&items[1 + skip..], skip)
    }
    let lists = || Exercise::new("items", (0..9).map(|n| vec![2; n]), |it| it.iter().sum());
    assert_clue(
        lists().check(|items| sum(items, 0)),
        "No base case stops `sum(items = [], skip = 0)`",
    );
    // This repeats only the input, which the verdict has said already.
    assert!(!lists().check(|items| sum(items, 9)).to_string().contains("Clue"));
}

#[test]
fn a_wrong_step_is_told_what_to_do_with_the_smaller_result() {
    #[watch]
    fn squares(mut n: u64) -> u64 {
        if n == 0 {
            return 0;
        }
        n -= 1;
        n * n + squares(n)
    }
    #[watch]
    fn binary(n: u64) -> String {
        if n < 2 { n.to_string() } else { format!("{}{}", n % 2, binary(n / 2)) }
    }
    let sums = Exercise::new("n", 0..9, |&n| (0..=n).map(|i| i * i).sum());
    assert_clue(
        sums.check(|&n| squares(n)),
        "it should add 1 to the smaller result, but it adds 0.",
    );
    let words = Exercise::new("n", 0..40, |n| format!("{n:b}"));
    assert_clue(words.check(|&n| binary(n)), "The right answer starts with that smaller result");
}

#[test]
fn a_call_that_should_have_stopped_is_not_told_that_its_base_case_is_right() {
    #[watch]
    fn digits(n: u64) -> usize {
        if n == 0 { 1 } else { 1 + digits(n / 10) }
    }
    let verdict = Exercise::new("n", 0..200, |n: &u64| n.to_string().len()).check(|&n| digits(n));
    assert_clue(verdict, "each of those is too large by 1.");
}

#[test]
#[allow(unused_variables, reason = "that is the mistake")]
fn a_let_in_place_of_an_assignment_and_a_loop_that_is_left_early_are_named() {
    #[watch]
    fn shadows(n: u64) -> u64 {
        let total = 1;
        for smaller in 0..n {
            let total = total + shadows(smaller);
        }
        total
    }
    #[watch]
    fn hasty(n: u64) -> u64 {
        let mut total = 1;
        for smaller in 0..n {
            total += hasty(smaller);
            if smaller * 2 > n {
                break;
            }
        }
        total
    }
    let powers = || Exercise::new("n", 0..10, |&n| 1 << n);
    assert_clue(powers().check(|&n| shadows(n)), "The outer `total` doesn't change.");
    assert_clue(powers().check(|&n| hasty(n)), "It leaves its loop early, at line 6 (`break;`).");
}

#[test]
fn a_search_that_never_tries_a_second_choice_is_told_so() {
    #[watch]
    fn pays(amount: u64) -> bool {
        for coin in [5, 3] {
            if coin <= amount {
                return pays(amount - coin);
            }
        }
        amount == 0
    }
    let exercise = Exercise::new("amount", 0..40, |amount| ![1, 2, 4, 7].contains(amount));
    assert_clue(
        exercise.check(|&n| pays(n)),
        "leaves the loop at line 4 (`return pays(amount - coin);`)",
    );
}

#[test]
fn the_verdict_says_how_to_see_a_helpers_steps() {
    fn cached(n: usize, cache: &mut [u64]) -> u64 {
        cache[n]
    }
    #[watch]
    fn strides(n: usize) -> u64 {
        cached(n, &mut vec![0; n])
    }
    let html = |verdict: Verdict| verdict.figure().html();
    let verdict = check::exercise::long_strides(strides);
    assert!(!verdict.to_string().contains("Clue"), "the wrapper's line is right: {verdict}");
    assert!(html(verdict).contains("cached</code>. If that function is yours, put"));
    assert!(html(check::exercise::long_strides(|_| 3)).contains("To step through your code here"));
}

#[test]
#[cfg(unix)]
fn endless_code_on_another_input_costs_only_the_clue() {
    let verdict = factorials().check(|&n| {
        while std::hint::black_box(n) == 0 {}
        1
    });
    assert_says(verdict, &["It fails for n = 3. You gave 1, but the answer is 6."]);
}

#[test]
fn a_mistake_is_not_named_against_the_evidence_of_the_run() {
    /// It takes back every move, and its test for a full route is what is wrong.
    #[watch]
    fn finish(side: usize, route: &mut Vec<Square>) -> bool {
        let (row, col) = route[route.len() - 1];
        if route.len() > side * side {
            return true;
        }
        for next in iproduct!(0..side, 0..side) {
            if next.0.abs_diff(row) * next.1.abs_diff(col) == 2 && !route.contains(&next) {
                route.push(next);
                if finish(side, route) {
                    return true;
                }
                route.pop();
            }
        }
        false
    }
    assert_no_guess(check::exercise::knights_tour(|side, start| {
        let mut route = vec![start];
        finish(side, &mut route).then_some(route)
    }));

    /// Its answers are those of a search with no undo, though it has one.
    #[watch]
    fn pick(item: usize, n: usize, k: usize, chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if item > n {
            return found.extend((chosen.len() == k).then(|| chosen.clone()));
        }
        chosen.push(item);
        pick(item + 1, n, k, chosen, found);
        chosen.pop();
    }
    fn forgetful(item: usize, n: usize, k: usize, chosen: &mut Vec<usize>) -> Vec<Vec<usize>> {
        if item > n {
            return Vec::from_iter((chosen.len() == k).then(|| chosen.clone()));
        }
        chosen.push(item);
        [(); 2].map(|()| forgetful(item + 1, n, k, chosen)).concat()
    }
    let unwatched = check::exercise::combinations(|n, k| forgetful(1, n, k, &mut vec![]));
    assert_says(unwatched, &["there is no undo"]);
    assert_no_guess(check::exercise::combinations(|n, k| {
        pick(1, n, k, &mut vec![], &mut vec![]);
        forgetful(1, n, k, &mut vec![])
    }));
}

#[test]
fn a_search_whose_marks_are_meant_to_stay_is_not_told_that_they_do() {
    #[watch]
    fn flood(at: usize, open: &mut Vec<bool>) -> usize {
        if at >= open.len().min(7) || !open[at] {
            return 0;
        }
        open[at] = false;
        let right = flood(at + 1, open);
        1 + right + flood(at.saturating_sub(1), open)
    }
    let verdict = Exercise::new("n", 1..=8, |&n| n).check(|&n| flood(0, &mut vec![true; n]));
    assert!(
        verdict.to_string().contains("n = 8") && !verdict.to_string().contains("changed state")
    );
}

#[test]
fn repeated_work_that_finds_nothing_is_said_to() {
    #[watch]
    fn throws(dice: u64, total: u64) -> u64 {
        if dice == 0 {
            return u64::from(total == 0);
        }
        (1..=total.min(6)).map(|face| throws(dice - 1, total - face)).sum()
    }
    let verdict = Exercise::new("dice", [30], |_| 1).check(|&dice| throws(dice, 6 * dice));
    assert_clue(verdict, "only to return `0`. Could it tell sooner");
}

#[test]
fn a_cache_that_forgets_failures_is_not_told_to_prune() {
    #[watch]
    fn coins(amount: usize, cache: &mut [Option<usize>]) -> Option<usize> {
        if amount == 0 || cache[amount].is_some() {
            return cache[amount].or(Some(0));
        }
        let rests = [2, 4].into_iter().filter_map(|coin| amount.checked_sub(coin));
        cache[amount] = rests.filter_map(|rest| coins(rest, cache)).min().map(|fewest| fewest + 1);
        cache[amount]
    }
    let verdict = Exercise::new("n", [543], |_| None).check(|&n| coins(n, &mut vec![None; n + 1]));
    let words = verdict.to_string();
    assert!(words.ends_with("far more work than it needs to."), "{words}");
}

#[test]
fn wider_inputs_are_tried_from_the_smallest() {
    let squares =
        || Exercise::new("n", [2, 3, 900], |&n: &u64| n * n).further(|rng| rng.u64(4..40));
    assert_passes(squares().check(|n| n * n));
    assert_says(squares().check(|n| n * n % 256), &["It fails for n = 16."]);
}

#[test]
fn a_heuristic_that_is_nearly_always_right_fails() {
    fn fullest(amount: usize, coins: &[usize]) -> Option<usize> {
        let (mut filled, mut used) = (vec![0; amount + 1], vec![0; amount + 1]);
        for &coin in coins.iter().sorted().rev() {
            for sum in coin..=amount {
                if filled[sum] < filled[sum - coin] + coin || used[sum] > used[sum - coin] + 1 {
                    (filled[sum], used[sum]) = (filled[sum - coin] + coin, used[sum - coin] + 1);
                }
            }
        }
        (filled[amount] == amount).then_some(used[amount])
    }
    assert_says(
        check::exercise::fewest_coins(fullest),
        &["You gave None, but the answer is Some("],
    );
}

#[test]
fn an_answer_is_quoted_as_it_was_given_and_a_long_one_where_it_differs() {
    let centre = check::exercise::centre_tile(|_, _| vec![(2, 2), (2, 1), (1, 2)]);
    assert_says(centre, &["You gave [(2, 2), (2, 1), (1, 2)]"]);
    assert_says(
        check::exercise::domino_options(|_, _| vec![vec![3, 0]]),
        &["[3, 0] doesn't belong"],
    );

    let lists = || Exercise::new("n", [300], |&n: &u64| (0..n).collect_vec());
    let slip = lists().check(|&n| (0..n).map(|i| i + u64::from(i == 287)).collect());
    assert_says(slip, &["first goes wrong at position 287. You gave 288, but the answer is 287."]);
    assert_says(
        lists().check(|&n| (0..n - 1).collect()),
        &["is 299, and should be 300. It stops before 299."],
    );
    let words = Exercise::new("n", [300], |&n| "a".repeat(n) + "b").check(|&n| "a".repeat(n) + "c");
    assert_says(words, &["aac\", but the answer is …a", "aab\"."]);
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "needs overflow checks, as in the kernel")]
fn a_row_less_a_column_is_not_sent_to_abs_diff() {
    let attacks: [fn(Square, Square) -> bool; 2] = [
        |a, b| a.0 == b.0 || a.1 == b.1 || a.0 + a.1 == b.0 + b.1 || a.0 - a.1 == b.0 - b.1,
        |a, b| a.0 - a.1 == b.0 - b.1,
    ];
    for attack in attacks {
        assert_says(check::exercise::attacks(attack), &["Move each column to the other side"]);
    }
}
