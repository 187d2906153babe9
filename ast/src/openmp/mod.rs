//! OpenMP's directives, clauses and expressions, which `-fopenmp` enables.
//!
//! The tree holds what was written, typed. It has none of the helper expressions and declarations
//! that a compiler makes to lower a construct.

mod clause;
mod directive;
#[doc(hidden)]
pub mod syntax;

pub use clause::{ClauseKind, Modifier};
pub use directive::{DirectiveKind, Subject};
use rcfe_base::Span;

use crate::{DeclId, Expr, Stmt};

node! {
    /// `#pragma omp kind(items) clauses`, with the statement that it applies to.
    pub struct Directive<'a> {
        /// Which directive it is.
        pub kind: DirectiveKind,
        /// The name of a `critical` section.
        pub name: Option<&'a str>,
        /// The construct that `cancel` or `cancellation point` names.
        pub construct: Option<DirectiveKind>,
        /// The variables that `declare reduction` and `declare mapper` provide.
        pub variables: &'a [DeclId],
        /// The list after `flush`, `depobj`, `threadprivate` or `allocate`; a reduction's combiner.
        pub items: &'a [Expr<'a>],
        /// The clauses, in written order.
        pub clauses: &'a [Clause<'a>],
        /// The block or loop.
        pub body: Option<&'a Stmt<'a>>,
    }
}

impl<'a> Directive<'a> {
    /// The first clause of a kind.
    pub fn clause(&self, kind: ClauseKind) -> Option<&'a Clause<'a>> {
        self.clauses.iter().find(|clause| clause.kind == kind)
    }

    /// The items, then the expressions of each clause.
    pub fn expressions(&self) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
        let of_clause =
            |it: &'a Clause<'a>| it.iterator.into_iter().chain(it.items).chain(it.value);
        self.items.iter().chain(self.clauses.iter().flat_map(of_clause))
    }
}

node! {
    /// `kind(modifiers, identifier : items : value)`, with the parts that the kind has.
    #[derive(Clone, Copy)]
    pub struct Clause<'a> {
        /// Which clause it is.
        pub kind: ClauseKind,
        /// Its first and last token.
        pub span: Span,
        /// Its fixed words, in written order.
        pub modifiers: &'a [Modifier],
        /// The operator or name of a reduction, the name of a mapper, or the directive of an `if`.
        pub identifier: Option<&'a str>,
        /// Its `iterator(...)`.
        pub iterator: Option<&'a Expr<'a>>,
        /// Its list of variables, array sections or sizes.
        pub items: &'a [Expr<'a>],
        /// Its condition, count, chunk size, step, alignment or allocator.
        pub value: Option<&'a Expr<'a>>,
    }
}

/// The expressions that only a clause can hold.
#[derive(Debug)]
#[non_exhaustive]
pub enum Expression<'a> {
    /// `base[lower : length : stride]`, whose type is that of one element.
    ArraySection {
        /// An array, a pointer or another section.
        base: &'a Expr<'a>,
        /// The first index.
        lower: Option<&'a Expr<'a>>,
        /// How many elements there are.
        length: Option<&'a Expr<'a>>,
        /// The distance between them.
        stride: Option<&'a Expr<'a>>,
    },
    /// `([rows][columns])base`, whose type is that of one element.
    ArrayShaping {
        /// The sizes.
        dimensions: &'a [Expr<'a>],
        /// The pointer.
        base: &'a Expr<'a>,
    },
    /// `iterator(i = begin : end : step, ...)`
    Iterator(&'a [Range<'a>]),
}

node! {
    /// One variable of an iterator.
    pub struct Range<'a> {
        /// The variable.
        pub variable: DeclId,
        /// Its first value, the value that it stops at, and perhaps its step.
        pub bounds: &'a [Expr<'a>],
    }
}

impl<'a> Expression<'a> {
    /// The node's name in clang's dumps.
    pub fn schema_name(&self) -> &'static str {
        match self {
            Self::ArraySection { .. } => "ArraySectionExpr",
            Self::ArrayShaping { .. } => "OMPArrayShapingExpr",
            Self::Iterator(_) => "OMPIteratorExpr",
        }
    }

    /// The operands, in the order of clang's dumps.
    pub fn operands(&self) -> Vec<&'a Expr<'a>> {
        match *self {
            Self::ArraySection { base, lower, length, stride } => {
                [Some(base), lower, length, stride].into_iter().flatten().collect()
            }
            Self::ArrayShaping { dimensions, base } => dimensions.iter().chain([base]).collect(),
            Self::Iterator(ranges) => ranges.iter().flat_map(|range| range.bounds).collect(),
        }
    }
}
