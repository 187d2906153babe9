//! Turns the table of x86 intrinsics into prototypes. The table's first lines explain its rows.

use std::fmt::Write;

use super::pattern::{Row, alternatives, rows};

const TABLE: &str = include_str!("../../include/x86/intrinsics.txt");

/// The header that has every wide and masked form.
const UMBRELLA: &str = "immintrin.h";

/// One width and one floating type of a row's name.
#[derive(Clone, Copy)]
struct Instance {
    bits: usize,
    is_double: bool,
    elements: usize,
}

/// The bits of the widest element type that a name mentions.
fn element_bits(name: &str) -> usize {
    let mentions = |marks: &[&str]| marks.iter().any(|mark| name.contains(mark));
    let widths = [(64, &["64", "pd", "_sd"][..]), (32, &["32", "ps", "_ss"]), (16, &["16"])];
    widths.into_iter().find(|(_, marks)| mentions(marks)).map_or(8, |(bits, _)| bits)
}

impl Instance {
    fn word(self, word: &str) -> &str {
        let vector = |kind: usize, bits: usize| {
            let kinds = [
                ["__m128", "__m256", "__m512"],
                ["__m128d", "__m256d", "__m512d"],
                ["__m128i", "__m256i", "__m512i"],
                ["__m128i_u", "__m256i_u", "__m512i_u"],
            ];
            kinds[kind][bits / 256]
        };
        let (bits, floating) = (self.bits, usize::from(self.is_double));
        match word {
            "f" => vector(0, bits),
            "d" => vector(1, bits),
            "i" => vector(2, bits),
            "iu" => vector(3, bits),
            "f2" => vector(0, bits / 2),
            "d2" => vector(1, bits / 2),
            "i2" => vector(2, bits / 2),
            "F" => vector(0, 128),
            "D" => vector(1, 128),
            "I" => vector(2, 128),
            "p" => vector(floating, bits),
            "P" => vector(floating, 128),
            "s" => ["float", "double"][floating],
            "k" => ["__mmask8", "__mmask16", "__mmask32", "", "__mmask64"][self.elements / 16],
            "M" => "__m64",
            "u8" => "unsigned char",
            "u16" => "unsigned short",
            "u32" => "unsigned",
            "u64" => "unsigned long long",
            "s64" => "long long",
            _ => word,
        }
    }

    fn declare(self, text: &mut String, result: &str, name: [&str; 3], parameters: &[&[&str]]) {
        _ = write!(text, "{} {}{}{}(", self.word(result), name[0], name[1], name[2]);
        for parameter in parameters.iter().copied().flatten() {
            let (count, parameter) = match parameter.split_once('*') {
                Some(("n", repeated)) => (self.elements, repeated),
                Some((count, repeated)) => count.parse().map_or((1, *parameter), |n| (n, repeated)),
                None => (1, *parameter),
            };
            for _ in 0..count {
                text.extend(parameter.split(' ').flat_map(|word| [self.word(word), " "]));
                text.pop();
                text.push_str(", ");
            }
        }
        text.truncate(text.len() - 2);
        text.push_str(");\n");
    }

    fn declare_masked(
        self,
        text: &mut String,
        row: &Row<'_>,
        prefix: &str,
        name: &str,
        plain: &[&str],
    ) {
        let mut declare = |mask, parameters: &[&[&str]]| {
            self.declare(text, row.result, [prefix, mask, name], parameters)
        };
        for form in row.forms.chars() {
            match form {
                'm' => declare("mask_", &[&[row.result, "k"], plain]),
                't' => declare("mask_", &[&[plain[0], "k"], &plain[1..]]),
                'c' => declare("mask_", &[&["k"], plain]),
                'w' => declare("mask3_", &[&plain[..3], &["k"], &plain[3..]]),
                _ => {}
            }
            if matches!(form, 'm' | 't') {
                declare("maskz_", &[&["k"], plain]);
            }
        }
    }
}

fn declare_name(text: &mut String, header: &str, row: &Row<'_>, name: &str, is_double: bool) {
    let parameters: Vec<_> = row.parameters.split(", ").collect();
    let stated = row.forms.trim_start_matches(|form: char| !form.is_ascii_digit()).parse();
    let element = stated.unwrap_or_else(|_| element_bits(name));
    for form in row.forms.chars() {
        let (prefix, bits, width) = match form {
            '-' => ("", 128, ""),
            'x' => ("_mm_", 128, "128"),
            'y' => ("_mm256_", 256, "256"),
            'z' => ("_mm512_", 512, "512"),
            _ => continue,
        };
        let elements = match name.split_once("mask") {
            Some((_, count)) if form == '-' => {
                element_bits(count.split('_').next().unwrap_or(count))
            }
            _ => bits / element,
        };
        let (instance, name) = (Instance { bits, is_double, elements }, name.replace('#', width));
        let home = if bits == 128 || row.section == "x86intrin.h" { row.section } else { UMBRELLA };
        if header == home {
            instance.declare(text, row.result, [prefix, "", &name], &[&parameters]);
        }
        if header == UMBRELLA {
            instance.declare_masked(text, row, prefix, &name, &parameters);
            if bits == 512 && row.forms.contains('r') {
                let (name, parameters) =
                    (name.replace('_', "_round_"), [&parameters[..], &["int"]].concat());
                instance.declare(text, row.result, [prefix, "", &name], &[&parameters]);
                instance.declare_masked(text, row, prefix, &name, &parameters);
            }
        }
    }
}

/// The prototypes that belong in `header`.
pub(super) fn prototypes(header: &str) -> String {
    let mut text = String::new();
    for row in rows(TABLE).filter(|row| header == UMBRELLA || row.section == header) {
        for name in alternatives(row.names) {
            declare_name(&mut text, header, &row, &name.replace('@', "ps"), false);
            if name.contains('@') {
                declare_name(&mut text, header, &row, &name.replace('@', "pd"), true);
            }
        }
    }
    text
}
