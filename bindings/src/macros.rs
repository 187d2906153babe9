//! Turns a unit's object-like macros into typed expressions.
//!
//! After the unit's end each macro is expanded alone, and the parser and sema type it as they would
//! anywhere, with `sizeof`, casts and enumerators. A macro comes after those that it names, and one
//! that was costly is then redefined as its value, so that a chain of macros takes linear time.

use std::cell::RefCell;

use rcfe_analysis::Constant;
use rcfe_ast::{BinaryOperator, BuiltinType, Expr, ExprKind};
use rcfe_base::diagnostics::{Diagnostics, WarningPolicy};
use rcfe_base::{Location, Symbol, SymbolMap};
use rcfe_lexer::{MacroExpander, Preprocessor, Token, TokenKind, Unexpandable};
use rcfe_parser::ExpressionParser;
use rcfe_platform::Session;
use rcfe_sema::Sema;

/// A macro that takes more tokens than this is abbreviated.
const COSTLY: u64 = 256;

/// What each macro may take beyond the limit on tokens, which they all share.
const OWN_ALLOWANCE: u64 = 4 * COSTLY;

/// How an abbreviation starts, by which one is known after `#` has made it a string.
const MARK: &str = "(__extension__(";

/// An object-like macro that may have a value.
#[derive(Clone, Copy, Debug)]
pub struct Macro<'a> {
    pub name: Symbol,
    pub location: Location,
    /// What it expands to; `None` if that is beyond the limits.
    pub expr: Option<&'a Expr<'a>>,
}

/// Runs `work` so that what it reports goes unread, and doesn't end the run.
pub fn quietly<T>(session: &Session<'_>, work: impl FnOnce() -> T) -> T {
    let diagnostics = forget_errors(session);
    let result = work();
    session.diagnostics.replace(diagnostics);
    result
}

fn forget_errors(session: &Session<'_>) -> Diagnostics {
    let mut policy = WarningPolicy::default();
    policy.is_silent = true;
    session.diagnostics.replace(Diagnostics::new(policy, 0))
}

/// Those of `macros` that are expressions, in the same order. It leaves the declarations that they
/// name marked as referenced, and the preprocessor fit for nothing else.
pub fn evaluate<'a>(
    session: &Session<'a>,
    preprocessor: &mut Preprocessor<'_, 'a>,
    sema: &mut Sema<'_, 'a>,
    macros: &[(Symbol, Location)],
) -> Vec<Macro<'a>> {
    let sema = RefCell::new(sema);
    let is_typedef_name = |name| sema.borrow_mut().is_typedef_name(name);
    let mut results = vec![None; macros.len()];
    let evaluate_all = |parser: ExpressionParser<'_, '_, 'a>| {
        let mut expander = MacroExpander::new(preprocessor);
        let (mut tokens, mut shared_allowance) = (Vec::new(), session.limits.tokens);
        for index in named_ones_first(&mut expander, macros) {
            if session.error_count() > 0 {
                forget_errors(session);
            }
            let (name, location) = macros[index];
            let before = shared_allowance.saturating_add(OWN_ALLOWANCE);
            let mut allowance = before;
            let outcome = expand(&mut expander, macros[index], &mut allowance, &mut tokens);
            shared_allowance = shared_allowance.min(allowance);
            if outcome == Err(Unexpandable::TooLong) {
                results[index] = Some(Macro { name, location, expr: None });
            }
            if outcome.is_err() {
                continue;
            }
            let parsed = may_be_expression(&tokens).then(|| parser.parse(&tokens)).flatten();
            let expr = parsed.map(|expr| sema.borrow_mut().probe(expr));
            let expr = expr.filter(|&expr| session.error_count() == 0 && is_one_value(expr));
            if expr.is_some() {
                results[index] = Some(Macro { name, location, expr });
            } else if session.diagnostics.borrow().has_fatal_error() {
                results[index] = Some(Macro { name, location, expr: None });
            }
            if before - allowance > COSTLY {
                let value = expr.and_then(|expr| sema.borrow().probed_value(expr));
                if let Some(body) = abbreviation(&mut expander, &tokens, value) {
                    expander.abbreviate(name, &body);
                }
            }
        }
    };
    quietly(session, || ExpressionParser::with(session, is_typedef_name, evaluate_all));
    results.into_iter().flatten().collect()
}

