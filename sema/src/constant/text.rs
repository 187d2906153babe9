//! The string functions, on constant text.

use std::cmp::Ordering;

use rcfe_ast::{Expr, Type};

use super::evaluate::Evaluator;
use super::read::Stored;
use super::value::{Address, Base, Folded, Reason, Value, fail};

/// How far `memcmp` goes among zeros, of which a short source can name any number.
const MOST_ZEROS: u64 = 1 << 20;

/// A place in a string.
#[derive(Clone, Copy)]
struct Cursor<'e, 'a> {
    /// The argument that points into the string.
    pointer: &'e Expr<'a>,
    address: Address<'e, 'a>,
    unit: Type,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    fn cursor(&mut self, pointer: &'e Expr<'a>) -> Folded<Cursor<'e, 'a>> {
        let types = self.context.types;
        let unit =
            types.pointee(pointer.ty).filter(|&ty| types.is_integer(ty)).unwrap_or(Type::CHAR);
        let mut address = self.pointer(pointer)?;
        address.base = self.literal(address.base).map_or(address.base, Base::Literal);
        Ok(Cursor { pointer, address, unit })
    }

    /// Reads a code unit, and moves past it.
    fn next_unit(&mut self, cursor: &mut Cursor<'e, 'a>) -> Folded<u32> {
        let types = self.context.types;
        let size = types.size_of(cursor.unit).unwrap_or(1).min(4);
        let value = match self.stored_at(cursor.address, cursor.unit, None) {
            Some(Stored::Unit(value)) => value,
            Some(Stored::Zero) => 0,
            Some(Stored::Expr(source)) => {
                self.within_read(cursor.pointer, |this| this.integer(source))? as u32
            }
            None => return fail(cursor.pointer, Reason::RunTimeValue),
        };
        cursor.address = cursor.address.advanced(size.into());
        Ok(value & u32::MAX >> (32 - 8 * size))
    }

    /// `strlen` and `wcslen`
    pub(super) fn text_length(&mut self, pointer: &'e Expr<'a>) -> Folded<u64> {
        let mut cursor = self.cursor(pointer)?;
        let (slot, lengths) = (cursor.address.slot(cursor.unit, None), &self.context.cache.lengths);
        if let Some(known) = slot.and_then(|slot| lengths.borrow().get(&slot).copied()) {
            return Ok(known);
        }
        let mut length = 0;
        while self.next_unit(&mut cursor)? != 0 {
            length += 1;
        }
        lengths.borrow_mut().extend(slot.map(|slot| (slot, length)));
        Ok(length)
    }

    /// `strchr`
    pub(super) fn find_unit(&mut self, pointer: &'e Expr<'a>, wanted: u8) -> Folded<Value<'e, 'a>> {
        let (start, mut cursor) = (self.pointer(pointer)?, self.cursor(pointer)?);
        loop {
            let offset = cursor.address.offset;
            match self.next_unit(&mut cursor)? {
                unit if unit == wanted.into() => {
                    return Ok(Value::Address(Address { offset, ..start }));
                }
                0 => return Ok(Value::Address(Address::of(Base::Null))),
                _ => {}
            }
        }
    }

    /// Compares up to `limit` code units.
    pub(super) fn compare_text(
        &mut self,
        pointers: [&'e Expr<'a>; 2],
        limit: u64,
        stops_at_zero: bool,
    ) -> Folded<Value<'e, 'a>> {
        let (mut first, mut second) = (self.cursor(pointers[0])?, self.cursor(pointers[1])?);
        for index in 0..limit {
            let unit = self.next_unit(&mut first)?;
            match unit.cmp(&self.next_unit(&mut second)?) {
                Ordering::Equal if unit == 0 && stops_at_zero => break,
                Ordering::Equal if unit == 0 && index > MOST_ZEROS => {
                    return fail(pointers[0], Reason::Call);
                }
                Ordering::Equal => {}
                order => return Ok(Value::integer(order as i8)),
            }
        }
        Ok(Value::integer(0))
    }
}
