//! Initializers that leave out something which their writer may have forgotten.

use rcfe_ast::{ArraySize, AttributeKind, DeclId, DeclKind, Expr, ExprKind, InitList, TagKind};
use rcfe_base::messages;

use super::shape::literal;
use crate::checker::Checker;

messages! {
    MISSING_FIELD: Off("missing-field-initializers") "this list has no value for `{}`, which becomes 0";
    JOINED_STRINGS: Off("string-concatenation") "these literals join into one element, unlike the others in the list";
    UNTERMINATED: Off("unterminated-string-initialization") "this string fills the array, and leaves no room for its final `\\0`";
}

fn has_designators(list: &InitList<'_>) -> bool {
    list.written.unwrap_or_default().iter().any(|it| matches!(it.kind, ExprKind::DesignatedInit(_)))
}

/// Whether the list stands for braces that are left out, or for a step of a designator.
fn is_implied(expr: &Expr<'_>, list: &InitList<'_>) -> bool {
    list.elements.iter().any(|it| it.value.span.first == expr.span.first)
}

impl<'a> Checker<'_, 'a> {
    #[inline]
    pub(crate) fn check_variable(&self, id: DeclId) {
        if self.state.gates.lists
            && let DeclKind::Variable(variable) = self.unit.decls[id].kind
            && let Some(initializer) = variable.initializer
        {
            self.check_part(initializer, Some(id), false);
        }
    }

    pub(crate) fn check_compound_literal(&self, initializer: &'a Expr<'a>) {
        if self.state.gates.lists {
            self.check_part(initializer, None, false);
        }
    }

    /// Designators say that leaving members out is meant, also in the lists that they imply.
    fn check_part(&self, expr: &'a Expr<'a>, owner: Option<DeclId>, is_in_designated: bool) {
        let unit = self.unit;
        let list = match expr.without_parens().kind {
            ExprKind::InitList(list) => list,
            ExprKind::StringLiteral(string) => {
                let is_bytes =
                    |decl| unit.has_attribute(decl, |it| matches!(it, AttributeKind::NonString));
                if let Some((_, ArraySize::Constant(room))) = unit.types.array(expr.ty)
                    && string.units().len() as u64 == room
                    && string.units().last().is_some_and(|unit| unit != 0)
                    && !owner.is_some_and(is_bytes)
                {
                    unit.warn_at(&UNTERMINATED, expr.span.first, |message| {
                        message
                            .at(expr.span)
                            .help("enlarge the array, or mark it `__attribute__((nonstring))`")
                    });
                }
                return;
            }
            _ => return,
        };
        let record = unit.types.as_record(expr.ty).map(|id| unit.types.record(id));
        let is_designated = has_designators(list) || is_in_designated && is_implied(expr, list);
        for element in list.elements {
            let field = record
                .and_then(|it| list.union_field.or(it.fields.get(element.index as usize).copied()));
            self.check_part(element.value, field.or(owner), is_designated);
        }
        match record {
            Some(record) if record.kind == TagKind::Struct && !is_designated => {
                self.check_fields(expr, list, record.fields);
            }
            None => self.check_joined_strings(list),
            _ => {}
        }
    }

    fn check_fields(&self, expr: &Expr<'a>, list: &'a InitList<'a>, fields: &[DeclId]) {
        let (unit, Some(last)) = (self.unit, list.elements.last()) else { return };
        let is_zero = match (list.written, list.elements) {
            (Some([only]), _) => literal(only) == Some(0),
            (None, [only]) => {
                literal(only.value) == Some(0)
                    || is_implied(expr, list) && self.is_lone_zero(only.value)
            }
            _ => false,
        };
        let takes_value = |&&field: &&DeclId| {
            let decl = &unit.decls[field];
            let is_padding = decl.name.is_none()
                && matches!(decl.kind, DeclKind::Field(it) if it.width.is_some());
            !is_padding && unit.types.is_complete(decl.ty)
        };
        if !is_zero
            && let Some(&field) = fields.iter().skip(last.index as usize + 1).find(takes_value)
        {
            unit.warn_at(&MISSING_FIELD, expr.span.last, |message| {
                let name = Some(unit.name(field)).filter(|it| !it.is_empty()).unwrap_or("{ … }");
                message
                    .with(expr.span, &[&name])
                    .help("give it a value, or name the members with designators")
            });
        }
    }

    /// Whether it is a `0` inside nothing but implied lists.
    fn is_lone_zero(&self, mut expr: &'a Expr<'a>) -> bool {
        while let ExprKind::InitList(list @ InitList { elements: [only], .. }) = expr.kind
            && is_implied(expr, list)
        {
            expr = only.value;
        }
        literal(expr) == Some(0)
    }

    /// One joined element among several plain ones is likely a missing comma.
    fn check_joined_strings(&self, list: &'a InitList<'a>) {
        let strings = list.elements.iter().map(|it| crate::checker::as_written(it.value));
        if list.elements.len() <= 2
            || !strings.clone().all(|it| matches!(it.kind, ExprKind::StringLiteral(_)))
        {
            return;
        }
        let mut joined = strings.filter(|it| it.span.first != it.span.last);
        if let (Some(string), None) = (joined.next(), joined.next())
            && !string.span.first.is_in_macro()
            && !string.span.last.is_in_macro()
        {
            self.unit.warn_at(&JOINED_STRINGS, string.span.last, |message| {
                message
                    .at(string.span)
                    .help("add the missing comma, or put the literals in parentheses")
            });
        }
    }
}
