//! Clang's `overloadable` functions, of which several share one name.

use std::collections::BTreeSet;
use std::rc::Rc;

use rcfe_ast::{AttributeKind, Decl, DeclId, DeclKind, FunctionType, Type};
use rcfe_base::{Symbol, messages};
use rustc_hash::FxHashMap;

use crate::Sema;
use crate::attribute::AttributeList;

messages! {
    OVERLOAD_WITHOUT_PROTOTYPE: Error "the `overloadable` function `{}` needs a prototype";
    OVERLOADABLE_MISMATCH: Error "`{}` is `overloadable` in only one of its declarations";
}

/// The functions that share an `overloadable` name.
#[derive(Clone, Default)]
pub(crate) struct OverloadSet<'a> {
    /// The latest declaration of each.
    pub members: Vec<DeclId>,
    /// The latest declaration of all, which stands for the set as it is now.
    pub latest: Option<DeclId>,
    /// Where a member with these canonical parameters was put, by whether it is variadic.
    positions: [FxHashMap<&'a [Type], usize>; 2],
    /// The positions of the members without the attribute.
    unmarked: BTreeSet<usize>,
}

impl<'a> OverloadSet<'a> {
    fn put(&mut self, position: usize, decl: DeclId, function: &FunctionType<'a>, is_marked: bool) {
        match self.members.get_mut(position) {
            Some(member) => *member = decl,
            None => self.members.push(decl),
        }
        self.latest = Some(decl);
        self.positions[usize::from(function.is_variadic)].insert(function.parameters, position);
        _ = if is_marked {
            self.unmarked.remove(&position)
        } else {
            self.unmarked.insert(position)
        };
    }

    /// The positions of the members that may have these parameters, or may lack a prototype.
    pub(crate) fn likely_positions(&self, parameters: &[Type]) -> impl Iterator<Item = usize> {
        let listed = self.positions.iter().filter_map(move |it| it.get(parameters));
        let first = (!self.members.is_empty()).then_some(0);
        listed.chain(self.unmarked.first()).copied().chain(first)
    }
}

impl<'a> Sema<'_, 'a> {
    fn canonical_function(&self, decl: DeclId) -> Option<&'a FunctionType<'a>> {
        self.types.as_function(self.types.canonical(self.decls[decl].ty))
    }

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
        let Decl { location, is_invalid, .. } = self.decls[decl];
        let new = self.canonical_function(decl).filter(|_| !is_invalid)?;
        if is_overloadable && !new.has_prototype {
            self.reject(decl, OVERLOAD_WITHOUT_PROTOTYPE.with(location, &[&self.name_of(decl)]));
            return None;
        }
        let mut set = self.declarations.overloads.remove(&name).unwrap_or_else(|| {
            let mut set = OverloadSet::default();
            if let Some(earlier) = earlier.filter(|&earlier| !self.decls[earlier].is_implicit)
                && let Some(old) = self.canonical_function(earlier)
            {
                set.put(0, earlier, old, self.is_overloadable_function(earlier));
            }
            Rc::new(set)
        });
        let has_same_parameters = |&position: &usize| {
            self.canonical_function(set.members[position]).is_some_and(|old| {
                !old.has_prototype
                    || !new.has_prototype
                    || old.parameters == new.parameters && old.is_variadic == new.is_variadic
            })
        };
        // One function of the set may go without the attribute.
        let unmarked = set.unmarked.first().copied().filter(|_| !is_overloadable);
        let position =
            set.likely_positions(new.parameters).filter(has_same_parameters).min().or(unmarked);
        let same = position.map(|position| set.members[position]);
        let position = position.unwrap_or(set.members.len());
        Rc::make_mut(&mut set).put(position, decl, new, is_overloadable);
        match same {
            Some(same)
                if self.is_overloadable_function(same) != is_overloadable
                    && !self.is_another_version(same, decl, attributes) =>
            {
                self.report(self.with_earlier(
                    OVERLOADABLE_MISMATCH.with(location, &[&self.name_of(decl)]),
                    same,
                ));
            }
            _ => {}
        }
        self.declarations.overloads.insert(name, set);
        same
    }

    /// The user's `overloadable` functions that share the name of the function `decl`.
    #[inline]
    pub(crate) fn overload_set(&self, decl: DeclId) -> Option<&Rc<OverloadSet<'a>>> {
        match self.decls[decl] {
            Decl { kind: DeclKind::Function(_), name: Some(name), .. } => {
                self.declarations.overloads.get(&name)
            }
            _ => None,
        }
    }
}
