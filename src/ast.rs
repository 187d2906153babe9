//! The nodes of the typed tree, which a [`Unit`](crate::Unit) gives their meaning.
//!
//! The tree has clang's shape, implicit casts included. A [`Visitor`] walks it without recursion, so
//! a tree of any depth is safe on any thread.
//!
//! ```
//! use rcfe::ast::{Expr, ExprKind, Flow, Visitor};
//!
//! struct Calls<'u, 'a>(&'u rcfe::Unit<'a>, Vec<&'a str>);
//!
//! impl<'a> Visitor<'a> for Calls<'_, 'a> {
//!     fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
//!         if let ExprKind::Call(call) = &expr.kind {
//!             self.1.extend(call.direct_callee().and_then(|callee| self.0.name(callee)));
//!         }
//!         Flow::Descend
//!     }
//! }
//!
//! let arena = rcfe::Arena::new();
//! let source = "kernel void roots(global float *x) { x[0] = sqrt(x[get_global_id(0)]); }";
//! let unit = rcfe::analyze(&arena, "roots.cl", source, &rcfe::Options::new());
//! let mut calls = Calls(&unit, Vec::new());
//! unit.walk(&mut calls);
//! assert_eq!(calls.1, ["sqrt", "get_global_id"]);
//! ```

pub use attribute::{Attribute, AttributeKind};
pub use comment::Comments;
pub use rcfe_ast::visit::{Flow, Node, Visitor};
pub use rcfe_base::literal::{Character, Encoding, StringLiteral};
pub use rcfe_base::{Location, Position, Span, Symbol};

// Declarations.
pub use rcfe_ast::{
    Block, Decl, DeclId, DeclKind, Field, Function, Linkage, StorageClass, Variable,
};

// Statements.
pub use rcfe_ast::{Asm, AsmOperand, Attributed, Case, For, If, Stmt, StmtKind};

// Expressions.
pub use rcfe_ast::{
    Association, BinaryOperator, Call, CastKind, CompoundAssign, Conditional, DesignatedInit,
    Designator, Expr, ExprKind, FloatValue, GenericSelection, InitElement, InitList, IntegerValue,
    OffsetOf, PredefinedName, SourceQuery, TypeQuery, UnaryOperator, ValueCategory,
};

// Types.
pub use rcfe_ast::{
    AccessQualifier, AddressSpace, ArraySize, BuiltinType, EnumId, Enumeration, FixedPoint,
    FunctionType, Identity, ImageKind, Layout, Qualifiers, Record, RecordId, TagKind, Type,
    TypeKind,
};

/// Typed attributes.
///
/// [`AttributeKind`] has a variant for each attribute, under clang's name. Code that treats all
/// attributes alike reads their payloads through [`AttributeKind::fields`].
pub mod attribute {
    pub use rcfe_ast::attribute::{
        AcquireSpelling, AddressSpaceSpelling, AlignedSpelling, AllocatorKind,
        AlwaysInlineSpelling, ArmInterruptKind, AssertSpelling, Attribute, AttributeForm,
        AttributeKind, Availability, BlockCapture, BranchState, BridgeRelated, CallStandard,
        CapabilitySpelling, ConstInitSpelling, ConsumedState, CountedBySpelling, DeclareSimd,
        DeclareVariant, DiagnoseSeverity, ErrorSpelling, Extensibility, FieldValue, Fields,
        FinalSpelling, GuardOption, InheritanceSpelling, LinearModifier, LongCallSpelling,
        LoopHintSpelling, LoopOption, LoopState, MethodFamily, MipsInterruptKind,
        ObjectSizeSpelling, OwnershipSpelling, ReleaseSpelling, RequiresSpelling, RestrictSpelling,
        ReturnThunk, RiscVInterruptKind, SectionSpelling, ShortCallSpelling, SwiftWrapper,
        TargetMapping, TryAcquireSpelling, TypeTagSpelling, UnknownAttribute, UnusedResultSpelling,
        UnusedSpelling, Version, VisibilityKind, XRaySpelling, ZeroedRegisters,
    };
}

/// Documentation comments. They are found in the source, and parsed, when they are first asked for.
pub mod comment {
    pub use rcfe_ast::comment::{Comment, CommentKind, Comments, Direction};
}

/// OpenMP's directives, clauses and expressions, which `-fopenmp` enables.
///
/// The tree holds what was written, typed. It has none of the helper expressions and declarations
/// that a compiler makes to lower a construct.
pub mod openmp {
    pub use rcfe_ast::openmp::{
        Clause, ClauseKind, Directive, DirectiveKind, Expression, Modifier, Range, Subject,
    };
}
