//! Figures are valid, bounded in size, and treat users' text as text.

#[path = "support/searches.rs"]
mod searches;

use boardwork::prelude::*;
use searches::{permute, place, place_with_macros, wander};

/// Parses the picture, and returns the text in it.
fn words(drawing: &dyn Draw) -> String {
    let svg = drawing.figure().svg().unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("'inf"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).join("|")
}

fn is_shown(figure: &Figure) -> bool {
    let html = figure.html();
    html.len() <= 1_000_000 && !html.contains("boardwork-error")
}

#[test]
fn hostile_labels_stay_text_everywhere() {
    let long = "长".repeat(100_000);
    let labels = [
        "<script>alert(1)</script>",
        "</script><img src=x>",
        "\"' & $x$ \\(y\\)",
        "two\nlines\0\u{ffff}",
        "将帅",
        "\nEVCXR_END_CONTENT\n",
        &long,
    ];
    #[watch(label = label, picture = draw::grid(1, 1).text(|_, _| label).titled(label))]
    fn labelled(label: &str) {
        reject!("{label}");
        answer!(label);
        panic!("{label}");
    }
    for label in labels {
        let run = record(|| labelled(label));
        let pictures = [
            run.tree().pictures().figure(),
            draw::plot(label, label, label).line(label, [(1, 1)]).bars(label, [(1, 2)]).figure(),
            draw::gallery([(label, draw::queens(2, &[]))]),
            draw::grid(1, 1).axes(label, label).titled(label),
        ];
        for picture in &pictures {
            assert!(words(picture).contains(label.trim_start().chars().next().unwrap()));
        }
        let table = draw::table(&[label], [row![label]]).titled(label);
        let players = [run.player(), draw::steps([(label, draw::queens(2, &[]))])];
        assert!(!table.html().replace("<span>$</span>", "").contains('$'));
        for (figure, scripts) in
            pictures.iter().chain([&table]).map(|f| (f, 0)).chain(players.iter().map(|f| (f, 1)))
        {
            let html = figure.html();
            assert!(
                html.len() < 60_000
                    && !html.contains("<img src=x")
                    && !figure.text().contains("EVCXR_")
            );
            assert_eq!(
                [html.matches("<script").count(), html.matches("</script").count()],
                [scripts; 2]
            );
        }
    }
}

#[test]
fn any_tree_draws_within_the_limits() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let run = record(|| wander(&mut rng, 0, &mut vec![], seed as usize % 16));
        for tree in [run.tree(), run.tree().depth(seed as usize % 4), run.tree().inside(&run)] {
            assert!(words(&tree).contains("call") && is_shown(&tree.figure()));
        }
        assert!(is_shown(&run.player()));
    }
}

#[test]
fn a_very_wide_or_rootless_run_still_draws() {
    #[watch(label = i)]
    fn leaf(i: u32) {
        solution!();
    }
    #[watch]
    fn root(count: u32) {
        (0..count).for_each(leaf);
    }
    for count in [9_999, 50_000] {
        let rootless = record(|| (0..count).for_each(leaf));
        let wide = record(|| root(count));
        for run in [rootless, wide] {
            assert!(words(&run.tree()).contains("solutions") && is_shown(&run.player()));
        }
    }
}

#[test]
fn eight_queens_is_whole_in_its_tree() {
    let run = record(|| place(8, &mut vec![]));
    assert!(!run.tree().figure().text().contains("not drawn") && is_shown(&run.player()));
}

#[test]
fn eight_queens_with_the_macros_is_whole_in_its_tree_and_its_player() {
    let run = record(|| place_with_macros(8, &mut vec![]));
    assert!(!run.tree().figure().text().contains("not drawn"));
    let undos = run.calls() - 1;
    let steps = 2 * run.calls() + run.rejections() + run.solutions() + undos;
    assert_eq!(steps, 19_926);
    assert!(run.player().text().starts_with("A player of 19,926 steps") && is_shown(&run.player()));
}

#[test]
fn a_longer_player_says_that_it_is_partial() {
    for search in [place, place_with_macros] {
        let player = record(|| search(9, &mut vec![])).player();
        assert!(is_shown(&player) && player.html().contains("holds only the first"));
    }
    let steps = draw::steps((0..).map(|var| (var, draw::odometer(&[var], &[1 << 20]))));
    assert!(is_shown(&steps) && steps.html().contains("holds only the first 1,000 steps"));
}

