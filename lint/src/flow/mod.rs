//! Warnings that depend on the paths through a function.

mod reach;
mod returns;

use rcfe_ast::DeclId;
use rcfe_ast::visit::Node;

use crate::checker::Checker;

impl<'a> Checker<'_, 'a> {
    /// Runs after the walk of `root`, the body or initializer of `decl`, if that had no error.
    pub(crate) fn check_paths(&mut self, decl: DeclId, root: Node<'a>) {
        let unit = self.unit;
        let falls_off = returns::warning_for_falling_off(unit, decl);
        if falls_off.is_none() && self.if_reachable.is_empty() {
            return;
        }
        let reach = reach::Reach::of(unit, root, self.if_reachable.iter().map(|(expr, _)| *expr));
        for (expr, diagnostic) in self.if_reachable.drain(..) {
            if reach.includes(expr) {
                unit.report(diagnostic);
            }
        }
        if let Some(diagnostic) = falls_off.filter(|_| reach.includes_end()) {
            unit.report(diagnostic());
        }
    }
}
