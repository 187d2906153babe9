//! Structure and union members (C23 6.5.3.4).

use rcfe_ast::syntax::Member;
use rcfe_ast::{DeclId, Expr, ExprKind, RecordId, Type, TypeKind, ValueCategory};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, Location, Span, Symbol, closest, messages};
use smallvec::SmallVec;

use super::name::with_suggestion;
use crate::Sema;
use crate::attribute::may_be_retired;

messages! {
    HAS_NO_MEMBERS: Error "`{}` has no members, so it has no `{}`";
    NO_SUCH_MEMBER: Error "`{}` has no member `{}`";
    NEEDS_ARROW: Error "`{}` is a pointer, so its members are reached with `->`";
    NEEDS_DOT: Error "`{}` is not a pointer, so its members are reached with `.`";
    ATOMIC_MEMBER: DefaultError("atomic-access")
        "using a member of an atomic structure or union is undefined";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn member(&mut self, member: &'a mut Member<'a>, span: Span) -> Expr<'a> {
        self.expr(member.base);
        if member.is_arrow {
            self.to_value(member.base);
        }
        let pointee = self.types.pointee(member.base.ty);
        let mut object = pointee.unwrap_or(member.base.ty);
        if let TypeKind::Atomic(value) = self.types.kind(object)
            && self.types.as_record(value).is_some()
        {
            self.report(ATOMIC_MEMBER.at(span).placed_at(member.operator_at));
            object = value.qualified(self.types.qualifiers(object));
        }
        self.log_selection(span.last, member.name, object);
        match self.types.kind(object) {
            TypeKind::Error => {}
            TypeKind::Record(_) | TypeKind::ExtVector { .. }
                if pointee.is_some() != member.is_arrow =>
            {
                self.report(self.wrong_member_operator(member));
            }
            TypeKind::Record(record) => {
                let path =
                    self.member_path(object, record, member.name, span.last, member.operator_at);
                if let Some([outer @ .., field]) = path.as_deref() {
                    return self.select_fields(member, object, outer, *field, span);
                }
            }
            TypeKind::ExtVector { element, .. } if !self.types.is_bool(element) => {
                return self.swizzle(member, object, span);
            }
            _ => {
                let (ty, name) = (self.spell_value(member.base.ty), self.session.name(member.name));
                let diagnostic = HAS_NO_MEMBERS.with(member.base.span, &[&ty, &name]);
                let diagnostic = diagnostic.placed_at(member.operator_at);
                self.report(match self.types.kind(object) {
                    TypeKind::Array { .. } => {
                        diagnostic.help("choose an element first, with `[...]`")
                    }
                    TypeKind::Pointer(_) => diagnostic.help("dereference it first: `(*pointer)->`"),
                    _ => diagnostic,
                });
            }
        }
        self.recovery_around(member.base, span)
    }

    #[cold]
    fn wrong_member_operator(&self, member: &Member<'a>) -> Diagnostic {
        let (message, mended) =
            if member.is_arrow { (&NEEDS_DOT, ".") } else { (&NEEDS_ARROW, "->") };
        message
            .with(member.operator_at, &[&self.spell_value(member.base.ty)])
            .help(format!("write `{mended}`"))
            .edit(EditPlace::Replace(member.operator_at.into()), mended)
    }

    /// The fields that lead to the member `name`, written at `at`; `None` after an error.
    #[inline]
    pub(super) fn member_path(
        &mut self,
        object: Type,
        record: RecordId,
        name: Symbol,
        at: Location,
        operator_at: Location,
    ) -> Option<SmallVec<[DeclId; 2]>> {
        if !self.types.is_complete(object) {
            self.report(self.incomplete(object, operator_at.into(), "use a member of"));
            return None;
        }
        let path = self.find_member(record, name);
        if path.is_none() && !self.types.record(record).is_invalid {
            let text = self.session.name(name);
            let diagnostic = NO_SUCH_MEMBER.with(at, &[&self.spell_value(object), &text]);
            let diagnostic = self.with_member_help(diagnostic, record, text, at);
            self.report(diagnostic);
        }
        path
    }

    #[cold]
    fn with_member_help(
        &mut self,
        about: Diagnostic,
        record: RecordId,
        text: &str,
        at: Location,
    ) -> Diagnostic {
        const MOST_LISTED: usize = 8;
        if !self.may_search_for_suggestion() {
            return about;
        }
        let names = self.member_names(record);
        match closest(text, names.iter().copied()) {
            Some(similar) => with_suggestion(about, similar, at.into()),
            None if names.is_empty() || names.len() > MOST_LISTED => about,
            None => about.note(format!("it has `{}`", names.join("`, `"))),
        }
    }

    /// Selects `field` through the anonymous members `outer`.
    fn select_fields(
        &mut self,
        member: &'a mut Member<'a>,
        mut object: Type,
        outer: &[DeclId],
        field: DeclId,
        span: Span,
    ) -> Expr<'a> {
        let (mut base, mut is_arrow) = (&mut *member.base, member.is_arrow);
        if !is_arrow && base.category == ValueCategory::RValue {
            // C23 6.2.4: a structure value lives in a temporary object, so that it can have members.
            let (span, ty) = (base.span, base.ty);
            let kind = ExprKind::MaterializeTemporary(base);
            base = self.session.alloc(Expr::new(kind, span, ty, ValueCategory::XValue));
            self.expressions.needs_cleanups = true;
        }
        let category = if is_arrow { ValueCategory::LValue } else { base.category };
        for &field in outer {
            object = self.use_field(field, object, span.last);
            let kind = ExprKind::Member { base, field, is_arrow };
            (base, is_arrow) = (self.session.alloc(Expr::new(kind, span, object, category)), false);
        }
        let ty = self.use_field(field, object, span.last);
        Expr::new(ExprKind::Member { base, field, is_arrow }, span, ty, category)
    }

    /// Notes the use, and returns the type that the field has in `object`.
    #[inline]
    fn use_field(&mut self, field: DeclId, object: Type, at: Location) -> Type {
        let decl = &mut self.decls[field];
        decl.is_referenced = true;
        let own = self.types.qualifiers(decl.ty);
        let all = own | self.types.qualifiers(object);
        let ty = match decl.is_invalid {
            true => Type::ERROR,
            false if all == own => decl.ty,
            false => decl.ty.qualified(all),
        };
        if may_be_retired(decl) {
            self.check_availability(field, at);
        }
        ty
    }
}
