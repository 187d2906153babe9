//! Designators: `.field`, `[index]` and `[first ... last]` (C23 6.7.11p19).

use rcfe_ast::syntax::{self, Name};
use rcfe_ast::{ArraySize, Designator, Expr, Type};
use rcfe_base::{closest, messages};

use super::cursor::{Path, Step};
use crate::Sema;

messages! {
    NOT_A_RECORD: Error "`.{}` designates a member, but `{}` is not a struct or union";
    NO_SUCH_FIELD: Error "`{}` has no member named `{}`";
    NOT_AN_ARRAY: Error "`[...]` designates an element, but `{}` is not an array";
    NEGATIVE_INDEX: Error "the designated index {} is negative";
    INDEX_TOO_LARGE: Error "the designated index {} is past the end of `{}`";
    EMPTY_RANGE: Error "the designated range from {} to {} is empty";
}

impl<'a> Sema<'_, 'a> {
    /// The path that `designators` lead along from an object of type `ty`; `None` after an error.
    pub(super) fn designated_path(
        &mut self,
        designators: &mut [syntax::Designator<'a>],
        mut ty: Type,
        checked: &mut Vec<Designator<'a>>,
    ) -> Option<Path<'a>> {
        let mut path = Path::new();
        for designator in designators {
            match designator {
                syntax::Designator::Field(name) => {
                    self.designate_field(*name, ty, &mut path, checked)?
                }
                syntax::Designator::Index(index) => {
                    path.push(self.designate_elements(index, None, ty)?);
                    checked.push(Designator::Index(self.keep_operand(index)));
                }
                syntax::Designator::Range(first, last) => {
                    path.push(self.designate_elements(first, Some(last), ty)?);
                    checked
                        .push(Designator::Range(self.keep_operand(first), self.keep_operand(last)));
                }
            }
            ty = self.subobject_type(path.last()?).filter(|ty| !ty.is_error())?;
        }
        Some(path)
    }

    fn designate_field(
        &mut self,
        name: Name,
        mut ty: Type,
        path: &mut Path<'a>,
        checked: &mut Vec<Designator<'a>>,
    ) -> Option<()> {
        self.log_selection(name.location, name.symbol, ty);
        let text = self.session.name(name.symbol);
        let spelled = || self.spell(self.types.unqualified(ty));
        let Some(record) = self.types.as_record(ty) else {
            self.report(NOT_A_RECORD.with(name.location, &[&text, &spelled()]));
            return None;
        };
        let Some(fields) = self.find_member(record, name.symbol) else {
            if !self.types.record(record).is_invalid {
                let mut diagnostic = NO_SUCH_FIELD.with(name.location, &[&spelled(), &text]);
                if let Some(near) = closest(text, self.member_names(record)) {
                    diagnostic = diagnostic.help(format!("did you mean `{near}`?"));
                }
                self.report(diagnostic);
            }
            return None;
        };
        for field in fields {
            path.push(self.field_step(ty, field)?);
            checked.push(Designator::Field(field));
            self.decls[field].is_referenced = true;
            if !self.decls[field].attributes.is_empty() {
                self.check_availability(field, name.location);
            }
            ty = self.decls[field].ty;
        }
        Some(())
    }

    fn designate_elements(
        &mut self,
        first: &mut Expr<'a>,
        last: Option<&mut Expr<'a>>,
        ty: Type,
    ) -> Option<Step<'a>> {
        let start = self.designated_index(first);
        let (end, end_span) = match last {
            Some(last) => (self.designated_index(last), last.span),
            None => (start, first.span),
        };
        let (start, end) = (start?, end?);
        let problem = match self.types.array(ty) {
            None => NOT_AN_ARRAY.with(first.span, &[&self.spell(self.types.unqualified(ty))]),
            _ if end < start => EMPTY_RANGE.with(first.span.to(end_span), &[&start, &end]),
            Some((element, size)) => {
                let addressable =
                    (i64::MAX as u64) / self.types.size_of(element).unwrap_or(1).max(1);
                let length =
                    if let ArraySize::Constant(length) = size { length } else { addressable };
                if end < length.into() {
                    let step = self.first_step(ty)?;
                    return Some(Step {
                        index: start as u64,
                        count: (end - start + 1) as u64,
                        ..step
                    });
                }
                INDEX_TOO_LARGE.with(end_span, &[&end, &self.spell(ty)])
            }
        };
        self.report(problem);
        None
    }

    fn designated_index(&mut self, index: &mut Expr<'a>) -> Option<i128> {
        self.expr(index);
        let value = self.require_integer_constant(index, "a designated index")?;
        if value < 0 {
            self.report(NEGATIVE_INDEX.with(index.span, &[&value]));
            return None;
        }
        Some(value)
    }
}
