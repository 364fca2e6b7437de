//! The first step of parsing a puzzle: find its lines, and write each empty square as a dot.

use itertools::Itertools;

use crate::Result;
use crate::error::require;

/// The signs that always stand for an empty square.
pub const BLANKS: [char; 5] = ['.', '0', '_', 'x', '?'];

/// The signs that stand for an empty square in some puzzles, and draw a frame in others.
pub const STROKES: [char; 2] = ['*', '-'];

const SEPARATORS: &str = " \t|+,;:[](){}\"'";

/// Returns the lines that may hold squares, in ASCII. Comments, titles and plain borders are
/// left out.
pub fn clean(puzzle: &str) -> Result<Vec<String>> {
    let puzzle = puzzle.replace('\u{feff}', "").replace('…', "...");
    let puzzle: String = puzzle.chars().map(to_ascii).collect();
    let lines = puzzle.split(['\n', '\r']).filter(|line| !line.is_empty()).collect_vec();
    let may_have_title = lines.iter().filter(|line| !line.trim().is_empty()).count() > 1;
    let is_skipped = |line: &str| {
        line.trim().starts_with('#') || is_border(line) || (may_have_title && has_word(line))
    };
    let lines = lines.into_iter().filter(|line| !is_skipped(line)).map(String::from).collect_vec();
    for sign in lines.concat().chars() {
        require!(
            is_square(sign) || STROKES.contains(&sign) || SEPARATORS.contains(sign),
            "the puzzle has {sign:?}, but a square must be a digit or a dot"
        );
    }
    Ok(lines)
}

/// Returns the ASCII sign that has the same meaning in a puzzle, or else the sign itself.
fn to_ascii(sign: char) -> char {
    match sign {
        'X' | 'Ｘ' | '×' => 'x',
        '·' | '•' | '。' | '・' | '□' => '.',
        '–' | '—' | '−' => '-',
        '、' => ',',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        // The other box-drawing characters are horizontal lines, corners and crossings.
        '─'..='╿' => '=',
        // The full-width forms are in the same order as ASCII.
        '！'..='～' => char::from((sign as u32 - '！' as u32) as u8 + b'!'),
        _ if sign.is_whitespace() && !"\t\r\n".contains(sign) => ' ',
        _ => sign,
    }
}

fn is_square(sign: char) -> bool {
    sign.is_ascii_digit() || BLANKS.contains(&sign)
}

/// Returns whether the line has a digit from 1 to 9.
pub fn has_clue(line: &str) -> bool {
    line.contains(|sign| matches!(sign, '1'..='9'))
}

fn has_word(line: &str) -> bool {
    line.chars().tuple_windows().any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

/// Returns whether the line has a corner or a crossing, which an empty row never has.
fn is_border(line: &str) -> bool {
    let joints = ["=", "-+", "+-", "- + -", "-:", "--*", "--.", "--'"];
    !has_clue(line) && joints.iter().any(|joint| line.contains(joint))
}

/// Writes a dot for each empty square that the lines show only by its position.
pub fn fill_gaps(lines: &[String], side: usize) -> Vec<String> {
    let by_fields = [',', ';', '\t'].into_iter().find_map(|it| fill_fields(lines, it, side));
    by_fields.or_else(|| fill_spaces(lines, side)).unwrap_or_else(|| lines.to_vec())
}

/// Fills the empty fields of a spreadsheet. Returns `None` if no line is such a row.
fn fill_fields(lines: &[String], separator: char, side: usize) -> Option<Vec<String>> {
    let is_row = |line: &str| {
        [side, side * side].contains(&line.split(separator).count())
            && line.split(separator).all(|field| field.trim().len() < 2 && !field.contains('|'))
    };
    let fill = |line: &String| {
        let fields = line.split(separator).map(|it| if it.trim().is_empty() { "." } else { it });
        if is_row(line) { fields.collect() } else { line.clone() }
    };
    let is_a_sheet = lines.iter().any(|line| is_row(line) && !line.trim().is_empty());
    is_a_sheet.then(|| lines.iter().map(fill).collect())
}

/// Fills the spaces of rows that line up. Returns `None` unless they all have the same width,
/// since a shorter row may have lost its spaces at either end, or in the middle.
fn fill_spaces(lines: &[String], side: usize) -> Option<Vec<String>> {
    // The spaces outside a frame are only indentation.
    let is_framed = lines.iter().filter(|line| has_clue(line)).all(|line| {
        line.trim().starts_with('|') && line.trim().ends_with('|') && line.trim().len() > side + 1
    });
    let lines = lines.iter().map(|line| if is_framed { line.trim() } else { line }).collect_vec();
    let is_plain = |line: &str| line.chars().all(|sign| matches!(sign, '1'..='9' | ' ' | '|'));
    let rows = lines.iter().filter(|line| has_clue(line)).collect_vec();
    let width = rows.iter().map(|row| row.len()).all_equal_value().ok()?;
    if !rows.iter().all(|row| is_plain(row)) {
        return None;
    }
    let column = |at: usize| rows.iter().map(|row| &row[at..=at]).collect::<String>();
    let without_bars = (0..width).filter(|&at| !column(at).contains('|')).collect_vec();
    let with_clues = (0..width).filter(|&at| has_clue(&column(at))).collect_vec();
    // A bar that has no partner on the other side shows that the ends of the rows are lost.
    let mut needed = with_clues.iter().copied().chain(without_bars.iter().map(|at| width - 1 - at));
    if !needed.all(|at| without_bars.contains(&at)) {
        return None;
    }
    let is_whole = without_bars.len() == side || (rows.len() == 1 && width == side * side);
    let columns = if is_whole { without_bars } else { with_clues };
    let fill = |line: &&str| {
        let squares = columns.iter().map(|&at| line[at..=at].replace([' ', '|'], "."));
        if line.len() == width && is_plain(line) { squares.collect() } else { line.to_string() }
    };
    (is_whole || columns.len() == side).then(|| lines.iter().map(fill).collect())
}
