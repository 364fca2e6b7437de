//! What a piece of code does with each variable, and where it may jump.

use proc_macro2::Span;
use syn::Lifetime;

use crate::variables::Id;

#[derive(Clone, Copy, PartialEq)]
pub enum How {
    /// Compared or printed.
    Read,
    /// After `&`.
    Shared,
    /// Copied or moved, as by `x + 1`.
    Taken,
    /// Copied, moved or, if it is a `&mut`, lent on.
    Passed,
    /// Passed where a reference is wanted.
    Reborrowed,
    /// After `&mut`.
    Borrowed,
    /// Before a method's dot, which may do any of those, but never moves a reference.
    Called,
    /// Before a method such as `len`, with which no type of the standard library is moved.
    Consulted,
    /// Before a method such as `push`, which changes a collection and doesn't move it.
    Edited,
    /// Any part of it may be taken or borrowed, as by a pattern.
    Matched,
    Assigned,
    /// By `+=` or the like.
    Updated,
}

/// The way from a variable to the part of it that is mentioned.
#[derive(Clone, Copy, Default)]
pub struct Path {
    pub field: bool,
    pub index: bool,
    pub deref: bool,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub variable: Id,
    pub span: Span,
    pub how: How,
    pub path: Path,
    /// The compiler is sure to count it as a use, which an unknown macro needn't be.
    pub is_use: bool,
    /// It happens whenever the expression runs.
    pub is_certain: bool,
}

#[derive(Clone)]
pub enum Jump {
    Break(Option<Lifetime>),
    Continue(Option<Lifetime>),
    Return,
}

#[derive(Clone)]
pub enum Callee {
    /// The names that make up the function's path. A closure in a variable has none.
    Function(Vec<String>),
    /// The `receiver` is given if it is a variable, and the method isn't a known standard one.
    Method { receiver: Option<String>, name: String },
}

#[derive(Clone, Default)]
pub struct Effects {
    /// In the order in which they happen.
    pub mentions: Vec<Mention>,
    /// Those that it might make.
    pub jumps: Vec<Jump>,
    pub never_ends: bool,
    /// The functions and methods that it calls.
    pub calls: Vec<Callee>,
    /// The names in capitals that it reads, which are those of constants and statics.
    pub constants: Vec<String>,
    /// It has a `?`, which may return what it has borrowed.
    pub has_question_mark: bool,
    /// It has a macro that may hide a jump.
    pub has_unknown_macro: bool,
    /// It borrows from the result of a call, which then lasts as long as its statement.
    pub keeps_temporaries: bool,
}

impl Callee {
    /// Returns whether the function or the method has this name.
    pub fn is_named(&self, wanted: &str) -> bool {
        match self {
            Self::Function(path) => path.last().is_some_and(|name| name == wanted),
            Self::Method { name, .. } => name == wanted,
        }
    }
}

impl Path {
    pub fn is_empty(self) -> bool {
        !(self.field || self.index || self.deref)
    }
}

impl Mention {
    /// It only compiles if all of the variable is there, and none of it is lent.
    pub fn needs_all(&self) -> bool {
        let reads = match self.how {
            How::Matched => false,
            How::Assigned => self.path.index,
            _ => true,
        };
        self.is_use && reads && !self.path.field
    }
}
