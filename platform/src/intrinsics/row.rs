//! One row of a table, and the functions that it stands for.
//!
//! A function is a choice on each axis of the row. A search makes the choices one axis at a time,
//! with wildcards in the name for those still open, and drops what can no longer match.

use std::borrow::Cow;

use memchr::memmem;

use super::operand::{Element, Operand, Scope};
use super::pattern::matches;
use super::table::{Form, Size, Table, Usage};
use super::{Constant, Intrinsic, Parameter};
use crate::Target;

pub(super) struct Row<'t> {
    table: &'t Table,
    /// The table's text before the row, in which its heading is the last.
    pub(super) before: &'static str,
    elements: &'static str,
    forms: &'static str,
    result: &'static str,
    name: &'static str,
    parameters: &'static str,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    form: Option<&'static Form>,
    variant: Option<&'static Form>,
    count: Option<u32>,
    size: Option<&'static Size>,
    /// The row's element and its other one.
    elements: Option<(Element, Element)>,
    is_overload: Option<bool>,
}

impl Choice {
    fn scope(&self) -> Option<Scope> {
        let (element, other) = self.elements?;
        Some(Scope { element, other, size: self.size?.1, count: self.count? })
    }
}

impl Form {
    fn apply(&self, given: Vec<Cow<'static, str>>, result: &'static str) -> Vec<Cow<'static, str>> {
        let (mut given, mut made) = (given.into_iter(), Vec::new());
        for word in self.2.split(", ") {
            match word {
                "." => made.extend(given.next()),
                "*" => made.extend(&mut given),
                "@" => made.extend(made.last().map(|vector| format!("@{vector}").into())),
                _ if let Some(shape) = word.strip_prefix('$') => {
                    made.extend(&mut given);
                    let last = made.pop().unwrap_or_default();
                    made.push(last.replace(['V', 'L', 'D', 'Q'], shape).into());
                }
                "R" => made.push(result.into()),
                _ => made.push(word.into()),
            }
        }
        made
    }
}

/// Replaces each choice with those that `choose` makes of it, one for each option.
fn branch<T: Copy>(choices: &[Choice], options: &[T], choose: fn(&mut Choice, T)) -> Vec<Choice> {
    let mut branches = Vec::with_capacity(choices.len() * options.len());
    for choice in choices {
        for &option in options {
            let mut branch = *choice;
            choose(&mut branch, option);
            branches.push(branch);
        }
    }
    branches
}

/// Whether `name` starts with the letters that come before the first mark in a row's name or frame.
pub(super) fn may_start(written: &str, name: &str) -> bool {
    let letters = written.bytes().take_while(|&byte| byte == b'_' || byte.is_ascii_alphanumeric());
    name.starts_with(&written[..letters.count()])
}

impl<'t> Row<'t> {
    /// `None` for a line that is no row.
    pub(super) fn read(table: &'t Table, before: &'static str, line: &'static str) -> Option<Self> {
        let (elements, rest) = line.split_once(' ').filter(|_| !line.starts_with(['#', '[']))?;
        let (forms, rest) = rest.split_once(' ')?;
        let (head, parameters) = rest.strip_suffix(')')?.split_once('(')?;
        let (result, name) = head.rsplit_once(' ')?;
        Some(Self { table, before, elements, forms, result, name, parameters })
    }

    /// The row's functions, or those that are called `name`.
    pub(super) fn choices(&self, name: Option<&str>) -> Vec<Choice> {
        let start = if self.is_framed() { self.table.frame.0 } else { self.name };
        if name.is_some_and(|name| !may_start(start, name)) {
            return Vec::new();
        }
        // A single option is tested together with the next axis.
        let fitting = |mut choices: Vec<Choice>, is_due: bool| {
            if let Some(name) = name.filter(|_| is_due || choices.len() > 1) {
                choices.retain(|it| matches(self.pattern(it).as_bytes(), name.as_bytes()));
            }
            choices
        };
        let mut choices = fitting(vec![Choice::default()], true);
        if choices.is_empty() {
            return choices;
        }
        let lists = |letter| self.forms.contains(letter);
        let listed = |forms: &'static [Form], is_plain: bool| {
            let is_listed = |form: &&Form| lists(form.0) || form.is_plain() && is_plain;
            forms.iter().filter(is_listed).collect::<Vec<_>>()
        };
        let forms = listed(self.table.forms, !lists('!'));
        choices = fitting(branch(&choices, &forms, |it, form| it.form = Some(form)), false);
        let variants = listed(self.table.variants, true);
        choices = fitting(branch(&choices, &variants, |it, form| it.variant = Some(form)), false);

