//! What the player is given for each step.

use std::cell::Cell;

use boardwork::prelude::*;

use crate::timeline::Timeline;

fn is_safe(queens: &[usize], row: usize, col: usize) -> bool {
    (0..row).all(|r| !queens::attacks((r, queens[r]), (row, col)))
}

#[watch(label = queens::word(queens), choice = "column {col}", picture = draw::queens(n, queens))]
fn place(n: usize, queens: &mut Vec<usize>) {
    let row = queens.len();
    if row == n {
        solution!();
        return;
    }
    for col in 0..n {
        if is_safe(queens, row, col) {
            queens.push(col); // choose
            place(n, queens); // explore
            queens.pop(); // undo
        }
    }
}

/// A picture whose only text is the list.
fn row_of<T: ToString>(items: &[T]) -> Figure {
    let text = items.iter().map(T::to_string).join(" ");
    draw::gallery([(text, draw::grid(1, 8))])
}

#[test]
fn every_line_is_a_step_with_its_variables() {
    let timeline = Timeline::of(&record(|| place(1, &mut vec![])));
    let steps = timeline
        .steps
        .iter()
        .map(|step| format!("{} {} | {}", step.kind, step.code[0], step.values()));
    let expected = [
        "c fn place(n: usize, queens: &mut Vec<usize>) { | n = 1, queens = []",
        "l let row = queens.len(); | n = 1, queens = []",
        "l if row == n { | n = 1, queens = [], row = 0",
        "l for col in 0..n { | n = 1, queens = [], row = 0",
        "l if is_safe(queens, row, col) { | n = 1, queens = [], row = 0, col = 0",
        "l queens.push(col); // choose | n = 1, queens = [], row = 0, col = 0",
        "l place(n, queens); // explore | n = 1, queens = [0], row = 0, col = 0",
        "c fn place(n: usize, queens: &mut Vec<usize>) { | n = 1, queens = [0]",
        "l let row = queens.len(); | n = 1, queens = [0]",
        "l if row == n { | n = 1, queens = [0], row = 1",
        "s solution!(); | n = 1, queens = [0], row = 1",
        "l return; | n = 1, queens = [0], row = 1",
        "r } | n = 1, queens = [0]",
        "l queens.pop(); // undo | n = 1, queens = [0], row = 0, col = 0",
        "l for col in 0..n { | n = 1, queens = [], row = 0",
        "r } | n = 1, queens = []",
    ];
    assert_eq!(steps.collect_vec(), expected);
    assert!(timeline.steps.iter().all(|step| step.picture.is_some()));
    assert_eq!(timeline.steps[7].words, ["0", "column 0"]);
    assert_eq!(timeline.steps[7].code[1], "place(n, queens); // explore");
    assert_eq!(timeline.steps[6].steady_values(), "n = 1, row = 0, col = 0");
}

#[test]
fn counts_are_the_published_ones_and_dead_ends_need_no_macro() {
    for n in 0..=10 {
        let run = record(|| place(n, &mut vec![]));
        assert_eq!(
            (Ok(run.calls()), Ok(run.solutions())),
            (data::oeis("A319283", n), data::oeis("A000170", n))
        );
    }
    let timeline = Timeline::of(&record(|| place(4, &mut vec![])));
    let stuck = timeline.steps.iter().filter(|step| step.kind == 'b').map(|step| step.values());
    let boards = ["[0, 2]", "[0, 3, 1]", "[3, 0, 2]", "[3, 1]"];
    assert_eq!(stuck.collect_vec(), boards.map(|board| format!("n = 4, queens = {board}")));
}

#[test]
fn a_leaf_is_a_dead_end_only_if_its_function_really_seeks_solutions() {
    #[watch]
    fn seeks(n: u32) {
        if n == 1 {
            solution! {}
        }
    }
    #[watch]
    fn only_quotes() -> &'static str {
        "solution!()"
    }
    assert_eq!(Timeline::of(&record(|| seeks(0))).count("b"), 1);
    assert_eq!(Timeline::of(&record(only_quotes)).count("b"), 0);
}

