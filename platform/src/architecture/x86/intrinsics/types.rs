//! The vector types and the enumerations of the x86 headers.

use crate::Target;
use crate::intrinsics::Definition;
use crate::intrinsics::operand::leading_number;

/// The first header that has vectors of this many bits and this lane.
fn home(bits: u32, lane: &str) -> Option<&'static str> {
    Some(match (bits, lane) {
        (64, _) => "mmintrin.h",
        (128, "float" | "int" | "unsigned") => "xmmintrin.h",
        (128, _) => "emmintrin.h",
        (256 | 512, _) => "immintrin.h",
        _ => return None,
    })
}

/// `__m256d`, and `__m256d_u` for one at any address.
fn register(name: &str) -> Option<(&'static str, Definition)> {
    let (bits, ending) = leading_number(name)?;
    let unaligned = ending.strip_suffix("_u");
    let (lane, width) = match (bits, unaligned.unwrap_or(ending)) {
        (64, "") if unaligned.is_none() => ("long long", 64),
        (64, _) => return None,
        (_, "") => ("float", 32),
        (_, "d") => ("double", 64),
        (_, "i") => ("long long", 64),
        (_, "h") => ("_Float16", 16),
        (_, "bh") => ("__bf16", 16),
        _ => return None,
    };
    let (ty, bytes) = (format!("{lane} x{}", bits / width), unaligned.map_or(bits / 8, |_| 1));
    Some((home(bits, lane)?, Definition::Aligned { ty, bytes }))
}

/// GCC's names by lanes and mode, such as `__v4sf`.
fn by_mode(name: &str) -> Option<(&'static str, Definition)> {
    let (lanes, mode) = leading_number(name)?;
    let (lane, width) = match mode {
        "qi" => ("char", 8),
        "qs" => ("signed char", 8),
        "qu" => ("unsigned char", 8),
        "hi" => ("short", 16),
        "hu" => ("unsigned short", 16),
        "hf" => ("_Float16", 16),
        "bf" => ("__bf16", 16),
        "si" => ("int", 32),
        "su" => ("unsigned", 32),
        "sf" => ("float", 32),
        "di" => ("long long", 64),
        "du" => ("unsigned long long", 64),
        "df" => ("double", 64),
        _ => return None,
    };
    Some((home(lanes.checked_mul(width)?, lane)?, Definition::Alias(format!("{lane} x{lanes}"))))
}

/// `_MM_PERM_AAAA` to `_MM_PERM_DDDD` count in base 4.
fn permutation(name: &str) -> Option<Definition> {
    match name.as_bytes() {
        b"ENUM" => Some(Definition::Alias("unsigned".into())),
        digits @ [b'A'..=b'D', b'A'..=b'D', b'A'..=b'D', b'A'..=b'D'] => {
            let value = digits.iter().fold(0, |value, digit| value * 4 + i32::from(digit - b'A'));
            Some(Definition::Enumerator(value))
        }
        _ => None,
    }
}

pub(super) fn definition(name: &str, _: &Target) -> Option<(&'static str, Definition)> {
    let alias = |ty: &str| Some(("immintrin.h", Definition::Alias(ty.into())));
    match name {
        "__mmask8" => alias("unsigned char"),
        "__mmask16" => alias("unsigned short"),
        "__mmask32" => alias("unsigned"),
        "__mmask64" => alias("unsigned long long"),
        "__bfloat16" => alias("__bf16"),
        _ if let Some(rest) = name.strip_prefix("__m") => register(rest),
        _ if let Some(rest) = name.strip_prefix("__v") => by_mode(rest),
        _ => Some(("immintrin.h", permutation(name.strip_prefix("_MM_PERM_")?)?)),
    }
}
