//! Follows a string through the host's code, far enough to tell whether it is built as it stands.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::Host;
use super::scan::{LITERAL, Token, tokens};

/// How far a string may be from the program that is built, from nearest to farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    /// Which call builds it is not in sight, and that call may define macros in capitals.
    Macros,
    /// The host may pass any options, or other sources beside it.
    Context,
    /// The host joins it to other text.
    Fragment,
    /// The host fills holes in it.
    Template,
}

/// What an expression's surroundings do with its string.
pub(super) enum Usage<'s> {
    /// Nothing that leads to a program: it is printed, measured or a docstring.
    Idle,
    Assigned(&'s str),
    Passed(Doubt),
}

/// The names of functions and methods, by what they do with a string.
const BUILDING: &str = "Program clCreateProgramWithSource create_from_source
    create_and_build_from_source create_with_source build_with_source";
const FILLING: &str = "Template format format_map formatdoc replace replacen replace_all sub
    substitute safe_substitute render sprintf snprintf asprintf write writeln regex_replace arg";
const JOINING: &str = "append push_str insert join strcat strncat extend";
const KEEPING: &str =
    "strip lstrip rstrip encode decode dedent cleandoc str to_string to_owned into
    as_bytes as_str as_ptr c_str data trim unwrap clone string from new indoc concat";
const IDLE: &str =
    "len length size strlen sizeof print println eprintln puts free panic search match
    fullmatch findall finditer startswith starts_with find contains";

fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

/// A host file's tokens.
pub(super) struct Code<'s> {
    pub(super) host: Host,
    pub(super) source: &'s [u8],
    pub(super) tokens: Vec<Token<'s>>,
    semicolons: Vec<usize>,
    mentions: HashMap<&'s str, Vec<usize>>,
    /// For each variable, its name's place and that of the `=` in each assignment.
    assignments: HashMap<&'s str, Vec<(usize, usize)>>,
}

impl<'s> Code<'s> {
    pub(super) fn new(host: Host, source: &'s [u8]) -> Self {
        let (tokens, mentions, assignments) =
            (tokens(host, source), HashMap::new(), HashMap::new());
        let semicolons = (0..tokens.len()).filter(|&it| tokens[it].text == ";").collect();
        let mut code = Self { host, source, tokens, semicolons, mentions, assignments };
        for index in 0..code.tokens.len() {
            if code.tokens[index].is_name() {
                code.mentions.entry(code.word(index)).or_default().push(index);
            }
            if let Some(name) = code.assigned_at(index) {
                code.assignments.entry(code.word(name)).or_default().push((name, index));
            }
        }
        code
    }

