//! Writes the methods that read and write a record's bit-fields.

use rcfe_ast::{DeclId, DeclKind, TypeKind};

use super::records::{Content, Member};
use super::support::Support;
use super::{Generator, is_reserved};
use crate::names::Namespace;
use crate::rust::bit_field_value;

/// A bit-field's place in its run, its Rust type, and the conversions from and to its bits.
struct Access {
    ty: String,
    /// The arguments that locate it: its first bit and its width.
    place: String,
    /// An expression of `__bits`.
    value: String,
    /// What stands before and after a value to make it a `u128`.
    bits: (String, &'static str),
}

impl Generator<'_, '_> {
    pub(super) fn unit_type(&mut self, run: &Member) -> String {
        format!("{}<[u8; {}]>", self.support_name(Support::BitfieldUnit), run.size)
    }

    pub(super) fn write_accessors(
        &mut self,
        text: &mut String,
        record: &str,
        members: &[Member],
        is_union: bool,
    ) {
        let runs = members.iter().filter_map(|member| match &member.ty {
            Content::Bits(fields) => Some((member, fields)),
            _ => None,
        });
        let (mut names, methods) = (Namespace::new(is_reserved), &mut String::new());
        let (open, close) = if is_union { ("unsafe { ", " }") } else { ("", "") };
        for (run, fields) in runs {
            let (unit, mut parameters, mut stores) = (&run.name, Vec::new(), String::new());
            for (index, &field) in fields.iter().enumerate() {
                let (Some(Access { ty, place, value, bits: (before, after) }), c_name) =
                    (self.access(field, run), self.view.name(field))
                else {
                    self.remark(
                        Some(field),
                        &format!(
                            "`{}` of `{record}` has no methods: Rust lacks its type",
                            self.view.name(field)
                        ),
                    );
                    continue;
                };
                let [get, set, get_raw, set_raw] =
                    [("", ""), ("set_", ""), ("", "_raw"), ("set_", "_raw")]
                        .map(|it| names.claim(&format!("{}{c_name}{}", it.0, it.1)));
                self.write_documentation(methods, [field], "    ");
                emit!(methods, "    #[inline]\n    pub fn {get}(&self) -> {ty} {{");
                emit!(
                    methods,
                    "        let __bits = {open}self.{unit}.read({place}){close};\n        {value}\n    }}"
                );
                emit!(methods, "    #[inline]\n    pub fn {set}(&mut self, __bits: {ty}) {{");
                emit!(methods, "        let __bits = {before}__bits{after};");
                emit!(methods, "        {open}self.{unit}.write({place}, __bits){close}\n    }}");
                emit!(
                    methods,
                    "    #[inline]\n    pub unsafe fn {get_raw}(__this: *const Self) -> {ty} {{"
                );
                emit!(
                    methods,
                    "        let __bits = unsafe {{ (*__this).{unit}.read({place}) }};\n        {value}\n    }}"
                );
                emit!(
                    methods,
                    "    #[inline]\n    pub unsafe fn {set_raw}(__this: *mut Self, __bits: {ty}) {{"
                );
                emit!(methods, "        let __bits = {before}__bits{after};");
                emit!(
                    methods,
                    "        unsafe {{ (*__this).{unit}.write({place}, __bits) }}\n    }}"
                );
                parameters.push(format!("__rcfe{index}: {ty}"));
                emit!(&mut stores, "        __bits.write({place}, {before}__rcfe{index}{after});");
            }
            // A run of unnamed ones has a constructor too.
            if !parameters.is_empty() || fields.is_empty() {
                let (name, ty) = (names.claim(&format!("new{unit}")), self.unit_type(run));
                emit!(
                    methods,
                    "    #[inline]\n    pub fn {name}({}) -> {ty} {{",
                    parameters.join(", ")
                );
                let binding = if stores.is_empty() { "let" } else { "let mut" };
                emit!(
                    methods,
                    "        {binding} __bits = <{ty}>::new([0; {}]);\n{stores}        __bits\n    }}",
                    run.size
                );
            }
        }
        if !methods.is_empty() {
            emit!(text, "#[allow(unnecessary_transmutes)]\nimpl {record} {{\n{methods}}}");
        }
    }

    fn access(&mut self, id: DeclId, run: &Member) -> Option<Access> {
        let (decl, types) = (&self.view.decls[id], self.view.types);
        let DeclKind::Field(field) = decl.kind else { return None };
        let (width, is_signed) = (field.bit_width()?, types.is_signed(decl.ty));
        let place = format!("{}, {width}", field.bit_offset - run.offset * 8);
        let number = bit_field_value(width, is_signed);
        let integer =
            format!("{}{}", if is_signed { 'i' } else { 'u' }, types.size_of(decl.ty)? * 8);
        let (ty, value, bits) = match types.kind(decl.ty) {
            // A typedef that is blocked or opaque may stand for anything.
            TypeKind::Builtin(_) => {
                let ty = self.type_name(if self.has_special_typedefs {
                    types.canonical(decl.ty)
                } else {
                    decl.ty
                });
                let value = if types.is_bool(decl.ty) {
                    "__bits != 0".into()
                } else {
                    format!("{number} as _")
                };
                (ty, value, (String::new(), " as u128"))
            }
            // This serves every style of enumeration.
            TypeKind::Enum(_) => {
                let (ty, transmute) =
                    (self.type_name(decl.ty), format!("unsafe {{ {}::mem::transmute", self.root));
                let value = format!("{transmute}::<{integer}, {ty}>({number} as {integer}) }}");
                (ty.clone(), value, (format!("{transmute}::<{ty}, {integer}>("), ") } as u128"))
            }
            TypeKind::BitInt { width: ..=128, .. } => {
                (integer, format!("{number} as _"), (String::new(), " as u128"))
            }
            _ => return None,
        };
        Some(Access { ty, place, value, bits })
    }
}
