//! `experiment` ends in a true figure or a plain sentence.

use std::hint::black_box;
use std::time::Duration;

use boardwork::prelude::*;

#[watch]
fn explode(depth: usize) {
    if depth < 100 {
        explode(depth + 1);
        explode(depth + 1);
    }
}

#[test]
fn it_shows_what_the_cell_would_have_shown() {
    let board = || draw::queens(4, &[1, 3, 0, 2]);
    let figure = experiment(board);
    assert_eq!((figure.html(), figure.text()), (board().figure().html(), board().figure().text()));
    let value = experiment(|| vec!["<b>"]);
    assert_eq!(value.text(), r#"["<b>"]"#);
    assert!(!value.html().contains("<b>"));
    assert!(experiment(|| vec![0; 1_000_000]).text().len() < 21_000);
}

#[test]
fn a_panic_becomes_a_sentence() {
    let cases: [(fn(), &str); 4] = [
        (|| _ = [0; 8][black_box(8)], "position 8 of a list whose last position is 7."),
        (|| _ = 1 / black_box(0), "divided by 0."),
        (|| _ = tromino::tile(6, (0, 0)).unwrap(), "No result: the side is 6, but it must be"),
        (|| panic!("use <letters>"), "No result: use <letters>."),
    ];
    for (code, words) in cases {
        let figure = experiment(code);
        assert!(figure.text().contains(words), "{}", figure.text());
        assert!(!figure.text().contains("panicked") && !figure.html().contains("<letters>"));
    }
}

#[test]
fn partial_counts_are_never_drawn() {
    let figure = experiment(|| {
        let calls = record_for(0.01, || explode(0)).calls();
        draw::plot("Cost", "n", "calls").line("calls", [(1, 1), (2, calls)])
    });
    assert!(
        figure.text().starts_with("No result: The recording ran out of time, so"),
        "{}",
        figure.text()
    );
}

#[test]
fn a_run_that_was_cut_short_may_still_show_itself_or_be_asked_about() {
    let tree = experiment(|| record_for(0.01, || explode(0)).tree()).text();
    assert!(tree.contains("still running") && !tree.starts_with("No result"), "{tree}");
    let asked = experiment(|| {
        let run = record_for(0.01, || explode(0));
        run.stopped().map(|_| run.calls() > 0)
    });
    assert_eq!(asked.text(), "Some(true)");
}

#[test]
fn a_tree_is_not_drawn_inside_one_that_was_cut_short() {
    let outer = record_for(0.01, || explode(0));
    let text = record(|| explode(99)).tree().inside(&outer).figure().text();
    assert!(text.contains("the outer run is incomplete. The search was still running"), "{text}");
}

#[test]
#[cfg(unix)]
fn unwatched_code_cannot_take_the_stack_or_the_memory() {
    fn deep(n: u64) -> u64 {
        if n == 0 { 0 } else { black_box(deep(n + 1)) + 1 }
    }
    // This one overflows inside the allocator, where it mustn't be left holding a lock.
    fn allocating(n: usize) -> usize {
        let list = black_box(vec![0_u8; 1 + n % 50]);
        if n == 0 { 0 } else { black_box(allocating(n + 1)) + list.len() }
    }
    assert!(experiment(|| deep(1)).text().contains("ran out of stack"));
    assert!(experiment(|| record(|| allocating(1)).calls()).text().contains("ran out of stack"));
    let growing = experiment(|| (0..1_000_000).map(|_| vec![1_u8; 1 << 20]).collect_vec().len());
    assert!(growing.text().contains("more than 750 MB"), "{}", growing.text());
    // Rust aborts when it is refused memory, and only a process of its own can contain that.
    assert!(experiment(|| vec![1_u8; black_box(1 << 50)].len()).text().contains("750 MB"));
}

#[test]
#[cfg(unix)]
fn an_endless_loop_does_not_go_on_after_its_sentence() {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    // With `fork`, the loop turns only its own copy of this.
    static TURNS: AtomicU64 = AtomicU64::new(0);
    fn spin() {
        loop {
            black_box(vec![TURNS.fetch_add(1, Relaxed)]);
        }
    }
    let is_still = |_| {
        let before = TURNS.load(Relaxed);
        std::thread::sleep(Duration::from_millis(200));
        TURNS.load(Relaxed) == before
    };
    for code in [spin, || drop(record(spin))] {
        assert!(experiment_for(0.2, code).text().contains("still running after 0.2 seconds"));
        assert!((0..100).any(is_still));
    }
}

#[test]
fn unwatched_code_is_stopped_unless_a_recording_inside_asks_for_longer() {
    let nap = || std::thread::sleep(Duration::from_secs(1));
    let text = experiment_for(0.2, move || {
        loop {
            nap()
        }
    })
    .text();
    assert!(text.contains("still running after 0.2 seconds"), "{text}");
    assert_eq!(experiment_for(0.5, move || record_for(60.0, nap).calls()).text(), "0");
    assert!(experiment_for(-1.0, nap).text().contains("the time limit is -1 seconds"));
}

#[test]
fn a_recording_that_ends_before_its_first_call_does_not_blame_the_attribute() {
    let text = record(|| tromino::tile(6, (0, 0)).unwrap()).player().text();
    assert!(text.contains("the side is 6") && !text.contains("#[watch]"), "{text}");
}

#[test]
fn a_range_names_the_value_and_what_is_allowed() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40 {
        let [value, least, end] = [(); 3].map(|()| rng.i32(-4..5));
        let text = experiment(move || in_range!(value, least..end)).text();
        let allowed = match end - least {
            ..=0 => "the other values leave it no room".into(),
            1 => format!("it must be {least}"),
            _ => format!("it must be from {least} to {}", end - 1),
        };
        let refusal = format!("No result: value is {value}, but {allowed}.");
        assert_eq!(text, if (least..end).contains(&value) { "()".into() } else { refusal });
    }
    let hole = (2_usize, 5);
    assert_eq!(
        experiment(move || in_range!(hole, 0..5)).text(),
        "No result: hole is (2, 5), but its row and column must be from 0 to 4."
    );
    assert!(
        experiment(|| in_range!(1_000_u64, ..=9))
            .text()
            .ends_with("1,000, but it must be at most 9.")
    );
}

