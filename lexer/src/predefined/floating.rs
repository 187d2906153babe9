//! The characteristics of the floating types (C23 5.2.5.3.3): `__FLT_MAX__` and its like.

use rcfe_platform::target::FloatFormat;

use super::{Predefined, each_property, entries};

/// The sum of two `double`s.
const PAIR: &str = "
    MANT_DIG=106 DIG=31 DECIMAL_DIG=33 MIN_EXP=(-968) MAX_EXP=1024 MIN_10_EXP=(-291) MAX_10_EXP=308
    MAX=1.79769313486231580793728971405301e+308 NORM_MAX=8.98846567431157953864652595394501e+307
    MIN=2.00416836000897277799610805135016e-292 EPSILON=4.94065645841246544176568792868221e-324
    DENORM_MIN=4.94065645841246544176568792868221e-324";

/// The names of these macros.
pub(super) fn names() -> impl Iterator<Item = String> {
    each_property(
        ["FLT16", "FLT", "DBL", "LDBL"].into_iter(),
        "MANT_DIG DIG DECIMAL_DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP MAX NORM_MAX MIN EPSILON
        DENORM_MIN HAS_DENORM HAS_INFINITY HAS_QUIET_NAN",
    )
}

fn characteristics(format: FloatFormat) -> &'static str {
    match format {
        FloatFormat::Half | FloatFormat::BrainHalf => {
            "MANT_DIG=11 DIG=3 DECIMAL_DIG=5 MIN_EXP=(-13) MAX_EXP=16 MIN_10_EXP=(-4) MAX_10_EXP=4
            MAX=6.5504e+4 MIN=6.103515625e-5 EPSILON=9.765625e-4 DENORM_MIN=5.9604644775390625e-8"
        }
        FloatFormat::Single => {
            "MANT_DIG=24 DIG=6 DECIMAL_DIG=9 MIN_EXP=(-125) MAX_EXP=128 MIN_10_EXP=(-37) MAX_10_EXP=38
            MAX=3.40282347e+38 MIN=1.17549435e-38 EPSILON=1.19209290e-7 DENORM_MIN=1.40129846e-45"
        }
        FloatFormat::Double => {
            "MANT_DIG=53 DIG=15 DECIMAL_DIG=17 MIN_EXP=(-1021) MAX_EXP=1024 MIN_10_EXP=(-307)
            MAX_10_EXP=308 MAX=1.7976931348623157e+308 MIN=2.2250738585072014e-308
            EPSILON=2.2204460492503131e-16 DENORM_MIN=4.9406564584124654e-324"
        }
        FloatFormat::X87Extended => {
            "MANT_DIG=64 DIG=18 DECIMAL_DIG=21 MIN_EXP=(-16381) MAX_EXP=16384 MIN_10_EXP=(-4931)
            MAX_10_EXP=4932 MAX=1.18973149535723176502e+4932 MIN=3.36210314311209350626e-4932
            EPSILON=1.08420217248550443401e-19 DENORM_MIN=3.64519953188247460253e-4951"
        }
        FloatFormat::Quad => {
            "MANT_DIG=113 DIG=33 DECIMAL_DIG=36 MIN_EXP=(-16381) MAX_EXP=16384 MIN_10_EXP=(-4931)
            MAX_10_EXP=4932 MAX=1.18973149535723176508575932662800702e+4932
            MIN=3.36210314311209350626267781732175260e-4932
            EPSILON=1.92592994438723585305597794258492732e-34
            DENORM_MIN=6.47517511943802511092443895822764655e-4966"
        }
    }
}

impl Predefined<'_> {
    /// The definition of `__stem__`.
    pub(super) fn floating_property(&self, stem: &str) -> Option<String> {
        let (prefix, property) = stem.split_once('_')?;
        let (format, suffix) = match prefix {
            "FLT16" if self.target.has_float16 => (FloatFormat::Half, "F16"),
            "FLT" => (FloatFormat::Single, "F"),
            "DBL" if self.target.double.size == 4 => (FloatFormat::Single, ""),
            "DBL" => (FloatFormat::Double, ""),
            "LDBL" => (self.target.long_double_format, "L"),
            _ => return None,
        };
        let is_pair = prefix == "LDBL" && self.target.long_double_is_pair;
        let property = match property {
            "HAS_DENORM" | "HAS_INFINITY" | "HAS_QUIET_NAN" => return Some(" 1".into()),
            "NORM_MAX" if !is_pair => "MAX",
            property => property,
        };
        let list = if is_pair { PAIR } else { characteristics(format) };
        let (_, value) = entries(list).find(|&(name, _)| name == property)?;
        Some(format!(" {value}{}", if value.contains('.') { suffix } else { "" }))
    }
}
