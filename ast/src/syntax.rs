//! The nodes that only the parser builds: what was written, where its meaning depends on
//! declarations. Sema consumes them, so a finished tree has none.

use rcfe_base::literal::{Number, StringLiteral};
use rcfe_base::{Location, Span, Symbol};

use crate::openmp::syntax::ParsedDirective;
use crate::{
    AccessQualifier, AddressSpace, Expr, ImageKind, PredefinedName, Qualifiers, Stmt, StorageClass,
    TagKind, TypeQuery,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub location: Location,
}

/// Receives the unit from the parser, a declaration at a time.
pub trait Sink<'a> {
    fn declaration(&mut self, declaration: ExternalDeclaration<'a>);

    /// A pragma that switches state. It arrives before the top-level declaration around it.
    fn pragma(&mut self, pragma: Pragma<'a>);

    /// An OpenMP directive at file scope.
    fn directive(&mut self, _directive: &'a mut ParsedDirective<'a>) {}

    /// Gives back a declaration that is no longer needed, so that the parser can reuse its memory.
    fn take_spent(&mut self) -> Option<&'a mut Declaration<'a>> {
        None
    }

    /// Whether the language predeclares `name` as a typedef (`float4`, `__builtin_va_list`). Asked
    /// once per name, when the parser first meets it.
    fn is_predeclared_type(&mut self, name: Symbol) -> bool;
}

#[derive(Debug)]
pub enum ExternalDeclaration<'a> {
    Declaration(&'a mut Declaration<'a>),
    Function(&'a mut FunctionDefinition<'a>),
    StaticAssert(&'a mut StaticAssert<'a>),
    Asm { text: &'a mut Expr<'a>, span: Span },
    Empty(Location),
}

/// The forms of expression that sema replaces. The others the parser builds as they stay.
#[derive(Debug)]
pub enum ParsedExpr<'a> {
    Name(Symbol),
    /// A decimal or other integer literal without suffix that fits in 31 bits: most of them.
    SmallInteger(u32),
    Number(&'a Number<'a>),
    Predefined(PredefinedName),
    /// The name is the last token of the span.
    Member(&'a mut Member<'a>),
    /// `(type)operand`. A vector literal is a cast of a parenthesized comma expression, possibly
    /// under postfix operators.
    Cast(&'a mut Typed<'a>),
    /// `(type){...}`; the operand is a [`ParsedExpr::InitList`].
    CompoundLiteral(&'a mut Typed<'a>),
    InitList(&'a mut InitItems<'a>),
    /// `sizeof(type)`. With an expression, the parser builds [`crate::ExprKind::TypeQuery`].
    TypeQuery(TypeQuery, &'a mut TypeName<'a>),
    /// `common ?: otherwise`, as a conditional whose `then` is an empty recovery node.
    BinaryConditional(&'a mut crate::Conditional<'a>),
    Generic(&'a mut Generic<'a>),
    LabelAddress(Symbol),
    Block(&'a mut BlockLiteral<'a>),
    VaArg(&'a mut Typed<'a>),
    ConvertVector(&'a mut Typed<'a>),
    /// `__builtin_astype(operand, type)`
    AsType(&'a mut Typed<'a>),
    BitCast(&'a mut Typed<'a>),
    OffsetOf(&'a mut OffsetOf<'a>),
    TypesCompatible(&'a mut [TypeName<'a>; 2]),
}

#[derive(Debug)]
pub struct Member<'a> {
    pub base: &'a mut Expr<'a>,
    pub is_arrow: bool,
    pub operator_at: Location,
    pub name: Symbol,
}

/// A type name and an expression.
#[derive(Debug)]
pub struct Typed<'a> {
    pub type_name: &'a mut TypeName<'a>,
    pub operand: &'a mut Expr<'a>,
}

#[derive(Debug)]
pub struct InitItems<'a> {
    pub items: &'a mut [InitItem<'a>],
}

#[derive(Debug)]
pub struct InitItem<'a> {
    pub designators: &'a mut [Designator<'a>],
    pub value: &'a mut Expr<'a>,
}

