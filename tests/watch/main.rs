//! `#[watch]` changes nothing that a function does, and shows only what is true.

mod quiz;
mod runaway;
mod steps;
mod timeline;
mod worksheet;

use boardwork::prelude::*;

/// The same programs twice: with the attribute, and with one of its name that does nothing.
macro_rules! twins {
    ($($name:ident = $path:literal),+) => {
        $(
            #[allow(clippy::duplicate_mod)]
            #[path = "."]
            mod $name {
                #[path = "."]
                pub mod watched {
                    use boardwork::watch;
                    #[path = $path]
                    pub mod source;
                }
                #[path = "."]
                pub mod plain {
                    use noop_proc_macro::wasm_bindgen as watch;
                    #[path = $path]
                    pub mod source;
                }

                #[test]
                fn give_the_same_results_and_counts() {
                    super::compare(watched::source::PROGRAMS, plain::source::PROGRAMS);
                }
            }
        )+

        #[test]
        fn there_are_at_least_thirty_programs() {
            assert!([$($name::plain::source::PROGRAMS.len()),+].iter().sum::<usize>() >= 30);
        }
    };
}

twins!(classics = "classics.rs", borrows = "borrows.rs", syntax = "syntax.rs");

/// Runs some watched functions, and describes what came of it.
type Program = fn() -> String;

thread_local!(static TICKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });

/// Each function starts with this, which counts its calls without the recorder.
fn tick() {
    TICKS.set(TICKS.get() + 1);
}

fn compare(watched: &[Program], plain: &[Program]) {
    for (number, (watched, plain)) in watched.iter().zip(plain).enumerate() {
        TICKS.set(0);
        let (expected, calls) = (plain(), TICKS.get());
        assert!(calls > 0 && !expected.is_empty(), "program {number}");
        assert_eq!(watched(), expected, "program {number}, outside a recording");

        let mut result = String::new();
        let run = record(|| result = watched());
        assert_eq!(
            (run.stopped(), run.calls(), result),
            (None, calls, expected),
            "program {number}"
        );
        assert_eq!(timeline::Timeline::of(&run).count("c") as u64, calls, "program {number}");
    }
}
