//! Searches and recursions, in the styles that learners and published solutions use.

#![allow(clippy::needless_range_loop, clippy::needless_return, clippy::ptr_arg, reason = "as learners write")]

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::watch;
use crate::{Program, tick};

pub const PROGRAMS: &[Program] = &[
    || format!("{}", fib(12)),
    || format!("{}", ackermann(2, 3)),
    || format!("{}", gcd(1071, 462)),
    || format!("{} {}", is_even(7), is_odd(7)),
    || format!("{}", paths(6, 6, &mut HashMap::new())),
    || format!("{:?}", merge_sort(vec![5, 2, 8, 1, 9, 3, 3])),
    || format!("{:?}", sorted_in_place(["d", "a", "c", "b", "e"])),
    || format!("{:?}", quicksorted(vec![3, 7, 1, 9, 2, 8, 5])),
    || format!("{:?}", (0..9).map(|x| search(&[1, 3, 5, 7], x)).collect::<Vec<_>>()),
    || format!("{:?}", Towers::solved(4)),
    || format!("{:?}", Solution::solve_n_queens(5)),
    || format!("{}", masks(0x3f, 0, 0, 0)),
    || format!("{:?}", heaps_orders(4)),
    || format!("{:?}", power_set(&['a', 'b', 'c'])),
    || format!("{:?}", brackets(String::new(), 3, 3)),
    || format!("{:?}", solved_sudoku([[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]])),
    || format!("{:?}", distances(&[vec![1, 2], vec![3], vec![3], vec![], vec![0]], 0)),
    || format!("{}", region(&["..#", ".##", "..."], (0, 0), &mut HashSet::new())),
    || format!("{}", coins(&[1, 5, 10, 25, 50], 100)),
    || format!("{}", edit_distance("kitten", "sitting")),
    || format!("{}", Game { heap: 7 }.is_won()),
];

#[watch]
fn fib(n: u64) -> u64 {
    tick();
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

#[watch]
fn ackermann(m: u64, n: u64) -> u64 {
    tick();
    match (m, n) {
        (0, n) => n + 1,
        (m, 0) => ackermann(m - 1, 1),
        (m, n) => ackermann(m - 1, ackermann(m, n - 1)),
    }
}

#[watch]
fn gcd(mut a: u32, mut b: u32) -> u32 {
    tick();
    while b != 0 {
        (a, b) = (b, a % b);
    }
    return a;
}

#[watch]
fn is_even(n: u32) -> bool {
    tick();
    n == 0 || is_odd(n - 1)
}

#[watch]
fn is_odd(n: u32) -> bool {
    tick();
    n != 0 && is_even(n - 1)
}

#[watch]
fn paths(rows: u32, cols: u32, memo: &mut HashMap<(u32, u32), u64>) -> u64 {
    tick();
    if rows == 0 || cols == 0 {
        return 1;
    }
    if let Some(&known) = memo.get(&(rows, cols)) {
        return known;
    }
    let total = paths(rows - 1, cols, memo) + paths(rows, cols - 1, memo);
    *memo.entry((rows, cols)).or_insert(total)
}

#[watch]
fn merge_sort<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    tick();
    if list.len() < 2 {
        return list;
    }
    let right = list.split_off(list.len() / 2);
    let mut left = merge_sort(list).into_iter().peekable();
    let mut right = merge_sort(right).into_iter().peekable();
    let mut merged = vec![];
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        if a <= b {
            merged.push(left.next().unwrap());
        } else {
            merged.push(right.next().unwrap());
        }
    }
    merged.extend(left);
    merged.extend(right);
    merged
}

