//! RISC-V's vector intrinsics, and the builtins of its scalar extensions.
//!
//! One register counts as 64 bits here, so a vector's size gives its group: `mf8` to `m8`. In a
//! heading, `half` says that operations on `_Float16` need all of `zvfh`, and `whole` that the rows
//! are only for whole registers.

use crate::Target;
use crate::intrinsics::operand::{Element, Kind, Operand, Shape};
use crate::intrinsics::{BUILT_IN, Definition, Form, Size, Table, Usage};

pub(crate) static TABLES: &[&Table] = &[&VECTOR, &SCALAR, &BUILTINS];

#[rustfmt::skip]
const GROUPS: &[Size] = &[
    Size('.', 8, "mf8"), Size('.', 16, "mf4"), Size('.', 32, "mf2"), Size('.', 64, "m1"),
    Size('.', 128, "m2"), Size('.', 256, "m4"), Size('.', 512, "m8"),
    // Those that can hold one group of elements for a larger vector.
    Size('l', 32, "mf2"), Size('l', 64, "m1"), Size('l', 128, "m2"), Size('l', 256, "m4"),
];

#[rustfmt::skip]
static VECTOR: Table = Table {
    text: include_str!("vector.txt"),
    headers: &["riscv_vector.h"],
    frame: ("__riscv_v", "^%"),
    prefixes: &["riscv_", "v"],
    sizes: GROUPS,
    // Each takes the vector length last. A policy says what the tail and the masked lanes keep.
    forms: &[
        Form('.', "", "*, size_t"),
        Form('p', "[_m]", "K, *, size_t"), Form('p', "_tu", "R, *, size_t"),
        Form('p', "_{tum,tumu,mu}", "K, R, *, size_t"),
        // The first operand is the destination already.
        Form('a', "[_m]", "K, *, size_t"), Form('a', "_tu", "*, size_t"),
        Form('a', "_{tum,tumu,mu}", "K, *, size_t"),
        // Comparisons, and reductions.
        Form('c', "[_m]", "K, *, size_t"), Form('c', "_mu", "K, R, *, size_t"),
        Form('r', "[_m]", "K, *, size_t"), Form('r', "_tu", "R, *, size_t"), Form('r', "_tum", "K, R, *, size_t"),
        // Only a mask, only a tail, only a tail that the first operand has, and no length.
        Form('m', "[_m]", "K, *, size_t"), Form('u', "_tu", "R, *, size_t"), Form('t', "_tu", "*, size_t"),
        Form('x', "", "*"),
    ],
    variants: &[Form::PLAIN, Form('f', "[_rm]", "*, 0..4")],
    abbreviations: &[("rounding", "0..3")],
    constant_type: "unsigned int",
    spell: |operand, _| spell(operand),
    suffix,
    needs,
    types: Some(vector_type),
    ..Table::BUILTINS
};

static SCALAR: Table = Table {
    text: include_str!("scalar.txt"),
    headers: &["riscv_bitmanip.h"],
    frame: ("__riscv_", ""),
    prefixes: &["riscv_"],
    spell: |operand, _| spell(operand),
    ..Table::BUILTINS
};

static BUILTINS: Table = Table {
    text: include_str!("scalar.txt"),
    frame: ("__builtin_riscv_", ""),
    prefixes: &["builtin_", "riscv_"],
    types: Some(vector_type),
    ..Table::BUILTINS
};

/// `m2` or `m2x3`, if there is such a vector or tuple.
fn group(operand: Operand) -> Option<String> {
    let Size(.., group) = GROUPS.iter().find(|group| group.1 == operand.size)?;
    let fits = operand.lanes() > 0 && operand.count * operand.size.max(64) <= 512;
    (fits && operand.element.exists()).then(|| match operand.count {
        1 => (*group).into(),
        count => format!("{group}x{count}"),
    })
}

fn spell(operand: Operand) -> Option<String> {
    let Element { kind, bits } = operand.element;
    Some(match (operand.shape, kind, bits) {
        (Shape::Mask, ..) => format!("vbool{}_t", 64u32.checked_div(operand.lanes())?),
        (Shape::Vector, ..) => format!("v{}{bits}{}_t", kind.stem(), group(operand)?),
        (_, Kind::Float, 16) => "_Float16".into(),
        (_, Kind::Float, 32) => "float".into(),
        (_, Kind::Float, _) => "double".into(),
        (_, Kind::BrainFloat, _) => "__bf16".into(),
        _ => format!("{}{bits}_t", kind.stem()),
    })
}

fn suffix(operand: Operand) -> String {
    let element = operand.element.to_string().replace('s', "i");
    match operand.shape {
        Shape::Scalar => element,
        Shape::Mask => format!("b{}", 64 / operand.lanes().max(1)),
        Shape::Vector => element + &group(operand).unwrap_or_default(),
    }
}

fn needs(usage: &Usage<'_>) -> Option<String> {
    let least = if usage.features.contains(&"whole") { 64 } else { usage.element.bits };
    // Scalars and pointers don't tell the overloads apart.
    let is_ambiguous =
        usage.is_overload && usage.parameters.iter().all(|it| it.shape == Shape::Scalar);
    if usage.size.1 < least || is_ambiguous {
        return None;
    }
    let mut needs = vec!["zve32x"];
    needs.extend(usage.features.iter().filter(|word| !matches!(**word, "half" | "whole")));
    for operand in usage.operands.iter().filter(|operand| operand.shape == Shape::Vector) {
        let feature = match (operand.element.kind, operand.element.bits) {
            (Kind::Float, 16) if usage.features.contains(&"half") => "zvfh",
            (Kind::Float, 16) => "zvfhmin",
            (Kind::Float, 32) => "zve32f",
            (Kind::Float, _) => "zve64d",
            (_, 64) => "zve64x",
            _ => continue,
        };
        needs.extend((!needs.contains(&feature)).then_some(feature));
    }
    Some(needs.join("+"))
}

/// `vint8m1_t` and `vbool8_t` are other names for `__rvv_int8m1_t` and `__rvv_bool8_t`.
fn vector_type(name: &str, _: &Target) -> Option<(&'static str, Definition)> {
    let own = name.strip_prefix("__rvv_");
    let stem = own.or(name.strip_prefix('v'))?;
    let lane = match stem.strip_suffix("_t")? {
        "bool1" | "bool2" | "bool4" | "bool8" | "bool16" | "bool32" | "bool64" => {
            Some(Element::BYTE)
        }
        vector => {
            let (element, written) = Element::named(vector)?;
            let (size, count) = written.split_once('x').unwrap_or((written, "1"));
            let size = GROUPS.iter().find(|group| group.2 == size)?.1;
            let count = count.parse().ok().filter(|count| (1..=8).contains(count))?;
            let exists = !matches!(element.kind, Kind::Polynomial | Kind::MiniFloat)
                && group(Operand { element, shape: Shape::Vector, size, count })? == written;
            exists.then_some((count == 1).then_some(element))?
        }
    };
    Some(match own {
        Some(_) => {
            (BUILT_IN, Definition::Sizeless { lane: lane.map(Operand::scalar).and_then(spell) })
        }
        None => ("riscv_vector.h", Definition::Alias(format!("__rvv_{stem}"))),
    })
}
