//! Finds the values of the user's macros.
//!
//! After the unit's end, each macro is made the only statement of a function of its own. The parser
//! and sema then type it as they would anywhere, with `sizeof`, casts and enumerators.

use rcfe_ast::syntax::{ExternalDeclaration, Pragma, Sink};
use rcfe_ast::{DeclKind, Stmt, StmtKind, Tree, Type};
use rcfe_base::Symbol;
use rcfe_base::diagnostics::{Diagnostics, WarningPolicy};
use rcfe_lexer::{Preprocessor, TokenKind};
use rcfe_lint::Linter;
use rcfe_platform::Session;
use rustc_hash::FxHashSet;

use crate::value::{Value, evaluate_expression};

/// Each probe function's name is this, and then its macro's.
const PREFIX: &str = "__rcfe_value_of_";

/// A longer expansion is a table or a fragment of code.
const LONGEST_EXPANSION: usize = 10_000;

/// Declares a probe function for each macro that may be an expression. `checked` is the tree
/// of an earlier run over the same unit.
pub(super) fn probe<'a>(
    checked: &Tree<'_>,
    session: &Session<'a>,
    tokens: &mut Preprocessor<'_, 'a>,
    sema: &mut Linter<'_, 'a>,
) {
    // Many macros aren't constants. Their errors go unread, and must not end the run.
    let forget_errors = || {
        let mut policy = WarningPolicy::default();
        policy.is_silent = true;
        session.diagnostics.replace(Diagnostics::new(policy, 0));
    };
    forget_errors();
    let mut macros = tokens.user_macros();
    macros.retain(|&name| {
        tokens.resume(session.name(name).as_bytes());
        may_be_expression(tokens)
    });
    forget_errors();
    let names = macros.iter().map(|&name| session.name(name));
    let text: String =
        names.map(|name| format!("void {PREFIX}{name}(void) {{ ({name}); }}\n")).collect();
    tokens.resume(session.allocator.alloc_str(&text).as_bytes());
    let decls = checked.top_level.iter().map(|&id| &checked.decls[id]);
    let typedefs = decls.filter(|decl| matches!(decl.kind, DeclKind::Typedef));
    let names = typedefs
        .filter_map(|decl| session.symbols.borrow_mut().find(checked.symbols.bytes(decl.name?)));
    rcfe_parser::parse(session, tokens, &mut Resumed { sema, typedefs: names.collect() });
    forget_errors();
}

/// Reads an expansion to its end. One that passes can't lead the parser out of its own probe.
fn may_be_expression(tokens: &mut Preprocessor<'_, '_>) -> bool {
    use TokenKind::*;
    let (mut open, mut count, mut is_plausible) = (Vec::new(), 0, true);
    loop {
        match tokens.next_token().kind {
            End => {
                return is_plausible && open.is_empty() && (1..LONGEST_EXPANSION).contains(&count);
            }
            LeftParen => open.push(RightParen),
            LeftBracket => open.push(RightBracket),
            closer @ (RightParen | RightBracket) => is_plausible &= open.pop() == Some(closer),
            // A list such as `1, 2` would evaluate to its last item.
            Comma => is_plausible &= !open.is_empty(),
            LeftBrace | RightBrace | Semicolon | Stray | PragmaStart => is_plausible = false,
            _ => {}
        }
        count += 1;
    }
}

/// Tells a fresh parser of the typedef names that the unit has declared.
struct Resumed<'r, 's, 'a> {
    sema: &'r mut Linter<'s, 'a>,
    typedefs: FxHashSet<Symbol>,
}

impl<'a> Sink<'a> for Resumed<'_, '_, 'a> {
    fn declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        self.sema.declaration(declaration);
    }

    fn pragma(&mut self, _: Pragma<'a>) {}

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        self.typedefs.contains(&name) || self.sema.is_predeclared_type(name)
    }
}

/// The macros whose probes fold, each with its type and value.
pub(super) fn evaluate(tree: &mut Tree<'_>) -> Vec<(Symbol, Type, Value)> {
    let probes: Vec<_> = tree
        .top_level
        .iter()
        .filter_map(|&id| {
            let decl = &tree.decls[id];
            let name = tree.symbols.name(decl.name?).strip_prefix(PREFIX)?;
            let DeclKind::Function(function) = decl.kind else { return None };
            let StmtKind::Compound(statements) = &function.body?.kind else { return None };
            let [Stmt { kind: StmtKind::Expr(expr), .. }] = &statements[..] else { return None };
            Some((name, expr.without_implicit().ty, evaluate_expression(tree, expr)?))
        })
        .collect();
    let named =
        |(name, ty, value): (&str, _, _)| Some((tree.symbols.find(name.as_bytes())?, ty, value));
    probes.into_iter().filter_map(named).collect()
}
