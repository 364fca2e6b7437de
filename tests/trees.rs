//! Trees and galleries show what they were asked for, legibly, and say what they leave out.

#[path = "support/drawn.rs"]
mod drawn;

use boardwork::prelude::*;
use drawn::Drawn;

#[watch]
fn sum_to(n: u64) -> u64 {
    if n == 0 { 0 } else { n + sum_to(n - 1) }
}

#[watch]
fn ways(n: u64) -> u64 {
    if n <= 1 { 1 } else { ways(n - 1) + ways(n - 2) }
}

#[watch(label = "hanoi({n}, {from}, {to})")]
fn hanoi(n: u32, [from, to, spare]: [&str; 3]) {
    if n > 1 {
        hanoi(n - 1, [from, spare, to]);
        hanoi(n - 1, [spare, to, from]);
    }
}

#[watch(label = "pay {amount}", choice = "coin {coin}", picture = draw::queens(2, &[0]))]
fn pay(amount: i32) {
    match amount {
        0 => solution!(),
        ..0 => dead_end!(),
        _ => {
            for coin in [2, 3] {
                pay(amount - coin);
            }
        }
    }
}

/// A full binary tree in which every call has the same label.
#[watch(label = label)]
fn bush(levels: u32, label: &str) {
    (0..2).filter(|_| levels > 1).for_each(|_| bush(levels - 1, label));
}

/// A chain that does something else on each level as well.
#[watch(label = "spine({n})")]
fn spine(n: u32, beside: &(dyn Fn() + Sync)) -> u32 {
    if n == 0 {
        return 0;
    }
    let below = spine(n - 1, beside);
    beside();
    below + 1
}

#[watch(label = label)]
fn node(label: &str, below: &dyn Fn()) {
    below();
}

fn leaves(labels: impl IntoIterator<Item = impl ToString>) {
    for label in labels {
        node(&label.to_string(), &|| ());
    }
}

#[test]
fn a_short_chain_is_whole() {
    let drawn = Drawn::new(&record(|| sum_to(20)).tree());
    assert!(drawn.boxes.len() == 21 && drawn.grows_downward());
    drawn.shows(&["sum_to(20)", "= 210", "sum_to(10)", "= 55", "sum_to(0)", "= 0"]);
}

#[test]
fn a_deep_chain_shows_both_ends_and_counts_its_gap() {
    fn marked_spine(n: u32, leaves_each: u32) -> u32 {
        call!("spine({n})");
        if n > 0 {
            marked_spine(n - 1, leaves_each);
            for leaf in 0..leaves_each {
                call!("{leaf}");
            }
        }
        answer!(n)
    }
    for (levels, leaves_each) in iproduct!([101, 4_000], 0..=2) {
        // The bottom of a tree too large to keep comes from the steps, which hold fewer watched calls.
        let run = match levels * (1 + leaves_each) {
            ..=10_000 => record(|| spine(levels - 1, &|| leaves(0..leaves_each))),
            _ => record(|| marked_spine(levels - 1, leaves_each)),
        };
        let drawn = Drawn::new(&run.tree());
        drawn.shows(&[&format!("spine({})", levels - 1), &format!("= {}", levels - 1)]);
        drawn.shows(&["spine(1)", "= 1", "spine(0)", "= 0"]);
        let left_out = run.calls() - drawn.boxes.len() as u64;
        let gap = format!("{}levelsand{left_out}callsnotdrawn", levels - 8);
        assert!(drawn.joined().replace(',', "").contains(&gap), "{}", drawn.alt);
        drawn.is_tidy();
    }
    Drawn::new(&record(|| sum_to(100)).tree().sideways()).shows(&["sum_to(100)", "sum_to(0)"]);
}

#[test]
fn a_chain_whose_bottom_was_not_kept_says_so() {
    let drawn = Drawn::new(&record(|| spine(4_900, &|| leaves(0..2))).tree());
    drawn.shows(&["spine(4900)", "+n"]);
    drawn.says("Counted but not drawn");
}

#[test]
fn a_deep_bushy_tree_is_a_whole_shape() {
    let drawn = Drawn::new(&record(|| spine(150, &|| bush(4, "b"))).tree());
    assert!(drawn.boxes.is_empty() && !drawn.alt.contains("not drawn"));
}

#[test]
fn only_endless_recursion_is_cut_to_its_first_calls() {
    let drawn = Drawn::new(&record(|| sum_to(6_000)).tree());
    assert_eq!(drawn.boxes.len(), 5);
    drawn.shows(&["stopped below here"]);
}