        let mut counts: Vec<_> = self.forms.chars().filter_map(|it| it.to_digit(10)).collect();
        counts.extend(counts.is_empty().then_some(1));
        choices = fitting(branch(&choices, &counts, |it, count| it.count = Some(count)), false);
        let has_size = self.table.sizes.iter().any(|size| lists(size.0));
        let is_listed = |size: &&Size| if has_size { lists(size.0) } else { size.0 == '.' };
        let sizes: Vec<_> = self.table.sizes.iter().filter(is_listed).collect();
        choices = fitting(branch(&choices, &sizes, |it, size| it.size = Some(size)), false);
        let pairs = self.element_pairs();
        choices = fitting(branch(&choices, &pairs, |it, pair| it.elements = Some(pair)), false);

        let can_be_short = choices.first().is_some_and(|it| self.pattern(it).contains('['));
        let lengths = &[false, true][..=usize::from(can_be_short)];
        fitting(branch(&choices, lengths, |it, is_short| it.is_overload = Some(is_short)), true)
    }

    fn element_pairs(&self) -> Vec<(Element, Element)> {
        let Some((first, others)) = self.elements.split_once('>') else {
            let mut elements = Element::listed(self.elements);
            elements.extend(elements.is_empty().then_some(Element::NONE));
            return elements.into_iter().map(|element| (element, element)).collect();
        };
        let is_pair: fn(&(Element, Element)) -> bool = match others.as_bytes()[0] {
            b'=' => |_| true,
            b'>' => |(element, other)| element.bits > other.bits,
            _ => |(element, other)| element != other,
        };
        let others = Element::listed(others.trim_start_matches(['=', '>']));
        let pairs = Element::listed(first).into_iter();
        let pairs = pairs.flat_map(|element| others.iter().map(move |&other| (element, other)));
        pairs.filter(is_pair).collect()
    }

    fn is_framed(&self) -> bool {
        !self.name.starts_with('_')
    }

    /// The pattern of the names that `choice` leaves possible.
    pub(super) fn pattern(&self, choice: &Choice) -> String {
        let (start, end) = if self.is_framed() { self.table.frame } else { ("", "") };
        let mut pattern = String::with_capacity(self.name.len() + 32);
        for text in [start, self.name, end] {
            self.write_pattern(text, choice, &mut pattern);
        }
        pattern
    }

    fn write_pattern(&self, mut text: &str, choice: &Choice, pattern: &mut String) {
        let is_mark =
            |byte: u8| matches!(byte, b'~' | b'%' | b'^' | b'#' | b'@' | b'<' | b'[' | b']');
        let suffix = |word: &str| {
            let scope = choice.scope()?;
            let number = scope.number(word).map(|number| number.to_string());
            number.or_else(|| scope.operand(word).map(self.table.suffix))
        };
        let any_size =
            || if self.table.sizes.iter().any(|size| size.2.contains('_')) { "*" } else { "?" };
        while let Some(at) = text.bytes().position(is_mark) {
            pattern.push_str(&text[..at]);
            let mark = text.as_bytes()[at];
            text = &text[at + 1..];
            let mut until = |end| {
                let inside;
                (inside, text) = text.split_once(end).unwrap_or_default();
                inside
            };
            let mut write_suffix = |word| pattern.push_str(suffix(word).as_deref().unwrap_or("?"));
            match (mark, choice.is_overload) {
                (b'#', _) => write_suffix("V"),
                (b'@', _) => write_suffix("oV"),
                (b'<', _) => write_suffix(until('>')),
                (b'~', _) => pattern.push_str(choice.size.map_or_else(any_size, |size| size.2)),
                (b'%' | b'^', _) => {
                    let form = if mark == b'%' { choice.form } else { choice.variant };
                    self.write_pattern(form.map_or("*", |form| form.1), choice, pattern);
                }
                (_, None) => pattern.push(mark.into()),
                (b'[', Some(true)) => _ = until(']'),
                _ => {}
            }
        }
        pattern.push_str(text);
    }

    fn heading(&self) -> impl Iterator<Item = &'static str> {
        let start = memmem::rfind(self.before.as_bytes(), b"\n[");
        let heading = start.and_then(|start| self.before[start + 2..].split_once(']'));
        heading.unwrap_or_default().0.split_ascii_whitespace()
    }

    /// The function for a complete choice, if `target` has it.
    pub(super) fn intrinsic(&self, choice: &Choice, target: &Target) -> Option<Intrinsic> {
        let (table, scope, form) = (self.table, choice.scope()?, choice.form?);
        let (variant, is_overload) = (choice.variant?, choice.is_overload?);
        let (mut header, mut features) = (None, Vec::new());
        let foreign = if target.has_64_bit_registers() { "=" } else { "+" };
        for word in self.heading() {
            match word {
                _ if word == foreign => return None,
                "+" | "=" => {}
                _ if table.headers.contains(&word) => header = Some(word),
                _ => features.push(word),
            }
        }
        if self.forms.contains(foreign) {
            return None;
        }
        let mut types = Speller { table, scope, target, operands: Vec::new() };
        let result = types.spell(self.result)?;
        let first_parameter = types.operands.len();
        let mut written = self.written_parameters(&scope);
        let is_variadic = written.pop_if(|last| last == "...").is_some();
        let written = form.apply(variant.apply(written, self.result), self.result);
        let parameters = written.iter().map(|it| types.parameter(it)).collect::<Option<_>>()?;
        let (element, size, operands) = (scope.element, choice.size?, &types.operands);
        let needs = (table.needs)(&Usage {
            features: &features,
            target,
            element,
            size,
            form,
            variant,
            is_overload,
            operands,
            parameters: &operands[first_parameter..],
        })?;
        let header = header.or_else(|| Some(table.home?(&needs))).unwrap_or(table.headers[0]);
        Some(Intrinsic { header, result, parameters, is_variadic, is_overload, needs })
    }

    fn written_parameters(&self, scope: &Scope) -> Vec<Cow<'static, str>> {
        let mut written = Vec::new();
        for parameter in self.parameters.split(", ").filter(|text| !text.is_empty()) {
            let repeated = parameter.split_once("x ").and_then(|(count, parameter)| {
                Some((count.parse().ok().or_else(|| scope.number(count))?, parameter))
            });
            let (count, parameter) = repeated.unwrap_or((1, parameter));
            written.extend(std::iter::repeat_n(parameter.into(), count as usize));
        }
        written
    }
}

