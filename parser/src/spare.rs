//! Reuses the memory of nodes that have moved into a list, since the arena can't free it.

use std::cell::Cell;

use rcfe_ast::syntax::{Derivation, TypeName};
use rcfe_ast::{Expr, Stmt};

use crate::context::Context;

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
