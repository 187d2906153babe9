//! Writes what the linker supplies: functions and variables.

use rcfe_ast::{AttributeKind, DeclId, DeclKind, Linkage, StorageClass};

use super::items::Entry;
use super::{Generator, is_reserved};
use crate::names::{Namespace, identifier};

impl Generator<'_, '_> {
    pub(super) fn write_function(&mut self, text: &mut String, entry: &Entry) {
        let (view, c_name) = (self.view, &entry.c_name);
        let Some((id, function)) =
            entry.decl.and_then(|id| Some((id, view.types.as_function(view.decls[id].ty)?)))
        else {
            return;
        };
        let declarations =
            Vec::from_iter(view.decls.redeclarations(id).filter(|&it| !view.decls[it].is_implicit));
        let mut written = declarations.iter().filter_map(|&it| view.function(it));
        let is_exported = |it: rcfe_ast::Function<'_>| {
            it.linkage == Linkage::External
                && (!it.is_inline
                    || it.storage_class == Some(StorageClass::Extern) && it.body.is_none())
        };
        // Headers are full of these, and nothing can be done about them: they get no warning.
        if !written.clone().any(is_exported) {
            return emit!(
                text,
                "// `{}` is left out: a `static` or `inline` function has no symbol",
                identifier(c_name)
            );
        }
        let convention = match self.convention(function) {
            _ if view.has_attribute(id, |it| matches!(it, AttributeKind::Overloadable)) => {
                Err("it is overloaded".into())
            }
            _ if !function.has_prototype && written.clone().any(|it| !it.parameters.is_empty()) => {
                Err("it has parameters but no prototype".into())
            }
            outcome => outcome,
        };
        let convention = match convention {
            Ok(convention) => convention,
            Err(reason) => {
                return self.remark(entry.decl, &format!("`{c_name}` is left out: {reason}"));
            }
        };
        let named =
            written.rfind(|it| it.parameters.iter().any(|&it| view.decls[it].name.is_some()));
        let (mut names, mut unnamed) = (Namespace::new(is_reserved), 0);
        let parameter = |index| match named
            .and_then(|it| it.parameters.get(index))
            .map_or("", |&it| view.name(it))
        {
            "" => {
                unnamed += 1;
                names.claim(&format!("arg{unnamed}"))
            }
            name => names.claim(name),
        };
        let parameters: Vec<_> = (0..function.parameters.len()).map(parameter).collect();
        emit!(text, "unsafe extern \"{convention}\" {{");
        self.write_documentation(text, declarations, "    ");
        let name = self.write_link_name(text, entry, id);
        *text += &format!("    pub fn {name}");
        let mut signature = String::new();
        self.is_in_builtin = rcfe_sema::has_builtin(c_name, view.language, view.target());
        self.write_signature(&mut signature, function, &parameters);
        self.is_in_builtin = false;
        emit!(text, "{signature};\n}}");
    }

    pub(super) fn write_variable(&mut self, text: &mut String, entry: &Entry) {
        let (view, Some(id)) = (self.view, entry.decl) else { return };
        let (decl, c_name) = (&view.decls[id], &entry.c_name);
        let DeclKind::Variable(variable) = decl.kind else { return };
        let declarations = view.decls.redeclarations(id);
        let is_const = self.is_const(decl.ty);
        let constant = variable
            .initializer
            .filter(|_| is_const)
            .and_then(|it| self.typed_constant(it, decl.ty));
        if let Some((ty, value)) = constant {
            self.write_documentation(text, declarations, "");
            emit!(text, "pub const {}: {ty} = {value};", self.values.claim(&entry.name));
        } else if variable.is_thread_local {
            self.remark(
                entry.decl,
                &format!("`{c_name}` is left out: Rust cannot link to a thread-local variable"),
            );
        } else if variable.linkage != Linkage::External {
            self.remark(
                entry.decl,
                &format!("`{c_name}` is left out: a `static` variable has no symbol"),
            );
        } else {
            emit!(text, "unsafe extern \"C\" {{");
            self.write_documentation(text, declarations, "    ");
            let (name, ty) = (self.write_link_name(text, entry, id), self.type_name(decl.ty));
            emit!(text, "    pub static {}{name}: {ty};\n}}", if is_const { "" } else { "mut " });
        }
    }

    /// Writes the symbol, if it differs from the Rust name, and returns that name.
    fn write_link_name(&mut self, text: &mut String, entry: &Entry, id: DeclId) -> String {
        let name = self.values.claim(&entry.name);
        let label =
            self.view.decls[id].attributes.iter().find_map(|attribute| match attribute.kind {
                // The first character keeps the target from putting `_` before the symbol.
                AttributeKind::AsmLabel { label, is_literal_label: true, .. } => {
                    Some(format!("\u{1}{label}"))
                }
                AttributeKind::AsmLabel { label, .. } => Some(label.into()),
                _ => None,
            });
        if let Some(symbol) =
            label.or_else(|| (name != *entry.c_name).then(|| entry.c_name.to_string()))
        {
            emit!(text, "    #[link_name = {symbol:?}]");
        }
        name
    }
}
