//! `sudoku::parse` gives the grid that was meant, or an error that names the cause.

use boardwork::prelude::*;

type Grid = Vec<Vec<usize>>;

#[test]
fn a_sudoku_is_read_in_the_forms_that_it_is_published_in() {
    let plain =
        ".7.2...4. ......1.9 ..1.8..3. ..91.8... .5..9..6. ...7.54.. .3..4.5.. 9.5...... .6...7.8.";
    let rows = || plain.split(' ');
    let in_thirds = |row: &str| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
    let bands = rows()
        .map(in_thirds)
        .collect_vec()
        .chunks(3)
        .map(|band| band.join("\n"))
        .join("\n|---+---+---|\n");
    let with_commas = rows().map(|row| row.chars().join(",")).join("\n");
    let forms = [
        format!("*-----------*\n{bands}\n*-----------*\n"),
        format!("#DA puzzle for class\n#LEasy\n{}", rows().join("\n")),
        format!("Grid 01\n{}", rows().join("\n")),
        with_commas.clone(),
        plain.replace(' ', ""),
        plain.into(),
    ];
    let grid = sudoku::parse(plain).unwrap();
    assert_eq!(grid[0], [0, 7, 0, 2, 0, 0, 0, 4, 0]);
    for (form, blank, ending) in iproduct!(forms, [".", "0", "_", "-"], ["\n", "\r\n"]) {
        let text = format!("\u{feff}{}", form.replace('.', blank).replace('\n', ending));
        assert_eq!(sudoku::parse(&text).as_ref(), Ok(&grid), "{text}");
    }
    assert_eq!(sudoku::parse(&with_commas.replace('.', "")), Ok(grid));
    assert!(sudoku::parse("12|34\n34|12\n-----\n21|43\n43|21").is_ok());
    for gap in [" ", "\n"] {
        let short = plain.replace("..1.8..3.", "..1.8.3.").replace(' ', gap);
        let complaint = sudoku::parse(&short).unwrap_err().to_string();
        assert_eq!(complaint, "row 2 of the puzzle, ..1.8.3., has 8 squares, but must have 9");
    }
}

/// Returns a puzzle with no clash. Some have empty rows, which can look like rules.
fn random_grid(rng: &mut Rng) -> Grid {
    let size = rng.usize(2..=3);
    let side = size * size;
    let mut digits = (1..=side).collect_vec();
    rng.shuffle(&mut digits);
    let density = rng.choice([0.2, 0.4, 0.7, 1.0]).unwrap();
    let mut grid = vec![vec![0; side]; side];
    for row in 0..side {
        let density = if rng.u8(..6) == 0 { 0.0 } else { density };
        for col in (0..side).filter(|_| rng.f64() < density) {
            grid[row][col] = digits[(row * size + row / size + col) % side];
        }
    }
    grid
}

/// One way to type a puzzle.
#[derive(Clone, Copy, Debug)]
struct Style {
    blank: &'static str,
    between_squares: &'static str,
    between_boxes: &'static str,
    edges: [&'static str; 2],
    rule: Option<&'static str>,
    has_frame: bool,
    newline: &'static str,
}

impl Style {
    fn random(rng: &mut Rng, blank: &'static str) -> Self {
        let separators = [("", ""), ("", " "), ("", "|"), (" ", " "), (" ", " | "), (" ", " │ ")];
        let fields = [("|", "|"), (",", ","), ("，", "，"), (";", ";"), ("\t", "\t")];
        let (between_squares, between_boxes) = rng
            .choice(if blank.is_empty() { &fields[1..] } else { &separators[..] })
            .copied()
            .unwrap();
        let (between_squares, between_boxes) = if !blank.is_empty() && rng.u8(..4) == 0 {
            rng.choice(fields).unwrap()
        } else {
            (between_squares, between_boxes)
        };
        let edges = [["", ""], ["", ""], ["|", "|"], ["║ ", " ║"], ["[", "],"]];
        let rules = [
            "",
            "----",
            "-----",
            "---------",
            "---|---|---",
            "-----------",
            "- - - - - - - - - - -",
            "------+-------+------",
            "=========",
            "***********",
            "*-----------*",
            "├───┼───┼───┤",
            ".-------.-------.-------.",
            "|:-:|:-:|:-:|",
        ];
        Self {
            blank,
            between_squares,
            between_boxes,
            edges: if blank.is_empty() { edges[0] } else { rng.choice(edges).unwrap() },
            rule: rng.choice(rules).filter(|_| rng.bool()),
            has_frame: rng.bool(),
            newline: rng.choice(["\n", "\r\n"]).unwrap(),
        }
    }

    fn row(&self, row: &[usize], size: usize) -> String {
        let square =
            |&digit: &usize| if digit == 0 { self.blank.into() } else { digit.to_string() };
        let mut boxes = row.chunks(size).map(|it| it.iter().map(square).join(self.between_squares));
        format!("{}{}{}", self.edges[0], boxes.join(self.between_boxes), self.edges[1])
    }

