//! Calls of `memset`, `strcpy`, `free` and their kin with sizes or pointers that can't be right.

use rcfe_ast::BinaryOperator::{Add, LogicalAnd, LogicalOr, Multiply, Subtract};
use rcfe_ast::{Call, DeclKind, Expr, ExprKind, UnaryOperator};
use rcfe_base::{Message, messages};

use super::shape::{is_same_object, literal};
use super::size::measured;
use crate::checker::{Checker, Operation};

messages! {
    POINTER_SIZE: Warning("sizeof-pointer-memaccess") "this is the size of the pointer, not of what `{}` works on";
    TRANSPOSED: Warning("memset-transposed-args") "`memset` takes the value first and then the size, and these look swapped";
    NO_BYTES: Warning("suspicious-bzero") "this clears no bytes";
    COMPARED_SIZE: Warning("memsize-comparison") "the size for `{}` is the 0 or 1 that this `{}` gives";
    OVERFLOW: Warning("fortify-source") "`{}` writes {} bytes, but there is room for only {}";
    LIMIT_TOO_LARGE: Warning("fortify-source") "`{}` may write {} bytes, but there is room for only {}";
    CHECKED_OVERFLOW: Warning("builtin-memcpy-chk-size") "`{}` is to write {} bytes, but there is room for only {}";
    APPENDED_SIZE: Warning("strncat-size") "the limit of `strncat` is the room that is left, less 1, and this can be more";
    SOURCE_SIZE: Warning("strlcpy-strlcat-size") "this is the size of the source, but `{}` takes that of the destination";
    NOT_ALLOCATED: Warning("free-nonheap-object") "this was never allocated, so freeing it corrupts the heap";
    OUTER_FRAME: Off("frame-address") "only the function's own frame is sure to exist, so `{}` may crash";
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(crate) fn check_library_call(&mut self, expr: &'a Expr<'a>, call: &'a Call<'a>) {
        let Some(name) = self.unit.library_name(call) else { return };
        let text = || str::from_utf8(name).unwrap_or_default();
        match (name, &*call.arguments) {
            (b"memset", [to, value, size]) => {
                self.check_size(text(), [to], size);
                self.check_transposed(value, size);
                self.check_room(expr, &OVERFLOW, text(), to, self.unit.fold_integer(size));
            }
            (b"bzero", [to, size]) => {
                self.check_size(text(), [to], size);
                if is_written_zero(size) {
                    self.unit.warn_at(&NO_BYTES, size.span.first, |message| message.at(size.span));
                }
                self.check_room(expr, &OVERFLOW, text(), to, self.unit.fold_integer(size));
            }
            (b"memcpy" | b"memmove" | b"mempcpy", [to, from, size])
            | (b"bcopy", [from, to, size]) => {
                self.check_size(text(), [to, from], size);
                self.check_room(expr, &OVERFLOW, text(), to, self.unit.fold_integer(size));
            }
            (b"memcmp" | b"bcmp" | b"strncmp" | b"strncasecmp", [first, second, size]) => {
                self.check_size(text(), [first, second], size);
            }
            (b"strndup", [from, size]) => self.check_size(text(), [from], size),
            (b"strncpy" | b"stpncpy" | b"strncat" | b"strlcpy" | b"strlcat", [to, from, size]) => {
                match name {
                    b"strncat" => self.check_appended_size(to, from, size),
                    b"strlcpy" | b"strlcat" => self.check_source_size(text(), to, from, size),
                    _ => self.check_size(text(), [to, from], size),
                }
                self.check_room(expr, &LIMIT_TOO_LARGE, text(), to, self.unit.fold_integer(size));
            }
            (b"snprintf" | b"vsnprintf", [to, size, _, ..]) => {
                self.check_printed_size(expr, call, Some(size));
                self.check_room(expr, &LIMIT_TOO_LARGE, text(), to, self.unit.fold_integer(size));
            }
            (b"sprintf" | b"vsprintf", [_, _, ..]) => self.check_printed_size(expr, call, None),
            (b"strcpy" | b"stpcpy" | b"strcat", [to, from]) => {
                if let ExprKind::StringLiteral(string) = from.without_casts().kind {
                    let length = string.units().take_while(|&unit| unit != 0).count();
                    self.check_room(expr, &OVERFLOW, text(), to, Some(length as i128 + 1));
                }
            }
            (
                b"__memcpy_chk" | b"__memmove_chk" | b"__memset_chk" | b"__strncpy_chk",
                [_, _, size, room],
            ) => {
                if let (Some(size), Some(room)) =
                    (self.unit.fold_integer(size), self.unit.fold_integer(room))
                    && size > room
                {
                    self.warn_if_reachable(expr, &CHECKED_OVERFLOW, expr.span.first, |message| {
                        message.with(expr.span, &[&text(), &size, &room])
                    });
                }
            }
            (b"free", [pointer]) => self.check_freed(expr, pointer),
            (b"return_address" | b"frame_address", [level])
                if self.unit.fold_integer(level).is_some_and(|level| level != 0) =>
            {
                self.unit.warn_at(&OUTER_FRAME, expr.span.first, |message| {
                    message.with(expr.span, &[&format_args!("__builtin_{}", text())])
                });
            }
            (_, [argument])
                if name.ends_with(b"abs") || name.len() == 5 && name[1..4] == *b"abs" =>
            {
                self.check_absolute_value(expr, text(), argument);
            }
            _ => self.check_builtin_call(expr, name, call),
        }
    }

    fn check_size<const COUNT: usize>(
        &self,
        name: &str,
        pointers: [&'a Expr<'a>; COUNT],
        size: &'a Expr<'a>,
    ) {
        let (unit, types, size) = (self.unit, self.unit.types, size.without_implicit());
        if let Some(Operation { operator, at, .. }) = Operation::binary(size)
            && (operator.is_comparison() || matches!(operator, LogicalAnd | LogicalOr))
        {
            return unit.warn_at(&COMPARED_SIZE, at, |message| {
                message
                    .with(size.span, &[&name, &operator.spelling()])
                    .help("a `)` may stand too late")
            });
        }
        let Some((ty, operand)) = measured(size) else { return };
        let is_own_size = |pointer: &'a Expr<'a>| {
            let pointer = pointer.without_implicit();
            types.pointee(pointer.ty).is_some_and(|pointee| match operand {
                _ if types.is_void(pointee) => false,
                Some(operand) if is_same_pointer(operand, pointer) => true,
                _ => types.as_record(pointee).is_some() && types.same(ty, pointer.ty),
            })
        };
        if let Some(pointer) = pointers.into_iter().find(|it| is_own_size(it)) {
            let place = operand.map_or(size, Expr::without_implicit).span;
            unit.warn_at(&POINTER_SIZE, place.first, |message| {
                let help = "measure what it points to, and multiply by the number of elements";
                message.with(size.span, &[&name]).also(pointer.span, "the pointer").help(help)
            });
        }
    }

    fn check_transposed(&self, value: &'a Expr<'a>, size: &'a Expr<'a>) {
        let suspect = match is_written_zero(size) {
            true if literal(value) == Some(0) => return,
            true => size,
            false if counts_bytes(value) && !counts_bytes(size) => value,
            false => return,
        };
        self.unit.warn_at(&TRANSPOSED, suspect.location(), |message| {
            let help = "swap them; parentheses around a size of 0, or a cast of the value to `int`, say that it is meant";
            message.at(value.span.to(size.span)).help(help)
        });
    }

    fn check_room(
        &mut self,
        call: &'a Expr<'a>,
        message: &'static Message,
        name: &str,
        to: &'a Expr<'a>,
        size: Option<i128>,
    ) {
        if let Some(size) = size
            && let Some(room) = self.unit.room_at(to).filter(|&room| size > room)
        {
            self.warn_if_reachable(call, message, call.span.first, |message| {
                message.with(call.span, &[&name, &size, &room]).also(to.span, "the destination")
            });
        }
    }

    /// `sizeof to`, `sizeof to - strlen(to)`, and anything that starts from `sizeof from`.
    fn check_appended_size(&self, to: &'a Expr<'a>, from: &'a Expr<'a>, size: &'a Expr<'a>) {
        let size = size.without_casts();
        let is_wrong = match Operation::binary(size) {
            Some(Operation { operator: Subtract, left, right, .. }) => {
                is_size_of(left, to) && self.is_length_of(right, to) || is_size_of(left, from)
            }
            _ => is_size_of(size, to) || is_size_of(size, from),
        };
        if is_wrong {
            self.unit.warn_at(&APPENDED_SIZE, size.span.first, |message| {
                message.at(size.span).help("pass `sizeof to - strlen(to) - 1`")
            });
        }
    }

    fn check_source_size(
        &self,
        name: &str,
        to: &'a Expr<'a>,
        from: &'a Expr<'a>,
        size: &'a Expr<'a>,
    ) {
        let size = match Operation::binary(size.without_casts()) {
            Some(Operation { operator: Add | Subtract, left, right, .. })
                if literal(right).is_some() =>
            {
                left
            }
            _ => size,
        };
        if (is_size_of(size, from) || self.is_length_of(size, from)) && !is_same_object(to, from) {
            self.unit.warn_at(&SOURCE_SIZE, size.span.first, |message| {
                message.with(size.span, &[&name])
            });
        }
    }

    fn is_length_of(&self, length: &'a Expr<'a>, string: &'a Expr<'a>) -> bool {
        let ExprKind::Call(call) = &length.without_casts().kind else { return false };
        matches!((self.unit.library_name(call), &*call.arguments), (Some(b"strlen"), [it]) if is_same_object(it, string))
    }

    fn check_freed(&self, call: &Expr<'a>, pointer: &'a Expr<'a>) {
        let (unit, inner) = (self.unit, pointer.without_casts());
        let is_foreign = match &inner.kind {
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => {
                match operand.without_parens().kind {
                    // The first member has the address of its record, which may be allocated.
                    ExprKind::Member { field, .. }
                        if let DeclKind::Field(field) = unit.decls[field].kind =>
                    {
                        field.bit_offset > 0 || unit.origin(inner, true).is_some()
                    }
                    ref kind => matches!(kind, ExprKind::DeclRef(_)),
                }
            }
            ExprKind::DeclRef(_) => {
                unit.types.is_array(inner.ty) || unit.types.is_function(inner.ty)
            }
            ExprKind::IntegerLiteral(value) => value.get() != 0,
            ExprKind::LabelAddress(_) | ExprKind::Block(_) | ExprKind::StringLiteral(_) => true,
            _ => false,
        };
        if is_foreign {
            unit.warn_at(&NOT_ALLOCATED, pointer.span.first, |message| {
                message.at(pointer.span).also(call.span.first, "freed here")
            });
        }
    }
}

