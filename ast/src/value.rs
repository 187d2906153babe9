//! The values of constants.

use rcfe_platform::target::FloatFormat;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

/// A floating-point value, held exactly: IEEE binary128 can represent every target's formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatValue([u64; 2]);

impl FloatValue {
    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        let double: Double = self.to_quad().convert(&mut false).value;
        f64::from_bits(double.to_bits() as u64)
    }

    #[doc(hidden)]
    pub fn is_zero(self) -> bool {
        self.0[0] == 0 && self.0[1] << 1 == 0
    }

    #[doc(hidden)]
    pub fn is_infinite(self) -> bool {
        self.0[0] == 0 && self.0[1] << 1 == 0x7fff << 49
    }

    /// A normal `f64` has the same digits in binary128, and only another bias in its exponent.
    fn widened(value: f64) -> Self {
        let bits = value.to_bits();
        if value.is_normal() || value == 0.0 {
            let bias = if value == 0.0 { 0 } else { (16383 - 1023) << 48 };
            return Self([bits << 60, bits & 1 << 63 | ((bits << 1 >> 5) + bias)]);
        }
        Self::rounded(Double::from_bits(bits.into()).convert(&mut false).value, FloatFormat::Quad)
    }

    #[doc(hidden)]
    pub fn to_quad(self) -> Quad {
        Quad::from_bits(u128::from(self.0[1]) << 64 | u128::from(self.0[0]))
    }

    /// `value`, rounded to `format`.
    #[doc(hidden)]
    pub fn rounded(value: Quad, format: FloatFormat) -> Self {
        fn through<F: Float + FloatConvert<Quad>>(value: Quad) -> Quad
        where
            Quad: FloatConvert<F>,
        {
            let narrow: F = value.convert(&mut false).value;
            narrow.convert(&mut false).value
        }
        let bits = match format {
            FloatFormat::Half => through::<Half>(value),
            FloatFormat::BrainHalf => through::<BFloat>(value),
            FloatFormat::Single => through::<Single>(value),
            FloatFormat::Double => through::<Double>(value),
            FloatFormat::X87Extended => through::<X87DoubleExtended>(value),
            FloatFormat::Quad => value,
        }
        .to_bits();
        Self([bits as u64, (bits >> 64) as u64])
    }

    /// The value of a literal's decimal or hexadecimal digits, correctly rounded to `format`.
    #[doc(hidden)]
    pub fn parse(digits: &str, format: FloatFormat) -> Option<Self> {
        // The standard library reads decimal digits far faster than software floats do.
        match format {
            FloatFormat::Single if let Ok(value) = digits.parse::<f32>() => {
                Some(Self::widened(value.into()))
            }
            FloatFormat::Double if let Ok(value) = digits.parse() => Some(Self::widened(value)),
            _ => Self::parse_in_software(digits, format),
        }
    }

    #[cold]
    #[inline(never)]
    fn parse_in_software(digits: &str, format: FloatFormat) -> Option<Self> {
        fn read<F: Float + FloatConvert<Quad>>(digits: &str) -> Option<Quad> {
            Some(digits.parse::<F>().ok()?.convert(&mut false).value)
        }
        let value = match format {
            FloatFormat::Half => read::<Half>(digits),
            FloatFormat::BrainHalf => read::<BFloat>(digits),
            FloatFormat::Single => read::<Single>(digits),
            FloatFormat::Double => read::<Double>(digits),
            FloatFormat::X87Extended => read::<X87DoubleExtended>(digits),
            FloatFormat::Quad => read::<Quad>(digits),
        };
        value.map(|value| Self::rounded(value, FloatFormat::Quad))
    }
}

/// An integer of up to 128 bits, without the alignment of `u128` that would enlarge every node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IntegerValue([u64; 2]);

impl IntegerValue {
    /// The value. Only an `unsigned __int128` above `i128::MAX` wraps; cast it back to `u128`.
    pub const fn get(self) -> i128 {
        ((self.0[1] as u128) << 64 | self.0[0] as u128) as i128
    }
}

impl From<i128> for IntegerValue {
    fn from(value: i128) -> Self {
        Self([value as u64, (value >> 64) as u64])
    }
}