#[watch]
fn sorted_in_place<T: Ord + Copy, const N: usize>(mut list: [T; N]) -> [T; N] {
    #[watch]
    fn sort<T: Ord + Copy>(list: &mut [T]) {
        tick();
        let middle = list.len() / 2;
        if middle == 0 {
            return;
        }
        let (left, right) = list.split_at_mut(middle);
        sort(left);
        sort(right);
        let (left, right, mut i, mut j) = (left.to_vec(), right.to_vec(), 0, 0);
        for slot in list.iter_mut() {
            if j == right.len() || (i < left.len() && left[i] <= right[j]) {
                *slot = left[i];
                i += 1;
            } else {
                *slot = right[j];
                j += 1;
            }
        }
    }
    tick();
    sort(&mut list);
    list
}

#[watch]
fn quicksort(list: &mut Vec<i32>, low: usize, high: usize) {
    tick();
    if high - low > 1 {
        let mut split = low;
        for i in low..high - 1 {
            if list[i] < list[high - 1] {
                list.swap(i, split);
                split += 1;
            }
        }
        list.swap(split, high - 1);
        quicksort(list, low, split);
        quicksort(list, split + 1, high.min(list.len()));
    }
}

fn quicksorted(mut list: Vec<i32>) -> Vec<i32> {
    let length = list.len();
    quicksort(&mut list, 0, length);
    list
}

#[watch]
fn search(list: &[i32], wanted: i32) -> Option<usize> {
    tick();
    let middle = list.len() / 2;
    match list.get(middle)?.cmp(&wanted) {
        std::cmp::Ordering::Equal => Some(middle),
        std::cmp::Ordering::Greater => search(&list[..middle], wanted),
        std::cmp::Ordering::Less => Some(middle + 1 + search(&list[middle + 1..], wanted)?),
    }
}

#[derive(Debug)]
struct Towers {
    pegs: [Vec<u32>; 3],
    moves: usize,
}

impl Towers {
    #[watch]
    fn solved(discs: u32) -> Self {
        tick();
        let mut towers = Self { pegs: [(1..=discs).rev().collect(), vec![], vec![]], moves: 0 };
        towers.shift(discs, 0, 2);
        towers
    }

    #[watch]
    fn shift(&mut self, discs: u32, from: usize, to: usize) {
        tick();
        if discs > 0 {
            self.shift(discs - 1, from, 3 - from - to);
            let disc = self.pegs[from].pop().expect("a disc");
            self.pegs[to].push(disc);
            self.moves += 1;
            self.shift(discs - 1, 3 - from - to, to);
        }
    }
}

struct Solution;

impl Solution {
    #[watch]
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        tick();
        let mut answers = Vec::new();
        let mut board = vec![vec!['.'; n as usize]; n as usize];
        Self::backtrack(0, &mut board, &mut answers);
        answers
    }

    #[watch]
    fn backtrack(row: usize, board: &mut Vec<Vec<char>>, answers: &mut Vec<Vec<String>>) {
        tick();
        if row == board.len() {
            answers.push(board.iter().map(|line| line.iter().collect()).collect());
            return;
        }
        'columns: for col in 0..board.len() {
            for (r, line) in board.iter().enumerate().take(row) {
                let c = line.iter().position(|&square| square == 'Q').unwrap();
                if c == col || c.abs_diff(col) == row - r {
                    continue 'columns;
                }
            }
            board[row][col] = 'Q';
            Self::backtrack(row + 1, board, answers);
            board[row][col] = '.';
        }
    }
}

#[watch]
fn masks(all: u32, down: u32, right: u32, left: u32) -> u64 {
    tick();
    let (mut free, mut total) = (all & !(down | right | left), u64::from(down == all));
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        total += masks(all, down | bit, (right | bit) << 1, (left | bit) >> 1);
    }
    total
}

#[watch]
fn heaps(k: usize, items: &mut [usize], visit: &mut impl FnMut(&[usize])) {
    tick();
    if k == 1 {
        return visit(items);
    }
    for i in 0..k {
        heaps(k - 1, items, visit);
        items.swap(if k.is_multiple_of(2) { i } else { 0 }, k - 1);
    }
}

