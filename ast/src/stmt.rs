//! Statements.

use rcfe_base::literal::StringLiteral;
use rcfe_base::{Location, Span, Symbol};

use crate::syntax::ParsedStmt;
use crate::{Attribute, DeclId, Expr};

node! {
    /// A statement.
    pub struct Stmt<'a> {
        /// What sort of statement it is, and its parts.
        pub kind: StmtKind<'a>,
        /// Its first and last token.
        pub span: Span,
    }
}

const _: () = assert!(size_of::<Stmt<'_>>() <= 32);

impl Stmt<'_> {
    /// Moves the node out, so that another can be built from it in its place.
    #[doc(hidden)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(StmtKind::Null, self.span))
    }
}

/// The sorts of statement.
#[derive(Debug)]
#[non_exhaustive]
pub enum StmtKind<'a> {
    /// A form that sema replaces; a finished tree has none.
    #[doc(hidden)]
    Parsed(ParsedStmt<'a>),
    /// `;`, and a statement that could not be read.
    Null,
    /// `expression;`
    Expr(&'a mut Expr<'a>),
    /// A declaration: the tags that it defines, then its declarators.
    Decl(&'a [DeclId]),
    /// `{ ... }`
    Compound(&'a mut [Stmt<'a>]),
    /// `if (condition) then else otherwise`
    If(&'a mut If<'a>),
    /// `switch (condition) body`
    Switch {
        /// The controlling expression.
        condition: &'a mut Expr<'a>,
        /// The body.
        body: &'a mut Stmt<'a>,
    },
    /// `case value: body`
    Case(&'a mut Case<'a>),
    /// `default: body`
    Default(&'a mut Stmt<'a>),
    /// `while (condition) body`
    While {
        /// The controlling expression.
        condition: &'a mut Expr<'a>,
        /// The body.
        body: &'a mut Stmt<'a>,
    },
    /// `do body while (condition);`
    Do {
        /// The body.
        body: &'a mut Stmt<'a>,
        /// The controlling expression.
        condition: &'a mut Expr<'a>,
    },
    /// `for (init; condition; step) body`
    For(&'a mut For<'a>),
    /// `label: body`
    Label {
        /// The label's declaration.
        label: DeclId,
        /// The statement after it.
        body: &'a mut Stmt<'a>,
    },
    /// `goto label;`
    Goto(DeclId),
    /// GNU's `goto *address;`
    IndirectGoto(&'a mut Expr<'a>),
    /// `continue;`
    Continue,
    /// `break;`
    Break,
    /// `return value;`
    Return(Option<&'a mut Expr<'a>>),
    /// A statement with attributes or loop hints.
    Attributed(&'a mut Attributed<'a>),
    /// GNU's `asm(...)`
    Asm(&'a mut Asm<'a>),
    /// Microsoft's `__asm { ... }`, with its instructions as text.
    MicrosoftAsm(&'a str),
    /// Microsoft's `__try`.
    SehTry {
        /// The guarded block.
        body: &'a mut Stmt<'a>,
        /// A [`StmtKind::SehExcept`] or a [`StmtKind::SehFinally`].
        handler: &'a mut Stmt<'a>,
    },
    /// Microsoft's `__except (filter) body`
    SehExcept {
        /// The expression that decides whether the handler runs.
        filter: &'a mut Expr<'a>,
        /// The handler.
        body: &'a mut Stmt<'a>,
    },
    /// Microsoft's `__finally body`
    SehFinally(&'a mut Stmt<'a>),
    /// Microsoft's `__leave;`
    SehLeave,
    /// `#pragma omp ...`, with its block or loop.
    OpenMp(&'a crate::openmp::Directive<'a>),
    /// The block of an OpenMP construct that runs apart from the function around it.
    Captured(&'a Stmt<'a>),
}

node! {
    /// `if (condition) then else otherwise`
    pub struct If<'a> {
        /// The controlling expression.
        pub condition: &'a mut Expr<'a>,
        /// What runs when it holds.
        pub then: &'a mut Stmt<'a>,
        /// What runs when it doesn't.
        pub otherwise: Option<&'a mut Stmt<'a>>,
    }
}

node! {
    /// `case value: body`, or GNU's `case value ... last: body`
    pub struct Case<'a> {
        /// The value, or the start of the range.
        pub value: &'a mut Expr<'a>,
        /// The end of the range.
        pub last: Option<&'a mut Expr<'a>>,
        /// The statement after the label.
        pub body: &'a mut Stmt<'a>,
    }
}

node! {
    /// `for (init; condition; step) body`
    pub struct For<'a> {
        /// The declaration or expression statement that runs first.
        pub init: Option<&'a mut Stmt<'a>>,
        /// The controlling expression.
        pub condition: Option<&'a mut Expr<'a>>,
        /// What is evaluated after each round.
        pub step: Option<&'a mut Expr<'a>>,
        /// The body.
        pub body: &'a mut Stmt<'a>,
    }
}

node! {
    /// A statement with attributes or loop hints.
    pub struct Attributed<'a> {
        /// The attributes.
        pub attributes: &'a [Attribute<'a>],
        /// The statement that they apply to.
        pub body: &'a mut Stmt<'a>,
    }
}

node! {
    /// GNU's `asm volatile goto ("text" : outputs : inputs : clobbers : labels)`
    pub struct Asm<'a> {
        /// The instructions, a string literal.
        pub template: &'a mut Expr<'a>,
        /// Whether `volatile` is written.
        pub is_volatile: bool,
        /// Whether it has no colon, so that `%` in the template means nothing.
        pub is_basic: bool,
        /// The operands that it writes.
        pub outputs: &'a mut [AsmOperand<'a>],
        /// The operands that it reads.
        pub inputs: &'a mut [AsmOperand<'a>],
        /// The string literals that name what else it changes.
        pub clobbers: &'a mut [Expr<'a>],
        /// The labels that it may jump to, each a [`crate::ExprKind::LabelAddress`].
        pub labels: &'a mut [Expr<'a>],
    }
}

node! {
    /// `[name] "constraint" (value)`
    pub struct AsmOperand<'a> {
        /// The name by which the template may refer to it.
        pub name: Option<Symbol>,
        /// The constraint.
        pub constraint: &'a StringLiteral<'a>,
        /// Where the constraint is.
        pub constraint_at: Location,
        /// The operand.
        pub value: &'a mut Expr<'a>,
    }
}
