//! Writes `tables.rs`. `automaton/stack.rs` has what its reductions call.

use std::fmt::{Display, Formatter, Result};

use crate::read::{Action, Parser, Rule};

/// The variant of LALRPOP's symbols that holds a token. An entry has a field of its own for that.
const TOKEN: usize = 0;
/// The terminals after the grammar's own: those that never reach it, and last the end of the input.
const OTHER_TERMINALS: usize = 5;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl Display for Parser<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        writeln!(out, "// @generated from `grammar.lalrpop` by `cargo run -p rcfe-grammar`.\n")?;
        writeln!(out, "{}", self.imports.join("\n"))?;
        writeln!(out, "use crate::automaton::stack::{{Stack, State, take}};\n")?;
        writeln!(out, "#[repr(u8)]\npub(crate) enum Value<'a> {{\n    None,")?;
        for (number, ty) in self.variants.iter().enumerate().filter(|it| it.0 != TOKEN) {
            writeln!(out, "    Variant{number}({ty}),")?;
        }
        writeln!(out, "}}\n")?;
        self.write_moves(out)?;
        self.write_gotos(out)?;
        self.write_rules(out)?;
        self.actions.iter().try_for_each(|action| writeln!(out, "{action}"))
    }
}

impl Parser<'_> {
    fn write_moves(&self, out: &mut Formatter<'_>) -> Result {
        let columns = self.terminals.iter().enumerate();
        let checks = columns.map(|(column, name)| format!("T::{name} as usize == {column}"));
        writeln!(out, "const _: () = assert!({});\n", joined(checks, " && "))?;
        writeln!(out, "pub(crate) static MOVES: [[i16; T::COUNT]; {}] = [", self.moves.len())?;
        let accept = -(self.rules.len() as i16) - 1;
        for (row, &last) in self.moves.iter().zip(&self.last_moves) {
            let mut others = [0; OTHER_TERMINALS];
            others[OTHER_TERMINALS - 1] = if last == accept { 0 } else { last };
            writeln!(out, "[{}],", joined(row.iter().chain(&others), ","))?;
        }
        writeln!(out, "];\n")
    }

    /// LALRPOP numbers the states that have a goto first, so the rows can be short.
    fn write_gotos(&self, out: &mut Formatter<'_>) -> Result {
        let listed = self.gotos.values().filter_map(|goto| goto.by_state.keys().last());
        let width = listed.max().map_or(0, |last| last + 1) + 1;
        let count = self.rules.iter().map(|rule| rule.nonterminal + 1).max().unwrap_or(0);
        writeln!(out, "pub(crate) static GOTOS: [[State; {width}]; {count}] = [")?;
        for nonterminal in 0..count {
            match self.gotos.get(&nonterminal) {
                Some(goto) if !goto.by_state.is_empty() => {
                    let target = |state| goto.by_state.get(&state).unwrap_or(&goto.otherwise);
                    writeln!(out, "[{}],", joined((0..width).map(target), ","))?;
                }
                goto => writeln!(out, "[{}; {width}],", goto.map_or(0, |goto| goto.otherwise))?,
            }
        }
        writeln!(out, "];\n")
    }

    fn write_rules(&self, out: &mut Formatter<'_>) -> Result {
        let shape = |rule: &Rule<'_>| format!("({},{})", rule.operands.len(), rule.nonterminal);
        let (count, shapes) = (self.rules.len(), joined(self.rules.iter().map(shape), ","));
        writeln!(out, "pub(crate) static RULES: [(u8, u8); {count}] = [{shapes}];\n")?;
        writeln!(out, "#[inline(always)]")?;
        let parameters = "cx: &Context<'_, 'a>, rule: usize, stack: &mut Stack<'a>";
        writeln!(out, "pub(crate) fn reduce<'a>({parameters}) -> State {{\nmatch rule {{")?;
        // An inlined nonterminal keeps its rules, though no state leads to them.
        let is_used = |rule: &Rule<'_>| self.gotos.contains_key(&rule.nonterminal);
        for (number, rule) in self.rules.iter().enumerate().filter(|it| is_used(it.1)) {
            writeln!(out, "// {}\n{number} => {rule},", rule.text)?;
        }
        writeln!(out, "_ => unreachable!(),\n}}\n}}\n")?;
        let start = self.rules.iter().find(|rule| rule.text.starts_with("Start ="));
        let result = start.ok_or(std::fmt::Error)?.result;
        let ty = self.variants[result];
        writeln!(out, "pub(crate) fn result<'a>(value: &mut Value<'a>) -> {ty} {{")?;
        writeln!(out, "take!(*value, Variant{result})\n}}\n")
    }
}

impl Display for Rule<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let operand = |(index, &variant)| match variant {
            TOKEN => format!(", e{index}.token"),
            _ => format!(", take!(e{index}.value, Variant{variant})"),
        };
        let operands = joined(self.operands.iter().enumerate().map(operand), "");
        let (call, nonterminal) =
            (format!("action{}(cx{operands})", self.action), self.nonterminal);
        let entries = joined((0..self.operands.len()).map(|index| format!("e{index}")), ", ");
        match (self.operands.len(), self.result) {
            (0, variant) => {
                write!(out, "stack.begin({nonterminal}, Value::Variant{variant}({call}))")
            }
            (_, TOKEN) => {
                write!(out, "stack.reduce({nonterminal}, |[{entries}]| e0.token = {call})")
            }
            (_, variant) => write!(
                out,
                "stack.reduce({nonterminal}, |[{entries}]| e0.value = Value::Variant{variant}({call}))"
            ),
        }
    }
}

impl Display for Action<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let parameters = self.parameters.iter().map(|(name, ty)| format!(", {name}: {ty}"));
        let (number, parameters, result) = (self.number, joined(parameters, ""), self.result);
        let head = format!("fn action{number}<'a>(cx: &Context<'_, 'a>{parameters}) -> {result}");
        let body = self.body.concat().replace("__action", "action");
        write!(out, "#[inline] {head} {{ {body} }}")
    }
}