#[test]
fn a_chain_shows_the_call_that_panicked_wherever_it_is() {
    #[watch(label = "down({n})")]
    fn down(n: u32, bad: u32) {
        if n > 0 {
            down(n - 1, bad);
        }
        assert!(n != bad);
    }
    for bad in [0, 5, 150, 299] {
        let drawn = Drawn::new(&record(|| down(300, bad)).tree());
        drawn.shows(&["down(300)", &format!("down({bad})"), "down(0)", "stopped here"]);
    }
}

#[test]
fn long_labels_are_whole_in_either_direction() {
    let tree = record(|| hanoi(4, ["left", "right", "middle"])).tree();
    for drawn in [&tree, &tree.downward(), &tree.sideways()].map(|tree| Drawn::new(tree)) {
        assert!(drawn.boxes.len() == 15 && !drawn.joined().contains('…'));
        assert!(drawn.joined().contains("hanoi(1,middle,right)"));
    }
}

#[test]
fn labels_are_cut_only_as_far_as_they_must_be() {
    let drawn = |length: usize| Drawn::new(&record(|| bush(5, &"y".repeat(length))).tree());
    let longest_whole = (16..200).take_while(|&n| !drawn(n).joined().contains('…')).last().unwrap();
    assert!(longest_whole > 40);
    assert_eq!(drawn(200).joined().matches('y').count(), 31 * (longest_whole - 1));
}

#[test]
fn numbers_are_those_of_the_whole_run() {
    let run = record(|| ways(4));
    Drawn::new(&run.tree().depth(1).numbered()).shows(&["#2 = 3 +4", "#7 = 2 +2"]);
    Drawn::new(&run.tree().subtree("ways(2)").numbered()).shows(&["#3 = 2", "#5 = 1"]);
    let (inner, outer) = (record(|| leaves(["c", "b"])), record(|| leaves(["a", "b", "c"])));
    assert!(Drawn::new(&inner.tree().inside(&outer).numbered()).joined().starts_with("ab#2c#1"));
}

#[test]
fn a_tree_prefers_downward_and_never_takes_the_direction_that_was_not_asked_for() {
    let drawn = Drawn::new(&record(|| ways(6)).tree());
    assert!(drawn.boxes.len() == 25 && drawn.grows_downward());
    for n in 2..12 {
        let tree = record(|| ways(n)).tree();
        for (tree, downward) in [(tree.downward(), true), (tree.sideways(), false)] {
            let drawn = Drawn::new(&tree);
            assert_eq!(drawn.boxes.is_empty(), drawn.alt.contains("drawn as a shape"));
            assert!(drawn.boxes.is_empty() || drawn.grows_downward() == downward);
        }
    }
}

#[test]
fn repeats_share_a_tint_and_are_dashed_and_counted() {
    let drawn = Drawn::new(&record(|| leaves("abacab".chars())).tree().repeats());
    let fills = drawn.boxes.iter().map(|(_, fill, _)| fill).collect_vec();
    assert!(fills[0] == fills[2] && fills[0] == fills[4] && fills[1] == fills[5]);
    assert!([fills[0], fills[1], fills[3]].iter().all_unique());
    let dashed = drawn.boxes.iter().positions(|&(.., dashed)| dashed).collect_vec();
    assert_eq!(dashed, [2, 4, 5]);
    drawn.says("3 of the 6 calls drawn repeat");
    drawn.shows(&["same tint, same label", "label drawn before"]);

    let many = Drawn::new(&record(|| leaves((0..18).map(|i| i % 9))).tree().repeats());
    assert_eq!(many.boxes.iter().map(|(_, fill, _)| fill).unique().count(), 7);
    many.shows(&["other repeated labels"]);
    Drawn::new(&record(|| pay(7)).tree().repeats()).shows(&["solution", "dead end"]);
}

#[test]
fn repeats_are_true_of_shapes_and_of_labels_that_say_too_little() {
    let run = record(|| ways(12));
    let shape = Drawn::new(&run.tree().repeats());
    shape.says(&format!("{} of the {} calls drawn repeat", run.calls() - 13, run.calls()));
    shape.shows(&["label drawn before"]);
    for label in [String::new(), "x".repeat(300)] {
        Drawn::new(&record(|| bush(2, &label)).tree().repeats()).says("0 of the 3 calls");
    }
}