    /// A token's text. Both ends of the file end a statement.
    pub(super) fn word(&self, index: usize) -> &'s str {
        self.tokens.get(index).map_or(";", |token| token.text)
    }

    pub(super) fn before(&self, index: usize, steps: usize) -> &'s str {
        self.word(index.wrapping_sub(steps))
    }

    fn is_name(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(Token::is_name)
    }

    pub(super) fn partner(&self, index: usize) -> Option<usize> {
        self.tokens.get(index)?.partner
    }

    pub(super) fn mentions(&self, name: &str) -> &[usize] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn assignments(&self, name: &str) -> &[(usize, usize)] {
        self.assignments.get(name).map_or(&[], Vec::as_slice)
    }

    /// The place of the variable that gets what follows the token at `index`.
    fn assigned_at(&self, index: usize) -> Option<usize> {
        if self.host == Host::C && self.is_name(index) {
            let follows_type = matches!(self.before(index, 1), "string" | "string_view");
            let is_initialized = follows_type && matches!(self.word(index + 1), "(" | "{");
            return (is_initialized || self.before(index, 1) == "define").then_some(index);
        }
        let is_argument = || self.tokens[index].parent.is_some_and(|it| self.word(it) == "(");
        if self.word(index) != "=" || is_argument() {
            return None;
        }
        // The type in `const NAME: &'static str` is never longer.
        let mut left = (index.saturating_sub(8)..index).rev();
        let colon = left.find(|&it| matches!(self.word(it), ":" | ";" | "{" | "}"));
        let is_typed = |&colon: &usize| {
            self.word(colon) == ":"
                && (self.host == Host::Rust
                    || self.host == Host::Python && self.word(colon + 1) == "str")
        };
        let end = match colon.filter(is_typed) {
            Some(colon) => colon,
            None if self.before(index, 1) == "]" => self.partner(index - 1)?,
            None => index,
        };
        end.checked_sub(1).filter(|&name| self.is_name(name))
    }

    /// Where the value that a variable gets at `place` is used: up to its next assignment.
    pub(super) fn uses(&self, name: &str, place: usize) -> impl Iterator<Item = usize> {
        let (assignments, mentions) = (self.assignments(name), self.mentions(name));
        let next = assignments.get(assignments.partition_point(|it| it.0 < place));
        // `text = text + more` uses the old value.
        let end = next.map_or(usize::MAX, |&(_, equals)| self.end_of_statement(equals));
        let start = if assignments.len() == 1 { 0 } else { place };
        let (start, end) =
            (mentions.partition_point(|&it| it < start), mentions.partition_point(|&it| it < end));
        let is_use = |&it: &usize| assignments.binary_search_by_key(&it, |it| it.0).is_err();
        mentions[start..end].iter().copied().filter(is_use)
    }

    pub(super) fn end_of_statement(&self, mut index: usize) -> usize {
        while !matches!(self.word(index), ";" | ")" | "}") {
            index = self.partner(index).unwrap_or(index).max(index) + 1;
        }
        index
    }

    /// The tokens between the `;`s around one.
    pub(super) fn statement(&self, index: usize) -> Range<usize> {
        let next = self.semicolons.partition_point(|&it| it < index);
        let start = next.checked_sub(1).map_or(0, |previous| self.semicolons[previous] + 1);
        start..self.semicolons.get(next).copied().unwrap_or(self.tokens.len())
    }

    /// Whether a chain of calls on the `ocl` crate's builder takes one source, and builds it.
    fn is_only_source(&self, index: usize) -> bool {
        let Range { start, end } = self.statement(index);
        let calls = |name| {
            let all = self.mentions(name);
            let own =
                &all[all.partition_point(|&it| it < start)..all.partition_point(|&it| it < end)];
            own.iter().filter(|&&it| self.word(it + 1) == "(").take(2).count()
        };
        ["src", "src_file", "source", "builder", "build"].map(calls) == [1, 0, 0, 1, 1]
    }

    /// The function or macro whose arguments the bracket at `opener` holds.
    pub(super) fn callee(&self, opener: usize) -> Option<usize> {
        let name = opener.checked_sub(if self.before(opener, 1) == "!" { 2 } else { 1 })?;
        (self.is_name(name) && self.word(name) != "return").then_some(name)
    }

    /// The last literal of those that are joined to the one at `first`.
    pub(super) fn last_joined(&self, first: usize) -> usize {
        let callee = self.tokens[first].parent.and_then(|opener| self.callee(opener));
        let is_concat =
            self.host == Host::Rust && callee.is_some_and(|it| self.word(it) == "concat");
        let mut last = first;
        loop {
            match (self.word(last + 1), self.word(last + 2)) {
                (LITERAL, _) => last += 1,
                ("+", LITERAL) => last += 2,
                (",", LITERAL) if is_concat => last += 2,
                (",", ")") if is_concat => return last + 1,
                _ => return last,
            }
        }
    }

    /// Widens an expression over what leaves its string as it is.
    fn widened(&self, first: usize, last: usize) -> Option<(usize, usize)> {
        let (previous, next) = (self.before(first, 1), self.word(last + 1));
        match (previous, next) {
            (_, ".") if lists(KEEPING, self.word(last + 2)) => {
                Some((first, self.partner(last + 3).filter(|&closer| closer > last)?))
            }
            ("&", _) => Some((first - 1, last)),
            ("." | "::", _) if self.is_name(first.wrapping_sub(2)) => Some((first - 2, last)),
            (")", _) if self.host == Host::C => Some((self.partner(first - 1)?, last)),
            ("{", "}") if self.host == Host::C => Some((first - 1, last + 1)),
            ("(", ")") | ("{", "}") => match self.callee(first - 1) {
                Some(name) if self.assigned_at(name).is_some() => Some((first - 1, last + 1)),
                Some(name) => lists(KEEPING, self.word(name)).then_some((name, last + 1)),
                None => (previous == "(").then_some((first - 1, last + 1)),
            },
            _ => None,
        }
    }

    pub(super) fn usage(&self, expression: RangeInclusive<usize>) -> Usage<'s> {
        let (mut first, mut last) = expression.into_inner();
        while let Some(wider) = self.widened(first, last) {
            (first, last) = wider;
        }
        let by_name = |name: &str, otherwise| match name {
            _ if lists(IDLE, name) || name.ends_with("Error") => Usage::Idle,
            "src" if self.is_only_source(first) => Usage::Passed(Doubt::None),
            _ if lists(FILLING, name) => Usage::Passed(Doubt::Template),
            _ if lists(JOINING, name) => Usage::Passed(Doubt::Fragment),
            _ if lists(BUILDING, name) => Usage::Passed(Doubt::None),
            _ => Usage::Passed(otherwise),
        };
        let variable = first.checked_sub(1).and_then(|previous| self.assigned_at(previous));
        match (self.before(first, 1), self.word(last + 1)) {
            (_, "%" | "%=") => Usage::Passed(Doubt::Template),
            (_, ".") => by_name(self.word(last + 2), Doubt::Fragment),
            (_, ";") if let Some(name) = variable => Usage::Assigned(self.word(name)),
            (";", ";") if self.host == Host::Python => Usage::Idle,
            // A file of nothing else, for the host to `#include`.
            (";", ";") if first == 0 => Usage::Passed(Doubt::None),
            ("(" | "," | "=", ")" | ",") => {
                match self.tokens[first].parent.and_then(|opener| self.callee(opener)) {
                    // `cl::Program program(context, source)`
                    Some(name) if self.before(name, 1) == "Program" => Usage::Passed(Doubt::None),
                    Some(name) => by_name(self.word(name), Doubt::Context),
                    None => Usage::Passed(Doubt::Context),
                }
            }
            ("return" | "," | ":" | "[" | "{" | "=>" | ";", ";" | "," | "]" | "}") => {
                Usage::Passed(Doubt::Context)
            }
            _ => Usage::Passed(Doubt::Fragment),
        }
    }
}
