//! OpenMP 5.1. Nothing here runs unless the parser has met a directive.

mod atomic;
mod canonical_loop;
mod clause;
mod declarative;
mod item;
mod nesting;
mod placement;
mod region;
mod sharing;

use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::openmp::{Clause, ClauseKind, Directive, DirectiveKind, Subject};
use rcfe_ast::{Stmt, StmtKind};
use rcfe_base::{Span, messages};

use crate::Sema;

messages! {
    ONLY_AT_FILE_SCOPE: Error "`#pragma omp {}` can only stand at file scope";
}

#[derive(Default)]
pub(crate) struct State<'a> {
    /// The constructs around the present statement, outermost first.
    regions: Vec<Region<'a>>,
    /// The `declare simd` and `declare variant` directives that wait for their function.
    pending: Vec<&'a mut ParsedDirective<'a>>,
    /// The `declare target` directives that haven't ended.
    open_targets: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Region<'a> {
    kind: DirectiveKind,
    name: Option<&'a str>,
    clauses: &'a [Clause<'a>],
    span: Span,
}

impl Region<'_> {
    fn has(&self, kind: ClauseKind) -> bool {
        self.clauses.iter().any(|clause| clause.kind == kind)
    }
}

impl<'a> Sema<'_, 'a> {
    /// Checks a directive in a function. `check_body` checks its block as one that no jump may enter.
    pub(crate) fn openmp_statement(
        &mut self,
        parsed: &mut ParsedDirective<'a>,
        check_body: impl FnOnce(&mut Self, &mut Stmt<'a>),
    ) -> StmtKind<'a> {
        use DirectiveKind::*;
        let (kind, span) = (parsed.kind, parsed.span);
        match kind {
            ThreadPrivate | Allocate | DeclareReduction | DeclareMapper => {
                return StmtKind::Decl(self.session.alloc_slice(self.openmp_declaration(parsed)));
            }
            _ if kind.subject() == Subject::Declarations => {
                self.report(ONLY_AT_FILE_SCOPE.with(span, &[&kind.spelling()]));
                return StmtKind::Null;
            }
            _ => {}
        }
        let mut directive = self.directive_head(parsed);
        let region = Region { kind, name: parsed.name, clauses: directive.clauses, span };
        if !parsed.is_damaged {
            self.check_nesting(&region, parsed.construct);
        }
        if let Some(body) = parsed.body.take() {
            let errors = self.session.error_count();
            self.openmp.regions.push(region);
            check_body(self, body);
            self.openmp.regions.pop();
            let body = &*body;
            // The rules of form would only echo an error in the block.
            if self.session.error_count() == errors && !parsed.is_damaged {
                self.check_region(&directive, span, body);
            }
            // These run in place; the block of any other becomes a function that captures variables.
            directive.body = Some(match kind {
                Atomic | Critical | Section | Master | Masked | Tile | Unroll | Assume => body,
                _ => self.session.alloc(Stmt::new(StmtKind::Captured(body), body.span)),
            });
        }
        StmtKind::OpenMp(self.session.alloc(directive))
    }

    /// Checks a directive's list and clauses.
    fn directive_head(&mut self, parsed: &mut ParsedDirective<'a>) -> Directive<'a> {
        let items = self.directive_items(parsed);
        let clauses: Vec<_> = parsed.clauses.iter_mut().map(|it| self.openmp_clause(it)).collect();
        let clauses = self.session.alloc_slice(clauses);
        let directive =
            Directive::new(parsed.kind, parsed.name, parsed.construct, &[], items, clauses, None);
        if !parsed.is_damaged && self.check_placement(&directive, parsed.span) {
            self.check_sharing(&directive);
        }
        directive
    }
}
