//! Code that stops compiling if a variable is read at the wrong moment.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use super::watch;
use crate::{Program, tick};

pub const PROGRAMS: &[Program] = &[
    || moves("word".into(), true) + &moves("word".into(), false),
    || format!("{:?}", reborrows(&mut vec![1, 2, 3])),
    || format!("{}", std::mem::replace(largest(&mut [3, 9, 4]), 0)),
    || first_word(&mut "two words").into(),
    || format!("{:?}", found_or_none(&mut BTreeMap::from([(1, 10)]), 1)),
    || format!("{:?}", List::of(&[1, 2, 3]).with_last(4).reversed().items()),
    || format!("{:?}", tree_of(&[4, 2, 6, 1, 3]).map(|root| depth(&Some(root)))),
    || format!("{:?}", lends_for_longer()),
    || format!("{:?}", takes_apart((String::from("a"), vec![1]))),
    || format!("{:?}", outlives_a_borrow()),
    || format!("{:?}", guards(BinaryHeap::from([Reverse(3), Reverse(1)]))),
    || format!("{}", captures(&mut vec![1, 2])),
    || format!("{:?}", drops_in_order()),
    || gives_up("fine".into(), false),
    || format!("{:?}", set_later(true)),
    || format!("{:?}", sum_of_top(&mut vec![1, 2, 3], 2)),
    || format!("{}", shares(&mut vec![4, 5])),
];

#[watch]
fn moves(word: String, is_early: bool) -> String {
    tick();
    let mut spare = word.clone();
    if is_early {
        let kept = word;
        let length = kept.len();
        return format!("{kept}{length}");
    }
    for _ in 0..2 {
        let taken = spare;
        let longer = taken + "!";
        spare = longer;
    }
    drop(word);
    spare
}

#[watch]
fn reborrows(list: &mut Vec<u32>) -> (u32, Vec<u32>) {
    tick();
    let mut total = 0;
    let counter = &mut total;
    let first = &mut list[0];
    *counter += 1;
    *first += *counter;
    let alias = &mut *list;
    alias.push(7);
    let moved = list;
    for item in moved.iter_mut() {
        *item *= 2;
        total += *item;
    }
    (total, moved.clone())
}

#[watch]
fn largest(list: &mut [i32]) -> &mut i32 {
    tick();
    let (first, rest) = list.split_first_mut().unwrap();
    if rest.is_empty() {
        return first;
    }
    let other = largest(rest);
    if *first > *other { first } else { other }
}

#[watch]
fn first_word<'a>(text: &mut &'a str) -> &'a str {
    tick();
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    *text = rest;
    word
}

/// The borrow that is returned lasts to the end of the function, even where it isn't returned.
#[watch]
fn found_or_none(map: &mut BTreeMap<u32, u32>, key: u32) -> Option<&mut u32> {
    tick();
    if let Some(value) = map.get_mut(&key) {
        *value += 1;
        return Some(value);
    }
    let nothing = None;
    assert!(key > 0);
    nothing
}

/// It has no `Debug`.
struct List(Option<Box<Link>>);

struct Link {
    item: u32,
    rest: List,
}

impl List {
    #[watch]
    fn of(items: &[u32]) -> Self {
        tick();
        let Some((&item, rest)) = items.split_first() else { return Self(None) };
        Self(Some(Box::new(Link { item, rest: Self::of(rest) })))
    }

    #[watch]
    fn with_last(mut self, item: u32) -> Self {
        tick();
        let mut cursor = &mut self;
        while let Some(link) = cursor.0.as_mut().map(|_| ()).and(Some(())) {
            let () = link;
            cursor = &mut cursor.0.as_mut().unwrap().rest;
        }
        cursor.0 = Some(Box::new(Link { item, rest: Self(None) }));
        self
    }

    #[watch]
    fn reversed(self) -> Self {
        tick();
        let (mut done, mut next) = (None, self.0);
        while let Some(mut link) = next {
            next = link.rest.0;
            link.rest = Self(done);
            done = Some(link);
        }
        Self(done)
    }

    #[watch]
    fn items(&self) -> Vec<u32> {
        tick();
        let mut links = vec![];
        let mut list = self;
        while let Some(link) = &list.0 {
            links.push(link);
            list = &link.rest;
        }
        links.iter().map(|link| link.item).collect()
    }
}

#[derive(Debug, Default)]
struct Node {
    key: i32,
    left: Tree,
    right: Tree,
}

type Tree = Option<Rc<RefCell<Node>>>;

#[watch]
fn insert(tree: &mut Tree, key: i32) {
    tick();
    match tree {
        None => *tree = Some(Rc::new(RefCell::new(Node { key, ..Node::default() }))),
        Some(node) => {
            let mut node = node.borrow_mut();
            let side = if key < node.key { &mut node.left } else { &mut node.right };
            insert(side, key);
        }
    }
}

