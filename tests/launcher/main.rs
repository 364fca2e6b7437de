//! The command's own steps, on an empty machine whose rustup, Python and evcxr are stand-ins. So
//! these tests are quick, need no network, and run under Wine too.

mod machine;
mod prebuilt;
mod privacy;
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
    let tests =
        [prebuilt::TESTS, setup::TESTS, sharing::TESTS, privacy::TESTS, processes::TESTS].concat();
    let trial = |(name, test): Test| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!can_run(name))
    };
    libtest_mimic::run(&Arguments::from_args(), tests.into_iter().map(trial).collect()).exit();
}

/// Returns whether the test can run on this machine. One that can't is reported as ignored.
fn can_run(test: &str) -> bool {
    let home = dirs::home_dir().unwrap_or_default();
    match test {
        // This test makes and deletes that folder, which someone may really be using.
        "the_tools_stay_out_of_app_data" => !home.join(".boardwork").exists(),
        "a_user_with_a_space_builds_in_a_private_folder" => home.to_string_lossy().contains(' '),
        // Only root can give a folder to another account.
        #[cfg(unix)]
        "a_build_folder_of_another_account_is_refused" => {
            std::os::unix::fs::fchown(tempfile::tempfile().unwrap(), Some(1), None).is_ok()
        }
        _ => true,
    }
}

type Test = (&'static str, fn());

macro_rules! tests {
    ($($(#[$condition:meta])? $test:ident),+ $(,)?) => {
        pub const TESTS: &[crate::Test] = &[$($(#[$condition])? (stringify!($test), $test)),+];
    };
}
use tests;
