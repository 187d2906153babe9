//! Writes enumerations in each of bindgen's styles.

use rcfe_ast::{DeclId, DeclKind, EnumId, Type};
use rustc_hash::FxHashMap;

use super::facts::Traits;
use super::items::{Entry, Item};
use super::settings::{EnumVariantValue, EnumVariation, Selector, TypeKind};
use super::{Generator, is_reserved};
use crate::names::Namespace;

struct Variant {
    decl: DeclId,
    /// Without the enumeration's name before it.
    name: String,
    value: i128,
    literal: String,
}

impl<'a> Generator<'_, 'a> {
    pub(super) fn style_of(&self, entry: &Entry) -> EnumVariation {
        let is_asked_for = |&style: &EnumVariation| {
            let selector = Selector::Style(style);
            self.patterns.matches(selector, &entry.c_name)
                || self.enumerator_matches(selector, entry)
        };
        let asked = EnumVariation::ALL.map(|it| it.1).into_iter().find(is_asked_for);
        match entry.item {
            // An `enum` without variants could hold no value.
            Item::Enum(id) if self.enumerators(id).next().is_none() => EnumVariation::Consts,
            _ => asked.unwrap_or(self.settings.enum_style),
        }
    }

    /// Whether an enumeration's Rust type is an alias of a number's.
    pub(super) fn is_plain_integer(&mut self, id: EnumId) -> bool {
        let (index, types) = (self.tag_entry(Item::Enum(id)), self.view.types);
        let entry = &self.entries[index];
        !entry.is_blocked
            && types.enumeration(id).underlying.is_some_and(|ty| !types.is_bool(ty))
            && matches!(self.style_of(entry), EnumVariation::Consts | EnumVariation::ModuleConsts)
    }

    pub(super) fn enum_traits(&self) -> Traits {
        let always = Traits::ALL.without(Traits::ORD).without(Traits::PARTIAL_ORD);
        always.with(self.settings.derives.completed())
    }

    pub(super) fn enumerators(
        &self,
        id: EnumId,
    ) -> impl Iterator<Item = (DeclId, i128)> + use<'_, 'a> {
        let view = self.view;
        view.types.enumeration(id).enumerators.iter().filter_map(move |&id| {
            match view.decls[id].kind {
                DeclKind::Enumerator { value, .. } => Some((id, value.get())),
                _ => None,
            }
        })
    }

    fn variants(&self, id: EnumId, underlying: Type) -> Vec<Variant> {
        let (view, enumeration) = (self.view, self.view.types.enumeration(id));
        let tag = enumeration.name.map(|name| format!("enum {}", view.symbols.name(name)));
        let c_name =
            tag.as_deref().or(enumeration.typedef_name.map(|name| view.symbols.name(name)));
        let variant = |(decl, value)| {
            let value = view.wrap_integer(value, underlying);
            let (literal, given) = match value {
                _ if view.types.is_bool(underlying) => {
                    ((value != 0).to_string(), EnumVariantValue::Boolean(value != 0))
                }
                _ if view.types.is_signed(underlying) => {
                    (value.to_string(), EnumVariantValue::Signed(value as i64))
                }
                _ => (value.cast_unsigned().to_string(), EnumVariantValue::Unsigned(value as u64)),
            };
            let mut callbacks = self.settings.callbacks.iter().rev();
            let name =
                callbacks.find_map(|it| it.enum_variant_name(c_name, view.name(decl), given));
            Variant { decl, name: name.unwrap_or_else(|| view.name(decl).into()), value, literal }
        };
        self.enumerators(id).map(variant).collect()
    }

    pub(super) fn write_enum(&mut self, text: &mut String, entry: &Entry, id: EnumId) {
        let (types, name) = (self.view.types, &*entry.name);
        let underlying = types.enumeration(id).underlying.unwrap_or(Type::INT);
        let (variants, integer) = (self.variants(id, underlying), self.type_name(underlying));
        let (style, mut inner) = (self.style_of(entry), Namespace::new(is_reserved));
        self.write_documentation(
            text,
            types.enumeration(id).decl.into_iter().chain(entry.decl),
            "",
        );
        let members = &mut String::new();
        match style {
            EnumVariation::Consts => {
                emit!(text, "pub type {name} = {integer};");
                self.write_global_constants(text, entry, &variants, |it| it.literal.clone());
            }
            EnumVariation::ModuleConsts => {
                emit!(text, "pub mod {name} {{\n    #[allow(unused_imports)]\n    use super::*;");
                emit!(text, "    pub type Type = {integer};");
                for variant in &variants {
                    self.write_documentation(text, [variant.decl], "    ");
                    emit!(
                        text,
                        "    pub const {}: Type = {};",
                        inner.claim(&variant.name),
                        variant.literal
                    );
                }
                emit!(text, "}}");
            }
            EnumVariation::NewType { is_bitfield, is_global } => {
                self.values.claim(name);
                emit!(text, "#[repr(transparent)]");
                self.write_derives(text, self.enum_traits(), name, TypeKind::Enum);
                emit!(text, "pub struct {name}(pub {integer});");
                if is_global || entry.anonymous_in.is_some() {
                    self.write_global_constants(text, entry, &variants, |it| {
                        format!("{name}({})", it.literal)
                    });
                } else {
                    for variant in &variants {
                        self.write_documentation(members, [variant.decl], "    ");
                        emit!(
                            members,
                            "    pub const {}: {name} = {name}({});",
                            inner.claim(&variant.name),
                            variant.literal
                        );
                    }
                }
                if is_bitfield {
                    self.write_operators(text, name);
                }
            }
            EnumVariation::Rust { non_exhaustive } => {
                let sign = if types.is_signed(underlying) { 'i' } else { 'u' };
                emit!(text, "#[repr({sign}{})]", types.size_of(underlying).unwrap_or(4) * 8);
                *text += if non_exhaustive { "#[non_exhaustive]\n" } else { "" };
                self.write_derives(text, self.enum_traits(), name, TypeKind::Enum);
                emit!(text, "pub enum {name} {{");
                // An enumerator that repeats a value becomes a constant.
                let mut first_names = FxHashMap::default();
                for variant in &variants {
                    let own = inner.claim(&variant.name);
                    let first = first_names.entry(variant.value).or_insert_with(|| own.clone());
                    self.write_documentation(
                        if *first == own { text } else { members },
                        [variant.decl],
                        "    ",
                    );
                    match *first == own {
                        true => emit!(text, "    {own} = {},", variant.value),
                        false => emit!(members, "    pub const {own}: {name} = {name}::{first};"),
                    }
                }
                emit!(text, "}}");
                if entry.anonymous_in.is_some() {
                    self.write_global_constants(text, entry, &variants, |it| {
                        format!("{name}::{}", first_names[&it.value])
                    });
                }
            }
        }
        if !members.is_empty() {
            emit!(text, "impl {name} {{\n{members}}}");
        }
    }

    fn write_global_constants(
        &mut self,
        text: &mut String,
        entry: &Entry,
        variants: &[Variant],
        value: impl Fn(&Variant) -> String,
    ) {
        let prefix = entry.anonymous_in.as_ref().unwrap_or(&entry.name);
        for variant in variants {
            let name = match self.settings.prepends_enum_name && !prefix.is_empty() {
                true => format!("{prefix}_{}", variant.name),
                false => variant.name.clone(),
            };
            // Of a macro and an enumerator of one name, C code sees the macro.
            match self.macro_values.get(&name) {
                Some(&value) if value != variant.value => continue,
                Some(_) => _ = self.redundant_macros.insert(name.clone()),
                None => {}
            }
            self.write_documentation(text, [variant.decl], "");
            emit!(
                text,
                "pub const {}: {} = {};",
                self.values.claim(&name),
                entry.name,
                value(variant)
            );
        }
    }

    fn write_operators(&self, text: &mut String, name: &str) {
        let root = self.root;
        for (operation, method, sign) in [("BitOr", "bitor", '|'), ("BitAnd", "bitand", '&')] {
            emit!(text, "impl {root}::ops::{operation} for {name} {{\n    type Output = Self;");
            emit!(text, "    #[inline]\n    fn {method}(self, __bits: Self) -> Self {{");
            emit!(text, "        Self(self.0 {sign} __bits.0)\n    }}\n}}");
            emit!(text, "impl {root}::ops::{operation}Assign for {name} {{");
            emit!(text, "    #[inline]\n    fn {method}_assign(&mut self, __bits: Self) {{");
            emit!(text, "        self.0 {sign}= __bits.0;\n    }}\n}}");
        }
    }
}
