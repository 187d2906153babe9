//! Declarations.

use rcfe_ast::{AttributeKind, DeclId, DeclKind, StorageClass};

use super::{Id, Writer};
use crate::item::Item;
use crate::json::Members;
use crate::stream::Entry;

impl<'a> Writer<'_, 'a> {
    pub(super) fn decl(
        &mut self,
        json: &mut String,
        id: DeclId,
        children: &mut Vec<Entry<Item<'a>>>,
    ) {
        let (decl, types) = (&self.tree.decls[id], &self.tree.types);
        self.start_with_id(
            json,
            id.into(),
            decl.kind.schema_name(),
            Some(decl.location),
            decl.span,
        );
        json.flag("isImplicit", decl.is_implicit).flag("isInvalid", decl.is_invalid);
        let is_entity = matches!(
            decl.kind,
            DeclKind::Variable(_) | DeclKind::Parameter(_) | DeclKind::Function(_)
        );
        json.flag(if is_entity { "isUsed" } else { "isReferenced" }, decl.is_referenced);
        if let Some(previous) = decl.previous {
            json.value("previousDecl", Id::from(previous));
        }
        json.optional("name", self.name(id)).optional("mangledName", self.symbol_name(id));
        if has_type(&decl.kind) {
            self.qual_type(json, "type", decl.ty);
        }
        let mut members = 0;
        match decl.kind {
            DeclKind::Variable(variable) | DeclKind::Parameter(variable) => {
                json.optional("storageClass", variable.storage_class.map(StorageClass::spelling))
                    .optional("tls", variable.is_thread_local.then_some("static"))
                    .flag("constexpr", variable.is_constexpr)
                    .optional("init", variable.initializer.map(|_| "c"));
            }
            DeclKind::Function(function) => {
                json.optional("storageClass", function.storage_class.map(StorageClass::spelling))
                    .flag("inline", function.is_inline)
                    .flag("variadic", types.as_function(decl.ty).is_some_and(|it| it.is_variadic));
            }
            DeclKind::Typedef => children.insert(0, Item::Type(decl.ty).into()),
            DeclKind::Record { record, members: definition } => {
                json.string("tagUsed", types.record(record).kind.spelling());
                json.flag("completeDefinition", definition.is_some());
                members = definition.map_or(0, <[_]>::len);
            }
            DeclKind::Enum { enumeration, enumerators } => {
                let enumeration = types.enumeration(enumeration);
                if let Some(underlying) = enumeration.underlying.filter(|_| enumeration.is_fixed) {
                    self.qual_type(json, "fixedUnderlyingType", underlying);
                }
                members = enumerators.map_or(0, <[_]>::len);
            }
            DeclKind::Field(field) => _ = json.flag("isBitfield", field.width.is_some()),
            DeclKind::Block(block) => {
                let captures =
                    block.captures.iter().map(|&variable| Item::Capture(variable).into());
                children.splice(block.parameters.len()..block.parameters.len(), captures);
            }
            _ => {}
        }
        if let Some(comment) = self.comments.of(id) {
            children.insert(children.len() - members, Item::comment(comment));
        }
    }

    /// The name that the linker sees, unless that takes mangling.
    fn symbol_name(&self, id: DeclId) -> Option<&'a str> {
        let decl = &self.tree.decls[id];
        let is_symbol = match decl.kind {
            DeclKind::Function(_) => true,
            DeclKind::Variable(variable) => variable.has_static_storage,
            _ => false,
        };
        let mut kinds = decl.attributes.iter().map(|attribute| attribute.kind);
        let label = kinds.clone().find_map(|kind| match kind {
            AttributeKind::AsmLabel { label, .. } => Some(label),
            _ => None,
        });
        let is_mangled = kinds.any(|kind| matches!(kind, AttributeKind::Overloadable));
        label.or(self.name(id).filter(|_| !is_mangled)).filter(|_| is_symbol)
    }

    pub(super) fn decl_reference<'j>(
        &mut self,
        json: &'j mut String,
        key: &str,
        id: DeclId,
    ) -> &'j mut String {
        let decl = &self.tree.decls[id];
        json.key(key).raw('{').value("id", Id::from(id)).string("kind", decl.kind.schema_name());
        json.string("name", self.name(id).unwrap_or_default());
        if has_type(&decl.kind) {
            self.qual_type(json, "type", decl.ty);
        }
        json.raw('}')
    }
}

fn has_type(kind: &DeclKind<'_>) -> bool {
    use DeclKind::*;
    matches!(
        kind,
        Variable(_) | Parameter(_) | Function(_) | Typedef | Field(_) | Enumerator { .. }
    )
}
