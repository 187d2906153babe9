//! Writes structures and unions with the target's exact layout.

use rcfe_ast::{ArraySize, DeclId, DeclKind, RecordId, TagKind, Type};

use super::facts::{Facts, Traits};
use super::items::{Entry, Item};
use super::settings::{DeriveInfo, Selector, TypeKind};
use super::support::Support;
use super::{Generator, is_reserved};
use crate::names::Namespace;
use crate::rust::layout::{Representation, strictest, write_dereference};

pub(super) type Member = crate::rust::layout::Member<Content>;

/// No convention passes a larger record in registers, so what is in it doesn't matter to a call.
const LARGEST_IN_REGISTERS: u64 = 64;

#[derive(Clone)]
pub(super) enum Content {
    Field(DeclId, Facts),
    /// A field whose type can't stand in a packed one, as bytes.
    Unaligned(DeclId),
    /// A run of bit-fields.
    Bits(Vec<DeclId>),
    /// This many integers of the member's alignment: padding, or what is opaque.
    Integers(u64),
}

pub(super) struct Plan {
    pub(super) facts: Facts,
    members: Vec<Member>,
    representation: Representation,
    /// For a record that is both packed and aligned, the wrapper's.
    outer: Option<Representation>,
}

fn integers(name: String, offset: u64, size: u64, align: u64) -> Member {
    Member { name, ty: Content::Integers(size / align), offset, size, align }
}

impl Generator<'_, '_> {
    pub(super) fn plan(&mut self, id: RecordId) -> Plan {
        let (record, index) = (self.view.types.record(id), self.tag_entry(Item::Record(id)));
        let entry = self.entries[index].clone();
        let (size, mut align) = record.layout.map_or((0, 1), |it| (it.size, it.align.into()));
        // A record without a tag is known only by its typedef, and so has that one's alignment.
        if let (Some(typedef), None) = (entry.decl, record.name) {
            let raised = self.raised_alignment(typedef, self.view.decls[typedef].ty);
            align = raised.filter(|&it| size.is_multiple_of(it)).unwrap_or(align);
        }
        let mut representation = Representation { size, align, is_packed: false };
        let (mut members, mut outer) = (self.members(id), None);
        let content = members.iter().fold(Facts::integer(1), |all, member| match member.ty {
            Content::Field(_, facts) => all.and(facts),
            _ => all,
        });
        let widest = u64::from(self.view.target().long_long.align);
        if record.layout.is_none() {
            members = vec![integers("_unused".into(), 0, 0, 1)];
        } else if entry.is_opaque {
            members = vec![integers("_bindgen_opaque_blob".into(), 0, size, align.min(widest))];
        } else if !representation.suits(&members) {
            representation.is_packed = true;
            for member in &mut members {
                if let Content::Field(decl, Facts { has_forced_alignment: true, .. }) = member.ty {
                    (member.ty, member.align) = (Content::Unaligned(decl), 1);
                }
            }
            if !representation.suits(&members) {
                outer = Some(Representation { is_packed: false, ..representation });
                representation.align = 1;
            }
        } else if members.iter().any(|it| matches!(it.ty, Content::Bits(_)))
            && (strictest(&members) + 1..=widest).contains(&align)
        {
            // Unlike `repr(align)`, this lets the record stand in a packed one.
            members.insert(0, integers("_bindgen_align".into(), 0, 0, align));
        }
        let is_union = record.kind == TagKind::Union && !entry.is_opaque && record.layout.is_some();
        let members = padded(members, representation, is_union);
        let mut facts = Facts::integer(1);
        for member in &members {
            facts = facts.and(match member.ty {
                Content::Field(_, facts) => facts,
                Content::Integers(0) | Content::Bits(_) => Facts::integer(1),
                // Integers would draw the floats beside them into the wrong registers.
                Content::Integers(_) => content.as_storage(1),
                Content::Unaligned(_) => {
                    let traits = Traits::COPY.with(Traits::DEBUG);
                    Facts { traits, can_be_zero: content.can_be_zero, ..content.as_storage(1) }
                }
            });
        }
        facts.align = align;
        facts.has_forced_alignment |= outer.is_some() || representation.forces_alignment(&members);
        facts.can_be_passed |= size > LARGEST_IN_REGISTERS;
        facts.traits =
            self.derived_traits(&entry, facts.traits, is_union, representation.is_packed);
        Plan { facts, members, representation, outer }
    }

