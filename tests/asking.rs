//! What predictions and sliders refuse, and what they show where no script runs.

use boardwork::prelude::*;

/// All that is left of a figure in a notebook that isn't trusted.
fn untrusted(figure: &dyn Draw) -> String {
    let figure = figure.figure();
    figure.html().split("<script>").next().unwrap().to_string() + &figure.text()
}

#[track_caller]
fn assert_refuses(figure: &dyn Draw, words: &str) {
    let text = figure.figure().text();
    assert!(text.starts_with("Can't draw this") && text.contains(words), "{text}");
}

#[test]
fn a_still_prediction_has_its_question_and_not_its_value() {
    let still = untrusted(&predict("How many?", "ninety-two").because("There are ninety-two."));
    assert!(still.contains("How many?") && !still.contains("ninety"));
}

#[test]
fn a_prediction_that_cannot_be_answered_is_refused() {
    assert_refuses(&predict(" ", 1), "the question has 0 characters");
    assert_refuses(&predict("What?", ""), "a value has 0 characters");
    assert_refuses(&predict("What?", "7".repeat(201)), "201 characters, but must have 1 to 200");
    assert_refuses(&predict("What?", 1).among([1, 1]), "all different");
    assert_refuses(&predict("What?", 1).among(["1", "1.0"]), "all different");
    assert_refuses(&predict("What?", 1).among([1]), "2 to 12 choices");
    assert_refuses(&predict("What?", 1).among(0..), "2 to 12 choices");
    assert_refuses(&predict("What?", 1).among([2, 3]), "none of the choices");
}

#[test]
fn a_slider_past_its_limits_is_refused() {
    let board = |n| draw::queens(n, &[]);
    assert_refuses(&slider("n", 4..4, board), "no values");
    assert_refuses(&slider("n", 0.., |_: u64| -> Figure { unreachable!() }), "can have 200");
    assert_refuses(&slider("n", 4..8, board).starting_at(8), "starts at 8");
    assert_refuses(&slider("n", 4..8, |n| predict("What?", n)), "nothing with controls");
    let stacked = |n| board(n).above(&predict("What?", n).titled("A title"));
    assert_refuses(&slider("n", 4..8, stacked), "nothing with controls");
    let numbers = |n: usize| draw::grid(32, 32).text(|row, col| n + row + col);
    assert_refuses(&slider("n", 0..200, numbers), "full at n = ");
}

#[test]
fn a_slider_starts_at_the_value_even_if_all_begin_alike() {
    let word = |end: usize| format!("{}{end}", "a".repeat(50));
    let words = slider("word", (4..8).map(word), |it| draw::queens(it[50..].parse().unwrap(), &[]));
    assert!(words.starting_at(word(6)).figure().text().contains("A board of 6×6"));
    assert_refuses(&words.starting_at(word(9)), "isn't a value of it");
}

#[test]
fn one_bad_value_costs_a_slider_only_its_own_figure() {
    let figure = slider("n", [8, 99], |n| draw::queens(n, &[])).figure();
    assert!(figure.text().contains("A board of 8×8") && figure.html().contains("side is 99"));
}

#[test]
fn users_text_stays_text() {
    const TEXT: &str = "</script><img src=x>";
    #[watch(label = TEXT)]
    fn down(n: u8) -> &'static str {
        if n > 0 { down(n - 1) } else { TEXT }
    }
    let run = record(|| down(3));
    let figures = [
        predict(TEXT, TEXT).among([TEXT, "no"]).because(TEXT).figure(),
        slider(TEXT, [TEXT], |text| draw::table(&[text], [row![text]])).figure(),
        run.quiz(),
        run.worksheet().heading(TEXT).explaining("TEXT", TEXT).figure(),
        run.worksheet().heading(TEXT).explaining("TEXT", TEXT).key(),
    ];
    for html in figures.map(|figure| figure.html()) {
        assert!(html.contains("img src=x") && !html.contains("<img src=x"), "{html}");
        assert_eq!(html.matches("</script>").count(), html.matches("<script>").count());
    }
}