#[derive(Debug)]
pub enum Designator<'a> {
    Field(Name),
    Index(&'a mut Expr<'a>),
    Range(&'a mut Expr<'a>, &'a mut Expr<'a>),
}

#[derive(Debug)]
pub struct OffsetOf<'a> {
    pub type_name: &'a mut TypeName<'a>,
    pub path: &'a mut [Designator<'a>],
}

#[derive(Debug)]
pub enum TypeOrExpr<'a> {
    Type(&'a mut TypeName<'a>),
    Expr(&'a mut Expr<'a>),
}

#[derive(Debug)]
pub struct Generic<'a> {
    pub control: TypeOrExpr<'a>,
    pub associations: &'a mut [Association<'a>],
}

#[derive(Debug)]
pub struct Association<'a> {
    /// `None` for `default`.
    pub type_name: Option<&'a mut TypeName<'a>>,
    pub location: Location,
    pub value: &'a mut Expr<'a>,
}

#[derive(Debug)]
pub struct BlockLiteral<'a> {
    /// What stands between `^` and `{`. The specifiers are empty when no result type is written.
    pub signature: Option<&'a mut TypeName<'a>>,
    pub body: &'a mut Stmt<'a>,
}

/// The forms of statement that sema replaces.
#[derive(Debug)]
pub enum ParsedStmt<'a> {
    Declaration(&'a mut Declaration<'a>),
    StaticAssert(&'a mut StaticAssert<'a>),
    /// `__label__ a, b;`
    LocalLabels(&'a mut LocalLabels<'a>),
    /// The name is the first token of the span.
    Label(&'a mut Labeled<'a>),
    Goto(Name),
    Attributed(&'a mut Attributed<'a>),
    OpenMp(&'a mut ParsedDirective<'a>),
    /// Tokens that were skipped after a syntax error. They may have declared or returned anything.
    Error,
}

#[derive(Debug)]
pub struct LocalLabels<'a> {
    pub names: &'a [Name],
}

#[derive(Debug)]
pub struct Labeled<'a> {
    pub name: Symbol,
    pub attributes: Attributes<'a>,
    pub body: &'a mut Stmt<'a>,
}

#[derive(Debug)]
pub struct Attributed<'a> {
    pub attributes: Attributes<'a>,
    pub body: &'a mut Stmt<'a>,
}

#[derive(Debug)]
pub struct StaticAssert<'a> {
    pub condition: &'a mut Expr<'a>,
    pub message: Option<&'a mut Expr<'a>>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Declaration<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarators: &'a mut [InitDeclarator<'a>],
    pub span: Span,
}

#[derive(Debug)]
pub struct InitDeclarator<'a> {
    pub declarator: Declarator<'a>,
    /// The string literal of `asm("name")`.
    pub asm_label: Option<&'a mut Expr<'a>>,
    /// After a syntax error in it, an [`crate::ExprKind::Recovery`].
    pub initializer: Option<&'a mut Expr<'a>>,
}

#[derive(Debug)]
pub struct FunctionDefinition<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
    /// The declarations between `)` and `{` of a K&R definition.
    pub parameter_declarations: &'a mut [Declaration<'a>],
    pub body: &'a mut Stmt<'a>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct TypeName<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
    pub span: Span,
}