    fn derived_traits(
        &self,
        entry: &Entry,
        of_members: Traits,
        is_union: bool,
        is_packed: bool,
    ) -> Traits {
        let mut traits = of_members.and(self.settings.derives.completed());
        for (selector, refused) in
            [(Selector::NoCopy, Traits::COPY), (Selector::NoDebug, Traits::DEBUG)]
        {
            if self.patterns.matches(selector, &entry.c_name) {
                traits = traits.without(refused);
            }
        }
        // The derives read a packed field by copying it.
        if entry.is_blocked || is_packed && !traits.has(Traits::COPY) {
            return Traits::NONE;
        }
        if is_union { traits.and(Traits::COPY) } else { traits }
    }

    fn members(&mut self, id: RecordId) -> Vec<Member> {
        let (view, mut names) = (self.view, Namespace::new(is_reserved));
        let (mut members, mut anonymous, mut runs) = (Vec::<Member>::new(), 0, 0);
        for &id in view.types.record(id).fields {
            let decl = &view.decls[id];
            let DeclKind::Field(field) = decl.kind else { continue };
            let offset = field.bit_offset / 8;
            let Some(width) = field.bit_width() else {
                anonymous += usize::from(decl.name.is_none());
                let name = match view.name(id) {
                    "" => names.claim(&format!("__bindgen_anon_{anonymous}")),
                    name => names.claim(name),
                };
                let (facts, size) =
                    (self.facts_of(decl.ty), view.types.size_of(decl.ty).unwrap_or(0));
                members.push(Member {
                    name,
                    ty: Content::Field(id, facts),
                    offset,
                    size,
                    align: facts.align,
                });
                continue;
            };
            if width > 0 && !matches!(members.last(), Some(Member { ty: Content::Bits(_), .. })) {
                runs += 1;
                let name = names.claim(&format!("_bitfield_{runs}"));
                members.push(Member {
                    name,
                    ty: Content::Bits(Vec::new()),
                    offset,
                    size: 0,
                    align: 1,
                });
            }
            if let (1.., Some(Member { ty: Content::Bits(run), offset, size, .. })) =
                (width, members.last_mut())
            {
                *size = (*size).max((field.bit_offset + u64::from(width)).div_ceil(8) - *offset);
                run.extend(decl.name.map(|_| id));
            }
        }
        members
    }

    pub(super) fn write_record(&mut self, text: &mut String, entry: &Entry, id: RecordId) {
        let (record, plan) = (self.view.types.record(id), self.plan(id));
        let is_union = record.kind == TagKind::Union && !entry.is_opaque && record.layout.is_some();
        let has_default = self.settings.derives_default
            && plan.facts.can_be_zero
            && record.layout.is_some()
            && !self.patterns.matches(Selector::NoDefault, &entry.c_name);
        self.write_documentation(text, record.decl.into_iter().chain(entry.decl), "");
        let mut name = entry.name.to_string();
        if let Some(outer) = plan.outer {
            let inner = self.types.claim(&format!("{name}__packed"));
            emit!(text, "#[repr(C, align({}))]", outer.align);
            self.write_derives(text, plan.facts.traits, &name, TypeKind::Struct);
            emit!(text, "pub struct {name} {{\n    pub packed: {inner},\n}}");
            write_dereference(text, self.root, &name, &inner);
            self.write_checks(text, &name, outer, &[], has_default);
            name = inner;
        }
        plan.representation.write_attribute(text, &plan.members);
        self.write_derives(
            text,
            plan.facts.traits,
            &name,
            if is_union { TypeKind::Union } else { TypeKind::Struct },
        );
        emit!(text, "pub {} {name} {{", if is_union { "union" } else { "struct" });
        for member in &plan.members {
            let ty = self.member_type(text, member, is_union);
            emit!(
                text,
                "    {}{}: {ty},",
                if record.layout.is_some() { "pub " } else { "" },
                member.name
            );
        }
        emit!(text, "}}");
        if record.layout.is_some() {
            self.write_checks(text, &name, plan.representation, &plan.members, has_default);
        }
        self.write_accessors(text, &name, &plan.members, is_union);
        if let Some(align) = entry
            .decl
            .and_then(|it| self.raised_alignment(it, self.view.decls[it].ty))
            .filter(|&it| it > plan.facts.align)
        {
            let message = format!(
                "`{}` lacks its typedef's alignment of {align} outside records",
                entry.name
            );
            self.remark(entry.decl, &message);
        }
    }