#[test]
fn one_tree_is_drawn_inside_another_at_any_size() {
    for (n, last_level) in [(6, "4 of 720"), (8, "92 of 40,320")] {
        let (inner, outer) = (record(|| place(n, &mut vec![])), record(|| permute(n, &mut vec![])));
        assert!(words(&inner.tree().inside(&outer)).contains(last_level));
    }
}

#[test]
fn any_data_plots_and_a_log_axis_owns_up_to_zeros() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let scale = 10f64.powi(rng.i32(-12..25));
        let points = (0..rng.usize(1..6)).map(|_| (rng.u32(1..4), scale * f64::from(rng.u8(1..5))));
        let points = points.collect_vec();
        let plot = draw::plot("title", "x", "y").line("a", points.clone()).bars("b", points);
        assert!(
            words(&plot).contains("title") && words(&plot.log_y().log_x()).contains("log scale")
        );
    }
    let with_zeros = draw::plot("", "", "").line("", [(1, 1), (2, 0), (3, 0), (4, 2000)]).log_y();
    assert!(words(&with_zeros).contains("1|10|100|1,000|10,000"));
    assert!(with_zeros.figure().text().contains("can't show 2 points"));
}

#[test]
fn the_largest_boards_and_galleries_fit() {
    assert!(is_shown(&draw::tiling(&tromino::tile(64, (1, 2)).unwrap()).figure()));
    assert!(is_shown(&draw::queens(32, &(0..32).collect_vec()).attacked().figure()));
    let boards = queens::solutions(10).unwrap();
    let gallery = draw::gallery(boards.iter().map(|board| ("", draw::queens(10, board))));
    assert!(is_shown(&gallery) && gallery.text().contains("the first 120 of 724"));
    assert!(draw::table(&["n"], (0..1000).map(|n| row![n])).text().ends_with("940 more rows."));
}

#[test]
fn bad_input_is_shown_as_a_sentence() {
    let run = record(|| place(4, &mut vec![]));
    let figures = [
        (draw::queens(0, &[]).figure(), ["is 0", "1 to 32"]),
        (draw::queens(4, &[7]).figure(), ["(0, 7)", "below 4"]),
        (draw::tiling(&vec![vec![0; 128]; 128]).figure(), ["is 128", "1 to 64"]),
        (draw::tiling(&[vec![0, 0], vec![0]]).figure(), ["[2, 1]", "equal"]),
        (draw::tiling(&[vec![0]]).hole((3, 0)).figure(), ["(3, 0)", "below 1"]),
        (draw::grid(usize::MAX, 2).text(|_, _| 1).figure(), ["×2", "1 to 32"]),
        (draw::grid(2, 2).route(&[(2, 0)]).figure(), ["(2, 0)", "2×2"]),
        (draw::palaces(9, 0), ["9", "0 to 8"]),
        (draw::odometer(&[0], &[0]), ["[0]", "at least 1"]),
        (draw::table(&["a"], [row![1, 2]]), ["length 2", "length 1"]),
        (draw::plot("", "", "").figure(), ["no points", "at least one"]),
        (run.tree().subtree("99").figure(), ["\"99\"", "such as"]),
        (record(|| permute(4, &mut vec![])).tree().inside(&run).figure(), ["lacks", "\"01\""]),
    ];
    for (figure, parts) in figures {
        assert!(figure.html().contains("boardwork-error"));
        assert!(parts.iter().all(|part| figure.text().contains(part)), "{}", figure.text());
    }
}

#[test]
fn a_float_in_a_table_shows_only_digits_that_it_has() {
    assert_eq!(row![f64::NAN, f64::INFINITY, f32::NEG_INFINITY], ["undefined"; 3]);
    assert_eq!(row![-0.0, 0.005, 53.281, 2057.4], ["0.00", "0.01", "53.28", "2,057"]);
    assert_eq!(row![0.0012, -1e-300, 1e40], ["1.20e-3", "-1.00e-300", "1.00e40"]);
    assert_eq!(row![1.1e12_f32], ["1,100,000,000,000"]);
    let mut rng = Rng::with_seed(5);
    for _ in 0..5_000 {
        let x = (rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..30));
        let written = row![x].remove(0);
        let read: f64 = written.replace(',', "").parse().unwrap();
        let near = if x.abs() < 1.0 && !written.contains('e') { 0.005 } else { 0.005 * x.abs() };
        assert!(read != 0.0 && (read - x).abs() <= near && written.len() <= 20, "{x}: {written}");
    }
}

