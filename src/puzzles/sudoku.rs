//! Sudoku: fill a grid so that each row, column and box holds each digit once.
//!
//! A grid is 4×4 or 9×9, and is a list of rows in which 0 is an empty square.

use itertools::{Itertools, iproduct};

use crate::error::require;
use crate::{Error, Result, Square, text};

/// Reads a puzzle, row by row. Clues that clash are an error.
///
/// An empty square is `.`, `0` or `_`, or `-` if none of those is used. Spaces, commas, frames,
/// titles and lines that start with `#` are skipped.
///
/// ```
/// use boardwork::sudoku;
///
/// assert_eq!(sudoku::parse("1... ..2. .3.. ...4")?[1], [0, 0, 2, 0]);
/// assert!(sudoku::parse("1... .1.. .... ....").is_err());
/// # Ok::<(), boardwork::Error>(())
/// ```
pub fn parse(puzzle: &str) -> Result<Vec<Vec<usize>>> {
    let rows = rows(puzzle);
    let digits: Vec<usize> = rows.concat().chars().map(digit).try_collect()?;
    require_even_rows(&rows)?;
    let squares = text::counted(digits.len(), "square");
    require!(matches!(digits.len(), 16 | 81), "the puzzle has {squares}, but must have 16 or 81");
    let grid = digits.chunks(digits.len().isqrt()).map(<[usize]>::to_vec).collect_vec();
    require_grid(&grid)?;
    match clashes(&grid).first() {
        Some((a, b)) => Err(Error::new(format!(
            "the puzzle has a {} at both {a:?} and {b:?}, but a row, a column or a box may hold \
             each digit only once",
            grid[a.0][a.1]
        ))),
        None => Ok(grid),
    }
}

/// The marks for squares: by lines, or by words if the lines aren't the rows.
fn rows(puzzle: &str) -> Vec<String> {
    let is_a_title = |line: &str| {
        let has_a_word = line
            .chars()
            .tuple_windows()
            .any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic());
        line.starts_with('#') || (has_a_word && puzzle.trim().lines().count() > 1)
    };
    let is_a_rule =
        |line: &str| line.contains(['+', '*', '=']) && line.chars().all(|c| "+*=-| ".contains(c));
    let lines = puzzle.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines =
        lines.filter(|line| !is_a_title(line) && !is_a_rule(line)).map(filled_in).collect_vec();

    let all = lines.concat();
    let digits = all.matches(char::is_numeric).count();
    let is_full =
        matches!(digits, 16 | 81) && !matches!(digits + all.matches('-').count(), 16 | 81);
    let skipped = if all.contains(['.', '0', '_']) || is_full { ",|+-" } else { ",|+" };
    let marks = |text: &str| text.replace(|c: char| c.is_whitespace() || skipped.contains(c), "");
    let by_lines = lines.iter().map(|line| marks(line)).filter(|row| !row.is_empty()).collect_vec();
    let words = lines.iter().flat_map(|line| line.split_whitespace());
    let by_words = words.map(marks).filter(|row| !row.is_empty()).collect_vec();
    if matches!(by_lines.len(), 4 | 9) { by_lines } else { by_words }
}

/// A spreadsheet writes nothing at all for an empty square.
fn filled_in(line: &str) -> String {
    let is_a_row = matches!(line.matches(',').count(), 3 | 8)
        && line.split(',').all(|field| field.trim().len() < 2);
    line.split(',')
        .map(|field| if is_a_row && field.trim().is_empty() { "." } else { field })
        .join(",")
}

/// If most of the rows have the right length, the others are slips.
fn require_even_rows(rows: &[String]) -> Result<()> {
    let side = rows.len();
    let uneven = rows.iter().positions(|row| row.len() != side).collect_vec();
    match uneven.first() {
        Some(&row) if matches!(side, 4 | 9) && 2 * uneven.len() <= side => {
            Err(Error::new(format!(
                "row {row} of the puzzle, {}, has {}, but must have {side}",
                text::one_line(&rows[row], 30),
                text::counted(rows[row].len(), "square")
            )))
        }
        _ => Ok(()),
    }
}

fn digit(mark: char) -> Result<usize> {
    let digit = if ".-_".contains(mark) { Some(0) } else { mark.to_digit(10) };
    digit.map(|digit| digit as usize).ok_or_else(|| {
        Error::new(format!("the puzzle has {mark:?}, but a square must be a digit or a dot"))
    })
}

pub(crate) fn require_grid(grid: &[Vec<usize>]) -> Result<()> {
    let side = grid.len();
    require!(matches!(side, 4 | 9), "the number of rows is {side}, but must be 4 or 9");
    for row in grid {
        require!(row.len() == side, "a row's length is {}, but must be {side}", row.len());
        for digit in row {
            require!(*digit <= side, "the grid has a {digit}, but its digits must be 1 to {side}");
        }
    }
    Ok(())
}

/// Whether two squares share a row, a column or a box.
fn see_each_other(side: usize, a: Square, b: Square) -> bool {
    let size = side.isqrt();
    a.0 == b.0 || a.1 == b.1 || (a.0 / size, a.1 / size) == (b.0 / size, b.1 / size)
}

/// The pairs of squares that break the rules.
pub(crate) fn clashes(grid: &[Vec<usize>]) -> Vec<(Square, Square)> {
    let side = grid.len();
    let filled = iproduct!(0..side, 0..side).filter(|&(row, col)| grid[row][col] != 0);
    let pairs = filled.array_combinations().map(|[a, b]| (a, b));
    pairs.filter(|&(a, b)| grid[a.0][a.1] == grid[b.0][b.1] && see_each_other(side, a, b)).collect()
}
