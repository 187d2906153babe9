//! Turns the table of NEON intrinsics into prototypes. The table's first lines explain its rows.

use std::fmt::{self, Display, Write};

use super::pattern::{Row, alternatives, rows};

const TABLE: &str = include_str!("../../include/arm/intrinsics.txt");

/// An element type, written like `u16`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Element {
    kind: char,
    bits: u32,
}

impl Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.kind, self.bits)
    }
}

/// The elements that a heading lists. Only AArch64 has vectors of `double`.
fn elements(section: &str, is_aarch64: bool) -> impl Iterator<Item = Element> {
    let listed = section.split(' ').filter(move |&name| is_aarch64 || name != "f64");
    listed.filter_map(|name| {
        Some(Element { kind: name.chars().next()?, bits: name[1..].parse().ok()? })
    })
}

impl Element {
    /// The element after the letters that start `word`, and the rest of the word.
    fn modified(mut self, word: &str) -> (Self, &str) {
        let rest = word.trim_start_matches(['u', 'i', 'f', 'w', 'h']);
        for letter in word[..word.len() - rest.len()].chars() {
            match letter {
                'w' => self.bits *= 2,
                'h' => self.bits /= 2,
                'i' => self.kind = 's',
                kind => self.kind = kind,
            }
        }
        (self, rest)
    }

    /// The C type for a word of a row whose vectors have `width` bits.
    fn spell(self, word: &str, width: u32) -> String {
        let (Element { kind, bits }, shape) = self.modified(word);
        let stem = match kind {
            's' => "int",
            'u' => "uint",
            'f' => "float",
            _ => "poly",
        };
        let lanes = |shape| match shape {
            b'D' => 64 / bits,
            b'Q' => 128 / bits,
            _ => width / bits,
        };
        match *shape.as_bytes() {
            [b's'] => format!("{stem}{bits}_t"),
            [shape @ (b'v' | b'D' | b'Q')] => format!("{stem}{bits}x{}_t", lanes(shape)),
            [shape, count @ b'2'..=b'4'] => {
                format!("{stem}{bits}x{}x{}_t", lanes(shape), char::from(count))
            }
            _ => word.into(),
        }
    }
}

fn declare(
    text: &mut String,
    row: &Row<'_>,
    names: &[String],
    element: Element,
    result: Element,
    width: u32,
) {
    let parameter = |words: &str| {
        words.split(' ').map(|word| element.spell(word, width)).collect::<Vec<_>>().join(" ")
    };
    let parameters = row.parameters.split(", ").map(parameter).collect::<Vec<_>>().join(", ");
    let (returned, produced) = (result.spell(row.result, width), result.modified(row.result).0);
    for name in names {
        _ = write!(text, "{returned} ");
        for character in name.chars() {
            _ = match character {
                '@' => text.write_str(if width == 128 { "q" } else { "" }),
                '#' => write!(text, "{element}"),
                '%' => write!(text, "{produced}"),
                _ => text.write_char(character),
            };
        }
        if !name.contains('#') {
            _ = write!(text, "_{element}");
        }
        _ = writeln!(text, "({parameters});");
    }
}

pub(super) fn prototypes(is_aarch64: bool) -> String {
    let mut text = String::new();
    for row in rows(TABLE).filter(|row| is_aarch64 || !row.forms.contains('a')) {
        let names = alternatives(row.names);
        for element in elements(row.section, is_aarch64) {
            let is_result = |&other: &Element| (other == element) != row.forms.contains('r');
            for result in elements(row.section, is_aarch64).filter(is_result) {
                let produced = result.modified(row.result).0;
                let exists = is_aarch64 || produced != Element { kind: 'f', bits: 64 };
                for (form, width) in [('d', 64), ('q', 128)] {
                    if exists && row.forms.contains(form) {
                        declare(&mut text, &row, &names, element, result, width);
                    }
                }
            }
        }
    }
    text
}
