//! Braced initializers and their designators (C23 6.7.11).

use rcfe_ast::syntax::{Designator, InitItem, InitItems, ParsedExpr};
use rcfe_ast::{Expr, ExprKind};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::messages;
use rcfe_platform::Standard;

use crate::context::Context;
use crate::list::List;
use crate::token::Token;

messages! {

    DESIGNATED: Pedantic("c99-designator") "designated initializers are new in C99";
    RANGE: Pedantic("gnu-designator") "a range of elements is a GNU extension";
    COLON: Extension("gnu-designator") "`{}:` is an obsolete GNU form of `.{} =`";
    OMITTED_EQUAL: Extension("gnu-designator") "leaving out the `=` after an index is an obsolete GNU form";
    MISSING_EQUAL: Error "expected `=` after this designator";
}

impl<'a> Context<'_, 'a> {
    pub(crate) fn init_list(&self, open: Token, items: List, close: Token) -> &'a mut Expr<'a> {
        let items = self.finish(items);
        if close.is_damaged {
            return self.bad_value(open.to(close));
        }

        let list = ParsedExpr::InitList(self.alloc(InitItems { items }));
        self.expression(ExprKind::Parsed(list), open.location)
    }

    #[inline]
    pub(crate) fn init_item(
        &self,
        list: List,
        designators: &'a mut [Designator<'a>],
        value: &'a mut Expr<'a>,
    ) -> List {
        if !designators.is_empty() {
            self.new_in(Standard::C99, &DESIGNATED, value.span);
        }
        if designators.len() > self.session.limits.nesting as usize {
            self.report_too_deep(value.span.first);
        }
        self.push(list, InitItem { designators, value })
    }

    pub(crate) fn designation_without_equal(&self, list: List) -> &'a mut [Designator<'a>] {
        let (designators, last) = (self.finish(list), self.last.get());
        let message = match designators {
            [Designator::Index(_) | Designator::Range(..)] => &OMITTED_EQUAL,
            _ => &MISSING_EQUAL,
        };
        self.report(message.at(last).after_token().edit(EditPlace::After(last), " ="));
        designators
    }

    pub(crate) fn colon_designation(&self, field: Token) -> &'a mut [Designator<'a>] {
        let name = self.word(field);
        self.report(COLON.with(field, &[&name, &name]));
        self.session.alloc_slice([Designator::Field(field.name())])
    }

    pub(crate) fn range_designator(
        &self,
        first: &'a mut Expr<'a>,
        ellipsis: Token,
        last: &'a mut Expr<'a>,
    ) -> Designator<'a> {
        self.extension(&RANGE, ellipsis);
        Designator::Range(first, last)
    }
}
