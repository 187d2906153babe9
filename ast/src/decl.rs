//! Declarations, and the table that holds them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use rcfe_base::{Location, Span, Symbol};

use crate::operator::spelled;
use crate::{Attribute, EnumId, Expr, IntegerValue, RecordId, Stmt, Type};

/// Names a declaration of one unit. Each redeclaration has an id of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeclId(NonZeroU32);

impl DeclId {
    /// Declarations are numbered densely from 0, so this can index a side table.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

/// A declaration.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Decl<'a> {
    /// What it declares.
    pub kind: DeclKind<'a>,
    /// The declared name.
    pub name: Option<Symbol>,
    /// Where the name is, or would be.
    pub location: Location,
    /// Its first and last token.
    pub span: Span,
    /// The entity's type; for a typedef, the type that it names. `void` where none applies.
    pub ty: Type,
    /// Its attributes, those inherited from earlier declarations included.
    pub attributes: &'a [Attribute<'a>],
    /// The previous declaration of the same entity.
    pub previous: Option<DeclId>,
    /// Whether sema made it up, as for a builtin or an undeclared function.
    pub is_implicit: bool,
    /// Whether anything names it.
    pub is_referenced: bool,
    /// Whether an error was reported for it. Its uses report none.
    pub is_invalid: bool,
}

impl<'a> Decl<'a> {
    #[doc(hidden)]
    pub fn new(
        kind: DeclKind<'a>,
        name: Option<Symbol>,
        at: Location,
        span: Span,
        ty: Type,
    ) -> Self {
        Self {
            kind,
            name,
            location: at,
            span,
            ty,
            attributes: &[],
            previous: None,
            is_implicit: false,
            is_referenced: false,
            is_invalid: false,
        }
    }
}

/// The sorts of declaration.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum DeclKind<'a> {
    /// An object.
    Variable(Variable<'a>),
    /// A parameter of a function or block.
    Parameter(Variable<'a>),
    /// A function.
    Function(Function<'a>),
    /// A typedef name.
    Typedef,
    /// A `struct` or `union`.
    Record {
        /// The type, shared by all of its declarations.
        record: RecordId,
        /// For the definition, everything between the braces: fields, nested tags and assertions.
        members: Option<&'a [DeclId]>,
    },
    /// A member of a record.
    Field(Field<'a>),
    /// A member of an anonymous member, with the fields that lead to it, outermost first.
    IndirectField(&'a [DeclId]),
    /// An `enum`.
    Enum {
        /// The type, shared by all of its declarations.
        enumeration: EnumId,
        /// For the definition, its enumerators.
        enumerators: Option<&'a [DeclId]>,
    },
    /// A constant of an enumeration.
    Enumerator {
        /// The value.
        value: IntegerValue,
        /// The expression after `=`.
        initializer: Option<&'a Expr<'a>>,
    },
    /// A label.
    Label,
    /// The function inside a block literal.
    Block(&'a Block<'a>),
    /// `_Static_assert(condition, message)`
    StaticAssert {
        /// What must hold.
        condition: &'a Expr<'a>,
        /// The string literal to report otherwise.
        message: Option<&'a Expr<'a>>,
    },
    /// `asm("text");` at file scope, with its string literal.
    FileScopeAsm(&'a Expr<'a>),
    /// OpenMP's `threadprivate`, `allocate`, `requires`, `declare reduction` or `declare mapper`.
    OpenMp(&'a crate::openmp::Directive<'a>),
    /// `#pragma comment(kind, "text")`
    PragmaComment {
        /// `lib`, `linker` and so on.
        kind: &'a str,
        /// The string, or nothing.
        text: &'a str,
    },
    /// `#pragma detect_mismatch("name", "value")`
    PragmaDetectMismatch {
        /// The first string.
        name: &'a str,
        /// The second string.
        value: &'a str,
    },
    /// A lone `;` at file scope.
    Empty,
}

spelled! {
    /// A storage-class specifier.
    StorageClass { Extern "extern", Static "static", Auto "auto", Register "register", }
}

/// Whether declarations in other scopes and units can denote the same entity (C23 6.2.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Linkage {
    /// No other declaration can.
    #[default]
    None,
    /// Those of this unit can.
    Internal,
    /// Those of any unit can.
    External,
}

/// What is particular to an object or a parameter.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Variable<'a> {
    /// The storage class as written.
    pub storage_class: Option<StorageClass>,
    /// Its linkage.
    pub linkage: Linkage,
    /// Whether it is declared outside any function.
    pub is_file_scope: bool,
    /// Whether it lasts as long as the program or its thread, as all in `constant` memory do.
    pub has_static_storage: bool,
    /// `_Thread_local` or `__thread`
    pub is_thread_local: bool,
    /// `constexpr`
    pub is_constexpr: bool,
    /// Whether it is a parameter like `int a[static 4]`, which points to at least so many elements.
    pub has_static_length: bool,
    /// The initializer, converted to the object's type.
    pub initializer: Option<&'a Expr<'a>>,
}

/// What is particular to a function.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Function<'a> {
    /// The storage class as written.
    pub storage_class: Option<StorageClass>,
    /// Its linkage.
    pub linkage: Linkage,
    /// Whether this declaration says `inline`.
    pub is_inline: bool,
    /// Whether it is an OpenCL kernel.
    pub is_kernel: bool,
    /// The parameters.
    pub parameters: &'a [DeclId],
    /// The body, in a definition.
    pub body: Option<&'a Stmt<'a>>,
}

node! {
    /// What is particular to a member of a record.
    #[derive(Clone, Copy)]
    pub struct Field<'a> {
        /// The record that it belongs to.
        pub record: RecordId,
        /// Its position among that record's fields, unnamed ones included.
        pub index: u32,
        /// Its distance from the start of the record, in bits.
        pub bit_offset: u64,
        /// For a bit-field, its width: an [`crate::ExprKind::Constant`].
        pub width: Option<&'a Expr<'a>>,
    }
}

