//! The types that have no parts.

use rcfe_platform::target::IntegerType;

macro_rules! builtin_types {
    ($($variant:ident $spelling:literal,)*) => {
        /// A type that has no parts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum BuiltinType { $(#[doc = concat!("`", $spelling, "`")] $variant,)* }

        impl BuiltinType {
            pub(super) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The type's name in C.
            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling,)* }
            }
        }
    };
}

// The classes below are ranges of this order.
builtin_types! {
    Void "void",
    Bool "_Bool", Char "char", SignedChar "signed char", UnsignedChar "unsigned char",
    Short "short", UnsignedShort "unsigned short", Int "int", UnsignedInt "unsigned int",
    Long "long", UnsignedLong "unsigned long",
    LongLong "long long", UnsignedLongLong "unsigned long long",
    Int128 "__int128", UnsignedInt128 "unsigned __int128",
    BFloat16 "__bf16", Float16 "_Float16", Half "half", Float "float", Double "double",
    LongDouble "long double", Float128 "__float128",
    NullPointer "nullptr_t",
    Sampler "sampler_t", Event "event_t", ClockEvent "clk_event_t", Queue "queue_t",
    ReserveId "reserve_id_t",
    BuiltinFunction "<builtin fn type>",
}

impl BuiltinType {
    /// Whether it is an integer type, as `_Bool` and `char` are.
    pub const fn is_integer(self) -> bool {
        self as u8 >= Self::Bool as u8 && self as u8 <= Self::UnsignedInt128 as u8
    }

    /// Whether it is a real floating type.
    pub const fn is_floating(self) -> bool {
        self as u8 >= Self::BFloat16 as u8 && self as u8 <= Self::Float128 as u8
    }
}

#[doc(hidden)]
impl From<IntegerType> for super::Type {
    fn from(integer: IntegerType) -> Self {
        Self::builtin(match integer {
            IntegerType::Short => BuiltinType::Short,
            IntegerType::UnsignedShort => BuiltinType::UnsignedShort,
            IntegerType::Int => BuiltinType::Int,
            IntegerType::UnsignedInt => BuiltinType::UnsignedInt,
            IntegerType::Long => BuiltinType::Long,
            IntegerType::UnsignedLong => BuiltinType::UnsignedLong,
            IntegerType::LongLong => BuiltinType::LongLong,
            IntegerType::UnsignedLongLong => BuiltinType::UnsignedLongLong,
        })
    }
}