    /// Writes a member's documentation, and returns its type.
    fn member_type(&mut self, text: &mut String, member: &Member, is_in_union: bool) -> String {
        match member.ty {
            Content::Field(decl, facts) => {
                self.write_documentation(text, [decl], "    ");
                let ty = self.field_type(self.view.decls[decl].ty);
                match is_in_union && !facts.traits.has(Traits::COPY) {
                    true => format!("{}::mem::ManuallyDrop<{ty}>", self.root),
                    false => ty,
                }
            }
            Content::Unaligned(decl) => {
                self.write_documentation(text, [decl], "    ");
                let ty = self.type_name(self.view.decls[decl].ty);
                format!("{}<{ty}, {}>", self.support_name(Support::Unaligned), member.size)
            }
            Content::Bits(_) => self.unit_type(member),
            Content::Integers(count) => format!("[u{}; {count}]", member.align * 8),
        }
    }

    fn field_type(&mut self, ty: Type) -> String {
        match self.view.types.written_kind(ty) {
            rcfe_ast::TypeKind::Array {
                element,
                size: ArraySize::Incomplete | ArraySize::Constant(0),
            } => {
                format!(
                    "{}<{}>",
                    self.support_name(Support::IncompleteArray),
                    self.type_name(element)
                )
            }
            _ => self.type_name(ty),
        }
    }

    pub(super) fn write_derives(
        &self,
        text: &mut String,
        traits: Traits,
        name: &str,
        kind: TypeKind,
    ) {
        let added = self
            .settings
            .callbacks
            .iter()
            .flat_map(|it| it.add_derives(&DeriveInfo { name, kind }));
        let names: Vec<_> = traits.names().map(String::from).chain(added).collect();
        if !names.is_empty() {
            emit!(text, "#[derive({})]", names.join(", "));
        }
    }

    /// Writes the assertions of a layout, and `Default` if it is wanted.
    fn write_checks(
        &self,
        text: &mut String,
        name: &str,
        representation: Representation,
        members: &[Member],
        has_default: bool,
    ) {
        let root = self.root;
        if self.settings.asserts_layouts {
            representation.write_assertions(text, root, name, members);
        }
        if has_default {
            emit!(text, "impl {root}::default::Default for {name} {{\n    fn default() -> Self {{");
            emit!(text, "        unsafe {{ {root}::mem::zeroed() }}\n    }}\n}}");
        }
    }
}

fn padded(mut members: Vec<Member>, representation: Representation, is_union: bool) -> Vec<Member> {
    let mut count = 0;
    let mut padding = |offset, size| {
        count += 1;
        integers(format!("__bindgen_padding_{}", count - 1), offset, size, 1)
    };
    if !is_union {
        return representation.padded(members, padding);
    }
    let largest = members.iter().map(|it| it.size.next_multiple_of(representation.align)).max();
    if largest != Some(representation.size) {
        members.push(padding(0, representation.size));
    }
    members
}
