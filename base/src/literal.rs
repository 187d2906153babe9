//! What a literal's spelling says, before a target gives it a type.

/// The prefix of a character or string literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// No prefix.
    Plain,
    /// `u8`
    Utf8,
    /// `u`
    Utf16,
    /// `U`
    Utf32,
    /// `L`
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerLength {
    Int,
    Long,
    LongLong,
    /// `wb`
    BitPrecise,
    /// Microsoft's `i8` to `i64`.
    Exact(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntegerSuffix {
    pub length: IntegerLength,
    pub is_unsigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatingSuffix {
    None,
    /// `h`
    Half,
    /// `f16`
    Float16,
    Float,
    LongDouble,
    /// `q`
    Float128,
    /// `k` (an `_Accum`) or `r` (a `_Fract`), with `u`, and `h` or `l`.
    FixedPoint {
        is_accum: bool,
        is_unsigned: bool,
        is_short: bool,
        is_long: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberValue<'a> {
    Integer {
        value: u64,
        is_decimal: bool,
        suffix: IntegerSuffix,
    },
    /// A `wb` literal of more than 64 bits.
    Wide {
        /// Without a prefix or a suffix, but with any separators.
        digits: &'a [u8],
        radix: u8,
        is_unsigned: bool,
    },
    Floating {
        /// Decimal or hexadecimal digits with their exponent, without separators or suffix.
        digits: &'a str,
        suffix: FloatingSuffix,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<'a> {
    pub value: NumberValue<'a>,
    /// GNU's `i` or `j` suffix.
    pub is_imaginary: bool,
}

/// A character literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Character {
    /// The literal's prefix.
    pub encoding: Encoding,
    /// Its value. A plain literal of one character is sign-extended where `char` is signed.
    pub value: u32,
}

impl Character {
    #[doc(hidden)]
    pub fn new(encoding: Encoding, value: u32) -> Self {
        Self { encoding, value }
    }
}

/// Adjacent string literals, joined and with their escapes decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StringLiteral<'a> {
    /// The literal's prefix.
    pub encoding: Encoding,
    /// The size of a code unit in bytes: 1, 2 or 4.
    pub unit_size: u8,
    /// The code units, little-endian and without the terminating zero.
    pub bytes: &'a [u8],
}

impl<'a> StringLiteral<'a> {
    #[doc(hidden)]
    pub fn new(encoding: Encoding, unit_size: u8, bytes: &'a [u8]) -> Self {
        Self { encoding, unit_size, bytes }
    }

    /// The code units, without the terminating zero.
    pub fn units(&self) -> impl ExactSizeIterator<Item = u32> + use<'a> {
        let little_endian = |unit: &[u8]| unit.iter().rfold(0, |sum, &b| sum << 8 | u32::from(b));
        self.bytes.chunks_exact(self.unit_size.into()).map(little_endian)
    }
}
