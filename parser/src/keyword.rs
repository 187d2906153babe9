//! The reserved words of each dialect.

use rcfe_ast::syntax::TypeKeyword;
use rcfe_ast::{
    AccessQualifier, AddressSpace, ImageKind, PredefinedName, Qualifiers, SourceQuery,
    StorageClass, TagKind, TypeQuery, UnaryOperator,
};
use rcfe_base::{Language, OpenClVersion, Standard};

use crate::token::Terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    /// One that its terminal says all about.
    Plain(Terminal),
    Typedef,
    Storage(StorageClass),
    ThreadLocal,
    Constexpr,
    Inline,
    Noreturn,
    Kernel,
    Qualifier(Qualifiers),
    Atomic,
    Space(AddressSpace),
    Access(AccessQualifier),
    Pipe,
    Type(TypeKeyword),
    Image(ImageKind),
    Tag(TagKind),
    TypeOf {
        is_unqualified: bool,
    },
    BitInt,
    Bool(bool),
    ObjCBool(bool),
    NullPointer,
    Predefined(PredefinedName),
    Operator(UnaryOperator),
    Query(TypeQuery),
    Builtin(Builtin),
    Break,
    Continue,
    Leave,
    GnuAttribute,
    Declspec,
    /// One that is an attribute by itself.
    Attribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    VaArg,
    ConvertVector,
    AsType,
    BitCast,
    TypesCompatible,
    Choose,
    Source(SourceQuery),
    UuidOf,
}

impl Keyword {
    pub(crate) fn terminal(self) -> Terminal {
        use Keyword::*;
        match self {
            Plain(terminal) => terminal,
            Typedef | Storage(_) | ThreadLocal | Constexpr | Inline | Noreturn | Kernel
            | Qualifier(_) | Atomic | Space(_) | Access(_) | Pipe => Terminal::Qualifier,
            Type(_) | Image(_) => Terminal::TypeKeyword,
            Tag(_) => Terminal::Record,
            TypeOf { .. } | BitInt => Terminal::TypeOperator,
            Bool(_) | ObjCBool(_) | NullPointer | Predefined(_) => Terminal::Constant,
            Operator(_) => Terminal::Prefix,
            Query(_) => Terminal::TypeQuery,
            Builtin(_) => Terminal::Builtin,
            Break | Continue | Leave => Terminal::Jump,
            GnuAttribute | Declspec | Attribute => Terminal::AttributeKeyword,
        }
    }
}

pub(crate) fn find(word: &str, language: &Language) -> Option<Keyword> {
    every_dialect(word)
        .or_else(|| by_standard(word, language))
        .or_else(|| opencl(word, language.opencl?))
        .or_else(|| language.microsoft.then(|| microsoft(word)).flatten())
}

