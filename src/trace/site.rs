//! What `#[watch]` knows about a function from its syntax tree. The attribute writes these values
//! into the program, so that nothing has to read the source as text.

use std::hash::{Hash, Hasher};

/// What a census knows about any function, watched or not.
pub struct Outline {
    pub name: &'static str,
    /// How many `for`, `while` and `loop` expressions it has.
    pub loops: usize,
}

/// A watched function.
pub struct Function {
    pub name: &'static str,
    pub outline: Outline,
    pub source: &'static str,
    /// How many lines the source has.
    pub lines: usize,
    /// The sites in the order of the source. The first is the function's entry.
    pub sites: &'static [Site],
    /// The names of the `&mut` arguments.
    pub lent: &'static [&'static str],
    /// The names that belong to more than one variable, so that one may shadow another.
    pub redeclared: &'static [&'static str],
    /// The calls have a label of the author's, in place of the default one such as `fib(4)`.
    pub has_label: bool,
    /// It has a `solution!`, so a call that finds none and calls nobody is a dead end.
    pub seeks_solutions: bool,
    /// What it has returned if it leaves through a `?`.
    pub early_answer: Option<&'static str>,
}

/// A place in a watched function where its variables are read. Most stand before a statement.
pub struct Site {
    pub function: &'static Function,
    /// The line of the function's source, counted from 0.
    pub line: usize,
    /// The statement as it is written, as far as its first line goes.
    pub code: &'static str,
    pub kind: Kind,
    /// The position, among the function's sites, of the branch or loop that it lies in, or 0.
    pub within: usize,
    /// The variables in scope, from the outermost.
    pub variables: &'static [Variable],
    /// What the code uses before the next site, apart from variables and the standard library.
    pub items: &'static [Item],
}

/// What stands at a site.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Entry,
    Exit,
    /// One of the recorder's macros, such as `solution!`.
    Marker,
    Let,
    /// An `if` or a `match`.
    Branch,
    /// A `return`, a `break` or a `continue`.
    Jump,
    /// A macro that always panics, such as `unreachable!`.
    Panic,
    /// A recursive call with a `;` after it.
    DiscardedRecursion,
    /// Any other statement, or the start of a `for`.
    Other,
    /// The place between two turns of a `for`.
    NextItem,
    While,
    Loop,
    /// A loop inside an expression or a closure. Its turns aren't steps.
    InnerLoop,
}

/// A variable, and what the code at one site does with it.
pub struct Variable {
    pub name: &'static str,
    pub access: Access,
    pub usage: Usage,
}

/// What a line does with a variable. If it does several of these things, the last one counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    None,
    /// It lends the variable to a recursive call.
    Passes,
    /// It assigns to the whole variable with `=`.
    Overwrites,
    /// It changes the variable, as `+=` and `push` do.
    Edits,
    Reads,
}

/// What may have become of a variable while its line waits for a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Untouched,
    /// Copied, or else moved.
    Taken,
    Changed,
}

/// Something that is defined outside the function, and that a line uses.
pub enum Item {
    /// The path as it is written, such as `is_safe` or `queens::word`.
    Function(&'static str),
    /// A method of a variable.
    Method {
        receiver: &'static str,
        name: &'static str,
    },
    Constant(&'static str),
}

impl Function {
    /// Returns whether the function calls itself.
    pub fn is_recursive(&self) -> bool {
        self.sites.iter().any(Site::recurses)
    }

    /// Returns whether this `&mut` argument only collects results, which the function never reads.
    pub fn only_collects_in(&self, name: &str) -> bool {
        self.lent.contains(&name) && self.sites.iter().all(|it| it.access(name) != Access::Reads)
    }
}

impl Site {
    /// Returns the branches and loops that the site lies in, from the innermost.
    pub fn around(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        let outer = |site: &Self| (site.within > 0).then(|| &site.function.sites[site.within]);
        std::iter::successors(outer(self), move |site| outer(site))
    }

    /// Returns whether the site lies in that branch or loop, at any depth.
    pub fn is_inside(&self, other: &Self) -> bool {
        self.around().any(|outer| outer == other)
    }

    /// Returns whether the site stands between the turns of a loop.
    pub fn is_a_loop(&self) -> bool {
        matches!(self.kind, Kind::NextItem | Kind::While | Kind::Loop)
    }

    /// Returns the variable of this name, if one is in scope.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// Returns what the line does with the variable of this name.
    pub fn access(&self, name: &str) -> Access {
        self.variable(name).map_or(Access::None, |variable| variable.access)
    }

    /// Returns whether the line uses the variable in any way.
    pub fn mentions(&self, name: &str) -> bool {
        self.access(name) != Access::None
    }

    /// Returns whether the variable holds the item of a `for` loop around the site.
    pub fn is_a_counter(&self, name: &str) -> bool {
        let declares = |head: &Self| {
            let first_inside = self.function.sites.iter().find(|site| site.is_inside(head));
            head.variable(name).is_none()
                && first_inside.is_some_and(|it| it.variable(name).is_some())
        };
        self.around().any(|outer| outer.kind == Kind::NextItem && declares(outer))
    }

    /// Returns whether the line calls its own function.
    pub fn recurses(&self) -> bool {
        self.items.iter().any(|item| match *item {
            Item::Function(name) | Item::Method { name, .. } => name == self.function.name,
            Item::Constant(_) => false,
        })
    }
}

/// Each function and each site is a `static`, so its address identifies it.
macro_rules! compared_by_address {
    ($($type:ty),+) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $type {}

        impl Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    )+};
}

compared_by_address!(Function, Site);