    fn write(&self, grid: &Grid) -> String {
        let size = grid.len().isqrt();
        let rule = self.rule.map_or(String::new(), |rule| format!("{rule}\n"));
        let band = |rows: &[Vec<usize>]| rows.iter().map(|row| self.row(row, size) + "\n").join("");
        let frame = if self.has_frame { &rule } else { "" };
        let bands = grid.chunks(size).map(band).join(&rule);
        format!("{frame}{bands}{frame}").replace('\n', self.newline)
    }
}

const SIGNS: [&str; 11] = [".", "0", "_", "-", "x", "X", "*", "?", "·", "０", "—"];

/// Calls `test` with many puzzles, each in a style that has one of these blanks.
fn for_many(blanks: &[&'static str], mut test: impl FnMut(Grid, Style, &mut Rng)) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let (grid, blank) = (random_grid(&mut rng), *rng.choice(blanks).unwrap());
        // A puzzle whose rows are all full or empty doesn't show which sign is its blank.
        if grid.iter().any(|row| row.contains(&0) && row.iter().sum::<usize>() > 0) {
            test(grid, Style::random(&mut rng, blank), &mut rng);
        }
    }
}

#[test]
fn any_sign_or_an_empty_field_is_an_empty_square_in_any_frame() {
    for_many(&[&SIGNS[..], &[""]].concat(), |grid, style, _| {
        let text = style.write(&grid);
        let is_empty = |row: &Vec<usize>| row.iter().all(|&digit| digit == 0);
        match sudoku::parse(&text) {
            Err(error) if error.to_string().contains("either rules or empty rows") => {
                assert!(grid.iter().any(is_empty) && style.rule.is_some(), "\n{text}");
            }
            found => assert_eq!(found, Ok(grid), "\n{text}"),
        }
    });
}

#[test]
fn spaces_give_the_grid_or_advice_even_if_some_were_lost() {
    let losses: [fn(&str) -> String; 5] = [
        |text| text.into(),
        |text| text.lines().map(str::trim_end).join("\n"),
        |text| text.lines().map(str::trim).join("\n"),
        |text| text.trim().into(),
        |text| text.replace('\n', "\n                     "),
    ];
    let mut parsed = 0;
    for_many(&[" ", ""], |grid, style, _| {
        for text in losses.map(|lose| lose(&style.write(&grid))) {
            match sudoku::parse(&text) {
                Ok(found) => {
                    assert_eq!(found, grid, "\n{text}");
                    parsed += 1;
                }
                Err(error) => {
                    let error = error.to_string();
                    assert!(
                        error.ends_with("Write a dot for each empty square"),
                        "{error}\n{text}"
                    );
                }
            }
        }
    });
    assert!(parsed > 1000, "only {parsed} were read");
}

#[test]
fn a_missing_or_misplaced_square_is_never_made_up_for() {
    for_many(&SIGNS, |mut grid, style, rng| {
        let side = grid.len();
        let with_clues = (0..side).filter(|&row| grid[row].iter().sum::<usize>() > 0).collect_vec();
        let (from, to) = (*rng.choice(&with_clues).unwrap(), rng.usize(..side));
        grid[from].remove(rng.usize(..side));
        if to != from && rng.bool() {
            grid[to].push(0);
        }
        let text = style.write(&grid);
        assert!(sudoku::parse(&text).is_err(), "\n{text}");
    });
}

#[test]
fn the_lines_need_not_be_the_rows() {
    for_many(&SIGNS, |grid, style, rng| {
        let square = |digit: usize| if digit == 0 { style.blank.into() } else { digit.to_string() };
        let squares = grid.concat().into_iter().map(square).collect_vec();
        let text = squares.chunks(rng.usize(5..=81)).map(<[String]>::concat).join("\n");
        assert_eq!(sudoku::parse(&text), Ok(grid), "\n{text}");
    });
}

#[test]
fn these_are_the_same_puzzle() {
    let grid = vec![vec![0, 0, 0, 4], vec![0; 4], vec![0, 3, 0, 0], vec![4, 0, 2, 1]];
    for text in [
        "---4\n----\n-----\n-3--\n4-21",
        "   4\n    \n 3  \n4 21",
        "\t\t\t4\r\n\t\t\t\r\n\t3\t\t\r\n4\t\t2\t1\r\n",
        "数独\n　　　４\n　　　　\n　３　　\n４　２１",
        "[[0, 0, 0, 4], [0, 0, 0, 0], [0, 3, 0, 0], [4, 0, 2, 1]]",
    ] {
        assert_eq!(sudoku::parse(text).as_ref(), Ok(&grid), "\n{text}");
    }
}

#[test]
fn an_error_names_the_cause() {
    for (text, cause) in [
        ("   4\n2\n 3\n4 21", "Write a dot for each empty square"),
        ("4\n2\n3\n4 2 1", "Write a dot for each empty square"),
        ("...4\n2--.\n.3..\n4.21", "row 1 of the puzzle, 2., has 2 squares, but must have 4"),
        ("...4\n2ooo\n.3..\n4.21", "the puzzle has 'o'"),
        ("...4\n.3..\n4.21", "the puzzle has 12 squares"),
        ("---4\n----\n----\n-3--\n4-21", "either rules or empty rows"),
        ("[12 34]\n[     ]\n----\n[21 43]\n[43 21]", "Write a dot"),
        ("...4 2... .3.. 4.25", "must be 1 to 4"),
        ("", "the puzzle has 0 squares"),
    ] {
        let error = sudoku::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}\n{text}");
    }
    // The first and last lines may be a frame, or the fourth and eighth may be between the bands.
    let rows = ["", "1", "2", "", "3", "4", "5", "", "6", "7", ""].map(|it| format!("{it:-<9}"));
    let error = sudoku::parse(&rows.join("\n")).unwrap_err().to_string();
    assert!(error.contains("either rules or empty rows"), "{error}");
}
