//! The command's own steps, on an empty machine whose rustup, Python and evcxr are stand-ins. So
//! these tests are quick, need no network, and run under Wine too.

mod machine;
mod prebuilt;
mod processes;
mod rules;
mod setup;
mod sharing;
mod stand_ins;

use libtest_mimic::{Arguments, Trial};

fn main() {
    if let Some(stand_in) = stand_ins::by_own_name() {
        return stand_in();
    }
    let tests = [prebuilt::TESTS, setup::TESTS, sharing::TESTS, processes::TESTS].concat();
    let trial = |(name, test): Test| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!setup::can_run(name))
    };
    libtest_mimic::run(&Arguments::from_args(), tests.into_iter().map(trial).collect()).exit();
}

type Test = (&'static str, fn());

macro_rules! tests {
    ($($(#[$condition:meta])? $test:ident),+ $(,)?) => {
        pub const TESTS: &[crate::Test] = &[$($(#[$condition])? (stringify!($test), $test)),+];
    };
}
use tests;
