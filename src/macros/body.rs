//! Walks the function's statements. It builds their flow graph, and puts a site before each line.

use proc_macro2::{Span, TokenStream};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Lifetime, Local, Pat, Stmt};

use crate::effects::{Effects, How, Jump, Mention, Path};
use crate::facts::Kind;
use crate::flow::{Edge, Flow, Node};
use crate::listing::Listing;
use crate::nested::Nested;
use crate::sites::Site;
use crate::variables::{Id, Variables, lone_name};
use crate::{macro_calls, mentions};

/// A loop or a labelled block, which a jump can leave.
pub struct Target {
    pub label: Option<Lifetime>,
    /// Where a `continue` goes.
    pub head: Option<usize>,
    pub results: Vec<Id>,
    pub exits: Vec<Edge>,
}

pub struct Body<'a> {
    pub listing: &'a Listing,
    /// The code of each site. It is unknown on the first walk, which it depends on.
    pub site_code: &'a [TokenStream],
    /// The function declares a type for its result.
    pub has_a_value: bool,
    pub has_own_macros: bool,
    /// The function names its calls with `call!`.
    pub has_call_macro: bool,
    /// The variable that takes the result. Without one, a `return` leaves at once.
    pub result: Option<Id>,
    pub variables: Variables,
    pub flow: Flow,
    pub sites: Vec<Site>,
    /// The site of the statement that is being walked.
    pub within: Option<usize>,
    pub targets: Vec<Target>,
    pub returns: Vec<Edge>,
}

