//! The expressions that have lines inside them: branches, loops and blocks.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Block, Expr, ExprBlock, ExprForLoop, ExprIf, ExprMatch, Label, Pat, Stmt};

use crate::body::{Body, Target};
use crate::effects::{Effects, How};
use crate::facts::Kind;
use crate::flow::{Edge, Node};
use crate::macro_calls::{self, Behaviour};
use crate::nested;
use crate::sites::turn;
use crate::variables::{Id, has_capital};

/// What a condition leaves behind.
#[derive(Default)]
struct Test {
    bound: Vec<Id>,
    failures: Vec<Edge>,
}

impl Body<'_> {
    pub fn expression(&mut self, expression: &mut Expr, how: How, results: &[Id]) {
        let (outer, temporary) = (self.variables.scope.len(), self.variables.temporary());
        let code = self.listing.head_of_loop(expression);
        match expression {
            Expr::If(choice) => self.if_else(choice, temporary, results),
            Expr::Match(choice) => self.match_arms(choice, temporary, results),
            Expr::Unsafe(inner) => self.block(&mut inner.block, &[], results),
            Expr::Block(inner) => {
                self.enter(inner.label.as_ref(), None, results);
                self.block(&mut inner.block, &[], results);
                self.leave();
            }
            Expr::ForLoop(each) => {
                *expression = Expr::Verbatim(self.for_loop(each, code, temporary));
            }
            // The site goes before the test, so this is written out as the compiler would.
            Expr::While(syn::ExprWhile { attrs, label, while_token, cond, body }) => {
                let (guard, site) =
                    self.loop_head(Kind::While, code, label.as_ref(), while_token.span, &[]);
                let test = self.test(cond, temporary);
                self.block(body, &test.bound, &[]);
                self.loop_end(test.failures);
                let test = quote_spanned!(while_token.span=> if);
                let turn = quote!(#guard #site #test #cond #body else { break });
                *expression = Expr::Verbatim(quote!(#(#attrs)* #label loop { #turn }));
            }
            Expr::Loop(endless) => {
                let (guard, site) = self.loop_head(
                    Kind::Loop,
                    code,
                    endless.label.as_ref(),
                    endless.loop_token.span,
                    results,
                );
                self.block(&mut endless.body, &[], &[]);
                self.loop_end(Vec::new());
                endless.body.stmts.insert(0, crate::body::verbatim(quote!(#guard #site)));
            }
            Expr::Return(exit) if exit.expr.as_deref().is_some_and(has_lines) => {
                let result = Vec::from_iter(self.result);
                exit.expr.iter_mut().for_each(|value| self.expression(value, How::Passed, &result));
                self.returns.append(&mut self.flow.ends);
                if self.result.is_some() {
                    *expression = nested::leaving(exit);
                }
            }
            _ => return drop(self.leaf(expression, how, results)),
        }
        self.variables.scope.truncate(outer);
        self.flow.add(Node { drops: Some(temporary), ..Node::default() });
    }

    fn if_else(&mut self, choice: &mut ExprIf, temporary: Id, results: &[Id]) {
        let outer = self.variables.scope.len();
        let test = self.test(&mut choice.cond, temporary);
        self.branch(&mut choice.then_branch, &test.bound, results);
        self.variables.scope.truncate(outer);
        let after_then = std::mem::replace(&mut self.flow.ends, test.failures);
        if let Some((_, otherwise)) = &mut choice.else_branch {
            self.branch(as_block(otherwise), &[], results);
        }
        self.flow.ends.extend(after_then);
    }

    fn match_arms(&mut self, choice: &mut ExprMatch, temporary: Id, results: &[Id]) {
        let bound_by = |arm: &mut syn::Arm| self.variables.bound_by(&mut arm.pat, true);
        let bound: Vec<Vec<Id>> = choice.arms.iter_mut().map(bound_by).collect();
        let takes_all = choice.arms.iter().any(|arm| takes_all(&arm.pat));
        self.scrutinee(&mut choice.expr, &bound.concat(), takes_all, temporary);
        let (mut untaken, mut taken) = (std::mem::take(&mut self.flow.ends), Vec::new());
        for (arm, mut bound) in choice.arms.iter_mut().zip(bound) {
            let outer = self.variables.scope.len();
            self.flow.ends = untaken.clone();
            self.declare(&bound, true);
            if let Pat::Guard(guarded) = &mut arm.pat {
                let test = self.test(&mut guarded.guard, temporary);
                bound.extend(test.bound);
                untaken.extend(test.failures);
            }
            self.branch(as_block(&mut arm.body), &bound, results);
            self.variables.scope.truncate(outer);
            taken.append(&mut self.flow.ends);
        }
        self.flow.ends = taken;
    }

    /// A call that ends a branch may be one like `exit(1)`, and then the branch leads nowhere.
    fn branch(&mut self, block: &mut Block, bound: &[Id], results: &[Id]) {
        let may_not_return = block.stmts.last().is_some_and(|last| self.may_not_return(last));
        self.block(block, bound, results);
        self.flow.ends.iter_mut().for_each(|end| end.is_sure &= !may_not_return);
    }

    fn may_not_return(&self, statement: &Stmt) -> bool {
        if let Stmt::Expr(Expr::Call(call), _) = statement
            && let Expr::Path(function) = &*call.func
            && let Some(last) = function.path.segments.last()
        {
            return !has_capital(&last.ident) && last.ident != self.variables.function;
        }
        macro_calls::called_by(statement)
            .is_some_and(|call| macro_calls::behaviour(call) == Behaviour::Unknown)
    }

    fn test(&mut self, condition: &mut Expr, temporary: Id) -> Test {
        let mut bound = Vec::new();
        match condition {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                let [left, right] =
                    [&mut both.left, &mut both.right].map(|side| self.test(side, temporary));
                let failures = [left.failures, right.failures].concat();
                return Test { bound: [left.bound, right.bound].concat(), failures };
            }
            Expr::Let(test) => {
                bound = self.variables.bound_by(&mut test.pat, true);
                self.scrutinee(&mut test.expr, &bound, takes_all(&test.pat), temporary);
            }
            _ => drop(self.leaf(condition, How::Taken, &[])),
        }
        let failures = self.flow.ends.clone();
        self.declare(&bound, true);
        Test { bound, failures }
    }

    /// Whatever part of a call's result isn't bound to a name lives on as a temporary.
    fn scrutinee(&mut self, value: &mut Expr, bound: &[Id], takes_all: bool, temporary: Id) {
        let node = self.flow.nodes.len();
        let Effects { calls, has_unknown_macro, keeps_temporaries, .. } =
            self.leaf(value, How::Matched, bound);
        if keeps_temporaries || has_unknown_macro || !(calls.is_empty() || takes_all) {
            self.flow.nodes[node].results.push(temporary);
        }
    }

    /// The site goes before each turn but the first, so this too is written out.
    fn for_loop(&mut self, each: &mut ExprForLoop, code: String, iterator: Id) -> TokenStream {
        let ExprForLoop { attrs, label, for_token, pat, expr, body, .. } = each;
        let bound = self.variables.bound_by(pat, false);
        if let (Pat::Ident(syn::PatIdent { by_ref: None, .. }), [id]) = (&**pat, &bound[..]) {
            self.variables.all[*id].is_scalar = is_range(expr);
        }
        let node = self.flow.nodes.len();
        if self.leaf(expr, How::Taken, &[]).keeps_temporaries || !is_range(expr) {
            self.flow.nodes[node].results.extend(bound.iter().chain([&iterator]));
        }
        let (guard, site) =
            self.loop_head(Kind::NextItem, code, label.as_ref(), for_token.span, &[]);
        let exhausted = self.flow.ends.clone();
        self.declare(&bound, true);
        self.block(body, &bound, &[]);
        self.loop_end(exhausted);

        let span = Span::mixed_site().located_at(expr.span());
        let [items, has_turned] = ["items", "has_turned"].map(|name| Ident::new(name, span));
        let turns = quote_spanned!(span=>
            match ::core::iter::IntoIterator::into_iter(#expr) {
                mut #items => {
                    let mut #has_turned = false;
                    #label loop {
                        #guard
                        if #has_turned { #site }
                        #has_turned = true;
                        match ::core::iter::Iterator::next(&mut #items) {
                            ::core::option::Option::None => break,
                            ::core::option::Option::Some(#pat) => #body
                        }
                    }
                }
            };
        );
        quote_spanned!(Span::mixed_site().located_at(for_token.span)=> #(#attrs)* { #turns })
    }

    /// Gives the code that stops an endless loop, and that of the loop's site.
    fn loop_head(
        &mut self,
        kind: Kind,
        code: String,
        label: Option<&Label>,
        keyword: Span,
        results: &[Id],
    ) -> (TokenStream, TokenStream) {
        let guard = turn(self.sites.len(), false);
        self.enter(label, Some(self.flow.nodes.len()), results);
        (guard, self.site(kind, self.listing.line_of(keyword), code))
    }

    fn loop_end(&mut self, exits: Vec<Edge>) {
        if let Some(head) = self.targets.last().and_then(|target| target.head) {
            self.flow.close_loop(head);
        }
        self.flow.ends = exits;
        self.leave();
    }

    fn enter(&mut self, label: Option<&Label>, head: Option<usize>, results: &[Id]) {
        let label = label.map(|label| label.name.clone());
        self.targets.push(Target { label, head, results: results.to_vec(), exits: Vec::new() });
    }

    fn leave(&mut self) {
        self.flow.ends.extend(self.targets.pop().into_iter().flat_map(|target| target.exits));
    }
}

fn has_lines(expression: &Expr) -> bool {
    matches!(expression, Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Loop(_))
}

/// A range holds only numbers, whatever they were worked out from.
fn is_range(expression: &Expr) -> bool {
    match expression {
        Expr::Paren(inner) => is_range(&inner.expr),
        Expr::MethodCall(call) => {
            (call.method == "rev" || call.method == "step_by") && is_range(&call.receiver)
        }
        other => matches!(other, Expr::Range(_)),
    }
}

/// Whether the pattern is like `Some((row, col))`, which leaves nothing of an `Option` unnamed.
fn takes_all(pattern: &Pat) -> bool {
    fn is_named(pattern: &Pat) -> bool {
        match pattern {
            Pat::Ident(name) => !has_capital(&name.ident),
            Pat::Tuple(parts) => parts.elems.iter().all(is_named),
            Pat::TupleStruct(inner) if inner.path.is_ident("Reverse") => {
                inner.elems.iter().all(is_named)
            }
            Pat::Reference(inner) => is_named(&inner.pat),
            _ => false,
        }
    }
    let Pat::TupleStruct(some) = pattern else { return false };
    some.path.is_ident("Some") && some.elems.iter().all(is_named)
}

/// Puts braces round the expression, unless it has them.
fn as_block(expression: &mut Expr) -> &mut Block {
    if !matches!(expression, Expr::Block(ExprBlock { label: None, .. })) {
        let brace_token = syn::token::Brace(Span::call_site().located_at(expression.span()));
        let stmts = vec![Stmt::Expr(std::mem::replace(expression, Expr::PLACEHOLDER), None)];
        *expression = Expr::Block(ExprBlock {
            attrs: vec![],
            label: None,
            block: Block { brace_token, stmts },
        });
    }
    let Expr::Block(braced) = expression else { unreachable!("it has just been given braces") };
    &mut braced.block
}