/// Turns a row's words into C, and notes the operands that it meets.
struct Speller<'s> {
    table: &'s Table,
    scope: Scope,
    target: &'s Target,
    operands: Vec<Operand>,
}

impl Speller<'_> {
    fn spell(&mut self, text: &str) -> Option<String> {
        let words = text.trim_end_matches('*');
        let mut spelled = String::new();
        for word in words.split(' ') {
            spelled.push_str(if spelled.is_empty() { "" } else { " " });
            match self.scope.operand(word) {
                Some(operand) => {
                    spelled.push_str(&(self.table.spell)(operand, self.target)?);
                    self.operands.push(operand);
                }
                None => spelled.push_str(word),
            }
        }
        spelled.extend((words != text).then_some(' '));
        Some(spelled + &text[words.len()..])
    }

    fn parameter(&mut self, text: &str) -> Option<Parameter> {
        let (ty, values) = text.split_once('=').unwrap_or((self.table.constant_type, text));
        let abbreviation = self.table.abbreviations.iter().find(|(word, _)| *word == values);
        let values = abbreviation.map_or(values, |(_, meaning)| meaning);
        let constant = Constant::parse(values, &self.scope);
        Some(Parameter { ty: self.spell(if constant.is_some() { ty } else { text })?, constant })
    }
}
