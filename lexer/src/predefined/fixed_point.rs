//! The characteristics of the fixed-point types (ISO/IEC TR 18037): `__ACCUM_MAX__` and its like.

/// The names of the types in these macros.
pub(super) fn type_names() -> impl Iterator<Item = String> {
    let sizes = ["S", "", "L", "US", "U", "UL"].into_iter();
    sizes.flat_map(|size| ["ACCUM", "FRACT"].map(|kind| format!("{size}{kind}")))
}

/// `count` units of the last of `bits` binary places, exactly.
fn decimal(count: u128, bits: u32) -> String {
    let fraction = (count % (1 << bits)) * 5_u128.pow(bits);
    let digits = format!("{fraction:0width$}", width = bits as usize);
    format!("{}.{}", count >> bits, &digits[..digits.trim_end_matches('0').len().max(1)])
}

/// The definition of `__stem__`.
pub(super) fn property(stem: &str) -> Option<String> {
    let (name, property) = stem.split_once('_')?;
    let signed_name = name.strip_prefix('U').unwrap_or(name);
    let (size, kind) = signed_name.split_at_checked(signed_name.len().checked_sub(5)?)?;
    let sizes = [("S", 8, "H"), ("", 16, ""), ("L", 32, "L")];
    let (_, width, length) = sizes.into_iter().find(|row| row.0 == size)?;
    let (whole, letter) = match kind {
        "ACCUM" => (width, "K"),
        "FRACT" => (0, "R"),
        _ => return None,
    };
    let is_signed = name == signed_name;
    let (bits, sign) = if is_signed { (width - 1, "") } else { (width, "U") };
    let constant = |count| format!("{}{sign}{length}{letter}", decimal(count, bits));
    Some(match property {
        "FBIT" => format!(" {bits}"),
        "IBIT" if whole != 0 => format!(" {whole}"),
        "EPSILON" => format!(" {}", constant(1)),
        "MAX" => format!(" {}", constant((1 << (whole + bits)) - 1)),
        "MIN" if is_signed => format!(" (-{0}-{0})", constant(1 << (whole + bits - 1))),
        _ => return None,
    })
}
