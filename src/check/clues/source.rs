//! What the text of a watched function suggests. It only steers the choice of a clue, so it may
//! guess.

use itertools::Itertools;

use crate::text::one_line;
use crate::trace::data::{Function, Site};

/// The line's code, without its braces or a comment at its end.
pub fn code(site: &Site) -> &'static str {
    site.code().split(" //").next().unwrap_or_default().trim_matches([' ', '{', '}'])
}

/// Such as ``line 4 (`total += 1;`)``. The player numbers it the same.
pub fn line(site: &Site) -> String {
    format!("line {} (`{}`)", site.line + 1, one_line(code(site), 70))
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub fn mentions(site: &Site, name: &str) -> bool {
    words(code(site)).contains(name)
}

/// The names that the line calls, apart from methods, paths and macros.
pub fn callees(site: &Site) -> impl Iterator<Item = &'static str> {
    let starts = code(site).split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    starts.filter_map(|start| {
        let name = words(start).last()?;
        let is_free = !start.strip_suffix(name)?.ends_with(['.', ':']);
        let is_a_keyword = ["if", "while", "in", "match", "return", "let", "drop"].contains(&name);
        (is_free && !is_a_keyword && name.starts_with(char::is_lowercase)).then_some(name)
    })
}

/// Whether a `for` loop around the site sets this variable.
pub fn is_a_counter(site: &Site, name: &str) -> bool {
    let mut patterns = site.around().filter_map(|outer| code(outer).split_once(" in "));
    patterns.any(|(pattern, _)| words(pattern).contains(name))
}

/// The variables that are meant to change, and whose every change would show in the steps.
pub fn changeable(function: &'static Function) -> impl Iterator<Item = &'static str> {
    let declared = words(function.source).tuple_windows().filter(|&(word, _)| word == "mut");
    let names = declared.map(|(_, name)| name).chain(function.lent.iter().copied());
    names.filter(|name| {
        // What is lent out may be changed there, and changed back.
        let is_lent_out = function.source.contains(&format!("&mut {name}"));
        // What is declared in a loop may change on its last line, where no step follows.
        let first = function.sites.iter().find(|site| site.has(name));
        !is_lent_out && first.is_some_and(|site| site.within == 0)
    })
}

pub fn is_tested(function: &Function, name: &str) -> bool {
    let is_a_test = |site: &Site| {
        let starts = ["if ", "else if ", "while ", "match ", "for ", "let Some"];
        starts.iter().any(|start| code(site).starts_with(start)) && !mentions(site, function.name)
    };
    function.sites.iter().any(|site| is_a_test(site) && mentions(site, name))
}

/// Whether a search consults this argument, and doesn't only gather its results there.
pub fn is_consulted(function: &Function, name: &str) -> bool {
    let is_copied = |how: &&str| function.source.contains(&format!("{name}.{how}("));
    is_tested(function, name) || ["clone", "to_vec", "iter"].iter().any(is_copied)
}

/// Whether it lies in a branch that comes before all the rest of a search.
pub fn is_a_base_case(site: &Site) -> bool {
    let function = site.function;
    let recurses = words(function.source).filter(|&word| word == function.name).count() > 1;
    let first_branch = function.sites.iter().find(|other| other.within > 0);
    (recurses || !function.lent.is_empty())
        && first_branch.is_some_and(|first| first.within == site.within)
}

/// Whether the site runs just when the test is true.
pub fn is_first_branch(test: &Site, site: &Site) -> bool {
    let is_a_plain_if = code(test).starts_with("if ") && !code(test).contains('{');
    is_a_plain_if && site.outer() == test && site.line == test.line + 1
}

/// The test, if it is just a call. Its answer is then another function's doing.
pub fn question(test: &Site) -> Option<&'static str> {
    let question = code(test).strip_prefix("if ")?;
    let (name, arguments) = question.split_once('(')?;
    let is_one_call =
        words(name).next() == Some(name) && arguments.find(')')? + 1 == arguments.len();
    is_one_call.then_some(question)
}

/// Whether the line gives the variable a value that takes no account of its old one.
pub fn overwrites(site: &Site, name: &str) -> bool {
    let value = code(site).strip_prefix(name).and_then(|rest| rest.strip_prefix(" = "));
    let uses_it = |other: &Site| mentions(other, name) && !code(other).starts_with(name);
    let is_above =
        |other: &&Site| other.line < site.line && (other.within > 0 || *other == site.outer());
    value.is_some_and(|value| !words(value).contains(name))
        && !site.function.sites.iter().filter(is_above).any(uses_it)
}
