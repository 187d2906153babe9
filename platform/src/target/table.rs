//! The data model of each architecture, and what each system changes in it.

use super::Architecture::{self, *};
use super::IntegerType::*;
use super::{FloatFormat, Scalar, System, Target, VaList, natural};

impl Target {
    pub const X86_64_LINUX: Target = Target {
        architecture: X86_64,
        system: System::Linux,
        arm_version: "",
        is_hard_float: false,
        is_big_endian: false,
        char_is_signed: true,
        pointer: natural(8),
        short: natural(2),
        int: natural(4),
        long: natural(8),
        long_long: natural(8),
        float: natural(4),
        double: natural(8),
        long_double: natural(16),
        long_double_format: FloatFormat::X87Extended,
        size_type: UnsignedLong,
        ptrdiff_type: Long,
        intptr_type: Long,
        intmax_type: Long,
        int64_type: Long,
        wchar_type: Int,
        wint_type: UnsignedInt,
        has_int128: true,
        has_float16: true,
        has_float128: true,
        biggest_alignment: 16,
        suitable_alignment: 16,
        max_vector_alignment: None,
        max_atomic_size: 16,
        unnamed_bit_fields_align: false,
        va_list: VaList::X86_64,
    };
}

const LP64: Target = Target {
    long_double: natural(8),
    long_double_format: FloatFormat::Double,
    wint_type: Int,
    has_float16: false,
    has_float128: false,
    suitable_alignment: 8,
    max_atomic_size: 8,
    va_list: VaList::VoidPointer,
    ..Target::X86_64_LINUX
};

const ILP32: Target = Target {
    pointer: natural(4),
    long: natural(4),
    size_type: UnsignedInt,
    ptrdiff_type: Int,
    intptr_type: Int,
    intmax_type: LongLong,
    int64_type: LongLong,
    has_int128: false,
    ..LP64
};

/// Sixteen-bit `int` and pointers, with everything aligned to `align`.
const fn microcontroller(align: u8, double: u8) -> Target {
    Target {
        pointer: Scalar { size: 2, align },
        short: Scalar { size: 2, align },
        int: Scalar { size: 2, align },
        long: Scalar { size: 4, align },
        long_long: Scalar { size: 8, align },
        float: Scalar { size: 4, align },
        double: Scalar { size: double, align },
        long_double: Scalar { size: double, align },
        suitable_alignment: align,
        max_atomic_size: 0,
        ..ILP32
    }
}

const fn with_quad(target: Target) -> Target {
    Target {
        long_double: natural(16),
        long_double_format: FloatFormat::Quad,
        suitable_alignment: 16,
        ..target
    }
}

const fn risc_v(model: Target) -> Target {
    Target {
        char_is_signed: false,
        wint_type: UnsignedInt,
        has_float16: true,
        max_atomic_size: 16,
        ..with_quad(model)
    }
}

const fn arm(model: Target) -> Target {
    Target {
        char_is_signed: false,
        wchar_type: UnsignedInt,
        has_float16: true,
        unnamed_bit_fields_align: true,
        ..model
    }
}

fn data_model(architecture: Architecture) -> Target {
    match architecture {
        X86_64 => Target { wint_type: Int, has_float128: false, ..Target::X86_64_LINUX },
        X86 => Target {
            long_long: Scalar { size: 8, align: 4 },
            double: Scalar { size: 8, align: 4 },
            long_double: Scalar { size: 12, align: 4 },
            long_double_format: FloatFormat::X87Extended,
            suitable_alignment: 16,
            va_list: VaList::CharPointer,
            ..ILP32
        },
        AArch64 => Target {
            max_vector_alignment: Some(16),
            max_atomic_size: 16,
            va_list: VaList::AArch64,
            ..arm(with_quad(LP64))
        },
        Arm => Target {
            biggest_alignment: 8,
            max_vector_alignment: Some(8),
            va_list: VaList::Arm,
            ..arm(ILP32)
        },
        RiscV32 => risc_v(ILP32),
        RiscV64 => risc_v(LP64),
        Wasm32 => Target {
            size_type: UnsignedLong,
            ptrdiff_type: Long,
            intptr_type: Long,
            has_int128: true,
            has_float128: true,
            ..with_quad(ILP32)
        },
        Spir => Target { long: natural(8), has_float16: true, max_atomic_size: 0, ..ILP32 },
        Spir64 => Target {
            intmax_type: LongLong,
            int64_type: LongLong,
            has_int128: false,
            has_float16: true,
            max_atomic_size: 0,
            ..LP64
        },
        Avr => Target {
            long_double_format: FloatFormat::Single,
            biggest_alignment: 1,
            ..microcontroller(1, 4)
        },
        Bpf => LP64,
        Mips => Target { max_atomic_size: 4, ..ILP32 },
        Msp430 => {
            Target { char_is_signed: false, va_list: VaList::CharPointer, ..microcontroller(2, 8) }
        }
    }
}

fn on_darwin(model: Target) -> Target {
    let common = Target {
        char_is_signed: true,
        size_type: UnsignedLong,
        intptr_type: Long,
        int64_type: LongLong,
        wchar_type: Int,
        max_vector_alignment: Some(16),
        unnamed_bit_fields_align: false,
        ..model
    };
    match model.architecture {
        X86 => Target { long_double: natural(16), has_float16: true, ..common },
        AArch64 => Target {
            long_double: natural(8),
            long_double_format: FloatFormat::Double,
            suitable_alignment: 8,
            va_list: VaList::CharPointer,
            ..common
        },
        _ => common,
    }
}

fn on_windows(model: Target) -> Target {
    let (size_type, ptrdiff_type) =
        if model.pointer.size == 8 { (UnsignedLongLong, LongLong) } else { (UnsignedInt, Int) };
    Target {
        char_is_signed: true,
        long: natural(4),
        long_long: natural(8),
        double: natural(8),
        long_double: natural(8),
        long_double_format: FloatFormat::Double,
        size_type,
        ptrdiff_type,
        intptr_type: ptrdiff_type,
        intmax_type: LongLong,
        int64_type: LongLong,
        wchar_type: UnsignedShort,
        wint_type: UnsignedShort,
        max_vector_alignment: model.max_vector_alignment.or(Some(8192)),
        unnamed_bit_fields_align: false,
        va_list: VaList::CharPointer,
        ..model
    }
}

pub(super) fn target(architecture: Architecture, system: System) -> Target {
    let model = Target { architecture, system, ..data_model(architecture) };
    match system {
        System::Linux => Target {
            wint_type: UnsignedInt,
            has_float128: model.has_float128 || matches!(architecture, X86 | X86_64),
            ..model
        },
        System::Darwin => on_darwin(model),
        System::WindowsMsvc => on_windows(model),
        System::None => model,
    }
}