#[test]
fn choices_are_on_the_edges_or_in_a_note() {
    let tree = record(|| pay(5)).tree();
    for tree in [tree.downward(), tree.sideways()] {
        for drawn in [Drawn::new(&tree), Drawn::new(&tree.pictures())] {
            assert_eq!([drawn.count("coin 2"), drawn.count("coin 3")], [4, 4]);
            drawn.is_tidy();
        }
        assert!(tree.pictures().figure().svg().unwrap().contains("#queen"));
    }
    assert_eq!(Drawn::new(&tree.subtree("pay 2")).count("coin 3"), 1);

    #[watch(label = "root", choice = "take the card with the number {card}")]
    fn deal() {
        for card in 0..20 {
            leaves([card]);
        }
    }
    let wordy = record(deal);
    let labelled = Drawn::new(&wordy.tree().downward());
    assert_eq!(labelled.boxes.len(), 21);
    labelled.says("no room for the choices");
    assert!(!record(|| pay(24)).tree().figure().text().contains("no room"), "a shape has no words");
}

#[test]
fn a_wide_level_shows_its_first_calls() {
    for (count, written, rest) in [(10_001, "10,001", "9,995"), (50_000, "50,000", "49,994")] {
        let rootless = record(|| leaves(0..count));
        let wide = record(|| node("root", &|| leaves(0..count)));
        for (level, run) in [rootless, wide].iter().enumerate() {
            let drawn = Drawn::new(&run.tree());
            drawn.shows(&["0", "5", &format!("{rest} more")]);
            drawn.says(&format!("the first 6 of the {written} calls on level {level}."));
            drawn.says(&format!("{rest} calls on level {level} and below"));
        }
    }
}

#[test]
fn an_inner_run_must_be_in_the_outer_even_if_its_labels_were_not_kept() {
    let rootless = |count: u32| record(|| leaves((0..count).map(|_| "leaf")));
    let wide = |count: u32| record(|| spine(1, &|| leaves(0..count)));
    let pairs = [
        (rootless(10_001), rootless(5)),
        (rootless(50_000), rootless(20_000)),
        (wide(50_000), wide(3)),
        (wide(50_000), wide(20_000)),
    ];
    for (inner, outer) in pairs {
        assert!(inner.tree().inside(&outer).figure().text().contains("must make every call"));
    }
    let (late, all) = (record(|| leaves([30_000])), record(|| leaves(0..50_000)));
    Drawn::new(&late.tree().inside(&all)).says("1 of 50,000 calls");
}

#[test]
fn chinese_labels_notes_and_titles_fit_and_lose_nothing() {
    let (label, message) = ("把盘子从左边的柱子移到右边的柱子上", "将帅不能照面，".repeat(12));
    let run = record(|| {
        bush(4, label);
        panic!("{message}");
    });
    let drawn = Drawn::new(&run.tree().titled(&"汉诺塔".repeat(12)));
    assert_eq!(drawn.joined().matches(label).count(), 15);
    assert!(drawn.joined().contains(&message));
    drawn.is_tidy();
}

#[test]
fn an_odometers_place_values_stand_apart() {
    let radices = (1..=10).rev().collect_vec();
    let places = Drawn::new(&draw::odometer(&[0; 10], &radices)).areas("×");
    let gaps = places.iter().tuple_windows().map(|(left, right)| right[0] - left[2]).collect_vec();
    assert!(gaps.len() == 9 && gaps.iter().all(|&gap| gap >= 16.0), "{gaps:?}");
}

#[test]
fn gallery_captions_are_whole() {
    let captions =
        ["04752613", "family of 8", "a family of eight, seen in a mirror", "八个解的一族"];
    for (count, caption) in iproduct!([3, 12, 30, 46, 120], captions) {
        let drawn = Drawn::new(&draw::gallery((0..count).map(|_| (caption, draw::queens(9, &[])))));
        assert_eq!(drawn.joined(), caption.replace(' ', "").repeat(count));
        drawn.is_tidy();
    }
}

#[test]
fn heavy_pictures_give_way_before_a_figure_is_too_large() {
    #[watch(label = row, picture = board.clone())]
    fn show(row: u32, board: &Figure) {
        solution!();
    }
    let board = draw::tiling(&tromino::tile(64, (1, 2)).unwrap()).figure();
    let run = record(|| node("root", &|| (0..10).for_each(|row| show(row, &board))));
    assert_eq!(Drawn::new(&run.tree().pictures()).count("9"), 1);
}

