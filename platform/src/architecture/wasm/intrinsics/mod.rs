//! WebAssembly's SIMD intrinsics and its builtins.

use crate::intrinsics::operand::{Kind, Shape};
use crate::intrinsics::{Size, Table};

pub(crate) static TABLES: &[&Table] = &[&SIMD, &BUILTINS];

#[rustfmt::skip]
static SIMD: Table = Table {
    text: include_str!("simd.txt"),
    headers: &["wasm_simd128.h"],
    frame: ("wasm_", ""),
    prefixes: &[
        "wasm_", "v128_", "i8x16_", "u8x16_", "i16x8_", "u16x8_", "i32x4_", "u32x4_", "i64x2_", "u64x2_",
        "f16x8_", "f32x4_", "f64x2_", "v8x16_", "v16x8_", "v32x4_", "v64x2_",
    ],
    sizes: &[Size('.', 128, "")],
    spell: |operand, _| Some(match (operand.shape, operand.element.kind, operand.element.bits) {
        (Shape::Vector, ..) => "v128_t".into(),
        (_, Kind::Float, 64) => "double".into(),
        (_, Kind::Float, _) => "float".into(),
        (_, kind, bits) => format!("{}{bits}_t", kind.stem()),
    }),
    suffix: |operand| format!("{}x{}", operand.element, operand.lanes()).replace('s', "i"),
    ..Table::BUILTINS
};

static BUILTINS: Table = Table {
    text: include_str!("builtins.txt"),
    frame: ("__builtin_wasm_", ""),
    prefixes: &["builtin_", "wasm_"],
    ..Table::BUILTINS
};