/// In written order. Sema checks the combination; no type specifier at all means implicit `int`.
pub type Specifiers<'a> = &'a mut [Specifier<'a>];

#[derive(Debug)]
pub struct Specifier<'a> {
    pub kind: SpecifierKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum SpecifierKind<'a> {
    Typedef,
    /// C23's type-inferring `auto` is `Storage(Auto)` without a type specifier.
    Storage(StorageClass),
    ThreadLocal,
    Constexpr,
    Inline,
    Noreturn,
    Kernel,
    /// One of `const`, `volatile`, `restrict` and `__unaligned`.
    Qualifier(Qualifiers),
    /// `_Atomic` as a qualifier.
    AtomicQualifier,
    AddressSpace(AddressSpace),
    Access(AccessQualifier),
    Pipe,
    Keyword(TypeKeyword),
    Image(ImageKind),
    TypedefName(Symbol),
    /// An identifier that stands where only a type can, but that no typedef in scope declares.
    /// Sema reports it, with a suggestion.
    UnknownName(Symbol),
    Record(&'a mut RecordSpecifier<'a>),
    Enum(&'a mut EnumSpecifier<'a>),
    /// `_Atomic(type)`
    Atomic(&'a mut TypeName<'a>),
    BitInt(&'a mut Expr<'a>),
    TypeOf {
        operand: TypeOrExpr<'a>,
        is_unqualified: bool,
    },
    AlignAs(TypeOrExpr<'a>),
    Attributes(Attributes<'a>),
    /// A syntax error has been reported here; the type is the error type.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKeyword {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Signed,
    Unsigned,
    Int128,
    /// Microsoft's `__int64`; its `__int8` to `__int32` are `Char`, `Short` and `Int`.
    Int64,
    /// OpenCL's `half`, and `__fp16`.
    Half,
    Float16,
    BFloat16,
    Float,
    Double,
    Float128,
    Complex,
    Imaginary,
    Accum,
    Fract,
    Saturating,
    /// `__auto_type`
    AutoType,
}

#[derive(Debug)]
pub struct RecordSpecifier<'a> {
    pub kind: TagKind,
    pub name: Option<Name>,
    /// Those after the keyword, and the GNU ones directly after the closing brace.
    pub attributes: Attributes<'a>,
    pub members: Option<&'a mut [RecordMember<'a>]>,
    /// The braces, when there are members.
    pub braces: Span,
}

#[derive(Debug)]
pub enum RecordMember<'a> {
    Fields {
        specifiers: Specifiers<'a>,
        declarators: &'a mut [FieldDeclarator<'a>],
        span: Span,
    },
    StaticAssert(&'a mut StaticAssert<'a>),
    /// Tokens that were skipped after a syntax error.
    Error,
}

#[derive(Debug)]
pub struct FieldDeclarator<'a> {
    pub declarator: Declarator<'a>,
    pub width: Option<&'a mut Expr<'a>>,
}

#[derive(Debug)]
pub struct EnumSpecifier<'a> {
    pub name: Option<Name>,
    /// Those after the keyword, and the GNU ones directly after the closing brace.
    pub attributes: Attributes<'a>,
    pub underlying: Option<Specifiers<'a>>,
    pub enumerators: Option<&'a mut [Enumerator<'a>]>,
    pub braces: Span,
}

#[derive(Debug)]
pub struct Enumerator<'a> {
    pub name: Name,
    pub attributes: Attributes<'a>,
    pub value: Option<&'a mut Expr<'a>>,
}

#[derive(Debug, Default)]
pub struct Declarator<'a> {
    pub name: Option<Name>,
    /// From the name outwards: `*a[2]` is an array, then a pointer. Sema applies them in reverse.
    pub derivations: &'a mut [Derivation<'a>],
    /// The attributes of the declared entity that stand before or after this one declarator.
    pub attributes: Attributes<'a>,
    /// [`Span::NONE`] for an empty abstract declarator.
    pub span: Span,
}

#[derive(Debug)]
pub struct Derivation<'a> {
    pub kind: DerivationKind<'a>,
    /// The `*`, `^`, `[` or `(`.
    pub location: Location,
    /// The qualifiers and attributes after `*` or `^`, inside `[`, or just inside a grouping `(`;
    /// and the `[[attributes]]` after `]` or `)`. `static` inside `[` is among them.
    pub qualifiers: Specifiers<'a>,
}

#[derive(Debug)]
pub enum DerivationKind<'a> {
    Pointer,
    BlockPointer,
    Paren,
    /// `[size]` or `[]`
    Array(Option<&'a mut Expr<'a>>),
    /// `[*]`
    StarArray,
    /// `(void)` is one unnamed parameter here, and `()` is an empty `IdentifierList`.
    Prototype {
        parameters: &'a mut [Parameter<'a>],
        ellipsis: Option<Location>,
    },
    IdentifierList(&'a [Name]),
}

pub type Parameter<'a> = TypeName<'a>;

