//! The kernel's `print!`: its text shows, it never hangs a cell, and a flood is cut short.

use boardwork::prelude::Rng;
use boardwork_printing::allowance::Allowance;
use boardwork_printing::relay::pass_on;

use crate::support::*;

const CUT: &str =
    "The rest isn't shown: a cell can print at most 1,000 lines or 100,000 characters.\n";
const BLOCK: &str = "EVCXR_BEGIN_CONTENT text/plain\na EVCXR_ERROR_OCCURRED\nEVCXR_END_CONTENT\n";

fn any_text(rng: &mut Rng, longest_line: usize) -> String {
    "将a".repeat(rng.usize(..longest_line)) + if rng.bool() { "\n" } else { "" }
}

#[test]
fn the_relay_only_ends_the_lines_that_a_marker_follows() {
    let mut rng = Rng::with_seed(1);
    let markers = [BLOCK, "EVCXR_EXECUTION_COMPLETE\n", "EVCXR_PANIC_NOTIFICATION\n"];
    let (mut printed, mut expected) = (String::new(), String::new());
    for _ in 0..500 {
        let (text, marker) = (any_text(&mut rng, 3), markers[rng.usize(..markers.len())]);
        let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        printed.extend([&text, marker]);
        expected.extend([&text, ending, marker]);
    }
    let mut relayed = Vec::new();
    pass_on(printed.as_bytes(), &mut relayed).unwrap();
    assert_eq!(String::from_utf8(relayed).unwrap(), expected);
}

#[test]
fn an_allowance_admits_all_that_fits_and_then_only_what_is_for_the_kernel() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let (longest_line, count) = (rng.usize(1..120), rng.usize(..4_000));
        let texts: Vec<_> = (0..count).map(|_| any_text(&mut rng, longest_line)).collect();
        let mut allowance = Allowance::FULL;
        let admitted: String = texts.iter().map(|text| allowance.admit(text.clone())).collect();

        let whole = texts.concat();
        let lines = whole.split_inclusive('\n').take(1_000);
        let mut expected: String = lines.flat_map(str::chars).take(100_000).collect();
        if expected != whole {
            expected.extend([if expected.ends_with('\n') { "" } else { "\n" }, CUT]);
            assert_eq!(allowance.admit("more\n".into()), "");
        }
        assert!(admitted == expected);
        for text in BLOCK.split_inclusive('\n').chain([BLOCK, "EVCXR_PANIC_NOTIFICATION\n"]) {
            assert_eq!(allowance.admit(text.into()), text);
        }
    }
}

#[test]
fn printed_text_shows_however_the_cell_ends() {
    let cases = [
        (r#"fn down(n: u32) { print!("{n} "); if n > 0 { down(n - 1) } } down(2);"#, "2 1 0 \n"),
        (r#"for _ in 0..2 { print!("Q"); print!("."); println!(); };"#, "Q.\nQ.\n"),
        (r#"print!("a"); 6 * 7"#, "a\n42"),
        (r#"print!("a"); draw::table(&["n"], [row![1]])"#, "a\nn\n1"),
        (r#"print!("{}", "ab".repeat(2_000));"#, &("ab".repeat(2_000) + "\n")),
        (r#"mod inner { use super::*; pub fn f() { print!("in") } } inner::f();"#, "in\n"),
        (r#"let (print, text) = (1, 2); print!("{print}{text}{x}", x = 3);"#, "123\n"),
        (
            r#"#[watch] fn up(n: u32) { if n < 2 { print!("{n}"); up(n + 1); println!("-{n}"); } }
               record(|| up(0)).calls()"#,
            "01-1\n-0\n3",
        ),
        (
            r#"macro_rules! println { () => { print!("mine") }; ($t:tt) => { std::println!($t) } }
               println!();"#,
            "mine\n",
        ),
    ];
    let sources = cases.map(|(source, _)| source);
    for (cell, (source, expected)) in run_cells(&sources).iter().zip(cases) {
        assert_eq!(cell.text(), expected, "{source}");
    }
}

#[test]
fn a_flood_is_cut_short_and_the_result_still_shows() {
    let ran = run_cells(&[
        r#"fn chatty(n: u32) { call!(); println!("call"); if n > 0 { chatty(n - 1); chatty(n - 1) } }
           record(|| chatty(19)).tree()"#,
        r#"for _ in 0..1_000_000 { print!("x") } 42"#,
        r#"println!("afresh");"#,
    ]);
    assert!(ran[0].text().starts_with(&("call\n".repeat(1_000) + CUT)));
    assert!(ran[0].text().contains("1,048,575 calls") && ran[0].html().contains("<img"));
    assert!(ran[1].text() == "x".repeat(100_000) + "\n" + CUT + "42");
    assert_eq!(ran[2].text(), "afresh\n");
}

/// The notebook runner stops at a panic or an error, so these cells are run from Python.
#[test]
#[ignore = "installs the test tools"]
fn printing_survives_panics_errors_crashes_and_interrupts() {
    crate::python::unittest("test_printing.py");
}
