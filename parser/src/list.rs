//! Lists under construction. The items of all open lists of one type share a stack, so that a list
//! costs no allocation until it moves into the arena at its final size.

use std::cell::RefCell;

use rcfe_ast::syntax::{
    Association, AttributeArgument, Declaration, Derivation, Designator, Enumerator,
    FieldDeclarator, InitDeclarator, InitItem, Name, Parameter, ParsedAttribute, RecordMember,
    Specifier, TypeOrExpr,
};
use rcfe_ast::{AsmOperand, Expr, Stmt};

use crate::automaton::stack::mismatch;
use crate::build::Part;
use crate::context::Context;
use crate::spare::SpareLists;
use crate::token::Token;

/// A range of a stack. Whatever lies above it belongs to lists that recovery has abandoned.
#[derive(Clone, Copy, Debug)]
pub struct List {
    start: u32,
    length: u32,
}

impl List {
    pub(crate) const EMPTY: Self = Self { start: 0, length: 0 };

    pub(crate) fn len(self) -> usize {
        self.length as usize
    }

    fn end(self) -> usize {
        (self.start + self.length) as usize
    }
}

pub(crate) struct Stack<'a, T> {
    items: Vec<T>,
    pub(crate) spare: SpareLists<'a, T>,
}

impl<T> Default for Stack<'_, T> {
    fn default() -> Self {
        Self { items: Vec::new(), spare: SpareLists::default() }
    }
}

pub(crate) trait Item<'a>: Sized + 'a {
    fn stack<'s>(stacks: &'s Stacks<'a>) -> &'s RefCell<Stack<'a, Self>>;
}

macro_rules! stacks {
    ($($field:ident: $item:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Stacks<'a> { $($field: RefCell<Stack<'a, $item>>,)* }

        $(impl<'a> Item<'a> for $item {
            #[inline]
            fn stack<'s>(stacks: &'s Stacks<'a>) -> &'s RefCell<Stack<'a, Self>> {
                &stacks.$field
            }
        })*
    };
}

stacks! {
    specifiers: Specifier<'a>,
    parts: Part<'a>,
    derivations: Derivation<'a>,
    attributes: ParsedAttribute<'a>,
    attribute_arguments: AttributeArgument<'a>,
    declarators: InitDeclarator<'a>,
    declarations: Declaration<'a>,
    parameters: Parameter<'a>,
    members: RecordMember<'a>,
    fields: FieldDeclarator<'a>,
    enumerators: Enumerator<'a>,
    init_items: InitItem<'a>,
    designators: Designator<'a>,
    associations: Association<'a>,
    operands: TypeOrExpr<'a>,
    asm_operands: AsmOperand<'a>,
    expressions: Expr<'a>,
    statements: Stmt<'a>,
    names: Name,
    tokens: Token,
}

impl<'a> Context<'_, 'a> {
    #[inline]
    pub(crate) fn start<T: Item<'a>>(&self, item: T) -> List {
        self.push(List::EMPTY, item)
    }

    #[inline(always)]
    pub(crate) fn push<T: Item<'a>>(&self, mut list: List, item: T) -> List {
        let stack = &mut T::stack(&self.stacks).borrow_mut().items;
        match list.length {
            0 => list.start = stack.len() as u32,
            _ => stack.truncate(list.end()),
        }
        stack.push(item);
        List { length: list.length + 1, ..list }
    }

    /// Lends the items of a list that stays open.
    #[inline]
    pub(crate) fn inspect<T: Item<'a>, R>(
        &self,
        list: List,
        look: impl FnOnce(&mut [T]) -> R,
    ) -> R {
        look(&mut T::stack(&self.stacks).borrow_mut().items[list.start as usize..list.end()])
    }

    /// Lends the items of a list that isn't empty, and then closes it.
    #[inline]
    pub(crate) fn close<T: Item<'a>>(&self, list: List, look: impl FnOnce(&mut [T])) {
        let items = &mut T::stack(&self.stacks).borrow_mut().items;
        look(&mut items[list.start as usize..list.end()]);
        items.truncate(list.start as usize);
    }

    /// Closes a list and hands over its items.
    #[inline]
    pub(crate) fn drain<T: Item<'a>, R>(
        &self,
        list: List,
        consume: impl FnOnce(std::vec::Drain<'_, T>) -> R,
    ) -> R {
        let stack = &mut T::stack(&self.stacks).borrow_mut().items;
        if list.length == 0 {
            return consume(stack.drain(..0));
        }
        stack.truncate(list.end());
        consume(stack.drain(list.start as usize..))
    }

    /// Closes a list and moves it into the arena.
    #[inline(always)]
    pub(crate) fn finish<T: Item<'a>>(&self, list: List) -> &'a mut [T] {
        if list.length == 0 { &mut [] } else { self.finish_items(list) }
    }

    #[inline(always)]
    fn finish_items<T: Item<'a>>(&self, list: List) -> &'a mut [T] {
        let Stack { items, spare } = &mut *T::stack(&self.stacks).borrow_mut();
        items.truncate(list.end());
        match (spare.take(list.len()), list.length) {
            (Some([place]), _) => {
                *place = items.pop().unwrap_or_else(|| mismatch());
                std::slice::from_mut(place)
            }
            (None, 1) => {
                std::slice::from_mut(self.alloc(items.pop().unwrap_or_else(|| mismatch())))
            }
            (places, _) => self.finish_several(items, list.start as usize, places),
        }
    }

    #[inline(never)]
    fn finish_several<T>(
        &self,
        items: &mut Vec<T>,
        start: usize,
        places: Option<&'a mut [T]>,
    ) -> &'a mut [T] {
        let Some(places) = places else { return self.session.alloc_slice(items.drain(start..)) };
        while let Some(place) = places.get_mut(items.len().wrapping_sub(start + 1))
            && let Some(item) = items.pop()
        {
            *place = item;
        }
        places
    }

    /// Moves one item into the arena.
    #[inline]
    pub(crate) fn finish_one<T: Item<'a>>(&self, item: T) -> &'a mut T {
        match T::stack(&self.stacks).borrow_mut().spare.take(1) {
            Some([place]) => {
                *place = item;
                place
            }
            _ => self.alloc(item),
        }
    }
}
