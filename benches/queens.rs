//! The queens counter on both of its paths, against plain recursion.

use std::hint::black_box;

use boardwork::prelude::*;

use crate::race;

const SIDE: usize = 16;

pub fn ratios() {
    for n in 1..=17 {
        assert_eq!(queens::count(n), data::oeis("A000170", n), "n = {n}");
        assert_eq!(queens::count_portably(n, 2), data::oeis("A000170", n), "n = {n}");
    }
    let path = if has_avx2() { "AVX2" } else { "no AVX2 here" };
    println!("queens::count ({path}) and the portable path agree with A000170 for n = 1 to 17");

    let plain = || three_masks(black_box((1 << SIDE) - 1), 0, 0, 0);
    let portable = || queens::count_portably(black_box(SIDE), 1).unwrap();
    let count = |threads| queens::count_with_threads(black_box(SIDE), threads).unwrap();
    let answer = data::oeis("A000170", SIDE).unwrap();
    let times @ [plain, ..] = race(5, answer, [&plain, &portable, &|| count(1), &|| count(2)]);

    let names = [
        "three masks",
        "portable, one thread",
        &format!("{path}, one thread"),
        &format!("{path}, two threads"),
    ];
    println!("{:<26}{:>10}{:>14}", format!("n = {SIDE}"), "time", "over masks");
    for (name, time) in names.iter().zip(times) {
        println!("{name:<26}{time:>8.3} s{:>13.2}x", plain / time);
    }
}

fn has_avx2() -> bool {
    cfg_select! {
        target_arch = "x86_64" => is_x86_feature_detected!("avx2"),
        _ => false,
    }
}

fn three_masks(all: u32, down: u32, right: u32, left: u32) -> u64 {
    if down == all {
        return 1;
    }
    let (mut free, mut solutions) = (all & !(down | right | left), 0);
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        solutions += three_masks(all, down | bit, (right | bit) << 1, (left | bit) >> 1);
    }
    solutions
}