#[test]
fn values_beside_a_figure_are_shown_too() {
    let board = || draw::queens(4, &[1, 3]);
    let pair = experiment(move || (board(), 92));
    assert!(pair.html().contains(&board().figure().html()) && pair.html().contains(", 92)</pre>"));
    assert_eq!(pair.text(), format!("{}\n(<figure above>, 92)", board().figure().text()));
    assert_eq!(experiment(move || [board(), board()]).html().matches("<img").count(), 2);
    assert_eq!(experiment(move || Some(board())).html(), board().figure().html());
}

#[test]
fn a_row_that_fails_leaves_the_rest_of_its_table() {
    let table = experiment(|| {
        let rows = (0..4).map(|n| {
            in_range!(n, 1..);
            let run = record(|| assert!(n != 2, "two is too many"));
            row![n, run.calls()]
        });
        draw::table(&["n", "calls"], rows)
    });
    let notes = "Row 1 is left out: n is 0, but it must be at least 1.\nRow 3 is left out: two is \
                 too many.";
    assert_eq!(table.text(), format!("n  calls\n1      0\n3      0\n{notes}"));
}

#[test]
fn a_value_that_fails_leaves_the_rest_of_its_slider() {
    let boards = |start: usize| {
        experiment(move || slider("n", 0..3, |n| draw::queens(12 / n, &[])).starting_at(start))
    };
    assert!(boards(0).text().ends_with("at n = 0. No result: A number was divided by 0."));
    assert!(boards(2).text().contains("A slider of 3 values, at n = 2. A board of 6×6"));
}

#[test]
#[cfg(unix)]
fn a_recording_has_its_experiments_time() {
    let limit = |seconds| experiment_for(seconds, || record(|| explode(0)).tree()).text();
    let advice = "after 10.5 seconds and was stopped. Try a smaller input, or allow longer with \
                  experiment_for(";
    assert!(limit(12.5).contains(advice));
}
