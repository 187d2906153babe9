//! Data-sharing attributes: which variables each clause may name, and `default(none)`.

use rcfe_ast::openmp::{
    Clause, ClauseKind, Directive, DirectiveKind, Expression, Modifier, Subject,
};
use rcfe_ast::visit::{Flow, Visitor, Walker};
use rcfe_ast::{AttributeKind, Decl, DeclId, DeclKind, Expr, ExprKind, Qualifiers, Stmt, StmtKind};
use rcfe_base::{Span, messages};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canonical_loop::{loop_variable, nest};
use super::item::{named, root_variable};
use crate::Sema;

messages! {
    CONFLICT: Error "`{}` is already in a `{}` clause, so it can't be in `{}`";
    UNSUITABLE: Error "`{}` needs {}, but this is `{}`";
    NO_REDUCTION: Error "there is no reduction `{}` for the type `{}`";
    THREAD_PRIVATE: Error "`{}` is `threadprivate`, so it can't be in a `{}` clause";
    NOT_THREAD_PRIVATE: Error "`copyin` needs a `threadprivate` variable, and `{}` is none";
    UNLISTED: Error "under `default(none)`, `{}` must be named in a clause such as `shared` or `private`";
}

fn sets_sharing(kind: ClauseKind) -> bool {
    use ClauseKind::*;
    matches!(kind, Private | FirstPrivate | LastPrivate | Shared | Reduction | InReduction | Linear)
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn check_sharing(&self, directive: &Directive<'a>) {
        use ClauseKind::*;
        let mut listed = FxHashMap::default();
        for clause in directive.clauses {
            for item in clause.items.iter().filter(|item| !item.ty.is_error()) {
                self.check_item_type(clause, item);
                let Some(variable) = named(item) else { continue };
                let (name, clause_name) = (self.name_of(variable), clause.kind.spelling());
                if clause.kind == CopyIn && !self.is_thread_private(variable) {
                    self.report(NOT_THREAD_PRIVATE.with(item.span, &[&name]));
                }
                if !sets_sharing(clause.kind) {
                    continue;
                }
                if self.is_thread_private(variable) {
                    self.report(THREAD_PRIVATE.with(item.span, &[&name, &clause_name]));
                }
                let Some((earlier, at)) = listed.insert(variable, (clause.kind, item.span)) else {
                    continue;
                };
                let is_compatible = matches!(
                    (earlier, clause.kind),
                    (FirstPrivate | LastPrivate, FirstPrivate | LastPrivate)
                        | (Private, Private)
                        | (Shared, Shared)
                );
                if !is_compatible {
                    let diagnostic =
                        CONFLICT.with(item.span, &[&name, &earlier.spelling(), &clause_name]);
                    self.report(diagnostic.also(at, "listed here"));
                }
            }
        }
    }

    pub(super) fn is_thread_private(&self, variable: DeclId) -> bool {
        self.decls.redeclarations(variable).any(|decl| {
            let decl = &self.decls[decl];
            matches!(decl.kind, DeclKind::Variable(variable) if variable.is_thread_local)
                || decl
                    .attributes
                    .iter()
                    .any(|it| matches!(it.kind, AttributeKind::OMPThreadPrivateDecl))
        })
    }

    fn check_item_type(&self, clause: &Clause<'a>, item: &Expr<'a>) {
        use ClauseKind::*;
        let (types, ty) = (&self.types, item.ty);
        let element = types.innermost_element(ty);
        let is_const =
            (types.qualifiers(ty) | types.qualifiers(element)).contains(Qualifiers::CONST);
        let is_written =
            matches!(clause.kind, Private | LastPrivate | Reduction | TaskReduction | InReduction);
        let needed = match clause.kind {
            _ if is_written && is_const => "a variable that isn't `const`",
            _ if (is_written || clause.kind == FirstPrivate) && !types.is_complete(ty) => {
                "a complete type"
            }
            Linear if !types.is_integer(ty) && !types.is_pointer(ty) => "an integer or a pointer",
            Aligned | IsDevicePtr if !types.is_pointer(ty) && !types.is_array(ty) => {
                "a pointer or an array"
            }
            UseDevicePtr if !types.is_pointer(ty) => "a pointer",
            Reduction | TaskReduction | InReduction => {
                let identifier = clause.identifier.unwrap_or_default();
                let is_predefined = match identifier {
                    "+" | "-" | "*" => types.is_arithmetic(element) || types.is_vector(element),
                    "&&" | "||" | "min" | "max" => types.is_scalar(element),
                    "&" | "|" | "^" => types.is_integer(element) || types.is_vector(element),
                    _ => false,
                };
                if !is_predefined
                    && !self.is_declared_for(DirectiveKind::DeclareReduction, identifier, ty)
                {
                    let diagnostic =
                        NO_REDUCTION.with(item.span, &[&identifier, &self.spell(element)]);
                    self.report(
                        diagnostic.help("provide one with `#pragma omp declare reduction`"),
                    );
                }
                return;
            }
            _ => return,
        };
        self.report(
            UNSUITABLE.with(item.span, &[&clause.kind.spelling(), &needed, &self.spell(ty)]),
        );
    }

    /// Under `default(none)`, reports each outer variable that the block uses and no clause names.
    pub(super) fn check_default_none(&self, directive: &Directive<'a>, body: &'a Stmt<'a>) {
        let default = directive.clause(ClauseKind::Default);
        let Some(default) = default.filter(|it| it.modifiers == [Modifier::None]) else { return };
        let mut uses = Uses::default();
        uses.exempt(directive, Some(body), |kind| sets_sharing(kind) || kind == ClauseKind::Map);
        Walker::default().walk(&self.decls, &self.types, body.into(), &mut uses);
        for (variable, span) in uses.found {
            let is_variable =
                matches!(self.decls[variable].kind, DeclKind::Variable(_) | DeclKind::Parameter(_));
            if is_variable && uses.exempt.insert(variable) && !self.is_thread_private(variable) {
                let diagnostic = UNLISTED.with(span, &[&self.name_of(variable)]);
                self.report(diagnostic.also(default.span, "asked for here"));
            }
        }
    }
}

