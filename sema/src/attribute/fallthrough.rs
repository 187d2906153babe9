//! `fallthrough` belongs in a `switch` (C23 6.7.13.6). Whether a label follows it is a question about
//! paths, which the lints answer.

use rcfe_ast::AttributeKind;
use rcfe_base::messages;

use super::reader::Reader;

messages! {
    OUTSIDE_SWITCH: Error "`fallthrough` is outside any `switch`";
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn fallthrough(&mut self) -> Option<AttributeKind<'a>> {
        if !self.sema.is_in_switch() {
            self.sema.report(OUTSIDE_SWITCH.at(self.attribute.span));
        }
        Some(AttributeKind::FallThrough)
    }
}
