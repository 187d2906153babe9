//! A table's text with its vendor's conventions, and the search through it.

use memchr::memmem;

use super::operand::{Element, Kind, Operand, Shape};
use super::pattern::alternatives;
use super::row::{Row, may_start};
use super::{BUILT_IN, Definition, Intrinsic};
use crate::Target;

/// A size of vectors: the letter that a row lists it by, its bits, and its text in a name. A row
/// that lists none has those whose letter is `.`.
pub(crate) struct Size(pub(crate) char, pub(crate) u32, pub(crate) &'static str);

/// A way to make another function from a row, such as the one with a mask: its letter, its text in
/// the name, and its parameters. The letter of the plain form is `.`.
///
/// Among the parameters `.` is the row's next one, `*` are the rest of them, `$E` the rest with
/// the shape `E` for the last one, `@` is a lane of the one before, and `R` the result's type.
pub(crate) struct Form(pub(crate) char, pub(crate) &'static str, pub(crate) &'static str);

/// What decides the features that one function needs.
pub(crate) struct Usage<'u> {
    /// The feature words of the heading.
    pub(crate) features: &'u [&'static str],
    pub(crate) target: &'u Target,
    pub(crate) element: Element,
    pub(crate) size: &'u Size,
    pub(crate) form: &'u Form,
    pub(crate) variant: &'u Form,
    pub(crate) is_overload: bool,
    /// Those of the result, and then of the parameters.
    pub(crate) operands: &'u [Operand],
    pub(crate) parameters: &'u [Operand],
}

/// Gives the header that declares a name, and what the name is there.
type Definitions = fn(&str, &Target) -> Option<(&'static str, Definition)>;

pub(crate) struct Table {
    pub(crate) text: &'static str,
    pub(crate) headers: &'static [&'static str],
    /// The header of a function with these needs, where the heading names none; or else the first.
    pub(crate) home: Option<fn(&str) -> &'static str>,
    /// What stands before and after a row's name.
    pub(crate) frame: (&'static str, &'static str),
    /// What a name may start with, besides underscores, before the letters that are searched for.
    pub(crate) prefixes: &'static [&'static str],
    pub(crate) sizes: &'static [Size],
    pub(crate) forms: &'static [Form],
    /// Forms that combine with each of the others, and are applied first.
    pub(crate) variants: &'static [Form],
    /// Words that stand for the values of constants.
    pub(crate) abbreviations: &'static [(&'static str, &'static str)],
    /// The type of a constant that states none.
    pub(crate) constant_type: &'static str,
    /// A type's name, if the target has such a type.
    pub(crate) spell: fn(Operand, &Target) -> Option<String>,
    /// A type's part of a function's name.
    pub(crate) suffix: fn(Operand) -> String,
    /// The features that a function needs, or `None` if there is no such function.
    pub(crate) needs: fn(&Usage<'_>) -> Option<String>,
    /// The types that are declared when they are first used.
    pub(crate) types: Option<Definitions>,
}

impl Form {
    pub(crate) const PLAIN: Self = Self('.', "", "*");

    pub(crate) fn is_plain(&self) -> bool {
        self.0 == '.'
    }
}

impl Table {
    /// The conventions of builtins, which other tables start from.
    pub(crate) const BUILTINS: Self = Self {
        text: "",
        headers: &[BUILT_IN],
        home: None,
        frame: ("__builtin_", ""),
        prefixes: &["builtin_"],
        sizes: &[Size('.', 128, "")],
        forms: &[Form::PLAIN],
        variants: &[Form::PLAIN],
        abbreviations: &[],
        constant_type: "int",
        spell: Self::spell_in_keywords,
        suffix: |operand| operand.element.to_string(),
        needs: |usage| Some(usage.features.join("+")),
        types: None,
    };

