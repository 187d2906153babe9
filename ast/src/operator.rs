//! Operators and conversions.

/// Declares an enum whose variants each have a fixed text, which is also their documentation.
macro_rules! spelled {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!("`", $text, "`")] $variant,)* }

        impl $name {
            /// How it is written.
            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}
pub(crate) use spelled;

spelled! {
    /// An operator with one operand.
    UnaryOperator {
        PostIncrement "++", PostDecrement "--", PreIncrement "++", PreDecrement "--",
        AddressOf "&", Dereference "*", Plus "+", Minus "-", BitNot "~", LogicalNot "!",
        Real "__real", Imaginary "__imag", Extension "__extension__",
    }
}

impl UnaryOperator {
    /// Whether the operator follows its operand.
    pub const fn is_postfix(self) -> bool {
        matches!(self, Self::PostIncrement | Self::PostDecrement)
    }
}

spelled! {
    /// An operator with two operands. A compound assignment holds the operator that it applies.
    BinaryOperator {
        Multiply "*", Divide "/", Remainder "%", Add "+", Subtract "-",
        ShiftLeft "<<", ShiftRight ">>",
        Less "<", Greater ">", LessEqual "<=", GreaterEqual ">=", Equal "==", NotEqual "!=",
        BitAnd "&", BitXor "^", BitOr "|", LogicalAnd "&&", LogicalOr "||",
        Assign "=", Comma ",",
    }
}

impl BinaryOperator {
    /// Whether this is a relational or an equality operator.
    pub const fn is_comparison(self) -> bool {
        use BinaryOperator::*;
        matches!(self, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
    }
}

spelled! {
    /// An operator that asks about a type.
    TypeQuery {
        SizeOf "sizeof", AlignOf "alignof", PreferredAlignOf "__alignof",
        VectorStep "vec_step", VectorElements "__builtin_vectorelements", CountOf "_Countof",
    }
}

spelled! {
    /// A builtin that tells where it is used.
    SourceQuery {
        Line "__builtin_LINE", Column "__builtin_COLUMN", File "__builtin_FILE",
        FileName "__builtin_FILE_NAME", Function "__builtin_FUNCTION",
    }
}

spelled! {
    /// An identifier that names the enclosing function.
    PredefinedName {
        Func "__func__", Function "__FUNCTION__", PrettyFunction "__PRETTY_FUNCTION__",
    }
}

macro_rules! cast_kinds {
    ($($variant:ident)*) => {
        /// What a conversion does, under clang's names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum CastKind {
            $(#[doc = concat!("Clang's `CK_", stringify!($variant), "`.")] $variant,)*
        }

        impl CastKind {
            /// The name in clang's and Infer's schemas.
            pub const fn schema_name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant),)* }
            }
        }
    };
}

cast_kinds! {
    BitCast LValueToRValueBitCast LValueToRValue NoOp ToUnion ToVoid
    ArrayToPointerDecay FunctionToPointerDecay BuiltinFnToFnPtr
    NullToPointer IntegralToPointer PointerToIntegral PointerToBoolean
    AnyPointerToBlockPointerCast AddressSpaceConversion
    IntegralCast IntegralToBoolean IntegralToFloating BooleanToSignedIntegral
    FloatingToIntegral FloatingToBoolean FloatingCast
    FloatingRealToComplex FloatingComplexToReal FloatingComplexToBoolean FloatingComplexCast
    FloatingComplexToIntegralComplex IntegralRealToComplex IntegralComplexToReal
    IntegralComplexToBoolean IntegralComplexCast IntegralComplexToFloatingComplex
    FloatingToFixedPoint FixedPointToFloating FixedPointCast FixedPointToIntegral
    IntegralToFixedPoint FixedPointToBoolean
    VectorSplat MatrixCast AtomicToNonAtomic NonAtomicToAtomic ZeroToOCLOpaqueType IntToOCLSampler
}
