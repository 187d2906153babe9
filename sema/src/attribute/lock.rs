//! The attributes that tell an analyzer about locks.

use rcfe_ast::{DeclKind, Expr, Variable};

use super::reader::Reader;
use crate::scope::{Namespace, ScopeKind};

impl<'a> Reader<'_, '_, 'a> {
    /// Runs `read` with a function's parameters, or the fields before a field, in scope.
    pub fn with_names_of_subject<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut names = self.parameter_decls().to_vec();
        if let Some(DeclKind::Field(field)) = self.decl().map(|decl| decl.kind) {
            let record = self.sema.types.record(field.record).decl;
            let inside = self.sema.decls.iter().rev().take_while(|&(id, _)| Some(id) != record);
            names.extend(inside.filter_map(|(id, decl)| {
                matches!(decl.kind, DeclKind::Field(other) if other.record == field.record)
                    .then_some(id)
            }));
        }
        self.sema.scopes.open(ScopeKind::Prototype);
        let mut fields = Vec::new();
        for id in names {
            let decl = &mut self.sema.decls[id];
            let Some(name) = decl.name else { continue };
            // Nowhere else in C can a name denote a field, so here it passes for a variable.
            if let DeclKind::Field(_) = decl.kind {
                let mut variable = Variable::default();
                variable.has_static_storage = true;
                fields.push((id, std::mem::replace(&mut decl.kind, DeclKind::Variable(variable))));
            }
            self.sema.scopes.bind(Namespace::Ordinary, name, id);
        }
        let result = read(self);
        self.sema.scopes.close();
        for (id, kind) in fields {
            self.sema.decls[id].kind = kind;
        }
        result
    }

    /// The locks that the arguments from `first` on denote.
    pub fn locks(&mut self, first: usize) -> Option<&'a [&'a Expr<'a>]> {
        self.with_names_of_subject(|it| it.list(first, Self::expr))
    }

    pub fn success_value(&mut self) -> Option<&'a Expr<'a>> {
        let value = self.expr(0)?;
        match self.sema.types.is_integer(value.ty) {
            true => Some(value),
            false => self.wrong_sort(0, "an integer or a `bool`"),
        }
    }
}