    /// A type without any typedef name.
    pub(crate) fn spell_in_keywords(operand: Operand, target: &Target) -> Option<String> {
        let Element { kind, bits } = operand.element;
        let sign = if kind == Kind::Unsigned { "unsigned " } else { "" };
        let scalar = match (kind, bits) {
            (Kind::Float, 16) => "_Float16",
            (Kind::Float, 32) => "float",
            (Kind::Float, 64) => "double",
            (Kind::BrainFloat, 16) => "__bf16",
            (_, 8) => "char",
            (_, 16) => "short",
            (_, 32) if target.int.size < 4 => "long",
            (_, 32) => "int",
            (_, 64) if target.long_long.size > 8 => "long",
            (_, 64) => "long long",
            _ => return None,
        };
        Some(match operand.shape {
            Shape::Scalar => format!("{sign}{scalar}"),
            _ => format!("{sign}{scalar} x{}", operand.lanes()),
        })
    }

    /// The letters of `name` that its row must contain.
    fn key<'n>(&self, mut name: &'n str) -> &'n str {
        name = name.trim_start_matches('_');
        while let Some(rest) = self.prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)) {
            name = rest.trim_start_matches('_');
        }
        &name[..name.bytes().take(3).take_while(u8::is_ascii_alphabetic).count()]
    }

    /// The rows that contain `key`.
    fn rows(&self, key: &str) -> impl Iterator<Item = Row<'_>> {
        let (finder, bytes) = (memmem::Finder::new(key), self.text.as_bytes());
        let mut next = 0;
        let lines = std::iter::from_fn(move || {
            let found = next + finder.find(bytes.get(next..)?)?;
            let start = memchr::memrchr(b'\n', &bytes[..found]).map_or(0, |end| end + 1);
            let end = found + memchr::memchr(b'\n', &bytes[found..])?;
            next = end + 1;
            Some((start, end))
        });
        lines
            .filter_map(|(start, end)| Row::read(self, &self.text[..start], &self.text[start..end]))
    }

    pub(super) fn find(&self, name: &str, target: &Target, found: &mut Vec<Intrinsic>) {
        // A row without the frame starts with an underscore.
        if !name.starts_with('_') && !may_start(self.frame.0, name) {
            return;
        }
        for row in self.rows(self.key(name)) {
            found.extend(row.choices(Some(name)).iter().filter_map(|it| row.intrinsic(it, target)));
            if found.last().is_some_and(|last| !last.is_overload) {
                return;
            }
        }
    }

    pub(super) fn for_each(&self, target: &Target, each: &mut impl FnMut(&str, &Intrinsic)) {
        for row in self.rows("") {
            for choice in row.choices(None) {
                let Some(intrinsic) = row.intrinsic(&choice, target) else { continue };
                for name in alternatives(&row.pattern(&choice)) {
                    each(&name, &intrinsic);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIPLES: &str = "x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu arm-none-eabi
        riscv64-linux-gnu wasm32-wasi avr bpf powerpc64le-linux-gnu loongarch64-linux-gnu
        mips64el-linux-gnuabi64 amdgcn nvptx64";

    /// A sample of each row's functions must be what a search for their names gives.
    #[test]
    fn every_row_is_found_by_its_names() {
        let mut lost = Vec::new();
        for triple in TRIPLES.split_whitespace() {
            let target = Target::from_triple(triple).unwrap();
            for table in crate::intrinsics::tables(&target) {
                let lines =
                    table.text.lines().filter(|it| !it.is_empty() && !it.starts_with(['#', '[']));
                assert_eq!(lines.count(), table.rows("").count(), "a line is no row");
                for row in table.rows("") {
                    let choices = row.choices(None);
                    let mut functions =
                        choices.iter().filter_map(|it| Some((it, row.intrinsic(it, &target)?)));
                    let Some((choice, function)) = functions.next_back() else { continue };
                    let names = alternatives(&row.pattern(choice));
                    let mut found = Vec::new();
                    table.find(&names[0], &target, &mut found);
                    let line = table.text[row.before.len()..].lines().next().unwrap();
                    let has_keys = names.iter().all(|name| line.contains(table.key(name)));
                    lost.extend((!has_keys || !found.contains(&function)).then_some(line));
                }
            }
        }
        assert!(lost.is_empty(), "{lost:#?}");
    }
}
