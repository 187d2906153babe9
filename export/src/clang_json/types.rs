//! Types: their spellings, and the nodes under a typedef.

use rcfe_ast::{ArraySize, Qualifiers, Type, TypeKind};

use super::{Id, Writer};
use crate::item::Item;
use crate::json::Members;
use crate::stream::Entry;

impl<'a> Writer<'_, 'a> {
    pub(super) fn qual_type<'j>(
        &mut self,
        json: &'j mut String,
        key: &str,
        ty: Type,
    ) -> &'j mut String {
        let (types, speller) = (&self.tree.types, self.speller);
        let spelled = self.spelled_types.entry(ty).or_insert_with(|| {
            let prefix =
                types.as_record(ty).and_then(|record| self.scopes.prefix(self.tree, record));
            let [written, desugared] = [ty, types.desugared(ty)].map(|ty| match &prefix {
                Some(prefix) => {
                    speller.clang(ty).replacen("(unnamed", &format!("{prefix}(anonymous"), 1)
                }
                None => speller.clang(ty),
            });
            let mut json = String::from("{");
            json.optional("desugaredQualType", Some(&*desugared).filter(|&it| it != written));
            json.string("qualType", &written);
            if let TypeKind::Typedef { decl, .. } = types.written_kind(ty) {
                json.value("typeAliasDeclId", Id::from(decl));
            }
            json + "}"
        });
        json.key(key).raw(spelled)
    }

    pub(super) fn type_node(
        &mut self,
        json: &mut String,
        ty: Type,
        children: &mut Vec<Entry<Item<'a>>>,
    ) {
        let types = &self.tree.types;
        let (kind, qualifiers) = (types.written_kind(ty), ty.local_qualifiers());
        let mut add = |part| children.push(Item::Type(part).into());
        json.value("id", Id::from(ty));
        json.string("kind", if qualifiers.is_empty() { kind.schema_name() } else { "QualType" });
        self.qual_type(json, "type", ty);
        if qualifiers != Qualifiers::NONE {
            json.string("qualifiers", &self.speller.clang_qualifiers(qualifiers));
            return add(ty.without_local_qualifiers());
        }
        json.flag("isVariablyModified", types.is_variably_modified(ty));
        match kind {
            TypeKind::Complex(part)
            | TypeKind::Pointer(part)
            | TypeKind::BlockPointer(part)
            | TypeKind::LValueReference(part)
            | TypeKind::Atomic(part)
            | TypeKind::Matrix { element: part, .. }
            | TypeKind::Pipe(part, _)
            | TypeKind::Paren(part)
            | TypeKind::Decayed { original: part, .. } => add(part),
            TypeKind::Array { element, size } => {
                add(element);
                match size {
                    ArraySize::Constant(length) => _ = json.value("size", length),
                    ArraySize::Variable(length) => children.push(Item::entry(length.0)),
                    ArraySize::Star => _ = json.string("sizeModifier", "*"),
                    _ => {}
                }
            }
            TypeKind::Vector { element, lanes } | TypeKind::ExtVector { element, lanes } => {
                json.value("numElements", lanes);
                add(element);
            }
            TypeKind::Function(function) => {
                json.flag("variadic", function.is_variadic).flag("noreturn", function.is_noreturn);
                if let Some(count) = function.register_parameters {
                    json.value("regParm", count);
                }
                json.string("cc", function.convention.unwrap_or("cdecl"));
                add(function.result);
                function.parameters.iter().copied().for_each(add);
            }
            TypeKind::TypeOfExpr { operand, .. } => children.push(Item::entry(operand.0)),
            TypeKind::MacroQualified { name, .. } => {
                json.string("macroName", self.tree.symbols.name(name));
            }
            _ => {}
        }
        let declaration = match kind {
            TypeKind::Record(id) => types.record(id).decl,
            TypeKind::Enum(id) => types.enumeration(id).decl,
            TypeKind::Typedef { decl, .. } => Some(decl),
            _ => None,
        };
        if let Some(decl) = declaration {
            self.decl_reference(json, "decl", decl);
        }
        if let Some(target) = kind.sugar_target().filter(|_| !matches!(kind, TypeKind::Paren(_))) {
            children.push(Entry::copy(Item::Type(target)));
        }
    }
}
