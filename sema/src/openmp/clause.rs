//! The expressions in a clause.

use rcfe_ast::openmp::syntax::{ParsedClause, ParsedRange};
use rcfe_ast::openmp::{Clause, ClauseKind, DirectiveKind, Expression, Modifier, Range};
use rcfe_ast::{Decl, DeclId, DeclKind, Expr, ExprKind, Type, ValueCategory, Variable};
use rcfe_base::{Location, Span, Symbol, messages};

use crate::Sema;
use crate::scope::{Namespace, ScopeKind};

messages! {
    NOT_AN_INTEGER: Error "{} must be an integer, but this is `{}`";
    TOO_SMALL: Error "{} must be {}, but this is {}";
    ITERATOR_TYPE: Error "an iterator must be an integer or a pointer, but this is `{}`";
    NO_CHUNKS: Error "`schedule({})` takes no chunk size";
    ODD_ALIGNMENT: Warning("openmp-clauses") "this alignment is no power of two, so the clause is ignored";
    NO_STEP: Warning("openmp-clauses") "with a step of 0 a `linear` variable never changes";
    UNKNOWN_MAPPER: Error "no mapper `{}` is declared for `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn openmp_clause(&mut self, parsed: &mut ParsedClause<'a>) -> Clause<'a> {
        let mut clause = parsed.head;
        self.scopes.open(ScopeKind::Block);
        if !parsed.ranges.is_empty() {
            clause.iterator = Some(self.iterator(parsed.ranges, clause.span));
        }
        let items: Vec<_> =
            parsed.items.iter_mut().map(|item| self.clause_item(&clause, item)).collect();
        clause.items = self.session.alloc_slice(items);
        if let Some(value) = parsed.value.take() {
            self.clause_value(&clause, value);
            self.finish_full_expr(value);
            clause.value = Some(value);
        }
        self.scopes.close();
        if let (ClauseKind::Map | ClauseKind::To | ClauseKind::From, Some(name)) =
            (clause.kind, clause.identifier)
        {
            for item in clause.items.iter().filter(|item| name != "default" && !item.ty.is_error())
            {
                if !self.is_declared_for(DirectiveKind::DeclareMapper, name, item.ty) {
                    self.report(UNKNOWN_MAPPER.with(item.span, &[&name, &self.spell(item.ty)]));
                }
            }
        }
        clause
    }

    /// The made-up tag under which a `declare reduction` or `declare mapper` is in scope.
    pub(super) fn declared_tag(
        &self,
        kind: DirectiveKind,
        name: &str,
        ty: Type,
    ) -> rcfe_base::Symbol {
        let ty = self.types.canonical(self.types.innermost_element(ty)).index();
        let text = format!("{} {name} {ty}", kind.spelling());
        self.session.intern(self.session.allocator.alloc_str(&text))
    }

    /// Whether a reduction or mapper `name` for `ty` or its elements is in scope.
    pub(super) fn is_declared_for(&self, kind: DirectiveKind, name: &str, ty: Type) -> bool {
        self.scopes.innermost(Namespace::Tag, self.declared_tag(kind, name, ty)).is_some()
    }

    fn clause_value(&mut self, clause: &Clause<'a>, value: &mut Expr<'a>) {
        use ClauseKind::*;
        self.expr(value);
        let what = format!("the argument of `{}`", clause.kind.spelling());
        match clause.kind {
            If | Final | Novariants | Nocontext | Indirect => self.to_condition(value),
            Safelen | Simdlen | Collapse | Ordered | Partial | Align | Aligned => {
                self.positive_constant(value, &what);
            }
            Hint => _ = self.require_integer_constant(value, &what),
            NumThreads | NumTeams | ThreadLimit | Grainsize | NumTasks | Schedule
            | DistSchedule => {
                self.integer_operand(value, &what, Some(1));
            }
            Priority | Device => self.integer_operand(value, &what, Some(0)),
            Linear | Filter => self.integer_operand(value, &what, None),
            Detach | Use | Destroy => _ = self.named_variable(value, clause.kind.spelling()),
            _ => self.to_value(value),
        }
        match (clause.kind, self.integer_constant(value)) {
            (Aligned, Some(bytes @ 1..)) if bytes.count_ones() > 1 => {
                self.report(ODD_ALIGNMENT.at(value.span))
            }
            (Linear, Some(0)) => self.report(NO_STEP.at(value.span)),
            _ => {}
        }
        let is_automatic = |word: &&Modifier| matches!(word, Modifier::Auto | Modifier::Runtime);
        if let Some(word) = clause.modifiers.iter().find(is_automatic) {
            self.report(NO_CHUNKS.with(value.span, &[&word.spelling()]));
        }
    }

    pub(super) fn positive_constant(&mut self, value: &mut Expr<'a>, what: &str) {
        if let Some(count @ ..=0) = self.require_integer_constant(value, what) {
            self.report(TOO_SMALL.with(value.span, &[&what, &"positive", &count]));
        }
    }

    /// Converts a typed operand that must be an integer, and if constant no less than `least`.
    pub(super) fn integer_operand(
        &mut self,
        value: &mut Expr<'a>,
        what: &str,
        least: Option<i128>,
    ) {
        self.to_value(value);
        if value.ty.is_error() {
            return;
        }
        if !self.types.is_integer(value.ty) {
            return self.report(NOT_AN_INTEGER.with(value.span, &[&what, &self.spell(value.ty)]));
        }
        if let Some((known, least)) = self.integer_constant(value).zip(least)
            && known < least
        {
            let bound = if least == 0 { "zero or more" } else { "positive" };
            self.report(TOO_SMALL.with(value.span, &[&what, &bound, &known]));
        }
    }

    /// Declares the iterator's variables in the clause's scope.
    fn iterator(&mut self, parsed: &mut [ParsedRange<'a>], span: Span) -> &'a Expr<'a> {
        let mut ranges = Vec::new();
        for range in parsed {
            let mut ty = range.type_name.as_mut().map_or(Type::INT, |name| self.type_name(name));
            if !ty.is_error() && !self.types.is_integer(ty) && !self.types.is_pointer(ty) {
                ty = self.reject_type(ITERATOR_TYPE.with(range.name.location, &[&self.spell(ty)]));
            }
            let bounds = std::mem::take(&mut range.bounds);
            for (index, bound) in bounds.iter_mut().enumerate() {
                self.expr(bound);
                match index < 2 && self.types.is_pointer(ty) {
                    true => self.to_value(bound),
                    false => self.integer_operand(bound, "a bound or step of an iterator", None),
                }
            }
            ranges.push(Range::new(
                self.provide_variable(range.name.symbol, range.name.location, ty),
                bounds,
            ));
        }
        let iterator = self.session.alloc(Expression::Iterator(self.session.alloc_slice(ranges)));
        self.session.alloc(Expr::new(
            ExprKind::OpenMp(iterator),
            span,
            Type::VOID,
            ValueCategory::RValue,
        ))
    }

    /// Declares a variable that a directive provides to its own expressions.
    pub(super) fn provide_variable(&mut self, name: Symbol, at: Location, ty: Type) -> DeclId {
        let mut decl =
            Decl::new(DeclKind::Variable(Variable::default()), Some(name), at, at.into(), ty);
        (decl.is_implicit, decl.is_referenced) = (true, true);
        let id = self.decls.add(decl);
        self.scopes.bind(Namespace::Ordinary, name, id);
        id
    }
}