impl Field<'_> {
    /// The width of a bit-field, in bits.
    pub fn bit_width(&self) -> Option<u32> {
        match self.width?.kind {
            crate::ExprKind::Constant { value, .. } => u32::try_from(value.get()).ok(),
            _ => None,
        }
    }
}

node! {
    /// The function inside a block literal.
    pub struct Block<'a> {
        /// The parameters.
        pub parameters: &'a [DeclId],
        /// The variables of enclosing functions that the body uses.
        pub captures: &'a [DeclId],
        /// The body.
        pub body: &'a Stmt<'a>,
    }
}

/// Every declaration of a unit, in the order in which sema met them.
#[derive(Debug, Default)]
pub struct Decls<'a>(Vec<Decl<'a>>);

impl<'a> Decls<'a> {
    #[inline]
    pub fn add(&mut self, decl: Decl<'a>) -> DeclId {
        crate::push_entry(&mut self.0, decl);
        DeclId::from_index(self.0.len() - 1)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (DeclId, &Decl<'a>)> {
        self.0.iter().enumerate().map(|(index, decl)| (DeclId::from_index(index), decl))
    }

    /// A declaration and the earlier ones of the same entity, latest first.
    pub fn redeclarations(&self, latest: DeclId) -> impl Iterator<Item = DeclId> {
        std::iter::successors(Some(latest), |&id| self[id].previous)
    }
}

impl<'a> Index<DeclId> for Decls<'a> {
    type Output = Decl<'a>;

    #[inline]
    fn index(&self, id: DeclId) -> &Decl<'a> {
        &self.0[id.index()]
    }
}

impl IndexMut<DeclId> for Decls<'_> {
    #[inline]
    fn index_mut(&mut self, id: DeclId) -> &mut Self::Output {
        &mut self.0[id.index()]
    }
}
