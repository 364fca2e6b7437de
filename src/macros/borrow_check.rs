//! Works out where a variable may be read.
//!
//! A read is sound if the variable has a value, if that value isn't lent to anyone as `&mut`, and
//! if whatever it borrows is still there. The function compiles, so each use of a variable proves
//! all three at that point. This module carries such proofs backward and forward through the flow.
//! Where only a type could settle a doubt, the doubt becomes a [`Condition`].

use std::collections::{BTreeSet, VecDeque};

use proc_macro2::Span;

use crate::condition::Condition;
use crate::effects::{How, Mention};
use crate::flow::{Flow, Node, Round};
use crate::variables::{Id, Role, Variables};

/// In a very long function, asking about more suspects than this would take the compiler minutes.
const MAX_HOLDERS: usize = 12;

/// What may have happened to a variable since its last use.
#[derive(Clone, Default, PartialEq)]
struct Doubts {
    /// It may have no value, whatever its type.
    unset: bool,
    moved: bool,
    /// It may be a reference that was lent for longer than the call lasts.
    escaped: bool,
    /// These may hold a `&mut` to it.
    lent_to: BTreeSet<Id>,
    /// These may too, but only if it is a `&mut` itself.
    passed_to: BTreeSet<Id>,
}

/// How much of a variable some later code is sure to need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Nothing,
    Part,
    All,
}

/// All that is known about one variable, just before each node.
pub struct BorrowCheck<'a> {
    id: Id,
    flow: &'a Flow,
    variables: &'a Variables,
    needs: Vec<Need>,
    /// `None` where the code is never reached.
    doubts: Vec<Option<Doubts>>,
}

impl<'a> BorrowCheck<'a> {
    pub fn new(id: Id, flow: &'a Flow, variables: &'a Variables) -> Self {
        let count = flow.nodes.len();
        let (needs, doubts) = (vec![Need::Nothing; count], vec![None; count]);
        let mut check = Self { id, flow, variables, needs, doubts };
        check.carry_needs_backward();
        check.carry_doubts_forward();
        check
    }

    /// When the variable may be read at this site.
    pub fn condition(&self, site: usize) -> Condition {
        let Some(doubts) = &self.doubts[site] else { return Condition::Never };
        let (role, is_owned) = (self.variables.all[self.id].role, self.is_owned(self.id));
        let not_lent = self.none_holds(&doubts.lent_to);
        let not_passed = self.none_holds(&doubts.passed_to).or(is_owned.clone());
        let keeps_its_borrows = role != Role::Local || self.needs[site] > Need::Nothing;
        Condition::all([
            Condition::given(!doubts.unset),
            Condition::given(!doubts.moved || self.variables.all[self.id].is_scalar)
                .or(Condition::Scalar(self.id)),
            Condition::given(!doubts.escaped && keeps_its_borrows).or(is_owned),
            not_lent.and(not_passed).or(self.is_about_to_be_used(site)),
        ])
    }

    /// The same at the last site, where the result is the only other value left.
    pub fn condition_at_exit(&self, site: usize, result: Option<Id>) -> Condition {
        let variable = &self.variables.all[self.id];
        let is_there = variable.role == Role::MutableReference
            && (!self.is_unset(site) || self.needs_a_stand_in(site));
        let result_is_owned = result.map_or(Condition::Always, |result| self.is_owned(result));
        self.condition(site).or(Condition::given(is_there).and(result_is_owned))
    }

    /// The body may move a `&mut` argument. It is then given a reborrow of the same name instead,
    /// so that the argument is still there at the end. Nothing can take the name `self`.
    pub fn needs_a_stand_in(&self, exit: usize) -> bool {
        let variable = &self.variables.all[self.id];
        variable.role == Role::MutableReference && variable.ident != "self" && self.is_unset(exit)
    }

    /// Where the variable is next used. If a read turns out not to be sound, it is because that use
    /// doesn't compile, so that is where the compiler should point.
    pub fn next_use(&self, site: usize) -> Option<Span> {
        let first_use =
            |node: usize| self.mentions(&self.flow.nodes[node]).find(|mention| mention.is_use);
        let (mut seen, mut pending) = (BTreeSet::new(), VecDeque::from([site]));
        while let Some(node) = pending.pop_front() {
            if let Some(mention) = first_use(node) {
                return Some(mention.span);
            }
            let next = self.flow.nodes[node].next.iter().map(|edge| edge.node);
            pending
                .extend(next.filter(|&next| self.needs[next] > Need::Nothing && seen.insert(next)));
        }
        None
    }

    fn is_unset(&self, node: usize) -> bool {
        self.doubts[node].as_ref().is_some_and(|doubts| doubts.unset)
    }

    fn is_owned(&self, id: Id) -> Condition {
        let variable = &self.variables.all[id];
        Condition::given(variable.has_kind && !variable.is_lost && !variable.is_reference())
            .and(Condition::given(variable.is_scalar).or(Condition::Owned(id)))
    }

    fn none_holds(&self, holders: &BTreeSet<Id>) -> Condition {
        if holders.len() > MAX_HOLDERS {
            return Condition::Never;
        }
        Condition::all(holders.iter().map(|&holder| self.is_owned(holder)))
    }

    /// If the line starts by using the variable, a loan could only end in what it mentions first.
    fn is_about_to_be_used(&self, site: usize) -> Condition {
        let [next] = self.flow.nodes[site].next[..] else { return Condition::Never };
        let mentions = &self.flow.nodes[next.node].effects.mentions;
        let first = mentions.iter().position(|mention| mention.variable == self.id);
        match first.filter(|&at| mentions[at].needs_all() && mentions[at].is_certain) {
            Some(at) => self.none_holds(&self.locals(mentions[..at].iter().map(|m| m.variable))),
            None => Condition::Never,
        }
    }