fn every_dialect(word: &str) -> Option<Keyword> {
    use {self::Builtin as B, Keyword::*, Terminal as T, TypeKeyword::*};
    Some(match word {
        "if" => Plain(T::If),
        "else" => Plain(T::Else),
        "switch" => Plain(T::Switch),
        "case" => Plain(T::Case),
        "default" => Plain(T::Default),
        "while" => Plain(T::While),
        "do" => Plain(T::Do),
        "for" => Plain(T::For),
        "goto" => Plain(T::Goto),
        "return" => Plain(T::Return),
        "break" => Break,
        "continue" => Continue,
        "__asm" | "__asm__" => Plain(T::Asm),
        "__label__" => Plain(T::LocalLabel),
        "_Static_assert" => Plain(T::StaticAssert),

        "typedef" => Typedef,
        "extern" | "__private_extern__" => Storage(StorageClass::Extern),
        "static" => Storage(StorageClass::Static),
        "auto" => Storage(StorageClass::Auto),
        "register" => Storage(StorageClass::Register),
        "_Thread_local" | "__thread" => ThreadLocal,
        "__inline" | "__inline__" => Inline,
        "_Noreturn" => Noreturn,
        "const" | "__const" | "__const__" => Qualifier(Qualifiers::CONST),
        "volatile" | "__volatile" | "__volatile__" => Qualifier(Qualifiers::VOLATILE),
        "__restrict" | "__restrict__" => Qualifier(Qualifiers::RESTRICT),
        "_Alignas" => Plain(T::AlignAs),

        "void" => Type(Void),
        "_Bool" => Type(TypeKeyword::Bool),
        "char" => Type(Char),
        "short" => Type(Short),
        "int" => Type(Int),
        "long" => Type(Long),
        "signed" | "__signed" | "__signed__" => Type(Signed),
        "unsigned" => Type(Unsigned),
        "__int128" => Type(Int128),
        "__fp16" => Type(Half),
        "_Float16" => Type(Float16),
        "__bf16" => Type(BFloat16),
        "float" => Type(Float),
        "double" => Type(Double),
        "__float128" => Type(Float128),
        "_Complex" | "__complex" | "__complex__" => Type(Complex),
        "_Imaginary" => Type(Imaginary),
        "__auto_type" => Type(AutoType),
        "struct" => Tag(TagKind::Struct),
        "union" => Tag(TagKind::Union),
        "enum" => Plain(T::Enum),
        "__typeof" | "__typeof__" => TypeOf { is_unqualified: false },
        "__typeof_unqual" | "__typeof_unqual__" => TypeOf { is_unqualified: true },
        "_BitInt" | "_ExtInt" => BitInt,

        "sizeof" => Query(TypeQuery::SizeOf),
        "_Alignof" => Query(TypeQuery::AlignOf),
        "__alignof" | "__alignof__" => Query(TypeQuery::PreferredAlignOf),
        "_Countof" => Query(TypeQuery::CountOf),
        "__builtin_vectorelements" => Query(TypeQuery::VectorElements),
        "__real" | "__real__" => Operator(UnaryOperator::Real),
        "__imag" | "__imag__" => Operator(UnaryOperator::Imaginary),
        "__extension__" => Plain(T::Extension),
        "_Generic" => Plain(T::Generic),
        "__func__" => Predefined(PredefinedName::Func),
        "__FUNCTION__" => Predefined(PredefinedName::Function),
        "__PRETTY_FUNCTION__" => Predefined(PredefinedName::PrettyFunction),
        "__objc_yes" => ObjCBool(true),
        "__objc_no" => ObjCBool(false),
        "__builtin_offsetof" => Plain(T::OffsetOf),
        "__builtin_available" => Plain(T::Available),
        "__builtin_va_arg" => Builtin(B::VaArg),
        "__builtin_convertvector" => Builtin(B::ConvertVector),
        "__builtin_bit_cast" => Builtin(B::BitCast),
        "__builtin_types_compatible_p" => Builtin(B::TypesCompatible),
        "__builtin_choose_expr" => Builtin(B::Choose),
        "__builtin_LINE" => Builtin(B::Source(SourceQuery::Line)),
        "__builtin_COLUMN" => Builtin(B::Source(SourceQuery::Column)),
        "__builtin_FILE" => Builtin(B::Source(SourceQuery::File)),
        "__builtin_FILE_NAME" => Builtin(B::Source(SourceQuery::FileName)),
        "__builtin_FUNCTION" => Builtin(B::Source(SourceQuery::Function)),

        "__attribute" | "__attribute__" => GnuAttribute,
        "_Nonnull"
        | "_Nullable"
        | "_Nullable_result"
        | "_Null_unspecified"
        | "__cdecl"
        | "__stdcall"
        | "__fastcall"
        | "__thiscall"
        | "__regcall"
        | "__vectorcall"
        | "__pascal"
        | "__funcref"
        | "__arm_streaming"
        | "__arm_streaming_compatible"
        | "__arm_locally_streaming" => Attribute,
        _ => return None,
    })
}

