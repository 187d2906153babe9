//! Writes `tables.rs`. `automaton/stack.rs` has what its reductions call.

use std::fmt::{Display, Error, Formatter, Result};

use crate::read::{Action, Goto, Parser, Rule};

/// The variant of LALRPOP's symbols that holds a token.
const TOKEN: usize = 0;
/// The terminals after the grammar's own: those that never reach it, and last the end of the input.
const OTHER_TERMINALS: usize = 5;
/// In the place of a column, for a nonterminal that leads to one state from all.
const LONE_OPERAND: &str = "Binary = Postfix";
/// The rules of one token that make most operands, each with that token's terminal.
const LEAVES: [(&str, &str); 2] =
    [("Postfix = \"name\"", "Name"), ("Postfix = \"number\"", "Number")];
const NO_COLUMN: usize = u16::MAX as usize;

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl Display for Parser<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        writeln!(out, "// @generated from `grammar.lalrpop` by `cargo run -p rcfe-grammar`.\n")?;
        writeln!(out, "{}", self.imports.join("\n"))?;
        writeln!(
            out,
            "use crate::automaton::stack::{{Goto, Reduction, Stack, State, mismatch, nesting, take}};\n"
        )?;
        writeln!(out, "#[repr(u8)]\npub(crate) enum Value<'a> {{\n    None,\n    Token(Token),")?;
        let is_used = |variant| self.used_rules().any(|(rule, _)| rule.result == variant);
        for (number, ty) in self.variants.iter().enumerate().filter(|it| is_used(it.0)) {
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
    /// Each with its cell. An inlined nonterminal keeps its rules, though no state leads to them.
    fn used_rules(&self) -> impl Iterator<Item = (&Rule<'_>, usize)> {
        self.rules.iter().zip(1..).filter(|it| self.gotos.contains_key(&it.0.nonterminal))
    }

    fn row_length(&self) -> usize {
        self.terminals.len() + OTHER_TERMINALS
    }

    /// A state is the offset of its row. The numbers below the first are left for the rules.
    fn state(&self, number: usize) -> usize {
        self.rules.len() + 1 + number * self.row_length()
    }

    fn write_moves(&self, out: &mut Formatter<'_>) -> Result {
        let columns = self.terminals.iter().enumerate();
        let checks = columns.map(|(column, name)| format!("T::{name} as usize == {column}"));
        writeln!(out, "const _: () = assert!({});", joined(checks, " && "))?;
        writeln!(out, "const _: () = assert!(T::COUNT == {});", self.row_length())?;
        writeln!(out, "pub(crate) const FIRST_STATE: State = {};\n", self.state(0))?;
        writeln!(out, "pub(crate) const MOVES: &[[u16; T::COUNT]] = &[")?;
        let accept = -(self.rules.len() as i16) - 1;
        let encode = |&cell: &i16| match cell {
            1.. => self.state(cell as usize - 1),
            _ if cell == accept => 0,
            _ => cell.unsigned_abs().into(),
        };
        for (row, &last) in self.moves.iter().zip(&self.last_moves) {
            let mut others = [0; OTHER_TERMINALS];
            others[OTHER_TERMINALS - 1] = last;
            writeln!(out, "[{}],", joined(row.iter().chain(&others).map(encode), ","))?;
        }
        writeln!(out, "];\n")
    }

    /// The gotos that depend on the state, in the order of their columns.
    fn varying_gotos(&self) -> impl Iterator<Item = (&usize, &Goto)> {
        self.gotos.iter().filter(|(_, goto)| !goto.by_state.is_empty())
    }

    fn goto(&self, nonterminal: usize) -> String {
        let column = self.varying_gotos().position(|it| *it.0 == nonterminal).unwrap_or(NO_COLUMN);
        let otherwise = self.gotos.get(&nonterminal).map_or(0, |goto| goto.otherwise);
        format!("Goto({column},{})", self.state(otherwise.into()))
    }

    /// The rows are as long as those of the moves, so that a state is an offset here too. LALRPOP
    /// numbers the states that have a goto first, so there are few.
    fn write_gotos(&self, out: &mut Formatter<'_>) -> Result {
        let listed = self.gotos.values().filter_map(|goto| goto.by_state.keys().last());
        let count = listed.max().map_or(0, |last| last + 1);
        let padding = self.row_length().checked_sub(self.varying_gotos().count()).ok_or(Error)?;
        writeln!(out, "pub(crate) static GOTOS: [[State; T::COUNT]; {count}] = [")?;
        for state in 0..count {
            let target = |goto: &Goto| *goto.by_state.get(&state).unwrap_or(&goto.otherwise);
            let row = self.varying_gotos().map(|(_, goto)| self.state(target(goto).into()));
            writeln!(out, "[{}],", joined(row.chain(std::iter::repeat_n(0, padding)), ","))?;
        }
        writeln!(out, "];\n")
    }

    fn write_rules(&self, out: &mut Formatter<'_>) -> Result {
        let shape =
            |it: &Rule<'_>| format!("({},{})", it.operands.len(), self.goto(it.nonterminal));
        let (count, shapes) = (self.rules.len(), joined(self.rules.iter().map(shape), ","));
        writeln!(out, "pub(crate) static RULES: [(u8, Goto); {count}] = [{shapes}];\n")?;
        let is_used = |cell| self.used_rules().any(|it| it.1 == cell);
        let name = |cell| if is_used(cell) { format!("reduce{cell}") } else { "unused".into() };
        let names = joined((1..=count).map(name), ",");
        writeln!(out, "pub(crate) static REDUCTIONS: [Reduction; {count}] = [{names}];\n")?;
        let signature = "<'a>(cx: &Context<'_, 'a>, stack: &mut Stack<'a>) -> State";
        writeln!(out, "fn unused{signature} {{ mismatch() }}")?;
        for (rule, cell) in self.used_rules() {
            let attribute = if rule.text == LONE_OPERAND { "#[inline(always)] " } else { "" };
            writeln!(out, "// {}", rule.text)?;
            writeln!(out, "{attribute}fn reduce{cell}{signature} {{ {} }}", self.reduction(rule))?;
        }
        self.write_shortcuts(out)?;
        let start = self.rules.iter().find(|rule| rule.text.starts_with("Start ="));
        let result = start.ok_or(Error)?.result;
        let ty = self.variants[result];
        writeln!(out, "pub(crate) fn result<'a>(value: &mut Value<'a>) -> {ty} {{")?;
        writeln!(out, "take!(*value, Variant{result})\n}}\n")
    }

    /// The commonest rules, in forms that the automaton's loop takes in.
    fn write_shortcuts(&self, out: &mut Formatter<'_>) -> Result {
        let find = |text| self.used_rules().find(|it| it.0.text == text).ok_or(Error);
        let head = |name, more| {
            let parameters = "rule: usize, cx: &Context<'_, 'a>, stack: &mut Stack<'a>";
            format!("#[inline(always)] pub(crate) fn {name}<'a>({parameters}{more})")
        };
        let cell = find(LONE_OPERAND)?.1;
        writeln!(out, "{} -> State {{", head("reduce", ""))?;
        writeln!(out, "if rule == {} {{ reduce{cell}(cx, stack) }}", cell - 1)?;
        writeln!(out, "else {{ REDUCTIONS[rule](cx, stack) }}\n}}")?;
        writeln!(out, "{} -> Option<State> {{", head("reduce_unshifted", ", token: Token"))?;
        writeln!(out, "match (token.terminal, rule) {{")?;
        for (text, terminal) in LEAVES {
            let (Rule { result, action, nonterminal, .. }, cell) = find(text)?;
            let (goto, rule) = (self.goto(*nonterminal), cell - 1);
            let value = format!("Value::Variant{result}(action{action}(cx, token))");
            writeln!(out, "(T::{terminal}, {rule}) => Some(stack.begin({goto}, {value})),")?;
        }
        writeln!(out, "_ => None,\n}}\n}}")
    }

    fn reduction(&self, rule: &Rule<'_>) -> String {
        let operand = |(index, &variant)| match variant {
            TOKEN => format!(", e{index}.token()"),
            _ => format!(", take!(e{index}.value, Variant{variant})"),
        };
        let operands = joined(rule.operands.iter().enumerate().map(operand), "");
        let value = format!("Value::Variant{}(action{}(cx{operands}))", rule.result, rule.action);
        let goto = self.goto(rule.nonterminal);
        let Some((_, symbols)) = rule.text.split_once(" = ") else {
            return format!("stack.begin({goto}, {value})");
        };
        let column = |symbol| self.quoted_terminals.iter().position(|&it| it == symbol);
        let terminals = symbols.split(", ").filter_map(column);
        let terminals = joined(terminals.map(|it| format!("T::{}", self.terminals[it])), ", ");
        let entries = joined((0..rule.operands.len()).map(|index| format!("e{index}")), ", ");
        let levels = format!("const {{ nesting(&[{terminals}]) }}");
        format!("stack.reduce({goto}, {levels}, |[{entries}]| e0.value = {value})")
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
