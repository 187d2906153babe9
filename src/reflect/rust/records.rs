//! Writes records with the target's exact layout.
//!
//! A record is plain `repr(C)` where that gives the right offsets, with padding fields only where
//! the target leaves more room than Rust would. Rust can't put `repr(align)` on or inside a packed
//! type, so there a vector becomes an array, and a record becomes its packed form, `Name_packed`.

use super::names::Namespace;
use super::{Generator, RustType, Site, unrepresentable, write_zero};
use crate::reflect::{BindingsError, Record};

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

struct Member {
    name: String,
    ty: RustType,
    offset: u64,
    size: u64,
}

impl Generator<'_> {
    pub(super) fn write_records(&mut self) -> Result<(), BindingsError> {
        let records = &self.reflection.records;
        let mut inner_first: Vec<_> = (0..records.len()).collect();
        inner_first.sort_by_key(|&index| records[index].rank);
        for index in inner_first {
            self.write_natural_form(index, &records[index])?;
            while let Some(index) = self.wanted_packed.pop() {
                let members = self.members(&records[index], Site::PackedRecord)?;
                let name = self.packed_form(index).name;
                self.write_definition(&name, &records[index], members, Some(1), 1);
            }
        }
        Ok(())
    }

    /// The record's twin with the same offsets and an alignment of 1.
    pub(super) fn packed_form(&mut self, index: usize) -> RustType {
        let record = &mut self.records[index];
        let name = record.packed_name.get_or_insert_with(|| {
            self.wanted_packed.push(index);
            self.types.claim(&format!("{}_packed", self.reflection.records[index].name))
        });
        let (zero, has_union) = (format!("{name}::ZERO"), record.natural.has_union);
        RustType { name: name.clone(), zero, align: 1, has_forced_alignment: false, has_union }
    }

    fn write_natural_form(&mut self, index: usize, record: &Record) -> Result<(), BindingsError> {
        let align = u64::from(record.align);
        let members = self.members(record, Site::Record)?;
        let natural = &mut self.records[index].natural;
        let name = natural.name.clone();
        natural.align = align;
        natural.has_union = has_union(record, &members);
        if members.iter().all(|it| it.ty.align <= align && it.offset.is_multiple_of(it.ty.align)) {
            natural.has_forced_alignment = strictest(&members) < align
                || members.iter().any(|member| member.ty.has_forced_alignment);
            self.write_definition(&name, record, members, None, align);
            return Ok(());
        }
        let members = self.members(record, Site::PackedRecord)?;
        if strictest(&members) >= align
            && members.iter().all(|it| it.offset.is_multiple_of(it.ty.align.min(align)))
        {
            self.write_definition(&name, record, members, Some(align), align);
        } else {
            self.records[index].natural.has_forced_alignment = true;
            let inner = self.packed_form(index);
            self.write_aligned_wrapper(&name, record, &inner);
        }
        Ok(())
    }

    fn members(&mut self, record: &Record, site: Site) -> Result<Vec<Member>, BindingsError> {
        let mut names = Namespace::new("");
        let mut members = Vec::new();
        for (index, field) in record.fields.iter().enumerate() {
            let place = || format!("the field `{}` of `{}`", field.name, record.name);
            if field.bit_width.is_some() {
                return Err(BindingsError(format!(
                    "cannot write Rust bindings: {} is a bit-field; use a whole integer and masks",
                    place()
                )));
            }
            let ty = self.rust_type(&field.shape, site);
            let ty = ty.ok_or_else(|| unrepresentable(&place(), &field.ty))?;
            let name = match field.name.as_str() {
                "" => names.claim(&format!("anonymous{index}")),
                name => names.claim(name),
            };
            members.push(Member { name, ty, offset: field.offset, size: field.size });
        }
        Ok(members)
    }

    fn write_definition(
        &mut self,
        name: &str,
        record: &Record,
        members: Vec<Member>,
        packing: Option<u64>,
        align: u64,
    ) {
        let text = &mut self.text;
        match packing {
            Some(packing) => emit!(text, "#[repr(C, packed({packing}))]"),
            None if strictest(&members) < align => emit!(text, "#[repr(C, align({align}))]"),
            None => emit!(text, "#[repr(C)]"),
        }
        write_derives(text, record.is_union, has_union(record, &members));
        let offsets: Vec<_> = members.iter().map(|it| (it.name.clone(), it.offset)).collect();
        let members = padded(record, members, packing.unwrap_or(u64::MAX), align);
        emit!(text, "pub {} {name} {{", if record.is_union { "union" } else { "struct" });
        members.iter().for_each(|it| emit!(text, "    pub {}: {},", it.name, it.ty.name));
        emit!(text, "}}\n");
        let zeroed = &members[if record.is_union { members.len() - 1 } else { 0 }..];
        let zeroed: String =
            zeroed.iter().map(|it| format!("        {}: {},\n", it.name, it.ty.zero)).collect();
        write_zero(text, name, &format!("Self {{\n{zeroed}    }}"));
        if record.is_union {
            emit!(text, "impl ::core::fmt::Debug for {name} {{");
            emit!(
                text,
                "    fn fmt(&self, rcfe_formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{"
            );
            emit!(
                text,
                "        rcfe_formatter.debug_struct({name:?}).finish_non_exhaustive()\n    }}\n}}\n"
            );
        }
        write_assertions(text, name, record.size, align, &offsets);
    }

    /// Writes a record that is both packed and aligned, as an aligned box around its packed form.
    fn write_aligned_wrapper(&mut self, name: &str, record: &Record, inner: &RustType) {
        let text = &mut self.text;
        emit!(text, "#[repr(C, align({}))]", record.align);
        write_derives(text, false, inner.has_union);
        emit!(text, "pub struct {name} {{\n    pub packed: {},\n}}\n", inner.name);
        write_zero(text, name, &format!("Self {{ packed: {} }}", inner.zero));
        emit!(text, "impl ::core::ops::Deref for {name} {{\n    type Target = {};\n", inner.name);
        emit!(text, "    fn deref(&self) -> &Self::Target {{\n        &self.packed\n    }}\n}}\n");
        emit!(text, "impl ::core::ops::DerefMut for {name} {{");
        emit!(
            text,
            "    fn deref_mut(&mut self) -> &mut Self::Target {{\n        &mut self.packed\n    }}\n}}\n"
        );
        write_assertions(text, name, record.size, record.align.into(), &[]);
    }
}