/// The indices of `macros`, each after those that its body names, directly or not.
fn named_ones_first(
    expander: &mut MacroExpander<'_, '_, '_>,
    macros: &[(Symbol, Location)],
) -> Vec<usize> {
    let (mut indices, mut is_seen) = (SymbolMap::<Option<u32>>::default(), SymbolMap::default());
    for (index, &(name, _)) in (0..).zip(macros) {
        *indices.entry(name) = Some(index);
    }
    let mut pending: Vec<_> = macros.iter().rev().map(|&(name, _)| (name, false)).collect();
    let (mut order, mut named) = (Vec::new(), Vec::new());
    while let Some((name, is_finished)) = pending.pop() {
        if is_finished {
            order.extend(indices.get(name).map(|index| index as usize));
        } else if !std::mem::replace(is_seen.entry(name), true) {
            pending.push((name, true));
            expander.append_names_in(name, &mut named);
            pending.extend(named.drain(..).map(|name| (name, false)));
        }
    }
    order
}

fn expand(
    expander: &mut MacroExpander<'_, '_, '_>,
    definition: (Symbol, Location),
    allowance: &mut u64,
    tokens: &mut Vec<Token>,
) -> Result<(), Unexpandable> {
    expander.expand(definition, allowance, tokens)?;
    let quotes_abbreviation = |&token: &Token| {
        token.kind() == TokenKind::String && expander.spell(&[token]).contains(MARK)
    };
    if tokens.iter().any(quotes_abbreviation) {
        expander.unabbreviated(|expander| expander.expand(definition, allowance, tokens))?;
    }
    Ok(())
}

/// Braces would bring statements, and declarations that outlast the macro.
fn may_be_expression(tokens: &[Token]) -> bool {
    use TokenKind::{LeftBrace, RightBrace, Semicolon, Stray};
    !tokens.iter().any(|token| matches!(token.kind(), LeftBrace | RightBrace | Semicolon | Stray))
}

/// A list such as `1, 2` would evaluate to its last item.
fn is_one_value(expr: &Expr<'_>) -> bool {
    let kind = &expr.without_implicit().kind;
    !expr.ty.is_error() && !matches!(kind, ExprKind::Binary { operator: BinaryOperator::Comma, .. })
}

/// A short body that means the same as `tokens` wherever it stands.
fn abbreviation(
    expander: &mut MacroExpander<'_, '_, '_>,
    tokens: &[Token],
    value: Option<(BuiltinType, Constant)>,
) -> Option<String> {
    if let [only] = *tokens {
        let text = expander.spell(tokens);
        return (!expander.is_macro(only) && text.is_ascii()).then_some(text);
    }
    let mut depth = 0_isize;
    let first_closed = tokens.iter().position(|token| {
        depth += isize::from(token.kind() == TokenKind::LeftParen);
        depth -= isize::from(token.kind() == TokenKind::RightParen);
        depth == 0
    });
    let (ty, value) = value.filter(|_| first_closed.map(|last| last + 1) == Some(tokens.len()))?;
    let literal = match (ty, value) {
        (BuiltinType::Int128 | BuiltinType::UnsignedInt128, _) => return None,
        (_, Constant::Integer(value)) => format!("{:#x}", value as u64),
        (_, Constant::Float(value)) if !value.to_f64().is_finite() => return None,
        (BuiltinType::Float, Constant::Float(value)) => format!("{:e}f", value.to_f64()),
        (BuiltinType::Double, Constant::Float(value)) => format!("{:e}", value.to_f64()),
        _ => return None,
    };
    Some(format!("{MARK}{}){literal})", ty.spelling()))
}
