//! Writes records with the target's exact layout.
//!
//! Rust can't put `repr(align)` inside a packed type, so there a vector becomes an array, and a
//! record becomes its packed form, `Name_packed`.

use super::{Generator, RustType, Site, claim, write_zero};
use crate::host::program::{BitField, Layout};
use crate::names::Namespace;
use crate::reflection::shape::Scalar;
use crate::rust::layout::{Representation, write_dereference};
use crate::rust::{bit_field_value, is_unescapable};

type Member = crate::rust::layout::Member<RustType>;

pub(super) struct RecordType {
    pub(super) natural: RustType,
    packed_name: Option<String>,
}

impl RecordType {
    pub(super) fn new(name: String) -> Self {
        let natural = RustType { zero: format!("{name}::ZERO"), name, ..RustType::default() };
        Self { natural, packed_name: None }
    }
}

impl Generator<'_> {
    pub(super) fn write_records(&mut self) {
        let records = &self.program.records;
        for (index, record) in records.iter().enumerate() {
            self.write_natural_form(index, record);
            while let Some(index) = self.wanted_packed.pop() {
                let (record, name) = (&records[index], self.packed_form(index).name);
                let members = self.members(record, Site::PackedRecord);
                let packed = Representation { size: record.size, align: 1, is_packed: true };
                write_definition(&mut self.text, &name, record, members, packed);
            }
        }
    }

    /// The record's twin with the same offsets and an alignment of 1.
    pub(super) fn packed_form(&mut self, index: usize) -> RustType {
        let record = &mut self.records[index];
        let name = record.packed_name.get_or_insert_with(|| {
            self.wanted_packed.push(index);
            self.types.claim(&format!("{}_packed", self.program.records[index].name))
        });
        let (zero, has_union) = (format!("{name}::ZERO"), record.natural.has_union);
        RustType { name: name.clone(), zero, align: 1, has_forced_alignment: false, has_union }
    }

    fn write_natural_form(&mut self, index: usize, record: &Layout) {
        let plain = Representation { size: record.size, align: record.align, is_packed: false };
        let members = self.members(record, Site::Record);
        let natural = &mut self.records[index].natural;
        let name = natural.name.clone();
        natural.align = record.align;
        natural.has_union = has_union(record, &members);
        if plain.suits(&members) {
            natural.has_forced_alignment = plain.forces_alignment(&members)
                || members.iter().any(|member| member.ty.has_forced_alignment);
            return write_definition(&mut self.text, &name, record, members, plain);
        }
        let members = self.members(record, Site::PackedRecord);
        let packed = Representation { is_packed: true, ..plain };
        if packed.suits(&members) {
            return write_definition(&mut self.text, &name, record, members, packed);
        }
        self.records[index].natural.has_forced_alignment = true;
        let (inner, text) = (self.packed_form(index), &mut self.text);
        emit!(text, "#[repr(C, align({}))]", record.align);
        write_derives(text, false, inner.has_union);
        emit!(text, "pub struct {name} {{\n    pub packed: {},\n}}\n", inner.name);
        write_zero(text, &name, &format!("Self {{ packed: {} }}", inner.zero));
        write_dereference(text, "::core", &name, &inner.name);
        plain.write_assertions::<()>(text, "::core", &name, &[]);
        text.push('\n');
    }

    fn members(&mut self, record: &Layout, site: Site) -> Vec<Member> {
        let mut names = Namespace::new(is_unescapable);
        let members = record.slots.iter().map(|slot| {
            let (name, ty) = (claim(&mut names, &slot.name), self.rust_type(&slot.shape, site));
            Member { name, align: ty.align, ty, offset: slot.offset, size: slot.size }
        });
        members.collect()
    }
}

fn write_definition(
    text: &mut String,
    name: &str,
    record: &Layout,
    members: Vec<Member>,
    representation: Representation,
) {
    representation.write_attribute(text, &members);
    write_derives(text, record.is_union, has_union(record, &members));
    let all = padded(record, members.clone(), representation);
    emit!(text, "pub {} {name} {{", if record.is_union { "union" } else { "struct" });
    all.iter().for_each(|it| emit!(text, "    pub {}: {},", it.name, it.ty.name));
    emit!(text, "}}\n");
    let zeroed = &all[if record.is_union { all.len() - 1 } else { 0 }..];
    let zeroed: String =
        zeroed.iter().map(|it| format!("        {}: {},\n", it.name, it.ty.zero)).collect();
    write_zero(text, name, &format!("Self {{\n{zeroed}    }}"));
    if record.is_union {
        emit!(text, "impl ::core::fmt::Debug for {name} {{");
        emit!(
            text,
            "    fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{"
        );
        emit!(
            text,
            "        __formatter.debug_struct({name:?}).finish_non_exhaustive()\n    }}\n}}\n"
        );
    } else {
        write_accessors(text, name, record, &members);
    }
    representation.write_assertions(text, "::core", name, &members);
    text.push('\n');
}

/// Reading a union takes `unsafe`, so only a structure's bit-fields have methods.
fn write_accessors(text: &mut String, name: &str, record: &Layout, members: &[Member]) {
    let mut names = Namespace::new(|name| is_unescapable(name) || name == "ZERO");
    let methods = &mut String::new();
    for (slot, Member { name: bytes, .. }) in record.slots.iter().zip(members) {
        for BitField { name, scalar, bits } in &slot.bit_fields {
            let (getter, setter) = (claim(&mut names, name), names.claim(&format!("set_{name}")));
            let (ty, first, width) = (scalar.rust, bits.start, bits.end - bits.start);
            emit!(methods, "    pub const fn {getter}(&self) -> {ty} {{");
            emit!(methods, "        let __bits = cl::read_bits(&self.{bytes}, {first}, {width});");
            emit!(
                methods,
                "        {} as {ty}\n    }}\n",
                bit_field_value(width as u32, scalar.is_signed())
            );
            emit!(methods, "    pub const fn {setter}(&mut self, __bits: {ty}) {{");
            emit!(
                methods,
                "        cl::write_bits(&mut self.{bytes}, {first}, {width}, __bits as u128);"
            );
            emit!(methods, "    }}\n");
        }
    }
    if !methods.is_empty() {
        emit!(text, "impl {name} {{\n{}\n}}\n", methods.trim_end());
    }
}

fn has_union(record: &Layout, members: &[Member]) -> bool {
    record.is_union || members.iter().any(|member| member.ty.has_union)
}

/// Adds a byte array for each gap that Rust wouldn't leave. A union ends with one of its whole size.
fn padded(record: &Layout, members: Vec<Member>, representation: Representation) -> Vec<Member> {
    let mut names = Namespace::new(is_unescapable);
    members.iter().for_each(|member| _ = names.claim(&member.name));
    let mut bytes = |name: &str, offset, size| {
        let ty = RustType::array(Scalar::BYTE, size);
        Member { name: names.claim(name), ty, offset, size, align: 1 }
    };
    if record.is_union {
        return members.into_iter().chain([bytes("_bytes", 0, record.size)]).collect();
    }
    representation.padded(members, |offset, size| bytes(&format!("_padding{offset}"), offset, size))
}

fn write_derives(text: &mut String, is_union: bool, has_union: bool) {
    let debug = if is_union { "" } else { ", Debug" };
    emit!(text, "#[derive(Clone, Copy{debug}{})]", if has_union { "" } else { ", PartialEq" });
}
