//! What the writers of Rust share: its words, its literals and its rules of layout.

pub(crate) mod layout;

/// Those of every edition.
#[rustfmt::skip]
pub(crate) fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
            | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for"
            | "gen" | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod"
            | "move" | "mut" | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct"
            | "trait" | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual"
            | "where" | "while" | "yield"
    )
}

/// These can't even be raw identifiers.
pub(crate) fn is_unescapable(name: &str) -> bool {
    matches!(name, "_" | "crate" | "self" | "Self" | "super")
}

#[rustfmt::skip]
pub(crate) fn is_primitive(name: &str) -> bool {
    matches!(
        name,
        "bool" | "char" | "str" | "u8" | "u16" | "u32" | "u64" | "u128" | "usize"
            | "i8" | "i16" | "i32" | "i64" | "i128" | "isize" | "f32" | "f64"
    )
}

/// A constant expression of the type `f32` or `f64`.
pub(crate) fn float_literal(value: f64, is_single: bool) -> String {
    let ty = if is_single { "f32" } else { "f64" };
    match value {
        f64::INFINITY => format!("{ty}::INFINITY"),
        f64::NEG_INFINITY => format!("{ty}::NEG_INFINITY"),
        _ if value.is_nan() => format!("{ty}::NAN"),
        _ if is_single => format!("{:?}", value as f32),
        _ => format!("{value:?}"),
    }
}

/// The statement that widens `__bits`, the `width` bits of a bit-field as a `u128`, to its value.
pub(crate) fn bit_field_value(width: u32, is_signed: bool) -> String {
    match is_signed {
        true => format!("((__bits << {0}) as i128 >> {0})", 128 - width.clamp(1, 128)),
        false => "__bits".into(),
    }
}

pub(crate) fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    text.trim_end().lines().map(indent).collect()
}
