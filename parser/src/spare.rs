//! Reuses the memory of nodes that have moved into a list, and of declarations that sema has
//! finished with, since the arena can't free it.

use std::cell::Cell;
use std::mem;

use rcfe_ast::syntax::{
    Attributes, Declaration, Derivation, DerivationKind, InitDeclarator, RecordMember,
    SpecifierKind, Specifiers, TypeName,
};
use rcfe_ast::{Expr, Stmt};

use crate::context::Context;
use crate::list::Item;

pub(crate) trait Reusable<'a>: Sized + 'a {
    /// The last node of this type that was emptied. Another is nearly always built before the next is.
    fn spare<'s>(spares: &'s Spares<'a>) -> &'s Cell<Option<&'a mut Self>>;
}

macro_rules! spares {
    ($($field:ident: $node:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Spares<'a> { $($field: Cell<Option<&'a mut $node>>,)* }

        $(impl<'a> Reusable<'a> for $node {
            #[inline]
            fn spare<'s>(spares: &'s Spares<'a>) -> &'s Cell<Option<&'a mut Self>> {
                &spares.$field
            }
        })*
    };
}

spares! {
    expression: Expr<'a>,
    statement: Stmt<'a>,
    derivation: Derivation<'a>,
    type_name: TypeName<'a>,
}

impl<'a> Context<'_, 'a> {
    /// Allocates `node`, in the place of an emptied one if there is any.
    #[inline(always)]
    pub(crate) fn place<T: Reusable<'a>>(&self, node: T) -> &'a mut T {
        let Some(spare) = T::spare(&self.spares).take() else { return self.alloc(node) };
        *spare = node;
        spare
    }

    /// Moves a node out with `take`, and keeps its place for the next.
    #[inline]
    pub(crate) fn vacate<T: Reusable<'a>>(&self, node: &'a mut T, take: impl Fn(&mut T) -> T) -> T {
        let value = take(node);
        T::spare(&self.spares).set(Some(node));
        value
    }
}

/// Lists that sema has finished with, by their length. Longer ones are rare.
pub(crate) struct SpareLists<'a, T>([Vec<&'a mut [T]>; 6]);

impl<T> Default for SpareLists<'_, T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<'a, T> SpareLists<'a, T> {
    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Option<&'a mut [T]> {
        self.0.get_mut(length.wrapping_sub(1))?.pop()
    }

    #[inline]
    fn keep(&mut self, list: &'a mut [T]) {
        if let Some(alike) = self.0.get_mut(list.len().wrapping_sub(1)) {
            alike.push(list);
        }
    }
}

impl<'a> Context<'_, 'a> {
    #[inline]
    fn keep<T: Item<'a>>(&self, list: &mut &'a mut [T]) {
        if !list.is_empty() {
            T::stack(&self.stacks).borrow_mut().spare.keep(mem::take(list));
        }
    }

    /// Takes apart a declaration that sema has finished with. Headers are little else, so their
    /// syntax then needs next to no memory.
    pub(crate) fn reuse(&self, declaration: &'a mut Declaration<'a>) {
        for specifier in declaration.specifiers.iter_mut() {
            if let SpecifierKind::Record(record) = &mut specifier.kind {
                record.members.iter_mut().for_each(|members| self.reuse_members(members));
            }
        }
        self.reuse_specifiers(&mut declaration.specifiers);
        for InitDeclarator { declarator, .. } in declaration.declarators.iter_mut() {
            for derivation in declarator.derivations.iter_mut() {
                if let DerivationKind::Prototype { parameters, .. } = &mut derivation.kind {
                    for parameter in parameters.iter_mut() {
                        self.keep(&mut parameter.specifiers);
                        self.keep(&mut parameter.declarator.derivations);
                    }
                    self.keep(parameters);
                }
            }
            self.keep(&mut declarator.derivations);
            self.reuse_attributes(&mut declarator.attributes);
        }
        self.keep(&mut declaration.declarators);
        self.keep(&mut std::slice::from_mut(declaration));
    }

    fn reuse_specifiers(&self, specifiers: &mut Specifiers<'a>) {
        for specifier in specifiers.iter_mut() {
            if let SpecifierKind::Attributes(attributes) = &mut specifier.kind {
                self.reuse_attributes(attributes);
            }
        }
        self.keep(specifiers);
    }

    fn reuse_attributes(&self, attributes: &mut Attributes<'a>) {
        attributes.iter_mut().for_each(|attribute| self.keep(&mut attribute.arguments));
        self.keep(attributes);
    }

    fn reuse_members(&self, members: &mut [RecordMember<'a>]) {
        for member in members {
            if let RecordMember::Fields { specifiers, declarators, .. } = member {
                self.keep(specifiers);
                declarators.iter_mut().for_each(|it| self.keep(&mut it.declarator.derivations));
                self.keep(declarators);
            }
        }
    }
}
