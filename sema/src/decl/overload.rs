//! Clang's `overloadable` functions, of which several share one name.

use rcfe_ast::{AttributeKind, Decl, DeclId, DeclKind};
use rcfe_base::{Symbol, messages};
use smallvec::SmallVec;

use crate::Sema;
use crate::attribute::AttributeList;

messages! {
    OVERLOAD_WITHOUT_PROTOTYPE: Error "the `overloadable` function `{}` needs a prototype";
    OVERLOADABLE_MISMATCH: Error "`{}` is `overloadable` in only one of its declarations";
}

impl<'a> Sema<'_, 'a> {
    fn is_overloadable_function(&self, decl: DeclId) -> bool {
        self.decls[decl]
            .attributes
            .iter()
            .any(|attribute| matches!(attribute.kind, AttributeKind::Overloadable))
    }

    /// Enters `decl` in its name's set, and returns the member that it declares again.
    pub(super) fn join_overload_set(
        &mut self,
        name: Symbol,
        earlier: Option<DeclId>,
        decl: DeclId,
        attributes: &AttributeList,
    ) -> Option<DeclId> {
        let is_overloadable = attributes.is_overloadable();
        let Decl { ty, location, is_invalid, .. } = self.decls[decl];
        let new = self.types.as_function(self.types.canonical(ty)).filter(|_| !is_invalid)?;
        if is_overloadable && !new.has_prototype {
            self.reject(decl, OVERLOAD_WITHOUT_PROTOTYPE.with(location, &[&self.name_of(decl)]));
            return None;
        }
        let mut set = self.declarations.overloads.remove(&name).unwrap_or_else(|| {
            earlier.filter(|&earlier| !self.decls[earlier].is_implicit).into_iter().collect()
        });
        let has_same_parameters = |&member: &DeclId| {
            self.types.as_function(self.types.canonical(self.decls[member].ty)).is_some_and(|old| {
                !old.has_prototype
                    || !new.has_prototype
                    || old.parameters == new.parameters && old.is_variadic == new.is_variadic
            })
        };
        // One function of the set may go without the attribute.
        let is_unmarked =
            |&member: &DeclId| !is_overloadable && !self.is_overloadable_function(member);
        let position =
            set.iter().position(has_same_parameters).or_else(|| set.iter().position(is_unmarked));
        let same = position.map(|position| std::mem::replace(&mut set[position], decl));
        match same {
            None => set.push(decl),
            Some(same)
                if self.is_overloadable_function(same) != is_overloadable
                    && !self.is_another_version(same, decl, attributes) =>
            {
                self.report(self.with_earlier(
                    OVERLOADABLE_MISMATCH.with(location, &[&self.name_of(decl)]),
                    same,
                ));
            }
            Some(_) => {}
        }
        self.declarations.overloads.insert(name, set);
        same
    }

    /// The user's `overloadable` functions that share `decl`'s name, itself included; empty if it is
    /// no such function.
    pub(crate) fn overload_set(&self, decl: DeclId) -> SmallVec<[DeclId; 4]> {
        match self.decls[decl] {
            Decl { kind: DeclKind::Function(_), name: Some(name), .. } => self
                .declarations
                .overloads
                .get(&name)
                .map_or_else(SmallVec::new, |set| set.as_slice().into()),
            _ => SmallVec::new(),
        }
    }
}
