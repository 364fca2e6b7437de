//! Puts the watched function together.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Block, ItemFn, Macro, ReturnType, Stmt, Type, parse_quote};

use crate::body::{Body, verbatim};
use crate::census::{self, nameable};
use crate::effects::How;
use crate::facts::Kind;
use crate::flow::Flow;
use crate::formulas;
use crate::listing::Listing;
use crate::macro_calls::{self, has_name};
use crate::nested::body_label;
use crate::options::Options;
use crate::reads::Reads;
use crate::sites;
use crate::variables::{Role, Variable, Variables, kind_of, type_of};
use crate::writer::Writer;

pub fn watched(
    mut function: ItemFn,
    options: &Options,
    listing: &Listing,
) -> syn::Result<TokenStream> {
    let outline = census::outline(&function.sig, &mut function.block);
    census::Counted.visit_block_mut(&mut function.block);
    let (first, _) = walk(function.clone(), listing, &[], TokenStream::new());
    let reads = Reads::new(&first.flow, &first.variables, first.result);
    let writer = Writer::new(&reads, options, &first.sites)?;
    let code = first.sites.iter().enumerate().map(|(index, site)| writer.code(index, site));
    let (code, opening) = (code.collect::<Vec<_>>(), writer.opening(&first.sites));
    let (_, statements) = walk(function.clone(), listing, &code, opening);

    let watch = quote!(::boardwork::hooks::watch);
    let (name, source, count) = (&first.variables.function, &listing.text, first.sites.len());
    let descriptions = first.sites.iter().map(|site| reads.description(site));
    let seeks_solutions = Contents::of(&mut function.block).has_solution_macro;
    let early_answer =
        early_answer(&function, &first).map_or(quote!(None), |text| quote!(Some(#text)));
    let sorted = (0..first.variables.all.len()).filter(|&id| first.variables.all[id].has_kind);
    let (types, kinds): (Vec<_>, Vec<_>) = sorted.map(|id| (type_of(id), kind_of(id))).unzip();
    let lent = first.variables.all.iter().filter(|one| one.role == Role::MutableReference);
    let lent = lent.map(Variable::name);
    let lines = listing.last_line() + 1;
    let redeclared = first.variables.redeclared();
    let has_label = options.label.is_some() || first.has_call_macro;
    let gates = reads.gates.definitions();
    function.block.stmts = vec![verbatim(quote! {
        static BOARDWORK_FUNCTION: #watch::Function = #watch::Function {
            name: #name,
            outline: #outline,
            source: #source,
            lines: #lines,
            sites: &BOARDWORK_SITES,
            lent: &[#(#lent),*],
            redeclared: &[#(#redeclared),*],
            has_label: #has_label,
            seeks_solutions: #seeks_solutions,
            early_answer: ::core::option::Option::#early_answer,
        };
        static BOARDWORK_SITES: [#watch::Site; #count] = [#(#descriptions),*];
        #(let (#types, #kinds) = #watch::variable();)*
        #gates
        #statements
        // This is never reached, but by now the compiler knows every type.
        #(#kinds.is(#types.kind());)*
    })];
    function.attrs.insert(
        0,
        parse_quote!(#[allow(unreachable_code, unused_braces, clippy::diverging_sub_expression)]),
    );
    Ok(function.into_token_stream())
}

/// Walks the function, and gives its statements from the first site to the last.
fn walk<'a>(
    mut function: ItemFn,
    listing: &'a Listing,
    site_code: &'a [TokenStream],
    opening: TokenStream,
) -> (Body<'a>, TokenStream) {
    let tokens = function.block.to_token_stream();
    let mut body = Body {
        listing,
        site_code,
        has_a_value: !matches!(function.sig.output, ReturnType::Default),
        has_own_macros: has_name(tokens.clone(), "macro_rules"),
        has_call_macro: false,
        result: None,
        variables: Variables { function: function.sig.ident.to_string(), ..Variables::default() },
        flow: Flow::default(),
        sites: Vec::new(),
        within: None,
        targets: Vec::new(),
        returns: Vec::new(),
    };
    function.sig.inputs.iter_mut().for_each(|argument| body.variables.declare_argument(argument));
    let arguments = body.variables.scope.clone();
    body.variables.arguments = arguments.len();
    let typed_arguments = body.variables.typed(&arguments);
    let entry = body.site(Kind::Entry, 0, String::new());

    let (result, result_type) =
        (Ident::new("watched_result", Span::mixed_site()), nameable(&function.sig.output));
    body.result =
        result_type.is_some().then(|| body.variables.add(result.clone(), Role::Local, false));
    let results = Vec::from_iter(body.result);
    let (mut block, mut plain) = (*function.block.clone(), *function.block);
    if Contents::of(&mut block).has_cfg {
        // Which of its statements exist isn't known yet, so the whole body is one step.
        let mut whole = parse_quote!(#block);
        body.leaf(&mut whole, How::Passed, &results);
        block.stmts = vec![Stmt::Expr(whole, None)];
    } else {
        body.block(&mut block, &[], &results);
        body.has_call_macro = take_label(&mut block.stmts);
    }
    block.stmts.insert(0, verbatim(opening));
    let frame = sites::frame();
    let cut = census::cut(&frame, &function.sig);
    let mut start =
        quote!(let mut #frame = ::boardwork::hooks::watch::Watched::start(&BOARDWORK_SITES[0]););
    let Some(result_type) = result_type else {
        return (body, quote!(#start #cut #typed_arguments #entry return #block;));
    };
    if can_be_copied(&tokens, &body) {
        // Most calls of a large search are only counted, and run this copy at full speed.
        body.nested(false).visit_block_mut(&mut plain);
        take_label(&mut plain.stmts);
        start.extend(quote!(if !#frame.is_wanted() { return #plain; }));
    }

    body.flow.ends.append(&mut body.returns);
    body.declare(&results, true);
    let typed_result = body.variables.typed(&results);
    if result_type.to_string() == "()" {
        body.variables.scope.pop();
    }
    let (label, exit) = (body_label(), body.site(Kind::Exit, listing.last_line(), String::new()));
    (
        body,
        quote! {
            #start
            #cut
            #typed_arguments
            #entry
            let #result: #result_type = #label: { #block };
            #typed_result
            #exit
            return #result;
        },
    )
}

/// What a function's body holds, at any depth.
#[derive(Default)]
struct Contents {
    has_cfg: bool,
    has_solution_macro: bool,
}

impl Contents {
    fn of(block: &mut Block) -> Self {
        let mut contents = Self::default();
        contents.visit_block_mut(block);
        contents
    }
}

impl VisitMut for Contents {
    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        self.has_cfg |= attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr");
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.has_solution_macro |= macro_calls::name(call) == "solution";
    }
}

/// Two copies of a `static` would be two variables, and of an `impl` an error.
fn can_be_copied(tokens: &TokenStream, body: &Body<'_>) -> bool {
    let may_hold_items = ["static", "impl", "fn"].iter().any(|word| has_name(tokens.clone(), word));
    !may_hold_items && !body.has_own_macros && !body.flow.has_unknown_macro()
}

/// A `?` leaves without passing the last site, but the result's type tells what it returns.
fn early_answer(function: &ItemFn, body: &Body<'_>) -> Option<&'static str> {
    let ReturnType::Type(_, of) = &function.sig.output else { return None };
    let Type::Path(of) = &**of else { return None };
    if body.result.is_none() || body.flow.has_unknown_macro() {
        return None;
    }
    match of.path.segments.last()?.ident.to_string().as_str() {
        "Option" => Some("None"),
        "Result" => Some("Err(…)"),
        _ => None,
    }
}

/// Makes the function's own `call!` only name the call, which the attribute has opened already.
/// Returns whether there is a `call!`.
fn take_label(statements: &mut [Stmt]) -> bool {
    for statement in statements {
        if let Some(call) =
            macro_calls::called_by(statement).filter(|call| macro_calls::name(call) == "call")
        {
            let format = if call.tokens.is_empty() { quote!("") } else { call.tokens.clone() };
            let (frame, words) = (sites::frame(), formulas::formatted(format));
            *statement = verbatim(
                quote!(if #frame.is_noted() { ::boardwork::hooks::watch::relabel(#words); }),
            );
            return true;
        }
    }
    false
}