#[test]
fn eight_queens_falls_back_to_calls_and_reaches_its_last_solution() {
    let timeline = Timeline::of(&record(|| place(8, &mut vec![])));
    assert_eq!(
        [timeline.count("c"), timeline.count("rb"), timeline.count("s")],
        [2_057, 2_057, 92]
    );
    assert!(timeline.notice.contains("only calls") && !timeline.notice.contains("holds only"));
    let last = timeline.steps.iter().rfind(|step| step.kind == 's').unwrap();
    assert!(last.values().contains("[7, 3, 0, 2, 5, 1, 6, 4]") && last.picture.is_some());
    let last_call = timeline.steps.iter().rfind(|step| step.kind == 'c').unwrap();
    assert_eq!(last_call.code[1], "place(n, queens); // explore");
}

#[test]
fn lines_give_way_when_every_rejection_is_a_step_too() {
    #[watch(picture = draw::queens(n, queens))]
    fn verbose(n: usize, queens: &mut Vec<usize>) {
        let row = queens.len();
        if row == n {
            return solution!();
        }
        for col in 0..n {
            count!("checks");
            if is_safe(queens, row, col) {
                queens.push(col);
                verbose(n, queens);
                queens.pop();
            } else {
                reject!("column {col}");
                picture!(draw::queens(n, queens).trying((row, col)));
            }
        }
    }
    let timeline = Timeline::of(&record(|| verbose(8, &mut vec![])));
    assert_eq!([timeline.count("s"), timeline.count("x")], [92, 13_664]);
    assert!(
        Timeline::of(&record(|| verbose(10, &mut vec![]))).notice.contains("holds only the first")
    );
}

#[test]
fn a_default_label_is_the_call_and_the_result_is_its_answer() {
    struct Opaque;
    #[watch]
    fn longest(word: &str, _: u8, (a, b): (u8, u8), other: Opaque, many: &[u64]) -> Option<String> {
        let Opaque = other;
        many.get(usize::from(a + b))?;
        Some(word.repeat(2))
    }
    let timeline = Timeline::of(&record(|| {
        (longest("ab", 0, (1, 2), Opaque, &[7; 50]), longest("", 0, (0, 0), Opaque, &[]))
    }));
    let words = timeline.steps.iter().flat_map(|step| &step.words).collect_vec();
    assert_eq!(
        words,
        [
            "longest(\"ab\", 1, 2, other, many)",
            "Some(\"abab\")",
            "longest(\"\", 0, 0, other, [])",
            "None"
        ]
    );
    assert_eq!(timeline.steps[0].variables[3], ('n', "other".into(), String::new()));
}

#[test]
fn a_value_that_is_lent_or_moved_is_left_out_and_never_stale() {
    #[watch]
    fn lends(shared: &Cell<u32>) -> usize {
        let mut list = vec![1];
        let alias = &mut list;
        alias.push(2);
        alias.push(3);
        let length = list.len();
        shared.set(7);
        let moved = list;
        length + moved.len()
    }
    let timeline = Timeline::of(&record(|| lends(&Cell::new(0))));
    let values = |code: &str| timeline.at(code)[0].values();
    assert_eq!(values("alias.push(3)"), "shared = Cell { value: 0 }, alias = [1, 2]");
    assert_eq!(values("let length"), "shared = Cell { value: 0 }, list = [1, 2, 3]");
    assert_eq!(values("length +"), "shared = Cell { value: 7 }, length = 3, moved = [1, 2, 3]");
    assert_eq!(timeline.at("length +")[0].steady_values(), "length = 3, moved = [1, 2, 3]");
}

#[test]
fn a_list_stays_on_show_while_a_loop_reads_it() {
    #[watch]
    fn largest(list: Vec<u8>) -> u8 {
        let mut best = 0;
        for item in list.iter() {
            best = best.max(*item);
        }
        best
    }
    let timeline = Timeline::of(&record(|| largest(vec![3, 1])));
    assert!(timeline.steps.iter().all(|step| step.values().starts_with("list = [3, 1]")));
}

#[test]
fn a_waiting_caller_keeps_only_what_its_call_cannot_change() {
    #[watch]
    fn bump(counter: &mut u32, _list: &[u32]) -> u32 {
        *counter += 1;
        *counter
    }
    #[watch]
    fn caller(fixed: u32) -> u32 {
        let (mut counter, mut total, list) = (0, 0, vec![fixed]);
        total += bump(&mut counter, &list);
        total + counter + list[0]
    }
    let timeline = Timeline::of(&record(|| caller(5)));
    assert_eq!(
        timeline.at("total +=")[0].values(),
        "fixed = 5, counter = 0, total = 0, list = [5]"
    );
    assert_eq!(timeline.at("total +=")[0].steady_values(), "fixed = 5, total = 0, list = [5]");
}