fn by_standard(word: &str, language: &Language) -> Option<Keyword> {
    use Keyword::*;
    let c99 = language.standard >= Standard::C99;
    let (c23, gnu) = (language.is_c23(), language.gnu);
    let has_bool = c23 || language.is_opencl();
    Some(match word {
        "inline" if c99 || gnu => Inline,
        "restrict" if c99 => Qualifier(Qualifiers::RESTRICT),
        "_Atomic" if !language.is_opencl() => Atomic,
        "asm" if gnu => Plain(Terminal::Asm),
        "typeof" if gnu || c23 => TypeOf { is_unqualified: false },
        "typeof_unqual" if c23 => TypeOf { is_unqualified: true },
        "bool" if has_bool => Type(TypeKeyword::Bool),
        "true" if has_bool => Bool(true),
        "false" if has_bool => Bool(false),
        "nullptr" if c23 => NullPointer,
        "alignas" if c23 => Plain(Terminal::AlignAs),
        "alignof" if c23 => Query(TypeQuery::AlignOf),
        "constexpr" if c23 => Constexpr,
        "thread_local" if c23 => ThreadLocal,
        "static_assert" if c23 || language.microsoft => Plain(Terminal::StaticAssert),
        "_Accum" if language.fixed_point => Type(TypeKeyword::Accum),
        "_Fract" if language.fixed_point => Type(TypeKeyword::Fract),
        "_Sat" if language.fixed_point => Type(TypeKeyword::Saturating),
        "__declspec" if language.declspec || language.microsoft => Declspec,
        _ => return None,
    })
}

fn opencl(word: &str, version: OpenClVersion) -> Option<Keyword> {
    use {ImageKind::*, Keyword::*};
    Some(match word {
        "kernel" | "__kernel" => Kernel,
        "global" | "__global" => Space(AddressSpace::Global),
        "local" | "__local" => Space(AddressSpace::Local),
        "constant" | "__constant" => Space(AddressSpace::Constant),
        "private" | "__private" => Space(AddressSpace::Private),
        "generic" | "__generic" => Space(AddressSpace::Generic),
        "read_only" | "__read_only" => Access(AccessQualifier::ReadOnly),
        "write_only" | "__write_only" => Access(AccessQualifier::WriteOnly),
        "read_write" | "__read_write" => Access(AccessQualifier::ReadWrite),
        "pipe" if version >= OpenClVersion::V2_0 => Pipe,
        "half" => Type(TypeKeyword::Half),
        "vec_step" => Query(TypeQuery::VectorStep),
        "__builtin_astype" => Builtin(self::Builtin::AsType),
        "image1d_t" => Image(Image1d),
        "image1d_array_t" => Image(Image1dArray),
        "image1d_buffer_t" => Image(Image1dBuffer),
        "image2d_t" => Image(Image2d),
        "image2d_array_t" => Image(Image2dArray),
        "image2d_depth_t" => Image(Image2dDepth),
        "image2d_array_depth_t" => Image(Image2dArrayDepth),
        "image2d_msaa_t" => Image(Image2dMsaa),
        "image2d_array_msaa_t" => Image(Image2dArrayMsaa),
        "image2d_msaa_depth_t" => Image(Image2dMsaaDepth),
        "image2d_array_msaa_depth_t" => Image(Image2dArrayMsaaDepth),
        "image3d_t" => Image(Image3d),
        _ => return None,
    })
}

fn microsoft(word: &str) -> Option<Keyword> {
    use Keyword::*;
    Some(match word {
        "__int8" | "_int8" => Type(TypeKeyword::Char),
        "__int16" | "_int16" => Type(TypeKeyword::Short),
        "__int32" | "_int32" => Type(TypeKeyword::Int),
        "__int64" | "_int64" => Type(TypeKeyword::Int64),
        "__unaligned" => Qualifier(Qualifiers::UNALIGNED),
        "_inline" => Inline,
        "_declspec" => Declspec,
        "_asm" => Plain(Terminal::Asm),
        "_alignof" | "__builtin_alignof" => Query(TypeQuery::PreferredAlignOf),
        "__try" => Plain(Terminal::Try),
        "__except" => Plain(Terminal::Except),
        "__finally" => Plain(Terminal::Finally),
        "__leave" => Leave,
        "__uuidof" | "_uuidof" => Builtin(self::Builtin::UuidOf),
        "__forceinline" | "__ptr32" | "__ptr64" | "__sptr" | "__uptr" | "__w64" | "_cdecl"
        | "_stdcall" | "_fastcall" | "_thiscall" | "_vectorcall" => Attribute,
        _ => return None,
    })
}
