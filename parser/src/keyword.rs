//! The reserved words of each dialect.

use rcfe_ast::syntax::TypeKeyword;
use rcfe_ast::{
    AccessQualifier, AddressSpace, ImageKind, PredefinedName, Qualifiers, SourceQuery,
    StorageClass, TagKind, TypeQuery, UnaryOperator,
};
use rcfe_platform::{Language, OpenClVersion, Standard};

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
    /// Whether it is a name in classic C, as `local` is, and so may be meant as one.
    pub(crate) fn is_recent(self) -> bool {
        use Keyword::*;
        matches!(self, Space(_) | Access(_) | Kernel | Pipe | Constexpr)
            || matches!(self, Type(TypeKeyword::Half | TypeKeyword::Bool))
    }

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

pub(crate) fn find(word: &[u8], language: &Language) -> Option<Keyword> {
    every_dialect(word)
        .or_else(|| by_standard(word, language))
        .or_else(|| opencl(word, language.opencl?))
        .or_else(|| language.microsoft.then(|| microsoft(word)).flatten())
}

fn every_dialect(word: &[u8]) -> Option<Keyword> {
    use {self::Builtin as B, Keyword::*, Terminal as T, TypeKeyword::*};
    Some(match word {
        b"if" => Plain(T::If),
        b"else" => Plain(T::Else),
        b"switch" => Plain(T::Switch),
        b"case" => Plain(T::Case),
        b"default" => Plain(T::Default),
        b"while" => Plain(T::While),
        b"do" => Plain(T::Do),
        b"for" => Plain(T::For),
        b"goto" => Plain(T::Goto),
        b"return" => Plain(T::Return),
        b"break" => Break,
        b"continue" => Continue,
        b"__asm" | b"__asm__" => Plain(T::Asm),
        b"__label__" => Plain(T::LocalLabel),
        b"_Static_assert" => Plain(T::StaticAssert),

        b"typedef" => Typedef,
        b"extern" | b"__private_extern__" => Storage(StorageClass::Extern),
        b"static" => Storage(StorageClass::Static),
        b"auto" => Storage(StorageClass::Auto),
        b"register" => Storage(StorageClass::Register),
        b"_Thread_local" | b"__thread" => ThreadLocal,
        b"__inline" | b"__inline__" => Inline,
        b"_Noreturn" => Noreturn,
        b"const" | b"__const" | b"__const__" => Qualifier(Qualifiers::CONST),
        b"volatile" | b"__volatile" | b"__volatile__" => Qualifier(Qualifiers::VOLATILE),
        b"__restrict" | b"__restrict__" => Qualifier(Qualifiers::RESTRICT),
        b"_Alignas" => Plain(T::AlignAs),

        b"void" => Type(Void),
        b"_Bool" => Type(TypeKeyword::Bool),
        b"char" => Type(Char),
        b"short" => Type(Short),
        b"int" => Type(Int),
        b"long" => Type(Long),
        b"signed" | b"__signed" | b"__signed__" => Type(Signed),
        b"unsigned" => Type(Unsigned),
        b"__int128" => Type(Int128),
        b"__fp16" => Type(Half),
        b"_Float16" => Type(Float16),
        b"__bf16" => Type(BFloat16),
        b"float" => Type(Float),
        b"double" => Type(Double),
        b"__float128" => Type(Float128),
        b"_Complex" | b"__complex" | b"__complex__" => Type(Complex),
        b"_Imaginary" => Type(Imaginary),
        b"__auto_type" => Type(AutoType),
        b"struct" => Tag(TagKind::Struct),
        b"union" => Tag(TagKind::Union),
        b"enum" => Plain(T::Enum),
        b"__typeof" | b"__typeof__" => TypeOf { is_unqualified: false },
        b"__typeof_unqual" | b"__typeof_unqual__" => TypeOf { is_unqualified: true },
        b"_BitInt" | b"_ExtInt" => BitInt,

        b"sizeof" => Query(TypeQuery::SizeOf),
        b"_Alignof" => Query(TypeQuery::AlignOf),
        b"__alignof" | b"__alignof__" => Query(TypeQuery::PreferredAlignOf),
        b"_Countof" => Query(TypeQuery::CountOf),
        b"__builtin_vectorelements" => Query(TypeQuery::VectorElements),
        b"__real" | b"__real__" => Operator(UnaryOperator::Real),
        b"__imag" | b"__imag__" => Operator(UnaryOperator::Imaginary),
        b"__extension__" => Plain(T::Extension),
        b"_Generic" => Plain(T::Generic),
        b"__func__" => Predefined(PredefinedName::Func),
        b"__FUNCTION__" => Predefined(PredefinedName::Function),
        b"__PRETTY_FUNCTION__" => Predefined(PredefinedName::PrettyFunction),
        b"__objc_yes" => ObjCBool(true),
        b"__objc_no" => ObjCBool(false),
        b"__builtin_offsetof" => Plain(T::OffsetOf),
        b"__builtin_available" => Plain(T::Available),
        b"__builtin_va_arg" => Builtin(B::VaArg),
        b"__builtin_convertvector" => Builtin(B::ConvertVector),
        b"__builtin_bit_cast" => Builtin(B::BitCast),
        b"__builtin_types_compatible_p" => Builtin(B::TypesCompatible),
        b"__builtin_choose_expr" => Builtin(B::Choose),
        b"__builtin_LINE" => Builtin(B::Source(SourceQuery::Line)),
        b"__builtin_COLUMN" => Builtin(B::Source(SourceQuery::Column)),
        b"__builtin_FILE" => Builtin(B::Source(SourceQuery::File)),
        b"__builtin_FILE_NAME" => Builtin(B::Source(SourceQuery::FileName)),
        b"__builtin_FUNCTION" => Builtin(B::Source(SourceQuery::Function)),

        b"__attribute" | b"__attribute__" => GnuAttribute,
        b"_Nonnull"
        | b"_Nullable"
        | b"_Nullable_result"
        | b"_Null_unspecified"
        | b"__cdecl"
        | b"__stdcall"
        | b"__fastcall"
        | b"__thiscall"
        | b"__regcall"
        | b"__vectorcall"
        | b"__pascal"
        | b"__funcref"
        | b"__arm_streaming"
        | b"__arm_streaming_compatible"
        | b"__arm_locally_streaming" => Attribute,
        _ => return None,
    })
}

