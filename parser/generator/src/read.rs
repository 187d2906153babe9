//! Takes the tables and the actions out of LALRPOP's output, which is the only form it offers them in.

use std::collections::BTreeMap;

pub struct Parser<'t> {
    pub imports: Vec<&'t str>,
    /// The type of each variant of LALRPOP's symbols. The first is the token.
    pub variants: Vec<&'t str>,
    /// The name of each column's terminal, in Rust and in the grammar.
    pub terminals: Vec<&'t str>,
    pub quoted_terminals: Vec<&'t str>,
    /// By state and terminal: one more than the state to shift to, or minus one more than the rule.
    pub moves: Vec<Vec<i16>>,
    /// The same by state, at the end of the input.
    pub last_moves: Vec<i16>,
    /// By nonterminal.
    pub gotos: BTreeMap<usize, Goto>,
    /// All but the one that accepts, which is LALRPOP's last.
    pub rules: Vec<Rule<'t>>,
    pub actions: Vec<Action<'t>>,
}

#[derive(Default)]
pub struct Goto {
    pub by_state: BTreeMap<usize, u16>,
    pub otherwise: u16,
}

pub struct Rule<'t> {
    pub text: &'t str,
    /// The variant of each symbol on the right, and of the one on the left.
    pub operands: Vec<usize>,
    pub result: usize,
    pub nonterminal: usize,
    pub action: &'t str,
}

/// A function of the grammar's, without the locations that LALRPOP passes along.
pub struct Action<'t> {
    pub number: &'t str,
    /// Each with its type.
    pub parameters: Vec<(&'t str, &'t str)>,
    pub result: &'t str,
    pub body: Vec<&'t str>,
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> Option<&'t str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The lines of a table that hold numbers.
fn rows(text: &str, name: &str) -> Option<Vec<Vec<i16>>> {
    let lines = between(text, &format!("const {name}: &[i16] = &[\n"), "];")?.lines();
    let row = |line: &str| line.split_terminator(',').map(|cell| cell.parse().ok()).collect();
    lines.filter(|line| !line.starts_with("//")).map(row).collect()
}

pub fn parser<'t>(text: &'t str) -> Option<Parser<'t>> {
    let (head, _) = text.split_once("#[allow(unused_extern_crates)]")?;
    let (tables, actions) = text.split_once("pub use self::__parse__Start::StartParser;")?;
    let variants = between(tables, "enum __Symbol<'a>\n {\n", "}\n")?.lines();
    let variant = |line: &'t str| line.split_once('(')?.1.strip_suffix("),");
    let terminals = between(tables, "match __token {\n", "_ => None")?.lines();
    let quoted = between(tables, "const __TERMINAL: &[&str] = &[\n", "\n];")?.lines();
    let rules = tables.split("\nfn __reduce").filter(|it| it.starts_with(char::is_numeric));
    Some(Parser {
        imports: head.lines().filter(|line| line.starts_with("use ")).collect(),
        variants: variants.map(variant).collect::<Option<_>>()?,
        terminals: terminals.map(|line| between(line, "T::", ",")).collect::<Option<_>>()?,
        quoted_terminals: quoted.map(|it| between(it, "r###\"", "\"###")).collect::<Option<_>>()?,
        moves: rows(tables, "__ACTION")?,
        last_moves: rows(tables, "__EOF_ACTION")?.concat(),
        gotos: gotos(between(tables, "match nt {\n", "_ => 0,\n}\n}")?)?,
        rules: rules.map(rule).collect::<Option<_>>()?,
        actions: actions.split("\nfn __action").skip(1).map(action).collect::<Option<_>>()?,
    })
}

/// Reads `nonterminal => state,` and `nonterminal => match state { … },`.
fn gotos(text: &str) -> Option<BTreeMap<usize, Goto>> {
    let (mut gotos, mut lines) = (BTreeMap::new(), text.lines());
    while let Some(line) = lines.next() {
        let (nonterminal, target) = line.trim_end_matches(',').split_once(" => ")?;
        let mut goto = Goto::default();
        if let Ok(only) = target.parse() {
            goto.otherwise = only;
        } else {
            for arm in lines.by_ref().take_while(|&line| line != "},") {
                let (states, target) = arm.trim_end_matches(',').split_once(" => ")?;
                let target = target.parse().ok()?;
                if states == "_" {
                    goto.otherwise = target;
                    continue;
                }
                for range in states.split(" | ") {
                    let (first, last) = range.split_once("..=").unwrap_or((range, range));
                    let states = first.parse().ok()?..=last.parse().ok()?;
                    goto.by_state.extend(states.map(|state| (state, target)));
                }
            }
        }
        gotos.insert(nonterminal.parse().ok()?, goto);
    }
    Some(gotos)
}

fn rule(function: &str) -> Option<Rule<'_>> {
    let pops = function.lines().filter_map(|line| between(line, "= __pop_Variant", "("));
    let (_, nonterminal) = between(function, "__end));\n(", ")")?.split_once(", ")?;
    Some(Rule {
        text: between(function, "\n// ", " => ActionFn(")?.trim_end(),
        operands: pops.rev().map(|variant| variant.parse().ok()).collect::<Option<_>>()?,
        result: between(function, "__Symbol::Variant", "(")?.parse().ok()?,
        nonterminal: nonterminal.parse().ok()?,
        action: between(function, " => ActionFn(", ")")?,
    })
}

fn action<'t>(function: &'t str) -> Option<Action<'t>> {
    let (head, body) = function.split_once("\nwhere\n")?;
    let (parameters, result) = head.split_once("\n) -> ").unwrap_or((head, "()"));
    let parameter = |line: &'t str| {
        let (pattern, ty) = line.split_once(": ((), ")?;
        let name = between(pattern, "(_, ", ", _)").unwrap_or(pattern);
        Some((name, ty.strip_suffix(", ()),")?))
    };
    let is_about_locations =
        |line: &&str| ["__start", "__end", "__look"].iter().any(|name| line.contains(name));
    Some(Action {
        number: head.split_once('<')?.0,
        parameters: parameters.lines().filter_map(parameter).collect(),
        result,
        body: between(body, "\n{", "\n}\n")?.lines().filter(|it| !is_about_locations(it)).collect(),
    })
}
