//! Targets as data: the sizes, alignments and layout rules that C leaves to the platform.

mod apple;
mod flags;
mod processor;
mod system;
mod triple;

pub use flags::{MachineFlags, Width};
pub(crate) use processor::unknown;
pub use system::System;
pub use triple::{Triple, version};

use crate::architecture::Description;
use crate::features::Features;

/// A size and an alignment, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub size: u8,
    pub align: u8,
}

pub(crate) const fn natural(size: u8) -> Scalar {
    Scalar { size, align: size }
}

/// The standard integer type behind a name such as `size_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerType {
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Half,
    BrainHalf,
    Single,
    Double,
    X87Extended,
    Quad,
}

/// The shape of `__builtin_va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VaList {
    CharPointer,
    VoidPointer,
    /// A structure with this tag and these fields.
    Record(&'static str, &'static [(&'static str, VaField)]),
    /// An array of one `struct __va_list_tag` with these fields.
    Array(&'static [(&'static str, VaField)]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VaField {
    Pointer,
    Integer(IntegerType),
    UnsignedChar,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub triple: Triple,
    pub system: System,
    /// As `-march=` or `-mcpu=` names it.
    pub processor: String,
    pub processor_macros: &'static str,
    /// The macros that the values of `-m` flags define, such as a code model's.
    pub option_macros: Vec<(String, String)>,
    pub features: Features,
    /// The first and the last part of the name of the C library's folder: `arm` and `eabihf`.
    pub library_name: &'static str,
    pub library_suffix: &'static str,

    pub is_big_endian: bool,
    pub char_is_signed: bool,
    pub pointer: Scalar,
    pub short: Scalar,
    pub int: Scalar,
    pub long: Scalar,
    pub long_long: Scalar,
    pub int128: Scalar,
    pub float: Scalar,
    pub double: Scalar,
    pub long_double: Scalar,
    pub long_double_format: FloatFormat,
    /// `long double` is the sum of two `double`s. Constants are computed in `long_double_format`.
    pub long_double_is_pair: bool,
    pub size_type: IntegerType,
    pub ptrdiff_type: IntegerType,
    pub intptr_type: IntegerType,
    pub intmax_type: IntegerType,
    pub int16_type: IntegerType,
    pub int64_type: IntegerType,
    /// `int_least64_t`, where it isn't `int64_t`.
    pub least64_type: Option<IntegerType>,
    /// `int32_t` is `long`, and the fast types up to 32 bits are `int`.
    pub has_newlib_integers: bool,
    /// GCC makes each enumeration as small as its values allow, where clang needs a flag.
    pub has_short_enums_in_gcc: bool,
    pub wchar_type: IntegerType,
    pub wint_type: IntegerType,
    /// `None` for `signed char`.
    pub sig_atomic_type: Option<IntegerType>,
    pub has_int128: bool,
    pub has_float16: bool,
    pub has_float128: bool,
    /// Whether `__fp16` can be a parameter or a result.
    pub passes_half: bool,
    /// `__FLT_EVAL_METHOD__`
    pub evaluation_method: u8,
    pub va_list: VaList,
    /// Whether `__builtin_ms_va_list` exists.
    pub has_microsoft_va_list: bool,
    /// The most that `regparm` can ask for; 0 where it doesn't exist.
    pub register_parameters: u8,

    /// What `__attribute__((aligned))` means, in bytes.
    pub biggest_alignment: u8,
    /// The alignment that `malloc` and `alloca` promise: `__BIGGEST_ALIGNMENT__`.
    pub suitable_alignment: u8,
    /// An array variable of at least this many bytes is aligned to as many.
    pub large_array_alignment: u8,
    /// The cap on a vector's alignment, in bytes.
    pub max_vector_alignment: Option<u16>,
    /// The cap on a `_BitInt`'s alignment, in bytes.
    pub bit_int_alignment: u8,
    /// Whether `__alignof__` gives 8 for a type of eight bytes that records align less.
    pub prefers_natural_alignment: bool,
    /// `_Atomic` types up to this many bytes are padded to a power of two and aligned to it.
    pub max_atomic_size: u8,
    /// Atomic objects up to this many bytes need no lock.
    pub lock_free_size: u8,
    /// The largest object for which the `__sync` builtins are announced, in bytes.
    pub compare_and_swap_size: u8,

    /// Whether a bit-field's type decides where it may lie, and aligns its record. If not, one of
    /// width zero aligns to four bytes.
    pub bit_field_types_align: bool,
    /// Whether unnamed bit-fields, those of width zero included, align their record.
    pub unnamed_bit_fields_align: bool,
    /// Every record is laid out as with `ms_struct`.
    pub has_microsoft_bit_fields: bool,
    /// The cap on a field's alignment where no `#pragma pack` holds, in bytes.
    pub default_packing: Option<u8>,
    /// Whether `#pragma options align=mac68k` exists.
    pub has_mac68k_packing: bool,
}

impl Target {
    /// The machine that a triple and the flags describe. The error is a message about a flag.
    pub fn new(triple: Triple, flags: &MachineFlags) -> Result<Target, String> {
        let mut target = Self::plain(flags.applied_to(triple)?);
        (target.description().configure)(&mut target, flags)?;
        target.follow_system();
        Ok(target)
    }

    /// The target that a triple such as `x86_64-linux-gnu` or `spir64` names.
    pub fn from_triple(triple: &str) -> Option<Target> {
        Self::new(Triple::parse(triple)?, &MachineFlags::default()).ok()
    }

    /// The machine that rcfe runs on, or x86-64 Linux where there is no data for it.
    pub fn host() -> Target {
        Self::new(Triple::host(), &MachineFlags::default()).expect("only flags are refused")
    }

    pub fn description(&self) -> &'static Description {
        self.triple.description
    }

    /// What most machines have in common: ILP32 or LP64, with every type aligned to its size.
    fn plain(triple: Triple) -> Target {
        let mut target = Target {
            system: triple.system,
            processor: String::new(),
            processor_macros: "",
            option_macros: Vec::new(),
            features: Features::none_of(triple.description.features),
            library_name: triple.description.name,
            library_suffix: "",
            is_big_endian: triple.is_big_endian,
            triple,
            char_is_signed: true,
            pointer: natural(8),
            short: natural(2),
            int: natural(4),
            long: natural(8),
            long_long: natural(8),
            int128: natural(16),
            float: natural(4),
            double: natural(8),
            long_double: natural(8),
            long_double_format: FloatFormat::Double,
            long_double_is_pair: false,
            size_type: IntegerType::UnsignedLong,
            ptrdiff_type: IntegerType::Long,
            intptr_type: IntegerType::Long,
            intmax_type: IntegerType::Long,
            int16_type: IntegerType::Short,
            int64_type: IntegerType::Long,
            least64_type: None,
            has_newlib_integers: false,
            has_short_enums_in_gcc: false,
            wchar_type: IntegerType::Int,
            wint_type: IntegerType::Int,
            sig_atomic_type: Some(IntegerType::Int),
            has_int128: true,
            has_float16: false,
            has_float128: false,
            passes_half: false,
            evaluation_method: 0,
            va_list: VaList::VoidPointer,
            has_microsoft_va_list: false,
            register_parameters: 0,
            biggest_alignment: 16,
            suitable_alignment: 8,
            large_array_alignment: 1,
            max_vector_alignment: None,
            bit_int_alignment: 8,
            prefers_natural_alignment: false,
            max_atomic_size: 8,
            lock_free_size: 8,
            compare_and_swap_size: 8,
            bit_field_types_align: true,
            unnamed_bit_fields_align: false,
            has_microsoft_bit_fields: false,
            default_packing: None,
            has_mac68k_packing: false,
        };
        target.set_width(target.triple.bits);
        target
    }

    /// LP64 for 64 bits, and otherwise ILP32.
    pub(crate) fn set_width(&mut self, bits: u8) {
        use IntegerType::{Long, UnsignedLong};
        (self.triple.bits, self.lock_free_size, self.compare_and_swap_size) =
            (bits, bits / 8, bits / 8);
        if bits < 64 {
            return self.use_ilp32();
        }
        (self.pointer, self.long, self.has_int128, self.size_type) =
            (natural(8), natural(8), true, UnsignedLong);
        [self.ptrdiff_type, self.intptr_type, self.intmax_type, self.int64_type] = [Long; 4];
    }

    pub(crate) fn use_ilp32(&mut self) {
        use IntegerType::{Int, LongLong, UnsignedInt};
        (self.pointer, self.long, self.has_int128) = (natural(4), natural(4), false);
        (self.size_type, self.ptrdiff_type, self.intptr_type) = (UnsignedInt, Int, Int);
        (self.intmax_type, self.int64_type) = (LongLong, LongLong);
    }

    /// Sixteen-bit `int` and pointers, with everything aligned to `align`, and no atomics.
    pub(crate) fn use_16_bits(&mut self, align: u8) {
        let sized = |size| Scalar { size, align };
        [self.pointer, self.short, self.int] = [sized(2); 3];
        [self.long, self.float] = [sized(4); 2];
        [self.long_long, self.double, self.long_double] = [sized(8); 3];
        (self.suitable_alignment, self.bit_int_alignment) = (align, align);
        (self.max_atomic_size, self.lock_free_size, self.compare_and_swap_size) = (0, 0, 0);
    }

    /// Aligns `long long` and `double` to four bytes.
    pub(crate) fn align_to_words(&mut self) {
        [self.long_long, self.double, self.long_double] = [Scalar { size: 8, align: 4 }; 3];
        self.bit_int_alignment = 4;
    }

    /// What the languages of devices have in common.
    pub(crate) fn use_device_types(&mut self) {
        (self.intmax_type, self.int64_type) = (IntegerType::LongLong, IntegerType::LongLong);
        self.least64_type = (self.long.size == 8).then_some(IntegerType::Long);
        (self.has_float16, self.passes_half, self.compare_and_swap_size) = (true, true, 0);
    }

    pub(crate) fn set_long_double(&mut self, format: FloatFormat, layout: Scalar) {
        (self.long_double_format, self.long_double) = (format, layout);
    }

    /// IEEE's 128-bit `long double`, which `malloc` then aligns for.
    pub(crate) fn use_quad(&mut self) {
        self.set_long_double(FloatFormat::Quad, natural(16));
        self.suitable_alignment = 16;
    }

    pub(crate) fn define(&mut self, name: impl Into<String>, value: impl ToString) {
        self.option_macros.push((name.into(), value.to_string()));
    }

    /// The target with the sizes that OpenCL C fixes on every device (OpenCL C 6.3.1).
    pub fn for_opencl(self) -> Target {
        let (size_type, ptrdiff_type) = match self.pointer.size {
            8 => (IntegerType::UnsignedLong, IntegerType::Long),
            _ => (IntegerType::UnsignedInt, IntegerType::Int),
        };
        Target {
            short: natural(2),
            int: natural(4),
            long: natural(8),
            long_long: natural(16),
            float: natural(4),
            double: natural(8),
            long_double: natural(16),
            long_double_format: FloatFormat::Quad,
            long_double_is_pair: false,
            size_type,
            ptrdiff_type,
            intptr_type: ptrdiff_type,
            intmax_type: IntegerType::LongLong,
            int64_type: IntegerType::Long,
            ..self
        }
    }

    /// The size and alignment of a standard integer type.
    pub fn integer(&self, integer: IntegerType) -> Scalar {
        match integer {
            IntegerType::Short | IntegerType::UnsignedShort => self.short,
            IntegerType::Int | IntegerType::UnsignedInt => self.int,
            IntegerType::Long | IntegerType::UnsignedLong => self.long,
            IntegerType::LongLong | IntegerType::UnsignedLongLong => self.long_long,
        }
    }
}

impl IntegerType {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Short | Self::Int | Self::Long | Self::LongLong)
    }
}