impl Body<'_> {
    /// Adds a site here, and gives its code.
    pub fn site(&mut self, kind: Kind, line: usize, code: String) -> TokenStream {
        let node = self.flow.add(Node { is_site: true, ..Node::default() });
        let within = self.within.replace(self.sites.len());
        self.sites.push(Site { kind, line, code, node, visible: self.variables.visible(), within });
        self.site_code.get(self.sites.len() - 1).cloned().unwrap_or_default()
    }

    /// Walks a block. A pattern has just bound `bound`, and the block's value goes to `results`.
    pub fn block(&mut self, block: &mut Block, bound: &[Id], results: &[Id]) {
        let outer = self.variables.scope.len();
        let mut written = vec![verbatim(self.variables.typed(bound))];
        // In `if n < 2 { n }`, one step for the line is enough.
        let mut repeated = self.sites.last().map(|site| site.line).filter(|_| bound.is_empty());
        let (count, within) = (block.stmts.len(), self.within);
        for (index, mut statement) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            let line = self.listing.line_of(statement.span());
            let is_repeat = repeated.take() == Some(line);
            let kind = Kind::of(&statement, &self.variables.function);
            if let Some(kind) = kind.filter(|kind| !(kind.is_a_line() && is_repeat)) {
                written.push(verbatim(self.site(kind, line, self.listing.code_of(&statement))));
            }
            let is_last = index + 1 == count;
            let declared = self.statement(&mut statement, if is_last { results } else { &[] });
            self.within = within;
            written.push(statement);
            if !declared.is_empty() {
                written.push(verbatim(self.variables.typed(&declared)));
            }
        }
        block.stmts = written;
        self.variables.scope.truncate(outer);
    }

    /// Gives the variables that the statement declares.
    fn statement(&mut self, statement: &mut Stmt, results: &[Id]) -> Vec<Id> {
        match statement {
            Stmt::Local(local) => return self.local(local),
            Stmt::Item(_) => {}
            Stmt::Expr(expression, None) => self.expression(expression, How::Passed, results),
            Stmt::Expr(expression, Some(_)) => self.expression(expression, How::Passed, &[]),
            Stmt::Macro(call) => {
                let mut expression =
                    Expr::Macro(syn::ExprMacro { attrs: vec![], mac: call.mac.clone() });
                let effects = self.leaf(&mut expression, How::Passed, results);
                for mention in
                    effects.mentions.iter().filter(|_| macro_calls::may_declare(&call.mac))
                {
                    self.variables.all[mention.variable].is_lost = true;
                }
            }
        }
        Vec::new()
    }

    fn local(&mut self, local: &mut Local) -> Vec<Id> {
        let can_fail = local.init.as_ref().is_some_and(|init| init.diverge.is_some());
        let bound = self.variables.bound_by(&mut local.pat, can_fail);
        if let Some(init) = &mut local.init {
            let how = match &local.pat {
                pattern if lone_name(pattern).is_none() => How::Matched,
                Pat::Type(_) => How::Passed,
                _ => How::Taken,
            };
            self.expression(&mut init.expr, how, &bound);
            if let Some((_, otherwise)) = &mut init.diverge {
                let matched = self.flow.ends.clone();
                self.expression(otherwise, How::Passed, &[]);
                self.flow.ends = matched;
            }
        }
        self.declare(&bound, local.init.is_some());
        bound
    }

    pub fn declare(&mut self, ids: &[Id], have_values: bool) {
        let declares = ids.iter().map(|&id| (id, have_values)).collect();
        self.flow.add(Node { declares, ..Node::default() });
        self.variables.scope.extend(ids);
    }

    /// Adds an expression that runs as one step.
    pub fn leaf(&mut self, expression: &mut Expr, how: How, results: &[Id]) -> Effects {
        let mut effects = mentions::effects(expression, how, &mut self.variables);
        if effects.has_unknown_macro && self.has_own_macros {
            // A macro that is defined in the function can reach any of its variables.
            let anything = |&variable: &Id| Mention {
                variable,
                span: Span::call_site(),
                how: How::Matched,
                path: Path::default(),
                is_use: false,
                is_certain: false,
            };
            effects.mentions.splice(..0, self.variables.scope.iter().map(anything));
        }
        let node = Node { effects: effects.clone(), results: results.to_vec(), ..Node::default() };
        let node = self.flow.add(node);
        // A borrow that may be returned lasts to the end of the function, even where it isn't.
        let returns = effects.jumps.iter().any(|jump| matches!(jump, Jump::Return));
        if returns || effects.has_question_mark || effects.has_unknown_macro {
            let result = self.result.unwrap_or_else(|| self.variables.temporary());
            self.flow.nodes[node].results.push(result);
        }
        effects.jumps.iter().for_each(|jump| self.jump(node, jump, true));
        if effects.has_unknown_macro {
            [Jump::Break(None), Jump::Continue(None)]
                .iter()
                .for_each(|to| self.jump(node, to, false));
        }
        self.nested(self.result.is_some()).visit_expr_mut(expression);
        effects
    }

    pub fn nested(&mut self, redirects_returns: bool) -> Nested<'_> {
        let (listing, has_a_value) = (self.listing, self.has_a_value);
        Nested {
            listing,
            sites: &mut self.sites,
            redirects_returns,
            has_a_value,
            is_in_closure: false,
        }
    }

    fn jump(&mut self, node: usize, jump: &Jump, is_sure: bool) {
        let (Jump::Break(label) | Jump::Continue(label)) = jump else {
            return self.returns.push(Edge { node, is_sure });
        };
        let is_meant = |target: &&mut Target| match label {
            Some(_) => {
                target.label.as_ref().map(|own| &own.ident) == label.as_ref().map(|l| &l.ident)
            }
            None => target.head.is_some(),
        };
        let Some(target) = self.targets.iter_mut().rfind(is_meant) else { return };
        match (jump, target.head) {
            (Jump::Continue(_), Some(head)) => {
                self.flow.nodes[node].next.push(Edge { node: head, is_sure })
            }
            _ => {
                self.flow.nodes[node].results.extend(&target.results);
                target.exits.push(Edge { node, is_sure });
            }
        }
    }
}

pub fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Verbatim(tokens), None)
}