fn strictest(members: &[Member]) -> u64 {
    members.iter().map(|member| member.ty.align).max().unwrap_or(1)
}

fn has_union(record: &Record, members: &[Member]) -> bool {
    record.is_union || members.iter().any(|member| member.ty.has_union)
}

/// Adds a byte array for each gap that Rust wouldn't leave. A union ends with one of its whole size.
fn padded(record: &Record, members: Vec<Member>, packing: u64, align: u64) -> Vec<Member> {
    let taken: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
    let mut names = Namespace::new(&taken.join(" "));
    let mut bytes = |name: &str, offset, size| {
        let byte =
            RustType { name: "u8".into(), zero: "0".into(), align: 1, ..RustType::default() };
        Member { name: names.claim(name), ty: byte.repeated(size), offset, size }
    };
    if record.is_union {
        return members.into_iter().chain([bytes("_bytes", 0, record.size)]).collect();
    }
    let (mut all, mut end) = (Vec::new(), 0_u64);
    for member in members {
        if end.next_multiple_of(member.ty.align.min(packing)) < member.offset {
            all.push(bytes(&format!("_padding{end}"), end, member.offset - end));
        }
        end = member.offset + member.size;
        all.push(member);
    }
    if end.next_multiple_of(align) < record.size {
        all.push(bytes(&format!("_padding{end}"), end, record.size - end));
    }
    all
}

fn write_derives(text: &mut String, is_union: bool, has_union: bool) {
    let debug = if is_union { "" } else { ", Debug" };
    emit!(text, "#[derive(Clone, Copy{debug}{})]", if has_union { "" } else { ", PartialEq" });
}

fn write_assertions(
    text: &mut String,
    name: &str,
    size: u64,
    align: u64,
    offsets: &[(String, u64)],
) {
    emit!(text, "const _: () = {{");
    emit!(text, "    assert!(::core::mem::size_of::<{name}>() == {size});");
    emit!(text, "    assert!(::core::mem::align_of::<{name}>() == {align});");
    for (field, offset) in offsets {
        emit!(text, "    assert!(::core::mem::offset_of!({name}, {field}) == {offset});");
    }
    emit!(text, "}};\n");
}
