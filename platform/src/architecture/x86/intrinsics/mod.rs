//! Intel's and AMD's intrinsics, Microsoft's, and the builtins that programs call directly.
//!
//! A heading's features are one for all sizes, or one each for 128, 256 and 512 bits. The masked
//! and rounding forms need the last. `avx512` is `avx512bw` for small elements and else `avx512f`,
//! and `sse` is `sse2` for `double`. Below 512 bits, a word that starts with `avx512` adds
//! `avx512vl`.

mod types;

use crate::Target;
use crate::intrinsics::operand::{Element, Kind, Operand, Shape};
use crate::intrinsics::{COMMON_MICROSOFT, Form, MICROSOFT, Size, Table, Usage};

pub(crate) static TABLES: &[&Table] =
    &[&VECTOR, &SCALAR, &MICROSOFTS, &COMMON_MICROSOFT, &BUILTINS];

static VECTOR: Table = Table {
    text: concat!(include_str!("sse.txt"), include_str!("avx512.txt"), include_str!("avx10.txt")),
    types: Some(types::definition),
    ..INTEL
};

static SCALAR: Table = Table { text: include_str!("scalar.txt"), ..INTEL };

static MICROSOFTS: Table = Table {
    text: include_str!("microsoft.txt"),
    headers: &["intrin.h", MICROSOFT],
    ..Table::BUILTINS
};

static BUILTINS: Table = Table {
    text: include_str!("builtins.txt"),
    frame: ("__builtin_ia32_", ""),
    prefixes: &["builtin_", "ia32_"],
    ..Table::BUILTINS
};

#[rustfmt::skip]
const INTEL: Table = Table {
    headers: &[
        "immintrin.h", "mmintrin.h", "xmmintrin.h", "emmintrin.h", "pmmintrin.h", "tmmintrin.h",
        "smmintrin.h", "ammintrin.h", "wmmintrin.h", "popcntintrin.h", "x86gprintrin.h", "x86intrin.h",
    ],
    home: Some(home),
    frame: ("_mm~_%", ""),
    prefixes: &["mm_", "mm256_", "mm512_", "m_", "mask_", "maskz_", "mask2_", "mask3_", "mmask_"],
    // The size `.` is for the instructions that work on one lane, or on no vector.
    sizes: &[Size('x', 128, ""), Size('y', 256, "256"), Size('z', 512, "512"), Size('.', 128, "")],
    forms: &[
        Form::PLAIN,
        // Merging into another vector, or into the first operand; and zeroing.
        Form('m', "mask_", "R, K, *"), Form('m', "maskz_", "K, *"),
        Form('t', "mask_", "., K, *"), Form('t', "maskz_", "K, *"),
        // Merging into the third operand.
        Form('w', "mask3_", "., ., ., K, *"),
        // Without a zeroing form: gathers, stores and comparisons.
        Form('g', "mask_", "R, K, *"), Form('k', "mask_", "., K, *"), Form('c', "mask_", "K, *"),
    ],
    // With a rounding mode, or only with the choice to suppress exceptions.
    variants: &[Form::PLAIN, Form('r', "_round", "*, round"), Form('e', "_round", "*, quiet")],
    abbreviations: &[
        ("imm", "0..255"), ("byte", "-128..255"), ("round", "4|8..11"), ("quiet", "4|8|12"),
        ("scale", "1|2|4|8"), ("tile", "0..7"),
    ],
    spell,
    suffix,
    needs,
    ..Table::BUILTINS
};

fn spell(operand: Operand, target: &Target) -> Option<String> {
    let ending = match (operand.shape, operand.element.kind, operand.element.bits) {
        (Shape::Scalar, ..) => return Table::spell_in_keywords(operand, target),
        (Shape::Mask, ..) => return Some(format!("__mmask{}", operand.lanes().max(8))),
        (_, Kind::Float, 16) => "h",
        (_, Kind::Float, 32) => "",
        (_, Kind::Float, _) => "d",
        (_, Kind::BrainFloat, _) => "bh",
        _ => "i",
    };
    Some(format!("__m{}{ending}", operand.size.max(128)))
}

fn suffix(operand: Operand) -> String {
    let Element { kind, bits } = operand.element;
    let is_scalar = operand.shape == Shape::Scalar;
    let (packing, extended) = if is_scalar { ("s", "") } else { ("p", "ep") };
    match (kind, bits) {
        (Kind::Float, 16) => format!("{packing}h"),
        (Kind::Float, 32) => format!("{packing}s"),
        (Kind::Float, _) => format!("{packing}d"),
        (Kind::BrainFloat, _) => format!("{packing}bh"),
        (Kind::Unsigned, _) => format!("{extended}u{bits}"),
        _ => format!("{extended}i{bits}"),
    }
}

fn needs(usage: &Usage<'_>) -> Option<String> {
    let &Size(letter, bits, _) = usage.size;
    let is_short = matches!(letter, 'x' | 'y');
    if is_short && !usage.variant.is_plain() {
        return None;
    }
    let is_plain = usage.form.is_plain() && usage.variant.is_plain();
    let by_size = usage.features.get(bits as usize / 256).filter(|_| is_plain);
    let feature = match by_size.or(usage.features.last()).copied().unwrap_or_default() {
        "avx512" if usage.element.bits <= 16 => "avx512bw",
        "avx512" => "avx512f",
        "sse" if usage.element.bits == 64 => "sse2",
        feature => feature,
    };
    let lengths = if is_short && feature.starts_with("avx512") { "avx512vl+" } else { "" };
    Some(format!("{lengths}{feature}"))
}

fn home(needs: &str) -> &'static str {
    match needs {
        "mmx|sse2" => "mmintrin.h",
        "sse" => "xmmintrin.h",
        "sse2" => "emmintrin.h",
        "sse3" => "pmmintrin.h",
        "ssse3" => "tmmintrin.h",
        "sse4.1" | "sse4.2" | "crc32" => "smmintrin.h",
        "sse4a" => "ammintrin.h",
        "aes" | "pclmul" => "wmmintrin.h",
        "popcnt" => "popcntintrin.h",
        "fma4" | "xop" => "x86intrin.h",
        _ => "immintrin.h",
    }
}
