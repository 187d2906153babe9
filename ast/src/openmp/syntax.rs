//! Directives as the parser leaves them. Their form has been checked, and nothing else.

use rcfe_base::Span;

use super::{Clause, DirectiveKind};
use crate::syntax::{Name, TypeName};
use crate::{Expr, Stmt};

#[derive(Debug)]
pub struct ParsedDirective<'a> {
    pub kind: DirectiveKind,
    pub span: Span,
    /// That of a `critical` section, a reduction or a mapper.
    pub name: Option<&'a str>,
    pub construct: Option<DirectiveKind>,
    /// The type of a reduction, or the variable of a mapper. A reduction for several types arrives
    /// as a directive for each.
    pub declared: Option<&'a mut TypeName<'a>>,
    pub items: &'a mut [ListItem<'a>],
    pub clauses: &'a mut [ParsedClause<'a>],
    pub body: Option<&'a mut Stmt<'a>>,
    /// A syntax error has been reported in it, so clauses may be missing.
    pub is_damaged: bool,
}

#[derive(Debug)]
pub struct ParsedClause<'a> {
    /// Without its expressions.
    pub head: Clause<'a>,
    pub ranges: &'a mut [ParsedRange<'a>],
    pub items: &'a mut [ListItem<'a>],
    pub value: Option<&'a mut Expr<'a>>,
    pub selectors: &'a mut [Selector<'a>],
}

/// `([shape]...)base[sections]...`
#[derive(Debug)]
pub struct ListItem<'a> {
    pub shape: &'a mut [Expr<'a>],
    pub base: &'a mut Expr<'a>,
    pub sections: &'a mut [Section<'a>],
}

#[derive(Debug)]
pub struct Section<'a> {
    /// The lower bound, the length and the stride.
    pub parts: [Option<&'a mut Expr<'a>>; 3],
    /// False for a plain subscript after a section.
    pub has_colon: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct ParsedRange<'a> {
    pub type_name: Option<&'a mut TypeName<'a>>,
    pub name: Name,
    pub bounds: &'a mut [Expr<'a>],
}

/// `set = {name(score(n) : properties)}` in a `match` clause.
#[derive(Debug)]
pub struct Selector<'a> {
    pub set: &'a str,
    pub name: &'a str,
    pub score: Option<&'a mut Expr<'a>>,
    pub properties: &'a [&'a str],
    /// The expression of `user = {condition(...)}`.
    pub condition: Option<&'a mut Expr<'a>>,
}
