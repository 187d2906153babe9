//! The limits, mathematical constants and flags of OpenCL C's library.

use rcfe_platform::{Extension, Language, OpenClVersion};

/// Declares `NAMES`, and a function that finds the replacement of each. A group may have a condition.
macro_rules! macro_table {
    (fn $find:ident($($parameter:ident: $ty:ty),*);
     $($(if $condition:expr =>)? { $($key:literal $text:literal,)* })*) => {
        pub(super) static NAMES: &str = concat!($($($key, " ",)*)*);

        pub(super) fn $find(name: &str, $($parameter: $ty),*) -> Option<&'static str> {
            match name {
                $($($key)|* => {
                    $(if !$condition { return None; })?
                    match name { $($key => Some(concat!(" ", $text)),)* _ => None }
                })*
                _ => None,
            }
        }
    };
}
pub(super) use macro_table;

pub(super) fn constant(
    name: &str,
    version: OpenClVersion,
    language: &Language,
) -> Option<&'static str> {
    match name {
        "kernel_exec" | "__kernel_exec" => Some(
            "(size, type) __kernel __attribute__((work_group_size_hint(size, 1, 1))) \
             __attribute__((vec_type_hint(type)))",
        ),
        "ATOMIC_VAR_INIT" if version >= OpenClVersion::V2_0 => Some("(value) (value)"),
        _ => without_parameters(name, version, language),
    }
}

