//! What a file declares, as a tree.

use rcfe_ast::{DeclId, DeclKind};

use crate::{EntityKind, Extent, FileId, Index};

/// A declaration or a macro in a file's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineItem {
    /// Its name. A type without a tag has its typedef name, or `(unnamed)`.
    pub name: String,
    /// What it declares.
    pub kind: EntityKind,
    /// Its type, or nothing.
    pub detail: String,
    /// All of it.
    pub extent: Extent,
    /// Its name, or what stands for that; always inside `extent`.
    pub name_extent: Extent,
    /// Its members or enumerators.
    pub children: Vec<OutlineItem>,
}

impl Index<'_, '_> {
    /// The file-scope declarations and the macros of a file, in order.
    pub fn outline(self, file: FileId) -> Vec<OutlineItem> {
        let mut items = self.outline_of(&self.tree.top_level, file, 0);
        items.extend(self.entities().filter_map(|(id, entity)| {
            let name_extent = entity.definition.filter(|it| it.file == file)?;
            let end = self.macro_definition(id)?.body.end;
            Some(OutlineItem {
                name: entity.name.into(),
                kind: EntityKind::Macro,
                detail: String::new(),
                extent: Extent { end, ..name_extent },
                name_extent,
                children: Vec::new(),
            })
        }));
        items.sort_by_key(|item| item.name_extent);
        items.dedup();
        items
    }

    fn outline_of(self, decls: &[DeclId], file: FileId, depth: u32) -> Vec<OutlineItem> {
        decls.iter().filter_map(|&decl| self.outline_item(decl, file, depth)).collect()
    }

    fn outline_item(self, id: DeclId, file: FileId, depth: u32) -> Option<OutlineItem> {
        /// Records may nest as deeply as the limits allow, which the caller's stack may not.
        const DEEPEST: u32 = 32;
        let (decl, types) = (&self.tree.decls[id], &self.tree.types);
        let kind = self.kind_of(id).filter(|_| !decl.is_implicit && depth < DEEPEST)?;
        let (_, name_extent, _) =
            self.place_of_name(decl.location).filter(|(_, site, _)| site.file == file)?;
        let (members, typedef_name) = match decl.kind {
            DeclKind::Record { record, members } => {
                (Some(members?), types.record(record).typedef_name)
            }
            DeclKind::Enum { enumeration, enumerators } => {
                (Some(enumerators?), types.enumeration(enumeration).typedef_name)
            }
            _ => (None, Some(decl.name?)),
        };
        let whole = self.extent(decl.span).filter(|it| it.file == file).unwrap_or(name_extent);
        let name = decl.name.or(typedef_name).map(|name| self.tree.symbols.name(name));
        Some(OutlineItem {
            name: name.unwrap_or("(unnamed)").into(),
            kind,
            detail: if members.is_some() { String::new() } else { self.declare(decl.ty, "") },
            extent: Extent {
                file,
                start: whole.start.min(name_extent.start),
                end: whole.end.max(name_extent.end),
            },
            name_extent,
            children: self.outline_of(members.unwrap_or_default(), file, depth + 1),
        })
    }
}
