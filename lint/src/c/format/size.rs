//! Formats that give more text than their destination holds.

use rcfe_ast::{Call, Expr, ExprKind};
use rcfe_base::messages;

use super::Family;
use super::conversion::Conversion;
use crate::checker::Checker;

messages! {
    OVERFLOW: Warning("format-overflow") "this writes at least {} bytes, but there is room for only {}";
    TRUNCATION: Warning("format-truncation") "this text takes at least {} bytes, so it is always cut to {}";
}

/// The fewest bytes that a literal format gives, with the final null.
fn least_size(format: &Expr<'_>) -> Option<i128> {
    let ExprKind::StringLiteral(string) = format.without_casts().kind else { return None };
    let mut rest = string.bytes.split(|&byte| byte == 0).next()?;
    let mut size = 1i128;
    while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
        let (conversion, length) = Conversion::parse(&rest[start..], Family::Print, false);
        size += start as i128 + conversion.least_length() as i128;
        rest = &rest[start + length..];
    }
    Some(size + rest.len() as i128)
}

impl<'a> Checker<'_, 'a> {
    /// Checks a call of `sprintf`, or of `snprintf` with its `limit`.
    pub(crate) fn check_printed_size(
        &mut self,
        expr: &'a Expr<'a>,
        call: &'a Call<'a>,
        limit: Option<&Expr<'a>>,
    ) {
        let (message, room, format) = match limit {
            Some(limit) => (&TRUNCATION, self.unit.fold_integer(limit).filter(|&it| it > 0), 2),
            None => (&OVERFLOW, self.unit.room_at(&call.arguments[0]), 1),
        };
        if let Some(room) = room
            && let Some(size) = least_size(&call.arguments[format]).filter(|&size| size > room)
        {
            self.warn_if_reachable(expr, message, expr.span.first, |it| {
                it.with(expr.span, &[&size, &room])
            });
        }
    }
}