macro_table! {
    fn without_parameters(version: OpenClVersion, language: &Language);
    {
        "NULL" "((void*)0)", "__half" "half",

        "CHAR_BIT" "8", "CHAR_MAX" "127", "CHAR_MIN" "(-128)",
        "SCHAR_MAX" "127", "SCHAR_MIN" "(-128)", "UCHAR_MAX" "255",
        "SHRT_MAX" "32767", "SHRT_MIN" "(-32768)", "USHRT_MAX" "65535",
        "INT_MAX" "2147483647", "INT_MIN" "(-2147483647-1)", "UINT_MAX" "0xffffffff",
        "LONG_MAX" "0x7fffffffffffffffL", "LONG_MIN" "(-0x7fffffffffffffffL-1)",
        "ULONG_MAX" "0xffffffffffffffffUL",

        "MAXFLOAT" "0x1.fffffep127f", "INFINITY" "(__builtin_inff())",
        "HUGE_VALF" "(__builtin_huge_valf())", "HUGE_VAL" "(__builtin_huge_val())",
        "NAN" "as_float(INT_MAX)", "FP_ILOGB0" "INT_MIN", "FP_ILOGBNAN" "INT_MAX",

        "FLT_DIG" "6", "FLT_MANT_DIG" "24", "FLT_RADIX" "2",
        "FLT_MAX_10_EXP" "+38", "FLT_MAX_EXP" "+128", "FLT_MIN_10_EXP" "-37", "FLT_MIN_EXP" "-125",
        "FLT_MAX" "0x1.fffffep127f", "FLT_MIN" "0x1.0p-126f", "FLT_EPSILON" "0x1.0p-23f",
        "M_E_F" "2.718281828459045f", "M_LOG2E_F" "1.4426950408889634f",
        "M_LOG10E_F" "0.4342944819032518f", "M_LN2_F" "0.6931471805599453f",
        "M_LN10_F" "2.302585092994046f", "M_PI_F" "3.141592653589793f",
        "M_PI_2_F" "1.5707963267948966f", "M_PI_4_F" "0.7853981633974483f",
        "M_1_PI_F" "0.3183098861837907f", "M_2_PI_F" "0.6366197723675814f",
        "M_2_SQRTPI_F" "1.1283791670955126f", "M_SQRT2_F" "1.4142135623730951f",
        "M_SQRT1_2_F" "0.7071067811865476f",

        "DBL_DIG" "15", "DBL_MANT_DIG" "53", "DBL_RADIX" "2",
        "DBL_MAX_10_EXP" "+308", "DBL_MAX_EXP" "+1024",
        "DBL_MIN_10_EXP" "-307", "DBL_MIN_EXP" "-1021",
        "DBL_MAX" "0x1.fffffffffffffp1023", "DBL_MIN" "0x1.0p-1022", "DBL_EPSILON" "0x1.0p-52",
        "M_E" "2.718281828459045", "M_LOG2E" "1.4426950408889634",
        "M_LOG10E" "0.4342944819032518", "M_LN2" "0.6931471805599453",
        "M_LN10" "2.302585092994046", "M_PI" "3.141592653589793",
        "M_PI_2" "1.5707963267948966", "M_PI_4" "0.7853981633974483",
        "M_1_PI" "0.3183098861837907", "M_2_PI" "0.6366197723675814",
        "M_2_SQRTPI" "1.1283791670955126", "M_SQRT2" "1.4142135623730951",
        "M_SQRT1_2" "0.7071067811865476",

        "CLK_LOCAL_MEM_FENCE" "0x01", "CLK_GLOBAL_MEM_FENCE" "0x02",

        "CLK_NORMALIZED_COORDS_FALSE" "0", "CLK_NORMALIZED_COORDS_TRUE" "1",
        "CLK_ADDRESS_NONE" "0", "CLK_ADDRESS_CLAMP_TO_EDGE" "2", "CLK_ADDRESS_CLAMP" "4",
        "CLK_ADDRESS_REPEAT" "6", "CLK_ADDRESS_MIRRORED_REPEAT" "8",
        "CLK_FILTER_NEAREST" "0x10", "CLK_FILTER_LINEAR" "0x20",

        "CLK_R" "0x10B0", "CLK_A" "0x10B1", "CLK_RG" "0x10B2", "CLK_RA" "0x10B3",
        "CLK_RGB" "0x10B4", "CLK_RGBA" "0x10B5", "CLK_BGRA" "0x10B6", "CLK_ARGB" "0x10B7",
        "CLK_INTENSITY" "0x10B8", "CLK_LUMINANCE" "0x10B9", "CLK_Rx" "0x10BA",
        "CLK_RGx" "0x10BB", "CLK_RGBx" "0x10BC", "CLK_DEPTH" "0x10BD",
        "CLK_DEPTH_STENCIL" "0x10BE",

        "CLK_SNORM_INT8" "0x10D0", "CLK_SNORM_INT16" "0x10D1", "CLK_UNORM_INT8" "0x10D2",
        "CLK_UNORM_INT16" "0x10D3", "CLK_UNORM_SHORT_565" "0x10D4",
        "CLK_UNORM_SHORT_555" "0x10D5", "CLK_UNORM_INT_101010" "0x10D6",
        "CLK_SIGNED_INT8" "0x10D7", "CLK_SIGNED_INT16" "0x10D8", "CLK_SIGNED_INT32" "0x10D9",
        "CLK_UNSIGNED_INT8" "0x10DA", "CLK_UNSIGNED_INT16" "0x10DB",
        "CLK_UNSIGNED_INT32" "0x10DC", "CLK_HALF_FLOAT" "0x10DD", "CLK_FLOAT" "0x10DE",
        "CLK_UNORM_INT24" "0x10DF",
    }
    if language.supports(Extension::Fp16) => {
        "HALF_DIG" "3", "HALF_MANT_DIG" "11", "HALF_RADIX" "2",
        "HALF_MAX_10_EXP" "+4", "HALF_MAX_EXP" "+16", "HALF_MIN_10_EXP" "-4", "HALF_MIN_EXP" "-13",
        "HALF_MAX" "0x1.ffcp15h", "HALF_MIN" "0x1.0p-14h", "HALF_EPSILON" "0x1.0p-10h",
        "M_E_H" "2.7182818h", "M_LOG2E_H" "1.4426950h", "M_LOG10E_H" "0.4342945h",
        "M_LN2_H" "0.6931472h", "M_LN10_H" "2.3025851h", "M_PI_H" "3.1415927h",
        "M_PI_2_H" "1.5707963h", "M_PI_4_H" "0.7853982h", "M_1_PI_H" "0.3183099h",
        "M_2_PI_H" "0.6366198h", "M_2_SQRTPI_H" "1.1283792h", "M_SQRT2_H" "1.4142136h",
        "M_SQRT1_2_H" "0.7071068h",
    }
    if version >= OpenClVersion::V2_0 => {
        "CLK_IMAGE_MEM_FENCE" "0x04", "ATOMIC_FLAG_INIT" "0", "MAX_WORK_DIM" "3",
        "CLK_sRGB" "0x10BF", "CLK_sRGBx" "0x10C0", "CLK_sRGBA" "0x10C1", "CLK_sBGRA" "0x10C2",
        "CLK_ABGR" "0x10C3",

        "CL_COMPLETE" "0x0", "CL_RUNNING" "0x1", "CL_SUBMITTED" "0x2", "CL_QUEUED" "0x3",
        "CLK_SUCCESS" "0", "CLK_OUT_OF_RESOURCES" "-5", "CLK_INVALID_ARG_SIZE" "-51",
        "CLK_INVALID_EVENT_WAIT_LIST" "-57", "CLK_EVENT_ALLOCATION_FAILURE" "-100",
        "CLK_ENQUEUE_FAILURE" "-101", "CLK_INVALID_QUEUE" "-102", "CLK_INVALID_NDRANGE" "-160",
        "CLK_DEVICE_QUEUE_FULL" "-161",
        "CLK_ENQUEUE_FLAGS_NO_WAIT" "0x0", "CLK_ENQUEUE_FLAGS_WAIT_KERNEL" "0x1",
        "CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP" "0x2", "CLK_PROFILING_COMMAND_EXEC_TIME" "0x1",
        "CLK_NULL_QUEUE" "0", "CLK_NULL_EVENT" "(__builtin_astype(__SIZE_MAX__, clk_event_t))",
        "CLK_NULL_RESERVE_ID" "(__builtin_astype((void*)__SIZE_MAX__, reserve_id_t))",
    }
    if version >= OpenClVersion::V3_0 => { "CLK_UNORM_INT_101010_2" "0x10E0", }
    // Qualcomm publishes the names of these, but not their values.
    if language.supports(Extension::QualcommSubgroupShuffle) => {
        "CLK_SUB_GROUP_SHUFFLE_WIDTH_W4_QCOM" "4", "CLK_SUB_GROUP_SHUFFLE_WIDTH_W8_QCOM" "8",
        "CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM" "0",
    }
    if language.supports(Extension::ImageRaw) => {
        "CLK_UNSIGNED_INT_RAW10_EXT" "0x10E3", "CLK_UNSIGNED_INT_RAW12_EXT" "0x10E4",
    }
    if language.supports(Extension::ImageUnorm2101010) => { "CLK_UNORM_INT_2_101010_EXT" "0x10E5", }
    if language.supports(Extension::ImagePaddedUnsigned) => {
        "CLK_UNSIGNED_INT10X6_EXT" "0x10E6", "CLK_UNSIGNED_INT12X4_EXT" "0x10E7",
        "CLK_UNSIGNED_INT14X2_EXT" "0x10E8", "CLK_UNORM_10X6_EXT" "0x10E1",
        "CLK_UNORM_12X4_EXT" "0x10E9", "CLK_UNORM_14X2_EXT" "0x10EA",
    }
}