#[test]
fn the_state_stays_readable_round_a_loop_over_moves_of_the_users_own_type() {
    #[derive(Debug)]
    struct Pile(Vec<u8>);
    #[derive(Clone, Copy, Debug)]
    struct Move(u8);
    impl Pile {
        fn moves(&self) -> Vec<Move> {
            if self.0.len() < 2 { vec![Move(0), Move(1)] } else { vec![] }
        }
        fn play(&mut self, Move(card): Move) {
            self.0.push(card);
        }
        fn undo(&mut self, _: Move) {
            self.0.pop();
        }
        #[watch(picture = row_of(&self.0))]
        fn explore(&mut self) {
            for next in self.moves() {
                self.play(next);
                self.explore();
                self.undo(next);
            }
        }
    }
    let timeline = Timeline::of(&record(|| Pile(vec![]).explore()));
    assert!(
        timeline
            .steps
            .iter()
            .all(|step| step.picture.is_some() && step.values().starts_with("self = Pile"))
    );
}

#[test]
fn each_move_of_hanoi_is_a_step() {
    type Pegs = [Vec<u8>; 3];
    fn drawn(pegs: &Pegs) -> Figure {
        row_of(&pegs.each_ref().map(|peg| format!("[{}]", peg.iter().join(""))))
    }
    #[watch(label = "{n}: {from}→{to}", picture = drawn(pegs))]
    fn watched(n: u8, from: usize, to: usize, pegs: &mut Pegs) {
        if n > 0 {
            watched(n - 1, from, 3 - from - to, pegs);
            let disc = pegs[from].pop().unwrap();
            pegs[to].push(disc);
            watched(n - 1, 3 - from - to, to, pegs);
        }
    }
    fn with_macros(n: u8, from: usize, to: usize, pegs: &mut Pegs) {
        call!("{n}: {from}→{to}");
        if n > 0 {
            with_macros(n - 1, from, 3 - from - to, pegs);
            let disc = pegs[from].pop().unwrap();
            pegs[to].push(disc);
            picture!(drawn(pegs));
            with_macros(n - 1, 3 - from - to, to, pegs);
        }
    }
    let moves = ["[2] [1] []", "[] [1] [2]", "[] [] [21]"];
    let timeline = Timeline::of(&record(|| watched(2, 0, 2, &mut [vec![2, 1], vec![], vec![]])));
    let lifted =
        ["[21] [] []", "[2] [] []", moves[0], "[] [1] []", moves[1], "[] [] [2]", moves[2]];
    assert_eq!(timeline.states(), lifted);
    assert!(timeline.steps.iter().all(|step| step.picture.is_some()));

    let timeline =
        Timeline::of(&record(|| with_macros(2, 0, 2, &mut [vec![2, 1], vec![], vec![]])));
    assert_eq!((timeline.states(), timeline.count("p")), (moves.map(String::from).to_vec(), 3));
}

#[test]
fn each_move_of_a_merge_is_a_step() {
    #[watch(picture = row_of(list))]
    fn sort(list: &mut [u8], low: usize, high: usize) {
        if high - low < 2 {
            return;
        }
        let middle = (low + high) / 2;
        sort(list, low, middle);
        sort(list, middle, high);
        let (left, right) = (list[low..middle].to_vec(), list[middle..high].to_vec());
        let (mut i, mut j) = (0, 0);
        while i + j < high - low {
            if j == right.len() || (i < left.len() && left[i] <= right[j]) {
                list[low + i + j] = left[i];
                i += 1;
            } else {
                list[low + i + j] = right[j];
                j += 1;
            }
        }
    }
    let timeline = Timeline::of(&record(|| sort(&mut [4, 2, 3, 1], 0, 4)));
    let halves = ["4 2 3 1", "2 2 3 1", "2 4 3 1", "2 4 1 1", "2 4 1 3"];
    assert_eq!(
        timeline.states(),
        [&halves[..], &["1 4 1 3", "1 2 1 3", "1 2 3 3", "1 2 3 4"]].concat()
    );
    assert!(
        timeline.steps.iter().flat_map(|step| &step.variables).all(|(how, ..)| "sv".contains(*how))
    );

    let run = record(|| {
        call!("merge");
        (1..=3).for_each(|length| picture!(row_of(&[1, 2, 3][..length])));
    });
    assert_eq!(Timeline::of(&run).states(), ["1", "1 2", "1 2 3"]);
}