fn tree_of(keys: &[i32]) -> Tree {
    let mut tree = None;
    keys.iter().for_each(|&key| insert(&mut tree, key));
    tree
}

#[watch]
fn depth(tree: &Tree) -> usize {
    tick();
    tree.as_ref().map_or(0, |node| 1 + depth(&node.borrow().left).max(depth(&node.borrow().right)))
}

#[watch]
fn stash<'a>(item: &'a mut (u32, u32), store: &mut Vec<&'a mut u32>) -> u32 {
    tick();
    store.push(&mut item.0);
    let other = item.1;
    other + 1
}

#[watch]
fn lends_for_longer() -> [(u32, u32); 2] {
    tick();
    let (mut a, mut b) = ((1, 2), (3, 4));
    let mut store = vec![];
    stash(&mut a, &mut store);
    {
        let inner = &mut store;
        stash(&mut b, inner);
    }
    let step = 10;
    for item in store {
        *item += step;
    }
    [a, b]
}

#[watch]
fn takes_apart(mut pair: (String, Vec<u8>)) -> (String, Vec<u8>) {
    tick();
    let name = pair.0;
    let length = pair.1.len();
    pair.0 = name.repeat(length + 1);
    let boxed = Box::new(pair);
    let (text, _) = *boxed;
    let bytes = boxed.1;
    (text, bytes)
}

#[watch]
fn outlives_a_borrow() -> Vec<usize> {
    tick();
    let mut list = vec![1];
    let first = &list[0];
    let copy = *first;
    list.push(copy);
    let length;
    let view;
    {
        let text = String::from("short-lived");
        view = text.as_str();
        length = view.len();
    }
    list.push(length);
    list
}

#[watch]
fn guards(mut heap: BinaryHeap<Reverse<u32>>) -> Vec<Reverse<u32>> {
    tick();
    if let Some(mut least) = heap.peek_mut() {
        least.0 += 5;
    }
    let mut seen = 0;
    match heap.peek_mut().map(|least| least.0) {
        Some(least) => seen += least,
        None => seen += 1,
    }
    let mut spare = vec![1, 2];
    for i in 0..spare.drain(..).as_slice().len() {
        seen += i as u32;
    }
    heap.push(Reverse(seen + spare.len() as u32));
    heap.into_sorted_vec()
}

#[watch]
fn captures(list: &mut Vec<u32>) -> u32 {
    tick();
    let mut total = 0;
    let mut add = |amount| total += amount;
    add(list[0]);
    add(2);
    let mut grow = move || {
        list.push(1);
        list.len() as u32
    };
    grow();
    let length = grow();
    total + length
}

struct Noisy<'a>(&'static str, &'a RefCell<Vec<&'static str>>);

impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

#[watch]
fn drops<'a>(first: Noisy<'a>, _: Noisy<'a>, _third: Noisy<'a>) -> usize {
    tick();
    let _local = Noisy("local", first.1);
    for _ in Some(Noisy("item", first.1)).into_iter().take(1) {
        let _ = Noisy("ignored", first.1);
    }
    while Noisy("test", first.1).1.borrow().len() < 4 {
        let _turn = Noisy("turn", first.1);
    }
    Noisy("tail", first.1).0.len()
}

fn drops_in_order() -> Vec<&'static str> {
    let log = RefCell::default();
    drops(Noisy("first", &log), Noisy("second", &log), Noisy("third", &log));
    log.into_inner()
}

fn fail(message: String) -> ! {
    panic!("{message}")
}

#[watch]
fn gives_up(message: String, is_hopeless: bool) -> String {
    tick();
    if is_hopeless {
        let reason = message;
        fail(reason);
    }
    message
}

#[watch]
fn set_later(is_early: bool) -> (String, u8) {
    tick();
    let (name, number): (String, u8);
    if is_early {
        name = "early".into();
        number = 1;
    } else {
        number = 2;
        name = "late".into();
    }
    (name, number)
}

/// Each `list` here is passed as a `&`, so the borrows may overlap.
#[watch]
fn shares(list: &mut Vec<u32>) -> u32 {
    fn last(list: &[u32]) -> &u32 {
        &list[list.len() - 1]
    }
    tick();
    list.push(6);
    let first = &list[0];
    let end = last(list);
    first + end + last(list)
}

/// The error borrows from `stack`, so each `?` lends it for good.
#[watch]
fn sum_of_top(stack: &mut Vec<u32>, count: u32) -> Result<u32, &str> {
    tick();
    let top = stack.pop().ok_or("empty")?;
    if count == 1 {
        return Ok(top);
    }
    let rest = sum_of_top(stack, count - 1)?;
    Ok(top + rest)
}
