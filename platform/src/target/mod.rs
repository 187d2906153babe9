//! Targets as data: the sizes, alignments and layout rules that C leaves to the platform.

mod table;
mod triple;

/// A size and an alignment, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub size: u8,
    pub align: u8,
}

const fn natural(size: u8) -> Scalar {
    Scalar { size, align: size }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    X86,
    AArch64,
    Arm,
    RiscV32,
    RiscV64,
    Wasm32,
    Spir,
    Spir64,
    Avr,
    Bpf,
    Mips,
    Msp430,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Darwin,
    /// Windows with Microsoft's layout rules.
    WindowsMsvc,
    None,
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
    /// An array of one `struct __va_list_tag`.
    X86_64,
    /// A `struct __va_list` of three pointers and two offsets.
    AArch64,
    /// A `struct __va_list` of one pointer.
    Arm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub architecture: Architecture,
    pub system: System,
    /// The Arm architecture that the triple names, such as `7a` or `8.1m.main`; otherwise empty.
    pub arm_version: &'static str,
    /// Whether 32-bit Arm passes floating values in registers: the `hf` of `gnueabihf`.
    pub is_hard_float: bool,
    pub is_big_endian: bool,
    pub char_is_signed: bool,
    pub pointer: Scalar,
    pub short: Scalar,
    pub int: Scalar,
    pub long: Scalar,
    pub long_long: Scalar,
    pub float: Scalar,
    pub double: Scalar,
    pub long_double: Scalar,
    pub long_double_format: FloatFormat,
    pub size_type: IntegerType,
    pub ptrdiff_type: IntegerType,
    pub intptr_type: IntegerType,
    pub intmax_type: IntegerType,
    pub int64_type: IntegerType,
    pub wchar_type: IntegerType,
    pub wint_type: IntegerType,
    pub has_int128: bool,
    pub has_float16: bool,
    pub has_float128: bool,
    /// What `__attribute__((aligned))` means, in bytes.
    pub biggest_alignment: u8,
    /// The alignment that `malloc` and `alloca` promise: `__BIGGEST_ALIGNMENT__`.
    pub suitable_alignment: u8,
    /// The cap on a vector's alignment, in bytes.
    pub max_vector_alignment: Option<u16>,
    /// `_Atomic` types up to this many bytes are padded to a power of two and aligned to it.
    pub max_atomic_size: u8,
    /// Whether unnamed bit-fields, those of width zero included, align their record.
    pub unnamed_bit_fields_align: bool,
    pub va_list: VaList,
}

impl Target {
    /// Whether a feature of the processor is on. Features aren't tracked yet, so all count as on.
    pub fn has_feature(&self, _name: &str) -> bool {
        true
    }

    /// The flag that turns a feature on.
    pub fn flag_for_feature(&self, name: &str) -> Option<String> {
        Some(format!("-m{name}"))
    }

    /// The target inside a function with `__attribute__((target(list)))`.
    pub fn with_attribute(&self, _list: &str) -> Target {
        self.clone()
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
