//! The `__atomic_*`, `__c11_atomic_*`, `__opencl_atomic_*` and `__scoped_atomic_*` operations.

use rcfe_ast::{Qualifiers, Type, TypeKind};

use super::arguments::Invocation;
use crate::Sema;

/// What an argument after the object's address is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A value of the object's type; for arithmetic on a pointer, a distance.
    Value,
    /// The address of such a value.
    Address,
    IsWeak,
    Order,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Load,
    Store,
    Exchange,
    CompareExchange,
    /// Addition and subtraction, which also work on pointers and floats.
    Add,
    MinimumOrMaximum,
    Bitwise,
    TestAndSet,
    Clear,
}

#[derive(Clone, Copy)]
pub(super) struct Operation {
    action: Action,
    roles: &'static [Role],
    /// The object has an `_Atomic` type, not a plain one.
    is_c11: bool,
    /// A memory scope follows the other arguments.
    has_scope: bool,
}

impl Operation {
    pub(super) fn named(name: &str) -> Option<Self> {
        use Role::*;
        let (prefix, name) = name.split_once("atomic_")?;
        let (is_c11, has_scope) = match prefix {
            "__" => (false, false),
            "__scoped_" => (false, true),
            "__c11_" => (true, false),
            "__opencl_" => (true, name != "init"),
            _ => return None,
        };
        let (action, roles): (Action, &[Role]) = match (name, is_c11) {
            ("init", true) => (Action::Store, &[Value]),
            ("load", true) | ("load_n", false) => (Action::Load, &[Order]),
            ("store", true) | ("store_n", false) => (Action::Store, &[Value, Order]),
            ("exchange", true) | ("exchange_n", false) => (Action::Exchange, &[Value, Order]),
            ("load", false) => (Action::Load, &[Address, Order]),
            ("store", false) => (Action::Store, &[Address, Order]),
            ("exchange", false) => (Action::Store, &[Address, Address, Order]),
            ("compare_exchange_strong" | "compare_exchange_weak", true) => {
                (Action::CompareExchange, &[Address, Value, Order, Order])
            }
            ("compare_exchange_n", false) => {
                (Action::CompareExchange, &[Address, Value, IsWeak, Order, Order])
            }
            ("compare_exchange", false) => {
                (Action::CompareExchange, &[Address, Address, IsWeak, Order, Order])
            }
            ("test_and_set", false) => (Action::TestAndSet, &[Order]),
            ("clear", false) => (Action::Clear, &[Order]),
            _ => {
                let operator = name
                    .strip_prefix("fetch_")
                    .or(name.strip_suffix("_fetch").filter(|_| !is_c11))?;
                let action = match operator {
                    "add" | "sub" => Action::Add,
                    "min" | "max" => Action::MinimumOrMaximum,
                    "and" | "or" | "xor" | "nand" => Action::Bitwise,
                    _ => return None,
                };
                (action, &[Value, Order])
            }
        };
        Some(Self { action, roles, is_c11, has_scope })
    }

    /// Where each written argument after the address stands among clang's operands.
    fn operand_order(self) -> &'static [usize] {
        match self.roles.len() {
            2 => &[1, 0],
            3 => &[2, 0, 1],
            4 => &[2, 0, 3, 1],
            5 => &[3, 0, 4, 1, 2],
            _ => &[0],
        }
    }
}

impl<'a> Sema<'_, 'a> {
    /// Converts the arguments and puts them in the order of [`rcfe_ast::ExprKind::Atomic`].
    pub(super) fn atomic_call(
        &mut self,
        operation: Operation,
        call: &mut Invocation<'_, 'a>,
    ) -> Option<Type> {
        let count = 1 + operation.roles.len() + usize::from(operation.has_scope);
        self.require_count(call, count, count)?;
        let value = self.atomic_object(operation, call)?;
        for (index, role) in (1..).zip(operation.roles) {
            let parameter = match role {
                Role::Value if operation.action == Action::Add && self.types.is_pointer(value) => {
                    self.types.target.ptrdiff_type.into()
                }
                Role::Value => value,
                Role::Address => {
                    let is_only_read = index == 1 && operation.action == Action::Store;
                    let given = self.argument_value(call, index);
                    let is_const = self
                        .types
                        .pointee(given)
                        .is_some_and(|to| self.types.qualifiers(to).contains(Qualifiers::CONST));
                    self.types.pointer_to(if is_only_read && is_const {
                        value.qualified(Qualifiers::CONST)
                    } else {
                        value
                    })
                }
                Role::IsWeak => Type::BOOL,
                Role::Order => Type::INT,
            };
            self.pass_argument(call, index, parameter)?;
        }
        if operation.has_scope {
            self.pass_argument(call, count - 1, Type::INT)?;
        }
        let rest = &mut call.arguments[1..=operation.roles.len()];
        let ordered: Vec<_> =
            operation.operand_order().iter().map(|&index| rest[index].take()).collect();
        rest.iter_mut().zip(ordered).for_each(|(slot, operand)| *slot = operand);
        Some(match operation.action {
            Action::Store | Action::Clear => Type::VOID,
            Action::Load if operation.roles[0] == Role::Address => Type::VOID,
            Action::CompareExchange | Action::TestAndSet => Type::BOOL,
            _ => value,
        })
    }

    /// Checks the first argument and returns the type of the object's values.
    fn atomic_object(
        &mut self,
        operation: Operation,
        call: &mut Invocation<'_, 'a>,
    ) -> Option<Type> {
        let object = self.argument_pointee(call, 0)?;
        let is_writable = operation.action == Action::Load
            || !self.types.qualifiers(object).contains(Qualifiers::CONST);
        self.require_argument(call, 0, is_writable, "a pointer to a modifiable object")?;
        if matches!(operation.action, Action::TestAndSet | Action::Clear) {
            let byte = self.types.pointer_to(Type::CHAR.qualified(Qualifiers::VOLATILE));
            self.implicit_cast(&mut call.arguments[0], rcfe_ast::CastKind::BitCast, byte);
            return Some(Type::CHAR);
        }
        let value = match self.types.kind(object) {
            TypeKind::Atomic(value) if operation.is_c11 => value,
            TypeKind::Atomic(_) => {
                return self
                    .require_argument(call, 0, false, "a pointer to a plain object")
                    .and(None);
            }
            _ if operation.is_c11 => {
                return self
                    .require_argument(call, 0, false, "a pointer to an `_Atomic` object")
                    .and(None);
            }
            _ => self.types.unqualified(object),
        };
        let types = &self.types;
        let (is_integer, is_number) = (types.is_integer(value), types.is_real(value));
        let (suits, wanted) = match operation.action {
            Action::Bitwise => (is_integer, "a pointer to an integer"),
            Action::MinimumOrMaximum => (is_number, "a pointer to a number"),
            Action::Add => {
                (is_number || types.is_pointer(value), "a pointer to a number or a pointer")
            }
            _ if operation.is_c11 || !call.name.ends_with("_n") => {
                (types.is_complete(value), "a pointer to a complete object")
            }
            _ => (is_number || types.is_pointer(value), "a pointer to a number or a pointer"),
        };
        self.require_argument(call, 0, suits, wanted)?;
        Some(value)
    }
}
