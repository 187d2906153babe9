//! The Scalable Vector Extension. AArch64 shares its other intrinsics with 32-bit Arm.
//!
//! A vector counts as 128 bits here, since a lane's index is one within such a segment.

use crate::Target;
use crate::architecture::arm::intrinsics::{
    ACLE, BUILTIN_FUNCTIONS, MICROSOFTS, NEON, spell as spell_fixed,
};
use crate::intrinsics::operand::{Element, Kind, Operand, Shape};
use crate::intrinsics::{BUILT_IN, COMMON_MICROSOFT, Definition, Form, Table};

pub(crate) static TABLES: &[&Table] =
    &[&NEON, &SCALABLE, &ACLE, &BUILTINS, &MICROSOFTS, &COMMON_MICROSOFT];

static BUILTINS: Table = Table { types: Some(definition), ..BUILTIN_FUNCTIONS };

#[rustfmt::skip]
static SCALABLE: Table = Table {
    text: concat!(include_str!("sve.txt"), include_str!("sve2.txt")),
    headers: &["arm_sve.h", "arm_neon_sve_bridge.h"],
    frame: ("sv", "%"),
    prefixes: &["sv"],
    // A predicate comes first. The lanes that it leaves out keep the first operand's value, are
    // anything, or are zero. An operation on one vector keeps those of another.
    forms: &[
        Form::PLAIN, Form('g', "", "K, *"), Form('p', "_{m,x,z}", "K, *"), Form('h', "_{m,x}", "K, *"),
        Form('u', "_m", "R, K, *"), Form('u', "_{x,z}", "K, *"),
    ],
    variants: &[Form::PLAIN, Form('n', "_n", "$E")],
    abbreviations: &[("turn", "0..270/90"), ("quarter", "90|270")],
    constant_type: "uint64_t",
    spell,
    suffix,
    types: Some(definition),
    ..Table::BUILTINS
};

/// `D` stands for NEON's vector of 128 bits, for the functions that move between the two.
fn spell(operand: Operand, target: &Target) -> Option<String> {
    let Element { kind, bits } = operand.element;
    let count = if operand.count > 1 { format!("x{}", operand.count) } else { String::new() };
    match operand.shape {
        Shape::Scalar => spell_fixed(operand, target),
        Shape::Mask => Some(format!("svbool{count}_t")),
        Shape::Vector if operand.size == 64 => {
            spell_fixed(Operand { size: 128, ..operand }, target)
        }
        Shape::Vector => Some(format!("sv{}{bits}{count}_t", kind.stem())),
    }
}

/// `svint8_t` and `svint8x2_t` are other names for `__SVInt8_t` and `__clang_svint8x2_t`.
fn definition(name: &str, target: &Target) -> Option<(&'static str, Definition)> {
    if name == "__mfp8" {
        // It is only storage, which converts to nothing.
        return Some((BUILT_IN, Definition::Tuple { vector: "unsigned char".into(), count: 1 }));
    }
    let stem = ["sv", "__SV", "__clang_sv"].iter().find_map(|start| name.strip_prefix(start))?;
    let stem = stem.strip_suffix("_t")?.to_ascii_lowercase();
    let (lane, count) = match Element::named(&stem) {
        Some((element, count)) if element.kind != Kind::Polynomial => (Some(element), count),
        _ if stem == "count" => (None, ""),
        _ => (Some(Element::BYTE), stem.strip_prefix("bool").filter(|count| *count != "x3")?),
    };
    let lane =
        lane.filter(|_| count.is_empty()).and_then(|lane| spell(Operand::scalar(lane), target));
    let own = match count {
        "" => format!("__SV{}{}_t", stem[..1].to_ascii_uppercase(), &stem[1..]),
        "x2" | "x3" | "x4" => format!("__clang_sv{stem}_t"),
        _ => return None,
    };
    match name {
        _ if name == own => Some((BUILT_IN, Definition::Sizeless { lane })),
        _ => (name == format!("sv{stem}_t")).then_some(("arm_sve.h", Definition::Alias(own))),
    }
}

fn suffix(operand: Operand) -> String {
    let (element, letter) = (operand.element.to_string(), operand.element.size_letter());
    match operand.shape {
        Shape::Scalar => letter.into(),
        Shape::Mask => format!("b{}", operand.element.bits),
        Shape::Vector if operand.size < 128 => format!("{}{letter}", &element[..1]),
        Shape::Vector => element,
    }
}