#[test]
fn boxes_and_choices_never_overlap_or_leave_the_picture() {
    fn words(rng: &mut Rng, longest: usize) -> String {
        let letters = ['a', 'b', 'c', ' ', ',', '将'];
        (0..rng.usize(..=longest)).filter_map(|_| rng.choice(letters)).collect()
    }
    #[watch(label = label, choice = _choice, picture = draw::queens(2, &[]))]
    fn grow(
        label: &str,
        rng: &mut Rng,
        calls_left: &mut u32,
        most_children: u32,
        longest: usize,
    ) -> u32 {
        for _ in 0..rng.u32(u32::from(most_children == 1)..=most_children) {
            let Some(left) = calls_left.checked_sub(1) else { break };
            *calls_left = left;
            let (_choice, child) = (words(rng, longest), words(rng, longest));
            grow(&child, rng, calls_left, most_children, longest);
        }
        if rng.bool() {
            solution!();
        }
        rng.u32(..1_000)
    }
    let mut labelled = 0;
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let (mut calls, children, longest) = (rng.u32(..45), rng.u32(1..5), rng.usize(1..40));
        let root = words(&mut rng, longest);
        let tree = record(|| grow(&root, &mut rng, &mut calls, children, longest)).tree();
        let tree = if seed % 2 == 0 { tree.numbered().repeats() } else { tree.depth(4) };
        for tree in [tree.downward(), tree.sideways(), tree.pictures()] {
            let drawn = Drawn::new(&tree);
            drawn.is_tidy();
            assert!(drawn.page[2] <= 901.0);
            labelled += usize::from(!drawn.boxes.is_empty());
        }
    }
    assert!(labelled > 200, "only {labelled} trees had labels");
}

#[test]
fn an_empty_label_is_found_by_the_name_that_is_drawn() {
    let run = record(|| leaves([""]));
    for label in ["", "start"] {
        assert!(run.tree().subtree(label).figure().text().starts_with("From start: 1 call"));
    }
}

#[test]
fn a_worksheet_is_the_same_whatever_its_blanks_hide() {
    #[watch(label = word, choice = "add {letter}")]
    fn split(word: &str, number: u64) -> u64 {
        if word.len() == 3 && number.is_multiple_of(2) {
            solution!();
        }
        for letter in word.chars().take(if word.len() < 3 { 2 } else { 0 }) {
            split(&format!("{word}{letter}"), number + 1);
        }
        number
    }
    let tree = |word: &str, number| record(|| split(word, number)).tree().subtree(word);
    let shown = |tree: draw::Tree| (tree.figure().html(), format!("{tree:?}"));
    assert!(shown(tree("ab", 1)) != shown(tree("xy", 1)));
    assert!(shown(tree("ab", 1).blank_labels()) == shown(tree("xy", 1).blank_labels()));
    assert!(shown(tree("ab", 1).blank_answers()) == shown(tree("ab", 98).blank_answers()));
}

#[test]
fn a_worksheet_keeps_the_rest_and_has_room_to_write() {
    let tree = record(|| ways(4)).tree().numbered();
    Drawn::new(&tree.blank_labels()).shows(&["#1 = 5"]);
    Drawn::new(&tree.blank_answers()).shows(&["ways(4)", "#1 = "]);
    let chain = record(|| sum_to(100)).tree();
    for tree in [tree.sideways(), tree, chain] {
        let drawn = Drawn::new(&tree.blank_labels().blank_answers());
        drawn.is_tidy();
        assert!(!drawn.joined().contains('('), "{}", drawn.joined());
        for ([left, top, right, bottom], ..) in drawn.boxes {
            assert!(right - left >= 70.0 && bottom - top >= 24.0);
        }
    }
    let crowded = record(|| ways(15)).tree().blank_answers().figure().text();
    assert!(crowded.contains("1,973 calls leaves no room to write in"), "{crowded}");
}

#[test]
fn labels_show_what_sets_a_call_apart_or_say_how_they_could() {
    #[watch]
    fn reaches(weights: &[i64], n: usize, goal: i64) -> bool {
        if goal == 0 || n == 0 {
            return goal == 0;
        }
        reaches(weights, n - 1, goal) || reaches(weights, n - 1, goal - weights[n - 1])
    }
    #[watch]
    fn halve<T>(list: &[T]) {
        if list.len() > 1 {
            halve(&list[..list.len() / 2]);
            halve(&list[list.len() / 2..]);
        }
    }
    let svg = record(|| reaches(&[7, 31, 2, 15, 6, 1], 6, 13)).tree().figure().svg().unwrap();
    assert!(svg.contains("6, 13)") && svg.contains("0, -25)"), "{svg}");
    assert!(record(|| halve(&[5, 2, 8])).tree().figure().text().contains("T: Debug"));
}