    fn mentions<'n>(
        &self,
        node: &'n Node,
    ) -> impl DoubleEndedIterator<Item = &'n Mention> + use<'n> {
        let id = self.id;
        node.effects.mentions.iter().filter(move |mention| mention.variable == id)
    }

    fn locals(&self, ids: impl Iterator<Item = Id>) -> BTreeSet<Id> {
        ids.filter(|&id| matches!(self.variables.all[id].role, Role::Local | Role::Temporary))
            .collect()
    }

    fn carry_needs_backward(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, node) in self.flow.nodes.iter().enumerate().rev() {
                let sure = node.next.iter().filter(|edge| edge.is_sure);
                let after = sure.map(|edge| self.needs[edge.node]).fold(Need::Nothing, Need::max);
                let is_new = node.declares.iter().any(|&(id, _)| id == self.id);
                let after = if is_new { Need::Nothing } else { after };
                let need = self.mentions(node).rev().fold(after, Need::before);
                has_changed |= std::mem::replace(&mut self.needs[index], need) != need;
            }
        }
    }

    fn carry_doubts_forward(&mut self) {
        self.doubts[0] = Some(Doubts::default());
        let mut pending = BTreeSet::from([0]);
        while let Some(index) = pending.pop_first() {
            let node = &self.flow.nodes[index];
            let after = self.doubts_after(node, self.doubts[index].clone().unwrap_or_default());
            for next in node.next.iter().map(|edge| edge.node) {
                let doubts =
                    self.doubts[next].iter().fold(self.settled(next, after.clone()), Doubts::with);
                if self.doubts[next].as_ref() != Some(&doubts) {
                    self.doubts[next] = Some(doubts);
                    pending.insert(next);
                }
            }
        }
    }

    /// The doubts that are left at this node, given what the code goes on to do.
    fn settled(&self, index: usize, mut doubts: Doubts) -> Doubts {
        if self.needs[index] == Need::All {
            (doubts.unset, doubts.moved, doubts.escaped) = (false, false, false);
        }
        // What is alive at a loop's head is alive all the way round, unless it is assigned on the
        // way. So if a turn can use the variable, nothing else at the head holds a loan of it.
        let Round { used, assigned } = &self.flow.nodes[index].round;
        if used.contains(&self.id) && !assigned.contains(&self.id) {
            for holders in [&mut doubts.lent_to, &mut doubts.passed_to] {
                if !holders.is_empty() {
                    *holders = self.locals(assigned.iter().copied());
                }
            }
        }
        doubts
    }

    fn doubts_after(&self, node: &Node, mut doubts: Doubts) -> Doubts {
        let may_keep = |mention: &&Mention| !matches!(mention.how, How::Read | How::Taken);
        let others = node.effects.mentions.iter().filter(may_keep).map(|mention| mention.variable);
        let others = others.filter(|&id| id != self.id);
        let holders = self.locals(others.chain(node.results.iter().copied()));
        let mut fresh = Doubts::default();
        for mention in self.mentions(node) {
            if mention.is_certain && mention.needs_all() {
                doubts = Doubts::default();
            }
            let is_set = mention.how == How::Assigned && mention.path.is_empty();
            if mention.is_certain && (is_set || mention.needs_all()) {
                for doubts in [&mut doubts, &mut fresh] {
                    (doubts.unset, doubts.moved) = (false, false);
                }
            }
            fresh = fresh.with(&self.raised_by(mention, &holders));
        }
        let mut doubts = doubts.with(&fresh);
        if let Some(&(_, has_value)) = node.declares.iter().find(|&&(id, _)| id == self.id) {
            doubts = Doubts { unset: !has_value, ..Doubts::default() };
        }
        for holders in [&mut doubts.lent_to, &mut doubts.passed_to] {
            holders.retain(|&holder| Some(holder) != node.drops);
        }
        doubts
    }

    fn raised_by(&self, &Mention { how, path, .. }: &Mention, holders: &BTreeSet<Id>) -> Doubts {
        let variable = &self.variables.all[self.id];
        let may_move = matches!(how, How::Taken | How::Passed | How::Called | How::Matched);
        let may_lend =
            !matches!(how, How::Read | How::Shared | How::Taken | How::Assigned | How::Updated);
        let loan = if may_lend { holders.clone() } else { BTreeSet::new() };
        match variable.role {
            Role::SharedReference => Doubts::default(),
            Role::MutableReference => {
                let unset = may_move && path.is_empty() && how != How::Called;
                Doubts { unset, lent_to: loan, ..Doubts::default() }
            }
            _ => {
                let escaped = may_lend && !(how == How::Borrowed && path.is_empty());
                let doubts =
                    Doubts { moved: may_move && !path.index, escaped, ..Doubts::default() };
                if variable.is_mut && !matches!(how, How::Passed | How::Reborrowed) {
                    Doubts { lent_to: loan, ..doubts }
                } else {
                    Doubts { passed_to: loan, ..doubts }
                }
            }
        }
    }
}

impl Doubts {
    fn with(self, other: &Self) -> Self {
        Self {
            unset: self.unset || other.unset,
            moved: self.moved || other.moved,
            escaped: self.escaped || other.escaped,
            lent_to: &self.lent_to | &other.lent_to,
            passed_to: &self.passed_to | &other.passed_to,
        }
    }
}

impl Need {
    fn before(self, mention: &Mention) -> Self {
        match mention.how {
            _ if mention.needs_all() => Self::All,
            How::Assigned if mention.path.is_empty() => Self::Nothing,
            // This may put back a part that was moved out.
            How::Assigned if self == Self::All && !mention.path.index => Self::Part,
            How::Assigned => self,
            _ if mention.is_use => self.max(Self::Part),
            _ => self,
        }
    }
}
