//! Clang's `overloadable` functions, of which several share one name.

use std::collections::BTreeSet;
use std::rc::Rc;

use rcfe_ast::{AttributeKind, Decl, DeclId, DeclKind, FunctionType, TagKind, Type, TypeKind};
use rcfe_base::{Symbol, messages};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Sema;
use crate::attribute::{AttributeList, Variant};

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
    /// What the attributes of each add to its signature.
    pub variants: Vec<Variant>,
    /// Whether they add anything to any.
    pub has_variants: bool,
    /// Where the members with these canonical parameters were put, by whether they are variadic.
    positions: [FxHashMap<&'a [Type], SmallVec<[usize; 1]>>; 2],
    /// The positions of the members without the attribute.
    unmarked: BTreeSet<usize>,
    /// By a parameter's position and its record, if it has one, the members with such a parameter.
    by_record: FxHashMap<(usize, Option<RecordKey>), Vec<usize>>,
    variadic: Vec<usize>,
}

/// What the records that may be compatible have in common: their tag, or else their type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RecordKey {
    Tagged(Symbol),
    Untagged(usize),
}

impl OverloadSet<'_> {
    /// The positions of the members that may have these parameters, or may lack a prototype.
    pub(crate) fn likely_positions(&self, parameters: &[Type]) -> impl Iterator<Item = usize> {
        let listed = self.positions.iter().filter_map(move |it| it.get(parameters)).flatten();
        let first = (!self.members.is_empty()).then_some(0);
        listed.chain(self.unmarked.first()).copied().chain(first)
    }
}

impl<'a> Sema<'_, 'a> {
    /// The record that `ty` is, or leads to through pointers. A union that is passed by value may be
    /// transparent, and so take other types.
    fn record_key(&self, mut ty: Type) -> Option<RecordKey> {
        let is_value = !self.types.is_pointer(ty);
        while let Some(pointee) = self.types.pointee(ty) {
            ty = pointee;
        }
        let TypeKind::Record(id) = self.types.kind(ty) else { return None };
        let record = self.types.record(id);
        let key = record
            .name
            .map_or(RecordKey::Untagged(self.types.canonical(ty).index()), RecordKey::Tagged);
        (!is_value || record.kind != TagKind::Union).then_some(key)
    }

    /// Where an argument is a record or points to one: the only members that may take it without
    /// complaint. This keeps many calls of many overloads linear.
    pub(crate) fn members_for_records(
        &self,
        set: &OverloadSet<'a>,
        arguments: &[Type],
    ) -> Option<Vec<DeclId>> {
        let listed = |key| set.by_record.get(&key).map_or(&[][..], Vec::as_slice);
        let lists = arguments.iter().enumerate().filter_map(|(at, &ty)| {
            Some([listed((at, Some(self.record_key(ty)?))), listed((at, None)), &set.variadic])
        });
        let fewest =
            lists.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>())?;
        Some(BTreeSet::from_iter(fewest.concat()).into_iter().map(|at| set.members[at]).collect())
    }

    fn put_member(
        &self,
        set: &mut OverloadSet<'a>,
        position: usize,
        decl: DeclId,
        variant: Variant,
        is_marked: bool,
    ) {
        let Some(function) = self.canonical_function(decl) else { return };
        match set.members.get_mut(position) {
            Some(member) => *member = decl,
            None => {
                set.has_variants |= variant != Variant::default();
                set.members.push(decl);
                set.variants.push(variant);
                for (at, &ty) in function.parameters.iter().enumerate() {
                    set.by_record.entry((at, self.record_key(ty))).or_default().push(position);
                }
                set.variadic
                    .extend((function.is_variadic || !function.has_prototype).then_some(position));
            }
        }
        set.latest = Some(decl);
        let listed = set.positions[usize::from(function.is_variadic)]
            .entry(function.parameters)
            .or_default();
        if !listed.contains(&position) {
            listed.push(position);
        }
        _ = if is_marked { set.unmarked.remove(&position) } else { set.unmarked.insert(position) };
    }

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
            if let Some(earlier) = earlier.filter(|&earlier| !self.decls[earlier].is_implicit) {
                let variant = self.variant(earlier, &AttributeList::default());
                self.put_member(
                    &mut set,
                    0,
                    earlier,
                    variant,
                    self.is_overloadable_function(earlier),
                );
            }
            Rc::new(set)
        });
        let variant = self.variant(decl, attributes);
        let has_same_parameters = |&position: &usize| {
            self.canonical_function(set.members[position]).is_some_and(|old| {
                !old.has_prototype
                    || !new.has_prototype
                    || old.parameters == new.parameters
                        && old.is_variadic == new.is_variadic
                        && set.variants[position] == variant
            })
        };
        // One function of the set may go without the attribute.
        let unmarked = set.unmarked.first().copied().filter(|_| !is_overloadable);
        let position =
            set.likely_positions(new.parameters).filter(has_same_parameters).min().or(unmarked);
        let same = position.map(|position| set.members[position]);
        let position = position.unwrap_or(set.members.len());
        self.put_member(Rc::make_mut(&mut set), position, decl, variant, is_overloadable);
        match same {
            Some(same) if self.is_overloadable_function(same) != is_overloadable => {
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
