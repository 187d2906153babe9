//! The MIPS SIMD Architecture. Each function is a builtin, and has a shorter name in `msa.h`.

use crate::intrinsics::operand::{Element, Kind, Shape};
use crate::intrinsics::{BUILT_IN, Table};

pub(crate) static TABLES: &[&Table] = &[&HEADER, &BUILTINS];

const MSA: Table = Table {
    text: include_str!("msa.txt"),
    prefixes: &["builtin_", "msa_"],
    spell: |operand, target| {
        let is_signed_byte = operand.element == Element { kind: Kind::Signed, bits: 8 };
        let sign = if is_signed_byte && operand.shape == Shape::Vector { "signed " } else { "" };
        Some(format!("{sign}{}", Table::spell_in_keywords(operand, target)?))
    },
    suffix: |operand| operand.element.size_letter().into(),
    ..Table::BUILTINS
};

static HEADER: Table = Table { headers: &["msa.h"], frame: ("__msa_", ""), ..MSA };
static BUILTINS: Table = Table { headers: &[BUILT_IN], frame: ("__builtin_msa_", ""), ..MSA };
