//! The directives that declare something, or that say something about declarations.

use rcfe_ast::attribute::{
    AllocatorKind, AttributeForm, BranchState, DeclareSimd, DeclareVariant, LinearModifier,
    TargetMapping,
};
use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::openmp::{Clause, ClauseKind, Directive, DirectiveKind, Modifier, Subject};
use rcfe_ast::{Attribute, AttributeKind, Decl, DeclId, DeclKind, Expr, Type};
use rcfe_base::{Span, messages};

use super::item::named;
use crate::Sema;
use crate::scope::{Namespace, ScopeKind};

messages! {
    ONLY_IN_FUNCTION: Error "`#pragma omp {}` can only stand inside a function";
    NOT_STATIC: Error "`{}` has automatic storage, so it can't be `threadprivate`";
    UNSUITABLE_TYPE: Error "`#pragma omp {}` needs {}, but this is `{}`";
    REDECLARED: Error "`{}` is already declared for the type `{}`";
    NO_FUNCTION: Error "`#pragma omp {}` must be followed by the declaration of one function";
    NOT_A_PARAMETER: Error "`{}` takes the names of the function's parameters";
    NOT_A_FUNCTION: Error "a variant must be the name of a function";
    OTHER_TYPE: Error "the variant has the type `{}`, but the function has `{}`";
    UNOPENED_TARGET: Error "this `end declare target` has no `declare target`";
    UNENDED_TARGET: Warning("source-uses-openmp") "this `declare target` has no `end declare target`";
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn file_scope_directive(&mut self, parsed: &'a mut ParsedDirective<'a>) {
        use DirectiveKind::*;
        match parsed.kind {
            DeclareSimd | DeclareVariant => self.openmp.pending.push(parsed),
            DeclareTarget | BeginDeclareTarget => self.declare_target(parsed),
            EndDeclareTarget => {
                if self.openmp.open_targets.pop().is_none() {
                    self.report(UNOPENED_TARGET.at(parsed.span));
                }
            }
            Error => _ = self.directive_head(parsed),
            kind if kind.subject() != Subject::Declarations => {
                self.report(ONLY_IN_FUNCTION.with(parsed.span, &[&kind.spelling()]));
            }
            _ => {
                let decl = self.openmp_declaration(parsed);
                self.top_level.extend(decl);
            }
        }
    }

    /// Applies the waiting directives to the top-level declarations from the `first` on.
    pub(crate) fn apply_directives(&mut self, first: usize) {
        if self.openmp.pending.is_empty() && self.openmp.open_targets.is_empty() {
            return;
        }
        let declared = self.top_level[first..].to_vec();
        let is_function = |decl: DeclId| matches!(self.decls[decl].kind, DeclKind::Function(_));
        let function = declared.last().copied().filter(|&decl| is_function(decl));
        if let Some(&span) = self.openmp.open_targets.last() {
            for &decl in &declared {
                if matches!(self.decls[decl].kind, DeclKind::Function(_) | DeclKind::Variable(_)) {
                    self.mark(decl, AttributeKind::OMPDeclareTargetDecl(TargetMapping::To), span);
                }
            }
        }
        for parsed in std::mem::take(&mut self.openmp.pending) {
            match function {
                Some(function) => self.function_directive(parsed, function),
                None => {
                    let at = declared
                        .first()
                        .map_or(parsed.span, |&decl| self.decls[decl].location.into());
                    self.report(NO_FUNCTION.with(at, &[&parsed.kind.spelling()]));
                }
            }
        }
    }

    pub(crate) fn finish_directives(&mut self) {
        self.apply_directives(self.top_level.len());
        self.openmp.open_targets.iter().for_each(|&span| self.report(UNENDED_TARGET.at(span)));
    }

    fn mark(&mut self, decl: DeclId, kind: AttributeKind<'a>, span: Span) {
        self.add_attribute(decl, Attribute::new(kind, span).in_form(AttributeForm::Pragma));
    }

    /// `threadprivate`, `allocate`, `requires`, `declare reduction` or `declare mapper`.
    pub(super) fn openmp_declaration(
        &mut self,
        parsed: &mut ParsedDirective<'a>,
    ) -> Option<DeclId> {
        if parsed.is_damaged {
            return None;
        }
        let span = parsed.span;
        let ty = parsed.declared.as_mut().map(|declared| self.type_name(declared));
        let name = parsed.name.unwrap_or_default();
        let tag =
            ty.filter(|ty| !ty.is_error()).map(|ty| (self.declared_tag(parsed.kind, name, ty), ty));
        if let Some((_, ty)) =
            tag.filter(|&(tag, _)| self.scopes.current(Namespace::Tag, tag).is_some())
        {
            self.report(REDECLARED.with(span, &[&name, &self.spell(ty)]));
        }
        let name = parsed.name.map(|name| self.session.intern(name));
        let decl = self.decls.add(Decl::new(
            DeclKind::Empty,
            name,
            span.first,
            span,
            ty.unwrap_or(Type::VOID),
        ));
        if let Some((tag, _)) = tag {
            self.scopes.bind(Namespace::Tag, tag, decl);
        }
        self.scopes.open(ScopeKind::Block);
        let variables = ty.map(|ty| self.provide_variables(parsed, ty)).unwrap_or_default();
        let mut directive = self.directive_head(parsed);
        self.scopes.close();
        directive.variables = self.session.alloc_slice(variables);
        match parsed.kind {
            DirectiveKind::ThreadPrivate => self.thread_private(&directive, span),
            DirectiveKind::Allocate => self.allocate(&directive, span),
            _ => {}
        }
        self.decls[decl].kind = DeclKind::OpenMp(self.session.alloc(directive));
        Some(decl)
    }

    /// Declares the variables that a reduction or a mapper for `ty` may use.
    fn provide_variables(&mut self, parsed: &ParsedDirective<'a>, mut ty: Type) -> Vec<DeclId> {
        let span = parsed.span;
        let variable = parsed.declared.as_ref().and_then(|declared| declared.declarator.name);
        let (needed, is_suitable) = match variable {
            Some(_) => ("a structure or a union", self.types.as_record(ty).is_some()),
            None => (
                "an unqualified type that is no array or function",
                !self.types.is_array(ty)
                    && !self.types.is_function(ty)
                    && self.types.qualifiers(ty).is_empty(),
            ),
        };
        if !ty.is_error() && !is_suitable {
            ty = self.reject_type(
                UNSUITABLE_TYPE.with(span, &[&parsed.kind.spelling(), &needed, &self.spell(ty)]),
            );
        }
        let Some(variable) = variable else {
            let names = ["omp_in", "omp_out", "omp_priv", "omp_orig"];
            return names
                .map(|name| self.provide_variable(self.session.intern(name), span.first, ty))
                .into();
        };
        vec![self.provide_variable(variable.symbol, variable.location, ty)]
    }

    fn thread_private(&mut self, directive: &Directive<'a>, span: Span) {
        for item in directive.items.iter().filter(|item| !item.ty.is_error()) {
            let Some(variable) = named(item) else { continue };
            match self.decls[variable].kind {
                DeclKind::Variable(it) if it.has_static_storage => {
                    self.mark(variable, AttributeKind::OMPThreadPrivateDecl, span);
                }
                _ => self.report(NOT_STATIC.with(item.span, &[&self.name_of(variable)])),
            }
        }
    }

    fn allocate(&mut self, directive: &Directive<'a>, span: Span) {
        use AllocatorKind::*;
        let allocator = directive.clause(ClauseKind::Allocator).and_then(|clause| clause.value);
        let allocator_type = allocator.map_or(Null, |allocator| {
            let name = named(allocator).map_or("", |decl| self.name_of(decl));
            let predefined = [
                Null,
                Default,
                LargeCapacity,
                Constant,
                HighBandwidth,
                LowLatency,
                ContentionGroup,
                Team,
                Thread,
            ];
            predefined.into_iter().find(|kind| kind.spelling() == name).unwrap_or(UserDefined)
        });
        for variable in directive.items.iter().filter_map(named) {
            self.mark(variable, AttributeKind::OMPAllocateDecl { allocator_type, allocator }, span);
        }
    }

    fn declare_target(&mut self, parsed: &mut ParsedDirective<'a>) {
        let directive = self.directive_head(parsed);
        let lists = directive.clauses.iter().map(|clause| match clause.kind {
            ClauseKind::Link => (TargetMapping::Link, clause.items),
            ClauseKind::Enter => (TargetMapping::Enter, clause.items),
            _ => (TargetMapping::To, clause.items),
        });
        let mut opens_region = !parsed.is_damaged;
        for (mapping, items) in lists.chain([(TargetMapping::To, directive.items)]) {
            opens_region &= items.is_empty();
            for decl in items.iter().filter_map(named) {
                self.mark(decl, AttributeKind::OMPDeclareTargetDecl(mapping), parsed.span);
            }
        }
        self.openmp.open_targets.extend(opens_region.then_some(parsed.span));
    }

    /// `declare simd` or `declare variant`, whose clauses see the function's parameters.
    fn function_directive(&mut self, parsed: &mut ParsedDirective<'a>, function: DeclId) {
        let DeclKind::Function(declared) = self.decls[function].kind else { return };
        self.scopes.open(ScopeKind::Block);
        for &parameter in declared.parameters {
            if let Some(name) = self.decls[parameter].name {
                self.scopes.bind(Namespace::Ordinary, name, parameter);
            }
        }
        let directive = self.directive_head(parsed);
        let kind = match parsed.kind {
            DirectiveKind::DeclareSimd => self.declare_simd(directive.clauses, declared.parameters),
            _ => self.declare_variant(parsed, directive.items, function),
        };
        self.scopes.close();
        self.mark(function, kind, parsed.span);
    }

    fn declare_simd(&self, clauses: &'a [Clause<'a>], parameters: &[DeclId]) -> AttributeKind<'a> {
        let listed = |kind| {
            let clauses = clauses.iter().filter(move |clause| clause.kind == kind);
            clauses
                .flat_map(|clause| clause.items.iter().map(move |item| (item, clause)))
                .collect::<Vec<_>>()
        };
        let [uniform, aligned, linear] =
            [ClauseKind::Uniform, ClauseKind::Aligned, ClauseKind::Linear].map(listed);
        for (item, clause) in [&uniform, &aligned, &linear].into_iter().flatten() {
            if !item.ty.is_error() && !named(item).is_some_and(|decl| parameters.contains(&decl)) {
                self.report(NOT_A_PARAMETER.with(item.span, &[&clause.kind.spelling()]));
            }
        }
        let session = self.session;
        let items = |list: &[(&'a Expr<'a>, _)]| &*session.alloc_slice(list.iter().map(|it| it.0));
        let values =
            |list: &[(_, &Clause<'a>)]| &*session.alloc_slice(list.iter().map(|it| it.1.value));
        let simd = session.alloc(DeclareSimd::default());
        (simd.uniforms, simd.aligneds, simd.linears) =
            (items(&uniform), items(&aligned), items(&linear));
        (simd.alignments, simd.steps) = (values(&aligned), values(&linear));
        simd.modifiers =
            session.alloc_slice(linear.iter().map(|(_, clause)| match clause.modifiers {
                [Modifier::Ref] => LinearModifier::Ref,
                [Modifier::Uval] => LinearModifier::UVal,
                _ => LinearModifier::Val,
            }));
        for clause in clauses {
            match clause.kind {
                ClauseKind::Simdlen => simd.simdlen = clause.value,
                ClauseKind::InBranch => simd.branch_state = Some(BranchState::InBranch),
                ClauseKind::NotInBranch => simd.branch_state = Some(BranchState::NotInBranch),
                _ => {}
            }
        }
        AttributeKind::OMPDeclareSimdDecl(simd)
    }

    fn declare_variant(
        &mut self,
        parsed: &mut ParsedDirective<'a>,
        items: &'a [Expr<'a>],
        function: DeclId,
    ) -> AttributeKind<'a> {
        let (session, ty) = (self.session, self.decls[function].ty);
        match items {
            [variant] if variant.ty.is_error() || ty.is_error() => {}
            [variant] if named(variant).is_some() && self.types.is_function(variant.ty) => {
                if !self.compatible(variant.ty, ty) {
                    self.report(
                        OTHER_TYPE.with(variant.span, &[&self.spell(variant.ty), &self.spell(ty)]),
                    );
                }
            }
            [] => {}
            [.., last] => self.report(NOT_A_FUNCTION.at(last.span)),
        }
        let mut selectors: Vec<_> =
            parsed.clauses.iter_mut().flat_map(|it| it.selectors.iter_mut()).collect();
        let mut scores = Vec::new();
        for selector in &mut selectors {
            if let Some(condition) = &mut selector.condition {
                self.expr(condition);
                self.to_condition(condition);
            }
            scores.push(selector.score.take().map(|score| {
                self.expr(score);
                self.integer_operand(score, "a score", None);
                &*score
            }));
        }
        let properties = |name| {
            let chosen = selectors.iter().filter(|selector| selector.name == name);
            &*session.alloc_slice(chosen.flat_map(|it| it.properties).copied().collect::<Vec<_>>())
        };
        let variant = session.alloc(DeclareVariant::default());
        (variant.variant_func_ref, variant.scores) = (items.first(), session.alloc_slice(scores));
        variant.ctx_selector_sets = session.alloc_slice(selectors.iter().map(|it| it.set));
        variant.ctx_selectors = session.alloc_slice(selectors.iter().map(|it| it.name));
        (variant.impl_vendors, variant.device_kinds) = (properties("vendor"), properties("kind"));
        AttributeKind::OMPDeclareVariant(variant)
    }
}