#[watch]
fn heaps_orders(n: usize) -> Vec<Vec<usize>> {
    tick();
    let mut orders = vec![];
    let mut keep = |order: &[usize]| orders.push(order.to_vec());
    heaps(n, &mut (0..n).collect::<Vec<_>>(), &mut keep);
    orders
}

#[watch]
fn power_set<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    tick();
    let [first, rest @ ..] = items else {
        return vec![vec![]];
    };
    let without = power_set(rest);
    let with = without.iter().cloned().map(|mut set| {
        set.insert(0, first.clone());
        set
    });
    with.collect::<Vec<_>>().into_iter().chain(without).collect()
}

#[watch]
fn brackets(text: String, open: u8, close: u8) -> Vec<String> {
    tick();
    let mut all = Vec::new();
    if close == 0 {
        all.push(text);
    } else if open == close {
        all = brackets(text + "(", open - 1, close);
    } else {
        if open > 0 {
            all.append(&mut brackets(text.clone() + "(", open - 1, close));
        }
        all.append(&mut brackets(text + ")", open, close - 1));
    }
    all
}

#[watch]
fn sudoku(grid: &mut [[u8; 4]; 4]) -> bool {
    tick();
    for r in 0..4 {
        for c in 0..4 {
            if grid[r][c] != 0 {
                continue;
            }
            for digit in 1..=4 {
                let seen = |i: usize| [grid[r][i], grid[i][c], grid[r / 2 * 2 + i / 2][c / 2 * 2 + i % 2]];
                if (0..4).all(|i| !seen(i).contains(&digit)) {
                    grid[r][c] = digit;
                    if sudoku(grid) {
                        return true;
                    }
                    grid[r][c] = 0;
                }
            }
            return false;
        }
    }
    true
}

fn solved_sudoku(mut grid: [[u8; 4]; 4]) -> (bool, [[u8; 4]; 4]) {
    (sudoku(&mut grid), grid)
}

#[watch]
fn distances(graph: &[Vec<usize>], start: usize) -> BTreeMap<usize, usize> {
    tick();
    let mut found = BTreeMap::new();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        let entry = found.entry(node).or_insert(usize::MAX);
        if distance < *entry {
            *entry = distance;
            queue.extend(graph[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    found
}

#[watch]
fn region(map: &[&str], (row, col): (i32, i32), seen: &mut HashSet<(i32, i32)>) -> usize {
    tick();
    let square = map.get(row as usize).and_then(|line| line.chars().nth(col as usize));
    if square != Some('.') || !seen.insert((row, col)) {
        return 0;
    }
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    1 + steps.iter().map(|(down, across)| region(map, (row + down, col + across), seen)).sum::<usize>()
}

#[watch]
fn coins(kinds: &[u32], amount: u32) -> u64 {
    tick();
    match kinds {
        _ if amount == 0 => 1,
        [] => 0,
        [.., largest] if *largest > amount => coins(&kinds[..kinds.len() - 1], amount),
        [1] => 1,
        [smaller @ .., largest] => coins(kinds, amount - largest) + coins(smaller, amount),
    }
}

#[watch]
fn edit_distance(a: &str, b: &str) -> usize {
    tick();
    let b: Vec<char> = b.chars().collect();
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.chars().enumerate() {
        let mut next = vec![i + 1];
        for (j, &y) in b.iter().enumerate() {
            next.push((row[j] + usize::from(x != y)).min(row[j + 1] + 1).min(next[j] + 1));
        }
        row = next;
    }
    row[b.len()]
}

struct Game {
    heap: u32,
}

struct Move(u32);

impl Game {
    fn moves(&self) -> Vec<Move> {
        (1..=self.heap.min(3)).map(Move).collect()
    }

    #[watch]
    fn is_won(&mut self) -> bool {
        tick();
        for taken in self.moves() {
            self.heap -= taken.0;
            let is_lost = !self.is_won();
            self.heap += taken.0;
            if is_lost {
                return true;
            }
        }
        false
    }
}