pub type Attributes<'a> = &'a mut [ParsedAttribute<'a>];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeSyntax {
    /// `__attribute__((name))`
    Gnu,
    /// `[[scope::name]]`
    Standard,
    /// `__declspec(name)`
    Declspec,
    /// A keyword that acts as an attribute: `_Nonnull`, `__stdcall`, `__ptr32`, `__forceinline`.
    Keyword,
    /// A loop hint. `#pragma unroll 4` is `unroll(4)`; `#pragma clang loop a(x) b(y)` is the two
    /// attributes `loop::a(x)` and `loop::b(y)`.
    Pragma,
}

#[derive(Debug)]
pub struct ParsedAttribute<'a> {
    pub syntax: AttributeSyntax,
    pub scope: Option<Symbol>,
    /// As written, with any surrounding underscores.
    pub name: Symbol,
    pub arguments: &'a mut [AttributeArgument<'a>],
    /// The spellings of the tokens between the parentheses; `None` without parentheses.
    pub tokens: Option<&'a [&'a [u8]]>,
    pub span: Span,
}

/// The parser knows no attribute, so it reads each argument by its form alone.
#[derive(Debug)]
pub enum AttributeArgument<'a> {
    /// A lone word that names no type (`printf`, `QI`) is a [`ParsedExpr::Name`], bound or not.
    Expr(&'a mut Expr<'a>),
    Type(&'a mut TypeName<'a>),
    /// Neither, such as `introduced=10.4.1`: the attribute's tokens tell.
    Other(Span),
}

/// A pragma that switches state, or that declares something. The parser has checked its form.
#[derive(Debug)]
pub struct Pragma<'a> {
    pub kind: PragmaKind<'a>,
    pub location: Location,
}

#[derive(Debug)]
pub enum PragmaKind<'a> {
    /// `#pragma OPENCL EXTENSION name : enable`, or `disable`. The name may be `all`.
    OpenClExtension {
        name: Name,
        is_enabled: bool,
    },
    /// `#pragma pack(...)`; `pack()` is `Set` without an alignment.
    Pack {
        action: PackAction,
        label: Option<Symbol>,
        alignment: Option<u32>,
    },
    /// `#pragma ms_struct on`, or `off`
    MicrosoftLayout(bool),
    /// `#pragma options align=mode`
    Align(Name),
    /// `#pragma clang section kind="name"`, one for each kind.
    Section {
        kind: Name,
        name: &'a StringLiteral<'a>,
    },
    /// `#pragma weak name`, or `#pragma weak name = target`
    Weak {
        name: Name,
        target: Option<Name>,
    },
    /// `#pragma unused(name)`, one for each name.
    Unused(Name),
    Comment {
        kind: &'a str,
        text: &'a str,
    },
    DetectMismatch {
        name: &'a str,
        value: &'a str,
    },
    /// `#pragma vtordisp(n)`
    VtorDisp(u32),
    /// `#pragma init_seg(name)`
    InitSegment(&'a str),
    /// `#pragma clang arc_cf_code_audited begin`, or `end`
    AuditedTransfer(bool),
    /// `#pragma rcfe intrinsics "header"`, in the built-in header of that name.
    Intrinsics(&'static str),
    Target(TargetPragma<'a>),
    Attribute(AttributeRegion<'a>),
    /// `#pragma GCC visibility push(kind)`; `None` for `pop`.
    Visibility(Option<Name>),
    /// `#pragma redefine_extname name symbol`
    ExternalName {
        name: Name,
        symbol: &'a str,
    },
}

/// A step of `#pragma clang attribute`. A region may have a name.
#[derive(Debug)]
pub enum AttributeRegion<'a> {
    Push(Option<Symbol>),
    /// Each subject is a rule as written, without spaces: `variable(is_global)`.
    Add {
        attributes: Attributes<'a>,
        subjects: &'a [&'a str],
    },
    Pop(Option<Symbol>),
}

/// A step of `#pragma GCC target`, which gives functions features.
#[derive(Clone, Copy, Debug)]
pub enum TargetPragma<'a> {
    Push,
    /// A list as in `__attribute__((target("…")))`.
    Add(&'a str),
    Reset,
    Pop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackAction {
    Set,
    Push,
    Pop,
}