fn by_standard(word: &[u8], language: &Language) -> Option<Keyword> {
    use Keyword::*;
    let c99 = language.standard >= Standard::C99;
    let (c23, gnu) = (language.is_c23(), language.gnu_keywords);
    let has_bool = c23 || language.is_opencl();
    Some(match word {
        b"inline" if c99 || gnu => Inline,
        b"restrict" if c99 => Qualifier(Qualifiers::RESTRICT),
        b"_Atomic" if !language.is_opencl() => Atomic,
        b"asm" if gnu => Plain(Terminal::Asm),
        b"typeof" if gnu || c23 => TypeOf { is_unqualified: false },
        b"typeof_unqual" if c23 => TypeOf { is_unqualified: true },
        b"bool" if has_bool => Type(TypeKeyword::Bool),
        b"true" if has_bool => Bool(true),
        b"false" if has_bool => Bool(false),
        b"nullptr" if c23 => NullPointer,
        b"alignas" if c23 => Plain(Terminal::AlignAs),
        b"alignof" if c23 => Query(TypeQuery::AlignOf),
        b"constexpr" if c23 => Constexpr,
        b"thread_local" if c23 => ThreadLocal,
        b"static_assert" if c23 || language.microsoft => Plain(Terminal::StaticAssert),
        b"_Accum" if language.fixed_point => Type(TypeKeyword::Accum),
        b"_Fract" if language.fixed_point => Type(TypeKeyword::Fract),
        b"_Sat" if language.fixed_point => Type(TypeKeyword::Saturating),
        b"__declspec" if language.declspec || language.microsoft => Declspec,
        _ => return None,
    })
}

fn opencl(word: &[u8], version: OpenClVersion) -> Option<Keyword> {
    use {ImageKind::*, Keyword::*};
    Some(match word {
        b"kernel" | b"__kernel" => Kernel,
        b"global" | b"__global" => Space(AddressSpace::Global),
        b"local" | b"__local" => Space(AddressSpace::Local),
        b"constant" | b"__constant" => Space(AddressSpace::Constant),
        b"private" | b"__private" => Space(AddressSpace::Private),
        b"generic" | b"__generic" => Space(AddressSpace::Generic),
        b"read_only" | b"__read_only" => Access(AccessQualifier::ReadOnly),
        b"write_only" | b"__write_only" => Access(AccessQualifier::WriteOnly),
        b"read_write" | b"__read_write" => Access(AccessQualifier::ReadWrite),
        b"pipe" if version >= OpenClVersion::V2_0 => Pipe,
        b"half" => Type(TypeKeyword::Half),
        b"vec_step" => Query(TypeQuery::VectorStep),
        b"__builtin_astype" => Builtin(self::Builtin::AsType),
        b"image1d_t" => Image(Image1d),
        b"image1d_array_t" => Image(Image1dArray),
        b"image1d_buffer_t" => Image(Image1dBuffer),
        b"image2d_t" => Image(Image2d),
        b"image2d_array_t" => Image(Image2dArray),
        b"image2d_depth_t" => Image(Image2dDepth),
        b"image2d_array_depth_t" => Image(Image2dArrayDepth),
        b"image2d_msaa_t" => Image(Image2dMsaa),
        b"image2d_array_msaa_t" => Image(Image2dArrayMsaa),
        b"image2d_msaa_depth_t" => Image(Image2dMsaaDepth),
        b"image2d_array_msaa_depth_t" => Image(Image2dArrayMsaaDepth),
        b"image3d_t" => Image(Image3d),
        _ => return None,
    })
}

fn microsoft(word: &[u8]) -> Option<Keyword> {
    use Keyword::*;
    Some(match word {
        b"__int8" | b"_int8" => Type(TypeKeyword::Char),
        b"__int16" | b"_int16" => Type(TypeKeyword::Short),
        b"__int32" | b"_int32" => Type(TypeKeyword::Int),
        b"__int64" | b"_int64" => Type(TypeKeyword::Int64),
        b"__unaligned" => Qualifier(Qualifiers::UNALIGNED),
        b"_inline" => Inline,
        b"_declspec" => Declspec,
        b"_asm" => Plain(Terminal::Asm),
        b"_alignof" | b"__builtin_alignof" => Query(TypeQuery::PreferredAlignOf),
        b"__try" => Plain(Terminal::Try),
        b"__except" => Plain(Terminal::Except),
        b"__finally" => Plain(Terminal::Finally),
        b"__leave" => Leave,
        b"__uuidof" | b"_uuidof" => Builtin(self::Builtin::UuidOf),
        b"__forceinline" | b"__ptr32" | b"__ptr64" | b"__sptr" | b"__uptr" | b"__w64"
        | b"_cdecl" | b"_stdcall" | b"_fastcall" | b"_thiscall" | b"_vectorcall" => Attribute,
        _ => return None,
    })
}
