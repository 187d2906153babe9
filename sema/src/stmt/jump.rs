//! `goto`, and the places that no jump may enter (C23 6.8.7.2).
//!
//! Each declaration or construct that must not be bypassed opens a region inside the current one.
//! A jump is sound when its target's region contains the jump.

use rcfe_ast::syntax::Name;
use rcfe_ast::{AttributeKind, DeclId, DeclKind, Expr, Qualifiers, Type};
use rcfe_base::{Location, Span, messages};

use super::CurrentFunction;
use crate::Sema;
use crate::expr::Purpose;

messages! {
    BYPASSES: Error "{} jumps into {}";
    NO_TARGETS: Error "this function takes the address of no label, so `goto *` has nowhere to go";
}

#[derive(Clone, Copy)]
pub(super) enum Barrier {
    VariableLength(DeclId),
    Cleanup(DeclId),
    StatementExpression,
    Guarded,
    Construct,
}

/// 0 is the whole function, and n the region of the nth barrier. Inner regions have greater numbers.
pub(super) type Region = usize;

#[derive(Default)]
pub(super) struct Jumps {
    pub(super) current: Region,
    /// Each barrier with its place and the region around it.
    barriers: Vec<(Barrier, Location, Region)>,
    /// Each jump with the region it is in and the index of its label; `None` for `goto *`.
    gotos: Vec<(Span, Region, Option<usize>)>,
}

impl Jumps {
    /// A barrier that a jump between these regions would cross inwards.
    fn crossed(&self, mut from: Region, to: Region) -> Option<(Barrier, Location)> {
        let (barrier, at, _) = self.barriers[to.checked_sub(1)?];
        while from > to {
            from = self.barriers[from - 1].2;
        }
        (from != to).then_some((barrier, at))
    }
}

impl<'a> Sema<'_, 'a> {
    /// Opens a region that lasts until the end of the current block.
    pub(super) fn raise_barrier(&mut self, barrier: Barrier, at: Location) {
        let jumps = &mut self.current_function().jumps;
        jumps.barriers.push((barrier, at, jumps.current));
        jumps.current = jumps.barriers.len();
    }

    pub(super) fn behind_barrier(
        &mut self,
        barrier: Barrier,
        at: Location,
        check: impl FnOnce(&mut Self),
    ) {
        let outer = self.current_function().jumps.current;
        self.raise_barrier(barrier, at);
        check(self);
        self.current_function().jumps.current = outer;
    }

    pub(super) fn protect_declarations(&mut self, decls: &[DeclId]) {
        for &id in decls {
            let decl = &self.decls[id];
            let needs_cleanup = |attribute: &rcfe_ast::Attribute<'a>| {
                matches!(
                    attribute.kind,
                    AttributeKind::Cleanup { .. } | AttributeKind::Blocks { .. }
                )
            };
            let barrier = match decl.kind {
                DeclKind::Variable(_) | DeclKind::Typedef
                    if self.types.is_variably_modified(decl.ty) =>
                {
                    Barrier::VariableLength(id)
                }
                DeclKind::Variable(_) if decl.attributes.iter().any(needs_cleanup) => {
                    Barrier::Cleanup(id)
                }
                _ => continue,
            };
            self.raise_barrier(barrier, decl.location);
        }
    }

    pub(super) fn goto(&mut self, name: Name, span: Span) -> DeclId {
        let index = self.label_index(name.symbol, name.location);
        let jumps = &mut self.current_function().jumps;
        jumps.gotos.push((span, jumps.current, Some(index)));
        self.use_label(index)
    }

    pub(super) fn indirect_goto(&mut self, target: &mut Expr<'a>, span: Span) {
        self.expr(target);
        let pointer = self.types.pointer_to(Type::VOID.qualified(Qualifiers::CONST));
        if self.assign_convert(target, pointer, Purpose::Argument { parameter: None }) {
            let jumps = &mut self.current_function().jumps;
            jumps.gotos.push((span, jumps.current, None));
        }
    }

    /// Reports a jump that enters a region from outside. `jumper` names the statement that jumps.
    pub(super) fn check_jump(
        &self,
        jumps: &Jumps,
        jumper: &str,
        span: Span,
        from: Region,
        to: Region,
    ) -> bool {
        let Some((barrier, at)) = jumps.crossed(from, to) else { return true };
        let (place, reason) = match barrier {
            Barrier::VariableLength(decl) => (
                format!("the scope of `{}`", self.name_of(decl)),
                "its size would never be computed",
            ),
            Barrier::Cleanup(decl) => (
                format!("the scope of `{}`", self.name_of(decl)),
                "it would be cleaned up without being set up",
            ),
            Barrier::StatementExpression => ("a statement expression".to_owned(), "it starts here"),
            Barrier::Construct => ("an OpenMP construct".to_owned(), "it starts here"),
            Barrier::Guarded => {
                ("a `__try` statement".to_owned(), "this block can be entered only at its start")
            }
        };
        self.report(BYPASSES.with(span, &[&jumper, &place]).also(at, reason));
        false
    }

    pub(super) fn check_jumps(&self, function: &CurrentFunction) {
        let (jumps, labels) = (&function.jumps, &function.labels.all);
        if jumps.gotos.is_empty() {
            return;
        }
        let taken = labels.iter().filter(|label| label.is_address_taken);
        let mut indirect_targets: Vec<Region> =
            taken.map(|label| label.region.unwrap_or(0)).collect();
        indirect_targets.sort_unstable();
        indirect_targets.dedup();
        for &(span, from, label) in &jumps.gotos {
            match label {
                Some(label) => {
                    self.check_jump(
                        jumps,
                        "this `goto`",
                        span,
                        from,
                        labels[label].region.unwrap_or(0),
                    );
                }
                None if indirect_targets.is_empty() && !function.has_skipped_tokens => {
                    self.report(NO_TARGETS.at(span))
                }
                None => {
                    indirect_targets.iter().all(|&to| {
                        self.check_jump(jumps, "this `goto *` possibly", span, from, to)
                    });
                }
            }
        }
    }
}
