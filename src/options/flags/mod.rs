//! The table of compilers' flags, split by topic. A row has spellings, an arity and an effect: it
//! sets something, changes nothing that rcfe sees, or isn't supported.
//!
//! A spelling that ends in `=` or `,` has its value joined to it. One that ends in `*` stands for a
//! family, such as `-fdump-*`. The first row that matches counts.

mod diagnostics;
mod emscripten;
mod generation;
mod inert;
mod language;
mod machine;
mod opencl;
mod output;
mod preprocessor;

use rcfe_platform::target::MachineFlags;

use super::OptionsError;
use super::dialect::Switch;
use super::reader::Reader;

const TOPICS: [&[Flag]; 9] = [
    preprocessor::FLAGS,
    opencl::FLAGS,
    language::FLAGS,
    diagnostics::FLAGS,
    generation::FLAGS,
    output::FLAGS,
    machine::FLAGS,
    inert::FLAGS,
    emscripten::FLAGS,
];

type Outcome = Result<(), OptionsError>;

pub(super) struct Flag {
    /// What stands before each spelling.
    prefix: &'static str,
    /// Separated by spaces.
    spellings: &'static str,
    effect: Effect,
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Alone(fn(&mut Reader<'_>)),
    /// Changes the language or the target once the unit's are known. It gets `false` for the
    /// `-fno-` or `-mno-` form.
    Switch(Switch),
    /// The value is joined to the name, or is the next argument.
    Valued(fn(&mut Reader<'_>, &str) -> Outcome),
    /// One of the flags that the architectures list.
    Machine,
    /// Also in its `-fno-` or `-mno-` form.
    Nothing,
    /// The next argument is its value, and neither changes anything.
    NothingWithValue,
    /// It would change verdicts in a way that rcfe can't follow: this way. Its `-fno-` or `-mno-`
    /// form is how things are anyway.
    Unsupported(&'static str),
}

const fn alone(spellings: &'static str, apply: fn(&mut Reader<'_>)) -> Flag {
    Flag { prefix: "", spellings, effect: Effect::Alone(apply) }
}

const fn switch(spellings: &'static str, apply: Switch) -> Flag {
    Flag { prefix: "", spellings, effect: Effect::Switch(apply) }
}

const fn valued(spellings: &'static str, apply: fn(&mut Reader<'_>, &str) -> Outcome) -> Flag {
    Flag { prefix: "", spellings, effect: Effect::Valued(apply) }
}

const fn inert(prefix: &'static str, spellings: &'static str) -> Flag {
    Flag { prefix, spellings, effect: Effect::Nothing }
}

const fn inert_with_value(spellings: &'static str) -> Flag {
    Flag { prefix: "", spellings, effect: Effect::NothingWithValue }
}

const fn unsupported(spellings: &'static str, what_it_does: &'static str) -> Flag {
    Flag { prefix: "", spellings, effect: Effect::Unsupported(what_it_does) }
}

/// An argument, and the row that it matches.
pub(super) struct Found<'f> {
    pub(super) effect: Effect,
    /// The value that is joined to the name, unless the next argument has it.
    pub(super) value: Option<&'f str>,
    pub(super) is_on: bool,
}

impl Flag {
    fn read<'f>(&self, flag: &'f str, positive: Option<&str>) -> Option<Found<'f>> {
        let found = |value, is_on| Found { effect: self.effect, value, is_on };
        let mut spellings = self.spellings.split_ascii_whitespace();
        if let Effect::Valued(_) = self.effect {
            return spellings.find_map(|spelling| {
                let value = flag.strip_prefix(spelling.trim_end_matches('*'))?;
                let is_joined = !value.is_empty() || spelling.ends_with(['=', ',', '*']);
                Some(found(is_joined.then_some(value), true))
            });
        }
        if let Effect::Machine = self.effect {
            let name = flag.strip_prefix(self.prefix).filter(|name| MachineFlags::knows(name))?;
            return Some(found(Some(name), true));
        }
        let is_listed = |flag: &str| {
            let Some(name) = flag.strip_prefix(self.prefix) else { return false };
            spellings.clone().any(|spelling| match spelling.as_bytes().last() {
                Some(b'=' | b',' | b'*') => name.starts_with(spelling.trim_end_matches('*')),
                _ => name == spelling,
            })
        };
        let is_negatable =
            matches!(self.effect, Effect::Switch(_) | Effect::Nothing | Effect::Unsupported(_));
        match is_listed(flag) {
            true => Some(found(None, true)),
            false => (is_negatable && positive.is_some_and(is_listed)).then(|| found(None, false)),
        }
    }
}

fn rows() -> impl Iterator<Item = &'static Flag> {
    TOPICS.into_iter().flatten()
}

pub(super) fn find(flag: &str) -> Option<Found<'_>> {
    let positive = ["-f", "-m"].into_iter().find_map(|kind| {
        flag.strip_prefix(kind)?.strip_prefix("no-").map(|name| format!("{kind}{name}"))
    });
    rows().find_map(|row| row.read(flag, positive.as_deref()))
}

/// The known flag nearest to a mistyped one.
pub(super) fn nearest(flag: &str) -> Option<String> {
    let listed = rows().flat_map(|row| {
        row.spellings.split_ascii_whitespace().map(|spelling| format!("{}{spelling}", row.prefix))
    });
    let known: Vec<_> =
        listed.filter(|name| !name.ends_with('*')).chain(MachineFlags::spellings()).collect();
    let name = flag.split_inclusive('=').next().unwrap_or(flag);
    let (name, negation) = match name.get(2..5) {
        Some("no-") => (name.replacen("no-", "", 1), "no-"),
        _ => (name.into(), ""),
    };
    let (kind, rest) = rcfe_base::closest(&name, known.iter().map(String::as_str))?.split_at(2);
    Some(format!("{kind}{negation}{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_row_hides_a_later_one() {
        for (index, row) in rows().enumerate() {
            for spelling in row.spellings.split_ascii_whitespace() {
                let flag = format!("{}{}", row.prefix, spelling.trim_end_matches('*'));
                let first = rows().position(|row| row.read(&flag, None).is_some());
                assert_eq!(first, Some(index), "{flag}");
            }
        }
    }
}
