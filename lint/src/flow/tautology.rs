//! Conditions whose operators cancel their variables out.

use rcfe_analysis::cfg::{Tautology, TautologyKind};
use rcfe_ast::visit::{Flow, Node};
use rcfe_ast::{BinaryOperator, Expr, ExprKind};
use rcfe_base::{Message, messages};

use crate::checker::Checker;

messages! {
    OVERLAP: Off("tautological-overlap-compare") "these two comparisons together are always {}";
    NEGATION: Off("tautological-negation-compare") "a condition joined with its own negation is always {}";
    MASKED_EQUALITY: Off("tautological-bitwise-compare") "the mask makes this comparison always {}";
    SET_BITS: Off("tautological-bitwise-compare") "`|` with bits that are set is always {}";
}

pub(crate) static MESSAGES: &[&Message] = &[&OVERLAP, &NEGATION, &MASKED_EQUALITY];

impl<'a> Checker<'_, 'a> {
    /// For a comparison, `&&` and `||`.
    #[inline]
    pub(crate) fn check_tautology(&mut self, expr: &'a Expr<'a>) {
        if self.state.gates.paths.tautologies
            && !self.is_unevaluated
            && self.unit.function(self.declared).is_some()
        {
            self.report_tautology(expr);
        }
    }

    /// For an expression whose truth is tested.
    #[inline]
    pub(crate) fn check_tested_bits(&mut self, tested: &'a Expr<'a>) {
        let tested = tested.without_parens();
        if let ExprKind::Binary { operator: BinaryOperator::BitOr, .. } = tested.kind {
            self.check_tautology(tested);
        }
    }

    fn report_tautology(&self, expr: &'a Expr<'a>) {
        let unit = self.unit;
        let Some(Tautology { kind, value }) = Tautology::of(&unit, expr) else { return };
        let (message, help) = match kind {
            TautologyKind::Overlap | TautologyKind::Negation => {
                let help = if value { "`&&` may be meant" } else { "`||` may be meant" };
                (if kind == TautologyKind::Overlap { &OVERLAP } else { &NEGATION }, help)
            }
            TautologyKind::MaskedEquality => {
                (&MASKED_EQUALITY, "compare with a value that the masked bits can have")
            }
            TautologyKind::SetBits => (&SET_BITS, "test bits with `&`"),
            TautologyKind::TruthOutOfRange => return,
        };
        // A macro may have another value elsewhere.
        let until_macro = |node| match node {
            Node::Expr(part) if part.span.first.is_in_macro() => Flow::Stop,
            _ => Flow::Descend,
        };
        if !unit.finds(expr, until_macro) {
            unit.warn_at(message, expr.location(), |it| it.with(expr.span, &[&value]).help(help));
        }
    }
}