#[test]
fn the_return_shows_what_the_last_line_did() {
    fn merge(list: &mut [u8]) {
        list.sort_unstable();
    }
    #[watch(picture = row_of(list))]
    fn by_a_helper(list: &mut [u8]) {
        merge(list);
    }
    #[watch(picture = row_of(list))]
    fn by_a_loop(list: &mut [u8]) {
        for item in list {
            *item += 1;
        }
    }
    assert_eq!(Timeline::of(&record(|| by_a_helper(&mut [2, 1]))).states(), ["2 1", "1 2"]);
    assert_eq!(Timeline::of(&record(|| by_a_loop(&mut [2, 1]))).states(), ["2 1", "3 2"]);
}

#[test]
fn a_picture_may_use_a_loops_variables_and_an_argument_that_is_shadowed() {
    #[watch(picture = row_of(&[var / 3, var % 3]), picture = row_of(&[turns]))]
    fn count(turns: usize) {
        for var in 2..turns {
            let turns = var.to_string();
            assert!(!turns.is_empty());
        }
    }
    assert_eq!(Timeline::of(&record(|| count(4))).states(), ["4", "0 2", "4", "1 0", "4"]);
}

#[test]
fn the_macros_work_inside_a_watched_function() {
    #[watch]
    fn halve(n: u32) -> u32 {
        let half = n / 2;
        call!("{n} to {half}");
        count!("halvings");
        if n == 1 {
            dead_end!();
            return answer!(0);
        }
        reject!("stopping");
        picture!(row_of(&[n]));
        choice!("down");
        answer!(1 + halve(half))
    }
    let run = record(|| halve(4));
    assert_eq!([run.calls(), run.count("halvings"), run.rejections()], [3, 3, 2]);
    let (svg, timeline) = (run.tree().figure().svg().unwrap(), Timeline::of(&run));
    assert!(["4 to 2", "1 to 0", "= 2", "down", "dead end"].iter().all(|text| svg.contains(text)));
    assert_eq!(timeline.steps[0].words, ["4 to 2"]);
    assert_eq!(timeline.states(), ["4", "2"]);
}

#[test]
fn the_source_is_shown_as_it_was_written() {
    struct Holder;
    impl Holder {
        /// Not part of the listing.
        #[watch]
        #[rustfmt::skip]
        pub(crate) fn 将<'a, T>(items: &'a [T]) -> &'a T
        where
            T: Copy,
        {
            // </script> stays text
            &items[ 0 ]
        }
    }
    let timeline = Timeline::of(&record(|| *Holder::将(&[1])));
    let expected = "pub(crate) fn 将<'a, T>(items: &'a [T]) -> &'a T\nwhere\n    T: Copy,\n{\n    \
                    // </script> stays text\n    &items[ 0 ]\n}";
    assert_eq!(timeline.source.join("\n"), expected);
    assert_eq!(timeline.steps[1].code, ["&items[ 0 ]"]);
}

#[test]
fn values_shown_equal_the_real_ones_on_any_walk() {
    #[watch]
    fn walk(rng: &mut Rng, path: &mut Vec<u8>, _seen: &mut Vec<String>) {
        let mut total = 0;
        for _ in 0..rng.usize(..4 - path.len().min(3)) {
            let turn = rng.u8(..9);
            total += turn;
            path.push(turn);
            walk(rng, path, _seen);
            path.pop();
            _seen.push(format!("path = {path:?}, total = {total}, turn = {turn}"));
        }
    }
    for seed in 0..40 {
        let mut seen = vec![];
        let timeline =
            Timeline::of(&record(|| walk(&mut Rng::with_seed(seed), &mut vec![], &mut seen)));
        let shown = timeline.steps.iter().filter(|step| step.code[0].starts_with("_seen"));
        let shown = shown.map(|step| step.values().split_once("), ").unwrap().1.to_string());
        assert_eq!(shown.collect_vec(), seen);
    }
}