#[derive(Default)]
struct Uses {
    found: Vec<(DeclId, Span)>,
    /// The variables that are listed, declared inside, or private by some rule.
    exempt: FxHashSet<DeclId>,
}

impl Uses {
    fn exempt(
        &mut self,
        directive: &Directive<'_>,
        body: Option<&Stmt<'_>>,
        lists: impl Fn(ClauseKind) -> bool,
    ) {
        let clauses = directive.clauses.iter().filter(|clause| lists(clause.kind));
        self.exempt.extend(clauses.flat_map(|clause| clause.items).filter_map(root_variable));
        if directive.kind.subject() == Subject::Loop {
            let is_nest = [ClauseKind::Collapse, ClauseKind::Ordered]
                .iter()
                .any(|&it| directive.clause(it).is_some());
            let loops = nest(body).take(if is_nest { usize::MAX } else { 1 });
            self.exempt.extend(loops.filter_map(|(_, parts)| loop_variable(parts)));
        }
    }
}

impl<'a> Visitor<'a> for Uses {
    fn enter_decl(&mut self, id: DeclId, _: &Decl<'a>) -> Flow {
        self.exempt.insert(id);
        Flow::Descend
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        if let StmtKind::OpenMp(inner) = stmt.kind {
            self.exempt(inner, inner.body, |kind| kind == ClauseKind::Private);
        }
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        match expr.kind {
            ExprKind::DeclRef(decl) => self.found.push((decl, expr.span)),
            ExprKind::TypeQuery { .. } => return Flow::Skip,
            ExprKind::OpenMp(Expression::Iterator(ranges)) => {
                self.exempt.extend(ranges.iter().map(|range| range.variable));
            }
            _ => {}
        }
        Flow::Descend
    }
}