/// A `0` that stands bare, and not as the value of a macro that is 0 in this configuration.
fn is_written_zero(expr: &Expr<'_>) -> bool {
    let is_bare = expr.span.first == expr.span.last && !expr.span.first.is_in_macro();
    is_bare && literal(expr) == Some(0)
}

/// Whether it is a `sizeof`, or a sum or product with one.
fn counts_bytes<'a>(mut expr: &'a Expr<'a>) -> bool {
    loop {
        expr = match Operation::binary(expr.without_implicit()) {
            Some(Operation { operator: Add | Multiply, right, .. }) if counts_bytes(right) => {
                return true;
            }
            Some(Operation { operator: Add | Multiply, left, .. }) => left,
            _ => return measured(expr.without_implicit()).is_some(),
        };
    }
}

fn is_size_of<'a>(size: &'a Expr<'a>, object: &'a Expr<'a>) -> bool {
    matches!(measured(size.without_casts()), Some((_, Some(operand))) if is_same_object(operand, object))
}

fn is_same_pointer<'a>(first: &'a Expr<'a>, second: &'a Expr<'a>) -> bool {
    match (&first.without_implicit().kind, &second.without_implicit().kind) {
        (
            ExprKind::Unary { operator, operand },
            ExprKind::Unary { operator: its, operand: other },
        ) => operator == its && is_same_object(operand, other),
        _ => is_same_object(first, second),
    }
}
