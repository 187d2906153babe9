//! The layout rules of Microsoft's compiler.
//!
//! Bit-fields share a whole unit of their type, as long as it has room and their types are of one
//! size. An alignment that is asked for explicitly is required: no packing lowers it, in this
//! record or in one that holds it.

use super::{Bits, Placed, Shape, Slot};

/// The size that C gives a record with nothing in it.
const EMPTY_SIZE: Bits = 32;

pub(super) fn place(shape: &Shape, slots: &mut [Slot], pointer_size: Bits) -> Placed {
    let max_align = if shape.is_packed {
        Some(8)
    } else {
        shape.max_align.filter(|&limit| limit <= pointer_size)
    };
    let (mut size, mut align, mut required_align): (Bits, Bits, Bits) =
        (0, 8, shape.requested_align);
    // The size of the unit that the last field is in, and its free bits, if that is a bit-field.
    let mut unit: Option<(Bits, Bits)> = None;
    for slot in slots {
        let required = slot.requested_align.max(slot.required_align);
        let natural = if slot.is_packed {
            8
        } else {
            max_align.map_or(slot.align, |limit| slot.align.min(limit))
        };
        let field_align = natural.max(required);
        let room = match (slot.width, unit.take()) {
            (Some(0), None) => {
                slot.offset = if shape.is_union { 0 } else { size };
                continue;
            }
            (Some(width @ 1..), Some((unit_size, free)))
                if !shape.is_union && unit_size == slot.size && width <= free =>
            {
                slot.offset = size - free;
                unit = Some((unit_size, free - width));
                continue;
            }
            (Some(0), Some(_)) if !shape.is_union => 0,
            (Some(width), _) => {
                unit = (width != 0).then_some((slot.size, slot.size.saturating_sub(width)));
                slot.size
            }
            (None, _) => {
                required_align = required_align.max(required);
                slot.size
            }
        };
        slot.offset = if shape.is_union { 0 } else { size.next_multiple_of(field_align) };
        size = size.max(slot.offset + room);
        if !shape.is_union || slot.width.is_none() {
            align = align.max(field_align);
        }
    }
    align = align.max(required_align);
    let size = match size.next_multiple_of(align) {
        0 if required_align >= EMPTY_SIZE => align,
        0 => EMPTY_SIZE,
        size => size,
    };
    Placed { size, align, required_align }
}
