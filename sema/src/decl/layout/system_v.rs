//! The layout rules of the System V ABIs and their kin, with GCC's attributes.
//!
//! A field goes at the next multiple of its alignment. A bit-field goes at the next free bit,
//! unless it would then cross a boundary of its type's alignment. With `ms_struct`, bit-fields
//! instead share a whole unit of their type, as long as it has room and their types are of one size.

use super::{Bits, Placed, Shape, Slot};

pub(super) struct Rules {
    pub is_ms_struct: bool,
    pub is_mac68k: bool,
    pub bit_field_types_align: bool,
    pub unnamed_bit_fields_align: bool,
}

/// How far the fields placed so far reach.
#[derive(Default)]
struct Cursor {
    /// The first free bit.
    next: Bits,
    /// With `ms_struct`, the size and the end of the unit that the last bit-field is in.
    unit: Option<(Bits, Bits)>,
}

pub(super) fn place(shape: &Shape, slots: &mut [Slot], rules: &Rules) -> Placed {
    let (mut size, mut align) = (0, shape.requested_align.max(8));
    let mut cursor = Cursor::default();
    for slot in slots {
        if shape.is_union {
            cursor = Cursor::default();
        }
        let field_align = match slot.width {
            None => place_field(shape, slot, rules, &mut cursor),
            Some(width) if rules.is_ms_struct => place_in_unit(shape, slot, width, &mut cursor),
            Some(width) => place_bit_field(shape, slot, width, rules, &mut cursor),
        };
        align = align.max(field_align);
        size = size.max(cursor.end());
    }
    if rules.is_mac68k {
        align = 16;
    }
    Placed { size: size.next_multiple_of(align), align, required_align: 0 }
}

impl Cursor {
    fn end(&self) -> Bits {
        self.unit.map_or(self.next, |(_, end)| end)
    }
}

fn limited(shape: &Shape, align: Bits) -> Bits {
    shape.max_align.map_or(align, |limit| align.min(limit))
}

// Each of these returns the alignment that the field gives the record.

fn place_field(shape: &Shape, slot: &mut Slot, rules: &Rules, cursor: &mut Cursor) -> Bits {
    let natural = match slot.scalar_size {
        _ if shape.is_packed || slot.is_packed => 8,
        Some(size) if rules.is_ms_struct && size.is_power_of_two() => slot.align.max(size),
        _ => slot.align,
    };
    let align = limited(shape, natural.max(slot.requested_align));
    slot.offset = cursor.end().next_multiple_of(align);
    *cursor = Cursor { next: slot.offset + slot.size, unit: None };
    align
}

fn place_bit_field(
    shape: &Shape,
    slot: &mut Slot,
    width: Bits,
    rules: &Rules,
    cursor: &mut Cursor,
) -> Bits {
    let natural = match rules.bit_field_types_align {
        true => slot.align,
        false if width == 0 => slot.align.max(32),
        false => 1,
    };
    let unpacked = natural.max(slot.requested_align);
    let align = match shape.max_align {
        // No packing weakens a bit-field of width zero.
        _ if width == 0 => unpacked,
        Some(limit) => unpacked.min(limit),
        None if shape.is_packed || slot.is_packed => slot.requested_align.max(1),
        None => unpacked,
    };
    let crosses_boundary = shape.max_align.is_none() && cursor.next % align + width > slot.size;
    slot.offset = if width == 0 || crosses_boundary {
        cursor.next.next_multiple_of(align)
    } else if slot.requested_align != 0
        && limited(shape, slot.requested_align) == slot.requested_align
    {
        cursor.next.next_multiple_of(slot.requested_align)
    } else {
        cursor.next
    };
    cursor.next = slot.offset + width;
    if slot.is_named || rules.unnamed_bit_fields_align { align } else { 1 }
}

fn place_in_unit(shape: &Shape, slot: &mut Slot, width: Bits, cursor: &mut Cursor) -> Bits {
    if shape.is_union {
        cursor.next = if width == 0 { 8 } else { slot.size };
        return 1;
    }
    let align = match width {
        // A width of zero matters only directly after another bit-field.
        0 if cursor.unit.is_none() => slot.requested_align.max(1),
        0 => slot.size.max(slot.requested_align),
        _ => limited(shape, slot.size.max(slot.requested_align)),
    };
    match cursor.unit {
        Some((size, end)) if size == slot.size && width != 0 && cursor.next + width <= end => {
            slot.offset = cursor.next
        }
        _ => {
            slot.offset = cursor.end().next_multiple_of(align);
            cursor.unit = (width != 0).then_some((slot.size, slot.offset + slot.size));
        }
    }
    cursor.next = slot.offset + width;
    align
}
