//! Record layout: gathers what the rules need to know of each field, and stores what they decide.

mod microsoft;
mod system_v;

use rcfe_ast::{Attribute, AttributeKind, DeclId, DeclKind, Layout, RecordId, TagKind, Type};
use rcfe_base::{Location, Span, messages};
use rcfe_platform::target::System;
use smallvec::SmallVec;

use super::pragma::Packing;
use crate::Sema;

messages! {
    TOO_LARGE: Error "this `{}` is too large for any target";
}

/// A number of bits. It is wide enough that no sum of fields overflows.
type Bits = u128;

/// A field as the rules see it.
struct Slot {
    size: Bits,
    align: Bits,
    /// What `aligned` or `_Alignas` asks for; 0 for nothing.
    requested_align: Bits,
    /// Under Microsoft's rules, the alignment of the type that packing cannot lower; 0 for none.
    required_align: Bits,
    width: Option<Bits>,
    is_packed: bool,
    is_named: bool,
    /// Whether it is a scalar, or an array of them, that `ms_struct` aligns to this size.
    scalar_size: Option<Bits>,
    /// The result.
    offset: Bits,
}

/// A record as the rules see it.
struct Shape {
    is_union: bool,
    is_packed: bool,
    requested_align: Bits,
    /// The limit that `#pragma pack` sets.
    max_align: Option<Bits>,
}

struct Placed {
    size: Bits,
    align: Bits,
    required_align: Bits,
}

fn bits(bytes: impl Into<Bits>) -> Bits {
    8 * bytes.into()
}

impl Sema<'_, '_> {
    /// The strictest alignment, in bytes, that a declaration's attributes ask for; 0 for none.
    pub(crate) fn requested_alignment(&self, decl: DeclId) -> u32 {
        let bytes = |attribute: &Attribute<'_>| match attribute.kind {
            AttributeKind::Aligned { bytes, .. } => bytes,
            _ => 0,
        };
        self.decls[decl].attributes.iter().map(bytes).max().unwrap_or(0)
    }

    fn is_declared_packed(&self, decl: DeclId) -> bool {
        self.decls[decl]
            .attributes
            .iter()
            .any(|attribute| matches!(attribute.kind, AttributeKind::Packed))
    }

    /// Places the fields and completes the type. `at` is its opening brace.
    pub(super) fn lay_out_record(&mut self, record: RecordId, decl: DeclId, at: Location) {
        let (packing, is_pragma_on) = self.layout_pragmas_at(at);
        if let Packing::AtMost(bytes) = packing {
            self.add_attribute(
                decl,
                Attribute::new(AttributeKind::MaxFieldAlignment(8 * bytes), Span::NONE),
            );
        }
        if packing == Packing::Mac68k {
            self.add_attribute(decl, Attribute::new(AttributeKind::AlignMac68k, Span::NONE));
        }
        if is_pragma_on {
            self.add_attribute(decl, Attribute::new(AttributeKind::MSStruct, Span::NONE));
        }
        let (kind, fields) = (self.types.record(record).kind, self.types.record(record).fields);
        let shape = Shape {
            is_union: kind == TagKind::Union,
            is_packed: self.is_declared_packed(decl),
            requested_align: bits(self.requested_alignment(decl)),
            max_align: match packing {
                Packing::Natural => self.types.target.default_packing.map(bits),
                Packing::AtMost(bytes) => Some(bits(bytes)),
                Packing::Mac68k => Some(16),
            },
        };
        let target = &self.types.target;
        let is_microsoft = target.system == System::WindowsMsvc;
        let mut slots: SmallVec<[Slot; 8]> =
            fields.iter().map(|&field| self.layout_slot(field, is_microsoft)).collect();
        let placed = if is_microsoft {
            microsoft::place(&shape, &mut slots, bits(target.pointer.size))
        } else {
            let rules = system_v::Rules {
                is_ms_struct: target.has_microsoft_bit_fields
                    || self.decls[decl]
                        .attributes
                        .iter()
                        .any(|attribute| matches!(attribute.kind, AttributeKind::MSStruct)),
                is_mac68k: packing == Packing::Mac68k,
                bit_field_types_align: target.bit_field_types_align,
                unnamed_bit_fields_align: target.unnamed_bit_fields_align,
            };
            system_v::place(&shape, &mut slots, &rules)
        };
        for (&field, slot) in fields.iter().zip(&slots) {
            if let DeclKind::Field(field) = &mut self.decls[field].kind {
                field.bit_offset = slot.offset as u64;
            }
        }
        if placed.required_align > 8 {
            self.declarations
                .required_alignments
                .insert(record, (placed.required_align / 8) as u32);
        }
        let size = u64::try_from(placed.size).unwrap_or_else(|_| {
            self.report(TOO_LARGE.with(self.decls[decl].location, &[&kind.spelling()]));
            0
        });
        self.types.record_mut(record).layout =
            Some(Layout::new(size / 8, (placed.align / 8) as u32));
    }

    fn layout_slot(&self, field: DeclId, is_microsoft: bool) -> Slot {
        let decl = &self.decls[field];
        let ty = if decl.is_invalid { Type::CHAR } else { decl.ty };
        // Microsoft's rules take a typedef's alignment as a requirement, not as the type's own.
        let measured = if is_microsoft { self.types.desugared(ty) } else { ty };
        let element = self.types.innermost_element(ty);
        Slot {
            size: bits(self.types.size_of(measured).unwrap_or(0)),
            align: bits(self.types.align_of(measured).unwrap_or(1)),
            requested_align: bits(self.requested_alignment(field)),
            required_align: if is_microsoft { bits(self.required_alignment(ty)) } else { 0 },
            width: match decl.kind {
                DeclKind::Field(field) => field.bit_width().map(Bits::from),
                _ => None,
            },
            is_packed: self.is_declared_packed(field),
            is_named: decl.name.is_some(),
            scalar_size: self
                .types
                .builtin(element)
                .and_then(|_| self.types.size_of(element))
                .map(bits),
            offset: 0,
        }
    }

    fn required_alignment(&self, ty: Type) -> u32 {
        let element = self.types.innermost_element(ty);
        let is_explicit =
            self.types.typedef_alignment(ty).or(self.types.typedef_alignment(element)).is_some()
                || self
                    .tag_declaration(element)
                    .is_some_and(|decl| self.requested_alignment(decl) != 0);
        let inherited = self
            .types
            .as_record(element)
            .and_then(|record| self.declarations.required_alignments.get(&record));
        inherited.copied().max(self.types.align_of(ty).filter(|_| is_explicit)).unwrap_or(0)
    }
}
