//! Finds the programs in a host file.

use std::collections::HashSet;

use super::builds::{self, BuildOptions};
use super::scan::{LITERAL, ends_line, is_in_word};
use super::text::Text;
use super::usage::{Code, Doubt, Usage};
use super::{Host, shape};

/// Joined literals that hold a kernel.
pub(super) struct Program {
    /// The offset of its first byte in the host file.
    pub(super) start: usize,
    pub(super) text: Text,
    pub(super) doubt: Doubt,
    /// Each set of options that it is known to be built with; at least one.
    pub(super) builds: Vec<Vec<String>>,
}

struct Finder<'s> {
    code: Code<'s>,
    builds: Vec<(usize, BuildOptions)>,
    are_builds_alike: bool,
    /// The names that format strings take in, as `{name}`.
    interpolated: HashSet<&'s [u8]>,
    /// An offset, and its line.
    counted: (usize, usize),
}

pub(super) fn find(host: Host, source: &[u8]) -> Vec<Program> {
    if !source.windows(6).any(|word| word.eq_ignore_ascii_case(b"kernel")) {
        return Vec::new();
    }
    let code = Code::new(host, source);
    let formats =
        code.tokens.iter().filter(|it| it.is_formatted || host == Host::Rust && it.text == LITERAL);
    let holes = formats.flat_map(|it| source[it.bytes.clone()].split(|&byte| byte == b'{').skip(1));
    let interpolated =
        holes.filter_map(|hole| hole.split(|&byte| !is_in_word(byte)).next()).collect();
    let builds = builds::find(&code);
    let are_builds_alike = builds.windows(2).all(|pair| pair[0].1 == pair[1].1);
    let mut finder = Finder { builds, are_builds_alike, code, interpolated, counted: (0, 1) };
    let (mut programs, mut unused, mut first) = (Vec::new(), Vec::new(), 0);
    while first < finder.code.tokens.len() {
        if finder.code.word(first) == LITERAL {
            let last =
                finder.last_of_table(first).unwrap_or_else(|| finder.code.last_joined(first));
            if let Some((program, is_used)) = finder.program(first, last) {
                unused.extend((!is_used).then_some(programs.len()));
                programs.push(program);
            }
            first = last;
        }
        first += 1;
    }
    // In a file of templates, the rest too are parts that another file completes.
    if programs.iter().any(|program| program.doubt >= Doubt::Fragment) {
        unused
            .into_iter()
            .for_each(|it| programs[it].doubt = programs[it].doubt.max(Doubt::Context));
    }
    programs
}

impl Finder<'_> {
    /// `clCreateProgramWithSource` takes an array of strings, which some write a line each.
    fn last_of_table(&self, first: usize) -> Option<usize> {
        let code = &self.code;
        (code.host == Host::C && code.before(first, 1) == "{").then_some(())?;
        let mut items = first..code.partner(first - 1)?;
        items.clone().all(|it| matches!(code.word(it), LITERAL | ",")).then_some(())?;
        let is_whole = |it: usize| {
            let text = &code.source[code.tokens[it].bytes.clone()];
            shape::holds_kernel(text) && shape::is_balanced(text)
        };
        (!items.clone().any(is_whole)).then(|| items.next_back())?
    }

    /// The program in the literals from `first` to `last`, and whether this file uses it.
    fn program(&mut self, first: usize, last: usize) -> Option<(Program, bool)> {
        let Self { code, counted, .. } = self;
        let literals = || code.tokens[first..=last].iter().filter(|token| token.text == LITERAL);
        let start = code.tokens[first].bytes.start;
        let passed = (counted.0..start).filter(|&at| ends_line(code.source, at));
        *counted = (start, counted.1 + passed.count());
        let mut text = Text::default();
        // So that a message which names a line names the host file's.
        text.invent(&format!("#line {}\n", counted.1), start);
        for index in (first..=last).filter(|&index| code.word(index) == LITERAL) {
            let literal = &code.tokens[index];
            text.append(code.host, code.source, literal);
            let next = code.tokens[index + 1..].iter().find(|it| !matches!(it.text, "," | "+"));
            let gap_end = next.map_or(code.source.len(), |next| next.bytes.start);
            text.adopt_allowance(code.source, literal.bytes.end..gap_end);
        }
        // A terminator that the host writes out is no part of the program.
        text.bytes.pop_if(|last| *last == 0);
        shape::holds_kernel(&text.bytes).then_some(())?;

        let (mut doubt, mut places) = (Doubt::None, Vec::new());
        match code.usage(first..=last) {
            Usage::Idle => return None,
            Usage::Passed(own) => (doubt, places) = (own, vec![first]),
            Usage::Assigned(name) => {
                if self.interpolated.contains(name.as_bytes()) {
                    doubt = Doubt::Fragment;
                }
                for place in code.uses(name, first) {
                    doubt = doubt.max(match code.usage(place..=place) {
                        Usage::Idle => continue,
                        Usage::Assigned(_) => Doubt::Context,
                        Usage::Passed(doubt) => doubt,
                    });
                    places.push(place);
                }
            }
        }
        if literals().any(|literal| literal.is_formatted) {
            doubt = Doubt::Template;
        }
        let is_used = !places.is_empty();
        let (builds, doubt_of_options) =
            self.options_at(if is_used { &places } else { std::slice::from_ref(&first) });
        let is_built_as_written = is_used && doubt == Doubt::None;
        if !is_built_as_written && shape::may_have_holes(&text.bytes)
            || (doubt == Doubt::Context || !text.bytes.contains(&b'{'))
                && !shape::is_balanced(&text.bytes)
        {
            doubt = doubt.max(Doubt::Fragment);
        }
        doubt = doubt.max(doubt_of_options);
        Some((Program { start, text, doubt, builds }, is_used))
    }

    /// The options of the first build after each place, and how far they may be from the truth.
    fn options_at(&self, places: &[usize]) -> (Vec<Vec<String>>, Doubt) {
        let (mut known, mut doubt) = (Vec::new(), Doubt::None);
        for &place in places {
            let build = self.builds.get(self.builds.partition_point(|build| build.0 < place));
            known.extend(build.and_then(|build| build.1.clone()));
            doubt = doubt.max(match build {
                Some((at, Some(_))) if self.code.statement(place).contains(at) => Doubt::None,
                Some((_, Some(_))) if self.are_builds_alike => Doubt::None,
                // The next call may build another program.
                Some((_, Some(_))) => Doubt::Macros,
                _ if self.builds.is_empty() => Doubt::Macros,
                _ => Doubt::Context,
            });
        }
        known.sort_unstable();
        known.dedup();
        (if known.is_empty() { vec![Vec::new()] } else { known }, doubt)
    }
}
