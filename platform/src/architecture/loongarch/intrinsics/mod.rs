//! LoongArch's scalar intrinsics, and its vector extensions: LSX of 128 bits, and LASX of 256.

use crate::intrinsics::operand::{Element, Kind, Operand, Shape};
use crate::intrinsics::{Size, Table};

pub(crate) static TABLES: &[&Table] = &[&VECTOR, &SCALAR, &BUILTINS];

const SCALAR_ROWS: Table = Table {
    text: include_str!("scalar.txt"),
    frame: ("__builtin_loongarch_", ""),
    prefixes: &["builtin_", "loongarch_"],
    suffix,
    ..Table::BUILTINS
};

static BUILTINS: Table = SCALAR_ROWS;
static SCALAR: Table = Table { headers: &["larchintrin.h"], frame: ("__", ""), ..SCALAR_ROWS };

/// A row without a size is for both.
static VECTOR: Table = Table {
    text: include_str!("vector.txt"),
    headers: &["lsxintrin.h", "lasxintrin.h"],
    home: Some(|needs| if needs == "lsx" { "lsxintrin.h" } else { "lasxintrin.h" }),
    frame: ("__~v", ""),
    prefixes: &["lsx_", "lasx_", "x", "v"],
    sizes: &[
        Size('.', 128, "lsx_"),
        Size('.', 256, "lasx_x"),
        Size('x', 128, "lsx_"),
        Size('y', 256, "lasx_x"),
    ],
    spell: |operand, target| match (operand.shape, operand.element.kind, operand.element.bits) {
        (Shape::Scalar, ..) => Table::spell_in_keywords(operand, target),
        (_, Kind::Float, 32) => Some(format!("__m{}", operand.size)),
        (_, Kind::Float, 64) => Some(format!("__m{}d", operand.size)),
        _ => Some(format!("__m{}i", operand.size)),
    },
    suffix,
    needs: |usage| Some(if usage.size.1 == 128 { "lsx" } else { "lasx" }.into()),
    ..Table::BUILTINS
};

fn suffix(operand: Operand) -> String {
    let Element { kind, bits } = operand.element;
    let letter = operand.element.size_letter();
    match kind {
        Kind::Float if bits == 32 => "s".into(),
        Kind::Unsigned => format!("{letter}u"),
        _ => letter.into(),
    }
}
