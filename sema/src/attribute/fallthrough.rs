//! `fallthrough` must stand where control goes on to a `case` or `default` label (C23 6.7.13.6).

use rcfe_ast::{AttributeKind, DeclId, DeclKind, Stmt, StmtKind};
use rcfe_base::messages;

use super::reader::Reader;
use crate::Sema;

messages! {
    OUTSIDE_SWITCH: Error "`fallthrough` is outside any `switch`";
    NO_LABEL_FOLLOWS: Error "`fallthrough` must be the last thing that runs before a `case` or `default`";
}

/// Whether a label of a `switch` may be next, for each way out of a statement.
#[derive(Clone, Copy)]
struct Exits {
    at_end: bool,
    /// `None` outside any `switch`.
    at_break: Option<bool>,
}

impl Exits {
    /// The exits of the statement before `next`. Jumps and loops get the benefit of the doubt.
    fn before(self, next: &Stmt<'_>) -> Self {
        let at_end = match next.kind {
            StmtKind::Null => self.at_end,
            StmtKind::Break => self.at_break.unwrap_or(true),
            StmtKind::Expr(_) | StmtKind::Return(_) | StmtKind::If(_) | StmtKind::Switch { .. } => {
                false
            }
            _ => true,
        };
        Self { at_end, ..self }
    }
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn fallthrough(&mut self) -> Option<AttributeKind<'a>> {
        let function = self.sema.function.as_ref()?.decl;
        if !self.sema.attributes.falling_functions.contains(&function) {
            self.sema.attributes.falling_functions.push(function);
        }
        Some(AttributeKind::FallThrough)
    }
}

impl Sema<'_, '_> {
    pub(super) fn check_fallthroughs(&self, function: DeclId) {
        let body = match self.decls[function].kind {
            DeclKind::Function(function) => function.body,
            DeclKind::Block(block) => Some(block.body),
            _ => None,
        };
        // An error may have cost the function a label.
        let is_intact = self.session.error_count() == 0;
        let mut pending =
            Vec::from_iter(body.map(|body| (body, Exits { at_end: false, at_break: None })));
        while let Some((stmt, mut exits)) = pending.pop() {
            let in_loop = Exits { at_end: true, at_break: exits.at_break.map(|_| true) };
            match &stmt.kind {
                StmtKind::Compound(items) => {
                    for item in items.iter().rev() {
                        pending.push((item, exits));
                        exits = exits.before(item);
                    }
                }
                StmtKind::If(it) => {
                    pending.extend(it.otherwise.as_deref().map(|otherwise| (otherwise, exits)));
                    pending.push((it.then, exits));
                }
                StmtKind::Switch { body, .. } => {
                    pending.push((body, Exits { at_break: Some(exits.at_end), ..exits }));
                }
                StmtKind::Case(case) => pending.push((case.body, exits)),
                StmtKind::Default(body) | StmtKind::Label { body, .. } => {
                    pending.push((body, exits))
                }
                StmtKind::While { body, .. } | StmtKind::Do { body, .. } => {
                    pending.push((body, Exits { at_end: false, ..in_loop }))
                }
                StmtKind::For(it) => pending.push((it.body, in_loop)),
                StmtKind::Attributed(it) => {
                    let mut attributes = it.attributes.iter();
                    match attributes.find(|it| matches!(it.kind, AttributeKind::FallThrough)) {
                        Some(it) if exits.at_break.is_none() => {
                            self.report(OUTSIDE_SWITCH.at(it.span))
                        }
                        Some(it) if is_intact && !exits.at_end => {
                            self.report(NO_LABEL_FOLLOWS.at(it.span))
                        }
                        _ => pending.push((it.body, exits)),
                    }
                }
                _ => {}
            }
        }
    }
}
