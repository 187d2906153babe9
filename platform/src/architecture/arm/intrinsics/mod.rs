//! The intrinsics of the Arm C Language Extensions that both instruction sets have, and Helium.

use crate::Target;
use crate::intrinsics::operand::{Element, Kind, Operand, Shape, leading_number};
use crate::intrinsics::{COMMON_MICROSOFT, Definition, Form, MICROSOFT, Size, Table, Usage};

pub(crate) static TABLES: &[&Table] =
    &[&NEON, &HELIUM, &ACLE, &BUILTINS, &MICROSOFTS, &COMMON_MICROSOFT];

/// In a heading, `half` says that operations on `float16_t` need `fullfp16`.
#[rustfmt::skip]
pub(crate) static NEON: Table = Table {
    text: include_str!("neon.txt"),
    headers: &["arm_neon.h", "arm_fp16.h", "arm_vector_types.h"],
    frame: ("v", ""),
    prefixes: &["v"],
    sizes: &[Size('d', 64, ""), Size('q', 128, "q"), Size('.', 128, "")],
    // The last operand is a scalar, or one lane of a vector.
    forms: &[Form::PLAIN, Form('n', "_n", "$E"), Form('l', "_lane", "$D, @"), Form('l', "_laneq", "$Q, @")],
    spell,
    suffix: |operand| match (operand.shape, operand.element.bits) {
        (Shape::Scalar, 8) => "b".into(),
        (Shape::Scalar, 16) => "h".into(),
        (Shape::Scalar, 32) => "s".into(),
        (Shape::Scalar, _) => "d".into(),
        _ => operand.element.to_string(),
    },
    needs: neon_needs,
    types: Some(|name, target| Some(("arm_vector_types.h", vector_type(name, target)?))),
    ..Table::BUILTINS
};

#[rustfmt::skip]
static HELIUM: Table = Table {
    text: include_str!("mve.txt"),
    headers: &["arm_mve.h"],
    frame: ("{,__arm_}", ""),
    prefixes: &["arm_", "v"],
    // A predicate comes last. The lanes that it leaves out are taken from another vector, from the
    // first operand, are anything, don't count, or are zero.
    forms: &[
        Form::PLAIN, Form('m', "_m", "R, *, K"), Form('t', "_m", "*, K"), Form('x', "_x", "*, K"),
        Form('p', "_p", "*, K"), Form('z', "_z", "*, K"),
    ],
    variants: &[Form::PLAIN, Form('n', "_n", "$E")],
    abbreviations: &[("step", "1|2|4|8"), ("words", "-508..508/4"), ("doubles", "-1016..1016/8")],
    spell,
    suffix: |operand| match (operand.shape, operand.element.bits) {
        (Shape::Scalar, 32) => "w".into(),
        (Shape::Scalar, _) => "d".into(),
        _ => operand.element.to_string(),
    },
    needs: |usage| {
        let is_floating = usage.operands.iter().any(|it| it.element.kind == Kind::Float);
        Some(if is_floating { "mve.fp" } else { "mve" }.into())
    },
    types: Some(|name, target| Some(("arm_mve.h", vector_type(name, target)?))),
    ..Table::BUILTINS
};

pub(crate) static ACLE: Table = Table {
    text: include_str!("acle.txt"),
    headers: &["arm_acle.h", "arm_vector_types.h"],
    prefixes: &["arm_"],
    spell,
    ..Table::BUILTINS
};

pub(crate) static MICROSOFTS: Table =
    Table { text: include_str!("microsoft.txt"), headers: &[MICROSOFT], ..Table::BUILTINS };

static BUILTINS: Table = BUILTIN_FUNCTIONS;

pub(crate) const BUILTIN_FUNCTIONS: Table = Table {
    text: include_str!("builtins.txt"),
    frame: ("__builtin_arm_", ""),
    prefixes: &["builtin_", "arm_"],
    ..Table::BUILTINS
};

/// Whether the instruction set has such values at all.
fn has_element(element: Element, target: &Target) -> bool {
    let is_new = matches!(
        (element.kind, element.bits),
        (Kind::Float, 64) | (Kind::MiniFloat, _) | (Kind::Polynomial, 128)
    );
    !is_new || target.has_64_bit_registers()
}

pub(crate) fn spell(operand: Operand, target: &Target) -> Option<String> {
    let (stem, bits, lanes) = (operand.element.kind.stem(), operand.element.bits, operand.lanes());
    has_element(operand.element, target).then(|| match (operand.shape, operand.count) {
        (Shape::Scalar, _) => format!("{stem}{bits}_t"),
        (Shape::Mask, _) => "mve_pred16_t".into(),
        (Shape::Vector, 1) => format!("{stem}{bits}x{lanes}_t"),
        (Shape::Vector, count) => format!("{stem}{bits}x{lanes}x{count}_t"),
    })
}

fn neon_needs(usage: &Usage<'_>) -> Option<String> {
    let has = |kind| usage.operands.iter().any(|it| it.element == Element { kind, bits: 16 });
    if usage.form.1 == "_laneq" && !usage.target.has_64_bit_registers() && !has(Kind::BrainFloat) {
        return None;
    }
    let listed = usage.features.iter().filter_map(|&feature| match feature {
        "half" => has(Kind::Float).then_some("fullfp16"),
        _ => Some(feature),
    });
    Some(["neon"].into_iter().chain(listed).collect::<Vec<_>>().join("+"))
}

/// `int8x16_t` and `int8x16x2_t`.
fn vector_type(name: &str, target: &Target) -> Option<Definition> {
    let (element, rest) = Element::named(name).filter(|it| has_element(it.0, target))?;
    let (lanes, rest) = leading_number(rest.strip_prefix('x')?)?;
    let (stem, bits) = (element.kind.stem(), element.bits);
    match *rest.as_bytes() {
        _ if !matches!(lanes.checked_mul(bits)?, 64 | 128) => None,
        [b'_', b't'] if element.kind == Kind::MiniFloat => {
            Some(Definition::Alias(format!("unsigned char x{lanes}")))
        }
        [b'_', b't'] => Some(Definition::Alias(format!("{stem}{bits}_t x{lanes}"))),
        [b'x', count @ b'2'..=b'4', b'_', b't'] => Some(Definition::Tuple {
            vector: format!("{stem}{bits}x{lanes}_t"),
            count: (count - b'0').into(),
        }),
        _ => None,
    }
}
