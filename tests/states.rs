//! The pictures of a search's state: bars, pegs, Sudokus, tables of answers and polyominoes.

#[path = "support/drawn.rs"]
#[allow(dead_code, reason = "the rest is for trees")]
mod drawn;

use boardwork::prelude::*;
use drawn::Drawn;

#[track_caller]
fn assert_refused(drawing: impl Draw, words: &str) {
    let figure = drawing.figure();
    assert!(figure.html().contains("boardwork-error"), "{}", figure.text());
    assert!(figure.text().contains(words), "{}", figure.text());
}

#[test]
fn any_list_draws_as_tidy_bars() {
    let mut rng = Rng::with_seed(1);
    for length in (0..=200).step_by(5) {
        let list = (0..length).map(|_| rng.i32(-20..100)).collect_vec();
        let start = rng.usize(0..=length);
        let drawn = Drawn::new(&draw::bars(&list).marked(start..length));
        drawn.is_tidy();
        drawn.says(&format!("{start}..{length} is marked"));
    }
    Drawn::new(&draw::bars(&[f64::MAX, f64::MIN, 0.0])).is_tidy();
}

#[test]
fn any_table_shows_each_entry_once() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..30 {
        let (rows, cols) = (rng.usize(1..6), rng.usize(1..10));
        let entry = |row, col| format!("<{row}&{col}>");
        let table = (0..rows).map(|r| (0..cols).map(|c| entry(r, c)).collect_vec()).collect_vec();
        let [to, from] = [(); 2].map(|()| (rng.usize(0..rows), rng.usize(0..cols)));
        let drawn = Drawn::new(&draw::memo(&table).rows(0..rows).entry(to, &[from]));
        drawn.is_tidy();
        assert!(iproduct!(0..rows, 0..cols).all(|(row, col)| drawn.count(&entry(row, col)) == 1));
    }
}

#[test]
fn a_disc_is_marked_just_when_it_lies_on_a_smaller_one() {
    for pile in (1..=4).permutations(4) {
        let drawn = Drawn::new(&draw::pegs(&[vec![], pile.clone(), vec![]]));
        drawn.is_tidy();
        let misplaced = pile.windows(2).filter(|pair| pair[0] < pair[1]).count();
        assert_eq!(drawn.alt.matches("is on a smaller one").count(), misplaced);
    }
}

#[test]
fn two_equal_digits_clash_just_when_they_share_a_row_a_column_or_a_box() {
    let boxes = "AABB AABB CCDD CCDD".replace(' ', "").into_bytes();
    for [a, b] in (0..16).array_combinations() {
        let clash = a / 4 == b / 4 || a % 4 == b % 4 || boxes[a] == boxes[b];
        let digits = (0..16).map(|at| usize::from(at == a || at == b)).collect_vec();
        let grid = digits.chunks(4).map(<[usize]>::to_vec).collect_vec();
        assert_eq!(sudoku::parse(&digits.iter().join("")).ok(), (!clash).then(|| grid.clone()));
        assert_eq!(draw::sudoku(&grid).figure().text().contains("clashes"), clash);
    }
}

#[test]
fn a_sudoku_shows_the_candidates_of_its_empty_squares_alone() {
    let grid = sudoku::parse("12|34\n34|12\n--+--\n21|43\n43|00").unwrap();
    let count = |sudoku: draw::Sudoku| Drawn::new(&sudoku).count("4");
    assert_eq!(count(draw::sudoku(&grid)), 4);
    assert_eq!(count(draw::sudoku(&grid).candidates(|_| vec![4])), 6);
}

#[test]
fn bad_input_is_named_in_the_pictures_place() {
    assert_refused(draw::bars(&[0; 201]), "201 items");
    assert_refused(draw::bars(&[f64::NAN]), "item 0");
    assert_refused(draw::bars(&[1, 2]).marked(1..3), "1..3");
    assert_refused(draw::pegs(&[]), "0 pegs");
    assert_refused(draw::pegs(&[vec![21]]), "size is 21");
    assert_refused(draw::memo(&[[0; 33]]), "1×33");
    assert_refused(draw::memo(&[[0; 3]]).entry((0, 1), &[(1, 0)]), "(1, 0)");
    assert_refused(draw::sudoku(&vec![vec![0; 5]; 5]), "4 or 9");
    assert_refused(draw::sudoku(&vec![vec![0; 4]; 4]).focus((4, 0)), "(4, 0)");
    assert_refused(draw::sudoku(&vec![vec![0; 4]; 4]).candidates(|_| vec![0]), "candidate 0");
    assert_refused(draw::polyominoes(2, 2, &[('L', vec![(2, 0)])]), "(2, 0)");
    assert_refused(draw::polyominoes(2, 33, &[]), "33");
}

#[test]
fn each_works_in_a_player_and_beside_the_others() {
    let pictures = [
        draw::bars(&[2, 1]).figure(),
        draw::pegs(&[vec![2, 1], vec![]]).figure(),
        draw::memo(&[[1, 1]]).figure(),
        draw::sudoku(&vec![vec![0; 4]; 4]).figure(),
        draw::polyominoes(1, 2, &[('<', vec![(0, 0), (0, 1)])]).figure(),
    ];
    for (left, right) in pictures.iter().cartesian_product(&pictures) {
        Drawn::new(&left.beside(right)).is_tidy();
    }
    let player = draw::steps((1..).zip(pictures));
    assert!(player.text().starts_with("A player of 5"), "{}", player.text());
}

#[test]
fn bars_are_described_by_their_own_digits() {
    assert_eq!(draw::bars(&[u64::MAX]).figure().text(), "1 bar: 18446744073709551615.");
    assert_eq!(draw::bars(&[0.1_f32, 2.0]).figure().text(), "2 bars: 0.1, 2.");
}

#[test]
fn a_frame_off_the_board_is_refused() {
    let board = draw::tiling(&vec![vec![0; 4]; 4]);
    assert!(board.focus((2, 2), 2).figure().svg().is_ok());
    for (corner, side) in [((4, 0), 1), ((3, 3), 2), ((0, 0), usize::MAX)] {
        assert_refused(board.focus(corner, side), "must lie on the 4×4 board");
    }
}

#[test]
fn the_numbers_on_a_route_fit_their_marks() {
    let route = iproduct!(0..32, 0..32).collect_vec();
    let svg =
        draw::grid(32, 32).text(|r, c| 32 * r + c).route(&route[1_000..]).figure().svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let marks = document.descendants().filter(|node| node.attribute("stroke") == Some("#0072b2"));
    let widths =
        marks.filter_map(|mark| mark.attribute("width")?.parse::<f64>().ok()).collect_vec();
    // Four digits of 13 pixels, in a typeface whose digits are 0.556 of that wide.
    assert!(widths.len() == 24 && widths.iter().all(|&width| width > 4.0 * 13.0 * 0.556));
}
