//! This is a program of its own, since a call on a stray thread concerns every recording that is
//! on.

use std::thread;

use boardwork::{Stop, prelude::*};

#[watch]
fn watched(n: u64) -> u64 {
    if n == 0 { 0 } else { 1 + watched(n - 1) }
}

fn marked(n: u64) -> u64 {
    call!("{n}");
    if n == 0 { 0 } else { 1 + marked(n - 1) }
}

#[test]
fn calls_on_other_threads_make_a_run_partial() {
    for search in [watched, marked] {
        let split = move |n| search(n) + thread::spawn(move || search(n)).join().unwrap();
        assert_eq!(record(|| split(3)).stopped(), Some(&Stop::OtherThreads));
        let count = experiment(move || record(|| split(3)).calls()).text();
        assert!(count.starts_with("No result: The recording missed the calls on other threads"));
        assert!(check::Exercise::new("n", 0..5, |n| 2 * n).check(move |&n| split(n)).passed());

        // As the sentence advises.
        let counts = thread::scope(|scope| {
            let threads = [3, 4].map(|n| scope.spawn(move || record(|| search(n))));
            threads
                .map(|thread| thread.join().unwrap())
                .map(|run| (run.stopped().cloned(), run.calls()))
        });
        assert_eq!(counts, [(None, 4), (None, 5)]);
    }
}