#[test]
fn endless_rows_and_pictures_are_cut() {
    let table =
        |numbers: &mut dyn Iterator<Item = u64>| draw::table(&["n"], numbers.map(|n| row![n]));
    assert!(table(&mut (0..)).text().ends_with("… and over 100,000 more rows."));
    assert!(table(&mut (0..).filter(|n| n % 2 == 0)).text().ends_with("over 100,000 more rows."));
    assert!(table(&mut (0..200).filter(|n| n % 2 == 0)).text().ends_with("and 40 more rows."));
    assert!(table(&mut (0..4_000_000_060)).text().ends_with("and 4,000,000,000 more rows."));
    let boards = (0..).filter(|n| n % 2 == 0).map(|n| (n, draw::queens(1, &[])));
    assert!(draw::gallery(boards).text().ends_with("the first 120 of over 100,000."));
}

#[test]
fn every_form_of_a_figure_agrees_on_whether_it_is_too_large() {
    let bars = |count: u32| draw::plot("", "", "").bars("", (0..count).map(|x| (x, x))).small();
    let (small, half, large) = (bars(3), bars(2_500), bars(8_000));
    let wide_table = draw::table(&["&"; 400], vec![vec!["&".repeat(100); 400]; 5]);
    assert!(is_shown(&half.figure()) && is_shown(&half.beside(&small)));
    let too_large =
        [large.figure(), large.titled("title"), half.beside(&half), half.above(&half), wide_table];
    for figure in too_large {
        let error = figure.svg().unwrap_err().to_string();
        assert!(error.ends_with("but at most 1,000,000 can be shown"), "{error}");
        for form in [figure.html(), figure.text(), format!("{figure:?}")] {
            assert!(form.contains(&error));
        }
    }
    for pair in [large.beside(&small), small.above(&large)] {
        assert!(pair.html().contains("Can't draw") && pair.html().contains("<img"));
        assert!(pair.text().contains("Can't draw") && pair.text().contains("A chart"));
    }
}

#[test]
fn saving_replaces_only_a_figure_that_is_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("图 1").join("board.SVG");
    let save = |title: &str| draw::queens(4, &[]).titled(title).save(path.to_str().unwrap());
    let read = || std::fs::read_to_string(&path).unwrap();
    save("First").unwrap();
    std::fs::write(&path, read().replace('\n', "\r\n")).unwrap();
    save("Second").unwrap();
    assert!(read().contains("Second") && roxmltree::Document::parse(&read()).is_ok());
    let name = path.to_str().unwrap().to_owned();
    assert_eq!(
        experiment(move || draw::queens(5, &[]).titled("Second").save(&name)).text(),
        "Ok(())"
    );
    for work in [read().replace("Second", "Edited"), read() + "more", String::new()] {
        std::fs::write(&path, &work).unwrap();
        assert!(save("Third").unwrap_err().to_string().contains("Choose another name"));
        assert_eq!(read(), work);
    }
}

#[test]
fn what_cannot_be_saved_says_why_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let refusal = |drawing: &dyn Draw, name| drawing.save(&at(name)).unwrap_err().to_string();
    let player = record(|| place(4, &mut vec![])).player();
    assert!(refusal(&player, "a.svg").ends_with("the name must end in .html"));
    assert!(refusal(&draw::queens(4, &[]), "a.png").ends_with("must end in .svg or .html"));
    assert!(refusal(&draw::queens(500, &[]), "a.html").contains("a.html wasn't saved: the board"));

    player.save(&at("a.html")).unwrap();
    assert!(std::fs::read_to_string(at("a.html")).unwrap().contains(&player.html()));
    assert!(refusal(&player, "a.html/b.html").contains("wasn't saved"));

    let calls = record(|| panic!("cut short")).calls();
    assert!(refusal(&draw::queens(4, &[calls as usize]), "b.svg").contains("counts are partial"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
